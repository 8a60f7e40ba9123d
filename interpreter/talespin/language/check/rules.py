"""Lowers rules: `before`, `instead of`, `after`, `modify`, `forbid` and `offer`.

A rule compiles the same way in a ruleset, on a card and under `until`. Its routines take `this`,
`you` and the values it captured, and then the event.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from talespin.errors import Position, did_you_mean
from talespin.kernel.program import Parameter, Rule
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, Type
from talespin.language import arms, durations, ir, templates
from talespin.language.check import expressions, references, statements, values
from talespin.language.check import symbols as sym
from talespin.language.check.scope import Captures, Context, Scope
from talespin.language.syntax import nodes
from talespin.language.unit import LoweredRule, Unit

_CHOICE = [
    Parameter(*each) for each in [("who", SEAT), ("card", CARD), ("seat", SEAT), ("number", NUMBER)]
]


class Home:
    """Where a rule stands, and the scope and parameters that follow from that."""

    def __init__(
        self, unit: Unit, layer: int, title: str, on_card: bool, outer: Scope | None = None
    ):
        self.unit, self.on_card, self.captures = unit, on_card, Captures(unit)
        this, you, captured = self.parameters = [unit.local() for _ in range(3)]
        self.scope = Scope(unit, layer, Context(title, this, captured), outer, self.captures)
        self.is_standing = not on_card and outer is None
        self.scope.bind("you", SEAT, you)
        if on_card:
            self.scope.bind("this", CARD, this)

    @classmethod
    def within(cls, scope: Scope, what: str) -> Home:
        on_card = scope.sees("this")
        return cls(scope.unit, scope.layer, f"{scope.context.title}, {what}", on_card, scope)

    def bind_event(self, event: Sequence[Parameter]) -> list[ir.Local]:
        names = [self.unit.local() for _ in event]
        for parameter, local in zip(event, names, strict=True):
            self.scope.bind(parameter.name, parameter.type, local)
            if parameter.name == "cause" and self.is_standing:
                self.scope.context.cause = local
        return names

    def announcement(self, position: Position) -> list[ir.Stmt]:
        """A card's rule that has no `say` of its own still tells the table why things happen."""
        if not self.on_card:
            return []
        said = templates.said(self.scope, nodes.Text(position, "{this} takes effect."))
        gap = ir.Gap()
        context, this = self.scope.context, self.parameters[0]
        self.unit.late.append(
            lambda: gap.body.extend([] if context.narrates else [ir.If(position, this, [said])])
        )
        return [gap]

    def routine(
        self, position: Position, event: Sequence[ir.Local], body: Sequence[ir.Stmt]
    ) -> ir.Routine:
        unpack = ir.Gap()
        self.unit.late.append(
            lambda: unpack.body.extend(self.captures.unpack(position, self.parameters[2]))
        )
        title, parameters = self.scope.context.title, [*self.parameters, *event]
        return self.unit.routine(title, position, parameters, [unpack, *body], not self.is_standing)

    def finish(
        self, hook: str, at: Position, run: ir.Target, test: ir.Target | None = None
    ) -> LoweredRule:
        rule = Rule(hook, self.scope.context.title, at)
        self.unit.fixups += [(rule, "run", run), *([(rule, "test", test)] if test else [])]
        return LoweredRule(rule, run, test)


def lower(home: Home, node: nodes.Rule) -> LoweredRule | None:
    """None where its target does not exist."""
    if node.timing == "modify":
        return _modifier(home, node)
    if node.timing == "forbid":
        return _prohibition(home, node)
    if node.target.qualifier and node.target.qualifier.text == "window":
        window = node.target.name
        if window.text not in home.scope.symbols.windows:
            home.unit.report.unknown(window, "window", home.scope.symbols.windows.names())
            return None
        home.unit.uses.awaited.append(window)
        node = _about_one_window(node)
    action = action_targeted(home.scope, node.target)
    if action is None:
        return None
    return _offer(home, node, action) if node.timing == "offer in" else _trigger(home, node, action)


