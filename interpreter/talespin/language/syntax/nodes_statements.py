"""The syntax tree's statements, and the rules that hold and are held by them. See `nodes`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from talespin.errors import Position
from talespin.kernel.program import Parameter as EventParameter
from talespin.kernel.types import Type
from talespin.language.syntax.nodes_expressions import Expression, Name, Node, Text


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
