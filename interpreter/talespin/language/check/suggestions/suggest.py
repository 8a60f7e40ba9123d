"""Shows a working statement for a faulty one that is written in plain words, such as `draws two`.

`attempts` reads the words and `example_statements` writes candidates. Each is checked here, with
the names in force at the faulty line, so that only one that compiles there is shown.
"""

from __future__ import annotations

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from talespin.errors import Diagnostic, Fix, Position, ScriptError, Source
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.bodies.verbs import VERBS
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker, Scope, TooDeep
from talespin.language.check.suggestions import attempts
from talespin.language.check.suggestions.example_statements import Lines, examples
from talespin.language.syntax import misplaced_calls, nodes, parser
from talespin.language.syntax.keywords import KEYWORDS, masked

_PLAIN_WORDS = re.compile(r"(?:^|:)\s*([-+\w][-+\w'\u2019 ]{0,120}[.!]?)$")
_MOST_LINES = 30  # in one compilation
_MOST_VERBS = 10


def add(checker: Checker) -> None:
    """Improve the errors that have been reported."""
    report, cards = checker.report, checker.game.cards.values()
    calls = trees.walk(line for lines in cards for line in lines)
    usual = Counter(each.symbol for each in calls if isinstance(each, typed.ActionCall))
    errors = (each for each in report.diagnostics if each.severity == "error")
    by_line = itertools.groupby(errors, lambda each: (each.path, each.line))
    for place, group in itertools.islice(by_line, _MOST_LINES):
        faults = list(group)
        for at, scope in checker.faulty.get(place, {}).items():
            words = _PLAIN_WORDS.search(masked(at.source.line(at.line)))
            # Recovery may have made a statement elsewhere in the line, where none was written.
            is_here = words and words.start(1) + 1 == at.column and type(at.source) is Source
            if words and is_here and _is_attempt(words[1], at, faults, scope):
                report.exchange(faults, _improved(faults, words[1], at, scope, usual))
                break


def _is_attempt(text: str, at: Position, faults: list[Diagnostic], scope: Scope) -> bool:
    """Whether to suggest anything: not if the fault is elsewhere, or a small fix is enough."""
    first, *rest = text.lower().split()
    is_english = first == "may" or (first == "return" and not {"to", "from"}.isdisjoint(rest))
    if (first in KEYWORDS or first in VERBS) and not is_english:
        return False
    if any(each.column < at.column or each.code == "limit" for each in faults):
        return False
    line = at.source.line(at.line)
    if _has_inner_call(line[: at.column - 1 + len(text)], scope):
        return False
    for fix in (fix for each in faults for fix in each.fixes):
        fixed = line[: fix.column - 1] + fix.new + line[fix.column - 1 + len(fix.old) :]
        if not _faults([fixed[at.column - 1 :]], scope):
            return False
    return True


def _has_inner_call(line: str, scope: Scope) -> bool:
    """As in `draw 1 for random seats`, for which the parser has its own advice."""
    verbs = {*scope.symbols.actions.names(), *VERBS}
    is_sentence = not attempts.ARTICLES.isdisjoint(line.lower().split())
    return not is_sentence and any(misplaced_calls.corrections(line, "", False, verbs.__contains__))


def _faults(lines: Lines, scope: Scope) -> list[Diagnostic]:
    """The errors that these statements would have in this scope."""
    source = Source("", "\n  ".join(["action _:", *lines]))
    script, report = parser.parse_with_actions(source, ()), Report()
    if script.faults:
        return list(script.faults)
    action = script.declarations[0]
    assert isinstance(action, nodes.Action)
    checker = replace(scope.checker, report=report, depth=0, labels=[], faulty={})
    context = replace(scope.context, report=report, definitions={}, chosen={}, takes_offers=None)
    with contextlib.suppress(ScriptError, TooDeep):
        replace(scope, checker=checker, context=context).block(action.body)
    return [each for each in report.diagnostics if each.severity == "error"]


