"""The checksum by which a save tells that a replayed step reached the same position."""

from __future__ import annotations

import zlib

from talespin.kernel import views
from talespin.kernel.state import State


def fingerprint(state: State) -> str:
    """A checksum of the position in the scripts' own terms.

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
            f"{holder}.{spec.name} {views.export(state, value, spec.type)}"
            for holder, value in held
            if value != spec.default
        ]
    return format(zlib.crc32("\n".join(sorted(facts)).encode(errors="replace")), "08x")
