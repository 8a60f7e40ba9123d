"""Drawing anew all that one seat cannot see, for bots that search.

Handles stay where they are and only their faces change, so frames and plugin data stay valid.
The faces are sorted before they are dealt out, so the result cannot depend on where they were.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from talespin.kernel import chance, zones

if TYPE_CHECKING:
    from talespin.kernel.state import State


def resample(state: State, viewer: int, seed: int) -> State:
    twin = state.clone()
    twin.random = chance.generator(seed)
    twin.scripted = twin.record = None
    twin.logs = tuple(log if reader == viewer else None for reader, log in enumerate(state.logs))

    unseen: list[int] = []
    known, mask, table = state.known, 1 << viewer, state.program.zones
    for slot, cards in enumerate(state.zones):
        if cards and (hidden := [card for card in cards if not known[card] & mask]):
            unseen += hidden
            if len(hidden) < len(cards) and not table[slot].ordered:
                twin.zones[slot] = zones.as_seen(twin, slot, mask)

    twin.faces = faces = state.faces[:]
    for cards in _by_back(state, unseen):
        dealt = sorted(map(faces.__getitem__, cards))
        chance.mix(twin, dealt)
        for card, face in zip(cards, dealt, strict=True):
            faces[card] = face
    return twin


def _by_back(state: State, cards: list[int]) -> list[list[int]]:
    """Cards created for a seat have that seat's back, and swap only with one another."""
    if not state.owners:
        return [cards]
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(state.owners.get(card, 0), []).append(card)
    return list(groups.values())
