"""Reads YAML into `Item`s, using the parser's events so that depth and aliases can be limited.

Left to itself PyYAML makes `no` a boolean and `010` eight, and lets a repeated key win silently.

Here every value is text until a key wants a number or a flag. A repeated key, a second document, a
tag, and an alias inside its own anchor are errors. Other anchors, aliases and `<<` work as usual.
"""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from talespin import gc_pause, limits
from talespin.errors import Code, Position, ScriptError, Source
from talespin.loading import files, typography
from talespin.loading.items import Item

__all__ = ["Item", "parse", "read"]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAB_WIDTHS = (2, 4, 8)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")  # an escape can spell these, but no path or save can
_TOO_DEEP = f"this is nested past the limit of {limits.NESTING} levels"
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)


class _NotYaml(ScriptError):
    """A fault of syntax, which tabs may have caused."""


def read(path: Path) -> Item:
    return parse(files.read_source(path))


def parse(source: Source) -> Item:
    source = Source(source.path, typography.plain(source.text))
    if found := _UNPRINTABLE.search(source.text):
        message = f"YAML cannot hold the invisible character U+{ord(found[0]):04X}; delete it"
        raise files.fault_at(source, found.start(), message, "syntax")
    # libyaml takes time in the square of their number.
    if (start := f"\n{source.text}".find("\n%TAG")) >= 0:
        raise files.fault_at(source, start, "tags mean nothing here; delete this line", "syntax")
    try:
        return _parse_strictly(source)
    except _NotYaml:
        if not re.search(r"^ *\t", source.text, re.MULTILINE):
            raise
    return _parse_with_tabs(source)


def _parse_with_tabs(source: Source) -> Item:
    """Accept tabs for indentation, which YAML forbids, if their width makes no difference."""
    first, faults, line = None, [], typography.first_tabbed_line(source.text)
    for width in _TAB_WIDTHS:
        try:
            item = _parse_strictly(Source(source.path, typography.with_tabs_as(source.text, width)))
        except ScriptError as error:
            faults.append(error.diagnostics[0])
            continue
        if first and not _same_value(first, item):
            message = "what this file means depends on how wide a tab is; indent it with spaces"
            raise ScriptError(Position(source, line or 1, 1).error(message, "syntax"))
        first = first or item
        del item  # or a large file would be held three times
    if first:
        return first
    furthest = max(faults, key=lambda fault: fault.line)
    notes = (f"line {line} is indented with a tab; try spaces",) if line else ()
    raise ScriptError(replace(furthest, notes=notes))


def _same_value(one: Item, other: Item) -> bool:
    mine, theirs = one.value, other.value
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return mine.keys() == theirs.keys() and all(_same_value(mine[k], theirs[k]) for k in mine)
    if isinstance(mine, list) and isinstance(theirs, list):
        return len(mine) == len(theirs) and all(map(_same_value, mine, theirs))
    return mine == theirs


def _parse_strictly(source: Source) -> Item:
    try:
        with gc_pause.paused():
            return _Builder(source).document()
    except yaml.MarkedYAMLError as error:
        mark, opened = error.problem_mark or error.context_mark, error.context_mark
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        message = f"this is not valid YAML: {error.problem}"
        # libyaml reads ahead, and may meet its own limit on open brackets first.
        before = source.line(line)[:column]
        if sum(map(before.count, "[{")) - sum(map(before.count, "]}")) > limits.NESTING:
            raise ScriptError(Position(source, line, column).error(_TOO_DEEP, "limit")) from None
        if error.context and opened:
            message += f" ({error.context} from line {opened.line + 1})"
        raise _NotYaml(Position(source, line, column).error(message, "syntax")) from None


