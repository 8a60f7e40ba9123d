"""Building a decision's choices, and finding the one that a piece of text means.

A card is spelt by name when the deciding seat knows it and the name is not ambiguous, and by its
place otherwise. Copies in the box, or in one unordered or hidden zone, are a single choice unless
the seat can tell them apart.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from talespin import limits
from talespin.errors import IllegalChoice, did_you_mean
from talespin.kernel import narration, zones
from talespin.kernel.builtins import metered
from talespin.kernel.copies import interchangeable
from talespin.kernel.faults import Fault, spend
from talespin.kernel.program import Paused
from talespin.kernel.types import CARD, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State


class Choice(str):
    """One possible answer. It is its own text: a `label`, then perhaps a `subject`.

    A card that the seat knows is spelt by name, and any other by its place: `take p2.hand.1`.
    """

    label: str
    subject: str | None

    def __new__(cls, label: str, subject: str | None = None) -> Choice:
        choice = super().__new__(cls, label if subject is None else f"{label} {subject}")
        choice.label, choice.subject = label, subject
        return choice

    def __getnewargs__(self) -> tuple[str, str | None]:  # type: ignore[override]
        return self.label, self.subject


# An arm's function, its arguments, and the allowance of its `once a ...` if it has one.
Offered = tuple[Callable[..., Paused], tuple[Any, ...], *tuple[object, ...]]
How = int | Offered  # or the number of the ask's own arm


@dataclass(frozen=True)
class Selection:
    """An arm that takes several items, and those that the seat has picked so far."""

    how: How
    label: Label
    kind: Type
    seat: int
    items: tuple[Any, ...]
    least: int
    most: int
    sets: tuple[list[Any], ...] = ()  # if only some are allowed, those that hold all the picks
    chosen: tuple[Any, ...] = ()


Way = How | Selection  # what one choice leads to
# How to go on, the object chosen and, if that is a card, the chooser as a mask of seats.
Answer = tuple[Way, Any, int]
Answers = dict[Choice, Answer]


class Sealed(dict[Choice, Answer]):
    """One seat's answers in a simultaneous decision."""

    # Each arm's cards, where some are unseen or share a name.
    card_lists: tuple[tuple[Way, tuple[int, ...]], ...] = ()


class Decision:
    """A `seat` must pick one of `choices`. `prompt` is empty when the game keeps no log."""

    # It has no `__init__`, which would double the cost of making one.
    __slots__ = ("cards", "cause", "choices", "offered", "prompt", "seat", "secret", "viewer")
    seat: str
    choices: Sequence[Choice]
    prompt: str
    secret: bool
    cause: int
    # With `cards`, each choice is the card at the same place, and `offered` is built lazily.
    cards: list[int] | None
    viewer: int
    offered: dict[Any, Answer]

    @property
    def answers(self) -> dict[Any, Answer]:
        if self.cards and not hasattr(self, "offered"):
            pairs = zip(self.choices, self.cards, strict=True)
            self.offered = {choice: (0, card, self.viewer) for choice, card in pairs}
        return self.offered

    def narrowed(self, choices: Sequence[Choice]) -> Decision:
        """The same question with only these choices."""
        fewer, answers = copy.copy(self), self.answers
        fewer.choices, fewer.cards = tuple(choices), None
        fewer.offered = type(answers)((choice, answers[choice]) for choice in choices)
        return fewer

    def __repr__(self) -> str:
        return f"Decision({self.seat}: {', '.join(self.choices)})"


class Label(dict[Any, Choice]):
    """A cache of the choices with one label, by subject."""

    __slots__ = ("bare", "by_face", "label")

    def __init__(self, label: str) -> None:
        self.label = label
        self.bare = Choice(label)
        self.by_face: list[Choice] = []  # filled when it first offers a card

    def __missing__(self, subject: str) -> Choice:
        choice = self[subject] = Choice(self.label, subject)
        return choice


def offer(state: State, answers: Answers, choice: Choice, answer: Answer) -> None:
    """Add a choice. If a different arm already has its text, number this one."""
    if answers.setdefault(choice, answer) is answer:
        return
    spelt, copies = choice, 1
    while spelt in answers:
        if _routine(answers[spelt]) == _routine(answer) and answers[spelt][1] == answer[1]:
            return
        spend(state, 1)
        copies += 1
        spelt = Choice(choice.label, f"{choice.subject or ''} ({copies})".lstrip())
    answers[spelt] = answer


def arm_of(answer: Answer) -> How:
    """The arm that an answer leads to, whether it takes one thing or several."""
    return answer[0].how if isinstance(answer[0], Selection) else answer[0]


def _routine(answer: Answer) -> object:
    how = arm_of(answer)
    return how if isinstance(how, int) else how[0]


def offer_items(
    state: State, answers: Answers, label: Label, how: Way, items: list[Any], kind: Type
) -> None:
    if len(answers) + len(items) > limits.CHOICES:
        raise _too_many()
    for item in items:
        offer(state, answers, label[narration.spell(state, item, kind)], (how, item, 0))


def _too_many() -> Fault:
    return Fault(f"this decision is past the limit of {limits.CHOICES:,} choices")


