"""Fills in the templates of `operations`, as `ast` nodes."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class _Filling(NamedTuple):
    place: dict[str, Any]
    operands: Sequence[ast.expr]
    firsts: Sequence[ast.expr]  # for `keep(...)`
    general: ast.expr | None


_Builder = Callable[[_Filling], Any]


def filled(
    template: str,
    place: dict[str, Any],
    operands: Sequence[ast.expr],
    firsts: Sequence[ast.expr] = (),
    general: ast.expr | None = None,
) -> Any:
    """A fresh copy of the template, every part of which is at this place."""
    return _parsed(template)(_Filling(place, operands, firsts, general))


@functools.cache
def _parsed(template: str) -> _Builder:
    (statement,) = ast.parse(template).body
    named = len(set(re.findall(r"\b_\d", template)))
    return _builder(statement.value if isinstance(statement, ast.Expr) else statement, named)


def _builder(part: Any, named: int) -> _Builder:
    """Parsing once and keeping a function for each part is much faster than copying a tree."""
    match part:
        case ast.Name(name) if name[0] == "_":
            number = int(name[1:])
            return lambda filling: filling.operands[number]
        case ast.Call(ast.Name("keep"), [ast.Name(name)]):
            number = int(name[1:])
            return lambda filling: filling.firsts[number]
        case ast.Name("general"):
            return lambda filling: filling.general
        case [*others, ast.Starred(ast.Name("_"))]:
            before = _builder(others, named)
            return lambda filling: [*before(filling), *filling.operands[named:]]
        case list():
            items = [_builder(item, named) for item in part]
            return lambda filling: [item(filling) for item in items]
        case ast.expr() | ast.stmt():
            make, fields = type(part), [_builder(x, named) for _, x in ast.iter_fields(part)]
            return lambda filling: make(*[each(filling) for each in fields], **filling.place)
    return lambda filling: part
