"""The value of a position to a seat: the ruleset's `evaluation`, or else its `score`.

With no `evaluation`, both searching bots play imagined games at random before they judge. That
suits only short games. rulesets/standard/evaluation.tale says how to write one.
"""

from __future__ import annotations

from collections.abc import Callable

from talespin.errors import SetupError
from talespin.kernel import api, search
from talespin.kernel.program import Program
from talespin.kernel.state import State
from talespin.kernel.types import FLAG, NUMBER, SEAT, Type

WIN = 1000  # added to the evaluation of a seat that has won, and taken from one that has lost
EFFECT = 10  # credited for each lasting or delayed effect of a seat's, which no script can count
_MOST_SAMPLES = 100


class Evaluator:
    def __init__(self, program: Program) -> None:
        self._evaluation = _declared(program, "evaluation", [SEAT], NUMBER)
        self._suffices = _declared(program, "evaluation_suffices", [SEAT], FLAG)
        self._samples = _declared(program, "evaluation_samples", [], NUMBER)
        self.has_evaluation = self._evaluation is not None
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
        return points + EFFECT * search.count_effects(state, seat)

    def suffices(self, state: State, seat: int) -> bool:
        """Whether the seat's evaluation already estimates what the seats will do next."""
        return bool(self._suffices and api.call(state, self._suffices, seat))

    def samples(self, state: State) -> int:
        """The number of imagined games that the ruleset wants this decision to be tried in."""
        return min(max(api.call(state, self._samples), 1), _MOST_SAMPLES) if self._samples else 1

    def _lead(self, state: State, seat: int) -> float:
        """The seat's score, less the average of the seats that are against it."""
        rivals = [other for other in self._seats if not api.call(state, self._allied, seat, other)]
        theirs: int = sum(api.call(state, self._score, other) for other in rivals)
        ours: int = api.call(state, self._score, seat)
        return ours - theirs / max(len(rivals), 1)


def has_won(state: State, seat: int) -> bool:
    return _result(state, seat) > 0


def _declared(
    program: Program, name: str, parameters: list[Type], result: Type
) -> Callable[..., int] | None:
    if (entry := program.values.get(name)) is None:
        return None
    if ([each.type for each in entry.parameters], entry.result) != (parameters, result):
        head = f"{name}{'(who: Seat)' * len(parameters)} -> {result}"
        raise SetupError(f"the bots judge by the value `{name}`, so declare it as `value {head}`")
    return entry.function


def _result(state: State, seat: int) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that is not over."""
    winners = state.over and state.winners
    return 0 if not winners else 1 if state.program.seat_names[seat] in winners else -1
