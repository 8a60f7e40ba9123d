"""YAML whose every value knows its line, and whose scalars stay text until a schema reads them.

Left to itself PyYAML makes `no` a boolean and `010` eight, and lets a repeated key win silently.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from talespin import limits
from talespin.errors import Position, ScriptError, Source, did_you_mean
from talespin.loading import files

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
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
            raise self.fault(f"{what} must be a mapping, such as {{name: value}}")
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
    except yaml.YAMLError as error:
        line = source.text.count("\n", 0, getattr(error, "position", 0)) + 1
        problem = getattr(error, "reason", error)
        raise ScriptError(
            Position(source, line, 1).error(f"this is not valid YAML: {problem}")
        ) from None


class _Builder:
    """Builds from parser events, which is where depth and aliases can be limited as they come."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.events: Iterator[Any] = yaml.parse(source.text, _LOADER)
        self.anchors: dict[str, tuple[Item, int]] = {}  # with how many values it stands for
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
            return self.alias(event)
        if depth > limits.NESTING:
            raise ScriptError(
                position.error(f"this is nested past the limit of {limits.NESTING} levels")
            )
        self.size += 1
        if isinstance(event, yaml.ScalarEvent):
            item = Item(position, event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            item = Item(position, list(self.children(depth)))
        else:
            item = Item(position, self.entries(self.children(depth)))
        if event.anchor:
            self.anchors[event.anchor] = item, self.size - before
        return item

    def alias(self, event: Any) -> Item:
        if event.anchor not in self.anchors:
            raise ScriptError(
                self.at(event).error(f"there is no anchor `&{event.anchor}` above this")
            )
        item, size = self.anchors[event.anchor]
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
                inherited |= value.mapping("what `<<` merges")
            else:
                entries[name] = Item(value.position, value.value, key.position)
        return inherited | entries
