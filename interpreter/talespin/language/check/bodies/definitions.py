"""Checks every body in the game: values, actions, standing rules, cards and checks."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Any

from talespin.errors import ScriptError
from talespin.kernel.types import CARD, SEAT
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.bodies import rules, values
from talespin.language.check.builtins import REQUIRES
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker, Scope, TooDeep
from talespin.language.check.symbols import Layered, Local
from talespin.language.syntax import nodes


def check_all(checker: Checker) -> None:
    game, symbols = checker.game, checker.game.symbols
    for value in symbols.values:
        values.define(checker, value)
    for action in (*symbols.actions, *symbols.phases):
        with checker.recovering(action.position):
            _action(checker, action)
    for each in symbols.rules:
        with checker.recovering(each.node.position):
            game.rules += filter(None, [rules.outermost(checker, each.node, each.layer)])
    for card in symbols.cards.values():
        game.cards[card.name] = []
        with checker.recovering(card.position):
            game.cards[card.name] = _card(checker, card)
    for check in symbols.checks:
        with checker.recovering(check.node.position):
            scope = checker.scope(check.layer, f"check {check.node.name.text}")
            scope.context.in_check = True
            game.checks.append(typed.Body(check.node, check.layer, scope.body(check.node.body)))
    for value in symbols.values:
        # A value's default is at fault only where it is used, and was reported there.
        with contextlib.suppress(ScriptError, TooDeep, RecursionError):
            _defaults(replace(checker, report=Report(), depth=0, labels=[]), value)


def _defaults(checker: Checker, owner: sym.Action | sym.Value) -> None:
    report = checker.report
    for parameter in owner.parameters:
        if parameter.default and not parameter.derived:
            you, errors = Local("you", SEAT), report.errors
            scope = checker.scope(owner.layer, owner.name, you)
            value = values.default(scope, parameter.default, parameter, owner.layer)
            if isinstance(value, typed.Default) and report.errors == errors:
                formula = typed.Formula(parameter.default, [you], (), value.value)
                checker.game.defaults[parameter] = formula


def _action(checker: Checker, action: sym.Action) -> None:
    parameters = {each.name: Local(each.name, each.type) for each in action.parameters}
    checked = typed.Action(action.bodies[0].node, action, Local("cause", CARD), parameters)
    checker.game.actions[action] = checked

    def scope_in(layer: int) -> Scope:
        scope = checker.scope(layer, action.title, parameters["who"])
        scope.names |= {"this": checked.cause, "cause": checked.cause, **parameters}
        scope.context.result = action.result
        return scope

    # A derived parameter sees the given ones, and those derived before it.
    scope, derived = scope_in(action.layer), []
    for name in {each.name for each in action.parameters if each.derived}:
        del scope.names[name]
    for parameter in action.parameters:
        if parameter.default and parameter.derived:
            value = scope.expect(parameter.default, parameter.type, f"`{parameter.name}`")
            scope.names[parameter.name] = parameters[parameter.name]
            derived.append(typed.Let(parameter.default, parameters[parameter.name], value))
    _defaults(checker, action)
    checked.derived = derived
    if action.needs:
        checked.needs = scope_in(action.needs.layer).condition(action.needs.node)
    if action.skip:
        checked.skip = scope_in(action.skip.layer).condition(action.skip.node)
    for version in action.bodies:
        scope = scope_in(version.layer)
        scope.context.takes_offers, scope.context.can_proceed = action, bool(checked.versions)
        body = typed.Body(version.node, version.layer, scope.child().body(version.node.body))
        checked.versions = [*checked.versions, body]


def _card(checker: Checker, card: sym.Card) -> list[typed.Ability | typed.Rule]:
    """Abilities are checked in the ruleset's order, since one may use an earlier one's locals."""
    title, order = f'card "{card.name}"', checker.game.symbols.abilities.names()
    this, you = Local("this", CARD), Local("you", SEAT)

    def begin(line: Layered[Any], name: str) -> tuple[Scope, typed.Ability]:
        scope = checker.scope(line.layer, f"{title}, {name}", you)
        scope.names["this"] = this
        heading = scope.context.title
        return scope, typed.Ability(line.node, None, heading, line.layer, this, you, None)

    found: dict[nodes.Node, typed.Ability | typed.Rule | None] = {}
    followed: dict[str | None, tuple[Scope, typed.Ability]] = {}  # by name, with their locals
    abilities = [line for line in card.lines if isinstance(line.node, nodes.Ability)]
    names = [line.node.name.text for line in abilities]
    for line in sorted(abilities, key=lambda line: order.index(line.node.name.text)):
        name = line.node.name.text
        scope, ability = begin(line, name)
        own = _ability(scope, ability, followed)
        found[line.node] = ability
        if names.count(name) == 1:
            followed[name] = own, ability
    for line in card.refused:
        scope, _ = begin(line, line.node.name.text)
        if line.node.condition:
            scope.condition(line.node.condition)
        scope.block(line.node.body)
    for line in card.lines:
        if isinstance(line.node, nodes.Requirement):
            scope, requirement = begin(line, REQUIRES)
            requirement.condition = scope.condition(line.node.condition)
            found[line.node] = requirement
        elif isinstance(line.node, nodes.Rule):
            found[line.node] = rules.outermost(checker, line.node, line.layer, title)
    return [each for line in card.lines if (each := found[line.node])]


def _ability(
    scope: Scope, ability: typed.Ability, followed: dict[str | None, tuple[Scope, typed.Ability]]
) -> Scope:
    """Returns a scope with only the names that it makes, for an ability that follows it."""
    node, symbols, context = ability.syntax, scope.symbols, scope.context
    symbol = ability.symbol = context.ability = symbols.abilities[node.name.text]
    context.during = symbol.during.union(*(symbols.windows[x.text].during for x in node.windows))
    ability.condition = scope.condition(node.condition) if node.condition else None
    if symbol.follows in followed:
        scope.parent, earlier = followed[symbol.follows]
        scope.captured = ability.receives = earlier.hands_on
    inner = scope.child()
    inner.keeps_choices = True
    ability.body = inner.body(node.body)
    arms = [arm for ask in ability.body if isinstance(ask, typed.Ask) for arm in ask.arms]
    labels = symbol.targets or symbols.layers[symbol.layer].borrowed_targets
    others = [arm.chosen for arm in arms if arm.label not in labels]
    for local in (arm.chosen for arm in arms if arm.chosen not in others):
        if local and local in context.chosen.values():
            ability.targets[local] = None
            if symbol.targets:  # borrowed targets store nothing more, so play stays as it was
                ability.hands_on[local] = None
    return Scope(scope.checker, scope.layer, context, names={**context.chosen, **inner.names})
