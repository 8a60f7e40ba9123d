"""Lowers a whole game: its values, actions, rules, cards and checks."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel import effects
from talespin.kernel.program import Parameter
from talespin.kernel.types import FLAG, Type
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import feasibility
from talespin.language.check.builtins import REQUIRES
from talespin.language.check.declarations import cards
from talespin.language.check.game import TypedGame
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower import (
    decisions,
    expressions,
    rules,
    runtime,
    statements,
    targets,
    zone_rules,
)
from talespin.language.lower.builder import Builder, Unit, card_slots
from talespin.language.lower.tables import Tables


def lower(game: TypedGame) -> Unit:
    unit = Unit(game, Tables(game))
    module = unit.module
    for value in game.symbols.values:
        unit.declare_value(value)
    runtime.add_to(module, game.stacks_triggers)
    for action in game.actions.values():
        unit.declare_action(action)
    for rule in (*game.rules, *game.every(typed.Rule)):
        unit.rule(rule)
    for span in (effects.TURN, *(each.spec.reset for each in game.symbols.variables)):
        if span:
            module.actions[span].is_span = True

    for value in game.symbols.values:
        _value(unit, value)
    for action in game.actions.values():
        _action(unit, action)
    zone_rules.note_movers(unit)
    for rule in game.every(typed.Rule):
        rules.lower(unit, rule)
        if rule.timing == "forbid":
            unit.label(str(rule.symbol))
    for card in game.symbols.cards.values():
        _card(unit, card)
    for check in game.checks:
        title, at = f"check {check.syntax.name.text}", check.position
        module.checks.append(routine := unit.routine(title, at, []))
        routine.body = statements.body(Builder(unit, title), check.statements, at)
    return unit


def _defaults(unit: Unit, owner: sym.Action | sym.Value, callee: ir.Callee) -> None:
    for each in owner.parameters:
        if formula := unit.game.defaults.get(each):
            routine = unit.formula(formula, callee.entry.title, each.type)
            callee.defaults[each.name] = routine
            routine.body = rules.formula(Builder(unit), formula)


def _value(unit: Unit, value: sym.Value) -> None:
    _defaults(unit, value, unit.module.values[value.key])
    for version in unit.game.values[value]:
        routine = unit.formula(version)
        if version.result:
            routine.body = rules.formula(Builder(unit, routine.title), version)
        else:
            event = [Parameter(each.name, each.type) for each in value.parameters]
            unit.make_extern(routine, version.syntax.formula.link(event, value.result)[0])


def _action(unit: Unit, action: typed.Action) -> None:
    symbol = action.symbol
    callee, result = unit.module.actions[symbol.key], symbol.result
    event = callee.body.parameters
    _defaults(unit, symbol, callee)
    begin = functools.partial(Builder, unit, symbol.title, event[0])

    def derive(at: Position) -> list[ir.Stmt]:
        values = (x.value for x in action.derived if isinstance(x.value, typed.Expression))
        return [
            ir.Assign(at, unit.local(each.symbol), expressions.lower(begin(), value))
            for each, value in zip(action.derived, values, strict=True)
        ]

    at = symbol.position
    callee.opening = derive(at)
    if action.skip:
        nothing = [ir.Do(at, p.SET_RESULT(ir.default(result)))] if result else []
        skip = ir.If(at, expressions.lower(begin(), action.skip), [*nothing, ir.Return(at)])
        callee.opening = [*callee.opening, skip]
    if action.needs and callee.needs:
        at = action.needs.position
        callee.needs.body = [*derive(at), ir.Return(at, expressions.lower(begin(), action.needs))]

    earlier = None
    for version in action.versions:
        builder, at, is_last = begin(), version.position, version is action.versions[-1]
        routine = callee.body if is_last else unit.routine(symbol.title, at, event)
        routine.is_phase, opening = symbol.is_phase, list[ir.Stmt]()
        if unit.symbols.layers[version.layer].role == "cards":
            targets.watch(builder, version.statements)
        builder.default_result = ir.default(result) if result else None
        builder.proceed = ir.Call(earlier, event) if earlier else None
        if earlier and result:
            builder.default_result = ir.Local("result", result)
            opening.append(ir.Assign(at, builder.default_result, ir.default(result)))
        routine.body = [*opening, *statements.body(builder, version.statements, at)]
        earlier = routine


def _card(unit: Unit, card: sym.Card) -> None:
    lines = unit.game.cards[card.name]
    if own_rules := [unit.rule(each) for each in lines if isinstance(each, typed.Rule)]:
        unit.module.card_rules[card.face] = own_rules
    abilities = [each for each in lines if isinstance(each, typed.Ability)]
    for ability in abilities:
        if ability.symbol:
            _ability(unit, card, ability, ability.symbol.name)
    if requirements := [each for each in abilities if each.symbol is None]:
        first = requirements[0]
        builder, tests = _builder(unit, first), [each.condition for each in requirements]
        met = functools.reduce(p.AND, [expressions.lower(builder, x) for x in tests if x])
        applies = _routine(unit, first, [ir.Return(first.position, met)], FLAG)
        applies.is_test = False  # it also serves as the clause's body
        unit.module.clauses.append(ir.Clause(REQUIRES, card.face, [0], applies, applies))


def _builder(unit: Unit, ability: typed.Ability) -> Builder:
    return Builder(unit, ability.title, unit.local(ability.this))


def _routine(unit: Unit, ability: typed.Ability, body: ir.Block, result: Type) -> ir.Routine:
    parameters = [unit.local(ability.this), unit.local(ability.you)]
    routine = unit.routine(ability.title, ability.position, parameters, result)
    routine.body, routine.indirect, routine.is_test = body, True, result is FLAG
    return routine


def _ability(unit: Unit, card: sym.Card, ability: typed.Ability, name: str) -> None:
    builder, at = _builder(unit, ability), ability.position
    targets.watch(builder, ability.body)
    face = ir.number(card.face)
    body = [*_empty_lists(unit, ability), *_receive_names(builder, ability, face)]
    body += statements.body(builder, ability.body, at)
    run = _routine(unit, ability, [*body, *_pass_names(builder, ability, face)], ir.PAUSED)
    clause = ir.Clause(name, card.face, cards.selectors(ability.syntax), run)
    if ability.receives and ability.symbol:
        clause.leader = ability.symbol.follows
    if ability.condition:
        holds = ir.Return(at, expressions.lower(builder, ability.condition))
        clause.applies = _routine(unit, ability, [holds], FLAG)
    if steps := feasibility.steps(ability.body, unit.game.edition, ability.receives):
        test, verdict = decisions.possibility(builder, at, steps)
        clause.possible = _routine(unit, ability, [*test, ir.Return(at, verdict)], FLAG)
    unit.module.clauses.append(clause)


def _empty_lists(unit: Unit, ability: typed.Ability) -> Sequence[ir.Stmt]:
    """A list is handed on as `[]` if the arm that would choose it is not taken."""
    lists = (unit.local(each) for each in ability.hands_on if each.type.element)
    return [ir.Assign(ability.position, each, ir.default(each.type)) for each in lists]


def _pass_names(builder: Builder, ability: typed.Ability, face: ir.Expr) -> Sequence[ir.Stmt]:
    """Store the locals that a following ability reads, in a lasting effect that never runs."""
    if not ability.hands_on:
        return []
    at, hook = ability.position, effects.CARRIED
    rule = ir.Rule(hook, ability.title, at, builder.unit.routine(ability.title, at, []))
    rule.card_slots = card_slots(ability.hands_on)
    slots = enumerate(ability.hands_on, 1)
    rule.targets = tuple((n, x.type.element or x.type) for n, x in slots if x in ability.targets)
    values, made = map(builder.unit.local, ability.hands_on), ir.Static("rule", rule, ir.RULE)
    you = builder.unit.local(ability.you)
    begin = p.BEGIN_EFFECT(made, builder.cause, you, p.TUPLE_OF(*values, face), ir.text(hook))
    return [ir.Do(at, begin)]


def _receive_names(builder: Builder, ability: typed.Ability, face: ir.Expr) -> Sequence[ir.Stmt]:
    if not ability.receives:
        return []
    at, held = ability.position, ir.Local("carried", ir.TUPLE)
    defaults = ir.Const(tuple(each.type.default for each in ability.receives), ir.TUPLE)
    fetch = ir.Assign(at, held, p.CARRIED(builder.cause, face, defaults))
    return [fetch, *rules.unpack(builder.unit, at, ability.receives, held)]
