"""The bot that tries each choice, follows it a little way, and takes the best."""

from __future__ import annotations

import random

from talespin.bots.evaluation import Judge
from talespin.bots.interface import Situation, refuse_setting
from talespin.bots.lookahead import Instinct, after
from talespin.bots.search_bot import Thinker
from talespin.kernel import search
from talespin.kernel.state import State

_QUESTIONS, _DECISIONS = 2, 8  # the most that are played out after the choice itself
# With no evaluation, only the end of a game says much: these many decisions are shared out among
# random games, each of a limited length.
_BLIND_DECISIONS, _BLIND_LENGTH, _BLIND_WORLDS = 2000, 200, 40


class GreedyBot(Thinker):
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        refuse_setting("greedy", setting)
        super().__init__(generator)

    def think(self, situation: Situation, world: State, judge: Judge) -> str:
        if judge.has_evaluation:
            worths = self._by_evaluation(world, judge, situation)
        else:
            worths = self._by_random_games(judge, situation)
        best, weighed = max(worths), zip(situation.choices, worths, strict=True)
        return self.generator.choice([choice for choice, worth in weighed if worth == best])

    def _by_evaluation(self, world: State, judge: Judge, situation: Situation) -> list[float]:
        seat = judge.numbers[situation.seat]
        # Every choice is judged at the same moment. Otherwise the one that ends the phase would be
        # credited with all that happens next, which is still to come for the others.
        search.stop_after_phase(world)
        instinct = Instinct(judge, self.generator)
        return [judge.worth(_follow(world, choice, instinct), seat) for choice in situation.choices]

    def _by_random_games(self, judge: Judge, situation: Situation) -> list[float]:
        seat, totals = judge.numbers[situation.seat], [0.0] * len(situation.choices)
        instinct, spent = Instinct(judge, self.generator), 0
        for _ in range(_BLIND_WORLDS):
            world = situation.resample(self.generator.getrandbits(64))
            for index, choice in enumerate(situation.choices):
                state = after(world, choice) or world
                for _ in range(_BLIND_LENGTH):
                    if not state.decision:
                        break
                    state = after(state, instinct.pick(state)) or state
                    spent += 1
                totals[index] += judge.worth(state, seat)
            if spent > _BLIND_DECISIONS:
                break
        return totals


def _follow(world: State, choice: str, instinct: Instinct) -> State:
    """Make a choice, and then the first decisions that it brings with it, whoever makes them."""
    state, asker, questions = after(world, choice) or world, None, 0
    for _ in range(_DECISIONS):
        if not state.decision or search.has_returned_to(world, state):
            break
        # A question that is asked several times running, as for a price of three cards, is one.
        questions += search.site(state) is not asker
        if questions > _QUESTIONS:
            break
        asker = search.site(state)
        state = after(state, instinct.pick(state)) or state
    return state
