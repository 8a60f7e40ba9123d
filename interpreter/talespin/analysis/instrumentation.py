"""Counts what happens in a simulated game: its tallies, and which cards' abilities take effect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from talespin.errors import Position
from talespin.kernel import api
from talespin.kernel.observer import Observer
from talespin.kernel.program import Clause, Rule
from talespin.kernel.state import State
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.check.lints import unused


class Tally(NamedTuple):
    name: str
    card: int  # a handle, or 0
    seat: int
    amount: int
    whole: str  # the count that this is a share of, if any


def cards_with_abilities(game: TypedGame) -> set[str]:
    run = unused.abilities_used(game, "run")
    return {
        name
        for name, lines in game.cards.items()
        if any(isinstance(x, typed.Rule) or (x.symbol and x.symbol.name in run) for x in lines)
    }


class Recorder(Observer):
    """Collects tallies and card uses. Clones have no observer, so no bot's search counts."""

    tallying = True

    def __init__(self) -> None:
        self.tallies: list[Tally] = []
        self.used: set[str] = set()  # the names of cards

    def ran(self, state: State, source: Rule | Clause, at: Position, this: int, you: int) -> None:
        face = api.Card(state, this).face
        # A lasting effect does not count as a use, unless one of its offers is taken.
        is_own = isinstance(source, Clause) or source in face.rules or source.position != at
        is_own = is_own or source in face.zone_rules
        if this and is_own:
            self.used.add(face.name)

    def answered(
        self, state: State, rule: Rule, this: int, answer: Any, event: Sequence[Any]
    ) -> None:
        self.ran(state, rule, rule.position, this, 0)

    def tallied(
        self, state: State, name: str, card: int, amount: int, whole: str, seat: int
    ) -> None:
        if name:
            self.tallies.append(Tally(name, card, seat, amount, whole))
