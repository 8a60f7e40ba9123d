"""Whose abilities and rules a card has, in a game that modifies the value `abilities`.

The value is worked out afresh each time, but only while some rule that modifies it is in force.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from talespin.kernel.state import State

VALUE, ENUM = "abilities", "Ability"
HOOK = f"modify {VALUE}"
RULES = "rules"  # the member of the enum that stands for a card's rules


def may_differ(state: State) -> bool:
    """Whether any card may have other abilities than its face's.

    While the value is being worked out, each has its own, so the value cannot depend on itself.
    """
    is_modified = state.program.always_gaining or HOOK in state.listeners
    return is_modified and state.program.abilities is not None and HOOK not in state.replacing


def faces(state: State, card: int, ability: str) -> list[int]:
    """The faces that give a card this ability, or its rules. Another's face-down one gives none."""
    function = state.program.abilities
    if not (function and may_differ(state) and ability in state.program.enums[ENUM]):
        return [state.faces[card]]
    outer = state.replacing
    state.replacing = (*outer, HOOK)
    try:
        sources = function(state, card, ability)
    finally:
        state.replacing = outer
    shown = (x for x in sources if x == card or state.faceup[x] or not state.where[x])
    return [state.faces[each] for each in dict.fromkeys(shown) if each]
