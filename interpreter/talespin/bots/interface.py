"""What a bot is given, and what it must do."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from talespin.errors import SetupError
from talespin.kernel import search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State


class Situation:
    """One decision as its seat sees it. A bot never holds the true state."""

    def __init__(self, state: State) -> None:
        assert state.decision, "there is no decision to make"
        self._state = state
        self.seat: str = state.decision.seat
        self.choices: Sequence[Choice] = state.decision.choices

    def view(self) -> dict[str, Any]:
        return self._state.view(self.seat)

    def resample(self, seed: int) -> State:
        """A copy to play on, consistent with everything the seat has seen. It keeps no log."""
        return search.sample_world(self._state, self.seat, seed)


class Bot(Protocol):
    def choose(self, situation: Situation) -> str:
        """One of `situation.choices`."""


# Called with the bot's own generator, and what follows the colon in a name like `ismcts:500`.
BotMaker = Callable[[random.Random, str | None], Bot]


def refuse_setting(name: str, setting: str | None) -> None:
    if setting is not None:
        raise SetupError(f"the bot `{name}` takes no setting, so leave out `:{setting}`")
