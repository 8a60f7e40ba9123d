"""The rules that a card has under `while in ZONE:`, and how an event reaches them.

Their cards may be unseen. So they are looked up from the faces at each event, and no state or frame
keeps a list of them: a view has only the rules of the cards that its seat knows, and a resampled
world has those of the faces that it was dealt.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.kernel import card_variables, copies, decisions, listeners
from talespin.kernel.faults import spend
from talespin.kernel.listeners import Listener
from talespin.kernel.program import Rule

if TYPE_CHECKING:
    from talespin.kernel.state import State

DECLINED = ("declined",)  # the result of an `instead of` that has done nothing but `proceed`
_MOVER = "moved by"  # a card variable that no script can name


class Places(NamedTuple):
    """Where every card lay at one moment."""

    where: Sequence[int]
    faceup: Sequence[bool]
    card_variables: Mapping[int, Mapping[str, Any]]


class _Found(NamedTuple):
    seat: int
    order: tuple[int, int, int]  # among the seat's: its zone, its face and its rule's number
    card: int
    rule: Rule


def places(state: State) -> Places:
    return Places(state.where[:], state.faceup[:], state.card_variables)


def note_mover(state: State, card: int, seat: int) -> None:
    """A card in a shared zone that is `in transit` works for the seat that put it there."""
    zone = state.program.zones[state.where[card]]
    if zone.spec.in_transit and not (zone.owner or card_variables.read(state, card, _MOVER, 0)):
        card_variables.write(state, card, _MOVER, seat)


def _cards_with(state: State, hook: str) -> Sequence[tuple[int, int, Rule]]:
    """Each card that has such a rule for the hook, wherever it is, with the rule's number."""
    program = state.program
    faces, by_hook = program.last_zone_rules
    if faces is not state.faces:
        by_hook = {}
        for card, face in enumerate(state.faces):
            for number, rule in enumerate(program.zone_rules.get(face, ())):
                by_hook.setdefault(rule.hook, []).append((card, number, rule))
        program.last_zone_rules = state.faces, by_hook
    found = by_hook.get(hook, ())
    spend(state, len(found) // 10)
    return found


def _works(rule: Rule, card: int, at: Places | State) -> bool:
    return (
        card < len(at.where)
        and at.where[card] in rule.zones
        and rule.faceup in (None, at.faceup[card])
    )


def _seat(state: State, card: int, at: Places | State) -> int:
    held = at.card_variables.get(card, {})
    seat: int = held.get(card_variables.CONTROLLER) or held.get(_MOVER, 0)
    return seat or state.program.zones[at.where[card]].owner


def _seat_order(state: State, hook: str) -> list[int]:
    is_circular = hook in (listeners.PRIORITY_HOOK, listeners.SWITCH_HOOK)
    return [0, *(() if is_circular else state.program.priority(state)), *state.program.seats]


def gather(state: State, hook: str) -> list[Listener]:
    """The `modify`, `forbid` or `offer` rules in force, by seat, zone and face."""
    found = [
        _Found(_seat(state, card, state), (state.where[card], state.faces[card], n), card, rule)
        for card, n, rule in _cards_with(state, hook)
        if _works(rule, card, state) and _is_on(state, card, hook)
    ]
    if len(found) > 1:
        seats = _seat_order(state, hook)
        found.sort(key=lambda x: (seats.index(x.seat), x.order, _among_copies(state, x.card)))
    return [Listener(each.rule, each.card, each.seat) for each in found]


def _is_on(state: State, card: int, hook: str) -> bool:
    """Whether a card here can switch others off is settled by the rules that work elsewhere."""
    if hook != listeners.SWITCH_HOOK:
        return not listeners.is_off(state, card)
    if hook in (outer := state.replacing):
        return False
    state.replacing = (*outer, hook)
    try:
        return not listeners.is_off(state, card)
    finally:
        state.replacing = outer


def _among_copies(state: State, card: int) -> int:
    """By place or, where places mean nothing, the copy that most seats know already."""
    slot = state.where[card]
    if state.program.zones[slot].ordered:
        return state.zones[slot].index(card) if card in state.zones[slot] else 0
    return -sum(state.known[card] >> seat & 1 for seat in state.program.seats)


def next_trigger(
    state: State,
    hook: str,
    event: tuple[Any, ...],
    now: Places,
    before: Places | None,
    subjects: Sequence[int],
    last: Listener | None,
) -> Listener | None:
    """The first `before`, `instead of` or `after` rule that applies, after the `last` that ran.

    `now` is from when the event came to these rules. `before` is from when its action began, and
    `subjects` are the cards that it was about. A listener's `ends` says how far the search has got.
    """
    found = [*_candidates(state, hook, now, before, subjects)]
    if not found:
        return None
    seats = _seat_order(state, hook) if last or len(found) > 1 else [found[0].seat]
    reached: Any = ()
    done: tuple[int, ...] = ()
    if last:
        assert isinstance(last.ends, tuple)
        order, done = last.ends
        reached = seats.index(last.you), order
    found.sort(key=lambda x: (seats.index(x.seat), x.order, _among_copies(state, x.card)))
    for seat, order, card, rule in found:
        rank = seats.index(seat), order
        if rank < reached or (rank == reached and card in done):
            continue
        if (rule, card) in state.replacing or listeners.is_off(state, card):
            continue
        if rule.test is None or rule.test(state, card, seat, (), *event):
            return Listener(
                rule, card, seat, (), (order, (*done, card) if rank == reached else (card,))
            )
    return None


def _candidates(
    state: State, hook: str, now: Places, before: Places | None, subjects: Sequence[int]
) -> Iterator[_Found]:
    """The rules that were in force `now` and still are, and those that the action itself ended."""
    for card, number, rule in _cards_with(state, hook):
        earlier = before if before and card in subjects and _works(rule, card, before) else None
        if _works(rule, card, now):
            if state.where[card] != now.where[card] or not _works(rule, card, state):
                continue
            at = now
        elif earlier:
            at = earlier
        else:
            continue
        seat = _seat(state, card, at) or (_seat(state, card, earlier) if earlier else 0)
        yield _Found(seat, (at.where[card], state.faces[card], number), card, rule)


def knows(state: State, seat: int, card: int) -> bool:
    return bool(state.known[card] >> seat & 1)


def can_offer(state: State, card: int, you: int, asked: int) -> bool:
    """A face-down card offers a choice only to its own seat, and only if that seat knows it."""
    return state.faceup[card] or (you == asked and knows(state, asked, card))


def copy_has_offered(
    state: State, answers: decisions.Answers, arm: object, card: int, asked: int
) -> bool:
    """Whether a copy that is no different from this card has already added this arm."""
    offers = (_offer_behind(how) for how, _, _ in answers.values())
    return any(
        x is arm and copies.interchangeable(state, other, card, 1 << asked) for x, other in offers
    )


def only_unseen_offers(state: State, answers: decisions.Answers, passing: int) -> bool:
    """Whether a seat is asked only because of what its face-down cards offer."""
    cards = (_offer_behind(how)[1] for how, _, _ in answers.values() if how != passing)
    return all(state.where[card] and not state.faceup[card] for card in cards)


def _offer_behind(how: object) -> tuple[object, int]:
    """The arm and the card, if a choice comes from a card's own `offer`, and else two zeros."""
    match how.how if isinstance(how, decisions.Selection) else how:
        case (arm, (int(card), _, (), *_), *_):
            return arm, card
    return 0, 0
