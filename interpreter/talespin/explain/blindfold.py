"""A copy of a state on which scripts can compute, but cannot read what one seat does not know."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from talespin.kernel import card_variables, zones
from talespin.kernel.program import VariableSpec
from talespin.kernel.state import State

# The kernel keeps these out of a view's variables, but they are no secret.
_OPENLY_KNOWN = ("active", "turn_number", "current_phase", "phases_skipped", "current_window")
_SECRET = object()


class Hidden(Exception):
    """The answer turns on something that the seat does not know."""


class _Censored(list[Any]):
    def __init__(self, items: Iterable[tuple[Any, bool]]) -> None:
        super().__init__(item if visible else _SECRET for item, visible in items)

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if item is _SECRET:
            raise Hidden
        return item


def blindfolded(state: State, seat: str) -> State:
    """Reading an unseen face or a secret variable of the copy raises `Hidden`. Do not play on."""
    program, blind = state.program, state.clone()
    viewer = program.seat_named(seat)

    def sees(spec: VariableSpec | None, owner: int) -> bool:
        if spec is None or spec.visibility == "public" or spec.name in _OPENLY_KNOWN:
            return True
        return spec.visibility == "owner" and owner == viewer

    secrets = {
        spec.slot + owner
        for spec in program.variables.values()
        for owner in {"game": [0], "seat": program.seats, "card": []}[spec.per]
        if not sees(spec, owner)
    }
    blind.logs = ()
    blind.zones = [zones.as_seen(state, slot, 1 << viewer)[:] for slot in range(len(state.zones))]
    blind.faces = _Censored(
        (face, bool(state.known[card] >> viewer & 1)) for card, face in enumerate(state.faces)
    )
    blind.variables = _Censored(
        (value, slot not in secrets) for slot, value in enumerate(state.variables)
    )
    blind.marks = {
        card: {
            name: value
            for name, value in held.items()
            if sees(program.variables.get(name), card_variables.controller(state, card))
        }
        for card, held in state.marks.items()
    }
    return blind
