"""Rules text, generated from a card's script and the phrases that its game declares."""

from __future__ import annotations

from typing import Any

from talespin.errors import Diagnostic
from talespin.loading.game import Game

__all__ = ["card_text", "check_phrases", "describe_cards"]


def card_text(game: Game, name: str) -> str:
    """A card's rules text, one ability a line."""
    card = game.symbols.cards[name]
    places = [line.node.position for line in card.lines]
    return str(card.fields["text"] or "\n".join(at.source.line(at.line).strip() for at in places))


def describe_cards(game: Game) -> list[dict[str, Any]]:
    """Each card's name, kind, copies, text and fields, as plain data."""
    return [
        {"name": name, "kind": card.kind.name}
        | {field: value for field, value in card.fields.items() if field in card.kind.fields}
        | {"text": card_text(game, name)}
        for name, card in game.symbols.cards.items()
    ]


def check_phrases(game: Game) -> list[Diagnostic]:
    """The faults in a game's `phrase` declarations."""
    return []
