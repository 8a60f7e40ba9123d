"""The sets of places that the analysis fills in, and the bodies that it reads."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import Any

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.card_places.conditions import Case, Facts, Place, Sort
from talespin.language.check.symbols import Local

Places = frozenset[Place]
Move = tuple[Place, Place]
Root = sym.Action | sym.Value | typed.Rule | typed.Ability

NOWHERE: Places = frozenset()
PRINTED = Place(None, False)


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


class PlaceSets:
    """What has been found for one sort of card, and which bodies must be read again."""

    def __init__(self, bodies: Bodies, sort: Sort) -> None:
        self.bodies, self.game, self.sort = bodies, bodies.game, sort
        self._sets: dict[Hashable, frozenset[Any]] = defaultdict(frozenset)
        self._readers: dict[Hashable, dict[Root, None]] = defaultdict(dict)
        self._waiting = dict.fromkeys(bodies.roots)
        self._root: Root | None = None
        self.add_place(Place(self.game.symbols.zones["box"], True))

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


def holds_cards(holder: typed.Expression | Local) -> bool:
    return CARD in (holder.type, holder.type.element)


def _cards_in(node: typed.Expression) -> frozenset[object]:
    """What each of its parts that holds cards names, such as a local."""
    parts = (x for x in trees.walk([node]) if isinstance(x, typed.Expression) and holds_cards(x))
    return frozenset(getattr(each, "symbol", None) for each in parts)
