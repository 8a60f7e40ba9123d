"""Warns of tests that can never hold, judging by bounds, kinds and the names of cards.

Options are not taken as constants, since a player may change them.
"""

from __future__ import annotations

import math
from collections.abc import Collection

from talespin.kernel.types import CARD, FLAG, NUMBER, TEXT
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote


def warn(game: TypedGame, report: Report) -> None:
    for call in game.every(typed.Call) if report.takes_warnings else ():
        if not isinstance(call.syntax, nodes.Binary) or len(call.arguments) != 2:
            continue
        left, right = call.arguments
        if call.symbol is builtins.RANGE and _is_number(left) and _is_number(right):
            first, last = left.syntax.value, right.syntax.value
            if first > last:
                message = f"this holds no numbers; write the lower one first: {last}..{first}"
                report.warning("no-effect", call.position, message)
        elif call.type == FLAG:
            if call.symbol is builtins.AND:
                reason = _contradiction(game.symbols, left, right)
            else:
                _check_names(game.symbols, report, left, right)
                reason = _never_holds(call.syntax.operator, left, right)
            if reason:
                report.warning("never-true", call.position, f"this is never true: {reason}")


def _is_number(node: typed.Expression) -> bool:
    return isinstance(node.syntax, nodes.Number) and node.type == NUMBER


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


def _same(one: typed.Expression, other: typed.Expression) -> bool:
    return _spelt(one.syntax) is not None and _spelt(one.syntax) == _spelt(other.syntax)


def _bounds_of(node: typed.Expression) -> tuple[float, float]:
    """The least and the most that a number can be. What was never set reads as its default."""
    if _is_number(node):
        return node.syntax.value, node.syntax.value
    match symbol := node.symbol if isinstance(node, typed.Call) else None:
        case builtins.Builtin() if symbol is builtins.FUNCTIONS["count"]:
            return 0, math.inf
        case sym.Value(bounds=(low, high)):
            return low, high
        case sym.Field(bounds=(low, high), default=default):
            return min(low, default), max(high, default)
        case sym.Variable(spec=spec) if spec.bounds:
            return min(spec.bounds[0], spec.default), max(spec.bounds[1], spec.default)
    return -math.inf, math.inf


def _never_holds(sign: str, left: typed.Expression, right: typed.Expression) -> str | None:
    if sign in ("!=", "<", ">") and _same(left, right):
        return "both sides are the same"
    (low, high), (least, most) = _bounds_of(left), _bounds_of(right)
    possible = {
        "==": low <= most and least <= high,
        "<": low < most,
        "<=": low <= most,
        ">": high > least,
        ">=": high >= least,
    }
    if possible.get(sign, True):
        return None
    if _is_number(left) and _is_number(right):
        return f"{low} is not {sign} {least}"
    if _is_number(left):
        left, low, high, least = right, least, most, low
    written = left.syntax
    what = _spelt(written) or (
        f"{written.function.text}(...)" if isinstance(written, nodes.Apply) else quote(written)
    )
    return f"`{what}` is " + (f"at most {high}" if least >= high else f"at least {low}")


def _contradiction(
    symbols: sym.Symbols, left: typed.Expression, last: typed.Expression
) -> str | None:
    """Between the last test of an `and` and an earlier one."""
    for earlier in reversed(typed.operands(left)):
        match earlier, last:
            case typed.Call(_, _, sym.Kind(first), [a]), typed.Call(_, _, sym.Kind(second), [b]):
                if _same(a, b) and not any({first, second} <= k.lineage for k in symbols.kinds):
                    return f"no card is both {first} and {second}; did you mean `or`?"
            case (
                typed.Call(_, _, builtins.EQUAL, [a, typed.Constant() as one]),
                typed.Call(_, _, builtins.EQUAL, [b, typed.Constant() as other]),
            ) if _same(a, b) and all(_is_number(x) or x.type.is_enum for x in (one, other)):
                if not _same(one, other):
                    both = f"{_spelt(one.syntax)} and {_spelt(other.syntax)}"
                    return f"`{_spelt(a.syntax)}` cannot be both {both}; did you mean `or`?"
    return None


def _check_names(
    symbols: sym.Symbols, report: Report, left: typed.Expression, right: typed.Expression
) -> None:
    """`card.name == "..."` and `card.kind == "..."`, where there is no such card or kind."""
    known: Collection[str]
    for subject, other in ((left, right), (right, left)):
        if isinstance(subject, typed.Call) and subject.symbol is builtins.MEMBER_OF_EACH:
            subject = getattr(subject.arguments[1], "body", subject)
        symbol = getattr(subject, "symbol", None)
        if symbol is builtins.MEMBERS[CARD]["name"]:
            category, known = "card", symbols.cards.keys()
        elif symbol is builtins.MEMBERS[CARD]["kind"]:
            category, known = "kind", [kind.name for kind in symbols.kinds if not kind.abstract]
        else:
            continue
        for text in other.items if isinstance(other, typed.ListOf) else [other]:
            if not (isinstance(text.syntax, nodes.Text) and text.type == TEXT):
                continue
            if (name := text.syntax.value) not in known and name != "none":
                hint = report.warning_hint(name, known)
                if name in symbols.kinds:
                    hint = f"; to test for that kind, write `is {name}`"
                # A ruleset may look for a card that another set does not have.
                if hint or symbols.role_at(text.position) != "ruleset":
                    message = f"no {category} is called `{name}`, so this never matches"
                    report.warning("never-true", text.position, message + hint)
