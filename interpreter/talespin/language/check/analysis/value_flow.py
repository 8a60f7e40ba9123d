"""Traces a value back to the expressions that may have given it, anywhere in the game."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import TypedGame

PRINTED = (builtins.FUNCTIONS["named"], builtins.NAMES["printed_cards"])


class FaceDown(NamedTuple):
    """Why a public zone can hold unseen cards.

    Its owner is taken to see them unless they only ever come from a hidden zone.
    """

    cause: typed.ActionCall  # the first statement that leaves an unseen card there
    owner_sees: bool


class Flow:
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
            given = (arm.item, arm.chosen, arm.amount and arm.amount.candidate)
            self.items |= dict.fromkeys(filter(None, given), arm.source) if arm.source else {}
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

    def variable_behind(
        self, seat: sym.Local | sym.Ability, ignored: Container[object] = ()
    ) -> sym.Variable | None:
        """The variable from which every caller takes a parameter, or an ability's `you`."""
        found: set[object] = set()
        seen: set[object] = set()
        waiting: list[object] = [seat]
        while waiting and len(found) < 2:
            match node := waiting.pop():
                case _ if node in ignored:
                    pass
                case typed.Default():
                    waiting.append(node.value)
                case typed.Name():
                    waiting.append(node.symbol)
                case typed.Call(arguments=[]):
                    waiting.append(node.symbol)
                case sym.Local() | sym.Ability():
                    if node not in seen:
                        seen.add(node)
                        waiting += self.held.get(node) or self._seats.get(node) or [None]
                case _:
                    found.add(node)
        only = found.pop() if len(found) == 1 else None
        return only if isinstance(only, sym.Variable) else None

    @functools.cached_property
    def _seats(self) -> dict[object, list[object]]:
        """Where the seats of phases and abilities come from."""
        game, found = self.game, defaultdict[object, list[object]](list)
        for phase in game.symbols.phases:
            found[game.actions[phase].parameters["who"]].append(game.symbols.variables["active"])
        for call in game.every(typed.VerbCall):
            if call.verb == "run":
                found[getattr(call.arguments[0], "symbol", None)].append(call.arguments[2])
        for ability in game.every(typed.Ability):
            found[ability.you].append(ability.symbol)
        return found

    @functools.cached_property
    def face_down(self) -> dict[object, FaceDown]:
        """The public zones that may hold cards which some seat has not seen."""

        def may_be_down(side: typed.Expression) -> bool:
            return any(getattr(each, "data", "down") == "down" for each in self.origins(side))

        def is_open(origin: object) -> bool:
            if isinstance(origin, typed.Name):
                return origin.symbol.name == "this"
            zones = list(_zones([origin]))
            return bool(zones) and all(
                x.spec.visibility == "public" and x not in found for x in zones
            )

        found: dict[object, FaceDown] = {}
        calls = self.game.every(typed.ActionCall)
        flips = any(x.symbol.key == "flip" and may_be_down(x.arguments[1]) for x in calls)
        moves = [x for x in calls if x.symbol.key == "move" and may_be_down(x.arguments[3])]

        def add(call: typed.ActionCall, zones: Iterable[sym.Zone], owner_sees: bool) -> None:
            for zone in (each for each in zones if each.spec.visibility == "public"):
                first = found.get(zone, FaceDown(call, owner_sees))
                found[zone] = FaceDown(first.cause, first.owner_sees or owner_sees)

        targets = {move: [*_zones(self.origins(move.arguments[1]))] for move in moves}
        turned = {zone for zones in targets.values() for zone in zones}
        for shuffle in (each for each in calls if each.symbol.key == "shuffle"):
            zones = _zones(self.origins(shuffle.arguments[0]))
            add(shuffle, (each for each in zones if flips or each in turned), False)
        for move in moves * 2:  # a card may come from a zone that is found later
            origins = list(self.cards(move.arguments[0]))
            if not all(map(is_open, origins)):
                sources = {each.spec.visibility for each in _zones(origins)}
                add(move, targets[move], sources != {"hidden"})
        return found


def _zones(origins: Iterable[object]) -> Iterator[sym.Zone]:
    for node in trees.walk(each for each in origins if isinstance(each, typed.Node)):
        if isinstance(node, typed.Call) and isinstance(node.symbol, sym.Zone):
            yield node.symbol


def _cards_passed_on(node: object) -> list[typed.Expression]:
    parts = node.items if isinstance(node, typed.ListOf) else ()
    if isinstance(node, typed.Call) and isinstance(node.symbol, builtins.Builtin):
        parts = node.arguments[:1] if node.symbol is builtins.WITHOUT else node.arguments
        parts = () if node.symbol in PRINTED else parts
    return [each for each in parts if CARD in (each.type, each.type.element)]
