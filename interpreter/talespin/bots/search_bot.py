"""The base class of the bots that search."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from talespin.bots.evaluation import Evaluator
from talespin.bots.interface import Situation
from talespin.kernel import api
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_SAME_QUESTION, _SAME_TURN = 25, 1000  # decisions in a turn before a bot suspects a loop


class SearchBot(ABC):
    """Skips the search for a forced choice, and answers at random in a turn that loops."""

    def __init__(self, generator: random.Random) -> None:
        self.generator = generator
        self._evaluator: Evaluator | None = None
        self._turn: object = None
        self._asked: Counter[Sequence[Choice]] = Counter()

    @abstractmethod
    def best_choice(self, situation: Situation, world: State, evaluator: Evaluator) -> str:
        """The best of several choices. `world` is a resampled copy, free to be played on."""

    def choose(self, situation: Situation) -> str:
        choices = situation.choices
        if len(choices) == 1:
            return choices[0]
        world = situation.resample(self.generator.getrandbits(64))
        if self._is_looping(world, choices):
            return self.generator.choice(choices)  # which will leave the loop in the end
        self._evaluator = self._evaluator or Evaluator(world.program)
        return self.best_choice(situation, world, self._evaluator)

    def _is_looping(self, world: State, choices: Sequence[Choice]) -> bool:
        if (turn := api.variable(world, "turn_number")) != self._turn:
            self._turn, self._asked = turn, Counter()
        self._asked[choices] += 1
        return self._asked[choices] > _SAME_QUESTION or self._asked.total() > _SAME_TURN
