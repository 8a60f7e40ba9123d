"""Warns of a card whose text promises something that no script does."""

from __future__ import annotations

from talespin.language import trees
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax import nodes


def warn(game: TypedGame, report: Report) -> None:
    """A card is passed over if a rule may act on it, by its name or a keyword in its text."""
    symbols = game.symbols
    bare = [
        card
        for card in symbols.cards.values()
        if card.fields.get("text") and card.kind.abilities and not (card.lines or card.left_out)
    ]
    if not bare or report.errors:
        return
    scripts = [script for layer in symbols.layers for script in layer.scripts]
    quoted = {x.value for x in trees.walk(scripts) if isinstance(x, nodes.Text)}
    python = [getattr(rule.position.source, "plugin_text", "") for rule in game.rules]
    for card in bare:
        text = card.fields["text"].casefold()
        lists = (each for each in card.fields.values() if isinstance(each, list | tuple))
        has_keyword = any(str(x).replace("_", " ") in text for each in lists for x in each)
        if not (has_keyword or card.name in quoted or any(card.name in each for each in python)):
            message = (
                "this text has no effect, since the card has no script; "
                "write its abilities, or give the words as its `flavour`"
            )
            report.warning("no-effect", card.given.get("text", card.position), message)
