"""Why `can(...)` or `meets_requirements(...)` is false: the window, `if` or statement at fault."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from talespin import limits
from talespin.explain import lists
from talespin.explain.evaluation import Locals, Unknowable
from talespin.explain.reasons import Reason
from talespin.explain.wording import sentence
from talespin.kernel.api import Hidden, ability_sources
from talespin.kernel.types import CARD, FLAG, SEAT
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import feasibility
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.declarations import cards
from talespin.language.syntax import nodes
from talespin.loading.game import Game
from talespin.text import context_of, english, window_text
from talespin.text.terms import Group

if TYPE_CHECKING:
    from talespin.explain.conditions import Explainer


def unusable(explainer: Explainer, call: typed.Call, at: Locals) -> list[Reason]:
    """Why the call is false. The list is empty if the function is not about abilities."""
    if call.symbol is FUNCTIONS["meets_requirements"]:
        card, you = (explainer.compute(each, at) for each in call.arguments)
        lines = abilities_of(explainer.game, explainer.face(card).name, None)
        tests = [(x.condition, {x.this: card, x.you: you}) for x in lines if x.condition]
        return _switched_off(explainer, card) or explainer.without(card).first_unmet(tests)
    match call.arguments:
        case [typed.Word(_, _, sym.Ability() as ability), *others]:
            card, *rest = (explainer.compute(each, at) for each in others)
            if call.symbol not in (FUNCTIONS["can"], FUNCTIONS["has"]):
                return []
            you = rest.pop() if call.symbol is FUNCTIONS["can"] else 0
            return _ability(explainer, ability, card, you, rest[0] if rest else 0)
    return []


def abilities_of(game: Game, card: str, *kinds: sym.Ability | None) -> list[typed.Ability]:
    lines = game.compiled.typed.cards[card]
    return [each for each in lines if isinstance(each, typed.Ability) and each.symbol in kinds]


def _switched_off(explainer: Explainer, card: int) -> list[Reason]:
    position, value = explainer.face(card).position, explainer.symbols.values["switched_on"]
    syntax = nodes.Member(position, nodes.Name(position, "this"), nodes.Name(position, value.name))
    call = typed.Call(syntax, FLAG, value, [typed.Constant(syntax, CARD, card)])
    return explainer.unmet(call, {})


def _ability(
    explainer: Explainer, ability: sym.Ability, card: int, you: int, selector: int | str
) -> list[Reason]:
    face, name = explainer.face(card), ability.name
    sources = ability_sources(explainer.state, card, name)
    noun = explainer.wording.phrases.ability(ability)
    if not (lines := [x for each in sources for x in abilities_of(explainer.game, each, ability)]):
        verb = "has lost its" if abilities_of(explainer.game, face.name, ability) else "has no"
        return [
            Reason(f"{face.name} {verb} {noun}{' to use now' * bool(selector)}.", face.position)
        ]
    fitting = [line for line in lines if selector in cards.selectors(line.syntax)]
    if not fitting:
        text = "It is the wrong moment."
        if not ability.timed:
            text = f"It has no {noun} for {english.indefinite(str(selector))}."
        elif selector:
            now = window_text(explainer.game, str(selector))
            text = f"It is the wrong moment: you can now use only what works {now}."
        return [Reason(text, None, timings(explainer.game, lines))]
    if off := _switched_off(explainer, card):
        return off
    explainer, found = explainer.without(card), []
    for line in fitting:
        at = {line.this: card, line.you: you}
        unmet = explainer.unmet(line.condition, at) if line.condition else []
        if any(each.certain for each in unmet):
            found += unmet
        else:
            impossible = list(_impossible(explainer, line, at))
            if certain := [each for each in impossible if each.certain]:
                found.append(Reason(f"Its {noun} cannot be carried out in full.", None, certain))
            else:
                found += unmet or impossible
    return found


def timings(game: Game, abilities: Sequence[typed.Ability]) -> list[Reason]:
    """When each of these can be used, for those that are timed."""
    found: dict[str, Reason] = {}
    for ability in abilities:
        if ability.symbol and ability.symbol.timed:
            whens = [window_text(game, window.text) for window in ability.syntax.windows]
            noun = context_of(game).phrases.ability(ability.symbol)
            for when in whens or ["in ordinary play, and not as a response"]:
                text = f"Its {noun} works {when}."
                found.setdefault(text, Reason(text, ability.position))
    return [*found.values()]


def _impossible(explainer: Explainer, ability: typed.Ability, at: Locals) -> Iterator[Reason]:
    """Why the ability cannot be done in full, by the same steps as the game's own test."""
    for step in feasibility.steps(ability.body, explainer.typed.edition, ability.receives):
        position = next((x for x in ability.body if step in trees.children(x)), step).position
        try:
            with suppress(Unknowable):
                if isinstance(step, typed.Let):
                    at = explainer.after([step], at)
                elif isinstance(step, typed.Ask):
                    yield from _no_choice(explainer, step, at)
                elif reasons := _needs(explainer, step, at, at[ability.this]):
                    certain = any(each.certain for each in reasons)
                    verb = "cannot" if certain else "may not be able to"
                    text = sentence(explainer.wording.unable(step, at, verb))
                    yield Reason(text, position, reasons, certain)
        except Hidden:
            yield Reason("It may depend on cards that you cannot see.", position, certain=False)


