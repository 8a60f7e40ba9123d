"""Checks `ask`, `may`, and the arms that an `ask` or an `offer` puts before a seat."""

from __future__ import annotations

from talespin.kernel.types import NUMBER, SEAT, SEATS, list_of
from talespin.language.check import traits, typed
from talespin.language.check.bodies import contests, lists, messages
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote


def ask(scope: Scope, node: nodes.Ask) -> typed.Ask:
    context, checker = scope.context, scope.checker
    forms = ["secretly", "optionally", "choose N..M", *contests.FORMS]
    manner = dict(traits.read(node.traits, forms, "an ask", scope.report))
    contest, action = contests.head(scope, node, manner), None
    modes = _modes(scope, node, manner["choose N..M"]) if "choose N..M" in manner else None
    if not (contest or modes):
        action, context.takes_offers = context.takes_offers, None
    if not (action or node.arms):
        message = "this `ask` has no choices; end the line with `:` and list them"
        scope.error("syntax", node, message)
    seat, each = _asked(scope, node), None
    bodies = scope.loop(node) if modes else scope
    if node.each:
        bodies = scope.loop(node)
        scope = bodies.child() if contest and contest.rule == "vote" else bodies
        each = scope.bind(node.each, SEAT)
    if modes:  # an earlier arm may have changed anything
        context.definitions.clear()
    arms = [arm_head(scope, arm) for arm in node.arms]
    is_optional = "optionally" in manner
    scope.symbols.labels.update(["pass"] if is_optional or modes else [])
    prompt = messages.check(scope, node.prompt) if node.prompt else None
    context.definitions.clear()
    checker.descend(node.position)  # an arm is a level of its own
    for arm in arms:
        inner = arm_scope(bodies, arm)
        if contest:
            contests.name_supporters(inner, contest)
        arm.body = inner.block(arm.syntax.body)
        if contest and contests.check_arm(inner, contest, arm, len(arms)):
            bodies = inner  # the `else` knows what each loser chose
    otherwise = (scope if modes else bodies).block(node.otherwise)
    checker.depth -= 1
    is_secret = "secretly" in manner
    return typed.Ask(
        node, seat, prompt, is_secret, is_optional, action, arms, otherwise, each, contest, modes
    )


def _modes(scope: Scope, node: nodes.Ask, span: nodes.Span) -> tuple[int, int]:
    if node.each:
        message = "`choose` is for one seat; put the `ask` inside a `for` to ask each in turn"
        scope.error("misplaced", span, message)
    elif span.first > span.last or not 1 <= span.last <= len(node.arms):
        message = f"this has {len(node.arms)} to choose from, and no arm can be taken twice"
        scope.error("arguments", span, message)
    return span.first, span.last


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
    outer = scope
    amount = _amount(scope, node.amount) if node.amount else None
    if node.variable and node.source:
        what, alias = "what an arm chooses from", None if amount else node.variable.text
        if amount and _names_an_item(scope, node):
            message = f"`{node.variable.text}` is the whole list; in `where`, write `it`"
            scope.error("misplaced", node.variable, message)
            alias = node.variable.text
        source, item, scope = lists.iterate(scope, node.source, what, alias, node.condition)
        if amount and node.condition and lists.reads(node.condition, node.variable.text):
            whole = outer.child()
            amount.candidate = whole.bind(node.variable.text, list_of(item.type))
            amount.test = whole.condition(node.condition)
            return typed.Arm(node, label, source, item, None, amount=amount)
    condition = scope.condition(node.condition) if node.condition else None
    return typed.Arm(node, label, source, item, condition, amount=amount)


def _names_an_item(scope: Scope, node: nodes.Arm) -> bool:
    """Whether a `where` uses the arm's name as it would in an arm that takes one thing."""
    assert node.variable
    name = node.variable.text
    if scope.lookup(name) or scope.symbols.declared(name, scope.layer):
        return False
    return node.source is not None and lists.reads(node.source, name)


def _amount(scope: Scope, node: nodes.Amount) -> typed.Amount:
    def bound(written: nodes.Expression | None) -> typed.Expression | None:
        return scope.expect(written, NUMBER, "how many an arm takes") if written else None

    match node.least, node.most:
        case nodes.Name(_, "any" | "some" | "several") as word, _ if not scope.lookup(
            word.text
        ) and not scope.symbols.declared(word.text, scope.layer):
            advice = "write `any number of`, `at least 1`, `up to 3`, `1..3`, `2` or `all`"
            scope.error("syntax", word, f"`{word.text}` does not say how many: {advice}")
            return typed.Amount(node, None, None, False, False)
        case nodes.Number(_, least), nodes.Number(_, most) if least > most:
            message = f"no amount is from {least} to {most}; put the smaller number first"
            scope.error("type", node, message)
    is_exact = node.least is not None and node.least is node.most
    return typed.Amount(
        node, bound(node.least), None if is_exact else bound(node.most), node.is_all, is_exact
    )


def arm_scope(scope: Scope, arm: typed.Arm) -> Scope:
    """The scope of an arm's body, in which what was chosen has its name."""
    inner = scope.child()
    if arm.item:
        kind = list_of(arm.item.type) if arm.amount else arm.item.type
        arm.chosen = inner.bind(arm.syntax.variable, kind)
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
