"""What features add to a card's entry in a view: its printed face, links and gained abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from talespin.kernel import gained_abilities, links
from talespin.kernel.faults import guarded

if TYPE_CHECKING:
    from talespin.kernel.state import State


def of(blind: State, card: int, names: list[str | None]) -> dict[str, Any]:
    """Only what is unusual. `names` are by face, with None for one that is unseen."""
    program, found = blind.program, dict[str, Any]()
    if card in blind.printed:
        found["printed"] = names[blind.printed[card]]
    for key in program.links:
        if linked := links.linked_to(blind, card, key):
            found[key] = [names[blind.faces[each]] for each in linked]
    is_in_play = blind.faceup[card] and program.zones[blind.where[card]].in_play
    if is_in_play and gained_abilities.may_differ(blind):
        sorts = program.enums[gained_abilities.ENUM]
        faces = {x for sort in sorts for x in guarded(blind, gained_abilities.faces, card, sort)}
        if faces != {blind.faces[card]}:
            found["abilities_of"] = [names[face] for face in sorted(faces)]
    return found
