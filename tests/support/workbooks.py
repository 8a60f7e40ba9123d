"""Workbooks made in memory, and taken apart so that a test can tamper with their XML."""

import csv
import io
import zipfile

import openpyxl


def workbook(rows=None, **sheets):
    """One sheet of rows, or several by name. The one called `hidden` is."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, content in (sheets or {"cards": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in content:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


def parts_of(content):
    """Without the properties, which hold the time."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def delimited(rows, **dialect):
    """The text of a CSV file. A row that is one text is one cell."""
    written = io.StringIO()
    csv.writer(written, **dialect).writerows([x] if isinstance(x, str) else x for x in rows)
    return written.getvalue()
