"""Translates a sheet of cards into a script.

Only the `declarations` column reaches the top level of that script. A script cell is indented under
its card, and every other cell becomes a constant. An invalid cell is written so that it cannot
compile, and is thus reported in the same run as every other fault.
"""

from __future__ import annotations

import functools
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from talespin import inputs
from talespin.errors import ScriptError, Source, TalespinError, did_you_mean
from talespin.kernel.types import KEYWORD, TEXT
from talespin.language import compiler
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes, parser
from talespin.loading import reader
from talespin.loading.sheets import cells, tabs
from talespin.loading.sheets.columns import Columns
from talespin.loading.sheets.grids import Formatted, Grid, Unreadable
from talespin.loading.sheets.headings import COPIES, DECLARATIONS, KIND, NAME, SCRIPT, key
from talespin.loading.sheets.source import Cell, Origin, SheetSource

_INDENT = "  "
_HEADING_LENGTH = 100  # as far as a message quotes one
_NO_FIELD = "__unknown__"

Line = tuple[str, list[Origin]]


class _Entry(NamedTuple):
    cell: Cell
    raw: str
    text: str  # without padding or escapes
    key: str  # of its heading


class SheetFile:
    """A spreadsheet file. It is parsed once, when it is first needed."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @functools.cached_property
    def _grids(self) -> list[Grid]:
        return tabs.read(self.path)

    def rank(self) -> int:
        """As `tabs.rank`. An unreadable file ranks highest, so that its fault is reported."""
        try:
            return tabs.rank(self._grids)
        except TalespinError:
            return 2

    def script(self, earlier: Sequence[nodes.Script], in_folder: bool = False) -> Source:
        """`earlier` are the game's scripts so far, which give the fields their types.

        A file that was found `in_folder` may hold no cards, which is then only a warning.
        """
        return _translate(self.path, self._grids, earlier, in_folder)


def _translate(
    path: Path, every: Sequence[Grid], earlier: Sequence[nodes.Script], in_folder: bool
) -> Source:
    declarations = [
        line
        for grid in every
        if DECLARATIONS in grid.keys and not grid.is_hidden
        for row in _rows(grid)
        for entry in row
        if entry.key == DECLARATIONS
        for line in _script(path, entry, "")
    ]
    own = [parser.parse_leniently(_source(path, declarations))[0]] if declarations else []
    translator = _Translator(path, _declared([*earlier, *own]))
    kinds = [each.name for each in translator.symbols.kinds]
    taken = {
        x.name.text for each in earlier for x in each.declarations if isinstance(x, nodes.Card)
    }
    known = tabs.Known(kinds, translator.columns.known, taken)
    found, passed_over = tabs.with_cards(path, every, known, in_folder)
    if not found:  # it may be an earlier report, which the next is to replace
        inputs.paths().discard(path)
    declarations = [x for x in declarations if any(x[1][0].cell.sheet == y.sheet for y in found)]
    cards = [line for grid in found for line in translator.cards(grid)]
    title = Cell(found[0].sheet, found[0].header + 1, 1, "") if found else Cell("", 1, 1, "")
    opening: Line = ("# From a spreadsheet.", [Origin(title)])  # faults of the whole set go here
    blank: Line = ("", opening[1])
    source = _source(path, [opening, blank, *declarations, *translator.keywords.values(), *cards])
    source.warnings = [*passed_over, *translator.columns.warnings]
    return source


def _source(path: Path, lines: Sequence[Line]) -> SheetSource:
    text = "".join(f"{line}\n" for line, _ in lines)
    return SheetSource(str(path), text, origins=[origins for _, origins in lines])


def _declared(scripts: Sequence[nodes.Script]) -> sym.Symbols:
    """Any faults in these scripts are found again when the game is compiled."""
    uncarded = [replace(script, declarations=_not_cards(script)) for script in scripts]
    return compiler.declarations([reader.kernel(), sym.Layer("game", "ruleset", uncarded)])


def _not_cards(script: nodes.Script) -> list[nodes.Declaration]:
    return [
        each
        for each in script.declarations
        if not isinstance(getattr(each, "definition", each), nodes.Card)
    ]


def _rows(grid: Grid) -> Iterator[list[_Entry]]:
    """The cells that are not empty, of each row but comments and repeated headings."""
    above = {
        column: (" ".join(heading.split())[:_HEADING_LENGTH], grid.keys[column - 1])
        for column, heading in enumerate(grid.rows[grid.header], 1)
    }
    for number, row in enumerate(grid.rows[grid.header + 1 :], grid.header + 2):
        if not row:
            continue
        entries = []
        for column, raw in enumerate(row, 1):
            if raw and (text := cells.cleaned(raw)):
                heading, heading_key = above.get(column, ("", ""))
                cell = Cell(grid.sheet, number, column, heading)
                entries.append(_Entry(cell, raw, text, heading_key))
        has_kind = any(each.key == KIND for each in entries)
        is_comment = entries and entries[0].text.startswith("#") and not has_kind
        if is_comment and entries[0].key != DECLARATIONS:
            continue
        if any(key(each.raw) != key(each.cell.heading) for each in entries):
            yield entries


def _is_filler(column: str, entry: _Entry) -> bool:
    """Whether a cell may stand below the last card: an empty tick box, or the sum under `Qty`."""
    text = entry.raw.digits if isinstance(entry.raw, Formatted) else entry.raw
    is_sum = column == COPIES and entry.cell.heading.casefold() != COPIES
    return is_sum or key(text) in ("false", "0")


def _script(path: Path, entry: _Entry, indent: str) -> list[Line]:
    if isinstance(entry.raw, Unreadable):
        raise ScriptError(entry.cell.diagnostic(path, entry.raw))
    raw = entry.text if entry.raw.lstrip().startswith("'") else entry.raw.rstrip()
    margins = re.sub(r"(?m)^[^\S\n]+", lambda gap: " " * len(gap[0].expandtabs(4)), raw)
    lines = textwrap.dedent(margins).split("\n")
    first = next((index for index, line in enumerate(lines) if line), 0)
    lines[first] = lines[first].lstrip()
    return [
        (indent + line, [Origin(entry.cell, len(indent), number, _misplaced(line, indent))])
        for number, line in enumerate(lines, 1)
    ]


def _misplaced(line: str, indent: str) -> str:
    """The message for a declaration in a `script` cell, or "" for any other line."""
    if indent and re.match(
        r"(?:amend|card|action|value|keyword|counter|phrase) +[^\W\d]|card \"", line
    ):
        return f"a `{SCRIPT}` cell is for one card's abilities; this goes under `{DECLARATIONS}`"
    return ""


class _Translator:
    def __init__(self, path: Path, symbols: sym.Symbols) -> None:
        self.path, self.symbols = path, symbols
        self.keywords: dict[str, Line] = {}  # the new ones, each with its declaration
        self.columns = Columns(path, symbols.fields.names())

    def cards(self, grid: Grid) -> Iterator[Line]:
        columns = self.columns.of(grid)
        places = {name: column for column, name in columns.items()}
        for entries in _rows(grid):
            row = {
                columns[each.cell.column]: each
                for each in entries
                if columns.get(each.cell.column) not in (None, "", DECLARATIONS)
            }
            unknown_cells = [each for each in entries if each.cell.column not in columns]
            if unknown_cells or not all(_is_filler(*each) for each in row.items()):
                here = entries[0].cell
                for name in (NAME, KIND):
                    if name not in row:
                        cell = Cell(here.sheet, here.row, places[name], name)
                        row[name] = _Entry(cell, "", "", name)
                yield from self.card(row, [self.unknown_cell(grid, each) for each in unknown_cells])

    def unknown_cell(self, grid: Grid, entry: _Entry) -> Line:
        """A line that fails to compile, for a cell under no heading or a misspelt one."""
        cell, heading = entry.cell, entry.cell.heading
        if heading:
            advice = "To have the column ignored, start its heading with #"
            problem = f"there is no field `{heading}`{self.columns.nearest(heading)} {advice}"
            cell = replace(cell, row=grid.header + 1, heading="")
        else:
            problem = (
                "this cell has no heading: call its column `notes` to have it ignored, "
                "or put quotes round a cell that holds the separator"
            )
        return f"{_INDENT}{_NO_FIELD} = 0", [Origin(cell, problem=problem)]

    def card(self, row: dict[str, _Entry], unknown_cells: list[Line]) -> list[Line]:
        name, kind = row.pop(NAME), row.pop(KIND)
        for entry in (name, kind):
            if isinstance(entry.raw, Unreadable):
                raise ScriptError(entry.cell.diagnostic(self.path, entry.raw))
        script = _script(self.path, row.pop(SCRIPT), _INDENT) if SCRIPT in row else []
        found, problem = self.kind(kind.text)
        fields = [self.field(field, entry, found) for field, entry in row.items()]
        body = [*filter(None, fields), *unknown_cells, *script]
        has_body = any(text.strip()[:1] not in ("", "#") for text, _ in body)
        opening = f"card {cells.literal(name.text, TEXT)}"
        unnamed = "" if name.text else "this row has no name"
        origins = [
            Origin(name.cell, problem=unnamed),
            Origin(kind.cell, len(opening), problem=problem),
        ]
        return [
            (f"{opening} is {found.name if found else _NO_FIELD}{':' * has_body}", origins),
            *body,
        ]

    def kind(self, text: str) -> tuple[sym.Kind | None, str]:
        kinds = self.symbols.kinds
        concrete = [each.name for each in kinds if not each.abstract]
        choices = f"; choose from {', '.join(concrete)}"
        if not text:
            return (
                None,
                f"this row has no kind{choices}, or start the row with # to have it ignored",
            )
        try:
            name = cells.matching(text, kinds.names())
        except cells.BadCell as error:
            return None, str(error)
        if name is None:
            return None, f"there is no kind `{text}`{did_you_mean(text, concrete) or choices}"
        return kinds[name], ""

    def field(self, name: str, entry: _Entry, kind: sym.Kind | None) -> Line | None:
        field = self.symbols.fields[name]
        try:
            if isinstance(entry.raw, Unreadable):
                raise cells.BadCell(entry.raw)
            text = entry.text
            if isinstance(entry.raw, Formatted) and TEXT not in (field.type, field.type.element):
                text = entry.raw.digits
            if name == COPIES:
                text = cells.without_times(text)
            if cells.is_absent(text, field.type, self.symbols):
                return None
            value = cells.value(text, field.type, self.symbols)
        except cells.BadCell as error:
            wrong = "0" if field.type == TEXT else '""'
            return f"{_INDENT}{name} = {wrong}", [Origin(entry.cell, problem=str(error))]
        if kind and name not in kind.fields and value in (field.default, field.type.default):
            return None  # a column filled with 0 or FALSE, down through kinds that lack it
        if KEYWORD in (field.type, field.type.element):
            for word in value if field.type.element else [value]:
                if word and word not in self.symbols.enums[KEYWORD.name]:
                    self.declare_keyword(word, entry)
        return f"{_INDENT}{name} = {cells.literal(value, field.type)}", [Origin(entry.cell)]

    def declare_keyword(self, word: str, entry: _Entry) -> None:
        parts = word.split("_")
        known = [each for each in parts if each in self.symbols.enums[KEYWORD.name]]
        if known and word not in self.keywords and word not in entry.text.casefold():
            advice = f"put a comma between keywords, or write `{word}` if it is one"
            message = f"`{' '.join(parts)}` is read as one new keyword, and not as `{known[0]}`"
            self.columns.warn(entry.cell, f"{message}; {advice}")
        self.keywords.setdefault(word, (f"keyword {word}", [Origin(entry.cell)]))
