"""Checks and lowers expressions.

The expected type flows inwards, which is how a bare word finds its enum and a zone becomes its
cards. A fault gives the type UNKNOWN, which fits anywhere, so each is reported once.
So does an item of a list that is always empty, and that one runs: as 0, or as no items.
"""

from __future__ import annotations

from typing import NamedTuple

from talespin.kernel import builtins
from talespin.kernel.types import (
    CARD,
    CARDS,
    FLAG,
    NONE,
    NUMBER,
    SEAT,
    TEXT,
    UNKNOWN,
    ZONE,
    Type,
    list_of,
)
from talespin.language import folding, ir
from talespin.language.check import functions, lint_conditions, names
from talespin.language.check import symbols as sym
from talespin.language.check.references import Candidate
from talespin.language.check.scope import FAULTY, Scope, Typed
from talespin.language.syntax import nodes

_CARDS_OF = "s.zones[_0][:]"
_ORDERINGS = {"<": "_0 < _1", "<=": "_0 <= _1", ">": "_0 > _1", ">=": "_0 >= _1"}
_EQUALITIES = {"==": "_0 == _1", "!=": "_0 != _1"}
_MEMBERSHIPS = {"in": "_0 in _1", "not in": "_0 not in _1"}
_LOGIC = {"and": "_0 and _1", "or": "_0 or _1"}
_SUMS = {"+": "_0 + _1", "-": "_0 - _1"}
_DIVISIONS = {"/": "_0 // _1", "%": "_0 % _1"}


def lower(scope: Scope, node: nodes.Expression, expected: Type | None = None) -> Typed:
    scope.unit.descend(node.position)
    typed = _lower(scope, node, expected)
    scope.unit.depth -= 1
    return typed


def _lower(scope: Scope, node: nodes.Expression, expected: Type | None) -> Typed:
    match node:
        case nodes.Name():
            return names.bare(scope, node, expected)
        case nodes.Member():
            return names.member(scope, node, expected)
        case nodes.Number(_, number):
            return Typed(ir.Const(number), NUMBER)
        case nodes.Text(_, text):
            return Typed(ir.Const(text), TEXT)
        case nodes.Apply():
            return functions.apply(scope, node)
        case nodes.Binary():
            typed = _binary(scope, node)
            if typed.type == FLAG:
                lint_conditions.check(scope, node)
            return typed
        case nodes.Unary(_, "not", operand):
            return Typed(ir.negation(condition(scope, operand)), FLAG)
        case nodes.Unary(_, _, operand):
            return Typed(ir.op("-_0", expect(scope, operand, NUMBER, "what follows `-`")), NUMBER)
        case nodes.IsKind():
            return _is_kind(scope, node)
        case nodes.Where():
            return filtered(scope, node)
        case nodes.Conditional():
            return _conditional(scope, node, expected)
        case nodes.Index(_, subject, place):
            items, element = listed(scope, subject, "what is indexed")
            at = expect(scope, place, NUMBER, "a place in a list")
            return Typed(
                ir.call(builtins.item, peek(items), at, ir.Const(element.default)), element
            )
    assert isinstance(node, nodes.ListOf)
    return _list(scope, node, expected)


def converted(typed: Typed, expected: Type) -> ir.Expr | None:
    """The code for a value of the expected type, or None if this is no such value."""
    found = typed.type
    if found == UNKNOWN and expected.element:
        return ir.Items([])
    if found == expected or UNKNOWN in (found, expected):
        return typed.code
    if found == NONE and expected.admits_none:
        return typed.code
    if found.element and expected.element and UNKNOWN in (found.element, expected.element):
        return typed.code
    if found == ZONE and expected == CARDS:
        return ir.op(_CARDS_OF, typed.code)
    return None


def fit(scope: Scope, node: nodes.Node, typed: Typed, expected: Type, what: str) -> ir.Expr:
    code = converted(typed, expected)
    if code is None:
        found = typed.type
        hint = _advice(CARDS if found == ZONE else found, expected)
        scope.error(node.position, f"{what} must be {expected.spoken}, not {found.spoken}{hint}")
    return code or ir.NONE


