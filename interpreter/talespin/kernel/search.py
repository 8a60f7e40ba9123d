"""What a bot needs in order to look ahead: where a decision is asked, and stopping with a phase."""

from __future__ import annotations

from collections.abc import Hashable

from talespin.errors import Position
from talespin.kernel import api, faults, selections
from talespin.kernel.program import Frame
from talespin.kernel.state import State

Continuation = list[Frame]  # the rest of a game, to be passed to `resume` and not looked into


def sample_world(state: State, seat: str, seed: int) -> State:
    """`State.resample` without a log, which is faster to play on."""
    world = state.resample(seat, seed)
    world.logs = ()
    return world


def site(state: State) -> Hashable:
    """A key that is the same whenever the same place in the scripts asks the decision."""
    function: Hashable = state.frames[-1][0]
    if type(decision := state.decision) is selections.Unfinished:
        return function, len(decision.selection.chosen)
    return function


def position(state: State) -> Position | None:
    """The line at which the innermost script routine is paused."""
    paused = list(faults.paused(state))
    return paused[-1][1] if paused else None


def has_returned_to(start: State, state: State) -> bool:
    """Whether the decision is the one asked at `start`, or comes from a routine that led to it."""
    depth = len(state.frames) - 1
    if depth >= len(start.frames) or api.variable(state, "current_window"):
        return False
    if state.frames[:depth] != start.frames[:depth]:
        return False
    now, then = state.frames[depth][0], start.frames[depth][0]
    if now is then or depth == len(start.frames) - 1:
        return now is then
    pauses = state.program.pauses
    return now in pauses and then in pauses and pauses[now].routine is pauses[then].routine


def stop_after_phase(state: State) -> Continuation:
    """Make play halt, with no decision, when the current phase ends. Returns what was cut off."""
    pauses = state.program.pauses
    for depth, frame in enumerate(state.frames):
        if (pause := pauses.get(frame[0])) and pause.is_phase:
            rest = state.frames[:depth]
            del state.frames[:depth]
            state.history = None  # which no longer leads here
            return rest
    return []


def resume(state: State, rest: Continuation) -> None:
    """Undo `stop_after_phase` in a game that is not over, and run on if it has halted."""
    state.frames[:0] = rest
    if not state.decision:
        state.run()
