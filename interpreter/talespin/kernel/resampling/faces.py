"""A card's face as resampling deals it: one number for its printed face and its owner.

The owner is included because a created card keeps it wherever it goes. The printed face is used
because that is what was dealt, even if the card has since become a copy or turned over.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

_OWNER = 2**32  # what each seat adds to a face


class _Holder(Protocol):
    """A state, or an event in one."""

    faces: list[int]
    owners: Mapping[int, int]
    printed: Mapping[int, int]


def face_of(holder: _Holder, card: int) -> int:
    return (holder.printed.get(card) or holder.faces[card]) + _OWNER * holder.owners.get(card, 0)


def faces_of(holder: _Holder) -> Sequence[int]:
    if not (holder.owners or holder.printed):
        return holder.faces
    faces = holder.faces[:]
    for card, face in holder.printed.items():
        faces[card] = face
    for card, seat in holder.owners.items():
        faces[card] += _OWNER * seat
    return faces


def set_faces(holder: _Holder, faces: list[int]) -> None:
    """If no face carries a seat, the owners stay as they are."""
    if holder.owners and max(faces) >= _OWNER:
        holder.owners = {card: face // _OWNER for card, face in enumerate(faces) if face >= _OWNER}
        faces = [face % _OWNER for face in faces]
    if holder.printed:
        faces = [holder.faces[n] if n in holder.printed else x for n, x in enumerate(faces)]
    holder.faces = faces


def with_any_owner(holder: _Holder, printed: Iterable[int]) -> frozenset[int]:
    seats = {0, *holder.owners.values()}
    return frozenset(face + _OWNER * seat for face in printed for seat in seats)
