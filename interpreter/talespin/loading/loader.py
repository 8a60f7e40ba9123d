"""Gathers a game's scripts and plugins into layers, in the one order that all else relies on."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from talespin import limits
from talespin.errors import Diagnostic, Position, ScriptError, SetupError, did_you_mean
from talespin.language import headers, nodes, parser
from talespin.language.compiler import compile_layers
from talespin.language.overlays import Layer
from talespin.language.symbols import Symbols
from talespin.loading import files
from talespin.loading import plugins as finder
from talespin.loading.files import PathLike
from talespin.loading.game import Game, HouseRule, Part
from talespin.loading.plugins import Python


def load(
    ruleset: PathLike = "standard",
    players: int | None = None,
    base: PathLike | None = None,
    cards: Iterable[PathLike] = (),
    plugins: Iterable[PathLike | object] = (),
    options: Mapping[str, object] | None = None,
) -> Game:
    """Compile a game. Each part is a shipped name, or the path of a file or folder.

    `base` replaces the ruleset's own card set, and `cards` add to it. `players` defaults to the
    fewest that the ruleset allows. A plugin may also be an installed name, a module or an object.
    """
    found = _find_plugins(plugins)
    reader = _Reader([each for _, each in found if isinstance(each, Python)])
    with _about("ruleset"):
        layers = reader.ruleset(reader.locate_ruleset(ruleset))
    pythons: dict[int, Python] = {}
    for given, plugin in found:
        with _about("plugins", given):
            if isinstance(plugin, Python):
                layers.append(reader.python(plugin))
                pythons[len(layers)] = plugin
            else:
                layers += reader.overlay(plugin, layers)
    if base is None:
        for text in headers.read(layers).cards:
            with _blamed_on(text.position):
                layers += reader.cards(files.locate(text.value, "cards", "card set", _folder(text)))
    else:
        with _about("base", str(base)):
            layers += reader.cards(files.locate(base, "cards", "card set"))
    for name in _several(cards):
        with _about("cards", str(name)):
            layers += reader.cards(files.locate(name, "cards", "card set"))
    return build([_kernel(), *layers], players, options or {}, reader.faults, pythons)


def rebuild(
    parts: Sequence[Part],
    players: int | None,
    options: Mapping[str, object],
    plugins: Iterable[PathLike | object] = (),
) -> Game:
    """Compile a game's `parts` again. The only Python it runs is shipped, or among `plugins`."""
    passed, played = {}, [part.name for part in parts if part.role == "plugin"]
    for given, plugin in _find_plugins(plugins):
        name = plugin.plugin.name if isinstance(plugin, Python) else plugin.stem
        if name not in played:
            message = f"this game was not played with the plugin `{name}`"
            raise SetupError(message + did_you_mean(name, played), ("plugins", given))
        passed[name] = plugin
    layers, pythons = [_kernel()], {}
    for part in parts:
        if part.python is not None:
            is_ours = part.name not in passed and part.python in finder.shipped()
            python = finder.find(part.python) if is_ours else passed.get(part.name)
            if not isinstance(python, Python):
                raise SetupError(
                    f"this game was played with the Python plugin `{part.name}`; "
                    f"if you trust it, add --plugin {part.python}"
                )
            pythons[len(layers)] = python
        layers.append(Layer(part.name, part.role, [parser.parse(each) for each in part.sources]))
    return build(layers, players, options, (), pythons)


