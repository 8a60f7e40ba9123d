"""Adds its rules to each action, value and label, now that all of them are known.

One that has no rules is just its body. Standing rules become direct calls, in layer order. The
rules of cards and lasting effects follow, behind one test of whether any is listening.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence

from talespin.errors import Position
from talespin.kernel import effects, last_values
from talespin.kernel.links import built_in
from talespin.kernel.listeners import SWITCH_HOOK
from talespin.kernel.program import Stage
from talespin.kernel.types import CARDS, UNKNOWN, list_of
from talespin.kernel.zone_rules import DECLINED
from talespin.language import trees
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p


def link(module: ir.Module) -> None:
    for key, value in module.values.items():
        _link_value(module, f"modify {key}", value)
        if value.is_last_known:
            _link_last_known(key, value.entry)
    for key, action in module.actions.items():
        _ActionLinker(module, key, action).link()
    for label, routine in module.labels.items():
        _link_label(module, f"forbid {label}", routine)


def _inlined(routine: ir.Routine, into: Position) -> list[ir.Stmt]:
    """The routine's body if it is in the same file as `into`, since a routine has one file."""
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
        entry.body = [
            *lets,
            ir.Assign(answer.position, result, answer.value),
            *_modifiers(module, hook, value, result),
            ir.Return(at, building.clamped(result, value.bounds)),
        ]
    if entry.result is p.NUMBERS:
        whole = [ir.Return(at, p.LISTED(ir.Call(entry, event)))]
        value.exported = module.add(ir.Routine(entry.title, at, event, entry.result, whole))


def _modifiers(module: ir.Module, hook: str, value: ir.Callee, result: ir.Local) -> list[ir.Stmt]:
    at, event = value.entry.position, [result, *value.entry.parameters]
    keep = functools.partial(ir.Assign, at, result)
    if hook == SWITCH_HOOK and not module.edition.off_cards_switch:
        return building.each_answer(module, at, hook, value.you, event, keep, p.SWITCHES(event[1]))
    rules = module.hooks.get(hook, ())
    stages = sorted({rule.stage for rule in rules})
    if not value.is_in_stages or stages == [Stage.ADDS]:  # a sum is the same in any order
        return building.each_answer(module, at, hook, value.you, event, keep)
    steps: list[ir.Stmt] = []
    for stage in stages:
        part = dataclasses.replace(module, hooks={hook: [x for x in rules if x.stage == stage]})
        pick = functools.partial(p.IN_STAGE, ir.number(stage))
        steps += building.each_answer(part, at, hook, value.you, event, keep, pick=pick)
    return steps


def _link_last_known(key: str, entry: ir.Routine) -> None:
    """A value that is `last known` gives what it was, while its card reads as it last was."""
    at, name, (card,) = entry.position, ir.text(last_values.key(key)), entry.parameters
    last = ir.Return(at, p.CARD_VARIABLE(card, name, ir.default(entry.result)))
    entry.body = [ir.If(at, p.HAS_CARD_VARIABLE(name, card), [last]), *entry.body]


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
        note, keep = self.last_values(after)
        ending = [*keep, *self.triggers(after, event, involved), *self.departures()]
        ending += [*self.waiting_triggers(), *self.end_of_span()]
        before += [*self.waiting_triggers(), *note]
        closing = self.keeping_result([*ending, *(self.waiting_triggers() * action.is_span)])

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

    def last_values(self, after: str) -> tuple[list[ir.Stmt], list[ir.Stmt]]:
        """The cards of a list leave play together, with the values that they had at the start."""
        cards = building.cards_among(each for each in self.event if each.type is CARDS)
        values = self.module.values.values()
        if not (cards and after in self.module.hooks and any(x.is_last_known for x in values)):
            return [], []
        noted = ir.Local("noted", ir.TUPLE)
        note = ir.Assign(self.at, noted, p.NOTE_LAST_VALUES(cards))
        return [note], [ir.Do(self.at, p.KEEP_LAST_VALUES(noted))]

    def departures(self) -> list[ir.Stmt]:
        if not (self.key == "move" and self.module.awaits_departures):
            return []
        due = self.run("end effects", ir.text(effects.LEFT_PLAY))
        return [ir.If(self.at, p.IS_LISTENED_TO(ir.text(effects.DELAYED)), [due])]

    def waiting_triggers(self) -> list[ir.Stmt]:
        """No trigger waits past the edge of a turn or a phase, or while a seat may respond."""
        is_edge = self.key in ("turn", "window", "respond") or self.action.entry.is_phase
        if not (is_edge and any(rule.may_wait for rule in self.module.rules)):
            return []
        entry = self.module.actions[built_in("resolve_triggers", self.module.actions)].entry
        resolve = ir.Do(self.at, ir.Call(entry, [ir.NOTHING, self.action.you]))
        return [ir.If(self.at, p.IS_LISTENED_TO(ir.text(effects.WAITING)), [resolve])]

    def end_of_span(self) -> list[ir.Stmt]:
        span = ir.text(self.key)
        ending = ir.If(self.at, p.HAS_EFFECTS(), [self.run("end effects", span)])
        return [ending, ir.Do(self.at, p.RESET(span))] if self.action.is_span else []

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
        may_wait = any(rule.may_wait for rule in self.module.hooks.get(hook, ()))
        for rule in self.module.standing(hook):
            run = ir.Do(at, building.standing_call(rule.run, you, event))
            test = rule.test and building.standing_call(rule.test, you, event)
            steps.append(ir.If(at, test, [run]) if test else run)
        if self.module.has_listeners(hook):
            name = ir.text(hook)
            routine = "trigger or wait" if may_wait else "trigger"
            trigger = self.run(routine, name, p.TUPLE_OF(*event), involved or ir.NOTHING)
            listening = p.IS_LISTENED_TO(name)
            steps.append(
                ir.If(at, p.OR(p.IS_SET(involved), listening) if involved else listening, [trigger])
            )
        if self.module.has_zone_rules(hook):

            def use(each: ir.Local) -> list[ir.Stmt]:
                """A face-down card never waits, since the trigger stack would keep its secret."""
                told = ir.Local("event", ir.TUPLE)
                run: ir.Stmt = ir.Do(at, p.RUN_LISTENER(each, told))
                if may_wait:
                    either = building.run_or_wait(at, self.module.values, each, told)
                    run = ir.If(at, p.IS_FACE_UP(p.CARD_OF_LISTENER(each)), [either], [run])
                return [ir.Assign(at, told, p.TUPLE_OF(*event)), run]

            note, loop = self.zone_triggers(hook, event, use)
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
