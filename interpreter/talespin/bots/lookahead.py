"""Playing on in an imagined game, which both searching bots do."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence

from talespin.bots.evaluation import Judge
from talespin.errors import ScriptError
from talespin.kernel.decisions import Choice
from talespin.kernel.program import Frame
from talespin.kernel.state import State

_WIDTH = 12  # the most choices that instinct weighs for the first time in one step


def read(state: State, variable: str) -> object:
    """One of the kernel's own variables."""
    return state.variables[state.program.variables[variable].slot]


def after(state: State, choice: str) -> State | None:
    """A copy with the choice made, or None if a script fails on the way.

    An imagined fault must not end the real game. Nor should a bot steer round it, and so hide it
    from the card's author: callers take such a choice to change nothing.
    """
    twin = state.clone()
    try:
        twin.choose(choice)
    except ScriptError:
        return None
    return twin


def stop_with_the_phase(world: State) -> list[Frame]:
    """Take out what is waiting beyond the phase under way, so that play halts as it ends.

    Every choice is then judged at the same moment. Otherwise the one that moves on would be
    credited with all that happens next, which is still to come for the others.
    """
    pauses = world.program.pauses
    for depth, frame in enumerate(world.frames):
        if (pause := pauses.get(frame[0])) and pause.title.startswith("phase "):
            beyond = world.frames[:depth]
            del world.frames[:depth]
            return beyond
    return []


def resumed(state: State, beyond: list[Frame]) -> State:
    """A copy that goes on with what `stop_with_the_phase` took out, unless a script fails."""
    if state.over:
        return state
    twin = state.clone()
    twin.frames[:0] = beyond
    try:
        if not twin.decision:
            twin.run()
    except ScriptError:
        return state
    return twin


def back_at(start: State, state: State) -> bool:
    """Whether the question now is the one at the start, or comes from a routine that led to it."""
    depth = len(state.frames) - 1
    if depth >= len(start.frames) or read(state, "current_window"):
        return False
    if state.frames[:depth] != start.frames[:depth]:
        return False
    now, then = state.frames[depth][0], start.frames[depth][0]
    if now is then or depth == len(start.frames) - 1:
        return now is then
    pauses = state.program.pauses
    return now in pauses and then in pauses and pauses[now].routine is pauses[then].routine


def best_of(choices: Sequence[Choice], worths: Mapping[Choice, float]) -> Choice:
    """A tie goes to the last choice, which is usually the way out."""
    return max(reversed(choices), key=lambda choice: worths.get(choice, -math.inf))


class Instinct:
    """A quick way to play on for every seat: the choice that gains the most at once.

    A gain is measured the first time that a question offers the choice, and then remembered, so
    one instinct serves for one real decision. With no evaluation it plays at random.
    """

    def __init__(self, judge: Judge, generator: random.Random) -> None:
        self._judge = judge
        self._generator = generator
        self._gains: dict[object, dict[Choice, float]] = {}

    def pick(self, state: State) -> Choice:
        decision, judge = state.decision, self._judge
        assert decision
        choices = decision.choices
        if len(choices) == 1:
            return choices[0]
        if not judge.has_evaluation:
            return self._generator.choice(choices)
        gains = self._gains.setdefault((decision.seat, state.frames[-1][0]), {})
        if new := [choice for choice in choices if choice not in gains]:
            seat = judge.numbers[decision.seat]
            before = judge.worth(state, seat)
            for choice in new if len(new) <= _WIDTH else self._generator.sample(new, _WIDTH):
                gains[choice] = judge.worth(after(state, choice) or state, seat) - before
        return best_of(choices, gains)
