"""Runs a ruleset's `check`s on a set whose cards have other faults.

A check can run only in a game that compiles, so the game is built again with each card cut down
to its sound fields. Nothing is said if that might change what a check sees.
"""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence

from talespin.errors import Diagnostic, TalespinError, did_you_mean
from talespin.language.check.symbols import Field, Symbols
from talespin.language.syntax import nodes
from talespin.loading import loader


def faults(symbols: Symbols, known: Sequence[Diagnostic]) -> list[Diagnostic]:
    """`known` are the faults that stopped the game from compiling."""
    scripts = [script for layer in symbols.layers for script in layer.scripts]
    if _is_damaged(symbols, scripts):
        return []
    layers = [
        dataclasses.replace(layer, scripts=[_cut_down(each, symbols) for each in layer.scripts])
        for layer in symbols.layers
    ]
    try:
        loader.build(layers, symbols.players, {each.name: each.value for each in symbols.options})
    except TalespinError as error:
        found = getattr(error, "diagnostics", ())
        if not any(each in known and each.severity == "error" for each in found):
            return [each for each in found if each.severity == "error"]
    return []


def _is_damaged(symbols: Symbols, scripts: Sequence[nodes.Script]) -> bool:
    """Whether a card, or a field that some check reads, may have been lost to a fault."""
    read = {"copies"}
    for check in symbols.checks:
        at = check.node.position
        last = max(each.position.line for each in nodes.statements_in(check.node.body))
        for line in range(at.line, last + 1):
            read.update(re.findall(r"\.(\w+)", at.source.line(line)))
    for script in scripts:
        if script.lost_names & {"card", "Card", "is", *read}:
            return True
        for card in filter(None, map(_card_in, script.declarations)):
            unsound = [each.name.text for each in card.assignments if not _is_sound(each, symbols)]
            if any(name in read or did_you_mean(name, read) for name in unsound):
                return True
    return False


def _card_in(declaration: nodes.Declaration) -> nodes.Card | None:
    node = declaration.definition if isinstance(declaration, nodes.Amendment) else declaration
    return node if isinstance(node, nodes.Card) else None


def _is_sound(assignment: nodes.Assignment, symbols: Symbols) -> bool:
    return isinstance(symbols.meanings.get(assignment.name), Field)


def _cut_down(script: nodes.Script, symbols: Symbols) -> nodes.Script:
    declarations: list[nodes.Declaration] = []
    for each in script.declarations:
        if card := _card_in(each):
            sound = [field for field in card.assignments if _is_sound(field, symbols)]
            bare = dataclasses.replace(card, assignments=sound, lines=())
            declarations.append(bare if card is each else nodes.Amendment(each.position, bare))
        else:
            declarations.append(each)
    return nodes.Script(script.source, declarations)
