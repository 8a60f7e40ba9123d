"""What lowering keeps track of: the module being built, and the routine being filled in."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from talespin.errors import Position
from talespin.kernel.program import Parameter
from talespin.kernel.types import CARD, CARDS, FLAG, SEAT, UNKNOWN, Type
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import modifier_stages
from talespin.language.check.bodies.rules import CHOICE
from talespin.language.check.game import TypedGame
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.tables import Tables
from talespin.language.trees import Record


class Unit:
    """The module being built. Routines are declared first, so bodies can go in any order."""

    def __init__(self, game: TypedGame, tables: Tables) -> None:
        self.game, self.symbols = game, game.symbols
        self.module = ir.Module(game.symbols.layers[0].scripts[0].source, tables, game.edition)
        self.externs: list[Callable[..., Any]] = []  # plugins' functions, by their numbers
        self.sites = itertools.count(1)  # numbers each `once a ...`
        self._locals: dict[sym.Local, ir.Local] = {}
        self._formulas: dict[typed.Formula, ir.Routine] = {}
        self._rules: dict[typed.Rule, ir.Rule] = {}

    def local(self, local: sym.Local) -> ir.Local:
        if local not in self._locals:
            self._locals[local] = ir.Local(local.name, local.type)
        return self._locals[local]

    def routine(
        self, title: str, at: Position, parameters: Sequence[ir.Local], result: Type = ir.PAUSED
    ) -> ir.Routine:
        return self.module.add(ir.Routine(title, at, parameters, result))

    def make_extern(self, routine: ir.Routine, function: Callable[..., Any]) -> None:
        routine.extern = len(self.externs)
        self.externs.append(function)

    def formula(
        self, formula: typed.Formula, title: str = "", result: Type = UNKNOWN
    ) -> ir.Routine:
        if formula not in self._formulas:
            parameters = [*map(self.local, formula.parameters)]
            self._formulas[formula] = self.routine(title, formula.position, parameters, result)
        return self._formulas[formula]

    def declare_value(self, value: sym.Value) -> None:
        title, result = f"value {value.name}", value.result or UNKNOWN
        versions = [self.formula(each, title, result) for each in self.game.values[value]]
        body = versions[-1]
        entry = self.routine(title, value.position, body.parameters, result)
        you = next((each for each in body.parameters if each.name == "who"), self.active_seat())
        callee = ir.Callee(entry, body, you, bounds=value.bounds, original=versions[0])
        callee.is_in_stages, callee.is_last_known = value.is_in_stages, value.is_last_known
        self.module.values[value.key] = callee

    def declare_action(self, action: typed.Action) -> None:
        symbol, cause = action.symbol, self.local(action.cause)
        names = {name: self.local(each) for name, each in action.parameters.items()}
        given = [cause, *(names[each.name] for each in symbol.given)]
        entry = self.routine(symbol.title, symbol.position, given)
        body = self.routine(symbol.title, action.versions[-1].position, [cause, *names.values()])
        entry.is_phase = body.is_phase = symbol.is_phase
        callee = ir.Callee(entry, body, names["who"], result=symbol.result)
        if action.needs:
            callee.needs = self.routine(symbol.title, action.needs.position, given, FLAG)
        self.module.actions[symbol.key] = callee

    def rule(self, rule: typed.Rule) -> ir.Rule:
        """Its routines are `run` and, where a rule that acts may not apply, `test`."""
        if rule not in self._rules:
            event = [*map(self.local, rule.event)]
            if rule.timing == "offer in":
                event.insert(0, ir.Local("answers", ir.ANSWERS))
            parameters = [self.local(rule.this), self.local(rule.you), CAPTURED, *event]
            result = {"modify": event and event[0].type, "forbid": FLAG}.get(rule.timing)
            run = self.routine(rule.title, rule.position, parameters, result or ir.PAUSED)
            run.indirect, title = not rule.is_standing, rule.title
            if rule.is_standing:
                layer = self.symbols.layers[rule.layer]
                role = {"plugin": "house rule", "cards": "card set"}.get(layer.role, layer.role)
                title = f"{role} {layer.name}, {rule.syntax.head}"
            made = self._rules[rule] = ir.Rule(rule.hook, title, rule.position, run)
            made.layer = rule.layer if rule.is_standing else None
            made.card_slots = card_slots(rule.captured)
            made.event = tuple(Parameter(each.name, each.type) for each in event)
            if rule.in_zones:
                made.zones, made.faceup = self._slots(rule.in_zones.zones), rule.in_zones.is_up
            made.may_wait = self.game.may_wait(rule)
            if isinstance(rule.symbol, sym.Value) and rule.symbol.is_in_stages:
                made.stage = modifier_stages.stage(rule).value
            self.module.rules.append(made)
            self.module.hooks.setdefault(rule.hook, []).append(made)
        return self._rules[rule]

    def _slots(self, zones: Sequence[sym.Zone]) -> frozenset[int]:
        """With every seat's copy of each."""
        seats = {"seat": self.module.tables["seats"], "game": [0]}
        return frozenset(x.spec.slot + seat for x in zones for seat in seats[x.spec.per])

    def label(self, label: str) -> ir.Routine:
        """The routine that says whether a seat is forbidden a choice of a card, seat or number."""
        if label not in self.module.labels:
            rules = self.game.hooks.get(f"forbid {label}")
            at = rules[0].position if rules else Position(self.module.kernel, 1, 1)
            parameters = [ir.Local(*each) for each in CHOICE.items()]
            self.module.labels[label] = self.routine(f"choice {label}", at, parameters, FLAG)
        return self.module.labels[label]

    def active_seat(self) -> ir.Expr:
        return p.VARIABLE(ir.number(self.symbols.variables["active"].spec.slot), ir.default(SEAT))


CAPTURED = ir.Local("captured", ir.TUPLE)


def card_slots(captured: dict[sym.Local, None]) -> tuple[int, ...]:
    """Which captured values hold cards. They count from 1, after the effect's serial number."""
    return tuple(n for n, local in enumerate(captured, 1) if local.type in (CARD, CARDS))


class Unannounced(NamedTuple):
    """A rule under `while in ZONE:`, and the local that says whether it has announced its card."""

    rule: typed.Rule
    flag: ir.Local


class Builder(Record):
    """The routine being filled in."""

    unit: Unit
    title: str = ""
    cause: ir.Expr = ir.NOTHING  # the card whose ability is behind what it does
    captured: ir.Expr = ir.EMPTY  # in a rule, the values of the outer locals that it reads
    proceed: ir.Call | None = None  # what `proceed` does
    replaces: sym.Action | None = None  # in an `instead of`
    default_result: ir.Expr | None = None  # the result when no `return` gives one
    last_known: Sequence[sym.Local] = ()  # the event's cards, in an `after` rule
    unannounced: Unannounced | None = None  # until the rule is sure to have announced its card
    watched: Container[sym.Local] = ()  # the names to clear if their card leaves and returns
