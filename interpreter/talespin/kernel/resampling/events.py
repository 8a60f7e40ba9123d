"""Turns the record of how cards were mixed into one seat's network of pools."""

from __future__ import annotations

import copy
import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from talespin.kernel import chance
from talespin.kernel.mixing import Mix
from talespin.kernel.resampling.dealing import Dealer
from talespin.kernel.resampling.faces import face_of, faces_of, set_faces
from talespin.kernel.resampling.pools import Network

if TYPE_CHECKING:
    from talespin.kernel.state import State


def network_at(state: State, last: Mix | None, viewer: int) -> Network:
    """The network after an event. It is cached there, and must not be changed."""
    mix, later = last, []
    while mix and not (mix.cache and viewer in mix.cache):
        if mix.cause == "redeal" and mix.witnesses != viewer:
            mix = _past_that_fits(state, mix)
        else:
            later.append(mix)
            mix = mix.earlier
    network: Network = mix.cache[viewer] if mix and mix.cache else Network(viewer)
    for mix in reversed(later):
        if groups := network.changes(mix):
            network = network.copy()
            network.note_seen(mix.known, faces_of(mix))
            for cards in groups:
                network.add(mix, cards)
            network.simplify()
    if last:
        last.cache = {**(last.cache or {}), viewer: network}
    return network


def _past_that_fits(state: State, redeal: Mix) -> Mix | None:
    """The events before one seat's redeal, with faces that lead to it, for others to read."""
    viewer, source, events = redeal.witnesses, state.clone(), list[Mix]()
    source.random, mix = 0, redeal.earlier
    while mix:
        if mix.cause == "redeal" and mix.witnesses != viewer:
            mix = _past_that_fits(state, mix)
        else:
            events.append(mix)
            mix = mix.earlier
    run, last = EventRun(Network(viewer), events[::-1]), faces_of(redeal)
    run.network.show([*run.network.pool_of], last)
    for event, faces in zip(run.events, run.faces(source, last, {}), strict=False):
        if event.cause != "redeal":
            earlier, mix = mix, copy.copy(event)
            mix.earlier, mix.cache = earlier, None
            set_faces(mix, faces)
    return mix


class EventRun:
    """A run of events, through which to draw what each unseen card might have been."""

    def __init__(self, network: Network, events: Sequence[Mix]) -> None:
        self.network, self.events = network.copy(), events
        self._moves: list[list[tuple[int, int, int]]] = []  # a card, its pool before, and after
        for mix in events:
            groups = self.network.changes(mix, every=mix.cause in ("shuffle", "arrival"))
            self.network.note_seen(mix.known, faces_of(mix))
            moves: list[tuple[int, int, int]] = []
            self._moves.append(moves)
            for cards in groups:
                sources = [self.network.pool_of.get(card, 0) for card in cards]
                moves += zip(cards, sources, itertools.repeat(self.network.add(mix, cards)))

    @functools.cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self.network)

    def faces(
        self, source: State, last: Sequence[int], places: Mapping[int, Sequence[int]]
    ) -> list[list[int]]:
        """Every card's face before each event, and then after the last. `places` are dealt anew."""
        deal, found = self._dealer.deal(source), [[*last]]
        for number, cards in places.items():
            for card, face in zip(cards, deal.kept[number], strict=True):
                found[0][card] = face
        for faces in deal.passed.values():
            chance.shuffle_list(source, faces)
        for mix, moves in zip(self.events[::-1], self._moves[::-1], strict=True):
            found.append(faces := found[-1][:])
            for card, earlier, later in moves:
                faces[card] = deal.passed[earlier, later].pop() if earlier else face_of(mix, card)
        return found[::-1]
