"""Follows the card through the statements of one action, value, rule or ability."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import assert_never

from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.builtins import REQUIRES
from talespin.language.check.card_places import conditions
from talespin.language.check.card_places.conditions import Case, Place
from talespin.language.check.card_places.expressions import ExpressionReader, Point
from talespin.language.check.card_places.sets import (
    NOWHERE,
    PRINTED,
    Move,
    Places,
    PlaceSets,
    Root,
    holds_cards,
)
from talespin.language.check.symbols import Local

_LOOP_ROUNDS = 3


class BodyReader(ExpressionReader):
    """Reads one body."""

    def __init__(self, found: PlaceSets, root: Root) -> None:
        super().__init__(found, root)
        self.is_reached = True
        # Its moves count as those of its action or its ability. A delayed effect's are its own.
        self.mover: Hashable = getattr(root, "symbol", None) or root

    def read(self) -> None:
        match root := self.root:
            case sym.Action():
                self._action(self.game.actions[root])
            case sym.Value():
                for formula in self.game.values[root]:
                    self._formula(root, formula, formula.parameters)
            case typed.Rule():
                self._rule(root)
            case typed.Ability():
                is_own = self.found.bodies.owners[root] == self.found.sort
                given = self.found.get("run", root.symbol or REQUIRES) if is_own else NOWHERE
                self.at.names[root.this] = given | self.found.get("copier", root.symbol)
                self._passing(root.condition)
                self.block(root.body)

    def _action(self, action: typed.Action) -> None:
        symbol, found = action.symbol, self.found
        cards = {name: x for name, x in action.parameters.items() if holds_cards(x)}
        self.at.names |= {local: found.get("given", symbol, name) for name, local in cards.items()}
        self.places(action.needs)
        self.block(action.derived)
        self._passing(action.skip, holds=False)
        for name, local in cards.items():
            found.add(("heard", symbol, name), self.name(local))
        if found.get("moves", symbol) and any(
            f"{timing} {symbol.key}" in self.game.hooks for timing in ("before", "instead of")
        ):
            for local in cards.values():
                self.at.names[local] = found.later(self.at.names[local], ("before", symbol))
        start = self.at
        for version in action.versions:
            self.at, self.is_reached = start.copy(), True
            self.block(version.statements)

    def _formula(self, value: sym.Value, formula: typed.Formula, names: Sequence[Local]) -> None:
        for parameter, local in zip(value.parameters, names, strict=True):
            if holds_cards(local):
                self.at.names[local] = self.found.get("heard", value, parameter.name)
                if value.shown or not value.layer:  # the kernel and views work these out too
                    self.found.add(("heard", value, parameter.name), self.found.anywhere())
        self.block(formula.lets)
        self.found.add(("result", value), self.places(formula.result))

    def _rule(self, rule: typed.Rule) -> None:
        found, about, names = self.found, rule.symbol, self.at.names
        if (owner := found.bodies.owners.get(rule)) is not None:
            names[rule.this] = found.in_force(rule) if owner == found.sort else NOWHERE
        for local in filter(holds_cards, rule.event):
            if local.name != "cause":
                is_result = local.name == "result" or local is rule.event[0]
                key = ("result", about) if is_result else ("heard", about, local.name)
                names[local] = found.get(*key)
        if rule.timing == "after":
            self._after(about)
        elif rule.timing in ("before", "instead of"):
            self._after(("before", about))
        elif rule.timing == "offer in":
            self._after(about)
            if about is self.game.symbols.actions["respond"]:
                window = self.game.symbols.variables["current_window"]
                read = typed.Call(None, window.spec.type, window)
                self.facts[conditions.is_set(read)] = True
        self._passing(rule.condition)
        if isinstance(about, sym.Value) and rule.formula:
            self._formula(about, rule.formula, rule.event[1:])
        self._one_of([functools.partial(self._arm, each) for each in rule.arms])
        self.block(rule.body)

    # Statements

    def block(self, block: typed.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, node: typed.Statement) -> None:
        match node:
            case typed.ActionCall() | typed.VerbCall():
                self._given(node)
            case typed.Let(_, local, value):
                self._bind(local, self._given(value))
            case typed.Set(_, result, target, value):
                self.block([result] if result else [])
                self._set(target, self.places(value))
            case typed.If(_, test, body, otherwise):
                self.places(test)
                ways = ((body, True), (otherwise, False))
                self._one_of([functools.partial(self._branch, test, *each) for each in ways])
            case typed.For(_, local, source, body):
                items = Local("items", source.type)
                self._bind(items, self.places(source))
                self._loop(body, lambda: self._bind(local, self.at.names.get(items, NOWHERE)))
            case typed.Repeat(_, test, body) | typed.While(_, test, body):
                self._loop(body, lambda: self.places(test))
            case typed.May(_, _, body, otherwise):
                self._one_of([functools.partial(self.block, each) for each in (body, otherwise)])
            case typed.Ask():
                self.places(node.seat)
                arms = [functools.partial(self._arm, each) for each in node.arms]
                if node.each:
                    self._loop([], lambda: self._one_of(arms))
                self._one_of([*arms, functools.partial(self.block, node.otherwise)])
                if node.takes_offers and f"offer in {node.takes_offers.key}" in self.game.hooks:
                    self._after(node.takes_offers)
            case typed.Limited(_, _, body):
                self._one_of([functools.partial(self.block, each) for each in (body, ())])
            case typed.Lasting():  # its rules are bodies of their own
                pass
            case _:
                assert_never(node)

    def _bind(self, local: Local, places: Places) -> None:
        if holds_cards(local):
            self._narrow()
            self.at.names[local] = places

    def _set(self, target: typed.Expression, places: Places) -> None:
        self.places(target)
        self._narrow(forget=True)
        if isinstance(target, typed.Name):
            self._bind(target.symbol, places)
        elif isinstance(target, typed.Call):
            self.found.add(("stored", target.symbol), places)

    def _passing(self, test: typed.Expression | None, holds: bool = True) -> None:
        if test:
            self.places(test)
            self.at.tests.append((test, holds))

    def _branch(self, test: typed.Expression, block: typed.Block, holds: bool) -> None:
        self.at.tests.append((test, holds))
        self.block(block)

    def _arm(self, arm: typed.Arm) -> None:
        items = self.places(arm.source)
        if arm.item:
            self._bind(arm.item, items)
        elif isinstance(self.root, typed.Rule) and self.root.in_zones and arm in self.root.arms:
            self.found.add(("heard", arm.label, "card"), self.name(self.root.this))
        self._passing(arm.condition)
        if arm.item and arm.chosen and holds_cards(arm.item):
            self.found.add(("heard", arm.label, "card"), offered := self.name(arm.item))
            self._bind(arm.chosen, offered)
        self.block(arm.body)

    def _one_of(self, ways: Sequence[Callable[[], object]]) -> None:
        """Follow each way from here, and go on from all those that do not `return`."""
        start, was_reached, ends = self.at, self.is_reached, []
        for way in ways:
            self.at, self.is_reached = start.copy(), True
            way()
            if self.is_reached:
                ends.append(self.at)
        self.at, self.is_reached = start, was_reached and bool(ends or not ways)
        if len(ends) == 1:
            self.at = ends[0]
        elif ends:
            names: dict[Local, Places] = defaultdict(frozenset)
            for self.at in ends:
                self._narrow()
                for local, places in self.at.names.items():
                    names[local] |= places
            tests = [x for x in start.tests if all(x in end.tests for end in ends)]
            self.at = Point({**names}, tests)

    def _loop(self, body: typed.Block, begin_round: Callable[[], object]) -> None:
        def one_round() -> None:
            begin_round()
            self.block(body)

        for _ in range(_LOOP_ROUNDS):
            before = self.at.copy()
            self._one_of([one_round, lambda: None])
            if all(self.at.names[local] <= places for local, places in before.names.items()):
                break

    def _narrow(self, forget: bool = False) -> None:
        """Narrow each name by the tests so far. Then `forget` them, if they may go out of date."""
        if self.at.tests:
            self.at.names = {local: self.name(local) for local in self.at.names}
            self.at.tests = [] if forget else self.at.tests

    # Calls

    def _given(self, node: typed.Expression | typed.ActionCall | typed.VerbCall) -> Places:
        if isinstance(node, typed.Expression):
            return self.places(node)
        given = [self._argument(each) for each in node.arguments]
        if isinstance(node, typed.VerbCall):
            return self._verb(node, given)
        for parameter, places in zip(node.symbol.given, given, strict=True):
            self.found.add(("given", node.symbol, parameter.name), places)
        if node.symbol.key in ("move", "flip"):
            self._move(node, given[0])
        self._doing(node.symbol)
        return self.found.later(self.found.get("result", node.symbol), node.symbol)

    def _argument(self, node: typed.Expression | typed.Message) -> Places:
        if isinstance(node, typed.Message):
            for gap in trees.children(node):
                self.places(getattr(gap, "value", None))
            return NOWHERE
        return self.places(node)

    def _verb(self, node: typed.VerbCall, given: Sequence[Places]) -> Places:
        every, first = NOWHERE.union(*given), node.arguments[0] if node.arguments else None
        if node.verb == "run":
            ability = getattr(first, "symbol", None)
            self.found.add(("run", ability), given[1])
            self.found.add(("copier", ability), NOWHERE.union(*given[2:]))
            self._doing(ability)
        elif node.verb == "return":
            self.found.add(("result", self.mover), every)
            self.is_reached = False
        elif node.verb == "proceed":
            self._doing(self.mover)
            return self.found.get("result", self.mover)
        elif node.verb == "kernel" and getattr(first, "symbol", None) == "phases":
            for phase in self.game.symbols.phases:
                self._doing(phase)
        elif node.verb == "kernel" and getattr(first, "symbol", None) == "create":
            return frozenset([Place(self.game.symbols.zones["box"], True)] if every else [])
        elif node.verb == "kernel":
            return self.found.anywhere()
        return every

    def _move(self, call: typed.ActionCall, places: Places) -> None:
        """Note each way in which a `move` or a `flip` can take the card."""
        card, is_move = call.arguments[0], call.symbol.key == "move"
        names = [card.symbol] if isinstance(card, typed.Name) else []
        moves: set[Move] = set()
        for start in places - {PRINTED}:
            case = self.found.case(names, start, self.facts)
            case.assume_all(self.at.tests)
            sides = _sides(case, call.arguments[3 if is_move else 1])
            assert start.zone
            for zone in self.found.bodies.zones_of(call.arguments[1]) if is_move else [start.zone]:
                usual = is_move and zone.spec.visibility == "public"
                moves |= {(start, Place(zone, usual if x is None else x)) for x in sides}
        for _, end in moves:
            self.found.add_place(end)
        self.found.add(("each", call.symbol), moves)
        self.found.add(("moves made by", self.mover), moves)
        self._note(moves)
        self._narrow(forget=True)
        for local, known in self.at.names.items():
            self.at.names[local] = known.union(end for start, end in moves if start in known)

    def _note(self, moves: Collection[Move]) -> None:
        self.found.add(("moves", self.mover), moves)
        if isinstance(self.root, typed.Rule) and self.root.timing in ("before", "instead of"):
            self.found.add(("moves", ("before", self.mover)), moves)

    def _doing(self, action: Hashable) -> None:
        self._note(self.found.get("moves", action))
        self._after(action)

    def _after(self, action: Hashable) -> None:
        self._narrow(forget=True)
        self.at.names = {x: self.found.later(places, action) for x, places in self.at.names.items()}


def _sides(case: Case, side: typed.Expression) -> set[bool | None]:
    """Whether a `facing` may be up, down, or left to the zone."""
    match side:
        case typed.Default(_, _, inner):
            return _sides(case, inner)
        case typed.Constant(_, _, word):
            return {word == "up" if word else None}
        case typed.Conditional():
            return {each for branch in case.branches(side) for each in _sides(*branch)}
    return {True, False}
