"""How to play, in few enough words to read before the first turn."""

from __future__ import annotations

from talespin.loading import Game
from talespin.text import help_topics


def paragraphs(game: Game) -> list[str]:
    """The game's `phrase help` texts, after a warning if later rules may have made them wrong."""
    topics = help_topics(game)
    if not topics:
        return []
    later = game.symbols.layers[max(layer for layer, _ in topics) + 1 :]
    found = [paragraph for _, paragraph in topics]
    if any(layer.role in ("ruleset", "plugin") for layer in later):
        found.insert(0, "These are the usual rules, which your variant or house rules may change.")
    return found
