"""What an editor colours and underlines. It goes by each line alone, so faults do not upset it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from talespin.language.syntax.keywords import DECLARATIONS, RULES, STATEMENTS
from talespin.lsp.workspace import LONGEST_LINE

# These are among the standard token types of the Language Server Protocol.
Kind = Literal["comment", "string", "number", "keyword", "type", "function", "property"]

_TOKEN = re.compile(r'#.*|"(?:[^"\\]|\\.)*"?|[“”„][^“”"]*[“”"]?|\w+|\S')
_UNDERLINED = re.compile(r'"[^"]*"?|\w+|\S')
_ASSIGNED = re.compile(r"\s*=(?!=)")
_OPENING = {*STATEMENTS, *RULES, "requires", "remove", "only", "except", "needs", "skip"}
_JOINING = {"and", "or", "not", "in", "is", "where", "when", "if", "then", "else", "once"}
_JOINING |= {"by", "for", "from", "into", "of", "to", "with", "at", "among", "extends", "within"}


class Token(NamedTuple):
    line: int
    columns: range
    kind: Kind


def in_lines(lines: Iterable[str]) -> Iterator[Token]:
    for number, line in enumerate(lines, 1):
        previous = ""
        for token in _TOKEN.finditer(line[:LONGEST_LINE]):
            if kind := _kind(token, previous):
                yield Token(number, range(token.start() + 1, token.end() + 1), kind)
            previous = token[0]


def _kind(token: re.Match[str], previous: str) -> Kind | None:
    """Most words are keywords only at the start of a line or a statement."""
    word, line = token[0], token.string
    if word[0] == "#":
        return "comment"
    if word[0] in '"“”„':
        return "string"
    if word.isdecimal():
        return "number"
    if not word.isidentifier():
        return None
    if previous == "." or _ASSIGNED.match(line, token.end()):
        return "property"
    if word in DECLARATIONS and (token.start() == 0 or previous == "amend"):
        return "keyword"
    starts = previous in ("", ":")
    if word in _JOINING or (starts and word in _OPENING):
        return "keyword"
    if word[0].isupper():
        return "type"
    is_called = starts or previous in RULES or line.startswith("(", token.end())
    return "function" if is_called else None


def underlined(line: str, column: int) -> range:
    """The columns of the word that a fault points at, or of the line's last character."""
    start = max(min(column, len(line.rstrip())), 1)
    token = _UNDERLINED.match(line, start - 1)
    return range(start, token.end() + 1 if token else start)
