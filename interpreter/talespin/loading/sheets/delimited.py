"""Reads CSV and TSV, and refuses quotation marks that would swallow cells or rows."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Any

from talespin import limits
from talespin.errors import ScriptError
from talespin.loading.sheets import headings
from talespin.loading.sheets.grids import Grid, Rows, fault, past_the_limit
from talespin.loading.sheets.headings import KIND

_SEPARATORS = ",;\t|"
_QUOTED = r'"(?:[^"]|"")*+"'
_FIRST_ROWS = 100


def read(path: Path, text: str) -> Grid:
    """Use the separator that gives a row of headings."""
    # The module's limit is process-wide, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    text = re.sub(r'\A"?sep=."?\n', "", text.rstrip("\x1a"))  # a spreadsheet shows no such row
    separators = [each for each in _SEPARATORS if each in text]
    if sum(map(text.count, ["\n", *separators])) > limits.SHEET_CELLS:
        raise past_the_limit(path, limits.SHEET_CELLS, "cells")
    lines = list(io.StringIO(text, newline="\n"))
    tried = [(each, found) for each in separators if (found := headings.find(_reader(lines, each)))]
    if tried:
        separator, found = max(tried, key=lambda each: each[1].are_exact)
        rows, is_spaced = (
            _rows(path, lines, separator, found.row),
            f"{separator} " in lines[found.row],
        )
        return Grid(rows, found, separator=separator, is_spaced=is_spaced)
    readings = [list(itertools.islice(_reader(lines, x), _FIRST_ROWS)) for x in separators]
    return Grid(max(readings, key=_likelihood, default=[]), None)


def _likelihood(rows: Rows) -> tuple[bool, int]:
    return bool(headings.find(rows, [headings.NAME]) or headings.find(rows, [KIND])), len(rows[0])


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, lines: Sequence[str], separator: str, header: int) -> Rows:
    """Split the lines into rows of cells, stopping once past the limit on rows."""
    rows: list[Sequence[str]] = []
    reader, done, filled = _reader(lines, separator), 0, 0
    misquoted = False
    for row in reader:
        record = lines[done : reader.line_num]
        done = reader.line_num
        if not _is_well_quoted(record, separator):
            row, misquoted = _split_leniently(record, separator), True
            if not row:
                raise _unclosed(path, len(rows) + 1)
        rows.append(row if any(row) else ())
        filled += bool(rows[-1])
        if filled > header + limits.SHEET_ROWS:
            break
    if misquoted and separator == "\t" and len(rows) == len(lines) and '""' not in "".join(lines):
        return _without_quoting(lines, rows, header)
    return rows


def _is_well_quoted(record: Sequence[str], separator: str) -> bool:
    if '"' not in record[0]:
        return True
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    try:
        list(_reader((padding.sub('"', line) for line in record), separator, strict=True))
    except csv.Error:
        return False
    return True


def _split_leniently(record: Sequence[str], separator: str) -> list[str]:
    """The cells of a line in which some cell goes on after its quotation: `"Oh!" she sighed.`

    Such a cell keeps its marks. Gives nothing if a quotation is never closed on its line.
    """
    if len(record) > 1:
        return []
    line, apart, row = record[0].removesuffix("\n") + separator, re.escape(separator), list[str]()
    cell = re.compile(f' *+(?:({_QUOTED}) *|((?:{_QUOTED}|(?!"))[^{apart}]*)){apart}')
    at = 0
    while found := cell.match(line, at):
        row.append(found[1][1:-1].replace('""', '"') if found[1] else found[2])
        at = found.end()
    return row if at == len(line) else []


def _without_quoting(lines: Sequence[str], rows: Rows, header: int) -> Rows:
    """The program that wrote this file quotes nothing, so each mark is part of a cell's text."""
    plain = [line.removesuffix("\n").split("\t") for line in lines]
    fits = all(len(new) == len(old) for new, old in zip(plain, rows, strict=True) if old)
    if not fits or '"' in lines[header]:
        return rows
    return [new if old else () for new, old in zip(plain, rows, strict=True)]


def check_for_swallowed_rows(path: Path, grid: Grid, kinds: Container[str]) -> None:
    """Refuse a cell that holds a row of cards, because a later mark happened to close its quote."""
    width, kind = len(grid.keys), grid.keys.index(KIND)
    for number, row in enumerate(grid.rows[grid.header + 1 :], grid.header + 2):
        for column, cell in enumerate(row):
            for index, line in enumerate(cell.split("\n") if "\n" in cell else ()):
                pieces = [""] * (0 if index else column) + line.split(grid.separator)
                is_row = min(width, max(column + 1, 3)) <= len(pieces) and line[:1].strip()
                # `Rope, tool, or lamp` is a sentence, unless the file's rows look like that.
                is_prose = not grid.is_spaced and all(
                    x[:1] == " " for x in line.split(grid.separator)[1:]
                )
                if (
                    is_row
                    and not is_prose
                    and kind < len(pieces)
                    and pieces[kind].strip().casefold() in kinds
                ):
                    raise _unclosed(path, number)


def _unclosed(path: Path, number: int) -> ScriptError:
    advice = 'inside a quoted cell, write "" for a quote'
    message = f'row {number} opens a cell with " and does not close it; {advice}'
    return ScriptError(fault(path, message, number))
