"""Variables kept on a card, such as counters. They are cleared when it changes zone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from talespin.kernel.program import Zone
    from talespin.kernel.state import State

CONTROLLER = "controller"
TIMESTAMP = "came into play"  # no script can name it
_NO_VARIABLES: Mapping[str, Any] = {}


def read(state: State, card: int, name: str, default: Any) -> Any:
    held = state.card_variables
    return held[card][name] if card in held and name in held[card] else default


def write(state: State, card: int, name: str, value: Any) -> None:
    if state.where[card]:
        state.untracked = False
        state.card_variables = {
            **state.card_variables,
            card: {**state.card_variables.get(card, _NO_VARIABLES), name: value},
        }


def controller(state: State, card: int) -> int:
    """The seat that was given control of the card, else the seat whose zone it is in."""
    held = state.card_variables
    seat: int = held[card][CONTROLLER] if card in held and CONTROLLER in held[card] else 0
    return seat or state.program.zones[state.where[card]].owner


def stamp(state: State, card: int) -> None:
    """Note when a card came into play, on the count that also numbers effects."""
    state.serial += 1
    write(state, card, TIMESTAMP, state.serial)


def timestamp(state: State, card: int) -> int:
    """Higher for a later arrival. It is 0 where the game has no use for it."""
    return int(read(state, card, TIMESTAMP, 0))


def drop(state: State, card: int, source: Zone, values: Mapping[str, Any] | None = None) -> None:
    """Clear the variables of a card that is changing zone, remembering them if it was in play."""
    if source.in_play:
        last = {
            **state.card_variables.get(card, _NO_VARIABLES),
            **(values or {}),
            CONTROLLER: controller(state, card),
        }
        state.last_known, state.untracked = {**state.last_known, card: last}, False
    elif card in state.last_known:
        state.last_known = _without(state.last_known, card)
    if card in state.card_variables:
        state.card_variables = _without(state.card_variables, card)


def drop_all(state: State, cards: list[int]) -> None:
    """`drop` for cards that are leaving a zone out of play."""
    leaving = set(cards)
    state.card_variables = {
        card: held for card, held in state.card_variables.items() if card not in leaving
    }
    state.last_known = {
        card: held for card, held in state.last_known.items() if card not in leaving
    }


def _without(by_card: Mapping[int, Mapping[str, Any]], card: int) -> dict[int, Mapping[str, Any]]:
    rest = {**by_card}
    del rest[card]
    return rest


def _last_known(state: State, card: int) -> Mapping[str, Any] | None:
    return None if state.program.zones[state.where[card]].in_play else state.last_known.get(card)


def read_last(state: State, card: int, name: str, default: Any) -> Any:
    """Like `read`, but a card that has just left play reads as it last was."""
    last = _last_known(state, card)
    return last.get(name, default) if last else read(state, card, name, default)


def last_controller(state: State, card: int) -> int:
    last = _last_known(state, card)
    return int(last[CONTROLLER]) if last else controller(state, card)


def as_last_known(
    state: State, cards: list[int], function: Callable[..., Any], *arguments: Any
) -> Any:
    """Call a function while each of these cards that has left play reads as it last was."""
    now = state.card_variables
    state.card_variables = {
        **now,
        **{card: last for card in cards if (last := _last_known(state, card))},
    }
    try:
        return function(state, *arguments)
    finally:
        state.card_variables = now


def clear(state: State, names: set[str]) -> None:
    """Return these variables to their defaults on every card."""
    kept = {
        card: {name: value for name, value in held.items() if name not in names}
        for card, held in state.card_variables.items()
    }
    state.card_variables = {card: held for card, held in kept.items() if held}
