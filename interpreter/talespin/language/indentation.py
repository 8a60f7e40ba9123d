"""Turns line breaks into the separators and block markers that the grammar uses.

lark's own Indenter ends lines where this grammar separates them, keeps its state between
threads, and reports a bad dedent without a line.
"""

from __future__ import annotations

from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

from talespin import limits
from talespin.errors import Position, ScriptError
from talespin.language.tree_builder import current_source

_TAB_WIDTH = 4


class Indentation(PostLex):
    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        widths = [0]
        brackets: list[Token] = []
        for token in stream:
            if token.type != "_NL":
                if token in ("(", "["):
                    brackets.append(token)
                elif token in (")", "]") and brackets:
                    brackets.pop()
                yield token
            elif not brackets:
                yield from _line_break(token, widths)
        if brackets:
            raise _fault(
                brackets[-1].line, brackets[-1].column, f"this `{brackets[-1]}` is never closed"
            )


def _line_break(token: Token, widths: list[int]) -> Iterator[Token]:
    width = len(token.rpartition("\n")[2].expandtabs(_TAB_WIDTH))
    if width > widths[-1]:
        widths.append(width)
        if len(widths) > limits.NESTING:
            message = f"this is nested past the limit of {limits.NESTING} levels"
            raise _fault(token.end_line, token.end_column, message)
        yield Token.new_borrow_pos("_INDENT", "", token)
        return
    while width < widths[-1]:
        widths.pop()
        if width > widths[-1]:
            message = "this line's indentation does not match any block above it"
            raise _fault(token.end_line, token.end_column, message)
        yield Token.new_borrow_pos("_DEDENT", "", token)
    yield token


def _fault(line: int | None, column: int | None, message: str) -> ScriptError:
    return ScriptError(Position(current_source.get(), line or 1, column or 1).error(message))
