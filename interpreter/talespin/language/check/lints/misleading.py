"""Warns of expressions that are valid, but do something other than what they seem to say."""

from __future__ import annotations

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check.analysis import zone_rules
from talespin.language.check.analysis.value_flow import PRINTED, Flow
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax.unparser import quote

_COMPARING = (builtins.EQUAL, builtins.NOT_EQUAL, builtins.IN, builtins.NOT_IN, builtins.WITHOUT)
_OF_A_REAL_CARD = [builtins.MEMBERS[CARD][x] for x in ("zone", "place", "faceup", "controller")]
_BY_PLACE = [builtins.INDEX, *map(FUNCTIONS.get, ("count", "first", "last", "all_but_first"))]


def warn(game: TypedGame, report: Report) -> None:
    if report.errors:
        return
    _seatless_rules(game, report)
    calls = game.every(typed.Call)
    in_checks = set(trees.walk(game.checks))  # which often go through `printed_cards`
    if any(call.symbol in PRINTED and call not in in_checks for call in calls):
        _printed_cards(Flow(game), report)
    if game.every(typed.Departure):
        _never_in_play(game, report)
    if any(map(_joins_lists, calls)):
        _joined_lists(Flow(game), report)


def _never_in_play(game: TypedGame, report: Report) -> None:
    """`until this leaves play`, on a card that is put away as soon as it has been played."""
    for name, lines in game.cards.items():
        kind = game.symbols.cards[name].kind
        if kind.stays_in_play or any(map(_may_enter_play, trees.walk(lines))):
            continue
        for node in trees.walk(lines):
            if isinstance(node, typed.Departure) and _is_this(node.card):
                message = (
                    f"a card of the kind `{kind.name}` does not stay in play, so this comes to "
                    "nothing; name another card, or a moment such as `end of turn`"
                )
                report.warning("no-effect", node.position, message)


def _is_this(node: object) -> bool:
    return isinstance(node, typed.Name) and node.symbol.name == "this"


def _may_enter_play(node: object) -> bool:
    return isinstance(node, typed.ActionCall) and any(map(_is_this, node.arguments[:1]))


def _seatless_rules(game: TypedGame, report: Report) -> None:
    """In a zone that belongs to no seat, `who == you` narrows nothing."""
    for lines in game.cards.values():
        for rule in (x for x in lines if isinstance(x, typed.Rule) and x.in_zones):
            zones = rule.in_zones.zones if rule.in_zones else ()
            shared = next(filter(zone_rules.is_shared, zones), None)
            if not shared or zone_rules.subject(rule) or zone_rules.gives_control(game, shared):
                continue
            for test in typed.operands(rule.condition):
                if zone_rules.equated(test, zone_rules.who(rule), rule.you):
                    message = (
                        f"in `{shared.name}`, which belongs to no seat, `you` is whoever acts, so "
                        "this is always true there; leave it out, or name only a seat's zones"
                    )
                    report.warning("misleading", test.position, message)


def _printed_cards(flow: Flow, report: Report) -> None:
    """A card as printed is in no zone, and equals none of its copies."""

    def is_printed(node: typed.Expression) -> set[bool]:
        return {getattr(each, "symbol", None) in PRINTED for each in flow.cards(node)}

    def complain(node: typed.Expression, at: typed.Node, result: str, advice: str) -> None:
        if not any(_in_same_file(each, at) for each in flow.cards(node)):
            return
        # The item of a list before a dot has the syntax of the whole, as in `printed_cards.zone`.
        written = node.syntax.subject if node.syntax is at.syntax else node.syntax
        what = f"`{quote(written)}` is a card as printed, and not any copy in the game"
        report.warning("misleading", at.position, f"{what}, so {result}; {advice}")

    find = 'find a copy with `first(ZONE where it.name == "...")`'
    for call in flow.game.every(typed.Call):
        kinds = [is_printed(each) for each in call.arguments if call.symbol in _COMPARING]
        if {True} in kinds and {False} in kinds:
            advice = 'compare names, as in `any(ZONE, it.name == "...")` or `card.name == "..."`'
            complain(call.arguments[kinds.index({True})], call, "this never matches", advice)
        elif call.symbol in _OF_A_REAL_CARD and is_printed(call.arguments[0]) == {True}:
            complain(call.arguments[0], call, "it is in no zone", find)
    for action in flow.game.every(typed.ActionCall):
        if action.symbol.key in ("move", "flip") and is_printed(action.arguments[0]) == {True}:
            complain(action.arguments[0], action, "this does nothing", f"{find}, or `create` one")


def _in_same_file(origin: object, use: typed.Node) -> bool:
    """A use in another file is not the mistake of that file's author."""
    return isinstance(origin, typed.Node) and origin.position.source is use.position.source


def _joins_lists(node: object) -> bool:
    is_each = isinstance(node, typed.Call) and node.symbol is FUNCTIONS["each"]
    return isinstance(node, typed.Call) and is_each and node.arguments[1].type.element is not None


def _joined_lists(flow: Flow, report: Report) -> None:
    """Lists cannot hold lists, so `each` joins them. That shows when items are counted."""
    for call in flow.game.every(typed.Call):
        for origin in flow.origins(call.arguments[0]) if call.symbol in _BY_PLACE else ():
            if _joins_lists(origin) and _in_same_file(origin, call):
                message = (
                    "`each` joins these lists into one, so this goes by their items and not by "
                    "the lists; to go by the lists, use the list that `each` goes through, or "
                    "write `[] + each(...)` if the items are meant"
                )
                report.warning("misleading", call.position, message)
