"""The choices that make up a game, as the command line and YAML files give them."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from talespin import limits
from talespin.errors import Position, ScriptError, SetupError, Source
from talespin.language.check.symbols import Layer
from talespin.language.syntax import keywords, nodes, parser
from talespin.loading import files, loader, plugins
from talespin.loading.game import Game
from talespin.loading.items import Item
from talespin.loading.names import NameIndex

KEYS = ("ruleset", "players", "base", "cards", "copies", "plugins", "options")
COPIES_LAYER = "(copies)"


@dataclass(frozen=True)
class Setup:
    """The arguments of `load`, with where each was written if it came from a file."""

    ruleset: str = "standard"
    players: int | None = None
    base: str | None = None
    cards: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    copies: tuple[tuple[str, int], ...] = ()  # by card, in place of the set's own
    positions: Mapping[tuple[str, ...], Position] = field(default_factory=dict, compare=False)

    def load(self) -> Game:
        with self.blame():
            layers, faults, pythons = loader.gather(
                self.ruleset, self.base, self.cards, self.plugins
            )

            def build(*more: Layer) -> Game:
                options = dict(self.options)
                return loader.build([*layers, *more], self.players, options, faults, pythons)

            if not self.copies:
                return build()
            try:
                return build(self._copies_layer(layers))
            except (ScriptError, SetupError) as error:
                build()  # raises if the game fails even without the copies
                raise _blame_copies(error) from None

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Within this, a `SetupError` about a value from a file is reported at its line."""
        try:
            yield
        except SetupError as error:
            if position := self.positions.get(error.about):
                raise ScriptError(files.diagnostic(position, error)) from None
            raise

    def _copies_layer(self, layers: Sequence[Layer]) -> Layer:
        """A script that amends each card's `copies`, so that saves need nothing special."""
        declared = (each for x in layers for script in x.scripts for each in script.declarations)
        cards = {each.name.text for each in declared if isinstance(each, nodes.Card)}
        index, lines = NameIndex(cards), []
        for typed, count in self.copies:
            name = index.card(typed, ("copies", typed))
            lines.append(f'amend card "{keywords.quoted(name)}": copies = {count}')
        return Layer(COPIES_LAYER, "cards", [parser.parse(Source(COPIES_LAYER, "\n".join(lines)))])

    def with_paths(self, change: Callable[[str], str]) -> Setup:
        """With each path changed, and each shipped or installed name left as it is."""

        def changed(name: str, package: str) -> str:
            is_file = is_path(name) or (_exists(Path(name)) and not _is_known(name, package))
            return as_path(change(name)) if is_file else name

        return dataclasses.replace(
            self,
            ruleset=changed(self.ruleset, "rulesets"),
            base=self.base and changed(self.base, "cards"),
            cards=tuple(changed(name, "cards") for name in self.cards),
            plugins=tuple(changed(name, "plugins") for name in self.plugins),
        )


def _blame_copies(error: ScriptError | SetupError) -> SetupError:
    if isinstance(error, SetupError):
        return error
    reasons = "; ".join(each.message for each in error.diagnostics if each.severity == "error")
    return SetupError(f"with these `copies`, {reasons}", ("copies",))


def is_path(name: str) -> bool:
    """Whether it cannot be the name of something shipped or installed."""
    return any(mark in name for mark in "./\\")


def as_path(path: str) -> str:
    return path if is_path(path) else f"./{path}"


def _is_known(name: str, package: str, beside: Path | None = None) -> bool:
    """Whether it is a shipped or installed name that wins over any file of that name."""
    if package == "plugins":
        return plugins.is_name(name)
    return files.means_shipped(name, package, beside)


def _exists(path: Path) -> bool:
    return os.path.exists(path) or os.path.exists(f"{path}{files.SCRIPT_SUFFIX}")  # noqa: PTH110


def read(entries: Mapping[str, Item], trust: bool = False) -> Setup:
    """Read `KEYS` from YAML. Paths are relative to the file, and Python plugins need `trust`."""
    positions: dict[tuple[str, ...], Position] = {
        (key,): entries[key].position for key in ("ruleset", "players") if key in entries
    }

    def named(item: Item, key: str, package: str) -> str:
        name = _located(item, key, package)
        if not trust and _is_python(name, package):
            raise item.fault(
                f"`{item.value}` is Python, which can do anything; to run it, add --trust"
            )
        positions[key, name] = item.position
        return name

    def several(key: str, package: str) -> tuple[str, ...]:
        items = entries[key].items(f"`{key}`") if key in entries else []
        distinct = {item.text(f"`{key}`"): item for item in items}
        return tuple(named(item, key, package) for item in distinct.values())

    def mapping(key: str) -> dict[str, Item]:
        found = entries[key].mapping(f"`{key}`") if key in entries else {}
        for name, item in found.items():
            positions[key, name] = item.key_position or item.position
            positions[key,] = entries[key].key_position or item.position
        return found

    return Setup(
        named(entries["ruleset"], "ruleset", "rulesets") if "ruleset" in entries else "standard",
        entries["players"].number("`players`") if "players" in entries else None,
        named(entries["base"], "base", "cards") if "base" in entries else None,
        several("cards", "cards"),
        several("plugins", "plugins"),
        tuple((name, _option(name, item)) for name, item in mapping("options").items()),
        tuple((name, _copies(name, item)) for name, item in mapping("copies").items()),
        positions,
    )


def _is_python(name: str, package: str) -> bool:
    is_module = Path(name).name.lower().endswith(".py")
    return is_module or (package == "plugins" and plugins.is_python(name))


def _located(item: Item, key: str, package: str) -> str:
    name = item.text(f"`{key}`")
    if not name:
        raise item.fault(f"`{key}` needs a name or a path here")
    written = os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 (never raises)
    path = Path(item.position.source.path).parent / written
    with item.blame():
        files.refuse_devices(path)
    # A bare name that is no file may be installed, added by a plugin, or a misspelt shipped one.
    is_file = _exists(path) or (package != "plugins" and _exists(Path(name)))
    if is_path(name) or (is_file and not _is_known(name, package, path.parent)):
        return as_path(str(path))
    if is_file and not _is_known(name, package):  # a file in the working folder would hide it
        return str(files.shipped(package)[name])
    return name


def _option(name: str, item: Item) -> str:
    """As `--option` would give it. An item of a list is quoted if it has a comma, as in CSV."""
    if isinstance(item.value, str):
        return item.value
    texts = (each.text(f"`{name}`") for each in item.items(f"`{name}`"))
    return ",".join('"' + x.replace('"', '""') + '"' if "," in x else x for x in texts)


def _copies(name: str, item: Item) -> int:
    count = item.number(f"the copies of `{name}`")
    if not 0 <= count <= limits.COPIES:
        raise item.fault(f"the copies of `{name}` must be from 0 to {limits.COPIES:,}, not {count}")
    return count
