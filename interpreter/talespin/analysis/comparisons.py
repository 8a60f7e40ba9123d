"""What differs between two set-ups played on the same seeds, and how sure that is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talespin.analysis import reports, statistics
from talespin.analysis.reports import Report
from talespin.analysis.statistics import Estimate
from talespin.analysis.totals import GAMES, Key, Moments, Pairs

HIGHER, LOWER, SAME, UNCLEAR = "higher", "lower", "no real change", "too few games to tell"

_FEWEST_GAMES = 20
# A change is negligible within 5 points for a share, and 5% or 0.05 a game for an average.
_NEGLIGIBLE = 0.05


class _Measure(NamedTuple):
    name: str
    part: Key
    whole: Key = GAMES
    is_share: bool = True


def _measures(pairs: Pairs) -> Iterator[_Measure]:
    both = Moments()
    both.merge(pairs.first)
    both.merge(pairs.second)
    for seat in reports.names(both, "wins"):
        if ("wins", seat) in pairs.first.sums and ("wins", seat) in pairs.second.sums:
            yield _Measure(f"{seat} wins", ("wins", seat))
    for what in ("bot", "character"):
        names = reports.names(both, what)
        for name in names if len(names) > 1 else ():
            yield _Measure(f"{name} wins", (f"{what} wins", name), (what, name))
    yield _Measure("draws", ("draws",))
    for seat in reports.names(both, "score") if reports.has_scores(both) else ():
        yield _Measure(f"{seat}'s score", ("score", seat), is_share=False)
    yield _Measure("turns a game", ("turns",), is_share=False)
    endings = reports.names(both, "ending")
    for name in endings if len(endings) > 1 else ():
        yield _Measure(f"ending: {reports.ending_name(name)}", ("ending", name))
    for name in reports.count_names(both):
        if whole := reports.whole_of(both, ("count", name)):
            yield _Measure(reports.share_name(name, whole[1]), ("count", name), whole)
        else:
            yield _Measure(f"{name} a game", ("count", name), is_share=False)


def compared(names: Sequence[str], all_pairs: Sequence[Pairs]) -> list[Report]:
    """Compare each later set-up with the first. Verdicts are corrected for multiple tests."""
    found = [
        [
            (measure, *result)
            for measure in _measures(pairs)
            if (result := statistics.difference(pairs, measure.part, measure.whole))
        ]
        for pairs in all_pairs
    ]
    tests = sum(map(len, found))
    comparisons = []
    for name, pairs, rows in zip(names[1:], all_pairs, found, strict=True):
        differences = [
            {
                "measure": measure.name,
                "is_share": measure.is_share,
                "baseline": round(before, 6),
                "value": round(after, 6),
                "difference": statistics.clamped(change.interval(), -1, 1)
                if measure.is_share
                else change.interval(),
                "verdict": _verdict(change, tests, 1 if measure.is_share else max(abs(before), 1)),
            }
            for measure, before, after, change in rows
        ]
        comparisons.append(
            {
                "name": name,
                "baseline": names[0],
                "games": pairs.first.sums[GAMES],
                "verdict": _overall([each["verdict"] for each in differences]),
                "differences": differences,
            }
        )
    return comparisons


def _verdict(change: Estimate, tests: int, scale: float) -> str:
    if change.freedom + 1 < _FEWEST_GAMES:
        return UNCLEAR
    if abs(change.value) > change.margin(tests):
        return HIGHER if change.value > 0 else LOWER
    return SAME if abs(change.value) + change.margin() < _NEGLIGIBLE * scale else UNCLEAR


def _overall(verdicts: Sequence[object]) -> str:
    if HIGHER in verdicts or LOWER in verdicts:
        return "different"
    return SAME if set(verdicts) == {SAME} else UNCLEAR