def build(
    layers: Sequence[Layer],
    players: int | None,
    options: Mapping[str, object],
    syntax_faults: Sequence[Diagnostic] = (),
    pythons: Mapping[int, Python] | None = None,
) -> Game:
    """Compile layers that are already parsed, the kernel's first. `pythons` are by layer."""
    pythons = pythons or {}
    ruleset = headers.read(layers)
    seats, most = ruleset.seats_for(players), ruleset.players[-1]
    hosts, hooked = [], list(layers)
    for index, python in pythons.items():
        from talespin.hooks.host import Host

        hosts.append(Host(python.plugin, index))
        scripts = [*layers[index].scripts, hosts[-1].script(layers)]
        hooked[index] = Layer(layers[index].name, "plugin", scripts)

    def attach(symbols: Symbols) -> None:
        for host in hosts:
            host.attach(symbols)

    compiled = compile_layers(hooked, seats, most, options, syntax_faults, declared=attach)

    described = [(layer, pythons.get(index)) for index, layer in enumerate(layers)][1:]
    house_rules = [_house_rule(*each) for each in described if each[0].role == "plugin"]
    game = Game(ruleset, compiled, [_part(*each) for each in described], house_rules)
    for host in hosts:
        host.check(compiled.program)
        game.bots.update(host.bots())
    return game


def _part(layer: Layer, python: Python | None) -> Part:
    assert layer.role != "kernel"
    sources = tuple(script.source for script in layer.scripts)
    if python is None:
        return Part(layer.name, layer.role, sources)
    return Part(layer.name, layer.role, sources, python.given, python.plugin.digest)


def _house_rule(layer: Layer, python: Python | None) -> HouseRule:
    """An overlay is described by the comment that opens it."""
    if python:
        return HouseRule(layer.name, python.plugin.doc, python.plugin.digest)
    headed = [script for script in layer.scripts if script.header] or layer.scripts
    source = headed[0].source if headed else None
    lines = source.text.strip().split("\n") if source else []
    comment = itertools.takewhile(lambda line: line.startswith("#") and line.strip("# "), lines)
    words = [line.lstrip("#").strip() for line in comment]
    return HouseRule(layer.name, " ".join(each for each in words if each != f"{layer.name}.tale"))


def _find_plugins(plugins: Iterable[object]) -> list[tuple[str, Python | Path]]:
    """Each with what was given for it. One that is given twice applies once, at its first place."""
    found: list[tuple[str, Python | Path]] = []
    by_name: dict[str, Python] = {}
    for given in _several(plugins):
        with _about("plugins", str(given)):
            plugin = finder.find(given)
            if isinstance(plugin, Python):
                first = by_name.setdefault(plugin.plugin.name, plugin)
                if first is not plugin and first.plugin.is_same_as(plugin.plugin):
                    continue
                if first is not plugin:
                    both = f"`{first.given}` and `{plugin.given}`"
                    raise SetupError(f"{both} are both called `{first.plugin.name}`; rename one")
        found.append((str(given), plugin))
    return found


def _several(given: Any) -> Iterable[Any]:
    is_one = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    return [given] if is_one else given


@contextmanager
def _about(*argument: str) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        error.about = error.about or argument
        raise


@contextmanager
def _blamed_on(position: Position) -> Iterator[None]:
    """What a script or a plugin names must be there, or that line is at fault."""
    try:
        yield
    except SetupError as error:
        raise ScriptError(position.error(str(error))) from None


def _folder(text: nodes.Text) -> Path:
    return Path(text.position.source.path).parent


@functools.cache
def _kernel() -> Layer:
    script = parser.parse(files.read_source(files.shipped_folder("kernel") / "core.tale"))
    return Layer("kernel", "kernel", [script])


