"""Which types fit which, and the conversions that a script does not write."""

from __future__ import annotations

from talespin.kernel.types import CARD, CARDS, FLAG, NONE, NUMBER, SEAT, TEXT, UNKNOWN, ZONE, Type
from talespin.language.check import builtins, typed


def converted(value: typed.Expression, expected: Type) -> typed.Expression | None:
    """The expression as one of the expected type, or None if it cannot be."""
    found = value.type
    if found == UNKNOWN and expected.element:
        return typed.ListOf(value.syntax, expected, [])
    if found == expected or UNKNOWN in (found, expected):
        return value
    if found == NONE and expected.admits_none:
        return value
    if found.element and expected.element and UNKNOWN in (found.element, expected.element):
        return value
    return as_list(value) if (found, expected) == (ZONE, CARDS) else None


def as_list(value: typed.Expression) -> typed.Expression:
    """A zone as its cards, and anything else as it is."""
    if value.type != ZONE:
        return value
    return typed.Call(value.syntax, CARDS, builtins.CARDS_OF, [value])


def advice(found: Type, expected: Type, is_fixed: bool) -> str:
    """The end of a message about a value of the wrong type."""
    if found == TEXT and (
        expected.is_enum or expected == NUMBER or (is_fixed and expected == FLAG)
    ):
        return "; leave out the quotes"
    if expected.element == found:
        return "; put it in [brackets]"
    if is_fixed:
        return ""
    found = CARDS if found == ZONE else found
    if found.element == expected:
        return "; take one with `first(...)` or `ask`, or each in turn with `for`"
    if found.element and expected in (NUMBER, FLAG):
        return f"; did you mean `count(...){' > 0' if expected == FLAG else ''}`?"
    if expected == FLAG:
        return "; compare it, as in `... > 0`" if found == NUMBER else "; compare it with `==`"
    if (found, expected) == (SEAT, ZONE):
        return "; name one of its zones, after a dot"
    if (found, expected) == (TEXT, CARD):
        return '; to find a card by its name, write `first(ZONE where it.name == "...")`'
    return ""
