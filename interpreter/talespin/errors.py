"""Source positions, diagnostics and the exceptions that carry them."""

from __future__ import annotations

import bisect
import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]
# What kind of fault a diagnostic reports. Code that must tell faults apart tests this, never the
# message, which may be reworded.
Code = Literal[
    "input",  # a file that cannot be read, or a fault in a table, scenario, sheet or save
    "syntax",  # a line that is not in the language
    "limit",  # something past one of the limits
    "unknown-name",  # a name that nothing declares
    "duplicate",  # something declared or given twice
    "type",  # a value of the wrong type
    "arguments",  # a call with an argument missing, extra or of the wrong form
    "misplaced",  # something that cannot stand where it does, such as `break` outside a loop
    "range",  # a number outside its bounds, or a divisor written as 0
    "not-fixed",  # a fixed value that reads the game, or itself
    "never-true",  # a test that cannot hold
    "no-effect",  # something that is never run or never used
    "misleading",  # something valid that does not do what it seems to say
    "offer-leak",  # a secret decides what a seat is offered or asked
    "shown-value",  # a value that every seat sees reads a secret
    "card-text",  # a card's generated text would be hard to play from
    "overlap",  # two house rules, or two files of a folder, replace or set the same thing
    "check",  # a ruleset's own `check` has failed, or warns
    "fault",  # a script went wrong as it ran
    "plugin",  # a fault in a Python plugin
    "scripted-roll",  # a roll given by a scenario or `Outcomes` does not fit
    "scripted-pick",  # the same for a random pick
    "scripted-shuffle",  # the same for a shuffle
]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_EXCERPT_WIDTH = 120
_LONGEST_MESSAGE = 1_000
_MOST_COMPARED = 400  # names; of more, only those near the word in order are
_NEIGHBOURS = 15


def printable(text: str) -> str:
    """Replace the characters that a terminal would obey rather than show."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def abridged(message: str) -> str:
    """The message, with its middle cut out if it is very long."""
    half = _LONGEST_MESSAGE // 2 - 3
    return (
        message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"
    )


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suffix for a message that suggests the nearest known word, or nothing."""
    return hint_of(nearest_word(word, known))


def hint_of(meant: str | None) -> str:
    return "" if meant is None else f"; did you mean `{meant}`?"


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    names, folded = sorted(known), word[:80].casefold()
    if len(names) > _MOST_COMPARED:
        places = (bisect.bisect(names, each) for each in (word, folded, folded.title()))
        names = [x for at in places for x in names[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]]
    by_folded = {name[:160].casefold(): name for name in names if name != word}
    nearest = difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    # In a short word, two swapped letters are too large a share for difflib.
    letters = sorted(folded)
    nearest = nearest or [name for name in by_folded if sorted(name) == letters]
    return by_folded[nearest[0]] if nearest else None


@dataclass(eq=False)
class Source:
    """The text of one file, under the path that messages show."""

    path: str
    text: str = field(repr=False)
    _lines: list[str] | None = field(default=None, repr=False)

    def line(self, number: int) -> str:
        if self._lines is None:
            self._lines = self.text.split("\n")
        return self._lines[number - 1] if 1 <= number <= len(self._lines) else ""

    def place(self, line: int) -> str:
        return f"{self.path}:{line}"

    def diagnostic(self, line: int, column: int, message: str, severity: Severity) -> Diagnostic:
        """Sources that are not plain text override this to speak of their own coordinates."""
        return Diagnostic(self.path, line, column, message, severity, self.line(line))


class Position(NamedTuple):
    """A place in a source. Lines and columns count from 1."""

    source: Source
    line: int
    column: int

    def __str__(self) -> str:
        return self.source.place(self.line)

    def error(self, message: str, code: Code = "input") -> Diagnostic:
        return replace(self.source.diagnostic(self.line, self.column, message, "error"), code=code)

    def respelling(self, old: str, new: str | None) -> tuple[Fix, ...]:
        """The fix for a wrong word that starts here, if the script has it as the checker saw it."""
        is_there = self.source.line(self.line).startswith(old, self.column - 1)
        if new is None or not is_there or type(self.source) is not Source:
            return ()
        return (Fix(f"Write `{new}`", self.line, self.column, old, new),)

    def warning(self, message: str, code: Code = "input") -> Diagnostic:
        found = self.source.diagnostic(self.line, self.column, message, "warning")
        return replace(found, code=code)


class Fix(NamedTuple):
    """An edit that an editor may offer: `new` in place of `old`, which lies within one line."""

    title: str
    line: int
    column: int
    old: str
    new: str


@dataclass(frozen=True)
class Diagnostic:
    """One fault or warning in a user's file."""

    path: str
    line: int
    column: int
    message: str
    severity: Severity = "error"
    excerpt: str = ""
    notes: tuple[str, ...] = ()
    code: Code = field(default="input", compare=False)
    fixes: tuple[Fix, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", abridged(self.message))
        object.__setattr__(self, "notes", tuple(map(abridged, self.notes)))

    def __str__(self) -> str:
        lines = [f"{self.path}:{self.line}:{self.column}: {self.severity}: {self.message}"]
        if self.excerpt.strip():
            start = max(0, self.column - _EXCERPT_WIDTH + 20)
            shown = self.excerpt[start : start + _EXCERPT_WIDTH].replace("\t", " ").rstrip()
            lines += [f"  {shown}", "  " + " " * (self.column - 1 - start) + "^"]
        lines += [f"  {note}" for note in self.notes]
        return printable("\n".join(lines))


class TalespinError(Exception):
    """The base of every error that talespin raises on purpose."""


class ScriptError(TalespinError):
    """Faults in a user's files, found at load or in play.

    Each of its `diagnostics` has a `path`, `line`, `column`, `message`, `severity`, `code` and
    `notes`. After a fault in play that state cannot go on, but an earlier clone can.
    """

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class SetupError(TalespinError):
    """A request that cannot be met: an unknown ruleset, file, option, seat or player count.

    `about` leads to the argument at fault, such as `("options", "goal")`, so that a caller who
    read it from a file can say where.
    """

    def __init__(self, message: str, about: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.about = about


class NoConsistentWorld(TalespinError):
    """`resample` found no game, within its budget, that fits all that the seat has seen."""


class IllegalChoice(TalespinError):
    """The choice is not on offer. The state is unchanged."""
