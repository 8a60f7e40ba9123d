"""Watching a game as it runs, for traces, statistics and boards that show each event."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from talespin.kernel.state import State


class Observer:
    """Override the methods that you need. None of them may change the game."""

    def logged(self, state: State) -> None:
        """A line has been added to the log of one seat or more."""
