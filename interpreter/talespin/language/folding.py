"""Simplifies one expression whose parts are already simple."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from talespin.kernel import arithmetic
from talespin.kernel.program import Program
from talespin.language import ir
from talespin.language.call_graph import parts

_READS_STATE = re.compile(r"\bs\b(?!\.program\b)")
_SCALARS = (int, bool, str)


def fold(template: str, operands: Sequence[ir.Expr], program: Program) -> ir.Expr:
    first = operands[0] if operands else None
    if isinstance(first, ir.Const):
        if template == "_0 and _1":
            return operands[1] if first.value else first
        if template == "_0 or _1":
            return first if first.value else operands[1]
        if template == "_1 if _0 else _2":
            return operands[1] if first.value else operands[2]
        known = [each.value for each in operands if isinstance(each, ir.Const)]
        if len(known) == len(operands) and (compute := _pure(template, len(known))):
            value = compute(SimpleNamespace(program=program), *known)
            if type(value) in _SCALARS:
                return ir.Const(value)
    if template == "_0 and _1" and _is_false(operands[1]):
        return ir.FALSE
    return ir.Op(template, operands)


def _is_false(expression: ir.Expr) -> bool:
    return isinstance(expression, ir.Const) and expression.value is False


@functools.cache
def _pure(template: str, count: int) -> Callable[..., Any] | None:
    """The template as a function, if its answer depends only on its operands and the program."""
    if _READS_STATE.search(template) or re.search(r"_\d\(|range", template):
        return None
    names = ", ".join(f"_{number}" for number in range(count))
    compute: Callable[..., Any] = eval(f"lambda s, {names}: {template}")
    return compute


def walk(variable: ir.Local, source: ir.Expr, element: ir.Expr, keep: ir.Expr | None) -> ir.Each:
    """A comprehension, which need not pay for its rounds if inlining has left each one cheap."""
    if isinstance(source, ir.Call) and source.target is arithmetic.metered:
        inside = parts([element] if keep is None else [element, keep])
        if not any(map(_does_unbounded_work, inside)):
            source = source.arguments[0]
    return ir.Each(variable, source, element, keep)


def _does_unbounded_work(part: ir.Stmt | ir.Expr) -> bool:
    if isinstance(part, ir.Call):
        return part.target is not arithmetic.item
    return isinstance(part, ir.Each)
