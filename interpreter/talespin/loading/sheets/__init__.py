"""Spreadsheets of cards. One is read by writing it out as a script, and compiling that."""

from talespin.loading.sheets.reading import SheetFile
from talespin.loading.sheets.writing import to_csv

__all__ = ["SheetFile", "to_csv"]
