"""The syntax tree's declarations, and the script that holds them. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import field
from pathlib import PurePath

from talespin.errors import Diagnostic, Position, Source, printable
from talespin.language import trees
from talespin.language.syntax.nodes_expressions import Expression, Line, Name, Node, Text
from talespin.language.syntax.nodes_statements import (
    Argument,
    Block,
    Declaration,
    Formula,
    Native,
    Rule,
    Span,
    Trait,
)


class Definition(Declaration):
    """A declaration that gives something a name, by which `amend` and `remove` find it."""

    name: Name

    @property
    def category(self) -> str:
        return _CATEGORIES.get(type(self)) or type(self).__name__.lower()


class TypeName(Node):
    name: str
    depth: int = 0  # of list brackets


Bounds = tuple[Expression, Expression]


class Parameter(trees.Node):
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expression | None = None


class Assignment(Line):
    name: Name
    value: Expression


class Ability(Node):
    name: Name
    spans: Sequence[Span]
    windows: Sequence[Name]
    condition: Expression | None
    body: Block


class Requirement(Node):
    condition: Expression


class Omission(Node):
    """`remove reward`, in an amendment to a card."""

    head: str


CardLine = Ability | Rule | Requirement | Omission


class Meter(Definition):
    """A number that every board shows: `meter covers "Covers": count(covers) of 12`."""

    label: Text | None
    condition: Expression | None
    amount: Expression
    limit: Expression | None


class Card(Definition):
    not_children = (*Definition.not_children, "left_out")
    kind: Name | None
    assignments: Sequence[Assignment]
    lines: Sequence[CardLine]
    meters: Sequence[Meter] = ()
    left_out: Sequence[Line] = ()  # what is written on it for other rulesets


class Option(Definition):
    default: Expression
    # A plugin's function from the value so far to the expression to use in place of `default`.
    adjust: Callable[[object], Expression] | None = field(default=None, kw_only=True)
    bounds: Bounds | None = None
    choices: Expression | None = None  # a list after `within`, in place of bounds


class Enum(Definition):
    members: Sequence[Name]


class Field(Definition):
    type: TypeName
    bounds: Bounds | None
    default: Expression | None


class Variable(Definition):
    each: Name | None
    type: TypeName
    bounds: Bounds | None = None
    default: Expression | None = None
    traits: Sequence[Trait] = ()
    is_counter: bool = False


class Zone(Definition):
    each: Name | None
    traits: Sequence[Trait]


class Kind(Definition):
    parents: Sequence[Name]
    traits: Sequence[Trait]


class AbilityKind(Definition):
    traits: Sequence[Trait]


class Window(Definition):
    traits: Sequence[Trait]


class Seat(Definition):
    traits: Sequence[Trait]


class Action(Definition):
    parameters: Sequence[Parameter] | None
    result: TypeName | None
    body: Block


class Phase(Definition):
    side: str | None  # "before" or "after" its neighbour
    neighbour: Name | None
    body: Block


class Value(Definition):
    parameters: Sequence[Parameter] | None
    result: TypeName | None
    bounds: Bounds | None
    traits: Sequence[Trait]
    formula: Formula | Native


class NamedRules(Definition):
    rules: Sequence[Rule]


class Check(Definition):
    body: Block


class Amendment(Declaration):
    definition: Definition


class Removal(Declaration):
    category: Name
    name: Name


class Keywords(Declaration):
    names: Sequence[Name]


class Phrase(Declaration):
    """How generated rules text words something: `phrase action draw: "..."`."""

    subject: Sequence[Name]
    texts: Sequence[Text]


class Setting(Node):
    """One item of a `face` or a `board`: `NAME [VALUE [WORD VALUE]...] [if CONDITION]`."""

    name: Name
    value: Expression | None
    arguments: Sequence[Argument]
    condition: Expression | None


class Face(Declaration):
    """How the cards of a kind look, or the card of this title. With no subject it is the back."""

    subject: Name | Text | None
    settings: Sequence[Setting]


class Shape(Declaration):
    """An SVG path, in pieces, for faces to draw."""

    name: Name
    pieces: Sequence[Text]


class Header(Declaration):
    name: Name
    base: Text | None
    traits: Sequence[Trait]


class Script(trees.Node):
    source: Source
    declarations: Sequence[Declaration] = field(default_factory=list)
    # After syntax faults: the lines that had to be guessed at, and the names they may define.
    guessed_lines: frozenset[int] = frozenset()
    lost_names: frozenset[str] = frozenset()
    faults: Sequence[Diagnostic] = ()
    # Words that would change how a fault is reported, if they were known to be actions.
    possible_actions: Collection[str] = ()
    as_written: Script | None = None  # if it has parts for some rulesets only, with all of them
    not_children = ("as_written",)

    @property
    def header(self) -> Header | None:
        return next((each for each in self.declarations if isinstance(each, Header)), None)


_CATEGORIES: dict[type, str] = {AbilityKind: "ability", NamedRules: "rule"}


def source_text(position: Position) -> str:
    """A declaration as it is written, without its indentation."""
    head, *below = position.source.text.split("\n")[position.line - 1 :] or [""]
    margin, lines = len(head) - len(head.lstrip()), [head]
    for line in below:
        if line[: margin + 1].lstrip()[:1] not in ("", "#", ")", "]"):
            break
        lines.append(line)
    # Comments at the margin belong to whatever comes next.
    while lines[1:] and (not lines[-1].strip() or "#" in lines[-1][: margin + 1]):
        lines.pop()
    return "\n".join(x[:margin].lstrip() + x[margin:] for x in lines).rstrip()


def without_amend(declaration: Declaration) -> Declaration:
    """What follows `amend`, or else the declaration itself."""
    return declaration.definition if isinstance(declaration, Amendment) else declaration


def doc_comment(position: Position) -> str:
    """The comment lines directly above a declaration, as one paragraph, less the file's name."""
    lines: list[str] = []
    while (line := position.source.line(position.line - len(lines) - 1).strip()).startswith("#"):
        lines.append(line.lstrip("#").strip())
    if lines and lines[-1] == PurePath(position.source.path).name:
        lines.pop()
    return printable(" ".join(reversed(lines)).strip())
