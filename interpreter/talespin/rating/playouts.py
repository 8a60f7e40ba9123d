"""Plays a few games at random, to learn where a ruleset keeps each kind of card."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from contextlib import suppress

from talespin.errors import TalespinError
from talespin.kernel import api
from talespin.kernel.program import ZoneSpec
from talespin.kernel.state import State
from talespin.loading import Game, characters

_GAMES, _DECISIONS, _DECISIONS_BETWEEN_LOOKS = 10, 100, 10
_RARELY = 1  # of those games


class Playouts:
    def __init__(self, play_choice: str) -> None:
        self._play_choice = play_choice
        self._games_with: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(
            lambda: defaultdict(set)
        )  # by kind and name, the seeds of the games in which a card left the box
        self.playable_kinds: set[str] = set()
        # By kind: where set-up left its cards, and the zones that only their owner sees.
        self._starts: defaultdict[str, Counter[ZoneSpec]] = defaultdict(Counter)
        self._hands: dict[str, ZoneSpec] = {}
        self._seated: defaultdict[str, set[int]] = defaultdict(set)

    def watch(self, game: Game, is_brief: bool = False) -> bool:
        """Whether any game got through its set-up. A fault is left for the rated games to find."""
        has_begun = False
        for seed in range(_GAMES):
            chooser, turn_decisions = random.Random(seed), 0
            with suppress(TalespinError):
                state = game.start(seed, log=False)
                for _ in range(_DECISIONS):
                    if not characters.in_set_up(state):
                        if is_brief:
                            return True
                        if turn_decisions % _DECISIONS_BETWEEN_LOOKS == 0:
                            self._look(state, seed, is_start=not turn_decisions)
                        has_begun, turn_decisions = True, turn_decisions + 1
                    if not state.decision:
                        break
                    for choice in state.decision.choices:
                        if choice.label == self._play_choice:
                            card = api.Card(state, api.offered_card(state, choice))
                            self.playable_kinds.add(card.face.kind)
                    state.choose(chooser.choice(state.decision.choices))
        return has_begun

    def _look(self, state: State, seed: int, is_start: bool) -> None:
        for name, slot in state.program.zone_named.items():
            zone = state.program.zones[slot]
            for card in api.cards_in(state, slot) if name != "box" else ():
                face = api.Card(state, card).face
                self._games_with[face.kind][face.name].add(seed)
                if zone.spec.visibility == "owner" and not zone.in_play:
                    self._hands.setdefault(face.kind, zone.spec)
                if is_start:
                    self._starts[face.kind][zone.spec] += 1
                    self._seated[face.kind].add(zone.owner)

    def has_seen(self, kind: str) -> bool:
        """Whether any card of this kind left the box."""
        return bool(self._games_with[kind])

    def stays_in_the_box(self, name: str, kind: str) -> bool:
        """Whether a card was never seen, and not because few of its kind are used in one game."""
        seen = self._games_with[kind]
        return name not in seen and all(len(games) > _RARELY for games in seen.values())

    def seats_given(self, kind: str) -> list[int]:
        """The seats that get a card of this kind in set-up, if that is the only way to get one."""
        starts = self._starts[kind]
        is_given = all(zone.per == "seat" and zone.visibility == "public" for zone in starts)
        return sorted(self._seated[kind]) if is_given and kind not in self._hands else []

    def usual_zone(self, kind: str) -> ZoneSpec | None:
        """A hand if cards of this kind are ever in one, or else where most of them start."""
        commonest = [zone for zone, _ in self._starts[kind].most_common(1)]
        return self._hands.get(kind) or next(iter([*commonest, *self._hands.values()]), None)

    def pile(self, kind: str) -> ZoneSpec | None:
        """The hidden zone from which cards of this kind come to a hand."""
        starts = self._starts[kind].most_common() if kind in self._hands else []
        return next((zone for zone, _ in starts if zone.visibility == "hidden"), None)
