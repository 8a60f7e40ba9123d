"""Syntax error recovery, so that one run reports every syntax fault and still checks the rest.

Each faulty declaration is repaired a line at a time, and parsed again. The repair is the first of
these that gets the parser past the line: other indentation, the correction of a common mistake,
or a placeholder. The checker is then told which lines are guesses and which names they may have
defined, so that it reports no errors that only follow from a repair.
"""

from __future__ import annotations

import bisect
import itertools
import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from talespin import limits
from talespin.errors import Fix, Source
from talespin.language.syntax import common_mistakes, misplaced_calls, nodes
from talespin.language.syntax.common_mistakes import Mistake
from talespin.language.syntax.indenter import width_of
from talespin.language.syntax.keywords import DECLARATIONS, masked
from talespin.language.syntax.reading import Parsed
from talespin.language.syntax.syntax_errors import SyntaxFault, never_closed

Parse = Callable[[str], Parsed | SyntaxFault]
_Bracket = tuple[int, int, str]  # the index of its line, its offset there, and itself

_DECLARATION_START = re.compile(rf"^(?=(?:{'|'.join(DECLARATIONS)})[ \t]+[\w\"“])", re.M)
_LINE_PLACEHOLDERS = ("if true: _", "_ = 0", "_: _", "forbid _", "let _ = 0", "_", '""', "")
_BLOCK_PLACEHOLDERS = ("if true:", "_:", "ask you:", "until end of _:", "modify _:", "offer in _:")
_TOP_PLACEHOLDERS = ('card "_":', "action _:", "rule _:", "value _:", "kind _:", "phrase _:")
_NAMED_IN_A_LINE = re.compile(r"(?i:let|for|counter|keyword)\s+(\w+)|\b(\w+)\s*(?:=(?!=)|\bin\b)")
_MISTAKES_IN_A_LINE = 4
_LINES_AHEAD = 14
_LONGEST_LINE = 400
_LONGEST_DECLARATION = 2_000  # lines
_LONGEST_RUN = 12  # of lines that are moved in or out together
_PARSE_BUDGET = 600_000  # characters parsed while repairing one file


class _Repair(NamedTuple):
    lines: list[str]
    faults: Sequence[SyntaxFault]
    guessed: range = range(0)  # as indexes of lines
    is_placeholder: bool = False
    is_faithful: bool = False  # it corrects one line, and keeps all that the line said


def recover(
    source: Source, whole: Parsed | SyntaxFault, parse: Parse, actions: Collection[str]
) -> nodes.Script:
    """`whole` is the result of `parse` on the whole text. `actions` are the known actions."""
    file, parts = _FileRecovery(parse, actions), _DECLARATION_START.split(source.text)
    offset = [0, *itertools.accumulate(part.count("\n") for part in parts)]
    waiting = [range(len(parts))]
    while waiting and len(file.faults) < limits.REPORTED_FAULTS:
        run = waiting.pop()
        if len(run) == 1:
            _DeclarationRecovery(file, parts[run.start].split("\n"), offset[run.start]).read()
            continue
        text = "\n" * offset[run.start] + "".join(parts[run.start : run.stop])
        parsed = whole if len(run) == len(parts) else parse(text)
        if isinstance(parsed, SyntaxFault):
            at = min(max(bisect.bisect_left(offset, parsed.line) - 1, run.start), run[-1])
            waiting += filter(
                None, [range(at + 1, run.stop), range(at, at + 1), range(run.start, at)]
            )
        else:
            file.declarations += parsed[0]
            file.faults += parsed[1]
    if waiting or len(file.faults) > limits.REPORTED_FAULTS:
        unparsed = waiting[-1].start if waiting else len(parts)
        line = offset[unparsed] + 1 if waiting else file.faults[limits.REPORTED_FAULTS].line
        stop = f"stopping at the limit of {limits.REPORTED_FAULTS} faults"
        file.faults[limits.REPORTED_FAULTS :] = [SyntaxFault(line, 1, stop, "limit")]
        file.lost.update(re.findall(r"\w+", "".join(parts[unparsed:])))
    guessed, lost = frozenset(file.guessed), frozenset(file.lost)
    faults = [fault.diagnostic(source) for fault in file.faults]
    return nodes.Script(source, file.declarations, guessed, lost, faults, file.possible_actions)


