"""What the computer would choose in a person's place."""

from __future__ import annotations

from talespin import bots
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.kernel.state import State
from talespin.loading import Game

NO_HINT = (
    "There is no hint: the computer could not imagine a game that fits all that you have seen."
)


def hint(game: Game, state: State, seed: int) -> str | None:
    """The default bot's choice, or None if it could only guess. It is the same each time."""
    assert state.decision
    bot, notices = bots.make_bot(DEFAULT_OPPONENT, game, state.decision.seat, seed), list[str]()
    choice = bots.ask(bot, state, notices.append)
    return None if notices else choice
