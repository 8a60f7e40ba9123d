"""The syntax tree's expressions. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from talespin.errors import Position
from talespin.language import trees


class Node(trees.Node):
    not_children = ("position",)
    position: Position


class BaseExpression(Node):
    chain = 0  # how many operators lie down its left side, as in `a + b + c`


@dataclass(eq=False)
class Name(BaseExpression):
    position: Position
    text: str


@dataclass(eq=False)
class Number(BaseExpression):
    position: Position
    value: int


@dataclass(eq=False)
class Text(BaseExpression):
    position: Position
    value: str


@dataclass(eq=False)
class ListOf(BaseExpression):
    position: Position
    items: Sequence[Expression]


@dataclass(eq=False)
class Member(BaseExpression):
    position: Position
    subject: Expression
    name: Name


@dataclass(eq=False)
class Index(BaseExpression):
    position: Position
    subject: Expression
    place: Expression


@dataclass(eq=False)
class Apply(BaseExpression):
    position: Position
    function: Name
    arguments: Sequence[Expression]


@dataclass(eq=False)
class Unary(BaseExpression):
    position: Position
    operator: str
    operand: Expression


@dataclass(eq=False)
class Binary(BaseExpression):
    position: Position
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False)
class IsKind(BaseExpression):
    position: Position
    subject: Expression
    kind: Name
    negated: bool


@dataclass(eq=False)
class Where(BaseExpression):
    """`xs where ...it...`, or `x in xs where ...x...`."""

    position: Position
    source: Expression
    condition: Expression


@dataclass(eq=False)
class Conditional(BaseExpression):
    position: Position
    condition: Expression
    then: Expression
    otherwise: Expression


Expression = (
    Name
    | Number
    | Text
    | ListOf
    | Member
    | Index
    | Apply
    | Unary
    | Binary
    | IsKind
    | Where
    | Conditional
)
