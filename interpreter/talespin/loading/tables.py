"""A group's whole set-up: the game, and who plays it."""

from __future__ import annotations

from dataclasses import dataclass

from talespin.loading.game import Game
from talespin.loading.setup import Setup


@dataclass(frozen=True)
class Table:
    setup: Setup
    seats: tuple[str, ...] = ()  # `human` or a bot for each deciding seat; empty for the default
    seed: int | None = None

    def load(self) -> Game:
        return self.setup.load()
