"""Reads on past syntax faults, so that one run reports them all and still checks the rest.

Each faulty declaration is mended a line at a time, and parsed again. A line is mended by the
first of these that gets the parser past it: other indentation, the correction of a known slip,
or a stand-in that says nothing. The checker is then told which lines are guesses and which names
they may have defined, so that it blames nobody for them.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from talespin import limits
from talespin.errors import Diagnostic, Position, Source
from talespin.language import nodes, slips
from talespin.language.indentation import width_of
from talespin.language.syntax_errors import SyntaxFault

# The declarations in some text, and its faults of a kind that do not stop the parser.
Parsed = tuple[list[nodes.Declaration], list[SyntaxFault]]
Parse = Callable[[str], Parsed]

_DECLARATION_START = re.compile(rf"^(?=(?:{'|'.join(slips.DECLARATIONS)})[ \t]+[\w\"“])", re.M)
_LINE_STAND_INS = ("if true: _", "_ = 0", "_: _", "forbid _", "let _ = 0", "_", '""', "")
_HEAD_STAND_INS = ("if true:", "_:", "ask you:", "until end of _:", "modify _:", "offer in _:")
_TOP_STAND_INS = ('card "_":', "action _:", "rule _:", "value _:", "kind _:", "phrase _:")
_NAMED_IN_A_LINE = re.compile(r"(?i:let|for)\s+(\w+)|(\w+)\s*(?:=(?!=)|\bin\b)")
_SLIPS_IN_A_LINE = 3
_LONGEST_LINE = 400
_LONGEST_RUN = 12  # of lines that are moved in or out together
_PATIENCE = 600_000  # characters parsed while mending one file


class _Mending(NamedTuple):
    lines: list[str]
    faults: Sequence[SyntaxFault]
    guessed: range = range(0)  # as indexes of lines
    stands_in: bool = False


def recover(source: Source, parse: Parse) -> tuple[nodes.Script, list[Diagnostic]]:
    file, above = _File(parse), 0
    for part in _DECLARATION_START.split(source.text):
        if len(file.faults) < limits.REPORTED_FAULTS:
            _Declaration(file, part.split("\n"), above).read()
        above += part.count("\n")
    script = nodes.Script(source, file.declarations, frozenset(file.guessed), frozenset(file.lost))
    return script, [Position(source, f.line, f.column).error(f.message) for f in file.faults]


class _File:
    def __init__(self, parse: Parse) -> None:
        self.parse, self.patience = parse, _PATIENCE
        self.declarations: list[nodes.Declaration] = []
        self.faults: list[SyntaxFault] = []
        self.guessed: set[int] = set()
        self.lost: set[str] = set()


class _Declaration:
    def __init__(self, file: _File, lines: list[str], above: int) -> None:
        self.file, self.lines, self.above = file, lines, above

    def read(self) -> None:
        file, stand_ins, mended = self.file, set(), set()
        while isinstance(parsed := self.parse(self.lines), SyntaxFault):
            at, fault = self.blame(parsed)
            hopeless = at.start in mended or fault.about == "limit" or file.patience < 0
            mending = None if hopeless else self.mend(at, fault)
            if mending is None:
                file.faults += [] if at.start in mended else [fault]
                file.lost.update(self.names_in(range(len(self.lines))))
                return
            mended.update(at if mending.stands_in else ())
            file.faults += mending.faults
            file.guessed.update(self.number(index) for index in mending.guessed)
            file.lost.update(self.names_in(mending.guessed))
            stand_ins.update([self.number(at.start)] if mending.stands_in else [])
            self.lines = mending.lines
        declarations, faults = parsed
        file.declarations += [d for d in declarations if d.position.line not in stand_ins]
        file.faults += [fault for fault in faults if fault.line not in file.guessed]

    def number(self, index: int) -> int:
        return self.above + index + 1

    def parse(self, lines: list[str]) -> Parsed | SyntaxFault:
        try:
            return self.file.parse("\n" * self.above + "\n".join(lines))
        except SyntaxFault as fault:
            return fault

    def names_in(self, indexes: range) -> Iterator[str]:
        """What these lines may have been meant to define. A card's body defines very little."""
        on_card = self.lines[0].startswith(("card", "amend card"))
        for line in self.lines[indexes.start : indexes.stop]:
            if on_card and width_of(line):
                yield from ("".join(names) for names in _NAMED_IN_A_LINE.findall(line))
                yield from re.findall(r"^\s*(\w+)\b.*:", line)
            else:
                yield from re.findall(r"\w+", line) + re.findall(r'"([^"]*)"', line)

    def blame(self, fault: SyntaxFault) -> tuple[range, SyntaxFault]:
        """The lines that brackets join to the faulty one, or else a bracket that is left open."""
        index = min(max(fault.line - self.above - 1, 0), len(self.lines) - 1)
        opened: list[tuple[int, int, str]] = []
        start = 0
        for n, line in enumerate(self.lines):
            start = start if opened else n
            for sign in re.finditer(r"[][()]", slips.masked(line)):
                if sign[0] in "([":
                    opened.append((n, sign.start(), sign[0]))
                elif opened:
                    opened.pop()
            if n >= index and not opened:
                return range(start, n + 1), fault
        n, column, bracket = opened[0]
        if fault.about == "limit" or "quote" in fault.message:
            return range(index, index + 1), fault
        message = f"this `{bracket}` is never closed"
        return range(start, max(n + 1, index)), SyntaxFault(self.number(n), column + 1, message)

    def mend(self, at: range, fault: SyntaxFault) -> _Mending | None:
        corrected = self.corrected(at, fault)
        if fault.about == "indentation":
            # The line above may have been meant to open a block.
            above = max((n for n in range(at.start) if slips.masked(self.lines[n])), default=0)
            colon = self.corrected(range(above, above + 1), fault, only="a `:` is missing at")
            choices = [*colon, *self.moved(at.start, fault)]
        elif fault.about == "empty block":
            choices = [*self.moved(self.next_line(at.stop), fault), *corrected]
        else:
            moved = [] if width_of(self.lines[at.start]) else self.moved(at.start, fault)
            choices = [*moved, *corrected]
        return self.best(at, choices) or self.best(
            at, list(self.stood_in(at, fault)), any_gain=True
        )

    def best(
        self, at: range, choices: Sequence[_Mending], any_gain: bool = False
    ) -> _Mending | None:
        """The first of those that take the parser furthest, if that is past these lines."""
        chosen, furthest = None, float(at.stop - 1)
        below = self.next_line(at.stop)
        for choice in choices:
            if furthest == math.inf or self.file.patience < 0:
                break
            reach, about = self.reach(choice.lines)
            misfits = about == "indentation" and reach == below and not any_gain
            if reach > furthest and not misfits:
                chosen, furthest = choice, reach
        return chosen

    def reach(self, lines: list[str]) -> tuple[float, str]:
        """The index of the line at which the parser stops, and why it does."""
        self.file.patience -= sum(map(len, lines)) + self.above // 20
        parsed = self.parse(lines)
        if isinstance(parsed, SyntaxFault):
            return parsed.line - self.above - 1, parsed.about
        return math.inf, ""

    def next_line(self, start: int) -> int:
        filled = (n for n in range(start, len(self.lines)) if slips.masked(self.lines[n]))
        return next(filled, len(self.lines))

    def with_line(self, index: int, line: str) -> list[str]:
        return [*self.lines[:index], line, *self.lines[index + 1 :]]

    def corrected(self, at: range, fault: SyntaxFault, only: str = "") -> list[_Mending]:
        """Known slips, singly and then one after another for as long as each is a step forward."""
        index = min(max(fault.line - self.above - 1, at.start), at.stop - 1)
        if len(self.lines[index]) > _LONGEST_LINE:
            return []
        start = _Mending(self.lines, ())
        frontier = [(start, len(slips.masked(self.lines[index])) - fault.column)]
        for _ in range(_SLIPS_IN_A_LINE):
            past, onward = [], []
            for mending, unread in frontier[:4]:
                for step in self.one_slip_on(mending, index, only):
                    self.file.patience -= sum(map(len, step.lines))
                    after = self.parse(step.lines)
                    if not isinstance(after, SyntaxFault) or after.line > self.number(index):
                        past.append(step)
                    elif after.line == self.number(index) and not step.guessed:
                        left = len(slips.masked(step.lines[index])) - after.column
                        onward += [(step, left)] if left < unread else []
            if past:
                return past
            frontier = sorted(onward, key=lambda each: each[1])
        return []

    def one_slip_on(self, mending: _Mending, index: int, only: str) -> Iterator[_Mending]:
        for each in slips.corrections(mending.lines[index]):
            if each.message.startswith(only) and self.file.patience > 0:
                column = min(each.column, len(self.lines[index]) + 1)
                fault = SyntaxFault(self.number(index), column, each.message)
                guessed = range(index, index + each.is_guess)
                yield _Mending(self.with_line(index, each.line), [*mending.faults, fault], guessed)

    def moved(self, start: int, fault: SyntaxFault) -> list[_Mending]:
        """This line, and perhaps some of those after it, at each depth that it could be meant for."""
        lines = self.lines
        if start >= len(lines):
            return []
        own = width_of(lines[start])
        depths = [width_of(line) for line in lines[:start] if slips.masked(line)][::-1] or [0]
        if fault.about == "empty block":
            depths = [depths[0] + 1]
        elif fault.about == "words":
            fault = SyntaxFault(fault.line, 1, "indent this line, to put it under the ones above")
            depths = [depth for depth in depths if depth] or [1]
        ends = []
        for n in range(start + 1, len(lines) + 1):
            width = width_of(lines[n]) if n < len(lines) else -1
            if width < 0 or (slips.masked(lines[n]) and width <= own):
                ends.append(n)
                if width < own or len(ends) == _LONGEST_RUN:
                    break
        return [
            _Mending(
                [
                    *lines[:start],
                    *(_shifted(x, depth - own) for x in lines[start:end]),
                    *lines[end:],
                ],
                [fault],
                range(start, end),
            )
            for depth in dict.fromkeys(depths)
            for end in ends
            if depth != own
        ]

    def stood_in(self, at: range, fault: SyntaxFault) -> Iterator[_Mending]:
        lines, own, below = self.lines, width_of(self.lines[at.start]), self.next_line(at.stop)
        inside = (n for n in range(below, len(lines)) if slips.masked(lines[n]))
        end = next((n for n in inside if width_of(lines[n]) <= own), len(lines))
        heads = () if end == below else _HEAD_STAND_INS if own else _TOP_STAND_INS
        for stand_in in (*heads, *(_LINE_STAND_INS if own else [""])):
            stop = at.stop if stand_in in heads else end
            new = [" " * own + stand_in, *[""] * (stop - at.start - 1)]
            mended = [*lines[: at.start], *new, *lines[stop:]]
            yield _Mending(mended, [fault], range(at.start, end), stands_in=True)


def _shifted(line: str, by: int) -> str:
    return " " * (width_of(line) + by) + line.lstrip()
