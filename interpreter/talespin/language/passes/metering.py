"""Decides what a routine is charged against the step budget.

This comes before the optimiser, so that optimised and plain code meet the limit at the same step.
"""

from __future__ import annotations

from talespin.language import trees
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.passes.call_graph import CallGraph


def meter(routine: ir.Routine, graph: CallGraph) -> ir.Block:
    """Charge for the call, each round of a `while`, and each item that takes much work."""

    def metered(node: trees.Node) -> trees.Node:
        if isinstance(node, ir.Const | ir.Local | ir.Static):
            return node
        node = trees.with_children(node, metered)
        if isinstance(node, ir.Each):
            node.metered = not graph.is_light(node.keep, node.element)
        elif isinstance(node, ir.While):
            node.body = [*building.charge_steps(node.position, ir.number(1)), *node.body]
        return node

    graph.include(routine)
    cost = graph.charges.get(routine)
    opening = building.charge_steps(routine.position, ir.number(cost)) if cost else []
    return [*opening, *trees.each_changed(routine.body, metered)]
