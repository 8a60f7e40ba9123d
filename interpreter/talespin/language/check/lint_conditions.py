"""Warns of tests that can never hold, judging by bounds, kinds and the names of cards.

Options are not taken as constants, since a player may change them.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator

from talespin.kernel.types import CARD
from talespin.language.check import symbols as sym
from talespin.language.check.references import Candidate
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

_ANY_NUMBER = (-math.inf, math.inf)


def check(scope: Scope, node: nodes.Binary) -> None:
    """Call this once the node has been lowered, so that its names have their meanings."""
    if not scope.unit.report.takes_warnings:
        return
    if node.operator == "and":
        reason = _contradiction(scope.symbols, node)
    else:
        _check_names(scope, node)
        reason = _out_of_reach(scope.symbols, node)
    if reason:
        scope.unit.report.warning(node.position, f"this is never true: {reason}")


def _spelt(node: nodes.Expression) -> str | None:
    """As it was written, if it is no more than a path or a number."""
    match node:
        case nodes.Name(_, text):
            return text
        case nodes.Number(_, number):
            return str(number)
        case nodes.Member(_, subject, name) if owner := _spelt(subject):
            return f"{owner}.{name.text}"
    return None


def meaning_of(symbols: sym.Symbols, node: nodes.Expression) -> object:
    name = node.name if isinstance(node, nodes.Member) else getattr(node, "function", node)
    return symbols.meanings.get(name)


def _reach(symbols: sym.Symbols, node: nodes.Expression) -> tuple[float, float]:
    """The least and the most that a number can be. What was never set reads as its default."""
    if isinstance(node, nodes.Number):
        return node.value, node.value
    match meaning_of(symbols, node):
        case Candidate("count", "function"):
            return 0, math.inf
        case sym.Value(bounds=(low, high)):
            return low, high
        case sym.Field(bounds=(low, high), default=default):
            return min(low, default), max(high, default)
        case sym.Variable(spec=spec) if spec.bounds:
            return min(spec.bounds[0], spec.default), max(spec.bounds[1], spec.default)
    return _ANY_NUMBER


def _out_of_reach(symbols: sym.Symbols, node: nodes.Binary) -> str | None:
    left, right, sign = node.left, node.right, node.operator
    if _spelt(left) and _spelt(left) == _spelt(right) and sign in ("!=", "<", ">"):
        return "both sides are the same"
    (low, high), (least, most) = _reach(symbols, left), _reach(symbols, right)
    possible = {
        "==": low <= most and least <= high,
        "<": low < most,
        "<=": low <= most,
        ">": high > least,
        ">=": high >= least,
    }
    if possible.get(sign, True):
        return None
    if isinstance(left, nodes.Number) and isinstance(right, nodes.Number):
        return f"{left.value} is not {sign} {right.value}"
    if isinstance(left, nodes.Number):
        left, low, high, least = right, least, most, low
    what = _spelt(left) or f"{getattr(left, 'function').text}(...)"  # noqa: B009
    return f"`{what}` is " + (f"at most {high}" if least >= high else f"at least {low}")


def _conjuncts(node: nodes.Expression) -> Iterator[nodes.Expression]:
    while isinstance(node, nodes.Binary) and node.operator == "and":
        yield node.right
        node = node.left
    yield node


def _contradiction(symbols: sym.Symbols, node: nodes.Binary) -> str | None:
    """Between the last test of an `and` and an earlier one."""
    for earlier in _conjuncts(node.left):
        match earlier, node.right:
            case nodes.IsKind(_, a, first, False), nodes.IsKind(_, b, second, False):
                both = {first.text, second.text}
                known = all(name in symbols.kinds for name in both)
                if known and _same(a, b) and not any(both <= k.lineage for k in symbols.kinds):
                    return f"no card is both {first.text} and {second.text}; did you mean `or`?"
            case nodes.Binary(_, "==", a, one), nodes.Binary(_, "==", b, other) if _same(a, b):
                if _is_fixed(symbols, one) and _is_fixed(symbols, other) and not _same(one, other):
                    both_values = f"{_spelt(one)} and {_spelt(other)}"
                    return f"`{_spelt(a)}` cannot be both {both_values}; did you mean `or`?"
    return None


def _same(one: nodes.Expression, other: nodes.Expression) -> bool:
    return _spelt(one) is not None and _spelt(one) == _spelt(other)


def _is_fixed(symbols: sym.Symbols, node: nodes.Expression) -> bool:
    meaning = meaning_of(symbols, node)
    is_member = isinstance(meaning, Candidate) and meaning.category == "member of an enum"
    return is_member or isinstance(node, nodes.Number)


def _check_names(scope: Scope, node: nodes.Binary) -> None:
    """`card.name == "..."` and `card.kind == "..."`, where there is no such card or kind."""
    symbols = scope.symbols
    known: Collection[str]
    for subject, other in ((node.left, node.right), (node.right, node.left)):
        meaning = meaning_of(symbols, subject)
        if meaning == Candidate("name", "member", CARD):
            category, known = "card", symbols.cards.keys()
        elif meaning == Candidate("kind", "member", CARD):
            category, known = "kind", {k.name: k for k in symbols.kinds if not k.abstract}.keys()
        else:
            continue
        for text in other.items if isinstance(other, nodes.ListOf) else [other]:
            if isinstance(text, nodes.Text) and text.value not in known and text.value != "none":
                hint = scope.unit.report.warning_hint(text.value, known)
                if text.value in symbols.kinds:
                    hint = f"; to test for that kind, write `is {text.value}`"
                # A ruleset may look for a card that another set does not have.
                if hint or symbols.layers[scope.layer].role != "ruleset":
                    message = f"no {category} is called `{text.value}`, so this never matches"
                    scope.unit.report.warning(text.position, message + hint)
