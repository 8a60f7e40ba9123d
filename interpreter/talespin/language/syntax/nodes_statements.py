"""The syntax tree's statements, and its rules. Import them from `nodes`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from talespin.kernel.program import Parameter as EventParameter
from talespin.kernel.types import Type
from talespin.language import trees
from talespin.language.syntax.nodes_expressions import BaseExpression, Expression, Name, Node, Text


class Span(Node):
    first: int
    last: int


class Trait(Node):
    """A few words that describe a declaration, such as `seen by owner`."""

    words: Sequence[Name | Text | Span | Sequence[Name]]


class Target(Node):
    """What a rule is about: `draw`, or with a qualifier, `phase draw`."""

    qualifier: Name | None
    name: Name

    def __str__(self) -> str:
        return f"{self.qualifier.text} {self.name.text}" if self.qualifier else self.name.text


class Moment(Node):
    """The end of a span, a card's `leaving` play, or the start or end of a seat's next turn."""

    span: Target | None
    seat: Expression | None = None  # None is `your`
    at_end: bool = True
    leaving: Expression | None = None


class Native(trees.Record):
    """Python in place of a body. `link` gets the event's parameters and the result's type, and
    returns the function to run and, for `instead of`, the test of whether it applies."""

    link: Callable[
        [Sequence[EventParameter], Type | None],
        tuple[Callable[..., Any], Callable[..., Any] | None],
    ]
    place: tuple[int, int] | None = None  # the layer to run in, if not its own, and its rank there


class Argument(trees.Node):
    preposition: Name
    value: Expression


class Call(Node):
    verb: Name
    first: Expression | None
    arguments: Sequence[Argument] = ()
    quiet: bool = False


class Let(Node):
    name: Name
    value: Expression | Call


class Set(Node):
    target: Expression
    operator: str
    value: Expression | Call


class If(Node):
    condition: Expression
    body: Block
    otherwise: Block = ()


class For(Node):
    variable: Name
    source: Expression
    body: Block


class Repeat(Node):
    times: Expression
    body: Block


class While(Node):
    condition: Expression
    body: Block


class May(Node):
    prompt: Text | None
    body: Block
    otherwise: Block = ()


class Amount(Node):
    """How many things an arm takes. A bound that is None is left open."""

    least: Expression | None
    most: Expression | None
    is_all: bool = False


class Arm(Node):
    label: Name
    variable: Name | None
    source: Expression | None
    condition: Expression | None
    body: Block
    amount: Amount | None = None


class Ask(Node):
    """In `ask each NAME in SEATS`, `each` is the name and `seat` is the list."""

    each: Name | None
    seat: Expression
    prompt: Text | None
    traits: Sequence[Trait]
    arms: Sequence[Arm]
    otherwise: Block = ()


class Limited(Node):
    """`once a turn: ...`"""

    span: Target
    body: Block


class Lasting(Node):
    until: Moment
    rules: Sequence[Rule]


class Delayed(Node):
    moment: Moment
    body: Block


Statement = Call | Let | Set | If | For | Repeat | While | May | Ask | Limited | Lasting | Delayed
Block = Sequence[Statement]


class Formula(trees.Node):
    """The body of a value or a modifier: some `let`s, then the answer."""

    lets: Sequence[Let]
    result: Expression


class Declaration(Node):
    pass


Timing = Literal["before", "instead of", "after", "modify", "forbid", "offer in"]


class InZones(Node):
    """`while in hand, field facing down` or, with no names, `while anywhere`."""

    names: Sequence[Name]
    facing: Name | None
    is_implied: bool = False  # by the `hears` of the card's kind, and not written

    def __str__(self) -> str:
        place = f"in {', '.join(each.text for each in self.names)}" if self.names else "anywhere"
        return f"while {place} facing {self.facing.text}" if self.facing else f"while {place}"


class Rule(Declaration):
    """A trigger or replacement has a `body`, a modifier a `formula`, and an offer `arms`."""

    timing: Timing
    target: Target
    condition: Expression | None = None
    once: Target | None = None
    body: Block = ()
    formula: Formula | None = None
    arms: Sequence[Arm] = ()
    native: Native | None = None
    in_zones: InZones | None = None  # the `while` that it is under, on a card

    @property
    def head(self) -> str:
        return f"{self.timing} {self.target}"


def statements_in(block: Block) -> Iterator[Statement]:
    """Every statement that runs as part of this block, in the order written."""
    found = trees.walk(block, lambda node: not isinstance(node, (BaseExpression, Delayed, Lasting)))
    return (node for node in found if isinstance(node, Statement))
