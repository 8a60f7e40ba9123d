"""Quicker forms of `move`, once it has been inlined and no rule turns out to be listening."""

from __future__ import annotations

import re

from talespin.kernel import zones
from talespin.language import folding, ir
from talespin.language.call_graph import parts

_MOVES = (zones.move, zones.lay_out)


def unguarded(block: list[ir.Stmt]) -> list[ir.Stmt]:
    """With no rule listening, `move` can leave it to the kernel to skip a card in no zone."""
    match block:
        case [
            ir.Assign(_, origin, ir.Op("s.where[_0]")),
            ir.If(
                _, ir.Op("_0 == _1", [tested, ir.Const(0)]), [], [ir.Do(_, ir.Call() as call) as do]
            ),
        ] if tested is origin and call.target in _MOVES:
            return [do]
    return block


def in_bulk(loop: ir.ForEach, temporaries: set[ir.Local]) -> ir.Stmt:
    """A loop that only moves each card to one zone, unheard by any rule, is one kernel call."""
    *opening, last = loop.body or [loop]
    held: dict[ir.Expr, ir.Expr] = {
        step.target: step.value
        for step in opening
        if isinstance(step, ir.Assign) and step.target in temporaries
    }
    match last:
        case ir.Do(_, ir.Call(target, arguments)) if target in _MOVES and len(held) == len(opening):
            card, zone, place, facing = [*(held.get(x, x) for x in arguments), ir.NONE, ir.NONE][:4]
            if (
                card is loop.variable
                and isinstance(place, ir.Const)
                and place.value == 0
                and all(_is_steady(each, loop.variable) for each in (zone, facing))
            ):
                return ir.Do(loop.position, ir.call(zones.move_all, loop.source, zone, facing))
    return loop


def _is_steady(value: ir.Expr, variable: ir.Local) -> bool:
    """Whether moving cards round a loop over this variable leaves it the same."""
    return folding.is_cheap(value) and not any(
        part is variable
        or (isinstance(part, ir.Op) and re.search(r"s\.(?!variables)", part.template))
        for part in parts([value])
    )
