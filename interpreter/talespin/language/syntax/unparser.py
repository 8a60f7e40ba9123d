"""Writes an expression of the syntax tree back out as script, on one line."""

from __future__ import annotations

from typing import assert_never

from talespin.language.syntax import nodes
from talespin.language.syntax.keywords import quoted

_LOOSEST, _WHERE, _NOT, _COMPARISON, _RANGE, _TIGHTEST = -1, 0, 3, 4, 5, 9
_BINDING = {"or": 1, "and": 2, "..": _RANGE, "+": 6, "-": 6, "*": 7, "/": 7, "%": 7}


def quote(node: nodes.Expression, within: int = _LOOSEST) -> str:
    """Bracketed if it binds more loosely than what it stands `within`."""
    text, binding = _write(node)
    return f"({text})" if binding < within else text


def _write(node: nodes.Expression) -> tuple[str, int]:
    match node:
        case nodes.Number(_, number):
            return str(number), _TIGHTEST
        case nodes.Text(_, text):
            return f'"{quoted(text)}"', _TIGHTEST
        case nodes.ListOf(_, items):
            return f"[{', '.join(map(quote, items))}]", _TIGHTEST
        case nodes.Member(_, subject, name):
            return f"{quote(subject, _TIGHTEST)}.{name.text}", _TIGHTEST
        case nodes.Index(_, subject, place):
            return f"{quote(subject, _TIGHTEST)}[{quote(place)}]", _TIGHTEST
        case nodes.Apply(_, function, arguments):
            return f"{function.text}({', '.join(map(quote, arguments))})", _TIGHTEST
        case nodes.Unary(_, "not", operand):
            return f"not {quote(operand, _TIGHTEST)}", _NOT
        case nodes.Unary(_, sign, operand):
            return f"{sign}{quote(operand, _TIGHTEST)}", _TIGHTEST - 1
        case nodes.Binary(_, sign, left, right):
            binding, gap = _BINDING.get(sign, _COMPARISON), "" if sign == ".." else " "
            first = quote(left, binding + (binding in (_COMPARISON, _RANGE)))  # these do not chain
            return gap.join([first, sign, quote(right, binding + 1)]), binding
        case nodes.IsKind(_, subject, kind, denied):
            verb = "is not" if denied else "is"
            return f"{quote(subject, _COMPARISON + 1)} {verb} {kind.text}", _COMPARISON
        case nodes.Where(_, source, condition):
            return f"{quote(source, _WHERE)} where {quote(condition, _WHERE + 1)}", _WHERE
        case nodes.Conditional(_, condition, then, otherwise):
            return f"if {quote(condition)} then {quote(then)} else {quote(otherwise)}", _LOOSEST
        case nodes.Name(_, text):
            return text, _TIGHTEST
    assert_never(node)
