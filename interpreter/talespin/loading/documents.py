"""YAML whose every value knows its line, and whose scalars stay text until a schema reads them.

Left to itself PyYAML makes `no` a boolean and `010` eight, and lets a repeated key win silently.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from talespin import limits
from talespin.errors import Position, ScriptError, SetupError, Source, did_you_mean
from talespin.loading import files, typography

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAB_WIDTHS = (2, 4, 8)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Item:
    """Text, a list of items, or a mapping from text to items. Each accessor checks which."""

    position: Position
    value: str | list[Item] | dict[str, Item]
    key_position: Position | None = None  # of the key that it is the value of

    def fault(self, message: str) -> ScriptError:
        return ScriptError(self.position.error(message))

    def key_fault(self, message: str) -> ScriptError:
        return ScriptError((self.key_position or self.position).error(message))

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Within this, a `SetupError` becomes a fault at this item."""
        try:
            yield
        except SetupError as error:
            raise self.fault(str(error)) from None

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            shape = "a list" if isinstance(self.value, list) else "a mapping"
            raise self.fault(f"{what} must be a single value, not {shape}")
        return self.value

    def number(self, what: str) -> int:
        text = self.text(what)
        if not re.fullmatch(r"[+-]?[0-9]{1,30}", text):
            raise self.fault(f"{what} must be a whole number, not `{text}`")
        return int(text)

    def flag(self, what: str) -> bool:
        text = self.text(what)
        if text.lower() not in _FLAGS:
            raise self.fault(f"{what} must be true or false, not `{text}`")
        return _FLAGS[text.lower()]

    def items(self, what: str) -> list[Item]:
        """A single value counts as a list of one, and an empty value as a list of none."""
        if isinstance(self.value, dict):
            raise self.fault(f"{what} must be a list, such as [a, b]")
        return self.value if isinstance(self.value, list) else [self] * bool(self.value)

    def mapping(self, what: str, keys: Collection[str] | None = None) -> dict[str, Item]:
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            squeezed = isinstance(self.value, str) and re.search(r"\w[:=]|\w =", self.value)
            hint = "; write a colon and then a space after each name" if squeezed else ""
            raise self.fault(f"{what} must be a mapping, such as {{name: value}}{hint}")
        for key, item in self.value.items():
            if keys is not None and key not in keys:
                hint = did_you_mean(key, keys) or f"; it can have: {', '.join(sorted(keys))}"
                raise item.key_fault(f"{what} cannot have `{key}`{hint}")
        return self.value

    def merged_with(self, newer: Item) -> Item:
        """Mappings merge key by key, and anything else is replaced."""
        if not (isinstance(self.value, dict) and isinstance(newer.value, dict)):
            return newer
        merged = dict(self.value)
        for key, item in newer.value.items():
            merged[key] = merged[key].merged_with(item) if key in merged else item
        return Item(newer.position, merged, newer.key_position)


def read(path: Path) -> Item:
    return parse(files.read_source(path))


def parse(source: Source) -> Item:
    source = Source(source.path, typography.plain(source.text))
    if found := _UNPRINTABLE.search(source.text):
        above = source.text[: found.start()].split("\n")
        message = f"YAML cannot hold the invisible character U+{ord(found[0]):04X}; delete it"
        raise ScriptError(Position(source, len(above), len(above[-1]) + 1).error(message))
    try:
        return _parse_strictly(source)
    except ScriptError:
        if not re.search(r"^ *\t", source.text, re.MULTILINE):
            raise
    return _parse_with_tabs(source)


