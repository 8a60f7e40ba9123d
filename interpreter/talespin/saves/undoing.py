"""What an undo takes back, and whether anyone learnt something from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from talespin.kernel import api, selections, simultaneous
from talespin.kernel.narration import listing
from talespin.kernel.state import State
from talespin.saves.steps import Step


@dataclass(frozen=True)
class Undone:
    """Its text is fit to show the seat. `steps` holds the others' choices too, which is not."""

    steps: tuple[Step, ...]
    revealed: tuple[str, ...]  # such as "a card seen" and "a die rolled"

    def __str__(self) -> str:
        sentence = f"Took back `{self.steps[0].choice}`."
        if self.revealed:
            sentence += f" That takes back something revealed: {listing(self.revealed)}."
        return sentence


def revealed(states: Sequence[State], seats: Sequence[str]) -> tuple[str, ...]:
    """What these seats came to know between the first state and the last."""
    viewers = {states[0].program.seat_named(seat) for seat in seats}
    found = {
        "a card seen": any(_shows_a_card(*pair, viewers) for pair in pairwise(states)),
        "a die rolled": any(state.outcomes.rolls for state in states[1:]),
        "a random pick": any(state.outcomes.picks for state in states[1:]),
        "the other seats' choices": any(_ends_sealed_answers(*x) for x in pairwise(states)),
    }
    return tuple(what for what, happened in found.items() if happened)


def _ends_sealed_answers(state: State, after: State) -> bool:
    """Whether this is the last answer to a decision that several seats made at once."""
    if selections.is_unfinished(after):
        return False
    return len(simultaneous.waiting(state)) == 1 and bool(simultaneous.answered(state))


def _shows_a_card(before: State, after: State, viewers: set[int]) -> bool:
    # A known card can be shuffled away and drawn again within one step.
    shuffled = {name for order in after.outcomes.shuffles for name in order}
    for card in api.all_cards(before):
        then, now = api.Card(before, card), api.Card(after, card)
        for seat in filter(now.is_known_to, viewers):
            if not then.is_known_to(seat) or (then.zone != now.zone and now.face.name in shuffled):
                return True
    return False
