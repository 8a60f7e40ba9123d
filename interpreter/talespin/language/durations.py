"""Lowers what is tied to a stretch of time: `until`, `at` and `once a`."""

from __future__ import annotations

from talespin.kernel import effects
from talespin.kernel.program import Rule
from talespin.kernel.types import SEAT
from talespin.language import ir
from talespin.language.check import expressions, rules, statements
from talespin.language.check.scope import Captures, Scope
from talespin.language.syntax import nodes


def _span(scope: Scope, target: nodes.Target) -> ir.Expr:
    if str(target) == effects.GAME and effects.GAME not in scope.symbols.actions:
        return ir.Const(effects.GAME)
    action = rules.action_targeted(scope, target)
    if action is None:
        return ir.NONE
    scope.unit.spans.add(action.key)
    return ir.Const(action.key)


def _moment(scope: Scope, moment: nodes.Moment) -> ir.Expr:
    if moment.span:
        return _span(scope, moment.span)
    seat = expressions.expect(scope, moment.seat, SEAT, "whose turn") if moment.seat else scope.you
    edge = effects.NEXT_TURN_ENDS if moment.at_end else effects.NEXT_TURN_STARTS
    return ir.bundle(ir.Const(edge), seat)


def allowance(scope: Scope, span: nodes.Target) -> tuple[ir.Expr, ir.Stmt]:
    """Whether this `once a ...` is still unspent, and the statement that spends it."""
    this, context = scope.lookup("this"), scope.context
    site = ir.Const(scope.unit.number())
    card = this.code if this else ir.NONE
    key = ir.call(effects.allowance, _span(scope, span), site, card, scope.you, context.captured)
    spend = ir.Do(span.position, ir.call(effects.use_up, key))
    return ir.op("_0 not in s.used", key), spend


def _begin(scope: Scope, rule: Rule, captures: Captures, ends: ir.Expr) -> ir.Stmt:
    rule.card_slots = captures.card_slots
    arguments = (ir.Const(rule), scope.context.cause, scope.you, captures.values, ends)
    return ir.Do(rule.position, ir.call(effects.begin, *arguments))


def lower_lasting(scope: Scope, node: nodes.Lasting) -> list[ir.Stmt]:
    ends = scope.unit.local()
    lowered: list[ir.Stmt] = [ir.Assign(node.position, ends, _moment(scope, node.until))]
    for rule in node.rules:
        home = rules.Home.within(scope, rule.head)
        if made := rules.lower(home, rule):
            scope.unit.hooks[made.rule.hook].dynamic = True
            lowered.append(_begin(scope, made.rule, home.captures, ends))
    return lowered


def lower_delayed(scope: Scope, node: nodes.Delayed) -> list[ir.Stmt]:
    home = rules.Home.within(scope, "delayed effect")
    body = [
        *home.announcement(node.position),
        *statements.body(home.scope, node.body, node.position),
    ]
    made = home.finish(effects.DELAYED, node.position, home.routine(node.position, [], body))
    begin = _begin(scope, made.rule, home.captures, _moment(scope, node.moment))
    return [begin]
