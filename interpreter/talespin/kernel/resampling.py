"""Redeals the cards that one seat cannot see (determinisation), for bots that search.

Handles stay where they are and only their faces change, so frames and plugin data stay valid.
The faces are sorted before they are dealt out, so the result cannot depend on where they were.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from talespin.kernel import chance, zones

if TYPE_CHECKING:
    from talespin.kernel.state import State


def resample(state: State, viewer: int, seed: int) -> State:
    clone = state.clone()
    clone.random = chance.generator(seed)
    clone.scripted = clone.record = None
    clone.logs = tuple(log if reader == viewer else None for reader, log in enumerate(state.logs))

    unseen: list[int] = []
    known, mask, table = state.known, 1 << viewer, state.program.zones
    for slot, cards in enumerate(state.zones):
        if cards and (hidden := [card for card in cards if not known[card] & mask]):
            unseen += hidden
            if len(hidden) < len(cards) and not table[slot].ordered:
                clone.zones[slot] = zones.as_seen(clone, slot, mask)

    clone.faces = faces = state.faces[:]
    for cards in _by_owner(state, unseen):
        dealt = sorted(map(faces.__getitem__, cards))
        chance.shuffle_list(clone, dealt)
        for card, face in zip(cards, dealt, strict=True):
            faces[card] = face
    return clone


def _by_owner(state: State, cards: list[int]) -> list[list[int]]:
    """Cards created for a seat have that seat's back, and swap only with one another."""
    if not state.owners:
        return [cards]
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(state.owners.get(card, 0), []).append(card)
    return list(groups.values())
