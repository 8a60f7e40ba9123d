"""The links from one card to another that `features/` keeps: a host, or a holder of cards aside."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from talespin.kernel.state import State

RENAMED = "built_in_"  # before a shipped script's name, where a user's script has taken it
ATTACHMENTS = "attachments"
# Each variable that holds a link, and what a view calls the cards that link to one card.
_LISTED_AS = {"host": ATTACHMENTS, "aside_with": "cards_aside"}


def built_in(name: str, names: Container[str]) -> str:
    """What a game with these names calls something that a shipped script defines."""
    return RENAMED + name if RENAMED + name in names else name


def among(variables: Iterable[str]) -> dict[str, str]:
    """Those of the kernel's variables that hold a link, by what a view calls the linked cards."""
    return {key: x for x in variables if (key := _LISTED_AS.get(x.removeprefix(RENAMED)))}


def linked_to(state: State, card: int, listed_as: str) -> list[int]:
    """The cards that have this sort of link to a card, in the order that they lie."""
    if not (card and (variable := state.program.links.get(listed_as))):
        return []
    found = [each for each, held in state.card_variables.items() if held.get(variable) == card]
    return sorted(found, key=lambda x: (state.where[x], state.zones[state.where[x]].index(x)))
