"""Builds the syntax tree as the parser reduces: one method for each rule of the grammar.

The methods for declarations are here. Those for statements and expressions are inherited.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token, v_args

from talespin import limits
from talespin.errors import Position
from talespin.language.syntax import nodes as n
from talespin.language.syntax.reading import (
    add_fault,
    integer_of,
    name_of,
    optional_name,
    optional_text,
    position_and_name,
    position_of,
    text_of,
)
from talespin.language.syntax.tree_builder_statements import (
    PartLines,
    StatementBuilder,
    flattened,
    under_part,
)


def _not_under_while(line: Any) -> tuple[Position, str]:
    if isinstance(line, n.Rule) and line.in_zones:
        advice = "name several zones with commas, as in `while in hand, discards:`"
        return line.in_zones.position, f"one `while` cannot go under another; {advice}"
    message = "only rules go under `while`, so move this line out of it"
    if isinstance(line, n.Ability):
        message = (
            f"only rules go under `while`, and the game decides when a `{line.name.text}` runs; "
            "write `after ACTION:` to act at some moment, or `offer in ACTION:` to give a choice"
        )
    return (line[0].name if isinstance(line, list) else line).position, message


@v_args(inline=True)
class TreeBuilder(StatementBuilder):
    def _children(self, *children: Any) -> list[Any]:
        return list(children)

    def _with_parts(self, *lines: Any) -> list[Any]:
        return flattened(lines)

    setting_line = _children
    trait_line = more_traits = spans = rules = arguments = assignments = _children
    start = declarations = card_body = arms = _with_parts

    def ruleset_part(self, keyword: Token, *rest: Any) -> PartLines:
        *names, lines = rest
        for header in (each for each in lines if isinstance(each, n.Header)):
            add_fault(
                header.position, f"a `ruleset` line cannot go under `{keyword}`", is_limit=False
            )
        part = n.RulesetPart(
            position_of(keyword), keyword.startswith("only"), [*map(name_of, names)]
        )
        return under_part(part, lines)

    # Declarations

    def itself(self, node: n.Node) -> n.Node:
        return node

    def amendment(self, definition: n.Definition) -> n.Amendment:
        return n.Amendment(definition.position, definition)

    def removal(self, category: Token, name: Token) -> n.Removal:
        return n.Removal(position_of(name), name_of(category), name_of(name))

    def header(self, name: Token, base: Token | None, traits: list[n.Trait] | None) -> n.Header:
        parent = None
        if base is not None:
            parent = (
                text_of(base) if base.type == "STRING" else n.Text(position_of(base), str(base))
            )
        return n.Header(*position_and_name(name), parent, traits or ())

    def keywords(self, names: list[n.Name]) -> n.Keywords:
        return n.Keywords(names[0].position, names)

    def phrase(self, *parts: Any) -> n.Phrase:
        subject = [name_of(part) for part in parts if isinstance(part, Token)]
        texts = [text for line in parts[len(subject) :] for text in line]
        return n.Phrase(subject[0].position, subject, texts)

    def face(self, subject: Token, settings: list[n.Setting]) -> n.Face:
        named = text_of(subject) if subject.type == "STRING" else name_of(subject)
        return n.Face(named.position, named, settings)

    def card_back(self, settings: list[n.Setting]) -> n.Face:
        return n.Face(settings[0].position, None, settings)

    def shape(self, name: Token, *lines: list[n.Text]) -> n.Shape:
        return n.Shape(*position_and_name(name), [text for line in lines for text in line])

    def settings(self, *lines: list[n.Setting]) -> list[n.Setting]:
        return [setting for line in lines for setting in line]

    def setting(self, name: Token, value: n.Expression | None, *rest: Any) -> n.Setting:
        *arguments, condition = rest
        return n.Setting(*position_and_name(name), value, [*filter(None, arguments)], condition)

    def card(self, title: Token, kind: Token | None, body: list[Any] | None) -> n.Card:
        name = n.Name(position_of(title), " ".join(text_of(title).value.split()))
        assignments = [each for line in body or () if isinstance(line, list) for each in line]
        lines = [line for line in body or () if not isinstance(line, list | n.Meter)]
        meters = [line for line in body or () if isinstance(line, n.Meter)]
        return n.Card(name.position, name, optional_name(kind), assignments, lines, meters)

    def meter(self, name: Token, label: Token | None, *rest: Any) -> n.Meter:
        condition, amount, word, limit = rest
        if word not in (None, "of"):
            add_fault(
                position_of(word),
                f"write `of` before a meter's limit, not `{word}`",
                is_limit=False,
            )
        return n.Meter(*position_and_name(name), optional_text(label), condition, amount, limit)

    def option(self, name: Token, default: n.Expression, within: n.Expression | None) -> n.Option:
        if isinstance(within, n.Binary) and within.operator == "..":
            return n.Option(*position_and_name(name), default, (within.left, within.right))
        return n.Option(*position_and_name(name), default, None, within)

    def enum(self, name: Token, members: list[n.Name]) -> n.Enum:
        return n.Enum(*position_and_name(name), members)

    def field(self, name: Token, *rest: Any) -> n.Field:
        return n.Field(*position_and_name(name), *rest)

    def variable(self, name: Token, *rest: Any) -> n.Variable:
        return n.Variable(*position_and_name(name), *rest)

    def counter(self, name: Token) -> n.Variable:
        at = position_of(name)
        bounds = (n.Number(at, 0), n.Number(at, limits.NUMBER))
        each, kind = n.Name(at, "card"), n.TypeName(at, "Number")
        return n.Variable(*position_and_name(name), each, kind, bounds, is_counter=True)

    def zone(self, name: Token, each: n.Name | None, traits: list[n.Trait] | None) -> n.Zone:
        return n.Zone(*position_and_name(name), each, traits or ())

    def kind(self, name: Token, parents: Any, traits: list[n.Trait] | None) -> n.Kind:
        return n.Kind(*position_and_name(name), parents or (), traits or ())

    def ability_kind(self, name: Token, traits: list[n.Trait] | None) -> n.AbilityKind:
        return n.AbilityKind(*position_and_name(name), traits or ())

    def window(self, name: Token, traits: list[n.Trait] | None) -> n.Window:
        return n.Window(*position_and_name(name), traits or ())

    def seat(self, name: Token, traits: list[n.Trait] | None) -> n.Seat:
        return n.Seat(*position_and_name(name), traits or ())

    def action(self, name: Token, *rest: Any) -> n.Action:
        return n.Action(*position_and_name(name), *rest)

    def phase(self, name: Token, side: Token | None, other: Token | None, body: n.Block) -> n.Phase:
        return n.Phase(*position_and_name(name), side and str(side), optional_name(other), body)

    def value(self, name: Token, *rest: Any) -> n.Value:
        return n.Value(*position_and_name(name), *rest)

    def named_rules(self, name: Token, rules: list[n.Rule]) -> n.NamedRules:
        return n.NamedRules(*position_and_name(name), rules)

    def check(self, name: Token, body: n.Block) -> n.Check:
        return n.Check(*position_and_name(name), body)

    def names(self, *tokens: Token) -> list[n.Name]:
        return [name_of(token) for token in tokens]

    def texts(self, *tokens: Token) -> list[n.Text]:
        return [text_of(token) for token in tokens]

    def each(self, token: Token) -> n.Name:
        return name_of(token)

    def bounds(self, low: n.Expression, high: n.Expression) -> n.Bounds:
        return low, high

    def type(self, name: Token) -> n.TypeName:
        return n.TypeName(position_of(name), str(name))

    def list_type(self, element: n.TypeName) -> n.TypeName:
        return n.TypeName(element.position, element.name, element.depth + 1)

    def parameters(self, *given: n.Parameter) -> list[n.Parameter]:
        if len(given) > limits.PARAMETERS:
            message = f"this is past the limit of {limits.PARAMETERS} parameters"
            add_fault(given[limits.PARAMETERS].name.position, message)
        return list(given[: limits.PARAMETERS])

    def parameter(self, first: Token, second: Token | None, *rest: Any) -> n.Parameter:
        if second is None:
            return n.Parameter(None, name_of(first), *rest)
        return n.Parameter(name_of(first), name_of(second), *rest)

    def traits(self, *lines: list[n.Trait]) -> list[n.Trait]:
        return [trait for line in lines for trait in line]

    def trait(self, *parts: Any) -> n.Trait:
        words: list[Any] = [
            (text_of if part.type == "STRING" else name_of)(part)
            if isinstance(part, Token)
            else part
            for part in parts
        ]
        return n.Trait((words[0][0] if isinstance(words[0], list) else words[0]).position, words)

    def span(self, first: Token, last: Token | None) -> n.Span:
        return n.Span(position_of(first), integer_of(first), integer_of(last or first))

    # Boards

    def board(self, keyword: Token, *lines: Any) -> n.Board:
        return n.Board(position_of(keyword), flattened(lines))

    def shown_part(self, name: Token, label: Token | None, *rest: Any) -> n.BoardPart:
        *head, body = rest
        settings, contents = body or ((), ())
        text = optional_text(label)
        return n.BoardPart(
            position_of(name), "show", name_of(name), settings, contents, text, *head
        )

    def panel(self, name: Token, label: Token | None, test: Any, body: Any) -> n.BoardPart:
        return replace(self.shown_part(name, label, None, None, test, body), word="panel")

    def amended_part(self, name: Token, body: Any) -> n.BoardPart:
        return n.BoardPart(position_of(name), "amend", name_of(name), *body)

    def choice_words(self, name: Token, body: Any) -> n.BoardPart:
        return n.BoardPart(position_of(name), "choice", name_of(name), *body)

    def hidden_parts(self, names: list[n.Name]) -> tuple[n.BoardPart, ...]:
        return tuple(n.BoardPart(name.position, "hide", name) for name in names)

    def part_body(self, *lines: Any) -> tuple[list[n.Setting], list[n.BoardPart]]:
        settings = [each for line in lines if isinstance(line, list) for each in line]
        return settings, [line for line in lines if isinstance(line, n.BoardPart)]

    def tip(self, name: Token, labels: Any, test: Any, *lines: Any) -> n.Tip:
        lets = [line for line in lines if isinstance(line, n.Let)]
        texts = [text for line in lines if isinstance(line, list) for text in line]
        if not texts:
            add_fault(position_of(name), "a tip needs some text, in quotes", is_limit=False)
        return n.Tip(*position_and_name(name), labels or (), test, lets, texts)

    # Cards

    def zone_names(self, names: Sequence[n.Name] = ()) -> Sequence[n.Name]:
        return names

    def in_zones(self, names: Sequence[n.Name], facing: Token | None) -> tuple[Any, ...]:
        return names, optional_name(facing)

    def zone_rules(self, keyword: Token, head: Any, lines: list[Any]) -> tuple[n.Rule, ...]:
        """Each rule becomes a line of the card, and keeps the `while` that it is under."""
        in_zones, rules = n.InZones(position_of(keyword), *head), []
        for line in lines:
            if isinstance(line, n.Rule) and not line.in_zones:
                line.in_zones = in_zones
                rules.append(line)
            else:
                add_fault(*_not_under_while(line), is_limit=False)
        return tuple(rules)

    def assignment(self, name: Token, value: n.Expression) -> n.Assignment:
        return n.Assignment(name_of(name), value)

    def ability(self, name: Token, spans: Any, windows: Any, *rest: Any) -> n.Ability:
        return n.Ability(*position_and_name(name), spans or (), windows or (), *rest)

    def requirement(self, keyword: Token, condition: n.Expression) -> n.Requirement:
        return n.Requirement(position_of(keyword), condition)

    def omission(self, *words: Token) -> n.Omission:
        return n.Omission(position_of(words[0]), " ".join(words))
