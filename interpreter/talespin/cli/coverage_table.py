"""The table that `talespin test --coverage` ends with."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from talespin.loading import files

if TYPE_CHECKING:
    from talespin.script_coverage.measuring import Covered

_WIDTH = 80
_NAME_WIDTH = 40


def lines(results: Sequence[Covered]) -> Iterator[str]:
    """A row for each shipped ruleset or set, and then for each of the author's own files."""
    shipped: dict[str, list[Covered]] = {}
    own: dict[str, list[Covered]] = {}
    for covered in results:
        if name := _shipped_as(covered.path):
            shipped.setdefault(name, []).append(covered)
        else:
            own[_shown(covered.path)] = [covered]
    width = min(_NAME_WIDTH, max(map(len, ["Shipped scripts", *shipped, *own])))
    if shipped:
        yield f"{'Shipped scripts':{width}}  Lines  Missed  Cover"
        yield from (_row(name, group, width) for name, group in shipped.items())
        yield ""
    if not own:
        yield from ("No script of your own has a line to run.", "")
        return
    yield f"{'Your scripts':{width}}  Lines  Missed  Cover  Lines not run"
    for name, (covered,) in own.items():
        if len(name) > width:
            yield name
        row = _row(name if len(name) <= width else "", [covered], width) + "  "
        missed = ", ".join(covered.missed_spans())
        wrapper = textwrap.TextWrapper(_WIDTH, row, " " * len(row), break_on_hyphens=False)
        yield wrapper.fill(missed) or row.rstrip()
    if len(own) > 1:
        yield _row("Total", [covered for (covered,) in own.values()], width)
    yield ""


def _row(name: str, group: Sequence[Covered], width: int) -> str:
    total, missed = sum(len(each.lines) for each in group), sum(len(each.missed) for each in group)
    return f"{name:{width}}  {total:5}  {missed:6}  {100 * (total - missed) // total:4}%"


def _shipped_as(path: Path) -> str | None:
    """The shipped ruleset or set that holds this file, or None in a checkout of talespin."""
    if path.is_relative_to(Path.cwd().resolve()) and "site-packages" not in path.parts:
        return None
    for package in ("rulesets", "cards", "plugins"):
        folder = files.shipped_folder(package).resolve()
        if path.is_relative_to(folder):
            return f"{package}/{path.relative_to(folder).parts[0]}"
    return None


def _shown(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
