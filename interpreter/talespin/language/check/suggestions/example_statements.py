"""Writes the statements that may do what an attempt asks. The caller checks each of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from talespin.kernel.types import CARD, CARDS, NUMBER, SEAT, SEATS, ZONE
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.scope import Scope
from talespin.language.check.suggestions.attempts import (
    BY_CHANCE,
    EACH_RIVAL,
    EACH_SEAT,
    ONE_RIVAL,
    Attempt,
)
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote

Lines = list[str]

_MOST_SOURCES = 5


def examples(attempt: Attempt, scope: Scope) -> Iterator[Lines]:
    """The closest to the attempt come first."""
    action = attempt.action
    needs_seat = action and any(x.type == SEAT and _is_required(x) for x in action.given)
    seats = [attempt.seat] if attempt.seat or not needs_seat else []
    if needs_seat and not attempt.seat and action and action.given[0].name == "seat":
        seats.append("you")
    for seat in dict.fromkeys([*seats, ONE_RIVAL]):
        heads, name = _naming(seat, scope)
        heads = ["may:", *heads] if attempt.is_optional and not attempt.is_denial else heads
        if action and attempt.is_denial:
            rule = f"instead of {action.name} if who == {name or 'you'}: nothing"
            yield _under([*heads, "until end of turn:"], [rule])
        elif action:
            yield from (_under(heads, each) for each in _calls(attempt, action, name, scope))
        elif attempt.figure:
            yield _under(heads, _change(attempt, attempt.figure, name or "you"))


def _under(heads: Lines, body: Lines) -> Lines:
    """Each head opens a block inside the one before."""
    return _under(heads[:-1], [heads[-1], *(f"  {line}" for line in body)]) if heads else body


def _naming(seat: str | None, scope: Scope) -> tuple[Lines, str | None]:
    """The lines that give the seat a name, and that name."""
    everyone = "players" if "players" in scope.symbols.values else "seats"
    return {
        ONE_RIVAL: (["ask you:", "pick rival in opponents:"], "rival"),
        EACH_RIVAL: (["for rival in opponents:"], "rival"),
        EACH_SEAT: ([f"for seat in {everyone}:"], "seat"),
    }.get(seat or "", ([], seat))


def _is_required(parameter: sym.Parameter) -> bool:
    return not (parameter.default or parameter.is_doer or parameter.name == "narrated")


def _change(attempt: Attempt, figure: sym.Value | sym.Variable, seat: str) -> Lines:
    sign, amount = "-" if attempt.is_loss else "+", attempt.amount or 1
    if isinstance(figure, sym.Variable):
        return [f"set {seat}.{figure.name} {sign}= {amount}"]
    rule = f"modify {figure.name} if {figure.parameters[0].name} == {seat}: value {sign} {amount}"
    return _under(["until end of turn:"], [rule])


def _calls(attempt: Attempt, action: sym.Action, seat: str | None, scope: Scope) -> Iterator[Lines]:
    others = [x for x in action.given if x.type == SEAT and not x.is_doer]
    doer = next((x for x in action.given if x.is_doer), None)
    takes_cards = any(x.type in (CARD, CARDS, ZONE) and _is_required(x) for x in action.given)
    given: dict[str, str] = {}
    heads: Lines = []
    owner = "you" if {"your", "my"} & {*attempt.words} and not attempt.destination else None
    if seat and attempt.seat_receives and attempt.destination:
        given = {x.name: _zone(attempt.destination, seat) for x in action.given if x.type == ZONE}
    elif seat and others and not (attempt.seat and attempt.seat_acts):
        given[others[0].name] = seat
    elif seat and takes_cards and not attempt.seat_acts:
        owner = seat
    elif seat and doer and not takes_cards:
        given[doer.name] = seat
    elif seat:
        heads.append(f"for you in [{seat}]:")
    if (attempt.amount or 1) > 1 and not any(x.type in (NUMBER, CARDS) for x in action.given):
        heads.append(f"repeat {attempt.amount}:")
    for source in _sources(attempt, action, owner, scope) if takes_cards else [""]:
        yield _under(heads, _call(attempt, action, given, source, scope))


def _call(
    attempt: Attempt, action: sym.Action, given: dict[str, str], source: str, scope: Scope
) -> Lines:
    """`source` lists the cards that it may be done to."""
    words, before, choice = [action.name], [], ""
    for parameter in (x for x in action.given if x.name in given or _is_required(x)):
        is_first = parameter is action.given[0]
        if parameter.name in given:
            value = given[parameter.name]
        elif parameter.type == NUMBER and attempt.counts_things:
            value = (
                f"count({_zone(attempt.source or _usual_zone(scope), 'you')}{_of_kind(attempt)})"
            )
        elif parameter.type == NUMBER:
            value = str(attempt.amount or 1)
        elif parameter.type == CARD and (not is_first or "this" in attempt.words):
            value = "this"
        elif parameter.type in (CARD, CARDS) and attempt.is_from_top:
            is_several = parameter.type == CARDS and attempt.amount
            value = f"first({source}, {attempt.amount})" if is_several else f"first({source})"
        elif parameter.type == CARD and not BY_CHANCE.isdisjoint(attempt.words):
            value, before = "card", [f"let card = random {source}"]
        elif parameter.type == CARDS and action.result != CARD and (attempt.amount or 1) > 1:
            value, choice = "cards", f"{action.name} {attempt.amount} cards in {source}: "
        elif parameter.type == CARD or (parameter.type == CARDS and _wants_one(attempt, action)):
            value, choice = "card", f"{action.name} card in {source}: "
        elif parameter.type == ZONE and not is_first:
            value = _zone(attempt.destination or _usual_zone(scope), "you")
        elif parameter.type.is_enum:
            value = scope.symbols.enums[parameter.type.name][0]
        else:
            value = {SEAT: "you", SEATS: "[you]"}.get(parameter.type, source)
        words += filter(None, [parameter.preposition, value])
    words += ["at", attempt.end] if attempt.end else []
    return [*before, *_under(["ask you:"] if choice else [], [choice + " ".join(words)])]


def _wants_one(attempt: Attempt, action: sym.Action) -> bool:
    """An action that gives one card of a list does its own choosing."""
    is_one_of_a_kind = attempt.kind and {"a", "an"} & {*attempt.words}
    is_one = attempt.amount == 1 or "card" in attempt.words or is_one_of_a_kind
    return action.result != CARD and bool(is_one)


def _zone(zone: sym.Zone | None, seat: str) -> str:
    return "" if not zone else f"{seat}.{zone.name}" if zone.spec.per == "seat" else zone.name


def _of_kind(attempt: Attempt) -> str:
    return f" where it is {attempt.kind.name}" if attempt.kind else ""


def _usual_zone(scope: Scope) -> sym.Zone | None:
    zones = scope.symbols.zones
    return zones.get("hand") or next((each for each in zones if each.spec.per == "seat"), None)


def _sources(attempt: Attempt, action: sym.Action, owner: str | None, scope: Scope) -> list[str]:
    """Where the cards may come from: as the attempt says, or as the game's own scripts have it."""
    kind = _of_kind(attempt)
    if attempt.source and _can_use(action, attempt.source):
        return [_zone(attempt.source, owner or "you") + kind]
    usual = _zone(_usual_zone(scope), owner or "you") + kind
    if action.layer == 0 and any(each.type == ZONE for each in action.given):
        if owner or attempt.destination not in (None, _usual_zone(scope)):
            return [usual]
        return [f"deck{kind}", f"you.deck{kind}", usual]
    return [*_sources_in_use(action, owner, scope)[:_MOST_SOURCES], usual]


