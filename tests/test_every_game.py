"""The generic game test, on every shipped ruleset and number of players."""

import functools
import math
import os
import subprocess
import sys

import pytest

import talespin
from support import ROOT
from support.soak import checked_games, soak
from talespin.language.check.declarations import headers
from talespin.loading import files, plugins

RULESETS = list(files.shipped("rulesets"))
HOUSE_RULES = [each for each in plugins.shipped() if each != "results-log"]  # it changes no rule
PARTS = 20


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_games_keep_every_invariant(ruleset, long):
    # Seed 0 is played with a log, which takes too long in the longest game.
    seeds = range(4) if long else [1] if ruleset == "long-haul" else [0, 1]
    fewest = talespin.load(ruleset)
    for players in headers.read(fewest.symbols.layers).players:
        game = fewest if players == len(fewest.players) else talespin.load(ruleset, players)
        steps, _ = soak(game, seeds)
        assert steps > 0


@pytest.mark.parametrize(("ruleset", "players"), [("standard", 3), ("solitaire", 1), ("duel", 3)])
def test_games_do_not_depend_on_the_hash_seed(ruleset, players, long):
    steps, digest = soak(talespin.load(ruleset, players), range(2))
    for hash_seed in ("1", "2") if long else ("1",):
        printed = subprocess.run(
            [sys.executable, "-m", "support.soak", ruleset, str(players), "2"],
            cwd=ROOT / "tests",
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        )
        assert printed.stdout.split() == [str(steps), digest]


@functools.cache
def setups():
    """Each ruleset with each number of players, then the extra set and the house rules."""
    found = [
        {"ruleset": ruleset, "players": players}
        for ruleset in RULESETS
        for players in headers.read(talespin.load(ruleset).symbols.layers).players
    ]
    extras = [{"cards": ["storm"]}, *({"plugins": [each]} for each in HOUSE_RULES)]
    extras.append({"cards": ["storm"], "plugins": HOUSE_RULES})
    for extra in extras:
        if "ban-list" in extra.get("plugins", ()):
            extra["options"] = {"banned": ["Don Karnage", "Wildcat"]}
    return found + [
        {"ruleset": ruleset, "players": players, **extra}
        for extra in extras
        for ruleset, players in (("solitaire", 1), ("standard", 2))
    ]


@pytest.mark.long
@pytest.mark.parametrize("part", range(PARTS))
def test_a_hundred_thousand_games(part, subtests, record_property):
    """With `--junitxml`, the counts are among each part's properties."""
    count, played = math.ceil(100_000 / PARTS / len(setups())), []
    for setup in setups():
        with subtests.test(**setup):
            # A trade hides choices from others, and the search for a world that fits is bounded.
            searches = "trading" in setup.get("plugins", ())
            seeds = range(part * count, (part + 1) * count)
            game = talespin.load(**setup)
            played += checked_games(game, seeds, every=50, may_find_no_world=searches)
    record_property("games", len(played))
    record_property("steps", sum(each.steps for each in played))
    record_property("games without a world", sum(not each.has_worlds for each in played))
    assert len(played) == count * len(setups())