class _Reader:
    """Parses each file once, and keeps the syntax faults so that all are reported together."""

    def __init__(self, pythons: Sequence[Python]) -> None:
        self.seen: set[Path] = set()
        self.parsed: list[nodes.Script] = []
        self.faults: list[Diagnostic] = []
        self.added_rulesets = {
            name: place for each in pythons for name, place in each.plugin.rulesets().items()
        }

    def scripts(self, path: Path, sheets: bool = False) -> list[nodes.Script]:
        start = len(self.parsed)
        for file in files.scripts_in(path, sheets):
            if file.resolve() not in self.seen:
                self.seen.add(file.resolve())
                source = files.read_script(file, self.parsed)
                script, faults = parser.parse_leniently(source)
                self.parsed.append(script)
                self.faults += [*faults, *files.warnings_of(source)]
        return self.parsed[start:]

    def cards(self, path: Path) -> list[Layer]:
        scripts = self.scripts(path, sheets=True)
        return [Layer(path.stem, "cards", scripts)] if scripts else []

    def python(self, python: Python) -> Layer:
        scripts = []
        for position, path in python.plugin.scripts():
            with _blamed_on(position):
                scripts += self.scripts(path, sheets=True)
        return Layer(python.plugin.name, "plugin", scripts)

    def overlay(self, path: Path, below: Sequence[Layer]) -> list[Layer]:
        scripts = self.scripts(path)
        for header in (script.header for script in scripts if script.header):
            self._check_fit(header, below)
        return [Layer(path.stem, "plugin", scripts)] if scripts else []

    def _check_fit(self, header: nodes.Header, below: Sequence[Layer]) -> None:
        name, base = header.name.text, header.base
        if base is None:
            advice = "give it as the ruleset, or say what it changes with `extends`"
            message = f"`{name}` is a whole ruleset, not a house rule; {advice}"
            raise ScriptError(header.position.error(message))
        present = [each.header.name.text for x in below for each in x.scripts if each.header]
        if base.value in present:
            return
        with _blamed_on(base.position):
            needed = files.scripts_in(self.locate_ruleset(base.value, _folder(base)))
        if not all(file.resolve() in self.seen for file in needed):
            playing = [layer.name for layer in below if layer.role == "ruleset"][-1]
            message = f"`{name}` extends `{base.value}`, which this game of {playing} does not use"
            raise ScriptError(base.position.error(message))

    def locate_ruleset(self, name: PathLike, beside: Path | None = None) -> Path:
        """A shipped name, a name that a plugin adds, or a path."""
        added = self.added_rulesets
        # A name read from a YAML file arrives as a path beside that file.
        key = str(name) if os.path.exists(name) else Path(name).name  # noqa: PTH110
        if key in added and name not in files.shipped("rulesets"):
            position, path = added[key]
            with _blamed_on(position):
                return files.locate(path, "rulesets", "ruleset")
        try:
            return files.locate(name, "rulesets", "ruleset", beside)
        except SetupError:
            if hint := did_you_mean(key, added):
                raise SetupError(f"there is no ruleset `{key}`{hint}") from None
            raise

    def ruleset(self, path: Path) -> list[Layer]:
        """The ruleset, after each one that it extends."""
        layers: list[Layer] = []
        while True:
            scripts = self.scripts(path)
            header = self.header(scripts)
            layers.insert(0, Layer(header.name.text, "ruleset", scripts))
            if header.base is None:
                return layers
            with _blamed_on(header.base.position):
                path = self.locate_ruleset(header.base.value, _folder(header.base))
            if all(file.resolve() in self.seen for file in files.scripts_in(path)):
                circle = " extends ".join(
                    [*(layer.name for layer in layers[::-1]), header.base.value]
                )
                raise ScriptError(header.base.position.error(f"this goes in a circle: {circle}"))
            if len(layers) >= limits.EXTENDS_DEPTH:
                message = f"this chain of rulesets is past the limit of {limits.EXTENDS_DEPTH}"
                raise ScriptError(header.base.position.error(message))

    def header(self, scripts: Sequence[nodes.Script]) -> nodes.Header:
        found = [
            d for script in scripts for d in script.declarations if isinstance(d, nodes.Header)
        ]
        if len(found) > 1:
            message = f"a ruleset has one `ruleset` line, and there is one at {found[0].position}"
            raise ScriptError(found[1].position.error(message))
        if not found:
            message = (
                "this is not a ruleset: it has no line such as `ruleset mine extends standard`; "
                "to add its cards to a game, use --cards"
            )
            raise ScriptError(*(self.faults or [Position(scripts[0].source, 1, 1).error(message)]))
        return found[0]
