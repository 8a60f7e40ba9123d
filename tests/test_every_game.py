"""The generic game test, on every shipped ruleset and number of players."""

import math
import os
import subprocess
import sys

import pytest

import talespin
from support import ROOT
from support.soak import checked_games, soak
from talespin.loading import files, plugins

RULESETS = list(files.shipped("rulesets"))
HOUSE_RULES = [each for each in plugins.shipped() if each != "results-log"]  # it changes no rule
CASES = [*RULESETS, "storm", *HOUSE_RULES, "everything"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_games_keep_every_invariant(ruleset, long):
    # Seed 0 is played with a log, which takes too long in the longest game.
    seeds = range(4) if long else [1] if ruleset == "long-haul" else [0, 1]
    every = 5 if ruleset in ("standard", "long-haul") and not long else 1
    for game in games_of(ruleset):
        assert sum(each.steps for each in checked_games(game, seeds, every=every)) > 0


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


def games_of(case):
    """A ruleset with each number of players, or extras in both solitaire and standard."""
    if case in RULESETS:
        return [talespin.load(case, players) for players in talespin.load(case).ruleset.players]
    cards = ["storm"] if case in ("storm", "everything") else []
    rules = [each for each in HOUSE_RULES if case in (each, "everything")]
    options = {"banned": ["Don Karnage", "Wildcat"]} if "ban-list" in rules else {}
    return [
        talespin.load(ruleset, cards=cards, plugins=rules, options=options)
        for ruleset in ("solitaire", "standard")
    ]


@pytest.mark.long
@pytest.mark.parametrize("case", CASES)
def test_a_hundred_thousand_games(case, capsys):
    games = games_of(case)
    seeds = range(math.ceil(100_000 / len(CASES) / len(games)))
    # A trade hides choices from other seats, and the search for a world that fits is bounded.
    searches = case in ("trading", "everything")
    played = [
        each
        for game in games
        for each in checked_games(game, seeds, every=50, may_find_no_world=searches)
    ]
    steps, lost = sum(x.steps for x in played), sum(not x.has_worlds for x in played)
    with capsys.disabled():
        print(f"\n{case}: {len(played)} games, {steps} steps, {lost} games that lacked a world")
    assert steps >= len(played)
    assert lost < len(played) / 10
