"""Puts loops into the form in which they run: paid for, and able to pause."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel import builtins, faults
from talespin.language import ir
from talespin.language.call_graph import CallGraph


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
        watch = ir.Assign(at, items, ir.call(builtins.timed, items))
        return [hold, *ir.toll(at, length, watch), ir.ForEach(at, variable, items, body)]
    tank = ir.Const(faults.STEPS_BETWEEN_CHECKS)
    step = [
        ir.If(at, ir.op("_0 > _1", index, tank), [ir.Do(at, ir.call(faults.out_of_fuel))]),
        ir.Assign(at, variable, ir.op("_0[_1]", items, index)),
        ir.Assign(at, index, ir.op("_0 + 1", index)),
    ]
    more = ir.op("_0 < len(_1)", index, items)
    start = [hold, *ir.toll(at, length), ir.Assign(at, index, ir.Const(0))]
    return [*start, ir.While(at, more, [*step, *body])]
