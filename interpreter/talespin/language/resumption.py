"""Prepares a body for pausing: loops that can be re-entered, and what each frame keeps."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel import arithmetic, faults
from talespin.language import ir
from talespin.language.call_graph import CallGraph, parts


def with_plain_loops(block: Sequence[ir.Stmt], graph: CallGraph) -> list[ir.Stmt]:
    """Each loop pays for its rounds, and one that can pause walks by an index that frames keep."""
    plain: list[ir.Stmt] = []
    for statement in block:
        match statement:
            case ir.Gap(body):
                plain += with_plain_loops(body, graph)
            case ir.If(at, test, body, otherwise):
                branches = with_plain_loops(body, graph), with_plain_loops(otherwise, graph)
                plain.append(ir.If(at, test, *branches))
            case ir.While(at, test, body):
                rounds = [*ir.toll(at, ir.Const(1)), *with_plain_loops(body, graph)]
                plain.append(ir.While(at, test, rounds))
            case ir.ForEach():
                plain += _walk(statement, graph)
            case _:
                plain.append(statement)
    return plain


def _walk(loop: ir.ForEach, graph: CallGraph) -> list[ir.Stmt]:
    at, variable, body = loop.position, loop.variable, with_plain_loops(loop.body, graph)
    if not loop.metered:
        return [ir.ForEach(at, variable, loop.source, body)]
    items, index = ir.Local(f"{variable.name}_items"), ir.Local(f"{variable.name}_index")
    hold, length = ir.Assign(at, items, loop.source), ir.op("len(_0)", items)
    if not graph.block_may_pause(body):
        watch = ir.Assign(at, items, ir.call(arithmetic.timed, items))
        return [hold, *ir.toll(at, length, watch), ir.ForEach(at, variable, items, body)]
    tank = ir.Const(faults.TANK)
    step = [
        ir.If(at, ir.op("_0 > _1", index, tank), [ir.Do(at, ir.call(faults.out_of_fuel))]),
        ir.Assign(at, variable, ir.op("_0[_1]", items, index)),
        ir.Assign(at, index, ir.op("_0 + 1", index)),
    ]
    more = ir.op("_0 < len(_1)", index, items)
    start = [hold, *ir.toll(at, length), ir.Assign(at, index, ir.Const(0))]
    return [*start, ir.While(at, more, [*step, *body])]


class Liveness:
    """For each call that may pause, the locals that are read after it."""

    def __init__(self, body: Sequence[ir.Stmt], graph: CallGraph) -> None:
        self.graph = graph
        self.after: dict[ir.Invoke, frozenset[str]] = {}
        if graph.block_may_pause(body):
            self._before(body, frozenset(), frozenset(), noting=True)

    def _before(
        self, block: Sequence[ir.Stmt], live: frozenset[str], loop: frozenset[str], noting: bool
    ) -> frozenset[str]:
        """What is live before a block, given what is live after it and at its loop's head."""
        for statement in reversed(block):
            match statement:
                case ir.Assign(_, ir.Local(name), value):
                    live = live - {name} | _reads(value)
                case ir.If(_, test, body, otherwise):
                    taken = self._before(body, live, loop, noting)
                    live = taken | self._before(otherwise, live, loop, noting) | _reads(test)
                case ir.While(_, test, body):
                    live |= _reads(test) | self._before(body, frozenset(), frozenset(), False)
                    if noting:
                        self._before(body, live, live, noting)
                case ir.ForEach(_, variable, source, body):
                    inside = self._before(body, frozenset(), frozenset(), False)
                    live |= _reads(source) | inside - {variable.name}
                case ir.Jump():
                    live = loop
                case ir.Return():
                    live = _reads(statement)
                case _:
                    if noting and isinstance(statement, ir.Invoke):
                        self.after[statement] = live | self.after.get(statement, frozenset())
                    live |= _reads(statement)
        return live


def _reads(root: ir.Stmt | ir.Expr) -> frozenset[str]:
    found = list(parts([root]))
    bound = {part.variable.name for part in found if isinstance(part, ir.Each)}
    return frozenset(part.name for part in found if isinstance(part, ir.Local)) - bound
