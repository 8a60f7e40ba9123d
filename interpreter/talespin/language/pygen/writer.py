"""Writes a routine's IR as a Python `ast`, with its script's own lines and columns.

Every name is generated, and text from a script only ever becomes a constant. So a script cannot
reach Python, files or the network.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import Any, assert_never

from talespin.errors import Position
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.pygen import templates
from talespin.language.pygen.operations import FAST, GENERAL

MOST_LOOPS = 17  # CPython compiles at most 20 blocks inside one another

_LITERALS = (int, bool, str, type(None))
_SIMPLE = (ir.Local, ir.Const, ir.Static)
_LOAD, _STORE = ast.Load(), ast.Store()


class Writer:
    """Writes one function, in which nothing is left that could pause."""

    def __init__(self, global_for: Callable[[object], str], is_fast: bool) -> None:
        """`global_for` names a constant, a `Static` or a routine among the function's globals."""
        self.global_for, self.is_fast = global_for, is_fast
        self.names: dict[ir.Local, str] = {}
        self.origins: dict[ir.Origin, int] = {(): 0}  # each by the width that stands for it
        self.place: dict[str, Any] = {}
        self.loops = 0  # that the part being written is inside
        self.kept = 0  # operands that the statement being written has named; the next reuses them
        self.whole_frame: Sequence[ir.Local] | None = None

    def function(self, name: str, routine: ir.Routine, body: ir.Block) -> ast.FunctionDef:
        statements = self.block(body)
        self.go_to(routine.position)
        parameters = [self.name(each) for each in routine.parameters]
        opening = ""
        if routine.resumes:
            opening = f"_, {', '.join(parameters)} = frame\n" if parameters else ""
            parameters = ["frame"]
        if self.whole_frame is not None:
            kept = ", ".join(map(self.name, self.whole_frame))
            opening += f"whole_frame = lambda rest: (rest, {kept})"
        first = ast.parse(opening).body if opening else []
        for node in (each for statement in first for each in ast.walk(statement)):
            vars(node).update(self.place if hasattr(node, "lineno") else {})
        names = [ast.arg(each, **self.place) for each in ("s", *parameters)]
        arguments = ast.arguments([], names, None, [], [], None, [])
        return ast.FunctionDef(
            name, arguments, [*first, *statements] or self.nothing(), [], **self.place
        )

    def go_to(self, at: Position) -> None:
        line, column = at.line, at.column - 1
        self.place = dict(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)  # noqa: C408

    def placed(self, origin: ir.Origin) -> dict[str, Any]:
        """The current place, with the number of an origin as its width, for tracebacks to read."""
        if not origin:
            return self.place
        width = self.origins.setdefault(origin, len(self.origins))
        return {**self.place, "end_col_offset": self.place["col_offset"] + width}

    def name(self, local: ir.Local) -> str:
        return self.names.get(local) or self.names.setdefault(local, f"v{len(self.names)}")

    def variable(self, name: str, context: ast.expr_context = _LOAD) -> ast.Name:
        return ast.Name(name, context, **self.place)

    def nothing(self) -> list[ast.stmt]:
        return [ast.Pass(**self.place)]

    def block(self, block: ir.Block, more_loops: int = 0) -> list[ast.stmt]:
        place, self.loops = self.place, self.loops + more_loops
        written = [self.statement(each) for each in block]
        self.place, self.loops = place, self.loops - more_loops
        return written

    def statement(self, node: ir.Stmt) -> ast.stmt:
        self.go_to(node.position)
        place, write, self.kept = self.place, self.expression, 0
        match node:
            case ir.Assign(_, target, value):
                return ast.Assign([self.variable(self.name(target), _STORE)], write(value), **place)
            case ir.Do(_, value):
                written = write(value)
                return written if isinstance(written, ast.stmt) else ast.Expr(written, **place)
            case ir.Return(_, result):
                return ast.Return(write(result) if result else None, **place)
            case ir.Jump(_, kind):
                return ast.Break(**place) if kind == "break" else ast.Continue(**place)
            case ir.If(_, test, body, otherwise):
                return ast.If(
                    write(test), self.block(body) or self.nothing(), self.block(otherwise), **place
                )
            case ir.While(_, test, body):
                return ast.While(write(test), self.block(body, 1) or self.nothing(), [], **place)
            case ir.ForEach(_, variable, source, body, _, origin):
                item, items = self.variable(self.name(variable), _STORE), write(source)
                # Getting the next item can fail. Newer Pythons put that at the list, not the loop.
                place = self.placed(origin)
                vars(items).update(place if isinstance(source, ir.Local) else {})
                return ast.For(item, items, self.block(body, 1) or self.nothing(), [], **place)
            case ir.Try(_, body):
                recover: list[ast.stmt] = [ast.Expr(self.call("abandon_test", [], place), **place)]
                handler = ast.ExceptHandler(self.variable("RECOVERABLE"), None, recover, **place)
                return ast.Try(self.block(body, 1) or self.nothing(), [handler], [], [], **place)
        assert_never(node)

    def expression(self, node: ir.Expr) -> Any:
        match node:
            case ir.Local():
                return self.variable(self.name(node))
            case ir.Const(data):
                if type(data) in _LITERALS:
                    return ast.Constant(data, **self.place)
                return self.variable(self.global_for(data))
            case ir.Op():
                return self.operation(node)
            case ir.Static():
                return self.variable(self.global_for(node))
            case ir.Call(routine, arguments, origin):
                written = [self.expression(each) for each in arguments]
                return self.call(self.global_for(routine), written, self.placed(origin))
            case ir.Each():
                return self.comprehension(node)
            case ir.Let():
                raise AssertionError("`comprehensions` makes each `Let` an assignment")
            case ir.Copy(cards):
                return templates.filled("_0[:]", self.place, [self.expression(cards)])
        assert_never(node)

    def call(self, function: str, arguments: list[ast.expr], place: dict[str, Any]) -> ast.expr:
        return ast.Call(self.variable(function), [self.variable("s"), *arguments], [], **place)

    def operation(self, node: ir.Op) -> Any:
        primitive, operands = node.primitive, node.operands
        if primitive is p.WHOLE_FRAME and isinstance(operands[0], ir.Static):
            self.whole_frame = operands[0].key.parameters
        elif primitive is p.AS_LAST_KNOWN:
            operands = [*operands[:2], *operands[3:]]
        written = [self.expression(each) for each in operands]
        how, place = GENERAL[primitive], self.placed(node.origin)
        fast = FAST.get(primitive, "") if self.is_fast else ""
        compound = (
            [n for n, each in enumerate(operands) if type(each) not in _SIMPLE] if fast else []
        )
        if fast and all(f"keep(_{n})" in fast for n in compound):
            firsts = list(written)
            for n in compound:
                name, self.kept = f"kept{self.kept}", self.kept + 1
                firsts[n] = ast.NamedExpr(self.variable(name, _STORE), written[n], **place)
                written[n] = self.variable(name)
            general = None if isinstance(how, str) else self.variable(self.global_for(how))
            return templates.filled(fast, place, written, firsts, general)
        if isinstance(how, str):
            return templates.filled(how, place, written)
        return self.call(self.global_for(how), written, place)

    def comprehension(self, node: ir.Each) -> ast.expr:
        """Write an `Each`. Past the limit on nested loops it is a generator, which is exempt."""
        place, outer, was_fast = self.place, self.loops, self.is_fast
        self.is_fast = False  # `:=` cannot be used in every part of a comprehension
        source = self.expression(node.source)
        source = self.call("metered", [source], place) if node.metered else source
        self.loops = outer + 1 if outer < MOST_LOOPS else 0
        keep = [self.expression(node.keep)] if node.keep else []
        clause = ast.comprehension(self.variable(self.name(node.variable), _STORE), source, keep, 0)
        element, self.loops, self.is_fast = self.expression(node.element), outer, was_fast
        if outer < MOST_LOOPS:
            return ast.ListComp(element, [clause], **place)
        items = ast.Starred(ast.GeneratorExp(element, [clause], **place), _LOAD, **place)
        return ast.List([items], _LOAD, **place)
