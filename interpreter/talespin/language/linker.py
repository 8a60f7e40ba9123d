"""Weaves listeners into each action, value and label, now that all of them are known.

One that nobody listens to is just its body. Standing rules become direct calls, in layer order,
and the rules of cards and lasting effects follow behind one test of the state's listener table.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel import effects, listeners
from talespin.kernel.listeners import Listener
from talespin.kernel.types import CARD, CARDS
from talespin.language import ir
from talespin.language.call_graph import parts
from talespin.language.check import expressions, values
from talespin.language.check import symbols as sym
from talespin.language.unit import Unit


def link(unit: Unit) -> None:
    symbols = unit.symbols
    for value in symbols.values:
        _link_value(unit, value)
    for action in (*symbols.actions, *symbols.phases):
        _ActionLinker(unit, action).link()
    for label, routine in unit.forbidders.items():
        _link_label(unit, label, routine)


def _link_value(unit: Unit, value: sym.Value) -> None:
    callee, key = unit.callee(value), f"modify {value.key}"
    hook, position, event = unit.hooks[key], value.position, callee.entry.parameters
    assert callee.body
    *body, answer = _inlined(callee.body, position) or [
        ir.Return(position, ir.Call(callee.body, event))
    ]
    assert isinstance(answer, ir.Return)
    if not hook and not value.bounds:
        callee.entry.body = [*body, answer]
        return
    assert answer.value
    result, you = unit.local(), callee.locals.get("who") or values.active_seat(unit)
    body.append(ir.Assign(answer.position, result, answer.value))
    for _, rule in hook.standing:
        body.append(
            ir.Assign(position, result, ir.call(rule.run, ir.NONE, you, ir.EMPTY, result, *event))
        )
    if hook.dynamic:
        keep = functools.partial(ir.Assign, position, result)
        body.append(ir.each_listener(position, key, unit.local(), [result, *event], keep))
    callee.entry.body = [*body, ir.Return(position, expressions.clamped(result, value.bounds))]


def _inlined(routine: ir.Routine, into: Position) -> list[ir.Stmt] | None:
    """A function has one file name, so only a body from the same file can be put in another."""
    return list(routine.body) if routine.position.source is into.source else None


def _link_label(unit: Unit, label: str, routine: ir.Routine) -> None:
    key, position, event = f"forbid {label}", routine.position, routine.parameters
    hook = unit.hooks[key]
    tests: list[ir.Expr] = [
        ir.call(rule.run, ir.NONE, event[0], ir.EMPTY, *event) for _, rule in hook.standing
    ]

    def refuse_if(test: ir.Expr) -> ir.Stmt:
        return ir.If(position, test, [ir.Return(position, ir.TRUE)])

    refusals = [refuse_if(test) for test in tests]
    if hook.dynamic:
        refusals.append(ir.each_listener(position, key, unit.local(), event, refuse_if))
    routine.body = [*refusals, ir.Return(position, ir.FALSE)]


class _ActionLinker:
    """An action is replaced, or else it runs between its `before` and `after` rules."""

    def __init__(self, unit: Unit, action: sym.Action) -> None:
        self.unit, self.action, self.position = unit, action, action.position
        self.callee = unit.callee(action)
        self.event = [self.callee.cause, *self.callee.locals.values()]
        self.result = unit.local()

    def link(self) -> None:
        action, callee, position = self.action, self.callee, self.position
        assert callee.body
        opening = list(callee.opening)
        if callee.skip:
            default = action.result.default if action.result else None
            nothing = [] if default is None else [ir.Assign(position, ir.RESULT, ir.Const(default))]
            opening.append(ir.If(position, callee.skip, [*nothing, ir.Return(position)]))
        involved = self.unit.local()
        after = self.triggers("after", involved)
        closing = self.keeping_result([*after, *self.end_of_span()])
        body = _inlined(callee.body, position)
        if body is None or (closing and any(isinstance(part, ir.Return) for part in parts(body))):
            body = [ir.Invoke(position, callee.body, self.event)]
        before = [*self.replacements(), *self.triggers("before"), *self.note_involved(involved)]
        callee.entry.body = [*opening, *before, *body, *closing]

    def keeping_result(self, steps: Sequence[ir.Stmt]) -> list[ir.Stmt]:
        if not steps or self.action.result is None:
            return list(steps)
        position = self.position
        return [
            ir.Assign(position, self.result, ir.RESULT),
            *steps,
            ir.Assign(position, ir.RESULT, self.result),
        ]

    def end_of_span(self) -> list[ir.Stmt]:
        if self.action.key not in self.unit.spans:
            return []
        return [ir.Invoke(self.position, effects.end_span, [ir.Const(self.action.key)])]

    def replacements(self) -> list[ir.Stmt]:
        """Cards first, then the latest layer first."""
        position, key = self.position, f"instead of {self.action.key}"
        hook, event = self.unit.hooks[key], ir.bundle(*self.event)

        def replace(listener: ir.Expr) -> list[ir.Stmt]:
            run = ir.Invoke(position, listeners.replace, [listener, event])
            return [run, *self.keeping_result(self.end_of_span()), ir.Return(position)]

        steps: list[ir.Stmt] = []
        if hook.dynamic:
            found = self.unit.local()
            search = ir.Assign(
                position, found, ir.call(listeners.replacement, ir.Const(key), event)
            )
            steps.append(
                ir.If(
                    position, ir.listened_to(key), [search, ir.If(position, found, replace(found))]
                )
            )
        who = self.callee.locals["who"]
        for _, (rule, _, test) in sorted(hook.standing, key=lambda each: -each[0]):
            assert test
            idle = ir.op("_0 not in s.replacing", ir.Const((rule, 0)))
            applies = ir.both(idle, ir.call(test, ir.NONE, who, ir.EMPTY, *self.event))
            listener = ir.op("_0(_1, 0, _2)", ir.Const(Listener), ir.Const(rule), who)
            steps.append(ir.If(position, applies, replace(listener)))
        return steps

    def subjects(self) -> ir.Expr | None:
        """The cards that the action is about."""
        found: ir.Expr | None = None
        for parameter in self.action.parameters:
            if parameter.type in (CARD, CARDS):
                local = self.callee.locals[parameter.name]
                cards = local if parameter.type == CARDS else ir.Items([local])
                found = ir.op("_0 + _1", found, cards) if found else cards
        return found

    def note_involved(self, involved: ir.Local) -> list[ir.Stmt]:
        key, subjects = f"after {self.action.key}", self.subjects()
        if subjects is None or not self.unit.hooks[key].dynamic:
            return []
        found = ir.both(ir.listened_to(key), ir.call(listeners.involved, ir.Const(key), subjects))
        return [ir.Assign(self.position, involved, found)]

    def triggers(self, timing: str, involved: ir.Local | None = None) -> list[ir.Stmt]:
        position, key = self.position, f"{timing} {self.action.key}"
        hook, who = self.unit.hooks[key], self.callee.locals["who"]
        event = [*self.event, self.result] if involved and self.action.result else self.event
        steps: list[ir.Stmt] = [
            ir.Invoke(position, rule.run, [ir.NONE, who, ir.EMPTY, *event])
            for _, rule in hook.standing
        ]
        if hook.dynamic:
            listening: ir.Expr = ir.listened_to(key)
            arguments = [ir.Const(key), ir.bundle(*event)]
            if involved and self.subjects():
                listening, arguments = (
                    ir.op("_0 or _1", involved, listening),
                    [*arguments, involved],
                )
            steps.append(
                ir.If(position, listening, [ir.Invoke(position, listeners.trigger, arguments)])
            )
        return steps
