"""Playing on in an imagined game, which both searching bots do."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Sequence

from talespin.bots.judging import Judge
from talespin.errors import ScriptError
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_WIDTH = 12  # the most choices that instinct weighs for the first time in one step
_SAME_QUESTION, _SAME_TURN = 25, 1000  # decisions in a turn before a bot suspects a loop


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


def stop_with_the_phase(world: State) -> None:
    """Drop what is waiting beyond the phase under way, so that play halts as it ends.

    Every choice is then judged at the same moment. Otherwise the one that moves on would be
    credited with all that happens next, which is still to come for the others.
    """
    routines = world.program.routines
    for depth, (function, _) in enumerate(world.frames):
        if (info := routines.get(function.__code__)) and info.title.startswith("phase "):
            del world.frames[:depth]
            return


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
        # Reversed, so that a tie goes to the last choice, which is usually the way out.
        return max(reversed(choices), key=lambda choice: gains.get(choice, -math.inf))


class Patience:
    """Notices a turn that goes round in circles, which a random choice will leave in the end."""

    def __init__(self) -> None:
        self._turn: object = None
        self._asked: Counter[Sequence[Choice]] = Counter()

    def exhausted(self, world: State) -> bool:
        assert world.decision
        if (turn := read(world, "turn_number")) != self._turn:
            self._turn, self._asked = turn, Counter()
        choices = world.decision.choices
        self._asked[choices] += 1
        return self._asked[choices] > _SAME_QUESTION or self._asked.total() > _SAME_TURN
