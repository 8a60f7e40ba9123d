"""Estimates with intervals. Each game is one sample, since events within it are correlated.

shares     Wilson's interval, on the number of independent trials that would vary as much
averages   Student's t
medians    order statistics
edge       a Mantel-Haenszel difference in strata of cards drawn, with a jackknife over 32 groups
changes    Student's t on paired games, widened so that seeing no difference never proves none

A card's flags and a comparison's verdicts use Bonferroni's correction, over the cards or the rows.
So a row whose interval misses zero can still be unclear.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypedDict

from talespin.analysis.totals import GAMES, GROUPS, Key, Moments, Pairs

LEVEL = 0.95
_FEWEST_SEATS = 30  # that drew a card, and that did not, before its edge is estimated


class Interval(TypedDict):
    """A bound is None where there are too few games to give one."""

    value: float
    low: float | None
    high: float | None


def interval(value: float, low: float | None, high: float | None) -> Interval:
    def rounded(bound: float | None) -> float | None:
        return None if bound is None else round(bound, 6) + 0.0

    return {"value": round(value, 6) + 0.0, "low": rounded(low), "high": rounded(high)}


def clamped(found: Interval, least: float, most: float = math.inf) -> Interval:
    """The interval with its bounds kept within the possible range."""
    low, high = found["low"], found["high"]
    if low is None or high is None:
        return found
    return interval(found["value"], max(low, least), min(high, most))


def critical_value(comparisons: float = 1, freedom: float = math.inf) -> float:
    """The multiple of the standard error within which all of so many estimates fall at once.

    Bonferroni's correction, on Student's t by the Cornish-Fisher series.
    """
    z = NormalDist().inv_cdf(1 - (1 - LEVEL) / 2 / max(comparisons, 1))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def wilson(rate: float, trials: float) -> Interval:
    z = critical_value()
    centre, scale = rate + z * z / (2 * trials), 1 + z * z / trials
    half = z * math.sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    return interval(rate, max(0, (centre - half) / scale), min(1, (centre + half) / scale))


def _wilson_by_variance(rate: float, trials: int, variance: float) -> Interval:
    """A Wilson interval on the effective number of trials that this variance implies."""
    return wilson(rate, min(trials, rate * (1 - rate) / variance) if variance else trials)


def _ratio(moments: Moments, part: Key, whole: Key) -> tuple[float, float]:
    """One sum over another, and its variance by the delta method."""
    top, bottom = moments.sums[part], moments.sums[whole]
    product = top if whole == GAMES else moments.products[part, whole]
    spread = (
        moments.squares[part] * bottom**2
        - 2 * top * bottom * product
        + top**2 * moments.squares[whole]
    )
    return top / bottom, max(spread, 0) / bottom**4


def share(moments: Moments, part: Key, whole: Key = GAMES) -> Interval | None:
    total = moments.sums[whole]
    if total <= 0:
        return None
    rate, variance = _ratio(moments, part, whole)
    if not 0 <= rate <= 1:
        return mean(moments, part, whole)
    if 0 < rate < 1:
        return _wilson_by_variance(rate, total, variance)
    return wilson(rate, total**2 / moments.squares[whole])


def mean(moments: Moments, key: Key, whole: Key = GAMES, per: int = 1) -> Interval | None:
    games = moments.sums[GAMES]
    if not moments.sums[whole]:
        return None
    value, variance = _ratio(moments, key, whole)
    if games < 3:
        return interval(value / per, None, None)
    half = critical_value(1, games - 1) * math.sqrt(variance * games / (games - 1))
    if not moments.squares[key]:  # never seen, which does not show that it cannot happen
        return interval(0, 0, (wilson(0, games)["high"] or 0) / per)
    return interval(value / per, (value - half) / per, (value + half) / per)


def _ranked(counts: Mapping[int, int], rank: int) -> int:
    """The value at this place in order, from 1."""
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            break
    return value


def median(counts: Counter[int], per: int = 1) -> Interval | None:
    """The median, with an interval from order statistics, which suits any distribution."""
    size = counts.total()
    if not size:
        return None
    middle = (_ranked(counts, (size + 1) // 2) + _ranked(counts, size // 2 + 1)) / 2 / per
    rank = math.floor((size + 1 - critical_value() * math.sqrt(size)) / 2)
    if rank < 1:
        return interval(middle, None, None)
    return interval(middle, _ranked(counts, rank) / per, _ranked(counts, size + 1 - rank) / per)


@dataclass(frozen=True)
class Estimate:
    value: float
    variance: float
    freedom: int
    resolution: float = 0  # the effect of one event, so that the interval is never empty

    def margin(self, comparisons: float = 1) -> float:
        multiple = critical_value(comparisons, self.freedom)
        return multiple * math.sqrt(self.variance + (multiple * self.resolution) ** 2)

    def interval(self) -> Interval:
        if self.freedom < 2:
            return interval(self.value, None, None)
        return interval(self.value, self.value - self.margin(), self.value + self.margin())


def difference(pairs: Pairs, part: Key, whole: Key) -> tuple[float, float, Estimate] | None:
    """The first set-up's ratio, the second's, and the second less the first on shared seeds."""
    one, two = pairs.first.sums, pairs.second.sums
    if one[whole] <= 0 or two[whole] <= 0:
        return None
    before, variance_before = _ratio(pairs.first, part, whole)
    after, variance_after = _ratio(pairs.second, part, whole)
    across, per_game = pairs.across, whole == GAMES
    covariance = (
        across[part, part]
        - after * (one[part] if per_game else across[part, whole])
        - before * (two[part] if per_game else across[whole, part])
        + before * after * across[whole, whole]
    ) / (one[whole] * two[whole])
    games = one[GAMES]
    variance = max(variance_before + variance_after - 2 * covariance, 0) * games / max(games - 1, 1)
    resolution = 1 / min(one[whole], two[whole])
    return before, after, Estimate(after - before, variance, games - 1, resolution)


Cells = Sequence[int]  # the seats that lost and that won, in each group of games
TwoByTwo = tuple[int, int, int, int]  # seats that drew, their wins; all seats, their wins


def _two_by_two(drew: Cells, everyone: Cells) -> TwoByTwo:
    return sum(drew), sum(drew[1::2]), sum(everyone), sum(everyone[1::2])


def _without(table: TwoByTwo, drew: Cells, everyone: Cells, group: int) -> TwoByTwo:
    lost, won = 2 * group, 2 * group + 1
    return (
        table[0] - drew[lost] - drew[won],
        table[1] - drew[won],
        table[2] - everyone[lost] - everyone[won],
        table[3] - everyone[won],
    )


def _mantel_haenszel(tables: Iterable[TwoByTwo]) -> tuple[float, float]:
    """The difference in win rate within strata, and the weight of evidence behind it."""
    excess = weight = 0.0
    for drew, wins, seats, all_wins in tables:
        if seats:
            excess += wins - drew * all_wins / seats
            weight += drew * (seats - drew) / seats
    return (excess / weight if weight else 0), weight


def _jackknife(values: Sequence[float]) -> float:
    centre = sum(values) / len(values)
    return sum((value - centre) ** 2 for value in values) * (len(values) - 1) / len(values)


def edge(strata: Sequence[tuple[Cells, Cells]]) -> Estimate | None:
    """How much more often seats won if they drew a card, among seats that drew as many cards.

    Each stratum gives the seats that drew it, and all seats. The variance comes from leaving out
    each group of games in turn, because one seat's draw and win are another's loss of both.
    """
    tables = [_two_by_two(*each) for each in strata]
    value, weight = _mantel_haenszel(tables)
    if weight < _FEWEST_SEATS / 2:
        return None
    paired = list(zip(tables, strata, strict=True))
    others = [
        _mantel_haenszel(_without(table, *cells, group) for table, cells in paired)[0]
        for group in range(GROUPS)
    ]
    return Estimate(value, _jackknife(others), GROUPS - 1, 0.5 / weight)


def grouped_share(cells: Cells) -> Interval | None:
    """The share of seats that won, allowing for those that sat in one game."""
    seats, wins = sum(cells), sum(cells[1::2])
    if not seats:
        return None
    rate = wins / seats
    groups = zip(cells[::2], cells[1::2], strict=True)
    spread = sum((won - rate * (won + lost)) ** 2 for lost, won in groups)
    variance = spread / seats**2 * GROUPS / (GROUPS - 1)
    return _wilson_by_variance(rate, seats, variance)
