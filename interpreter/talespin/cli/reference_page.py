"""Lays out the reference that `talespin rules` prints, whole or in part."""

from __future__ import annotations

import dataclasses
import textwrap
from collections.abc import Iterator, Sequence

from talespin.cli import reference
from talespin.cli.reference import Entry, Section
from talespin.errors import SetupError, did_you_mean
from talespin.language.syntax import nodes
from talespin.loading import Game, files
from talespin.loading.customisations import list_changes
from talespin.loading.names import find_name
from talespin.loading.tables import Table
from talespin.presentation.paths import shortened

_WIDTH = 80


def whole(game: Game, table: Table) -> list[str]:
    sections = reference.sections(game.symbols)
    return [
        *_header(game, list_changes(game, table)),
        *_listed(sections),
        *_footer(sections),
    ]


def about(game: Game, words: Sequence[str]) -> list[str]:
    sections = reference.sections(game.symbols)
    return [line for word in words for line in _look_up(game, sections, word)]


def _wrapped(text: str, indent: int = 0, hang: int = 0) -> list[str]:
    first, rest = " " * indent, " " * (indent + hang)
    return textwrap.TextWrapper(_WIDTH, first, rest, break_on_hyphens=False).wrap(text)


def _header(game: Game, changes: Sequence[str]) -> Iterator[str]:
    allowed, doc = game.ruleset.players, game.ruleset.doc
    yield from _wrapped(f"{game.name}: {doc}" if doc else game.name, hang=2)
    span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
    yield from _wrapped(f"Players: {span}. Seats: {', '.join(game.seats)}.", hang=2)
    for change in changes:
        yield from _wrapped(change, hang=2)
    yield ""


def _footer(sections: Sequence[Section]) -> list[str]:
    names = ", ".join(section.name for section in sections)
    return _wrapped(f"Add --about NAME for one name and its script, or for one section: {names}.")


def _listed(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        yield from _wrapped(f"{section.name.upper()}  {section.advice}", hang=2)
        if any(entry.notes or entry.heading != entry.name for entry in section.entries):
            yield from (line for entry in section.entries for line in _described(entry))
        else:
            yield from _wrapped(", ".join(entry.name for entry in section.entries), 2)
        yield ""


def _described(entry: Entry) -> Iterator[str]:
    yield from _wrapped(entry.heading, 2, hang=2)
    for note in entry.notes:
        yield from _wrapped(note, 6)


def _look_up(game: Game, sections: Sequence[Section], word: str) -> list[str]:
    wanted = word.strip().casefold()
    lines = list(_listed([section for section in sections if section.name == wanted]))
    for section in sections:
        for entry in section.entries:
            if entry.name.casefold() == wanted:
                lines += [section.name.upper(), *_described(entry), *_source_lines(entry), ""]
    if name := find_name(word, game.symbols.cards):
        card = reference.card(game.symbols, name)
        lines += ["CARDS", *_described(card), *_source_lines(card), ""]
    if lines := lines or list(_listed(_mentioning(sections, wanted))):
        return lines
    known = [entry.name for section in sections for entry in section.entries]
    known += [*game.symbols.cards, *(section.name for section in sections)]
    hint = did_you_mean(word, known) or f"; the sections are: {', '.join(s.name for s in sections)}"
    raise SetupError(f"there is nothing about `{word}` in {game.name}{hint}")


def _mentioning(sections: Sequence[Section], wanted: str) -> list[Section]:
    def mentions(entry: Entry) -> bool:
        return wanted in " ".join([entry.heading, *entry.notes]).casefold()

    found = [
        dataclasses.replace(section, entries=list(filter(mentions, section.entries)))
        for section in sections
    ]
    return [section for section in found if section.entries]


def _source_lines(entry: Entry) -> Iterator[str]:
    """Each script that defines, amends, offers or listens to it, as written."""
    for place in [*entry.places, *entry.offers, *(rule.position for rule in entry.listeners)]:
        yield from ("", f"    # {shortened(place.source.path)}:{place.line}")
        if place.source.path.lower().endswith(files.SCRIPT_SUFFIX):
            yield from textwrap.indent(nodes.source_text(place), "    ").split("\n")
