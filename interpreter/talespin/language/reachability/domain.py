"""Abstract values: everything that an expression might give.

Cards are an `int` with one bit for each pair of a face and a place, which is a zone and a facing.
Any other value is a frozenset, with 0 for `none`, or `TOP` for any number or text. A list is the
value of its items, and may always be empty.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from talespin.language.check import symbols as sym

Value = Any  # an int or a frozenset
# What is known at one point of a body: locals, some variables, and how tests came out.
Env = dict[Hashable, Value]

EMPTY: Value = frozenset()
TOP: Value = frozenset([...])
TRUE: Value = frozenset([True])
FALSE: Value = frozenset([False])
EITHER: Value = TRUE | FALSE
NONE: Value = frozenset([0])  # and the number 0
NO_CARD = 1  # the bit of `none`

_MOST_ITEMS = 12  # that a set of numbers may have before it is `TOP`
_LARGEST_NUMBER = 30
_MOST_ENVS = 4


def one(item: Hashable) -> Value:
    return frozenset([item])


def as_cards(value: Value) -> int:
    """`none` and `[]` have no type, so they are sets even where cards are wanted."""
    return value if type(value) is int else int(bool(value))


def join(first: Value, second: Value) -> Value:
    if type(first) is int or type(second) is int:
        return as_cards(first) | as_cards(second)
    return TOP if ... in first or ... in second else first | second


def join_all(values: Iterable[Value]) -> Value:
    return functools.reduce(join, values, EMPTY)


def numbers(items: Iterable[int]) -> Value:
    """Only a few small numbers are told apart, so that counting comes to an end."""
    found = frozenset(items)
    is_small = len(found) <= _MOST_ITEMS and all(abs(n) <= _LARGEST_NUMBER for n in found)
    return found if is_small else TOP


def is_known(value: Value) -> bool:
    """Whether it is one thing, and not a card, of which there may be copies."""
    return type(value) is not int and len(value) == 1 and ... not in value


def merged(envs: Sequence[Env]) -> Env:
    """What holds in all of them."""
    found, *others = envs
    for env in others:
        found = {key: join(value, env[key]) for key, value in found.items() if key in env}
    return found


def as_one(envs: list[Env]) -> list[Env]:
    """The cases merged into one, or none if there are none."""
    return [merged(envs)] if envs else []


def capped(envs: list[Env]) -> list[Env]:
    """The cases, merged into one if there are too many to follow apart."""
    return envs if len(envs) <= _MOST_ENVS else [merged(envs)]


def without_tests(env: Env) -> Env:
    """Forget how tests came out, since something has happened. Their keys are tuples."""
    return {key: value for key, value in env.items() if type(key) is not tuple}


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Layout:
    """Where each face and place lies in the bits of a value. Zone 0 holds the cards as printed."""

    def __init__(self, symbols: sym.Symbols) -> None:
        self.seats = frozenset(symbols.seats.values()) - {0}
        self.zones: dict[int, tuple[sym.Zone, int]] = {  # by slot, with the owner
            zone.spec.slot + seat: (zone, seat)
            for zone in symbols.zones
            for seat in (self.seats if zone.spec.per == "seat" else [0])
        }
        self.width = len(symbols.cards) + 1
        self.every_face = (1 << self.width) - 2
        self._places = [2 * slot + up for slot in (0, *self.zones) for up in (0, 1)]
        self._copies = sum(1 << self.width * place for place in self._places)
        self.any_card = self.anywhere(self.every_face)
        self.face_up = self.in_zones((0, *self.zones), [True])
        self.in_play = self.in_zones(
            (slot for slot, (zone, _) in self.zones.items() if zone.spec.in_play), [True]
        )
        self.faces = functools.cache(self._faces)
        self.in_zone = functools.cache(lambda slot: self.in_zones([slot]))

    def at(self, faces: int, slot: int, is_up: bool) -> int:
        return (faces & ~NO_CARD) << self.width * (2 * slot + is_up)

    def anywhere(self, faces: int) -> int:
        return (faces & ~NO_CARD) * self._copies | faces & NO_CARD

    def in_zones(self, slots: Iterable[int], facings: Iterable[bool] = (False, True)) -> int:
        places = (self.at(self.every_face, slot, up) for slot in slots for up in facings)
        return functools.reduce(operator.or_, places, 0)

    def _faces(self, cards: int) -> int:
        """One bit for each face, whatever its place."""
        found = 0
        for place in self._places:
            found |= cards >> self.width * place
        return found & (self.every_face | NO_CARD)
