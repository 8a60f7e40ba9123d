"""Words a vote or a sealed bid."""

from __future__ import annotations

from talespin.kernel.types import NUMBER, SEAT
from talespin.language.check import typed
from talespin.text import choices, english, expressions, filters, statements
from talespin.text.context import Context
from talespin.text.english import spaced, words
from talespin.text.patterns import reads
from talespin.text.statements import Step
from talespin.text.terms import Group, Term

_TIES = {"you break": "you break ties", "nobody wins": "nobody wins a tie"}
_SUPPORTERS = Group("player", "players", SEAT, filters=("who voted for the winning choice",)).term


def steps(context: Context, node: typed.Ask, contest: typed.Contest) -> list[Step]:
    assert node.each
    voters = filters.items(context, node.seat)
    asking = context.child({node.each: Term("that player", SEAT, pronoun="their")})
    verb = "vote" if contest.rule == "vote" else "choose"
    opening = f"{voters.each} {f'may secretly {verb}' if node.is_optional else f'secretly {verb}s'}"
    wording = _vote if contest.rule == "vote" else _bid
    return wording(context.child(), asking, node, contest, opening)


def _offered(asking: Context, arm: typed.Arm) -> str:
    group, condition = choices.offered(asking, arm)
    return spaced(group.a if group else _quoted(arm), condition and f"(only if {condition})")


def _quoted(arm: typed.Arm) -> str:
    return f'"{words(arm.label)}"'


def _vote(
    context: Context, asking: Context, node: typed.Ask, contest: typed.Contest, opening: str
) -> list[Step]:
    options = [
        spaced(_quoted(arm) if arm.chosen and node.arms[1:] else "", _offered(asking, arm))
        for arm in node.arms
    ]
    found: list[Step] = [(f"{opening} for {english.series(options, 'or')}",)]
    for arm in node.arms:
        inner, group = context.child(), choices.offered(asking, arm)[0]
        winner = _quoted(arm)
        if contest.supporters:
            inner.bind(contest.supporters, _SUPPORTERS)
        if arm.chosen and group and not node.arms[1:] and reads(*arm.body)[arm.chosen] == 1:
            inner.bind(
                arm.chosen, Term(f"the {group.short_noun} with the most votes", group.element)
            )
            found += statements.steps(inner, arm.body)
            continue
        if arm.chosen and group:
            noun = inner.name_item(arm.chosen, group).one
            winner = spaced(winner if node.arms[1:] else "", english.indefinite(noun))
        found.append((f"if {winner} gets the most votes, {statements.nested(inner, arm.body)}",))
    found.append((_TIES.get(contest.ties, "if there is a tie, all that are tied win"),))
    if statements.without_narration(node.otherwise):
        found.append((f"if nothing wins, {statements.nested(context, node.otherwise)}",))
    return found


def _bid(
    context: Context, asking: Context, node: typed.Ask, contest: typed.Contest, opening: str
) -> list[Step]:
    arm = node.arms[0]
    group = choices.offered(asking, arm)[0]
    assert node.each
    assert arm.chosen
    assert contest.score
    assert group
    noun, ranking = group.short_noun, f"the {contest.rule} number"
    if group.element != NUMBER or len(contest.syntax.words) == 3:
        measure = expressions.term(
            context.child({arm.chosen: Term("it", pronoun="its")}), contest.score
        )
        ranking = f"the {contest.rule} {measure.text.removeprefix('its ')}"
    found: list[Step] = [
        (
            f"{opening} {_offered(asking, arm)}",
            f"reveal them: {ranking} wins",
            _TIES.get(contest.ties, "all who are tied win"),
        )
    ]
    for block, whom in ((arm.body, "winner"), (node.otherwise, "loser")):
        is_one = whom == "winner" and contest.ties != "all win"
        inner = context.child({node.each: Term(f"{'the' if is_one else 'that'} {whom}", SEAT)})
        if group.element == NUMBER:
            inner.bind(arm.chosen, Term("the number they chose", NUMBER))
        else:
            inner.bind(arm.chosen, Term(f"the {noun} they chose", group.element))
        if not statements.without_narration(block):
            continue
        if is_one:
            found += statements.steps(inner, block)
        else:
            body = statements.steps(inner, block)
            text = statements.inline(body)
            is_subject = len(body) == 1 and text.startswith(f"that {whom} ")
            found.append((f"each{text[4:]}" if is_subject else f"for each {whom}, {text}",))
    return found
