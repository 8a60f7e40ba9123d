"""Loads the small games in tests/secrets/games, and compares what they give with what is right."""

import functools
import tempfile
from pathlib import Path

import talespin
from support import ROOT, twins

GAMES = ROOT / "tests" / "secrets" / "games"
TABLE = GAMES / "table.tale"


@functools.cache
def load(name):
    """A game, and the same game with every move and shuffle in its log."""
    script, setup = GAMES / f"{name}.tale", {"players": 3 if "shared" in name else 2}
    if (plugin := script.with_suffix(".py")).exists():
        setup["plugins"] = [plugin]
        script = script if script.exists() else script.with_stem("for-plugins")
    game = talespin.load(TABLE, cards=[script], **setup)
    with tempfile.TemporaryDirectory() as folder:
        return game, twins.load_watched(game, Path(folder), TABLE, [script], **setup)


def assert_roughly(found, weights, factor=2):
    """Just the expected values were counted, each within a factor of its share."""
    assert set(found) == set(weights), f"found {found}, and not {weights}"
    for value, weight in weights.items():
        share = weight / sum(weights.values())
        assert share / factor <= found[value] / found.total() <= share * factor, found
