"""Tests for the places in a state, other than a card's face, where a secret can lie."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from talespin.kernel.effects import WAITING
from talespin.kernel.program import Frame, Line
from talespin.kernel.types import CARD, CARDS

if TYPE_CHECKING:
    from talespin.kernel.state import State

Running = Line | str  # a line of a script, or the name of a plugin whose hook or steps are running
_TASKS = "talespin.kernel.tasks"  # by name, since it imports this module


def paused_lines(state: State) -> Iterator[Running]:
    pauses = state.program.pauses
    for frame in state.frames:
        if pause := pauses.get(frame[0]):
            yield pause.position[:2]
        elif _is_plugin(frame):
            yield from (each.origin.plugin for each in frame[2] if hasattr(each, "origin"))


def running_lines(state: State) -> set[Running]:
    """Every line that has led to what the state is doing now."""
    found, routines, frame = {*paused_lines(state)}, state.program.routines, inspect.currentframe()
    while frame and frame.f_code is not type(state).run.__code__:
        if info := routines.get(frame.f_code):
            found.add((info.position.source, frame.f_lineno))
        elif frame.f_globals.get("__name__") == _TASKS:
            task = frame.f_locals.get("done")
            found.update(
                filter(None, [task.origin.plugin if task else frame.f_locals.get("acting")])
            )
        frame = frame.f_back
    return found


def plugins_among(running: Iterable[Running]) -> list[str]:
    return [each for each in running if isinstance(each, str)]


def _is_plugin(frame: Frame) -> bool:
    return bool(frame[1].__module__ == _TASKS)


def has_secret_trigger(state: State) -> bool:
    """Whether a trigger that may hold a secret is on the stack."""
    return WAITING in state.listeners and state.program.secrets.held_by_triggers


def is_paused_on_a_secret(state: State) -> bool:
    """Whether a paused routine holds a secret in a local, or by the branch that it is in."""
    held, pauses = state.program.secrets.held, state.program.pauses
    if has_secret_trigger(state):
        return True
    for frame in state.frames:
        if (pause := pauses.get(frame[0])) is None:
            if _is_plugin(frame):
                return True
            continue
        inner = held.get(pause.position[:2])
        if inner and not inner.isdisjoint(paused_lines(state)):
            return True
        if pause.answer_slots and any(map(frame.__getitem__, pause.answer_slots)):
            return True
    return False


def refers_to_unseen_card(state: State, seat: int) -> bool:
    """Whether anything but a zone singles out a card that the seat may have lost in a shuffle."""
    known, viewer = state.known, 1 << seat
    for held in _cards_referred_to(state):
        for card in held if type(held) is list else (held,):
            if not known[card] & viewer:
                return True
    return False


def _cards_referred_to(state: State) -> list[Any]:
    """Each is a card or a list of them."""
    program = state.program
    found = [*map(state.variables.__getitem__, program.slots_of_cards)]
    for frame in state.frames:
        if (pause := program.pauses.get(frame[0])) and pause.card_slots:
            found += map(frame.__getitem__, pause.card_slots)
    for effect in state.effects:
        found += [effect.this, *map(effect.captured.__getitem__, effect.rule.card_slots)]
    for card, values in state.card_variables.items():
        for name in values.keys() & program.variables.keys():
            spec = program.variables[name]
            found += [card] * (spec.visibility != "public")
            found += [values[name]] * (spec.type in (CARD, CARDS))
    return [*found, *_cards_in(state.data)] if state.data else found


def _cards_in(data: Any) -> Iterator[int]:
    """A plugin keeps a card as a pair of the type and the handle."""
    if isinstance(data, dict):
        data = (*data, *data.values())
    if isinstance(data, tuple):
        if data[:1] == (CARD,):
            yield data[1]
        for each in data:
            yield from _cards_in(each)
