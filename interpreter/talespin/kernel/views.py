"""What one seat knows, as JSON-ready data. It holds no handle, seed or unseen face."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from talespin.errors import SetupError
from talespin.kernel import card_variables, effects, narration, relations, selections, zones
from talespin.kernel.decisions import Decision, Selection
from talespin.kernel.faults import guarded
from talespin.kernel.program import Entry, Layout, VariableSpec
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, ZONE, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

# `core.tale` marks these `hidden` to keep them out of a view's variables, but they are no secret.
_OPENLY_KNOWN = ("active", "turn_number", "current_phase", "phases_skipped", "current_window")
_SECRET = object()


class Hidden(Exception):
    """The answer depends on something that the seat does not know."""


class _Censored(list[Any]):
    """A list that raises `Hidden` when a secret item is indexed. Its slices do the same."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if item is _SECRET:
            raise Hidden
        return _Censored(item) if isinstance(index, slice) else item

    def copy(self) -> _Censored:
        return _Censored(self)


def blinded(state: State, viewer: int, strict: bool = False) -> State:
    """A copy without the faces that a seat has not seen, the other logs or future chance.

    An unseen face reads as `none`. If `strict`, reading it or a secret variable raises `Hidden`,
    the cards of every unordered zone are in the view's order, and there is no log.
    """
    blind, mask, program = state.clone(), 1 << viewer, state.program
    blank: Any = _SECRET if strict else 0
    pairs = zip(state.faces, state.known, strict=True)
    blind.faces = [face if known & mask else blank for face, known in pairs]
    for slot in range(len(program.zones)) if strict else program.secretly_ordered:
        blind.zones[slot] = zones.as_seen(blind, slot, mask)
    blind.random, blind.scripted, blind.record = 0, None, None
    blind.logs = tuple(log if reader == viewer else None for reader, log in enumerate(state.logs))
    if strict:
        blind.faces, blind.logs = _Censored(blind.faces), ()
        _censor_variables(blind, viewer)
    return blind


def _censor_variables(blind: State, viewer: int) -> None:
    program = blind.program
    blind.variables = _Censored(blind.variables)
    for spec in program.variables.values():
        for holder in {"game": [0], "seat": program.seats, "card": []}[spec.per]:
            if not (_is_visible(spec, holder, viewer) or spec.name in _OPENLY_KNOWN):
                blind.variables[spec.slot + holder] = _SECRET
    blind.card_variables = {
        card: {
            name: value
            for name, value in held.items()
            if name not in program.variables
            or _is_visible(program.variables[name], card_variables.controller(blind, card), viewer)
        }
        for card, held in blind.card_variables.items()
    }


def hides_a_variable(state: State, viewer: int) -> bool:
    """Whether some variable that the seat cannot see has left its default."""
    seen, defaults = blinded(state, viewer, strict=True), state.program.initial_variables
    slots = zip(seen.variables, state.variables, defaults, strict=True)
    is_set = any(shown is _SECRET and value != default for shown, value, default in slots)
    return is_set or seen.card_variables != state.card_variables


def _is_visible(spec: VariableSpec, holder: int, viewer: int) -> bool:
    return spec.visibility == "public" or (spec.visibility == "owner" and holder == viewer)


def lasting_effects(state: State) -> list[tuple[int, int]]:
    """The card and the seat behind each lasting or delayed effect."""
    unlisted = (effects.CARRIED, effects.WAITING)
    return [(each.this, each.you) for each in state.effects if each.ends not in unlisted]


def view(blind: State, viewer: int) -> dict[str, Any]:
    """A seat's view, from a `blinded` state so that no value can depend on a secret card."""
    program, decision = blind.program, blind.decision
    name = program.seat_names[viewer]
    mine = decision is not None and decision.seat == name
    names = [None, *program.face_names[1:]]
    return {
        "seat": name,
        "turn": _variable(blind, program.variables["active"]),
        "turn_number": _variable(blind, program.variables["turn_number"]),
        "phase": _variable(blind, program.variables["current_phase"]),
        "over": blind.over,
        "winners": blind.winners,
        "ending": blind.ending,
        **_holdings(blind, names, viewer, 0),
        "seats": {
            program.seat_names[seat]: {
                "title": guarded(blind, narration.describe, seat, SEAT, viewer),
                **_holdings(blind, names, viewer, seat),
            }
            for seat in program.seats
        },
        "effects": [
            {"card": export(blind, card, CARD), "seat": export(blind, seat, SEAT)}
            for card, seat in lasting_effects(blind)
        ],
        "waiting_for": decision.seat if decision and (mine or not decision.secret) else None,
        "decision": _decision(blind, decision, viewer) if decision and mine else None,
        "log": narration.read_log(blind, viewer),
    }


def _holdings(blind: State, names: list[str | None], viewer: int, seat: int) -> dict[str, Any]:
    """The zones, variables and shown values of one seat or, for seat 0, of the table."""
    layout = blind.program.seat_layout if seat else blind.program.table_layout
    arguments, stored = (seat,) if seat else (), blind.variables
    return {
        "zones": {
            spec.name: _zone(blind, names, spec.slot + seat, viewer)
            if blind.zones[spec.slot + seat]
            else []
            for spec in layout.zones
        },
        "variables": {
            spec.name: export(blind, stored[spec.slot + seat], spec.type)
            for spec in layout.variables
            if spec.visibility == "public" or seat == viewer
        },
        "values": _values(blind, layout, *arguments),
    }


