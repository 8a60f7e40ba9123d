"""Reads the cells of an .xlsx workbook as text."""

from __future__ import annotations

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from pathlib import Path
from typing import Any

from talespin import limits
from talespin.errors import ScriptError, SetupError, TalespinError
from talespin.loading.sheets.grids import Rows, Unreadable, fault

_NOT_WORKED_OUT = Unreadable(
    "this formula has no saved result; open the workbook in a spreadsheet program and save it"
)


def read(path: Path, data: bytes) -> dict[str, Rows]:
    """Each sheet that is not hidden, by name. A formula gives its saved result."""
    try:
        import openpyxl
    except ImportError:
        advice = "run `pip install 'talespin[xlsx]'`, or save it as .csv"
        raise SetupError(f"reading `{path}` needs openpyxl: {advice}") from None
    try:
        _check_size(path, data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and the like, which are not read
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
                for saved in (True, False)
            )
            return _sheets(path, results, formulas)
    except TalespinError:
        raise
    except Exception as error:  # a damaged workbook raises whatever its parser happens to meet
        message = f"this is not a workbook that can be read ({error}); save it again as .xlsx"
        raise ScriptError(fault(path, message)) from None


def _check_size(path: Path, data: bytes) -> None:
    """zipfile never unpacks more than the sizes that an archive declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > limits.UNPACKED_BYTES:
            limit = f"{limits.UNPACKED_BYTES // 2**20} MB"
            raise ScriptError(fault(path, f"unpacked, this workbook is past the limit of {limit}"))


def _sheets(path: Path, results: Any, formulas: Any) -> dict[str, Rows]:
    sheets: dict[str, Rows] = {}
    cells = 0
    for sheet in results.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = []
        for saved, written in zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True):
            cells += len(saved) + 1
            if cells > limits.SHEET_CELLS:
                message = f"this is past the limit of {limits.SHEET_CELLS:,} cells"
                raise ScriptError(fault(path, message))
            rows.append([_text(*pair) for pair in zip(saved, written, strict=True)])
        sheets[sheet.title] = rows
    return sheets


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # many programs declare them wrongly
    return sheet.iter_rows()


def _text(saved: Any, written: Any) -> str:
    value = saved.value
    if value is None:
        return _NOT_WORKED_OUT if written.data_type == "f" and saved.data_type == "n" else ""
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
    return unicodedata.normalize("NFC", text)
