"""What only the whole program shows: which routines can pause, and which must pay for steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from talespin.language import ir

# A routine whose calls, and their calls, come to fewer than this runs free of charge.
_FREE_CALLS = 30


class CallGraph:
    def __init__(self, routines: Sequence[ir.Routine]) -> None:
        self.callees: dict[ir.Routine, list[ir.Routine]] = {}
        self.pausing: set[ir.Routine] = set()
        self.recursive: set[ir.Routine] = set()  # on a cycle, or leading to one
        self.charges: dict[ir.Routine, int] = {}
        invokers: dict[ir.Routine, list[ir.Routine]] = {}
        for routine in routines:
            callees = self.callees[routine] = []
            for part in parts(routine.body):
                if not isinstance(part, ir.Invoke | ir.Call):
                    continue
                if isinstance(part.target, ir.Routine):
                    callees.append(part.target)
                    if isinstance(part, ir.Invoke):
                        invokers.setdefault(part.target, []).append(routine)
                elif isinstance(part, ir.Invoke):
                    self.pausing.add(routine)
        self._spread_pausing(invokers)
        self._set_charges(routines)

    def may_pause(self, invoke: ir.Invoke) -> bool:
        return not isinstance(invoke.target, ir.Routine) or invoke.target in self.pausing

    def block_may_pause(self, block: Sequence[ir.Stmt]) -> bool:
        return any(isinstance(part, ir.Invoke) and self.may_pause(part) for part in parts(block))

    def _spread_pausing(self, invokers: dict[ir.Routine, list[ir.Routine]]) -> None:
        waiting = list(self.pausing)
        while waiting:
            for caller in invokers.get(waiting.pop(), ()):
                if caller not in self.pausing:
                    self.pausing.add(caller)
                    waiting.append(caller)

    def _set_charges(self, routines: Sequence[ir.Routine]) -> None:
        """Charge on every cycle, and wherever unpaid calls add up, so that no work is unbounded."""
        unpaid: dict[ir.Routine, int] = {}
        recursive: set[ir.Routine] = set()  # at least one on each cycle
        for routine in self._callees_first(routines):
            callees = self.callees[routine]
            recursive.update(callee for callee in callees if callee not in unpaid)
            if any(callee in recursive or callee in self.recursive for callee in callees):
                self.recursive.add(routine)
            cost = 1 + sum(unpaid.get(callee, 0) for callee in callees)
            if cost > _FREE_CALLS or routine in recursive or (routine.dynamic and cost > 1):
                self.charges[routine], cost = cost, 1
            unpaid[routine] = cost

    def _callees_first(self, routines: Sequence[ir.Routine]) -> Iterator[ir.Routine]:
        seen: set[ir.Routine] = set()
        path: list[tuple[ir.Routine | None, Iterator[ir.Routine]]] = [(None, iter(routines))]
        while path:
            routine, callees = path[-1]
            callee = next((each for each in callees if each not in seen), None)
            if callee:
                seen.add(callee)
                path.append((callee, iter(self.callees[callee])))
            else:
                path.pop()
                if routine:
                    yield routine


_CHILDREN: dict[type, tuple[str, ...]] = {
    ir.Op: ("operands",),
    ir.Items: ("items",),
    ir.Call: ("arguments",),
    ir.Each: ("source", "element", "keep"),
    ir.Assign: ("target", "value"),
    ir.Do: ("value",),
    ir.Invoke: ("arguments",),
    ir.If: ("condition", "body", "otherwise"),
    ir.While: ("condition", "body"),
    ir.ForEach: ("source", "body"),
    ir.Return: ("value",),
    ir.Gap: ("body",),
}


def parts(roots: Sequence[ir.Stmt | ir.Expr]) -> Iterator[ir.Stmt | ir.Expr]:
    """Every statement and expression under these, in no particular order."""
    waiting: list[Any] = list(roots)
    while waiting:
        part = waiting.pop()
        yield part
        for name in _CHILDREN.get(type(part), ()):
            child = getattr(part, name)
            if isinstance(child, ir.Expr):
                waiting.append(child)
            elif child:
                waiting += child
