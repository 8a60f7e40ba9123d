"""What a script holds, read from its unindented lines alone, so that no fault can hide it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from talespin.errors import TalespinError
from talespin.loading import files

CARD_SUFFIXES = (files.SCRIPT_SUFFIX, *files.SHEET_SUFFIXES)

_QUOTED = r'["“„]((?:[^"“”\\\n]|\\.){0,1000})["“”]'
_BLOCK = r".*(?:\n(?:[ \t#].*)?(?=\n|\Z))*"
_HEADER = re.compile(
    rf"^ruleset[ \t]+([\w-]+)(?:[ \t]+extends[ \t]+(?:([\w-]+)|{_QUOTED}))?({_BLOCK})", re.M
)
_CARD_SET = re.compile(rf"\bcards[ \t]+{_QUOTED}")
_CARD = re.compile(rf"^card[ \t]+{_QUOTED}(?:[ \t]+is[ \t]+(\w+))?", re.M)
_ANY_CARD = re.compile(r"^(?:amend )?card\b", re.M | re.I)
_CHECK = re.compile(rf"^check[ \t]{_BLOCK}", re.M)
_KIND_TEST = re.compile(r"\bis[ \t]+(\w+)")


@dataclass
class Outline:
    rulesets: list[str] = field(default_factory=list)  # the name on each `ruleset` line
    extends: Path | None = None
    card_sets: list[Path] = field(default_factory=list)
    has_cards: bool = False  # even if it only amends them, or a fault hides their names
    kinds: dict[str, str] = field(default_factory=dict)  # of each card, by its name
    checked_kinds: set[str] = field(default_factory=set)  # those that its `check`s look for


class Outlines:
    """Reads each file once. One that cannot be read is blank here, and fails when it is loaded."""

    def __init__(self) -> None:
        self._known: dict[Path, Outline] = {}

    def of(self, paths: Iterable[Path]) -> Outline:
        """These files and folders, taken as one."""
        whole = Outline()
        for part in (self._one(file) for path in paths for file in scripts_under(path)):
            whole.rulesets += part.rulesets
            whole.extends = whole.extends or part.extends
            whole.card_sets += part.card_sets
            whole.has_cards |= part.has_cards
            whole.kinds |= part.kinds
            whole.checked_kinds |= part.checked_kinds
        return whole

    def lineage(self, ruleset: Path) -> list[Path]:
        """A ruleset, then each one that it extends."""
        chain = [ruleset.resolve()]
        while (base := self.of(chain[-1:]).extends) and base.resolve() not in chain:
            chain.append(base.resolve())
        return chain

    def card_sets(self, ruleset: Path) -> list[Path]:
        """The sets that a ruleset plays with unless it is given another."""
        named = (self.of([each]).card_sets for each in self.lineage(ruleset))
        return next(filter(None, named), [])

    def _one(self, file: Path) -> Outline:
        key = file.resolve()
        if key not in self._known:
            try:
                is_sheet = files.is_sheet(file)
                self._known[key] = (
                    _read_sheet(file)
                    if is_sheet
                    else _read(files.read_source(file).text, file.parent)
                )
            except TalespinError:
                self._known[key] = Outline()
            self._known[key].has_cards |= files.is_sheet(file)
        return self._known[key]


def scripts_under(path: Path) -> list[Path]:
    return files.files_under(path, CARD_SUFFIXES) if path.is_dir() else [path]


def find(name: str, package: str, beside: Path | None = None) -> Path | None:
    try:
        return files.locate(name, package, package, beside)
    except TalespinError:
        return None


def _read_sheet(file: Path) -> Outline:
    """Which kinds there are depends on the game, so the cells are taken as they stand."""
    from talespin.loading.sheets import grids

    outline = Outline()
    for grid in grids.read(file):
        headings = list(map(grids.key, grid.rows[grid.header]))
        for row in grid.rows[grid.header + 1 :]:
            cells = {heading: cell.strip() for heading, cell in zip(headings, row, strict=False)}
            if (name := cells.get(grids.NAME)) and (kind := cells.get(grids.KIND)):
                outline.kinds[name] = kind[:1].upper() + kind[1:]
    return outline


def _read(text: str, folder: Path) -> Outline:
    outline = Outline(has_cards=bool(_ANY_CARD.search(text)), kinds=dict(_CARD.findall(text)))
    for name, slug, quoted, traits in _HEADER.findall(text):
        outline.rulesets.append(name)
        if slug or quoted:
            outline.extends = find(slug or quoted, "rulesets", folder)
        sets = (find(each, "cards", folder) for each in _CARD_SET.findall(traits))
        outline.card_sets += filter(None, sets)
    for block in _CHECK.findall(text):
        outline.checked_kinds.update(_KIND_TEST.findall(block))
    return outline
