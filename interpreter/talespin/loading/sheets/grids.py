"""Finds the tables of cards in a delimited text file or a workbook."""

from __future__ import annotations

import csv
import difflib
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from talespin import limits
from talespin.errors import Code, Diagnostic, ScriptError, TalespinError
from talespin.loading import files

NAME, KIND, SCRIPT, DECLARATIONS = "name", "kind", "script", "declarations"

_SEPARATORS = ",;\t|"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Rows = Sequence[Sequence[str]]


class Unreadable(str):
    """Stands in for a cell that cannot be read. Its text is the reason."""

    __slots__ = ()


class NoHeadings(ScriptError):
    """The file is not a sheet of cards at all."""


@dataclass(frozen=True)
class Grid:
    rows: Rows
    header: int  # the index of the row of headings
    sheet: str = ""  # its name, where a workbook has several


def key(heading: str) -> str:
    """A heading or a name without its case, spaces and punctuation, for comparing."""
    return re.sub(r"[\W_]+", "", heading).casefold()


def fault(path: Path, message: str, row: int = 1, code: Code = "input") -> Diagnostic:
    return Diagnostic(str(path), row, 1, message, code=code)


def holds_cards(path: Path) -> bool:
    """Whether the file has card headings. An unreadable one counts, so that it is reported."""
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
    _check_size(path, grids)
    return grids


def past_the_limit(path: Path, most: int, what: str, row: int = 1) -> ScriptError:
    return ScriptError(fault(path, f"this is past the limit of {most:,} {what}", row, "limit"))


def _is_header(row: Sequence[str]) -> bool:
    return len(row) > 1 and {NAME, KIND} <= {key(cell) for cell in row if 4 <= len(cell) < 100}


def _header(rows: Iterable[Sequence[str]]) -> int | None:
    above = itertools.islice(rows, limits.SHEET_ROWS)
    return next((index for index, row in enumerate(above) if _is_header(row)), None)


def _check_size(path: Path, grids: Sequence[Grid]) -> None:
    filled = 0
    for grid in grids:
        for number, row in enumerate(grid.rows[grid.header :], grid.header + 1):
            filled += any(row)
            if filled > limits.SHEET_ROWS:
                raise past_the_limit(path, limits.SHEET_ROWS, "rows", number)
            if len(row) > limits.SHEET_COLUMNS:
                raise past_the_limit(path, limits.SHEET_COLUMNS, "columns", number)


def _no_headings(path: Path, readings: Sequence[Rows]) -> NoHeadings:
    for rows in readings:
        for number, row in enumerate(rows[:100], 1):
            cells = {key(cell): cell.strip() for cell in row[: limits.SHEET_COLUMNS]}
            for has, lacks in ((NAME, KIND), (KIND, NAME)):
                if has in cells and len(row) > 1:
                    message = f"row {number} has a `{has}` heading but no `{lacks}`"
                    for near in difflib.get_close_matches(lacks, cells, n=1, cutoff=0.7):
                        message += f"; is that `{cells[near]}`?"
                    return NoHeadings(fault(path, message, number))
    message = "no row has the headings `name` and `kind`, which go above the cards"
    return NoHeadings(fault(path, message))


def _delimited(path: Path, text: str) -> Grid:
    """Read CSV or TSV, using the separator that gives a row of headings."""
    # The module's limit is process-wide, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    text = re.sub(r'\A"?sep=."?\n', "", text.rstrip("\x1a"))  # a spreadsheet shows no such row
    separators = [each for each in _SEPARATORS if each in text]
    if sum(map(text.count, ["\n", *separators])) > limits.SHEET_CELLS:
        raise past_the_limit(path, limits.SHEET_CELLS, "cells")
    lines = list(io.StringIO(text, newline="\n"))
    for separator in separators:
        if (header := _header(_reader(lines, separator))) is not None:
            grid = Grid(_rows(path, lines, separator, header), header)
            _check_size(path, [grid])
            return grid
    raise _no_headings(path, [list(itertools.islice(_reader(lines, x), 100)) for x in separators])


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, lines: Sequence[str], separator: str, header: int) -> Rows:
    """Split the lines into rows of cells, stopping once past the limit on rows."""
    rows: list[Sequence[str]] = []
    reader, done, filled = _reader(lines, separator), 0, 0
    for row in reader:
        if reader.line_num > done + 1:
            _check_quotes(path, lines[done : reader.line_num], separator, len(rows) + 1)
        done = reader.line_num
        rows.append(row if any(row) else ())
        filled += bool(rows[-1])
        if filled > header + limits.SHEET_ROWS:
            break
    return rows


def _check_quotes(path: Path, lines: Sequence[str], separator: str, number: int) -> None:
    """Refuse an unclosed quote, which would silently swallow the rows below it."""
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    try:
        list(_reader((padding.sub('"', line) for line in lines), separator, strict=True))
    except csv.Error:
        advice = 'inside a quoted cell, write "" for a quote'
        message = f'row {number} opens a cell with " and does not close it; {advice}'
        raise ScriptError(fault(path, message, number)) from None
