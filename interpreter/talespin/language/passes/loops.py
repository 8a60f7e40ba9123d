"""Rewrites each `ForEach` to charge the step budget, and to be resumable after a decision."""

from __future__ import annotations

from talespin.kernel.faults import STEPS_BETWEEN_CHECKS
from talespin.kernel.types import NUMBER
from talespin.language import trees
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.passes.call_graph import CallGraph


def expand(block: ir.Block, graph: CallGraph) -> ir.Block:
    def expanded(node: trees.Node) -> trees.Node | list[ir.Stmt]:
        if not isinstance(node, ir.If | ir.While | ir.ForEach | ir.Try):
            return node
        node = trees.with_children(node, expanded)
        return _loop(node, graph) if isinstance(node, ir.ForEach) else node

    return trees.each_changed(block, expanded)


def _loop(loop: ir.ForEach, graph: CallGraph) -> list[ir.Stmt]:
    """A loop that can pause goes by an index, which a frame can keep."""
    at, variable, pauses = loop.position, loop.variable, graph.block_may_pause(loop.body)
    if not (loop.metered or pauses):
        return [loop]
    items, index = ir.Local("items", loop.source.type), ir.Local("index", NUMBER)
    steps: list[ir.Stmt] = [ir.Assign(at, items, loop.source)]
    if not pauses:
        steps += building.charge_steps(at, p.LENGTH(items), ir.Assign(at, items, p.TIMED(items)))
        return [*steps, ir.ForEach(at, variable, items, loop.body, origin=loop.origin)]
    advance: list[ir.Stmt] = [
        ir.Assign(at, variable, p.LOOKUP(items, index)),
        ir.Assign(at, index, p.ADD(index, ir.number(1))),
    ]
    if loop.metered:
        steps += building.charge_steps(at, p.LENGTH(items))
        is_long = p.GREATER(index, ir.number(STEPS_BETWEEN_CHECKS))
        advance.insert(0, ir.If(at, is_long, [ir.Do(at, p.CHECK_LIMITS())]))
    more = p.LESS(index, p.LENGTH(items))
    return [*steps, ir.Assign(at, index, ir.number(0)), ir.While(at, more, [*advance, *loop.body])]
