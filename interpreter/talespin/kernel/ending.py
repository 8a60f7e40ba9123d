"""The end of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from talespin.kernel.faults import GameOver

if TYPE_CHECKING:
    from talespin.kernel.state import State


def end_game(state: State, winners: list[int], reason: str) -> None:
    """Stop at once, whatever is under way."""
    state.over = True
    state.winning = [seat for seat in state.program.seats if seat in winners]
    state.ending = reason or None
    raise GameOver
