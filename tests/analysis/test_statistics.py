import random
from collections import Counter

import pytest

from talespin.analysis import comparisons, statistics
from talespin.analysis.totals import GAMES, Moments, Pairs, Record

PART, WHOLE = ("count", "part"), ("count", "whole")


def game(part, whole=1):
    return Record(Counter({GAMES: 1, PART: part, WHOLE: whole}), {PART: WHOLE})


def moments(games):
    total = Moments()
    for each in games:
        total.add(each)
    return total


def streaky(chance, luck):
    """Ten trials that go together, so that treating them as independent would be too sure."""
    trials = chance.randint(1, 10)
    return game(trials * (luck < 0.3), trials)


@pytest.mark.parametrize(
    ("comparisons", "freedom", "tabled"),
    [(1, 1e9, 1.960), (1, 10, 2.228), (1, 4, 2.776), (50, 30, 3.646)],
)
def test_critical_values_match_the_tables(comparisons, freedom, tabled):
    assert statistics.critical_value(comparisons, freedom) == pytest.approx(tabled, abs=0.003)


@pytest.mark.parametrize(("wins", "low", "high"), [(50, 0.4038, 0.5962), (0, 0, 0.0370)])
def test_a_share_of_games_has_wilsons_interval(wins, low, high):
    found = statistics.share(moments(game(int(n < wins)) for n in range(100)), PART)
    assert (found["low"], found["high"]) == pytest.approx((low, high), abs=1e-4)


def test_a_mean_has_students_interval():
    found = statistics.mean(moments(map(game, [1, 2, 3, 4, 5])), PART)
    assert (found["value"], found["high"]) == pytest.approx((3, 4.963), abs=0.002)
    assert statistics.mean(moments([game(1)]), PART)["high"] is None


def test_a_median_has_the_interval_of_its_ranks():
    assert statistics.median(Counter(range(1, 101))) == {"value": 50.5, "low": 40, "high": 61}


def test_a_part_greater_than_its_whole_is_a_plain_ratio():
    assert statistics.share(moments(game(n, 1) for n in (1, 2, 3)), PART, WHOLE)["value"] == 2


def test_shares_of_related_events_cover_the_truth():
    chance, covered = random.Random(1), 0
    for _ in range(300):
        sample = moments(streaky(chance, chance.random()) for _ in range(60))
        found = statistics.share(sample, PART, WHOLE)
        covered += found["low"] <= 0.3 <= found["high"]
    assert 0.92 <= covered / 300 <= 0.98


def test_paired_differences_cover_the_truth_and_gain_from_the_pairing():
    chance, covered, gain = random.Random(2), 0, 0
    for _ in range(200):
        pairs = Pairs()
        for _ in range(100):
            luck, trials = chance.random(), chance.randint(1, 10)
            pairs.add(game(trials * (luck < 0.3), trials), game(trials * (luck < 0.5), trials))
        found = statistics.difference(pairs, PART, WHOLE)[2].interval()
        covered += found["low"] <= 0.2 <= found["high"]
        gain += found["high"] - found["low"] < 0.25  # unpaired, it would be 0.30 wide
    assert 0.92 <= covered / 200 <= 0.99
    assert gain > 190


@pytest.mark.parametrize(
    ("games", "second", "verdict"),
    [
        (10, 1, "too few games to tell"),
        (30, 0, "too few games to tell"),
        (200, 0, "no real change"),
        (30, 1, "different"),
    ],
)
def test_verdicts(games, second, verdict):
    pairs = Pairs()
    for _ in range(games):
        pairs.add(game(0), game(second))
    assert comparisons.compared(["a", "b"], [pairs])[0]["verdict"] == verdict
