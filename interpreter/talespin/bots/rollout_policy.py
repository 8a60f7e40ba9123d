"""The rollout policy: how every seat plays in the tree search's simulated games.

A search is only as good as these games are realistic, but they cannot afford to look ahead at every
step. So choices are evaluated now and then, and each one's value is cached by its text. That plays
about as well as `greedy`, and faster.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from talespin.bots.evaluation import Evaluator
from talespin.bots.lookahead import after, best_of
from talespin.kernel import search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_WIDTH = 12  # the most choices that are tried in one step
_FOLLOW_UPS = 4  # the seat's own further answers that are counted as part of a choice
# A question's choices are evaluated again the 1st, 4th, 16th... time that it is asked after a real
# decision. The new values get the weight that makes a running mean.
_UPDATE_WEIGHTS = {4**earlier: 1 / (earlier + 1) for earlier in range(8)}


class RolloutPolicy:
    """Picks the choice with the best cached value, or at random if there is no evaluation."""

    def __init__(self, evaluator: Evaluator, generator: random.Random) -> None:
        self._evaluator = evaluator
        self._generator = generator
        # By question. Only the differences between values mean anything.
        self._values: dict[object, dict[Choice, float]] = {}
        self._times_asked: Counter[object] = Counter()  # since the last real decision

    def rank_choices(self, world: State) -> list[Choice]:
        """Evaluate the choices of a new real decision, and return them best first."""
        assert world.decision
        if not self._evaluator.has_evaluation:
            return list(world.decision.choices)
        question, found = _question(world), self._try(world, world.decision.choices, _FOLLOW_UPS)
        self._times_asked = Counter([question])
        _learn(self._values.setdefault(question, {}), found, weight=1)
        return sorted(found, key=found.__getitem__, reverse=True)

    def pick(self, state: State, follow_ups: int = _FOLLOW_UPS) -> Choice:
        assert state.decision
        choices = state.decision.choices
        if len(choices) == 1:
            return choices[0]
        if not self._evaluator.has_evaluation:
            return self._generator.choice(choices)
        return best_of(choices, self.values(state, follow_ups))

    def values(self, state: State, follow_ups: int = _FOLLOW_UPS) -> Mapping[Choice, float]:
        """The cached values for the current question. Of many choices, some may lack one."""
        assert state.decision
        choices = state.decision.choices
        question = _question(state)
        values = self._values.setdefault(question, {})
        self._times_asked[question] += bool(follow_ups)
        if follow_ups and (weight := _UPDATE_WEIGHTS.get(self._times_asked[question])):
            _learn(values, self._try(state, self._sample(choices), follow_ups), weight)
        elif new := [choice for choice in choices if choice not in values]:
            baseline = [choice for choice in choices if choice in values][-1:]
            _learn(values, self._try(state, [*self._sample(new), *baseline], follow_ups), weight=0)
        return values

    def _sample(self, choices: Sequence[Choice]) -> Sequence[Choice]:
        return choices if len(choices) <= _WIDTH else self._generator.sample(choices, _WIDTH)

    def _try(self, state: State, choices: Sequence[Choice], follow_ups: int) -> dict[Choice, float]:
        """Evaluate each choice after its follow-up questions, which often decide its value."""
        assert state.decision
        seat, start, found = state.decision.seat, state.clone(), {}
        search.stop_after_phase(start)
        for choice in choices:
            now = after(start, choice, finished=True) or start
            for _ in range(follow_ups):
                if not now.decision or now.decision.seat != seat:
                    break
                if _question(now) == _question(start) or search.has_returned_to(start, now):
                    break
                now = after(now, self.pick(now, follow_ups=0), finished=True) or now
            found[choice] = self._evaluator.value(now, self._evaluator.numbers[seat])
        return found


def _question(state: State) -> object:
    """The seat that is asked, and the routine that asks it."""
    assert state.decision
    return state.decision.seat, search.site(state)


def _learn(values: dict[Choice, float], found: dict[Choice, float], weight: float) -> None:
    """Blend in new values, shifted so that the choices already known keep their average."""
    shift = fmean([values[each] - found[each] for each in found if each in values] or [0])
    for choice, value in found.items():
        old = values.get(choice, value + shift)
        values[choice] = round(old + weight * (value + shift - old), 3)  # so equals stay equal
