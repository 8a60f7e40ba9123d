"""Draws the faces of the cards at each moment from one state to a later one of the same game."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING

from talespin.kernel import chance
from talespin.kernel.mixing import Mix
from talespin.kernel.resampling.cards import hidden_orders, replace_faces, unseen_places
from talespin.kernel.resampling.events import EventRun, network_at
from talespin.kernel.resampling.faces import faces_of

if TYPE_CHECKING:
    from talespin.kernel.state import State


class PastDealer:
    def __init__(self, first: State, last: State, seat: int) -> None:
        self._first, self._last, viewer = first, last, 1 << seat
        mix, events = last.mixes, []
        while mix is not first.mixes and mix:
            events.append(mix)
            mix = mix.earlier
        self._network = network_at(first, first.mixes, viewer)
        self._follow(events[::-1])

    def _follow(self, events: list[Mix]) -> None:
        self.events, self._run = events, EventRun(self._network, events)
        self._run.network.note_seen(self._last.known, faces_of(self._last))
        self._places = unseen_places(self._last, self._run.network)

    def without(self, absent: Iterable[tuple[int, int]], state: State) -> PastDealer:
        """The same, given zones and faces that no unseen card had in one of the states between."""
        events, viewer, by_zone = self.events[:], self._network.viewer, dict[int, list[int]]()
        for zone, face in sorted(absent):
            by_zone.setdefault(zone, []).append(face)
        place = events.index(state.mixes) + 1 if state.mixes in events else 0
        for zone, faces in by_zone.items():
            events.insert(
                place, Mix(state, "exclusion", state.zones[zone], state.known, viewer, faces)
            )
        other = copy.copy(self)
        other._follow(events)
        return other

    def draw(self, random: int, keeps_order: bool) -> tuple[State, dict[Mix | None, list[int]]]:
        """A copy of the first state with new faces, and the faces that follow each event.

        Unless it `keeps_order`, the unseen cards of an unordered zone lie in a new order.
        """
        world, viewer = self._first.clone(), self._run.network.viewer
        world.random = random
        found = self._run.faces(world, faces_of(self._last), self._places)
        faces, orders = found[0][: len(world.faces)], hidden_orders(world, viewer)
        for _, _, unseen, _ in () if keeps_order else orders:
            chance.shuffle_list(world, new := sorted(faces[card] for card in unseen))
            for card, face in zip(unseen, new, strict=True):
                faces[card] = face
        replace_faces(world, viewer, faces, orders)
        return world, dict(zip([self._first.mixes, *self.events], found, strict=True))
