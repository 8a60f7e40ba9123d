"""Watching a game as it runs, for traces, statistics and boards that show each event."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from talespin.errors import Position
    from talespin.kernel.program import Clause, Rule
    from talespin.kernel.state import State
    from talespin.kernel.types import Type


class Observer:
    """Override the methods that you need. None of them may change the game.

    Any game calls `logged` and `drew`. The others need a game that was compiled for an observer.
    """

    tallying = False  # what the script value of that name gives

    def logged(self, state: State) -> None:
        """A line has been added to the log of one seat or more."""

    def drew(self, state: State, kind: str, outcome: Any, item: Type | None) -> None:
        """Chance has given one of the `rolls`, `picks` or `shuffles`. A pick has an `item` type."""

    def ran(self, state: State, source: Rule | Clause, at: Position, this: int, you: int) -> None:
        """An ability, a rule that acts, or one arm of an `offer` is about to run."""

    def answered(
        self, state: State, rule: Rule, this: int, answer: Any, event: Sequence[Any]
    ) -> None:
        """A `modify` has changed a value, or a `forbid` has denied a choice."""

    def tallied(
        self, state: State, name: str, card: int, amount: int, whole: str, seat: int
    ) -> None:
        """The action `tally` has been done."""
