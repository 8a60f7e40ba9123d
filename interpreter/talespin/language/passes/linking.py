"""Adds its rules to each action, value and label, now that all of them are known.

One that has no rules is just its body. Standing rules become direct calls, in layer order. The
rules of cards and lasting effects follow, behind one test of whether any is listening.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from talespin.errors import Position
from talespin.kernel.listeners import SWITCH_HOOK
from talespin.kernel.types import UNKNOWN, list_of
from talespin.kernel.zone_rules import DECLINED
from talespin.language import trees
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p


def link(module: ir.Module) -> None:
    for key, value in module.values.items():
        _link_value(module, f"modify {key}", value)
    for key, action in module.actions.items():
        _ActionLinker(module, key, action).link()
    for label, routine in module.labels.items():
        _link_label(module, f"forbid {label}", routine)


def _inlined(routine: ir.Routine, into: Position) -> list[ir.Stmt]:
    """A routine has one file, so only a body from the same file can be put in another."""
    return list(routine.body) if routine.position.source is into.source else []


def _link_value(module: ir.Module, hook: str, value: ir.Callee) -> None:
    entry = value.entry
    at, event = entry.position, entry.parameters
    entry.body = _inlined(value.body, at) or [ir.Return(at, ir.Call(value.body, event))]
    if hook in module.hooks or value.bounds:
        *lets, answer = entry.body
        assert isinstance(answer, ir.Return)
        assert answer.value
        result = ir.Local("value", entry.result)
        keep = functools.partial(ir.Assign, at, result)
        settles = hook == SWITCH_HOOK and not module.edition.off_cards_switch
        listeners = p.SWITCHES(*event) if settles else None
        entry.body = [
            *lets,
            ir.Assign(answer.position, result, answer.value),
            *building.each_answer(module, at, hook, value.you, [result, *event], keep, listeners),
            ir.Return(at, building.clamped(result, value.bounds)),
        ]
    if entry.result is p.NUMBERS:
        whole = [ir.Return(at, p.LISTED(ir.Call(entry, event)))]
        value.exported = module.add(ir.Routine(entry.title, at, event, entry.result, whole))


def _link_label(module: ir.Module, hook: str, routine: ir.Routine) -> None:
    at, event = routine.position, routine.parameters

    def refuse_if(test: ir.Expr) -> ir.Stmt:
        return ir.If(at, test, [ir.Return(at, ir.TRUE)])

    refusals = building.each_answer(module, at, hook, event[0], event, refuse_if)
    routine.body = [*refusals, ir.Return(at, ir.FALSE)]


class _ActionLinker:
    """An action is replaced, or else it runs between its `before` and `after` rules."""

    def __init__(self, module: ir.Module, key: str, action: ir.Callee) -> None:
        self.module, self.key, self.action = module, key, action
        self.at, self.event = action.entry.position, action.body.parameters
        self.result = ir.Local("result", action.result or ir.VOID)
        self.first_places = ir.Local("first_places", ir.TUPLE)  # of the cards, before the body

    def link(self) -> None:
        action, at, after = self.action, self.at, f"after {self.key}"
        before = [*self.replacements(), *self.triggers(f"before {self.key}", self.event)]

        # A card, or an effect that names it, hears `after` an action that takes it out of play.
        involved, subjects = None, building.cards_among(self.event[1:])
        if subjects and self.module.has_listeners(after):
            involved, name = ir.Local("involved", list_of(ir.LISTENER)), ir.text(after)
            noted = p.INVOLVED(name, subjects)
            if not self.module.edition.effects_miss_departures and any(
                rule.is_effect for rule in self.module.hooks[after]
            ):
                noted = p.CONCATENATE(noted, p.INVOLVED_EFFECTS(name, subjects))
            found = p.IF(p.IS_LISTENED_TO(name), noted, ir.NOTHING)
            before.append(ir.Assign(at, involved, found))
        if self.module.has_zone_rules(after):
            before.append(ir.Assign(at, self.first_places, p.PLACES()))
        event = [*self.event, self.result] if action.result else self.event
        closing = self.keeping_result([*self.triggers(after, event, involved), *self.end_of_span()])

        body = _inlined(action.body, at)
        returns = closing and any(type(node) is ir.Return for node in trees.walk(body))
        if returns or (action.body.body and not body):
            body = [ir.Do(at, ir.Call(action.body, self.event))]
        action.entry.body = [*action.opening, *before, *body, *closing]

    def run(self, routine: str, *arguments: ir.Expr) -> ir.Stmt:
        return ir.Do(self.at, ir.Call(self.module.runtime[routine], arguments))

    def keeping_result(self, steps: list[ir.Stmt]) -> list[ir.Stmt]:
        if not steps or self.action.result is None:
            return steps
        keep = ir.Assign(self.at, self.result, p.RESULT())
        return [keep, *steps, ir.Do(self.at, p.SET_RESULT(self.result))]

    def end_of_span(self) -> list[ir.Stmt]:
        span = ir.text(self.key)
        effects = ir.If(self.at, p.HAS_EFFECTS(), [self.run("end effects", span)])
        return [effects, ir.Do(self.at, p.RESET(span))] if self.action.is_span else []

    def replacements(self) -> list[ir.Stmt]:
        """Cards first, then the latest layer first."""
        at, hook, you = self.at, f"instead of {self.key}", self.action.you
        event = p.TUPLE_OF(*self.event)

        def replace(listener: ir.Expr) -> list[ir.Stmt]:
            ending = self.keeping_result(self.end_of_span())
            return [self.run("replace", listener, event), *ending, ir.Return(at)]

        steps: list[ir.Stmt] = []
        if self.module.has_listeners(hook):
            found, name = ir.Local("replacement", ir.LISTENER), ir.text(hook)
            search = ir.Assign(at, found, p.REPLACEMENT(name, event))
            replaced = ir.If(at, p.IS_SET(found), replace(found))
            steps.append(ir.If(at, p.IS_LISTENED_TO(name), [search, replaced]))
        if self.module.has_zone_rules(hook):

            def unless_declined(listener: ir.Expr) -> list[ir.Stmt]:
                run, *ending = replace(listener)
                acted = p.NOT_EQUAL(p.RESULT(), ir.Const(DECLINED, UNKNOWN))
                return [run, ir.If(at, acted, ending), ir.Do(at, p.SET_RESULT(ir.NOTHING))]

            note, loop = self.zone_triggers(hook, self.event, unless_declined)
            steps += [note, *loop]
        for rule in sorted(self.module.standing(hook), key=lambda each: -(each.layer or 0)):
            static = ir.Static("rule", rule, ir.RULE)
            applies = p.NOT(p.IS_REPLACING(static))
            if rule.test:
                applies = p.AND(applies, building.standing_call(rule.test, you, self.event))
            steps.append(ir.If(at, applies, replace(p.LISTENER_OF(static, you))))
        return steps

    def triggers(
        self, hook: str, event: Sequence[ir.Expr], involved: ir.Local | None = None
    ) -> list[ir.Stmt]:
        at, you, steps = self.at, self.action.you, list[ir.Stmt]()
        for rule in self.module.standing(hook):
            run = ir.Do(at, building.standing_call(rule.run, you, event))
            test = rule.test and building.standing_call(rule.test, you, event)
            steps.append(ir.If(at, test, [run]) if test else run)
        if self.module.has_listeners(hook):
            name = ir.text(hook)
            trigger = self.run("trigger", name, p.TUPLE_OF(*event), involved or ir.NOTHING)
            listening = p.IS_LISTENED_TO(name)
            steps.append(
                ir.If(at, p.OR(p.IS_SET(involved), listening) if involved else listening, [trigger])
            )
        if self.module.has_zone_rules(hook):
            note, loop = self.zone_triggers(
                hook, event, lambda each: [ir.Do(at, p.RUN_LISTENER(each, p.TUPLE_OF(*event)))]
            )
            steps = [note, *steps, *loop]
        return steps

    def zone_triggers(
        self, hook: str, event: Sequence[ir.Expr], use: Callable[[ir.Local], list[ir.Stmt]]
    ) -> tuple[ir.Stmt, list[ir.Stmt]]:
        """A step that notes where the cards lie, and a loop over the zone rules that apply."""
        at, now, each = self.at, ir.Local("places", ir.TUPLE), ir.Local("listener", ir.LISTENER)
        before: ir.Expr = ir.NOTHING
        subjects = None
        if hook.startswith("after "):
            before = self.first_places
            subjects = building.cards_among([*self.event[1:], self.result])
        find = functools.partial(
            p.NEXT_ZONE_TRIGGER,
            ir.text(hook),
            p.TUPLE_OF(*event),
            now,
            before,
            subjects or p.LIST(),
        )
        loop = ir.While(at, p.IS_SET(each), [*use(each), ir.Assign(at, each, find(each))])
        return ir.Assign(at, now, p.PLACES()), [ir.Assign(at, each, find(ir.NOTHING)), loop]
