"""Words `may`, `ask` and the arms of an `offer`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from talespin.kernel.selections import how_many
from talespin.kernel.types import CARD, NUMBER
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import card_sources
from talespin.language.check.typed import operands
from talespin.text import (
    conditions,
    contests,
    english,
    expressions,
    filters,
    selections,
    statements,
)
from talespin.text.calls import Instruction
from talespin.text.context import Context
from talespin.text.english import spaced
from talespin.text.patterns import reads
from talespin.text.terms import YOU, Group, Term


def _done_by_another(instruction: Instruction) -> str:
    doer, predicate = instruction.doer, instruction.predicate
    return f"{'let' if doer.is_you else 'have'} {doer.text} {doer.with_pronouns(predicate)}"


def _after_may(seat: Term, body: Sequence[statements.Step]) -> str:
    """What follows `may`."""
    instructions = [step for step in body if isinstance(step, Instruction)]
    if not instructions or len(instructions) < len(body):
        return f"do this: {statements.inline(body)}"
    texts = [
        each.predicate if each.doer.text == seat.text else _done_by_another(each)
        for each in instructions
    ]
    return seat.with_pronouns(english.series(texts, "and then"))


def _otherwise(context: Context, opening: str, block: typed.Block) -> list[str]:
    is_empty = not statements.without_narration(block)
    return [] if is_empty else [f"{opening}, {statements.nested(context, block)}"]


def may(context: Context, node: typed.May) -> statements.Step:
    body = statements.steps(context.child(), node.body)
    refused = _otherwise(context, "if you do not", node.otherwise)
    if len(body) > 1 and isinstance(body[0], Instruction):
        rest = f"if you do, {statements.inline(body[1:], closed=bool(refused))}"
        return (f"you may {_after_may(YOU, body[:1])}", rest, *refused)
    return (f"you may {_after_may(YOU, body)}", *refused)


def offered(context: Context, arm: typed.Arm) -> tuple[Group | None, str]:
    """What an arm chooses among, and the condition on the whole arm."""
    tests, group = operands(arm.condition), None
    if arm.item and arm.source:
        own = [test for test in tests if arm.item in reads(test)]
        tests = [test for test in tests if test not in own]
        group = filters.narrowed(context, filters.items(context, arm.source), arm.item, own)
        group = selections.quantified(context, group, arm.amount) if arm.amount else group
    return group, conditions.every(context, tests).yes if tests else ""


def _choice_with_use(
    context: Context, seat: Term, local: sym.Local, body: typed.Block, group: Group
) -> Instruction | None:
    """The choice and its one use together, as in `discard a card from your hand`."""
    line = statements.sole_use(local, body)
    if group.element == NUMBER and not isinstance(line, typed.Set):
        return None
    instruction = line and statements.in_place(context, line, local, group)
    if not (line and instruction):
        return None
    is_short = not (group.filters or group.place or group.parts)
    if seat.is_you and instruction.doer.is_you and (group.element == CARD or not is_short):
        return instruction
    if seat.is_you:
        yours = replace(group, place="of your choice")
        return statements.in_place(context, line, local, yours) if is_short else None
    is_move = statements.is_move(context, line, local)
    is_theirs = instruction.doer.text == seat.text or (instruction.doer.is_you and is_move)
    if not is_theirs or group.parts or group.place.startswith("among"):
        return None
    theirs = replace(
        group, place=spaced("of their choice", (group.as_source if is_move else group).place)
    )
    instruction = statements.in_place(context, line, local, theirs)
    return instruction and Instruction(instruction.predicate, seat)


def _arm(
    context: Context, seat: Term, arm: typed.Arm, verb: str
) -> tuple[list[statements.Step], str]:
    """The arm's steps, of which the first is the choice if it has one, and its condition."""
    (group, condition), inner = offered(context, arm), context.child()
    if group is None or arm.chosen is None:
        return statements.steps(inner, arm.body), condition
    local = arm.chosen
    if arm.amount:
        return _several(inner, seat, arm, group, verb), condition
    if verb == "choose" and (
        instruction := _choice_with_use(context, seat, local, arm.body, group)
    ):
        if local in context.handed_on:
            inner.refer(local, group.element, group.short_noun)
        return [instruction], condition
    choice = Instruction(f"{verb} {inner.name_item(local, group).a}", seat)
    return [choice, *statements.steps(inner, arm.body)], condition


