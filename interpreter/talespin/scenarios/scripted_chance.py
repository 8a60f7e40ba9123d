"""The rolls, picks and shuffles that a `given` scripts."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager

from talespin.errors import Code, ScriptError
from talespin.kernel.chance import Outcomes
from talespin.kernel.state import State
from talespin.loading.items import Item

_KEY_BY_CODE: dict[Code, str] = {
    "scripted-roll": "rolls",
    "scripted-pick": "picks",
    "scripted-shuffle": "shuffles",
}
KEYS = tuple(_KEY_BY_CODE.values())


def _listed(given: Item, key: str) -> list[Item]:
    item = given.mapping("`given`").get(key)
    return item.items(f"`{key}`") if item else []


def outcomes(given: Item) -> Outcomes:
    rolls, picks, shuffles = (_listed(given, key) for key in KEYS)
    return Outcomes(
        tuple(item.number("a roll") for item in rolls),
        tuple(item.text("a pick") for item in picks),
        tuple(tuple(each.text("a card") for each in item.items("a shuffle")) for item in shuffles),
    )


@contextmanager
def locate_faults(state: State, given: Item) -> Iterator[None]:
    """Report an impossible outcome at the line that scripts it, not where it is used."""
    try:
        yield
    except ScriptError as error:
        fault = error.diagnostics[0]
        key = _KEY_BY_CODE.get(fault.code)
        if key is None:
            raise
        failed = _listed(given, key)[len(getattr(state.outcomes, key))]  # the first not recorded
        moved = failed.position.error(fault.message, fault.code)
        notes = fault.notes or (f"at {fault.path}:{fault.line}",)
        raise ScriptError(dataclasses.replace(moved, notes=notes)) from None
