"""The positions within one step, so that a board can show each line of a log as it happens."""

from __future__ import annotations

from collections.abc import Iterable

from talespin.kernel.narration import Log
from talespin.kernel.state import State
from talespin.saves import Step


def moments(before: State, step: Step, seats: Iterable[str], most: int) -> dict[str, list[State]]:
    """For each seat, the position as each of the step's first `most` lines joins its log."""
    filmed = _Filmed(before.clone(), seats, most)
    filmed.scripted, filmed.record = step.chance, None
    filmed.choose(step.choice)
    return filmed.taken


class _Filmed(State):
    __slots__ = ("_logs", "_most", "taken")

    def __init__(self, state: State, seats: Iterable[str], most: int) -> None:
        self._logs, self._most = state.logs, most
        self.taken: dict[str, list[State]] = {}
        for name in State.__slots__:
            setattr(self, name, getattr(state, name))
        self.taken = {seat: [] for seat in seats}

    @property
    def logs(self) -> tuple[Log, ...]:
        return self._logs

    @logs.setter
    def logs(self, logs: tuple[Log, ...]) -> None:
        earlier, self._logs = self._logs, logs
        for seat, taken in self.taken.items():
            reader = self.program.seat_named(seat)
            if logs[reader] is not earlier[reader] and len(taken) < self._most:
                taken.append(self.clone())
