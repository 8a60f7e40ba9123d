"""A saved game told again, whole or as one seat saw it."""

from __future__ import annotations

from collections.abc import Iterator

from talespin.kernel.narration import Log
from talespin.saves.reading import Save


def story(save: Save, seat: str | None = None) -> Iterator[str]:
    """The log, under each numbered choice.

    A seat is shown its own choices only, and without numbers: the gaps would tell it how often
    the others were asked, and so what they held.
    """
    reader = save.game.program.seat_named(seat) if seat else 0
    told: Log = None
    for number, state in enumerate(save.states()):
        step = save.steps[number]
        if number and seat in (None, step.seat):
            yield f"> {step.choice}" if seat else f"{number}. {step.seat}: {step.choice}"
        yield from (f"    {line}" for line in _since(state.logs[reader], told))
        told = state.logs[reader]
    if decision := state.decision:
        hidden = decision.secret and seat not in (None, decision.seat)
        yield "The game is not over" + ("." if hidden else f": {decision.seat} must choose.")


def _since(log: Log, told: Log) -> list[str]:
    lines = []
    while log and log is not told:
        log, line = log
        lines.append(line)
    return lines[::-1]
