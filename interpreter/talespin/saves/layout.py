"""The save format, which is JSON, and how it is read.

docs/python.md describes it. Every version that was ever written must go on being read.

A spreadsheet is stored as the script that it stands for. The built-in actions are not stored: like
the grammar, they belong to the language. A blind pick is spelt as `blind p2.hand.3`. A step's
`plugin_check` is compared only if it has a `check`, and is dropped if a plugin has changed.
"""

from __future__ import annotations

import dataclasses
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from talespin import limits
from talespin.errors import Diagnostic, SetupError, Severity, Source
from talespin.kernel.chance import Outcomes
from talespin.language import editions
from talespin.loading import files
from talespin.loading.game import Part
from talespin.loading.setup import COPIES_LAYER, Setup, as_path
from talespin.loading.tables import Table
from talespin.saves.steps import Step

FORMAT = "talespin save"
VERSION = 2  # version 1 has no `edition` key, and always means the first edition

SHIPPED = "talespin:"  # begins the path of a script that ships
PACKAGES = ("rulesets", "cards", "plugins")
_SPOKEN = {str: "text", int: "a whole number", list: "a list", dict: "a mapping"}

T = TypeVar("T")


@dataclass(frozen=True)
class Opening:
    """All that a save holds but its steps. The table's seed and player count are settled."""

    table: Table
    parts: tuple[Part, ...]
    edition: editions.Edition
    start_with: tuple[tuple[str, str], ...] = ()
    heard: tuple[str, ...] = ()  # what observers heard before an undo took it back


class SavedSource(Source):
    """A script out of a save, whose faults say that editing the file will not fix them."""

    def diagnostic(self, line: int, column: int, message: str, severity: Severity) -> Diagnostic:
        return super().diagnostic(line, column, f"{message} (in the save's copy)", severity)


def is_file(plugin: str) -> bool:
    """Whether a Python plugin was given as a file or a folder, and not by name."""
    return plugin.lower().endswith(".py") or "/" in plugin or "\\" in plugin


class _Damage(Exception):
    """What is wrong, for a message that names the file."""


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except _Damage as damage:
        raise _Damage(f"in {place}, {damage}") from None


def looks_like_a_save(content: bytes) -> bool:
    return bool(
        re.search(rb'"format"\s*:\s*"' + FORMAT.encode(), content[:4096].replace(b"\0", b""))
    )


def parse(content: bytes, path: Path) -> tuple[Opening, list[Step]]:
    """Nothing is run, and no other file is read."""
    try:
        data = _decoded(content, path)
        edition = editions.FIRST
        if _known(data, "version", "format", VERSION, path) > 1:
            number = _known(data, "edition", "language", editions.CURRENT.number, path)
            edition = editions.BY_NUMBER[number]
        return _opening(data, edition, path.parent), _steps(_each(data, "steps", dict))
    except _Damage as damage:
        raise SetupError(f"the save `{path}` is damaged: {damage}") from None


def _known(data: dict[str, Any], key: str, of: str, latest: int, path: Path) -> int:
    """The number of the save's version or edition, if this release knows it."""
    number = _field(data, key, int)
    if number > latest:
        raise SetupError(
            f"`{path}` was saved by a newer talespin, in {key} {number} of the {of}, and "
            f"this one reads up to {key} {latest}; upgrade talespin to open it"
        )
    if number < 1:
        raise _Damage(f"there is no {key} {number}")
    return number


def _decoded(content: bytes, path: Path) -> dict[str, Any]:
    if content.count(b"[") + content.count(b"{") > limits.SAVED_LISTS:
        raise SetupError(f"`{path}` is past the limit of {limits.SAVED_LISTS:,} lists and mappings")
    data, problem = None, "it is not a mapping"
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno} is not valid JSON ({error.msg.removesuffix(' at').lower()})"
        whole = error.doc.rstrip()
        if error.lineno > whole.count("\n") and not whole.endswith("\n}"):
            problem = f"it is cut short, at line {error.lineno}"
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        problem = f"line {line} is not UTF-8 text"
    except (ValueError, RecursionError):
        problem = "it holds a number too long, or lists nested too deep"
    if isinstance(data, dict) and data.get("format") == FORMAT:
        return data
    if looks_like_a_save(content):
        raise _Damage(problem)
    why = "it is empty" if not content.strip() else "`talespin play --save FILE` makes one"
    raise SetupError(f"`{path}` is not a talespin save; {why}")


