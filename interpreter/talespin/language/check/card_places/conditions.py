"""Works out whether a condition can hold, given that some names are one card in one place.

An answer is true, false, or None where it depends on the rest of the game.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from talespin.kernel.types import CARD, NONE, WINDOW
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import TypedGame
from talespin.language.check.symbols import Local

_ZONE, _FACEUP = (builtins.MEMBERS[CARD][name] for name in ("zone", "faceup"))
_DEEPEST = 4  # values within values
_NEGATIONS = {builtins.NOT_EQUAL: builtins.EQUAL, builtins.NOT_IN: builtins.IN}

Facts = dict[Hashable, bool]  # what is known of other tests, by `_fact`'s key
Test = tuple[typed.Expression, bool]  # a condition, and how it came out


class Place(NamedTuple):
    zone: sym.Zone | None  # None for a card as printed
    is_up: bool


class Sort(NamedTuple):
    """A sort of card: its kind and its timed abilities. Cards of one sort are followed as one."""

    kind: sym.Kind
    timed: frozenset[tuple[str, bool]]  # its timed abilities, and whether a clause names a window

    @staticmethod
    def of(game: TypedGame, card: sym.Card) -> Sort:
        abilities = (x for x in game.cards[card.name] if isinstance(x, typed.Ability))
        found = (
            (x.symbol.name, bool(x.syntax.windows))
            for x in abilities
            if x.symbol and x.symbol.timed
        )
        return Sort(card.kind, frozenset(found))


@dataclasses.dataclass
class Case:
    """Each of `names` is a card of this sort in this place."""

    game: TypedGame
    sort: Sort
    names: Collection[Local]
    place: Place
    zones_of: Callable[[typed.Expression], Collection[sym.Zone]]
    facts: Facts
    zone_names: Mapping[Local, sym.Zone | None] = dataclasses.field(default_factory=dict)
    depth: int = 0

    def assume_all(self, tests: Iterable[Test]) -> bool:
        """Take the tests to have come out so. The result is false if they cannot have."""
        return all(self.assume(*each) for each in tests)

    def assume(self, node: typed.Expression, holds: bool) -> bool:
        if (known := self.truth(node)) is not None:
            return known == holds
        match node:
            case typed.Name(definition=definition) if definition:
                return self.assume(definition, holds)
            case typed.Call(_, _, builtins.NOT, [inner]):
                return self.assume(inner, not holds)
            case typed.Call(_, _, builtins.AND | builtins.OR as joint, [one, other]):
                if (joint is builtins.AND) == holds:
                    return self.assume(one, holds) and self.assume(other, holds)
                open_sides = [x for x in (one, other) if self.truth(x) is None]
                return len(open_sides) != 1 or self.assume(open_sides[0], holds)
        key, is_same = _fact(node)
        self.facts[key] = holds == is_same
        return True

    def truth(self, node: typed.Expression | None) -> bool | None:
        match node:
            case None:
                return True
            case typed.Constant(data=bool(value)):
                return value
            case typed.Name(definition=definition) if definition:
                return self.truth(definition)
            case typed.Call(_, _, builtins.NOT, [inner]):
                return _negated(self.truth(inner))
            case typed.Call(_, _, builtins.AND | builtins.OR as joint, sides):
                decisive, answers = joint is builtins.OR, []
                for side in sides:
                    answers.append(self.truth(side))
                    if answers[-1] is decisive:
                        return decisive
                return None if None in answers else not decisive
            case typed.Conditional():
                return _agreed(case.truth(branch) for case, branch in self.branches(node))
            case typed.Call() if (answer := self._about_the_card(node)) is not None:
                return answer
        if not self.facts:
            return None
        key, is_same = _fact(node)
        return None if key not in self.facts else self.facts[key] == is_same

    def branches(self, node: typed.Conditional) -> list[tuple[Case, typed.Expression]]:
        """Those that can be taken, each with what is then known."""
        found = []
        for holds, branch in ((True, node.then), (False, node.otherwise)):
            case = dataclasses.replace(self, facts={**self.facts})
            found += [(case, branch)] * case.assume(node.condition, holds)
        return found

    def _is_the_card(self, node: typed.Expression) -> bool:
        return isinstance(node, typed.Name) and node.symbol in self.names

    def _about_the_card(self, call: typed.Call) -> bool | None:
        symbol, given = call.symbol, call.arguments
        if isinstance(symbol, builtins.Builtin) and symbol in _NEGATIONS:
            opposite = dataclasses.replace(call, symbol=_NEGATIONS[symbol])
            return _negated(self._about_the_card(opposite))
        if symbol is builtins.EQUAL:
            if is_none(given[1]) and isinstance(getattr(given[0], "symbol", None), sym.Value):
                return self._gives_none(given[0])
            answer = self._is_zone(*given)
            return self._is_zone(*given[::-1]) if answer is None else answer
        if not any(map(self._is_the_card, given)):
            return None
        if isinstance(symbol, sym.Kind):
            return symbol.name in self.sort.kind.lineage
        if isinstance(symbol, sym.Value):
            return self._value(symbol, call, Case.truth)
        if symbol is _FACEUP:
            return self.place.is_up
        if symbol is builtins.IN:
            return self._lies_in(given[1], self.place.zone)
        if symbol in (FUNCTIONS["has"], FUNCTIONS["can"]):
            return None if self._may_have(given) else False
        return None

    def _is_zone(self, one: typed.Expression, other: typed.Expression) -> bool | None:
        """Judge `one == other`, if the first is the card's zone or a name for a known zone."""
        match one:
            case typed.Name(_, _, local) if local in self.zone_names:
                zone = self.zone_names[local]
            case typed.Call(_, _, member, [card]) if member is _ZONE and self._is_the_card(card):
                zone = self.place.zone
            case _:
                return None
        return zone is None if is_none(other) else self._is_one_of(other, zone)

    def _is_one_of(self, node: typed.Expression, zone: sym.Zone | None) -> bool | None:
        if zone is None:
            return None
        if zone.spec.per == "game" and getattr(node, "symbol", None) is zone:
            return True
        return None if zone in self.zones_of(node) else False

    def _lies_in(self, items: typed.Expression, zone: sym.Zone | None) -> bool | None:
        """Judge `card in items`, if they are the cards of a zone, or of each seat's."""
        match items:
            case typed.Call(_, _, builtins.CARDS_OF, [inner]):
                return self._is_one_of(inner, zone) if zone else False
            case typed.Call(_, _, builtins.MEMBER_OF_EACH, [_, typed.PerItem(body=inner)]):
                return self._lies_in(inner, zone) and None
            case typed.Call(_, _, builtins.WHERE, [inner, typed.PerItem(_, _, item, test)]):
                case = dataclasses.replace(self, names=[*self.names, item], facts={**self.facts})
                return False if False in (self._lies_in(inner, zone), case.truth(test)) else None
            case typed.Call(_, _, sym.Value() as value) if self.depth < _DEEPEST:
                result = self.game.values[value][-1].result
                if result and not self.game.modifiers(value):
                    inside = dataclasses.replace(self, names=(), facts={}, depth=self.depth + 1)
                    return inside._lies_in(result, zone)
        return None

    def _may_have(self, given: Sequence[typed.Expression]) -> bool:
        """Whether the card may have the ability that these arguments of `has` or `can` name."""
        ability = getattr(given[0], "symbol", None)
        assert isinstance(ability, sym.Ability)
        name = ability.name
        if not ability.timed:
            return name in self.sort.kind.abilities
        if (name, True) in self.sort.timed:
            return True
        needs_window = any(self.facts.get(is_set(x)) for x in given[2:] if x.type is WINDOW)
        return (name, False) in self.sort.timed and not needs_window

    def _gives_none(self, node: typed.Expression) -> bool | None:
        match node:
            case typed.Call(symbol=sym.Zone()):
                return False
            case typed.Call(symbol=sym.Value() as value):
                return self._value(value, node, Case._gives_none)
            case typed.Conditional():
                return _agreed(case._gives_none(branch) for case, branch in self.branches(node))
        return is_none(node) or None

    def _value(
        self,
        value: sym.Value,
        call: typed.Call,
        judge: Callable[[Case, typed.Expression], bool | None],
    ) -> bool | None:
        """What a value of the card gives, if its formula and each modifier that may apply agree."""
        if self.depth >= _DEEPEST or not any(map(self._is_the_card, call.arguments)):
            return None

        def inside(parameters: Iterable[Local]) -> Case:
            pairs = zip(parameters, call.arguments, strict=True)
            names = [local for local, argument in pairs if self._is_the_card(argument)]
            return dataclasses.replace(
                self, names=names, facts={**self.facts}, depth=self.depth + 1
            )

        formula = self.game.values[value][-1]
        answer = judge(inside(formula.parameters), formula.result) if formula.result else None
        for rule in self.game.modifiers(value):
            if not (rule.formula and rule.formula.result):
                return None
            case = inside(rule.event[1:])
            case.facts |= {} if answer is None else {rule.event[0]: answer}
            if rule.is_standing and case.truth(rule.condition):
                answer = judge(case, rule.formula.result)
            elif not rule.condition or case.assume(rule.condition, True):
                answer = _agreed([answer, judge(case, rule.formula.result)])
        return answer


def is_set(node: typed.Expression) -> Hashable:
    """The key of the fact `node != none`."""
    return "is set", typed.structural_key(node)


def _fact(node: typed.Expression) -> tuple[Hashable, bool]:
    """The key of a test, and whether the test is true when that fact is."""
    match node:
        case typed.Call(_, _, builtins.EQUAL | builtins.NOT_EQUAL as sign, [one, other]):
            if is_none(other):
                return is_set(one), sign is builtins.NOT_EQUAL
    return typed.structural_key(node), True


def is_none(node: typed.Expression) -> bool:
    return node.type is NONE or getattr(node, "symbol", None) is builtins.NAMES["none"]


def _negated(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def _agreed(answers: Iterable[bool | None]) -> bool | None:
    distinct = {*answers}
    return distinct.pop() if len(distinct) == 1 else None
