"""The names in force at one point of a script, and what is known of the routine around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from talespin.errors import Position
from talespin.kernel.types import CARD, CARDS, UNKNOWN, Type
from talespin.language import ir
from talespin.language.check import symbols as sym
from talespin.language.check.references import Local
from talespin.language.syntax import nodes
from talespin.language.unit import Unit


class Typed(NamedTuple):
    code: ir.Expr
    type: Type


FAULTY = Typed(ir.NONE, UNKNOWN)


@dataclass(eq=False)
class Binding:
    code: ir.Expr
    type: Type
    assignable: bool = False
    may_have_left: bool = False  # a card that a trigger reads as it last was
    position: Position | None = None  # where a script named it


class Captures:
    """The outer names that a routine which runs later must be handed."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.inner: dict[Binding, Binding] = {}
        self.made: set[Binding] = set()  # the values of `inner`

    def of(self, outer: Binding) -> Binding:
        if outer not in self.inner:
            self.inner[outer] = Binding(self.unit.local(), outer.type, position=outer.position)
            self.made.add(self.inner[outer])
        return self.inner[outer]

    @property
    def values(self) -> ir.Expr:
        return ir.bundle(*(outer.code for outer in self.inner))

    @property
    def card_slots(self) -> tuple[int, ...]:
        """Counted from 1, since an effect keeps its serial number first."""
        return tuple(n for n, outer in enumerate(self.inner, 1) if outer.type in (CARD, CARDS))

    def unpack(self, position: Position, source: ir.Expr, start: int = 1) -> list[ir.Stmt]:
        return [
            ir.Assign(position, inner.code, ir.op("_0[_1]", source, ir.Const(index)))
            for index, inner in enumerate(self.inner.values(), start)
        ]


@dataclass(eq=False)
class Context:
    """The routine being lowered."""

    title: str
    cause: ir.Expr = ir.NONE  # the card whose ability is behind what it does
    captured: ir.Expr = ir.EMPTY
    result: Type | None = None
    fallback: ir.Expr | None = None  # the result when no `return` gives one
    after: sym.Action | None = None
    replaces: sym.Action | None = None
    proceed: Callable[[Position], list[ir.Stmt]] | None = None
    takes_offers: sym.Action | None = None  # until its first `ask` has them
    during: frozenset[str] | None = None  # what may be under way; None is anything
    ability: sym.Ability | None = None
    narrates: bool = False
    chosen: dict[str, Binding] | None = None  # collects what its outermost asks choose
    reads: list[Binding] = field(default_factory=list)
    writes: list[Binding] = field(default_factory=list)


@dataclass(eq=False)
class Scope:
    unit: Unit
    layer: int
    context: Context
    parent: Scope | None = None
    captures: Captures | None = None  # set where the parent belongs to another routine
    names: dict[str, Binding] = field(default_factory=dict)
    loops: int = 0

    @property
    def symbols(self) -> sym.Symbols:
        return self.unit.symbols

    @property
    def you(self) -> ir.Expr:
        binding = self.lookup("you")
        assert binding, "every routine binds `you`"
        return binding.code

    def error(self, position: Position, message: str) -> Typed:
        self.unit.report.error(position, message)
        return FAULTY

    def child(self) -> Scope:
        return replace(self, parent=self, captures=None, names={})

    def bind(self, name: str | nodes.Name, kind: Type, code: ir.Expr | None = None) -> Binding:
        binding = Binding(code or self.unit.local(), kind)
        if isinstance(name, nodes.Name):
            self.symbols.meanings[name] = Local(name.text, kind, name.position)
            binding.position, name = name.position, name.text
        self.names[name] = binding
        return binding

    def lookup(self, name: str) -> Binding | None:
        binding = self.names.get(name)
        if binding is None and self.parent:
            binding = self.parent.lookup(name)
            if binding and self.captures:
                return self.captures.of(binding)
        return binding

    def visible(self) -> dict[str, Binding]:
        """Unlike `lookup`, this captures nothing."""
        return {**(self.parent.visible() if self.parent else {}), **self.names}

    def sees(self, name: str) -> bool:
        return name in self.names or bool(self.parent and self.parent.sees(name))


class Feasibility:
    """Builds the test of whether each top-level statement of a block could be done.

    A statement is taken on trust if it uses a name whose value only running the block can give.
    """

    def __init__(self, unit: Unit, position: Position, carried: Captures | None = None) -> None:
        self.unknown: set[Binding] = set()
        self._carried = carried
        self.verdict = unit.local()
        self.steps: list[ir.Stmt] = [ir.Assign(position, self.verdict, ir.TRUE)]
        self.is_trivial = True
        self._lets: list[ir.Stmt] = []

    def foresees(self, reads: Sequence[Binding]) -> bool:
        carried = self._carried.made if self._carried else set()
        return self.unknown.isdisjoint(reads) and carried.isdisjoint(reads)

    def remember(self, let: ir.Stmt) -> None:
        self._lets.append(let)

    def require(self, position: Position, test: ir.Expr, first: Sequence[ir.Stmt] = ()) -> None:
        body = [*self._lets, *first, ir.Assign(position, self.verdict, test)]
        self.steps.append(ir.If(position, self.verdict, body))
        self._lets, self.is_trivial = [], False
