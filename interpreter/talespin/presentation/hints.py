"""What the computer would choose in a person's place."""

from __future__ import annotations

from talespin import bots
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.kernel.state import State
from talespin.loading import Game


def hint(game: Game, state: State, seed: int) -> str:
    """The default bot's choice. A new bot is used, so asking twice gets the same answer."""
    situation = bots.Situation(state)
    return bots.make_bot(DEFAULT_OPPONENT, game, situation.seat, seed).choose(situation)
