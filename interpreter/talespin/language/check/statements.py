"""Checks and lowers statements."""

from __future__ import annotations

import contextlib
import itertools
from dataclasses import replace

from talespin import limits
from talespin.errors import Position, ScriptError
from talespin.kernel import builtins, card_variables, listeners
from talespin.kernel.types import CARD, NONE, NUMBER, SEAT, UNKNOWN, list_of
from talespin.language import asks, durations, ir
from talespin.language.check import calls, expressions, lint_conditions, names
from talespin.language.check import symbols as sym
from talespin.language.check.scope import Context, Feasibility, Scope, Typed
from talespin.language.syntax import nodes

_VAGUE = (NONE, list_of(UNKNOWN))
_MOST_REHEARSALS = 3  # of one block, each of which settles all the names that it can


def body(
    scope: Scope, block: nodes.Block, end: Position, test: Feasibility | None = None
) -> list[ir.Stmt]:
    """The whole body of a routine, whose names go into `scope` itself."""
    scope.context.narrates = any(
        isinstance(each, nodes.Call) and each.verb.text == "say" for each in nodes.walk(block)
    )
    return lower_in(scope, block, test) + leave(scope.context, end, finally_=True)


def leave(context: Context, position: Position, finally_: bool = False) -> list[ir.Stmt]:
    """Finish the routine without a result of its own."""
    result = [ir.Assign(position, ir.RESULT, context.fallback)] if context.fallback else []
    return [*result] if finally_ else [*result, ir.Return(position)]


def lower(scope: Scope, block: nodes.Block, test: Feasibility | None = None) -> list[ir.Stmt]:
    return lower_in(scope.child(), block, test)


def lower_in(scope: Scope, block: nodes.Block, test: Feasibility | None) -> list[ir.Stmt]:
    lowered: list[ir.Stmt] = []
    rehearsals = 0
    for earlier, later in itertools.pairwise(block):
        if isinstance(earlier, nodes.Call) and calls.leaves(scope, earlier):
            message = f"this is never reached, because of the `{earlier.verb.text}` above it"
            scope.unit.report.warning(later.position, message)
    for index, statement in enumerate(block, 1):
        scope.unit.descend(statement.position)
        mark = len(scope.context.writes)
        lowered += _statement(scope, statement, test)
        if isinstance(statement, nodes.Let) and _is_unsettled(scope, statement.name):
            rehearsals += 1
            if rehearsals <= _MOST_REHEARSALS:
                _rehearse(scope, block[index:])
        scope.unit.depth -= 1
        if test:
            test.unknown.update(scope.context.writes[mark:])
    return lowered


def _statement(scope: Scope, node: nodes.Statement, test: Feasibility | None) -> list[ir.Stmt]:
    position = node.position
    match node:
        case nodes.Call():
            return calls.lower(scope, node, test).statements
        case nodes.Let():
            return _let(scope, node, test)
        case nodes.Set():
            return _set(scope, node)
        case nodes.If(_, condition, then, otherwise):
            holds = expressions.condition(scope, condition)
            return [ir.If(position, holds, lower(scope, then), lower(scope, otherwise))]
        case nodes.For(_, variable, source, block):
            items = expressions.walk(scope, source, "what `for` goes through", variable.text)
            inner = _loop(scope, node)
            inner.bind(variable, items.element, items.item)
            return [ir.ForEach(position, items.item, items.source, lower(inner, block))]
        case nodes.Repeat(_, times, block):
            if isinstance(times, nodes.Number) and not times.value:
                scope.unit.report.warning(times.position, "`repeat 0` never does anything")
            rounds = ir.op(
                "range(_0)", expressions.expect(scope, times, NUMBER, "what follows `repeat`")
            )
            return [
                ir.ForEach(position, scope.unit.local(), rounds, lower(_loop(scope, node), block))
            ]
        case nodes.While(_, condition, block):
            holds = expressions.condition(scope, condition)
            return [ir.While(position, holds, lower(_loop(scope, node), block))]
        case nodes.Ask():
            return asks.lower_ask(scope, node, test)
        case nodes.May():
            return asks.lower_may(scope, node)
        case nodes.Limited(_, span, block):
            unspent, spend = durations.allowance(scope, span)
            return [ir.If(position, unspent, [spend, *lower(scope, block)])]
        case nodes.Lasting():
            return durations.lower_lasting(scope, node)
    assert isinstance(node, nodes.Delayed)
    return durations.lower_delayed(scope, node)


def _loop(scope: Scope, node: nodes.Statement) -> Scope:
    inner = scope.child()
    inner.loops += 1
    if inner.loops == limits.NESTED_LOOPS + 1:
        scope.error(node.position, f"this is past the limit of {limits.NESTED_LOOPS} nested loops")
    return inner


