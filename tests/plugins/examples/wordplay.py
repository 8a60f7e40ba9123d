"""Adds a card that cares how a port's name is spelt."""

from talespin.hooks import Card, hookimpl


def words(card: Card) -> int:
    """How many words a card's name has."""
    return len(card.name.split())


@hookimpl
def add_functions():
    return [words]


@hookimpl
def add_scripts():
    return ["wordplay_cards.tale"]
