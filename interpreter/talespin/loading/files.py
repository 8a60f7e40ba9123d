"""Finding files by shipped name or by path, and reading them in any common encoding."""

from __future__ import annotations

import codecs
import functools
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import resources
from pathlib import Path

from talespin import inputs, limits
from talespin.errors import (
    Code,
    Diagnostic,
    Position,
    ScriptError,
    SetupError,
    Source,
    did_you_mean,
)
from talespin.language.syntax import nodes
from talespin.loading import folders, released
from talespin.loading.folders import TooLarge as TooLarge

PathLike = str | os.PathLike[str]

SCRIPT_SUFFIX = ".tale"
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
TOO_MANY_ACCENTS = f"this letter is past the limit of {limits.STACKED_ACCENTS} accents"

unsaved: ContextVar[Mapping[Path, str]] = ContextVar("unsaved")  # editor text, by resolved path

_SYMBOLS = re.compile(rf"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{{{limits.STACKED_ACCENTS},}}")
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def diagnostic(position: Position, error: Exception, prefix: str = "") -> Diagnostic:
    return position.error(f"{prefix}{error}", "limit" if isinstance(error, TooLarge) else "input")


@contextmanager
def reported_at(position: Position, prefix: str = "") -> Iterator[None]:
    """Within this, a `SetupError` becomes a `ScriptError` at this position."""
    try:
        yield
    except SetupError as error:
        raise ScriptError(diagnostic(position, error, prefix)) from None


def start_of(path: PathLike) -> Position:
    """Where a fault of a whole file is reported."""
    return Position(Source(str(path), ""), 1, 1)


@functools.cache
def shipped_folder(package: str) -> Path:
    """`rulesets`, `cards`, `plugins` or `kernel`."""
    return Path(str(resources.files(f"talespin.{package}")))


def shipped_script_prefixes() -> tuple[str, ...]:
    """How the path of a shipped ruleset or card file starts."""
    return tuple(f"{shipped_folder(each)}{os.sep}" for each in ("rulesets", "cards"))


def shipped(package: str) -> dict[str, Path]:
    """The scripts and folders of scripts that ship in a package, by name."""
    return {
        path.stem: path
        for path in folders.in_order(shipped_folder(package).iterdir())
        if path.suffix == SCRIPT_SUFFIX or any(path.glob(f"*{SCRIPT_SUFFIX}"))
    }


def means_shipped(name: str, package: str, beside: Path | None = None) -> bool:
    """Whether this name means what ships under it, and not a user's file or folder in `beside`.

    A name from the first release always does. A later one yields to a user's file, so that
    shipping something new never changes what a command means.
    """
    if name not in shipped(package):
        return False
    if name in released.NAMES.get(package, ()):
        return True
    path = (beside or Path()) / name
    # Files that would be passed over count too, so that the user is told why they are not read.
    has_scripts = path.is_dir() and any(folders.listing(path, (SCRIPT_SUFFIX, *SHEET_SUFFIXES)))
    return not (has_scripts or path.is_file() or path.with_suffix(SCRIPT_SUFFIX).is_file())


def locate(name: PathLike, package: str, what: str, beside: Path | None = None) -> Path:
    """Find a shipped name, or else a path, which is relative to `beside` if that is given."""
    known = shipped(package)
    if isinstance(name, str) and means_shipped(name, package, beside):
        return known[name]
    path = (beside or Path()) / name
    for candidate in (path, Path(f"{path}{SCRIPT_SUFFIX}")):
        if os.path.exists(candidate):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            if beside:
                refuse_devices(candidate)
            return candidate
    if isinstance(name, str) and re.fullmatch(r"[\w-]+", name):
        hint = did_you_mean(name, known) or f"; give a path, or one of: {', '.join(known)}"
        raise SetupError(f"there is no {what} `{name}`{hint}")
    raise SetupError(missing(path))


def refuse_devices(path: Path) -> None:
    """Refuse a pipe or a terminal that a file names, since reading it would wait for ever."""
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
        raise SetupError(f"`{path}` is neither a file nor a folder")


