"""The value of a position to a seat: the ruleset's `evaluation`, or else its `score`."""

from __future__ import annotations

from talespin.errors import SetupError
from talespin.kernel import api
from talespin.kernel.program import Program
from talespin.kernel.state import State
from talespin.kernel.types import NUMBER, SEAT

WIN = 1000  # added to the evaluation of a seat that has won, and taken from one that has lost
EFFECT = 10  # credited for each lasting or delayed effect of a seat's, which no script can count


class Evaluator:
    def __init__(self, program: Program) -> None:
        entry = program.values.get("evaluation")
        if entry and ([each.type for each in entry.parameters], entry.result) != ([SEAT], NUMBER):
            raise SetupError(
                "the bots judge by the value `evaluation`, "
                "so declare it as `value evaluation(who: Seat) -> Number`"
            )
        self.has_evaluation = entry is not None
        self._evaluation = entry.function if entry else None
        self._score = program.values["score"].function
        self._allied = program.values["allied"].function
        self._seats = program.seats
        self.numbers = {name: seat for seat, name in enumerate(program.seat_names)}

    def value(self, state: State, seat: int) -> float:
        if self._evaluation is None:
            return self._lead(state, seat) or _result(state, seat)
        points: int = api.call(state, self._evaluation, seat)
        if state.over:
            return points + WIN * _result(state, seat)
        for _, owner in api.lasting_effects(state):
            if owner == seat:
                points += EFFECT
        return points

    def _lead(self, state: State, seat: int) -> float:
        """The seat's score, less the average of the seats that are against it."""
        rivals = [other for other in self._seats if not api.call(state, self._allied, seat, other)]
        theirs: int = sum(api.call(state, self._score, other) for other in rivals)
        ours: int = api.call(state, self._score, seat)
        return ours - theirs / max(len(rivals), 1)


def _result(state: State, seat: int) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that is not over."""
    winners = state.over and state.winners
    return 0 if not winners else 1 if state.program.seat_names[seat] in winners else -1
