"""Putting values into words, and the log that each seat keeps.

A line is worded separately for every seat as it happens, naming only the cards that the seat
knows at that moment. Reader 0 is the whole story, with every card named.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.kernel.builtins import charge_text
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, SEAT, TEXT, ZONE, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

# Lines newest first, as (earlier, line, turn number), so that clones share their past.
Log = tuple[Any, str, int] | None


class Slot(NamedTuple):
    """A gap in a template. With `units`, a number is followed by the singular or the plural."""

    type: Type
    units: tuple[str, str] | None = None


Template = Sequence[str | Slot]


def spell(state: State, value: Any, kind: Type) -> str:
    """A value as choices and scenarios write it, whoever may know it."""
    program = state.program
    if kind == CARD:
        return program.face_names[state.faces[int(value)]]
    if kind == SEAT:
        return program.seat_names[int(value)]
    if kind == NUMBER:
        return str(value)
    if kind == FLAG:
        return "true" if value else "false"
    if kind == TEXT:
        return str(value or "")
    return "none" if not value else program.zones[value].name if kind == ZONE else str(value)


def listing(items: Sequence[str]) -> str:
    if len(items) < 2:
        return items[0] if items else "nothing"
    return f"{', '.join(items[:-1])} and {items[-1]}"


def describe(state: State, value: Any, kind: Type, reader: int) -> str:
    """A value as it reads in a sentence, naming only the cards that the reader knows."""
    if kind in (CARD, CARDS):
        return _describe_cards(state, value if kind == CARDS else [value], reader)
    if kind.element:
        return _charged_listing(
            state, [describe(state, item, kind.element, reader) for item in value]
        )
    if kind == SEAT:
        title = state.program.values["title"].function
        return str(title(state, value) or spell(state, value, kind)) if value else "nobody"
    if kind == ZONE:
        zone = state.program.zones[value]
        holder = f"{describe(state, zone.owner, SEAT, reader)}'s" if zone.owner else "the"
        return f"{holder} {zone.spec.name.replace('_', ' ')}"
    text = spell(state, value, kind)
    return text.replace("_", " ") if kind.is_enum else text


def _describe_cards(state: State, cards: list[int], reader: int) -> str:
    cards = [card for card in cards if card]
    seen = [spell(state, c, CARD) for c in cards if not reader or state.known[c] >> reader & 1]
    unseen = len(cards) - len(seen)
    if unseen:
        other = "other " if seen else ""
        one = "another card" if seen else "a card"
        seen.append(one if unseen == 1 else f"{unseen} {other}cards")
    return _charged_listing(state, seen)


def _charged_listing(state: State, items: Sequence[str]) -> str:
    if len(items) > 1:
        charge_text(state, sum(map(len, items)))
    return listing(items)


def word(state: State, template: Template, values: Sequence[Any], reader: int) -> str:
    """The template with its gaps filled in, for one reader."""
    remaining = iter(values)
    parts: list[str] = []
    for part in template:
        if isinstance(part, str):
            ends_sentence = parts and parts[-1].endswith(("!", "?", "."))  # as a card's name may
            parts.append(part.removeprefix(".") if ends_sentence else part)
            continue
        value = next(remaining)
        text = describe(state, value, part.type, reader)
        parts.append(f"{text} {part.units[value != 1]}" if part.units else text)
    charge_text(state, sum(map(len, parts)))
    return "".join(parts)


def say(state: State, template: Template, values: Sequence[Any], audience: int | None) -> None:
    """Add a line to every log, or only to one seat's and the whole story."""
    logs, turn = list(state.logs), turn_number(state)
    for reader in range(len(logs)):
        if audience is None or reader in (0, audience):
            line = word(state, template, values, reader)
            opens_with_card = template and template[0] in (Slot(CARD), Slot(CARDS))
            line = line[:1].upper() + line[1:] if opens_with_card else line
            logs[reader] = (logs[reader], line, turn)
    state.logs = tuple(logs)
    if state.observer:
        state.observer.logged(state)


def turn_number(state: State) -> int:
    return int(state.variables[state.program.variables["turn_number"].slot])


def log_lines(state: State, seat: int = 0, since: State | None = None) -> Iterator[str]:
    """A seat's log, newest line first, back to an earlier state. Seat 0 sees every card named."""
    log, end = state.logs[seat], since.logs[seat] if since else None
    while log and log is not end:
        log, line, _ = log
        yield line


def turn_starts(state: State, reader: int) -> list[int]:
    """The index in a reader's log of the first line of each turn."""
    turns = []
    log = state.logs[reader] if state.logs else None
    while log:
        log, _, turn = log
        turns.append(turn)
    pairs = itertools.pairwise([0, *reversed(turns)])
    return [index for index, (before, turn) in enumerate(pairs) if turn != before]


_last_read: dict[int, tuple[object, list[str]]] = {}  # by reader: a log, and all its lines


def read_log(state: State, reader: int) -> list[str]:
    """A log is usually read again when it has grown a little, so only the new lines are walked."""
    newest = log = state.logs[reader] if state.logs else None
    known, earlier = _last_read.get(reader, (None, []))
    lines = []
    while log is not known and log:
        log, line, _ = log
        lines.append(line)
    lines = earlier + lines[::-1] if log else lines[::-1]
    _last_read[reader] = newest, lines
    return lines[:]
