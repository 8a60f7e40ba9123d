"""However a real script is spoilt, loading it gives diagnostics and never a traceback."""

import random
import re
from pathlib import Path

import pytest

from support.spoiling import spoilt
from talespin.errors import ScriptError, Source
from talespin.language.check.symbols import Layer
from talespin.language.syntax import parser
from talespin.loading import files, loader

CARDS = Path(__file__).parents[1] / "conformance" / "cards.tale"


def sources():
    rulesets = files.shipped("rulesets")
    places = [
        ("kernel", files.shipped_folder("kernel") / "core.tale"),
        ("ruleset", rulesets["standard"]),
        ("ruleset", rulesets["solitaire"]),
        ("cards", CARDS),
    ]
    return [(role, list(map(files.read_source, files.scripts_in(path)))) for role, path in places]


def load_spoilt(layers, seed):
    chance = random.Random(seed)
    victim = chance.choice([source for _, group in layers[1:] for source in group])
    text = spoilt(victim.text, chance, chance.choice([1, 1, 5, 25]))
    script, faults = parser.parse_leniently(Source(victim.path, text))
    if parser.parse(victim).header and not script.header:
        assert faults or "ruleset" not in text.split("\n")[0].split()[:1]
        return None
    built = [
        Layer(role, role, [script if each is victim else parser.parse(each) for each in group])
        for role, group in layers
    ]
    try:
        return loader.build(built, None, {}, faults)
    except ScriptError as error:
        assert any(each.severity == "error" for each in error.diagnostics)
        for each in error.diagnostics:
            assert not re.search(r"_NL|_INDENT|\$END|\bLPAR\b|__ANON", each.message), str(each)
        return None


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 1500), marks=pytest.mark.long)]
)
def test_a_spoilt_script_is_refused_in_words_or_loads(seeds):
    layers = sources()
    games = [load_spoilt(layers, seed) for seed in seeds]
    assert None in games
