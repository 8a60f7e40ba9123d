"""Finds the plugin that `--plugin` names. Nothing is imported until it is asked for by name."""

from __future__ import annotations

import ast
import importlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from talespin.errors import SetupError, did_you_mean
from talespin.loading import files, plugin_files, released
from talespin.loading.files import PathLike

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from talespin.hooks.plugin import Plugin

ENTRY_POINT_GROUP = "talespin"


@dataclass(frozen=True)
class Python:
    plugin: Plugin
    given: str  # the argument of `--plugin` that loads it


def shipped() -> dict[str, Path]:
    found = files.shipped_folder("plugins").glob("[!_]*.py")
    return {_hyphenated(path.stem): path for path in sorted(found)}


def has_changed(given: str | None, then: str | None, now: str | None) -> bool:
    """Whether the plugin that `given` loads may play otherwise than when it had an old digest."""
    without_helpers = now and now.partition("+")[0]  # which the first release left out
    return then not in (now, without_helpers, released.DIGESTS.get(_hyphenated(given or ""), now))


def installed() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    found = entry_points(group=ENTRY_POINT_GROUP)
    return {point.name: point for point in sorted(found, key=lambda each: (each.name, each.value))}


def is_name(text: str) -> bool:
    """Whether it names a shipped or an installed plugin, which comes before a file of that name."""
    return _hyphenated(text) in shipped() or _hyphenated(text) in map(_hyphenated, installed())


def is_python(given: PathLike) -> bool:
    """Whether `find` would run the user's own code: a `.py` file or a package folder."""
    if os.fspath(given).lower().endswith(".py"):
        return True
    return plugin_files.is_package(Path(given)) and not (isinstance(given, str) and is_name(given))


def catalogue() -> dict[str, str]:
    """A line about each plugin that can be named, read without running any."""
    lines = {}
    for name, path in shipped().items():
        lines[name] = (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]
    for name, point in installed().items():
        about = point.dist.metadata.json if point.dist else {}
        origin = f"(from {about.get('name')} {about.get('version')})"
        lines.setdefault(name, f"{about.get('summary', '')} {origin}".strip())
    return lines


def _hyphenated(identifier: str) -> str:
    return identifier.replace("_", "-")


def find(given: object) -> Python | Path:
    """A Python plugin, imported, or an overlay's path."""
    if not isinstance(given, str | os.PathLike):
        return _from_object(given)
    text = os.fspath(given)
    if is_python(given):
        return _from_files(text)
    if isinstance(given, str) and re.fullmatch(r"[\w.-]+", text) and not text.endswith(".tale"):
        return _from_name(text)
    return files.locate(given, "rulesets", "plugin")


def name_of(given: str) -> str:
    """What a game calls the plugin at this path."""
    return _hyphenated(Path(os.path.abspath(given)).stem)  # noqa: PTH100 (`resolve` follows links)


def _from_files(text: str) -> Python:
    from talespin.hooks import importing

    path = Path(text)
    if not path.is_dir():
        return Python(importing.from_files(name_of(text), path), text)
    given = text if re.search(r"[/\\]", text) else f"./{text}"
    return Python(importing.from_files(name_of(text), path / plugin_files.INIT), given)


def _from_name(name: str) -> Python | Path:
    hyphenated = _hyphenated(name)
    if hyphenated in shipped():
        module = f"talespin.plugins.{shipped()[hyphenated].stem}"
        return _from_package(hyphenated, module, lambda: importlib.import_module(module))
    points = installed()
    for point in points.values():
        if _hyphenated(point.name) == hyphenated:
            return _from_package(point.name, point.value.partition(":")[0].strip(), point.load)
    try:
        path = files.locate(name, "rulesets", "plugin")
        files.scripts_in(path)
    except SetupError:
        known = [*shipped(), *points]
        hint = did_you_mean(name, known) or f"; give a path, or one of: {', '.join(known)}"
        if os.path.exists(f"{name}.py"):  # noqa: PTH110 (Path.exists raises on a long name)
            hint = f"; to run the Python file, write `{name}.py`"
        elif os.path.exists(f"{name}/{plugin_files.INIT}"):  # noqa: PTH110
            hint = (
                f"; a package must define its hooks in `{plugin_files.INIT}`, or import them there"
            )
        raise SetupError(f"there is no plugin `{name}`{hint}") from None
    return path


def _from_package(name: str, module: str, load: Callable[[], object]) -> Python:
    from talespin.hooks import importing

    return Python(importing.from_package(name, module, load), name)


def _from_object(given_object: object) -> Python:
    from talespin.hooks import plugin

    named = given_object if isinstance(given_object, ModuleType | type) else type(given_object)
    if isinstance(named, type) and named.__module__ == "builtins":
        wanted = "a name, a path, a module, or an object with hooks"
        raise SetupError(f"a plugin is {wanted}, not `{given_object!r}`")
    name = _hyphenated(named.__name__.rpartition(".")[2])
    if named.__name__.startswith("talespin.plugins."):
        return Python(plugin.Plugin(name, given_object), name)
    found = plugin.Plugin(name, given_object)
    is_package = isinstance(given_object, ModuleType) and hasattr(given_object, "__path__")
    return Python(found, str(found.folder) if is_package else found.site.path)
