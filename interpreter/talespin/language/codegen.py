"""Intermediate form to Python functions, built as `ast` with the script's own line numbers.

No `def` is ever executed, so a coverage tool counts no line as run until it has been.
"""

from __future__ import annotations

import ast
import functools
import threading
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any

from talespin import gc_pause
from talespin.errors import Position
from talespin.kernel import faults
from talespin.kernel.program import Pause, RoutineInfo
from talespin.kernel.state import State
from talespin.language import ir, loops, resumption
from talespin.language.call_graph import CallGraph

_BUILTINS = {each.__name__: each for each in (abs, any, len, max, min, range, sum)}
_LITERALS = (int, bool, str, type(None))
_MOST_LOOPS = 17  # CPython compiles at most 20 inside one another
_LOAD, _STORE = ast.Load(), ast.Store()

Place = dict[str, Any]


class Generator:
    """Hands out every routine's function at once, and writes its code when it is first called."""

    def __init__(self, routines: Sequence[ir.Routine]) -> None:
        self.graph = CallGraph(routines)
        self.optimise: Callable[[ir.Routine], Sequence[ir.Stmt]] = lambda routine: routine.body
        self.namespace: dict[str, Any] = {"__builtins__": _BUILTINS}
        self.infos: dict[CodeType, RoutineInfo] = {}
        self.pauses: dict[Callable[..., Any], Pause] = {}
        self._names: dict[int, str] = {}
        self._named: list[object] = []  # kept alive, so that no id is used twice
        self._lock = threading.RLock()

    def function(self, routine: ir.Routine) -> Callable[..., Any]:
        function: Callable[..., Any] = self.namespace[self.global_name(routine)]
        return function

    def global_name(self, value: object) -> str:
        with self._lock:
            if id(value) not in self._names:
                if isinstance(value, ir.Routine | ir.Continuation):
                    held: object = self._unwritten(value)
                    name = f"routine{len(self._names)}"
                else:
                    held, name = value, f"constant{len(self._names)}"
                self.namespace[name] = held
                self._names[id(value)] = name
                self._named.append(value)
            return self._names[id(value)]

    def _unwritten(self, source: ir.Routine | ir.Continuation) -> FunctionType:
        function = FunctionType(_on_first_call.__code__, self.namespace)
        function.__kwdefaults__ = {"write": functools.partial(self._write, source, function)}
        if isinstance(source, ir.Continuation):
            self.pauses[function] = Pause(
                self.function(source.routine),
                source.routine.title,
                source.position,
                source.routine.is_phase,
            )
        return function

    def _write(
        self, source: ir.Routine | ir.Continuation, function: FunctionType, state: State
    ) -> FunctionType:
        with self._lock, faults.off_the_clock(state), gc_pause.paused():
            if function.__code__ is _on_first_call.__code__:
                routine = source if isinstance(source, ir.Routine) else source.routine
                tree = ast.Module([self._definition(source)], [])
                module = compile(tree, routine.position.source.path, "exec", dont_inherit=True)
                code = next(each for each in module.co_consts if isinstance(each, CodeType))
                self.infos[code] = RoutineInfo(routine.title, routine.position, routine.is_phase)
                function.__code__ = code
        return function

    def _definition(self, source: ir.Routine | ir.Continuation) -> ast.FunctionDef:
        writer, name = _Writer(self, source.position), self.global_name(source)
        if isinstance(source, ir.Continuation):
            return writer.function(name, [source.frame], source.steps())
        cost = self.graph.charges.get(source)
        toll = ir.toll(source.position, ir.Const(cost)) if cost else []
        body = loops.with_plain_loops([*toll, *self.optimise(source)], self.graph)
        return writer.function(
            name, source.parameters, resumption.resumable(source, body, self.graph)
        )


def _on_first_call(*arguments: Any, write: Callable[[State], Callable[..., Any]]) -> Any:
    return write(arguments[0])(*arguments)


