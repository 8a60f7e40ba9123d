"""What one seat knows, as JSON-ready data. It holds no handle, seed or unseen face."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from talespin.kernel import card_variables, effects, narration, relations, selections, zones
from talespin.kernel.conversion import export
from talespin.kernel.decisions import Decision, Selection
from talespin.kernel.faults import guarded
from talespin.kernel.program import Layout
from talespin.kernel.redaction import is_visible
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT

if TYPE_CHECKING:
    from talespin.kernel.state import State

_UNSEEN: dict[str, Any] = {"name": None, "faceup": False}
_MANY = 6  # cards, from which it pays to test a whole zone at once

_Entries = list[dict[str, Any]]  # what a view says of each card of a zone


def view(state: State, viewer: int) -> dict[str, Any]:
    """A seat's view, less its log. Values are worked out with the unseen faces blanked."""
    blind, shown = _look(state, viewer)
    program, decision = state.program, state.decision
    if program.card_layout.values or program.features or state.card_variables:
        _add_details(blind, shown, viewer)
    name, stored, specs = program.seat_names[viewer], state.variables, program.variables
    mine = decision is not None and decision.seat == name
    active = stored[specs["active"].slot]
    whole = {
        "seat": name,
        "turn": program.seat_names[active] if active else None,
        "turn_number": stored[specs["turn_number"].slot],
        "phase": stored[specs["current_phase"].slot] or None,
        "over": state.over,
        "winners": state.winners if state.winning else [],
        "ending": state.ending,
    }
    _add_holdings(whole, blind, shown, viewer, 0)
    seats = whole["seats"] = {}
    title = program.values["title"].function
    for seat in program.seats:
        name = program.seat_names[seat]
        seats[name] = {"title": guarded(blind, title, seat) or name}
        _add_holdings(seats[name], blind, shown, viewer, seat)
    whole["effects"] = []
    for card, seat in effects.lasting_effects(state) if state.effects else ():
        effect = {"card": export(blind, card, CARD), "seat": export(blind, seat, SEAT)}
        whole["effects"].append(effect)
    whole["waiting_for"] = decision.seat if decision and (mine or not decision.secret) else None
    whole["decision"] = _decision(blind, decision, viewer) if decision and mine else None
    return whole


def _look(state: State, viewer: int) -> tuple[State, list[_Entries]]:
    """The state with unseen faces blanked, and what the view says of each zone's cards.

    The blanked state shares nearly everything with the real one, so it is only to be read.
    """
    program, mask = state.program, 1 << viewer
    faces, known, faceup, names = state.faces, state.known, state.faceup, program.face_names
    blind = state.shallow_copy()
    blind.random, blind.scripted, blind.record, blind.logs = 0, None, None, ()
    seen = blind.faces = faces[:]
    held = blind.zones = state.zones[:]
    for slot in program.secretly_ordered:
        held[slot] = zones.as_seen(state, slot, mask)
    shown: list[_Entries] = []
    for cards, zone in zip(held, program.zones, strict=True):
        if len(cards) > _MANY:
            of_each = operator.itemgetter(*cards)
            if not any(of_each(known)):
                shown.append([*map(dict.copy, [_UNSEEN] * len(cards))])
                for card in cards:
                    seen[card] = 0
                continue
            if all(of_each(faceup)):
                in_order = of_each(faces) if zone.ordered else sorted(of_each(faces))
                entries = operator.itemgetter(*in_order)(program.face_up_entries)
                shown.append([*map(dict.copy, entries)])
                continue
        shown.append(listed := [])
        if cards and zone.public and not zone.ordered:
            cards = zones.as_seen(state, len(shown) - 1, mask)
        for card in cards:
            if known[card] & mask:
                listed.append({"name": names[faces[card]], "faceup": faceup[card]})
            else:
                seen[card] = 0
                listed.append(_UNSEEN.copy())
    if len(names) + sum(map(len, held)) < len(faces):  # some cards have left every zone
        blind.faces = [face if k & mask else 0 for face, k in zip(faces, known, strict=True)]
    return blind, shown


