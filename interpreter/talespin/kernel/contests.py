"""Votes and sealed bids: which answers to an `ask each` win, and what the table is told."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from talespin.kernel import decisions, narration, zones
from talespin.kernel.decisions import Answers, Label
from talespin.kernel.narration import Slot
from talespin.kernel.program import Paused
from talespin.kernel.simultaneous import NO_ARM, Held
from talespin.kernel.types import CARD, SEAT, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

Arms = Sequence[tuple[str, Type | None]]  # each arm's label, and the type of its items


def _say(state: State, parts: Sequence[str | tuple[Type, object]]) -> None:
    """Each part is text, or a value with its type."""
    if state.logs:
        template = [each if isinstance(each, str) else Slot(each[0]) for each in parts]
        values = [each[1] for each in parts if not isinstance(each, str)]
        narration.say(state, template, values, None)


def _answer(arms: Arms, held: Held) -> list[str | tuple[Type, object]]:
    """An answer in words. Its label is left out if it is the only arm and names an item."""
    assert isinstance(held.how, int)
    label, kind = arms[held.how]
    words = label.replace("_", " ")
    if kind is None:
        return [words]
    return [f"{words} ", (kind, held.item)] if arms[1:] else [(kind, held.item)]


def _voted_for(held: Held) -> object:
    """Votes for copies that are one choice count together."""
    return held.how, min([held.item, *held.alike]) if held.is_known else held.item


def supporters(state: State, answers: Sequence[Held], winner: Held) -> list[int]:
    return [each.seat for each in answers if _voted_for(each) == _voted_for(winner)]


def most_voted(state: State, answers: Sequence[Held], arms: Arms) -> list[Held]:
    """Announce the votes, and give one answer for each of the choices with the most."""
    votes = Counter[object]()
    first: dict[object, Held] = {}
    for held in (each for each in answers if each.how != NO_ARM):
        _say(state, [(SEAT, held.seat), " votes for ", *_answer(arms, held), "."])
        choice = _voted_for(held)
        votes[choice] += 1
        first.setdefault(choice, held)
    most = max(votes.values(), default=0)
    return [first[choice] for choice, count in votes.items() if count == most]


def show_bids(state: State, answers: Sequence[Held], arms: Arms) -> list[Held]:
    """Announce the bids, showing any cards, and give the answers of the seats that made one."""
    bids, is_card = [each for each in answers if each.how != NO_ARM], arms[0][1] is CARD
    for held in bids:
        if is_card:
            zones.show(state, [held.item], list(state.program.seats))
        verb = " reveals " if is_card else " chose "
        _say(state, [(SEAT, held.seat), verb, *_answer(arms, held), "."])
    return bids


def break_tie(
    state: State, tied: Sequence[Held], arms: Arms, is_vote: bool, seat: int, cause: int
) -> Paused:
    """Ask a seat which of the tied choices, or of the tied bidders, wins."""
    answers: Answers = {}
    if not is_vote:
        decisions.offer_items(state, answers, Label("prefer"), 0, [x.seat for x in tied], SEAT)
    for how, (name, kind) in enumerate(arms if is_vote else ()):
        label, items = Label(name), [each.item for each in tied if each.how == how]
        if kind is CARD:
            decisions.offer_cards(state, answers, label, how, items, seat)
        elif kind:
            decisions.offer_items(state, answers, label, how, items, kind)
        elif items:
            decisions.offer(state, answers, label.bare, (how, 0, 0))
    _say(state, ["It is a tie, which ", (SEAT, seat), " breaks."])
    return decisions.ask(state, seat, answers, "Break the tie." if state.logs else "", False, cause)


def preferred(state: State, tied: Sequence[Held], is_vote: bool) -> list[Held]:
    """The answer that `break_tie` has just settled on."""
    how, item, _ = state.answer
    return [x for x in tied if ((x.how, x.item) == (how, item) if is_vote else x.seat == item)]


def announce(state: State, winners: Sequence[Held], arms: Arms, is_vote: bool) -> None:
    for held in winners:
        if is_vote:
            _say(state, ["The vote goes to ", *_answer(arms, held), "."])
        else:
            _say(state, [(SEAT, held.seat), " wins with ", *_answer(arms, held), "."])
    if not winners:
        _say(state, ["The vote decides nothing." if is_vote else "Nobody wins."])
