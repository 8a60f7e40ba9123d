"""Faults in play, and the script traceback that explains one.

Generated code carries its script's file name and line numbers, so Python's own traceback and the
paused frames below it already say which cards and rules were running.
"""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin import limits
from talespin.errors import Code, Diagnostic, Position, ScriptError

if TYPE_CHECKING:
    from talespin.kernel.state import State

STEPS_BETWEEN_CHECKS = 250  # of the limits; CPython keeps numbers this small ready made

# What the `check` that is running has warned of: each message, and its card.
warnings: ContextVar[list[tuple[str, int]]] = ContextVar("warnings")

_TRACEBACK_LINES = 12


class Fault(Exception):
    """A script did something impossible. `State.run` turns this into a `ScriptError`."""

    def __init__(self, message: str, card: int = 0, code: Code = "fault") -> None:
        super().__init__(message)
        self.code: Code = code
        self.card = card  # the card to blame, where it is not the running script


class Failure(Fault):
    """A script's own `fail`."""


class Runaway(Fault):
    """A script went past the limit on steps or seconds."""

    def __init__(self, limit: str) -> None:
        message = f"this never ends: it went past the limit of {limit} without a decision"
        super().__init__(message, code="limit")


class GameOver(Exception):
    """Unwinds whatever was running when the game ended."""


# Python itself refuses calls that go too deep, and a place or a count that is too large.
FAULTS = (Fault, RecursionError, OverflowError)


def fail(state: State, message: str, card: int = 0) -> None:
    raise Failure(message, card)


def warn(state: State, message: str, card: int = 0) -> None:
    warnings.get().append((message, card))


class Meter(NamedTuple):
    """What a game has used since its last decision, beyond what `State.steps_left` counts."""

    granted: int  # steps, including those still in `State.steps_left`
    started: float
    abandoned: int = 0  # tests of what is possible that used up a whole budget


def check_limits(state: State) -> None:
    """Grant more steps, unless too many steps or seconds have passed since the last decision."""
    now = time.thread_time()
    granted, started, abandoned = state.meter or Meter(STEPS_BETWEEN_CHECKS, now)
    steps = granted - state.steps_left
    if steps > limits.STEPS:
        raise Runaway(f"{limits.STEPS:,} steps")
    if now - started > limits.SECONDS:
        raise Runaway(f"{limits.SECONDS} seconds")
    state.steps_left = min(STEPS_BETWEEN_CHECKS, limits.STEPS - steps)
    state.meter = Meter(steps + state.steps_left, started, abandoned)


def abandon_test(state: State) -> None:
    """Go on after a test of what is possible has failed. Call it while handling that fault."""
    if state.meter and isinstance(sys.exception(), Runaway):
        if state.meter.abandoned >= limits.ABANDONED_TESTS:
            raise
        state.steps_left = STEPS_BETWEEN_CHECKS
        state.meter = Meter(state.steps_left, time.thread_time(), state.meter.abandoned + 1)


def restart_clock(state: State) -> None:
    if state.meter:
        state.meter = state.meter._replace(started=time.thread_time())


@contextlib.contextmanager
def off_the_clock(state: State) -> Iterator[None]:
    """Leave the engine's own work, such as generating code, out of the limit on seconds."""
    paused_at = time.thread_time()
    yield
    if meter := state.meter:
        state.meter = meter._replace(started=meter.started + time.thread_time() - paused_at)


def too_deep(limit: int) -> str:
    depth = f"the limit on depth, of {limit:,} calls"
    return f"this never ends: these rules keep calling each other, past {depth}"


def too_large() -> str:
    return f"this number is past the limit of {limits.NUMBER:,}"


def spend(state: State, steps: int) -> None:
    state.steps_left -= steps
    if state.steps_left < 0:
        check_limits(state)


def guarded(state: State, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call generated code from outside the run loop."""
    state.steps_left, state.meter = STEPS_BETWEEN_CHECKS, None
    try:
        return function(state, *arguments)
    except FAULTS as fault:
        raise ScriptError(explain(state, fault)) from None


def describe(fault: BaseException) -> tuple[str, Code]:
    """The message and the code of one of the `FAULTS`."""
    if isinstance(fault, Fault):
        return str(fault), fault.code
    is_deep = isinstance(fault, RecursionError)
    return too_deep(sys.getrecursionlimit()) if is_deep else too_large(), "limit"


def explain(state: State, fault: BaseException) -> Diagnostic:
    """The fault at the innermost line that is not the kernel's, then each caller once."""
    calls = [*paused(state), *_running(state, fault)]
    if isinstance(fault, RecursionError):
        calls = _first_round(calls)
    trail = list(dict.fromkeys(reversed(calls)))
    message, code = describe(fault)
    kernel = state.program.kernel
    built_in = {kernel, *state.program.features}
    trail = [step for step in trail if step[1].source not in built_in] or _phases(state) or trail
    notes = [f"in {title}, {position}" for title, position in trail[:_TRACEBACK_LINES]]
    if len(trail) > _TRACEBACK_LINES:
        notes.append(f"and {len(trail) - _TRACEBACK_LINES} more")
    position = trail[0][1] if trail else Position(kernel, 1, 1)
    return dataclasses.replace(position.error(message, code), notes=tuple(notes))


def _first_round(calls: list[tuple[str, Position]]) -> list[tuple[str, Position]]:
    """End at the last line to join the cycle. Where the stack ran out depends on the caller."""
    counts = Counter(calls)
    while len(counts) < len(calls) and counts[calls[-1]] == 1:
        del counts[calls.pop()]
    return [*counts]


def _phases(state: State) -> list[tuple[str, Position]]:
    """Where no script is running, as when turn follows turn, the phases are what to look at."""
    infos = [*state.program.routines.values()]  # another thread may be adding one
    return [*{x.title: (x.title, x.position) for x in infos if x.is_phase}.values()]


def paused(state: State) -> Iterator[tuple[str, Position]]:
    """Each routine that is waiting and the line that it waits on, outermost first."""
    for frame in state.frames:
        if pause := state.program.pauses.get(frame[0]):
            yield pause.title, pause.position


def _running(state: State, fault: BaseException) -> Iterator[tuple[str, Position]]:
    entry = fault.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if info := state.program.routines.get(code):
            place = next(itertools.islice(code.co_positions(), entry.tb_lasti // 2, None))
            line, column = place[0] or info.position.line, place[2] or 0
            yield info.title, Position(info.position.source, line, column + 1)
            yield from info.inlined[(place[3] or 0) - column]
        entry = entry.tb_next
