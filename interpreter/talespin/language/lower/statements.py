"""Lowers statements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from talespin.errors import Position
from talespin.kernel import effects
from talespin.kernel.types import NUMBER, PHASE, SEAT, UNKNOWN
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower import decisions, expressions, runtime, targets, zone_rules
from talespin.language.lower.builder import Builder
from talespin.language.lower.expressions import lower

_Called = tuple[list[ir.Stmt], ir.Expr]  # the steps of a call, and then its result


def body(builder: Builder, statements: typed.Block, end: Position) -> list[ir.Stmt]:
    """The whole body of a routine."""
    return [*block(builder, statements), *_default_result(builder, end)]


def _default_result(builder: Builder, at: Position) -> list[ir.Stmt]:
    return [ir.Do(at, p.SET_RESULT(builder.default_result))] if builder.default_result else []


def block(builder: Builder, statements: typed.Block) -> list[ir.Stmt]:
    if builder.unannounced:
        return zone_rules.block(builder, statements, _watching)
    lowered: list[ir.Stmt] = []
    for statement in statements:
        lowered += _watching(builder, statement)
    return lowered


def _watching(builder: Builder, node: typed.Statement) -> ir.Block:
    return targets.around(builder, node, _statement(builder, node))


def _statement(builder: Builder, node: typed.Statement) -> ir.Block:
    at, local = node.position, builder.unit.local
    match node:
        case typed.ActionCall() | typed.VerbCall():
            return _call(builder, node)[0]
        case typed.Let():
            return let(builder, node)
        case typed.Set():
            if node.target.type is UNKNOWN:  # an item of a list that is always empty
                return []
            return [*(let(builder, node.result) if node.result else ()), *_set(builder, node)]
        case typed.If(_, test, then, otherwise):
            holds = lower(builder, test)
            return [ir.If(at, holds, block(builder, then), block(builder, otherwise))]
        case typed.For(_, item, source, inner):
            items = lower(builder, source)
            return [ir.ForEach(at, local(item), items, block(builder, inner), True)]
        case typed.Repeat(_, times, inner):
            rounds = p.ROUNDS(lower(builder, times))
            return [ir.ForEach(at, ir.Local("round", NUMBER), rounds, block(builder, inner), True)]
        case typed.While(_, test, inner):
            return [ir.While(at, lower(builder, test), block(builder, inner))]
        case typed.Ask():
            bodies = [block(builder, arm.body) for arm in node.arms]
            ask = decisions.ask_each if node.each else decisions.ask
            ask = decisions.ask_modes if node.modes else ask
            return ask(builder, node, bodies, block(builder, node.otherwise))
        case typed.May(_, _, inner, otherwise):
            return decisions.may(builder, node, block(builder, inner), block(builder, otherwise))
        case typed.Limited(_, span, inner, this, you):
            key = allowance(builder, span, lower(builder, this), lower(builder, you))
            use_up = ir.Do(span.position, p.USE_UP(key))
            return [ir.If(at, p.IS_UNUSED(key), [use_up, *block(builder, inner)])]
        case typed.Lasting():
            return _lasting(builder, node)
    assert_never(node)


def let(builder: Builder, node: typed.Let) -> list[ir.Stmt]:
    if isinstance(node.value, typed.Expression):
        steps, value = list[ir.Stmt](), expressions.lower_keeping_range(builder, node.value)
    else:
        steps, value = _call(builder, node.value)
    return [*steps, ir.Assign(node.position, builder.unit.local(node.symbol), value)]


def _set(builder: Builder, node: typed.Set) -> ir.Block:
    at, target = node.position, node.target
    if isinstance(target, typed.Name):
        value = expressions.lower_keeping_range(builder, node.value)
        return [ir.Assign(at, builder.unit.local(target.symbol), value)]
    assert isinstance(target, typed.Call)
    owner, value = [lower(builder, each) for each in target.arguments], lower(builder, node.value)
    if not isinstance(variable := target.symbol, sym.Variable):
        return [ir.Do(at, p.SET_CONTROLLER(*owner, value))]
    value = building.clamped(value, variable.spec.bounds)
    if variable.spec.per == "card":
        return [ir.Do(at, p.SET_CARD_VARIABLE(*owner, ir.text(variable.name), value))]
    if not owner or builder.unit.game.edition.keeps_writes_to_none:
        return [ir.Do(at, p.SET_VARIABLE(value, expressions.slot(variable, owner)))]
    opening, seat = expressions.kept(at, owner[0])  # a write to the seat `none` is dropped
    store = ir.Do(at, p.SET_VARIABLE(value, expressions.slot(variable, [seat])))
    return [*opening, ir.If(at, p.IS_SET(seat), [store])]


def _call(builder: Builder, node: typed.ActionCall | typed.VerbCall) -> _Called:
    if isinstance(node, typed.VerbCall):
        return _verb(builder, node)
    arguments = [builder.cause, *(lower(builder, each) for each in node.arguments)]
    call = ir.Call(builder.unit.module.actions[node.symbol.key].entry, arguments)
    return _invoke(builder, node.position, call, node.symbol is builder.replaces)


def _invoke(builder: Builder, at: Position, call: ir.Call, gives_own_result: bool) -> _Called:
    """If the call does the action that this body replaces or amends, its result is the body's."""
    steps: list[ir.Stmt] = [ir.Do(at, call)]
    if gives_own_result and isinstance(builder.default_result, ir.Local):
        steps.append(ir.Assign(at, builder.default_result, p.RESULT()))
    return steps, p.RESULT()


