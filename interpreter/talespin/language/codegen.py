"""Intermediate form to Python functions, built as `ast` with the script's own line numbers.

A routine that can pause keeps its loops and branches, and gains a parameter `at`: 0 for a fresh
call, or the number of the pause to resume from. Pauses are numbered in order, so on the way back
in each statement can tell from `at` whether to be skipped or entered:

    def routine(s, who, at=0, total=0):
        if not at:
            total = ...
        if at:
            at = 0
        elif (paused := callee(s, who)) is not None:
            paused.append((routine, (who, 1, total)))
            return paused

Functions are made straight from their code objects, so no line counts as run until it has.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType
from typing import Any

from talespin.errors import Position
from talespin.kernel import faults
from talespin.kernel.program import RoutineInfo
from talespin.language import ir
from talespin.language.call_graph import CallGraph

_BUILTINS = {each.__name__: each for each in (abs, any, len, max, min, range, sum)}
_LITERALS = (int, bool, str, type(None))
_LOAD, _STORE = ast.Load(), ast.Store()
_AT = ir.Local("at")
_PAUSED = ir.Local("paused")
_FRESH = ir.negation(_AT)

Place = dict[str, Any]


class Generator:
    def __init__(self, routines: Sequence[ir.Routine]) -> None:
        self.graph = CallGraph(routines)
        self.namespace: dict[str, Any] = {"__builtins__": _BUILTINS}
        self.names = {id(routine): f"routine{number}" for number, routine in enumerate(routines)}
        self.functions: dict[ir.Routine, Callable[..., Any]] = {}
        self.infos: dict[CodeType, RoutineInfo] = {}

    def generate(self, routine: ir.Routine) -> None:
        writer = _Writer(self, routine)
        tree = ast.Module([writer.function()], [])
        module = compile(tree, routine.position.source.path, "exec", dont_inherit=True)
        code = next(each for each in module.co_consts if isinstance(each, CodeType))
        defaults = (0,) * (code.co_argcount - 1 - len(routine.parameters))
        function = FunctionType(code, self.namespace, code.co_name, defaults or None)
        self.functions[routine] = self.namespace[code.co_name] = function
        self.infos[code] = RoutineInfo(
            routine.title, routine.position, len(routine.parameters), tuple(writer.pauses)
        )

    def global_name(self, value: object) -> str:
        if id(value) not in self.names:
            name = self.names[id(value)] = f"constant{len(self.names)}"
            self.namespace[name] = value
        return self.names[id(value)]


class _Writer:
    """Writes one routine."""

    def __init__(self, generator: Generator, routine: ir.Routine) -> None:
        self.generator, self.routine = generator, routine
        self.pauses: list[Position] = []
        self.parameters = {parameter.name for parameter in routine.parameters}
        self.locals: dict[str, ir.Local] = {}  # assigned so far, which is all a frame must keep
        self.place = _place(routine.position)

    def function(self) -> ast.FunctionDef:
        routine = self.routine
        cost = self.generator.graph.charges.get(routine)
        toll = _toll(routine.position, ir.Const(cost)) if cost else []
        body = self.block([*toll, *routine.body])
        names = ["s", *(parameter.name for parameter in routine.parameters)]
        names += [_AT.name, *self.locals] if self.pauses else []
        place = _place(routine.position)
        arguments = ast.arguments(
            [], [ast.arg(name, **place) for name in names], None, [], [], None, []
        )
        name = self.generator.global_name(routine)
        return ast.FunctionDef(name, arguments, body or [ast.Pass(**place)], [], **place)

    def block(self, statements: Sequence[ir.Stmt]) -> list[ast.stmt]:
        """Guard everything that comes before the block's last pause."""
        parts: list[tuple[list[ast.stmt], int]] = []  # with its last pause, or 0
        for statement in self.flattened(statements):
            before = len(self.pauses)
            written = self.statement(statement)
            if len(self.pauses) > before:
                parts.append((written, len(self.pauses)))
            elif parts and not parts[-1][1]:
                parts[-1][0].extend(written)
            else:
                parts.append((written, 0))
        final = max((index for index, part in enumerate(parts) if part[1]), default=0)
        body: list[ast.stmt] = []
        for index, (written, last_pause) in enumerate(parts):
            if index < final:
                self.place = {name: getattr(written[0], name) for name in self.place}
                guard = ir.op("_0 <= _1", _AT, ir.Const(last_pause)) if last_pause else _FRESH
                written = [ast.If(self.expression(guard), written, [], **self.place)]
            body += written
        return body

    def flattened(self, statements: Sequence[ir.Stmt]) -> list[ir.Stmt]:
        flat: list[ir.Stmt] = []
        for statement in statements:
            flat += self.flattened(statement.body) if isinstance(statement, ir.Gap) else [statement]
        return flat

    def statement(self, statement: Any) -> list[ast.stmt]:
        place = self.place = _place(statement.position)
        match statement:
            case ir.Assign(_, target, value):
                return [ast.Assign([self.target(target)], self.expression(value), **place)]
            case ir.Do(_, value):
                return [ast.Expr(self.expression(value), **place)]
            case ir.Return(_, value):
                return [ast.Return(self.expression(value) if value else None, **place)]
            case ir.Jump(_, onward):
                return [ast.Continue(**place) if onward else ast.Break(**place)]
            case ir.Invoke():
                return [self.invoke(statement)]
            case ir.If():
                return [self.branch(statement)]
            case ir.While():
                return [self.loop(statement)]
        return self.walk(statement)

    def invoke(self, statement: ir.Invoke) -> ast.stmt:
        place, position = self.place, statement.position
        call = self.expression(ir.Call(statement.target, statement.arguments))
        if not self.generator.graph.may_pause(statement):
            return ast.Expr(call, **place)
        self.pauses.append(position)
        kept = ir.bundle(
            *self.routine.parameters, ir.Const(len(self.pauses)), *self.locals.values()
        )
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
        return ast.If(self.expression(_AT), [arrive], [attempt], **place)

    def branch(self, statement: ir.If) -> ast.stmt:
        place, before = self.place, len(self.pauses)
        body = self.block(statement.body)
        between = len(self.pauses)
        otherwise = self.block(statement.otherwise)
        test = statement.condition
        if between > before and len(self.pauses) > between:
            test = ir.op("_0 <= _1 if _0 else _2", _AT, ir.Const(between), test)
        elif between > before:
            test = ir.op("_0 or _1", _AT, test)
        elif len(self.pauses) > between:
            test = ir.both(_FRESH, test)
        self.place = place
        return ast.If(self.expression(test), body or [ast.Pass(**place)], otherwise, **place)

    def loop(self, statement: ir.While) -> ast.stmt:
        place, before = self.place, len(self.pauses)
        body = self.block([*_toll(statement.position, ir.Const(1)), *statement.body])
        test = statement.condition
        if len(self.pauses) > before:
            test = ir.op("_0 or _1", _AT, test)
        self.place = place
        return ast.While(self.expression(test), body, [], **place)

    def walk(self, statement: ir.ForEach) -> list[ast.stmt]:
        place, position, variable = self.place, statement.position, statement.variable
        items, index = ir.Local(f"{variable.name}_items"), ir.Local(f"{variable.name}_index")
        if self.generator.graph.block_may_pause(statement.body):
            step = [
                ir.Assign(position, variable, ir.op("_0[_1]", items, index)),
                ir.Assign(position, index, ir.op("_0 + 1", index)),
            ]
            more = ir.op("_0 < len(_1)", index, items)
            return self.block(
                [
                    ir.Assign(position, items, statement.source),
                    ir.Assign(position, index, ir.Const(0)),
                    ir.While(position, more, [*step, *statement.body]),
                ]
            )
        start = [ir.Assign(position, items, statement.source)]
        written = self.block([*start, *_toll(position, ir.op("len(_0)", items))])
        target, source = self.target(variable), self.expression(items)
        body = self.block(statement.body) or [ast.Pass(**place)]
        return [*written, ast.For(target, source, body, [], **place)]

    def target(self, target: ir.Expr) -> ast.expr:
        if isinstance(target, ir.Local) and target.name not in self.parameters:
            self.locals[target.name] = target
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


def _toll(position: Position, steps: ir.Expr) -> list[ir.Stmt]:
    fuel = ir.op("s.fuel")
    return [
        ir.Assign(position, fuel, ir.op("s.fuel - _0", steps)),
        ir.If(position, ir.op("s.fuel < 0"), [ir.Do(position, ir.call(faults.out_of_fuel))]),
    ]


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
