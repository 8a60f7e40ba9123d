"""What the computer would choose in a person's place."""

from __future__ import annotations

from talespin import bots
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.kernel.state import State
from talespin.loading import Game


def hint(game: Game, state: State, seed: int) -> str:
    """From a bot of its own, so that asking changes nothing and asking twice gets one answer."""
    situation = bots.Situation(state)
    return bots.make_bot(DEFAULT_OPPONENT, game, situation.seat, seed).choose(situation)
