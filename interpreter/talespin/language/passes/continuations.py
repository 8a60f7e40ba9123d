"""Lets a routine pause, by giving each pause a routine of its own that does the rest.

A frame is that continuation and the locals that it needs:

    routine(who):                                  rest(who, total):
      total = ...                                    ...
      paused = callee()
      if is_paused(paused):
        add_frame(paused, frame(rest, who, total))
        return paused
      ...

Only the kernel's run loop calls a continuation, so one can end by pushing another frame. That is
how it leaves a loop that it began inside, and why a long body is not copied for each pause.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from talespin.errors import Position
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.passes.call_graph import CallGraph
from talespin.language.passes.liveness import Liveness

# For each continuation, what makes its body. Most are never resumed, so none is made until it is.
Pending = dict[ir.Routine, Callable[[], ir.Block]]

_LARGEST_CONTINUATION = 1_500  # nodes
_MOST_LISTED = 40  # locals that are spelt out at each pause
_PAUSED = ir.Local("paused", ir.PAUSED)


class _Point(NamedTuple):
    """Just before one statement of a block, or at its end."""

    block: ir.Block
    number: int
    holder: _Point | None  # of the branch or loop that the block belongs to

    @property
    def statement(self) -> ir.Stmt:
        return self.block[self.number]

    @property
    def following(self) -> _Point:
        return _Point(self.block, self.number + 1, self.holder)


def split(routine: ir.Routine, body: ir.Block, graph: CallGraph, pending: Pending) -> ir.Block:
    """Make every pause leave a frame. The body's loops must already have been expanded."""
    if not graph.block_may_pause(body):
        return body
    return _Splitter(routine, body, graph, pending).opening()


class _Splitter:
    def __init__(
        self, routine: ir.Routine, body: ir.Block, graph: CallGraph, pending: Pending
    ) -> None:
        self.routine, self.graph, self.pending = routine, graph, pending
        self.start, self.live = _Point(body, 0, None), Liveness(body)
        # In a body with very many locals every frame keeps them all, so that none lists them.
        self.all_kept = self.live.anywhere() if self.live.most_at_once > _MOST_LISTED else []
        self.continuations: dict[tuple[int, ...], ir.Routine] = {}

    def opening(self) -> ir.Block:
        """The routine's own body. A frame may list a local that is unset, so each starts as 0."""
        at, given = self.routine.position, set(self.routine.parameters)
        unset = [ir.Assign(at, x, ir.NOTHING) for x in self.kept(self.start) if x not in given]
        return [*unset, *self.block(self.start, inside_loop=False)]

    def rest(self, start: _Point, at: Position) -> ir.Block:
        steps: list[ir.Stmt] = []
        point, room = self.settled(start), _LARGEST_CONTINUATION
        while point and not (steps and isinstance(steps[-1], ir.Return)):
            size = building.size([point.statement], room)
            if size > room and point is not start:
                return steps + self.go_to(point, at)
            steps += self.statement(point, inside_loop=False)
            point, room = self.settled(point.following), max(room - size, 0)
        return steps

    def settled(self, point: _Point) -> _Point | None:
        """The statement that runs next from here, which at the end of a loop's body is the loop."""
        while point.number == len(point.block):
            if point.holder is None:
                return None
            is_loop = isinstance(point.holder.statement, ir.While)
            point = point.holder if is_loop else point.holder.following
        return point

    def block(self, start: _Point, inside_loop: bool) -> list[ir.Stmt]:
        """`inside_loop` is whether a `break` here has a loop to leave in its own routine."""
        points = (start._replace(number=number) for number in range(len(start.block)))
        return [step for point in points for step in self.statement(point, inside_loop)]

    def statement(self, point: _Point, inside_loop: bool) -> list[ir.Stmt]:
        match statement := point.statement:
            case ir.If(at, test, body, otherwise):
                branches = (self.block(_Point(b, 0, point), inside_loop) for b in (body, otherwise))
                return [ir.If(at, test, *branches)]
            case ir.While(_, _, body):
                return [replace(statement, body=self.block(_Point(body, 0, point), True))]
            case ir.Jump(at, kind) if not inside_loop:
                while not isinstance(point.statement, ir.While):
                    assert point.holder
                    point = point.holder
                return self.go_to(point if kind == "continue" else point.following, at)
            case ir.Do(at, call) if self.graph.may_pause(call):
                leave = ir.Do(at, p.ADD_FRAME(_PAUSED, self.frame(point.following, at)))
                pause = ir.If(at, p.IS_PAUSED(_PAUSED), [leave, ir.Return(at, _PAUSED)])
                return [ir.Assign(at, _PAUSED, call), pause]
        return [statement]

    def go_to(self, point: _Point, at: Position) -> list[ir.Stmt]:
        if (target := self.settled(point)) is None:
            return [ir.Return(at)]
        frame = self.frame(target, target.statement.position)
        return [ir.Do(at, p.PUSH_FRAME(frame)), ir.Return(at)]

    def frame(self, point: _Point, at: Position) -> ir.Expr:
        """`at` is the line that it waits on, and that runs as it is resumed."""
        key, routine = (id(point.block), point.number, at.line, at.column), self.routine
        if key not in self.continuations:
            rest = self.continuations[key] = ir.Routine(routine.title, at, self.kept(point))
            rest.is_phase, rest.resumes = routine.is_phase, routine
            self.pending[rest] = functools.partial(self.rest, point, at)
        rest = self.continuations[key]
        reference = ir.reference(rest)
        return p.WHOLE_FRAME(reference) if self.all_kept else p.FRAME(reference, *rest.parameters)

    def kept(self, point: _Point) -> list[ir.Local]:
        return self.all_kept or self.live.before(point.block, point.number)
