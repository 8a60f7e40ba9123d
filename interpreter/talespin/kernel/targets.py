"""A card's targets. A card that leaves play and returns is no longer the one that was chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from talespin.kernel import card_variables, effects
from talespin.kernel.types import CARD, SEAT, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

Arrivals = tuple[tuple[int, int], ...]  # cards in play, with their timestamps


def cards(state: State, this: int) -> list[int]:
    return _chosen(state, this, CARD)


def seats(state: State, this: int) -> list[int]:
    return _chosen(state, this, SEAT)


def _chosen(state: State, this: int, kind: Type) -> list[int]:
    """Targets are kept among the values that one of a card's abilities passes to the next."""
    for effect in reversed(state.effects):
        if effect.ends == effects.CARRIED and effect.this == this:
            held = [effect.captured[slot] for slot, its in effect.rule.targets if its is kind]
            return [x for each in held for x in (each if type(each) is list else [each]) if x]
    return []


def _is_in_play(state: State, card: int) -> bool:
    return state.faceup[card] and state.program.zones[state.where[card]].in_play


def arrivals(state: State, watched: list[int], given: list[int]) -> Arrivals:
    """Note these cards before a call, except those that it is given and so may move on purpose."""
    in_play = (card for card in watched if card not in given and _is_in_play(state, card))
    return tuple((card, card_variables.timestamp(state, card)) for card in in_play)


def unless_returned(state: State, held: Any, noted: Arrivals) -> Any:
    """A card or a list, with the printed face in place of each that has come into play afresh."""
    for card, timestamp in noted:
        if card_variables.timestamp(state, card) != timestamp and _is_in_play(state, card):
            held = effects.replaced(held, card, state.faces[card])
    return held
