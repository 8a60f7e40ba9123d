"""Lowers `ask` and `may`: gathering the choices, pausing, and running the arm that was chosen."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel.simultaneous import NO_ARM
from talespin.kernel.types import FLAG, NUMBER, SEAT, UNKNOWN, list_of
from talespin.language.check import typed
from talespin.language.check.analysis import feasibility
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower import contests, expressions, zone_rules
from talespin.language.lower.builder import Builder
from talespin.language.lower.choices import Choices
from talespin.language.lower.expressions import lower

_DECLINED = ir.number(NO_ARM)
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
    if node.takes_offers and builder.unit.module.has_zone_rules(
        f"offer in {node.takes_offers.key}"
    ):
        question[1] = p.OR(question[1], p.ONLY_UNSEEN_OFFERS(answers, _DECLINED))
    _note_if_unavoidable(node, arms)

    # A shuffle may lead to other questions, so what was chosen is kept in a local.
    item: ir.Expr = p.CHOSEN_ITEM()
    shuffles: list[ir.Stmt] = []
    if any(arm.shuffles for arm in arms):
        item, chosen = ir.Local("chosen", UNKNOWN), item
        shuffles.append(ir.Assign(at, item, chosen))
        for number, arm in enumerate(arms):
            is_chosen = p.EQUAL(how, ir.number(number))
            shuffles += arm.shuffle(p.IF(is_chosen, arm.listed(item), p.LIST()))
    bodies = [[*arm.bind(item), *body] for arm, body in zip(arms, bodies, strict=True)]
    failed = [step for arm in arms for step in arm.shuffle_after_failing()]

    if len(arms) == 1 and arms[0].is_from_one_zone and not (offers or node.is_optional):
        then = [*([ir.Assign(at, how, ir.number(0))] if shuffles else []), *shuffles, *bodies[0]]
        return [*steps, *arms[0].ask_alone(at, question, then, [*failed, *otherwise])]

    steps += [ir.Assign(at, answers, p.NO_ANSWERS()), *_gather(arms, answers), *offers]
    decide = [*_passing(builder, node, answers, seat), *_decide(at, seat, answers, question, how)]
    unasked: ir.Block = [*failed, ir.Assign(at, how, _DECLINED)]
    steps.append(ir.If(at, p.IS_SET(answers), decide + shuffles, unasked))
    return [*steps, *_dispatch(node, how, bodies, _no_arm(at, how, item, offers, otherwise))]


def ask_modes(
    builder: Builder, node: typed.Ask, bodies: Sequence[ir.Block], otherwise: ir.Block
) -> ir.Block:
    """Ask again after each arm has run, leaving out the arms that have been taken."""
    assert node.modes
    at, (steps, seat) = node.position, expressions.kept(node.position, lower(builder, node.seat))
    arms = [Choices(builder, arm, seat, node.seat) for arm in node.arms]
    answers, how = ir.Local("answers", ir.ANSWERS), ir.Local("arm", UNKNOWN)
    taken, item = ir.Local("taken", p.NUMBERS), ir.Local("chosen", UNKNOWN)
    least, most = map(ir.number, node.modes)
    may_pass = p.AT_LEAST(p.LENGTH(taken), least)
    may_pass = p.OR(may_pass, p.NOT(p.IS_SET(taken))) if node.is_optional else may_pass
    stop = [ir.Jump(at, "break")]

    one_round: list[ir.Stmt] = [ir.Assign(at, answers, p.NO_ANSWERS())]
    for number, arm in enumerate(arms):
        is_left = p.NOT(p.CONTAINS(ir.number(number), taken))
        one_round.append(ir.If(at, is_left, arm.add_to(answers, ir.number(number))))
    bodies = [
        [*arm.shuffle(arm.listed(item)), *arm.bind(item), *body]
        for arm, body in zip(arms, bodies, strict=True)
    ]
    one_round += [
        ir.If(at, p.NOT(p.IS_SET(answers)), stop),
        ir.If(at, may_pass, _bare(builder, node, "pass", seat).add_to(answers, _DECLINED)),
        *_decide(at, seat, answers, _question(builder, node.prompt, seat, node.is_secret), how),
        ir.Assign(at, item, p.CHOSEN_ITEM()),
        ir.If(at, p.EQUAL(how, _DECLINED), stop),
        ir.Assign(at, taken, p.CONCATENATE(taken, p.LIST(how))),
        *_dispatch(node, how, bodies, []),
    ]
    rounds = ir.ForEach(at, ir.Local("round", NUMBER), p.ROUNDS(most), one_round, True)
    declined = [ir.If(at, p.NOT(p.IS_SET(taken)), otherwise)] if otherwise else []
    return [*steps, ir.Assign(at, taken, p.LIST()), rounds, *declined]


def ask_each(
    builder: Builder, node: typed.Ask, bodies: Sequence[ir.Block], otherwise: ir.Block
) -> ir.Block:
    """Ask the seats in turn, holding their answers. Then shuffle for any search, and run arms."""
    assert node.each
    at, seat = node.position, builder.unit.local(node.each)
    arms = [Choices(builder, arm, seat, typed.Name(None, SEAT, node.each)) for arm in node.arms]
    answers, how = ir.Local("answers", ir.ANSWERS), ir.Local("arm", UNKNOWN)
    held, one = ir.Local("held", list_of(ir.TUPLE)), ir.Local("answer", ir.TUPLE)
    offers, item = _offers(builder, node, answers, seat), p.CHOSEN_ITEM()
    _note_if_unavoidable(node, arms)

    ask = p.ASK(seat, answers, *_question(builder, node.prompt, seat, node.is_secret))
    answer = p.HOLD_ANSWER(seat, answers, p.CHOSEN_ARM(), item)
    asking: ir.Block = [
        ir.Assign(at, answers, p.NO_SEALED_ANSWERS()),
        *_gather(arms, answers),
        *offers,
        ir.If(at, p.IS_SET(answers), [*_passing(builder, node, answers, seat), ir.Do(at, ask)]),
        ir.Assign(at, held, p.CONCATENATE(held, p.LIST(answer))),
    ]
    steps: list[ir.Stmt] = [
        ir.Assign(at, held, p.LIST()),
        ir.ForEach(at, seat, p.DISTINCT(lower(builder, node.seat)), asking, True),
        ir.Do(at, p.CLOSE_ANSWERS(held)),
    ]
    whose = ir.Assign(at, seat, p.PART(one, ir.number(0)))
    if shuffles := [step for arm in arms for step in arm.shuffle(p.LIST())]:
        was_asked = p.IS_SET(p.PART(one, ir.number(1)))
        failed = [step for arm in arms for step in arm.shuffle_after_failing()]
        steps.append(ir.ForEach(at, one, held, [whose, ir.If(at, was_asked, shuffles, failed)]))
    bodies = [[*arm.bind(item), *body] for arm, body in zip(arms, bodies, strict=True)]
    release: ir.Block = [ir.Do(at, p.RELEASE_ANSWER(one)), ir.Assign(at, how, p.CHOSEN_ARM())]
    if node.contest:
        run = [whose, *release, *_dispatch(node, how, bodies, [])]
        return [*steps, *contests.settle(builder, node, held, one, run, otherwise)]
    run = [
        whose,
        *release,
        *_dispatch(node, how, bodies, _no_arm(at, how, item, offers, otherwise)),
    ]
    return [*steps, ir.ForEach(at, one, held, run)]


def _note_if_unavoidable(node: typed.Ask, arms: Sequence[Choices]) -> None:
    if len(arms) == 1 and not (node.is_optional or node.otherwise):
        arms[0].is_unavoidable = True


def _gather(arms: Sequence[Choices], answers: ir.Local) -> list[ir.Stmt]:
    return [step for n, arm in enumerate(arms) for step in arm.add_to(answers, ir.number(n))]


def _passing(builder: Builder, node: typed.Ask, answers: ir.Local, seat: ir.Expr) -> ir.Block:
    return _bare(builder, node, "pass", seat).add_to(answers, _DECLINED) if node.is_optional else []


def _no_arm(
    at: Position, how: ir.Local, item: ir.Expr, offers: ir.Block, otherwise: ir.Block
) -> ir.Block:
    """What runs if none of the ask's own arms was chosen: its `else`, or an offered arm."""
    run = [ir.Do(at, p.RUN_OFFERED(how, item))] if offers else []
    return [ir.If(at, p.EQUAL(how, _DECLINED), otherwise, run)] if otherwise or run else []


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
    if builder.unannounced and not secret:
        return [text, zone_rules.is_secret(builder), builder.cause]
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
        elif step.each:
            each_seat = builder.unit.local(step.each)
            has_choice = ir.If(at, verdict, _has_choice(builder, step, each_seat, verdict))
            body = [ir.ForEach(at, each_seat, lower(builder, step.seat), [has_choice], True)]
        else:
            body, seat = expressions.kept(at, lower(builder, step.seat))
            body += _has_choice(builder, step, seat, verdict)
        test.append(ir.If(at, ready, [ir.Try(at, body)]))
    return test, verdict


def _has_choice(builder: Builder, node: typed.Ask, seat: ir.Expr, verdict: ir.Local) -> ir.Block:
    arms = [Choices(builder, arm, seat) for arm in node.arms]
    any_choice = p.CONTAINS(ir.TRUE, p.LIST(*(arm.is_offered for arm in arms)))
    answer = ir.Assign(node.position, verdict, arms[0].is_offered if len(arms) == 1 else any_choice)
    if node.modes:
        counts = (p.IF(arm.is_offered, ir.number(1), ir.number(0)) for arm in arms)
        is_enough = p.AT_LEAST(p.SUM(p.LIST(*counts)), ir.number(node.modes[0]))
        answer = ir.Assign(node.position, verdict, is_enough)
    return [*(step for arm in arms for step in arm.gather()), answer]
