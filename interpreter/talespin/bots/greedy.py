"""The bot that tries each choice, follows it a little way, and takes the best."""

from __future__ import annotations

import random

from talespin.bots.evaluation import Evaluator
from talespin.bots.interface import Situation, refuse_setting
from talespin.bots.lookahead import OnePlyPolicy, after
from talespin.bots.search_bot import SearchBot
from talespin.kernel import search
from talespin.kernel.state import State

_QUESTIONS, _DECISIONS = 2, 8  # the most that are played out after the choice itself
# With no evaluation, only the end of a game says much: these many decisions are shared out among
# random games, each of a limited length.
_RANDOM_DECISIONS, _RANDOM_LENGTH, _RANDOM_WORLDS = 2000, 200, 40


class GreedyBot(SearchBot):
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        refuse_setting("greedy", setting)
        super().__init__(generator)

    def best_choice(self, situation: Situation, world: State, evaluator: Evaluator) -> str:
        if evaluator.has_evaluation:
            values = self._by_evaluation(world, evaluator, situation)
        else:
            values = self._by_random_games(evaluator, situation)
        best, weighed = max(values), zip(situation.choices, values, strict=True)
        return self.generator.choice([choice for choice, value in weighed if value == best])

    def _by_evaluation(
        self, world: State, evaluator: Evaluator, situation: Situation
    ) -> list[float]:
        seat = evaluator.numbers[situation.seat]
        # Every choice is judged at the same moment. Otherwise the one that ends the phase would be
        # credited with all that happens next, which is still to come for the others.
        search.stop_after_phase(world)
        policy = OnePlyPolicy(evaluator, self.generator)
        return [
            evaluator.value(_follow(world, choice, policy), seat) for choice in situation.choices
        ]

    def _by_random_games(self, evaluator: Evaluator, situation: Situation) -> list[float]:
        seat, totals = evaluator.numbers[situation.seat], [0.0] * len(situation.choices)
        policy, spent = OnePlyPolicy(evaluator, self.generator), 0
        for _ in range(_RANDOM_WORLDS):
            world = self.another_world(situation)
            for index, choice in enumerate(situation.choices):
                state = after(world, choice) or world
                for _ in range(_RANDOM_LENGTH):
                    if not state.decision:
                        break
                    state = after(state, policy.pick(state)) or state
                    spent += 1
                totals[index] += evaluator.value(state, seat)
            if spent > _RANDOM_DECISIONS:
                break
        return totals


def _follow(world: State, choice: str, policy: OnePlyPolicy) -> State:
    """Make a choice, then play out the next few decisions that it causes, for any seat."""
    state, asker, questions = after(world, choice, finished=True) or world, None, 0
    for _ in range(_DECISIONS):
        if not state.decision or search.has_returned_to(world, state):
            break
        # A question that is asked several times running, as for a price of three cards, is one.
        questions += search.site(state) is not asker
        if questions > _QUESTIONS:
            break
        asker = search.site(state)
        state = after(state, policy.pick(state), finished=True) or state
    return state
