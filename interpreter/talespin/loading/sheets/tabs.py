"""Decides which tables of a file hold cards, and names each one that is passed over."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from talespin import limits
from talespin.errors import Diagnostic, ScriptError
from talespin.loading import files, folders
from talespin.loading.sheets import delimited, grids, headings
from talespin.loading.sheets.grids import Grid, fault
from talespin.loading.sheets.headings import KIND, NAME, Headings, key

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SET_ASIDE = re.compile(
    r"(?<![a-z])(?:ideas?|drafts?|old|cut|unused|rejected|archived?|backup|to ?do)(?![a-z])", re.I
)
_COMMENTED_OUT = re.compile(r"\s*#(?!\d)")  # and not numbered, as `#1 Heroes` is
_ADVICE = "if it holds cards, give it the headings `name` and `kind`"
_TOTAL = re.compile(r"(?:sub|grand)?totals?(?:cards|copies)?|sum")


class Known(NamedTuple):
    """The names that the game has so far."""

    kinds: Sequence[str]
    columns: Sequence[str]
    cards: Collection[str]


def read(path: Path) -> list[Grid]:
    """Every table in the file, whether it holds cards or not."""
    data = files.read_bytes(path)
    if data.startswith(_OLD_OFFICE):
        message = "this workbook is in an old format or has a password; save it as a plain .xlsx"
        raise ScriptError(fault(path, message))
    if data.startswith(_ZIP):
        from talespin.loading.sheets import workbooks

        return workbooks.read(path, data)
    return [delimited.read(path, files.read_source(path).text)]


def rank(found: Sequence[Grid]) -> int:
    """2 if a table has the exact headings, 1 if one has usual ones, and else 0."""
    visible = (grid.headings for grid in found if grid.headings and not grid.is_hidden)
    return max((1 + each.are_exact for each in visible), default=0)


def with_cards(
    path: Path, found: Sequence[Grid], known: Known, in_folder: bool
) -> tuple[list[Grid], list[Diagnostic]]:
    """The tables to read, and a warning for each of the others.

    Beside other cards, a table without the exact headings may be a list of something else. It is
    read only if it plainly holds new cards of this game.
    """
    by_key = {each: kind for kind in known.kinds for each in _singular_and_plural(key(kind))}
    exact = [x for x in found if x.headings and x.headings.are_exact and not x.is_hidden]
    taken = {*map(str.casefold, [*known.cards, *(x for grid in exact for x in grid.filled(NAME))])}
    fields = {*map(key, known.columns)} - {NAME, KIND}
    chosen, reasons = [], []
    for grid in found:
        if grid not in exact:
            grid = _with_kind_from_title(grid, by_key)
            is_alone = len(found) == 1 and not in_folder
            why = _why_not_cards(grid, by_key, taken, is_alone)
            if not (why or is_alone):
                title = grid.sheet or path.stem
                why = _why_in_doubt(grid, title, fields, bool(exact) or in_folder)
            if why:
                reasons.append((grid, *why))
                continue
        chosen.append(grid)
        taken.update(map(str.casefold, grid.filled(NAME)))
    grids.check_size(path, chosen)
    if not (chosen or in_folder):
        row, message = headings.what_is_missing(x.rows for x in found if not x.is_hidden)
        for grid, number, reason in (each for each in reasons if KIND in each[0].keys):
            row, message = number, f"sheet `{grid.title}` is passed over: {reason}"
        raise ScriptError(fault(path, message, row))
    for grid in (each for each in chosen if each.separator):
        delimited.check_for_swallowed_rows(path, grid, {*map(str.casefold, known.kinds)})
    if not any(any(row) for grid in chosen for row in grid.rows[grid.header + 1 :]):
        reasons += [(grid, grid.header + 1, "it has headings, but no cards") for grid in chosen]
    named = [each for each in reasons if _is_worth_naming(each[0], path.stem if in_folder else "")]
    warnings = [_warning(path, *each) for each in named]
    return chosen, [*warnings, *_read_despite_name(path, exact, len(found) > 1, in_folder)]


def _read_despite_name(
    path: Path, exact: Sequence[Grid], has_tabs: bool, in_folder: bool
) -> Iterator[Diagnostic]:
    """A leading `#` leaves out any other table, but release 0.1.0 read these, so they stay in."""
    for grid in exact:
        if has_tabs and _COMMENTED_OUT.match(grid.title):
            what, advice = f"sheet `{grid.title}`", "hide it"
        elif in_folder and _COMMENTED_OUT.match(path.stem):
            what, advice = "this file", "move it out of the folder"
        else:
            continue
        message = f"{what} is read despite its #, since it has the headings `name` and `kind`"
        note = f"to leave it out, {advice}"
        yield replace(fault(path, message, grid.header + 1), severity="warning", notes=(note,))


def _singular_and_plural(word: str) -> list[str]:
    forms = [word, f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"]
    return [*forms, f"{word}cards"]


def _with_kind_from_title(grid: Grid, kinds: Mapping[str, str]) -> Grid:
    """A tab called `Creatures` needs no column of kinds. This gives it one."""
    if not grid.headings or KIND in grid.keys or key(grid.title) not in kinds:
        return grid
    width, rows = max(map(len, grid.rows)), list(grid.rows)
    if width * len(rows) > limits.SHEET_CELLS:
        return grid
    for index, name in enumerate(["", *grid.column(grid.keys.index(NAME))], grid.header):
        is_card = name and not name.startswith("#") and rows[index] != grid.rows[grid.header]
        if (is_card and not _TOTAL.fullmatch(key(name))) or index == grid.header:
            added = kinds[key(grid.title)] if is_card else KIND
            rows[index] = [*rows[index], *[""] * (width - len(rows[index])), added]
    keys = [*grid.keys, *[""] * (width - len(grid.keys)), KIND]
    return replace(grid, rows=rows, headings=Headings(grid.header, keys, False))


def _why_not_cards(
    grid: Grid, kinds: Mapping[str, str], taken: set[str], is_alone: bool
) -> tuple[int, str] | None:
    """The reason, with the row that it is about."""
    if KIND not in grid.keys:
        return headings.what_is_missing([grid.rows])
    written, row = grid.filled(KIND), grid.header + 1
    if grid.is_hidden:
        return row, "it is hidden"
    if is_alone:
        return None
    if 2 * sum(key(each) in kinds for each in written) <= len(written):
        return row, f"most of its rows have no kind of this game; {_ADVICE}"
    if name := next((each for each in grid.filled(NAME) if each.casefold() in taken), None):
        return row, f"there is already a card `{name}`; {_ADVICE}"
    return None


def _why_in_doubt(
    grid: Grid, title: str, fields: set[str], has_others: bool
) -> tuple[int, str] | None:
    """The same for a table of names and kinds that may be a list of cards to come, or gone."""
    row, is_set_aside = grid.header + 1, folders.is_for_notes(title) or _SET_ASIDE.search(title)
    if title.lstrip().startswith("#") or (has_others and is_set_aside):
        return row, f"its name suggests that it is not part of the game; {_ADVICE}"
    has_field = fields & {*grid.keys} or any(map(headings.means_copies, grid.rows[grid.header]))
    if has_others and not has_field:
        return row, f"none of its other columns is a field of this game; {_ADVICE}"
    return None


def _is_worth_naming(grid: Grid, file: str) -> bool:
    """One that is called `notes` is named only if it has the headings of cards."""
    for name in (grid.title, file):
        if name.lstrip().startswith("#") or (folders.is_for_notes(name) and KIND not in grid.keys):
            return False
    return KIND in grid.keys if grid.is_hidden else any(map(any, grid.rows))


def _warning(path: Path, grid: Grid, row: int, reason: str) -> Diagnostic:
    what = f"sheet `{grid.sheet}`" if grid.sheet else "this file"
    return folders.warning(path, reason, what, row)
