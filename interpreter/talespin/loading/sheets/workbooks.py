"""Reads the cells of an .xlsx workbook as text."""

from __future__ import annotations

import contextlib
import datetime
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from talespin import limits
from talespin.errors import ScriptError, SetupError, TalespinError
from talespin.loading import files
from talespin.loading.sheets.grids import Rows, Unreadable, fault, past_the_limit

_LAST_ROW = 2**20
_FORMULA = re.compile(rb"[<:]\0?f\0?[\s/>]")
_END_OF_A_FILLED_ROW = re.compile(
    rb"</(?:\w+:)?(?:v|is)>(?=</[\w:]+>(?:<[^<>]*/>)*</(?:\w+:)?row>)"
)
_NO_SAVED_RESULT = Unreadable(
    "this formula has no saved result; open the workbook in a spreadsheet program and save it"
)


def read(path: Path, data: bytes) -> dict[str, Rows]:
    """Each sheet that is not hidden, by name. A formula gives its saved result."""
    try:
        import openpyxl
    except ImportError:
        advice = "run `pip install openpyxl defusedxml`, or save it as .csv"
        raise SetupError(f"reading `{path}` needs openpyxl: {advice}") from None
    try:
        unpacked = _unpacked(path, data)
        # openpyxl warns about styles and the like, which are not read.
        with warnings.catch_warnings(action="ignore"), contextlib.ExitStack() as stack:

            def sheets(data_only: bool) -> Any:
                book = openpyxl.load_workbook(
                    io.BytesIO(unpacked), read_only=True, data_only=data_only, keep_links=False
                )
                stack.callback(book.close)
                return book.worksheets

            results = sheets(data_only=True)
            formulas = sheets(data_only=False) if _FORMULA.search(unpacked) else None
            return _sheets(path, results, formulas)
    except TalespinError:
        raise
    except Exception as error:  # a damaged workbook raises whatever its parser happens to meet
        cause = error.__cause__ or error
        message = f"this is not a workbook that can be read ({cause}); save it again as .xlsx"
        raise ScriptError(fault(path, message)) from None


def _unpacked(path: Path, data: bytes) -> bytes:
    """The same archive with nothing compressed, so that no part is larger than it claims to be."""
    plain, size, elements, rows = io.BytesIO(), 0, 0, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        for part in archive.infolist():
            size += max(part.file_size, part.compress_size)
            if size > limits.UNPACKED_BYTES:
                raise _too_large(path)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("it is compressed in a way that spreadsheets do not use")
            with archive.open(part) as file:
                content = file.read(part.file_size)  # with no size, zipfile inflates all it can
            # Counted here, since openpyxl takes a minute to read as far as either limit.
            elements += content.count(b"<") - content.count(b"</")
            if elements > limits.SHEET_CELLS:
                raise past_the_limit(path, limits.SHEET_CELLS, "cells, values and styles")
            rows += len(_END_OF_A_FILLED_ROW.findall(content))
            if rows > limits.SHEET_ROWS:
                raise past_the_limit(path, limits.SHEET_ROWS, "rows")
            copy.writestr(part.filename, content)
    return plain.getvalue()


def _too_large(path: Path) -> ScriptError:
    message = f"unpacked, this workbook is past the limit of {limits.UNPACKED_BYTES // 2**20} MB"
    return ScriptError(fault(path, message, code="limit"))


def _sheets(path: Path, results: Any, formulas: Any | None) -> dict[str, Rows]:
    """Read each visible sheet, within limits: gaps and shared texts expand a small file."""
    from openpyxl.cell.read_only import EMPTY_CELL

    sheets: dict[str, Rows] = {}
    cells = characters = 0
    for index, sheet in enumerate(results):
        if sheet.sheet_state != "visible":
            continue
        rows: list[Sequence[str]] = []
        as_written = _rows(formulas[index]) if formulas else itertools.repeat(None)
        for saved, written in zip(_rows(sheet), as_written, strict=False):
            cells += len(saved) + 1
            if cells > limits.SHEET_CELLS:
                raise past_the_limit(path, limits.SHEET_CELLS, "cells")
            if len(rows) == _LAST_ROW:
                raise past_the_limit(path, _LAST_ROW, "rows that a spreadsheet has")
            if not saved:
                rows.append(())
                continue
            row = [""] * len(saved)
            for column in (n for n, cell in enumerate(saved) if cell is not EMPTY_CELL):
                row[column] = _text(saved[column], (written or saved)[column])
                characters += len(row[column])
                if characters > limits.UNPACKED_BYTES:
                    raise _too_large(path)
            rows.append(row)
        sheets[sheet.title] = rows
    return sheets


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # many programs declare them wrongly
    return sheet.iter_rows()


def _text(saved: Any, written: Any) -> str:
    value = saved.value
    if value is None:
        return _NO_SAVED_RESULT if written.data_type == "f" and saved.data_type == "n" else ""
    if saved.data_type == "e":
        return Unreadable(f"this cell shows the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(
            f"the spreadsheet took this for a date or time ({value}); "
            "format the cell as text and type it again"
        )
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows
    text = re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value))
    if files.excess_accent(text) is not None:
        return Unreadable(files.TOO_MANY_ACCENTS)
    return unicodedata.normalize("NFC", text)
