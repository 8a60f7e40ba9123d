"""Checks `ask`, `may`, and the arms that an `ask` or an `offer` puts before a seat."""

from __future__ import annotations

from talespin.kernel.types import SEAT, SEATS
from talespin.language.check import lists, messages, traits, typed
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote


def ask(scope: Scope, node: nodes.Ask) -> typed.Ask:
    context, checker = scope.context, scope.checker
    manner = dict(traits.read(node.traits, ["secretly", "optionally"], "an ask", scope.report))
    action, context.takes_offers = context.takes_offers, None
    if not (action or node.arms):
        message = "this `ask` has no choices; end the line with `:` and list them"
        scope.error("syntax", node, message)
    seat, each = _asked(scope, node), None
    if node.each:
        scope = scope.loop(node)
        each = scope.bind(node.each, SEAT)
    arms = [arm_head(scope, arm) for arm in node.arms]
    is_optional = "optionally" in manner
    scope.symbols.labels.update(["pass"] if is_optional else [])
    prompt = messages.check(scope, node.prompt) if node.prompt else None
    context.definitions.clear()
    checker.descend(node.position)  # an arm is a level of its own
    for arm in arms:
        arm.body = arm_scope(scope, arm).block(arm.syntax.body)
    otherwise = scope.block(node.otherwise)
    checker.depth -= 1
    is_secret = "secretly" in manner
    return typed.Ask(node, seat, prompt, is_secret, is_optional, action, arms, otherwise, each)


def _asked(scope: Scope, node: nodes.Ask) -> typed.Expression:
    if node.each:
        seats = lists.iterate(scope, node.seat, "who is asked", node.each.text).source
        return scope.fit(seats, SEATS, "who is asked")
    match node.seat:
        case nodes.Binary(_, "in", nodes.Name(_, name), several):
            name = "seat" if name == "each" else name
        case several:
            seat, name = scope.check(several, SEAT), "seat"
            if seat.type != SEATS:
                return scope.fit(seat, SEAT, "who is asked")
    message = (
        "who is asked must be a seat, not a list of seats; to ask them all at once, write "
        f"`ask each {name} in {quote(several)}`, or ask one at a time inside a `for`"
    )
    return scope.error("type", node.seat, message)


def arm_head(scope: Scope, node: nodes.Arm) -> typed.Arm:
    """An arm that has yet to be given its body."""
    label, source, item = node.label.text, None, None
    scope.symbols.labels.add(label)
    if node.variable and node.source:
        what = "what an arm chooses from"
        source, item, scope = lists.iterate(
            scope, node.source, what, node.variable.text, node.condition
        )
    return typed.Arm(
        node, label, source, item, scope.condition(node.condition) if node.condition else None
    )


def arm_scope(scope: Scope, arm: typed.Arm) -> Scope:
    """The scope of an arm's body, in which what was chosen has its name."""
    inner = scope.child()
    if arm.item:
        arm.chosen = inner.bind(arm.syntax.variable, arm.item.type)
        if scope.keeps_choices:
            # Arms that use one name share it, so that a later ability reads whichever was chosen.
            name, kept = arm.chosen.name, scope.context.chosen
            if name not in kept or kept[name].type != arm.chosen.type:
                kept[name] = arm.chosen
            arm.chosen = inner.names[name] = kept[name]
    return inner


def may(scope: Scope, node: nodes.May) -> typed.May:
    scope.symbols.labels.update(("yes", "no"))
    prompt = messages.check(scope, node.prompt) if node.prompt else None
    body, otherwise = scope.block(node.body), scope.block(node.otherwise)
    return typed.May(node, prompt, body, otherwise, scope.you(node))
