"""Lowers what is particular to a rule under `while in ZONE:`, whose card may be unseen.

Such a rule announces its card only when it first does something, and until then asks its own seat
in secret. So a rule that does not apply, or whose seat says no, leaves no trace.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator

from talespin.errors import Position
from talespin.kernel import narration
from talespin.kernel.types import CARD, CARDS, FLAG, SEAT, SEATS, UNKNOWN
from talespin.kernel.zone_rules import DECLINED
from talespin.language.check import typed
from talespin.language.check.analysis import zone_rules
from talespin.language.check.symbols import Local
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.builder import Builder, Unannounced, Unit
from talespin.language.lower.choices import Choices
from talespin.language.lower.expressions import lower

TAKES_EFFECT = ir.Const((narration.Slot(CARD), " takes effect."), ir.TUPLE)

_CONTROL = (typed.If, typed.For, typed.Repeat, typed.While, typed.Limited, typed.May, typed.Ask)


def seat_for_shared_zones(unit: Unit, rule: typed.Rule) -> list[ir.Stmt]:
    """To a card that has no seat, `you` is the event's `who`."""
    if not rule.in_zones:
        return []
    you, who = unit.local(rule.you), zone_rules.who(rule)
    stand_in = unit.local(who) if who else unit.active_seat()
    return [ir.Assign(rule.position, you, p.IF(p.IS_SET(you), you, stand_in))]


def note_movers(unit: Unit) -> None:
    """Have `move` note who puts a card in transit, if some rule needs that seat for its `you`."""
    specs = (zone.spec for each in unit.game.every(typed.InZones) for zone in each.zones)
    if any(spec.in_transit and spec.per == "game" for spec in specs):
        move = unit.module.actions["move"]
        note = p.NOTE_MOVER(move.body.parameters[1], move.you)
        move.body.body = [*move.body.body, ir.Do(move.body.position, note)]


def body(
    builder: Builder,
    rule: typed.Rule,
    statements: typed.Block,
    lower_body: Callable[[Builder, typed.Block, Position], list[ir.Stmt]],
) -> list[ir.Stmt]:
    """Lower the body of a rule or an arm. An `instead of` that does nothing still announces."""
    at, waiting = rule.position, Unannounced(rule, ir.Local("announced", FLAG))
    builder = dataclasses.replace(builder, unannounced=waiting)
    closing = _announce(builder, at) if rule.timing == "instead of" else []
    return [ir.Assign(at, waiting.flag, ir.FALSE), *lower_body(builder, statements, at), *closing]


def block(
    builder: Builder,
    statements: typed.Block,
    lower_one: Callable[[Builder, typed.Statement], ir.Block],
) -> list[ir.Stmt]:
    """A block that may be reached before the card has been announced."""
    assert builder.unannounced
    (rule, announced), lowered = builder.unannounced, list[ir.Stmt]()
    ordinary = dataclasses.replace(builder, unannounced=None)
    if any(zone_rules.lays_face_down(each, rule.this) for each in statements):
        builder = ordinary
    for statement in statements:
        at = statement.position
        if builder is ordinary:
            pass
        elif rule.timing == "instead of" and statement in _last_proceeds(rule.body):
            decline = ir.Do(at, p.SET_RESULT(ir.Const(DECLINED, UNKNOWN)))
            lowered.append(ir.If(at, p.NOT(announced), [decline, ir.Return(at)]))
        elif _acts(builder, rule, statement):
            lowered += _announce(builder, at)
            builder = ordinary
        elif isinstance(statement, typed.Ask | typed.May):
            you, this = builder.unit.local(rule.you), builder.unit.local(rule.this)
            seat = statement.seat if isinstance(statement, typed.Ask) else statement.you
            is_private = p.AND(p.EQUAL(lower(builder, seat), you), p.KNOWS(you, this))
            lowered.append(ir.If(at, p.NOT(is_private), _announce(builder, at)))
        lowered += lower_one(builder, statement)
        if zone_rules.lays_face_down(statement, rule.this):
            lowered += _rule_out_others(builder.unit, rule, statement)
    return lowered


