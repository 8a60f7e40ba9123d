"""Puts parts of a script into English for one seat, with the cards and seats that they stand for.

It uses the generator of card text, so a ruleset's phrases word its explanations too.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from talespin import text
from talespin.explain.evaluation import Evaluator, Known, Locals
from talespin.explain.reasons import Reason
from talespin.kernel.types import FLAG, NUMBER, SEAT, UNKNOWN, Type
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.typed import operands
from talespin.text import calls, conditions, english, expressions, filters, rules
from talespin.text.context import Budget, Context, TooLong
from talespin.text.terms import YOU, Claim, Group, Term, noun_for, singular

_CHARACTERS = 50_000  # that one sentence may cost to word
_TOO_INTRICATE = "a condition that is too intricate to put into words"


def sentence(clause: str) -> str:
    said = english.capital(" ".join(singular(clause).split()))
    return said if said.endswith((".", "!", "?")) else f"{said}."


def names_in(node: typed.Node) -> frozenset[str]:
    calls = (each for each in trees.walk([node]) if isinstance(each, typed.Call))
    return frozenset(getattr(each.symbol, "name", "") for each in calls)


class Wording:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._base = text.context_of(evaluator.game)
        self.phrases = self._base.phrases

    def known(self, value: Any, kind: Type) -> Term:
        """What something is called: `you`, a card's name, a number."""
        if kind == SEAT and value == self._evaluator.seat:
            return YOU
        if kind == FLAG:
            return Term("true" if value else "false", FLAG)
        if kind.is_enum and value and (word := self.phrases.word("word", value)):
            return Term(word, kind)
        said = self._evaluator.spell(value, kind)
        return Term(said, kind, plural=bool(kind.element and value[1:]), counts=kind == NUMBER)

    def claim(self, node: typed.Expression, at: Locals) -> Claim:
        with suppress(TooLong, RecursionError):
            return conditions.claim(self._context([node], at), node)
        return Claim(f"{_TOO_INTRICATE} is met", f"{_TOO_INTRICATE} is not met")

    def term(self, node: typed.Expression, at: Locals) -> Term:
        return Term(self._safely(lambda: expressions.term(self._context([node], at), node).text))

    def items(self, node: typed.Expression, at: Locals) -> Group:
        with suppress(TooLong, RecursionError):
            return filters.items(self._context([node], at), node)
        return Group.of(UNKNOWN, f"that meet {_TOO_INTRICATE}")

    def offered(self, arm: typed.Arm, at: Locals) -> Group:
        """What an arm chooses among."""
        assert arm.source
        assert arm.item
        tests = [x for x in operands(arm.condition) if arm.item in typed.locals_read([x])]
        with suppress(TooLong, RecursionError):
            context = self._context([arm.source, *tests], at)
            return filters.narrowed(context, filters.items(context, arm.source), arm.item, tests)
        return Group.of(UNKNOWN)

    def unable(self, call: typed.ActionCall, at: Locals, verb: str) -> str:
        """As in `you cannot discard 1 card`, for the verb `cannot`."""

        def worded() -> str:
            order = calls.instruction(self._context([call], at), call)
            return f"{order.doer.text} {verb} {order.predicate}"

        return self._safely(worded)

    def value(self, value: sym.Value, arguments: Sequence[Any]) -> Term:
        """A value for these arguments. That of a flag has a `claim`."""
        pairs = zip(value.parameters, arguments, strict=True)
        terms = {each.name: self.known(argument, each.type) for each, argument in pairs}
        needed = [name for name, term in terms.items() if not (name == "who" and term.is_you)]
        return expressions.symbol_term(self._base, value, terms, needed)

    def choice(self, label: str, item: Known | None = None) -> str:
        """Making a choice, as an order: `block with Swoop`."""
        term = self.known(*item) if item and item.type != UNKNOWN else Term("")
        return rules.choice(self._base, label, term)

    def reworded(
        self,
        key: tuple[object, ...],
        gaps: Mapping[str, Known],
        reasons: list[Reason],
        in_general: bool = True,
    ) -> list[Reason]:
        """Each reason in the author's words: those for a name that it reads, or else in general.

        One that involves another rule, or is not certain, keeps its own. An empty text drops it.
        """
        said: dict[str, Reason] = {}
        for reason in reasons:
            forms = [*((name,) for name in sorted(reason.reads)), *[()] * in_general]
            templates = next(filter(None, (self.phrases.get(*key, *x) for x in forms)), None)
            is_own = reason.certain and not any(x.names_a_rule for _, x in reason.outline())
            if templates and is_own:
                terms = {name: self.known(*each) for name, each in gaps.items()}
                words = templates[0].claim(terms).yes if templates[0].text else ""
                reason = Reason(words and sentence(words), reason.position)
            said.setdefault(reason.text, reason)
        return [each for each in said.values() if each.text] or reasons

    def _safely(self, word: Callable[[], str]) -> str:
        with suppress(TooLong, RecursionError):
            return word()
        return "something too intricate to put into words"

    def _context(self, roots: Sequence[typed.Node | None], at: Locals) -> Context:
        """A context that calls each local by its value, or else by what its `let` gave it."""
        context = replace(self._base, budget=Budget(_CHARACTERS), doubts=[]).child()
        self._bind(context, roots, at)
        return context

    def _bind(self, context: Context, roots: Sequence[typed.Node | None], at: Locals) -> None:
        for name in (each for each in trees.walk(roots) if isinstance(each, typed.Name)):
            local, kind = name.symbol, name.type
            if local in context.terms:
                continue
            is_told = local in at and not (name.definition and (kind.element or kind == FLAG))
            if is_told and kind != FLAG:
                context.terms[local] = self.known(at[local], kind)
            elif name.definition:
                self._bind(context, [name.definition], at)
                context.terms[local] = expressions.term(context, name.definition)
            elif kind == FLAG:
                context.terms[local] = Term.of(f'"{english.words(local.name)}" is true', kind)
            elif kind.element:
                many = english.with_s(noun_for(kind.element))
                context.terms[local] = Term(f"those {many}", kind, plural=True)
            else:
                is_named = kind == NUMBER and len(local.name) > 2
                said = f"the {english.words(local.name)}" if is_named else f"that {noun_for(kind)}"
                context.terms[local] = Term(said, kind)
