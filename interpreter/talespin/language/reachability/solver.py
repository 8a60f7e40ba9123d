"""Finds a fixed point: what each call can give, and what each variable and zone can hold.

A `Call` is one body with one set of arguments. A cell is a variable, or the places of all cards,
and it only grows. Each round starts from the roots, and works a call out again only if something
that it read has changed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from talespin.language.reachability.domain import EMPTY, Value, join

_DEEPEST = 20  # calls within calls. A deeper one waits until the others are done.
_STEPS = 400_000  # expressions and statements, which take some seconds


class Unfollowable(Exception):
    """The game cannot be followed, for the reason given."""


class Call:
    def __init__(self, body: Callable[[], object]) -> None:
        self.body = body
        self.summary: dict[Hashable, Value] = {}  # what its callers need to know, which only grows
        self.version = 0  # of the summary
        self.round = -1  # in which it was last brought up to date
        # From when it was last worked out:
        self.inputs: dict[Call | tuple[Hashable, int | None], Any] | None = None
        self.marks: set[tuple[Any, ...]] = set()  # see `Solver.mark`

    @property
    def callees(self) -> Iterator[Call]:
        return (each for each in self.inputs or () if isinstance(each, Call))


def reached(roots: Iterable[Call]) -> list[Call]:
    """These calls and all that they make, nearest first."""
    found = [*roots]
    seen = set(found)
    for call in found:
        new = [each for each in call.callees if each not in seen]
        seen.update(new)
        found += new
    return found


class Solver:
    def __init__(self) -> None:
        self.cells: dict[Hashable, Value] = {}
        self.calls: dict[Hashable, Call] = {}
        self.current = Call(lambda: None)
        self.steps = self._round = self._depth = 0
        self._has_grown = False
        self._waiting: list[Call] = []

    def solve(self, body: Callable[[], object]) -> Call:
        root, self._has_grown = Call(body), True
        while self._has_grown:
            self._round += 1
            self._has_grown, self._waiting = False, [root]
            while self._waiting:
                self._update(self._waiting.pop())
        return root

    def call(self, key: Hashable, body: Callable[[], object]) -> dict[Hashable, Value]:
        """The summary of a body. Bodies with one key must do the same."""
        call = self.calls.get(key) or self.calls.setdefault(key, Call(body))
        self._update(call)
        self._note(call, call.version)
        return call.summary

    def _note(self, source: Call | tuple[Hashable, int | None], seen: Any) -> None:
        if self.current.inputs is not None:
            self.current.inputs.setdefault(source, seen)

    def _update(self, call: Call) -> None:
        if call.round == self._round:
            return
        if self._depth >= _DEEPEST:
            self._waiting.append(call)
            return
        if self.steps > _STEPS:
            raise Unfollowable("it is too large")
        call.round, outer = self._round, self.current
        self._depth += 1
        if call.inputs is None or not self._is_current(call.inputs):
            self.current, call.inputs, call.marks = call, {}, set()
            call.body()
        self.current = outer
        self._depth -= 1

    def _is_current(self, inputs: dict[Call | tuple[Hashable, int | None], Any]) -> bool:
        for source, seen in inputs.items():
            if isinstance(source, Call):
                self._update(source)
            if (source.version if isinstance(source, Call) else self._part(*source)) != seen:
                return False
        return True

    def _part(self, cell: Hashable, mask: int | None) -> Value:
        return self.cells.get(cell, EMPTY) if mask is None else self.cells.get(cell, 0) & mask

    def read(self, cell: Hashable, mask: int | None = None) -> Value:
        """With a mask, only those bits of some cards."""
        value = self._part(cell, mask)
        self._note((cell, mask), value)
        return value

    def write(self, cell: Hashable, value: Value) -> None:
        if value:
            self._grow(self.cells, cell, value)

    def give(self, part: Hashable, value: Value) -> None:
        """Add to the summary of the current call."""
        self.current.version += self._grow(self.current.summary, part, value)

    def _grow(self, table: dict[Hashable, Value], key: Hashable, value: Value) -> bool:
        old = table.get(key)
        table[key] = value if old is None else join(old, value)
        has_grown = bool(table[key] != old)
        self._has_grown |= has_grown
        return has_grown

    def mark(self, *what: Any) -> None:
        """Record a fact about the current call, such as that a rule applied, for `outcome`."""
        self.current.marks.add(what)
