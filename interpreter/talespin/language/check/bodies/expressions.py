"""Checks an expression, and gives it a type.

A fault gives the type UNKNOWN, which fits anywhere, so each fault is reported once. So does an item
of a list that is always empty, and that one runs: as 0, or as no items.
"""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from talespin.kernel.types import CARD, CARDS, FLAG, NONE, NUMBER, TEXT, UNKNOWN, Type, list_of
from talespin.language.check import builtins, typed
from talespin.language.check.bodies import functions, lists, names
from talespin.language.check.conversions import as_list, converted
from talespin.language.check.game import applied
from talespin.language.check.scope import Scope, invalid
from talespin.language.syntax import nodes


def check(scope: Scope, node: nodes.Expression, expected: Type | None) -> typed.Expression:
    """Reach this through `Scope.check`, which counts the depth."""
    match node:
        case nodes.Name():
            return names.bare(scope, node, expected)
        case nodes.Member():
            return names.member(scope, node, expected)
        case nodes.Number(_, number):
            return typed.Constant(node, NUMBER, number)
        case nodes.Text(_, text):
            return typed.Constant(node, TEXT, text)
        case nodes.Apply():
            return functions.apply(scope, node)
        case nodes.Binary():
            return _binary(scope, node)
        case nodes.Unary(_, sign, operand):
            if sign == "not":
                return applied(node, builtins.NOT, scope.condition(operand))
            return applied(node, builtins.NEGATE, scope.expect(operand, NUMBER, "what follows `-`"))
        case nodes.IsKind():
            return _is_kind(scope, node)
        case nodes.Where():
            return lists.filtered(scope, node)
        case nodes.Conditional():
            test, then = scope.condition(node.condition), scope.check(node.then, expected)
            otherwise = scope.check(node.otherwise, expected or then.type)
            kind, then, otherwise = _common(scope, node, then, otherwise, "mix")
            return typed.Conditional(node, kind, test, then, otherwise)
        case nodes.Index(_, subject, place):
            items = scope.listed(subject, "what is indexed")
            at = scope.expect(place, NUMBER, "a place in a list")
            return applied(node, builtins.INDEX, items, at)
        case nodes.ListOf():
            return _list(scope, node, expected)
    assert_never(node)


def _is_kind(scope: Scope, node: nodes.IsKind) -> typed.Expression:
    kinds, name = scope.symbols.kinds, node.kind.text
    subject = scope.check(node.subject, CARD)
    if name not in kinds:
        if subject.type != CARD or name == "none" or scope.lookup(name):
            sign = "!=" if node.negated else "=="
            scope.error("type", node.kind, f"`is` tests a card's kind; write `{sign} {name}`")
        elif advice := _test_of_field(scope, name):
            scope.error("type", node.kind, f"`is` tests a card's kind; write `{advice}`")
        else:
            scope.report.unknown(node.kind, "kind", kinds.names())
        return typed.Constant(node, FLAG, False)
    scope.symbols.meanings[node.kind] = kinds[name]
    test = typed.Call(
        replace(node, negated=False),
        FLAG,
        kinds[name],
        [scope.fit(subject, CARD, "what comes before `is`")],
    )
    return applied(node, builtins.NOT, test) if node.negated else test


def _test_of_field(scope: Scope, word: str) -> str | None:
    """How to test a card for a word that one of its fields can hold."""
    for field in scope.symbols.fields:
        if word == field.name and field.type == FLAG:
            return f"CARD.{word}"
        if word in scope.symbols.enums.get((field.type.element or field.type).name, ()):
            member = f"CARD.{field.name}"
            return f"{word} in {member}" if field.type.element else f"{member} == {word}"
    return None


def _common(
    scope: Scope, node: nodes.Node, left: typed.Expression, right: typed.Expression, verb: str
) -> tuple[Type, typed.Expression, typed.Expression]:
    """Two values brought to one type."""
    vague = left.type in (NONE, UNKNOWN, list_of(UNKNOWN)) and right.type != UNKNOWN
    for kind in (right.type, left.type, CARDS) if vague else (left.type, right.type):
        first, second = converted(left, kind), converted(right, kind)
        if first and second:
            return kind, first, second
    hint = "; did you mean `.name`?" if {left.type, right.type} == {CARD, TEXT} else ""
    scope.error("type", node, f"cannot {verb} {left.type.spoken} with {right.type.spoken}{hint}")
    return UNKNOWN, invalid(left.syntax), invalid(right.syntax)


def _list(scope: Scope, node: nodes.ListOf, expected: Type | None) -> typed.Expression:
    wanted = expected.element if expected else None
    items = [scope.check(item, wanted) for item in node.items]
    known = (item.type for item in items if item.type not in (NONE, UNKNOWN))
    element, what = next(known, wanted or UNKNOWN), "each item"
    if wanted and expected is scope.context.fixed:
        element, what = wanted, "an item"
    if element.element:
        return scope.error("type", node, "a list cannot hold lists; join them with `+`")
    return typed.ListOf(node, list_of(element), [scope.fit(x, element, what) for x in items])


def _binary(scope: Scope, node: nodes.Binary) -> typed.Expression:
    sign = node.operator
    if sign == "or" and isinstance(node.right, nodes.Number | nodes.Text):
        scope.check(node.left)
        advice = "write the whole test again, or use a list, as in `x in [5, 6]`"
        message = f"each side of `or` is a test of its own; {advice}"
        scope.error("type", node.right, message)
        return invalid(node)
    if sign in ("and", "or"):
        operator = builtins.AND if sign == "and" else builtins.OR
        return applied(node, operator, scope.condition(node.left), scope.condition(node.right))
    if sign in ("==", "!="):
        left = scope.check(node.left)
        _, left, right = _common(scope, node, left, scope.check(node.right, left.type), "compare")
        return applied(node, builtins.EQUAL if sign == "==" else builtins.NOT_EQUAL, left, right)
    if sign in ("in", "not in"):
        operator = builtins.IN if sign == "in" else builtins.NOT_IN
        return applied(node, operator, *_item_and_list(scope, node))
    left = as_list(scope.check(node.left))
    if sign in ("+", "-") and left.type.element:
        right = as_list(scope.check(node.right, left.type))
        kind, *sides = _common(scope, node, left, right, "combine")
        return typed.Call(node, kind, builtins.JOIN if sign == "+" else builtins.WITHOUT, sides)
    if sign == "+" and left.type == TEXT:
        right = scope.expect(node.right, TEXT, "what is added to text")
        return applied(node, builtins.JOIN_TEXT, left, right)
    if left.type == UNKNOWN:
        right = scope.check(node.right)
        if right.type != NUMBER:
            return invalid(node)
    else:
        left = scope.fit(left, NUMBER, f"each side of `{sign}`")
        right = scope.expect(node.right, NUMBER, f"each side of `{sign}`")
    if sign in "/%" and isinstance(node.right, nodes.Number) and node.right.value == 0:
        scope.error("range", node.right, "this divides by zero")
    return applied(node, builtins.ON_NUMBERS[sign], left, right)


def _item_and_list(scope: Scope, node: nodes.Binary) -> tuple[typed.Expression, typed.Expression]:
    """The two sides of `in`."""
    right = node.right
    if isinstance(right, nodes.Binary) and right.operator == "..":
        parts = (node.left, right.left, right.right)
        number, *ends = (scope.expect(part, NUMBER, "each part of a range") for part in parts)
        return number, applied(right, builtins.RANGE, *ends)
    items = scope.listed(node.right, "what follows `in`")
    kind = items.type.element or UNKNOWN
    return scope.expect(node.left, kind, "what is looked for in this list"), items
