"""Cards that show another face than their printed one, as a copy or by turning over.

`state.faces` holds each card's present face, so all that reads a card sees that one.
`state.printed` holds the printed face of those that differ. Only face-up cards do.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from talespin.kernel import card_variables, listeners

if TYPE_CHECKING:
    from talespin.kernel.state import State


def printed(state: State, card: int) -> int:
    """A card's printed face, which is also the handle of the card as printed."""
    return state.printed.get(card) or state.faces[card]


def transform(state: State, card: int, original: int) -> None:
    """Give a card the present face of another. A card in no zone keeps its own."""
    if not state.where[card]:
        return
    own, face = printed(state, card), state.faces[original]
    others = {each: held for each, held in state.printed.items() if each != card}
    state.printed = others if face == own else {**others, card: own}
    state.faces, state.all_different = state.faces + [], False  # noqa: RUF005 (keeps its class)
    state.faces[card] = face
    if state.program.stamped_faces[face] and state.program.zones[state.where[card]].in_play:
        card_variables.stamp(state, card)
    listeners.refresh(state)


def restore_face(state: State, card: int) -> None:
    if card in state.printed:
        transform(state, card, state.printed[card])
