"""Every ```tale block in the README and the docs compiles, with no warning.

A block is a ruleset if it has a `ruleset` line, and else cards for the standard game. What a
reader can see in it says the rest:

  # NAME.tale           as its first line: a file, which other blocks on the page may name. A
                        command on the page such as `talespin play duel --cards NAME.tale` gives
                        its ruleset, and a Python plugin on the page that names it loads it.
  # In an ability:      as its first line: statements, compiled in a card's `play`
  # On a card:          as its first line: lines of a Passenger
  # error: WORDS        at the end of a line: a fault that must be reported there; or `# warning:`

A file is also meant to be faulty if the page shows its faults below it, as `check` prints them.
"""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.sweeps import sweep
from talespin.checking import games, useless
from talespin.checking.plans import Plan
from talespin.loading import files
from talespin.loading.setup import Setup

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```tale\n(.*?)^\1```", re.M | re.S)
PYTHON = re.compile(r"^```python\n(# (\w+\.py)\n.*?)^```", re.M | re.S)
EXPECTATION = re.compile(r"# (error|warning): (.+)")
WRAPPERS = {
    "# In an ability:": ('card "Example" is Action:\n  maneuver = 1\n  play:\n', "    "),
    "# On a card:": ('card "Example" is Passenger:\n  maneuver = 1\n', "  "),
}


@dataclass
class Example:
    page: Path
    line: int
    text: str

    @property
    def name(self):
        named = re.match(r"# ([\w/-]+\.tale)\n", self.text)
        return named[1] if named else "example.tale"

    @property
    def script(self):
        opening, indent = WRAPPERS.get(self.text.partition("\n")[0], ("", ""))
        return opening + textwrap.indent(self.text, indent)

    @property
    def expected(self):
        """The line, severity and some words of each fault."""
        below = self.page.read_text(encoding="utf-8").split("\n", self.line)[-1].split("```tale")[0]
        shown = re.findall(rf"^{re.escape(self.name)}:(\d+):\d+: (\w+): (.+)", below, re.M)
        return [(int(line), *rest) for line, *rest in shown] or [
            (number, *each)
            for number, line in enumerate(self.script.split("\n"), 1)
            for each in EXPECTATION.findall(line)
        ]

    def setup(self, path):
        if re.search(r"^ruleset ", self.text, re.M):
            return Setup(str(path))
        page = self.page.read_text(encoding="utf-8")
        for plugin, name in PYTHON.findall(page):
            if f'"{self.name}"' in plugin:
                (path.parent / name).write_text(plugin, encoding="utf-8")
                return Setup(plugins=(str(path.parent / name),))
        commands = re.findall(rf"talespin .* {re.escape(self.name)}\b.*", page)
        words = [word for command in commands for word in command.split()]
        ruleset = next((word for word in words if word in files.shipped("rulesets")), "standard")
        return Setup(ruleset, cards=(str(path),))


def examples_in(page):
    text = page.read_text(encoding="utf-8")
    return [
        Example(page, text.count("\n", 0, found.start()) + 1, textwrap.dedent(found[2]))
        for found in BLOCK.finditer(text)
    ]


EXAMPLES = [example for page in PAGES for example in examples_in(page)]
# tests/cards/test_cookbook.py plays every recipe, so by default only some are compiled alone.
RECIPES = [each for each in EXAMPLES if each.page.name == "cookbook.md"]
QUICK = [each for each in EXAMPLES if each not in RECIPES] + RECIPES[::12]


@pytest.mark.parametrize(
    "example", sweep(EXAMPLES, QUICK), ids=lambda each: f"{each.page.name}:{each.line}"
)
def test_an_example_compiles(example, write, long):
    for other in examples_in(example.page):
        if other.line <= example.line:
            path = write(other.name, other.script)
    setup = example.setup(path)
    # Like `talespin check`, this trusts the shipped scripts. With --long it lints them again too.
    loaded = games.load(setup, None if long else path)
    found = loaded.diagnostics
    if loaded.game and example.expected:  # a card for any game may be useless in one variant
        found = [*found, *useless.warnings(loaded.game, Plan((path,), "", setup), found)]
    expected = example.expected
    assert [(each.line, each.severity) for each in found] == [each[:2] for each in expected], (
        "\n".join(map(str, found))
    )
    assert all(words in each.message for each, (_, _, words) in zip(found, expected, strict=True))
