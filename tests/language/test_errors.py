"""Each script in errors/ says on a faulty line what `check` must report there, and nothing else is.

A comment `# error: WORDS` or `# warning: WORDS` gives part of the message, and a line may have
several. A script is checked as `talespin check` would, so a ruleset needs only its own line.
"""

import re
from pathlib import Path

import pytest

from talespin import checking
from talespin.loading.setup import Setup

SCRIPTS = sorted((Path(__file__).parent / "errors").glob("*.tale"))
EXPECTATION = re.compile(r"# (error|warning): (.+?)(?=\s+# (?:error|warning): |$)")


def expectations(script):
    lines = script.read_text(encoding="utf-8").split("\n")
    return [
        (number, *found)
        for number, line in enumerate(lines, 1)
        for found in EXPECTATION.findall(line)
    ]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_gets_exactly_the_messages_that_it_expects(script):
    unexpected, missing = checking.check_paths([script], Setup()).diagnostics, []
    for expected in expectations(script):
        line, severity, words = expected
        fits = [
            each
            for each in unexpected
            if (each.path, each.line, each.severity) == (str(script), line, severity)
            and words in each.message
        ]
        if fits:
            unexpected.remove(fits[0])
        else:
            missing.append(expected)
    assert (missing, [str(each) for each in unexpected]) == ([], [])
    assert expectations(script)