def _advice(found: Type, expected: Type) -> str:
    if found.element == expected:
        return "; take one with `first(...)` or `ask`, or each in turn with `for`"
    if found.element and expected in (NUMBER, FLAG):
        return f"; did you mean `count(...){' > 0' if expected == FLAG else ''}`?"
    if expected == FLAG:
        return "; compare it, as in `... > 0`" if found == NUMBER else "; compare it with `==`"
    if (found, expected) == (SEAT, ZONE):
        return "; name one of its zones, after a dot"
    if (found, expected) == (TEXT, CARD):
        return '; to find a card by its name, write `first(ZONE where it.name == "...")`'
    if found == TEXT and (expected.is_enum or expected == NUMBER):
        return "; leave out the quotes"
    if expected.element == found:
        return "; put it in [brackets]"
    return ""


def expect(scope: Scope, node: nodes.Expression, expected: Type, what: str) -> ir.Expr:
    return fit(scope, node, lower(scope, node, expected), expected, what)


def condition(scope: Scope, node: nodes.Expression) -> ir.Expr:
    code = expect(scope, node, FLAG, "a condition")
    if code is ir.FALSE and isinstance(node, nodes.Name):
        scope.unit.report.warning(node.position, "this is never true: it is `false`")
    return code


def as_list(typed: Typed) -> Typed:
    return Typed(ir.op(_CARDS_OF, typed.code), CARDS) if typed.type == ZONE else typed


def listed(scope: Scope, node: nodes.Expression, what: str) -> tuple[ir.Expr, Type]:
    """A list, or a copy of a zone's cards, and the type of its items."""
    code, kind = as_list(lower(scope, node, ZONE))
    if kind.element is None and kind != UNKNOWN:
        scope.error(node.position, f"{what} must be a list or a zone, not {kind.spoken}")
    return (code, kind.element) if kind.element else (ir.Items([]), UNKNOWN)


def peek(items: ir.Expr) -> ir.Expr:
    """The same list without the copy, for a use that neither keeps it nor outlasts a move."""
    if isinstance(items, ir.Op) and items.template == _CARDS_OF:
        return ir.Op("s.zones[_0]", items.operands)
    return items


class Walk(NamedTuple):
    """A pass over a list, with the scope in which its item has a name."""

    scope: Scope
    item: ir.Local
    element: Type
    source: ir.Expr

    def each(self, element: ir.Expr, keep: ir.Expr | None = None) -> ir.Each:
        return folding.walk(self.item, peek(self.source), element, keep)


def walk(scope: Scope, node: nodes.Expression, what: str, alias: str | None = None) -> Walk:
    """The item is `it`, or `x` where the list is written `x in xs`."""
    aliases = ["it", alias] if alias else ["it"]
    if (
        isinstance(node, nodes.Binary)
        and node.operator == "in"
        and isinstance(node.left, nodes.Name)
    ):
        aliases, node = [node.left.text], node.right
    if isinstance(node, nodes.Where):
        source, kind = filtered(scope, node, alias)
        element = kind.element or UNKNOWN
    else:
        source, element = listed(scope, node, what)
    inner, item = scope.child(), scope.unit.local()
    for name in aliases:
        inner.bind(name, element, item)
    return Walk(inner, item, element, source)


def filtered(scope: Scope, node: nodes.Where, alias: str | None = None) -> Typed:
    """`alias` also names the item, where a `for` or an arm is about to give it that name."""
    scope.unit.descend(node.position)
    items = walk(scope, node.source, "what comes before `where`", alias)
    keep = condition(items.scope, node.condition)
    scope.unit.depth -= 1
    return Typed(items.each(items.item, keep), list_of(items.element))


