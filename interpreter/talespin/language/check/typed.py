"""The typed tree: each body of a game, with every name resolved and every expression typed.

The checker writes down all that a script leaves unsaid. An omitted argument is a `Default`, and a
zone that serves as its cards is a `Call` of a conversion. Each node keeps its `syntax`, for its
position and for how it was spelt. `game.TypedGame.effects` gives an expression's effects.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import field
from typing import Any, Literal

from talespin.errors import Position
from talespin.kernel.types import Type
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import AND, CONVERSIONS, WHERE, Builtin
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes


class Node(trees.Node):
    syntax: Any
    not_children = ("syntax", "type", "symbol", "definition", "data")

    @property
    def position(self) -> Position:
        position: Position = self.syntax.position
        return position


# Expressions


class Constant(Node):
    """A number, text, seat, member of an enum, or the card that `named` names.

    What the checker could make nothing of is a 0 of the type `UNKNOWN`.
    """

    type: Type
    data: Any


class Name(Node):
    """A local. `definition` is what its `let` gave it, if nothing has happened since."""

    type: Type
    symbol: Local
    definition: Expression | None = None


class Call(Node):
    """Anything else that has a name or a sign, applied to its arguments.

    So `you.hand` is the zone `hand` applied to `you`, `card is Spell` is the kind applied to the
    card, and `a + b` is a built-in. In an amendment, `value` is the earlier `Formula`.
    """

    type: Type
    symbol: Callee
    arguments: Sequence[Expression] = ()


class PerItem(Node):
    """An argument that is worked out for each item of the call's first argument."""

    type: Type
    item: Local
    body: Expression


class Word(Node):
    """An argument that names an ability, or the label of a choice."""

    type: Type
    symbol: sym.Ability | str


class Default(Node):
    """An argument that the caller left out."""

    type: Type
    value: Expression


class ListOf(Node):
    type: Type
    items: Sequence[Expression]


class Conditional(Node):
    type: Type
    condition: Expression
    then: Expression
    otherwise: Expression


Expression = Constant | Name | Call | PerItem | Word | Default | ListOf | Conditional


class Formula(Node):
    """One version of a value, or a modifier. A plugin's function has no `result`."""

    parameters: Sequence[Local]
    lets: Sequence[Let]
    result: Expression | None


Callee = sym.Option | sym.Field | sym.Variable | sym.Zone | sym.Kind | sym.Value | Builtin | Formula


# Statements


class Gap(Node):
    value: Expression
    units: tuple[str, str] | None  # the singular and the plural


class Message(Node):
    parts: Sequence[str | Gap]


class ActionCall(Node):
    """It has an argument for each of the action's `given` parameters."""

    symbol: sym.Action
    arguments: Sequence[Expression]


class VerbCall(Node):
    """A built-in verb. `verbs` says what the arguments of each one are."""

    verb: Verb
    arguments: Sequence[Expression | Message] = ()
    type: Type | None = None  # of its result


Verb = Literal[
    "nothing", "break", "continue", "return", "proceed", "say", "fail", "random", "run", "commit",
    "warn", "kernel",
]  # fmt: skip
JUMPS = ("return", "break", "continue")


class Let(Node):
    symbol: Local
    value: Expression | ActionCall | VerbCall


class Set(Node):
    """`value` is the whole new value, also for `+=`. It reads any call's result from `result`."""

    result: Let | None
    target: Expression
    value: Expression


class If(Node):
    condition: Expression
    body: Block
    otherwise: Block


class For(Node):
    symbol: Local
    source: Expression
    body: Block


class Repeat(Node):
    times: Expression
    body: Block


class While(Node):
    condition: Expression
    body: Block


class May(Node):
    prompt: Message | None
    body: Block
    otherwise: Block
    you: Expression


class Amount(Node):
    """How many things an arm takes. With neither bound, it is `all` or else any number."""

    least: Expression | None
    most: Expression | None
    is_all: bool
    is_exact: bool  # then `least` is also the most, and `most` is None
    # A condition on the whole set, which calls that `candidate`.
    test: Expression | None = None
    candidate: Local | None = None


class Arm(Node):
    """The condition calls each item of the source `item`, and the body calls the one `chosen`.

    With an `amount`, what is chosen is a list.
    """

    label: str
    source: Expression | None
    item: Local | None
    condition: Expression | None
    chosen: Local | None = None
    body: Block = ()
    amount: Amount | None = None


class Contest(Node):
    """How an `ask each` picks the answers whose arms run. Only a vote has no `score`."""

    rule: Literal["vote", "highest", "lowest"]
    ties: Literal["all win", "nobody wins", "you break"]
    you: Expression
    score: Expression | None = None  # of what a seat has `chosen`
    supporters: Local | None = None  # in a vote's arms, the seats that voted for the winner


