"""Lowers values: their formulas, and calls to them.

A value's type may be left to inference, so its formula is lowered when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin import limits
from talespin.kernel.program import Parameter
from talespin.kernel.types import NONE, NUMBER, SEAT, UNKNOWN, Type, list_of
from talespin.language import ir
from talespin.language.check import expressions
from talespin.language.check import symbols as sym
from talespin.language.check.scope import FAULTY, Context, Scope, Typed
from talespin.language.syntax import nodes
from talespin.language.unit import Unit

_SHORT_DEFAULT = 20  # parts


def active_seat(unit: Unit) -> ir.Expr:
    return ir.op("s.variables[_0]", ir.Const(unit.symbols.variables["active"].spec.slot))


def result_type(unit: Unit, value: sym.Value) -> Type:
    if value.result is None:
        if unit.callee(value).started:
            advice = f"say what it gives, as in `value {value.name}(...) -> Number`"
            unit.report.error(value.position, f"`{value.name}` depends on itself, so {advice}")
            value.result = UNKNOWN
        define(unit, value)
    return value.result or UNKNOWN


def define(unit: Unit, value: sym.Value) -> None:
    """In an amendment, `value` is what the version before it gives."""
    callee = unit.callee(value)
    if callee.started:
        return
    callee.started, errors = True, unit.report.errors
    parameters = list(callee.locals.values())
    for version in value.versions:
        node = version.node
        scope = Scope(unit, version.layer, Context(f"value {value.name}"))
        scope.bind("you", SEAT, callee.locals.get("who") or active_seat(unit))
        for parameter in value.parameters:
            scope.bind(parameter.name, parameter.type, callee.locals[parameter.name])
        if callee.body:
            scope.bind("value", value.result or UNKNOWN, ir.Call(callee.body, parameters))
        body: list[ir.Stmt] = []
        with unit.recovering(node.position):
            if isinstance(node.formula, nodes.Native):
                event = [Parameter(each.name, each.type) for each in value.parameters]
                function, _ = node.formula.link(event, value.result)
                body = [ir.Return(node.position, ir.Call(function, parameters))]
            else:
                body, kind = formula(scope, node.formula, value.result, f"`{value.name}`")
                value.result = value.result or kind
        callee.body = unit.routine(scope.context.title, node.position, parameters, body)
    is_empty = value.result == list_of(UNKNOWN) and unit.report.errors == errors
    if is_empty or value.result == NONE or (value.result == UNKNOWN and not unit.report.errors):
        example = "[Card]" if is_empty else "Card"
        unit.report.error(value.position, f"say what `{value.name}` gives, as in `-> {example}`")
    if value.bounds and value.result not in (NUMBER, UNKNOWN, None):
        unit.report.error(value.position, "only a number can have bounds")


def formula(
    scope: Scope, node: nodes.Formula, expected: Type | None, what: str
) -> tuple[list[ir.Stmt], Type]:
    """The statements of a formula, which end in its one `Return`, and the type it gives."""
    body: list[ir.Stmt] = []
    for let in node.lets:
        if isinstance(let.value, nodes.Call):
            typed = scope.error(let.value.position, "a value cannot act; it can only compute")
        else:
            typed = expressions.lower(scope, let.value)
        body.append(ir.Assign(let.position, scope.bind(let.name, typed.type).code, typed.code))
    code, kind = typed = expressions.lower(scope, node.result, expected)
    if expected:
        code, kind = expressions.fit(scope, node.result, typed, expected, what), expected
    return [*body, ir.Return(node.result.position, code)], kind


def call(scope: Scope, name: nodes.Name, value: sym.Value, given: Sequence[ir.Expr]) -> Typed:
    """A parameter that is left out takes its default, and `who` defaults to `you`."""
    arguments = list(given)
    scope.symbols.meanings[name] = value
    for parameter in value.parameters[len(given) :]:
        default = default_argument(scope, parameter, value.layer)
        if default is None:
            message = f"`{parameter.name}` is missing: write `{value.usage}`"
            scope.error(name.position, message)
            return FAULTY
        arguments.append(default)
    return Typed(ir.Call(scope.unit.callee(value).entry, arguments), result_type(scope.unit, value))


def default_argument(scope: Scope, parameter: sym.Parameter, layer: int) -> ir.Expr | None:
    if parameter.default is None:
        return scope.you if parameter.is_doer else None
    unit = scope.unit
    if unit.default_parts > limits.DEFAULT_PARTS:
        return ir.NONE
    home, before = Scope(unit, layer, Context(scope.context.title)), unit.parts
    home.bind("you", SEAT, scope.you)
    code = expressions.expect(home, parameter.default, parameter.type, f"`{parameter.name}`")
    # A default is copied into each caller, so defaults that call one another can double at each.
    was_within = unit.default_parts <= limits.DEFAULT_PARTS
    unit.default_parts += max(unit.parts - before - _SHORT_DEFAULT, 0)
    if was_within and unit.default_parts > limits.DEFAULT_PARTS:
        limit = f"past the limit of {limits.DEFAULT_PARTS:,} parts"
        message = f"this default is copied into its callers {limit}; make it a `value` of its own"
        scope.error(parameter.default.position, message)
    return code
