"""Follows a choice to the end of the effect that it begins, in one imagined game.

At each of the seat's own questions on the way, every choice that takes no card is searched. Cards
that are spent and forgotten, as in a discard, are ranked by their immediate result, and only the
best goes on. Another seat passes in a window, and otherwise takes the best of a few choices.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from talespin.bots.evaluation import Evaluator, has_won
from talespin.bots.lookahead import Line, Step, after
from talespin.errors import ScriptError
from talespin.kernel import api, search, selections
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_DEPTH = 12  # decisions in one line
_OTHERS = 4  # of those, by other seats
_REPEATS = 4  # of one question that the line branches at
_FORCED = 20  # decisions in a row that need no search
_STEPS, _ALL_STEPS = 700, 3000  # for one choice and for all, after which lines no longer branch
_WIDTH, _SAMPLE = 12, 4  # of more cards than the first, only the second are ranked


@dataclass(slots=True)
class _Node:
    state: State
    is_end: bool
    value: float | None = None


# For each card that was tried at a question: its value, and its `_outcome`.
_Ranking = dict[Choice, tuple[float, Hashable]]


class EffectSearch:
    def __init__(self, world: State, evaluator: Evaluator, generator: random.Random) -> None:
        assert world.decision
        self._start, self._evaluator, self._generator = world.clone(), evaluator, generator
        # Every choice is judged at the same moment. Otherwise the one that ends the phase would be
        # credited with all that happens next, which is still to come for the others.
        search.stop_after_phase(self._start)
        is_in_a_phase = bool(api.variable(world, "current_phase"))
        self._is_between_phases = not is_in_a_phase
        # Which card is taken seldom matters to a later effect of the same phase.
        self._is_pick = is_in_a_phase and len(search.picks(world)) == len(world.decision.choices)
        self._name = world.decision.seat
        self._seat = evaluator.numbers[self._name]
        self._rankings: dict[Hashable, _Ranking] = {}
        self._replies: dict[Hashable, Choice] = {}
        self._branching: dict[Hashable, int] = defaultdict(int)  # by question, in the current line
        self._steps = self._limit = 0
        self.met_a_way_to_win = False  # in the last line searched

    def line(self, first: Choice, then: Sequence[Choice] = ()) -> Line:
        """The best line that begins with these choices, as far as they are on offer."""
        self._limit, self.met_a_way_to_win = min(self._steps + _STEPS, _ALL_STEPS), False
        line = self._best(self._after(self._start, first), _DEPTH, _OTHERS, then)
        return line.following(Step(self._start, first))

    def _best(self, node: _Node, depth: int, others: int, given: Sequence[Choice]) -> Line:
        state = node.state
        self.met_a_way_to_win = self.met_a_way_to_win or search.may_win(state)
        if node.is_end or not depth or not state.decision:
            return Line(self._value(node), state)
        if state.decision.seat != self._name:
            if not others:
                return Line(self._value(node), state)
            return self._best(self._reply(state), depth - 1, others - 1, given).following(None)
        if given and given[0] in state.decision.choices:
            line = self._best(self._after(state, given[0]), depth - 1, others, given[1:])
            return line.following(Step(state, given[0]))
        best: Line | None = None
        if self._branching[site := search.site(state)] == _REPEATS:
            return Line(self._value(node), state)
        candidates, is_settled = self._candidates(state)
        self._branching[site] += len(candidates) > 1
        for choice, child in candidates:
            line = self._best(child or self._after(state, choice), depth - 1, others, ())
            if best is None or line.value > best.value:
                best = line.following(Step(state, choice, is_settled))
            if self._steps > self._limit or has_won(best.end, self._seat):
                break
        self._branching[site] -= len(candidates) > 1
        assert best
        return best if self._steps <= self._limit else _unsettled(best)

    def _candidates(self, state: State) -> tuple[list[tuple[Choice, _Node | None]], bool]:
        """The choices to search, and whether all of them were considered.

        The last comes first, since that is usually `pass` or `done` and should win a tie.
        """
        assert state.decision
        choices, picks = state.decision.choices, search.picks(state)
        if len(picks) < 2:
            return [(choice, None) for choice in reversed(choices)], True
        key, children, is_long = search.callers(state), {}, len(picks) > _WIDTH
        ranking = self._rankings.get(key, {})
        if not (any if is_long else all)(map(ranking.__contains__, picks)):
            tried = self._generator.sample(picks, _SAMPLE) if is_long else picks
            children = {choice: self._after(state, choice) for choice in tried}
            ranking = self._rankings[key] = {
                choice: (self._value(child), _outcome(state, choice, child, key))
                for choice, child in children.items()
            }
        best: dict[Hashable, Choice] = {}
        for choice in filter(ranking.__contains__, reversed(picks)):
            value, outcome = ranking[choice]
            if outcome not in best or value > ranking[best[outcome]][0]:
                best[outcome] = choice
        kept = {*choices}.difference(picks).union(best.values())
        return [(x, children.get(x)) for x in reversed(choices) if x in kept], not is_long

    def _reply(self, state: State) -> _Node:
        """Another seat's cards are only imagined, so one choice of each label is tried."""
        assert state.decision
        choices, key = state.decision.choices, (state.decision.seat, search.site(state))
        if (known := self._replies.get(key)) in choices:
            assert known
            return self._after(state, known)
        tried = {choice.label: choice for choice in choices}.values()
        children = {choice: self._after(state, choice) for choice in reversed(tried)}
        best, seat = next(iter(children)), self._evaluator.numbers[state.decision.seat]
        if len(children) > 1:
            best = max(children, key=lambda x: self._evaluator.value(children[x].state, seat))
        self._replies[key] = best
        return children[best]

    def _after(self, before: State, choice: Choice) -> _Node:
        """Make a choice, and those after it that need no search. A fault changes nothing."""
        state = before.clone()
        for _ in range(_FORCED):
            self._steps += 1
            try:
                state.choose(choice)
            except ScriptError:
                return _Node(before, True)
            decision = state.decision
            if decision is None or search.has_returned_to(self._start, state):
                break
            if self._is_between_phases and api.variable(state, "current_phase"):
                break
            if self._is_pick and search.has_moved_on(self._start, state):
                break
            is_ours = decision.seat == self._name
            if len(decision.choices) > 1 and (is_ours or not search.can_pass(state)):
                is_effect = is_ours and (decision.cause or selections.is_unfinished(state))
                return _Node(state, not is_effect and self._evaluator.suffices(state, self._seat))
            if (
                len(decision.choices) == 1
                and not decision.cause
                and self._evaluator.suffices(state, self._seat)
            ):
                break
            choice = decision.choices[-1]
        return _Node(state, True)

    def _value(self, node: _Node) -> float:
        if node.value is None:
            state = node.state
            if state.decision and selections.is_unfinished(state):
                state = after(state, state.decision.choices[-1], finished=True) or state
            node.value = self._evaluator.value(state, self._seat)
        return node.value


def _outcome(state: State, choice: Choice, child: _Node, key: Hashable) -> Hashable:
    """A key that is shared by the picks of which only the best need be searched."""
    if child.is_end:
        return None
    following = search.callers(child.state)
    if following == key or selections.is_unfinished(child.state):
        return following
    card = api.offered_card(state, choice)
    is_spent = api.Card(state, card).zone != api.Card(child.state, card).zone
    return following if is_spent and not search.refers_to(child.state, card) else choice


def _unsettled(line: Line) -> Line:
    first, *rest = line.steps
    return line._replace(steps=(first and first._replace(is_settled=False), *rest))
