"""Which locals are still to be read at each point of a body, and so must be kept over a pause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from talespin.language import trees
from talespin.language.ir import nodes as ir


class Liveness:
    """A set of locals is a mask of bits, since a long body has a set for every statement."""

    def __init__(self, body: ir.Block) -> None:
        self._bits: dict[ir.Local, int] = {}
        self._by_block: dict[int, list[int]] = {}
        self._before(body, 0, 0, noting=True)
        self._locals = list(self._bits)
        self._every = [live for found in self._by_block.values() for live in found]
        self.most_at_once = max(live.bit_count() for live in self._every)

    def before(self, block: ir.Block, index: int) -> list[ir.Local]:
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

    def _before(self, block: ir.Block, live: int, loop: int, noting: bool) -> int:
        """What is live before a block, given what is live after it and at its loop's head."""
        found = [live]
        for node in reversed(block):
            match node:
                case ir.Assign(_, target, value):
                    live = live & ~self._mask([target]) | self._reads(value)
                case ir.Do(_, value):
                    live |= self._reads(value)
                case ir.If(_, test, body, otherwise):
                    taken = self._before(body, live, loop, noting)
                    live = taken | self._before(otherwise, live, loop, noting) | self._reads(test)
                case ir.While(_, test, body):
                    live |= self._reads(test) | self._before(body, 0, 0, noting=False)
                    if noting:
                        self._before(body, live, live, noting)
                case ir.ForEach(_, variable, source, body):
                    inside = self._before(body, 0, 0, noting=False)
                    live |= self._reads(source) | inside & ~self._mask([variable])
                case ir.Try(_, body):
                    live |= self._before(body, 0, 0, noting=False)
                case ir.Jump():
                    live = loop
                case ir.Return(_, result):
                    live = self._reads(result)
                case _:
                    assert_never(node)
            found.append(live)
        if noting:
            self._by_block[id(block)] = found[::-1]
        return live

    def _reads(self, value: ir.Expr | None) -> int:
        found = list(trees.walk([value]))
        bound = self._mask(node.variable for node in found if isinstance(node, ir.Each | ir.Let))
        return self._mask(node for node in found if isinstance(node, ir.Local)) & ~bound

    def _mask(self, names: Iterable[ir.Local]) -> int:
        mask = 0
        for name in names:
            mask |= 1 << self._bits.setdefault(name, len(self._bits))
        return mask
