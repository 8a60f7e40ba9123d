"""Writes the script that is added to a game to rate its cards: the blanks, and the dealing.

A game is given its cards by variables, which are set before it starts. `CARD` is the card that a
seat has yet to get. It comes as the seat's first turn from `TURN` on begins. With `AT_ONCE`, every
seat's comes as `TURN` begins.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from talespin.errors import Source
from talespin.kernel.program import Entry, ZoneSpec
from talespin.kernel.types import FLAG
from talespin.language.check import symbols as sym
from talespin.language.syntax import keywords
from talespin.loading.game import Part
from talespin.loading.sheets.cells import literal
from talespin.rating import declarations
from talespin.rating.playouts import Playouts

CARD, TURN, AT_ONCE = "talespin_rate_card", "talespin_rate_turn", "talespin_rate_at_once"
_VARIABLES = [
    f"variable {CARD} of each seat: Card",
    f"variable {TURN}: Number",
    f"variable {AT_ONCE}: Flag",
]


def part(name: str, lines: Iterable[str]) -> Part:
    return Part(name, "cards", (Source(name, "\n".join([*lines, ""])),))


def leaving_out(cards: Iterable[str]) -> list[str]:
    return [f"amend card {text(name)}: copies = 0" for name in cards]


def blank(name: str, kind: str, fields: Mapping[sym.Field, Any]) -> str:
    given = (f", {field.name} = {literal(value, field.type)}" for field, value in fields.items())
    return f"card {text(name)} is {kind}: copies = 0{''.join(given)}"


def replacing_in_set_up() -> list[str]:
    """The seat's card takes the place of any other of its kind that set-up gives the seat."""
    given = f"destination.owner.{CARD}"
    return [
        *_VARIABLES,
        f"instead of move if (turn_number == 0 and origin == box and {given} != none",
        f"    and card.kind == {given}.kind and card.name != {given}.name):",
        f"  create {given} into destination",
    ]


def dealing(kinds: Iterable[str], playouts: Playouts, declared: Entry | None) -> list[str]:
    lines = [
        *_VARIABLES,
        f"before turn if turn_number >= {TURN}:",
        f"  for seat in every_seat where it.{CARD} != none and (it == who or {AT_ONCE}):",
        f"    let card = seat.{CARD}",
        f"    set seat.{CARD} = none",
    ]
    return [*lines, *_deal(kinds, playouts, declared)]


def dealing_at_once(
    kinds: Mapping[str, str], seat: str, playouts: Playouts, declared: Entry | None
) -> list[str]:
    """One seat gets each card as the first turn begins. `kinds` is by the card's name."""
    return [
        "before turn if turn_number == 1:",
        f"  let seat = {seat}",
        f"  for card in [{', '.join(f'named({text(name)})' for name in kinds)}]:",
        *_deal(dict.fromkeys(kinds.values()), playouts, declared),
    ]


def _deal(kinds: Iterable[str], playouts: Playouts, declared: Entry | None) -> list[str]:
    """The body of a loop, which gives `seat` a copy of `card`."""
    lines = []
    if declared and declared.result != FLAG:
        return [f"    {declarations.DEAL} card by seat"]
    if declared:
        lines += [
            f"    let is_dealt = {declarations.DEAL} card by seat",
            "    if is_dealt: continue",
        ]
    for kind in kinds:
        zone, pile = playouts.usual_zone(kind), playouts.pile(kind)
        assert zone
        lines += [
            f"    if card is {kind}:",
            f"      let dealt = create card into {_of(pile or zone)}",
        ]
        if pile:  # so that the other seats do not know what was dealt
            lines.append(f"      shuffle {_of(pile)}")
        if pile or zone.visibility == "hidden":
            lines.append(f"      move dealt to {_of(zone)} at 1")
    return lines


def _of(zone: ZoneSpec) -> str:
    return f"seat.{zone.name}" if zone.per == "seat" else zone.name


def text(value: str) -> str:
    return f'"{keywords.quoted(value)}"'