def _needs(explainer: Explainer, call: typed.ActionCall, at: Locals, cause: int) -> list[Reason]:
    action = explainer.typed.actions[call.symbol]
    assert action.needs
    given = explainer.passed(
        (action.parameters[x.name] for x in call.symbol.given), call.arguments, at
    )
    inner = explainer.after(action.derived, {action.cause: cause, **given})
    return explainer.reworded(call, at, explainer.unmet(action.needs, inner))


def _no_choice(explainer: Explainer, ask: typed.Ask, at: Locals) -> Iterator[Reason]:
    asked = explainer.compute(ask.seat, at)
    if ask.each is None:
        yield from _no_choice_for(explainer, ask, at, asked)
        return
    is_certain = True
    for who in dict.fromkeys(asked):
        try:
            if reasons := list(_no_choice_for(explainer, ask, {**at, ask.each: who}, who)):
                lacks = explainer.wording.known(who, SEAT).does("have", "none").yes
                yield Reason(f"Every seat asked needs a choice, and {lacks}.", None, reasons)
                return
        except Hidden:
            is_certain = False
    if not is_certain:
        raise Hidden


def _no_choice_for(explainer: Explainer, ask: typed.Ask, at: Locals, who: int) -> Iterator[Reason]:
    refusals = [(arm, list(explainer.refusals(arm, at, who))) for arm in ask.arms]
    needed = {arm: _fewest(explainer, arm, at) for arm in ask.arms}
    offered = [arm for arm, refused in refusals if refused.count([]) >= needed[arm]]
    no_set = [arm for arm in offered if not _has_a_set(explainer, arm, at, dict(refusals)[arm])]
    if len(offered) - len(no_set) >= (ask.modes or [1])[0]:
        return
    refusals = [(arm, refused) for arm, refused in refusals if arm not in offered]
    for arm, refused in refusals:
        if sum(not any(x.certain for x in reasons) for reasons in refused) >= needed[arm]:
            raise Hidden
    wording = explainer.wording
    for arm in no_set:
        assert arm.amount
        assert arm.amount.test
        assert arm.source
        among, test = wording.items(arm.source, at).term.text, wording.claim(arm.amount.test, at)
        yield Reason(sentence(f"no choice among {among} is such that {test.yes}"), arm.position)
    for arm, refused in refusals:
        because = [each for reasons in refused for each in reasons]
        if arm.source is None:
            yield Reason(sentence(f"you cannot {wording.choice(arm.label)}"), arm.position, because)
            continue
        rules = [each for each in because if each.names_a_rule][:1]
        if not refused:
            yield from lists.none_among(explainer, arm.source, at, arm)
        elif arm.condition and arm.item not in typed.locals_read([arm.condition]):
            yield from because[:1] or [
                _too_few(wording.offered(arm, at), arm, refused, needed[arm])
            ]
        elif rules and [] not in refused:
            yield Reason("Nothing is left that may be chosen.", arm.position, rules)
        else:
            yield _too_few(wording.offered(arm, at), arm, refused, needed[arm])


def _too_few(group: Group, arm: typed.Arm, refused: list[list[Reason]], needed: int) -> Reason:
    if found := refused.count([]):
        text = f"it takes {needed} {group.noun(True)}, and finds only {found}"
    else:
        text = f"there is no {group.noun(False)}"
    return Reason(sentence(text), arm.position)


def _has_a_set(
    explainer: Explainer, arm: typed.Arm, at: Locals, refused: Sequence[Sequence[Reason]]
) -> bool:
    """Whether some of the items that are not `refused` meet any condition on the whole set."""
    amount = arm.amount
    if not (amount and amount.test and amount.candidate and arm.source):
        return True
    pairs = zip(explainer.candidates(arm.source, at), refused, strict=True)
    items = [item.value for (item, _), reasons in pairs if not reasons]
    least = len(items) if amount.is_all else max(_fewest(explainer, arm, at), 0)
    most = explainer.compute(amount.most, at) if amount.most else len(items)
    sizes = range(least, least + 1 if amount.is_exact else min(most, len(items)) + 1)
    sets = (list(each) for size in sizes for each in itertools.combinations(items, size))
    return any(
        explainer.compute(amount.test, {**at, amount.candidate: each})
        for each in itertools.islice(sets, limits.COMBINATIONS)
    )


def _fewest(explainer: Explainer, arm: typed.Arm, at: Locals) -> int:
    """How many things an arm needs in order to be offered."""
    if not arm.amount or arm.amount.is_all:
        return 1
    least = int(explainer.compute(arm.amount.least, at)) if arm.amount.least else 0
    is_conditional = arm.condition and arm.item not in typed.locals_read([arm.condition])
    if is_conditional and arm.condition and explainer.unmet(arm.condition, at):
        return max(least, 1)
    return least
