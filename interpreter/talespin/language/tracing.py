"""Makes every rule and ability note in the log that it ran, for `play --trace`.

The notes are woven in at compile time, so a game loaded without them pays nothing. Being lines of
the log, they fall in order among the narration, and clones and undo need no care of their own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from talespin.errors import Position
from talespin.kernel import effects, narration
from talespin.kernel.program import EVERYONE, Clause, Parameter, Paused, Rule
from talespin.kernel.state import State
from talespin.kernel.types import CARD, CARDS, NUMBER, SEAT, Type
from talespin.language import ir
from talespin.language.call_graph import parts
from talespin.language.unit import Unit

_ENABLED = ContextVar("tracing", default=False)
_CHOICE = (SEAT, CARD, SEAT, NUMBER)  # what a `forbid` is told


class Note(str):
    """A line of the log that the trace wrote."""


class Finding(Note):
    """A note from a `modify` or a `forbid`, which recurs each time that the game consults it."""


@contextmanager
def enabled() -> Iterator[None]:
    """Games loaded within this are traced for as long as they live."""
    token = _ENABLED.set(True)
    try:
        yield
    finally:
        _ENABLED.reset(token)


def instrument(unit: Unit) -> None:
    """Call this once every rule is lowered, and before linking."""
    if not _ENABLED.get():
        return
    traced: dict[object, ir.Target] = {}
    for index, (holder, attribute, target) in enumerate(unit.fixups):
        if attribute == "run" and isinstance(holder, Rule):
            traced[holder] = _traced_rule(unit, holder, target)
            unit.fixups[index] = (holder, attribute, traced[holder])
        elif attribute == "run" and isinstance(holder, Clause) and isinstance(target, ir.Routine):
            target.body = [_firing(target.title, holder.position, target), *target.body]
    for hook in unit.hooks.values():
        hook.standing = [(n, made._replace(run=traced[made.rule])) for n, made in hook.standing]


def title_of(unit: Unit, rule: Rule) -> str:
    """Whose rule it is and then its head, as in `house rule grudge, modify strength`."""
    standing = unit.hooks[rule.hook].standing if rule.hook in unit.hooks else []
    for number, made in standing:
        if made.rule is rule:
            layer = unit.symbols.layers[number]
            role = {"plugin": "house rule", "cards": "card set"}.get(layer.role, layer.role)
            return f"{role} {layer.name}, {rule.title.removeprefix('rule ')}"
    return rule.title


def _traced_rule(unit: Unit, rule: Rule, run: ir.Target) -> ir.Target:
    rule = Rule(rule.hook, title_of(unit, rule), rule.position)  # as the notes name it
    timing, _, subject = rule.hook.partition(" ")
    if timing == "modify":
        value = next(each for each in unit.symbols.values if each.key == subject)
        event = [Parameter(each.name, each.type) for each in value.parameters]
        watcher = _modifier(rule, value.name, event, value.result or NUMBER)
        return _watched(unit, rule, run, 1 + len(event), watcher)
    if timing == "forbid":
        return _watched(unit, rule, run, len(_CHOICE), _prohibition(rule, subject))
    if not isinstance(run, ir.Routine):
        return run if timing == "offer" else _native_trigger(rule, run)
    if timing == "offer":
        for part in parts(run.body):
            if isinstance(part, ir.Const) and isinstance(arm := part.value, ir.Routine):
                arm.body = [_firing(rule.title, arm.position, arm), *arm.body]
    elif timing in ("before", "after"):
        guard = next(each for each in reversed(run.body) if isinstance(each, ir.If))
        guard.body = [_firing(rule.title, rule.position, run), *guard.body]
    elif rule.hook != effects.CARRIED:
        run.body = [_firing(rule.title, rule.position, run), *run.body]
    return run


def _firing(title: str, position: Position, routine: ir.Routine) -> ir.Stmt:
    this, you = routine.parameters[:2]
    return ir.Do(position, ir.call(_fired, ir.Const(title), ir.Const(position), this, you))


def _watched(
    unit: Unit, rule: Rule, run: ir.Target, size: int, watcher: Callable[..., Any]
) -> ir.Routine:
    """A routine that passes the rule's answer through the watcher."""
    this, you, captured, *event = parameters = [unit.local() for _ in range(3 + size)]
    answer = ir.call(watcher, this, ir.call(run, this, you, captured, *event), *event)
    return unit.routine(rule.title, rule.position, parameters, [ir.Return(rule.position, answer)])


def _fired(state: State, title: str, position: Position, this: int, you: int) -> None:
    note = Note(f"{title}: runs for {narration.spell(state, you, SEAT)} ({position})")
    _write(state, note, [this])


def _modifier(
    rule: Rule, name: str, event: Sequence[Parameter], result: Type
) -> Callable[..., Any]:
    def watch(state: State, this: int, new: Any, old: Any, *arguments: Any) -> Any:
        if state.logs and new != old:
            typed = [*zip(arguments, (each.type for each in event), strict=True)]
            given = ", ".join(_spelt(state, *each) for each in typed)
            change = f"{_spelt(state, old, result)} -> {_spelt(state, new, result)}"
            cards = _cards_among([(this, CARD), (old, result), (new, result), *typed])
            what = f"{name}({given})" if event else name
            _write(state, Finding(f"{rule.title}: {what} {change} ({rule.position})"), cards)
        return new

    return watch


def _prohibition(rule: Rule, label: str) -> Callable[..., Any]:
    def watch(state: State, this: int, holds: bool, who: int, card: int, *others: int) -> bool:
        if state.logs and holds:
            objects = zip((card, *others), _CHOICE[1:], strict=True)
            choice = " ".join([label, *(_spelt(state, *each) for each in objects if each[0])])
            what = f"denies {narration.spell(state, who, SEAT)} `{choice}`"
            _write(state, Finding(f"{rule.title}: {what} ({rule.position})"), [this, card])
        return holds

    return watch


def _native_trigger(rule: Rule, run: Callable[..., Any]) -> Callable[..., Paused]:
    """A plugin's hook hears every event, so the note stays only if the hook did something."""

    def traced(state: State, this: int, you: int, *event: Any) -> Paused:
        before = state.clone()
        _fired(state, rule.title, rule.position, this, you)
        noted = state.logs
        paused: Paused = run(state, this, you, *event)
        idle = paused is None and state.logs is noted and _facts(state) == _facts(before)
        if idle and not rule.hook.startswith("instead of"):
            state.logs = before.logs
        return paused

    return traced


def _facts(state: State) -> tuple[Any, ...]:
    return state.zones, state.variables, state.marks, state.data, state.known, state.effects


def _spelt(state: State, value: Any, kind: Type) -> str:
    if kind.element:
        return f"[{', '.join(_spelt(state, item, kind.element) for item in value)}]"
    return narration.spell(state, value, kind)


def _cards_among(typed: Sequence[tuple[Any, Type]]) -> list[int]:
    lists = [value if kind == CARDS else [value] for value, kind in typed if kind in (CARD, CARDS)]
    return [card for cards in lists for card in cards]


def _write(state: State, note: Note, cards: Sequence[int]) -> None:
    """Only a seat that knows every card concerned gets the line."""
    readers = EVERYONE
    for card in cards:
        readers &= state.known[card]
    state.logs = tuple(
        (log, note) if not reader or readers >> reader & 1 else log
        for reader, log in enumerate(state.logs)
    )