class _Anchored(NamedTuple):
    """An item with a YAML anchor, and its size once the aliases in it are expanded."""

    item: Item
    values: int
    characters: int
    height: int


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.next_event = _LOADER(source.text).get_event
        self.anchors: dict[str, _Anchored | None] = {}  # None until its value has ended
        self.texts: dict[str, str] = {}  # one copy of each, since a file repeats a few words
        self.line = 0
        self.values = self.characters = self.deepest = 0
        self.repeated_values = self.repeated_characters = 0

    def document(self) -> Item:
        found = None
        for event in iter(self.next_event, None):
            if isinstance(event, yaml.NodeEvent):
                if found:
                    raise self.fault(event, "a file holds one document; remove the `---`")
                found = self.item(event, 0)
        return found or Item(Position(self.source, 1, 1), "")

    def fault(self, event: Any, message: str, code: Code = "syntax") -> ScriptError:
        return ScriptError(self.at(event).error(message, code))

    def at(self, event: Any) -> Position:
        mark = event.start_mark
        if (line := mark.line + 1) != self.line:
            self.line = line  # one number object serves the whole line
        return tuple.__new__(Position, (self.source, self.line, mark.column + 1))

    def item(self, event: Any, depth: int) -> Item:
        if event.anchor:
            is_alias = type(event) is yaml.AliasEvent
            return self.alias(event, depth) if is_alias else self.anchored(event, depth)
        if depth > self.deepest:
            self.check_depth(event, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            advice = "put text that starts with ! in quotes"
            raise self.fault(event, f"YAML takes `{event.tag}` for a tag; {advice}")
        self.values += 1
        position, kind = self.at(event), type(event)
        if kind is yaml.ScalarEvent:
            text = event.value
            self.characters += len(text)
            if event.style == '"' and (found := _NOT_TEXT.search(text)):
                raise self.fault(event, f"text cannot hold the character U+{ord(found[0]):04X}")
            return Item(position, self.texts.setdefault(text, text))
        if kind is yaml.MappingStartEvent:
            return Item(position, self.entries(depth + 1))
        items = []
        while type(event := self.next_event()) not in _ENDS:
            items.append(self.item(event, depth + 1))
        return Item(position, items)

    def entries(self, depth: int) -> dict[str, Item]:
        entries: dict[str, Item] = {}
        inherited: dict[str, Item] = {}
        while type(event := self.next_event()) not in _ENDS:
            key = self.item(event, depth)
            name, value = key.text("a key"), self.item(self.next_event(), depth)
            if name in entries:
                first = entries[name].key_position or key.position
                raise key.fault(f"`{name}` is given twice; the first is on line {first.line}")
            if name == "<<" and not getattr(event, "style", None):  # in quotes it is a plain key
                for merged in value.value if isinstance(value.value, list) else [value]:
                    for each, item in merged.mapping("what `<<` merges").items():
                        inherited.setdefault(each, item)
            else:
                value.key_position, entries[name] = key.position, value
        return inherited | entries if inherited else entries

    def check_depth(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise self.fault(event, _TOO_DEEP, "limit")

    def anchored(self, event: Any, depth: int) -> Item:
        name, event.anchor = event.anchor, None
        values, characters, outer = self.values, self.characters, self.deepest
        self.anchors[name], self.deepest = None, 0
        item = self.item(event, depth)
        size = self.values - values, self.characters - characters, self.deepest - depth
        self.anchors[name] = self.anchors[name] or _Anchored(item, *size)
        self.deepest = max(outer, self.deepest)
        return item

    def alias(self, event: Any, depth: int) -> Item:
        name = event.anchor
        if name not in self.anchors:
            raise self.fault(event, f"there is no anchor `&{name}` above this")
        anchored = self.anchors[name]
        if anchored is None:
            raise self.fault(event, f"`*{name}` is inside `&{name}`, so this would never end")
        self.check_depth(event, depth + anchored.height)
        self.values += anchored.values
        self.characters += anchored.characters
        self.repeated_values += anchored.values
        self.repeated_characters += anchored.characters
        most = max(limits.ALIASED_VALUES, len(self.source.text))
        if self.repeated_values > most:
            limit = f"{most:,} values"
        elif self.repeated_characters > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 2**20} MB of text"
        else:
            return Item(anchored.item.position, anchored.item.value)
        raise self.fault(event, f"aliases here repeat more than the limit of {limit}", "limit")