def _can_use(action: sym.Action, zone: sym.Zone) -> bool:
    """False if the `needs` of the action put its card in some zone, and never name this one."""
    needs = quote(action.needs.node) if action.needs else ""
    return " in " not in needs or zone.name in re.findall(r"\w+", needs)


def _sources_in_use(action: sym.Action, owner: str | None, scope: Scope) -> list[str]:
    """The lists from which scripts choose a card for this action, plainest and commonest first."""
    game, counts = scope.checker.game, Counter[str]()
    alike = [
        line
        for lines in game.cards.values()
        for line in lines
        if isinstance(line, typed.Ability) and line.symbol is scope.context.ability
    ]
    in_same_ability = set(trees.walk(alike))
    for arm in game.every(typed.Arm):
        calls = (x for x in trees.walk(arm.body) if isinstance(x, typed.ActionCall))
        firsts = (x.arguments[0] for x in calls if x.symbol is action)
        is_used = any(isinstance(x, typed.Name) and x.symbol is arm.chosen for x in firsts)
        if is_used and arm.source and not (arm.condition or arm.amount):
            text = re.sub(r"\bwho\b", "you", quote(arm.syntax.source))
            for part in trees.walk([arm.source]) if owner else ():
                is_seat = isinstance(part, typed.Name | typed.Call) and part.type in (SEAT, SEATS)
                if is_seat and isinstance(name := getattr(part, "syntax", None), nodes.Name):
                    text = re.sub(rf"\b{name.text}\b", owner or "", text)
            if not owner or re.search(rf"\b{owner}\b", text):
                counts[text] += 2 if arm in in_same_ability else 1
    return sorted(counts, key=lambda text: (" where " in text, -counts[text], len(text)))
