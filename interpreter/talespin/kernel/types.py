"""The types of script values, shared by the checker and by everything that shows a value."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Type:
    """There is one object for each type, so that comparing them costs nothing."""

    name: str
    element: Type | None = None
    is_enum: bool = False

    def __str__(self) -> str:
        return f"[{self.element}]" if self.element else self.name

    @property
    def default(self) -> Any:
        """What a field or variable of this type holds until it is given something."""
        if self.element:
            return []
        return False if self == FLAG else 0

    @property
    def admits_none(self) -> bool:
        return self.is_enum or self in (CARD, SEAT, ZONE, TEXT, NONE)

    @property
    def spoken(self) -> str:
        """The type as a message names it."""
        if self.element:
            return "a list" if self.element == UNKNOWN else f"a list of {self.element.name}s"
        return _SPOKEN.get(self.name) or ("an " if self.name[0] in "AEIOU" else "a ") + self.name


@functools.cache
def list_of(element: Type) -> Type:
    return Type("list", element)


@functools.cache
def enum(name: str) -> Type:
    return Type(name, is_enum=True)


NUMBER = Type("Number")
FLAG = Type("Flag")
TEXT = Type("Text")
CARD = Type("Card")
SEAT = Type("Seat")
ZONE = Type("Zone")
NONE = Type("none")
UNKNOWN = Type("unknown")  # fits anywhere: the type of `[]`'s items, and of a reported fault
CARDS = list_of(CARD)
SEATS = list_of(SEAT)
KEYWORD = enum("Keyword")
PHASE = enum("Phase")
WINDOW = enum("Window")

_SPOKEN = {
    "Number": "a number",
    "Flag": "true or false",
    "Text": "text",
    "Card": "a card",
    "Seat": "a seat",
    "Zone": "a zone",
    "none": "none",
}
