"""The bot that follows each choice to the end of its effect, and takes the best.

It tries each choice in one imagined game, and looks no further than the end of the phase. Near a
script that can win the game, it also searches for a forced win. It tries a win again in other
imagined games, so that a win by chance does not pass for a forced one. It then keeps to the line
that it found for as long as it sees what it imagined.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Sequence
from statistics import fmean

from talespin.bots.effect_search import EffectSearch
from talespin.bots.evaluation import Evaluator, has_won
from talespin.bots.interface import Situation, refuse_setting
from talespin.bots.lookahead import Line, Step, after
from talespin.bots.search_bot import SearchBot
from talespin.bots.win_search import WinSearch
from talespin.kernel import api, search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_CHECKS = 6  # further worlds in which a win is tried, since it may have been luck
_MISSES = 1  # of those in which a win may fail and still be played for
_ATTEMPTS = 3  # at finding a win that passes those checks
# A search for a win that fails after this many steps gets half as many the next time.
_SLOW, _LEAST_EFFORT = 3000, 1 / 16
# With no evaluation, only the end of a game says much: these many decisions are shared out among
# random games, each of a limited length.
_RANDOM_DECISIONS, _RANDOM_LENGTH, _RANDOM_WORLDS = 2000, 200, 40


class GreedyBot(SearchBot):
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        refuse_setting("greedy", setting)
        super().__init__(generator)
        # The decisions that it expects next, each with its answer unless that needs a search.
        self._plan: list[tuple[State, Choice | None]] = []
        self._effort: dict[Hashable, float] = {}  # by question

    def choose(self, situation: Situation) -> str:
        if self._plan and len(situation.choices) > 1:
            world, choice = self._plan.pop(0)
            if situation.looks_like(world):
                return choice or self.search(situation, world)
            self._plan = []
        return super().choose(situation)

    def best_choice(self, situation: Situation, world: State, evaluator: Evaluator) -> str:
        self._plan = []
        if evaluator.has_evaluation:
            return self._by_evaluation(situation, world, evaluator)
        wins, choices = list[Line](), [*situation.choices]
        while choices and (line := self._forced_win(situation, world, evaluator, choices)):
            wins.append(line)
            del choices[: choices.index(_first(line).choice) + 1]
        choices = [_first(line).choice for line in wins] or [*situation.choices]
        if len(choices) == 1:
            return self._follow(wins[0])
        return choices[self._best_of(self._by_random_games(situation, evaluator, choices))]

    def _by_evaluation(self, situation: Situation, world: State, evaluator: Evaluator) -> Choice:
        seat, choices = evaluator.numbers[situation.seat], situation.choices
        tree, lines, promising = EffectSearch(world, evaluator, self.generator), [], []
        for choice in choices:
            line = tree.line(choice)
            if has_won(line.end, seat):
                results = self._in_other_worlds(situation, evaluator, line)
                if all(has_won(each.end, seat) for each in results):
                    return self._follow(line)
                line = line._replace(value=fmean(each.value for each in [line, *results]))
            lines.append(line)
            if tree.met_a_way_to_win:
                promising.append(choice)
        if firsts := _might_win(world, lines, promising, evaluator):
            fresh = self.another_world(situation)
            if win := self._forced_win(situation, fresh, evaluator, firsts):
                return self._follow(win)
        values = [line.value for line in lines]
        if (samples := evaluator.samples(world)) == 1:
            return self._follow(lines[self._best_of(values)])
        for _ in range(samples - 1):
            tree = EffectSearch(self.another_world(situation), evaluator, self.generator)
            values = [x + tree.line(each).value for x, each in zip(values, choices, strict=True)]
        return choices[self._best_of(values)]

    def _best_of(self, values: Sequence[float]) -> int:
        best = max(values)
        return self.generator.choice([n for n, value in enumerate(values) if value == best])

    def _follow(self, line: Line) -> Choice:
        """Keep the rest of the line as the plan, and give its first choice."""
        first, *rest = steps = line.certain_steps()
        self._plan = [(step.state, step.choice if step.is_settled else None) for step in rest]
        is_certain = len(steps) == len(line.steps) and not search.used_chance(first.state, line.end)
        if is_certain and line.end.decision and line.end is not steps[-1].state:
            self._plan.append((line.end, None))
        return first.choice

    def _in_other_worlds(
        self, situation: Situation, evaluator: Evaluator, line: Line
    ) -> list[Line]:
        first, *then = line.commitment(evaluator.numbers[situation.seat])
        worlds = (self.another_world(situation) for _ in range(_CHECKS))
        return [EffectSearch(each, evaluator, self.generator).line(first, then) for each in worlds]

    def _forced_win(
        self, situation: Situation, world: State, evaluator: Evaluator, firsts: Sequence[Choice]
    ) -> Line | None:
        """A win that does not depend on the world in which it was found."""
        site = search.site(world)
        for _ in range(_ATTEMPTS):
            tree = WinSearch(world, evaluator, effort := self._effort.get(site, 1))
            if (line := tree.line(firsts)) is None:
                if tree.steps > _SLOW * effort:
                    self._effort[site] = max(effort / 2, _LEAST_EFFORT)
                break
            (first, *then), misses = line.commitment(evaluator.numbers[situation.seat]), 0
            for _ in range(_CHECKS):
                world = self.another_world(situation)
                misses += WinSearch(world, evaluator, effort).line([first], then) is None
                if misses > _MISSES:
                    break
            else:
                return line
        return None

    def _by_random_games(
        self, situation: Situation, evaluator: Evaluator, choices: Sequence[Choice]
    ) -> list[float]:
        seat, totals, spent = evaluator.numbers[situation.seat], [0.0] * len(choices), 0
        for _ in range(_RANDOM_WORLDS):
            world = self.another_world(situation)
            for index, choice in enumerate(choices):
                state = after(world, choice) or world
                for _ in range(_RANDOM_LENGTH):
                    if not state.decision:
                        break
                    state = after(state, self.generator.choice(state.decision.choices)) or state
                    spent += 1
                totals[index] += evaluator.value(state, seat)
            if spent > _RANDOM_DECISIONS:
                break
        return totals


def _first(line: Line) -> Step:
    assert line.steps[0]
    return line.steps[0]


def _might_win(
    world: State, lines: Sequence[Line], promising: Sequence[Choice], evaluator: Evaluator
) -> list[Choice]:
    """The choices that are worth a search for a win, which is slow.

    Those are the ones that involve a script that may win, and plain options that change so little
    that only a later choice can tell them apart.
    """
    choices, picks = [_first(line).choice for line in lines], search.picks(world)
    if search.may_win(world):
        return choices
    found = [*promising]
    if world.program.endings.cards:
        cards = ((choice, api.offered_card(world, choice)) for choice in picks)
        found += [choice for choice, card in cards if card and search.may_win(world, card)]
    if len(choices) - len(picks) > 1:
        plain = [
            choice
            for choice, line in zip(choices, lines, strict=True)
            if choice not in picks and _is_quiet(line, evaluator)
        ]
        found += plain if len(plain) > 1 else []
    return [*dict.fromkeys(found)]


def _is_quiet(line: Line, evaluator: Evaluator) -> bool:
    """Whether the line moves no card, and leaves nothing to chance or to another seat."""
    start, end = _first(line).state, line.end
    assert start.decision
    if None in line.steps or search.used_chance(start, end) or search.moved_a_card(start, end):
        return False
    return not evaluator.suffices(end, evaluator.numbers[start.decision.seat])
