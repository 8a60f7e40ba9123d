"""The syntax tree's expressions. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from typing import ClassVar

from talespin.errors import Position
from talespin.language import trees
from talespin.language.syntax.keywords import quoted


class RulesetPart(trees.Record):
    """`only in solitaire:` or `except in solitaire:`. Each line under it keeps it in `parts`."""

    position: Position
    is_only: bool
    rulesets: Sequence[Name]

    def __str__(self) -> str:
        names = ", ".join(each.text for each in self.rulesets)
        return f"{'only' if self.is_only else 'except'} in {names}"


class Line(trees.Node):
    """Anything that may be under a `RulesetPart`."""

    not_children: ClassVar[tuple[str, ...]] = ("parts",)
    parts: Sequence[RulesetPart] = field(default=(), kw_only=True)  # the outermost first


class Node(Line):
    not_children: ClassVar[tuple[str, ...]] = ("position", "parts")
    position: Position


class BaseExpression(Node):
    chain = 0  # how many operators lie down its left side, as in `a + b + c`


class Name(BaseExpression):
    text: str


class Number(BaseExpression):
    value: int


class Text(BaseExpression):
    value: str

    def position_at(self, index: int) -> Position:
        """Where a character of the value is written, allowing for the escapes before it."""
        column = self.position.column + 1 + len(quoted(self.value[:index]))
        return self.position._replace(column=column)


class ListOf(BaseExpression):
    items: Sequence[Expression]


class Member(BaseExpression):
    subject: Expression
    name: Name


class Index(BaseExpression):
    subject: Expression
    place: Expression


class Apply(BaseExpression):
    function: Name
    arguments: Sequence[Expression]


class Unary(BaseExpression):
    operator: str
    operand: Expression


class Binary(BaseExpression):
    operator: str
    left: Expression
    right: Expression


class IsKind(BaseExpression):
    subject: Expression
    kind: Name
    negated: bool


class Where(BaseExpression):
    """`xs where ...it...`, or `x in xs where ...x...`."""

    source: Expression
    condition: Expression


class Conditional(BaseExpression):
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
