"""Checks rules: `before`, `instead of`, `after`, `modify`, `forbid` and `offer`.

A rule is checked in the same way in a ruleset, on a card and under `until`. What `at` delays is a
rule too.
"""

from __future__ import annotations

from typing import Any

from talespin.kernel import effects
from talespin.kernel.types import CARD, NUMBER, SEAT, WINDOW, Type
from talespin.language.check import references, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import decisions, values
from talespin.language.check.scope import Checker, Context, Scope
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes

# What a `forbid` rule is told of a choice.
CHOICE = {"who": SEAT, "card": CARD, "seat": SEAT, "number": NUMBER}
_FACINGS = {"up": True, "down": False}


def outermost(checker: Checker, node: nodes.Rule, layer: int, card: str = "") -> typed.Rule | None:
    """A rule that stands alone in a file or, given a card's title, one on that card."""
    title = f"{card}, {node.head}" if card else f"rule {node.head}"
    scope = Scope(checker, layer, Context(title, checker.report))
    return _check(scope, _begin(scope, node, is_standing=not card, is_on_card=bool(card)))


def lasting(scope: Scope, node: nodes.Lasting) -> typed.Lasting:
    moment = _moment(scope, node.until)
    found = (_check(*_within(scope, rule, rule.head)) for rule in node.rules)
    return typed.Lasting(node, moment, [rule for rule in found if rule], scope.you(node))


def delayed(scope: Scope, node: nodes.Delayed) -> typed.Lasting:
    inner, rule = _within(scope, node, "delayed effect")
    rule.body, rule.narrates = inner.body(node.body), inner.context.narrates
    rule.awaits_departure = node.moment.leaving is not None
    return typed.Lasting(node, _moment(scope, node.moment), [rule], scope.you(node))


def _within(outer: Scope, node: nodes.Rule | nodes.Delayed, what: str) -> tuple[Scope, typed.Rule]:
    context = Context(f"{outer.context.title}, {what}", outer.report, outer.context.is_trial)
    scope = Scope(outer.checker, outer.layer, context, outer)
    rule = _begin(scope, node, is_standing=False, is_on_card=bool(outer.lookup("this")))
    scope.captured = rule.captured
    return scope, rule


def _begin(
    scope: Scope, node: nodes.Rule | nodes.Delayed, is_standing: bool, is_on_card: bool
) -> typed.Rule:
    this = scope.bind("this", CARD) if is_on_card else Local("this", CARD)
    return typed.Rule(
        node,
        node.timing if isinstance(node, nodes.Rule) else "delayed",
        None,
        scope.context.title,
        scope.layer,
        is_standing,
        is_on_card,
        this,
        scope.bind("you", SEAT),
    )


def _moment(scope: Scope, node: nodes.Moment) -> typed.Span | typed.NextTurn | typed.Departure:
    if node.leaving:
        return typed.Departure(node, scope.expect(node.leaving, CARD, "what leaves play"))
    if node.span:
        return span(scope, node.span)
    seat = scope.expect(node.seat, SEAT, "whose turn") if node.seat else scope.you(node)
    return typed.NextTurn(node, seat, node.at_end)


def span(scope: Scope, target: nodes.Target) -> typed.Span:
    is_game = str(target) == effects.GAME and effects.GAME not in scope.symbols.actions
    return typed.Span(target, None if is_game else _action(scope, target))


def _check(scope: Scope, rule: typed.Rule) -> typed.Rule | None:
    """Fill in a rule. Returns None if its target does not exist."""
    node: nodes.Rule = rule.syntax
    rule.in_zones = _in_zones(scope, node.in_zones) if node.in_zones else None
    event = _event(scope, rule, node)
    if event is None:
        return None
    rule.event = [scope.bind(name, kind) for name, kind in event]
    if node.timing == "offer in":
        rule.event.insert(0, scope.bind("who", SEAT))  # the seat that is asked
    rule.condition = scope.condition(node.condition) if node.condition else None
    rule.once = span(scope, node.once) if node.once else None
    if isinstance(target := rule.symbol, sym.Value):
        rule.formula = typed.Formula(node, rule.event, (), None)
        if node.formula:
            what, kind = f"`{target.name}`", rule.event[0].type
            parts = values.formula(scope.child(), node.formula, kind, what)
            rule.formula.lets, rule.formula.result = parts
    elif isinstance(target, sym.Action):
        if node.timing == "instead of":
            scope.context.can_proceed, scope.context.result = True, target.result
        rule.arms = [decisions.arm_head(scope, each) for each in node.arms]
        for arm in rule.arms:
            arm.body = decisions.arm_scope(scope, arm).body(arm.syntax.body)
        rule.body, rule.narrates = scope.body(node.body), scope.context.narrates
    return rule


