"""Finds the statements that decide whether an ability or a `may` could be done in full.

The game's test and the answer to `why` are both built from these.
"""

from __future__ import annotations

from collections.abc import Iterable

from talespin.language import trees
from talespin.language.check import typed
from talespin.language.check.symbols import Local
from talespin.language.editions import Edition

Step = typed.Let | typed.ActionCall | typed.Ask


def steps(block: typed.Block, edition: Edition, unknown: Iterable[Local] = ()) -> list[Step]:
    """The outermost calls that have `needs` and asks that need a choice, with the lets they use.

    A statement is taken on trust if it uses a name whose value only running the block can give.
    """
    found: list[Step] = []
    unknown = set(unknown)
    for statement in block:
        step: typed.Node | None = statement
        if isinstance(step, typed.Set):
            step = None if edition.trusts_set_results else step.result
        if isinstance(step, typed.Let) and not isinstance(step.value, typed.Expression):
            unknown.add(step.symbol)
            step = step.value
        if isinstance(step, Step) and _is_tested(step):
            if unknown.isdisjoint(reads(step)):
                found.append(step)
            elif isinstance(step, typed.Let):
                unknown.add(step.symbol)
        for node in trees.walk([statement], lambda each: not isinstance(each, typed.Expression)):
            if isinstance(node, typed.Set) and isinstance(node.target, typed.Name):
                unknown.add(node.target.symbol)
    needed: set[Local] = set()
    for index in reversed(range(len(found))):
        if isinstance(step := found[index], typed.Let) and step.symbol not in needed:
            del found[index]
        else:
            needed.update(reads(found[index]))
    return found


def _is_tested(step: Step) -> bool:
    if isinstance(step, typed.Ask):
        may_decline = step.is_optional or (step.modes and not step.modes[0])
        return bool(step.arms) and not (step.otherwise or may_decline)
    return isinstance(step, typed.Let) or step.symbol.needs is not None


def reads(step: Step) -> dict[Local, None]:
    """The locals that testing a step reads."""
    if not isinstance(step, typed.Ask):
        return typed.locals_read([step])
    heads = [part for arm in step.arms for part in (arm.source, arm.condition, arm.amount)]
    return {x: None for x in typed.locals_read([step.seat, *heads]) if x is not step.each}
