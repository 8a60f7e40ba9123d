"""What the lowering passes build up between them, for the linker to finish."""

from __future__ import annotations

import contextlib
import copy
import itertools
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from talespin import limits
from talespin.errors import Position
from talespin.kernel import effects
from talespin.kernel.abilities import Selector
from talespin.kernel.decisions import Arm
from talespin.kernel.program import Clause, Rule
from talespin.language import ir
from talespin.language.check import symbols as sym
from talespin.language.check.report import Report
from talespin.language.syntax import nodes
from talespin.language.syntax.syntax_errors import too_deep

REQUIRES = "requires"  # a card's requirements are kept as an ability of this name


class TooDeep(Exception):
    def __init__(self, position: Position) -> None:
        self.position = position


class LoweredRule(NamedTuple):
    rule: Rule
    run: ir.Target
    test: ir.Target | None = None


@dataclass
class Hook:
    """Who listens at one point, such as `after draw`."""

    standing: list[tuple[int, LoweredRule]] = field(default_factory=list)  # with their layers
    dynamic: bool = False  # whether some card or lasting effect may

    def __bool__(self) -> bool:
        return self.dynamic or bool(self.standing)


@dataclass
class Callee:
    """The routines of one action or value, which share the names of their parameters."""

    entry: ir.Routine  # what callers call: the body, with its listeners woven in
    cause: ir.Local
    locals: dict[str, ir.Local]
    needs: ir.Routine | None = None
    opening: Sequence[ir.Stmt] = ()  # works out the derived parameters
    skip: ir.Expr | None = None
    body: ir.Routine | None = None
    started: bool = False


@dataclass
class Uses:
    """What scripts have been seen to do, from which `idle` finds what never happens."""

    called: set[sym.Action] = field(default_factory=set)
    hooked: list[tuple[sym.Action, Position, int]] = field(default_factory=list)  # with the layer
    opened: set[str | None] = field(default_factory=set)  # windows; None may be any of them
    awaited: list[nodes.Name] = field(default_factory=list)  # windows
    run: set[str] = field(default_factory=set)  # abilities
    committed: set[str] = field(default_factory=set)
    owners: list[Position] = field(default_factory=list)  # of cards, read outside a ruleset
    # Each variable that is set to an action's result, and where rules `after` an action read one.
    results: set[tuple[sym.Action, sym.Variable]] = field(default_factory=set)
    read_after: list[tuple[sym.Action, sym.Variable, Position]] = field(default_factory=list)


def _ability_tables(symbols: sym.Symbols) -> dict[str, list[dict[Selector, list[Clause]]]]:
    """By ability and face. All the cards that lack an ability share one empty entry."""
    lacking: dict[Selector, list[Clause]] = {}
    names = (*symbols.abilities.names(), REQUIRES)
    tables = {name: [lacking] * (len(symbols.cards) + 1) for name in names}
    for face, card in enumerate(symbols.cards.values(), 1):
        for line in card.lines:
            if isinstance(line.node, nodes.Ability):
                tables[line.node.name.text][face] = {}
            elif isinstance(line.node, nodes.Requirement):
                tables[REQUIRES][face] = {}
    return tables