def _field(data: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = data.get(key)
    if value is None and default is not None:
        return default
    if value is None:
        raise _Damage(f"`{key}` is missing")
    return _checked(value, f"`{key}`", kind)


def _checked(value: object, what: str, kind: type[T]) -> T:
    if isinstance(value, str) and "\0" in value:
        raise _Damage(f"{what} holds a null character")
    if isinstance(value, bool) or not isinstance(value, kind):
        raise _Damage(f"{what} must be {_SPOKEN[kind]}")
    return value


def _each(data: dict[str, Any], key: str, kind: type[T]) -> tuple[T, ...]:
    return tuple(_checked(each, f"each of `{key}`", kind) for each in _field(data, key, list, []))


def _named(data: dict[str, Any], key: str, kind: type[T]) -> tuple[tuple[str, T], ...]:
    entries = _field(data, key, dict, {})
    return tuple((name, _field(entries, name, kind)) for name in entries)


def _by_seat(data: dict[str, Any], key: str) -> tuple[tuple[str, str], ...]:
    entries = _field(data, key, dict, {})
    return tuple((seat, name) for seat in entries for name in _each(entries, seat, str))


def _opening(data: dict[str, Any], edition: editions.Edition, folder: Path) -> Opening:
    def located(path: str) -> str:
        package, _, rest = path.removeprefix(SHIPPED).partition("/")
        if path.startswith(SHIPPED) and package in PACKAGES:
            return str(files.shipped_folder(package) / rest)
        return path if path == COPIES_LAYER else as_path(os.path.normpath(folder / path))

    setup = Setup(
        _field(data, "ruleset", str),
        _field(data, "players", int),
        _field(data, "base", str, "") or None,
        _each(data, "cards", str),
        _each(data, "plugins", str),
        _named(data, "options", str),
        _named(data, "copies", int),
    ).with_paths(located)
    table = Table(
        setup,
        _each(data, "seats", str),
        _field(data, "seed", int),
        _by_seat(data, "characters"),
        _named(data, "names", str),
    )
    parts = []
    for number, layer in enumerate(_each(data, "layers", dict), 1):
        with _within(f"layer {number}"):
            parts.append(_part(layer, located))
    if not parts or parts[0].role != "ruleset":
        raise _Damage("its `layers` do not begin with a ruleset")
    return Opening(
        table, tuple(parts), edition, _by_seat(data, "start_with"), _each(data, "heard", str)
    )


def _part(layer: dict[str, Any], located: Callable[[str], str]) -> Part:
    role: Any = _field(layer, "role", str)
    if role not in ("ruleset", "plugin", "cards"):
        raise _Damage(f"a layer cannot have the role `{role}`")
    sources = tuple(
        SavedSource(located(_field(script, "path", str)), "\n".join(_each(script, "lines", str)))
        for script in _each(layer, "scripts", dict)
    )
    part = Part(_field(layer, "name", str), role, sources)
    if role == "ruleset" and not any(re.search(r"(?m)^ruleset\b", each.text) for each in sources):
        raise _Damage(f"the layer `{part.name}` has no `ruleset` line")
    if python := _field(layer, "python", str, ""):
        given = as_path(located(python)) if is_file(python) else python
        return dataclasses.replace(part, python=given, digest=_field(layer, "sha256", str))
    return part


def _steps(entries: Sequence[dict[str, Any]]) -> list[Step]:
    if not entries:
        raise _Damage("it has no `steps`")
    steps = []
    for number, entry in enumerate(entries):
        with _within(f"step {number}"):
            if _field(entry, "step", int) != number:
                raise _Damage(f"step {entry['step']} stands in its place")
            shuffles = tuple(
                tuple(_checked(card, "a shuffled card", str) for card in order)
                for order in _each(entry, "shuffles", list)
            )
            chance = Outcomes(_each(entry, "rolls", int), _each(entry, "picks", str), shuffles)
            seat, choice = (_field(entry, key, str) if number else "" for key in ("seat", "choice"))
            checks = (_field(entry, key, str, "") for key in ("check", "plugin_check"))
            steps.append(Step(seat, choice, chance, *checks))
    return steps