def _is_kind(scope: Scope, node: nodes.IsKind) -> Typed:
    kinds, name = scope.symbols.kinds, node.kind.text
    typed = lower(scope, node.subject, CARD)
    if name not in kinds:
        if typed.type != CARD or name == "none" or scope.lookup(name):
            sign = "!=" if node.negated else "=="
            scope.error(node.kind.position, f"`is` tests a card's kind; write `{sign} {name}`")
        elif advice := _test_of_field(scope, name):
            scope.error(node.kind.position, f"`is` tests a card's kind; write `{advice}`")
        else:
            scope.unit.report.unknown(node.kind, "kind", kinds.names())
        return Typed(ir.FALSE, FLAG)
    scope.symbols.meanings[node.kind] = kinds[name]
    card = fit(scope, node.subject, typed, CARD, "what comes before `is`")
    table = scope.unit.by_face(kinds[name], False, lambda face: name in face.kind.lineage)
    test = ir.op("_0[s.faces[_1]]", table, card)
    return Typed(ir.negation(test) if node.negated else test, FLAG)


def _test_of_field(scope: Scope, word: str) -> str | None:
    """How to test a card for a word that one of its fields can hold."""
    for field in scope.symbols.fields:
        if word == field.name and field.type == FLAG:
            return f"CARD.{word}"
        if word in scope.symbols.enums.get((field.type.element or field.type).name, ()):
            return (
                f"{word} in CARD.{field.name}"
                if field.type.element
                else f"CARD.{field.name} == {word}"
            )
    return None


def _common(
    scope: Scope, node: nodes.Node, left: Typed, right: Typed, verb: str
) -> tuple[ir.Expr, ir.Expr, Type]:
    """Two values brought to one type."""
    vague = left.type in (NONE, UNKNOWN, list_of(UNKNOWN)) and right.type != UNKNOWN
    for kind in (right.type, left.type, CARDS) if vague else (left.type, right.type):
        first, second = converted(left, kind), converted(right, kind)
        if first and second:
            return first, second, kind
    hint = "; did you mean `.name`?" if {left.type, right.type} == {CARD, TEXT} else ""
    scope.error(node.position, f"cannot {verb} {left.type.spoken} with {right.type.spoken}{hint}")
    return ir.NONE, ir.NONE, UNKNOWN


def _conditional(scope: Scope, node: nodes.Conditional, expected: Type | None) -> Typed:
    test = condition(scope, node.condition)
    then = lower(scope, node.then, expected)
    otherwise = lower(scope, node.otherwise, expected or then.type)
    first, second, kind = _common(scope, node, then, otherwise, "mix")
    return Typed(ir.op("_1 if _0 else _2", test, first, second), kind)


def _list(scope: Scope, node: nodes.ListOf, expected: Type | None) -> Typed:
    wanted = expected.element if expected else None
    items = [lower(scope, item, wanted) for item in node.items]
    known = (item.type for item in items if item.type not in (NONE, UNKNOWN))
    element = next(known, wanted or UNKNOWN)
    if element.element:
        return scope.error(node.position, "a list cannot hold lists; join them with `+`")
    pairs = zip(node.items, items, strict=True)
    codes = [fit(scope, written, item, element, "each item") for written, item in pairs]
    return Typed(ir.Items(codes), list_of(element))


def _binary(scope: Scope, node: nodes.Binary) -> Typed:
    sign = node.operator
    if sign == "or" and isinstance(node.right, nodes.Number | nodes.Text):
        lower(scope, node.left)
        advice = "write the whole test again, or use a list, as in `x in [5, 6]`"
        return scope.error(node.right.position, f"each side of `or` is a test of its own; {advice}")
    if sign in _LOGIC:
        return Typed(
            ir.op(_LOGIC[sign], condition(scope, node.left), condition(scope, node.right)), FLAG
        )
    if sign in _EQUALITIES:
        left = lower(scope, node.left)
        right = lower(scope, node.right, left.type)
        first, second, _ = _common(scope, node, left, right, "compare")
        return Typed(ir.op(_EQUALITIES[sign], first, second), FLAG)
    if sign in _MEMBERSHIPS:
        return _membership(scope, node)
    left = as_list(lower(scope, node.left))
    if sign in _SUMS and left.type.element:
        right = as_list(lower(scope, node.right, left.type))
        first, second, kind = _common(scope, node, left, right, "combine")
        function = builtins.join_lists if sign == "+" else builtins.without
        return Typed(ir.call(function, peek(first), peek(second)), kind)
    if sign == "+" and left.type == TEXT:
        second = expect(scope, node.right, TEXT, "what is added to text")
        return Typed(ir.call(builtins.join_text, ir.Items([left.code, second])), TEXT)
    if left.type == UNKNOWN:
        second, kind = lower(scope, node.right)
        return _arithmetic(scope, node, left.code, second) if kind == NUMBER else FAULTY
    what = f"each side of `{sign}`"
    first, second = (
        fit(scope, node.left, left, NUMBER, what),
        expect(scope, node.right, NUMBER, what),
    )
    return _arithmetic(scope, node, first, second)


