"""Finds the part of a condition that is to blame for its answer.

It follows `and`, `or`, `not` and `if` down to a plain comparison, and on the way steps into
values, the rules that modify them, `forbid` rules and a card's abilities.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy

from talespin.errors import Position
from talespin.explain import abilities
from talespin.explain.evaluation import Evaluator, Known, Names, Unknowable
from talespin.explain.reasons import Reason
from talespin.kernel import listeners
from talespin.kernel.api import Hidden
from talespin.kernel.listeners import Listener
from talespin.kernel.types import CARD, CARDS, NUMBER, SEAT
from talespin.language import tracing
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import negated, quote

_ITEMS_EXPLAINED = 3
_DEEPEST = 12  # values within values, which may be recursive


class Inquiry(Evaluator):
    depth = 0

    def unmet(self, node: nodes.Expression, at: Names, wanted: bool = True) -> list[Reason]:
        """Why a condition is not as wanted, or nothing if it is."""
        truth = self.truth(node, at)
        if truth == wanted:
            return []
        with suppress(Hidden, Unknowable):
            if reasons := self._within(node, at, wanted):
                return reasons
        written = quote(node if wanted else negated(node))
        if truth is None:
            text = f"It may turn on `{written}`, which cannot be told from what you see."
            return [Reason(text, node.position, certain=False)]
        return [Reason(f"It needs `{written}`.", node.position, self.facts(node, at))]

    def first_unmet(
        self, tests: Sequence[tuple[nodes.Expression, Names]], wanted: bool = True
    ) -> list[Reason]:
        """The first test that is known to fail, or else the first that may."""
        doubts: list[Reason] = []
        for node, at in tests:
            reasons = self.unmet(node, at, wanted)
            if any(each.certain for each in reasons):
                return reasons
            doubts = doubts or reasons
        return doubts

    def _within(self, node: nodes.Expression, at: Names, wanted: bool) -> list[Reason]:
        match node:
            case nodes.Unary(_, "not", operand):
                return self.unmet(operand, at, not wanted)
            case nodes.Binary(_, sign, left, right) if sign == ("and" if wanted else "or"):
                return self.first_unmet([(left, at), (right, at)], wanted)
            case nodes.Binary(_, "or", left, right):
                # In `not has(...) or can(...)`, the first half is only a guard.
                if isinstance(left, nodes.Unary) and _calls(left.operand, "has"):
                    return self.unmet(right, at)
            case nodes.Conditional(_, condition, then, otherwise):
                return self.unmet(
                    then if self.compute(condition, at).value else otherwise, at, wanted
                )
        if isinstance(value := self.symbol(node, at), sym.Value):
            return self._value(value, self._inside(value, node, at), wanted)
        if wanted and isinstance(node, nodes.Apply):
            if _calls(node, "allowed"):
                label, *objects = node.arguments
                item = self.compute(objects[0], at) if objects else None
                return self.forbidding(quote(label), at["you"], item)
            return abilities.untestable(self, node, at)
        return []

    def _inside(self, value: sym.Value, call: nodes.Expression, at: Names) -> Names:
        given = [call.subject] if isinstance(call, nodes.Member) else getattr(call, "arguments", ())
        written = {each.name: node for each, node in zip(value.parameters, given, strict=False)}
        return self.arguments(value, written, at)

    def _formula(
        self, value: sym.Value, at: Names, version: int = -1
    ) -> tuple[nodes.Expression, Names]:
        """What a value gives before any modifier, and the names that it is worked out with."""
        layered = value.versions[version]
        formula, inner = layered.node.formula, Names(layered.layer, at.bound)
        if not isinstance(formula, nodes.Formula) or self.depth > _DEEPEST:
            raise Unknowable
        if layered is not value.versions[0]:
            earlier = self.compute(*self._formula(value, at, version - 1), value.result)
            inner = inner.plus({"value": earlier})
        return formula.result, self.after(formula.lets, inner)

    def _value(self, value: sym.Value, at: Names, wanted: bool) -> list[Reason]:
        base, inner = self._formula(value, at)
        with self._deeper():
            return self.unmet(base, inner, wanted) or self._modifiers(value, at, wanted)[-1:]

    def _modifiers(self, value: sym.Value, at: Names, wanted: bool | None = None) -> list[Reason]:
        """Each rule that changes a value, with why where it spoils a `wanted` answer."""
        event = {each.name: at[each.name] for each in value.parameters}
        old = self.compute(*self._formula(value, at), value.result)
        found = []
        for each in self._listening(f"modify {value.key}", at["you"]):
            given = [old.value, *(known.value for known in event.values())]
            new = Known(self._run(each, *given), old.type)
            if new.value != old.value:
                node, inner = self._written(each, {"value": old, **event})
                because = []
                if wanted is not None and node and node.formula:
                    lets, result = node.formula.lets, node.formula.result
                    because = self.unmet(result, self.after(lets, inner), wanted)
                change = f"{self._owner(each)} makes `{value.name}` {self.spell(new)}."
                text = f"{change} {_doc(each)}".strip()
                found.append(Reason(text, each.rule.position, because, names_a_rule=True))
            old = new
        return found

    def forbidding(self, label: str, who: Known, item: Known | None) -> list[Reason]:
        """The first `forbid` that denies this choice."""
        event = {"who": who}
        for name, kind in (("card", CARD), ("seat", SEAT), ("number", NUMBER)):
            event[name] = item if item and item.type == kind else Known(0, kind)
        doubts = []
        for each in self._listening(f"forbid {label}", who):
            node, inner = self._written(each, event)
            condition = node.condition if node else None
            rule = f"`{label}`" + (f" if `{quote(condition)}`" if condition else "")
            try:
                holds = self._run(each, *(k.value for k in event.values()))
            except (Hidden, Unknowable):
                text = (
                    f"{self._owner(each)} forbids {rule}, which cannot be told from what you see."
                )
                doubts.append(Reason(text, each.rule.position, certain=False, names_a_rule=True))
                continue
            if holds:
                facts = self.facts(condition, inner) if condition else []
                text = f"{self._owner(each)} forbids {rule}."
                if doc := _doc(each):
                    text, facts = f"{self._owner(each)} forbids it. {doc}", []
                return [Reason(text, each.rule.position, facts, names_a_rule=True)]
        return doubts[:1]

    def _run(self, listener: Listener, *event: object) -> object:
        return self.call(listener.rule.run, listener.this, listener.you, listener.captured, *event)

    def _owner(self, listener: Listener) -> str:
        owner = tracing.title_of(self.unit, listener.rule).rpartition(", ")[0]
        return owner[:1].upper() + owner[1:]

    def _listening(self, hook: str, who: Known) -> list[Listener]:
        standing = self.unit.hooks[hook].standing if hook in self.unit.hooks else []
        always = [Listener(made.rule, 0, who.value) for _, made in standing]
        return [*always, *self.call(listeners.gather, hook)]

    def _written(
        self, listener: Listener, event: dict[str, Known]
    ) -> tuple[nodes.Rule | None, Names]:
        """A rule as its script has it, and the names in it."""
        bound = {"you": Known(listener.you, SEAT), "this": Known(listener.this, CARD), **event}
        lines = [line for card in self.symbols.cards.values() for line in card.lines]
        for line in (*self.symbols.rules, *lines):
            for node in _rules_in(line.node):
                if node.position == listener.rule.position:
                    return node, Names(line.layer, bound)
        return None, Names(0, bound)

    def facts(self, node: nodes.Expression, at: Names) -> list[Reason]:
        """What each thing that a condition looks at comes to now."""
        found: dict[str, Reason] = {}
        described: list[sym.Symbol | None] = []
        for part, counted in _operands(node):
            with suppress(Hidden, Unknowable):
                written, known = quote(part), self.compute(part, at)
                said = self.spell(known)
                if counted:
                    said = f"has {len(self.items(part, at)) or 'none'}"
                elif isinstance(part, nodes.Name) and said == written:
                    continue
                elif known.type == CARD and known.value and f"{written} is " in quote(node):
                    said = f"is {said}, of kind {self.face(known.value).kind.name}"
                else:
                    said = f"is {said}"
                symbol = self.symbol(part, at)
                doc = f" {symbol.doc}" if symbol and symbol.doc and symbol not in described else ""
                described.append(symbol)
                because = self._behind(part, at, counted and said == "has none")
                found.setdefault(written, Reason(f"`{written}` {said}.{doc}", None, because))
        return list(found.values())

    def face(self, card: int) -> sym.Card:
        return self.symbols.cards[self.state.program.faces[self.state.faces[card]].name]

    def _behind(self, node: nodes.Expression, at: Names, empty: bool) -> list[Reason]:
        with suppress(Hidden, Unknowable):
            if empty:
                return self.emptiness(node, at)
            if isinstance(value := self.symbol(node, at), sym.Value):
                return self._modifiers(value, self._inside(value, node, at))
        return []

    def emptiness(self, node: nodes.Expression, at: Names) -> list[Reason]:
        """Why a list has nothing in it, where there is more to say than that."""
        if isinstance(node, nodes.Conditional):
            holds = bool(self.compute(node.condition, at).value)
            taken = node.then if holds else node.otherwise
            if isinstance(taken, nodes.ListOf):
                return self.unmet(node.condition, at, not holds)
            return self.emptiness(taken, at)
        if isinstance(node, nodes.Where):
            found = []
            for item, tests in self.candidates(node, at):
                reasons = self.first_unmet(tests)
                if item.type != CARD or any(each.names_a_rule for each in reasons):
                    found.append(Reason(f"{self.spell(item)} is ruled out.", None, reasons))
                if len(found) == _ITEMS_EXPLAINED:
                    break
            return found
        if isinstance(value := self.symbol(node, at), sym.Value):
            inner = self._inside(value, node, at)
            with self._deeper():
                return self._modifiers(value, inner) or self.emptiness(*self._formula(value, inner))
        return []

    def absence(self, card: Known, node: nodes.Expression, at: Names) -> list[Reason]:
        """Why a list that some value gives leaves a card out, as far as that can be followed."""
        with suppress(Hidden, Unknowable):
            if isinstance(node, nodes.Conditional):
                holds = bool(self.compute(node.condition, at).value)
                taken = node.then if holds else node.otherwise
                return self.absence(card, taken, at) or self.unmet(node.condition, at, not holds)
            if isinstance(node, nodes.Where):
                tests = next((t for item, t in self.candidates(node, at) if item == card), None)
                return self.first_unmet(tests) if tests else self.absence(card, node.source, at)
        value = self.symbol(node, at)
        if not (isinstance(value, sym.Value) and value.result == CARDS) or self.depth:
            return []
        because = []
        with suppress(Hidden, Unknowable), self._deeper():
            inner = self._inside(value, node, at)
            because = self._modifiers(value, inner) or self.absence(
                card, *self._formula(value, inner)
            )
        return [
            Reason(f"It is not among `{quote(node)}`. {value.doc}".strip(), value.position, because)
        ]

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def candidates(
        self, node: nodes.Expression, at: Names, alias: str | None = None
    ) -> list[tuple[Known, list[tuple[nodes.Expression, Names]]]]:
        """Each item of a list before any `where`, with the tests that it must then pass."""
        conditions: list[nodes.Expression] = []
        while isinstance(node, nodes.Where):
            conditions, node = [node.condition, *conditions], node.source
        aliases = ["it", alias] if alias else ["it"]
        if isinstance(node, nodes.Binary) and node.operator == "in":
            aliases, node = [*aliases, quote(node.left)], node.right
        return [
            (item, [(each, at.plus(dict.fromkeys(aliases, item))) for each in conditions])
            for item in self.items(node, at)
        ]

    def refusals(
        self, arm: nodes.Arm, at: Names, who: Known, only: Sequence[Known] = ()
    ) -> list[tuple[Known, list[Reason]]]:
        """Each thing that an arm chooses among, and why it is not offered, if it is not."""
        label, found = arm.label.text, []
        if arm.variable is None or arm.source is None:
            unmet = self.unmet(arm.condition, at) if arm.condition else []
            return [(Known(0, NUMBER), self.forbidding(label, who, None) or unmet)]
        for item, tests in self.candidates(arm.source, at, arm.variable.text):
            if only and item not in only:
                continue
            if arm.condition:
                tests.append((arm.condition, at.plus({"it": item, arm.variable.text: item})))
            banned = self.forbidding(label, who, item)
            certain = any(each.certain for each in banned)
            found.append((item, banned if certain else self.first_unmet(tests) or banned))
        return found

    def without(self, card: int) -> Inquiry:
        """The same inquiry with the card out of the way, as it is when an ability is tested."""
        state, slot = self.state.clone(), self.state.where[card]
        state.variables = self.state.variables
        if card in state.zones[slot] and not state.program.zones[slot].in_play:
            state.zones[slot].remove(card)
        other = copy(self)
        other.state = state
        return other


def _calls(node: nodes.Expression, function: str) -> bool:
    return isinstance(node, nodes.Apply) and node.function.text == function


def _doc(listener: Listener) -> str:
    """The comment above a rule, or above the named `rule` that it is part of."""
    source, line, _ = position = listener.rule.position
    while line > 1 and not source.line(line)[:1].isalpha():
        line -= 1
    named = source.line(line).startswith("rule ") and nodes.doc_comment(Position(source, line, 1))
    return nodes.doc_comment(position) or named or ""


def _rules_in(node: nodes.Node) -> Iterator[nodes.Rule]:
    if isinstance(node, nodes.Rule):
        yield node
    for statement in nodes.walk(getattr(node, "body", ())):
        if isinstance(statement, nodes.Lasting):
            yield from statement.rules


def _operands(node: nodes.Expression) -> Iterator[tuple[nodes.Expression, bool]]:
    """What a condition looks at, and whether it only counts it."""
    match node:
        case nodes.Binary(_, _, left, right):
            yield from _operands(left)
            yield from _operands(right)
        case nodes.Unary(_, _, operand) | nodes.IsKind(_, operand):
            yield from _operands(operand)
        case nodes.Apply(_, nodes.Name(_, "count" | "any"), [items]):
            yield items, True
        case nodes.Name() | nodes.Member() | nodes.Apply() | nodes.Index():
            yield node, False
