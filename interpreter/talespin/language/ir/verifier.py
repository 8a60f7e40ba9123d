"""Checks that a routine's IR is well formed. The tests run it after every pass."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, assert_never

from talespin.errors import Position
from talespin.kernel.types import FLAG, NONE, UNKNOWN, Type, list_of
from talespin.language import trees
from talespin.language.ir import nodes as ir
from talespin.language.ir import printer


class InvalidIR(Exception):
    """A fault in the compiler, never in a script."""


def verify(routine: ir.Routine, body: ir.Block, stage: str) -> None:
    try:
        _Verifier(routine, body).block(body, in_loop=False)
    except InvalidIR as error:
        raise InvalidIR(f"after {stage}: {error}\n{printer.show(routine, body)}") from None


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise InvalidIR(fault)


def _fits(found: Type, wanted: Type) -> bool:
    if found.element and wanted.element:
        return _fits(found.element, wanted.element)
    return found is wanted or bool({found, wanted} & {UNKNOWN, NONE})


def _is_plain(data: Any) -> bool:
    if data is None or isinstance(data, int | str | Type | Position):
        return True
    return isinstance(data, list | tuple) and all(map(_is_plain, data))


def _may_pause(node: trees.Node) -> bool:
    return isinstance(node, ir.Op | ir.Call) and node.type is ir.PAUSED


def _instance(kind: Type, item: Type) -> Type:
    """The type with `item` in place of `T`."""
    if kind.element:
        return list_of(_instance(kind.element, item))
    return item if kind is ir.T else kind


class _Verifier:
    def __init__(self, routine: ir.Routine, body: ir.Block) -> None:
        self.routine = routine
        self.defined = {*routine.parameters}
        for node in trees.walk(body):
            if isinstance(node, ir.Assign | ir.ForEach):
                self.defined.add(node.target if isinstance(node, ir.Assign) else node.variable)

    def block(self, block: ir.Block, in_loop: bool) -> None:
        for node in block:
            _require(node.position.source is self.routine.position.source, "a line of another file")
            match node:
                case ir.Assign(_, target, value):
                    self.value(value, target.type, alone=True)
                case ir.Do(_, value):
                    self.value(value, UNKNOWN, alone=True)
                case ir.If(_, condition, body, otherwise):
                    self.value(condition, FLAG)
                    self.block([*body, *otherwise], in_loop)
                case ir.While(_, condition, body):
                    self.value(condition, FLAG)
                    self.block(body, True)
                case ir.ForEach(_, variable, source, body):
                    self.value(source, list_of(variable.type))
                    self.block(body, True)
                case ir.Try(_, body):
                    _require(not any(map(_may_pause, trees.walk(body))), "a pause inside `try`")
                    self.block(body, False)
                case ir.Jump(_, kind):
                    _require(in_loop, f"`{kind}` outside a loop")
                case ir.Return(_, result):
                    _require(result or self.routine.result is ir.PAUSED, "a missing result")
                    self.values([result] if result else [], [self.routine.result] * bool(result))
                case _:
                    assert_never(node)

    def values(self, nodes: Sequence[ir.Expr], wanted: Sequence[Type]) -> None:
        _require(len(nodes) == len(wanted), f"{len(nodes)} operands for {len(wanted)} parameters")
        for node, kind in zip(nodes, wanted, strict=True):
            self.value(node, kind)

    def value(self, node: ir.Expr, wanted: Type, alone: bool = False) -> None:
        """Only an expression that is `alone` in its statement may act."""
        _require(_fits(node.type, wanted), f"{node.type} where {wanted} is wanted")
        match node:
            case ir.Const(data):
                _require(_is_plain(data), f"the constant {data!r} is not plain data")
            case ir.Local(name):
                _require(node in self.defined, f"`{name}` is never given a value")
            case ir.Static():
                pass
            case ir.Op(primitive, operands):
                acts = ir.Effect.WRITES in primitive.effects or primitive.result is ir.VOID
                _require(alone or not acts, f"`{primitive.name}` inside an expression")
                kinds, item = [*primitive.parameters], node.item_type
                kinds += [primitive.rest] * (len(operands) - len(kinds)) if primitive.rest else []
                self.values(operands, [_instance(kind, item) for kind in kinds])
            case ir.Call(routine, arguments):
                _require(alone or routine.result is not ir.PAUSED, "an action inside an expression")
                self.values(arguments, [each.type for each in routine.parameters])
            case ir.Each(variable, source, keep, element):
                self.value(source, list_of(variable.type))
                self.bound(variable, [keep or ir.TRUE, element], [FLAG, UNKNOWN])
            case ir.Let(variable, value, body):
                self.value(value, variable.type)
                self.bound(variable, [body], [wanted])
            case ir.Copy(cards):
                self.value(cards, wanted)
            case _:
                assert_never(node)

    def bound(self, variable: ir.Local, nodes: Sequence[ir.Expr], wanted: Sequence[Type]) -> None:
        outer, self.defined = self.defined, self.defined | {variable}
        self.values(nodes, wanted)
        self.defined = outer
