"""Prints IR as indented text, for people who work on the compiler."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from talespin.kernel.narration import Slot
from talespin.kernel.types import Type
from talespin.language.ir import nodes as ir


def show(routine: ir.Routine, body: ir.Block) -> str:
    """The routine with this body, and each statement's line in its script."""
    printer = _Printer()
    parameters = ", ".join(f"{printer.local(each)}: {each.type}" for each in routine.parameters)
    head = f"{_name(routine)}({parameters}) -> {routine.result}:"
    lines = printer.block(body, 1) if routine.extern is None else [f"  extern {routine.extern}"]
    return "\n".join([head, *lines])


def _name(routine: ir.Routine) -> str:
    role = "rest of " * bool(routine.resumes) + "test of " * routine.is_test
    return f"<{role}{routine.title}, line {routine.position.line}>"


def _constant(data: object) -> str:
    if isinstance(data, Slot):
        return f"{{{data.type}}}"
    if isinstance(data, Type):
        return str(data)
    return f"({', '.join(map(_constant, data))})" if isinstance(data, tuple) else repr(data)


class _Printer:
    def __init__(self) -> None:
        self.names: dict[ir.Local, str] = {}
        self.taken: Counter[str] = Counter()

    def local(self, local: ir.Local) -> str:
        """Locals that share a name are numbered."""
        if local not in self.names:
            self.taken[local.name] += 1
            count = self.taken[local.name]
            self.names[local] = f"%{local.name}" + (f".{count}" if count > 1 else "")
        return self.names[local]

    def block(self, block: ir.Block, depth: int) -> Iterator[str]:
        for statement in block:
            head, *blocks = self.statement(statement)
            yield f"{'  ' * depth}{head}  # {statement.position.line}"
            for number, inner in enumerate(blocks):
                yield from [f"{'  ' * depth}else:"] if number and inner else []
                yield from self.block(inner, depth + 1)

    def statement(self, node: ir.Stmt) -> tuple[str, *tuple[ir.Block, ...]]:
        match node:
            case ir.Assign(_, target, value):
                return (f"{self.local(target)}: {target.type} = {self.value(value)}",)
            case ir.Do(_, value):
                return (self.value(value),)
            case ir.If(_, condition, body, otherwise):
                return f"if {self.value(condition)}:", body, otherwise
            case ir.While(_, condition, body):
                return f"while {self.value(condition)}:", body
            case ir.ForEach(_, _, _, body):
                return f"{self.loop(node)}:", body
            case ir.Try(_, body):
                return "try:", body
            case ir.Jump(_, kind):
                return (kind,)
            case ir.Return(_, result):
                return (f"return {self.value(result)}" if result else "return",)
        assert_never(node)

    def loop(self, node: ir.ForEach | ir.Each) -> str:
        source = "metered " * node.metered + self.value(node.source)
        return f"for {self.local(node.variable)} in {source}"

    def values(self, nodes: Iterable[ir.Expr]) -> str:
        return ", ".join(map(self.value, nodes))

    def value(self, node: ir.Expr) -> str:
        match node:
            case ir.Const(data):
                return _constant(data)
            case ir.Local():
                return self.local(node)
            case ir.Static(category, key):
                key = key.run if isinstance(key, ir.Rule | ir.Clause) else key
                return f"@{category} {_name(key) if isinstance(key, ir.Routine) else repr(key)}"
            case ir.Op(primitive, operands):
                return f"{primitive.name}({self.values(operands)})"
            case ir.Call(routine, arguments):
                return f"{_name(routine)}({self.values(arguments)})"
            case ir.Each(_, _, keep, element):
                test = f" if {self.value(keep)}" if keep else ""
                return f"[{self.value(element)} {self.loop(node)}{test}]"
            case ir.Let(variable, value, body):
                return f"(let {self.local(variable)} = {self.value(value)} in {self.value(body)})"
            case ir.Copy(cards):
                return f"copy({self.value(cards)})"
        assert_never(node)
