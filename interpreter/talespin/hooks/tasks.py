"""Carries out what a hook asked for.

A task is immutable, and holds only the kernel's own values. So when one pauses for a decision, the
tasks that are left go into a frame that any clone can resume.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.hooks import steps
from talespin.hooks.blame import Site
from talespin.hooks.facade import Shape
from talespin.kernel import chance, decisions, faults
from talespin.kernel.program import Paused, later
from talespin.kernel.state import State
from talespin.kernel.types import CARD, NUMBER, SEAT, Type
from talespin.language.check import symbols as sym

if TYPE_CHECKING:
    from talespin.hooks.host import Host


class Occasion(NamedTuple):
    """The event that a hook was called for. An `answer_...` hook is given it again."""

    host: Host
    you: int
    shape: Shape
    arguments: tuple[Any, ...]
    replaced: sym.Action | None = None
    subjects: tuple[int, ...] = ()  # cards that read as they last were, if the event took them out

    @property
    def cause(self) -> int:
        return int(self.arguments[self.shape["cause"][0]])


class Then(NamedTuple):
    """What follows a result or a choice of this type: a named hook, or else these tasks."""

    hook: str | None = None
    tasks: tuple[Task, ...] = ()
    type: Type | None = None


class Arm(NamedTuple):
    label: str
    items: list[Any] | None
    then: Then


@dataclass(frozen=True)
class Task:
    """`function(state, *arguments)`, after which the task's outcome is in `state.result`."""

    site: Site
    line: steps.Line
    function: Callable[..., Paused]
    arguments: tuple[Any, ...]
    then: Then | None = None
    arms: tuple[Arm, ...] = ()  # of a question, whose outcome is an answer
    is_result: bool = False  # whether its outcome is that of the replaced action
    by_nobody: bool = False  # whether it is an action whose `who` is None


def run(
    state: State, occasion: Occasion, todo: Sequence[Task], result: Any, done: Task | None = None
) -> Paused:
    """Carry out tasks in order. `done` is the one that had paused, when this is resumed."""
    waiting = list(reversed(todo))
    while True:
        if done:
            result = state.result if done.is_result else result
            waiting += reversed(_sequel(state, occasion, done))
        if not waiting:
            state.result = result
            return None
        done = waiting.pop()
        try:
            faults.spend(state, 10)
            paused = done.function(state, *done.arguments)
        except RecursionError as error:
            done.site.count_loop(error, done.line)
            raise
        except faults.Fault as fault:
            if done.by_nobody:
                raise done.site.error(f"`who` is None here, and {fault}", done.line) from None
            raise done.site.step_failed(state, fault, done.line) from None
        if paused is not None:
            paused.append(later(run, occasion, tuple(reversed(waiting)), result, done))
            return paused


def _sequel(state: State, occasion: Occasion, done: Task) -> Sequence[Task]:
    if done.arms:
        number, item, _ = state.answer
        if not isinstance(number, int) or number < 0:
            return ()
        return _follow(state, occasion, done.arms[number].then, item)
    return _follow(state, occasion, done.then, state.result) if done.then else ()


def _follow(state: State, occasion: Occasion, then: Then, outcome: Any) -> Sequence[Task]:
    if then.hook is None:
        return then.tasks
    return occasion.host.answer(state, then.hook, occasion, outcome, then.type)


def take_offer(state: State, occasion: Occasion, then: Then, item: Any) -> Paused:
    return run(state, occasion, _follow(state, occasion, then, item), 0)


def add_choices(
    state: State, answers: decisions.Answers, seat: int, arm: Arm, how: decisions.How
) -> None:
    kind, spelling = arm.then.type, decisions.Arm(arm.label)
    items = [0] if arm.items is None else arm.items
    if forbids := state.program.forbids.get(arm.label):
        items = [
            item
            for item in items
            if not forbids(state, seat, *(item if kind == t else 0 for t in (CARD, SEAT, NUMBER)))
        ]
    if kind == CARD:
        decisions.offer_cards(state, answers, spelling, how, items, seat)
    elif kind:
        decisions.offer_items(state, answers, spelling, how, items, kind)
    elif items:
        decisions.offer(state, answers, spelling.bare, (how, 0, 0))


def ask(
    state: State, seat: int, prompt: str, arms: Sequence[Arm], secret: bool, cause: int
) -> Paused:
    answers: decisions.Answers = {}
    for number, arm in enumerate(arms):
        add_choices(state, answers, seat, arm, number)
    if not answers:
        state.answer = (-1, 0, 0)
        return None
    return decisions.ask(state, seat, answers, prompt if state.logs else "", secret, cause)


def give(state: State, value: Any) -> None:
    state.result = value


def pick(state: State, items: list[Any], kind: Type) -> None:
    state.result = chance.pick(state, items, kind)


def assign(state: State, slot: int, value: Any) -> None:
    state.variables[slot] = value
