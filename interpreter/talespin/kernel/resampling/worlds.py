"""Draws a world for one seat, by dealing again or by playing again."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from talespin import limits
from talespin.errors import NoConsistentWorld
from talespin.kernel import chance, history
from talespin.kernel.fingerprint import contents
from talespin.kernel.resampling import checkpoints, replay
from talespin.kernel.resampling.cards import Redealer
from talespin.kernel.resampling.past_deals import PastDealer
from talespin.kernel.resampling.replay import Attempt
from talespin.kernel.resampling.segments import Segment
from talespin.kernel.resampling.solver import Solver

if TYPE_CHECKING:
    from talespin.kernel.state import State

_KEPT_DEALERS = 4  # of either kind, for the latest decisions
_QUICK, _QUICK_REPLAYS = 200, 8  # the budget of the first search for each world
_SETTLING = 8  # segments between the points at which old secrets may be left behind
_WORTH_SETTLING = 4  # free draws
_TRIALS = 8  # games that must agree that the old secrets no longer matter


def resample(state: State, seat: int, seed: int) -> State:
    cache = history.cache(state.history) if state.history else {}
    if (prepared := cache.get(seat)) is None:
        prepared = cache[seat] = _prepare(state, seat)
        recent = state.program.replayers  # they are too large to keep for every step
        recent.append((cache, seat))
        for old, its_seat in recent[:-_KEPT_DEALERS]:
            old.pop(its_seat, None)
        del recent[:-_KEPT_DEALERS]
    world: State = prepared.draw(state, chance.generator(seed))
    world.logs = state.logs and tuple(x if n == seat else None for n, x in enumerate(state.logs))
    return world


def _prepare(state: State, seat: int) -> _Replayer | Redealer:
    if checkpoints.may_hold_a_secret(state, seat):
        segments, with_cards = checkpoints.segments_to_replay(state, seat)
        if segments:
            return _Replayer(segments, seat, with_cards)
    return Redealer(state, seat)


class _Replayer:
    def __init__(self, segments: Sequence[Segment], seat: int, with_cards: bool) -> None:
        self.segments, self.seat, self.start = segments, seat, segments[0].before.state
        self.cards = (
            PastDealer(self.start, segments[-1].steps[-1].state, seat) if with_cards else None
        )
        if self.cards and any(
            each.cause == "redeal" and each.witnesses != 1 << seat for each in self.cards.events
        ):
            raise NoConsistentWorld("this game was itself drawn for another seat")

    def draw(self, state: State, random: int) -> State:
        first, start = self._settled
        solver = Solver(self.segments[first:], self.seat, start, self.cards, random)
        found = solver.solve(_QUICK + _QUICK_REPLAYS * len(solver.segments))
        if found is None:  # worlds are hard to find, so all of them are made from one
            if self._one_solution is None:
                name = state.program.seat_names[self.seat]
                raise NoConsistentWorld(f"no game was found that fits all that {name} has seen")
            solver = Solver(self.segments, self.seat, self.start, self.cards, random)
            found = solver.vary(self._one_solution)
        world = found.end.clone()
        if self.cards:
            _replace_random(world, random)
        else:
            world = Redealer(world, self.seat).draw(world, random)
        if state.decision and world.decision:  # the true one may be narrowed, or have no prompt
            choices, prompt = state.decision.choices, state.decision.prompt
            is_whole = choices == world.decision.choices
            world.decision = (
                copy.copy(world.decision) if is_whole else world.decision.narrowed(choices)
            )
            world.decision.prompt = prompt
        return world

    def _solve(self, first: int, start: State, end: int, seed: int) -> Attempt | None:
        budget = limits.REPLAYED_DECISIONS + limits.REPLAYS * (end - first)
        return Solver(self.segments[first:end], self.seat, start, self.cards, seed).solve(budget)

    @functools.cached_property
    def _one_solution(self) -> Attempt | None:
        return self._solve(0, self.start, len(self.segments), 0)

    @functools.cached_property
    def _settled(self) -> tuple[int, State]:
        """A segment before which no secret matters any more, and a state to start it from.

        This keeps a game of many rounds from being played again from its first. The state is
        itself a drawn one, so a wrong answer here can narrow the worlds but cannot leak.
        """
        settled = 0, self.start
        for end in range(2 * _SETTLING, 0 if self.cards else len(self.segments) + 1, _SETTLING):
            recent = sum(each.is_recent for each in self.segments[:end])
            cache, key = self.segments[end - 1].steps[-1].cache, (self.seat, id(self.start), recent)
            if key not in cache:
                cache[key] = self._settle(*settled, end)
            settled = cache[key]
        return settled

    def _settle(self, first: int, start: State, end: int) -> tuple[int, State]:
        """A later start, if other solutions end the same when given this one's early segments."""
        if (base := self._solve(first, start, end, 0)) is None:
            return first, start
        cut = max(n for n in range(end - _SETTLING - first + 1) if base.starts[n])
        if sum(key[0] < cut for key in base.options) < _WORTH_SETTLING:
            return first, start
        for seed in range(1, _TRIALS + 1):
            if (other := self._solve(first, start, end, seed)) is None:
                return first, start
            spliced = Attempt(base.starts[: cut + 1], None, other.tape)
            replay.play(spliced, self.segments[first:end], self.seat, Random(seed))
            if spliced.missed or not _is_same(spliced.end, other.end):
                return first, start
        return first + cut, base.from_segment(cut, {}).end


def _replace_random(world: State, random: int) -> None:
    """Give it a new generator, as a step in its history."""
    history.add(world, functools.partial(_set_random, random))
    world.random = random


def _set_random(random: int, world: State) -> None:
    world.random = random


def _is_same(one: State, other: State) -> bool:
    return one.variables == other.variables and contents(one) == contents(other)
