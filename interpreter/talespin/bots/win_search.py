"""Looks for a way to win in this turn, whatever the other seats answer, in one imagined game.

It needs no evaluation, so it finds a win that lies behind costs or behind choices that look alike.
It first tries every choice for as long as the question comes from a script that may win. Then it
goes on past that effect, with only the choices that take no card.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin.bots.evaluation import WIN, Evaluator, has_won
from talespin.bots.lookahead import Line, Step, after
from talespin.kernel import api, search, selections
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

# Each pass: the seat's own choices in a line, whether it goes past the effect, and its steps.
_PASSES = (
    (2, False, 2000),
    (4, False, 8000),
    (8, False, 2000),
    (2, True, 300),
    (4, True, 1600),
    (6, True, 3000),
)
_LENGTH = 24  # decisions in a line, of any seat
_REPLIES = 12  # another seat's choices that must all lose


class WinSearch:
    def __init__(self, world: State, evaluator: Evaluator, effort: float = 1) -> None:
        """`effort` is the share of the usual steps that it may take."""
        assert world.decision
        self._start, self._evaluator, self._name = world, evaluator, world.decision.seat
        self._seat, self._active = evaluator.numbers[self._name], api.variable(world, "active")
        self._limit, self._goes_on, self._was_cut_short = 0, False, False
        self._effort, self.steps = effort, 0

    def line(self, firsts: Sequence[Choice], then: Sequence[Choice] = ()) -> Line | None:
        """A line that wins. It begins with one of `firsts`, and goes on with `then` if it can."""
        finished = set()  # the kinds of pass that have tried everything
        for depth, self._goes_on, steps in _PASSES:
            if self._goes_on in finished or (self._goes_on and not self._evaluator.has_evaluation):
                continue
            self._limit, self._was_cut_short = self.steps + int(steps * self._effort), False
            if line := self._any(self._start, firsts, depth, _LENGTH, then, _PickSet()):
                return line
            if not self._was_cut_short or self.steps > self._limit:
                finished.add(self._goes_on)
        return None

    def _search(
        self, state: State, depth: int, length: int, given: Sequence[Choice], picked: _PickSet
    ) -> Line | None:
        if not (decision := state.decision):
            return Line(WIN, state) if has_won(state, self._seat) else None
        if not length or api.variable(state, "active") != self._active:
            return None
        choices, is_ours = decision.choices, decision.seat == self._name
        if len(choices) == 1 or (not is_ours and search.can_pass(state)):
            later = self._after(state, choices[-1])
            return self._search(later, depth, length - 1, given, picked) if later else None
        if is_ours and given and given[0] in choices:
            return self._any(state, given[:1], depth + 1, length, given[1:], _PickSet())
        if self._evaluator.has_evaluation and not search.may_win(state):
            if not self._goes_on or self._evaluator.suffices(state, self._seat):
                return None
            picks = {*search.picks(state)}
            choices = [choice for choice in choices if choice not in picks] or choices[-1:]
        if is_ours:
            return self._any(state, choices, depth + (len(choices) == 1), length, (), picked)
        line = None
        for choice in choices[-_REPLIES:]:
            later = self._after(state, choice)
            if not (later and (line := self._search(later, depth, length - 1, given, _PickSet()))):
                return None
        return line and line.following(None)

    def _any(
        self,
        state: State,
        choices: Sequence[Choice],
        depth: int,
        length: int,
        given: Sequence[Choice],
        picked: _PickSet,
    ) -> Line | None:
        if not depth:
            self._was_cut_short = True
            return None
        for choice in choices:
            if not (later := self._after(state, choice)):
                continue
            if (onward := picked.extended(state, choice, later)) is None:
                continue
            # The picks of one set count as one choice.
            line = self._search(later, depth - (not onward.picks), length - 1, given, onward)
            if line:
                return line.following(Step(state, choice))
        return None

    def _after(self, state: State, choice: Choice) -> State | None:
        if self.steps > self._limit:
            return None
        self.steps += 1
        return after(state, choice)


class _PickSet:
    """Picks whose order does not matter, such as three discards, and the sets tried so far."""

    def __init__(
        self, picks: frozenset[object] = frozenset(), tried: set[object] | None = None
    ) -> None:
        self.picks, self._tried = picks, set() if tried is None else tried

    def extended(self, state: State, choice: Choice, later: State) -> _PickSet | None:
        """The set after this choice, which is empty if it ends there. None if it has been tried."""
        card = api.offered_card(state, choice)
        zone = api.Card(later, card).zone
        is_put_away = zone != api.Card(state, card).zone and not state.program.zones[zone].ordered
        is_selected = selections.is_unfinished(later) or selections.is_unfinished(state)
        if not (is_selected or is_put_away):
            return _PickSet()
        picks = self.picks | {(choice.label, card or choice)}
        if picks in self._tried and picks != self.picks:
            return None
        self._tried.add(picks)
        goes_on = selections.is_unfinished(later) or (
            later.decision and search.callers(later) == search.callers(state)
        )
        return _PickSet(picks, self._tried) if goes_on else _PickSet()
