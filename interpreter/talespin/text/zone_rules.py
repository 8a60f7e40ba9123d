"""Words the `while in ZONE:` that a card's rule is under."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from talespin.kernel.types import CARD, CARDS, FLAG, SEAT, ZONE
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check.analysis import zone_rules
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes
from talespin.text import english, expressions, filters, rules, statements
from talespin.text.context import Context


def worded(outer: Context, rule: typed.Rule, card: Sequence[typed.Node]) -> str:
    """The rule with its heading. `card` is all the lines of its card."""
    assert rule.in_zones
    zones, is_up = rule.in_zones.zones, rule.in_zones.is_up
    laid = _laid_in(card)
    is_unseen = is_up is False or all(x.spec.visibility != "public" or x in laid for x in zones)
    heading, who = _heading(outer.inside(rule), rule), zone_rules.who(rule)
    if all(map(zone_rules.is_shared, zones)) and not _gives_control(card):
        if rule.you in typed.locals_read([rule]):
            is_doer = who and not rule.window
            heading += ", for each player" if is_doer else ", for the player whose turn it is"
            rule = _for_its_seat(rule, who) if who and is_doer else rule
    elif who and rule.timing == "offer in" and is_unseen:
        rule = _for_its_seat(rule, who)
    return f"{heading}: {statements.sentences([rules.rule(outer, rule)])}"


def _heading(context: Context, rule: typed.Rule) -> str:
    assert rule.in_zones
    at, you = rule.syntax, typed.Name(rule.syntax, SEAT, rule.you)
    zones = [typed.Call(at, ZONE, x, [you] * (x.spec.per == "seat")) for x in rule.in_zones.zones]
    facing = ""
    if rule.in_zones.is_up is not None:
        cards = typed.Call(at, CARDS, builtins.CARDS_OF, zones[:1])
        words = (
            filters.items(context, cards).facing if len(zones) == 1 else ("face-up", "face-down")
        )
        facing = words[not rule.in_zones.is_up].replace("face-", "face ")
    if not rule.in_zones.syntax.names:
        return f"While this card is {facing}" if facing else "Wherever this card is"
    places = [_place(context, each) for each in zones]
    return english.spaced("While this card is", facing, english.series(places, "or"))


def _place(context: Context, zone: typed.Call) -> str:
    name = expressions.term(context, zone).text
    group = filters.items(context, typed.Call(zone.syntax, CARDS, builtins.CARDS_OF, [zone]))
    return group.place if group.place.endswith(name) else f"in {name}"


def _laid_in(card: Sequence[typed.Node]) -> list[object]:
    """The zones in which the card puts itself face down."""
    return [
        getattr(node.arguments[1], "symbol", None)
        for line in card
        if isinstance(line, typed.Rule | typed.Ability)
        for node in trees.walk([line])
        if isinstance(node, typed.ActionCall) and zone_rules.lays_face_down(node, line.this)
    ]


def _gives_control(card: Sequence[typed.Node]) -> bool:
    targets = (x.target for x in trees.walk(card) if isinstance(x, typed.Set))
    return any(getattr(x, "symbol", None) is builtins.MEMBERS[CARD]["controller"] for x in targets)


def _for_its_seat(rule: typed.Rule, who: Local) -> typed.Rule:
    """With the test `who == you`, which the script did not need to write."""
    if any(zone_rules.equated(x, who, rule.you) for x in typed.operands(rule.condition)):
        return rule
    at = rule.syntax
    seats = [typed.Name(nodes.Name(at.position, x.name), SEAT, x) for x in (who, rule.you)]
    test = typed.Call(at, FLAG, builtins.EQUAL, seats)
    both = typed.Call(at, FLAG, builtins.AND, [test, rule.condition]) if rule.condition else test
    return dataclasses.replace(rule, condition=both)
