"""Turns the files of a ruleset, a house rule or a card set into layers of parsed scripts."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from talespin import limits
from talespin.errors import Diagnostic, Position, ScriptError, SetupError, Source, did_you_mean
from talespin.language.check.bodies import verbs
from talespin.language.check.declarations import headers
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes, parser
from talespin.loading import files, folders
from talespin.loading.files import PathLike
from talespin.loading.plugins import Python


@cache
def kernel() -> Layer:
    script = parser.parse(files.read_source(files.shipped_folder("kernel") / "core.tale"))
    return Layer("kernel", "kernel", [script])


class Reader:
    """Parses each file once, and keeps the syntax faults so that all are reported together."""

    def __init__(self, pythons: Sequence[Python]) -> None:
        self.seen: set[Path] = set()
        self.parsed: list[nodes.Script] = []
        self._faults: dict[Source, list[Diagnostic]] = {}
        self._passed_over: dict[Diagnostic, None] = {}
        self.added_rulesets = {
            name: place for each in pythons for name, place in each.plugin.rulesets().items()
        }

    @property
    def faults(self) -> list[Diagnostic]:
        by_file = self._faults.items()
        found = [each for source, faults in by_file for each in faults + files.warnings_of(source)]
        return [*found, *self._passed_over]

    def scripts(self, path: Path, sheets: bool = False) -> list[nodes.Script]:
        return [self._with_actions_known(script) for script in self._parse(path, sheets)]

    def _parse(self, path: Path, sheets: bool = False) -> list[nodes.Script]:
        start = len(self.parsed)
        for file, read in self._sources(path, sheets).items():
            if file.resolve() not in self.seen:
                self.seen.add(file.resolve())
                script, faults = parser.parse_leniently(read())
                self.parsed.append(script)
                self._faults[script.source] = faults
        return self.parsed[start:]

    def _sources(self, path: Path, sheets: bool) -> dict[Path, Callable[[], Source]]:
        """How to read each file: a folder's scripts, and then its sheets from the best headed."""
        if not path.is_dir():
            return {path: partial(files.read_script, path, self.parsed)}
        suffixes = (files.SCRIPT_SUFFIX, *files.SHEET_SUFFIXES * sheets)
        found, passed_over = folders.listing(path, suffixes)
        self._passed_over.update(dict.fromkeys(passed_over))
        sources: dict[Path, Callable[[], Source]] = {
            each: partial(files.read_source, each) for each in found if not files.is_sheet(each)
        }
        has_cards = bool(sources)
        if tables := [*filter(files.is_sheet, found)]:
            from talespin.loading.sheets import SheetFile

            for sheet in sorted(map(SheetFile, tables), key=SheetFile.rank, reverse=True):
                sources[sheet.path] = partial(sheet.script, self.parsed, in_folder=True)
                has_cards = has_cards or bool(sheet.rank())
        if not has_cards:
            raise files.nothing_in(path, passed_over, sheets)
        return sources

    def _with_actions_known(self, script: nodes.Script) -> nodes.Script:
        """Parse a faulty script again, if a fault may be an action called in an expression."""
        if not script.possible_actions:
            return script
        declared = (each for x in (*kernel().scripts, *self.parsed) for each in x.declarations)
        actions = {each.name.text for each in declared if isinstance(each, nodes.Action)}
        actions.update(verbs.VERBS)
        if not actions.isdisjoint(script.possible_actions):
            script = parser.parse_with_actions(script.source, actions)
            self._faults[script.source] = list(script.faults)
        return script

    def cards(self, path: Path) -> list[Layer]:
        scripts = self.scripts(path, sheets=True)
        return [Layer(path.stem, "cards", scripts)] if scripts else []

    def own_cards(self, layers: Sequence[Layer]) -> list[Layer]:
        """The card sets that the ruleset's header names."""
        found = []
        for text in headers.read(layers).cards:
            with files.reported_at(text.position):
                found += self.cards(files.locate(text.value, "cards", "card set", _folder(text)))
        return found

    def python(self, python: Python) -> Layer:
        scripts = []
        for position, path in python.plugin.scripts():
            with files.reported_at(position):
                scripts += self.scripts(path, sheets=True)
        return Layer(python.plugin.name, "plugin", scripts)

    def overlay(self, path: Path, below: Sequence[Layer]) -> list[Layer]:
        scripts = self.scripts(path)
        for header in (script.header for script in scripts if script.header):
            self._check_extends(header, below)
        return [Layer(path.stem, "plugin", scripts)] if scripts else []

    def _check_extends(self, header: nodes.Header, below: Sequence[Layer]) -> None:
        name, base = header.name.text, header.base
        if base is None:
            advice = "give it as the ruleset, or say what it changes with `extends`"
            message = f"`{name}` is a whole ruleset, not a house rule; {advice}"
            raise ScriptError(header.position.error(message))
        present = [each.header.name.text for x in below for each in x.scripts if each.header]
        if base.value in present:
            return
        with files.reported_at(base.position):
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
            with files.reported_at(position):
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
            scripts = self._parse(path)
            header = self.header(scripts)
            layers.insert(0, Layer(header.name.text, "ruleset", scripts))
            if header.base is None:
                return [
                    Layer(each.name, each.role, list(map(self._with_actions_known, each.scripts)))
                    for each in layers
                ]
            with files.reported_at(header.base.position):
                path = self.locate_ruleset(header.base.value, _folder(header.base))
            if all(file.resolve() in self.seen for file in files.scripts_in(path)):
                circle = " extends ".join(
                    [*(layer.name for layer in layers[::-1]), header.base.value]
                )
                raise ScriptError(header.base.position.error(f"this goes in a circle: {circle}"))
            if len(layers) >= limits.EXTENDS_DEPTH:
                message = f"this chain of rulesets is past the limit of {limits.EXTENDS_DEPTH}"
                raise ScriptError(header.base.position.error(message, "limit"))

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


def _folder(text: nodes.Text) -> Path:
    return Path(text.position.source.path).parent
