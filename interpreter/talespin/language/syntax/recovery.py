"""Reads on past syntax faults, so that one run reports them all and still checks the rest.

Each faulty declaration is mended a line at a time, and parsed again. A line is mended by the
first of these that gets the parser past it: other indentation, the correction of a known slip,
or a stand-in that says nothing. The checker is then told which lines are guesses and which names
they may have defined, so that it blames nobody for them.
"""

from __future__ import annotations

import bisect
import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from talespin import limits
from talespin.errors import Diagnostic, Position, Source
from talespin.language.syntax import common_mistakes, nodes
from talespin.language.syntax.indenter import width_of
from talespin.language.syntax.keywords import DECLARATIONS, masked
from talespin.language.syntax.syntax_errors import SyntaxFault
from talespin.language.syntax.tree_builder import Parsed

Parse = Callable[[str], Parsed | SyntaxFault]
_Bracket = tuple[int, int, str]  # the index of its line, its offset there, and itself

_DECLARATION_START = re.compile(rf"^(?=(?:{'|'.join(DECLARATIONS)})[ \t]+[\w\"“])", re.M)
_LINE_STAND_INS = ("if true: _", "_ = 0", "_: _", "forbid _", "let _ = 0", "_", '""', "")
_HEAD_STAND_INS = ("if true:", "_:", "ask you:", "until end of _:", "modify _:", "offer in _:")
_TOP_STAND_INS = ('card "_":', "action _:", "rule _:", "value _:", "kind _:", "phrase _:")
_NAMED_IN_A_LINE = re.compile(r"(?i:let|for|counter|keyword)\s+(\w+)|\b(\w+)\s*(?:=(?!=)|\bin\b)")
_SLIPS_IN_A_LINE = 4
_LINES_AHEAD = 14
_LONGEST_LINE = 400
_LONGEST_DECLARATION = 2_000  # lines
_LONGEST_RUN = 12  # of lines that are moved in or out together
_PATIENCE = 600_000  # characters parsed while mending one file


class _Mending(NamedTuple):
    lines: list[str]
    faults: Sequence[SyntaxFault]
    guessed: range = range(0)  # as indexes of lines
    stands_in: bool = False


