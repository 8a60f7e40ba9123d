"""Adds up one card's trials, into an interval that allows for stopping early.

A card may be stopped only at one of `LOOKS`, and then keeps a 99.95% interval. Any other ends with
a 95.5% one. The chances of a miss add up to 5%, however the stopping is decided.

That allows for Ctrl-C, unless the user waits for a figure that they like. The interval is Student's
t, widened for positions from one game that are alike, and so that seeing no difference never proves
that there is none.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from talespin.analysis.statistics import critical_value
from talespin.rating.trials import POSITIONS, Fault, Trial

LOOKS = tuple(2 * POSITIONS * 2**n for n in range(10))  # numbers of trials
_SHARE_FOR_LOOKS = 0.1  # of the 5%
_FEWEST_TRIALS = 4


class Points(NamedTuple):
    """A change in win rate, and its interval, in percentage points."""

    value: float
    low: float
    high: float
    error: float = 100  # one standard error


class Evidence:
    """Trials count in the order of their numbers, so the totals do not depend on the workers."""

    def __init__(self, trials_per_source: int) -> None:
        self._trials_per_source = trials_per_source
        self._waiting: dict[int, Trial] = {}
        self.taken = 0  # trials, with those that faulted
        self.trials = self.games = self.unsearched = 0
        self.uses: Counter[str] = Counter()  # of the games with the card
        self.fault: Fault | None = None  # the card's own, or else the first
        self.is_settled = False
        self._sum = self._squares = self._baselines = 0.0
        self._largest = 1.0
        self._by_source: dict[int, tuple[float, int]] = {}  # the sum of gains, and the trials

    @property
    def has_differed(self) -> bool:
        return self._squares > 1e-9

    @property
    def baseline(self) -> float | None:
        """The win rate without the card, once there are trials enough to go by."""
        return self._baselines / self.trials if self.trials >= LOOKS[0] else None

    def receive(self, trial: Trial) -> None:
        self._waiting[trial.number] = trial

    def take_next(self) -> bool:
        """Count the next trial, if it has arrived and is wanted."""
        if self.is_settled or (trial := self._waiting.pop(self.taken, None)) is None:
            return False
        self.taken += 1
        if trial.fault:
            self.fault = trial.fault if trial.fault.is_the_cards else self.fault or trial.fault
            return True
        self.trials += 1
        self.games += trial.games
        self.unsearched += trial.unsearched
        self._sum += trial.gain
        self._squares += trial.gain**2
        self._baselines += trial.baseline
        self._largest = trial.largest_gain
        source = trial.number // self._trials_per_source
        total, count = self._by_source.get(source, (0, 0))
        self._by_source[source] = total + trial.gain, count + 1
        for use in trial.uses:
            self.uses.update(games=1, used=int(use.played or use.acted), **use._asdict())
        return True

    def points(self, at_a_look: bool) -> Points:
        count = self.trials
        mean = self._sum / max(count, 1)
        if count < _FEWEST_TRIALS:
            return Points(100 * mean, -100, 100)
        variance = max(self._squares - count * mean**2, 0) / (count - 1) / count
        if (sources := len(self._by_source)) > 1:  # positions from one game may be alike
            spread = sum((total - mean * n) ** 2 for total, n in self._by_source.values())
            variance = max(variance, spread / count**2 * sources / (sources - 1))
        resolution = self._largest / count  # the effect of one trial
        share = _SHARE_FOR_LOOKS / len(LOOKS) if at_a_look else 1 - _SHARE_FOR_LOOKS
        # The second term is Wilson's bound on a result that has not been seen yet.
        margin = math.hypot(
            critical_value(1 / share, count - 1) * variance**0.5,
            critical_value(1 / share) ** 2 * resolution,
        )
        error = math.hypot(variance**0.5, resolution)
        low, high = max(mean - margin, -self._largest), min(mean + margin, self._largest)
        return Points(100 * mean, 100 * low, 100 * high, 100 * error)
