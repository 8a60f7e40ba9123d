"""A table's `characters`: what each seat answers in set-up, whatever the ruleset asks there.

An answer fits a choice by its subject (`Elf` fits `pick Elf`) or by its whole text, in any case.

One that set-up would never offer, or that two seats want, is an error before play starts.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin import limits
from talespin.errors import SetupError, did_you_mean
from talespin.kernel import api
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State
from talespin.loading.game import Game
from talespin.loading.names import folded

Answers = Sequence[tuple[str, str]]  # a seat, and one of its answers


def in_set_up(state: State) -> bool:
    return not api.variable(state, "turn_number")


def known_card(state: State, choice: str) -> str | None:
    """The name of the card that a choice takes, if the deciding seat knows it."""
    assert state.decision
    handle, seat = api.offered_card(state, choice), state.program.seat_named(state.decision.seat)
    card = api.Card(state, handle)
    return card.face.name if handle and card.is_known_to(seat) else None


def _named(state: State, choice: Choice) -> Choice:
    """The choice with its card named, even where it is spelt by place because of copies."""
    name = known_card(state, choice)
    return Choice(choice.label, name) if name else choice


def _fits(answer: str, choice: Choice) -> bool:
    return folded(answer) in (folded(choice), folded(choice.subject or choice))


def narrow(state: State, answers: Answers) -> Choice | None:
    """Limit a set-up decision to the seat's own answer, and return that answer.

    A seat with no answer is kept from the cards that other seats have asked for.
    """
    decision = state.decision
    if not (answers and decision and in_set_up(state)):
        return None
    mine = [answer for seat, answer in answers if seat == decision.seat]
    fitting = (c for answer in mine for c in decision.choices if _fits(answer, _named(state, c)))
    settled = next(fitting, None)
    allowed = [settled] if settled else [c for c in decision.choices if _is_free(state, c, answers)]
    if allowed:
        api.narrow(state, allowed)
    return settled


def _is_free(state: State, choice: Choice, answers: Answers) -> bool:
    """Whether enough copies would stay in the box for the seats that asked for this card."""
    card, box = api.Card(state, api.offered_card(state, choice)), state.program.zone_named["box"]
    if card.zone != box:
        return True
    program, named = state.program, _named(state, choice)
    places = [api.Card(state, copy).zone for copy in api.all_cards(state, named=card.face.name)]
    holders = {program.seat_names[program.zones[place].owner] for place in places}
    waiting = {seat for seat, answer in answers if _fits(answer, named)} - holders
    return places.count(box) > len(waiting)


def check(game: Game, answers: Answers) -> None:
    """Try set-up once, so that an answer that would never be used is refused before play."""
    if not answers:
        return
    for seat, _ in answers:
        if seat not in game.players:
            message = f"there is no player `{seat}`; the players are {', '.join(game.players)}"
            raise SetupError(message, ("characters", seat))
    offered: dict[str, list[Choice]] = {seat: [] for seat in game.players}
    made: list[tuple[str, Choice]] = []
    state = game.start(seed=0, log=False)
    while state.decision and in_set_up(state) and len(made) < limits.SET_UP_DECISIONS:
        offered[state.decision.seat] += [_named(state, each) for each in state.decision.choices]
        narrow(state, answers)
        made.append((state.decision.seat, _named(state, state.decision.choices[0])))
        state.choose(state.decision.choices[0])
    for seat, answer in answers:
        takers = [who for who, choice in made if _fits(answer, choice)]
        if seat not in takers:
            why = _why_not(game, seat, answer, offered[seat], takers)
            raise SetupError(f"{seat} cannot have `{answer}`{why}", ("characters", seat, answer))


def _why_not(game: Game, seat: str, answer: str, offered: list[Choice], takers: list[str]) -> str:
    if takers:
        return f": {takers[0]} has it"
    if not offered:
        options = (x for x in game.symbols.options if x.names_cards)
        able = [x.name for x in options if folded(answer) in map(folded, x.choices or ())]
        advice = f"; write `{able[0]}: {answer}` under `options`" if able else ""
        return f": {seat} chooses nothing in the set-up of {game.name}{advice}"
    if any(_fits(answer, choice) for choice in offered):
        return f" as well: another of {seat}'s answers settles that decision"
    names = list(dict.fromkeys(choice.subject or str(choice) for choice in offered))
    begun = [name for name in names if folded(answer) in folded(name).split()]
    if len(begun) == 1:
        return f"; did you mean `{begun[0]}`?"
    return did_you_mean(answer, names) or f"; the choices are: {', '.join(names)}"
