"""Why `can(...)` or `meets_requirements(...)` is false: the window, `if` or statement at fault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from talespin.explain.evaluation import Known, Names, Unknowable
from talespin.explain.reasons import Reason
from talespin.kernel.abilities import Selector
from talespin.kernel.api import Hidden
from talespin.kernel.types import CARD
from talespin.language.check import cards
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote
from talespin.loading.game import Game
from talespin.text import window_text

if TYPE_CHECKING:
    from talespin.explain.conditions import Inquiry


def untestable(inquiry: Inquiry, call: nodes.Apply, at: Names) -> list[Reason]:
    """Nothing for a function that is not about abilities."""
    function, arguments = call.function.text, call.arguments
    if function == "meets_requirements":
        return _requirements(inquiry, inquiry.compute(arguments[0], at, CARD), at["you"])
    if function not in ("can", "has"):
        return []
    ability, card = quote(arguments[0]), inquiry.compute(arguments[1], at, CARD)
    selector = inquiry.compute(arguments[2], at).value if arguments[2:] else 0
    return _ability(inquiry, ability, card, at["you"], selector)


def _switched_off(inquiry: Inquiry, card: Known, you: Known) -> list[Reason]:
    position = inquiry.face(card.value).position
    test = nodes.Member(position, nodes.Name(position, "this"), nodes.Name(position, "switched_on"))
    return inquiry.unmet(test, Names(0, {"this": card, "you": you}))


def _requirements(inquiry: Inquiry, card: Known, you: Known) -> list[Reason]:
    tests = [
        (line.node.condition, Names(line.layer, {"this": card, "you": you}))
        for line in inquiry.face(card.value).lines
        if isinstance(line.node, nodes.Requirement)
    ]
    unmet = inquiry.without(card.value).first_unmet(tests)
    return _switched_off(inquiry, card, you) or _headed("`requires` line is not met", unmet)


def _headed(what: str, reasons: Sequence[Reason]) -> list[Reason]:
    if not any(each.certain for each in reasons):
        return list(reasons)
    return [Reason(f"Its {what}.", None, reasons)]


def _ability(
    inquiry: Inquiry, name: str, card: Known, you: Known, selector: Selector
) -> list[Reason]:
    face = inquiry.face(card.value)
    lines = [
        line
        for line in face.lines
        if isinstance(line.node, nodes.Ability) and line.node.name.text == name
    ]
    if not lines:
        return [Reason(f"{face.name} has no `{name}` ability.", face.position)]
    fitting = [line for line in lines if selector in cards.selectors(line.node)]
    if not fitting:
        text = "It is the wrong moment."
        if not inquiry.symbols.abilities[name].timed:
            text = f"It has no `{name} {selector}`."
        elif selector:
            now = window_text(inquiry.game, str(selector))
            text = f"It is the wrong moment: you can now use only what works {now}."
        return [Reason(text, None, moments(inquiry.game, [line.node for line in lines]))]
    if off := _switched_off(inquiry, card, you):
        return off
    inquiry, found = inquiry.without(card.value), []
    for line in fitting:
        at, node = Names(line.layer, {"this": card, "you": you}), line.node
        unmet = inquiry.unmet(node.condition, at) if node.condition else []
        if any(each.certain for each in unmet):
            found += _headed(f"`{name}` has a condition that is not met", unmet)
        else:
            impossible = list(_impossible(inquiry, node.body, at))
            certain = [each for each in impossible if each.certain]
            found += _headed(f"`{name}` cannot be done in full", certain) or unmet or impossible
    return found


def moments(game: Game, abilities: Sequence[nodes.Ability]) -> list[Reason]:
    """When each of these can be used, for those that are timed."""
    found = []
    for ability in abilities:
        name = ability.name.text
        whens = [window_text(game, window.text) for window in ability.windows]
        if game.symbols.abilities[name].timed and not whens:
            whens = ["in ordinary play, and not as a response"]
        found += [Reason(f"Its `{name}` works {when}.", ability.position) for when in whens]
    return found


def _impossible(inquiry: Inquiry, body: nodes.Block, at: Names) -> Iterator[Reason]:
    """As in the game, a statement is taken on trust if it uses what an earlier one decides."""
    for statement in body:
        call = statement.value if isinstance(statement, nodes.Let) else statement
        position = statement.position
        written = position.source.line(position.line)[position.column - 1 :].strip(" :")
        try:
            with suppress(Unknowable):
                if isinstance(call, nodes.Call) and (reasons := _needs(inquiry, call, at)):
                    certain = any(each.certain for each in reasons)
                    verdict = "is not possible" if certain else "may not be possible"
                    yield Reason(f"`{written}` {verdict}.", position, reasons, certain)
                elif isinstance(statement, nodes.Ask):
                    yield from _no_choice(inquiry, statement, at)
        except Hidden:
            text = f"It may turn on `{written}`, which cannot be told from what you see."
            yield Reason(text, position, certain=False)
        if isinstance(statement, nodes.Let):
            at = inquiry.after([statement], at)
        for each in nodes.walk([statement]):
            if isinstance(each, nodes.Set):
                at = at.less(quote(each.target))


def _needs(inquiry: Inquiry, call: nodes.Call, at: Names) -> list[Reason]:
    action = inquiry.symbols.actions.get(call.verb.text, at.layer)
    if action is None or action.needs is None:
        return []
    given: dict[str | None, nodes.Expression | None] = {None: call.first}
    given.update((each.preposition.text, each.value) for each in call.arguments)
    written = {each.name: given.get(each.preposition) for each in action.given}
    bound = inquiry.arguments(action, written, at).bound
    inner = Names(action.needs.layer, {"this": at["this"], "cause": at["this"], **bound})
    return inquiry.unmet(action.needs.node, inner)


def _no_choice(inquiry: Inquiry, ask: nodes.Ask, at: Names) -> Iterator[Reason]:
    if ask.otherwise or any(getattr(t.words[0], "text", "") == "optionally" for t in ask.traits):
        return
    who = inquiry.compute(ask.seat, at)
    refusals = [(arm, inquiry.refusals(arm, at, who)) for arm in ask.arms]
    verdicts = [reasons for _, refused in refusals for _, reasons in refused]
    if not all(verdicts):
        return
    if not all(any(each.certain for each in reasons) for reasons in verdicts):
        raise Hidden
    for arm, refused in refusals:
        because = [each for _, reasons in refused for each in reasons]
        among = ""
        if arm.source:
            among = f" among `{quote(arm.source)}`"
            among += f" with `{quote(arm.condition)}`" if arm.condition else ""
            because = [each for each in because if each.names_a_rule]
            because = because or inquiry.emptiness(arm.source, at)
        yield Reason(f"There is nothing to `{arm.label.text}`{among}.", arm.position, because[:1])
