"""Whether two copies of a card are one choice: the seat can see no difference between them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from talespin.kernel import card_variables, links

if TYPE_CHECKING:
    from talespin.kernel.state import State


def interchangeable(state: State, card: int, other: int, viewer: int) -> bool:
    """`viewer` is the seat that chooses, as a mask. It knows both cards."""
    if card == other:
        return True
    program, slot, held = state.program, state.where[card], state.card_variables
    if not (
        slot == state.where[other]
        and program.zones[slot].merges_copies
        and state.faceup[card] == state.faceup[other]
    ):
        return False
    if (card in held or other in held) and (
        _variables(state, card, viewer) != _variables(state, other, viewer)
    ):
        return False
    if program.merges_copies_by_variables:
        return True
    if state.faceup[card] and _unseen_variables(state, card, viewer):
        return False  # whether or not those differ, since that is a secret
    if state.effects and _effects_differ(state, card, other, viewer):
        return False
    if not (state.faceup[card] or held or state.printed or _is_named(state, card, other)):
        return True  # the usual case, in which nothing sets either apart
    return _visible_facts(state, card, viewer) == _visible_facts(state, other, viewer)


def _is_named(state: State, card: int, other: int) -> bool:
    """Whether a variable of the table or of a seat holds either card."""
    for slot in state.program.slots_of_cards:
        if (value := state.variables[slot]) and (_holds(value, card) or _holds(value, other)):
            return True
    return False


def _variables(state: State, card: int, viewer: int) -> dict[str, Any]:
    """Those of a card's variables that the seat can see, and that are not at their defaults."""
    program, held = state.program, state.card_variables.get(card, {})
    if program.merges_copies_by_variables:
        return {name: value for name, value in held.items() if name != card_variables.TIMESTAMP}
    unseen = {card_variables.TIMESTAMP, *_unseen_variables(state, card, viewer)}
    found = {
        name: value
        for name, value in held.items()
        if name not in unseen and value != getattr(program.variables.get(name), "default", None)
    }
    return {**found, card_variables.CONTROLLER: card_variables.controller(state, card)}


def _unseen_variables(state: State, card: int, viewer: int) -> list[str]:
    is_own = 1 << card_variables.controller(state, card) == viewer
    secret = state.program.secret_card_variables
    return [spec.name for spec in secret if not (is_own and spec.visibility == "owner")]


def _holds(value: Any, card: int) -> bool:
    return card in value if type(value) is list else bool(value == card)


def _effects_differ(state: State, card: int, other: int, viewer: int) -> bool:
    """Whether an effect names one copy and not the other.

    Where that may be a secret, the answer must not tell it. Face-up copies then stay apart while
    any effect names a card, and face-down ones are told apart only by the seat's own effects.
    """
    program = state.program
    is_in_play = program.zones[state.where[card]].in_play
    for effect in state.effects:
        if is_in_play and effect.this in (card, other):
            return True
        named = [effect.captured[slot] for slot in effect.rule.card_slots]
        differs = any(_holds(each, card) != _holds(each, other) for each in named)
        if differs and (1 << effect.you == viewer or not program.secrets.lasting):
            return True
        if named and state.faceup[card] and program.secrets.lasting:
            return True
    return False


def _visible_facts(state: State, card: int, viewer: int) -> list[object]:
    """What else the seat can see of a card: variables that name it, and how it stands in play."""
    program = state.program
    every_seat = (1 << len(program.seat_names)) - 2
    is_public = state.known[card] & every_seat == every_seat
    facts: list[object] = [state.printed.get(card)]
    for link in program.links:
        facts.append(links.linked_to(state, card, link))
    for spec in program.card_valued_variables:
        if spec.visibility == "hidden" or (spec.visibility == "public" and not is_public):
            continue
        if spec.visibility == "public" and spec.type.element and not state.faceup[card]:
            continue  # such as a list of the cards played, one of which has gone back to a hand
        if spec.per == "card":
            if spec.visibility == "public":
                held = state.card_variables.items()
                facts += [(spec.name, x) for x, own in held if _holds(own.get(spec.name), card)]
            continue
        for seat in program.seats if spec.per == "seat" else [0]:
            is_seen = spec.visibility == "public" or 1 << seat == viewer
            if is_seen and _holds(state.variables[spec.slot + seat], card):
                facts.append((spec.name, seat))
    if state.faceup[card]:
        facts.append(state.owners.get(card, 0))
        facts.append({(*key[:2], key[4]) for key in state.used if key[2] == card})
        if program.zones[state.where[card]].in_play:
            facts += [entry.function(state, card) for _, entry in program.card_layout.values]
    return facts
