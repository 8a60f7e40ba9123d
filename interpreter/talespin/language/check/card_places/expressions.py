"""Works out where the card can be if it is among the cards that an expression gives."""

from __future__ import annotations

import dataclasses

from talespin.kernel.types import CARD
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import FUNCTIONS, REQUIRES
from talespin.language.check.card_places.conditions import Facts, Test
from talespin.language.check.card_places.sets import (
    NOWHERE,
    PRINTED,
    OutOfSteps,
    Places,
    PlaceSets,
    Root,
    holds_cards,
)
from talespin.language.check.symbols import Local

_KEEP_ITEMS = [builtins.INDEX, builtins.JOIN, builtins.LIST_OF, FUNCTIONS["named"]]
_KEEP_ITEMS += [FUNCTIONS[x] for x in ("first", "last", "all_but_first", "reversed", "distinct")]


@dataclasses.dataclass
class Point:
    """What is known at one point of a body."""

    names: dict[Local, Places]
    tests: list[Test]  # that were passed on the way here, since anything last happened

    def copy(self) -> Point:
        return Point({**self.names}, [*self.tests])


class ExpressionReader:
    def __init__(self, found: PlaceSets, root: Root) -> None:
        self.found, self.game, self.root = found, found.game, root
        self.at = Point({}, [])
        self.facts: Facts = {}

    def name(self, local: Local) -> Places:
        """The places of a local. One from outside this body, or `cause`, may be any card."""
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
            case typed.Name(_, _, local) if holds_cards(local):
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
                return places if holds_cards(node) else NOWHERE
        return NOWHERE

    def _under(self, test: typed.Expression, holds: bool, node: typed.Expression) -> Places:
        outer, self.at = self.at, Point(self.at.names, [*self.at.tests, (test, holds)])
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
                return found.get("result", symbol) if holds_cards(node) else NOWHERE
            case typed.Formula():
                return found.get("result", self.root)
            case sym.Variable() if holds_cards(node):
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
        return found.anywhere() | {PRINTED} if holds_cards(node) else NOWHERE

    def _over_items(self, node: typed.Call, each: typed.PerItem) -> Places:
        items = self.places(node.arguments[0])
        if holds_cards(each.item):
            self.at.names[each.item] = items
        places = self.places(each.body)
        if node.symbol is builtins.WHERE:
            item = typed.Name(None, each.item.type, each.item)
            places = self._under(each.body, True, item)
        elif node.symbol not in (builtins.MEMBER_OF_EACH, FUNCTIONS["each"]):
            places = items
        self.at.names.pop(each.item, None)
        return places
