"""Lowers every body in the game: values, actions, standing rules, cards and checks."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel import effects
from talespin.kernel.program import Clause, Rule
from talespin.kernel.types import CARD, SEAT
from talespin.language import ir
from talespin.language.check import cards, expressions, lint_unused, rules, statements, values
from talespin.language.check import symbols as sym
from talespin.language.check.layers import Layered
from talespin.language.check.scope import Captures, Context, Feasibility, Scope
from talespin.language.syntax import nodes
from talespin.language.unit import REQUIRES, Unit


def lower_all(unit: Unit) -> list[ir.Routine]:
    """Returns the routines of the checks on the whole set."""
    symbols = unit.symbols
    for value in symbols.values:
        values.define(unit, value)
    for action in (*symbols.actions, *symbols.phases):
        with unit.recovering(action.position):
            _action(unit, action)
    for rule in symbols.rules:
        with unit.recovering(rule.node.position):
            home = rules.Home(unit, rule.layer, f"rule {rule.node.head}", on_card=False)
            if made := rules.lower(home, rule.node):
                unit.hooks[made.rule.hook].standing.append((rule.layer, made))
    for card in symbols.cards.values():
        with unit.recovering(card.position):
            _CardLowering(unit, card).lower()
    checks = []
    for check in symbols.checks:
        with unit.recovering(check.node.position):
            checks.append(_check(unit, check))
    unit.late.append(lambda: lint_unused.warn(unit))
    return checks


def _action_scope(unit: Unit, action: sym.Action, layer: int) -> Scope:
    callee = unit.callee(action)
    scope = Scope(unit, layer, Context(action.title, callee.cause, result=action.result))
    scope.bind("this", CARD, callee.cause)
    scope.bind("cause", CARD, callee.cause)
    scope.bind("you", SEAT, callee.locals["who"])
    for parameter in action.parameters:
        scope.bind(parameter.name, parameter.type, callee.locals[parameter.name])
    return scope


def _action(unit: Unit, action: sym.Action) -> None:
    callee = unit.callee(action)
    callee.opening = _derive(unit, action)
    if action.needs and callee.needs:
        test = expressions.condition(
            _action_scope(unit, action, action.needs.layer), action.needs.node
        )
        at = action.needs.node.position
        callee.needs.body = [*_derive(unit, action, at), ir.Return(at, test)]
    if action.skip:
        callee.skip = expressions.condition(
            _action_scope(unit, action, action.skip.layer), action.skip.node
        )
    event = [callee.cause, *callee.locals.values()]
    for version in action.bodies:
        scope, position = _action_scope(unit, action, version.layer), version.node.position
        context = scope.context
        context.takes_offers = action
        body: list[ir.Stmt] = []
        if action.result:
            context.fallback = ir.Const(action.result.default)
        if callee.body:
            context.proceed = functools.partial(_proceed, callee.body, event)
            if action.result:
                default, context.fallback = ir.Const(action.result.default), unit.local()
                body.append(ir.Assign(position, context.fallback, default))
        body += statements.body(scope.child(), version.node.body, position)
        callee.body = unit.routine(action.title, position, event, body)


def _proceed(earlier: ir.Routine, event: Sequence[ir.Expr], position: Position) -> list[ir.Stmt]:
    return [ir.Invoke(position, earlier, event)]


def _derive(unit: Unit, action: sym.Action, at: Position | None = None) -> list[ir.Stmt]:
    """Work out the derived parameters. Each sees the given ones and those derived before it."""
    callee, scope = unit.callee(action), _action_scope(unit, action, action.layer)
    derived = [parameter for parameter in action.parameters if parameter.derived]
    waiting = {parameter.name: scope.names.pop(parameter.name) for parameter in derived}
    lowered: list[ir.Stmt] = []
    for parameter in action.parameters:
        if parameter.default and parameter.derived:
            code = expressions.expect(
                scope, parameter.default, parameter.type, f"`{parameter.name}`"
            )
            lowered.append(ir.Assign(at or action.position, callee.locals[parameter.name], code))
            scope.names[parameter.name] = waiting[parameter.name]
        else:
            values.default_argument(scope, parameter, action.layer)
    return lowered


def _check(unit: Unit, check: Layered[nodes.Check]) -> ir.Routine:
    node = check.node
    scope = Scope(unit, check.layer, Context(f"check {node.name.text}"))
    scope.bind("you", SEAT, values.active_seat(unit))
    return unit.routine(
        scope.context.title, node.position, [], statements.body(scope, node.body, node.position)
    )


class _CardLowering:
    def __init__(self, unit: Unit, card: sym.Card) -> None:
        self.unit, self.card, self.title = unit, card, f'card "{card.name}"'
        self.parameters = [unit.local(), unit.local()]
        self.abilities = [line for line in card.lines if isinstance(line.node, nodes.Ability)]
        # By ability: the names that it leaves for one that follows it, and which of those are used.
        self.left: dict[str, tuple[Scope, Captures]] = {}

    def lower(self) -> None:
        unit, order = self.unit, self.unit.symbols.abilities.names()
        for line in sorted(self.abilities, key=lambda line: order.index(line.node.name.text)):
            self.ability(line.node, line.layer)
        for line in self.card.refused:
            scope = self.scope(line.node.name.text, line.layer, None)
            if line.node.condition:
                expressions.condition(scope, line.node.condition)
            statements.lower(scope, line.node.body)
        self.requirements(
            [line for line in self.card.lines if isinstance(line.node, nodes.Requirement)]
        )
        for line in self.card.lines:
            if isinstance(line.node, nodes.Rule):
                home = rules.Home(unit, line.layer, f"{self.title}, {line.node.head}", on_card=True)
                if made := rules.lower(home, line.node):
                    unit.hooks[made.rule.hook].dynamic = True
                    unit.card_rules[self.card.name].append(made.rule)

    def scope(self, what: str, layer: int, during: frozenset[str] | None) -> Scope:
        this, you = self.parameters
        scope = Scope(self.unit, layer, Context(f"{self.title}, {what}", this, during=during))
        scope.bind("this", CARD, this)
        scope.bind("you", SEAT, you)
        return scope

    def attach(self, clause: Clause, part: str, scope: Scope, body: Sequence[ir.Stmt]) -> None:
        routine = self.unit.routine(
            scope.context.title, clause.position, self.parameters, body, True
        )
        self.unit.fixups.append((clause, part, routine))

    def file(self, ability: str, selectors: Sequence[int | str], clause: Clause) -> None:
        clauses = self.unit.abilities[ability][self.unit.faces[self.card.name]]
        for selector in selectors:
            clauses.setdefault(selector, []).append(clause)

    def requirements(self, lines: Sequence[Layered[nodes.Requirement]]) -> None:
        if not lines:
            return
        clause, met = Clause(lines[0].node.position), None
        for line in lines:
            scope = self.scope(REQUIRES, line.layer, None)
            met = ir.both(met, expressions.condition(scope, line.node.condition))
        self.attach(clause, "applies", scope, [ir.Return(clause.position, met)])
        self.file(REQUIRES, [0], clause)

    def ability(self, node: nodes.Ability, layer: int) -> None:
        unit, position, name = self.unit, node.position, node.name.text
        ability, clause = unit.symbols.abilities[name], Clause(position)
        windows = [unit.symbols.windows[window.text].during for window in node.windows]
        scope = self.scope(name, layer, ability.during.union(*windows))
        scope.context.ability = ability
        if node.condition:
            holds = expressions.condition(scope, node.condition)
            self.attach(clause, "applies", scope, [ir.Return(position, holds)])
        receive, carried = ir.Gap(), None
        if ability.follows in self.left:
            scope.parent, carried = self.left[ability.follows]
            scope.captures = carried
            unit.late.append(lambda: receive.body.extend(self.receive(carried, position)))
        test, inner = Feasibility(unit, position, carried), scope.child()
        chosen = scope.context.chosen = {}
        body = [receive, *statements.body(inner, node.body, position, test)]
        if sum(line.node.name.text == name for line in self.abilities) == 1:
            names = Scope(unit, layer, scope.context, names={**chosen, **inner.names})
            captures, hand_on = Captures(unit), ir.Gap()
            self.left[name] = names, captures
            unit.late.append(lambda: hand_on.body.extend(self.hand_on(captures, position)))
            body.append(hand_on)
        self.attach(clause, "run", scope, body)
        if not test.is_trivial:
            self.attach(clause, "possible", scope, [*test.steps, ir.Return(position, test.verdict)])
        self.file(name, cards.selectors(node), clause)

    def hand_on(self, captures: Captures, position: Position) -> list[ir.Stmt]:
        if not captures.inner:
            return []
        rule = Rule(effects.CARRIED, self.title, position, card_slots=captures.card_slots)
        arguments = (ir.Const(rule), *self.parameters, captures.values, ir.Const(effects.CARRIED))
        return [ir.Do(position, ir.call(effects.begin, *arguments))]

    def receive(self, captures: Captures | None, position: Position) -> list[ir.Stmt]:
        if captures is None or not captures.inner:
            return []
        defaults = ir.Const(tuple(binding.type.default for binding in captures.inner))
        held = self.unit.local()
        fetch = ir.Assign(position, held, ir.call(effects.carried, self.parameters[0], defaults))
        return [fetch, *captures.unpack(position, held, start=0)]
