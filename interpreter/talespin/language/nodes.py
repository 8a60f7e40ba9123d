"""The syntax tree. Every node knows where it was written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from talespin.errors import Position, Source
from talespin.kernel.program import Parameter as EventParameter
from talespin.kernel.types import Type


class Node:
    position: Position


# Expressions


class Expression(Node):
    pass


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


# Parts of statements and declarations


@dataclass(eq=False)
class Span(Node):
    position: Position
    first: int
    last: int


@dataclass(eq=False)
class Trait(Node):
    """A few words that describe a declaration, such as `seen by owner`."""

    position: Position
    words: Sequence[Name | Text | Span | Sequence[Name]]


@dataclass(eq=False)
class Target(Node):
    """What a rule is about: `draw`, or with a qualifier, `phase draw`."""

    position: Position
    qualifier: Name | None
    name: Name

    def __str__(self) -> str:
        return f"{self.qualifier.text} {self.name.text}" if self.qualifier else self.name.text


@dataclass(eq=False)
class Moment(Node):
    """The end of a span or, with no span, the start or end of a seat's next turn."""

    position: Position
    span: Target | None
    seat: Expression | None = None  # None is `your`
    at_end: bool = True


@dataclass(eq=False)
class Native:
    """Python in place of a body. `link` gets the event's parameters and the result's type, and
    returns the function to run and, for `instead of`, the test of whether it applies."""

    link: Callable[
        [Sequence[EventParameter], Type | None],
        tuple[Callable[..., Any], Callable[..., Any] | None],
    ]


# Statements


class Statement(Node):
    pass


Block = Sequence[Statement]


@dataclass(eq=False)
class Argument:
    preposition: Name
    value: Expression


@dataclass(eq=False)
class Call(Statement):
    position: Position
    verb: Name
    first: Expression | None
    arguments: Sequence[Argument] = ()
    quiet: bool = False


@dataclass(eq=False)
class Let(Statement):
    position: Position
    name: Name
    value: Expression | Call


@dataclass(eq=False)
class Set(Statement):
    position: Position
    target: Expression
    operator: str
    value: Expression | Call


@dataclass(eq=False)
class If(Statement):
    position: Position
    condition: Expression
    body: Block
    otherwise: Block = ()


@dataclass(eq=False)
class For(Statement):
    position: Position
    variable: Name
    source: Expression
    body: Block


@dataclass(eq=False)
class Repeat(Statement):
    position: Position
    times: Expression
    body: Block


@dataclass(eq=False)
class While(Statement):
    position: Position
    condition: Expression
    body: Block


@dataclass(eq=False)
class May(Statement):
    position: Position
    prompt: Text | None
    body: Block
    otherwise: Block = ()


@dataclass(eq=False)
class Arm(Node):
    position: Position
    label: Name
    variable: Name | None
    source: Expression | None
    condition: Expression | None
    body: Block


@dataclass(eq=False)
class Ask(Statement):
    position: Position
    seat: Expression
    prompt: Text | None
    traits: Sequence[Trait]
    arms: Sequence[Arm]
    otherwise: Block = ()


@dataclass(eq=False)
class Limited(Statement):
    """`once a turn: ...`"""

    position: Position
    span: Target
    body: Block


@dataclass(eq=False)
class Lasting(Statement):
    position: Position
    until: Moment
    rules: Sequence[Rule]


@dataclass(eq=False)
class Delayed(Statement):
    position: Position
    moment: Moment
    body: Block


@dataclass(eq=False)
class Formula:
    """The body of a value or a modifier: some `let`s, then the answer."""

    lets: Sequence[Let]
    result: Expression


# Declarations


class Declaration(Node):
    pass


Timing = Literal["before", "instead of", "after", "modify", "forbid", "offer in"]


@dataclass(eq=False)
class Rule(Declaration):
    """A trigger or replacement has a `body`, a modifier a `formula`, and an offer `arms`."""

    position: Position
    timing: Timing
    target: Target
    condition: Expression | None = None
    once: Target | None = None
    body: Block = ()
    formula: Formula | None = None
    arms: Sequence[Arm] = ()
    native: Native | None = None

    @property
    def head(self) -> str:
        return f"{self.timing} {self.target}"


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
class Parameter:
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expression | None = None


@dataclass(eq=False)
class Assignment:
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
class Script:
    source: Source
    declarations: Sequence[Declaration] = field(default_factory=list)
    # After syntax faults: the lines that had to be guessed at, and the names they may define.
    guessed_lines: frozenset[int] = frozenset()
    lost_names: frozenset[str] = frozenset()

    @property
    def header(self) -> Header | None:
        return next((each for each in self.declarations if isinstance(each, Header)), None)


_CATEGORIES: dict[type, str] = {AbilityKind: "ability", NamedRules: "rule"}


def walk(block: Block) -> Iterator[Statement]:
    """Every statement that runs as part of this block, in the order written."""
    waiting = list(reversed(block))
    while waiting:
        statement = waiting.pop()
        yield statement
        if not isinstance(statement, Delayed):
            waiting += reversed(getattr(statement, "otherwise", ()))
            for part in reversed(statement.arms if isinstance(statement, Ask) else [statement]):
                waiting += reversed(getattr(part, "body", ()))


def doc_comment(position: Position) -> str:
    """The comment lines directly above a declaration, as one paragraph."""
    lines: list[str] = []
    while (line := position.source.line(position.line - len(lines) - 1).strip()).startswith("#"):
        lines.append(line.lstrip("#").strip())
    return " ".join(reversed(lines)).strip()
