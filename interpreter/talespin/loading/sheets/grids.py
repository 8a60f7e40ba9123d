"""Finds the tables of cards in a delimited text file or a workbook."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from talespin import limits
from talespin.errors import Diagnostic, ScriptError, TalespinError, did_you_mean
from talespin.loading import files

NAME, KIND, SCRIPT, DECLARATIONS = "name", "kind", "script", "declarations"

_SEPARATORS = ",;\t|"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Rows = Sequence[Sequence[str]]


class Unreadable(str):
    """In place of a cell's text, why it has none that can be trusted."""

    __slots__ = ()


class NoHeadings(ScriptError):
    """The file is not a sheet of cards at all."""


@dataclass(frozen=True)
class Grid:
    rows: Rows
    header: int  # the index of the row of headings
    sheet: str = ""  # its name, where a workbook has several


def key(heading: str) -> str:
    """A heading or a name, less its case and spacing."""
    return re.sub(r"[\W_]+", "", heading).casefold()


def fault(path: Path, message: str, row: int = 1) -> Diagnostic:
    return Diagnostic(str(path), row, 1, message)


def holds_cards(path: Path) -> bool:
    """A file that cannot be read may hold cards, so it counts, and is then reported."""
    try:
        read(path)
    except NoHeadings:
        return False
    except TalespinError:
        pass
    return True


def read(path: Path) -> list[Grid]:
    data = files.read_bytes(path)
    if data.startswith(_OLD_OFFICE):
        message = "this workbook is in an old format or has a password; save it as a plain .xlsx"
        raise ScriptError(fault(path, message))
    if not data.startswith(_ZIP):
        return [_delimited(path, files.read_source(path).text)]
    from talespin.loading.sheets import workbooks

    sheets = workbooks.read(path, data)
    grids = [
        Grid(rows, header, name if len(sheets) > 1 else "")
        for name, rows in sheets.items()
        if (header := _header(rows)) is not None
    ]
    if not grids:
        raise _no_headings(path, list(sheets.values()))
    return grids


def _is_header(row: Sequence[str]) -> bool:
    return len(row) > 1 and {NAME, KIND} <= {key(cell) for cell in row if len(cell) < 100}


def _header(rows: Rows) -> int | None:
    return next((index for index, row in enumerate(rows) if _is_header(row)), None)


def _no_headings(path: Path, readings: Sequence[Rows]) -> NoHeadings:
    for rows in readings:
        for number, row in enumerate(rows[:100], 1):
            cells = {key(cell): cell.strip() for cell in row}
            for has, lacks in ((NAME, KIND), (KIND, NAME)):
                if has in cells and len(row) > 1:
                    near = did_you_mean(lacks, cells.values()).replace("did you mean", "is that")
                    message = f"row {number} has a `{has}` heading but no `{lacks}`{near}"
                    return NoHeadings(fault(path, message, number))
    message = "no row has the headings `name` and `kind`, which go above the cards"
    return NoHeadings(fault(path, message))


def _delimited(path: Path, text: str) -> Grid:
    """The separator is the one that gives a row of headings, so nothing is guessed."""
    # The module's limit is process-wide, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    text = re.sub(r'\A"?sep=."?\n', "", text.rstrip("\x1a"))  # a spreadsheet shows no such row
    lines = list(io.StringIO(text, newline="\n"))
    separators = [each for each in _SEPARATORS if each in text]
    if len(lines) + sum(map(text.count, separators)) > limits.SHEET_CELLS:
        raise ScriptError(fault(path, f"this is past the limit of {limits.SHEET_CELLS:,} cells"))
    readings = []
    for separator in separators:
        records = list(_records(lines, separator))
        rows = [row for row, _ in records]
        if (header := _header(rows)) is not None:
            _check_quotes(path, records, separator)
            return Grid(rows, header)
        readings.append(rows[:100])
    raise _no_headings(path, readings)


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[list[str], Sequence[str]]]:
    """Each row, and the lines that it came from."""
    reader, done = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for row in reader:
        yield row, lines[done : reader.line_num]
        done = reader.line_num


def _check_quotes(
    path: Path, records: Sequence[tuple[list[str], Sequence[str]]], separator: str
) -> None:
    """A quote that is never closed would silently swallow the rows below it."""
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    for number, (_, lines) in enumerate(records, 1):
        if len(lines) > 1:
            tidy = [padding.sub('"', line) for line in lines]
            try:
                list(csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                message = (
                    f'row {number} opens a cell with " and does not close it; '
                    'inside a quoted cell, write "" for a quote'
                )
                raise ScriptError(fault(path, message, number)) from None
