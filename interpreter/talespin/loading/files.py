"""Finding files by shipped name or by path, and reading them as people really save them."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from importlib import resources
from pathlib import Path

from talespin import limits
from talespin.errors import Diagnostic, ScriptError, SetupError, Source, did_you_mean
from talespin.language import nodes

PathLike = str | os.PathLike[str]

SCRIPT_SUFFIX = ".tale"
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")

unsaved: ContextVar[Mapping[Path, str]] = ContextVar("unsaved")  # an editor's, by resolved path

_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")
_HIDDEN = (".", "~$")  # the second starts the lock file of an open workbook
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def shipped_folder(package: str) -> Path:
    """`rulesets`, `cards`, `plugins` or `kernel`."""
    return Path(str(resources.files(f"talespin.{package}")))


def shipped(package: str) -> dict[str, Path]:
    """The scripts and folders of scripts that ship in a package, by name."""
    return {
        path.stem: path
        for path in sorted(shipped_folder(package).iterdir())
        if path.suffix == SCRIPT_SUFFIX or any(path.glob(f"*{SCRIPT_SUFFIX}"))
    }


def locate(name: PathLike, package: str, what: str, beside: Path | None = None) -> Path:
    """A shipped name, else a path, which is relative to `beside` if that is given."""
    known = shipped(package)
    if isinstance(name, str) and name in known:
        return known[name]
    path = (beside or Path()) / name
    for candidate in (path, Path(f"{path}{SCRIPT_SUFFIX}")):
        if os.path.exists(candidate):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            return candidate
    if isinstance(name, str) and re.fullmatch(r"[\w-]+", name):
        hint = did_you_mean(name, known) or f"; give a path, or one of: {', '.join(known)}"
        raise SetupError(f"there is no {what} `{name}`{hint}")
    raise SetupError(missing(path))


def missing(path: Path) -> str:
    neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    return f"there is no file `{path}`{did_you_mean(path.name, neighbours)}"


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def scripts_in(path: Path, sheets: bool = False) -> list[Path]:
    """A file, or every script under a folder in order of name, and then its sheets of cards."""
    if not path.is_dir():
        return [path]
    found = files_under(path, (SCRIPT_SUFFIX,))
    if sheets and (tables := files_under(path, SHEET_SUFFIXES)):
        from talespin.loading.sheets import holds_cards

        found += filter(holds_cards, tables)
    if not found:
        others = ", or sheets with `name` and `kind` columns," if sheets else ""
        raise SetupError(f"there are no {SCRIPT_SUFFIX} files{others} in `{path}`")
    return found


def files_under(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and path.is_file()
        and not any(part.startswith(_HIDDEN) for part in path.relative_to(folder).parts)
    )


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise SetupError(missing(path)) from None
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot read `{path}`: {getattr(error, 'strerror', error)}") from None
    if len(data) > limits.FILE_BYTES:
        raise SetupError(f"`{path}` is past the limit of {limits.FILE_BYTES // 2**20} MB")
    return data


def read_script(path: Path, earlier: Sequence[nodes.Script] = ()) -> Source:
    """A file of cards or rules, as `.tale` text. `earlier` scripts type a sheet's columns."""
    if path.suffix.lower() in _OTHER_SPREADSHEETS:
        raise SetupError(f"cannot read `{path}`: save it as .xlsx or .csv")
    if not is_sheet(path):
        return read_source(path)
    from talespin.loading import sheets

    return sheets.read(path, earlier)


def warnings_of(source: Source) -> list[Diagnostic]:
    """What was passed over in turning a sheet into this script."""
    return list(getattr(source, "warnings", ()))


def read_source(path: Path) -> Source:
    """The file's text, with plain line ends and accents in their composed form."""
    edited = unsaved.get({})
    text = edited.get(path.resolve()) if edited else None
    text = (_decode(read_bytes(path)) if text is None else text).lstrip("\ufeff")
    if "\0" in text:
        message = "this is not a text file; save it as plain text, in UTF-8"
        raise ScriptError(Source(str(path), "").diagnostic(1, 1, message, "error"))
    return Source(str(path), unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)))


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
