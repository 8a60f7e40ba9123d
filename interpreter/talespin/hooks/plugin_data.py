"""A plugin's own data, which the state holds as immutable values that its clones can share.

A card is kept by handle, so it stays the same physical card when a bot resamples the game.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from talespin.hooks.facade import FixedDict, FixedList, Lens, Misuse, Thing, shown
from talespin.kernel import tasks
from talespin.kernel.types import Type


class _Reference(NamedTuple):
    type: Type
    number: int


def freeze(lens: Lens, value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Thing):
        return _Reference(value._type, lens.handle(value))
    if isinstance(value, list | tuple):
        return tuple(freeze(lens, item) for item in value)
    if isinstance(value, dict):
        return {freeze_key(lens, key): freeze(lens, item) for key, item in value.items()}
    raise Misuse(
        f"{shown(value)} cannot be remembered; keep numbers, text, seats, cards, "
        "and lists and dicts of those"
    )


def freeze_key(lens: Lens, key: Any) -> Any:
    if not isinstance(key, str | int | Thing):
        raise Misuse(f"a key must be text, a number, a seat or a card, not {shown(key)}")
    return freeze(lens, key)


def _thaw(lens: Lens, value: Any) -> Any:
    if isinstance(value, _Reference):
        return lens.outward(value.number, value.type)
    if isinstance(value, tuple):
        return FixedList(_thaw(lens, item) for item in value)
    if isinstance(value, dict):
        return FixedDict({_thaw(lens, key): _thaw(lens, item) for key, item in value.items()})
    return value


def read(lens: Lens, plugin: str) -> Any:
    return _thaw(lens, tasks.remembered(lens.state, plugin))
