"""The intermediate form: untyped, structured, and one step from Python.

Every routine and kernel function takes the state as a first argument, which is left implicit.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from talespin.errors import Position
from talespin.kernel import faults, listeners


class Expr:
    __slots__ = ()


@dataclass(eq=False, slots=True)
class Const(Expr):
    """Any object. A routine or a continuation stands for its generated function."""

    value: Any


@dataclass(eq=False, slots=True)
class Local(Expr):
    name: str


@dataclass(eq=False, slots=True)
class Op(Expr):
    """A fragment of Python in which `s` is the state and `_0`, `_1`... are the operands.

    A template is always the compiler's own text. Nothing from a script is ever put in one.
    """

    template: str
    operands: Sequence[Expr]


@dataclass(eq=False, slots=True)
class Items(Expr):
    items: Sequence[Expr]
    kind: type = list


@dataclass(eq=False, slots=True)
class Call(Expr):
    """A call that cannot pause."""

    target: Target
    arguments: Sequence[Expr]


@dataclass(eq=False, slots=True)
class Each(Expr):
    """A list comprehension."""

    variable: Local
    source: Expr
    element: Expr
    keep: Expr | None = None


class Stmt:
    __slots__ = ()
    position: Position


@dataclass(eq=False, slots=True)
class Assign(Stmt):
    position: Position
    target: Expr
    value: Expr


@dataclass(eq=False, slots=True)
class Do(Stmt):
    position: Position
    value: Expr


@dataclass(eq=False, slots=True)
class Invoke(Stmt):
    """A call that may pause. Its result, if any, is left in `RESULT`."""

    position: Position
    target: Target
    arguments: Sequence[Expr]


@dataclass(eq=False, slots=True)
class If(Stmt):
    position: Position
    condition: Expr
    body: Sequence[Stmt]
    otherwise: Sequence[Stmt] = ()


@dataclass(eq=False, slots=True)
class While(Stmt):
    position: Position
    condition: Expr
    body: Sequence[Stmt]


@dataclass(eq=False, slots=True)
class ForEach(Stmt):
    position: Position
    variable: Local
    source: Expr
    body: Sequence[Stmt]
    metered: bool = True  # whether it pays a step for each round


@dataclass(eq=False, slots=True)
class Jump(Stmt):
    position: Position
    onward: bool  # `continue` rather than `break`


@dataclass(eq=False, slots=True)
class Return(Stmt):
    position: Position
    value: Expr | None = None


@dataclass(eq=False, slots=True)
class Gap(Stmt):
    """Statements filled in later, once every rule is known."""

    body: list[Stmt] = field(default_factory=list)


@dataclass(eq=False)
class Routine:
    """One generated function. All of its statements come from one file."""

    title: str
    position: Position
    parameters: Sequence[Local]
    body: Sequence[Stmt] = ()
    dynamic: bool = False  # called through a table, where no static count of its cost can reach

    @property
    def is_phase(self) -> bool:
        return self.title.startswith("phase ")


@dataclass(eq=False)
class Continuation:
    """The rest of a routine, from where it pauses. Its `steps` are made only if it is resumed."""

    routine: Routine
    position: Position
    frame: Local  # its one parameter
    steps: Callable[[], Sequence[Stmt]]


Target = Routine | Callable[..., Any]


def op(template: str, *operands: Expr) -> Op:
    return Op(template, operands)


def call(target: Target, *arguments: Expr) -> Call:
    return Call(target, arguments)


def bundle(*items: Expr) -> Items:
    return Items(items, tuple)


def both(first: Expr | None, second: Expr) -> Expr:
    return second if first is None else op("_0 and _1", first, second)


def negation(condition: Expr) -> Op:
    return op("not _0", condition)


def listened_to(hook: str) -> Op:
    """Whether any card in play or lasting effect has a rule for this hook."""
    return op(LISTENED_TO, Const(hook))


def each_listener(
    at: Position, hook: str, listener: Local, event: Sequence[Expr], use: Callable[[Expr], Stmt]
) -> Stmt:
    """Call each card's and effect's rule for a hook that cannot pause, and `use` what it gives."""
    places = "".join(f", _{number}" for number in range(1, len(event) + 1))
    answer = op(f"_0.rule.run(s, _0.this, _0.you, _0.captured{places})", listener, *event)
    loop = ForEach(at, listener, call(listeners.gather, Const(hook)), [use(answer)], metered=False)
    return If(at, listened_to(hook), [loop])


def toll(position: Position, steps: Expr, refuel: Stmt | None = None) -> list[Stmt]:
    """Pay for some steps, and fail if too many have been taken since the last decision."""
    return [
        Assign(position, op("s.fuel"), op("s.fuel - _0", steps)),
        If(position, op("s.fuel < 0"), [refuel or Do(position, call(faults.out_of_fuel))]),
    ]


LISTENED_TO = "_0 in s.listeners"
NONE = Const(0)
TRUE = Const(True)
FALSE = Const(False)
EMPTY = Const(())
RESULT = op("s.result")
NARRATING = op("s.logs")
