"""Draws one set of faces for a network of pools.

First each face that was shown is given a route back to where it entered. Then each pool, oldest
first, shuffles what it has left and deals it to the later pools and to its own cards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from talespin.errors import NoConsistentWorld
from talespin.kernel import chance
from talespin.kernel.resampling.pools import Network
from talespin.kernel.resampling.routing import Edge, Router

if TYPE_CHECKING:
    from talespin.kernel.state import State

_ATTEMPTS = 300
_FAIR_ATTEMPTS = 30  # after these, some attempts favour the pools that take few faces


class Deal(NamedTuple):
    kept: dict[int, list[int]]  # by pool: the faces of the cards that are still in it
    passed: dict[Edge, list[int]]


class Dealer:
    """It is prepared once, and can deal many times."""

    def __init__(self, network: Network) -> None:
        pools = network.pools
        self._room = {
            (s, n): count for n, pool in pools.items() for s, count in pool.sources.items()
        }
        self._router = Router(network, self._room)
        self._edges_from: dict[int, list[Edge]] = {number: [] for number in pools}
        for edge in self._room:
            self._edges_from[edge[0]].append(edge)
        # A pool cannot take a face that it could neither keep nor pass on.
        self._refused: dict[int, frozenset[int]] = {}
        occupied = self._places = Counter(network.pool_of.values())
        for number in reversed(pools):
            onward = [self._refused[later] for _, later in self._edges_from[number]]
            self._refused[number] = pools[number].excluded
            if onward and number not in occupied:
                self._refused[number] |= frozenset.intersection(*onward)

    def deal(self, source: State) -> Deal:
        """It uses the generator of `source`, and nothing else of it."""
        for attempt in range(_ATTEMPTS):
            if not self._router.route(source):
                break
            left, passed = self._router.left, self._router.passed
            placed: dict[int, list[int]] = {number: [] for number in left}
            is_ready = True
            if attempt > 1 and attempt % 2:
                is_ready = self._place_refused(source, left, passed, placed)
            elif attempt >= _FAIR_ATTEMPTS and attempt % 4:
                is_ready = self._fill_restricted(source, left, passed, placed)
            if is_ready and self._share_out(source, left, passed):
                for number in (each for each in placed if placed[each]):
                    left[number] += placed[number]
                    chance.shuffle_list(source, left[number])
                return Deal(left, passed)
        raise NoConsistentWorld("no deal of the unseen cards was found that fits what was seen")

    def _place_refused(
        self,
        source: State,
        left: dict[int, list[int]],
        passed: dict[Edge, list[int]],
        placed: dict[int, list[int]],
    ) -> bool:
        """Find a place first for each face that some pool refuses, which may be far downstream."""

        def place(number: int, face: int, tried: set[int]) -> bool:
            tried.add(number)
            ways = [number] * (self._places[number] - len(placed[number]))
            for edge in self._edges_from[number]:
                if face not in self._refused[edge[1]]:
                    ways += [edge[1]] * (self._room[edge] - len(passed[edge]))
            chance.shuffle_list(source, ways)
            for way in dict.fromkeys(ways):
                if way == number:
                    placed[number].append(face)
                    return True
                if way not in tried and place(way, face, tried):
                    passed[number, way].append(face)
                    return True
            return False

        refused = frozenset[int]().union(*self._refused.values())
        for number, faces in left.items():
            restricted = [face for face in faces if face in refused]
            faces[:] = [face for face in faces if face not in refused]
            chance.shuffle_list(source, restricted)
            if not all(place(number, face, set()) for face in restricted):
                return False
        return True

    def _fill_restricted(
        self,
        source: State,
        left: dict[int, list[int]],
        passed: dict[Edge, list[int]],
        placed: dict[int, list[int]],
    ) -> bool:
        """Find a face first for each card of a pool that refuses some, looking upstream."""

        def fetch(number: int, barred: frozenset[int], tried: set[int]) -> int | None:
            tried.add(number)
            barred |= self._refused[number]
            own = [face for face in left[number] if face not in barred]
            ways = [number] * len(own)
            for edge in (each for each in self._room if each[1] == number):
                ways += [edge[0]] * (self._room[edge] - len(passed[edge]))
            chance.shuffle_list(source, ways)
            for way in dict.fromkeys(ways):
                if way == number:
                    left[number].remove(face := own[chance.random_below(source, len(own))])
                    return face
                if way not in tried and (found := fetch(way, barred, tried)) is not None:
                    passed[way, number].append(found)
                    return found
            return None

        restricted = [number for number in self._places if self._refused[number]]
        for number in sorted(restricted, key=lambda each: -len(self._refused[each])):
            for _ in range(self._places[number]):
                if (face := fetch(number, frozenset(), set())) is None:
                    return False
                placed[number].append(face)
        return True

    def _share_out(
        self, source: State, left: dict[int, list[int]], passed: dict[Edge, list[int]]
    ) -> bool:
        for number, faces in left.items():
            if len(faces) > 1:
                chance.shuffle_list(source, faces)
            if edges := self._edges_from[number]:
                wanted = [self._room[edge] - len(passed[edge]) for edge in edges]
                shares = _shares(faces, wanted, [self._refused[later] for _, later in edges])
                if shares is None:
                    return False
                for edge, share in zip(edges, shares, strict=True):
                    passed[edge] += share
                    left[edge[1]] += share
        return True


def _shares(
    faces: list[int], wanted: Sequence[int], refused: Sequence[frozenset[int]]
) -> list[list[int]] | None:
    """Take a share of each size out of `faces`, or None if the refusals make that impossible."""
    shares: list[list[int]] = [[] for _ in wanted]

    def take_one(taker: int, tried: set[int]) -> bool:
        """Take a spare face, or one from a share that can replace it: an augmenting path."""
        tried.add(taker)
        for giver, held in ((None, faces), *enumerate(shares)):
            face = next((each for each in held if each not in refused[taker]), None)
            if (
                face is not None
                and giver not in tried
                and (giver is None or take_one(giver, tried))
            ):
                held.remove(face)
                shares[taker].append(face)
                return True
        return False

    for taker in sorted(range(len(wanted)), key=lambda each: -len(refused[each])):
        share, count, barred = shares[taker], wanted[taker], refused[taker]
        if barred:
            spare: list[int] = []
            for face in faces:
                (spare if len(share) == count or face in barred else share).append(face)
            faces[:] = spare
        else:
            share += faces[:count]
            del faces[:count]
        while len(share) < count:
            if not take_one(taker, set()):
                return None
    return shares
