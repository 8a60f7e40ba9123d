"""Checks `shape` declarations. A shape is an SVG path in a box of 100, filled by even-odd."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from talespin.language.check.report import Report
from talespin.language.syntax import nodes

BUILT_IN = {
    "circle": "M 4 50 A 46 46 0 0 0 96 50 A 46 46 0 0 0 4 50 Z",
    "square": "M 10 10 H 90 V 90 H 10 Z",
    "diamond": "M 50 2 L 88 50 50 98 12 50 Z",
    "star": "M 50 4 L 62 37 98 39 70 61 80 95 50 75 20 95 30 61 2 39 38 37 Z",
    "compass": "M 50 0 L 59.2 40.8 100 50 59.2 59.2 50 100 40.8 59.2 0 50 40.8 40.8 Z "
    "M 45 50 A 5 5 0 0 0 55 50 A 5 5 0 0 0 45 50 Z",
    "crown": "M 4 22 L 30 48 50 10 70 48 96 22 84 74 16 74 Z M 16 80 H 84 V 90 H 16 Z",
    "heart": "M 50 92 C -30 36 24 -16 50 28 C 76 -16 130 36 50 92 Z",
    "spade": "M 50 4 C 124 60 78 94 54 68 L 62 96 38 96 46 68 C 22 94 -24 60 50 4 Z",
    "club": "M 41 44 C 8 -6 92 -6 59 44 C 108 16 104 102 54 64 L 62 96 38 96 46 64 "
    "C -4 102 -8 16 41 44 Z",
}

_OPERANDS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_FLAG = re.compile("[01]")  # of an arc. It needs no space after it.
_GAP = re.compile(r"[\s,]*")
_COMMAND = re.compile(r"([^0-9\s,.+-])((?:[0-9\s,.+-]|(?<=[0-9.])[eE])*)")
_FARTHEST = 1_000


def check(declared: Iterable[nodes.Shape], report: Report) -> dict[str, str]:
    """Every shape's path by name. A later one replaces an earlier one."""
    paths = dict(BUILT_IN)
    for shape in declared:
        path = " ".join(each.value for each in shape.pieces).strip()
        try:
            path = " ".join(_commands(path))
        except ValueError as fault:
            report.error("syntax", shape.position, f"this is not an SVG path: {fault}")
        paths[shape.name.text] = path
    return paths


def _commands(path: str) -> Iterator[str]:
    """The path without SVG's abbreviations, which the printer's library misreads."""
    if not path.startswith(("M", "m")):
        raise ValueError('it must start with `M`, as in "M 10 90 L 50 10 90 90 Z"')
    is_closed = False
    for letter, rest in _COMMAND.findall(path):
        if (size := _OPERANDS.get(letter.lower())) is None:
            raise ValueError(f"there is no command `{letter}`")
        numbers = _numbers(letter, rest)
        if (not numbers or len(numbers) % size) if size else numbers:
            wanted = f"its numbers {size} at a time" if size else "no numbers"
            raise ValueError(f"`{letter}` takes {wanted}, and has {len(numbers)}")
        if any(abs(each) > _FARTHEST for each in numbers):
            raise ValueError("it should be drawn in a box of 100 by 100")
        if is_closed and letter not in "MmZz":
            yield "m 0 0"
        yield " ".join([letter, *(f"{each:f}".rstrip("0").rstrip(".") for each in numbers)])
        is_closed = letter in "Zz"


def _numbers(letter: str, text: str) -> list[float]:
    numbers, at = list[float](), 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        is_flag = letter in "Aa" and len(numbers) % 7 in (3, 4)
        if not (found := (_FLAG if is_flag else _NUMBER).match(text, gap.end())):
            if is_flag:
                raise ValueError(f"the fourth and fifth numbers of `{letter}` must each be 0 or 1")
            raise ValueError(f"`{text.strip()}` is not a list of numbers")
        numbers.append(float(found[0]))
        at = found.end()
    return numbers
