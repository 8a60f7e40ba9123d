"""Gathers a game's scripts into layers, in the one order that everything else relies on."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from talespin import limits
from talespin.errors import Diagnostic, Position, ScriptError, SetupError
from talespin.language import headers, nodes, parser
from talespin.language.compiler import compile_layers
from talespin.language.overlays import Layer
from talespin.loading import files
from talespin.loading.files import PathLike
from talespin.loading.game import Game


def load(
    ruleset: PathLike = "standard",
    players: int | None = None,
    base: PathLike | None = None,
    cards: Iterable[PathLike] = (),
    plugins: Iterable[PathLike] = (),
    options: Mapping[str, object] | None = None,
) -> Game:
    """Compile a game. Each part is a shipped name, or the path of a file or folder.

    `base` replaces the ruleset's own card set, and `cards` add to it. `players` defaults to the
    fewest that the ruleset allows.
    """
    reader = _Reader()
    with _about("ruleset"):
        layers = reader.ruleset(files.locate(ruleset, "rulesets", "ruleset"))
    for plugin in _several(plugins):
        with _about("plugins", str(plugin)):
            layers += reader.layer("plugin", files.locate(plugin, "plugins", "plugin"))
    if base is None:
        for text in headers.read(layers).cards:
            layers += reader.layer("cards", _locate_from(text, "cards", "card set"))
    else:
        with _about("base", str(base)):
            layers += reader.layer("cards", files.locate(base, "cards", "card set"))
    for name in _several(cards):
        with _about("cards", str(name)):
            layers += reader.layer("cards", files.locate(name, "cards", "card set"))
    if reader.lost_definitions:
        raise ScriptError(*reader.faults)
    return build([_kernel(), *layers], players, options or {}, reader.faults)


def build(
    layers: Sequence[Layer],
    players: int | None,
    options: Mapping[str, object],
    syntax_faults: Sequence[Diagnostic] = (),
) -> Game:
    """Compile layers that are already parsed, the kernel's first."""
    ruleset = headers.read(layers)
    seats, most = ruleset.seats_for(players), ruleset.players[-1]
    return Game(ruleset, compile_layers(layers, seats, most, options, syntax_faults))


def _several(given: Iterable[PathLike] | PathLike) -> Iterable[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else given


@contextmanager
def _about(*argument: str) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        error.about = error.about or argument
        raise


@functools.cache
def _kernel() -> Layer:
    script = parser.parse(files.read_source(files.shipped_folder("kernel") / "core.tale"))
    return Layer("kernel", "kernel", [script])


def _locate_from(text: nodes.Text, package: str, what: str) -> Path:
    """Find what a script names, and blame that line if it is not there."""
    try:
        return files.locate(text.value, package, what, Path(text.position.source.path).parent)
    except SetupError as error:
        raise ScriptError(text.position.error(str(error))) from None


class _Reader:
    """Parses each file once, and keeps the syntax faults so that all are reported together."""

    def __init__(self) -> None:
        self.seen: set[Path] = set()
        self.faults: list[Diagnostic] = []
        self.lost_definitions = False  # checking on without them would only add false faults

    def scripts(self, path: Path) -> list[nodes.Script]:
        scripts = []
        for file in files.scripts_in(path):
            if file.resolve() not in self.seen:
                self.seen.add(file.resolve())
                source = files.read_script(file)
                script, faults = parser.parse_leniently(source)
                scripts.append(script)
                self.faults += faults
                self.lost_definitions |= not all(_is_in_card(source.text, f.line) for f in faults)
        return scripts

    def layer(self, role: str, path: Path) -> list[Layer]:
        scripts = self.scripts(path)
        return [Layer(path.stem, role, scripts)] if scripts else []  # type: ignore[arg-type]

    def ruleset(self, path: Path) -> list[Layer]:
        """The ruleset, after each one that it extends."""
        layers: list[Layer] = []
        while True:
            scripts = self.scripts(path)
            header = self.header(scripts)
            layers.insert(0, Layer(header.name.text, "ruleset", scripts))
            if header.base is None:
                return layers
            path = _locate_from(header.base, "rulesets", "ruleset")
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


def _is_in_card(text: str, line: int) -> bool:
    above = text.split("\n", line)[:line]
    opening = next((each for each in reversed(above) if each[:1].isalpha()), "")
    return opening.startswith(("card ", "amend card "))
