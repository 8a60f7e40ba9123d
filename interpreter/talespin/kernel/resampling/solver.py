"""Searches for values of the free draws under which a seat would have observed the same game.

It begins with plain rejection sampling, whose odds are exact. If that finds nothing soon, it
turns to hill climbing: it changes a draw or two, and keeps the change unless less of the game
then fits.
"""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from talespin.errors import NoConsistentWorld
from talespin.kernel.resampling import observations, replay
from talespin.kernel.resampling.past_deals import PastDealer
from talespin.kernel.resampling.replay import Attempt, Key, Tape
from talespin.kernel.resampling.segments import Segment

if TYPE_CHECKING:
    from talespin.kernel.state import State

_REJECTION = 60  # segments that are played by rejection sampling
_TRIES_BEFORE_GUESSING = 40  # in a row without progress; guesses are quick, but not fair
_TRIES_BEFORE_RESTART = 300
_DEALS_IN_A_NEW_ORDER = 30  # after which the order of a hand is taken to have shown
_DECAY = 0.2  # of the weight of a draw that a change has shown to be right or beside the point
_TWO_AT_ONCE = 0.2
_SWEPT_OPTIONS = 100  # the most that a draw may have, for each to be tried in turn


class Solver:
    """With `cards`, the unseen faces are drawn too. Otherwise play starts from `start` as it is."""

    def __init__(
        self,
        segments: Sequence[Segment],
        seat: int,
        start: State,
        cards: PastDealer | None,
        seed: int,
    ) -> None:
        self.segments, self.seat, self.start, self.cards = segments, seat, start, cards
        self.chooser = random.Random(seed)
        self.first_dealer = cards  # to go back to; None once it has given up learning
        self.spent = self.deals = 0
        self.has_learnt = False  # something about the cards, since they were last dealt

    def solve(self, budget: int) -> Attempt | None:
        """`budget` is the number of segments that it may play."""
        best = self._restart({})
        while best.missed and self.spent < _REJECTION:
            if named := self._sweep(best, only_named_cards=True):  # which chance is slow to find
                best = named
                break
            best = max(self._restart({}), best, key=lambda each: each.score)
        weights: dict[Key, float] = {}
        stalled = 0
        while best.missed:
            if self.spent > budget or not (best.options or self.cards):
                return None
            stalled += 1
            if stalled > _TRIES_BEFORE_RESTART:
                best, weights, stalled = self._restart({}), {}, 0
                continue
            other = self._sweep(best) if stalled == 1 else None
            other = other or self._neighbour(best, weights, stalled)
            if other.score > best.score:
                stalled = 0
            if other.score[0] > best.score[0]:
                weights = {}
            best = max(other, best, key=lambda each: each.score)
        return best

    def vary(self, found: Attempt) -> Attempt:
        """Draw each part of a solution anew in turn, keeping what still fits (Gibbs sampling)."""
        if self.cards and not (other := self._restart(found.tape)).missed:
            found = other
        for key in [*found.options]:
            if key in found.options:
                value = self.chooser.randrange(replay.size(found.options[key]))
                other = self._play(found.from_segment(key[0], {key: value}))
                found = found if other.missed else other
        return found

    def _restart(self, tape: Tape) -> Attempt:
        random, faces = self.chooser.getrandbits(64), None
        if self.cards:
            self.deals, self.has_learnt = self.deals + 1, False
            keeps_order = self.deals > _DEALS_IN_A_NEW_ORDER
            try:
                start, faces = self.cards.draw(random, keeps_order)
            except NoConsistentWorld:
                if not self.first_dealer:
                    raise
                self.cards, self.first_dealer = self.first_dealer, None  # it learnt something false
                start, faces = self.cards.draw(random, keeps_order)
        else:
            start = self.start
        return self._play(Attempt([start], faces, {**tape}))

    def _play(self, attempt: Attempt) -> Attempt:
        replay.play(attempt, self.segments, self.seat, self.chooser)
        self.spent += attempt.played
        if self.cards and self.first_dealer and attempt.last:
            self._learn(self.cards, attempt.last, self.segments[len(attempt.starts) - 1])
        return attempt

    def _learn(self, cards: PastDealer, found: State, segment: Segment) -> None:
        """A search that showed more cards than in the true game tells where those were not."""
        true = segment.steps[-1].state
        ours, theirs = (observations.known_cards(each, self.seat) for each in (found, true))
        if ours > theirs:
            self.cards, self.has_learnt = cards.without(ours - theirs, true), True

    def _sweep(self, best: Attempt, only_named_cards: bool = False) -> Attempt | None:
        """A better attempt, if one draw by a plugin in the segment that failed can give one.

        No analysis can tell what Python announces, so all of its draws are free, though most are
        in the log. The options that the seat's log names are tried first.
        """
        if not best.by_plugins:
            return None
        failed, cards = len(best.starts) - 1, self.start.program.face_named
        log = "\n".join(self.segments[failed].observation(self.seat)["log"])

        def is_named(option: object) -> bool:
            name = getattr(option, "subject", None) or str(option)
            if only_named_cards and name not in cards:
                return False
            return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", log))

        changes = [
            (not is_named(option), self.chooser.random(), key, value)
            for key, options in best.options.items()
            if key[0] == failed
            and key in best.by_plugins
            and replay.size(options) <= _SWEPT_OPTIONS
            for value, option in enumerate(options)
            if value != best.tape[key] and (not only_named_cards or is_named(option))
        ]
        tried = (self._play(best.from_segment(failed, {k: v})) for *_, k, v in sorted(changes))
        return next((other for other in tried if other.score > best.score), None)

    def _neighbour(self, best: Attempt, weights: dict[Key, float], stalled: int) -> Attempt:
        """An attempt that differs a little. Recent draws are likelier to be changed."""
        chooser, failed = self.chooser, len(best.starts) - 1
        keys = [key for key, options in best.options.items() if replay.size(options) > 1]
        odds = [weights.setdefault(key, (1 + failed - key[0]) ** -2) for key in keys]
        if (
            not keys
            or self.has_learnt
            or (self.cards and chooser.random() < 0.1 / (0.1 + sum(odds)) + 0.1)
        ):
            return self._restart(best.tape)
        changed = chooser.choices(keys, odds, k=1 + (chooser.random() < _TWO_AT_ONCE))
        guesses = best.missed if stalled > _TRIES_BEFORE_GUESSING and stalled % 2 else []
        changes = {key: self._other_value(best, key, guesses) for key in changed}
        other = self._play(best.from_segment(min(changes)[0], changes))
        if len(changes) == 1 and (
            other.score[:2] < best.score[:2] or other.observed == best.observed
        ):
            weights[changed[0]] = max(weights[changed[0]] * _DECAY, 0.001)
        return best if guesses and other.score <= best.score else other

    def _other_value(self, best: Attempt, key: Key, missed: Sequence[str]) -> int:
        """A place among the draw's options: one that the missed words name, or else any other."""
        options, count = best.options[key], replay.size(best.options[key])
        if isinstance(options, range):
            named = [
                int(x) - 1 for x in missed if x.isascii() and x.isdigit() and int(x) in options
            ]
        else:
            words = {*missed}
            named = (
                [n for n, x in enumerate(options) if str(x).rpartition(" ")[2] in words]
                if words
                else []
            )
        return (
            self.chooser.choice(named)
            if named
            else (best.tape[key] + self.chooser.randrange(1, count)) % count
        )