class _FileRecovery:
    def __init__(self, parse: Parse, actions: Collection[str]) -> None:
        self.parse, self.actions, self.budget = parse, actions, _PARSE_BUDGET
        self.declarations: list[nodes.Declaration] = []
        self.faults: list[SyntaxFault] = []
        self.guessed: set[int] = set()
        self.lost: set[str] = set()
        self.possible_actions: set[str] = set()

    def is_action(self, word: str) -> bool:
        if word not in self.actions:
            self.possible_actions.add(word)
        return word in self.actions


class _DeclarationRecovery:
    def __init__(self, file: _FileRecovery, lines: list[str], offset: int) -> None:
        self.file, self.lines, self.written, self.offset = file, lines, lines, offset

    def read(self) -> None:
        file, placeholder_lines, repaired = self.file, set[int](), set[int]()
        while isinstance(parsed := self.parse(self.lines), SyntaxFault):
            at, fault = self.locate(parsed)
            too_costly = file.budget < 0 or len(self.lines) > _LONGEST_DECLARATION
            gives_up = at.start in repaired or fault.about == "limit" or too_costly
            repair = None if gives_up else self.repair_at(at, fault)
            if repair is None:
                file.faults += [] if at.start in repaired else [fault]
                if (too_costly or file.budget < 0) and fault.about != "limit":
                    more = "there may be more faults below this one; put these right first"
                    file.faults.append(SyntaxFault(fault.line, fault.column, more, "limit"))
                file.lost.update(self.names_in(range(len(self.lines))))
                return
            repaired.update(at if repair.is_placeholder else ())
            if repair.is_faithful:
                self.offer_as_fix(repair)
            file.faults += repair.faults
            file.guessed.update(self.number(n) for n in repair.guessed if self.lines[n].strip())
            file.lost.update(self.names_in(repair.guessed))
            placeholder_lines.update([self.number(at.start)] if repair.is_placeholder else [])
            self.lines = repair.lines
        declarations, faults = parsed
        file.declarations += [d for d in declarations if d.position.line not in placeholder_lines]
        file.faults += [fault for fault in faults if fault.line not in file.guessed]

    def offer_as_fix(self, repair: _Repair) -> None:
        index = repair.faults[0].line - self.offset - 1
        written, corrected = self.written[index], repair.lines[index]
        new = _tidied(corrected)
        title = f"Write `{new.strip()}`" if new.strip() else "Delete this line"
        old = written[: len(masked(written))]
        if self.lines[index] == written:
            repair.faults[0].fixes = (Fix(title, self.number(index), 1, old, new),)

    def number(self, index: int) -> int:
        return self.offset + index + 1

    def parse(self, lines: list[str]) -> Parsed | SyntaxFault:
        return self.file.parse("\n" * self.offset + "\n".join(lines))

    def names_in(self, indexes: range) -> Iterator[str]:
        """The names that these lines may define. In a card's body, few words can be such."""
        on_card = self.lines[0].startswith(("card", "amend card"))
        for line in self.lines[indexes.start : indexes.stop]:
            if on_card and width_of(line):
                yield from ("".join(names) for names in _NAMED_IN_A_LINE.findall(line))
                yield from re.findall(r"^\s*(\w+)\b.*:", line)
            else:
                yield from re.findall(r"\w+", line) + re.findall(r'"([^"]*)"', line)

    def locate(self, fault: SyntaxFault) -> tuple[range, SyntaxFault]:
        """The logical line to repair, and its fault, which is any bracket that it leaves open."""
        index = min(max(fault.line - self.offset - 1, 0), len(self.lines) - 1)
        if fault.about == "limit":
            return range(index, index + 1), fault
        self.file.budget -= sum(map(len, self.lines)) + len(self.lines)
        span = next(each for each in _logical_lines(self.lines) if index in each)
        opened: list[_Bracket] = []
        for n in span:
            _follow_brackets(opened, n, self.lines[n])
        if not opened:
            return span, fault
        n, column, bracket = opened[0]
        if fault.about == "quote":
            return range(span.start, index + 1), fault
        unclosed = never_closed(self.number(n), column + 1, bracket)
        return range(span.start, max(n + 1, index)), unclosed

    def repair_at(self, at: range, fault: SyntaxFault) -> _Repair | None:
        self.narrow_trials(at)
        if fault.about == "indentation":
            # The line above may have been meant to open a block.
            colon = self.corrected(max(self.enclosing, default=0), [common_mistakes.MISSING_COLON])
            choices = [*colon, *self.reindented(at.start, fault)]
        elif fault.about == "empty block":
            choices = self.reindented(self.next_line(at.stop), fault)
        elif fault.about == "open bracket":
            choices = []
        else:
            choices = [] if width_of(self.lines[at.start]) else self.reindented(at.start, fault)
            index = min(max(fault.line - self.offset - 1, at.start), at[-1])
            choices += self.corrected(index, common_mistakes.MISTAKES)
        heads, whole = self.placeholders(at, fault)
        return self.best(at, choices) or self.best(at, heads) or self.best(at, whole)

    def narrow_trials(self, at: range) -> None:
        """Limit trial parses to these lines, a few below, and those that open their blocks."""
        self.window = range(at.start, at.stop + _LINES_AHEAD)
        self.enclosing: dict[int, range] = {}
        narrowest = math.inf
        for span in reversed(list(_logical_lines(self.lines[: at.start]))):
            if masked(line := self.lines[span.start]) and width_of(line) < narrowest:
                self.enclosing[span.start], narrowest = span, width_of(line)

    def trial_parse(self, lines: list[str]) -> SyntaxFault | None:
        kept = {n for span in (*self.enclosing.values(), self.window) for n in span}
        shown = [line if n in kept else "" for n, line in enumerate(lines[: self.window.stop])]
        self.file.budget -= sum(map(len, shown)) + len(lines) + self.offset // 20
        parsed = self.parse(shown)
        return parsed if isinstance(parsed, SyntaxFault) else None

    def progress(self, lines: list[str], at: range) -> float:
        """The index of the line where parsing stops, plus 0.5 if only its block is missing."""
        fault, below = self.trial_parse(lines), self.next_line(at.stop)
        if fault is None:
            return math.inf
        index = fault.line - self.offset - 1
        if fault.about == "indentation" and index == below < len(lines):
            return -1 if width_of(lines[below]) > width_of(lines[at.start]) else index
        was_head = index == at[-1] and masked(self.lines[index]).endswith(":")
        changed = lines[at.start : at.stop] != self.lines[at.start : at.stop]
        return index + 0.5 * (fault.about == "empty block" and was_head and changed)

    def best(self, at: range, choices: Sequence[_Repair]) -> _Repair | None:
        """The first repair that takes the parser furthest, if that is past the lines `at`."""
        chosen, furthest = None, float(at[-1])
        for choice in choices:
            if furthest == math.inf or self.file.budget < 0:
                break
            if (progress := self.progress(choice.lines, at)) > furthest:
                chosen, furthest = choice, progress
        return chosen

    def next_line(self, start: int) -> int:
        filled = (n for n in range(start, len(self.lines)) if masked(self.lines[n]))
        return next(filled, len(self.lines))

    def corrected(self, index: int, mistakes: Sequence[Mistake]) -> list[_Repair]:
        """Correct one mistake, or several in turn if each takes the parser further along."""
        if len(self.lines[index]) > _LONGEST_LINE:
            return []
        frontier = [(self.unparsed(self.lines, index), _Repair(self.lines, ()))]
        for _ in range(_MISTAKES_IN_A_LINE):
            past, onward = [], []
            for unparsed, repair in frontier[:3]:
                for step in self.one_correction_more(repair, index, mistakes):
                    left = self.unparsed(step.lines, index)
                    only_case = step.lines[index].lower() == repair.lines[index].lower()
                    if left < 0:
                        past.append(step)
                    elif (left < unparsed or only_case) and not step.guessed:
                        onward.append((left, step))
            if past:
                return past
            frontier = sorted(onward, key=lambda each: each[0])
        return []

    def unparsed(self, lines: list[str], index: int) -> float:
        """How much of a line the parser does not get through; below 0 if it gets past."""
        fault = self.trial_parse(lines)
        if (
            fault
            and fault.about == "indentation"
            and self.progress(lines, range(index, index + 1)) < 0
        ):
            return 0  # it parses, but does not open the block that is below it
        if fault is None or fault.line > self.number(index) or fault.about == "empty block":
            return -1
        on_it = fault.line == self.number(index)
        return max(len(masked(lines[index])) + 1 - fault.column, 0) if on_it else math.inf

    def one_correction_more(
        self, repair: _Repair, index: int, mistakes: Sequence[Mistake]
    ) -> Iterator[_Repair]:
        lines = repair.lines
        openers = (lines[n] for n in self.enclosing if width_of(lines[n]) < width_of(lines[index]))
        line, opener = lines[index], next(openers, "")
        found = common_mistakes.corrections(line, opener, mistakes)
        if index >= self.window.start:
            in_brackets = index > self.window.start
            calls = misplaced_calls.corrections(line, opener, in_brackets, self.file.is_action)
            found = itertools.chain(calls, found)
        for each in found:
            if self.file.budget > 0:
                column = _original_column(each.column, line, self.written[index])
                faults = [*repair.faults, SyntaxFault(self.number(index), column, each.message)]
                new = [*lines[:index], each.line, *lines[index + 1 :]]
                was_faithful = repair.is_faithful or not repair.faults
                is_faithful = was_faithful and not (each.is_guess or each.loses_words)
                yield _Repair(new, faults, range(index, index + each.is_guess), False, is_faithful)

    def reindented(self, start: int, fault: SyntaxFault) -> list[_Repair]:
        """Repairs that move this line, and perhaps some after it, to each plausible depth."""
        lines = self.lines
        if start >= len(lines):
            return []
        indent = width_of(lines[start])
        depths = [width_of(line) for line in lines[:start] if masked(line)][::-1] or [0]
        if fault.about == "empty block":
            depths = [depths[0] + 1]
        elif fault.about != "indentation":
            fault = SyntaxFault(fault.line, 1, "indent this line, to put it under the ones above")
            depths = [depth for depth in depths if depth] or [1]
        ends = []
        for n in range(start + 1, len(lines) + 1):
            width = width_of(lines[n]) if n < len(lines) else -1
            if width < 0 or (masked(lines[n]) and width <= indent):
                ends.append(n)
                if width < indent or len(ends) == _LONGEST_RUN:
                    break
        return [
            _Repair(
                [
                    *lines[:start],
                    *(_shifted(x, depth - indent) for x in lines[start:end]),
                    *lines[end:],
                ],
                [fault],
                range(start, end),
            )
            for depth in dict.fromkeys(depths)
            for end in ends
            if depth != indent
        ]

    def placeholders(self, at: range, fault: SyntaxFault) -> tuple[list[_Repair], list[_Repair]]:
        """Repairs that replace these lines and keep their block, and ones that replace both."""
        lines, indent, below = self.lines, width_of(self.lines[at.start]), self.next_line(at.stop)
        inside = (n for n in range(below, len(lines)) if masked(lines[n]))
        end = next((n for n in inside if width_of(lines[n]) <= indent), len(lines))

        def replaced(stop: int, placeholder: str) -> _Repair:
            new = [" " * indent + placeholder, *[""] * (stop - at.start - 1)]
            repaired = [*lines[: at.start], *new, *lines[stop:]]
            return _Repair(repaired, [fault], range(at.start, end), is_placeholder=True)

        heads = () if end == below else _BLOCK_PLACEHOLDERS if indent else _TOP_PLACEHOLDERS
        alike = [head for head in heads if head[:3] == lines[at.start].strip()[:3]]
        whole = [replaced(end, each) for each in (_LINE_PLACEHOLDERS if indent else [""])]
        # Keeping the head lets the checker say what would work in the statement's place.
        colon = masked(lines[at.start]).rfind(":") + 1
        if indent and 0 < colon < fault.column and end == below:
            start = len(lines[at.start]) - len(lines[at.start][colon:].lstrip())
            whole.insert(0, replaced(end, f"{lines[at.start][:start].lstrip()}_"))
        return [replaced(at.stop, head) for head in alike or heads], whole


def _logical_lines(lines: list[str]) -> Iterator[range]:
    """The indexes of each logical line, which is several lines if brackets join them."""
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


def _original_column(column: int, repaired: str, written: str) -> int:
    """The same place in the line as it was before earlier corrections."""
    rest, visible = masked(repaired)[column - 1 :], masked(written)
    if rest and visible.endswith(rest):
        return len(visible) - len(rest) + 1
    return min(column, len(written) + 1)


def _tidied(line: str) -> str:
    """Without the spare spaces that corrections leave between words."""
    for gap in reversed([*re.finditer(r"(?<=\S) +(?=[ :,])", masked(line))]):
        line = line[: gap.start()] + line[gap.end() :]
    return line.rstrip()


def _shifted(line: str, by: int) -> str:
    return " " * (width_of(line) + by) + line.lstrip()
