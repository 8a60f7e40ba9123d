"""What the searching bots do before they search."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from talespin.bots.evaluation import Judge
from talespin.bots.interface import Situation
from talespin.kernel import api
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_SAME_QUESTION, _SAME_TURN = 25, 1000  # decisions in a turn before a bot suspects a loop


class Thinker(ABC):
    """A bot that spends no thought on a forced choice, nor on a turn that goes round in circles."""

    def __init__(self, generator: random.Random) -> None:
        self.generator = generator
        self._judge: Judge | None = None
        self._turn: object = None
        self._asked: Counter[Sequence[Choice]] = Counter()

    @abstractmethod
    def think(self, situation: Situation, world: State, judge: Judge) -> str:
        """The best of several choices. `world` is one imagined game, free to be played on."""

    def choose(self, situation: Situation) -> str:
        choices = situation.choices
        if len(choices) == 1:
            return choices[0]
        world = situation.resample(self.generator.getrandbits(64))
        if self._is_looping(world, choices):
            return self.generator.choice(choices)  # which will leave the loop in the end
        self._judge = self._judge or Judge(world.program)
        return self.think(situation, world, self._judge)

    def _is_looping(self, world: State, choices: Sequence[Choice]) -> bool:
        if (turn := api.variable(world, "turn_number")) != self._turn:
            self._turn, self._asked = turn, Counter()
        self._asked[choices] += 1
        return self._asked[choices] > _SAME_QUESTION or self._asked.total() > _SAME_TURN
