"""Simplifies one expression whose parts are already simple."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from talespin.kernel import builtins, zones
from talespin.kernel.program import Program
from talespin.language import ir
from talespin.language.call_graph import parts

_READS_STATE = re.compile(r"\bs\b(?!\.program\b)")
_SCANS = re.compile(r" in _1$|:.*\]|(sum|min|max)\(_0( or|\))")  # a whole list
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
    return _shortened(ir.Op(template, operands))


def _shortened(op: ir.Op) -> ir.Expr:
    match op:
        case ir.Op("_0 and _1", [_, ir.Const(False)]):
            return ir.FALSE
        case ir.Op("_0 and _1", [same, ir.Const(True)]) | ir.Op("_0 + _1", [ir.Const(0), same]):
            return same
        case ir.Op("not _0", [ir.Op("not not _0", [value])]):
            return ir.negation(value)
        case ir.Op("_0 > _1", [ir.Op("len(_0)", [items]), ir.Const(0)]):
            return ir.op("not not _0", items)
        case ir.Op("_0 == _1", [ir.Op("len(_0)", [items]), ir.Const(0)]):
            return ir.negation(items)
        case ir.Op("_0[:max(_1, 0)]", [items, ir.Const(amount)]):
            return ir.op("_0[:_1]", items, ir.Const(max(amount, 0)))
        case ir.Op("min(_0 or (0,))" | "max(_0 or (0,))", [ir.Items([_, _] as pair)]):
            return ir.Op("min(_0, _1)" if op.template.startswith("min") else "max(_0, _1)", pair)
    return op


def call(target: ir.Target, arguments: Sequence[ir.Expr], program: Program) -> ir.Call:
    """A kernel operation may have a quicker form for the arguments that are known."""
    match target, arguments:
        case zones.move, [card, ir.Const(slot) as destination, ir.Const(0), ir.Const(0)]:
            if program.zones[slot].public and program.zones[slot].out_of_play:
                return ir.call(zones.lay_out, card, destination)
    return ir.Call(target, arguments)


@functools.cache
def _pure(template: str, count: int) -> Callable[..., Any] | None:
    """The template as a function, if its answer depends only on its operands and the program."""
    if _READS_STATE.search(template) or re.search(r"_\d\(|range", template):
        return None
    names = ", ".join(f"_{number}" for number in range(count))
    compute: Callable[..., Any] = eval(f"lambda s, {names}: {template}")
    return compute


def is_cheap(value: ir.Expr) -> bool:
    """Whether working it out again costs less than a call would."""
    found = list(itertools.islice(parts([value]), 6))
    return len(found) < 6 and not any(
        isinstance(part, ir.Call | ir.Each) or (isinstance(part, ir.Op) and ":" in part.template)
        for part in found
    )


def unmetered(source: ir.Expr) -> ir.Expr:
    is_metered = isinstance(source, ir.Call) and source.target is builtins.metered
    return source.arguments[0] if isinstance(source, ir.Call) and is_metered else source


def filter_in(source: ir.Expr) -> ir.Each | None:
    """The source as a comprehension that only filters, which the next one can be fused with."""
    inner = unmetered(source)
    return inner if isinstance(inner, ir.Each) and inner.element is inner.variable else None


def walk(variable: ir.Local, source: ir.Expr, element: ir.Expr, keep: ir.Expr | None) -> ir.Each:
    """A comprehension, which pays for its rounds unless each one is cheap."""
    source = unmetered(source)
    if any(map(_does_unbounded_work, parts([element] if keep is None else [element, keep]))):
        source = ir.call(builtins.metered, source)
    return ir.Each(variable, source, element, keep)


def _does_unbounded_work(part: ir.Stmt | ir.Expr) -> bool:
    if isinstance(part, ir.Call):
        return part.target is not builtins.item
    if isinstance(part, ir.Op) and _SCANS.search(part.template):
        return not isinstance(part.operands[-1], ir.Items)
    return isinstance(part, ir.Each)