def _event(scope: Scope, rule: typed.Rule, node: nodes.Rule) -> list[tuple[str, Type]] | None:
    """Find what the rule is about, and give the names and types of what it is told."""
    target, name = node.target, node.target.name
    if node.timing == "modify":
        if not (value := _value(scope, node)):
            return None
        rule.symbol, kind = value, values.result_type(scope.checker, value)
        return [("value", kind), *((each.name, each.type) for each in value.parameters)]
    if node.timing == "forbid":
        if target.qualifier:
            advice = f"as in `forbid {target.qualifier.text} if ...`"
            scope.error("syntax", name, f"`forbid` takes one label, {advice}")
            return None
        rule.symbol = name.text
        scope.checker.labels.append(name)
        return [*CHOICE.items()]
    if target.qualifier and target.qualifier.text == "window":
        if name.text not in scope.symbols.windows:
            scope.report.unknown(name, "window", scope.symbols.windows.names())
            return None
        scope.symbols.meanings[name] = scope.symbols.windows[name.text]
        rule.window, action = name.text, _window_action(scope)
    elif not (found := _action(scope, target, node)):
        return None
    else:
        action = found
    rule.symbol = action
    event = [("cause", CARD), *((each.name, each.type) for each in action.parameters)]
    return (
        [*event, ("result", action.result)] if node.timing == "after" and action.result else event
    )


def _window_action(scope: Scope) -> sym.Action:
    """`after window x` means `after window if name == x`, also for a script's own `window`."""
    own = scope.symbols.actions.get("window", scope.layer)
    if own and any((each.name, each.type) == ("name", WINDOW) for each in own.parameters):
        return own
    return scope.symbols.actions["window"]


def _action(
    scope: Scope, target: nodes.Target, rule: nodes.Rule | None = None
) -> sym.Action | None:
    symbols, name, qualifier = scope.symbols, target.name, target.qualifier
    if qualifier and qualifier.text != "phase":
        message = f"expected one action, or `phase {name.text}`, but found `{target}`"
        if qualifier.text in ("the", "this", "a", "any"):
            message = f"leave out `{qualifier.text}`: write `{name.text}` alone"
        elif qualifier.text in ("you", "your", "I"):
            message = f"name only the action; for your own, write `{name.text} if who == you`"
        elif qualifier.text in symbols.actions:
            advice = f"write `{qualifier.text}`, and add `if ...` to narrow it"
            message = f"name only the action: {advice}"
        scope.error("syntax", target, message)
        return None
    table = symbols.phases if qualifier else symbols.actions
    if action := table.get(name.text, scope.layer):
        symbols.meanings[name] = action
        return action
    others: dict[str, sym.Namespace[Any]] = {
        "phase": symbols.phases,
        "window": symbols.windows,
        "value": symbols.values,
    }
    for category in (each for each in others if name.text in others[each] and not qualifier):
        right = f"{'modify' if category == 'value' else category} {name.text}"
        advice = f"write `{right}`"
        if rule and rule.native:
            hook = right if category == "value" else f"{rule.timing} {right}"
            advice = f"name the hook `{hook.replace(' ', '_')}`"
        message = f"there is no action `{name.text}`; it is a {category}, so {advice}"
        scope.report.missing(name, message)
        return None
    scope.report.unknown(name, "phase" if qualifier else "action", table.names())
    return None


def _value(scope: Scope, node: nodes.Rule) -> sym.Value | None:
    symbols, name = scope.symbols, node.target.name
    if not node.target.qualifier and (value := symbols.values.get(name.text, scope.layer)):
        symbols.meanings[name] = value
        return value
    references.offer_all(name, "value", symbols.values.names())
    hint = ""
    if node.target.qualifier and name.text in symbols.values:
        hint = f"; for your own, write `modify {name.text} if who == you`"
    elif name.text in symbols.fields:
        hint = f"; `{name.text}` is printed on the card, and only a value can be modified"
    elif name.text in symbols.variables:
        hint = "; it is a variable, so change it with `set`"
    elif name.text in symbols.options:
        hint = f"; it is an option, so write `option {name.text} = ...` in a variant"
        if node.native:
            adjusting = f'{{"{name.text}": lambda value: ...}}'
            hint = f"; it is an option, so have `set_options` return `{adjusting}`"
    whole = nodes.Name(name.position, str(node.target))
    known = [] if hint else symbols.values.names()
    scope.report.misspelt(whole, f"there is no value `{node.target}`", known, hint)
    return None


def _in_zones(scope: Scope, node: nodes.InZones) -> typed.InZones:
    """Check the head of a `while in ZONE:`."""
    symbols, zones = scope.symbols, []
    for name in node.names:
        if zone := symbols.zones.get(name.text, scope.layer):
            symbols.meanings[name] = zone
            zones.append(zone)
        else:
            scope.report.unknown(name, "zone", symbols.zones.names())
    if not node.names:
        zones = [each for each in symbols.zones if each is not symbols.zones["box"]]
    if node.facing and node.facing.text not in _FACINGS:
        scope.error("syntax", node.facing, "write `facing up` or `facing down`")
    return typed.InZones(node, zones, _FACINGS.get(node.facing.text) if node.facing else None)
