"""Faster forms of `move`, for where it has been inlined and no rule turns out to be listening."""

from __future__ import annotations

from collections.abc import Container

from talespin.kernel.types import CARDS
from talespin.language import trees
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p


def without_test_of_zone(block: list[ir.Stmt]) -> list[ir.Stmt]:
    """Drop `move`'s test for a card that is in no zone, since the primitive makes it too."""
    match block:
        case [
            ir.Assign(_, origin, ir.Op(p.ZONE_OF, [card])),
            ir.If(_, ir.Op(p.EQUAL, [tested, ir.Const(0)]), [], [ir.Do(_, ir.Op() as move) as do]),
        ] if move.primitive in (p.MOVE, p.MOVE_TO_END):
            return [do] if tested is origin and move.operands[0] is card else block
    return block


def in_bulk(loop: ir.ForEach, temporaries: Container[ir.Local]) -> list[ir.Stmt]:
    """A loop that only moves each card to the end of one zone becomes one primitive."""
    *opening, last = loop.body or [loop]
    held: dict[ir.Expr, ir.Expr] = {
        step.target: step.value
        for step in opening
        if isinstance(step, ir.Assign) and step.target in temporaries
    }
    match last:
        case ir.Do(at, ir.Op(p.MOVE | p.MOVE_TO_END, operands)) if len(held) == len(opening):
            card, zone, *rest = (held.get(each, each) for each in operands)
            place, facing = rest or (ir.NOTHING, ir.NOTHING)
            is_at_end = isinstance(place, ir.Const) and place.data == 0
            is_alike = is_at_end and all(_is_invariant(x, loop.variable) for x in (zone, facing))
            if card is loop.variable and is_alike and not building.can_fail(*held.values()):
                cards, head = ir.Local("cards", CARDS), loop.position
                charge = building.charge_steps(head, p.LENGTH(cards)) if loop.metered else []
                move = ir.Do(at, p.MOVE_ALL(cards, zone, facing))
                return [ir.Assign(head, cards, loop.source), *charge, move]
    return [loop]


def _is_invariant(value: ir.Expr, card: ir.Local) -> bool:
    """Whether it is the same for every card, however the earlier ones have moved."""
    return not building.can_fail(value) and not any(
        node is card or (isinstance(node, ir.Op) and ir.Effect.POSITIONS in node.primitive.effects)
        for node in trees.walk([value])
    )
