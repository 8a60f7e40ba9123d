"""Builds the small pieces of IR that several stages need."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from talespin.errors import Position
from talespin.kernel.links import built_in
from talespin.kernel.types import CARD, CARDS
from talespin.language import trees
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p


class Lambda(NamedTuple):
    """An expression about each item of a list."""

    item: ir.Local
    body: ir.Expr


def each(source: ir.Expr, item: ir.Local, keep: ir.Expr | None, element: ir.Expr) -> ir.Each:
    """A filter that gives the source is merged into this one, so the list is gone through once."""
    if isinstance(source, ir.Each) and source.element is source.variable and source.keep:
        earlier = renamed(source.keep, source.variable, item)
        source, keep = source.source, p.AND(earlier, keep) if keep else earlier
    return ir.Each(item, ir.borrowed(source), keep, element)


def renamed(node: ir.Expr, old: ir.Local, new: ir.Local) -> ir.Expr:
    if isinstance(node, ir.Local | ir.Const | ir.Static):
        return new if node is old else node
    return trees.with_children(node, lambda child: renamed(child, old, new))


def mapped(source: ir.Expr, function: Lambda) -> ir.Each:
    return each(source, function.item, None, function.body)


def filtered(source: ir.Expr, test: Lambda) -> ir.Each:
    return each(source, test.item, test.body, test.item)


def both(first: ir.Expr | None, second: ir.Expr) -> ir.Expr:
    return second if first is None else p.AND(first, second)


def clamped(value: ir.Expr, bounds: tuple[int, int] | None) -> ir.Expr:
    return p.CLAMP(value, *map(ir.number, bounds)) if bounds else value


def cards_among(names: Iterable[ir.Local]) -> ir.Expr | None:
    """One list of all the cards that these locals hold, or None if none of them holds cards."""
    found: ir.Expr | None = None
    for name in names:
        if name.type in (CARD, CARDS):
            cards = name if name.type is CARDS else p.LIST(name)
            found = p.CONCATENATE(found, cards) if found else cards
    return found


def standing_call(routine: ir.Routine, you: ir.Expr, event: Sequence[ir.Expr]) -> ir.Call:
    """Call a routine of a rule that is always in force, which has no card and captures nothing."""
    return ir.Call(routine, [ir.NOTHING, you, ir.EMPTY, *event])


def each_answer(
    module: ir.Module,
    at: Position,
    hook: str,
    you: ir.Expr,
    event: Sequence[ir.Expr],
    use: Callable[[ir.Expr], ir.Stmt],
    listeners: ir.Expr | None = None,
    pick: Callable[[ir.Expr], ir.Expr] = lambda found: found,
) -> list[ir.Stmt]:
    """Call every rule for a hook that cannot pause, and `use` what each gives."""
    steps = [use(standing_call(rule.run, you, event)) for rule in module.standing(hook)]
    if module.has_listeners(hook):
        listener, name = ir.Local("listener", ir.LISTENER), ir.text(hook)
        call = use(p.CALL_LISTENER(listener, *event))
        loop = ir.ForEach(at, listener, pick(listeners or p.LISTENERS(name)), [call])
        steps.append(ir.If(at, p.IS_LISTENED_TO(name), [loop]))
    if module.has_zone_rules(hook):
        listener, found = ir.Local("listener", ir.LISTENER), pick(p.ZONE_LISTENERS(ir.text(hook)))
        steps.append(ir.ForEach(at, listener, found, [use(p.CALL_LISTENER(listener, *event))]))
    return steps


def run_or_wait(
    at: Position, values: Mapping[str, ir.Callee], listener: ir.Expr, event: ir.Expr
) -> ir.Stmt:
    """Run a trigger or, if `trigger_waits` says so, put it on the trigger stack."""
    card, seat = p.CARD_OF_LISTENER(listener), p.SEAT_OF_LISTENER(listener)
    ordering, waiting = (values[built_in(x, values)] for x in ("trigger_order", "trigger_waits"))
    order = ir.Call(ordering.entry, [card, seat, p.IS_SUBJECT(listener, event)])
    wait, run = p.ADD_TRIGGER(listener, event, order), p.RUN_LISTENER(listener, event)
    waits = ir.Call(waiting.entry, [card])
    return ir.If(at, waits, [ir.Do(at, wait)], [ir.Do(at, run)])


def charge_steps(at: Position, steps: ir.Expr, when_out: ir.Stmt | None = None) -> list[ir.Stmt]:
    """Take steps from the budget, and check the limits if they run out."""
    check = when_out or ir.Do(at, p.CHECK_LIMITS())
    return [ir.Do(at, p.SPEND(steps)), ir.If(at, p.IS_OUT_OF_STEPS(), [check])]


def can_fail(*roots: trees.Node | None) -> bool:
    """Any call is taken to be able to fail, and so is anything that is charged steps."""
    for node in trees.walk(roots):
        if type(node) is ir.Op:
            if node.primitive.can_fail:
                return True
        elif type(node) is ir.Call or (type(node) is ir.Each and node.metered):
            return True
    return False


def size(roots: Iterable[trees.Node], most: int) -> int:
    """How many nodes there are, counting no further than one past `most`."""
    count = 0
    for count, _ in enumerate(trees.walk(roots), 1):
        if count > most:
            break
    return count
