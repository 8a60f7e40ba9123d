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

    # Cards created for a seat have that seat's back, and only swap with one another.
    unseen: dict[int, list[int]] = {}
    known, owners, mask = state.known, state.owners, 1 << viewer
    for slot, cards in enumerate(state.zones):
        hidden = [card for card in cards if not known[card] & mask]
        if hidden and len(hidden) < len(cards):
            twin.zones[slot] = zones.as_seen(twin, slot, mask)
        for card in hidden:
            unseen.setdefault(owners.get(card, 0), []).append(card)

    twin.faces = faces = state.faces[:]
    for cards in unseen.values():
        dealt = sorted([faces[card] for card in cards])
        chance.mix(twin, dealt)
        for card, face in zip(cards, dealt, strict=True):
            faces[card] = face
    return twin
