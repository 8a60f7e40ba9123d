"""Warns of expressions that are valid, but do something other than what they seem to say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax.unparser import quote

_PRINTED = (FUNCTIONS["named"], builtins.NAMES["printed_cards"])
_COMPARING = (builtins.EQUAL, builtins.NOT_EQUAL, builtins.IN, builtins.NOT_IN, builtins.WITHOUT)
_OF_A_REAL_CARD = [builtins.MEMBERS[CARD][x] for x in ("zone", "place", "faceup", "controller")]
_BY_PLACE = [builtins.INDEX, *map(FUNCTIONS.get, ("count", "first", "last", "all_but_first"))]


def warn(game: TypedGame, report: Report) -> None:
    if report.errors:
        return
    calls = game.every(typed.Call)
    in_checks = set(trees.walk(game.checks))  # which often go through `printed_cards`
    if any(call.symbol in _PRINTED and call not in in_checks for call in calls):
        _printed_cards(_Flow(game), report)
    if any(map(_joins_lists, calls)):
        _joined_lists(_Flow(game), report)


def _printed_cards(flow: _Flow, report: Report) -> None:
    """A card as printed is in no zone, and equals none of its copies."""

    def is_printed(node: typed.Expression) -> set[bool]:
        return {getattr(each, "symbol", None) in _PRINTED for each in flow.cards(node)}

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


def _joined_lists(flow: _Flow, report: Report) -> None:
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


class _Flow:
    """Everything that is ever put in each local, parameter, variable, value and action's result."""

    def __init__(self, game: TypedGame) -> None:
        self.game = game
        self.held: dict[object, list[object]] = defaultdict(list)
        held = self.held
        for let in game.every(typed.Let):
            held[let.symbol].append(let.value)
        for store in game.every(typed.Set):
            held[getattr(store.target, "symbol", None)].append(store.value)
        for value, versions in game.values.items():
            held[value] += [*versions, *(each.formula for each in game.modifiers(value))]
        for formula in game.every(typed.Formula):
            held[formula].append(formula.result)
        for call in game.every(typed.Call):
            if isinstance(call.symbol, sym.Value):
                versions, rules = game.values[call.symbol], game.modifiers(call.symbol)
                for names in (versions[0].parameters, *(rule.event[1:] for rule in rules)):
                    for local, argument in zip(names, call.arguments, strict=True):
                        held[local].append(argument)
        self.items: dict[object, typed.Expression] = {}  # the list that each loop's item is from
        for call in game.every(typed.Call):
            self.items |= {
                x.item: call.arguments[0] for x in call.arguments if isinstance(x, typed.PerItem)
            }
        self.items |= {loop.symbol: loop.source for loop in game.every(typed.For)}
        for arm in game.every(typed.Arm):
            self.items |= dict.fromkeys((arm.item, arm.chosen), arm.source) if arm.source else {}
        for action in game.every(typed.ActionCall):
            for parameter, argument in zip(action.symbol.given, action.arguments, strict=True):
                held[game.actions[action.symbol].parameters[parameter.name]].append(argument)
        for rule in game.every(typed.Rule):
            if isinstance(rule.symbol, sym.Action):
                parameters = game.actions[rule.symbol].parameters
                for local in (each for each in rule.event if each.name in parameters):
                    held[local].append(parameters[local.name])

    def origins(self, start: object, of_cards: bool = False) -> Iterator[object]:
        """What gives an expression its value. `of_cards` goes on through lists to their items."""
        seen, waiting = set(), [start]
        while waiting:
            node = waiting.pop()
            holder = node.symbol if isinstance(node, typed.Name | typed.Call) else node
            if isinstance(node, typed.Conditional):
                waiting += (node.then, node.otherwise)
            elif isinstance(node, typed.Default | typed.PerItem):
                waiting += trees.children(node)
            elif holder in self.held or (of_cards and holder in self.items):
                if holder not in seen:
                    seen.add(holder)
                    waiting += self.held.get(holder) or [self.items[holder]]
            elif of_cards and (inner := _cards_passed_on(node)):
                waiting += inner
            else:
                yield node

    def cards(self, node: typed.Expression) -> Iterator[object]:
        """Where the cards that an expression can give were first named."""
        found = self.origins(node, of_cards=True) if CARD in (node.type, node.type.element) else ()
        return (each for each in found if not isinstance(each, typed.Constant | typed.ListOf))


def _cards_passed_on(node: object) -> list[typed.Expression]:
    parts = node.items if isinstance(node, typed.ListOf) else ()
    if isinstance(node, typed.Call) and isinstance(node.symbol, builtins.Builtin):
        parts = node.arguments[:1] if node.symbol is builtins.WITHOUT else node.arguments
        parts = () if node.symbol in _PRINTED else parts
    return [each for each in parts if CARD in (each.type, each.type.element)]
