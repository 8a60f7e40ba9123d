"""The tree builder's methods for expressions."""

from __future__ import annotations

from typing import Any, TypeVar

from lark import Token, Transformer, v_args

from talespin import limits
from talespin.language.syntax import nodes as n
from talespin.language.syntax.reading import (
    add_fault,
    integer_of,
    name_of,
    position_and_name,
    position_of,
    text_of,
)
from talespin.language.syntax.syntax_errors import SyntaxFault, too_deep, too_long

E = TypeVar("E", bound=n.Expression)


def _chained(left: n.Expression, node: E) -> E:
    """A chain grows to the left without deepening the parser, so its length is counted here."""
    node.chain = left.chain + 1
    if node.chain > limits.NESTING:
        raise SyntaxFault(node.position.line, node.position.column, too_deep(), "limit")
    return node


@v_args(inline=True)
class ExpressionBuilder(Transformer[Token, Any]):
    def conditional(self, keyword: Token, test: Any, then: Any, _: Token, other: Any) -> Any:
        return n.Conditional(position_of(keyword), test, then, other)

    def where(self, source: n.Expression, _: Token, condition: n.Expression) -> n.Where:
        return _chained(source, n.Where(source.position, source, condition))

    def binary(self, left: n.Expression, operator: Token, right: n.Expression) -> n.Binary:
        return _chained(left, n.Binary(left.position, str(operator), left, right))

    def not_in(self, left: n.Expression, _not: Token, _in: Token, right: n.Expression) -> n.Binary:
        return n.Binary(left.position, "not in", left, right)

    def unary(self, operator: Token, operand: n.Expression) -> n.Unary:
        return n.Unary(position_of(operator), str(operator), operand)

    def is_kind(self, subject: n.Expression, negation: Token | None, kind: Token) -> n.IsKind:
        return n.IsKind(subject.position, subject, name_of(kind), negation is not None)

    def member(self, subject: n.Expression, name: Token) -> n.Member:
        return _chained(subject, n.Member(subject.position, subject, name_of(name)))

    def index(self, subject: n.Expression, place: n.Expression) -> n.Index:
        return _chained(subject, n.Index(subject.position, subject, place))

    def number(self, token: Token) -> n.Number:
        return n.Number(position_of(token), integer_of(token))

    def text(self, token: Token) -> n.Text:
        return text_of(token)

    def name(self, token: Token) -> n.Name:
        return name_of(token)

    def apply(self, function: Token, *arguments: n.Expression) -> n.Apply:
        return n.Apply(*position_and_name(function), arguments)

    def list_(self, bracket: Token, *items: n.Expression) -> n.ListOf:
        if len(items) > limits.LIST_LENGTH:
            add_fault(position_of(bracket), too_long())
        return n.ListOf(position_of(bracket), items)