def missing(path: Path) -> str:
    try:
        neighbours = [each.name for each in path.parent.iterdir()]
    except (OSError, ValueError):
        neighbours = []
    return f"there is no file `{path}`{did_you_mean(path.name, neighbours)}"


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def scripts_in(path: Path) -> list[Path]:
    """A file, or every script under a folder in order of name."""
    if not path.is_dir():
        return [path]
    found, passed_over = folders.listing(path, (SCRIPT_SUFFIX,))
    if not found:
        raise nothing_in(path, passed_over)
    return found


def nothing_in(folder: Path, passed_over: Iterable[Diagnostic], sheets: bool = False) -> SetupError:
    """The error for a folder that has no scripts, nor any `sheets` if those would do."""
    others = ", or sheets with `name` and `kind` columns," if sheets else ""
    why = "".join(f"\n{each.path}: {each.message}" for each in passed_over)
    return SetupError(f"there are no {SCRIPT_SUFFIX} files{others} in `{folder}`{why}")


def files_under(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return folders.listing(folder, suffixes).files


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise SetupError(missing(path)) from None
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot read `{path}`: {getattr(error, 'strerror', error)}") from None
    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"`{path}` is past the limit of {limits.FILE_BYTES // 2**20} MB")
    inputs.paths().add(path)
    return data


def read_script(
    path: Path, earlier: Iterable[nodes.Script] = (), in_folder: bool = False
) -> Source:
    """A file of cards or rules, as `.tale` text. `earlier` scripts type a sheet's columns.

    A sheet that was found `in_folder` may hold no cards, which is then only a warning.
    """
    if path.suffix.lower() in folders.OTHER_SPREADSHEETS:
        raise SetupError(f"cannot read `{path}`: save it as .xlsx or .csv")
    if path.suffix.lower() == ".py":
        raise SetupError(f"`{path}` is Python, not a script; give it as a plugin, with --plugin")
    if not is_sheet(path):
        return read_source(path)
    from talespin.loading import sheets

    return sheets.SheetFile(path).script(list(earlier), in_folder)


def warnings_of(source: Source) -> list[Diagnostic]:
    """The warnings from turning a sheet into this script, if it was one."""
    return list(getattr(source, "warnings", ()))


def read_source(path: Path) -> Source:
    edited = unsaved.get({})
    text = edited.get(path.resolve()) if edited else None
    return normalised(Source(str(path), _decode(read_bytes(path)) if text is None else text))


def normalised(source: Source) -> Source:
    """The source with plain line ends and composed accents (NFC). Refuses binary files."""
    source = Source(source.path, re.sub(r"\r\n?", "\n", source.text.lstrip("\ufeff")))
    if "\0" in source.text:
        message = "this is not a text file; save it as plain text, in UTF-8"
        raise ScriptError(start_of(source.path).error(message))
    if (offset := excess_accent(source.text)) is not None:
        raise fault_at(source, offset, TOO_MANY_ACCENTS, "limit")
    return Source(source.path, unicodedata.normalize("NFC", source.text))


def excess_accent(text: str) -> int | None:
    """The offset of the first accent past the limit. Composing accents takes quadratic time."""
    for run in () if text.isascii() else _SYMBOLS.finditer(text):
        stacked = 0
        for offset, character in enumerate(run[0], run.start()):
            stacked = stacked + 1 if unicodedata.category(character)[0] == "M" else 0
            if stacked > limits.STACKED_ACCENTS:
                return offset
    return None


def fault_at(source: Source, offset: int, message: str, code: Code = "input") -> ScriptError:
    line, start = source.text.count("\n", 0, offset) + 1, source.text.rfind("\n", 0, offset)
    return ScriptError(Position(source, line, offset - start).error(message, code))


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # With no mark, UTF-16 shows as a zero byte beside most letters.
    for zeros, others, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if data[zeros::2].count(0) > len(data) // 4 > data[others::2].count(0) * 10:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
