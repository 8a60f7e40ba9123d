"""The choices that make up a game, as the command line and YAML files give them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from talespin.errors import Position, ScriptError, SetupError
from talespin.loading import files
from talespin.loading.documents import Item
from talespin.loading.game import Game
from talespin.loading.loader import load

KEYS = ("ruleset", "players", "base", "cards", "plugins", "options")


@dataclass(frozen=True)
class Setup:
    """The arguments of `load`, with where each was written if it came from a file."""

    ruleset: str = "standard"
    players: int | None = None
    base: str | None = None
    cards: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    positions: Mapping[tuple[str, ...], Position] = field(default_factory=dict, compare=False)

    def load(self) -> Game:
        try:
            return load(
                self.ruleset, self.players, self.base, self.cards, self.plugins, dict(self.options)
            )
        except SetupError as error:
            if position := self.positions.get(error.about):
                raise ScriptError(position.error(str(error))) from None
            raise


def read(entries: Mapping[str, Item], trust: bool = False) -> Setup:
    """From a mapping's `KEYS`. Paths are relative to its file; Python runs only with `trust`."""
    positions: dict[tuple[str, ...], Position] = {}

    def named(item: Item, key: str, package: str) -> str:
        name = item.text(f"`{key}`")
        if name.lower().endswith(".py") and not trust:
            raise item.fault(f"`{name}` is Python, which can do anything; to run it, add --trust")
        path = Path(item.position.source.path).parent / name
        is_path = (
            bool(path.suffix)
            or "/" in name
            or (key != "plugins" and name not in files.shipped(package))
        )
        name = str(path) if is_path else name
        positions[(key,) if key == "ruleset" else (key, name)] = item.position
        return name

    def several(key: str, package: str) -> tuple[str, ...]:
        items = entries[key].items(f"`{key}`") if key in entries else []
        return tuple(named(item, key, package) for item in items)

    options = entries["options"].mapping("`options`") if "options" in entries else {}
    for name, item in options.items():
        positions["options", name] = item.key_position or item.position
    if "players" in entries:
        positions["players",] = entries["players"].position
    return Setup(
        named(entries["ruleset"], "ruleset", "rulesets") if "ruleset" in entries else "standard",
        entries["players"].number("`players`") if "players" in entries else None,
        named(entries["base"], "base", "cards") if "base" in entries else None,
        several("cards", "cards"),
        several("plugins", "plugins"),
        tuple((name, _option(name, item)) for name, item in options.items()),
        positions,
    )


def _option(name: str, item: Item) -> str:
    return ",".join(each.text(f"`{name}`") for each in item.items(f"`{name}`"))
