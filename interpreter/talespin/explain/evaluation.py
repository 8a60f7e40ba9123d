"""Computes any one expression of a script on a blindfolded state, by compiling it on demand."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from talespin.errors import ScriptError
from talespin.kernel import narration
from talespin.kernel.api import Hidden
from talespin.kernel.faults import guarded
from talespin.kernel.state import State
from talespin.kernel.types import CARD, CARDS, FLAG, SEAT, UNKNOWN, ZONE, Type
from talespin.language import ir
from talespin.language.check import expressions, names
from talespin.language.check import symbols as sym
from talespin.language.check.report import Report
from talespin.language.check.scope import Context, Scope
from talespin.language.syntax import nodes
from talespin.loading.game import Game

_LONGEST_LIST = 6


class Unknowable(Exception):
    """The expression uses a name that only running the script would give a value."""


class Known(NamedTuple):
    value: Any
    type: Type


@dataclass(frozen=True)
class Names:
    """The local names at one point of a script, with their values."""

    layer: int
    bound: Mapping[str, Known] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Known:
        return self.bound[name]

    def plus(self, more: Mapping[str, Known]) -> Names:
        return Names(self.layer, {**self.bound, **more})

    def less(self, name: str) -> Names:
        return Names(self.layer, {key: each for key, each in self.bound.items() if key != name})


class Evaluator:
    def __init__(self, game: Game, state: State) -> None:
        self.game, self.state = game, state
        self.symbols, self.unit = game.symbols, game.compiled.unit
        self._generate = game.compiled.generate
        self._compiled: dict[object, tuple[Callable[..., Any], Type]] = {}

    def compute(self, node: nodes.Expression, at: Names, expected: Type | None = None) -> Known:
        """Raises `Hidden` or `Unknowable`."""
        key = (node, expected, *((name, each.type) for name, each in at.bound.items()))
        if key not in self._compiled:
            self._compiled[key] = self._compile(node, at, expected)
        function, kind = self._compiled[key]
        return Known(self.call(function, *(each.value for each in at.bound.values())), kind)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return guarded(self.state, function, *arguments)
        except ScriptError:
            # An explanation may work out a part that the game itself would never have reached.
            raise Unknowable from None

    def truth(self, node: nodes.Expression, at: Names) -> bool | None:
        """None where the seat cannot tell."""
        try:
            return bool(self.compute(node, at, FLAG).value)
        except (Hidden, Unknowable):
            return None

    def items(self, node: nodes.Expression, at: Names) -> list[Known]:
        value, kind = self.compute(node, at, ZONE)
        if kind == ZONE:
            value, kind = self.state.zones[value], CARDS
        return [Known(item, kind.element or UNKNOWN) for item in value]

    def after(self, lets: Sequence[nodes.Let], at: Names) -> Names:
        """With each of these names that can be worked out."""
        for let in lets:
            outer, at = at, at.less(let.name.text)
            if isinstance(let.value, nodes.Expression):
                try:
                    at = at.plus({let.name.text: self.compute(let.value, outer)})
                except (Hidden, Unknowable):
                    continue
        return at

    def arguments(
        self,
        callee: sym.Value | sym.Action,
        written: Mapping[str, nodes.Expression | None],
        at: Names,
    ) -> Names:
        """The names inside an action or a value that is called with these arguments."""
        inner = Names(callee.layer, {"you": at["you"]})
        for parameter in callee.parameters:
            if node := written.get(parameter.name):
                known = self.compute(node, at, parameter.type)
            elif parameter.default:
                known = self.compute(parameter.default, inner, parameter.type)
            else:
                known = at["you"]
            if known.type == parameter.type.element:
                known = Known([known.value] if known.value else [], parameter.type)
            inner = inner.plus({parameter.name: known})
        return inner.plus({"you": inner.bound.get("who", at["you"])})

    def symbol(self, node: nodes.Expression, at: Names) -> sym.Symbol | None:
        """The declared thing that a name, a member or a call refers to."""
        scope = self._scope(at)
        match node:
            case nodes.Name(_, name) if name not in at.bound:
                return names.declared(scope, name)
            case nodes.Apply(_, function):
                return self.symbols.values.get(function.text, at.layer)
            case nodes.Member(_, subject, member):
                owner = expressions.lower(scope, subject).type
                return names.member_symbol(scope, owner, member.text)
        return None

    def spell(self, known: Known) -> str:
        value, kind = known
        if kind == ZONE:
            value, kind = self.state.zones[value], CARDS
        if kind.element:
            if len(value) > _LONGEST_LIST:
                return f"a list of {len(value)}"
            return ", ".join(self.spell(Known(item, kind.element)) for item in value) or "empty"
        try:
            if kind == SEAT and value:
                return narration.describe(self.state, value, kind, 0)
            return narration.spell(self.state, value, kind) or "none"
        except Hidden:
            return "an unseen card" if kind == CARD else self.state.program.seat_names[value]

    def _scope(self, at: Names) -> Scope:
        unit = copy.copy(self.unit)
        unit.report, unit.late = Report(()), []
        scope = Scope(unit, at.layer, Context("an explanation"))
        for name, known in at.bound.items():
            scope.bind(name, known.type)
        return scope

    def _compile(
        self, node: nodes.Expression, at: Names, expected: Type | None
    ) -> tuple[Callable[..., Any], Type]:
        scope = self._scope(at)
        typed = expressions.lower(scope, node, expected)
        if scope.unit.report.errors:
            raise Unknowable
        code, kind = typed
        if expected and (fitted := expressions.converted(typed, expected)):
            code, kind = fitted, expected
        parameters = [each.code for each in scope.names.values() if isinstance(each.code, ir.Local)]
        body = [ir.Return(node.position, code)]
        return self._generate(ir.Routine("an explanation", node.position, parameters, body)), kind
