"""What one seat knows, as JSON-ready data. It holds no handle, seed or unseen face."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from talespin.errors import SetupError
from talespin.kernel import effects, marks, narration, zones
from talespin.kernel.decisions import Decision
from talespin.kernel.faults import guarded
from talespin.kernel.program import Entry, Per, VariableSpec
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, ZONE, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State


def view(state: State, viewer: int) -> dict[str, Any]:
    # Working from a copy with the unseen faces blanked means that nothing below can leak one.
    blind = state.clone()
    faces = zip(state.faces, state.known, strict=True)
    blind.faces = [face if known >> viewer & 1 else 0 for face, known in faces]
    program, decision = state.program, state.decision
    name = program.seat_names[viewer]
    mine = decision is not None and decision.seat == name
    return {
        "seat": name,
        "turn": _variable(blind, program.variables["active"], 0),
        "turn_number": _variable(blind, program.variables["turn_number"], 0),
        "phase": _variable(blind, program.variables["current_phase"], 0),
        "over": state.over,
        "winners": state.winners,
        "ending": state.ending,
        **_holdings(blind, viewer, "game", 0),
        "seats": {
            program.seat_names[seat]: {
                "title": guarded(blind, narration.describe, seat, SEAT, viewer),
                **_holdings(blind, viewer, "seat", seat),
            }
            for seat in program.seats
        },
        "effects": [
            {"card": export(blind, each.this, CARD), "seat": export(blind, each.you, SEAT)}
            for each in state.effects
            if each.ends != effects.CARRIED
        ],
        "waiting_for": decision.seat if decision and (mine or not decision.secret) else None,
        "decision": _decision(blind, decision, viewer) if decision and mine else None,
        "log": narration.read_log(state, viewer),
    }


def _holdings(blind: State, viewer: int, per: Per, seat: int) -> dict[str, Any]:
    """The zones, variables and shown values of the table or of one seat."""
    program = blind.program
    arguments = (seat,) if seat else ()
    return {
        "zones": {
            spec.name: [
                _card(blind, card, viewer)
                for card in zones.as_seen(blind, spec.slot + seat, 1 << viewer)
            ]
            for spec in program.zone_specs.values()
            if spec.per == per
        },
        "variables": {
            spec.name: _variable(blind, spec, seat)
            for spec in program.variables.values()
            if spec.per == per and _is_visible(spec, seat, viewer)
        },
        "values": {
            name: export(blind, guarded(blind, entry.function, *arguments), entry.result)
            for name, entry in program.values.items()
            if entry.shown and entry.result and len(entry.parameters) == len(arguments)
        },
    }


def _is_visible(spec: VariableSpec, owner: int, viewer: int) -> bool:
    return spec.visibility == "public" or (spec.visibility == "owner" and owner == viewer)


def _variable(state: State, spec: VariableSpec, seat: int) -> Any:
    return export(state, state.variables[spec.slot + seat], spec.type)


def _card(blind: State, card: int, viewer: int) -> dict[str, Any]:
    shown = {"name": export(blind, card, CARD), "faceup": blind.faceup[card]}
    if card in blind.marks:
        controller = marks.controller(blind, card)
        specs = blind.program.variables
        counters = {
            name: export(blind, value, spec.type)
            for name, value in sorted(blind.marks[card].items())
            if (spec := specs.get(name))
            and value != spec.default
            and _is_visible(spec, controller, viewer)
        }
        if counters:
            shown["counters"] = counters
        if controller != blind.program.zones[blind.where[card]].owner:
            shown["controller"] = export(blind, controller, SEAT)
    return shown


def _decision(blind: State, decision: Decision, viewer: int) -> dict[str, Any]:
    choices = []
    for choice, (_, card, is_card) in decision.answers.items():
        described = {"text": str(choice), "label": choice.label, "subject": choice.subject}
        if is_card:
            described["card"] = export(blind, card, CARD)
            described["place"] = zones.address(blind, card, 1 << viewer)
        choices.append(described)
    cause = export(blind, decision.cause, CARD)
    return {"prompt": decision.prompt, "cause": cause, "choices": choices}


def export(state: State, value: Any, kind: Type) -> Any:
    """A script value as plain data: things by name, and None for `none` or a blanked card."""
    if kind.element:
        return [export(state, item, kind.element) for item in value]
    if kind == FLAG:
        return bool(value)
    if kind == NUMBER:
        return value
    if not (state.faces[value] if kind == CARD else value):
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
