"""Checks the words that make an `ask each` a vote or a sealed bid."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from talespin.kernel.types import NUMBER, SEATS, UNKNOWN
from talespin.language.check import typed
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

_RULES: dict[str, Any] = {
    "by vote": "vote",
    "highest wins": "highest",
    "lowest wins": "lowest",
    "highest NAME wins": "highest",
    "lowest NAME wins": "lowest",
}
_TIES: dict[str, Any] = {"you break ties": "you break", "nobody wins ties": "nobody wins"}
FORMS = [*_RULES, *_TIES]


def head(scope: Scope, node: nodes.Ask, manner: Mapping[str, nodes.Trait]) -> typed.Contest | None:
    """The contest that an ask's traits describe. It has yet to be given its score."""
    rules, ties = ([form for form in manner if form in forms] for forms in (_RULES, _TIES))
    for first, second in (forms[:2] for forms in (rules, ties) if forms[1:]):
        scope.error("duplicate", manner[second], f"an ask cannot be both `{first}` and `{second}`")
    if ties and not rules:
        message = f"`{ties[0]}` needs a way to win: add `by vote`, `highest wins` or `lowest wins`"
        scope.error("misplaced", manner[ties[0]], message)
    if not rules:
        return None
    if not node.each:
        message = "only several seats can vote or bid: write `ask each seat in seats`"
        scope.error("misplaced", manner[rules[0]], message)
        return None
    tie: Any = _TIES[ties[0]] if ties else "all win"
    scope.symbols.labels.update(["prefer"] * (tie == "you break" and rules[0] != "by vote"))
    return typed.Contest(manner[rules[0]], _RULES[rules[0]], tie, scope.you(node))


def name_supporters(scope: Scope, contest: typed.Contest) -> None:
    """Give a vote's arm the name `supporters`, unless the script has its own."""
    name = "supporters"
    if contest.rule == "vote" and not (
        scope.lookup(name) or scope.symbols.declared(name, scope.layer)
    ):
        contest.supporters = scope.names[name] = contest.supporters or scope.bind(name, SEATS)


def check_arm(scope: Scope, contest: typed.Contest, arm: typed.Arm, arms: int) -> bool:
    """Check an arm, in the scope of its body. Returns whether it is a bid, which it then scores."""
    if arm.amount:
        scope.error("misplaced", arm.amount.syntax, "a vote or a bid is for one thing, not several")
        return False
    if contest.rule == "vote":
        return False
    if arms > 1 or not arm.chosen:
        message = (
            f"`{contest.rule} wins` compares the answers to one arm, such as `bid n in 0..5`; "
            "to let a seat stay out, add `, optionally`"
        )
        scope.error("misplaced", arm.syntax, message)
        return False
    score: nodes.Expression = nodes.Name(contest.position, arm.chosen.name)
    if len(words := contest.syntax.words) == 3:
        score = nodes.Member(words[1].position, score, words[1])
    elif arm.chosen.type not in (NUMBER, UNKNOWN):
        message = (
            f"`{arm.chosen.name}` is {arm.chosen.type.spoken}, so name the field or value "
            f"to compare: `{contest.rule} NAME wins`"
        )
        scope.error("type", contest.syntax, message)
        return True
    contest.score = scope.expect(score, NUMBER, "what the answers are compared by")
    return True
