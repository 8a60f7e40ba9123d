"""The values that are declared `last known`, as they were just before a card left play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from talespin.kernel.state import State

Noted = tuple[tuple[int, dict[str, Any]], ...]


def key(value: str) -> str:
    """What a value is kept under, among a card's last variables. No script can name it."""
    return f"last {value}"


def of(state: State, card: int) -> dict[str, Any]:
    """Only a face-up card in play has any, so they hold no secret."""
    if not (state.faceup[card] and state.program.zones[state.where[card]].in_play):
        return {}
    values = state.program.values
    return {key(x): values[x].function(state, card) for x in state.program.last_known_values}


def note(state: State, cards: list[int]) -> Noted:
    """Before an action about several cards, so that the first to leave does not change the rest."""
    return tuple((card, of(state, card)) for card in cards) if len(cards) > 1 else ()


def keep(state: State, noted: Noted) -> None:
    """Remember the values of those of the cards that have left play."""
    for card, values in noted:
        if (
            values
            and card in state.last_known
            and not state.program.zones[state.where[card]].in_play
        ):
            state.last_known = {**state.last_known, card: {**state.last_known[card], **values}}
