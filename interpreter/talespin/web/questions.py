"""The seats that a served game is waiting for: one, or several in a simultaneous decision.

The game takes its answers in a fixed order. One that comes before its turn is kept here until then.

If a script fails once all the answers are in, only the last seat is asked again, even if another
seat's answer was the cause.
"""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field

from talespin.errors import IllegalChoice
from talespin.kernel import api, selections, simultaneous
from talespin.kernel.state import State
from talespin.presentation.seat_view import Data
from talespin.saves import Session
from talespin.saves.steps import offered_as

# For each seat, how many choices it had made before, and its answer.
EarlyAnswers = dict[str, tuple[int, str]]


@dataclass(eq=False)
class Question:
    seat: str
    number: int  # of the choices that the seat has made before
    state: State  # in which the seat is asked
    answer: str | None = None
    # Of several things, each pick so far and the state before it. The game gets only the whole.
    picks: list[tuple[str, State]] = field(default_factory=list)

    def pick(self, text: str) -> str | None:
        """The whole answer, if this choice completes it. Otherwise the choice is kept here."""
        choice = offered_as(self.state, text)
        if selections.is_last_pick(self.state, choice):
            return ", ".join([*(each for each, _ in self.picks), choice])
        self.picks.append((choice, self.state))
        self.state = api.step(self.state, choice)
        return None

    def start_again(self) -> None:
        if self.picks:
            self.state, self.picks = self.picks[0][1], []

    def unpick(self, index: int) -> None:
        """Drop one pick, and keep the others in their order."""
        later = [choice for choice, _ in self.picks[index + 1 :]]
        self.state, self.picks = self.picks[index][1], self.picks[:index]
        with contextlib.suppress(IllegalChoice):  # the page shows which picks are left
            for choice in later:
                self.pick(choice)


def describe_picks(decision: Data, state: State) -> None:
    """Mark the picks that complete an answer, and say whether only their order is to be chosen."""
    assert state.decision
    for choice in decision["choices"]:
        if "amount" in choice and (found := selections.of_choice(state.decision, choice["text"])):
            if selections.picks_an_item(state.decision, choice["text"]):
                choice["completes"] = selections.is_last_pick(state, choice["text"])
            if found.least == len(found.items) > 1:
                decision["is_order"] = True


class Questions(dict[str, Question]):
    """By seat, in the order in which the game takes the answers."""

    def __init__(self, session: Session, early: EarlyAnswers) -> None:
        self._session = session
        self.follow()
        for seat, (number, answer) in early.items():
            if seat in self and self[seat].number == number:
                self[seat].answer = answer

    def follow(self) -> None:
        """Catch up with the session. A question that is still open stays the same object."""
        state, before = self._session.state, dict(self)
        self.clear()
        if not state.decision:
            return
        for seat in simultaneous.waiting(state) or [state.decision.seat]:
            number = sum(step.seat == seat for step in self._session.steps)
            if seat in before and before[seat].number == number:
                self[seat] = before[seat]
            else:
                is_due = seat == state.decision.seat
                self[seat] = Question(seat, number, state if is_due else self._state_ahead(seat))

    def _state_ahead(self, seat: str) -> State:
        state = simultaneous.ahead(self._session.state, seat)
        self._session.table.narrow(state)
        return state

    def answer_of(self, seat: str) -> str | None:
        """What the seat has chosen in the simultaneous decision that is under way."""
        if seat in self:
            return self[seat].answer
        if seat not in simultaneous.answered(self._session.state):
            return None
        return next(step.choice for step in reversed(self._session.steps) if step.seat == seat)

    @property
    def due(self) -> Question | None:
        """The one whose answer the game takes next."""
        return next(iter(self.values()), None)

    @property
    def unanswered(self) -> list[Question]:
        return [each for each in self.values() if each.answer is None]

    @property
    def early(self) -> EarlyAnswers:
        return {x.seat: (x.number, x.answer) for x in self.values() if x.answer is not None}
