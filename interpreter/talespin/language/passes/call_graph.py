"""What only the whole module shows: which routines can pause, and which are charged steps."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from talespin.language import trees
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p

_FREE_CALLS = 30  # a routine whose calls, and their calls, come to no more is not charged
_LIGHT = 90  # nodes in a routine and its callees, for it to count as a fixed amount of work
# These call `switched_on` and a card's own tests, any of which may use them again.
_TESTS_OF_ABILITIES = (p.CAN, p.PERMITS)


class CallGraph:
    """It covers only the routines that have been included, and all that they call."""

    def __init__(self, module: ir.Module) -> None:
        self.module = module
        self.pausing: set[ir.Routine] = set()
        self.recursive: set[ir.Routine] = set()  # on a cycle, or leading to one
        self.charges: dict[ir.Routine, int] = {}
        self._callees: dict[ir.Routine, list[ir.Routine]] = {}
        self._free: dict[ir.Routine, int] = {}  # how many calls each makes without being charged
        self._leads_to_exempt: set[ir.Routine] = set()  # see `_set_charges`
        self._weights: dict[ir.Routine, float] = {}

    def include(self, routine: ir.Routine) -> None:
        found = {each: place for place, each in enumerate(self._callees_first([routine]))}
        if any(
            found.get(x, -1) >= place for each, place in found.items() for x in self.callees(each)
        ):
            # Where a cycle is charged must not depend on which routine was called first.
            found = dict.fromkeys(self._callees_first([*self.module.routines, routine]), 0)
        callers: dict[ir.Routine, list[ir.Routine]] = {}
        for caller in found:
            for callee in self.callees(caller):
                callers.setdefault(callee, []).append(caller)
        waiting = [each for each in callers if each in self.pausing]
        while waiting:
            new = set(callers.get(waiting.pop(), ())) - self.pausing
            self.pausing |= new
            waiting += new
        self._set_charges(found, callers)

    def callees(self, routine: ir.Routine) -> list[ir.Routine]:
        """Reading a routine's body for these also shows whether it pauses by itself."""
        if routine not in self._callees:
            found = []
            if routine.extern is not None and routine.result is ir.PAUSED:
                self.pausing.add(routine)
            for node in trees.walk(routine.body):
                if type(node) is ir.Call:
                    found.append(node.routine)
                elif type(node) is ir.Op and node.primitive.can_pause:
                    self.pausing.add(routine)
                elif type(node) is ir.Op and node.primitive in _TESTS_OF_ABILITIES:
                    found.append(self.module.values["switched_on"].entry)
            self._callees[routine] = found
        return self._callees[routine]

    def may_pause(self, node: trees.Node) -> bool:
        if type(node) is ir.Call:
            return node.routine in self.pausing
        return type(node) is ir.Op and node.primitive.can_pause

    def block_may_pause(self, block: ir.Block) -> bool:
        statements = trees.walk(block, lambda node: isinstance(node, ir.Stmt))
        return any(map(self.may_pause, statements))

    def is_light(self, *roots: trees.Node | None) -> bool:
        """Whether these do a small, fixed amount of work, and so need not be charged."""
        return self._weight(roots) < math.inf

    def _weight(self, roots: Iterable[trees.Node | None]) -> float:
        """The nodes in these and their callees, or infinity if the work depends on a list."""
        total = 0.0
        for node in trees.walk(roots):
            if isinstance(node, ir.Each | ir.ForEach | ir.Copy):
                return math.inf
            if isinstance(node, ir.Op) and not self._takes_fixed_time(node):
                return math.inf
            total += 1 + (self._routine_weight(node.routine) if isinstance(node, ir.Call) else 0)
        return total

    def _takes_fixed_time(self, op: ir.Op) -> bool:
        compares = op.primitive in (p.EQUAL, p.NOT_EQUAL)
        if op.primitive.cost == "constant" and not compares:
            return True
        short = [self._is_written_out(each) for each in op.operands if each.type.element]
        return (not short or any(short)) if compares else (bool(short) and all(short))

    def _is_written_out(self, items: ir.Expr | None) -> bool:
        """Whether a list is one that a script spells out item by item, here or in a value."""
        match items:
            case ir.Op(p.LISTED, [same]):
                return self._is_written_out(same)
            case ir.Call(ir.Routine(body=[ir.Return(_, same)]) as routine):
                return self._routine_weight(routine) < math.inf and self._is_written_out(same)
        return isinstance(items, ir.Op) and items.primitive is p.LIST

    def _routine_weight(self, routine: ir.Routine) -> float:
        if routine.extern is not None or routine in self.charges or routine in self.recursive:
            return math.inf
        if routine not in self._weights:
            weight = self._weight(routine.body)
            self._weights[routine] = weight if weight <= _LIGHT else math.inf
        return self._weights[routine]

    def _set_charges(
        self, routines: Iterable[ir.Routine], callers: dict[ir.Routine, list[ir.Routine]]
    ) -> None:
        """Charge on every cycle, and wherever free calls add up, so that no work is unbounded.

        The kernel's routines are exempt, so that they stay fast when inlined. A cycle through one
        is charged where it enters a script. One that makes many calls loses its exemption if those
        lead to another that does, since their calls would multiply.
        """
        free, module = self._free, self.module
        cycle_heads: set[ir.Routine] = set()
        for routine in routines:
            callees = self.callees(routine)
            cycle_heads.update(callee for callee in callees if callee not in free)
            if any(callee in cycle_heads or callee in self.recursive for callee in callees):
                self.recursive.add(routine)
            cost = 1 + sum(free.get(callee, 0) for callee in callees)
            is_charged = (
                cost > _FREE_CALLS or routine in cycle_heads or (routine.indirect and cost > 1)
            )
            if routine in self.recursive:
                is_charged |= any(
                    x.position.source is module.kernel for x in callers.get(routine, ())
                )
            is_exempt = routine.position.source is module.kernel
            if not self._leads_to_exempt.isdisjoint(callees):
                self._leads_to_exempt.add(routine)
                is_exempt &= cost <= _FREE_CALLS
            elif is_exempt and cost > _FREE_CALLS:
                self._leads_to_exempt.add(routine)
            if is_charged and not is_exempt:
                self.charges[routine] = cost
            free[routine] = 1 if is_charged else cost

    def _callees_first(self, roots: list[ir.Routine]) -> Iterator[ir.Routine]:
        """The routines that these lead to and that have yet to be included."""
        seen: set[ir.Routine] = set()
        path: list[tuple[ir.Routine | None, Iterator[ir.Routine]]] = [(None, iter(roots))]
        while path:
            routine, callees = path[-1]
            callee = next(
                (each for each in callees if not (each in seen or each in self._free)), None
            )
            if callee:
                seen.add(callee)
                path.append((callee, iter(self.callees(callee))))
            else:
                path.pop()
                if routine:
                    yield routine
