"""The lines that a card's text gains from the rules behind it: its reminders, and its back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.declarations.cards import BACK_OF, kernel_field
from talespin.text.context import Context


def lines(context: Context, card: sym.Card, script: Sequence[typed.Node]) -> Iterator[str]:
    """A card has the reminders of its flags, its kinds and, if it stays in play, its actions."""
    symbols = context.symbols
    subjects: list[sym.Symbol] = [x for x in symbols.fields if card.fields[x.name] is True]
    subjects += [kind for kind in symbols.kinds if kind.name in card.kind.lineage]
    if card.stays_in_play:
        subjects += [x.symbol for x in trees.walk(script) if isinstance(x, typed.ActionCall)]
    for subject in dict.fromkeys(subjects):
        if reminder := context.phrases.word("reminder", subject):
            yield f"({reminder})"
    for other in symbols.cards.values() if symbols.of_feature(symbols.fields, BACK_OF) else ():
        if kernel_field(symbols, other, BACK_OF) == card.name:
            yield f"(Its other side is {other.name}.)"