def _arithmetic(scope: Scope, node: nodes.Binary, first: ir.Expr, second: ir.Expr) -> Typed:
    sign = node.operator
    if sign in _ORDERINGS:
        return Typed(ir.op(_ORDERINGS[sign], first, second), FLAG)
    if sign in _SUMS:
        total = ir.op(_SUMS[sign], first, second)
        # Only a sum of two numbers that were themselves never checked can double and double.
        may_double = all(_is_unchecked(scope, side) for side in (node.left, node.right))
        return Typed(ir.call(builtins.sized, total) if may_double else total, NUMBER)
    if sign == "..":
        _check_range(scope, node)
        return Typed(ir.call(builtins.numbers, first, second), list_of(NUMBER))
    if sign == "*":
        return Typed(ir.call(builtins.sized, ir.op("_0 * _1", first, second)), NUMBER)
    match sign, first:
        case "%", ir.Call(builtins.sized, [ir.Op("_0 + _1" | "_0 - _1") as total]):
            first = total  # the remainder is small, whatever the sum
    if isinstance(node.right, nodes.Number) and node.right.value == 0:
        scope.error(node.right.position, "this divides by zero")
    if not (isinstance(second, ir.Const) and second.value):
        second = ir.call(builtins.divisor, second)
    return Typed(ir.op(_DIVISIONS[sign], first, second), NUMBER)


def _is_unchecked(scope: Scope, node: nodes.Expression) -> bool:
    """Whether a number may have come from a local name or a value, with no look at its size."""
    match node:
        case nodes.Binary(_, "+" | "-", left, right):
            return _is_unchecked(scope, left) or _is_unchecked(scope, right)
        case nodes.Binary(_, "/", inner, _) | nodes.Unary(_, _, inner):
            return _is_unchecked(scope, inner)
        case nodes.Binary() | nodes.Number():
            return False
    match lint_conditions.meaning_of(scope.symbols, node):
        case sym.Field() | sym.Variable() | sym.Option() | sym.Value(bounds=(_, _)):
            return False
        case Candidate(name, category):
            return category == "function" and name not in ("count", "sum")
    return True


def _check_range(scope: Scope, node: nodes.Binary) -> None:
    match node.left, node.right:
        case nodes.Number(_, first), nodes.Number(_, last) if first > last:
            message = f"this holds no numbers; write the lower one first: {last}..{first}"
            scope.unit.report.warning(node.position, message)


def _membership(scope: Scope, node: nodes.Binary) -> Typed:
    template = _MEMBERSHIPS[node.operator]
    if isinstance(node.right, nodes.Binary) and node.right.operator == "..":
        number, low, high = (
            expect(scope, part, NUMBER, "each part of a range")
            for part in (node.left, node.right.left, node.right.right)
        )
        _check_range(scope, node.right)
        within = ir.op("_1 <= _0 <= _2", number, low, high)
        return Typed(within if node.operator == "in" else ir.negation(within), FLAG)
    items, element = listed(scope, node.right, "what follows `in`")
    item = expect(scope, node.left, element, "what is looked for in this list")
    return Typed(ir.op(template, item, peek(items)), FLAG)


def clamped(code: ir.Expr, bounds: tuple[int, int] | None) -> ir.Expr:
    if bounds is None:
        return code
    low, high = map(ir.Const, bounds)
    if isinstance(code, ir.Local):
        return ir.op("_1 if _0 < _1 else _2 if _0 > _2 else _0", code, low, high)
    return ir.op("min(max(_0, _1), _2)", code, low, high)
