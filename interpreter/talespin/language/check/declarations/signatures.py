"""The symbols of actions, phases and values: their parameters, results and opening lines."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from talespin.kernel import types
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, UNKNOWN, ZONE, Type
from talespin.language.check import symbols as sym
from talespin.language.check import traits
from talespin.language.check.declarations.layers import Definitions, Merged
from talespin.language.check.report import Report
from talespin.language.check.symbols import Layered
from talespin.language.syntax import nodes

BASIC_TYPES = {each.name: each for each in (NUMBER, FLAG, TEXT, CARD, SEAT, ZONE)}
_VALUE_TRAITS = ("shown", "last known", "in stages")
_IMPLICIT_NAMES = ("you", "this", "cause")


def declare(
    definitions: Definitions, symbols: sym.Symbols, report: Report, spans: Sequence[str]
) -> None:
    for merged in definitions.of("action"):
        key = _key(merged, symbols.actions)
        symbols.actions.add(_action(merged, key, symbols, report, spans))
    for merged in _in_turn_order(list(definitions.of("phase")), report):
        name, doer = merged.first.name.text, sym.Parameter("who", SEAT, "by")
        identity = (name, merged.first.position, merged.layer, f"phase {name}")
        symbols.phases.add(sym.Action(*identity, [doer], None, merged.versions, is_phase=True))
    for merged in definitions.of("value"):
        symbols.values.add(_value(merged, _key(merged, symbols.values), symbols, report))


def type_named(node: nodes.TypeName, symbols: sym.Symbols, report: Report) -> Type:
    found = types.enum(node.name) if node.name in symbols.enums else BASIC_TYPES.get(node.name)
    if found is None:
        report.unknown(nodes.Name(node.position, node.name), "type", [*BASIC_TYPES, *symbols.enums])
        return UNKNOWN
    if node.depth > 1:
        report.error("type", node.position, "a list cannot hold lists")
    return types.list_of(found) if node.depth else found


def _key(merged: Merged, taken: sym.Namespace[Any]) -> str:
    """Its name in views, hooks and Python. That gains its layer if another has the name."""
    name: str = merged.first.name.text
    return f"{name} of layer {merged.layer}" if name in taken else name


def _action(
    merged: Merged, key: str, symbols: sym.Symbols, report: Report, spans: Sequence[str]
) -> sym.Action:
    first = merged.first
    parameters = _parameters(merged, symbols, report)
    if not any(parameter.is_doer for parameter in parameters):
        parameters.append(sym.Parameter("who", SEAT, "by"))
    prepositions = [parameter.preposition for parameter in parameters]
    for index, (parameter, node) in enumerate(
        zip(parameters, first.parameters or (), strict=False)
    ):
        at = node.name.position
        parameter.derived = index > 0 and parameter.preposition is None
        if parameter.derived and (parameter.default is None or parameter.is_doer):
            advice = f"as in `with {parameter.name}: {parameter.type}`"
            report.error(
                "syntax", at, f"every parameter after the first needs a preposition, {advice}"
            )
            parameter.derived, parameter.preposition = False, "with"
        elif parameter.preposition and prepositions.count(parameter.preposition) > 1:
            implied = "; `by` names the seat, unless `who` is declared" * (
                parameter.preposition == "by"
            )
            report.error("duplicate", at, f"two parameters use `{parameter.preposition}`{implied}")
    result = type_named(first.result, symbols, report) if first.result else None
    action = sym.Action(first.name.text, first.position, merged.layer, key, parameters, result, [])
    for version in merged.versions:
        body = list(version.node.body)
        while body and _read_opening_line(action, body[0], version.layer, spans, report):
            del body[0]
        if not version.node.body:
            action.needs = None
        action.bodies.append(Layered(dataclasses.replace(version.node, body=body), version.layer))
    return action


def _read_opening_line(
    action: sym.Action, line: nodes.Statement, layer: int, spans: Sequence[str], report: Report
) -> bool:
    match line:
        case nodes.Call(_, nodes.Name(_, "needs"), condition, []) if condition:
            action.needs = Layered(condition, layer)
        case nodes.Call(
            _, nodes.Name(_, "skip"), None, [nodes.Argument(nodes.Name(_, "when"), test)]
        ):
            action.skip = Layered(test, layer)
        case nodes.Call(_, nodes.Name(_, "during"), nodes.Name() as span, []):
            action.during = span.text
            if span.text not in spans:
                report.unknown(span, "action or window", spans)
        case _:
            return False
    return True


def _parameters(merged: Merged, symbols: sym.Symbols, report: Report) -> list[sym.Parameter]:
    parameters: list[sym.Parameter] = []
    for node in merged.first.parameters or ():
        name, kind = node.name, type_named(node.type, symbols, report)
        if name.text in (*_IMPLICIT_NAMES, *(parameter.name for parameter in parameters)):
            report.error("duplicate", name.position, f"`{name.text}` is already a name here")
        if name.text == "who" and kind not in (SEAT, UNKNOWN):
            report.error(
                "type", name.position, "`who` is the seat doing the thing, so it must be a Seat"
            )
        preposition = node.preposition.text if node.preposition else None
        parameters.append(sym.Parameter(name.text, kind, preposition, node.default))
    for amendment in merged.versions[1:]:
        restated = amendment.node.parameters
        if restated is not None and _shape(restated) != _shape(merged.first.parameters or ()):
            message = "an amendment keeps the original's parameters, so leave them out"
            report.error("arguments", amendment.node.position, message)
    return parameters


def _shape(parameters: Sequence[nodes.Parameter]) -> list[tuple[str, str, int]]:
    return [(each.name.text, each.type.name, each.type.depth) for each in parameters]


def _value(merged: Merged, key: str, symbols: sym.Symbols, report: Report) -> sym.Value:
    first = merged.first
    parameters = _parameters(merged, symbols, report)
    for node in first.parameters or ():
        if node.preposition:
            report.error(
                "syntax", node.preposition.position, "a value's parameters take no prepositions"
            )
    result = type_named(first.result, symbols, report) if first.result else None
    given = dict(traits.read(merged.every("traits"), _VALUE_TRAITS, "a value", report))
    shown = "shown" in given
    if "last known" in given and not (shown and [each.type for each in parameters] == [CARD]):
        message = "a value that is `last known` must take one card, and also be `shown`"
        report.error("type", given["last known"].position, message)
    if shown and [parameter.type for parameter in parameters] not in ([], [SEAT], [CARD]):
        report.error(
            "type", first.position, "a value that is `shown` takes one seat, one card, or nothing"
        )
    return sym.Value(
        first.name.text,
        first.position,
        merged.layer,
        key,
        parameters,
        result,
        merged.latest_layered("bounds"),
        shown,
        merged.versions,
        is_in_stages="in stages" in given,
        is_last_known="last known" in given,
    )


def _in_turn_order(phases: list[Merged], report: Report) -> list[Merged]:
    ordered = list(phases)
    for merged in phases:
        if neighbour := merged.latest("neighbour"):
            others = [each for each in ordered if each is not merged]
            names = [each.first.name.text for each in others]
            if neighbour.text in names:
                others.insert(
                    names.index(neighbour.text) + (merged.latest("side") == "after"), merged
                )
                ordered = others
            else:
                report.unknown(neighbour, "other phase", names)
    return ordered
