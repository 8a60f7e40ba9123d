"""Copies of a state to compute on for one seat, in which reading a secret raises `Hidden`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from talespin.kernel import card_variables, zones
from talespin.kernel.program import VariableSpec
from talespin.kernel.types import CARD

if TYPE_CHECKING:
    from talespin.kernel.state import State

# `core.tale` marks these `hidden` to keep them out of a view's variables, but they are no secret.
_OPENLY_KNOWN = ("active", "turn_number", "current_phase", "phases_skipped", "current_window")
_SECRET = object()


class Hidden(Exception):
    """The answer depends on something that the seat does not know."""


class _Redacted(list[Any]):
    """A list that raises `Hidden` when a secret item is indexed. Its slices do the same."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if item is _SECRET:
            raise Hidden
        return _Redacted(item) if isinstance(index, slice) else item

    def copy(self) -> _Redacted:
        return _Redacted(self)


def blinded(state: State, viewer: int) -> State:
    """A copy in which reading an unseen face or a secret variable raises `Hidden`.

    The cards of every unordered zone are in the view's order. It has no log and no future chance.
    """
    blind, mask = state.clone(), 1 << viewer
    for slot in state.program.unordered_zones:
        blind.zones[slot] = zones.as_seen(blind, slot, mask)
    pairs = zip(state.faces, state.known, strict=True)
    blind.faces = _Redacted(face if known & mask else _SECRET for face, known in pairs)
    blind.random, blind.scripted, blind.record, blind.logs = 0, None, None, ()
    _redact_variables(blind, viewer)
    return blind


def _redact_variables(blind: State, viewer: int) -> None:
    program = blind.program
    blind.variables = _Redacted(blind.variables)
    for spec in program.variables.values():
        for holder in {"game": [0], "seat": program.seats, "card": []}[spec.per]:
            if not (is_visible(spec, holder, viewer) or spec.name in _OPENLY_KNOWN):
                blind.variables[spec.slot + holder] = _SECRET
    blind.card_variables = {
        card: {
            name: value
            for name, value in held.items()
            if name not in program.variables
            or is_visible(program.variables[name], card_variables.controller(blind, card), viewer)
        }
        for card, held in blind.card_variables.items()
    }


def untraceable(blind: State, viewer: int) -> State:
    """A copy of a blinded state whose variables cannot follow an unseen card into a secret zone.

    A variable that names such a card names a stand-in instead, whose face and place are secret.
    """
    program, other, stand_in = blind.program, blind.shallow_copy(), len(blind.faces)
    lost = {
        card
        for zone, cards in zip(program.zones, blind.zones, strict=True)
        for card in (() if zone.public else cards)
        if not blind.known[card] >> viewer & 1
    }
    other.faces = _Redacted([*blind.faces, _SECRET])
    other.where = _Redacted([*blind.where, _SECRET])
    other.known, other.faceup = [*blind.known, 0], [*blind.faceup, False]
    other.owners = {card: seat for card, seat in blind.owners.items() if card not in lost}
    other.printed = {card: face for card, face in blind.printed.items() if card not in lost}

    def cut(value: Any, spec: VariableSpec | None) -> Any:
        if value is _SECRET or not spec or CARD not in (spec.type, spec.type.element):
            return value
        if type(value) is list:
            return [stand_in if each in lost else each for each in value]
        return stand_in if value in lost else value

    stored = [*blind.variables]
    for spec in program.variables.values():
        for holder in {"game": [0], "seat": program.seats, "card": []}[spec.per]:
            stored[spec.slot + holder] = cut(stored[spec.slot + holder], spec)
    other.variables = _Redacted(stored)
    other.card_variables = {
        card: {name: cut(value, program.variables.get(name)) for name, value in held.items()}
        for card, held in blind.card_variables.items()
    }
    return other


def hides_a_variable(state: State, viewer: int) -> bool:
    """Whether some variable that the seat cannot see has left its default."""
    seen, defaults = blinded(state, viewer), state.program.initial_variables
    slots = zip(seen.variables, state.variables, defaults, strict=True)
    is_set = any(shown is _SECRET and value != default for shown, value, default in slots)
    return is_set or seen.card_variables != state.card_variables


def is_visible(spec: VariableSpec, holder: int, viewer: int) -> bool:
    return spec.visibility == "public" or (spec.visibility == "owner" and holder == viewer)
