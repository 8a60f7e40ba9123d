"""What one arm of an `ask` or an `offer` puts before a seat, less what is forbidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talespin.errors import Position
from talespin.kernel import decisions, zones
from talespin.kernel.types import CARD, NUMBER, SEAT, UNKNOWN, ZONE, Type
from talespin.language import folding, ir
from talespin.language.check import expressions
from talespin.language.check.scope import Scope, Typed
from talespin.language.syntax import nodes
from talespin.language.unit import Unit


class Choices(NamedTuple):
    """What one arm offers. After `gather`, `available` is its items, or whether it is on offer."""

    arm: nodes.Arm
    gather: list[ir.Stmt]
    available: ir.Local
    element: Type | None
    searched: bool
    spelling: decisions.Arm
    source: ir.Expr  # what `gather` starts from

    def add_to(self, answers: ir.Expr, how: ir.Expr, seat: ir.Expr) -> list[ir.Stmt]:
        position, arm = self.arm.position, self.spelling
        if self.element is None:
            add = ir.call(
                decisions.offer, answers, ir.Const(arm.bare), ir.bundle(how, ir.NONE, ir.NONE)
            )
        elif self.element == CARD:
            add = ir.call(decisions.offer_cards, answers, ir.Const(arm), how, self.available, seat)
        else:
            kind = ir.Const(self.element)
            add = ir.call(decisions.offer_items, answers, ir.Const(arm), how, self.available, kind)
        return self._if_available(seat, [ir.Do(position, add)])

    def ask_alone(
        self,
        at: Position,
        seat: ir.Expr,
        question: Sequence[ir.Expr],
        then: Sequence[ir.Stmt],
        otherwise: Sequence[ir.Stmt],
    ) -> list[ir.Stmt]:
        """Ask for one of this arm's cards, where there is no other choice."""
        is_the_zone = isinstance(self.source, ir.Op) and self.source.template == "s.zones[_0]"
        cards = ir.op("_0[:]", self.available) if is_the_zone else self.available  # to be kept
        arguments = [seat, ir.Const(self.spelling), cards, *question]
        ask = ir.Invoke(at, decisions.ask_for_card, arguments)
        return self._if_available(seat, [ask, *then], otherwise)

    def _if_available(
        self, seat: ir.Expr, steps: list[ir.Stmt], otherwise: Sequence[ir.Stmt] = ()
    ) -> list[ir.Stmt]:
        position = self.arm.position
        if self.searched:
            show = ir.call(zones.show, self.available, ir.Items([seat]))
            steps = [ir.Do(position, show), *steps]
        return [*self.gather, ir.If(position, self.available, steps, otherwise)]


def choices(scope: Scope, arm: nodes.Arm, seat: ir.Expr) -> Choices:
    unit, position = scope.unit, arm.position
    unit.symbols.labels.add(arm.label.text)
    available, element = unit.local(), None
    if arm.variable is None or arm.source is None:
        code = expressions.condition(scope, arm.condition) if arm.condition else ir.TRUE
    else:
        items = expressions.walk(scope, arm.source, "what an arm chooses from", arm.variable.text)
        code, element = expressions.peek(items.source), items.element
        if arm.condition:
            mark = len(scope.context.reads)
            keep = expressions.condition(items.scope, arm.condition)
            per_item = any(read.code is items.item for read in scope.context.reads[mark:])
            code = items.each(items.item, keep) if per_item else ir.op("_0 and _1", keep, code)
    gap = ir.Gap()
    unit.late.append(lambda: gap.body.extend(_drop_forbidden(unit, arm, available, element, seat)))
    searched = element == CARD and _picks_by_face(scope, arm)
    gather = [ir.Assign(position, available, code), gap]
    spelling = unit.spellings.setdefault(arm.label.text, decisions.Arm(arm.label.text))
    return Choices(arm, gather, available, element, searched, spelling, code)


def bare(scope: Scope, at: Position, label: str, seat: ir.Expr) -> Choices:
    """An arm that the language itself supplies, such as `pass`."""
    return choices(scope, nodes.Arm(at, nodes.Name(at, label), None, None, None, ()), seat)


def _picks_by_face(scope: Scope, arm: nodes.Arm) -> bool:
    """An arm that filters on what is printed must show the chooser the cards that it offers.

    One that also looks at `faceup` is taken to know what it is doing.
    """
    tests, source = [arm.condition] if arm.condition else [], arm.source
    while isinstance(source, nodes.Where):
        tests, source = [*tests, source.condition], source.source
    assert arm.variable
    read = {name for test in tests for name in _members_read(test, ("it", arm.variable.text))}
    return "faceup" not in read and any(
        name in ("name", "kind") or name in scope.symbols.fields for name in read
    )


def _members_read(node: nodes.Expression, of: Sequence[str]) -> Iterator[str]:
    match node:
        case nodes.Member(_, nodes.Name(_, subject), name) if subject in of:
            yield name.text
        case nodes.IsKind(_, nodes.Name(_, subject)) if subject in of:
            yield "kind"
        case nodes.Unary(_, _, operand):
            yield from _members_read(operand, of)
        case nodes.Binary(_, _, left, right):
            yield from _members_read(left, of)
            yield from _members_read(right, of)


def shuffle_if_searched(
    scope: Scope, offered: Choices, seat: ir.Expr, found: ir.Expr
) -> list[ir.Stmt]:
    """Picking by face from the whole of a hidden zone is a search, after which it is shuffled.

    That comes before the arm's body, which may want to put the card on top.
    """
    source, position = offered.arm.source, offered.arm.position
    while isinstance(source, nodes.Where):
        source = source.source
    if not offered.searched or not isinstance(source, nodes.Name | nodes.Member):
        return []
    zone, kind = expressions.lower(scope, source, ZONE)
    if kind != ZONE:
        return []
    shuffle = scope.unit.callee(scope.symbols.actions["shuffle"]).entry
    hidden = ir.op("s.program.zones[_0].spec.visibility == 'hidden'", zone)
    steps = [
        ir.Invoke(position, shuffle, [scope.context.cause, zone, seat]),
        ir.Do(position, ir.call(zones.show, found, ir.Items([seat]))),
    ]
    return [ir.If(position, hidden, steps)]


def forbidden(unit: Unit, label: nodes.Name, seat: ir.Expr, item: Typed) -> ir.Expr:
    objects = [item.code if item.type == kind else ir.NONE for kind in (CARD, SEAT, NUMBER)]
    return ir.call(unit.forbidder(label.text, label.position), seat, *objects)


def check_label_later(unit: Unit, label: nodes.Name) -> None:
    def check() -> None:
        if label.text not in unit.symbols.labels:
            unit.report.unknown(label, "choice", unit.symbols.labels)

    unit.late.append(check)


def _drop_forbidden(
    unit: Unit, arm: nodes.Arm, available: ir.Local, element: Type | None, seat: ir.Expr
) -> list[ir.Stmt]:
    key = f"forbid {arm.label.text}"
    if not (hook := unit.hooks.get(key)):
        return []
    item = unit.local()
    kept: ir.Expr = ir.negation(forbidden(unit, arm.label, seat, Typed(item, element or UNKNOWN)))
    if element:
        kept = folding.walk(item, available, item, kept)
    applies = available if hook.standing else ir.both(available, ir.listened_to(key))
    return [ir.If(arm.position, applies, [ir.Assign(arm.position, available, kept)])]
