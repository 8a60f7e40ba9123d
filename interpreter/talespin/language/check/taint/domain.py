"""The data of the taint analysis, which finds the secrets that each expression depends on.

A secret is a variable that is not public, or the face of a card that may be unseen. The analysis
is symbolic. A *term* is a number that stands for an expression once its names and values have
been expanded, so two ways to spell one seat or one card have the same term. A *fact* says that a
seat has been shown a term, or that two terms are one seat.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from talespin.kernel.types import CARD, ZONE
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.symbols import Local

Term = int
EVERYONE: Term = 0

_MOST_SECRETS = 40  # that are followed through one expression


class Fact(NamedTuple):
    kind: Literal["shown to", "same as"]
    term: Term
    seat: Term


Facts = frozenset[Fact]


class Secret(NamedTuple):
    holder: sym.Zone | sym.Variable | None  # None for a roll, a random pick or a choice
    is_face: bool  # it is the face of a card in the holder, and not the holder's value
    read: typed.Node  # where the script names the holder
    blamed: typed.Node  # where a warning belongs
    seen_by: frozenset[Term] = frozenset()
    through: frozenset[Term] = frozenset()  # a seat that is shown one of these learns nothing more
    rule: typed.Rule | None = None  # the `modify` or `forbid` that brought it in

    @property
    def source(self) -> tuple[object, bool]:
        return self.holder, self.is_face

    def given(self, facts: Iterable[Fact]) -> Secret:
        """With every seat that sees it if these facts hold."""
        seats = {x.seat for x in facts if x.kind == "shown to" and x.term in self.through}
        seats |= self.seen_by
        while more := {x.seat for x in facts if x.kind == "same as" and x.term in seats} - seats:
            seats |= more
        return self._replace(seen_by=frozenset(seats))


Secrets = tuple[Secret, ...]


class Taint(NamedTuple):
    """What is known of an expression's value."""

    term: Term
    reads: Secrets = ()  # the value depends on these
    picks: Secrets = ()  # and on these, because a `where` tests the faces of its own cards
    faces: Secrets = ()  # reading what is printed on its cards would depend on these
    seat: Term | None = None  # whose zone it is, or is in
    if_true: Facts = frozenset()
    if_false: Facts = frozenset()

    @property
    def secrets(self) -> Secrets:
        return self.reads + self.picks

    def map_secrets(self, change: Callable[[Secret], Secret]) -> Taint:
        """With a function applied to each secret."""
        if not (self.reads or self.picks or self.faces):
            return self
        reads, picks, faces = (
            each and tuple(dict.fromkeys(map(change, each)))[:_MOST_SECRETS]
            for each in (self.reads, self.picks, self.faces)
        )
        return self._replace(reads=reads, picks=picks, faces=faces)

    def given(self, facts: Facts) -> Taint:
        return self.map_secrets(lambda secret: secret.given(facts)) if facts else self

    def traced(self) -> Taint:
        """Note that each secret passes through this term, so that showing the term covers it."""
        return self.map_secrets(lambda x: x._replace(through=x.through | {self.term}))


Names = dict[Local, Taint]


def joined(term: Term, parts: Sequence[Taint]) -> Taint:
    """A value that is one of these, or is made of them all."""
    reads: Secrets = ()
    picks: Secrets = ()
    faces: Secrets = ()
    for each in parts:
        reads, picks, faces = reads + each.reads, picks + each.picks, faces + each.faces
    return Taint(term, reads, picks, faces)


def only_secrets(secrets: Secrets) -> Taint:
    """A part that only adds these secrets to a value."""
    return Taint(EVERYONE, secrets)


def same(one: Term, other: Term) -> Facts:
    return frozenset([Fact("same as", one, other), Fact("same as", other, one)])


def shown(term: Term, seat: Term = EVERYONE) -> Facts:
    return frozenset([Fact("shown to", term, seat)])


def holds_cards(node: typed.Expression) -> bool:
    return (node.type.element or node.type) in (CARD, ZONE)
