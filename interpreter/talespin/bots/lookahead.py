"""Playing ahead in a simulated game, which both searching bots do."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence

from talespin.bots.evaluation import Evaluator
from talespin.errors import ScriptError
from talespin.kernel import search, selections
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_WIDTH = 12  # the most choices that are evaluated for the first time in one step


def after(state: State, choice: str, finished: bool = False) -> State | None:
    """A copy with the choice made, or None if a script fails on the way.

    A pick of one among several things shows its worth only once the selection is `finished`.

    A simulated fault must not end the real game. Nor should a bot avoid it, and so hide it from the
    card's author: callers treat such a choice as changing nothing.
    """
    clone = state.clone()
    try:
        clone.choose(choice)
        if finished:
            selections.finish(clone)
    except ScriptError:
        return None
    return clone


def resumed(state: State, rest: search.Continuation) -> State:
    """A copy that goes on with what `stop_after_phase` cut off, unless a script fails."""
    if state.over:
        return state
    clone = state.clone()
    try:
        search.resume(clone, rest)
    except ScriptError:
        return state
    return clone


def best_of(choices: Sequence[Choice], values: Mapping[Choice, float]) -> Choice:
    """The choice of highest value. A tie goes to the last, which is usually `pass` or `done`."""
    return max(reversed(choices), key=lambda choice: values.get(choice, -math.inf))


class OnePlyPolicy:
    """Picks, for any seat, the choice with the greatest immediate gain in evaluation.

    A gain is measured the first time that a question offers the choice, and then cached, so make a
    new policy for each real decision. With no evaluation it plays at random.
    """

    def __init__(self, evaluator: Evaluator, generator: random.Random) -> None:
        self._evaluator = evaluator
        self._generator = generator
        self._gains: dict[object, dict[Choice, float]] = {}

    def pick(self, state: State) -> Choice:
        decision, evaluator = state.decision, self._evaluator
        assert decision
        choices = decision.choices
        if len(choices) == 1:
            return choices[0]
        if not evaluator.has_evaluation:
            return self._generator.choice(choices)
        gains = self._gains.setdefault((decision.seat, search.site(state)), {})
        if new := [choice for choice in choices if choice not in gains]:
            seat = evaluator.numbers[decision.seat]
            before = evaluator.value(state, seat)
            for choice in new if len(new) <= _WIDTH else self._generator.sample(new, _WIDTH):
                later = after(state, choice, finished=True) or state
                gains[choice] = evaluator.value(later, seat) - before
        return best_of(choices, gains)
