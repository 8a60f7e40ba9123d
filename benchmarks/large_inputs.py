"""Time and memory of `talespin check` on large files of several shapes, each in a fresh process.

    python benchmarks/large_inputs.py [--kilobytes 200 2000] [SHAPE ...]

The shipped card set is about 25 KB, so the first size is about ten times the usual one.
"""

from __future__ import annotations

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_CARD = 'card "Card N" is Action:\n  maneuver = 3, copies = 1\n  play:\n'


class Shape(NamedTuple):
    """A head, then a piece again and again, with a fresh number for each `N`."""

    head: str
    piece: str
    suffix: str = ".tale"

    def text(self, size: int) -> str:
        return "".join(self._pieces(size))

    def _pieces(self, size: int) -> Iterator[str]:
        numbers = itertools.count()
        yield self.head.replace("N", "0")
        while size > 0:
            yield (piece := self.piece.replace("N", str(next(numbers))))
            size -= len(piece)


SHAPES = {
    "cards": Shape(
        "",
        _CARD + "    ask you:\n"
        "      take card in discards where it is Cargo: move card to you.hand\n"
        "      rest if count(you.hand) < 3: draw 1\n",
    ),
    "body": Shape(_CARD, "    if count(you.hand) < N: draw 1 for first(opponents)\n"),
    "lines": Shape("", f"value long_N: [{'turn_number, ' * 5_000}]\n"),
    "names": Shape("", _CARD + '    if this.name == "Crad N": move named("Crad N") to discards\n'),
    "mistakes": Shape("", _CARD + "    draw 2 cards\n"),
    "chain": Shape("value endless: 1", " + 1"),
    "sheet": Shape(
        "name,kind,copies,maneuver,script\n",
        'Card N,Action,1,3,"cost: discard 1\nplay: draw 3"\n',
        ".csv",
    ),
    "scenarios": Shape(
        "given: {phase: play}\nscenarios:\n",
        "  - name: case N\n    given:\n      p1: {hand: [Louie, Louie], position: 3}\n"
        "    steps:\n      - expect: {asks: p1, p1: {hand: [Louie, Louie]}}\n",
        ".yaml",
    ),
    "aliases": Shape(
        "scenarios:\n- &one {steps: [expect: {over: false}]}\n", "- {<<: *one}\n", ".yaml"
    ),
    "quotes": Shape("seats: [", "\u201chuman, ", ".yaml"),
}


def measure(path: Path) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes, and the last line printed."""
    command = [sys.executable, "-m", "talespin", "check", path.name]
    with subprocess.Popen(command, cwd=path.parent, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        verdict = child.stdout.read().strip().rpartition("\n")[2]
        _, _, usage = os.wait4(child.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--kilobytes", nargs="+", type=int, default=[200, 2_000])
    arguments = parser.parse_args()
    if unknown := set(arguments.shapes) - set(SHAPES):
        parser.error(f"there is no shape {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.shapes or SHAPES:
            for size in arguments.kilobytes:
                path = Path(folder) / f"{name}{SHAPES[name].suffix}"
                path.write_text(SHAPES[name].text(size * 1_000), encoding="utf-8")
                seconds, megabytes, verdict = measure(path)
                print(
                    f"{name:10}{size:7,} KB{seconds:7.1f} s{megabytes:6.0f} MB  {verdict}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
