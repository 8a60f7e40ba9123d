"""The bot that picks any legal choice."""

from __future__ import annotations

import random

from talespin.bots.interface import Situation, refuse_setting


class RandomBot:
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        refuse_setting("random", setting)
        self.generator = generator

    def choose(self, situation: Situation) -> str:
        return self.generator.choice(situation.choices)