def _add_details(blind: State, shown: list[_Entries], viewer: int) -> None:
    """Add each card's shown values, relations and counters to its entry."""
    program, held = blind.program, blind.card_variables
    slots = {blind.where[card] for card in held}
    slots.update(program.zones_in_play if program.card_layout.values else ())
    names = [None, *program.face_names[1:]] if program.features else []
    for slot in range(len(shown)) if names else sorted(slots):
        zone, cards = program.zones[slot], zones.as_seen(blind, slot, 1 << viewer)
        for card, entry in zip(cards, shown[slot], strict=True):
            if program.card_layout.values and zone.in_play and blind.faceup[card]:
                entry["values"] = _values(blind, program.card_layout, card)
            if names:
                entry.update(relations.of(blind, card, names))
            if card in held:
                entry.update(_card_variables(blind, card, viewer))
        if program.merges_copies_by_variables and not (zone.ordered or {*held}.isdisjoint(cards)):
            last = len(program.faces)
            shown[slot].sort(key=lambda x: (program.face_named.get(x["name"], last), repr(x)))


def _add_holdings(
    holder: dict[str, Any], blind: State, shown: list[_Entries], viewer: int, seat: int
) -> None:
    """Add the zones, variables and shown values of one seat or, for seat 0, of the table."""
    layout = blind.program.seat_layout if seat else blind.program.table_layout
    own_zones, variables, stored = {}, {}, blind.variables
    for zone in layout.zones:
        own_zones[zone.name] = shown[zone.slot + seat]
    for spec in layout.variables:
        if spec.visibility == "public" or seat == viewer:
            value, kind = stored[spec.slot + seat], spec.type
            if kind is NUMBER:
                variables[spec.name] = value
            elif value:
                variables[spec.name] = export(blind, value, kind)
            else:
                variables[spec.name] = False if kind is FLAG else [] if kind.element else None
    holder["zones"], holder["variables"] = own_zones, variables
    holder["values"] = _values(blind, layout, seat) if layout.values else {}


def _values(blind: State, layout: Layout, subject: int) -> dict[str, Any]:
    """The shown values of a seat or a card or, for subject 0, of the table."""
    found = {}
    for name, entry in layout.values:
        function, kind = entry.function, entry.result or NUMBER
        value = guarded(blind, function, subject) if subject else guarded(blind, function)
        found[name] = value if kind is NUMBER else export(blind, value, kind)
    return found


def _card_variables(blind: State, card: int, viewer: int) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    controller, specs = card_variables.controller(blind, card), blind.program.variables
    counters = {
        name: export(blind, blind.card_variables[card][name], spec.type)
        for name in sorted(blind.card_variables[card])
        if (spec := specs.get(name))
        and blind.card_variables[card][name] != spec.default
        and is_visible(spec, controller, viewer)
    }
    if counters:
        shown["counters"] = counters
    if controller != blind.program.zones[blind.where[card]].owner:
        shown["controller"] = export(blind, controller, SEAT)
    return shown


def _decision(blind: State, decision: Decision, viewer: int) -> dict[str, Any]:
    choices, program, in_order = [], blind.program, {}
    for choice, (how, card, is_card) in decision.answers.items():
        described: dict[str, Any] = {
            "text": str(choice),
            "label": choice.label,
            "subject": choice.subject,
        }
        if is_card:
            face, slot = blind.faces[card], blind.where[card]
            described["card"] = program.face_names[face] if face else None
            if slot not in in_order:
                in_order[slot] = zones.as_seen(blind, slot, 1 << viewer)
            described["place"] = (
                f"{program.zones[slot].name}.{in_order[slot].index(card) + 1}"
                if slot
                else program.face_names[face]
            )
        if type(how) is Selection:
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