def _values(blind: State, layout: Layout, *arguments: int) -> dict[str, Any]:
    return {
        name: export(blind, guarded(blind, entry.function, *arguments), entry.result or NUMBER)
        for name, entry in layout.values
    }


def _variable(state: State, spec: VariableSpec) -> Any:
    return export(state, state.variables[spec.slot], spec.type)


def _zone(blind: State, names: list[str | None], slot: int, viewer: int) -> list[dict[str, Any]]:
    cards, faces, faceup = zones.as_seen(blind, slot, 1 << viewer), blind.faces, blind.faceup
    shown: list[dict[str, Any]] = [
        {"name": names[faces[card]], "faceup": faceup[card]} for card in cards
    ]
    layout = blind.program.card_layout
    if layout.values and blind.program.zones[slot].in_play:
        for card, entry in zip(cards, shown, strict=True):
            if faceup[card]:
                entry["values"] = _values(blind, layout, card)
    if blind.program.features:
        for card, entry in zip(cards, shown, strict=True):
            entry.update(relations.of(blind, card, names))
    if blind.card_variables and not blind.card_variables.keys().isdisjoint(cards):
        for card, entry in zip(cards, shown, strict=True):
            if card in blind.card_variables:
                entry.update(_card_variables(blind, card, viewer))
        if blind.program.merges_copies_by_variables and not blind.program.zones[slot].ordered:
            shown.sort(key=lambda entry: (names.index(entry["name"]) or len(names), repr(entry)))
    return shown


def _card_variables(blind: State, card: int, viewer: int) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    controller, specs = card_variables.controller(blind, card), blind.program.variables
    counters = {
        name: export(blind, blind.card_variables[card][name], spec.type)
        for name in sorted(blind.card_variables[card])
        if (spec := specs.get(name))
        and blind.card_variables[card][name] != spec.default
        and _is_visible(spec, controller, viewer)
    }
    if counters:
        shown["counters"] = counters
    if controller != blind.program.zones[blind.where[card]].owner:
        shown["controller"] = export(blind, controller, SEAT)
    return shown


def _decision(blind: State, decision: Decision, viewer: int) -> dict[str, Any]:
    choices = []
    for choice, (how, card, is_card) in decision.answers.items():
        described: dict[str, Any] = {
            "text": str(choice),
            "label": choice.label,
            "subject": choice.subject,
        }
        if is_card:
            described["card"] = export(blind, card, CARD)
            described["place"] = zones.address(blind, card, 1 << viewer)
        if isinstance(how, Selection):
            described["amount"] = [how.least, how.most]
        choices.append(described)
    cause = export(blind, decision.cause, CARD)
    shown = {"prompt": decision.prompt, "cause": cause, "choices": choices}
    if isinstance(decision, selections.Unfinished):
        shown["chosen"] = [_picked(blind, decision.selection, x) for x in decision.selection.chosen]
    return shown


def _picked(blind: State, selection: Selection, item: Any) -> dict[str, Any]:
    if selection.kind is not CARD:
        return {"subject": narration.spell(blind, item, selection.kind)}
    name, place = export(blind, item, CARD), zones.address(blind, item, 1 << selection.seat)
    return {"subject": name or place, "card": name, "place": place}


def export(state: State, value: Any, kind: Type) -> Any:
    """A script value as plain data: things by name, and None for `none` or a blanked card."""
    if kind is NUMBER:
        return value
    if kind is FLAG:
        return bool(value)
    if kind.element:
        return [export(state, item, kind.element) for item in value] if value else []
    if not (state.faces[value] if kind is CARD else value):
        return None
    return narration.spell(state, value, kind)


def internal(state: State, value: Any, kind: Type) -> Any:
    """The inverse of `export`. A card's name gives its face, a card that lies in no zone."""
    program = state.program
    if kind.element and isinstance(value, list | tuple):
        return [internal(state, item, kind.element) for item in value]
    if value is None and kind.admits_none:
        return 0
    if (kind, type(value)) in ((NUMBER, int), (FLAG, bool)):
        return value
    if isinstance(value, str):
        if kind == TEXT or (kind.is_enum and value in program.enums[kind.name]):
            return value
        if kind == SEAT:
            return program.seat_named(value)
        named = {CARD: program.face_named, ZONE: program.zone_named}.get(kind, {})
        if value in named:
            return named[value]
    raise SetupError(f"`{value}` is not {kind.spoken} of this game")


def compute(state: State, name: str, entry: Entry, arguments: Sequence[Any]) -> Any:
    if len(arguments) != len(entry.parameters):
        wanted = ", ".join(parameter.name for parameter in entry.parameters) or "no arguments"
        raise SetupError(f"`{name}` takes {wanted}")
    pairs = zip(arguments, entry.parameters, strict=True)
    given = [internal(state, argument, parameter.type) for argument, parameter in pairs]
    return export(state, guarded(state, entry.function, *given), entry.result or NUMBER)
