"""The generic game test, on every shipped ruleset and number of players."""

import os
import subprocess
import sys

import pytest

import talespin
from support import ROOT
from support.soak import soak
from talespin.language.check.declarations import headers
from talespin.loading import files

RULESETS = list(files.shipped("rulesets"))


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


@pytest.mark.long
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_ten_thousand_games(players):
    game = talespin.load("solitaire" if players == 1 else "standard", players)
    steps, _ = soak(game, range(10_000))
    assert steps > 10_000
