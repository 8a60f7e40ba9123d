"""Finds the cards and the lines that may win a game, so that bots search harder near them."""

from __future__ import annotations

import linecache
import re
from collections.abc import Iterable, Iterator

from talespin.kernel.program import Endings
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame

_WINNING_CALL = re.compile(r"""[."'](win|end_game)[("']""")


def find(game: TypedGame) -> Endings:
    """A card counts through the actions that it calls. Other routines count by their own lines.

    A card also counts if it sets a variable that a win depends on and the evaluation ignores.
    """
    winning = {action for action in game.actions if action.key in ("win", "end_game")}

    def calls(roots: Iterable[typed.Node]) -> set[sym.Action]:
        found = (each for each in trees.walk(roots) if type(each) is typed.ActionCall)
        return {call.symbol for call in found if not (call.symbol in winning and is_no_win(call))}

    def is_no_win(call: typed.ActionCall) -> bool:
        """A draw, or a win for a seat that never decides."""
        victor = typed.written(call.arguments[0])
        if isinstance(victor, typed.ListOf):
            return not victor.items
        return isinstance(victor, typed.Constant) and victor.data in [*game.symbols.automatic_seats]

    called = {symbol: calls([action]) for symbol, action in game.actions.items()}
    routines: list[typed.Node] = [game.actions[each] for each in called if called[each] & winning]
    routines += [rule for rule in game.rules if calls([rule]) & winning]
    routines += [line for lines in game.cards.values() for line in lines if calls([line]) & winning]
    evaluation = [
        x for value in game.values if value.key == "evaluation" for x in game.values[value]
    ]
    decisive = _variables_read(game, routines) - _variables_read(game, evaluation)

    def sets_decisive(roots: Iterable[typed.Node]) -> bool:
        targets = (each.target for each in trees.walk(roots) if type(each) is typed.Set)
        return any(type(each) is typed.Call and each.symbol in decisive for each in targets)

    leading = winning | {symbol for symbol in called if sets_decisive([game.actions[symbol]])}
    while more := {each for each in called if called[each] & leading} - leading:
        leading |= more
    cards = {name: x for name, x in game.cards.items() if calls(x) & leading or sets_decisive(x)}
    routines += [line for lines in cards.values() for line in lines]
    pausing = (typed.ActionCall, typed.VerbCall, typed.Ask, typed.May)
    lines = (
        each.position[:2]
        for each in trees.walk(routines)
        if isinstance(each, pausing) and getattr(each, "symbol", None) not in winning
    )
    return Endings(frozenset(cards), frozenset([*lines, *_plugins(game)]))


def _variables_read(game: TypedGame, roots: Iterable[typed.Node]) -> set[sym.Variable]:
    """Directly, or through values and their modifiers."""
    found, waiting = set[typed.Callee](), [*roots]
    while waiting:
        for node in trees.walk([waiting.pop()]):
            if type(node) is typed.Call and isinstance(node.symbol, sym.Value | sym.Variable):
                if isinstance(node.symbol, sym.Value) and node.symbol not in found:
                    waiting += [*game.values[node.symbol], *game.modifiers(node.symbol)]
                found.add(node.symbol)
    return {each for each in found if isinstance(each, sym.Variable)}


def _plugins(game: TypedGame) -> Iterator[str]:
    """Those whose source seems to call `win` or `end_game`, or cannot be read."""
    for source in {rule.position.source for rule in game.rules}:
        if name := getattr(source, "plugin", ""):
            text = "".join(linecache.getlines(source.path))
            if not text or _WINNING_CALL.search(text):
                yield name
