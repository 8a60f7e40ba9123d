"""Gathers a game's scripts and plugins into layers, in the one order that all else relies on."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from talespin import shell
from talespin.errors import Diagnostic, SetupError, did_you_mean
from talespin.language.check.declarations import headers
from talespin.language.check.symbols import Layer, Symbols
from talespin.language.compiler import compile_layers
from talespin.language.editions import CURRENT, Edition
from talespin.language.syntax import nodes, parser
from talespin.loading import (
    borrowed_boards,
    compiled_games,
    features,
    files,
    gained_names,
    ruleset_parts,
)
from talespin.loading import plugins as finder
from talespin.loading.files import PathLike
from talespin.loading.game import Game, HouseRule, Part
from talespin.loading.plugins import Python
from talespin.loading.reader import Reader, kernel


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
    layers, faults, pythons = gather(ruleset, base, cards, plugins)
    return build(layers, players, options or {}, faults, pythons)


class Gathered(NamedTuple):
    """What `build` needs from the disk."""

    layers: list[Layer]
    syntax_faults: list[Diagnostic]
    pythons: dict[int, Python]


def gather(
    ruleset: PathLike,
    base: PathLike | None,
    cards: Iterable[PathLike],
    plugins: Iterable[PathLike | object],
) -> Gathered:
    found = _find_plugins(plugins)
    reader = Reader([each for _, each in found if isinstance(each, Python)])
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
        layers += reader.own_cards(layers)
    else:
        with _about("base", str(base)):
            layers += reader.cards(files.locate(base, "cards", "card set"))
    for name in _several(cards):
        with _about("cards", str(name)):
            layers += reader.cards(files.locate(name, "cards", "card set"))
    return Gathered([kernel(), *layers], reader.faults, pythons)


def rebuild(
    parts: Sequence[Part],
    players: int | None,
    options: Mapping[str, object],
    plugins: Iterable[PathLike | object] = (),
    edition: Edition = CURRENT,
) -> Game:
    """Compile a game's `parts` again. The only Python it runs is shipped, or among `plugins`."""
    passed, played = {}, [part.name for part in parts if part.role == "plugin"]
    for given, plugin in _find_plugins(plugins):
        name = plugin.plugin.name if isinstance(plugin, Python) else plugin.stem
        if name not in played:
            message = f"this game was not played with the plugin `{name}`"
            raise SetupError(message + did_you_mean(name, played), ("plugins", given))
        passed[name] = plugin
    layers, pythons = [kernel()], {}
    for part in parts:
        if part.python is not None:
            is_ours = part.name not in passed and part.python in finder.shipped()
            python = finder.find(part.python) if is_ours else passed.get(part.name)
            if not isinstance(python, Python):
                raise SetupError(
                    f"this game was played with the Python plugin `{part.name}`; "
                    f"if you trust it, add --plugin {shell.quote(part.python)}"
                )
            pythons[len(layers)] = python
        scripts = [parser.parse_leniently(each)[0] for each in part.sources]
        layers.append(Layer(part.name, part.role, scripts))
    faults = [each for layer in layers for script in layer.scripts for each in script.faults]
    return build(layers, players, options, faults, pythons, edition)


def with_part(game: Game, part: Part) -> Game:
    """The game with one more layer on top."""
    return _rebuilt(game, [*game.parts, part], {})


def with_options(game: Game, options: Mapping[str, object]) -> Game:
    """The game with these options changed too."""
    return _rebuilt(game, game.parts, options)


def _rebuilt(game: Game, parts: Sequence[Part], options: Mapping[str, object]) -> Game:
    pythons = [each.python for each in parts if each.python]
    options = {**game.given_options, **options}
    return rebuild(parts, game.symbols.players, options, pythons, game.edition)


def build(
    layers: Sequence[Layer],
    players: int | None,
    options: Mapping[str, object],
    syntax_faults: Sequence[Diagnostic] = (),
    pythons: Mapping[int, Python] | None = None,
    edition: Edition = CURRENT,
) -> Game:
    """Compile layers that are already parsed, the kernel's first. `pythons` are by layer."""
    compile_it = functools.partial(
        _compile, layers, players, options, syntax_faults, pythons or {}, edition
    )
    if pythons or syntax_faults:  # each load runs a plugin's code afresh
        return compile_it()
    return compiled_games.find(layers, options, (repr(players), edition), compile_it)


def _compile(
    layers: Sequence[Layer],
    players: int | None,
    options: Mapping[str, object],
    syntax_faults: Sequence[Diagnostic],
    pythons: Mapping[int, Python],
    edition: Edition,
) -> Game:
    ruleset = headers.read(layers)
    seats, most = ruleset.seats_for(players), ruleset.players[-1]
    hosts, hooked = [], ruleset_parts.selected(layers)
    for index, python in pythons.items():
        from talespin.hooks import async_mistakes, observer_warnings, observers
        from talespin.hooks.host import Host

        hosts.append(Host(python.plugin, index))
        syntax_faults = [*syntax_faults, *observer_warnings.found_in(python.plugin)]
        syntax_faults += async_mistakes.warnings(python.plugin.name, python.plugin.trees)
        hooked[index] = _with_script(hooked[index], hosts[-1].declarations(layers))
    hooked = features.added_to(hooked, [use for host in hosts for use in host.uses()])
    hooked = borrowed_boards.lent_to(gained_names.resolve_clashes(hooked))
    if hosts:
        from talespin.hooks import play_hooks

        for host, rules in zip(hosts, play_hooks.rules(hosts, hooked), strict=True):
            hooked[host.layer] = _with_script(hooked[host.layer], rules)

    def attach(symbols: Symbols) -> None:
        for host in hosts:
            host.attach(symbols)

    with ruleset_parts.advising(hooked):
        compiled = compile_layers(hooked, seats, most, options, syntax_faults, attach, edition)

    described = [(layer, pythons.get(index)) for index, layer in enumerate(layers)][1:]
    house_rules = [_house_rule(*each) for each in described if each[0].role == "plugin"]
    game = Game(ruleset, compiled, [_part(*each) for each in described], house_rules, edition)
    for host in hosts:
        host.check(compiled.program)
        game.bots.update(host.bots())
    game.hosts = hosts
    game.observers = observers.of(hosts) if hosts else None
    return game


def _with_script(layer: Layer, script: nodes.Script) -> Layer:
    return replace(layer, scripts=[*layer.scripts, script])


def _part(layer: Layer, python: Python | None) -> Part:
    assert layer.role != "kernel"
    sources = tuple(script.source for script in layer.scripts)
    if python is None:
        return Part(layer.name, layer.role, sources)
    return Part(
        layer.name,
        layer.role,
        sources,
        python.given,
        python.plugin.digest,
        python.plugin.only_observes,
    )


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
