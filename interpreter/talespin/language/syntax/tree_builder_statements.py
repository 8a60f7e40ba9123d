"""The tree builder's methods for rules and statements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lark import Token, v_args

from talespin.errors import Position
from talespin.language.syntax import nodes as n
from talespin.language.syntax.reading import (
    add_fault,
    current_reading,
    name_of,
    optional_name,
    optional_text,
    position_and_name,
    position_of,
)
from talespin.language.syntax.tree_builder_expressions import ExpressionBuilder


@dataclass
class _Else:
    position: Position
    condition: n.Expression | None
    body: n.Block


class PartLines(tuple[Any, ...]):
    """The lines under `only in` or `except in`, until they join the block around them."""

    part: n.RulesetPart


def under_part(part: n.RulesetPart, lines: Sequence[Any]) -> PartLines:
    """Mark each line as being under this `only in` or `except in`."""
    for line in lines:
        for each in line if isinstance(line, list) else [line]:  # a list is of a card's fields
            each.parts = (part, *each.parts)
    marked = PartLines(lines)
    marked.part = part
    return marked


def flattened(lines: Sequence[Any]) -> list[Any]:
    """A tuple stands for several lines, which join the block around them."""
    return [each for line in lines for each in (line if isinstance(line, tuple) else [line])]


@v_args(inline=True)
class StatementBuilder(ExpressionBuilder):
    # Rules

    def trigger(self, word: Token, target: n.Target, test: Any, once: Any, body: n.Block) -> n.Rule:
        timing: Any = "instead of" if word == "instead" else str(word)
        return n.Rule(position_of(word), timing, target, test, once and once[1], body)

    def modifier(self, word: Token, target: n.Target, test: Any, formula: n.Formula) -> n.Rule:
        return n.Rule(position_of(word), "modify", target, test, formula=formula)

    def prohibition(self, word: Token, target: n.Target, test: n.Expression | None) -> n.Rule:
        return n.Rule(position_of(word), "forbid", target, test)

    def offer(self, word: Token, target: n.Target, test: Any, once: Any, arms: Any) -> n.Rule:
        return n.Rule(position_of(word), "offer in", target, test, once and once[1], arms=arms)

    def target(self, first: Token, second: Token | None) -> n.Target:
        if second is None:
            return n.Target(position_of(first), None, name_of(first))
        return n.Target(position_of(first), name_of(first), name_of(second))

    def once(self, keyword: Token, span: n.Target) -> tuple[Position, n.Target]:
        return position_of(keyword), span

    def formula(self, *lines: Any) -> n.Formula:
        return n.Formula(lines[:-1], lines[-1])

    # Statements

    def body(self, *lines: n.Statement | _Else | PartLines) -> list[n.Statement]:
        statements: list[n.Statement] = []
        above: n.Statement | PartLines | None = None
        for line in lines:
            if not isinstance(line, _Else):
                statements += flattened([line])
                above = line
            elif isinstance(above, PartLines) and line.condition is None:
                opposite = replace(above.part, is_only=not above.part.is_only)
                statements += under_part(opposite, line.body)
                above = None
            elif not isinstance(above, n.If | n.Ask | n.May):
                add_fault(
                    line.position,
                    "`else` must line up under an `if`, an `ask` or a `may`",
                    is_limit=False,
                )
            elif line.condition is None:
                above.otherwise, above = line.body, None
            else:
                branch = n.If(line.position, line.condition, line.body)
                above.otherwise, above = [branch], branch
        return statements

    def let(self, keyword: Token, name: Token, _: Token, value: Any) -> n.Let:
        return n.Let(position_of(keyword), name_of(name), value)

    def set(self, keyword: Token, target: n.Expression, operator: Token, value: Any) -> n.Set:
        return n.Set(position_of(keyword), target, str(operator), value)

    def if_(self, keyword: Token, condition: n.Expression, body: n.Block) -> n.If:
        return n.If(position_of(keyword), condition, body)

    def else_(self, keyword: Token, condition: n.Expression | None, body: n.Block) -> _Else:
        return _Else(position_of(keyword), condition, body)

    def for_(self, keyword: Token, name: Token, source: n.Expression, body: n.Block) -> n.For:
        return n.For(position_of(keyword), name_of(name), source, body)

    def repeat(self, keyword: Token, times: n.Expression, body: n.Block) -> n.Repeat:
        return n.Repeat(position_of(keyword), times, body)

    def while_(self, keyword: Token, condition: n.Expression, body: n.Block) -> n.While:
        return n.While(position_of(keyword), condition, body)

    def may(self, keyword: Token, prompt: Token | None, body: n.Block) -> n.May:
        return n.May(position_of(keyword), optional_text(prompt), body)

    def ask(self, keyword: Token, each: n.Name | None, seat: n.Expression, *rest: Any) -> n.Ask:
        prompt, traits, arms = rest
        return n.Ask(position_of(keyword), each, seat, optional_text(prompt), traits, arms or ())

    def each_seat(self, name: Token) -> n.Name:
        return name_of(name)

    def limited(self, once: tuple[Position, n.Target], body: n.Block) -> n.Limited:
        return n.Limited(*once, body)

    def lasting(self, keyword: Token, moment: n.Moment, rules: list[n.Rule]) -> n.Lasting:
        moment.position = position_of(keyword)
        return n.Lasting(position_of(keyword), moment, rules)

    def delayed(self, keyword: Token, moment: n.Moment, body: n.Block) -> n.Delayed:
        moment.position = position_of(keyword)
        return n.Delayed(position_of(keyword), moment, body)

    def call(self, verb: Token, arguments: list[Any]) -> n.Call:
        if arguments and not isinstance(arguments[0], n.Argument):
            return n.Call(*position_and_name(verb), arguments[0], arguments[1:])
        return n.Call(*position_and_name(verb), None, arguments)

    def quiet_call(self, call: n.Call) -> n.Call:
        call.quiet = True
        return call

    def argument(self, preposition: Token, value: n.Expression) -> n.Argument:
        return n.Argument(name_of(preposition), value)

    def arm(self, label: Token, variable: Token | None, *rest: Any) -> n.Arm:
        return n.Arm(*position_and_name(label), optional_name(variable), *rest)

    def selection_arm(self, label: Token, amount: n.Amount, variable: Token, *rest: Any) -> n.Arm:
        source, condition, body = rest
        return n.Arm(*position_and_name(label), name_of(variable), source, condition, body, amount)

    def amount(self, number: n.Expression) -> n.Amount:
        if isinstance(number, n.Binary) and number.operator == "..":
            return n.Amount(number.position, number.left, number.right)
        return n.Amount(number.position, number, number)

    def bounded_amount(self, words: Token, bound: n.Expression) -> n.Amount:
        least, most = (None, bound) if words.type == "UP_TO" else (bound, None)
        return n.Amount(position_of(words), least, most)

    def open_amount(self, words: Token) -> n.Amount:
        return n.Amount(position_of(words), None, None, words.type == "ALL")

    def end_of_span(self, span: n.Target) -> n.Moment:
        return n.Moment(span.position, span)

    def end_of_next_turn(self, moment: n.Moment) -> n.Moment:
        return moment

    def start_of_next_turn(self, moment: n.Moment) -> n.Moment:
        moment.at_end = False
        return moment

    def departure(self, card: n.Expression) -> n.Moment:
        return n.Moment(card.position, None, leaving=card)

    def next_turn(self, seat: n.Expression | None = None) -> n.Moment:
        return n.Moment(Position(current_reading.get().source, 1, 1), None, seat)
