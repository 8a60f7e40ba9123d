"""Deals the cards that one seat has not seen.

Handles stay where they are and only their faces change, so frames and plugin data stay valid.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from talespin.kernel import chance, history, mixing, zones
from talespin.kernel.mixing import Mix
from talespin.kernel.resampling.dealing import Dealer
from talespin.kernel.resampling.events import network_at
from talespin.kernel.resampling.faces import faces_of, set_faces
from talespin.kernel.resampling.pools import Network

if TYPE_CHECKING:
    from talespin.kernel.state import State


class Order(NamedTuple):
    """The cards of an unordered zone, in an order that depends only on what the seat has seen."""

    slot: int
    seen: Sequence[int]
    unseen: Sequence[int]
    is_known_to_others: bool  # some seat that cannot see the zone knows one of the unseen cards


class Redealer:
    """Makes copies of one state that differ in the faces that a seat has not seen."""

    def __init__(self, state: State, seat: int) -> None:
        viewer = self._viewer = 1 << seat
        network = network_at(state, state.mixes, viewer)
        self._orders = hidden_orders(state, viewer)
        self._dealer: Dealer | None = None
        if any(pool.sources for pool in network.pools.values()):
            self._faces = faces_of(state)
            network = network.copy()
            network.note_seen(state.known, self._faces)
            network.simplify()
            self._places, self._dealer = unseen_places(state, network), Dealer(network)
            return
        # Each pool holds just what went into it and has not been seen since.
        self._places, owners = unseen_places(state, network), state.owners
        keeps_owners = all(len({*map(owners.get, x)}) < 2 for x in self._places.values() if owners)
        faces = self._faces = state.faces if keeps_owners else faces_of(state)
        self._held = {n: sorted(map(faces.__getitem__, x)) for n, x in self._places.items()}

    def draw(self, state: State, random: int) -> State:
        world = state.clone()
        world.random, faces = random, [*self._faces]
        dealt = self._dealer.deal(world).kept if self._dealer else None
        for number, cards in self._places.items():
            if dealt is not None:
                new = dealt[number]
            elif len(new := self._held[number][:]) > 1:
                chance.shuffle_list(world, new)
            for card, face in zip(cards, new, strict=True):
                faces[card] = face
        replace_faces(world, self._viewer, faces, self._orders)
        return world


def replace_faces(world: State, viewer: int, faces: list[int], orders: Sequence[Order]) -> None:
    """Give a copy new faces, and tidy its unordered zones, as a step in its history."""
    step = functools.partial(_replace_faces, viewer, faces, orders, world.random)
    history.add(world, step)
    world.scripted = world.record = None
    step(world)


def _replace_faces(
    viewer: int, faces: list[int], orders: Sequence[Order], random: int, world: State
) -> None:
    set_faces(world, faces)
    if world.used and world.program.zone_rules:  # which unseen card has used one is a secret
        world.used = frozenset(key for key in world.used if world.known[key[2]] & viewer)
    world.random = random
    world.mixes = Mix(world, "redeal", (), {}, viewer)
    for slot, seen, unseen, is_known_to_others in orders:
        world.zones[slot] = [*seen, *unseen]
        if is_known_to_others:  # which would tell which of its cards have left the zone
            known, viewers = world.known, world.program.zones[slot].viewers
            mixing.record(world, "forgetting", unseen, viewer | viewers)
            for card in unseen:
                known[card] = viewers


def hidden_orders(state: State, viewer: int) -> list[Order]:
    """For each unordered zone that has an unseen card."""
    found, known = [], state.known
    for slot in state.program.unordered_zones:
        cards, viewers = state.zones[slot], state.program.zones[slot].viewers
        if unseen := [card for card in cards if not known[card] & viewer]:
            count = len(cards) - len(unseen)
            seen = zones.as_seen(state, slot, viewer)[:count] if count else ()
            found.append(Order(slot, seen, unseen, {*map(known.__getitem__, unseen)} != {viewers}))
    return found


def unseen_places(state: State, network: Network) -> dict[int, list[int]]:
    """Each pool's unseen cards, in the order of the zones."""
    known, viewer = state.known, network.viewer
    unseen = [card for cards in state.zones for card in cards if not known[card] & viewer]
    if len(network.pools) == 1:
        return dict.fromkeys(network.pools, unseen)
    places: dict[int, list[int]] = {number: [] for number in network.pools}
    for card in unseen:
        places[network.pool_of[card]].append(card)
    return places