def _verb(builder: Builder, node: typed.VerbCall) -> _Called:
    at, verb, operands = node.position, node.verb, list[ir.Expr]()
    for each in node.arguments[verb == "kernel" :]:
        operands += (
            expressions.message(builder, each)
            if isinstance(each, typed.Message)
            else [lower(builder, each)]
        )
    steps: list[ir.Stmt]
    match verb:
        case "nothing":
            steps = [ir.Do(at, ir.NOTHING)]
        case "break" | "continue":
            steps = [ir.Jump(at, verb)]
        case "return":
            result = [ir.Do(at, p.SET_RESULT(each)) for each in operands]
            steps = [*(result or _default_result(builder, at)), ir.Return(at)]
        case "proceed":
            assert builder.proceed
            return _invoke(builder, at, builder.proceed, True)
        case "say":
            steps = [say(node.arguments[0].position, *operands)]
        case "fail" | "warn":
            report = p.FAIL if verb == "fail" else p.WARN
            steps = [ir.Do(at, report(p.WORD(*operands[:2], ir.NOTHING), operands[2]))]
        case "random":
            return expressions.kept(at, p.PICK(operands[0], ir.Const(node.type, UNKNOWN)))
        case "run" if node.arguments[4:]:
            ability = getattr(node.arguments[0], "symbol", None)
            only_one = ir.TRUE if isinstance(ability, sym.Ability) and ability.timed else ir.FALSE
            copy = runtime.copying(builder.unit.module)
            steps = [ir.Do(at, ir.Call(copy, [*operands, only_one]))]
        case "run":
            steps = [ir.Do(at, ir.Call(builder.unit.module.runtime["run ability"], operands))]
        case "commit":
            steps = [ir.Do(at, p.COMMIT(*operands))]
        case "kernel":
            return _kernel(builder, at, node.arguments[0].syntax.function.text, operands)
        case _:
            assert_never(verb)
    return steps, ir.NOTHING


def say(at: Position, template: ir.Expr, gaps: ir.Expr, seat: ir.Expr | None = None) -> ir.Stmt:
    line = p.SAY(template, gaps, seat or ir.Const(None, SEAT))
    return ir.If(at, p.NARRATING(), [ir.Do(at, line)])


def _kernel(builder: Builder, at: Position, name: str, operands: Sequence[ir.Expr]) -> _Called:
    module, symbols = builder.unit.module, builder.unit.symbols
    steps: list[ir.Stmt] = []
    if name == "phases":
        current, skipped = (
            symbols.variables[x].spec.slot for x in ("current_phase", "phases_skipped")
        )
        for index, phase in enumerate(symbols.phases):
            is_due = p.AT_MOST(p.VARIABLE(ir.number(skipped), ir.number(0)), ir.number(index))
            note = p.SET_VARIABLE(ir.Const(phase.name, PHASE), ir.number(current))
            run = ir.Call(module.actions[phase.key].entry, [ir.NOTHING, *operands])
            steps.append(ir.If(at, is_due, [ir.Do(at, note), ir.Do(at, run)]))
    elif name == "begin_turn":
        moment = p.TUPLE_OF(ir.text(effects.NEXT_TURN_STARTS), *operands)
        due = ir.Call(module.runtime["end effects"], [moment])
        steps.append(
            ir.If(at, p.HAS_EFFECTS(), [ir.Do(at, p.BEGIN_TURN(*operands)), ir.Do(at, due)])
        )
    elif (primitive := p.ALL[name.upper()]).result in (ir.VOID, ir.PAUSED):
        steps.append(ir.Do(at, primitive(*operands)))
    else:
        return [], primitive(*operands)
    return steps, ir.NOTHING


def _span(builder: Builder, span: typed.Span) -> ir.Expr:
    if span.symbol:
        builder.unit.module.actions[span.symbol.key].is_span = True
    return ir.text(span.symbol.key if span.symbol else effects.GAME)


def allowance(builder: Builder, span: typed.Span, this: ir.Expr, you: ir.Expr) -> ir.Expr:
    """The key under which the use of this `once a ...` is recorded."""
    site = ir.number(next(builder.unit.sites))
    return p.ALLOWANCE(_span(builder, span), site, this, you, builder.captured)


def _lasting(builder: Builder, node: typed.Lasting) -> ir.Block:
    unit, ends, you = builder.unit, ir.Local("ends", UNKNOWN), lower(builder, node.you)
    if isinstance(moment := node.moment, typed.Span):
        when = _span(builder, moment)
    elif isinstance(moment, typed.Departure):
        when = p.WHILE_IN_PLAY(lower(builder, moment.card))
        unit.module.awaits_departures |= any(rule.awaits_departure for rule in node.rules)
    else:
        edge = effects.NEXT_TURN_ENDS if moment.at_end else effects.NEXT_TURN_STARTS
        when = p.TUPLE_OF(ir.text(edge), lower(builder, moment.seat))
    at, steps = node.position, list[ir.Stmt]()
    for rule in node.rules:
        unit.rule(rule).is_effect = True
        made, values = ir.Static("rule", unit.rule(rule), ir.RULE), map(unit.local, rule.captured)
        begin = p.BEGIN_EFFECT(made, builder.cause, you, p.TUPLE_OF(*values), ends)
        steps.append(ir.Do(rule.position, begin))
    if isinstance(moment, typed.Departure):
        steps = [ir.If(at, p.IS_SET(ends), steps)]
    return [ir.Assign(at, ends, when), *steps]
