"""Everything that scripts have named, with its type. Tools that describe a game read this too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from talespin.errors import Position
from talespin.kernel.program import VariableSpec, ZoneSpec
from talespin.kernel.types import Type
from talespin.language.check.layers import Layer, Layered
from talespin.language.check.references import Candidate, Local
from talespin.language.syntax import nodes

ANY_TIME = "anything"  # as in `during anything`


@dataclass(eq=False)
class Symbol:
    name: str
    position: Position
    layer: int

    @property
    def doc(self) -> str:
        return nodes.doc_comment(self.position)


@dataclass(eq=False)
class Option(Symbol):
    type: Type
    default: Any  # the ruleset's, after its overlays
    value: Any  # in this game
    bounds: tuple[int, int] | None


@dataclass(eq=False)
class Field(Symbol):
    type: Type
    default: Any
    bounds: tuple[int, int] | None


@dataclass(eq=False)
class Variable(Symbol):
    spec: VariableSpec
    during: str | None


@dataclass(eq=False)
class Zone(Symbol):
    spec: ZoneSpec


@dataclass(eq=False)
class Window(Symbol):
    during: frozenset[str]


@dataclass(eq=False)
class Ability(Symbol):
    numbers: range | None  # its clauses are chosen by a number
    timed: bool  # its clauses may name a window
    follows: str | None  # the ability whose names it sees
    during: frozenset[str]


@dataclass(eq=False)
class Kind(Symbol):
    """Each set includes what the kind inherits."""

    lineage: set[str]
    fields: set[str] = field(default_factory=set)
    expected_fields: set[str] = field(default_factory=set)
    abilities: set[str] = field(default_factory=set)
    stays_in_play: bool = False
    abstract: bool = False


@dataclass(eq=False)
class Parameter:
    """One that is `derived` is worked out by the action rather than given by its caller."""

    name: str
    type: Type
    preposition: str | None = None
    default: nodes.Expression | None = None
    derived: bool = False

    @property
    def is_doer(self) -> bool:
        return self.name == "who"


@dataclass(eq=False)
class Action(Symbol):
    """An action or a phase. `key` is its name in hooks and spans, which no other shares."""

    key: str
    parameters: Sequence[Parameter]
    result: Type | None
    bodies: list[Layered[Any]]  # its definition and amendments, less their opening lines
    needs: Layered[nodes.Expression] | None = None
    skip: Layered[nodes.Expression] | None = None
    during: str | None = None
    is_phase: bool = False

    @property
    def given(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if not parameter.derived]

    @property
    def title(self) -> str:
        return f"{'phase' if self.is_phase else 'action'} {self.name}"

    @property
    def usage(self) -> str:
        """How to call it, such as `draw AMOUNT [for WHO]`."""
        words = [self.name]
        for each in self.given:
            if each.name != "narrated":
                word = " ".join(filter(None, [each.preposition, each.name.upper()]))
                words.append(f"[{word}]" if each.default or each.is_doer else word)
        return " ".join(words)


@dataclass(eq=False)
class Value(Symbol):
    key: str
    parameters: Sequence[Parameter]
    result: Type | None  # None until it has been inferred
    bounds: tuple[int, int] | None
    shown: bool
    versions: list[Layered[nodes.Value]]

    @property
    def usage(self) -> str:
        names = ", ".join(parameter.name for parameter in self.parameters)
        return f"{self.name}({names})" if names else self.name


@dataclass(eq=False)
class Card(Symbol):
    """A card after its amendments. `fields` has every declared field, `given` those it sets."""

    kind: Kind
    fields: dict[str, Any]
    given: dict[str, Position]
    lines: list[Layered[Any]]  # its abilities, rules and requirements, in order
    refused: list[Layered[nodes.Ability]] = field(default_factory=list)  # for faults in their heads


S = TypeVar("S", bound=Symbol)


class Namespace(Generic[S]):
    """Symbols by name, where a later layer's may hide an earlier one's."""

    def __init__(self) -> None:
        self._namesakes: dict[str, list[S]] = {}

    def add(self, symbol: S) -> None:
        self._namesakes.setdefault(symbol.name, []).append(symbol)

    def get(self, name: str, layer: int | None = None) -> S | None:
        """The one that this layer sees: the latest at or below it, else the first above."""
        namesakes = self._namesakes.get(name)
        if not namesakes:
            return None
        for symbol in reversed(namesakes):
            if layer is None or symbol.layer <= layer:
                return symbol
        return namesakes[0]

    def __getitem__(self, name: str) -> S:
        """The first of that name, which is the kernel's own if it has one."""
        return self._namesakes[name][0]

    def __contains__(self, name: str) -> bool:
        return name in self._namesakes

    def __iter__(self) -> Iterator[S]:
        for namesakes in self._namesakes.values():
            yield from namesakes

    def names(self) -> list[str]:
        return list(self._namesakes)


class Words(list[str]):
    """An enum's members, each once and in order. There may be many, so `in` does not search."""

    def __init__(self, words: Iterable[str]) -> None:
        self._known = dict.fromkeys(words)
        super().__init__(self._known)

    def __contains__(self, word: object) -> bool:
        return word in self._known


@dataclass(eq=False)
class Symbols:
    layers: Sequence[Layer]
    players: int
    seats: dict[str, int] = field(default_factory=dict)  # 0 for a `p4` that is not playing
    automatic_seats: set[int] = field(default_factory=set)
    enums: dict[str, Words] = field(default_factory=dict)
    options: Namespace[Option] = field(default_factory=Namespace)
    fields: Namespace[Field] = field(default_factory=Namespace)
    variables: Namespace[Variable] = field(default_factory=Namespace)
    zones: Namespace[Zone] = field(default_factory=Namespace)
    windows: Namespace[Window] = field(default_factory=Namespace)
    abilities: Namespace[Ability] = field(default_factory=Namespace)
    kinds: Namespace[Kind] = field(default_factory=Namespace)
    actions: Namespace[Action] = field(default_factory=Namespace)
    phases: Namespace[Action] = field(default_factory=Namespace)  # in the order of a turn
    values: Namespace[Value] = field(default_factory=Namespace)
    cards: dict[str, Card] = field(default_factory=dict)  # in the order loaded
    rules: list[Layered[nodes.Rule]] = field(default_factory=list)
    checks: list[Layered[nodes.Check]] = field(default_factory=list)
    phrases: list[Layered[nodes.Phrase]] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)  # of every choice that a script can offer
    # What each name in a body turned out to mean: a symbol, a local or something built in.
    meanings: dict[nodes.Node, Symbol | Local | Candidate] = field(default_factory=dict)

    def reads_as_member(self, word: str, wanted: Type, local: Type | None) -> bool:
        """Where an enum is wanted, its member wins over any name but a local of that same enum."""
        return wanted.is_enum and word in self.enums[wanted.name] and local != wanted