def recover(
    source: Source, whole: Parsed | SyntaxFault, parse: Parse
) -> tuple[nodes.Script, list[Diagnostic]]:
    """`whole` is what `parse` has made of the whole text."""
    file, parts = _File(parse), _DECLARATION_START.split(source.text)
    above = [0, *itertools.accumulate(part.count("\n") for part in parts)]
    waiting = [range(len(parts))]
    while waiting and len(file.faults) < limits.REPORTED_FAULTS:
        run = waiting.pop()
        if len(run) == 1:
            _Declaration(file, parts[run.start].split("\n"), above[run.start]).read()
            continue
        text = "\n" * above[run.start] + "".join(parts[run.start : run.stop])
        parsed = whole if len(run) == len(parts) else parse(text)
        if isinstance(parsed, SyntaxFault):
            at = min(max(bisect.bisect_left(above, parsed.line) - 1, run.start), run[-1])
            waiting += filter(
                None, [range(at + 1, run.stop), range(at, at + 1), range(run.start, at)]
            )
        else:
            file.declarations += parsed[0]
            file.faults += parsed[1]
    if waiting or len(file.faults) > limits.REPORTED_FAULTS:
        unread = waiting[-1].start if waiting else len(parts)
        line = above[unread] + 1 if waiting else file.faults[limits.REPORTED_FAULTS].line
        stop = f"stopping at the limit of {limits.REPORTED_FAULTS} faults"
        file.faults[limits.REPORTED_FAULTS :] = [SyntaxFault(line, 1, stop)]
        file.lost.update(re.findall(r"\w+", "".join(parts[unread:])))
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
        self.file, self.lines, self.written, self.above = file, lines, lines, above

    def read(self) -> None:
        file, stand_ins, mended = self.file, set[int](), set[int]()
        while isinstance(parsed := self.parse(self.lines), SyntaxFault):
            at, fault = self.blame(parsed)
            weary = file.patience < 0 or len(self.lines) > _LONGEST_DECLARATION
            hopeless = at.start in mended or fault.about == "limit" or weary
            mending = None if hopeless else self.mend(at, fault)
            if mending is None:
                file.faults += [] if at.start in mended else [fault]
                if (weary or file.patience < 0) and fault.about != "limit":
                    more = "there may be more faults below this one; put these right first"
                    file.faults.append(SyntaxFault(fault.line, fault.column, more))
                file.lost.update(self.names_in(range(len(self.lines))))
                return
            mended.update(at if mending.stands_in else ())
            file.faults += mending.faults
            file.guessed.update(self.number(n) for n in mending.guessed if self.lines[n].strip())
            file.lost.update(self.names_in(mending.guessed))
            stand_ins.update([self.number(at.start)] if mending.stands_in else [])
            self.lines = mending.lines
        declarations, faults = parsed
        file.declarations += [d for d in declarations if d.position.line not in stand_ins]
        file.faults += [fault for fault in faults if fault.line not in file.guessed]

    def number(self, index: int) -> int:
        return self.above + index + 1

    def parse(self, lines: list[str]) -> Parsed | SyntaxFault:
        return self.file.parse("\n" * self.above + "\n".join(lines))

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
        if fault.about == "limit":
            return range(index, index + 1), fault
        self.file.patience -= sum(map(len, self.lines)) + len(self.lines)
        span = next(each for each in _logical_lines(self.lines) if index in each)
        opened: list[_Bracket] = []
        for n in span:
            _follow_brackets(opened, n, self.lines[n])
        if not opened:
            return span, fault
        n, column, bracket = opened[0]
        if "quote" in fault.message:
            return range(span.start, index + 1), fault
        unclosed = SyntaxFault(self.number(n), column + 1, f"this `{bracket}` is never closed")
        return range(span.start, max(n + 1, index)), unclosed

    def mend(self, at: range, fault: SyntaxFault) -> _Mending | None:
        self.focus(at)
        if fault.about == "indentation":
            # The line above may have been meant to open a block.
            colon = self.corrected(max(self.leading, default=0), only="a `:` is missing at")
            choices = [*colon, *self.moved(at.start, fault)]
        elif fault.about == "empty block":
            choices = self.moved(self.next_line(at.stop), fault)
        elif "never closed" in fault.message:
            choices = []
        else:
            choices = [] if width_of(self.lines[at.start]) else self.moved(at.start, fault)
            choices += self.corrected(min(max(fault.line - self.above - 1, at.start), at[-1]))
        heads, whole = self.stood_in(at, fault)
        return self.best(at, choices) or self.best(at, heads) or self.best(at, whole)

    def focus(self, at: range) -> None:
        """Trials need only these lines, a few below, and those above that open their blocks."""
        self.window = range(at.start, at.stop + _LINES_AHEAD)
        self.leading: dict[int, range] = {}
        narrowest = math.inf
        for span in reversed(list(_logical_lines(self.lines[: at.start]))):
            if masked(line := self.lines[span.start]) and width_of(line) < narrowest:
                self.leading[span.start], narrowest = span, width_of(line)

    def trial(self, lines: list[str]) -> SyntaxFault | None:
        kept = {n for span in (*self.leading.values(), self.window) for n in span}
        shown = [line if n in kept else "" for n, line in enumerate(lines[: self.window.stop])]
        self.file.patience -= sum(map(len, shown)) + len(lines) + self.above // 20
        parsed = self.parse(shown)
        return parsed if isinstance(parsed, SyntaxFault) else None

    def reach(self, lines: list[str], at: range) -> float:
        """The index of the line at which the parser stops. Half of one is for an empty block."""
        fault, below = self.trial(lines), self.next_line(at.stop)
        if fault is None:
            return math.inf
        index = fault.line - self.above - 1
        if fault.about == "indentation" and index == below < len(lines):
            return -1 if width_of(lines[below]) > width_of(lines[at.start]) else index
        was_head = index == at[-1] and masked(self.lines[index]).endswith(":")
        changed = lines[at.start : at.stop] != self.lines[at.start : at.stop]
        return index + 0.5 * (fault.about == "empty block" and was_head and changed)

    def best(self, at: range, choices: Sequence[_Mending]) -> _Mending | None:
        """The first of those that take the parser furthest, if that is past these lines."""
        chosen, furthest = None, float(at[-1])
        for choice in choices:
            if furthest == math.inf or self.file.patience < 0:
                break
            if (reach := self.reach(choice.lines, at)) > furthest:
                chosen, furthest = choice, reach
        return chosen

    def next_line(self, start: int) -> int:
        filled = (n for n in range(start, len(self.lines)) if masked(self.lines[n]))
        return next(filled, len(self.lines))

    def corrected(self, index: int, only: str = "") -> list[_Mending]:
        """Known slips, singly and then one after another for as long as none is a step back."""
        if len(self.lines[index]) > _LONGEST_LINE:
            return []
        frontier = [(self.unread(self.lines, index), _Mending(self.lines, ()))]
        for _ in range(_SLIPS_IN_A_LINE):
            past, onward = [], []
            for unread, mending in frontier[:3]:
                for step in self.one_slip_on(mending, index, only):
                    left = self.unread(step.lines, index)
                    only_case = step.lines[index].lower() == mending.lines[index].lower()
                    if left < 0:
                        past.append(step)
                    elif (left < unread or only_case) and not step.guessed:
                        onward.append((left, step))
            if past:
                return past
            frontier = sorted(onward, key=lambda each: each[0])
        return []

    def unread(self, lines: list[str], index: int) -> float:
        """How much of a line the parser does not get through; below 0 if it gets past."""
        fault = self.trial(lines)
        if (
            fault
            and fault.about == "indentation"
            and self.reach(lines, range(index, index + 1)) < 0
        ):
            return 0  # it parses, but does not open the block that is below it
        if fault is None or fault.line > self.number(index) or fault.about == "empty block":
            return -1
        on_it = fault.line == self.number(index)
        return max(len(masked(lines[index])) + 1 - fault.column, 0) if on_it else math.inf

    def one_slip_on(self, mending: _Mending, index: int, only: str) -> Iterator[_Mending]:
        lines = mending.lines
        openers = (lines[n] for n in self.leading if width_of(lines[n]) < width_of(lines[index]))
        for each in common_mistakes.corrections(lines[index], next(openers, "")):
            if each.message.startswith(only) and self.file.patience > 0:
                column = _as_written(each.column, lines[index], self.written[index])
                faults = [*mending.faults, SyntaxFault(self.number(index), column, each.message)]
                new = [*lines[:index], each.line, *lines[index + 1 :]]
                yield _Mending(new, faults, range(index, index + each.is_guess))

    def moved(self, start: int, fault: SyntaxFault) -> list[_Mending]:
        """This line, and perhaps some after it, at each depth that it could be meant for."""
        lines = self.lines
        if start >= len(lines):
            return []
        own = width_of(lines[start])
        depths = [width_of(line) for line in lines[:start] if masked(line)][::-1] or [0]
        if fault.about == "empty block":
            depths = [depths[0] + 1]
        elif fault.about == "words":
            fault = SyntaxFault(fault.line, 1, "indent this line, to put it under the ones above")
            depths = [depth for depth in depths if depth] or [1]
        ends = []
        for n in range(start + 1, len(lines) + 1):
            width = width_of(lines[n]) if n < len(lines) else -1
            if width < 0 or (masked(lines[n]) and width <= own):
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

    def stood_in(self, at: range, fault: SyntaxFault) -> tuple[list[_Mending], list[_Mending]]:
        """For these lines alone, so that their block is still read, and for the block too."""
        lines, own, below = self.lines, width_of(self.lines[at.start]), self.next_line(at.stop)
        inside = (n for n in range(below, len(lines)) if masked(lines[n]))
        end = next((n for n in inside if width_of(lines[n]) <= own), len(lines))

        def replaced(stop: int, stand_in: str) -> _Mending:
            new = [" " * own + stand_in, *[""] * (stop - at.start - 1)]
            mended = [*lines[: at.start], *new, *lines[stop:]]
            return _Mending(mended, [fault], range(at.start, end), stands_in=True)

        heads = () if end == below else _HEAD_STAND_INS if own else _TOP_STAND_INS
        alike = [head for head in heads if head[:3] == lines[at.start].strip()[:3]]
        whole = [replaced(end, each) for each in (_LINE_STAND_INS if own else [""])]
        return [replaced(at.stop, head) for head in alike or heads], whole


def _logical_lines(lines: list[str]) -> Iterator[range]:
    """Lines that brackets join count as one."""
    start, opened = 0, list[_Bracket]()
    for n, line in enumerate(lines):
        _follow_brackets(opened, n, line)
        if not opened or n == len(lines) - 1:
            yield range(start, n + 1)
            start = n + 1


def _follow_brackets(opened: list[_Bracket], index: int, line: str) -> None:
    for sign in re.finditer(r"[][()]", masked(line)):
        if sign[0] in "([":
            opened.append((index, sign.start(), sign[0]))
        elif opened and opened[-1][2] + sign[0] in ("()", "[]"):
            opened.pop()


def _as_written(column: int, mended: str, written: str) -> int:
    """The same place before earlier slips on the line were put right."""
    rest, visible = masked(mended)[column - 1 :], masked(written)
    if rest and visible.endswith(rest):
        return len(visible) - len(rest) + 1
    return min(column, len(written) + 1)


def _shifted(line: str, by: int) -> str:
    return " " * (width_of(line) + by) + line.lstrip()
