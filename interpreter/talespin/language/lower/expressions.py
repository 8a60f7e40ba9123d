"""Lowers expressions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, assert_never

from talespin.errors import Position
from talespin.kernel import gained_abilities, narration
from talespin.kernel.types import FLAG, NUMBER, ZONE
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.builder import Builder
from talespin.language.syntax import nodes


def lower(builder: Builder, node: typed.Expression) -> ir.Expr:
    """Any range that the expression gives is made into a list."""
    code = lower_keeping_range(builder, node)
    is_list = isinstance(code, ir.Each | ir.Const) or isinstance(node, typed.ListOf)
    if node.type is not p.NUMBERS or is_list:
        return code
    may_be_range = not isinstance(code, ir.Op) or code.primitive in (p.RANGE, p.IF, p.AS_LAST_KNOWN)
    return p.LISTED(code) if may_be_range else code


def lower_keeping_range(builder: Builder, node: typed.Expression) -> ir.Expr:
    """Like `lower`, but a range such as `1..200000` is not made into a list.

    Names, conditionals and values pass it on, so that `in` can use a range too long to be a list.
    """
    match node:
        case typed.Constant(_, kind, data):
            return ir.Const(data, kind)
        case typed.Name(_, _, local):
            return builder.unit.local(local)
        case typed.Call():
            return _call(builder, node)
        case typed.Default(_, _, value):
            return lower_keeping_range(builder, value)
        case typed.Word(_, _, symbol):
            if isinstance(symbol, str):
                return ir.reference(builder.unit.label(symbol))
            return ir.Static("ability", symbol.name, ir.ABILITY)
        case typed.ListOf(_, _, items):
            return p.LIST(*[lower(builder, item) for item in items])
        case typed.Conditional(_, _, test, then, otherwise):
            return p.IF(
                lower(builder, test),
                lower_keeping_range(builder, then),
                lower_keeping_range(builder, otherwise),
            )
        case typed.PerItem():
            raise AssertionError("only a built-in takes an argument for each item")
    assert_never(node)


def _call(builder: Builder, node: typed.Call) -> ir.Expr:
    symbol, unit = node.symbol, builder.unit
    arguments: list[Any] = []
    keeps_ranges = symbol in (builtins.IN, builtins.NOT_IN) or isinstance(
        symbol, sym.Value | typed.Formula
    )
    for each in node.arguments:
        if isinstance(each, typed.PerItem):
            arguments.append(building.Lambda(unit.local(each.item), lower(builder, each.body)))
        else:
            arguments.append(
                lower_keeping_range(builder, each) if keeps_ranges else lower(builder, each)
            )
    if builder.last_known and _reads_last_known(builder, node):
        return _as_last_known(builder, node, arguments)
    return _applied(builder, node, arguments)


def _applied(builder: Builder, node: typed.Call, arguments: Sequence[Any]) -> ir.Expr:
    match symbol := node.symbol:
        case builtins.Builtin() if symbol is builtins.FUNCTIONS["has"] and _can_gain(builder):
            return p.HAS_ABILITY(*arguments[:2], p.LIST(*arguments[2:]))
        case builtins.Builtin():
            return symbol.form_for(len(arguments)).definition(*arguments)
        case sym.Option():
            return ir.Const(symbol.value, symbol.type)
        case sym.Field():
            return builtins.printed(f"field {symbol.name}", symbol.type, arguments[0])
        case sym.Kind():
            return builtins.printed(f"kind {symbol.name}", FLAG, arguments[0])
        case sym.Zone():
            return slot(symbol, arguments)
        case sym.Variable(spec=spec):
            default = ir.Const(spec.default, spec.type)
            if spec.per == "card":
                return p.CARD_VARIABLE(arguments[0], ir.text(spec.name), default)
            return p.VARIABLE(slot(symbol, arguments), default)
        case sym.Value():
            return ir.Call(builder.unit.module.values[symbol.key].entry, arguments)
        case typed.Formula():
            return ir.Call(builder.unit.formula(symbol), arguments)
    assert_never(symbol)


def _can_gain(builder: Builder) -> bool:
    """Whether cards can gain and lose abilities. A fixed value reads them as printed."""
    symbols = builder.unit.symbols
    gains = symbols.of_feature(symbols.values, gained_abilities.VALUE)
    return bool(gains and gains.key in builder.unit.module.values)


def kept(at: Position, value: ir.Expr) -> tuple[list[ir.Stmt], ir.Expr]:
    """The steps that work a value out once, and what then stands for it."""
    if isinstance(value, ir.Local | ir.Const):
        return [], value
    local = ir.Local("kept", value.type)
    return [ir.Assign(at, local, value)], local


def slot(symbol: sym.Zone | sym.Variable, seat: Sequence[ir.Expr]) -> ir.Expr:
    """Its number in the state. `seat` holds the owner, if each seat has its own."""
    first = ir.Const(symbol.spec.slot, ZONE if isinstance(symbol, sym.Zone) else NUMBER)
    return p.OF_SEAT(first, *seat) if seat else first


def _reads_last_known(builder: Builder, node: typed.Call) -> bool:
    """Whether a call in an `after` rule may read the variables or the controller of its cards."""
    game = builder.unit.game
    if game.edition.last_known_by_spelling:
        is_direct = isinstance(node.syntax, nodes.Member) and not isinstance(node.symbol, sym.Value)
        if not (is_direct and getattr(node.arguments[0], "symbol", None) in builder.last_known):
            return False
    return ir.Effect.CARD_VARIABLES in game.own_effects(node)


def _as_last_known(builder: Builder, node: typed.Call, arguments: Sequence[ir.Expr]) -> ir.Expr:
    """The call becomes a routine, which the kernel runs with the cards as they last were."""
    cards = building.cards_among(map(builder.unit.local, builder.last_known))
    if builder.unit.game.edition.last_known_by_spelling:
        cards = p.LIST(arguments[0])
    given: dict[ir.Expr, ir.Local] = {
        x: ir.Local("argument", x.type) for x in arguments if not isinstance(x, ir.Static)
    }
    code = _applied(builder, node, [given.get(each, each) for each in arguments])
    if isinstance(code, ir.Call):
        routine, operands = code.routine, arguments
    else:
        routine = builder.unit.routine(builder.title, node.position, [*given.values()], node.type)
        routine.body, routine.is_test, operands = [ir.Return(node.position, code)], True, [*given]
    assert cards
    return p.AS_LAST_KNOWN(cards, ir.reference(routine), ir.default(node.type), *operands)


def message(builder: Builder, node: typed.Message) -> tuple[ir.Expr, ir.Expr]:
    """The template, and the values for its gaps."""
    template = [
        x if isinstance(x, str) else narration.Slot(x.value.type, x.units) for x in node.parts
    ]
    gaps = [lower(builder, each.value) for each in node.parts if isinstance(each, typed.Gap)]
    return ir.Const(tuple(template), ir.TUPLE), p.TUPLE_OF(*gaps)