def action_targeted(scope: Scope, target: nodes.Target) -> sym.Action | None:
    symbols, name, qualifier = scope.symbols, target.name, target.qualifier
    if qualifier and qualifier.text != "phase":
        message = f"expected one action, or `phase {name.text}`, but found `{target}`"
        if qualifier.text in ("the", "this", "a", "any"):
            message = f"leave out `{qualifier.text}`: write `{name.text}` alone"
        elif qualifier.text in ("you", "your", "I"):
            message = f"name only the action; for your own, write `{name.text} if who == you`"
        elif qualifier.text in symbols.actions:
            message = (
                f"name only the action: write `{qualifier.text}`, and add `if ...` to narrow it"
            )
        scope.error(target.position, message)
        return None
    table = symbols.phases if qualifier else symbols.actions
    if action := table.get(name.text, scope.layer):
        symbols.meanings[name] = action
        scope.unit.uses.hooked.append((action, name.position, scope.layer))
        return action
    for others, advice in (
        (symbols.phases, f"it is a phase, so write `phase {name.text}`"),
        (symbols.windows, f"it is a window, so write `window {name.text}`"),
        (symbols.values, f"it is a value, so write `modify {name.text}`"),
    ):
        if name.text in others and not qualifier:
            scope.error(name.position, f"there is no action `{name.text}`; {advice}")
            return None
    scope.unit.report.unknown(name, "phase" if qualifier else "action", table.names())
    return None


def _about_one_window(node: nodes.Rule) -> nodes.Rule:
    """`after window x` is `after window if name == x`."""
    at, window = node.target.position, node.target.name
    test = nodes.Binary(at, "==", nodes.Name(at, "name"), window)
    condition = nodes.Binary(at, "and", test, node.condition) if node.condition else test
    target = nodes.Target(at, None, nodes.Name(at, "window"))
    return dataclasses.replace(node, target=target, condition=condition)


def _event_of(action: sym.Action) -> list[Parameter]:
    return [Parameter("cause", CARD), *(Parameter(p.name, p.type) for p in action.parameters)]


def _native(
    home: Home, node: nodes.Rule, hook: str, event: Sequence[Parameter], result: Type | None
) -> LoweredRule:
    assert node.native
    return home.finish(hook, node.position, *node.native.link(event, result))


def _guard(scope: Scope, node: nodes.Rule) -> tuple[ir.Expr, list[ir.Stmt]]:
    """Whether the rule applies, and what to do first when it does."""
    applies = expressions.condition(scope, node.condition) if node.condition else None
    if node.once is None:
        return applies or ir.TRUE, []
    unspent, spend = durations.allowance(scope, node.once)
    return ir.both(applies, unspent), [spend]


def _trigger(home: Home, node: nodes.Rule, action: sym.Action) -> LoweredRule:
    scope, position, hook = home.scope, node.position, f"{node.timing} {action.key}"
    event = _event_of(action)
    if node.timing == "after" and action.result:
        event.append(Parameter("result", action.result))
    if node.native:
        return _native(home, node, hook, event, action.result)
    names = home.bind_event(event)
    for binding in scope.names.values():
        binding.may_have_left = node.timing == "after" and binding.type == CARD
    scope.context.after = action if node.timing == "after" else None
    applies, first = _guard(scope, node)
    first += home.announcement(position)
    if node.timing != "instead of":
        body = [ir.If(position, applies, first + statements.body(scope, node.body, position))]
        return home.finish(hook, position, home.routine(position, names, body))

    context, by_name = scope.context, dict(zip((each.name for each in event), names, strict=True))
    again = [by_name["cause"], *(by_name[parameter.name] for parameter in action.given)]
    context.replaces, context.result = action, action.result
    context.proceed = lambda at: [ir.Invoke(at, home.unit.callee(action).entry, again)]
    if action.result:
        context.fallback = home.unit.local()
        first.append(ir.Assign(position, context.fallback, ir.Const(action.result.default)))
    run = home.routine(position, names, first + statements.body(scope, node.body, position))
    return home.finish(
        hook, position, run, home.routine(position, names, [ir.Return(position, applies)])
    )