def _improved(
    faults: list[Diagnostic], text: str, at: Position, scope: Scope, usual: Counter[sym.Action]
) -> list[Diagnostic]:
    attempt = attempts.read(text, scope, usual)
    notes, example = _example(attempt, scope)
    is_exact = bool(example) and _is_complete(attempt, example)
    if example:
        notes.append("This works here:" if is_exact else "This is near it, and works here:")
        notes += (f"  {line}" for line in example)
    if usual and not (is_exact or attempt.figure or attempt.action in _own(usual)):
        verbs = ", ".join(f"`{each.name}`" for each, _ in usual.most_common(_MOST_VERBS))
        notes.append(f"A line starts with a verb. This game's cards most often use {verbs}.")
    first = faults[0]
    if _would_mislead(faults, attempt, at):
        message = f"`{text}` is not how a script says this"
        first, faults = replace(first, message=message, column=at.column, fixes=()), []
    fixes = (_fix(text, at, example),) if is_exact else () if example else first.fixes
    return [replace(first, notes=(*first.notes, *notes), fixes=fixes), *faults[1:]]


def _own(actions: Iterable[sym.Action]) -> list[sym.Action]:
    """Those that the game defines, as the kernel's have names that could mean many things."""
    return [each for each in actions if each.layer]


def _example(attempt: attempts.Attempt, scope: Scope) -> tuple[list[str], Lines]:
    """Why the seat that was named cannot be used here, if so; and the first example that works."""
    reasons: list[str] = []
    for lines in examples(attempt, scope):
        if not (faults := _faults(lines, scope)):
            return reasons[:1], lines
        for each in (x for x in faults if x.code == "misplaced" and attempt.seat):
            if each.excerpt.startswith(attempt.seat or "", each.column - 1):
                reasons.append(f"{each.message}.")
    return [], []


def _would_mislead(faults: list[Diagnostic], attempt: attempts.Attempt, at: Position) -> bool:
    """Whether the errors only come of reading a sentence as a call, and so would mislead."""
    first = faults[0]
    if attempt.is_compound and not (attempt.counts_things or first.fixes):
        return False
    if len(faults) > 1 or first.code == "syntax" or attempts.ARTICLES & {*attempt.words}:
        return True
    is_unknown_verb = first.code == "unknown-name" and first.column == at.column
    subject = attempt.action or attempt.figure
    return is_unknown_verb and subject is not None and subject.name != attempt.words[0]


def _is_complete(attempt: attempts.Attempt, lines: Lines) -> bool:
    """Whether the example leaves out nothing that was asked for, and so can replace the line."""
    written, said = set(re.findall(r"\w+", " ".join(lines))), set(attempt.words)
    wanted = {each.name for each in (attempt.source, attempt.destination) if each}
    doc = attempt.action.doc.lower() if attempt.action else ""
    if attempt.kind and attempt.kind.name.lower() not in doc:
        wanted.add(attempt.kind.name)
    if attempt.amount not in (None, 1):
        wanted.add(str(attempt.amount))
    if said & attempts.BY_CHANCE:
        wanted.add("random")
    if attempt.is_from_top:
        wanted.add("first")
    wanted |= said & {"this", "bottom"}
    if "from" in said and attempt.seat:
        wanted.add("card")  # one of that seat's, which no amount alone can say
    names_a_place = attempt.source or attempt.destination or attempt.seat
    has_origin = attempt.source or "this" in said or (attempt.seat and not attempt.seat_receives)
    is_vague = "move" in written and not has_origin
    is_vague |= attempt.is_optional and bool(attempt.seat) and attempt.seat_acts  # who may?
    is_vague |= bool(attempt.figure) and not attempt.is_change
    is_to_nowhere = said & attempts.TOWARDS and not names_a_place
    return attempt.is_whole and wanted <= written and not (is_vague or is_to_nowhere)


def _fix(text: str, at: Position, lines: Lines) -> Fix:
    """Several lines go below the `:` that the statement follows."""
    line = at.source.line(at.line)
    before = line[: at.column - 1]
    indent = line[: len(line) - len(line.lstrip())]
    if len(lines) == 1 and not (before.strip() and ":" in lines[0]):
        return Fix(f"Write `{lines[0]}`", at.line, at.column, text, lines[0])
    title = "Write these lines instead"
    if not before.strip():
        return Fix(title, at.line, at.column, text, f"\n{indent}".join(lines))
    start = len(before.rstrip())
    new = "".join(f"\n{indent}  {each}" for each in lines)
    return Fix(title, at.line, start + 1, before[start:] + text, new)
