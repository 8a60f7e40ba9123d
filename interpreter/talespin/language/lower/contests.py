"""Lowers the end of a vote or a sealed bid: finding the winning answers, and running their arms."""

from __future__ import annotations

from talespin.kernel.simultaneous import Held
from talespin.kernel.types import FLAG
from talespin.language.check import typed
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.builder import Builder
from talespin.language.lower.expressions import lower

_SEAT, _ITEM = (ir.number(Held._fields.index(name)) for name in ("seat", "item"))


def settle(
    builder: Builder,
    node: typed.Ask,
    held: ir.Local,
    one: ir.Local,
    run: ir.Block,
    otherwise: ir.Block,
) -> ir.Block:
    """`held` has every seat's answer, and `run` carries out the arm of the answer in `one`."""
    contest, at = node.contest, node.position
    assert contest
    arms = ir.Const(tuple((x.label, x.item and x.item.type) for x in node.arms), ir.TUPLE)
    is_vote, won = ir.Const(contest.rule == "vote", FLAG), ir.Local("won", held.type)
    steps: list[ir.Stmt]
    if contest.rule == "vote":
        steps = [ir.Assign(at, won, p.MOST_VOTED(held, arms))]
    else:
        steps = [ir.Assign(at, won, p.SHOW_BIDS(held, arms)), *_best(builder, node, won, one)]

    is_tied = p.GREATER(p.LENGTH(won), ir.number(1))
    if contest.ties == "nobody wins":
        steps.append(ir.If(at, is_tied, [ir.Assign(at, won, p.LIST())]))
    elif contest.ties == "you break":
        ask = p.BREAK_TIE(won, arms, is_vote, lower(builder, contest.you), builder.cause)
        keep = ir.Assign(at, won, p.PREFERRED(won, is_vote))
        steps.append(ir.If(at, is_tied, [ir.Do(at, ask), keep]))
    if contest.supporters:
        run = [ir.Assign(at, builder.unit.local(contest.supporters), p.SUPPORTERS(held, one)), *run]
    steps += [ir.Do(at, p.ANNOUNCE_WINNERS(won, arms, is_vote)), ir.ForEach(at, one, won, run)]

    if otherwise and contest.rule == "vote":
        steps.append(ir.If(at, p.NOT(p.IS_SET(won)), otherwise))
    elif otherwise:
        lose = ir.If(at, p.NOT(p.CONTAINS(one, won)), [*_bind(builder, node, one), *otherwise])
        steps.append(ir.ForEach(at, one, held, [lose]))
    return steps


def _best(builder: Builder, node: typed.Ask, bids: ir.Local, one: ir.Local) -> ir.Block:
    """Keep only the bids with the winning score."""
    assert node.contest
    assert node.contest.score
    at, scored = node.position, ir.Local("scored", bids.type)
    score = lower(builder, node.contest.score)
    pair = p.TUPLE_OF(score if node.contest.rule == "highest" else p.NEGATE(score), one)
    note = [*_bind(builder, node, one), ir.Do(at, p.APPEND(scored, pair))]
    return [
        ir.Assign(at, scored, p.LIST()),
        ir.ForEach(at, one, bids, note),
        ir.Assign(at, bids, p.ALL_BEST(scored, ir.EMPTY)),
    ]


def _bind(builder: Builder, node: typed.Ask, answer: ir.Local) -> list[ir.Stmt]:
    """Give the bidder and its bid their names."""
    names = ((node.each, _SEAT), (node.arms[0].chosen, _ITEM))
    return [
        ir.Assign(node.position, builder.unit.local(name), p.PART(answer, place))
        for name, place in names
        if name
    ]
