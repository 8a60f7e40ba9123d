"""The chance that a `given` scripts, and the line to blame when an outcome cannot happen."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager

from talespin.errors import ScriptError
from talespin.kernel.chance import Outcomes
from talespin.kernel.state import State
from talespin.loading.items import Item

KEYS = ("rolls", "picks", "shuffles")


def _listed(given: Item, key: str) -> list[Item]:
    item = given.mapping("`given`").get(key)
    return item.items(f"`{key}`") if item else []


def script(state: State, given: Item) -> None:
    rolls, picks, shuffles = (_listed(given, key) for key in KEYS)
    state.scripted = Outcomes(
        tuple(item.number("a roll") for item in rolls),
        tuple(item.text("a pick") for item in picks),
        tuple(tuple(each.text("a card") for each in item.items("a shuffle")) for item in shuffles),
    )
    if rolls or picks or shuffles:
        state.record = ()  # how many have happened tells which one failed


@contextmanager
def blame(state: State, given: Item) -> Iterator[None]:
    """Within this, an impossible outcome is a fault where it is written, not where it is used."""
    try:
        yield
    except ScriptError as error:
        fault = error.diagnostics[0]
        for key in KEYS:
            written = _listed(given, key)[len(getattr(state.outcomes, key)) :]
            if written and f"the scripted {key[:-1]} " in fault.message:
                moved = written[0].position.error(fault.message)
                notes = fault.notes or (f"at {fault.path}:{fault.line}",)
                raise ScriptError(dataclasses.replace(moved, notes=notes)) from None
        raise
