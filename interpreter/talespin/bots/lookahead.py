"""Playing on in an imagined game, which both searching bots do."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence

from talespin.bots.judging import Judge
from talespin.errors import ScriptError
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_WIDTH = 12  # the most choices that a quick step compares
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


def quick_step(state: State, judge: Judge, generator: random.Random) -> tuple[Choice, State | None]:
    """The choice that looks best at once to the deciding seat, and where it leads."""
    assert state.decision
    choices = state.decision.choices
    if len(choices) == 1 or not judge.has_evaluation:
        choice = generator.choice(choices)
        return choice, after(state, choice)
    if len(choices) > _WIDTH:
        choices = [*generator.sample(choices[:-1], _WIDTH - 1), choices[-1]]
    seat = judge.numbers[state.decision.seat]
    steps = [(choice, after(state, choice)) for choice in choices]
    # Reversed, so that a tie goes to the last choice, which is usually the way out.
    return max(reversed(steps), key=lambda step: judge.worth(step[1] or state, seat))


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