def _parse_with_tabs(source: Source) -> Item:
    """YAML has no tabs for indentation. They are taken if their width makes no difference."""
    readings, faults = [], []
    for width in _TAB_WIDTHS:
        try:
            text = typography.with_tabs_as(source.text, width)
            readings.append(_parse_strictly(Source(source.path, text)))
        except ScriptError as error:
            faults.append(error.diagnostics[0])
    line = typography.first_tabbed_line(source.text)
    if not readings:
        furthest = max(faults, key=lambda fault: fault.line)
        notes = (f"line {line} is indented with a tab; try spaces",) if line else ()
        raise ScriptError(replace(furthest, notes=notes))
    if any(_data(other) != _data(readings[0]) for other in readings[1:]):
        message = "what this file means depends on how wide a tab is; indent it with spaces"
        raise ScriptError(Position(source, line or 1, 1).error(message))
    return readings[0]


def _data(item: Item) -> object:
    if isinstance(item.value, dict):
        return {key: _data(each) for key, each in item.value.items()}
    return item.value if isinstance(item.value, str) else [_data(each) for each in item.value]


def _parse_strictly(source: Source) -> Item:
    try:
        return _Builder(source).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        position = (
            Position(source, mark.line + 1, mark.column + 1) if mark else Position(source, 1, 1)
        )
        opened = error.context_mark
        context = (
            f" ({error.context} from line {opened.line + 1})" if error.context and opened else ""
        )
        raise ScriptError(
            position.error(f"this is not valid YAML: {error.problem}{context}")
        ) from None


class _Builder:
    """Builds from parser events, which is where depth and aliases can be limited as they come."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.events: Iterator[Any] = yaml.parse(source.text, _LOADER)
        self.anchors: dict[str, tuple[Item, int, int]] = {}  # with its size and its height
        self.deepest = 0
        self.size = 0
        self.repeated = 0

    def at(self, event: Any) -> Position:
        return Position(self.source, event.start_mark.line + 1, event.start_mark.column + 1)

    def document(self) -> Item:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if found:
                    raise ScriptError(
                        self.at(event).error("a file holds one document; remove the `---`")
                    )
                found = self.item(event, 0)
        return found or Item(Position(self.source, 1, 1), "")

    def item(self, event: Any, depth: int) -> Item:
        position, before = self.at(event), self.size
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        outer, self.deepest = self.deepest, 0
        self.reach(event, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f"YAML takes `{event.tag}` for a tag; put text that starts with ! in quotes"
            raise ScriptError(position.error(message))
        self.size += 1
        if isinstance(event, yaml.ScalarEvent):
            item = Item(position, event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            item = Item(position, list(self.children(depth)))
        else:
            item = Item(position, self.entries(self.children(depth)))
        if event.anchor:
            self.anchors[event.anchor] = item, self.size - before, self.deepest - depth
        self.deepest = max(outer, self.deepest)
        return item

    def reach(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            message = f"this is nested past the limit of {limits.NESTING} levels"
            raise ScriptError(self.at(event).error(message))

    def alias(self, event: Any, depth: int) -> Item:
        if event.anchor not in self.anchors:
            raise ScriptError(
                self.at(event).error(f"there is no anchor `&{event.anchor}` above this")
            )
        item, size, height = self.anchors[event.anchor]
        self.reach(event, depth + height)
        self.size += size
        self.repeated += size
        if self.repeated > limits.ALIASED_VALUES:
            message = f"aliases here repeat more than the limit of {limits.ALIASED_VALUES:,} values"
            raise ScriptError(self.at(event).error(message))
        return item

    def children(self, depth: int) -> Iterator[Item]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.item(event, depth + 1)

    def entries(self, children: Iterator[Item]) -> dict[str, Item]:
        entries: dict[str, Item] = {}
        inherited: dict[str, Item] = {}
        for key in children:
            name, value = key.text("a key"), next(children)
            if name in entries:
                first = entries[name].key_position or key.position
                raise key.fault(f"`{name}` is given twice; the first is on line {first.line}")
            if name == "<<":
                for merged in value.value if isinstance(value.value, list) else [value]:
                    inherited = merged.mapping("what `<<` merges") | inherited
            else:
                entries[name] = Item(value.position, value.value, key.position)
        return inherited | entries