def _several(
    context: Context, seat: Term, arm: typed.Arm, group: Group, verb: str
) -> list[statements.Step]:
    """The choice joins its first use where it can, as in `discard 2 cards from your hand`."""
    assert arm.chosen
    body, first = statements.without_narration(arm.body), None
    is_ordered = group.quantity == "all"
    if body and verb == "choose" and not (is_ordered and group.element != CARD):
        if loop := selections.loop_over(arm, body[0]):
            first = _choice_with_use(context, seat, loop.symbol, loop.body, group)
            is_ordered |= statements.places_a_card(context, loop)
        elif isinstance(body[0], statements.Call):
            first = _choice_with_use(context, seat, arm.chosen, body[:1], group)
    context.name_item(arm.chosen, group)
    rest = statements.steps(context, body[1:] if first else body)
    if first is None:
        what = f"an order for {group.term.text}" if group.quantity == "all" else group.a
        first = Instruction(f"{verb} {what}", seat)
    elif is_ordered:
        first = replace(first, predicate=f"{first.predicate}, in any order")
    return [first, *rest]


def alternatives(context: Context, seat: Term, arms: Sequence[typed.Arm]) -> list[str]:
    """Each arm, worded to follow `may`."""
    texts = []
    for arm in arms:
        body, condition = _arm(context, seat, arm, "choose")
        text = _after_may(seat, body) if body else "do nothing"
        if not seat.is_you and condition.startswith(f"{seat.text} has "):
            condition = f"they have{condition.removeprefix(f'{seat.text} has')}"
        if any(isinstance(step, tuple) for step in body) and (len(arms) > 1 or condition):
            text = f"do this ({statements.inline(body)})"
        texts.append(spaced(text, condition and f"(only if {condition})"))
    return texts


def ask(context: Context, node: typed.Ask) -> list[statements.Step]:
    return [*_ask(context, node), *_shuffles(context, node)]


def _shuffles(context: Context, node: typed.Ask) -> list[statements.Step]:
    """A search shuffles its hidden zone before the arm runs, which may put a card on top."""
    arms = (arm for arm in node.arms if arm.item and arm.item.type == CARD)
    sources = (each for arm in arms for each in card_sources.sources(context.game, arm))
    searched = [each for each in sources if each.is_searched and each.visibility == "hidden"]
    if not searched:
        return []
    is_plain = not (node.each or searched[1:] or searched[0].path)
    zone = searched[0].zone if is_plain else None
    what = expressions.term(context, zone).text if zone else "each hidden pile that is searched"
    used = {getattr(x, "symbol", None) for arm in node.arms for x in trees.walk(arm.body)}
    is_used = any(getattr(each.zone, "symbol", None) in used for each in searched)
    return [(f"shuffle {what} straight after the search{', before any card goes back' * is_used}",)]


def _ask(context: Context, node: typed.Ask) -> list[statements.Step]:
    if node.contest:
        return contests.steps(context, node, node.contest)
    if node.each is None:
        verb = "choose in secret" if node.is_secret else "choose"
        return _ask_one(context, node, expressions.term(context, node.seat), verb)
    inner = context.child()
    group = inner.name_item(node.each, filters.items(context, node.seat))
    seat = inner.terms[node.each]
    body = _ask_one(inner, node, seat, "choose")
    first, *rest = (
        body[0] if len(body) == 1 and isinstance(body[0], tuple) else [statements.inline(body)]
    )
    is_subject = first.startswith(f"{seat.text} ")
    first = group.each + (first.removeprefix(seat.text) if is_subject else f" does this: {first}")
    return [(first, *rest, "all choose at once, in secret")]


def _how_many(node: typed.Ask) -> str:
    return f"{how_many(*node.modes)} of these, in any order" if node.modes else "one"


def _ask_one(context: Context, node: typed.Ask, seat: Term, verb: str) -> list[statements.Step]:
    they, optional = "you" if seat.is_you else "they", node.is_optional
    refused = _otherwise(context, f"if {they} {'do not' if optional else 'cannot'}", node.otherwise)
    if len(node.arms) != 1 or node.modes:
        options = alternatives(context, seat, node.arms)
        choice = Instruction(f"{'may ' * optional}{verb} {_how_many(node)}", seat)
        opening = choice.with_subject if optional else choice.text
        return [(f"{opening}: {'; or '.join(options)}", *refused)]
    arm = node.arms[0]
    body, condition = _arm(context, seat, arm, verb)
    first, rest = (body[:1], body[1:]) if arm.chosen else (body, [])
    # With nothing to choose, none of the arm happens. That goes without saying only of its uses.
    is_plain = all(arm.chosen in reads(each) for each in statements.without_narration(arm.body))
    if not (optional or condition or refused) and (is_plain or not rest):
        return body
    opening = f"{seat.text} may {_after_may(seat, first)}" if optional else statements.inline(first)
    follows = [f"if {they} do, {statements.inline(rest, closed=bool(refused))}"] if rest else []
    return [(spaced(condition and f"if {condition},", opening), *follows, *refused)]
