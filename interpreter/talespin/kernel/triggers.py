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
from talespin.kernel.faults import Fault, spend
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


def _stand_in(state: State, card: int) -> int:
    """The card's printed face or, if that stands for another copy, a copy that is in no zone."""
    face = state.faces[card]
    taken = {x for trigger in state.listeners[WAITING] for x in trigger.captured[1].last_known}
    if face not in taken:
        return face
    spend(state, len(state.faces) // 10)
    for other, where in enumerate(state.where):
        if not where and state.faces[other] == face and other not in taken:
            return other
    state.faces = state.faces + [face]  # noqa: RUF005 (keeps its class)
    state.where.append(0)
    state.faceup.append(state.faceup[face])
    state.known.append(state.known[face])
    return len(state.faces) - 1


def forget(state: State, card: int, source: Zone) -> None:
    """Make each waiting trigger miss a face-up card that has changed zone.

    It keeps the card's face, and what the card last was in play.
    """
    if not state.faceup[card]:
        return
    stand_in = _stand_in(state, card)
    for trigger in state.listeners[WAITING]:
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


def stack_new(state: State) -> int:
    """Make a batch of the triggers that are in none, and give its number, or 0 if it is empty."""
    if not (new := [each for each in _ready(state) if not each.captured[1].batch]):
        return 0
    state.serial += 1
    effects.change_waiting(state, {x.captured[0]: _with(x, batch=state.serial) for x in new})
    return state.serial


def top_batch(state: State) -> int:
    """The batch that resolves next, which is any new triggers. It is 0 if none is ready."""
    return stack_new(state) or max((each.captured[1].batch for each in _ready(state)), default=0)


def _next_in(state: State, batch: int) -> list[Listener]:
    """Those of a batch that have the lowest order."""
    found = [x for x in state.listeners.get(WAITING, ()) if x.captured[1].batch == batch]
    if len(found) < 2:
        return found
    spend(state, len(found))
    lowest = min(each.captured[1].order for each in found)
    return [each for each in found if each.captured[1].order == lowest]


def next_cards(state: State, batch: int) -> list[int]:
    """The cards whose triggers could resolve next, which are all one seat's."""
    found = _next_in(state, batch) if batch else []
    return [*dict.fromkeys(each.this for each in found if each.you == found[0].you)]


def next_seat(state: State, batch: int) -> int:
    return _next_in(state, batch)[0].you


def take(state: State, card: int, seat: int, batch: int) -> int:
    """Begin to resolve the seat's next trigger, this card's if it has one, and give its card."""
    found = _next_in(state, batch)
    taken = min(found, key=lambda each: (each.you != seat, each.this != card), default=None)
    state.serial += 1
    if taken is None:
        raise Fault("the triggers resolved while `pick_trigger` was choosing among them")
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
