"""Which locals are still to be read at each point of a body, and so must be kept over a pause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from talespin.language import ir
from talespin.language.call_graph import parts


class Liveness:
    """A set of locals is a mask of bits, since a long body has a set for every statement."""

    def __init__(self, body: Sequence[ir.Stmt]) -> None:
        self._bits: dict[str, int] = {}
        self._by_block: dict[int, list[int]] = {}
        self._before(body, 0, 0, noting=True)
        self._locals = [ir.Local(name) for name in self._bits]
        self._every = [live for found in self._by_block.values() for live in found]
        self.most_at_once = max(live.bit_count() for live in self._every)

    def before(self, block: Sequence[ir.Stmt], index: int) -> list[ir.Local]:
        """The index may be the block's length, for its end."""
        return self._among(self._by_block[id(block)][index])

    def anywhere(self) -> list[ir.Local]:
        union = 0
        for live in self._every:
            union |= live
        return self._among(union)

    def _among(self, live: int) -> list[ir.Local]:
        found = []
        while live:
            found.append(self._locals[last := live.bit_length() - 1])
            live ^= 1 << last
        return found

    def _before(self, block: Sequence[ir.Stmt], live: int, loop: int, noting: bool) -> int:
        """What is live before a block, given what is live after it and at its loop's head."""
        found = [live]
        for statement in reversed(block):
            match statement:
                case ir.Assign(_, ir.Local(name), value):
                    live = live & ~self._mask([name]) | self._reads(value)
                case ir.If(_, test, body, otherwise):
                    taken = self._before(body, live, loop, noting)
                    live = taken | self._before(otherwise, live, loop, noting) | self._reads(test)
                case ir.While(_, test, body):
                    live |= self._reads(test) | self._before(body, 0, 0, noting=False)
                    if noting:
                        self._before(body, live, live, noting)
                case ir.ForEach(_, variable, source, body):
                    inside = self._before(body, 0, 0, noting=False)
                    live |= self._reads(source) | inside & ~self._mask([variable.name])
                case ir.Jump():
                    live = loop
                case ir.Return():
                    live = self._reads(statement)
                case _:
                    live |= self._reads(statement)
            found.append(live)
        if noting:
            self._by_block[id(block)] = found[::-1]
        return live

    def _reads(self, root: ir.Stmt | ir.Expr) -> int:
        found = list(parts([root]))
        bound = self._mask(part.variable.name for part in found if isinstance(part, ir.Each))
        return self._mask(part.name for part in found if isinstance(part, ir.Local)) & ~bound

    def _mask(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= 1 << self._bits.setdefault(name, len(self._bits))
        return mask