def _rule_out_others(unit: Unit, rule: typed.Rule, move: typed.Statement) -> list[ir.Stmt]:
    """If cards reach a zone only by laying themselves there, every seat knows which ones can."""
    assert isinstance(move, typed.ActionCall)
    if not (names := zone_rules.laid_in(unit.game, move.arguments[1])):
        return []
    others = [card.face for name, card in unit.symbols.cards.items() if name not in names]
    this = unit.local(rule.this)
    is_true = p.NOT(p.CONTAINS(p.FACE(this), ir.Const(others, p.NUMBERS)))
    rule_out = ir.Do(move.position, p.RULE_OUT(ir.Const(others, CARDS), p.LIST(this)))
    return [ir.If(move.position, is_true, [rule_out])]


def _acts(builder: Builder, rule: typed.Rule, statement: typed.Statement) -> bool:
    """Whether the statement itself does something that another seat could notice."""
    match statement:
        case typed.Ask(each=each, arms=arms):
            return bool(each) or any(Choices(builder, arm, ir.NOTHING).shuffles for arm in arms)
        case typed.Let(value=value):
            return not isinstance(value, typed.Expression)
        case typed.Set(result=None, target=target):
            return not (isinstance(target, typed.Name) or zone_rules.sets_a_secret(statement))
        case typed.VerbCall(verb="return"):
            return rule.timing == "instead of"
        case typed.VerbCall(verb=verb):
            return verb not in ("nothing", "break", "continue")
    return not isinstance(statement, _CONTROL)


def _last_proceeds(statements: typed.Block) -> Iterator[typed.Statement]:
    """Each `proceed` with which the block ends."""
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        is_bare_return = isinstance(following, typed.VerbCall) and not following.arguments
        if following and not (is_bare_return and getattr(following, "verb", "") == "return"):
            if isinstance(statement, typed.If) and _ends_in_return(statement.body):
                yield from _last_proceeds(statement.body)
            continue
        match statement:
            case typed.VerbCall(verb="proceed"):
                yield statement
            case typed.If() | typed.May():
                yield from _last_proceeds(statement.body)
                yield from _last_proceeds(statement.otherwise)
            case typed.Ask(each=None) if not statement.modes:
                for inner in (*(arm.body for arm in statement.arms), statement.otherwise):
                    yield from _last_proceeds(inner)


def _ends_in_return(statements: typed.Block) -> bool:
    return bool(statements) and getattr(statements[-1], "verb", "") == "return"


def _announce(builder: Builder, at: Position) -> list[ir.Stmt]:
    """Show the card and name it, unless it is face up and the rule speaks for itself."""
    assert builder.unannounced
    rule, announced = builder.unannounced
    this = builder.unit.local(rule.this)
    say = ir.Do(at, p.SAY(TAKES_EFFECT, p.TUPLE_OF(this), ir.Const(None, SEAT)))
    steps: list[ir.Stmt] = [
        ir.Do(at, p.SHOW(p.LIST(this), ir.table("seats", SEATS))),
        ir.If(at, p.NARRATING(), [say]),
    ]
    if rule.narrates and rule.timing != "offer in":
        steps = [ir.If(at, p.NOT(p.IS_FACE_UP(this)), steps)]
    return [ir.If(at, p.NOT(announced), [ir.Assign(at, announced, ir.TRUE), *steps])]


def is_secret(builder: Builder) -> ir.Expr:
    """Whether a question must be put in secret, so as not to give the card away."""
    assert builder.unannounced
    rule, announced = builder.unannounced
    return p.NOT(p.OR(announced, p.IS_FACE_UP(builder.unit.local(rule.this))))


def naming_its_card(rule: typed.Rule, arm: typed.Arm) -> typed.Arm:
    """An arm with no list is offered with its card, as in `replay Encore`."""
    if arm.source or not rule.in_zones:
        return arm
    this = typed.ListOf(arm.syntax, CARDS, [typed.Name(arm.syntax, CARD, rule.this)])
    return dataclasses.replace(arm, source=this, item=Local("it", CARD))
