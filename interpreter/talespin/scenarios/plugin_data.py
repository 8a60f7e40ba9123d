"""The key `data` of `given` and `expect`: what each Python plugin has remembered.

The values have no declared types, so each is read by how it is spelt. A word is a seat, a card's
first copy, a number, `true`, `false` or `none` if it can be, and otherwise text. Quotes make it
text, unless it is a card's name that needs them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from talespin.errors import did_you_mean
from talespin.kernel import tasks
from talespin.kernel.program import VariableSpec
from talespin.kernel.state import State
from talespin.kernel.types import CARD, SEAT
from talespin.loading import Game
from talespin.loading.items import Item
from talespin.scenarios import notation

_WORDS = {"true": True, "false": False, "none": None, "nobody": None}
_A_CARD = VariableSpec("data", 0, "game", CARD, 0)


def give(game: Game, state: State, data: Item) -> None:
    """Replace the keys that are named. The others stay as set-up left them."""
    for plugin, key, item in _entries(game, state, data):
        tasks.remember(state, plugin, key, _value(state, item))


def compare(game: Game, state: State, data: Item) -> Iterator[tuple[Item, str, str, str]]:
    """For each key that differs: its item, its name, and the expected and the actual value."""
    from talespin.hooks.plugin_data import spelt

    for plugin, entries in data.filled("`data`").mapping("`data`").items():
        entries.filled(f"the data of `{plugin}`")
    for plugin, key, item in _entries(game, state, data):
        kept = {spelt(state, k): v for k, v in tasks.remembered(state, plugin).items()}
        name = spelt(state, key)
        expected, actual = spelt(state, _value(state, item)), spelt(state, kept.get(name))
        if expected != actual:
            yield item, f"`{name}` in the data of `{plugin}`", expected, actual


def _entries(game: Game, state: State, data: Item) -> Iterator[tuple[str, Any, Item]]:
    plugins = [part.name for part in game.parts if part.python]
    for written, entries in data.mapping("`data`").items():
        plugin = next((x for x in plugins if x in (written, written.replace("_", "-"))), None)
        if plugin is None:
            known = f"; it has {', '.join(plugins)}" if plugins else ""
            hint = did_you_mean(written, plugins) or known
            raise entries.key_fault(f"this game has no Python plugin `{written}`{hint}")
        for key, item in entries.mapping(f"the data of `{plugin}`").items():
            yield plugin, _key(state, key, item), item


def _key(state: State, key: str, item: Item) -> Any:
    return _value(state, Item(item.key_position or item.position, key))


def _value(state: State, item: Item) -> Any:
    """In the form in which `Remember` keeps it."""
    from talespin.hooks.plugin_data import Reference

    if isinstance(item.value, list):
        return tuple(_value(state, each) for each in item.value)
    if isinstance(item.value, dict):
        return {_key(state, key, each): _value(state, each) for key, each in item.value.items()}
    source, line, column = item.position
    if source.line(line)[column - 1 : column] in ("'", '"') and not _needs_quotes(item.value):
        return item.value
    if item.value in state.program.seat_names[1:]:
        return Reference(SEAT, state.program.seat_named(item.value))
    if item.value in state.program.face_named:
        return Reference(CARD, notation.stored(state, item, _A_CARD))
    if re.fullmatch(r"[+-]?[0-9]{1,30}(\.[0-9]+)?", item.value):
        return float(item.value) if "." in item.value else int(item.value)
    return _WORDS.get(item.value.lower(), item.value)


def _needs_quotes(text: str) -> bool:
    return bool(re.search(r"[,:\[\]{}]", text))
