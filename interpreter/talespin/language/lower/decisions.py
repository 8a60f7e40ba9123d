"""Lowers `ask` and `may`: gathering the choices, pausing, and running the arm that was chosen."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel.types import FLAG, UNKNOWN
from talespin.language.check import feasibility, typed
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower import expressions
from talespin.language.lower.builder import Builder
from talespin.language.lower.choices import Choices
from talespin.language.lower.expressions import lower

_DECLINED = ir.number(-1)
_LONGEST_CHAIN = 12  # of `else if`, each of which nests one deeper
_LARGEST_CHAINED = 300  # nodes in the arms of one ask, which bounds the nesting of chains


def ask(
    builder: Builder, node: typed.Ask, bodies: Sequence[ir.Block], otherwise: ir.Block
) -> ir.Block:
    at, (steps, seat) = node.position, expressions.kept(node.position, lower(builder, node.seat))
    arms = [Choices(builder, arm, seat, node.seat) for arm in node.arms]
    question = _question(builder, node.prompt, seat, node.is_secret)
    answers, how = ir.Local("answers", ir.ANSWERS), ir.Local("arm", UNKNOWN)
    offers = _offers(builder, node, answers, seat)

    # A shuffle may lead to other questions, so what was chosen is kept in a local.
    item: ir.Expr = p.CHOSEN_ITEM()
    shuffles: list[ir.Stmt] = []
    if any(arm.shuffles for arm in arms):
        item, chosen = ir.Local("chosen", UNKNOWN), item
        shuffles.append(ir.Assign(at, item, chosen))
        for number, arm in enumerate(arms):
            shuffles += arm.shuffle(p.IF(p.EQUAL(how, ir.number(number)), p.LIST(item), p.LIST()))
    bodies = [[*arm.bind(item), *body] for arm, body in zip(arms, bodies, strict=True)]

    if len(arms) == 1 and arms[0].is_from_one_zone and not (offers or node.is_optional):
        then = [*([ir.Assign(at, how, ir.number(0))] if shuffles else []), *shuffles, *bodies[0]]
        return [*steps, *arms[0].ask_alone(at, question, then, otherwise)]

    steps.append(ir.Assign(at, answers, p.NO_ANSWERS()))
    for number, arm in enumerate(arms):
        steps += arm.add_to(answers, ir.number(number))
    decide = (
        _bare(builder, node, "pass", seat).add_to(answers, _DECLINED) if node.is_optional else []
    )
    decide += [*_decide(at, seat, answers, question, how), *shuffles]
    steps += [*offers, ir.If(at, p.IS_SET(answers), decide, [ir.Assign(at, how, _DECLINED)])]
    run = [ir.Do(at, p.RUN_OFFERED(how, item))] if offers else []
    rest = [ir.If(at, p.EQUAL(how, _DECLINED), otherwise, run)] if otherwise or run else []
    return [*steps, *_dispatch(node, how, bodies, rest)]


def _bare(builder: Builder, node: typed.Node, label: str, seat: ir.Expr) -> Choices:
    """An arm that the language itself supplies."""
    return Choices(builder, typed.Arm(node.syntax, label, None, None, None), seat)


def _offers(builder: Builder, node: typed.Ask, answers: ir.Local, seat: ir.Expr) -> list[ir.Stmt]:
    if node.takes_offers is None:
        return []
    module, key, at = builder.unit.module, node.takes_offers.key, node.position
    event = [answers, seat, *module.actions[key].body.parameters]
    return building.each_answer(
        module, at, f"offer in {key}", seat, event, functools.partial(ir.Do, at)
    )


def _dispatch(
    node: typed.Ask, how: ir.Local, bodies: Sequence[ir.Block], rest: ir.Block
) -> ir.Block:
    """Run the body of the arm whose number `how` holds, or else `rest`."""
    at, tests = node.position, [p.EQUAL(how, ir.number(n)) for n in range(len(bodies))]
    if (
        len(bodies) > _LONGEST_CHAIN
        or building.size(node.arms, _LARGEST_CHAINED) > _LARGEST_CHAINED
    ):
        is_arm = p.CONTAINS(how, ir.Const(list(range(len(bodies))), p.NUMBERS))
        return [
            ir.If(at, is_arm, [ir.If(at, *each) for each in zip(tests, bodies, strict=True)], rest)
        ]
    for test, body in zip(tests[::-1], bodies[::-1], strict=True):
        rest = [ir.If(at, test, body, rest)]
    return rest


def _question(
    builder: Builder, prompt: typed.Message | None, seat: ir.Expr, secret: bool
) -> list[ir.Expr]:
    """The prompt, whether it is secret, and the card that causes it."""
    text: ir.Expr = ir.text("")
    if prompt:
        text = p.IF(p.NARRATING(), p.WORD(*expressions.message(builder, prompt), seat), text)
    return [text, ir.Const(secret, FLAG), builder.cause]


def _decide(
    at: Position, seat: ir.Expr, answers: ir.Expr, question: Sequence[ir.Expr], how: ir.Local
) -> list[ir.Stmt]:
    return [ir.Do(at, p.ASK(seat, answers, *question)), ir.Assign(at, how, p.CHOSEN_ARM())]


def may(builder: Builder, node: typed.May, body: ir.Block, otherwise: ir.Block) -> ir.Block:
    at, (opening, you) = node.position, expressions.kept(node.position, lower(builder, node.you))
    answers, how = ir.Local("answers", ir.ANSWERS), ir.Local("arm", UNKNOWN)
    offer: list[ir.Stmt] = [ir.Assign(at, answers, p.NO_ANSWERS())]
    for number, label in enumerate(("yes", "no")):
        offer += _bare(builder, node, label, you).add_to(answers, ir.number(number))
    question = _question(builder, node.prompt, you, secret=False)
    offer.append(ir.If(at, p.IS_SET(answers), _decide(at, you, answers, question, how)))
    test, verdict = possibility(
        builder, at, feasibility.steps(node.body, builder.unit.game.edition)
    )
    chosen = ir.If(at, p.EQUAL(how, ir.number(0)), body, otherwise)
    return [*opening, *test, ir.Assign(at, how, _DECLINED), ir.If(at, verdict, offer), chosen]


def possibility(
    builder: Builder, at: Position, steps: Sequence[feasibility.Step]
) -> tuple[list[ir.Stmt], ir.Local]:
    """The test of whether a block could be done in full, and the local that then holds the answer.

    It looks ahead at lines that playing may never reach, so a step that fails is taken on trust,
    and so is any that uses its name.
    """
    verdict = ir.Local("possible", FLAG)
    test: list[ir.Stmt] = [ir.Assign(at, verdict, ir.TRUE)]
    is_known: dict[object, ir.Local] = {}
    for step in steps:
        at, read = step.position, feasibility.reads(step)
        flags = [is_known[each] for each in read if each in is_known]
        ready = p.AND(verdict, p.NOT(p.CONTAINS(ir.FALSE, p.LIST(*flags)))) if flags else verdict
        if isinstance(step, typed.Let):
            assert isinstance(step.value, typed.Expression)
            known = is_known[step.symbol] = ir.Local("known", FLAG)
            value = expressions.lower_keeping_range(builder, step.value)
            body: list[ir.Stmt] = [
                ir.Assign(at, builder.unit.local(step.symbol), value),
                ir.Assign(at, known, ir.TRUE),
            ]
            test.append(ir.Assign(at, known, ir.FALSE))
        elif isinstance(step, typed.ActionCall):
            needs = builder.unit.module.actions[step.symbol.key].needs
            assert needs
            arguments = [builder.cause, *(lower(builder, each) for each in step.arguments)]
            body = [ir.Assign(at, verdict, ir.Call(needs, arguments))]
        else:
            body, seat = expressions.kept(at, lower(builder, step.seat))
            arms = [Choices(builder, arm, seat) for arm in step.arms]
            body += [each for arm in arms for each in arm.gather()]
            any_choice = p.CONTAINS(ir.TRUE, p.LIST(*(arm.is_offered for arm in arms)))
            body.append(
                ir.Assign(at, verdict, arms[0].is_offered if len(arms) == 1 else any_choice)
            )
        test.append(ir.If(at, ready, [ir.Try(at, body)]))
    return test, verdict
