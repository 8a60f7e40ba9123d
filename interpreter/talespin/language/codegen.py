"""Intermediate form to Python functions, built as `ast` with the script's own line numbers.

A routine that can pause keeps its loops and branches, and gains a parameter `at`: 0 for a fresh
call, or the number of the pause to resume from. Pauses are numbered in order, so on the way back
in each statement can tell from `at` whether to be skipped or entered:

    def routine(s, who, at=0, total=0):
        if at != 0:
            at = 0
        else:
            total = ...
            if (paused := callee(s, who)) is not None:
                paused.append((routine, (who, 1, total)))
                return paused

No `def` is ever executed, so a coverage tool counts no line as run until it has been.
"""

from __future__ import annotations

import ast
import functools
import threading
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any

from talespin.errors import Position
from talespin.kernel import faults
from talespin.kernel.program import RoutineInfo
from talespin.kernel.state import State
from talespin.language import ir, resumption
from talespin.language.call_graph import CallGraph

_BUILTINS = {each.__name__: each for each in (abs, any, len, max, min, range, sum)}
_LITERALS = (int, bool, str, type(None))
_LOAD, _STORE = ast.Load(), ast.Store()
_AT = ir.Local("at")
_PAUSED = ir.Local("paused")
_FRESH = ir.op("_0 == 0", _AT)  # CPython compares a number faster than it tests its truth
_RESUMING = ir.op("_0 != 0", _AT)
_KEEP = ir.Local("keep")
_MOST_LISTED = 40  # locals that are spelt out at each pause

Place = dict[str, Any]


class Generator:
    """Hands out every routine's function at once, and writes its code when it is first called."""

    def __init__(self, routines: Sequence[ir.Routine]) -> None:
        self.graph = CallGraph(routines)
        self.optimise: Callable[[ir.Routine], Sequence[ir.Stmt]] = lambda routine: routine.body
        self.namespace: dict[str, Any] = {"__builtins__": _BUILTINS}
        self.infos: dict[CodeType, RoutineInfo] = {}
        self._names: dict[int, str] = {}
        self._named: list[object] = []  # kept alive, so that no id is used twice
        self._lock = threading.RLock()

    def function(self, routine: ir.Routine) -> Callable[..., Any]:
        function: Callable[..., Any] = self.namespace[self.global_name(routine)]
        return function

    def global_name(self, value: object) -> str:
        with self._lock:
            if id(value) not in self._names:
                is_routine = isinstance(value, ir.Routine)
                name = f"{'routine' if is_routine else 'constant'}{len(self._names)}"
                self.namespace[name] = (
                    self._unwritten(value) if isinstance(value, ir.Routine) else value
                )
                self._names[id(value)] = name
                self._named.append(value)
            return self._names[id(value)]

    def _unwritten(self, routine: ir.Routine) -> FunctionType:
        function = FunctionType(_on_first_call.__code__, self.namespace)
        function.__kwdefaults__ = {"write": functools.partial(self._write, routine, function)}
        return function

    def _write(self, routine: ir.Routine, function: FunctionType, state: State) -> FunctionType:
        with self._lock, faults.off_the_clock(state):
            if function.__code__ is _on_first_call.__code__:
                writer = _Writer(self, routine)
                tree = ast.Module([writer.function()], [])
                module = compile(tree, routine.position.source.path, "exec", dont_inherit=True)
                code = next(each for each in module.co_consts if isinstance(each, CodeType))
                given = len(routine.parameters)
                self.infos[code] = RoutineInfo(
                    routine.title, routine.position, given, tuple(writer.pauses)
                )
                function.__defaults__ = (0,) * (code.co_argcount - 1 - given) or None
                function.__code__ = code
        return function


def _on_first_call(*arguments: Any, write: Callable[[State], Callable[..., Any]]) -> Any:
    return write(arguments[0])(*arguments)