def offer_cards(
    state: State, answers: Answers, label: Label, how: Way, cards: list[int], seat: int
) -> None:
    """Add a choice for each card. It is fast if the seat knows all, and no two share a name."""
    if not (names := label.by_face):
        names = label.by_face = [Choice(label.label, name) for name in state.program.face_names]
    faces, known, viewer = state.faces, state.known, 1 << seat
    if (earlier := len(answers)) > limits.CHOICES:
        raise _too_many()
    unplaced = []
    for card in cards:
        if known[card] & viewer and (choice := names[faces[card]]) not in answers:
            answers[choice] = (how, card, viewer)
        else:
            unplaced.append(card)
    if not unplaced:
        return
    if type(answers) is Sealed:
        answers.card_lists += ((how, tuple(cards)),)
    if not _merge_copies(state, answers, label, how, unplaced, viewer):
        while len(answers) > earlier:
            answers.popitem()
        _offer_by_place(state, answers, label, how, cards, viewer)


def _merge_copies(
    state: State, answers: Answers, label: Label, how: Way, cards: list[int], viewer: int
) -> bool:
    """Whether each of these cards is interchangeable with one that already has a choice."""
    known = state.known
    for card in cards:
        if not known[card] & viewer:
            return False
        choice = label.by_face[state.faces[card]]
        other_how, other, _ = answers[choice]
        if other_how != how or not interchangeable(state, card, other, viewer):
            return False
        if known[card] & ~known[other]:  # playing the other would show that there were two
            answers[choice] = (how, card, viewer)
    return True


def _offer_by_place(
    state: State, answers: Answers, label: Label, how: Way, cards: list[int], viewer: int
) -> None:
    """Add card choices where some card is unseen, or shares its name with a different one."""
    known, where, zone_of = state.known, state.where, state.program.zones
    namesakes: dict[int, list[int]] = {}
    offered: list[int] = []
    shuffled: list[int] = []
    for card in metered(state, [*dict.fromkeys(cards)]):
        if not known[card] & viewer:
            # Last, since its place among the known cards of an unordered zone is a secret.
            (offered if zone_of[where[card]].ordered else shuffled).append(card)
            continue
        same = namesakes.setdefault(state.faces[card], [])
        if not any(interchangeable(state, card, other, viewer) for other in same):
            same.append(card)
            offered.append(card)
    for card in metered(state, offered + shuffled):
        named = known[card] & viewer and len(namesakes[state.faces[card]]) == 1
        text = narration.spell(state, card, CARD) if named else zones.address(state, card, viewer)
        offer(state, answers, label[text], (how, card, viewer))


def ask(state: State, seat: int, answers: Answers, prompt: str, secret: bool, cause: int) -> Paused:
    """Pause for the seat's answer, unless it is a seat that never decides."""
    name = state.program.deciders[seat]
    if name is None:
        if not seat:
            raise Fault("this asks `none`, which is not a seat")
        state.answer = next(iter(answers.values()))
        if isinstance(first := state.answer[0], Selection):
            items = first.sets[0] if first.sets else first.items[: first.most]
            state.answer = (first.how, list(items), state.answer[2])
        return None
    decision = state.decision = Decision()
    decision.seat = name
    decision.choices = tuple(answers)
    decision.prompt = prompt
    decision.secret = secret
    decision.cause = cause
    decision.cards = None
    decision.offered = answers
    return []


def ask_for_card(
    state: State, seat: int, label: Label, cards: list[int], prompt: str, secret: bool, cause: int
) -> Paused:
    """A fast `ask` whose one arm offers cards from one zone, each at most once.

    If the seat sees that zone and no two cards share a name, it needs no table of answers.
    """
    zone, names = state.program.zones[state.where[cards[0]]], label.by_face
    if zone.decider == seat and names:
        choices, faces = [], state.faces
        for card in cards:
            choices.append(names[faces[card]])
        if state.all_different or len({*choices}) == len(choices):
            decision = state.decision = Decision()
            decision.seat = state.program.seat_names[seat]
            decision.choices = tuple(choices)
            decision.prompt = prompt
            decision.secret = secret
            decision.cause = cause
            decision.cards = cards
            decision.viewer = zone.viewers
            return []
    answers: Answers = {}
    offer_cards(state, answers, label, 0, cards, seat)
    return ask(state, seat, answers, prompt, secret, cause)


def run_offered(state: State, how: Offered, item: Any) -> Paused:
    paused: Paused = how[0](state, *how[1], item)
    return paused


def spellings(state: State, decision: Decision, choice: Choice, all_seeing: bool) -> set[str]:
    """Every way to write a choice: as offered and, for a card, by name and by place."""
    _, card, viewer = decision.answers[choice]
    found = {str(choice)}
    if viewer:
        found.add(f"{choice.label} {zones.address(state, card, viewer)}")
        if all_seeing or state.known[card] & viewer:
            found.add(f"{choice.label} {narration.spell(state, card, CARD)}")
    return found


def matching(
    state: State,
    decision: Decision,
    text: str,
    all_seeing: bool = False,
    fold: Callable[[str], str] = str,
) -> list[Choice]:
    """The choices that the text fits, the one spelt exactly so first."""
    wanted = fold(" ".join(text.split()))
    fits = [
        choice
        for choice in decision.choices
        if wanted in map(fold, spellings(state, decision, choice, all_seeing))
    ]
    return sorted(fits, key=lambda choice: choice != text)


def identify(state: State, decision: Decision, text: object) -> Choice:
    if isinstance(text, str) and (fits := matching(state, decision, text)):
        return fits[0]
    hint = did_you_mean(str(text), decision.choices)
    raise IllegalChoice(
        f"{decision.seat} cannot choose `{text}`"
        + (hint or f"; the choices are: {', '.join(decision.choices)}")
    )
