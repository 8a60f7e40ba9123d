"""The labels that the analysis puts on values, and its summary of one routine."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from talespin.kernel.program import Line
from talespin.language.trees import Record

Part = Literal["value", "face"]
PARTS: tuple[Part, Part] = ("value", "face")
# A choice or chance, a face, or a variable that holds a secret; or else a part of a parameter.
Origin = Literal["draw", "face", "variable"] | tuple[int, Part]

# What can become of a secret. It may also reach a variable or a local that an effect captures,
# which is then its sink, or be the face of a card that is kept in one, which is a `CardIn`.
STORED, COMBINED_WITH_A_FACE = "stored", "combined with a face"
ASKED_AT_ONCE = "asked at once"  # it is an answer to `ask each`, or decides what that offers
IN_A_TRIGGER = "in a trigger"  # which waits on the stack
NAMED = "named"  # it is a card in a message, which announces it only if its face is known
Sink = Hashable


class Held(NamedTuple):
    """A sink: the secret is still needed while some routine is paused at this line."""

    line: Line


class CardIn(NamedTuple):
    holder: object


class Label(Record):
    """A secret with an `origin`, or what is worked out from its `parents`, or both."""

    origin: Origin | None = None
    parents: set[Label] = field(default_factory=set)
    lines: set[Line] = field(default_factory=set)  # where it arises or is read
    sinks: set[Sink] = field(default_factory=set)
    # Where it is held: the line of its own routine, and that of the one that it called.
    held_at: set[tuple[Line, Line]] = field(default_factory=set)
    # The pauses that it has lived through, which hold these origins if it is read afterwards.
    pauses: list[tuple[Line, set[Label]]] = field(default_factory=list)
    arms: set[str] = field(default_factory=set)  # the labels of the choices that it is about
    is_card: bool = False
    is_lost: bool = False  # it is the face of a card that was mixed with others after it was named
    has_own_line: bool = True  # it arises in a statement, which has a line at run time

    @property
    def is_face(self) -> bool:
        return self.origin == "face" or (isinstance(self.origin, tuple) and "face" in self.origin)


class Taint(NamedTuple):
    """What a value may depend on and, if it is a card or cards, what reading a face would add."""

    value: frozenset[Label] = frozenset()
    face: frozenset[Label] = frozenset()

    def part(self, part: Part) -> frozenset[Label]:
        return self.value if part == "value" else self.face


CLEAN = Taint()


def joined(taints: Iterable[Taint]) -> Taint:
    found = CLEAN
    for each in taints:
        if each is not CLEAN:
            found = Taint(found.value | each.value, found.face | each.face)
    return found


class Summary(NamedTuple):
    """What a routine does with each part of each parameter. The defaults suit one not yet read."""

    sinks: Mapping[tuple[int, Part], frozenset[Sink]] = {}
    unannounced: frozenset[tuple[int, Part]] = frozenset()
    value: frozenset[Origin] = frozenset()  # of its result
    face: frozenset[Origin] = frozenset()
    # What became of a secret in its result. It may be inlined, so its caller answers for that.
    result_sinks: frozenset[Sink] = frozenset()
    stores: bool = False  # it may change something hidden
    asks: frozenset[Line] = frozenset()  # its own lines that may lead to a decision
    fires: bool = False  # it may leave a trigger waiting