class _Writer:
    """Writes one routine."""

    def __init__(self, generator: Generator, routine: ir.Routine) -> None:
        self.generator, self.routine = generator, routine
        self.pauses: list[Position] = []
        self.place = _place(routine.position)
        cost = generator.graph.charges.get(routine)
        toll = ir.toll(routine.position, ir.Const(cost)) if cost else []
        self.body = resumption.with_plain_loops(
            [*toll, *generator.optimise(routine)], generator.graph
        )
        self.live = resumption.Liveness(self.body, generator.graph).after
        kept = {
            name
            for call, names in self.live.items()
            if generator.graph.may_pause(call)
            for name in names
        }
        self.kept = sorted(kept - {parameter.name for parameter in routine.parameters})

    def function(self) -> ast.FunctionDef:
        routine, body = self.routine, self.block(self.body)
        if len(self.kept) > _MOST_LISTED:
            body.insert(0, self.keeper())
        names = ["s", *(parameter.name for parameter in routine.parameters)]
        names += [_AT.name, *self.kept] if self.pauses else []
        place = _place(routine.position)
        parameters = [ast.arg(name, **place) for name in names]
        arguments = ast.arguments([], parameters, None, [], [], None, [])
        name = self.generator.global_name(routine)
        return ast.FunctionDef(name, arguments, body or [ast.Pass(**place)], [], **place)

    def block(self, statements: Sequence[ir.Stmt]) -> list[ast.stmt]:
        """Guard everything that comes before the block's last pause."""
        pausing: list[tuple[ast.stmt, int]] = []  # with the last pause inside it, or 0 for none
        plain: list[ast.stmt] = []
        for statement in statements:
            before = len(self.pauses)
            written = self.statement(statement)
            if len(self.pauses) == before:
                plain.append(written)
                continue
            if isinstance(statement, ir.Invoke) and isinstance(written, ast.If):
                written.orelse[:0] = plain  # its own test of `at` serves for these too
            elif plain:
                pausing.append((self.guarded(_FRESH, plain), 0))
            pausing.append((written, len(self.pauses)))
            plain = []
        guarded = [
            self.guarded(ir.op("_0 <= _1", _AT, ir.Const(last)), [written]) if last else written
            for written, last in pausing[:-1]
        ]
        return [*guarded, *(written for written, _ in pausing[-1:]), *plain]

    def guarded(self, test: ir.Expr, body: list[ast.stmt]) -> ast.stmt:
        self.place = {name: getattr(body[0], name) for name in self.place}
        return ast.If(self.expression(test), body, [], **self.place)

    def statement(self, statement: Any) -> ast.stmt:
        place = self.place = _place(statement.position)
        match statement:
            case ir.Assign(_, target, value):
                return ast.Assign([self.target(target)], self.expression(value), **place)
            case ir.Do(_, value):
                return ast.Expr(self.expression(value), **place)
            case ir.Return(_, value):
                return ast.Return(self.expression(value) if value else None, **place)
            case ir.Jump(_, onward):
                return ast.Continue(**place) if onward else ast.Break(**place)
            case ir.Invoke():
                return self.invoke(statement)
            case ir.If():
                return self.branch(statement)
            case ir.While():
                return self.loop(statement)
        return self.walk(statement)

    def invoke(self, statement: ir.Invoke) -> ast.stmt:
        place, position = self.place, statement.position
        call = self.expression(ir.Call(statement.target, statement.arguments))
        if not self.generator.graph.may_pause(statement):
            return ast.Expr(call, **place)
        self.pauses.append(position)
        live = self.live[statement]
        kept = self.frame(live, ir.Const(len(self.pauses)))
        suspend = [
            ir.Do(position, ir.op("_0.append((_1, _2))", _PAUSED, ir.Const(self.routine), kept)),
            ir.Return(position, _PAUSED),
        ]
        named = ast.NamedExpr(ast.Name(_PAUSED.name, _STORE, **place), call, **place)
        test = ast.Compare(named, [ast.IsNot()], [ast.Constant(None, **place)], **place)
        arrive = ast.Assign(
            [ast.Name(_AT.name, _STORE, **place)], ast.Constant(0, **place), **place
        )
        attempt = ast.If(test, self.block(suspend), [], **place)
        return ast.If(self.expression(_RESUMING), [arrive], [attempt], **place)

    def frame(self, live: frozenset[str], number: ir.Expr) -> ir.Expr:
        if len(self.kept) > _MOST_LISTED:
            return ir.op("_0(_1)", _KEEP, number)
        held: list[ir.Expr] = [ir.Local(name) if name in live else ir.NONE for name in self.kept]
        while held and held[-1] is ir.NONE:
            held.pop()
        return ir.bundle(*self.routine.parameters, number, *held)

    def keeper(self) -> ast.stmt:
        """A long body lists its locals once, rather than at each of its many pauses."""
        place = self.place = _place(self.routine.position)
        frame = ir.bundle(*self.routine.parameters, _AT, *map(ir.Local, self.kept))
        arguments = ast.arguments([], [ast.arg(_AT.name, **place)], None, [], [], None, [])
        keep = ast.Lambda(arguments, self.expression(frame), **place)
        return ast.Assign([self.target(_KEEP)], keep, **place)

    def branch(self, statement: ir.If) -> ast.stmt:
        place, before = self.place, len(self.pauses)
        body = self.block(statement.body)
        between = len(self.pauses)
        otherwise = self.block(statement.otherwise)
        test = statement.condition
        if between > before and len(self.pauses) > between:
            test = ir.op("_0 <= _1 if _2 else _3", _AT, ir.Const(between), _RESUMING, test)
        elif between > before:
            test = ir.op("_0 or _1", _RESUMING, test)
        elif len(self.pauses) > between:
            test = ir.both(_FRESH, test)
        self.place = place
        return ast.If(self.expression(test), body or [ast.Pass(**place)], otherwise, **place)

    def loop(self, statement: ir.While) -> ast.stmt:
        place, before = self.place, len(self.pauses)
        body = self.block(statement.body)
        test = statement.condition
        if len(self.pauses) > before and test is not ir.TRUE:
            test = ir.op("_0 or _1", _RESUMING, test)
        self.place = place
        return ast.While(self.expression(test), body, [], **place)

    def walk(self, statement: ir.ForEach) -> ast.stmt:
        place = self.place
        target, source = self.target(statement.variable), self.expression(statement.source)
        return ast.For(
            target, source, self.block(statement.body) or [ast.Pass(**place)], [], **place
        )

    def target(self, target: ir.Expr) -> ast.expr:
        written: Any = self.expression(target)
        written.ctx = _STORE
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
        variable = ast.Name(expression.variable.name, _STORE, **place)
        keep = [self.expression(expression.keep)] if expression.keep else []
        clause = ast.comprehension(variable, self.expression(expression.source), keep, 0)
        return ast.ListComp(self.expression(expression.element), [clause], **place)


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
