"""In a game with targets, clears a name whose card leaves play and returns during a call."""

from __future__ import annotations

from talespin.kernel.types import CARD, CARDS
from talespin.language.check import typed
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.builder import Builder


def watch(builder: Builder, body: typed.Block) -> None:
    """Watch the names of cards that this body reads."""
    if builder.unit.game.has_targets:
        builder.watched = {x for x in typed.locals_read(body) if x.type in (CARD, CARDS)}


def around(builder: Builder, node: typed.Statement, steps: ir.Block) -> ir.Block:
    """A statement's steps, between noting the watched cards and testing them."""
    if not builder.watched:
        return steps
    at, local, given = node.position, builder.unit.local, typed.locals_read([node])
    in_scope = builder.unit.game.names_at_calls.get(node, ())
    names = [local(x) for x in in_scope if x in builder.watched and x not in given]
    if not (cards := building.cards_among(names)):
        return steps
    noted = ir.Local("arrivals", ir.TUPLE)
    moved = building.cards_among(local(x) for x in in_scope if x in given) or p.LIST()
    tests = [ir.Assign(at, name, p.UNLESS_RETURNED(name, noted)) for name in names]
    return [ir.Assign(at, noted, p.ARRIVALS(cards, moved)), *steps, *tests]
