"""Ways to tell whether two states are the same position."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

from talespin.kernel.conversion import export

if TYPE_CHECKING:
    from talespin.kernel.state import State


def contents(state: State) -> tuple[object, ...]:
    """Everything that decides how a state goes on, except its variables and its chance."""
    return (
        state.zones, state.faces, state.printed, state.known, state.faceup,
        state.card_variables, state.last_known, state.frames, state.effects, state.serial,
        state.used, state.replacing, state.data, state.decision and state.decision.answers,
    )  # fmt: skip


def fingerprint(state: State) -> str:
    """A checksum of the position in the scripts' own terms, by which a save checks its replay.

    What is empty or at its default is left out, so a plugin may gain a zone or a variable.
    Saves store it, so its value for a position must never change.
    """
    program = state.program
    facts = [f"winners {' '.join(state.winners)}"]
    for zone, cards in zip(program.zones, state.zones, strict=True):
        if cards and zone.name != "box":
            names = [
                program.faces[state.faces[card]].name + "+" * state.faceup[card] for card in cards
            ]
            facts.append(f"{zone.name} {'|'.join(names if zone.ordered else sorted(names))}")
    for spec in program.variables.values():
        if spec.per == "card":
            held = [
                (program.faces[state.faces[card]].name, values[spec.name])
                for card, values in state.card_variables.items()
                if spec.name in values
            ]
        else:
            seats = program.seats if spec.per == "seat" else range(1)
            held = [(program.seat_names[n], state.variables[spec.slot + n]) for n in seats]
        facts += [
            f"{holder}.{spec.name} {export(state, value, spec.type)}"
            for holder, value in held
            if value != spec.default
        ]
    return format(zlib.crc32("\n".join(sorted(facts)).encode(errors="replace")), "08x")
