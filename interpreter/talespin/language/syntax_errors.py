"""Puts the parser's complaints into an author's words."""

from __future__ import annotations

import re

from lark import Lark, UnexpectedInput, UnexpectedToken

from talespin.errors import Diagnostic, Position, Source, did_you_mean

_LINE_ENDS = ("_NL", "_DEDENT", "$END")
_OPERATORS = {"AND", "OR", "IN", "IS", "NOT", "WHERE", "COMPARE", "THROUGH", "PLUS", "MINUS"}
_OPERATORS |= {"TIMES", "DOT", "OPEN_LIST", "LPAR"}
_SPOKEN = {
    "NAME": "a name",
    "SLUG": "a name",
    "INT": "a whole number",
    "STRING": 'text in "double quotes"',
    "_NL": "the end of the line",
    "_INDENT": "an indented block",
}


def explain(source: Source, error: UnexpectedInput, parser: Lark) -> Diagnostic:
    position = Position(source, max(error.line, 1), max(error.column, 1))
    line = source.line(position.line)
    if not isinstance(error, UnexpectedToken):
        return position.error(_stray(line[position.column - 1 :]))
    token = error.token
    expected = set(error.accepts or error.expected)
    if token.type == "_INDENT" and "COLON" not in expected:
        below = Position(source, token.end_line or 1, token.end_column or 1)
        return below.error("this line is indented, but the line above does not open a block")
    if token.type in (*_LINE_ENDS, "_INDENT"):
        position = position._replace(column=len(line[: position.column - 1].rstrip()) + 1)
        if "COLON" in expected:
            return position.error("a `:` is missing at the end of this line")
        if "_INDENT" in expected:
            return position.error(
                "nothing follows this `:`; write on this line, or indent the next"
            )
        return position.error(f"the line ends too soon: {_wanted(expected, parser)} should follow")
    rest = line[position.column - 1 :]
    found = re.match(r'"[^"]*"|\w+|[=!<>]=|.|', rest)
    word = found[0] if found else ""
    if word == "=" and "COMPARE" in expected:
        return position.error("`=` sets a field; to compare, write `==`")
    if word == "==" and "ASSIGN" in expected:
        return position.error("`==` compares; to give a value, write `=`")
    if "RULESET" in expected:
        words = _keywords(expected, parser)
        hint = did_you_mean(word, words) or "; is its indentation missing?"
        return position.error(f"`{word}` does not start a declaration{hint}")
    hint = did_you_mean(word, _keywords(expected, parser))
    return position.error(f"expected {_wanted(expected, parser)}, but found `{word}`{hint}")


def _stray(rest: str) -> str:
    if rest[:1] in '"“”':
        return "this text has no closing quote"
    if rest[:1] in "'\u2018\u2019":
        return 'text goes in "double quotes"'
    return f"`{rest[:1]}` means nothing here"


def _keywords(expected: set[str], parser: Lark) -> list[str]:
    patterns = [each.pattern.value for each in parser.terminals if each.name in expected]
    return sorted(word for each in patterns if (word := each.removesuffix(r"\b")).isalpha())


def _wanted(expected: set[str], parser: Lark) -> str:
    if {"INT", "NAME", "LPAR"} <= expected and not expected & set(_LINE_ENDS):
        return "a value"
    if "PLUS" in expected:
        expected = expected - _OPERATORS
    spoken = {_SPOKEN[name] for name in expected if name in _SPOKEN}
    spoken |= {f"`{word}`" for word in _keywords(expected, parser)}
    spoken |= {
        f"`{each.pattern.value}`"
        for each in parser.terminals
        if each.name in expected and each.pattern.type == "str"
    }
    *others, last = sorted(spoken) or ["something else"]
    return f"{', '.join(others)} or {last}" if others else last
