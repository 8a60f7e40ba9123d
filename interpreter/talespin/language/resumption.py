"""Lets a routine pause, by giving each pause a function of its own that does the rest.

A frame is that function and the locals that it needs:

    def routine(s, who):                       def rest(s, frame):
        total = ...                                _, who, total = frame
        if (paused := callee(s)) is not None:      ...
            paused.append((rest, who, total))
            return paused
        ...

Only the kernel's run loop calls such a continuation, so one can end by pushing another frame.
That is how it leaves a loop that it began inside, and why a long body is not copied for each pause.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from talespin.errors import Position
from talespin.language import ir
from talespin.language.call_graph import CallGraph, parts
from talespin.language.liveness import Liveness

_LARGEST_CONTINUATION = 1_000  # parts of the intermediate form
_MOST_LISTED = 40  # locals that are spelt out at each pause
_FRAME, _PAUSED, _KEEP = ir.Local("frame"), ir.Local("paused"), ir.Local("keep")


class _Point(NamedTuple):
    """Just before one statement of a block, or at its end."""

    block: Sequence[ir.Stmt]
    number: int
    holder: _Point | None  # of the branch or loop that the block belongs to

    @property
    def statement(self) -> ir.Stmt:
        return self.block[self.number]

    @property
    def following(self) -> _Point:
        return _Point(self.block, self.number + 1, self.holder)


def resumable(routine: ir.Routine, body: Sequence[ir.Stmt], graph: CallGraph) -> list[ir.Stmt]:
    """The routine's body, which has plain loops, with every pause made to leave a frame."""
    return _Splitter(routine, body, graph).opening() if graph.block_may_pause(body) else [*body]


class _Splitter:
    def __init__(self, routine: ir.Routine, body: Sequence[ir.Stmt], graph: CallGraph) -> None:
        self.routine, self.graph, self.start = routine, graph, _Point(body, 0, None)
        self.live = Liveness(body)
        # A body with very many locals lists them once, in `keep`, for all its pauses.
        self.all_kept = self.live.anywhere() if self.live.most_at_once > _MOST_LISTED else []
        self.continuations: dict[tuple[int, ...], ir.Continuation] = {}

    def opening(self) -> list[ir.Stmt]:
        """A local may be kept on a path that never sets it, and never reads it either."""
        at, given = self.routine.position, {each.name for each in self.routine.parameters}
        unset = [ir.Assign(at, x, ir.NONE) for x in self.kept(self.start) if x.name not in given]
        return [*unset, *self.keeper(at), *self.block(self.start, inside_loop=False)]

    def rest(self, start: _Point, at: Position) -> list[ir.Stmt]:
        kept = self.kept(start)
        steps: list[ir.Stmt] = [ir.Assign(at, ir.bundle(_FRAME, *kept), _FRAME)] if kept else []
        steps += self.keeper(at)
        point, room = self.settled(start), _LARGEST_CONTINUATION
        while point and not (steps and isinstance(steps[-1], ir.Return)):
            size = sum(1 for _ in itertools.islice(parts([point.statement]), room + 1))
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
        """`inside_loop` is whether a `break` here has a loop to leave in its own function."""
        points = (start._replace(number=number) for number in range(len(start.block)))
        return [step for point in points for step in self.statement(point, inside_loop)]

    def statement(self, point: _Point, inside_loop: bool) -> list[ir.Stmt]:
        match statement := point.statement:
            case ir.If(at, test, body, otherwise):
                branches = (self.block(_Point(b, 0, point), inside_loop) for b in (body, otherwise))
                return [ir.If(at, test, *branches)]
            case ir.While(_, _, body):
                return [replace(statement, body=self.block(_Point(body, 0, point), True))]
            case ir.Jump(at, onward) if not inside_loop:
                while not isinstance(point.statement, ir.While):
                    assert point.holder
                    point = point.holder
                return self.go_to(point if onward else point.following, at)
            case ir.Invoke(at, callee, arguments) if self.graph.may_pause(statement):
                pauses = ir.op("(paused := _0) is not None", ir.Call(callee, arguments))
                leave_frame = ir.op("paused.append(_0)", self.frame(point.following, at))
                return [ir.If(at, pauses, [ir.Do(at, leave_frame), ir.Return(at, _PAUSED)])]
        return [statement]

    def go_to(self, point: _Point, at: Position) -> list[ir.Stmt]:
        if (target := self.settled(point)) is None:
            return [ir.Return(at)]
        frame = self.frame(target, target.statement.position)
        return [ir.Do(at, ir.op("s.frames.append(_0)", frame)), ir.Return(at)]

    def frame(self, point: _Point, at: Position) -> ir.Expr:
        """`at` is the line that it waits on, and that runs as it is resumed."""
        key = id(point.block), point.number, at.line, at.column
        if key not in self.continuations:
            steps = functools.partial(self.rest, point, at)
            self.continuations[key] = ir.Continuation(self.routine, at, _FRAME, steps)
        rest = ir.Const(self.continuations[key])
        return ir.op("keep(_0)", rest) if self.all_kept else ir.bundle(rest, *self.kept(point))

    def kept(self, point: _Point) -> list[ir.Local]:
        return self.all_kept or self.live.before(point.block, point.number)

    def keeper(self, at: Position) -> list[ir.Stmt]:
        keep = ir.op("lambda frame: _0", ir.bundle(_FRAME, *self.all_kept))
        return [ir.Assign(at, _KEEP, keep)] if self.all_kept else []
