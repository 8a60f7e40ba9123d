"""Refuses deep nesting and long lists token by token, before the rest of a large file is read.

The checker has the exact rule for nesting. These are the cases that are sure to break it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sized

from lark import Token

from talespin import limits
from talespin.language.syntax.syntax_errors import SyntaxFault, too_deep, too_long

_STATES_IN_A_LEVEL = 20  # at most, on the parser's stack
_OPENING, _CLOSING = {"LPAR", "OPEN_LIST", "_INDENT"}, {"RPAR", "RSQB", "_DEDENT"}


def enforce(tokens: Iterable[Token], stack: Sized) -> Token | None:
    """Consume the parser's tokens, checking the limits at each, and return the last."""
    deepest = limits.NESTING * _STATES_IN_A_LEVEL
    commas, elses = [0], [0]  # in a row, for each open bracket or block
    token, kind = None, ""
    for token in tokens:
        previous, kind = kind, token.type
        if previous == "_NL":
            commas[-1], elses[-1] = 0, (elses[-1] + 1 if kind == "ELSE" else 0)
        if kind in _OPENING:
            commas.append(0)
            elses.append(0)
        elif kind in _CLOSING and len(commas) > 1:
            del commas[-1], elses[-1]
        elif kind == "COMMA":
            commas[-1] += 1
            if commas[-1] > limits.LIST_LENGTH:
                raise SyntaxFault(token.line, token.column, too_long(), "limit")
        if len(stack) > deepest or elses[-1] > limits.NESTING:
            raise SyntaxFault(token.line, token.column, too_deep(), "limit")
    return token
