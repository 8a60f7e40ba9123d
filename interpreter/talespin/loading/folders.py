"""Lists a folder's files in one order on every platform, and says what it had to pass over."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from talespin import limits
from talespin.errors import Diagnostic, SetupError

OTHER_SPREADSHEETS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")

_HIDDEN = (".", "~$")  # the second starts the lock file of an open workbook
_ADDED_BY_EDITORS = (".txt", ".rtf", ".doc", ".docx")
_NOTES = re.compile(r"\s*#|(?:.*[\W_])?(?:notes?|comments?|remarks?|read ?me)(?:[\W_]|$)", re.I)


class TooLarge(SetupError):
    """A file or folder that is past one of the limits."""


class Listing(NamedTuple):
    files: list[Path]
    passed_over: list[Diagnostic]  # a warning for whatever may have been meant to be read


def in_order(paths: Iterable[Path]) -> list[Path]:
    """Paths themselves compare without case on Windows, where a seed would give another game."""
    return sorted(paths, key=lambda path: path.parts)


def is_for_notes(name: str) -> bool:
    """Whether the name of a file or a tab says that it is not part of the game."""
    return bool(_NOTES.match(name))


def listing(folder: Path, suffixes: tuple[str, ...]) -> Listing:
    """Every file with one of these suffixes. Hidden entries and links to folders are skipped."""
    found, entries = [], 0
    reasons: dict[Path, str] = {}

    def note(error: OSError) -> None:
        reasons[Path(error.filename)] = f"it cannot be read ({error.strerror})"

    for parent, inner, names in os.walk(folder, onerror=note):
        inner[:] = [name for name in inner if not name.startswith(_HIDDEN)]
        entries += len(inner) + len(names)
        if entries > limits.FOLDER_ENTRIES:
            limit = f"the limit of {limits.FOLDER_ENTRIES:,} files and folders"
            raise TooLarge(f"`{folder}` is past {limit}; name a folder inside it")
        for path in (Path(parent, name) for name in inner):
            if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
                reasons[path] = "a link to a folder is not followed; give it by its own path"
        for path in (Path(parent, name) for name in names if not name.startswith(_HIDDEN)):
            if path.name.lower().endswith(suffixes) and os.path.isfile(path):  # noqa: PTH113
                found.append(path)
            elif reason := _why_unread(path, suffixes):
                reasons[path] = reason
    exported = {x.with_suffix("") for x in found if x.suffix.lower() in (".csv", ".tsv", ".xlsx")}
    for path in [x for x in reasons if x.suffix.lower() in OTHER_SPREADSHEETS]:
        if path.with_suffix("") in exported:  # its cards are read, from the copy beside it
            del reasons[path]
    named = [path for path in in_order(reasons) if not is_for_notes(path.stem)]
    return Listing(in_order(found), [warning(path, reasons[path]) for path in named])


def warning(path: Path, reason: str, what: str = "this", line: int = 1) -> Diagnostic:
    message = f"{what} is passed over: {reason}"
    advice = "to leave it out with no warning, start its name with #"
    return Diagnostic(str(path), line, 1, message, "warning", notes=(advice,))


def _why_unread(path: Path, suffixes: tuple[str, ...]) -> str:
    """Why a file that seems to be meant is not read, or "" for any other."""
    suffix = path.suffix.lower()
    if suffix in OTHER_SPREADSHEETS and ".xlsx" in suffixes:
        return "save it as .xlsx or .csv"
    if suffix in _ADDED_BY_EDITORS and path.stem.lower().endswith(suffixes):
        return f"save it as plain text, with the name `{path.stem}`"
    if suffix in (*suffixes, ""):
        try:
            path.stat()
        except OSError as error:
            return f"it cannot be read ({error.strerror})"
    return "it is not an ordinary file" if suffix in suffixes else ""
