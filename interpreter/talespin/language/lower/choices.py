"""Lowers what one arm of an `ask` or an `offer` puts before a seat, and any search it makes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from talespin.errors import Position
from talespin.kernel.types import CARD, FLAG, NUMBER, ZONE, list_of
from talespin.language.check import builtins, typed
from talespin.language.check.analysis import card_sources
from talespin.language.check.analysis.card_sources import Guard, Source
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p
from talespin.language.lower.builder import Builder
from talespin.language.lower.expressions import lower, lower_keeping_range


class Choices:
    """After `gather`, `available` holds the arm's items, or whether a bare arm is offered.

    An arm that `is_unavoidable` takes as many items as it can, if there are too few.
    """

    is_unavoidable = False

    def __init__(
        self, builder: Builder, arm: typed.Arm, seat: ir.Expr, asked: typed.Expression | None = None
    ) -> None:
        self.builder, self.arm, self.seat, self.at = builder, arm, seat, arm.position
        self.element = arm.item.type if arm.item else None
        self.available = ir.Local("available", list_of(self.element) if self.element else FLAG)
        self.is_offered = p.IS_SET(self.available) if self.element else self.available
        if arm.amount:
            self.is_offered = ir.Local("offered", FLAG)
            # The sets that pass a condition on the whole set, if there is one.
            sets = ir.Local("sets", list_of(self.available.type))
            self.sets: ir.Expr = sets if arm.amount.test else ir.NOTHING
            self.least, self.most = ir.Local("least", NUMBER), ir.Local("most", NUMBER)
        self.label = ir.Static("label", arm.label, ir.LABEL)
        self.asked = getattr(asked, "symbol", None) if isinstance(asked, typed.Name) else None

    @functools.cached_property
    def sources(self) -> list[Source]:
        game = self.builder.unit.game
        return card_sources.sources(game, self.arm) if self.element is CARD else []

    @property
    def is_from_one_zone(self) -> bool:
        """Such cards are seen by the same seats, so the kernel need not look at each one."""
        sure = [
            x.is_alone and (x.zone or getattr(x.cards, "items", None) == []) for x in self.sources
        ]
        return bool(sure) and all(sure) and not self.arm.amount

    @functools.cached_property
    def shuffles(self) -> list[Source]:
        """The searches that go through the whole of a zone which may be hidden."""
        searched = [each for each in self.sources if each.is_searched and each.zone]
        return [each for each in searched if each.visibility in ("hidden", None)]

    def gather(self) -> list[ir.Stmt]:
        arm, at = self.arm, self.at
        if not arm.amount:
            return self._gather(arm.condition)
        if not arm.condition or arm.item in typed.locals_read([arm.condition]):
            return [*self._gather(arm.condition), *self._count(arm.amount)]
        steps = [*self._gather(None), *self._count(arm.amount)]
        refused = [ir.Assign(at, self.available, p.LIST()), self._offer_if(ir.FALSE)]
        return [ir.If(at, lower(self.builder, arm.condition), steps, refused)]

    def _offer_if(self, test: ir.Expr) -> ir.Stmt:
        assert isinstance(self.is_offered, ir.Local)
        return ir.Assign(self.at, self.is_offered, test)

    def _count(self, amount: typed.Amount) -> list[ir.Stmt]:
        """Work out how many items the arm takes, and whether there are enough."""
        at, items, count = self.at, self.available, p.LENGTH(self.available)
        least = lower(self.builder, amount.least) if amount.least else ir.number(0)
        most = lower(self.builder, amount.most) if amount.most else count
        enough = p.AT_LEAST(count, self.least)
        if amount.is_all:
            least, enough = count, p.IS_SET(items)
        elif self.is_unavoidable:
            enough = p.OR(p.IS_SET(items), enough)
        if amount.least and amount.most:
            enough = p.AND(enough, p.AT_MOST(self.least, self.most))
        steps: list[ir.Stmt] = [
            ir.Assign(at, items, p.DISTINCT(items) if self.element is CARD else items),
            ir.Assign(at, self.least, least),
            ir.Assign(at, self.most, self.least if amount.is_exact else most),
        ]
        if amount.test and amount.candidate:
            test = building.Lambda(
                self.builder.unit.local(amount.candidate), lower(self.builder, amount.test)
            )
            sets = building.filtered(p.COMBINATIONS(items, self.least, self.most), test)
            assert isinstance(self.sets, ir.Local)
            enough = p.IS_SET(self.sets)
            steps.append(ir.Assign(at, self.sets, sets))
            steps.append(ir.Assign(at, items, p.IN_ANY(items, self.sets)))
        return [*steps, self._offer_if(enough)]

    def _gather(self, condition: typed.Expression | None) -> list[ir.Stmt]:
        builder, arm, available = self.builder, self.arm, self.available
        code = lower(builder, condition) if condition else ir.TRUE
        if arm.source and arm.item:
            item, items = builder.unit.local(arm.item), ir.borrowed(lower(builder, arm.source))
            if arm.item in typed.locals_read([condition]):
                code = building.filtered(items, building.Lambda(item, code))
            else:
                code = p.IF(code, items, p.LIST()) if condition else items
        steps: list[ir.Stmt] = [ir.Assign(self.at, available, code)]
        module, hook = builder.unit.module, f"forbid {arm.label}"
        if hook in module.hooks:
            test = builder.unit.label(arm.label)
            kept: ir.Expr = p.NOT(builtins.forbidden(test, self.seat))
            if self.element:
                item = ir.Local("item", self.element)
                kept = p.NOT(builtins.forbidden(test, self.seat, item))
                kept = building.filtered(available, building.Lambda(item, kept))
            applies: ir.Expr = p.IS_SET(available) if self.element else available
            if not (module.standing(hook) or module.has_zone_rules(hook)):
                applies = p.AND(applies, p.IS_LISTENED_TO(ir.text(hook)))
            steps.append(ir.If(self.at, applies, [ir.Assign(self.at, available, kept)]))
        return steps

    def add_to(self, answers: ir.Expr, how: ir.Expr) -> list[ir.Stmt]:
        label, items = self.label, self.available
        if self.element is None:
            add = p.OFFER(answers, p.BARE_CHOICE(label), p.TUPLE_OF(how, ir.NOTHING, ir.NOTHING))
        elif self.arm.amount:
            kind, bounds = ir.Const(self.element, p.ANY), (self.least, self.most, self.sets)
            add = p.OFFER_SELECTION(answers, label, how, items, kind, self.seat, *bounds)
        elif self.element is CARD:
            add = p.OFFER_CARDS(answers, label, how, items, self.seat)
        else:
            add = p.OFFER_ITEMS(answers, label, how, items, ir.Const(self.element, p.ANY))
        return self._if_offered([ir.Do(self.at, add)])

    def ask_alone(
        self, at: Position, question: Sequence[ir.Expr], then: ir.Block, otherwise: ir.Block
    ) -> list[ir.Stmt]:
        """Ask for one of this arm's cards, where there is no other choice."""
        is_the_zone = getattr(self.arm.source, "symbol", None) is builtins.CARDS_OF
        cards = ir.Copy(self.available) if is_the_zone else self.available  # the decision keeps it
        ask = ir.Do(at, p.ASK_FOR_CARD(self.seat, self.label, cards, *question))
        return self._if_offered([ask, *then], otherwise)

    def listed(self, chosen: ir.Expr) -> ir.Expr:
        """What was chosen, as a list."""
        return chosen if self.arm.amount else p.LIST(chosen)

    def bind(self, item: ir.Expr) -> list[ir.Stmt]:
        chosen = self.arm.chosen
        return [ir.Assign(self.at, self.builder.unit.local(chosen), item)] if chosen else []

    def _if_offered(self, steps: ir.Block, otherwise: ir.Block = ()) -> list[ir.Stmt]:
        return [*self.gather(), ir.If(self.at, self.is_offered, [*self._show(), *steps], otherwise)]

    def _show(self) -> list[ir.Stmt]:
        """Show the seat the cards that were picked by their faces."""
        searched = [each for each in self.sources if each.is_searched and not self._is_seen(each)]
        offered, viewers = self.available, p.LIST(self.seat)
        if searched and len(searched) == len(self.sources):
            return [ir.Do(self.at, p.SHOW(offered, viewers))]

        def show(source: Source) -> ir.Stmt:
            others = p.WITHOUT(offered, lower(self.builder, source.cards))
            return ir.Do(self.at, p.SHOW(p.WITHOUT(offered, others), viewers))

        return self._for_each(searched, show)

    def _is_seen(self, source: Source) -> bool:
        """Whether it is a zone of the seat's own, which it sees anyway."""
        if not (isinstance(source.zone, typed.Call) and source.visibility == "owner"):
            return False
        owner = source.resolved(source.zone.arguments[0])
        return isinstance(owner, typed.Name) and owner.symbol is self.asked

    def shuffle(self, found: ir.Expr) -> list[ir.Stmt]:
        """Shuffle each hidden zone that was searched. The seat goes on knowing what it `found`.

        That comes before the arm's body, which may want to put the card on top.
        """
        if not self.shuffles:
            return []
        builder, at = self.builder, self.at
        zones, zone = ir.Local("searched", list_of(ZONE)), ir.Local("zone", ZONE)

        def note(source: Source) -> ir.Stmt:
            assert source.zone
            return ir.Do(at, p.APPEND(zones, lower(builder, source.zone)))

        shuffle = ir.Call(
            builder.unit.module.actions["shuffle"].entry, [builder.cause, zone, self.seat]
        )
        steps = [ir.Do(at, shuffle), ir.Do(at, p.SHOW(found, p.LIST(self.seat)))]
        is_hidden = p.LOOKUP(ir.table("hidden zones", list_of(FLAG)), zone)
        loop = ir.ForEach(at, zone, p.DISTINCT(zones), [ir.If(at, is_hidden, steps)])
        return [ir.Assign(at, zones, p.LIST()), *self._for_each(self.shuffles, note), loop]

    def shuffle_after_failing(self) -> list[ir.Stmt]:
        """A search with no match still shuffles, unless its `if` fails whatever the card."""
        if not self.shuffles or self.builder.unit.game.edition.failed_search_keeps_order:
            return []
        steps = self.shuffle(p.LIST())
        for test in reversed(typed.operands(self.arm.condition)):
            if self.arm.item not in typed.locals_read([test]):
                steps = [ir.If(self.at, lower(self.builder, test), steps)]
        return steps

    def _for_each(
        self, sources: Sequence[Source], use: Callable[[Source], ir.Stmt]
    ) -> list[ir.Stmt]:
        """Use each source that the conditionals on the way to it lead to."""
        builder, at, found = self.builder, self.at, []
        for source in sources:
            steps = [use(source)]
            for step in reversed(source.path):
                if isinstance(step, Guard):
                    test = lower(builder, step.condition)
                    steps = [ir.If(at, test if step.holds else p.NOT(test), steps)]
                else:
                    value = lower_keeping_range(builder, step.value)
                    steps.insert(0, ir.Assign(at, builder.unit.local(step.local), value))
            found += steps
        return found
