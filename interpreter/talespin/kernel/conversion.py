"""Converts between the values that scripts use at run time and plain data with things by name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from talespin.errors import SetupError
from talespin.kernel import narration
from talespin.kernel.faults import guarded
from talespin.kernel.program import Entry
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, ZONE, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State


def export(state: State, value: Any, kind: Type) -> Any:
    """A script value as plain data: things by name, and None for `none` or a blanked card."""
    if kind is NUMBER:
        return value
    if kind is FLAG:
        return bool(value)
    if kind.element:
        return [export(state, item, kind.element) for item in value] if value else []
    if not (state.faces[value] if kind is CARD else value):
        return None
    return narration.spell(state, value, kind)


def internal(state: State, value: Any, kind: Type) -> Any:
    """The inverse of `export`. A card's name gives its face, a card that lies in no zone."""
    program = state.program
    if kind.element and isinstance(value, list | tuple):
        return [internal(state, item, kind.element) for item in value]
    if value is None and kind.admits_none:
        return 0
    if (kind, type(value)) in ((NUMBER, int), (FLAG, bool)):
        return value
    if isinstance(value, str):
        if kind == TEXT or (kind.is_enum and value in program.enums[kind.name]):
            return value
        if kind == SEAT:
            return program.seat_named(value)
        named = {CARD: program.face_named, ZONE: program.zone_named}.get(kind, {})
        if value in named:
            return named[value]
    raise SetupError(f"`{value}` is not {kind.spoken} of this game")


def compute(state: State, name: str, entry: Entry, arguments: Sequence[Any]) -> Any:
    """Call a script's value with plain arguments, and give a plain result."""
    if len(arguments) != len(entry.parameters):
        wanted = ", ".join(parameter.name for parameter in entry.parameters) or "no arguments"
        raise SetupError(f"`{name}` takes {wanted}")
    pairs = zip(arguments, entry.parameters, strict=True)
    given = [internal(state, argument, parameter.type) for argument, parameter in pairs]
    return export(state, guarded(state, entry.function, *given), entry.result or NUMBER)
