"""Runs a ruleset's `check`s on a set whose cards have other faults.

A check can run only in a game that compiles, so the game is built again with each card cut down
to its valid fields. Nothing is reported if that might change what a check sees.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence

from talespin.errors import Diagnostic, TalespinError, did_you_mean
from talespin.language import trees
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.check.symbols import Action, Field, Symbols, Value
from talespin.language.syntax import nodes
from talespin.loading import loader


def faults(game: TypedGame, known: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The errors that the checks find. `known` are the faults that stopped the compiler."""
    symbols = game.symbols
    if _is_damaged(symbols, {"copies", *_fields_checked(game)}):
        return []
    layers = [
        dataclasses.replace(layer, scripts=[_cut_down(each, symbols) for each in layer.scripts])
        for layer in symbols.layers
    ]
    try:
        changed = {each.name: each.value for each in symbols.options if each.value != each.default}
        loader.build(layers, symbols.players, changed)
    except TalespinError as error:
        found = getattr(error, "diagnostics", ())
        if not any(each in known and each.severity == "error" for each in found):
            return [each for each in found if each.severity == "error"]
    return []


def _fields_checked(game: TypedGame) -> Iterator[str]:
    """The fields that the checks read, directly or in the values and actions that they call."""
    waiting: list[typed.Node | None] = [*game.checks]
    seen = set[object]()
    while waiting:
        for node in trees.walk([waiting.pop()]):
            if isinstance(node, typed.Call | typed.ActionCall) and node.symbol not in seen:
                seen.add(symbol := node.symbol)
                if isinstance(symbol, Field):
                    yield symbol.name
                elif isinstance(symbol, Value):
                    waiting += [*game.values.get(symbol, ()), *game.modifiers(symbol)]
                elif isinstance(symbol, Action):
                    waiting.append(game.actions.get(symbol))


def _is_damaged(symbols: Symbols, read: set[str]) -> bool:
    """Whether a card, or one of the fields `read`, may have been lost to a fault."""
    for script in (script for layer in symbols.layers for script in layer.scripts):
        if script.lost_names & {"card", "Card", "is", *read}:
            return True
        for card in filter(None, map(_card_in, script.declarations)):
            faulty = [each.name.text for each in card.assignments if not _is_valid(each, symbols)]
            if any(name in read or did_you_mean(name, read) for name in faulty):
                return True
    return False


def _card_in(declaration: nodes.Declaration) -> nodes.Card | None:
    node = nodes.without_amend(declaration)
    return node if isinstance(node, nodes.Card) else None


def _is_valid(assignment: nodes.Assignment, symbols: Symbols) -> bool:
    return isinstance(symbols.meanings.get(assignment.name), Field)


def _cut_down(script: nodes.Script, symbols: Symbols) -> nodes.Script:
    declarations: list[nodes.Declaration] = []
    for each in script.declarations:
        if card := _card_in(each):
            valid = [field for field in card.assignments if _is_valid(field, symbols)]
            bare = dataclasses.replace(card, assignments=valid, lines=())
            declarations.append(bare if card is each else nodes.Amendment(each.position, bare))
        else:
            declarations.append(each)
    return nodes.Script(script.source, declarations)
