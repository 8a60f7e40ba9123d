"""Takes each routine of a linked module through the remaining passes, when it is first called."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator

from talespin.language.editions import Edition
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.passes import continuations, loops, metering
from talespin.language.passes.call_graph import CallGraph
from talespin.language.passes.folding import Folder
from talespin.language.passes.inlining import Inliner
from talespin.language.pygen import comprehensions, functions

STAGES = ("linking", "metering", "inlining", "comprehensions", "loops", "continuations")

_LARGEST_OPTIMISED = 7_000  # nodes; inlining can make a routine ten times as large

# Called with a routine, its body and the stage that gave it. The tests put the verifier here.
after_each_stage: Callable[[ir.Routine, ir.Block, str], None] | None = None


class Pipeline:
    def __init__(self, module: ir.Module, edition: Edition, optimise: bool) -> None:
        self.graph, self.optimise = CallGraph(module), optimise
        self.metered = functools.cache(lambda routine: metering.meter(routine, self.graph))
        folder = Folder(module.tables, edition, functions.apply)
        self.inliner = Inliner(module.kernel, self.graph, folder, self.metered)
        self.pending: continuations.Pending = {}

    def stages(self, routine: ir.Routine) -> Iterator[tuple[str, ir.Block]]:
        """The name of each stage, and the routine's body after it."""
        if routine.resumes:
            yield "continuations", self.pending[routine]()
            return
        yield "linking", routine.body
        yield "metering", (body := self.metered(routine))
        if self.optimise and building.size(body, _LARGEST_OPTIMISED) <= _LARGEST_OPTIMISED:
            yield "inlining", (inlined := self.inliner.optimise(routine))
            # A traceback cannot name what was inlined into a comprehension, so none may be left.
            with contextlib.suppress(comprehensions.TooDeep):
                body = comprehensions.as_loops(inlined)
            yield "comprehensions", body
        yield "loops", (body := loops.expand(body, self.graph))
        yield "continuations", continuations.split(routine, body, self.graph, self.pending)

    def finished(self, routine: ir.Routine) -> ir.Block:
        for stage, body in self.stages(routine):
            if after_each_stage:
                after_each_stage(routine, body, stage)
        return body
