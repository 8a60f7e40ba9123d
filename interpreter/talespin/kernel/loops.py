"""What is needed to recognise a loop of questions, and to report it at a line of its script."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence

from talespin.errors import Position, ScriptError
from talespin.kernel import decisions, faults, tasks
from talespin.kernel.fingerprint import contents
from talespin.kernel.state import State

_Place = Position | tasks.Task  # a line of a script, or a step of a plugin


def position_key(state: State, with_chance: bool) -> str:
    """The same for two states that go on alike. Keep the state for as long as the key."""
    seat = state.decision and state.decision.seat
    return repr((state.variables, seat, contents(state), with_chance and state.random))


def error(states: Sequence[State], message: str, is_users: Callable[[str], bool]) -> ScriptError:
    """A fault at the question that these states keep coming back to.

    It prefers a file that `is_users`, and there the question that the fewest calls lead to.
    """
    program = states[0].program
    built_in = {program.kernel, *program.features}
    ordered = sorted(states, key=lambda state: len(state.frames))
    places = [
        (state, each) for find in (_paused, _offered) for state in ordered for each in find(state)
    ]

    def rank(place: _Place) -> int:
        if isinstance(place, tasks.Task):
            return 0
        return 2 if place.source in built_in else int(not is_users(place.source.path))

    state, place = min(places, key=lambda each: rank(each[1]))
    fault = faults.Fault(message, code="limit")
    found = faults.explain(state, fault)
    if isinstance(place, Position):
        found = dataclasses.replace(place.error(message, "limit"), notes=found.notes)
    else:
        try:
            place.origin.report(state, fault)
        except ScriptError as reported:
            return reported
    return ScriptError(found)


def _paused(state: State) -> Iterator[_Place]:
    """Innermost first."""
    for frame in reversed(state.frames):
        if pause := state.program.pauses.get(frame[0]):
            yield pause.position
        else:
            yield from tasks.in_frame(frame)


def _offered(state: State) -> Iterator[_Place]:
    """The rules that add choices to the decision."""
    for answer in state.decision.answers.values() if state.decision else ():
        how = decisions.arm_of(answer)
        code = getattr(how[0], "__code__", None) if isinstance(how, tuple) else None
        if code and (routine := state.program.routines.get(code)):
            yield routine.position
