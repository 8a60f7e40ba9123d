"""Finds where a card can be, and where it can lie when an action, value or choice is given it.

It follows one `Sort` of card through every body, by abstract interpretation. A name, parameter,
variable or result has the places that the card could be in if it is that card, and none if it
cannot be. A body is read again whenever something that it uses has grown.

The sets err on the large side, with one exception. A card in a variable that is `during` or `reset
each` some action is taken to stay where it was stored.
"""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, assert_never

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis import card_conditions
from talespin.language.check.analysis.card_conditions import Case, Facts, Place, Sort, Test
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.builtins import FUNCTIONS, REQUIRES
from talespin.language.check.symbols import Local

Places = frozenset[Place]
Move = tuple[Place, Place]
Root = sym.Action | sym.Value | typed.Rule | typed.Ability

NOWHERE: Places = frozenset()
PRINTED = Place(None, False)
_KEEP_ITEMS = [builtins.INDEX, builtins.JOIN, builtins.LIST_OF, FUNCTIONS["named"]]
_KEEP_ITEMS += [FUNCTIONS[x] for x in ("first", "last", "all_but_first", "reversed", "distinct")]
_LOOP_ROUNDS = 3
_BATCH = 20  # bodies that are read between two tests of whether enough is known


class OutOfSteps(Exception):
    """The game is too large to follow."""


class Bodies:
    """What the analyses of every sort of card share."""

    def __init__(self, flow: Flow, steps: int) -> None:
        self.game, self.flow, self.steps_left = flow.game, flow, steps
        game = self.game
        self.sorts = {card.face: Sort.of(game, card) for card in game.symbols.cards.values()}
        self.owners = {
            line: self.sorts[card.face]
            for card in game.symbols.cards.values()
            for line in game.cards[card.name]
        }
        self.roots: list[Root] = [*game.actions, *game.values]
        self.roots += [*game.every(typed.Rule), *game.every(typed.Ability)]
        self.zones_of = functools.cache(self._zones_of)
        self.cards_in = functools.cache(_cards_in)

    def _zones_of(self, node: typed.Expression) -> Collection[sym.Zone]:
        """The zones that an expression can give."""
        found: set[sym.Zone] = set()
        for origin in self.flow.origins(node):
            match origin:
                case typed.Call(symbol=sym.Zone() as zone):
                    found.add(zone)
                case typed.Call(_, _, member, [card]) if member is builtins.MEMBERS[CARD]["zone"]:
                    for source in self.flow.cards(card):
                        match source:
                            case typed.Call(
                                _, _, builtins.CARDS_OF, [typed.Call(symbol=sym.Zone() as zone)]
                            ):
                                found.add(zone)
                            case _:
                                return [*self.game.symbols.zones]
                case typed.Constant():
                    pass
                case _:
                    return [*self.game.symbols.zones]
        return found


class CardPlaces:
    """The analysis for one sort of card. It goes only as far as `ever` needs."""

    def __init__(self, bodies: Bodies, sort: Sort) -> None:
        self.bodies, self.game, self.sort = bodies, bodies.game, sort
        self._sets: dict[Hashable, frozenset[Any]] = defaultdict(frozenset)
        self._readers: dict[Hashable, dict[Root, None]] = defaultdict(dict)
        self._waiting = dict.fromkeys(bodies.roots)
        self._root: Root | None = None
        self.add_place(Place(self.game.symbols.zones["box"], True))

    def ever(self, test: Callable[[], object]) -> bool:
        """Read on until the test holds, or else to the end. The sets only grow."""
        while not test():
            if not self._waiting:
                return False
            for root in [*itertools.islice(self._waiting, _BATCH)]:
                del self._waiting[root]
                self._root = root
                _Reader(self, root).read()
            self._root = None
        return True

    def get(self, *key: Hashable) -> frozenset[Any]:
        """The places under a key, or the moves under one that starts with `moves`."""
        if self._root:
            self._readers[key][self._root] = None
        return self._sets[key]

    def add(self, key: tuple[Hashable, ...], items: Iterable[Any]) -> None:
        if not self._sets[key].issuperset(items):
            self._sets[key] = self._sets[key].union(items)
            self._waiting |= self._readers[key]

    def add_place(self, place: Place) -> None:
        self.add(("zone", place.zone), [place])
        self.add(("anywhere",), [place])

    def anywhere(self) -> Places:
        return self.get("anywhere")

    def in_force(self, rule: typed.Rule) -> Places:
        """The places that the card reaches in which this rule of its own works."""
        return frozenset(x for x in self.anywhere() if works_at(rule, x))

    def later(self, places: Places, action: Hashable) -> Places:
        """Where it can be once an action, with all its rules, has had the chance to move it."""
        moves: frozenset[Move] = self.get("moves", action) if places else frozenset()
        while more := {end for start, end in moves if start in places} - places:
            places |= more
        return places

    def case(self, names: Collection[Local], place: Place, facts: Facts | None = None) -> Case:
        return Case(self.game, self.sort, names, place, self.bodies.zones_of, {**(facts or {})})


