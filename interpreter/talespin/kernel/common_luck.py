"""Common random numbers: gives several games the same luck, even after their play has diverged.

One generator would fall out of step at the first extra roll, and one deck at the first extra draw.
So the generator is seeded anew in each turn, and what nobody has seen of a shuffled pile is put
into an order that depends only on the turn and the phase. Each game, taken alone, is still fair.
A game that can store a secret has that done once for each shuffle, since more would be slow.
"""

from __future__ import annotations

import hashlib
import struct
from dataclasses import dataclass
from typing import Any

from talespin.kernel import api
from talespin.kernel.history import SCRIPTED, STEP, History
from talespin.kernel.observer import Observer
from talespin.kernel.state import State
from talespin.kernel.types import Type


@dataclass
class _Pile:
    """A hidden zone since its last shuffle."""

    step: int  # that shuffled it
    outcome: int  # which of that step's outcomes the shuffle was
    unseen: list[int]  # the cards that nobody has seen or moved since, top first
    first_new: int  # cards from this handle on were made in that step, so a script may move them


class CommonLuck(Observer):
    """Steps one game. Games with the same `key` roll and draw alike, as far as they can."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._outcomes: list[Any] = []  # of the current step
        self._cards = 0  # that there were before it
        self._steps: list[History] = []
        self._piles: dict[int, _Pile] = {}
        self._turn, self._draws = -1, 0  # the outcomes of chance so far in that turn
        self._used: set[tuple[object, ...]] = set()

    def start(self, state: State) -> None:
        """Start a new game, whose set-up takes its luck from the state's own seed."""
        self._cards = len(state.faces)
        api.start(state, api.WHOLE_GAME, observer=self)
        self._note_step(state)

    def skip(self, state: State, choice: str) -> None:
        """Make a choice with the state's own luck, as on the way to a position."""
        state.observer, self._outcomes, self._cards = self, [], len(state.faces)
        state.choose(choice)
        state.observer = None
        self._note_step(state)

    def choose(self, state: State, choice: str) -> None:
        """Make a choice with the common luck."""
        if (turn := api.variable(state, "turn_number")) != self._turn:
            self._turn, self._draws = turn, 0
        state.random = int.from_bytes(self._noise(8, turn, self._draws))
        if (moment := (turn, api.variable(state, "current_phase"), self._draws)) not in self._used:
            self._used.add(moment)
            for zone in list(self._piles):
                self._reorder(state, zone, moment)
        self.skip(state, choice)

    def _note_step(self, state: State) -> None:
        assert state.history
        if self._outcomes:  # since the generator no longer leads here
            state.history[SCRIPTED] = tuple(self._outcomes)
        self._steps.append(state.history)

    def drew(self, state: State, kind: str, outcome: Any, item: Type | None) -> None:
        if kind == "shuffles" and outcome:
            zone = state.where[outcome[0]]
            if state.program.zones[zone].spec.visibility == "hidden":
                self._piles[zone] = _Pile(
                    len(self._steps), len(self._outcomes), outcome, self._cards
                )
        self._outcomes.append(outcome)
        self._draws += 1

    def _noise(self, size: int, *moment: object) -> bytes:
        return hashlib.shake_128(repr((self._key, moment)).encode()).digest(size)

    def _reorder(self, state: State, zone: int, moment: tuple[object, ...]) -> None:
        """Put the unseen cards in this moment's order.

        It gives up on a pile that has lost a card from below its top, which may reveal the order.
        """
        pile, cards = self._piles[zone], state.zones[zone]
        shuffled = set(pile.unseen)
        unseen = [card for card in cards if card in shuffled and not state.known[card]]
        left = set(unseen)
        before = [card for card in pile.unseen if card in left or card < pile.first_new]
        if len(unseen) < 2 or unseen != before[-len(unseen) :]:
            del self._piles[zone]
            return
        count = len(state.faces)
        keys = struct.unpack(f"<{count}I", self._noise(4 * count, "order", zone, *moment))
        pile.unseen = sorted(unseen, key=keys.__getitem__)
        swaps = dict(zip(unseen, pile.unseen, strict=True))
        cards[:] = [swaps.get(card, card) for card in cards]
        self._rewrite_history(state, pile, swaps)
        secrets = state.program.secrets
        if secrets.lasting or secrets.storing_plugins or state.data:
            # `resample` then follows the whole history, and starts again after each rewriting.
            del self._piles[zone]

    def _rewrite_history(self, state: State, pile: _Pile, swaps: dict[int, int]) -> None:
        """Record that the shuffle came out this way, so that `resample` can replay the game."""
        earlier, step, scripted, _ = self._steps[pile.step]
        outcomes = list(scripted)
        outcomes[pile.outcome] = [swaps.get(card, card) for card in outcomes[pile.outcome]]
        node: History = [earlier, step, tuple(outcomes), None]
        self._steps[pile.step] = node
        for number in range(pile.step + 1, len(self._steps)):
            old = self._steps[number]
            self._steps[number] = node = [node, old[STEP], old[SCRIPTED], None]
        state.history = node