class Unit:
    def __init__(self, symbols: sym.Symbols, report: Report) -> None:
        self.symbols, self.report = symbols, report
        self.uses = Uses()
        self.routines: list[ir.Routine] = []
        self.hooks: dict[str, Hook] = defaultdict(Hook)
        self.spans = {effects.TURN} | {v.spec.reset for v in symbols.variables if v.spec.reset}
        self.asking: set[sym.Action] = set()  # those with an `ask` for offers to join
        self.spellings: dict[str, Arm] = {}  # by label, shared by every arm that has it
        self.forbidders: dict[str, ir.Routine] = {}
        self.card_rules: dict[str, list[Rule]] = defaultdict(list)
        self.late: list[Callable[[], None]] = []  # run once every rule is known
        self.fixups: list[tuple[object, str, ir.Target]] = []  # attributes that hold functions
        self.faces = {name: face for face, name in enumerate(symbols.cards, 1)}
        self.abilities = _ability_tables(symbols)
        self._callees: MutableMapping[sym.Symbol, Callee] = {}
        self._entered: dict[ir.Routine, sym.Symbol] = {}
        self._tables: dict[object, ir.Const] = {}
        self._numbers = itertools.count(1)
        self.depth = 0
        self.is_rehearsal = False
        self.parts = 0  # expressions and statements lowered so far
        self.default_parts = 0  # of those, the ones copied out of long defaults
        self.foreseen: dict[nodes.Name, Any] = {}  # the binding of each `let` in a rehearsal

    def rehearsal(self) -> Unit:
        """A unit in which statements can be lowered for their types alone, leaving no trace."""
        spare = copy.copy(self)
        spare.report, spare.uses, spare.hooks = Report(), Uses(), defaultdict(Hook)
        spare.routines, spare.late, spare.fixups = [], [], []
        spare.spans, spare.asking, spare.forbidders = set(), set(), {}
        spare._callees, spare.is_rehearsal = ChainMap({}, self._callees), True
        return spare

    def number(self) -> int:
        return next(self._numbers)

    def local(self) -> ir.Local:
        """Generated names owe nothing to the script's, so no script name can mean anything."""
        return ir.Local(f"v{self.number()}")

    def routine(
        self,
        title: str,
        position: Position,
        parameters: Sequence[ir.Local],
        body: Sequence[ir.Stmt] = (),
        dynamic: bool = False,
    ) -> ir.Routine:
        self.routines.append(ir.Routine(title, position, parameters, body, dynamic))
        return self.routines[-1]

    def callee(self, symbol: sym.Action | sym.Value) -> Callee:
        if symbol not in self._callees:
            cause = self.local()
            names = {parameter.name: self.local() for parameter in symbol.parameters}
            if isinstance(symbol, sym.Value):
                title, parameters = f"value {symbol.name}", list(names.values())
            else:
                title, parameters = symbol.title, [cause, *(names[p.name] for p in symbol.given)]
            callee = Callee(self.routine(title, symbol.position, parameters), cause, names)
            if isinstance(symbol, sym.Action) and symbol.needs:
                callee.needs = self.routine(title, symbol.needs.node.position, parameters)
            self._callees[symbol] = callee
            self._entered[callee.entry] = symbol
        return self._callees[symbol]

    def unmodified_body(self, entry: ir.Routine) -> ir.Routine | None:
        """The formula of the value that this routine enters, if no rule can modify it."""
        symbol = self._entered.get(entry)
        if isinstance(symbol, sym.Value) and not self.hooks.get(f"modify {symbol.key}"):
            return self._callees[symbol].body
        return None

    def forbidder(self, label: str, position: Position) -> ir.Routine:
        """Takes the seat asked, and the card, seat and number of the choice."""
        if label not in self.forbidders:
            parameters = [self.local() for _ in range(4)]
            self.forbidders[label] = self.routine(f"choice {label}", position, parameters)
        return self.forbidders[label]

    def by_face(self, key: object, blank: Any, of: Callable[[sym.Card], Any]) -> ir.Const:
        """A table of one fact about every face."""
        if key not in self._tables:
            self._tables[key] = ir.Const([blank, *map(of, self.symbols.cards.values())])
        return self._tables[key]

    def descend(self, position: Position) -> None:
        self.depth += 1
        self.parts += 1
        if self.depth > limits.NESTING:
            raise TooDeep(position)

    @contextlib.contextmanager
    def recovering(self, position: Position) -> Iterator[None]:
        """Report a definition that is too deeply nested, and go on to the next."""
        outer, self.depth = self.depth, 0
        try:
            yield
        except TooDeep as error:
            self.report.error(error.position, too_deep())
        except RecursionError:
            advice = "if it ends a long chain of values, say what they give, as in `-> Number`"
            self.report.error(position, f"{too_deep()}, or {advice}")
        finally:
            self.depth = outer
