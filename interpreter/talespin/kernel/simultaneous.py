"""Simultaneous decisions, as `ask each` makes them.

The seats are asked one at a time, and each answer is only held in a frame until the last is in.
Nothing else runs meanwhile, so every seat chooses from the same position, and its choices do not
depend on what the earlier seats answered. `waiting` and `ahead` rely on that.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.errors import ScriptError
from talespin.kernel import chance, copies, narration, zones
from talespin.kernel.decisions import How, Sealed, Selection, Way
from talespin.kernel.types import CARD, SEAT

if TYPE_CHECKING:
    from talespin.kernel.state import State

NO_ARM = -1  # in place of an arm's number: the seat passed, had no choice, or lost its choice
_SKIPPED = -2  # likewise, in the copy on which `_look_ahead` runs
_GONE = ("The card that ", narration.Slot(SEAT), " chose is no longer there.")
_USED_UP = ("The offer that ", narration.Slot(SEAT), " chose has already been taken.")


class Held(NamedTuple):
    """One seat's answer, from when it is given until its arm runs."""

    seat: int
    was_asked: bool
    how: How = NO_ARM
    item: Any = 0
    zone: int = 0  # where a chosen card lay
    is_known: bool = False  # whether the seat knew that card
    alike: tuple[int, ...] = ()  # the other cards that the choice could as well have meant
    parts: tuple[Held, ...] = ()  # of several cards, the answer for each


class _AllAsked(Exception):
    """Stops a look ahead before any arm runs. Its argument is the seats that were asked."""


def hold(state: State, seat: int, answers: Sealed, how: Way, item: Any) -> Held:
    """The answer that the seat has just given to these choices, if there were any."""
    if not answers:
        return Held(seat, False)
    assert not isinstance(how, Selection)
    if not state.answer[2]:
        return Held(seat, True, how, item)
    if isinstance(item, list):
        ways = (way for way, _, _ in answers.values() if isinstance(way, Selection))
        items = next(way.items for way in ways if way.how == how)
        spare = [card for card in items if card not in item]
        parts = tuple(_hold_card(state, seat, how, card, spare) for card in item)
        return Held(seat, True, how, item, parts=parts)
    offered = [card for arm, cards in answers.card_lists if arm == how for card in cards]
    return _hold_card(state, seat, how, item, offered)


def _hold_card(state: State, seat: int, how: How, item: int, offered: Sequence[int]) -> Held:
    viewer = 1 << seat
    alike = [card for card in offered if card != item and _are_alike(state, viewer, item, card)]
    is_known = bool(state.known[item] & viewer)
    return Held(seat, True, how, item, state.where[item], is_known, tuple(dict.fromkeys(alike)))


def _are_alike(state: State, viewer: int, card: int, other: int) -> bool:
    """Whether they are copies that share a choice, or unseen cards of one unordered zone."""
    seen, slot = [state.known[each] & viewer for each in (card, other)], state.where[card]
    if all(seen):
        is_copy = state.faces[card] == state.faces[other]
        return is_copy and copies.interchangeable(state, card, other, viewer)
    return not any(seen) and slot == state.where[other] and not state.program.zones[slot].ordered


def close(state: State, answers: Sequence[Held]) -> None:
    """Mark the point at which every seat has answered."""
    if any(each.how == _SKIPPED for each in answers):
        raise _AllAsked([each.seat for each in answers if each.was_asked])


def release(state: State, held: Held) -> None:
    """Make a held answer the state's answer, as if the seat had just given it.

    If its card has since changed zone, one that is alike takes its place, or else it is lost.
    Several cards are lost together, if any one is.
    It is also lost if it is an `offer ..., once a ...` that an earlier seat has taken.
    """
    seat = held.seat
    if isinstance(held.how, tuple) and not state.used.isdisjoint(held.how[2:]):
        _lose(state, seat, _USED_UP)
        return
    if not (held.zone or held.parts):
        state.answer = (held.how, held.item, 0)
        return
    cards: list[int] = []
    for part in held.parts or [held]:
        card = part.item
        if state.where[card] != part.zone:
            left = [x for x in part.alike if state.where[x] == part.zone and x not in cards]
            if not left:
                _lose(state, seat, _GONE)
                return
            card = left[0] if part.is_known else chance.pick(state, left, CARD)
        if part.is_known:  # another seat's search may have shuffled the zone
            zones.show(state, [card], [seat])
        cards.append(card)
    state.answer = (held.how, cards if held.parts else cards[0], 1 << seat)


def _lose(state: State, seat: int, reason: tuple[str | narration.Slot, ...]) -> None:
    """Tell the seat why its answer cannot be carried out, and answer with no arm."""
    if state.logs:
        narration.say(state, reason, [seat], seat)
    state.answer = (NO_ARM, 0, 0)


def is_sealed(state: State) -> bool:
    """Whether the decision is one seat's part of a simultaneous one."""
    return type(getattr(state.decision, "offered", None)) is Sealed


def waiting(state: State) -> list[str]:
    """The seats that have yet to answer a simultaneous decision, the deciding seat first."""
    return _look_ahead(state)[0]


def answered(state: State) -> list[str]:
    """The seats whose answers to a simultaneous decision are being held."""
    seats, asked = _look_ahead(state)
    return [seat for seat in asked if seat not in seats]


def _look_ahead(state: State) -> tuple[list[str], list[str]]:
    """The seats that have yet to answer, and all that are asked."""
    if not is_sealed(state):
        return [], []
    seats, asked, copy = [], [], state.clone()
    try:
        while copy.decision:
            seats.append(copy.decision.seat)
            copy.answer = (_SKIPPED, 0, 0)
            copy.run()
    except _AllAsked as stop:
        asked = [state.program.seat_names[seat] for seat in stop.args[0]]
    except ScriptError:  # the game itself reports the fault when it gets that far
        pass
    return seats, asked


def ahead(state: State, seat: str) -> State:
    """A copy in which one of the `waiting` seats is asked, after stand-in answers by the others.

    That seat cannot tell it from the state in which it will really be asked.
    """
    copy = state.clone()
    while copy.decision and copy.decision.seat != seat:
        copy.choose(copy.decision.choices[0])
    return copy