def works_at(rule: typed.Rule, place: Place) -> bool:
    if rule.in_zones:
        return place.zone in rule.in_zones.zones and rule.in_zones.is_up in (None, place.is_up)
    return bool(place.zone and place.zone.spec.in_play and place.is_up)


def _holds_cards(holder: typed.Expression | Local) -> bool:
    return CARD in (holder.type, holder.type.element)


def _cards_in(node: typed.Expression) -> frozenset[object]:
    """What each of its parts that holds cards names, such as a local."""
    parts = (x for x in trees.walk([node]) if isinstance(x, typed.Expression) and _holds_cards(x))
    return frozenset(getattr(each, "symbol", None) for each in parts)


@dataclasses.dataclass
class _Point:
    """What is known at one point of a body."""

    names: dict[Local, Places]
    tests: list[Test]  # that were passed on the way here, since anything last happened

    def copy(self) -> _Point:
        return _Point({**self.names}, [*self.tests])


class _Reader:
    """Reads one body."""

    def __init__(self, found: CardPlaces, root: Root) -> None:
        self.found, self.game, self.root = found, found.game, root
        self.at, self.is_reached = _Point({}, []), True
        self.facts: Facts = {}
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
        cards = {name: x for name, x in action.parameters.items() if _holds_cards(x)}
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
            if _holds_cards(local):
                self.at.names[local] = self.found.get("heard", value, parameter.name)
                if value.shown or not value.layer:  # the kernel and views work these out too
                    self.found.add(("heard", value, parameter.name), self.found.anywhere())
        self.block(formula.lets)
        self.found.add(("result", value), self.places(formula.result))

    def _rule(self, rule: typed.Rule) -> None:
        found, about, names = self.found, rule.symbol, self.at.names
        if (owner := found.bodies.owners.get(rule)) is not None:
            names[rule.this] = found.in_force(rule) if owner == found.sort else NOWHERE
        for local in filter(_holds_cards, rule.event):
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
                self.facts[card_conditions.is_set(read)] = True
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
        if _holds_cards(local):
            self._settle()
            self.at.names[local] = places

    def _set(self, target: typed.Expression, places: Places) -> None:
        self.places(target)
        self._settle(forget=True)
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
        if arm.item and arm.chosen and _holds_cards(arm.item):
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
                self._settle()
                for local, places in self.at.names.items():
                    names[local] |= places
            tests = [x for x in start.tests if all(x in end.tests for end in ends)]
            self.at = _Point({**names}, tests)

    def _loop(self, body: typed.Block, begin_round: Callable[[], object]) -> None:
        def one_round() -> None:
            begin_round()
            self.block(body)

        for _ in range(_LOOP_ROUNDS):
            before = self.at.copy()
            self._one_of([one_round, lambda: None])
            if all(self.at.names[local] <= places for local, places in before.names.items()):
                break

    def _settle(self, forget: bool = False) -> None:
        """Narrow each name by the tests so far, which then `forget` if they may go out of date."""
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
        self._settle(forget=True)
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
        self._settle(forget=True)
        self.at.names = {x: self.found.later(places, action) for x, places in self.at.names.items()}

    # Expressions

    def name(self, local: Local) -> Places:
        """A name from outside this body, or an action's `cause`, may be any card."""
        places = self.at.names[local] if local in self.at.names else self.found.anywhere()
        tests, bodies = self.at.tests, self.found.bodies
        if not (places and any(local in bodies.cards_in(test) for test, _ in tests)):
            return places
        bodies.steps_left -= len(places) * len(tests)
        cases = (self.found.case([local], each, self.facts) for each in places)
        return frozenset(case.place for case in cases if case.assume_all(tests))

    def places(self, node: typed.Expression | None) -> Places:
        """Where the card can be if it is among the expression's cards. It notes any calls too."""
        bodies = self.found.bodies
        bodies.steps_left -= 1
        if bodies.steps_left < 0:
            raise OutOfSteps
        if node is None or not bodies.cards_in(node):
            return NOWHERE
        match node:
            case typed.Name(_, _, local) if _holds_cards(local):
                return self.name(local)
            case typed.Constant(_, kind, face) if kind is CARD and face:
                return frozenset([PRINTED] * (bodies.sorts.get(face) == self.found.sort))
            case typed.Default(_, _, inner):
                return self.places(inner)
            case typed.ListOf(_, _, items):
                return NOWHERE.union(*map(self.places, items))
            case typed.Conditional(_, _, test, then, otherwise):
                self.places(test)
                return self._under(test, True, then) | self._under(test, False, otherwise)
            case typed.Call(_, _, builtins.AND | builtins.OR as joint, [one, other]):
                self.places(one)
                self._under(one, joint is builtins.AND, other)
            case typed.Call():
                places = self._call(node)
                return places if _holds_cards(node) else NOWHERE
        return NOWHERE

    def _under(self, test: typed.Expression, holds: bool, node: typed.Expression) -> Places:
        outer, self.at = self.at, _Point(self.at.names, [*self.at.tests, (test, holds)])
        places = self.places(node)
        self.at = outer
        return places

    def _call(self, node: typed.Call) -> Places:
        symbol, found = node.symbol, self.found
        if node.arguments and isinstance(each := node.arguments[-1], typed.PerItem):
            return self._over_items(node, each)
        given = [*map(self.places, node.arguments)]
        match symbol:
            case builtins.CARDS_OF | builtins.CARD_OF:
                zones = found.bodies.zones_of(node.arguments[0])
                return NOWHERE.union(*(found.get("zone", zone) for zone in zones))
            case sym.Value():
                for parameter, places in zip(symbol.parameters, given, strict=True):
                    found.add(("heard", symbol, parameter.name), places)
                return found.get("result", symbol) if _holds_cards(node) else NOWHERE
            case typed.Formula():
                return found.get("result", self.root)
            case sym.Variable() if _holds_cards(node):
                stored = found.get("stored", symbol)
                is_brief = symbol.during or symbol.spec.reset
                return stored if is_brief or not stored else stored | found.anywhere()
            case builtins.WITHOUT:
                return given[0]
            case _ if symbol is builtins.NAMES["printed_cards"]:
                return frozenset([PRINTED])
            case _ if symbol is FUNCTIONS["meets_requirements"]:
                found.add(("run", REQUIRES), given[0])
            case _ if symbol is FUNCTIONS["allowed"]:
                found.add(("heard", getattr(node.arguments[0], "symbol", ""), "card"), given[1])
            case _ if symbol in _KEEP_ITEMS:
                return NOWHERE.union(*given)
            case _ if symbol is builtins.MEMBERS[CARD]["printed"]:
                return frozenset([PRINTED])
        return found.anywhere() | {PRINTED} if _holds_cards(node) else NOWHERE

    def _over_items(self, node: typed.Call, each: typed.PerItem) -> Places:
        items = self.places(node.arguments[0])
        if _holds_cards(each.item):
            self.at.names[each.item] = items
        places = self.places(each.body)
        if node.symbol is builtins.WHERE:
            item = typed.Name(None, each.item.type, each.item)
            places = self._under(each.body, True, item)
        elif node.symbol not in (builtins.MEMBER_OF_EACH, FUNCTIONS["each"]):
            places = items
        self.at.names.pop(each.item, None)
        return places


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