class Ask(Node):
    """In `ask each`, `seat` is a list, and every other part calls one of its seats `each`."""

    seat: Expression
    prompt: Message | None
    is_secret: bool
    is_optional: bool
    takes_offers: sym.Action | None  # it is that action's first `ask`
    arms: Sequence[Arm]
    otherwise: Block
    each: Local | None = None
    contest: Contest | None = None
    modes: tuple[int, int] | None = None  # in `choose 1..2`, how many different arms are taken


class Span(Node):
    """The running of an action or a phase or, with no symbol, the whole game."""

    symbol: sym.Action | None


class NextTurn(Node):
    seat: Expression
    at_end: bool


class Departure(Node):
    """The moment at which a card leaves play."""

    card: Expression


class Limited(Node):
    """`once a turn: ...`, which counts for each card `this` and seat `you`."""

    span: Span
    body: Block
    this: Expression
    you: Expression


class Lasting(Node):
    """`until ...:` with its rules, or `at ...:` with one rule whose timing is `delayed`."""

    moment: Span | NextTurn | Departure
    rules: Sequence[Rule]
    you: Expression


Statement = (
    ActionCall | VerbCall | Let | Set | If | For | Repeat | While | May | Ask | Limited | Lasting
)
Block = Sequence[Statement]


# Definitions


class InZones(Node):
    """Where a card's rule works, if not just face up in play. `is_up` is None for either way."""

    zones: Sequence[sym.Zone]
    is_up: bool | None


class Rule(Node):
    """A modifier has a `formula`, an offer has `arms`, and a rule that acts has a `body`."""

    timing: nodes.Timing | Literal["delayed"]
    symbol: sym.Action | sym.Value | str | None  # what it is about; text is a label
    title: str
    layer: int
    is_standing: bool  # it is always in force, being neither a card's nor a lasting effect
    is_on_card: bool  # or a lasting effect that a card or an action began
    this: Local
    you: Local
    event: list[Local] = field(default_factory=list)
    captured: dict[Local, None] = field(default_factory=dict)  # the outer locals that it reads
    window: str | None = None  # in `after window NAME`
    condition: Expression | None = None
    once: Span | None = None
    body: Block = ()
    formula: Formula | None = None
    arms: Sequence[Arm] = ()
    narrates: bool = False  # its body has a `say`
    in_zones: InZones | None = None
    awaits_departure: bool = False  # it is delayed until a card leaves play

    @property
    def hook(self) -> str:
        about = self.symbol.key if isinstance(self.symbol, sym.Action | sym.Value) else self.symbol
        return f"{self.timing} {about}" if about else self.timing


class Ability(Node):
    """A card's ability or, with no symbol, one of its `requires` lines."""

    symbol: sym.Ability | None
    title: str
    layer: int
    this: Local
    you: Local
    condition: Expression | None
    body: Block = ()
    receives: dict[Local, None] = field(default_factory=dict)  # from the ability that it follows
    hands_on: dict[Local, None] = field(default_factory=dict)  # to those that follow it
    targets: dict[Local, None] = field(default_factory=dict)  # among those


class Body(Node):
    """A `check`, or one version of an action."""

    layer: int
    statements: Block


class Action(Node):
    symbol: sym.Action
    cause: Local
    parameters: dict[str, Local]
    derived: Sequence[Let] = ()
    needs: Expression | None = None
    skip: Expression | None = None
    versions: Sequence[Body] = ()


def written(expression: Expression) -> Expression:
    """Without the conversions that the checker put round it."""
    while isinstance(expression, Call) and expression.symbol in CONVERSIONS:
        expression = expression.arguments[0]
    return expression


def unfiltered(items: Expression) -> tuple[Expression, list[PerItem]]:
    """A list without its `where`s, and their conditions in order."""
    tests: list[PerItem] = []
    while isinstance(items, Call) and items.symbol is WHERE:
        items, test = items.arguments
        tests = [test, *tests] if isinstance(test, PerItem) else tests
    return items, tests


def locals_read(roots: Iterable[Node | None]) -> dict[Local, None]:
    """In the order of their first use, and leaving out the items of lists that are gone through."""
    found: dict[Local, None] = {}
    items = set()
    for node in trees.walk(roots):
        if type(node) is PerItem:
            items.add(node.item)
        elif type(node) is Name and node.symbol not in items:
            found[node.symbol] = None
    return found


def operands(node: Expression | None, operator: Builtin = AND) -> list[Expression]:
    """The parts of a chain of `and`, or of another operator."""
    if isinstance(node, Call) and node.symbol is operator:
        return [part for side in node.arguments for part in operands(side, operator)]
    return [node] if node else []


def is_read_of(node: Expression, name: Local | sym.Variable | None) -> bool:
    """Whether the expression is just this local or variable."""
    node = written(node)
    return isinstance(node, Name | Call) and node.symbol is name


def structural_key(node: Node) -> Hashable:
    """Equal for the same calls of the same names, wherever they stand. A call's is a tuple."""
    match node:
        case Call():
            return node.symbol, *map(structural_key, node.arguments)
        case Name():
            return node.symbol
        case Default():
            return structural_key(node.value)
    return node