def _modifier(home: Home, node: nodes.Rule) -> LoweredRule | None:
    scope, position, name = home.scope, node.position, node.target.name
    symbols = scope.symbols
    value = None if node.target.qualifier else symbols.values.get(name.text, scope.layer)
    if value is None:
        references.offer_all(name, "value", symbols.values.names())
        hint = did_you_mean(str(node.target), symbols.values.names())
        if node.target.qualifier and name.text in symbols.values:
            hint = f"; for your own, write `modify {name.text} if who == you`"
        elif name.text in symbols.fields:
            hint = f"; `{name.text}` is printed on the card, and only a value can be modified"
        elif name.text in symbols.variables:
            hint = "; it is a variable, so change it with `set`"
        elif name.text in symbols.options:
            hint = f"; it is an option, so write `option {name.text} = ...` in a variant"
        scope.error(name.position, f"there is no value `{node.target}`{hint}")
        return None
    symbols.meanings[name] = value
    kind, hook = values.result_type(home.unit, value), f"modify {value.key}"
    event = [Parameter("value", kind), *(Parameter(p.name, p.type) for p in value.parameters)]
    if node.native:
        return _native(home, node, hook, event, kind)
    assert node.formula
    names = home.bind_event(event)
    applies, _ = _guard(scope, node)
    changed, _ = values.formula(scope.child(), node.formula, kind, f"`{value.name}`")
    body = [ir.If(position, applies, changed), ir.Return(position, names[0])]
    return home.finish(hook, position, home.routine(position, names, body))


def _prohibition(home: Home, node: nodes.Rule) -> LoweredRule | None:
    label, position = node.target.name, node.position
    if node.target.qualifier:
        advice = f"as in `forbid {node.target.qualifier.text} if ...`"
        home.scope.error(label.position, f"`forbid` takes one label, {advice}")
        return None
    arms.check_label_later(home.unit, label)
    home.unit.forbidder(label.text, position)
    hook = f"forbid {label.text}"
    if node.native:
        return _native(home, node, hook, _CHOICE, FLAG)
    names = home.bind_event(_CHOICE)
    applies, _ = _guard(home.scope, node)
    return home.finish(
        hook, position, home.routine(position, names, [ir.Return(position, applies)])
    )


def _offer(home: Home, node: nodes.Rule, action: sym.Action) -> LoweredRule:
    """The event starts with the choices so far and the seat asked, which is `who` here."""
    unit, scope, position, hook = home.unit, home.scope, node.position, f"offer in {action.key}"

    def check() -> None:
        if action not in unit.asking:
            scope.error(node.target.position, f"{action.title} has no `ask` for this to join")

    unit.late.append(check)
    if node.native:
        event = [Parameter("answers", UNKNOWN), Parameter("asked", SEAT), *_event_of(action)]
        return _native(home, node, hook, event, None)
    answers, asked = unit.local(), unit.local()
    names = [asked, *home.bind_event(_event_of(action))]
    scope.bind("who", SEAT, asked)
    applies, first = _guard(scope, node)
    collect: list[ir.Stmt] = []
    for arm in node.arms:
        offered, inner, item = arms.choices(scope, arm, asked), scope.child(), unit.local()
        if arm.variable and offered.element:
            inner.bind(arm.variable, offered.element, item)
        body = first + statements.body(inner, arm.body, arm.position)
        run = home.routine(arm.position, [*names, item], body)
        run.dynamic = True
        collect += offered.add_to(
            answers, ir.bundle(ir.Const(run), ir.bundle(*home.parameters, *names)), asked
        )
    gather = home.routine(position, [answers, *names], [ir.If(position, applies, collect)])
    return home.finish(hook, position, gather)
