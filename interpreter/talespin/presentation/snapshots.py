"""The positions within one step, so that a board can show each line of a log as it happens."""

from __future__ import annotations

from collections.abc import Iterable

from talespin.kernel import api
from talespin.kernel.observer import Observer
from talespin.kernel.state import State
from talespin.saves import Step


def snapshots(before: State, step: Step, seats: Iterable[str], most: int) -> dict[str, list[State]]:
    """For each seat, the position as each of the step's first `most` lines joins its log."""
    recorder = _Recorder(before, seats, most)
    api.step(before, step.choice, step.chance, recorder)
    return recorder.states


class _Recorder(Observer):
    """Keeps a copy of the state for each seat whose log has gained a line."""

    def __init__(self, before: State, seats: Iterable[str], most: int) -> None:
        self._before, self._most = before, most
        self.states: dict[str, list[State]] = {seat: [] for seat in seats}

    def logged(self, state: State) -> None:
        for seat, kept in self.states.items():
            latest = kept[-1] if kept else self._before
            new_lines = api.log_lines(state, state.program.seat_named(seat), since=latest)
            if len(kept) < self._most and list(new_lines):
                kept.append(state.clone())
