"""Which `modify switched_on` rules count, given that a card that is off has no rules.

The cards that have such a rule are settled one at a time, each after those that would switch it.
Where some would switch each other, the one that has been in play longest is settled first, so the
answer never depends on whose turn it is.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from talespin.kernel import card_variables
from talespin.kernel.faults import spend
from talespin.kernel.listeners import SWITCH_HOOK, Listener, in_force
from talespin.kernel.observer import Observer

if TYPE_CHECKING:
    from talespin.kernel.state import State

_UNWATCHED = Observer()
_FEW = 3  # rules, which are not charged for


class _Settled(list[Listener]):
    """Stands in the table of listeners while cards are being settled, for rules that ask again."""


def rules_for(state: State, card: int) -> Sequence[Listener]:
    """The rules that decide whether this card is on. Its own always do, so it can switch itself."""
    found = state.listeners[SWITCH_HOOK]
    if type(found) is _Settled:
        return found
    if state.program.abilities:
        found = in_force(state, SWITCH_HOOK)
    if state.program.has_plain_switches and _all_are_on(state, found):
        return found
    sources = [*dict.fromkeys(each.this for each in found if not each.captured)]
    if not sources or sources == [card]:
        return found
    sources.sort(key=lambda source: card_variables.timestamp(state, source))
    listeners, observer = state.listeners, state.observer
    state.observer = _UNWATCHED  # these are only trials
    try:
        return _settle(state, found, sources, card)
    finally:
        state.listeners, state.observer = listeners, observer


def _all_are_on(state: State, found: Sequence[Listener]) -> bool:
    """The usual case: no rule would switch off a card that has one of them."""
    if len(found) > _FEW:
        spend(state, len(found) ** 2)
    for source in found:
        for each in () if source.captured else found:
            if not each.rule.run(state, each.this, each.you, each.captured, True, source.this):
                return False
    return True


def _settle(state: State, found: Sequence[Listener], sources: list[int], card: int) -> _Settled:
    def only(cards: Sequence[int]) -> _Settled:
        kept = _Settled(each for each in found if each.captured or each.this in cards)
        state.listeners = {**state.listeners, SWITCH_HOOK: kept}
        return kept

    def is_on(source: int) -> bool:
        only([*working, source])
        return bool(state.program.switched_on(state, source))

    only([])
    switchers = {source: _switchers(state, found, source) for source in sources}
    working: list[int] = []
    while switchers:
        ready = _ready(state, switchers)
        # A card that is already off breaks any circle that it is in.
        source = next((x for x in ready if switchers[x] & {*working} and not is_on(x)), ready[0])
        if source == card:
            return only([*working, card])
        if is_on(source):
            working.append(source)
        del switchers[source]
    return only(working)


def _switchers(state: State, found: Sequence[Listener], card: int) -> set[int]:
    """The other cards with a rule that would switch this one off, or on."""
    spend(state, len(found))
    return {
        each.this
        for each in found
        if not each.captured
        and each.this != card
        and any(
            each.rule.run(state, each.this, each.you, (), on, card) != on for on in (True, False)
        )
    }


def _ready(state: State, switchers: dict[int, set[int]]) -> list[int]:
    """The cards that wait for no other, or only for those that wait for them, oldest first."""

    def waits_for(card: int) -> set[int]:
        found, waiting = set[int](), [card]
        while waiting:
            spend(state, 1)
            new = (switchers[waiting.pop()] & switchers.keys()) - found
            found |= new
            waiting += new
        return found

    waits = {card: waits_for(card) for card in switchers}
    return [card for card in waits if all(card in waits[other] for other in waits[card])]
