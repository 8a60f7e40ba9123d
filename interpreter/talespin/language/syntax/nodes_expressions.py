"""The syntax tree's expressions. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from talespin.errors import Position


class Node:
    position: Position


class Expression(Node):
    chain = 0  # how many operators lie down its left side, as in `a + b + c`


@dataclass(eq=False)
class Name(Expression):
    position: Position
    text: str


@dataclass(eq=False)
class Number(Expression):
    position: Position
    value: int


@dataclass(eq=False)
class Text(Expression):
    position: Position
    value: str


@dataclass(eq=False)
class ListOf(Expression):
    position: Position
    items: Sequence[Expression]


@dataclass(eq=False)
class Member(Expression):
    position: Position
    subject: Expression
    name: Name


@dataclass(eq=False)
class Index(Expression):
    position: Position
    subject: Expression
    place: Expression


@dataclass(eq=False)
class Apply(Expression):
    position: Position
    function: Name
    arguments: Sequence[Expression]


@dataclass(eq=False)
class Unary(Expression):
    position: Position
    operator: str
    operand: Expression


@dataclass(eq=False)
class Binary(Expression):
    position: Position
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False)
class IsKind(Expression):
    position: Position
    subject: Expression
    kind: Name
    negated: bool


@dataclass(eq=False)
class Where(Expression):
    """`xs where ...it...`, or `x in xs where ...x...`."""

    position: Position
    source: Expression
    condition: Expression


@dataclass(eq=False)
class Conditional(Expression):
    position: Position
    condition: Expression
    then: Expression
    otherwise: Expression
