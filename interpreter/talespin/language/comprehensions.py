"""Turns comprehensions into loops, and small calls into comparisons.

On the short lists of a card game, CPython takes longer to set up a comprehension or to call a
built-in than to do the work. Expressions change nothing, so any part of one may be worked out in
statements ahead of it, as long as it stays under the conditions that guard it.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from talespin.errors import Position
from talespin.kernel import abilities, builtins, card_variables, decisions, listeners
from talespin.language import folding, ir
from talespin.language.call_graph import parts

_MOST_LOOPS = 18  # CPython compiles at most 20 inside one another
_COMPARISONS = {
    "min(_0, _1)": "_0 if _0 < _1 else _1",
    "max(_0, _1)": "_0 if _0 > _1 else _1",
    "min(max(_0, _1), _2)": "_1 if _0 < _1 else _2 if _0 > _2 else _0",
}
# The usual case of a small kernel function, in its arguments and then the call itself.
_USUAL_CASES: dict[ir.Target, str] = {
    abilities.permits: "not _0[s.faces[_1]] or _3",
    builtins.item: "_0[_1 - 1] if 0 < _1 and _1 <= len(_0) else _2",
    builtins.join_lists: f"_0 + _1 if len(_0) + len(_1) <= {builtins.SHORT} else _2",
    builtins.sized: "_0 if -999_999 < _0 and _0 < 999_999 else _1",
    decisions.offer: "_0.setdefault(_1, _2) is _2 or _3",
    listeners.gather: "_1 if s.switching or len(s.listeners[_0]) > 1 else s.listeners[_0]",
    card_variables.read: "_3 if _0 in s.marks else _2",
}


def hoist(block: Sequence[ir.Stmt], local: Callable[[], ir.Local], loops: int = 0) -> list[ir.Stmt]:
    """`local` makes a new name, and `loops` is how many the block is inside."""
    written: list[ir.Stmt] = []
    for statement in block:
        _Steps(statement.position, local, loops, written).statement(statement)
    return written


@dataclass
class _Steps:
    """A block being written for one statement."""

    at: Position
    local: Callable[[], ir.Local]
    loops: int
    written: list[ir.Stmt] = field(default_factory=list)

    def inner(self, more_loops: int = 0) -> _Steps:
        return _Steps(self.at, self.local, self.loops + more_loops)

    def block(self, block: Sequence[ir.Stmt], more_loops: int = 0) -> list[ir.Stmt]:
        return hoist(block, self.local, self.loops + more_loops)

    def statement(self, statement: ir.Stmt) -> None:
        at = self.at
        match statement:
            case ir.Assign(_, target, value):
                value = self.value(value)
                statement = ir.Assign(at, self.value(target), value)
            case ir.Do(_, value) | ir.Return(_, ir.Expr() as value):
                statement = replace(statement, value=self.value(value))
            case ir.Invoke(_, callee, arguments):
                statement = ir.Invoke(at, callee, self.values(arguments))
            case ir.If(_, test, body, otherwise):
                statement = ir.If(at, self.value(test), self.block(body), self.block(otherwise))
            case ir.ForEach(_, _, source, body):
                statement = replace(statement, source=self.value(source), body=self.block(body, 1))
            case ir.While(_, test, body):
                head = self.inner(1)
                test = head.value(test)
                if head.written:
                    head.written.append(ir.If(at, ir.negation(test), [ir.Jump(at, onward=False)]))
                    test = ir.TRUE
                statement = ir.While(at, test, head.written + self.block(body, 1))
        self.written.append(statement)

    def values(self, found: Sequence[ir.Expr]) -> list[ir.Expr]:
        return [self.value(each) for each in found]

    def simple(self, found: Sequence[ir.Expr]) -> list[ir.Expr]:
        """Each as a name or a constant, which a template may use more than once."""
        values = self.values(found)
        return [
            each if isinstance(each, ir.Local | ir.Const) else self.named(each) for each in values
        ]

    def value(self, part: ir.Expr) -> ir.Expr:
        """What is left of an expression, after the statements that this adds."""
        kind = type(part)
        if kind is ir.Local or kind is ir.Const or self.loops >= _MOST_LOOPS:
            return part
        match part:
            case ir.Call(builtins.best, [ir.Each(element=ir.Op("(_0, _1)")) as each, default]):
                return self.best(each, default)
            case ir.Call(target, arguments) if target in _USUAL_CASES:
                simple = self.simple(arguments)
                return ir.Op(_USUAL_CASES[target], [*simple, ir.Call(target, simple)])
            case ir.Each():
                gathered = self.named(ir.Items([]))
                append = functools.partial(ir.op, "_0.append(_1)", gathered)
                self.loop(part, lambda item: [ir.Do(self.at, append(item))])
                return gathered
            case ir.Items(items, display):
                return ir.Items(self.values(items), display)
            case ir.Call(target, arguments):
                return ir.Call(target, self.values(arguments))
        assert isinstance(part, ir.Op)
        return self.reduction(part) or self.operation(part)

    def operation(self, op: ir.Op) -> ir.Expr:
        template, operands = op.template, op.operands
        if template in _COMPARISONS:
            return ir.Op(_COMPARISONS[template], self.simple(operands))
        if not _has_conditional_operands(template):
            return ir.Op(template, self.values(operands))
        first = self.value(operands[0])
        if template not in ("_0 and _1", "_0 or _1", "_1 if _0 else _2"):
            return ir.Op(template, [first, *operands[1:]])
        branches = [self.inner() for _ in operands[1:]]
        rest = [branch.value(each) for branch, each in zip(branches, operands[1:], strict=True)]
        if not any(branch.written for branch in branches):
            return ir.Op(template, [first, *rest])
        if len(branches) == 2:
            result, test = self.local(), first
        else:
            result = self.named(first)
            test = result if template == "_0 and _1" else ir.negation(result)
        blocks = (
            [*branch.written, ir.Assign(self.at, result, value)]
            for branch, value in zip(branches, rest, strict=True)
        )
        self.written.append(ir.If(self.at, test, *blocks))
        return result

    def reduction(self, op: ir.Op) -> ir.Expr | None:
        """A loop that keeps only the one number, flag or item that is wanted of the list."""
        match op:
            case ir.Op("sum(_0)", [ir.Each() as each]):
                return self.total(each)
            case ir.Op("len(_0)", [ir.Each() as each]) if each.element is each.variable:
                return self.total(replace(each, element=ir.Const(1)))
            case ir.Op("not not _0" | "not _0", [ir.Each() as each]) if _may_stop_early(each):
                wanted = op.template == "not not _0"
                return self.first(replace(each, element=ir.Const(wanted)), ir.Const(not wanted))
            case ir.Op("(_0 or (_1,))[0]", [ir.Each() as each, default]) if _may_stop_early(each):
                return self.first(each, default)
        return None

    def total(self, each: ir.Each) -> ir.Expr:
        total = self.named(ir.Const(0))
        self.loop(each, lambda item: [ir.Assign(self.at, total, ir.op("_0 + _1", total, item))])
        return total

    def first(self, each: ir.Each, default: ir.Expr) -> ir.Expr:
        found, stop = self.named(default), ir.Jump(self.at, onward=False)
        self.loop(each, lambda item: [ir.Assign(self.at, found, item), stop])
        return found

    def best(self, each: ir.Each, default: ir.Expr) -> ir.Expr:
        assert isinstance(each.element, ir.Op)
        at, score = self.at, self.local()
        found, highest = self.named(default), self.named(ir.Const(None))
        is_higher = ir.op("_1 is None or _0 > _1", score, highest)
        keep = [ir.Assign(at, highest, score), ir.Assign(at, found, each.variable)]
        self.loop(
            replace(each, element=each.element.operands[0]),
            lambda item: [ir.Assign(at, score, item), ir.If(at, is_higher, keep)],
        )
        return found

    def loop(self, each: ir.Each, take: Callable[[ir.Expr], list[ir.Stmt]]) -> None:
        source = folding.unmetered(each.source)
        items, body, kept = self.value(source), self.inner(1), self.inner(1)
        kept.written += take(kept.value(each.element))
        if each.keep:
            body.written.append(ir.If(self.at, body.value(each.keep), kept.written))
        steps = body.written or kept.written
        self.written.append(
            ir.ForEach(self.at, each.variable, items, steps, metered=source is not each.source)
        )

    def named(self, value: ir.Expr) -> ir.Local:
        name = self.local()
        self.written.append(ir.Assign(self.at, name, value))
        return name


@functools.cache
def _has_conditional_operands(template: str) -> bool:
    """Of such a template, only `_0` is sure to be worked out."""
    return bool(re.search(r"\b(if|and|or)\b|<=.*<=", template))


def _may_stop_early(each: ir.Each) -> bool:
    """A call on a later item might fail, and the fault must not depend on the optimiser."""
    inside = parts([each.element, each.keep] if each.keep else [each.element])
    return not any(isinstance(part, ir.Call) for part in inside)