class _Writer:
    """Writes one function, in which nothing is left that could pause."""

    def __init__(self, generator: Generator, position: Position) -> None:
        self.generator, self.place = generator, _place(position)
        self.loops = 0  # that the part being written is inside

    def function(
        self, name: str, parameters: Sequence[ir.Local], body: Sequence[ir.Stmt]
    ) -> ast.FunctionDef:
        place, names = self.place, ["s", *(parameter.name for parameter in parameters)]
        arguments = ast.arguments([], [ast.arg(x, **place) for x in names], None, [], [], None, [])
        return ast.FunctionDef(name, arguments, self.block(body, place), [], **place)

    def block(self, statements: Sequence[ir.Stmt], place: Place) -> list[ast.stmt]:
        return [*map(self.statement, statements)] or [ast.Pass(**place)]

    def statement(self, statement: Any) -> ast.stmt:
        place = self.place = _place(statement.position)
        write = self.expression
        match statement:
            case ir.Assign(_, target, value):
                return ast.Assign([self.target(target)], write(value), **place)
            case ir.Do(_, value):
                return ast.Expr(write(value), **place)
            case ir.Invoke(_, callee, arguments):
                return ast.Expr(write(ir.Call(callee, arguments)), **place)
            case ir.Return(_, value):
                return ast.Return(write(value) if value else None, **place)
            case ir.Jump(_, onward):
                return ast.Continue(**place) if onward else ast.Break(**place)
            case ir.If(_, test, body, otherwise):
                return ast.If(
                    write(test), self.block(body, place), [*map(self.statement, otherwise)], **place
                )
            case ir.While(_, test, body):
                return ast.While(write(test), self.looped(body, place), [], **place)
        item, source = self.target(statement.variable), write(statement.source)
        return ast.For(item, source, self.looped(statement.body, place), [], **place)

    def looped(self, statements: Sequence[ir.Stmt], place: Place) -> list[ast.stmt]:
        self.loops += 1
        written = self.block(statements, place)
        self.loops -= 1
        return written

    def target(self, target: ir.Expr) -> ast.expr:
        written: Any = self.expression(target)
        for part in (written, *getattr(written, "elts", ())):
            part.ctx = _STORE
        return written  # type: ignore[no-any-return]

    def expression(self, expression: Any) -> ast.expr:
        place, kind = self.place, type(expression)
        if kind is ir.Local:
            return ast.Name(expression.name, _LOAD, **place)
        if kind is ir.Const:
            if type(expression.value) in _LITERALS:
                return ast.Constant(expression.value, **place)
            return ast.Name(self.generator.global_name(expression.value), _LOAD, **place)
        if kind is ir.Op:
            built: ast.expr = _template(expression.template)(self, expression.operands)
            return built
        if kind is ir.Call:
            arguments = [ast.Name("s", _LOAD, **place), *map(self.expression, expression.arguments)]
            return ast.Call(self.expression(ir.Const(expression.target)), arguments, [], **place)
        if kind is ir.Items:
            display = ast.List if expression.kind is list else ast.Tuple
            return display([self.expression(item) for item in expression.items], _LOAD, **place)
        return self.comprehension(expression)

    def comprehension(self, each: ir.Each) -> ast.expr:
        """Newer Pythons count one among the loops, but a generator starts its own count."""
        place, outer, source = self.place, self.loops, self.expression(each.source)
        self.loops = outer + 1 if outer < _MOST_LOOPS else 0
        keep = [self.expression(each.keep)] if each.keep else []
        clause = ast.comprehension(ast.Name(each.variable.name, _STORE, **place), source, keep, 0)
        element, self.loops = self.expression(each.element), outer
        if outer < _MOST_LOOPS:
            return ast.ListComp(element, [clause], **place)
        items = ast.Starred(ast.GeneratorExp(element, [clause], **place), _LOAD, **place)
        return ast.List([items], _LOAD, **place)


def _place(position: Position) -> Place:
    line, column = position.line, position.column - 1
    return {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}


_Builder = Callable[[_Writer, Sequence[ir.Expr]], Any]


@functools.cache
def _template(text: str) -> _Builder:
    return _builder(ast.parse(text, mode="eval").body)


def _builder(part: Any) -> _Builder:
    """A function that makes a fresh copy of part of a template, with the operands put in."""
    if isinstance(part, list):
        items = [_builder(item) for item in part]
        return lambda writer, operands: [item(writer, operands) for item in items]
    if not isinstance(part, ast.expr):
        return lambda writer, operands: part
    if isinstance(part, ast.Name) and part.id.startswith("_"):
        number = int(part.id[1:])
        return lambda writer, operands: writer.expression(operands[number])
    make, fields = type(part), [_builder(value) for _, value in ast.iter_fields(part)]
    return lambda writer, operands: make(
        *[each(writer, operands) for each in fields], **writer.place
    )
