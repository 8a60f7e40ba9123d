"""The trigger stack: `after` rules that have fired, and wait for `resolve_triggers` to run them.

Each is kept among the state's effects. Its captured values are its serial number, a `_Waiting`,
the event, and then whatever the rule itself had captured.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.kernel import effects
from talespin.kernel.effects import WAITING
from talespin.kernel.faults import spend
from talespin.kernel.listeners import Listener
from talespin.kernel.program import Paused, Rule, Zone
from talespin.kernel.types import CARD, CARDS

if TYPE_CHECKING:
    from talespin.kernel.state import State

_EVENT = 2  # where the event starts among the captured values


class _Waiting(NamedTuple):
    rule: Rule
    order: int
    # As they last were in play: the cards that it named, and the faces that now stand in for them.
    last_known: Mapping[int, Mapping[str, Any]]
    batch: int = 0  # shared by those that went on the stack together, and higher for later ones
    is_resolving: bool = False


def _card_slots(rule: Rule) -> list[int]:
    return [slot for slot, each in enumerate(rule.event) if each.type in (CARD, CARDS)]


def _flat(values: list[Any]) -> list[int]:
    return [card for held in values for card in (held if type(held) is list else [held])]


def is_subject(state: State, listener: Listener, event: tuple[Any, ...]) -> bool:
    """Whether the event is about the rule's own card. Being its cause does not count."""
    subjects = _flat([event[slot] for slot in _card_slots(listener.rule) if slot])
    return bool(listener.this) and listener.this in subjects


def add(state: State, listener: Listener, event: tuple[Any, ...], order: int) -> None:
    rule = listener.rule
    if rule.waiting is None:
        own = [_EVENT + len(event) + slot for slot in rule.card_slots]
        slots = (*(_EVENT + slot for slot in _card_slots(rule)), *own)
        rule.waiting = replace(rule, hook=WAITING, card_slots=slots)
    named = [listener.this, *_flat([event[slot] for slot in _card_slots(rule)])]
    last_known = {card: state.last_known[card] for card in named if card in state.last_known}
    values = (_Waiting(rule, order, last_known), *event, *listener.captured)
    effects.begin(state, rule.waiting, listener.this, listener.you, values, WAITING)


def _with(trigger: Listener, **changes: Any) -> Listener:
    serial, waiting, *rest = trigger.captured
    captured = (serial, waiting._replace(**changes), *rest)
    return Listener(trigger.rule, trigger.this, trigger.you, captured, WAITING)


def forget(state: State, card: int, source: Zone) -> None:
    """Make each waiting trigger miss a face-up card that has changed zone.

    It keeps the card's face, and what the card last was in play.
    """
    stand_in = state.faces[card]
    for trigger in state.listeners[WAITING] if state.faceup[card] else ():
        changed, waiting = (
            effects.with_stand_in(trigger, card, stand_in, source),
            trigger.captured[1],
        )
        if trigger.this == card and len(trigger.captured) == _EVENT + len(waiting.rule.event):
            changed = replace(changed, this=stand_in)  # a card's own rule, even off the stack
        if changed != trigger:
            last = state.last_known[card] if source.in_play else waiting.last_known.get(card)
            if last:
                changed = _with(changed, last_known={**waiting.last_known, stand_in: last})
            effects.change_waiting(state, {trigger.captured[0]: changed})


def _resolving(state: State) -> Listener | None:
    """The innermost trigger that has begun to resolve."""
    begun = [each for each in state.listeners.get(WAITING, ()) if each.captured[1].is_resolving]
    return max(begun, key=lambda each: each.captured[1].batch, default=None)


def _ready(state: State) -> list[Listener]:
    """Those that were waiting when a trigger began to resolve go on waiting until it is done."""
    if WAITING not in state.listeners:
        return []
    floor = resolving.captured[1].batch if (resolving := _resolving(state)) else 0
    return [each for each in state.listeners[WAITING] if each.captured[0] > floor]


def any_ready(state: State) -> bool:
    return WAITING in state.listeners and bool(_ready(state))


def _on_top(state: State) -> list[Listener]:
    """Those that could resolve next: one seat's, of the latest batch and the lowest order."""
    ready = _ready(state)
    if new := [each for each in ready if not each.captured[1].batch]:
        state.serial += 1
        effects.change_waiting(state, {x.captured[0]: _with(x, batch=state.serial) for x in new})
        ready = _ready(state)
    if len(ready) < 2:
        return ready
    spend(state, len(ready))

    def rank(trigger: Listener) -> tuple[int, int]:
        return -trigger.captured[1].batch, trigger.captured[1].order

    first = min(ready, key=rank)
    return [each for each in ready if rank(each) == rank(first) and each.you == first.you]


def next_cards(state: State) -> list[int]:
    return [*dict.fromkeys(each.this for each in _on_top(state))]


def next_seat(state: State) -> int:
    return next((each.you for each in _on_top(state)), 0)


def take(state: State, card: int, seat: int) -> int:
    """Begin to resolve the seat's next trigger, this card's if it has one, and give its card."""
    ready = [each for each in _ready(state) if each.captured[1].batch]
    ready.sort(
        key=lambda x: (-x.captured[1].batch, x.captured[1].order, x.you != seat, x.this != card)
    )
    state.serial += 1
    taken = ready[0]
    effects.change_waiting(
        state, {taken.captured[0]: _with(taken, batch=state.serial, is_resolving=True)}
    )
    return taken.this


def run(state: State) -> Paused:
    if (trigger := _resolving(state)) is None:
        return None
    _, waiting, *values = trigger.captured
    if stand_ins := {x: last for x, last in waiting.last_known.items() if not state.where[x]}:
        state.last_known = {**state.last_known, **stand_ins}
    count = len(waiting.rule.event)
    event, captured = values[:count], tuple(values[count:])
    paused: Paused = waiting.rule.run(state, trigger.this, trigger.you, captured, *event)
    return paused


def finish(state: State) -> None:
    if trigger := _resolving(state):
        effects.change_waiting(state, {trigger.captured[0]: None})
    if not _resolving(state):
        state.last_known = {card: x for card, x in state.last_known.items() if state.where[card]}
