"""Explains why the current decision does not offer a card."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress

from talespin.explain import abilities, lists
from talespin.explain.conditions import Explainer
from talespin.explain.evaluation import Known, Locals, Unknowable
from talespin.explain.reasons import Reason
from talespin.explain.wording import sentence
from talespin.kernel import api, search, selections
from talespin.kernel.state import State
from talespin.kernel.types import CARD, SEAT
from talespin.language import trees
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.loading.game import Game
from talespin.text import english

_MOST_GUESSED = 2  # of the names in one arm
_MOST_RULED_OUT = 3


def why(game: Game, state: State, name: str) -> Reason:
    """Why the deciding seat cannot choose the card of this name, or else that it can."""
    decision, program = state.decision, state.program
    assert decision, "there is no decision to ask about"
    seat = program.seat_named(decision.seat)
    named = {card: api.Card(state, card) for card in api.all_cards(state, name)}
    copies = [card for card, each in named.items() if each.zone and each.is_known_to(seat)]

    def nearness(card: int) -> tuple[int, ...]:
        zone = program.zones[slot := named[card].zone]
        return zone.owner != seat, not (zone.owner or zone.in_play), slot, named[card].place

    copies.sort(key=nearness)
    explainer = Explainer(game, api.seen_by(state, seat), seat)
    timings = abilities.timings(game, abilities.abilities_of(game, name, *game.symbols.abilities))

    on_offer = {choice: api.offered_card(state, choice) for choice in decision.choices}
    if offered := [choice for choice, card in on_offer.items() if card in copies]:
        labels = dict.fromkeys(choice.label for choice in offered)
        ways = [_choosing(explainer, each, copies[0], len(labels) == 1) for each in labels]
        is_used = any(choice.label in game.symbols.abilities for choice in offered)
        return Reason(
            f"You can {english.series(ways, 'or')} now.", None, [] if is_used else timings
        )
    if isinstance(decision, selections.Unfinished):
        picked = decision.selection.chosen if decision.selection.kind is CARD else ()
        if not set(copies).isdisjoint(picked):
            return Reason(f"You have already chosen {name}.")
    if not copies:
        return Reason(f"{name} is not among the cards that you can see.")

    asks, arms, at = question(game, state)
    cards, zones = [Known(each, CARD) for each in copies], {named[card].zone for card in copies}
    nearby = {
        x.label for x, card in on_offer.items() if card and api.Card(state, card).zone in zones
    }
    reasons = [(arm, _refusal(explainer, state, arm, at, cards)) for arm in arms]
    reasons += _own_offers(explainer, name, asks, at, seat, copies)
    refused = [(arm.label, because) for arm, because in reasons if because]
    found = [
        Reason(
            f"You cannot {_choosing(explainer, label, copies[0], not refused[1:])} now.", None, x
        )
        for label, x in refused
    ]
    if found:
        return (
            found[0] if len(found) == 1 else Reason(f"You cannot choose {name} now.", None, found)
        )
    if nearby:
        return Reason(f"{name} is not one of the cards that this choice is about.", None, timings)
    place = _place(explainer, named[copies[0]].zone)
    text = f"{name} is {place}, and this decision takes no card from there."
    return Reason(text, None, timings)


def why_no_choice(game: Game, state: State, label: str) -> Reason:
    """Why the decision has no choice with this label."""
    assert state.decision
    seat = state.program.seat_named(state.decision.seat)
    explainer, because = Explainer(game, api.seen_by(state, seat), seat), list[Reason]()
    _, arms, at = question(game, state)
    if not (arms := [arm for arm in arms if arm.label == label]):
        return Reason(f'This decision does not offer "{english.words(label)}".')
    for arm in arms:
        with suppress(api.Hidden, Unknowable):
            because += _all_ruled_out(explainer, arm, at)
    return Reason(f'You cannot choose "{english.words(label)}" now.', None, because)


def _all_ruled_out(explainer: Explainer, arm: typed.Arm, at: Locals) -> list[Reason]:
    refusals = explainer.refusals(arm, at, explainer.seat)
    if arm.source is None:
        return next(refusals)
    found = {
        text: Reason(text, None, reasons)
        for (item, _), reasons in zip(explainer.candidates(arm.source, at), refusals, strict=True)
        if reasons and (text := sentence(f"{explainer.spell(*item)} is ruled out"))
    }
    return [*found.values()][:_MOST_RULED_OUT] or lists.emptiness(explainer, arm.source, at)


def _place(explainer: Explainer, slot: int) -> str:
    zone = explainer.state.program.zones[slot]
    name = english.words(zone.spec.name)
    is_noun = not re.fullmatch(r".{3,}(ed|ing)|taken|aside", name)
    name = name if is_noun else f"{name} cards"
    place = explainer.wording.known(zone.owner, SEAT).owning(name) if zone.owner else f"the {name}"
    return f"{'in' if is_noun else 'among'} {place}"


def _choosing(explainer: Explainer, label: str, card: int, is_only: bool) -> str:
    """Word a choice, as in `block with Swoop`. A label with no phrase is left out if alone."""
    if is_only and not explainer.wording.phrases.get("choice", label):
        return f"choose {explainer.spell(card, CARD)}"
    return explainer.wording.choice(label, Known(card, CARD))


def question(game: Game, state: State) -> tuple[list[typed.Ask], list[typed.Arm], Locals]:
    """The `ask` under way, its arms, and those of their names whose values are known."""
    assert state.decision
    seat, cause = state.program.seat_named(state.decision.seat), state.decision.cause
    asks = asks_under_way(game.compiled.typed, state)
    arms = _arms(game.compiled.typed, asks)
    given = {"you": seat, "who": seat, "this": cause, "cause": cause}
    at = {x: given[x.name] for x in typed.locals_read(arms) if x.name in given and not x.position}
    return asks, arms, at | {ask.each: seat for ask in asks if ask.each}


def _refusal(
    explainer: Explainer, state: State, arm: typed.Arm, at: Locals, cards: Sequence[Known]
) -> list[Reason]:
    """Why an arm passes over these copies of a card, if it looks at them at all."""
    if arm.source is None or arm.item is None or arm.item.type != CARD:
        return []
    found = [
        _left_out(explainer, arm, each, cards) for each in _completed(explainer, state, arm, at)
    ]
    is_agreed = found and all(each == found[0] for each in found)
    reasons = found[0] if is_agreed else _left_out(explainer, arm, at, cards)
    gaps = {"who": Known(explainer.seat, SEAT), "card": cards[0]}
    return explainer.wording.reworded(("refusal", arm.label), gaps, reasons)


def _left_out(
    explainer: Explainer, arm: typed.Arm, at: Locals, cards: Sequence[Known]
) -> list[Reason]:
    assert arm.source
    with suppress(api.Hidden, Unknowable):
        for reasons in explainer.refusals(arm, at, explainer.seat, cards):
            return reasons
    return lists.absence(explainer, cards[0], typed.unfiltered(arm.source)[0], at)


def _completed(explainer: Explainer, state: State, arm: typed.Arm, at: Locals) -> list[Locals]:
    """Each way to fill in the names that only the paused script has, and that fits the choices.

    They are worked out, and not read from the script's frame, since one may hold a secret.
    """
    assert state.decision
    for name in trees.walk([arm.source, arm.condition]):
        if isinstance(name, typed.Name) and name.definition and name.symbol not in at:
            with suppress(api.Hidden, Unknowable):
                at = {**at, name.symbol: explainer.compute(name.definition, at)}
    read = typed.locals_read([arm.source, arm.condition])
    missing = [each for each in read if each not in at and each is not arm.item]
    if not missing or len(missing) > _MOST_GUESSED or arm.amount:
        return [at]
    choices = (each for each in state.decision.choices if each.label == arm.label)
    offered = {explainer.spell(api.offered_card(state, each), CARD) for each in choices}
    program, fitting = state.program, list[Locals]()
    ranges: list[Sequence[object]] = [
        program.seats if x.type == SEAT else [*program.enums.get(x.type.name, ())] for x in missing
    ]
    for values in itertools.product(*ranges):
        guess = {**at, **dict(zip(missing, values, strict=True))}
        with suppress(api.Hidden, Unknowable):
            assert arm.source
            items = (item for item, _ in explainer.candidates(arm.source, guess))
            pairs = zip(items, explainer.refusals(arm, guess, explainer.seat), strict=True)
            if {explainer.spell(*item) for item, refused in pairs if not refused} == offered:
                fitting.append(guess)
    return fitting or [at]


def _own_offers(
    explainer: Explainer,
    name: str,
    asks: Sequence[typed.Ask],
    at: Locals,
    seat: int,
    copies: Sequence[int],
) -> list[tuple[typed.Arm, list[Reason]]]:
    """Why the card's offers under `while in ZONE:` add nothing to this decision."""
    joined, found = [each.takes_offers for each in asks], []
    for rule in explainer.typed.cards[name]:
        if not (isinstance(rule, typed.Rule) and rule.in_zones and rule.symbol in joined):
            continue
        in_force = explainer.call(api.listening, rule.hook)
        own = [x for x in in_force if x.this in copies and x.rule.position == rule.position]
        for arm in (each for each in rule.arms if each.source is None):
            zones = english.series([english.words(x.name) for x in rule.in_zones.zones], "or")
            facing = {None: "", True: " face up", False: " face down"}[rule.in_zones.is_up]
            text = sentence(f"it works only while it is{facing} in the {zones}")
            because = [Reason(text, rule.in_zones.position)]
            if own:
                this, you = own[0].this, own[0].you or seat
                inner = {**at, rule.this: this, rule.you: you, rule.event[0]: seat}
                tests = [(each, inner) for each in (rule.condition, arm.condition) if each]
                because = explainer.forbidding(arm.label, seat, Known(this, CARD))
                because = because or explainer.first_unmet(tests)
            found.append((arm, because))
    return found


def asks_under_way(game: TypedGame, state: State) -> list[typed.Ask]:
    """The `ask` under way, if it is a script's."""
    assert state.decision
    asks, position = game.every(typed.Ask), search.position(state)
    found = [each for each in asks if each.position == position]
    if not found and state.decision.secret:
        # The kernel's actions may be inlined, which leaves the question of a window no frame.
        found = [x for x in asks if x.takes_offers is game.symbols.actions["respond"]][-1:]
    return found


def _arms(game: TypedGame, asks: Sequence[typed.Ask]) -> list[typed.Arm]:
    """The asks' own arms, and those that standing rules offer into them."""
    joined = [each.takes_offers for each in asks if each.takes_offers]
    offers = [rule for rule in game.rules if rule.symbol in joined]
    return [*(arm for ask in asks for arm in ask.arms), *(x for rule in offers for x in rule.arms)]
