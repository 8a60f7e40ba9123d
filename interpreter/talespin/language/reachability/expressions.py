"""Works out what an expression can give, and what is known on each side of a test."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, assert_never

from talespin.kernel.types import CARD, FLAG, SEAT, ZONE, Type
from talespin.language import trees
from talespin.language.check import builtins as b
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.check.symbols import Local
from talespin.language.reachability.domain import (
    EITHER,
    EMPTY,
    FALSE,
    NO_CARD,
    NONE,
    TOP,
    TRUE,
    Env,
    Layout,
    Value,
    as_cards,
    bits,
    capped,
    is_known,
    join,
    join_all,
    numbers,
    one,
    without_tests,
)
from talespin.language.reachability.solver import Solver

Cases = list[tuple[Value, Env]]  # each result, with what is known when it comes about

# The cells that are not variables.
PLACES = "places"  # where each card can be
BECOMES = "becomes"  # each pair of a face and the faces that it can turn into
CONTROLLERS = "controllers"  # each pair of a face and a seat that is given control of it

_F, _OF_CARD = b.FUNCTIONS, b.MEMBERS[CARD]
_SUMS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC = {b.ON_NUMBERS[sign]: function for sign, function in _SUMS.items()}
_OPPOSITES = {b.NOT_EQUAL: b.EQUAL, b.NOT_IN: b.IN}
_SOME_ITEMS = [_F[x] for x in ("all_but_first", "reversed", "distinct", "sorted")]
_SOME_ITEMS += [_F["all_best"], _F["all_worst"], b.WITHOUT]
_ONE_ITEM = [_F["first"], _F["last"], _F["best"], _F["worst"], b.INDEX]
_PRINTED_ON_CARDS = [_OF_CARD["name"], _OF_CARD["kind"]]
_PURE = {*_ARITHMETIC, *_OPPOSITES, *_OPPOSITES.values(), *_PRINTED_ON_CARDS}
_PURE |= {b.NAMES["none"], b.NAMES["player_count"]}
_ZONE_TRAITS = {
    _F["is_public"]: lambda spec: spec.visibility == "public",
    _F["is_in_play"]: lambda spec: spec.in_play,
    _F["is_in_transit"]: lambda spec: spec.in_transit,
}
_MOST_CASES = 64  # into which one test is split by the values of its names


class Evaluator(Solver):
    """The parts that need rules are left to `rules`."""

    def __init__(self, game: TypedGame, scoped: Sequence[sym.Variable]) -> None:
        super().__init__()
        self.game, self.symbols = game, game.symbols
        self.layout = Layout(game.symbols)
        self.cards = {card.face: card for card in game.symbols.cards.values()}
        self.scoped = scoped  # see `scoping`
        self._names = functools.cache(self._names_in)
        self._key_of = functools.cache(typed.structural_key)
        self.locals_read = functools.cache(lambda node: typed.locals_read([node]))
        self._symbols_in = functools.cache(
            lambda node: {getattr(each, "symbol", None) for each in trees.walk([node])}
        )
        self._printed = functools.cache(self._printed_on)
        self._by_face: dict[Hashable, tuple[int, int]] = {}

    def call_cases(self, node: typed.Call, env: Env) -> Cases | None:
        """The cases of a value, or of a built-in about abilities or rules. Otherwise None."""
        raise NotImplementedError

    # Values

    def top(self, kind: Type) -> Value:
        """Every value of a type."""
        kind = kind.element or kind
        if kind is CARD:
            return self.layout.any_card | NO_CARD
        if kind.is_enum:
            return frozenset(self.symbols.enums.get(kind.name, [...])) | NONE
        slots = frozenset(range(max(self.layout.zones) + 1))
        return {FLAG: EITHER, SEAT: self.layout.seats | NONE, ZONE: slots}.get(kind, TOP)

    def constant(self, data: Any, kind: Type) -> Value:
        if kind.element:
            return join_all(self.constant(each, kind.element) for each in data or ())
        if kind is CARD:
            return self.layout.anywhere(1 << data) & (self.layout.in_zone(0) | NO_CARD)
        return one(bool(data) if kind is FLAG else data)

    def anywhere(self, cards: Value) -> int:
        """The same cards at some later time, when they may have moved or shown another face."""
        faces = self.layout.faces(as_cards(cards))
        for group in _interchangeable(self.read(BECOMES)):
            faces |= group if group & faces else 0
        return self.layout.anywhere(faces)

    def at_any_time(self, value: Value) -> Value:
        """A value that is stored and read later, when any cards in it may have moved."""
        return self.anywhere(value) if type(value) is int else value

    def placed(self, cards: Value) -> int:
        """These cards, less the places that they never reach."""
        return as_cards(self.read(PLACES, as_cards(cards)))

    def slots(self, cards: Value) -> frozenset[int]:
        """The zones that these cards can be in."""
        placed, layout = self.placed(cards), self.layout
        there = (x for x in (0, *layout.zones) if placed & layout.in_zone(x))
        return frozenset([*there, *[0] * (placed & NO_CARD)])

    def controllers(self, cards: int) -> frozenset[int]:
        faces = self.layout.faces(cards)
        return frozenset(seat for face, seat in self.read(CONTROLLERS) if faces >> face & 1)

    def owner(self, slot: int) -> int:
        return self.layout.zones[slot][1] if slot in self.layout.zones else 0

    def value(self, node: typed.Expression, env: Env) -> Value:
        self.steps += 1
        match node:
            case typed.Name():
                return env[node.symbol] if node.symbol in env else self.top(node.type)
            case typed.Call() | typed.Conditional():
                if isinstance(node, typed.Conditional) or node.type is FLAG:
                    return join_all(value for value, _ in self.cases(node, env))
                return self._call(node, env)
            case typed.Constant():
                return self.constant(node.data, node.type)
            case typed.Default():
                return self.value(node.value, env)
            case typed.ListOf():
                return join_all(self.value(each, env) for each in node.items)
            case typed.Word() | typed.PerItem():
                return EMPTY
        assert_never(node)

    def _call(self, node: typed.Call, env: Env) -> Value:
        symbol = node.symbol
        if (cases := self.call_cases(node, env)) is not None:
            return join_all(value for value, _ in cases)
        if node.arguments and isinstance(each := node.arguments[-1], typed.PerItem):
            return self._over_items(node, each, env)
        given = [self.value(each, env) for each in node.arguments]
        match symbol:
            case sym.Option():
                return self.constant(symbol.value, symbol.type)
            case sym.Field() | sym.Kind():
                self.mark("read", symbol)
                return self._printed(symbol, self.layout.faces(as_cards(given[0])))
            case sym.Zone():
                return frozenset(symbol.spec.slot + seat for seat in (given[0] if given else [0]))
            case sym.Variable():
                return self._variable(symbol, given, env)
            case b.Builtin():
                return self._built_in(node, symbol, given, env)
        return self.top(node.type)

    def _printed_on(self, what: sym.Field | sym.Kind | b.Builtin, faces: int) -> Value:
        def read(card: sym.Card | None) -> Value:
            if isinstance(what, sym.Field):
                if card is None:
                    return join(*(self.constant(x, what.type) for x in (what.default, 0)))
                return self.constant(card.fields[what.name], what.type)
            if isinstance(what, sym.Kind):
                return one(bool(card and what.name in card.kind.lineage))
            return one((card if what.name == "name" else card.kind).name) if card else NONE

        return join_all(read(self.cards.get(face)) for face in bits(faces))

    def partners(self, variable: sym.Variable, env: Env) -> list[sym.Variable]:
        """The scoped variables that are reset with this one. It is stored by their values."""
        reset = variable.spec.reset
        return [x for x in self.scoped if x.spec.reset == reset and x in env] if reset else []

    def _variable(self, variable: sym.Variable, given: Sequence[Value], env: Env) -> Value:
        spec = variable.spec
        if variable in env:
            return env[variable]
        cells = [(variable, seat) for seat in (given[0] if spec.per == "seat" else [0])]
        for cell in cells:
            self.mark("read", cell)
        stored = [*map(self.read, cells)]
        if self.partners(variable, env):
            stored = [
                self.read((*cell, then))
                for cell in cells
                for then in self.read((variable, "scopes"))
                if all(not seat or seat in env[other] for other, seat in then)
            ]
        found = join_all([self.constant(spec.default, spec.type), *stored])
        if variable is self.symbols.variables["active"]:
            # It is `none` only once every seat is out of the game.
            out = self.symbols.variables["eliminated"]
            return found if any(self.read((out, x)) for x in self.layout.seats) else found - NONE
        if spec.per == "seat" and 0 in given[0]:
            found = join(found, self.constant(0, spec.type))
        return self.at_any_time(found)

    def _built_in(self, node: typed.Call, what: b.Builtin, given: list[Value], env: Env) -> Value:
        layout, first = self.layout, given[0] if given else EMPTY
        if what in _OPPOSITES:
            return _negated(self._built_in(node, _OPPOSITES[what], given, env))
        if what is b.EQUAL:  # two lists with the same possible items may differ
            return EITHER if any(x.type.element for x in node.arguments) else _equal(*given)
        if what is b.IN:
            return self._includes(node.arguments[1], first, given[1], env)
        if what is b.CARDS_OF or what is b.CARD_OF:
            found = self.placed(sum(layout.in_zone(x) for x in first if x in layout.zones))
            for slot in () if found else first:
                self.mark("empty", slot)
            return found | (what is b.CARD_OF)
        if what in _ARITHMETIC or (what in (_F["min"], _F["max"]) and given[1:]):
            if any(... in each for each in given) or len(given) > 2:
                return self.top(node.type)
            function = _ARITHMETIC.get(what) or (min if what is _F["min"] else max)
            results = itertools.starmap(function, itertools.product(*given))
            return frozenset(results) if node.type is FLAG else numbers(results)
        if what in (_F["count"], _F["sum"], _F["min"], _F["max"]):
            return TOP if first else NONE
        if what is _F["any"]:
            return EITHER if first else FALSE
        if what in _SOME_ITEMS or what in _ONE_ITEM:
            return self._taken(node, first)
        if what is b.JOIN or what is _F["named"]:
            return join_all(given)
        if what is b.LIST_OF:
            return first & ~NO_CARD if type(first) is int else first - NONE
        if what in _ZONE_TRAITS and first <= layout.zones.keys():
            return frozenset(_ZONE_TRAITS[what](layout.zones[x][0].spec) for x in first)
        if what is _F["clockwise"] or what is b.NAMES["every_seat"]:
            return layout.seats
        if what is b.NAMES["printed_cards"]:
            return layout.in_zone(0)
        if what is b.NAMES["player_count"]:
            return one(self.symbols.players)
        if what is b.NAMES["none"]:
            return NONE
        if what is b.NAMES["true"] or what is b.NAMES["false"]:
            return one(what.name == "true")
        if what is b.MEMBERS[SEAT]["automatic"]:
            return frozenset(seat in self.symbols.automatic_seats for seat in first)
        if what is b.MEMBERS[ZONE]["owner"]:
            return frozenset(map(self.owner, first))
        if _OF_CARD.get(what.name) is what:
            return self._of_card(node, what, as_cards(first))
        return self.top(node.type)

    def _of_card(self, node: typed.Call, member: b.Builtin, cards: int) -> Value:
        layout = self.layout
        if member in _PRINTED_ON_CARDS:
            return self._printed(member, layout.faces(cards))
        if member.name == "zone":
            return self.slots(cards)
        if member.name == "faceup":
            placed = self.placed(cards)
            sides = ((True, placed & layout.face_up), (False, placed & ~layout.face_up))
            return frozenset(side for side, some in sides if some)
        if member.name == "controller":  # which a rule may read as it last was
            cards = self.anywhere(cards)
            return frozenset(map(self.owner, self.slots(cards))) | self.controllers(cards)
        return self.anywhere(cards) if member.name == "printed" else self.top(node.type)

    def _taken(self, node: typed.Call, items: Value) -> Value:
        """Some items of a list, or one of them, which is the default if the list is empty."""
        return items if node.type.element else join(items, self.constant(0, node.type))

    def _includes(self, source: typed.Expression, item: Value, items: Value, env: Env) -> Value:
        if not items or _equal(item, items) == FALSE:
            return FALSE
        certain: Iterable[Value] = ()
        if isinstance(source, typed.ListOf):
            certain = (self.value(each, env) for each in source.items)
        elif isinstance(source, typed.Call) and isinstance(source.symbol, sym.Field):
            faces = self.layout.faces(as_cards(self.value(source.arguments[0], env)))
            certain = map(one, items if faces.bit_count() == 1 else ())
        elif isinstance(source, typed.Call) and isinstance(source.symbol, sym.Option):
            certain = map(one, items)
        return TRUE if is_known(item) and item in certain else EITHER

    def _over_items(self, node: typed.Call, each: typed.PerItem, env: Env) -> Value:
        symbol, items = node.symbol, self.value(node.arguments[0], env)
        inner = {**env, each.item: items}
        if symbol is b.WHERE or symbol is _F["any"] or symbol is _F["all"]:
            yes, no = self.split(each.body, [inner] if items else [])
            if symbol is b.WHERE:
                return join_all(x[each.item] for x in yes)
            return (EITHER if yes else FALSE) if symbol is _F["any"] else EITHER if no else TRUE
        answers = self.value(each.body, inner) if items else EMPTY
        if symbol is b.MEMBER_OF_EACH or symbol is _F["each"]:
            return answers
        if symbol in _SOME_ITEMS or symbol in _ONE_ITEM:
            return self._taken(node, items)
        return NONE if symbol is _F["sum"] and answers <= NONE else self.top(node.type)

    # Tests

    def split(self, test: typed.Expression | None, envs: list[Env]) -> tuple[list[Env], list[Env]]:
        """The cases in which a test can hold, and those in which it can fail."""
        self.steps += 1
        match test:
            case None:
                return envs, []
            case typed.Call(symbol=b.NOT):
                return self.split(test.arguments[0], envs)[::-1]
            case typed.Call(symbol=b.AND):
                yes, early = self.split(test.arguments[0], envs)
                yes, late = self.split(test.arguments[1], yes)
                return yes, capped(early + late)
            case typed.Call(symbol=b.OR):
                early, no = self.split(test.arguments[0], envs)
                late, no = self.split(test.arguments[1], no)
                return capped(early + late), no
        found = [case for env in envs for case in self.cases(test, env)]
        return capped([e for v, e in found if True in v]), capped(
            [e for v, e in found if False in v]
        )

    def cases(self, node: typed.Expression, env: Env) -> Cases:
        """Each result that an expression can give, with what is known if it does."""
        match node:
            case typed.Default():
                return self.cases(node.value, env)
            case typed.Conditional():
                yes, no = self.split(node.condition, [env])
                ways = [*((node.then, x) for x in yes), *((node.otherwise, x) for x in no)]
                return [case for way in ways for case in self.cases(*way)]
            case typed.Call(symbol=b.NOT | b.AND | b.OR):
                yes, no = self.split(node, [env])
                return [*((TRUE, x) for x in yes), *((FALSE, x) for x in no)]
            case typed.Name() if node.type is FLAG and node.symbol in env:
                return [(one(x), {**env, node.symbol: one(x)}) for x in env[node.symbol]]
            case typed.Call() if node.type is FLAG:
                return self._consistent_cases(node, env)
            case typed.Call() if (cases := self.call_cases(node, env)) is not None:
                return cases
        return [(self.value(node, env), env)]

    def _consistent_cases(self, node: typed.Call, env: Env) -> Cases:
        """A test that could go either way goes the same way again, until something happens."""
        key, found = self._key_of(node), Cases()
        for answers, inner in self._test(node, env):
            answers &= inner.get(key, EITHER)
            if len(answers) == 2:
                found += [(each, {**inner, key: each}) for each in (TRUE, FALSE)]
            elif answers:
                found.append((answers, inner))
        return found

    def _test(self, node: typed.Call, env: Env) -> Cases:
        small, cards, is_printed = self._names(node)
        open_names = [x for x in small if len(env.get(x, ())) > 1]
        size = functools.reduce(operator.mul, (len(env[x]) for x in open_names), 1)
        if open_names and size <= _MOST_CASES:
            each = ({**env, open_names[0]: one(x)} for x in env[open_names[0]])
            return [case for inner in each for case in self._test(node, inner)]
        if (cases := self.call_cases(node, env)) is not None:
            return cases
        symbol, given = node.symbol, node.arguments
        if is_printed and cards and all(x in env for x in cards):
            return self._face_by_face(node, cards, env)
        if symbol in (b.EQUAL, b.NOT_EQUAL) and given[0].type is ZONE:
            found = [(_equal(v, self.value(given[1], e)), e) for v, e in self.cases(given[0], env)]
            return found if symbol is b.EQUAL else [(_negated(v), e) for v, e in found]
        answer = self._call(node, env)
        if answer != EITHER:
            return [(answer, env)]
        if symbol is _OF_CARD["faceup"]:
            up, down = self.layout.face_up, ~self.layout.face_up
            return [(TRUE, narrowed(env, given[0], up)), (FALSE, narrowed(env, given[0], down))]
        if symbol in (*_OPPOSITES, *_OPPOSITES.values()) and given[0].type is CARD:
            left, right = (as_cards(self.value(each, env)) for each in given)
            same, other = narrowed(env, given[0], right), env
            if symbol in (b.EQUAL, b.NOT_EQUAL):
                same = narrowed(same, given[1], left)
                other = narrowed(env, given[0], ~NO_CARD) if right == NO_CARD else env
            return [(one(symbol not in _OPPOSITES), same), (one(symbol in _OPPOSITES), other)]
        return [(answer, env)]

    def _face_by_face(self, node: typed.Call, names: Sequence[Local], env: Env) -> Cases:
        """Try each face in turn, for a test that reads only what is printed on some cards."""
        layout = self.layout
        name = max(names, key=lambda each: layout.faces(as_cards(env[each])).bit_count())
        cards, others = as_cards(env[name]), self.locals_read(node).keys() - {name}
        key = node, name, *((x, env.get(x)) for x in others)
        yes, no = self._by_face.get(key, (0, 0))
        for face in bits(layout.faces(cards) & ~(yes | no)):
            answer = self._call(node, {**without_tests(env), name: 1 << face})
            yes, no = yes | (True in answer) << face, no | (False in answer) << face
        self._by_face[key] = yes, no
        for symbol in self._symbols_in(node):
            self.mark("read", symbol)
        sides = ((TRUE, cards & layout.anywhere(yes)), (FALSE, cards & layout.anywhere(no)))
        return [(answer, {**env, name: some}) for answer, some in sides if some]

    def _names_in(self, test: typed.Call) -> tuple[list[Hashable], list[Local], bool]:
        """Its names with few values, its cards, and whether it reads only what is printed."""
        names, parts = typed.locals_read([test]), [*trees.walk([test])]
        symbols = [each.symbol for each in parts if isinstance(each, typed.Call)]
        small: list[Hashable] = [x for x in names if x.type in (SEAT, ZONE) or x.type.is_enum]
        small += [each for each in symbols if each in self.scoped]
        printed = [
            x for x in symbols if isinstance(x, sym.Field | sym.Kind) or x in _PRINTED_ON_CARDS
        ]
        is_pure = all(x in _PURE or x in printed or isinstance(x, sym.Option) for x in symbols)
        is_about_cards = any(x.type is CARD for x in test.arguments) and test.symbol in _PURE
        cards = [each for each in names if each.type is CARD]
        return small, cards, bool(printed) and is_pure and not is_about_cards


def narrowed(env: Env, card: typed.Expression, mask: int) -> Env:
    """The environment in which `card`, if it is a local, is one of the cards in the mask."""
    if isinstance(card, typed.Name) and card.symbol in env:
        return {**env, card.symbol: as_cards(env[card.symbol]) & mask}
    return env


def _equal(left: Value, right: Value) -> Value:
    if type(left) is int or type(right) is int:
        left, right = as_cards(left), as_cards(right)
        return TRUE if left == right == NO_CARD else EITHER if left & right else FALSE
    if ... in left or ... in right:
        return EITHER
    return FALSE if left.isdisjoint(right) else TRUE if len(left | right) == 1 else EITHER


def _negated(flag: Value) -> Value:
    return frozenset(not each for each in flag)


@functools.lru_cache(maxsize=8)
def _interchangeable(changes: frozenset[tuple[int, int]]) -> list[int]:
    """The groups of faces that one card can show at different times."""
    groups: list[int] = []
    for face, others in changes:
        linked = 1 << face | others
        joined = linked | sum(each for each in groups if each & linked)
        groups = [each for each in groups if not each & linked] + [joined]
    return groups
