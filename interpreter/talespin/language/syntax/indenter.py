"""Turns line breaks into the separators and block markers that the grammar uses.

lark's own Indenter ends lines where this grammar separates them, keeps its state between
threads, and reports a bad dedent without a line.
"""

from __future__ import annotations

from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

from talespin import limits
from talespin.language.syntax.syntax_errors import SyntaxFault, never_closed, too_deep

_TAB_WIDTH = 4


class Indentation(PostLex):
    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        widths = [0]
        brackets: list[Token] = []
        for token in stream:
            if token.type != "_NL":
                if token.type in ("LPAR", "OPEN_LIST"):
                    brackets.append(token)
                elif token.type in ("RPAR", "RSQB") and brackets:
                    brackets.pop()
                yield token
            elif not brackets:
                yield from _line_break(token, widths)
        if brackets:
            raise never_closed(brackets[-1].line, brackets[-1].column, brackets[-1])


def width_of(line: str) -> int:
    """How far a line is indented."""
    return len(line[: len(line) - len(line.lstrip())].expandtabs(_TAB_WIDTH))


def _line_break(token: Token, widths: list[int]) -> Iterator[Token]:
    width = width_of(token.rpartition("\n")[2])
    if width > widths[-1]:
        widths.append(width)
        if len(widths) > limits.NESTING:
            raise SyntaxFault(token.end_line, token.end_column, too_deep(), "limit")
        yield Token.new_borrow_pos("_INDENT", "", token)
        return
    while width < widths[-1]:
        widths.pop()
        if width > widths[-1]:
            message = "this line does not line up with any line above it; check its indentation"
            raise SyntaxFault(token.end_line, token.end_column, message, "indentation")
        yield Token.new_borrow_pos("_DEDENT", "", token)
    yield token
