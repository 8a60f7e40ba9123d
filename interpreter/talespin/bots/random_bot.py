"""The bot that picks any legal choice."""

from __future__ import annotations

import random

from talespin.bots.interface import Situation
from talespin.errors import SetupError


class RandomBot:
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        if setting is not None:
            raise SetupError(f"the bot `random` takes no setting, so leave out `:{setting}`")
        self.generator = generator

    def choose(self, situation: Situation) -> str:
        return self.generator.choice(situation.choices)
