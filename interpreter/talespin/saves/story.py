"""A saved game's log and choices as text, whole or as one seat saw them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from talespin.kernel import api
from talespin.kernel.state import State
from talespin.saves.reading import Save


def story(
    save: Save, seat: str | None = None, result: Callable[[State], list[str]] | None = None
) -> Iterator[str]:
    """The log, under each numbered choice, and then the lines of any `result`.

    A seat is shown its own choices only, and without numbers: the gaps would tell it how often
    the others were asked, and so what they held.
    """
    reader = save.game.program.seat_named(seat) if seat else 0
    earlier = None
    for number, state in enumerate(save.states()):
        step = save.steps[number]
        if number and seat in (None, step.seat):
            yield f"> {step.choice}" if seat else f"{number}. {step.seat}: {step.choice}"
        new_lines = list(api.log_lines(state, reader, since=earlier))
        yield from (f"    {line}" for line in reversed(new_lines))
        earlier = state
    if decision := state.decision:
        hidden = decision.secret and seat not in (None, decision.seat)
        yield "The game is not over" + ("." if hidden else f": {decision.seat} must choose.")
    elif result and (lines := result(state)):
        yield from ["Result:", *(f"  {line}" for line in lines)]
