"""The kernel's own loops that can pause, written as IR so that they pause as scripts do."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping

from talespin.errors import Position
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, UNKNOWN, Type, list_of
from talespin.language.ir import building
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p

_Definition = tuple[list[ir.Local], ir.Block]


def add_to(module: ir.Module, stacks_triggers: bool) -> None:
    at = Position(module.kernel, 1, 1)
    definitions: dict[str, Callable[[Position], _Definition]] = {
        "trigger": _trigger,
        "replace": _replace,
        "end effects": _end_effects,
        "run ability": _run_ability,
    }
    if stacks_triggers:
        definitions["trigger or wait"] = functools.partial(_trigger, values=module.values)
    for title, define in definitions.items():
        parameters, body = define(at)
        module.runtime[title] = module.add(ir.Routine(title, at, parameters, body=body))


def _trigger(at: Position, values: Mapping[str, ir.Callee] | None = None) -> _Definition:
    """Run each listener that applies, unless an earlier one has removed it.

    Given the game's values, put those that `trigger_waits` picks on the trigger stack instead.
    """
    hook, event = ir.Local("hook", TEXT), ir.Local("event", ir.TUPLE)
    involved, found = (ir.Local(name, list_of(ir.LISTENER)) for name in ("involved", "found"))
    each = ir.Local("listener", ir.LISTENER)
    is_later = p.NOT(p.SAME(each, p.LOOKUP(found, ir.number(0))))
    applies = p.AND(p.IS_SET(each), p.LISTENER_APPLIES(each, event))
    run: ir.Stmt = ir.Do(at, p.RUN_LISTENER(each, event))
    if values:
        run = building.run_or_wait(at, values, each, event)
    body = [
        ir.If(at, is_later, [ir.Assign(at, each, p.CURRENT(each))]),
        ir.If(at, applies, [run]),
    ]
    listeners = p.IF(p.IS_SET(involved), p.TRIGGERED(hook, involved), p.LISTENERS(hook))
    return [hook, event, involved], [
        ir.Assign(at, found, listeners),
        ir.ForEach(at, each, found, body),
    ]


def _replace(at: Position) -> _Definition:
    """Run an `instead of` rule, which does not apply to what it does itself."""
    listener = ir.Local("listener", ir.LISTENER)
    event, outer = ir.Local("event", ir.TUPLE), ir.Local("outer", ir.TUPLE)
    return [listener, event], [
        ir.Assign(at, outer, p.BEGIN_REPLACING(listener)),
        ir.Do(at, p.RUN_LISTENER(listener, event)),
        ir.Do(at, p.END_REPLACING(outer)),
    ]


def _end_effects(at: Position) -> _Definition:
    """Run the effects delayed until a moment, and then drop those that lasted until it."""
    moment, newest = ir.Local("moment", UNKNOWN), ir.Local("newest", NUMBER)
    due = ir.Local("due", ir.LISTENER)
    take = ir.Assign(at, due, p.TAKE_DUE(moment, newest))
    loop = ir.While(at, p.IS_SET(due), [ir.Do(at, p.RUN_LISTENER(due, ir.EMPTY)), take])
    return [moment], [ir.Assign(at, newest, p.NEWEST_EFFECT()), take, loop]


def _run_ability(at: Position) -> _Definition:
    """Run a card's committed clause, or else each of its clauses that applies."""
    ability, card, you = (
        ir.Local("ability", ir.ABILITY),
        ir.Local("card", CARD),
        ir.Local("you", SEAT),
    )
    selector, clause = ir.Local("selector", UNKNOWN), ir.Local("clause", ir.CLAUSE)
    run = ir.Do(at, p.RUN_CLAUSE(clause, card, you))
    if_it_applies = ir.If(at, p.CLAUSE_APPLIES(clause, card, you), [run])
    each = ir.ForEach(at, clause, p.CLAUSES(ability, card, selector), [if_it_applies])
    return [ability, card, you, selector], [
        ir.If(at, p.IS_SWITCHED_OFF(card), [ir.Return(at)]),
        ir.Assign(at, clause, p.TAKE_COMMITTED(ability, card)),
        ir.If(at, p.IS_SET(clause), [run], [each]),
    ]


def copying(module: ir.Module) -> ir.Routine:
    """The routine that runs a card's ability as another's. Only a game that does so has it.

    A clause that needs names from an earlier ability runs that first. One that the copier is
    already running is passed over, so that copies of copies come to an end.
    """
    if routine := module.runtime.get("copy ability"):
        return routine
    at, (ability, leader) = Position(module.kernel, 1, 1), _locals(ir.ABILITY, "ability", "leader")
    (card, copier), you = _locals(CARD, "card", "copier"), ir.Local("you", SEAT)
    selector, only_one = ir.Local("selector", UNKNOWN), ir.Local("only_one", FLAG)
    clause, outer = ir.Local("clause", ir.CLAUSE), ir.Local("outer", ir.TUPLE)
    parameters = [ability, card, you, selector, copier, only_one]
    routine = module.runtime["copy ability"] = module.add(ir.Routine("copy", at, parameters))
    lead = ir.Call(routine, [leader, p.CARD_OF_CLAUSE(clause), you, ir.NOTHING, copier, ir.FALSE])
    run: list[ir.Stmt] = [
        ir.Assign(at, outer, p.BEGIN_COPYING(clause, copier)),
        ir.Assign(at, leader, p.MISSING_LEADER(clause, copier)),
        ir.If(at, p.IS_SET(leader), [ir.Do(at, lead)]),
        ir.Do(at, p.RUN_CLAUSE(clause, copier, you)),
        ir.Do(at, p.END_COPYING(clause, copier, outer)),
    ]
    applies = p.OR(only_one, p.CLAUSE_APPLIES(clause, copier, you))
    clauses = p.CLAUSES_TO_COPY(*parameters)
    routine.body = [ir.ForEach(at, clause, clauses, [ir.If(at, applies, run)])]
    return routine


def _locals(kind: Type, *names: str) -> list[ir.Local]:
    return [ir.Local(name, kind) for name in names]
