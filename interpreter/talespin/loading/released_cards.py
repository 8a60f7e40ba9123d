"""Keeps scripts working that were written against the shipped cards of release 0.1.0."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes
from talespin.loading import released
from talespin.loading.words import Word


def adapted(
    layers: Sequence[Layer], shipped: Sequence[Layer], own: Collection[Word]
) -> list[Layer]:
    """`own` are the words that the user's scripts define."""
    every = [x for layer in layers for script in layer.scripts for x in script.declarations]
    cards = [nodes.without_amend(x) for x in every]
    lost = dict(released.LOST_RULES)
    for card in (x for x in cards if isinstance(x, nodes.Card) and x.name.text in lost):
        if any(isinstance(x, nodes.Rule) and x.head == lost[card.name.text] for x in card.lines):
            del lost[card.name.text]  # as in an old save, or a copy of the old set

    def changed(script: nodes.Script, is_newer: bool) -> nodes.Script:
        kept = [
            _without_removal(each, lost)
            for each in script.declarations
            if not (is_newer and isinstance(each, nodes.Card) and ("card", each.name.text) in own)
        ]
        is_same = [*map(id, kept)] == [*map(id, script.declarations)]
        return script if is_same else replace(script, declarations=kept)

    gained = {id(layer) for layer in shipped if layer.name in released.HAD_NO_CARDS}
    return [replace(x, scripts=[changed(y, id(x) in gained) for y in x.scripts]) for x in layers]


def _without_removal(declaration: nodes.Declaration, lost: dict[str, str]) -> nodes.Declaration:
    match declaration:
        case nodes.Amendment(definition=nodes.Card() as card) if card.name.text in lost:
            head = lost[card.name.text]
            lines = [
                x for x in card.lines if not (isinstance(x, nodes.Omission) and x.head == head)
            ]
            return replace(declaration, definition=replace(card, lines=lines))
    return declaration
