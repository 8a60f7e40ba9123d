"""Finds the part of a condition that decides its answer.

It follows `and`, `or`, `not` and `if` down to a plain comparison, and on the way steps into
values, the rules that modify them, `forbid` rules and a card's abilities.
"""

from __future__ import annotations

import functools
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeGuard

from talespin.errors import Position
from talespin.explain import abilities, lists
from talespin.explain.evaluation import Evaluator, Known, Locals, Unknowable
from talespin.explain.reasons import Reason
from talespin.explain.wording import Wording, names_in, sentence
from talespin.kernel import api
from talespin.kernel.api import Hidden, Listener
from talespin.kernel.program import Stage
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.typed import operands
from talespin.language.syntax import nodes
from talespin.text import english
from talespin.text import help as help_text
from talespin.text.terms import noun_for

_DEEPEST = 24  # values within values, which may be recursive
_UNSURE = "which cannot be told from what you see"

Test = tuple[typed.Expression, Locals]


class Change(NamedTuple):
    """What one `modify` did to a value."""

    owner: str
    rule: typed.Rule
    at: Locals
    old: Any
    new: Any


class Explainer(Evaluator):
    depth = 0  # of the values that have been stepped into

    @functools.cached_property
    def wording(self) -> Wording:
        return Wording(self)

    def unmet(
        self, node: typed.Expression, at: Locals, wanted: bool = True, has_failed: bool = False
    ) -> list[Reason]:
        """Why a condition is not as wanted, or nothing if it is.

        One that is known to have failed needs no working out, and so may read what is unknown.
        """
        truth = self.truth(node, at)
        if truth == wanted:
            return []
        with suppress(Hidden, Unknowable):
            if reasons := self._within(node, at, wanted, is_known=truth is not None):
                return reasons
        claim = self.wording.claim(node, at)
        if truth is None and not has_failed:
            return [doubt(f"whether {claim.yes}", node.position)]
        text = sentence(claim.negated(wanted).yes)
        if wanted and _symbol(node) is builtins.NOT_EQUAL and _compares_locals(node):
            text = f"It must be another {noun_for(node.arguments[0].type)}."
        facts = [each for each in self.facts(node, at, text) if each.text != text]
        return [Reason(text, node.position, facts, reads=names_in(node))]

    def first_unmet(self, tests: Sequence[Test], wanted: bool = True) -> list[Reason]:
        """The first test that is known to fail, or else the first that may."""
        uncertain: list[Reason] = []
        for node, at in tests:
            reasons = self.unmet(node, at, wanted)
            if any(each.certain for each in reasons):
                return reasons
            uncertain = uncertain or reasons
        return uncertain

    def _within(
        self, node: typed.Expression, at: Locals, wanted: bool, is_known: bool
    ) -> list[Reason]:
        match node:
            case typed.Call(_, _, builtins.NOT, [operand]):
                return self.unmet(operand, at, not wanted)
            case typed.Call(_, _, both, sides) if both is (builtins.AND if wanted else builtins.OR):
                return self.first_unmet([(each, at) for each in sides], wanted)
            # In `not has(...) or can(...)`, the first half is only a guard.
            case typed.Call(
                _, _, builtins.OR, [typed.Call(_, _, builtins.NOT, [guard]), right]
            ) if _symbol(guard) is FUNCTIONS["has"]:
                return self.unmet(right, at)
            case typed.Call(symbol=builtins.AND | builtins.OR as joint) if is_known:
                return [x for side in operands(node, joint) for x in self.unmet(side, at, wanted)]
            case typed.Name(definition=definition) if definition and is_known:
                return self.unmet(definition, at, wanted)
            case typed.Conditional(_, _, condition, then, otherwise):
                return self.unmet(then if self.compute(condition, at) else otherwise, at, wanted)
            case typed.Call(symbol=sym.Value()):
                base, inner = self.formula(node, at)
                with self.deeper():
                    found = self.unmet(base, inner, wanted)
                    found = self.reworded(node, at, found) if wanted else found
                    return found or self.modifiers(node, at, wanted)[-1:]
            case typed.Call(_, _, function, [label, *objects, you]) if (
                function is FUNCTIONS["allowed"]
            ):
                items = [Known(self.compute(each, at), each.type) for each in objects]
                return self.forbidding(label.syntax.text, self.compute(you, at), *items) * wanted
            case typed.Call() if wanted and is_known and (listed := lists.tested_for_any(node)):
                return lists.none_among(self, listed, at, node)
            case typed.Call() if wanted:
                return abilities.unusable(self, node, at)
        return []

    def reworded(
        self,
        call: typed.Call | typed.ActionCall,
        at: Locals,
        found: list[Reason],
        in_general: bool = True,
    ) -> list[Reason]:
        """The reasons in the words of the value's or the action's `phrase why`."""
        symbol = call.symbol
        assert isinstance(symbol, sym.Value | sym.Action)
        parameters = symbol.parameters if isinstance(symbol, sym.Value) else symbol.given
        pairs = zip(parameters, call.arguments, strict=True)
        gaps = {x.name: Known(self.compute(argument, at), x.type) for x, argument in pairs}
        return self.wording.reworded(("why", symbol), gaps, found, in_general)

    def formula(self, call: typed.Call, at: Locals) -> Test:
        """What a value gives before any modifier, and the names that it is worked out with."""
        assert isinstance(call.symbol, sym.Value)
        return self._formula_of(call.symbol, [self.compute(each, at) for each in call.arguments])

    def _formula_of(self, value: sym.Value, arguments: Sequence[Any]) -> Test:
        formula = self.typed.values[value][-1]
        if formula.result is None:
            raise Unknowable
        given = dict(zip(formula.parameters, arguments, strict=True))
        return formula.result, self.after(formula.lets, given)

    def modifiers(self, call: typed.Call, at: Locals, wanted: bool | None = None) -> list[Reason]:
        """Each rule that changes a value and, if that makes it other than `wanted`, why."""
        value = call.symbol
        assert isinstance(value, sym.Value)
        arguments, found = [self.compute(each, at) for each in call.arguments], []
        for owner, rule, inner, old, new in self.changes(value, arguments):
            because, formula = [], rule.formula
            if wanted is not None and formula and formula.result:
                inner = {**inner, **dict(zip(rule.event, (old, *arguments), strict=True))}
                if not isinstance(formula.result, typed.Constant):
                    because = self.unmet(formula.result, self.after(formula.lets, inner), wanted)
            term = self.wording.value(value, arguments)
            if value.bounds:
                new = min(max(new, value.bounds[0]), value.bounds[1])
            if call.type == FLAG and term.claim:
                change = f"because of {owner}, {term.claim.negated(not new).yes}"
            elif call.type.element:
                change = f"{owner} changes {term.text}"
            else:
                change = f"because of {owner}, {term.text} is {self.spell(new, call.type)}"
            text = english.spaced(sentence(change), self.doc_of(rule))
            found.append(Reason(text, rule.position, because, names_a_rule=True))
        return found

    def changes(self, value: sym.Value, arguments: Sequence[Any]) -> list[Change]:
        """Each rule that changes the value for these arguments, in order."""
        event = {x.name: y for x, y in zip(value.parameters, arguments, strict=True)}
        old, found = self.compute(*self._formula_of(value, arguments)), []
        you = event["who"] if "who" in event else api.variable(self.state, "active")
        for each, rule, inner in self._rules(f"modify {value.key}", you, value.is_in_stages):
            if (new := self._run(each, old, *arguments)) != old:
                found.append(Change(self._owner(each, rule), rule, inner, old, new))
            old = new
        return found

    def forbidding(
        self,
        label: str,
        who: int,
        item: Known = Known(0, UNKNOWN),  # noqa: B008
        *,
        among: Container[Position] | None = None,
    ) -> list[Reason]:
        """The first `forbid` that denies this choice, of all or of those written `among`."""
        event = [who, *(item.value if item.type == kind else 0 for kind in (CARD, SEAT, NUMBER))]
        uncertain = []
        for each, rule, inner in self._rules(f"forbid {label}", who):
            if among is not None and rule.position not in among:
                continue
            owner, test = self._owner(each, rule), rule.condition
            inner = {**inner, **dict(zip(rule.event, event, strict=True))}
            try:
                holds = self._run(each, *event)
            except (Hidden, Unknowable):
                when = f" if {self.wording.claim(test, inner).yes}" if test else ""
                text = sentence(f"{owner} may forbid it{when}, {_UNSURE}")
                uncertain.append(Reason(text, rule.position, certain=False, names_a_rule=True))
                continue
            if holds:
                doc = self.doc_of(rule)
                because = self.unmet(test, inner, False) if test and not doc else []
                text = english.spaced(sentence(f"{owner} forbids it"), doc)
                because = [each for each in because if each.certain]
                return [Reason(text, rule.position, because, names_a_rule=True)]
        return uncertain[:1]

    def _owner(self, listener: Listener, rule: typed.Rule) -> str:
        """Whose rule it is. A plugin's wrapper acts for all the Python hooks of its name."""
        layer, source = self.symbols.layers[rule.layer], rule.position.source
        if rule.is_on_card and listener.this:
            return self.spell(listener.this, CARD)
        if layer.role != "plugin":
            return "an effect" if rule.is_on_card else "a rule of this game"
        owner = f"the house rule {layer.name}"
        if getattr(source, "is_wrapper", False):
            sources = (x.position.source for x in self.typed.hooks[listener.rule.hook])
            names = dict.fromkeys(getattr(x, "plugin", "") for x in (source, *sources))
            if others := [*filter(None, names)][1:]:
                owner += f" (wrapping {', '.join(others)})"
        return owner

    def doc_of(self, rule: typed.Rule) -> str:
        """The comment above a rule or the named `rule` that it is in, or else its house rule's."""
        source, line, _ = rule.position
        while line > 1 and not source.line(line)[:1].isalpha():
            line -= 1
        is_named = source.line(line).startswith("rule ")
        doc = nodes.doc_comment(rule.position)
        doc = doc or nodes.doc_comment(Position(source, line, 1)) * is_named
        if not doc and self.symbols.layers[rule.layer].role == "plugin" and not rule.is_on_card:
            return help_text.summary(self.game, rule.layer)
        return doc

    def _run(self, listener: Listener, *event: object) -> Any:
        return self.call(listener.rule.run, listener.this, listener.you, listener.captured, *event)

    def _rules(
        self, hook: str, you: int, in_stages: bool = False
    ) -> Iterator[tuple[Listener, typed.Rule, Locals]]:
        """Each rule in force for a hook, in order, with its typed tree and its `this` and `you`."""
        standing = [Listener(rule, 0, you) for rule in self.game.compiled.code.standing(hook)]
        in_order = [] if in_stages else [*standing, *self.call(api.listening, hook)]
        for stage in Stage if in_stages else ():
            in_order += [each for each in standing if each.rule.stage == stage]
            in_order += self.call(api.listening_in_stage, hook, stage)
        for each in in_order:
            rule = next(x for x in self.typed.hooks[hook] if x.position == each.rule.position)
            yield each, rule, {rule.this: each.this, rule.you: each.you}

    def facts(self, node: typed.Expression, at: Locals, told: str) -> list[Reason]:
        """The current value of each operand of a comparison, and the rules that changed it."""
        found: dict[str, Reason] = {}
        for part in _operands(node):
            with suppress(Hidden, Unknowable):
                value, term = self.compute(part, at), self.wording.term(part, at)
                said = self.wording.known(value, part.type).text
                because = self.modifiers(part, at) if isinstance(part.symbol, sym.Value) else []
                if because or part.type == NUMBER or (value and said.lower() not in told.lower()):
                    joint = ":" if term.text.endswith("s") else " is"  # it may be a plural
                    text = sentence(f"{term.text}{joint} {said}")
                    found.setdefault(text, Reason(text, None, because))
        return list(found.values())

    def face(self, card: int) -> sym.Card:
        if not card:
            raise Unknowable
        return self.symbols.cards[api.Card(self.state, card).face.name]

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.depth > _DEEPEST:
            raise Unknowable
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def candidates(self, node: typed.Expression, at: Locals) -> list[tuple[Known, list[Test]]]:
        """Each item of a list before any `where`, with the tests that it must then pass."""
        source, tests = typed.unfiltered(node)
        return [
            (item, [(each.body, {**at, each.item: item.value}) for each in tests])
            for item in self.items(source, at)
        ]

    def refusals(
        self, arm: typed.Arm, at: Locals, who: int, only: Sequence[Known] = ()
    ) -> Iterator[list[Reason]]:
        """For each thing that an arm chooses among, why it is not offered, or nothing if it is.

        With `only`, it is about those things alone, which are known not to be on offer.
        """
        if arm.source is None or arm.item is None:
            unmet = self.unmet(arm.condition, at) if arm.condition else []
            yield self.forbidding(arm.label, who) or unmet
            return
        for item, tests in self.candidates(arm.source, at):
            if not only or item in only:
                tests += [(arm.condition, {**at, arm.item: item.value})] if arm.condition else []
                banned = self.forbidding(arm.label, who, item)
                is_certain = any(each.certain for each in banned)
                found = banned if is_certain else self.first_unmet(tests) or banned
                if only and not (banned or arm.amount or any(each.certain for each in found)):
                    # It was refused, so if only one test is in doubt, that is the one that failed.
                    parts = [(x, inner) for test, inner in tests for x in operands(test)]
                    if len(unsure := [x for x in parts if self.truth(*x) is None]) == 1:
                        found = self.unmet(*unsure[0], has_failed=True)
                yield found

    def without(self, card: int) -> Explainer:
        """An explainer for the state with the card out of its zone, as when it is tested."""
        other = Explainer(self.game, api.without_card(self.state, card), self.seat)
        other.depth = self.depth
        return other


def _symbol(node: typed.Expression) -> typed.Callee | None:
    return node.symbol if isinstance(node, typed.Call) else None


def doubt(about: str, position: Position) -> Reason:
    return Reason(sentence(f"it may depend on {about}, {_UNSURE}"), position, certain=False)


def _compares_locals(node: typed.Expression) -> TypeGuard[typed.Call]:
    """Whether it is like `it != this`, which would read as `Hush is Hush`."""
    return isinstance(node, typed.Call) and all(
        isinstance(each, typed.Name) and each.type == CARD for each in node.arguments
    )


def _operands(node: typed.Expression) -> Iterator[typed.Call]:
    """The single things that a comparison looks up, leaving out those that it names outright."""
    if isinstance(node, typed.Call) and isinstance(node.syntax, nodes.Binary | nodes.Unary):
        for each in map(typed.written, node.arguments):
            if isinstance(each.syntax, nodes.Binary | nodes.Unary):
                yield from _operands(each)
            elif isinstance(each, typed.Call) and (
                each.type in (NUMBER, SEAT, CARD) or each.type.is_enum
            ):
                yield each
