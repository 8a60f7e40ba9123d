"""Notes in the log each rule and ability that runs, for `play --trace`.

Being lines of the log, the notes fall in order among the narration, and follow clones and undo.

The calls that write them are compiled in only with the flag, so other games pay nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from talespin.errors import Position
from talespin.kernel import narration
from talespin.kernel.observer import Observer
from talespin.kernel.program import EVERYONE, Clause, Rule
from talespin.kernel.state import State
from talespin.kernel.types import CARD, CARDS, SEAT, Type


class Note(str):
    """A line of the log that the trace wrote."""


class Finding(Note):
    """A note from a `modify` or a `forbid`, which recurs each time that the game consults it."""


class Tracer(Observer):
    def ran(self, state: State, source: Rule | Clause, at: Position, this: int, you: int) -> None:
        _write(state, Note(f"{source.title}: runs for {_spelt(state, you, SEAT)} ({at})"), [this])

    def answered(
        self, state: State, rule: Rule, this: int, answer: Any, event: Sequence[Any]
    ) -> None:
        (first, kind), *others = typed = [*zip(event, (x.type for x in rule.event), strict=True)]
        timing, name, *_ = rule.hook.split()
        if timing == "forbid":
            choice = " ".join([name, *(_spelt(state, *each) for each in others if each[0])])
            what = f"denies {_spelt(state, first, kind)} `{choice}`"
        else:
            given = f"({', '.join(_spelt(state, *each) for each in others)})" if others else ""
            what = f"{name}{given} {_spelt(state, first, kind)} -> {_spelt(state, answer, kind)}"
            typed.append((answer, kind))
        cards = [x for value, kind in typed if kind is CARDS for x in value]
        cards += [value for value, kind in typed if kind is CARD]
        _write(state, Finding(f"{rule.title}: {what} ({rule.position})"), [this, *cards])


def _spelt(state: State, value: Any, kind: Type) -> str:
    if kind.element and not isinstance(value, range):
        return f"[{', '.join(_spelt(state, item, kind.element) for item in value)}]"
    return narration.spell(state, value, kind)


def _write(state: State, note: Note, cards: Sequence[int]) -> None:
    """Only a seat that knows every card concerned gets the line."""
    readers = EVERYONE
    for card in cards:
        readers &= state.known[card]
    state.logs = tuple(
        (log, note, narration.turn_number(state)) if not reader or readers >> reader & 1 else log
        for reader, log in enumerate(state.logs)
    )
