"""Checks values: their formulas, calls to them, and the defaults of parameters.

A value's type may be left to inference, so its formula is checked when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin import limits
from talespin.kernel.types import NONE, NUMBER, SEAT, UNKNOWN, Type, list_of
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.scope import Alias, Checker, Context, Scope, invalid
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes

_SHORT_DEFAULT = 20  # parts


def result_type(checker: Checker, value: sym.Value) -> Type:
    if value.result is None:
        if value in checker.game.values:
            advice = f"say what it gives, as in `value {value.name}(...) -> Number`"
            message = f"`{value.name}` depends on itself, so {advice}"
            checker.report.error("type", value.position, message)
            value.result = UNKNOWN
        define(checker, value)
    return value.result or UNKNOWN


def define(checker: Checker, value: sym.Value) -> None:
    """In an amendment, `value` is what the version before it gives."""
    if value in checker.game.values:
        return
    report, errors = checker.report, checker.report.errors
    versions = checker.game.values[value] = []
    parameters = [Local(each.name, each.type) for each in value.parameters]
    by_name = {each.name: each for each in parameters}
    for version in value.versions:
        node = version.node
        scope = checker.scope(version.layer, f"value {value.name}", by_name.get("who"))
        scope.names |= by_name
        if versions:
            kind, given = value.result or UNKNOWN, [scope.read(x.name, node) for x in parameters]
            earlier = typed.Call(node, kind, versions[-1], given)
            scope.names["value"] = Alias("value", kind, value=earlier)
        versions.append(typed.Formula(node, parameters, (), None))
        with checker.recovering(node.position):
            if isinstance(node.formula, nodes.Formula):
                lets, result = formula(scope, node.formula, value.result, f"`{value.name}`")
                versions[-1].lets, versions[-1].result = lets, result
                value.result = value.result or result.type
    is_empty = value.result == list_of(UNKNOWN) and report.errors == errors
    if is_empty or value.result == NONE or (value.result == UNKNOWN and not report.errors):
        example = "[Card]" if is_empty else "Card"
        report.error("type", value.position, f"say what `{value.name}` gives, as in `-> {example}`")
    if value.written_bounds and value.result not in (NUMBER, UNKNOWN, None):
        report.error("type", value.position, "only a number can have bounds")


def formula(
    scope: Scope, node: nodes.Formula, expected: Type | None, what: str
) -> tuple[list[typed.Let], typed.Expression]:
    lets = []
    for let in node.lets:
        if isinstance(let.value, nodes.Call):
            value = scope.error("misplaced", let.value, "a value cannot act; it can only compute")
        else:
            value = scope.check(let.value)
        lets.append(typed.Let(let, scope.bind(let.name, value.type), value))
        scope.context.definitions[lets[-1].symbol] = value
    result = scope.check(node.result, expected)
    return lets, scope.fit(result, expected, what) if expected else result


def call(
    scope: Scope,
    node: nodes.Expression,
    name: nodes.Name,
    value: sym.Value,
    given: Sequence[typed.Expression],
) -> typed.Expression:
    """A parameter that is left out takes its default, and `who` defaults to `you`."""
    arguments = list(given)
    scope.symbols.meanings[name] = value
    for parameter in value.parameters[len(given) :]:
        if not (argument := default(scope, node, parameter, value.layer)):
            message = f"`{parameter.name}` is missing: write `{value.usage}`"
            return scope.error("arguments", name, message)
        arguments.append(argument)
    return typed.Call(node, result_type(scope.checker, value), value, arguments)


def default(
    scope: Scope, caller: nodes.Node, parameter: sym.Parameter, layer: int
) -> typed.Expression | None:
    """The default is read in the layer that declared it, with the caller's `you`."""
    if parameter.default is None:
        return scope.you(caller) if parameter.is_doer else None
    checker, before = scope.checker, scope.checker.parts
    if checker.default_parts > limits.DEFAULT_PARTS:
        return invalid(caller)
    declaration = Scope(checker, layer, Context(scope.context.title, scope.report))
    declaration.names["you"] = Alias("you", SEAT, value=scope.read("you", caller))
    value = declaration.expect(parameter.default, parameter.type, f"`{parameter.name}`")
    # A default is copied into each caller, so defaults that call one another can double at each.
    was_within = checker.default_parts <= limits.DEFAULT_PARTS
    checker.default_parts += max(checker.parts - before - _SHORT_DEFAULT, 0)
    if was_within and checker.default_parts > limits.DEFAULT_PARTS:
        limit = f"past the limit of {limits.DEFAULT_PARTS:,} parts"
        message = f"this default is copied into its callers {limit}; make it a `value` of its own"
        scope.error("limit", parameter.default, message)
    return typed.Default(caller, parameter.type, value)
