"""Warns of a card's rule or ability that can never work, because the card is never where it would.

The warning says where the card is instead, and what to write. There is none when in doubt:
- Cards are told apart by kind and abilities, and not by fields or names.
- A rule counts as alive if any card in the game could put its card where it works.
- Nothing is said in a game with a Python plugin's rules, of a card that another may turn into or
  borrow from, or once a very large set has used up the steps allowed.

A position that only a scenario's `given` arranges is not seen.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection, Iterable, Iterator, Sequence

from talespin.kernel.types import CARD, ZONE
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import zone_rules
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.builtins import REQUIRES
from talespin.language.check.card_places import conditions
from talespin.language.check.card_places.conditions import Place, Sort
from talespin.language.check.card_places.sets import Bodies, OutOfSteps, works_at
from talespin.language.check.card_places.solver import CardPlaces
from talespin.language.check.game import TypedGame
from talespin.language.check.lints import unused
from talespin.language.check.report import Report
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes

_STEPS = 600_000  # for a whole game; the standard one needs about a thirtieth for each sort of card
_MOST_ZONES = 4  # that a warning lists


def warn(flow: Flow, report: Report, scripts: Sequence[nodes.Script]) -> None:
    """Check the lines of these scripts. The game must have no errors."""
    game, sources = flow.game, {script.source for script in scripts}
    if any(rule.node.native for rule in game.symbols.rules):  # Python can move any card anywhere
        return
    unknown = _lent_to_other_cards(game)
    lines = [
        (card, line)
        for card in game.symbols.cards.values()
        for line in game.cards[card.name]
        if line.position.source in sources and card.face not in unknown
    ]
    bare = [
        card
        for card in game.symbols.cards.values()
        if card.position.source in sources and card.face not in unknown and _is_bare(game, card)
    ]
    if not (lines or bare):
        return
    bodies, run = Bodies(flow, _STEPS), unused.abilities_used(game, "run")
    follow = functools.cache(functools.partial(CardPlaces, bodies))
    # A line of a trusted script works, and so does one that asks no more of a like card.
    working = {
        _precondition(line, sort)
        for line, sort in bodies.owners.items()
        if line.position.source not in sources
    }
    with contextlib.suppress(OutOfSteps, RecursionError):
        for card in bare:
            if reason := _stays_in_the_box(follow(bodies.sorts[card.face]), card):
                report.warning("no-effect", card.position, f"this card is never used: {reason}")
        for card, line in lines:
            if _precondition(line, bodies.owners[line]) in working:
                continue
            if isinstance(line, typed.Rule):
                _rule(follow(bodies.sorts[card.face]), card, line, report)
            elif not report.has("no-effect", line.position) and (
                line.symbol is None or line.symbol.name in run
            ):
                _ability(follow(bodies.sorts[card.face]), card, line, report)


def _is_bare(game: TypedGame, card: sym.Card) -> bool:
    """Whether it has no rule or ability, and no script mentions it or its kind from a card file."""
    if game.symbols.layers[card.kind.layer].role != "cards" or game.cards[card.name]:
        return False
    kinds = {x.symbol.name for x in game.every(typed.Call) if isinstance(x.symbol, sym.Kind)}
    return card.kind.name not in kinds and card.face not in _named_faces(game)


def _named_faces(game: TypedGame) -> set[int]:
    """Those of the cards that some script names."""
    return {each.data for each in game.every(typed.Constant) if each.type is CARD}


def _precondition(line: typed.Ability | typed.Rule, sort: Sort) -> object:
    """What must be so for a line to work, as a key that lines with the same need share."""
    if isinstance(line, typed.Ability):
        return sort, line.symbol
    return line if line.in_zones or line.this in typed.locals_read([line.condition]) else sort


def _lent_to_other_cards(game: TypedGame) -> set[int]:
    """The faces that another card may show or have the abilities of, wherever that card is."""
    lending = game.hooks.get("modify abilities", ())
    transform = game.symbols.of_feature(game.symbols.actions, "transform")
    if not (lending or any(x.symbol is transform for x in game.every(typed.ActionCall))):
        return set()
    return _named_faces(game) | {
        card.face
        for card in game.symbols.cards.values()
        if "back_of" in card.given or any(x in lending for x in trees.walk(game.cards[card.name]))
    }


def _ability(found: CardPlaces, card: sym.Card, ability: typed.Ability, report: Report) -> None:
    if found.ever(lambda: found.get("run", ability.symbol or REQUIRES)) or _is_left_for_variants(
        found, card
    ):
        return
    if ability.symbol is None:
        reason = "no rule lets anyone play this card, and only playing it tests `requires`"
    else:
        name = ability.symbol.name
        advice = f"write a rule that does `run {name} of` the card"
        reason = f"no rule lets anyone play this card or use its `{name}`; "
        reason += _how_to_play(found.game, card) or advice
    message = f"this is never used: {_stays_in_the_box(found, card) or reason}"
    report.warning("no-effect", ability.position, message)


def _is_left_for_variants(found: CardPlaces, card: sym.Card) -> bool:
    """Whether the ruleset leaves a kind of its own in the box, as it may for a variant to use."""
    roles = [found.game.symbols.layers[each.layer].role for each in (card.kind, card)]
    return roles == ["ruleset", "cards"] and bool(_stays_in_the_box(found, card))


def _stays_in_the_box(found: CardPlaces, card: sym.Card) -> str:
    if _zones(found, found.anywhere()):
        return ""
    advice = "give the kind a parent that is dealt, or move them somewhere in `set_up`"
    return f"no rule takes {card.kind.name} cards out of `box`; {advice}"


def _how_to_play(game: TypedGame, card: sym.Card) -> str:
    """A ruleset may leave a value for new kinds to fill in: a zone for a card, which is `none`."""
    for value, versions in game.values.items():
        is_for_cards = value.layer and [x.type for x in value.parameters[:1]] == [CARD]
        result = versions[-1].result
        if is_for_cards and value.result is ZONE and result and conditions.is_none(result):
            test = f"{value.parameters[0].name} is {card.kind.name}"
            return f"say where it goes with `modify {value.name} if {test}: ZONE`"
    return ""


def _rule(found: CardPlaces, card: sym.Card, rule: typed.Rule, report: Report) -> None:
    if report.has("no-effect", rule.syntax.target.name.position):  # nothing does its action
        return
    if found.ever(
        lambda: any(works_at(rule, x) for way in _ways_to_apply(found, rule) for x in way)
    ):
        return
    if _is_left_for_variants(found, card):
        return
    ways = [*_ways_to_apply(found, rule)]
    is_particular = zone_rules.subject(rule) or {x[0] for x in ways} != found.anywhere()
    if not (is_particular or card.kind.stays_in_play or rule.in_zones):
        return  # it has a warning already, to which there is nothing to add
    reason = _stays_in_the_box(found, card) or (
        _elsewhere(found, rule, ways) if is_particular else _never_there(found, card, rule)
    )
    report.withdraw("no-effect", rule.position)
    report.warning("no-effect", rule.position, f"this can never apply: {reason}")


def _elsewhere(found: CardPlaces, rule: typed.Rule, ways: Sequence[tuple[Place, ...]]) -> str:
    """Why a rule that asks where its card is, or is about that card, never applies."""
    subject, target = zone_rules.subject(rule), rule.syntax.target
    places = {way[0] for way in ways}
    if subject and rule.timing == "after" and getattr(rule.symbol, "key", "") != "move":
        moves = found.get("moves made by", rule.symbol)
        if subject.name == "result":
            places = places & {end for _, end in moves} or places
        places |= {way[-1] for way in ways if way in moves}
    when = f"`{target}` is about it" if subject else "the `if` holds"
    if not _zones(found, places):
        return f"wherever the card can be, there is no time when {when}"
    where = _spelt(found, rule, places)
    return f"{_works(rule)}, and when {when} the card is in {where}; {_advice(found, rule, places)}"


def _never_there(found: CardPlaces, card: sym.Card, rule: typed.Rule) -> str:
    kind, places = card.kind.name, found.anywhere()
    if len(_zones(found, places)) <= _MOST_ZONES:
        where = f"{kind} cards are only ever in {_spelt(found, rule, places)}"
        return f"{_works(rule)}, and {where}; {_advice(found, rule, places)}"
    advice = "" if rule.in_zones else _how_to_play(found.game, card)
    where = f"no rule ever plays or puts {kind} cards there"
    return f"{_works(rule)}, and {where}; {advice or _advice(found, rule, places)}"


def _works(rule: typed.Rule) -> str:
    if rule.in_zones:
        return f"it works only `{rule.in_zones.syntax}`"
    return "it works only while its card is face up in play"


def _spelt(found: CardPlaces, rule: typed.Rule, places: Collection[Place]) -> str:
    """The zones, each with its facing if only that keeps the rule from working there."""
    names = []
    for zone in _zones(found, places):
        sides = (("up", False), ("down", True))
        facing = "".join(f" (face {x})" for x, other in sides if works_at(rule, Place(zone, other)))
        names.append(f"`{zone.name}`{facing}")
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _advice(found: CardPlaces, rule: typed.Rule, places: Collection[Place]) -> str:
    names = [each.name for each in _zones(found, places)]
    head = "while anywhere" if len(names) > _MOST_ZONES else f"while in {', '.join(names)}"
    return f"write `{head}:`" if rule.in_zones else f"put it under `{head}:`"


def _ways_to_apply(found: CardPlaces, rule: typed.Rule) -> Iterator[tuple[Place, ...]]:
    """Where the card can lie when its condition holds. For `after`, before the action and now."""
    subject, about = zone_rules.subject(rule), rule.symbol

    def may_hold(place: Place, *names: Local, **zones: sym.Zone | None) -> bool:
        case = found.case([rule.this, *names], place)
        case.zone_names = {x: zones[x.name] for x in rule.event if x.name in zones}
        return not rule.condition or case.assume(rule.condition, True)

    if subject is None or subject is rule.event[0] or (subject.name == "result" and rule.in_zones):
        yield from ((place,) for place in found.anywhere() if may_hold(place))
    elif subject.name == "result":
        places = found.later(found.get("result", about), about)
        yield from ((place,) for place in places if may_hold(place))
        subject = None
    if subject is None and rule.timing != "after":
        return
    # After an action, a card also hears it if it was one of the action's cards.
    cards = (x for x in rule.event if CARD in (x.type, x.type.element))
    for local in [subject] if subject else cards:
        names, starts = [local] * (local.type is CARD), found.get("heard", about, local.name)
        if local.name == "result" and rule.in_zones:
            yield from ((place,) for place in found.anywhere())
        elif isinstance(about, sym.Action) and about.key in ("move", "flip"):
            for start, end in found.get("each", about):
                now = found.later(frozenset([end]), about) if rule.timing == "after" else [start]
                zones = {"origin": start.zone, "destination": end.zone}
                yield from ((start, x) for x in now if may_hold(x, *names, **zones))
        else:
            earlier = about if rule.timing in ("after", "offer in") else ("before", about)
            for start in starts:
                now = found.later(frozenset([start]), earlier)
                yield from ((start, x) for x in now if may_hold(x, *names))


def _zones(found: CardPlaces, places: Iterable[Place]) -> Collection[sym.Zone]:
    """In the order of their declarations, and leaving out the box."""
    zones, used = found.game.symbols.zones, {each.zone for each in places}
    return [each for each in zones if each in used and each is not zones["box"]]
