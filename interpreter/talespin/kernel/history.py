"""How a state was reached, so that `resampling` can play the game again.

A history is a list of four: the earlier history, a step, the chance that was scripted for that
step, and a cache. That chance is `Outcomes`, or a tuple of exact results. A step is a choice or a
function of the state. The first step has no earlier history, and is the `Start`. `State.choose`
adds to it, and clones share it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.kernel import listeners
from talespin.kernel.program import later

if TYPE_CHECKING:
    from talespin.kernel.state import State

History = list[Any]
EARLIER, STEP, SCRIPTED, CACHE = range(4)


class Start(NamedTuple):
    random: int
    position: State | None  # an arranged one, or None for a new game


def begin(actions: Sequence[str], state: State) -> None:
    """The step that runs these actions in order, up to the first decision."""
    listeners.refresh(state)
    if not state.over:
        no_cause, first_seat = 0, 1
        functions = [state.program.actions[name].function for name in reversed(actions)]
        state.frames += [later(function, no_cause, first_seat) for function in functions]
        state.run()


def add(state: State, step: object, scripted: object = None) -> None:
    state.history = [state.history, step, scripted, None]


def cache(history: History) -> dict[Any, Any]:
    if history[CACHE] is None:
        history[CACHE] = {}
    kept: dict[Any, Any] = history[CACHE]
    return kept