def _let(scope: Scope, node: nodes.Let, test: Feasibility | None) -> list[ir.Stmt]:
    mark = len(scope.context.reads)
    if call := calls.as_call(scope, node.value):
        first, typed = calls.lower_for_result(scope, call, test)
    else:
        assert isinstance(node.value, nodes.Expression)
        first, typed = [], expressions.lower(scope, node.value)
    if node.name.text in ("you", "this"):
        scope.error(node.name.position, f"`{node.name.text}` keeps its meaning; pick another name")
    binding = scope.bind(node.name, typed.type)
    binding.assignable = True
    assign = ir.Assign(node.position, binding.code, typed.code)
    if test and call is None and test.foresees(scope.context.reads[mark:]):
        test.remember(assign)
    elif test:
        test.unknown.add(binding)
    return [*first, assign]


def _is_unsettled(scope: Scope, name: nodes.Name) -> bool:
    """`let best = none` and `let found = []` take their type from what is later put in them."""
    binding, unit = scope.names[name.text], scope.unit
    if binding.type not in _VAGUE:
        return False
    if unit.is_rehearsal:
        unit.foreseen[name] = binding
        return False
    if name in unit.foreseen:
        binding.type = unit.foreseen[name].type
    return binding.type in _VAGUE


def _rehearse(scope: Scope, rest: nodes.Block) -> None:
    """A loop may read a name on a line above the one that gives it its type."""
    context = replace(scope.context, reads=[], writes=[], chosen=None)
    spare = replace(scope.child(), unit=scope.unit.rehearsal(), context=context)
    with contextlib.suppress(ScriptError):  # too many faults, which the real pass will meet
        lower_in(spare, rest, None)


def _set(scope: Scope, node: nodes.Set) -> list[ir.Stmt]:
    first: list[ir.Stmt] = []
    target, value, inner = node.target, node.value, scope.child()
    if call := calls.as_call(scope, value):
        first, result = calls.lower_for_result(scope, call, None)
        value = nodes.Name(call.position, "the result")
        inner.bind(value.text, result.type, result.code)
    assert isinstance(value, nodes.Expression)
    if node.operator != "=":
        value = nodes.Binary(value.position, node.operator[0], target, value)
    current = expressions.lower(scope, target)
    if current.type == UNKNOWN:
        if not isinstance(target, nodes.Member) and not scope.unit.report.errors:
            scope.error(
                target.position, "this cannot be set: it comes of a list that is always empty"
            )
        expressions.lower(inner, value, UNKNOWN)
        return []
    if call:
        match (
            scope.symbols.meanings.get(call.verb),
            lint_conditions.meaning_of(scope.symbols, target),
        ):
            case sym.Action() as action, sym.Variable() as variable:
                scope.unit.uses.results.add((action, variable))
    typed = expressions.lower(inner, value, current.type)
    binding = scope.lookup(target.text) if isinstance(target, nodes.Name) else None
    if binding and binding.assignable:
        if binding.type == NONE and typed.type.admits_none:
            binding.type = typed.type
        elif binding.type == list_of(UNKNOWN) and expressions.as_list(typed).type.element:
            binding.type = expressions.as_list(typed).type
        scope.context.writes.append(binding)
        current = Typed(binding.code, binding.type)
    code = expressions.fit(inner, value, typed, current.type, "the new value")
    if current.type == NUMBER and _may_grow(value):
        code = ir.call(builtins.sized, code)
    if binding and binding.assignable:
        return [*first, ir.Assign(node.position, binding.code, code)]
    return [*first, *_store(scope, node, current, code, is_local=binding is not None)]


def _may_grow(value: nodes.Expression) -> bool:
    """Whether running this again and again could do more than add a constant."""
    if isinstance(value, nodes.Binary) and isinstance(value.right, nodes.Number):
        value = value.left
    return not isinstance(value, nodes.Number | nodes.Name | nodes.Member)


def _store(
    scope: Scope, node: nodes.Set, current: Typed, code: ir.Expr, is_local: bool
) -> list[ir.Stmt]:
    target, position = node.target, node.position
    symbol, name = None, "..."
    if isinstance(target, nodes.Name):
        symbol, name = None if is_local else names.declared(scope, target.text), target.text
    elif isinstance(target, nodes.Member):
        owner, name = expressions.lower(scope, target.subject), target.name.text
        symbol = (
            names.member_symbol(scope, owner.type, name) if owner.type in (CARD, SEAT) else None
        )
        if owner.type == CARD and symbol is None and name == card_variables.CONTROLLER:
            return [ir.Do(position, ir.call(listeners.give_control, owner.code, code))]
        if owner.type == CARD and isinstance(symbol, sym.Variable):
            code = expressions.clamped(code, symbol.spec.bounds)
            return [
                ir.Do(position, ir.call(card_variables.write, owner.code, ir.Const(name), code))
            ]
    if isinstance(symbol, sym.Variable):
        return [ir.Assign(position, current.code, expressions.clamped(code, symbol.spec.bounds))]
    advice = {
        sym.Value: f"it is a value, so change it with `modify {name}`",
        sym.Field: "it is printed on the card; `modify` a value, or use a `counter`",
        sym.Zone: "cards change place by `move`",
        sym.Option: "an option is fixed for the whole game",
    }.get(type(symbol), "only a variable, or a name made by `let` in this ability, can")
    scope.error(target.position, f"`{name}` cannot be set: {advice}")
    return []
