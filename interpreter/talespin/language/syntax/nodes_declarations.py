"""The syntax tree's declarations, and the script that holds them. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from talespin.errors import Diagnostic, Position, Source, printable
from talespin.language import trees
from talespin.language.syntax.nodes_expressions import Expression, Name, Node, Text
from talespin.language.syntax.nodes_statements import (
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


@dataclass(eq=False)
class TypeName(Node):
    position: Position
    name: str
    depth: int = 0  # of list brackets


Bounds = tuple[Expression, Expression]


@dataclass(eq=False)
class Parameter(trees.Node):
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expression | None = None


@dataclass(eq=False)
class Assignment(trees.Node):
    name: Name
    value: Expression


@dataclass(eq=False)
class Ability(Node):
    position: Position
    name: Name
    spans: Sequence[Span]
    windows: Sequence[Name]
    condition: Expression | None
    body: Block


@dataclass(eq=False)
class Requirement(Node):
    position: Position
    condition: Expression


@dataclass(eq=False)
class Omission(Node):
    """`remove reward`, in an amendment to a card."""

    position: Position
    head: str


CardLine = Ability | Rule | Requirement | Omission


@dataclass(eq=False)
class Card(Definition):
    position: Position
    name: Name
    kind: Name | None
    assignments: Sequence[Assignment]
    lines: Sequence[CardLine]


@dataclass(eq=False)
class Option(Definition):
    position: Position
    name: Name
    default: Expression
    bounds: Bounds | None = None


@dataclass(eq=False)
class Enum(Definition):
    position: Position
    name: Name
    members: Sequence[Name]


@dataclass(eq=False)
class Field(Definition):
    position: Position
    name: Name
    type: TypeName
    bounds: Bounds | None
    default: Expression | None


@dataclass(eq=False)
class Variable(Definition):
    position: Position
    name: Name
    each: Name | None
    type: TypeName
    bounds: Bounds | None = None
    default: Expression | None = None
    traits: Sequence[Trait] = ()
    is_counter: bool = False


@dataclass(eq=False)
class Zone(Definition):
    position: Position
    name: Name
    each: Name | None
    traits: Sequence[Trait]


@dataclass(eq=False)
class Kind(Definition):
    position: Position
    name: Name
    parents: Sequence[Name]
    traits: Sequence[Trait]


@dataclass(eq=False)
class AbilityKind(Definition):
    position: Position
    name: Name
    traits: Sequence[Trait]


@dataclass(eq=False)
class Window(Definition):
    position: Position
    name: Name
    traits: Sequence[Trait]


@dataclass(eq=False)
class Seat(Definition):
    position: Position
    name: Name
    traits: Sequence[Trait]


@dataclass(eq=False)
class Action(Definition):
    position: Position
    name: Name
    parameters: Sequence[Parameter] | None
    result: TypeName | None
    body: Block


@dataclass(eq=False)
class Phase(Definition):
    position: Position
    name: Name
    side: str | None  # "before" or "after" its neighbour
    neighbour: Name | None
    body: Block


@dataclass(eq=False)
class Value(Definition):
    position: Position
    name: Name
    parameters: Sequence[Parameter] | None
    result: TypeName | None
    bounds: Bounds | None
    traits: Sequence[Trait]
    formula: Formula | Native


@dataclass(eq=False)
class NamedRules(Definition):
    position: Position
    name: Name
    rules: Sequence[Rule]


@dataclass(eq=False)
class Check(Definition):
    position: Position
    name: Name
    body: Block


@dataclass(eq=False)
class Amendment(Declaration):
    position: Position
    definition: Definition


@dataclass(eq=False)
class Removal(Declaration):
    position: Position
    category: Name
    name: Name


@dataclass(eq=False)
class Keywords(Declaration):
    position: Position
    names: Sequence[Name]


@dataclass(eq=False)
class Phrase(Declaration):
    """How generated rules text words something: `phrase action draw: "..."`."""

    position: Position
    subject: Sequence[Name]
    texts: Sequence[Text]


@dataclass(eq=False)
class Header(Declaration):
    position: Position
    name: Name
    base: Text | None
    traits: Sequence[Trait]


@dataclass(eq=False)
class Script(trees.Node):
    source: Source
    declarations: Sequence[Declaration] = field(default_factory=list)
    # After syntax faults: the lines that had to be guessed at, and the names they may define.
    guessed_lines: frozenset[int] = frozenset()
    lost_names: frozenset[str] = frozenset()
    faults: Sequence[Diagnostic] = ()
    # Words that would change how a fault is reported, if they were known to be actions.
    possible_actions: Collection[str] = ()

    @property
    def header(self) -> Header | None:
        return next((each for each in self.declarations if isinstance(each, Header)), None)


_CATEGORIES: dict[type, str] = {AbilityKind: "ability", NamedRules: "rule"}


def doc_comment(position: Position) -> str:
    """The comment lines directly above a declaration, as one paragraph, less the file's name."""
    lines: list[str] = []
    while (line := position.source.line(position.line - len(lines) - 1).strip()).startswith("#"):
        lines.append(line.lstrip("#").strip())
    if lines and lines[-1] == PurePath(position.source.path).name:
        lines.pop()
    return printable(" ".join(reversed(lines)).strip())
