"""The syntax tree's statements, and the rules that hold and are held by them. See `nodes`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from talespin.errors import Position
from talespin.kernel.program import Parameter as EventParameter
from talespin.kernel.types import Type
from talespin.language import trees
from talespin.language.syntax.nodes_expressions import BaseExpression, Expression, Name, Node, Text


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


@dataclass(eq=False)
class Argument(trees.Node):
    preposition: Name
    value: Expression


@dataclass(eq=False)
class Call(Node):
    position: Position
    verb: Name
    first: Expression | None
    arguments: Sequence[Argument] = ()
    quiet: bool = False


@dataclass(eq=False)
class Let(Node):
    position: Position
    name: Name
    value: Expression | Call


@dataclass(eq=False)
class Set(Node):
    position: Position
    target: Expression
    operator: str
    value: Expression | Call


@dataclass(eq=False)
class If(Node):
    position: Position
    condition: Expression
    body: Block
    otherwise: Block = ()


@dataclass(eq=False)
class For(Node):
    position: Position
    variable: Name
    source: Expression
    body: Block


@dataclass(eq=False)
class Repeat(Node):
    position: Position
    times: Expression
    body: Block


@dataclass(eq=False)
class While(Node):
    position: Position
    condition: Expression
    body: Block


@dataclass(eq=False)
class May(Node):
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
class Ask(Node):
    position: Position
    seat: Expression
    prompt: Text | None
    traits: Sequence[Trait]
    arms: Sequence[Arm]
    otherwise: Block = ()


@dataclass(eq=False)
class Limited(Node):
    """`once a turn: ...`"""

    position: Position
    span: Target
    body: Block


@dataclass(eq=False)
class Lasting(Node):
    position: Position
    until: Moment
    rules: Sequence[Rule]


@dataclass(eq=False)
class Delayed(Node):
    position: Position
    moment: Moment
    body: Block


Statement = Call | Let | Set | If | For | Repeat | While | May | Ask | Limited | Lasting | Delayed
Block = Sequence[Statement]


@dataclass(eq=False)
class Formula(trees.Node):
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


def statements_in(block: Block) -> Iterator[Statement]:
    """Every statement that runs as part of this block, in the order written."""
    found = trees.walk(block, lambda node: not isinstance(node, (BaseExpression, Delayed, Lasting)))
    return (node for node in found if isinstance(node, Statement))
