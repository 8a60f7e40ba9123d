"""The file being parsed, and the tree builder's conversions of its tokens to nodes."""

from __future__ import annotations

from contextvars import ContextVar
from typing import NamedTuple

from lark import Token

from talespin import limits
from talespin.errors import Position, Source, printable
from talespin.language.syntax import nodes as n
from talespin.language.syntax.keywords import unquoted
from talespin.language.syntax.syntax_errors import SyntaxFault


class Reading(NamedTuple):
    source: Source
    faults: list[SyntaxFault]  # those that need not stop the parser


# The declarations in some text, and its faults of a kind that do not stop the parser.
Parsed = tuple[list[n.Declaration], list[SyntaxFault]]

# The parser is shared, so the file being read travels beside it.
current_reading: ContextVar[Reading] = ContextVar("current_reading")


def position_of(token: Token) -> Position:
    return Position(current_reading.get().source, token.line or 1, token.column or 1)


def add_fault(at: Position, message: str, is_limit: bool = True) -> None:
    faults = current_reading.get().faults
    if len(faults) <= limits.REPORTED_FAULTS:
        faults.append(SyntaxFault(at.line, at.column, message, "limit" if is_limit else "words"))


def name_of(token: Token) -> n.Name:
    return n.Name(position_of(token), str(token))


def optional_name(token: Token | None) -> n.Name | None:
    return None if token is None else name_of(token)


def position_and_name(token: Token) -> tuple[Position, n.Name]:
    return position_of(token), name_of(token)


def integer_of(token: Token) -> int:
    if len(token) > 30 or int(token) > limits.NUMBER:
        add_fault(position_of(token), f"this number is past the limit of {limits.NUMBER:,}")
        return 1
    return int(token)


def text_of(token: Token) -> n.Text:
    text = token[1:-1]
    if printable(text) != text:
        add_fault(position_of(token), "text cannot hold a control character", is_limit=False)
    if len(text) > limits.TEXT_LENGTH:
        add_fault(
            position_of(token), f"this text is past the limit of {limits.TEXT_LENGTH:,} characters"
        )
    return n.Text(position_of(token), unquoted(text))


def optional_text(token: Token | None) -> n.Text | None:
    return None if token is None else text_of(token)
