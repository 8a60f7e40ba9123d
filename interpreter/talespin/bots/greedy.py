"""The bot that tries each choice, follows it a little way, and takes the best."""

from __future__ import annotations

import random

from talespin.bots.interface import Situation
from talespin.bots.judging import Judge
from talespin.bots.lookahead import Instinct, Patience, after, read, stop_with_the_phase
from talespin.errors import SetupError
from talespin.kernel.state import State

_QUESTIONS, _DECISIONS = 2, 8  # the most that are played out after the choice itself
# With no evaluation, only the end of a game says much: these many decisions are shared out among
# random games, each of a limited length.
_BLIND_DECISIONS, _BLIND_LENGTH, _BLIND_WORLDS = 2000, 200, 40


class GreedyBot:
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        if setting is not None:
            raise SetupError(f"the bot `greedy` takes no setting, so leave out `:{setting}`")
        self.generator = generator
        self._patience = Patience()
        self._judge: Judge | None = None

    def choose(self, situation: Situation) -> str:
        choices = situation.choices
        if len(choices) == 1:
            return choices[0]
        world = situation.resample(self.generator.getrandbits(64))
        if self._patience.exhausted(world):
            return self.generator.choice(choices)
        judge = self._judge = self._judge or Judge(world.program)
        if judge.has_evaluation:
            worths = self._by_evaluation(world, judge, situation)
        else:
            worths = self._by_random_games(judge, situation)
        best = max(worths)
        return self.generator.choice([c for c, w in zip(choices, worths, strict=True) if w == best])

    def _by_evaluation(self, world: State, judge: Judge, situation: Situation) -> list[float]:
        seat = judge.numbers[situation.seat]
        stop_with_the_phase(world)
        instinct = Instinct(judge, self.generator)
        return [judge.worth(_follow(world, choice, instinct), seat) for choice in situation.choices]

    def _by_random_games(self, judge: Judge, situation: Situation) -> list[float]:
        seat, totals = judge.numbers[situation.seat], [0.0] * len(situation.choices)
        instinct, spent = Instinct(judge, self.generator), 0
        for _ in range(_BLIND_WORLDS):
            world = situation.resample(self.generator.getrandbits(64))
            for index, choice in enumerate(situation.choices):
                state = after(world, choice) or world
                for _ in range(_BLIND_LENGTH):
                    if not state.decision:
                        break
                    state = after(state, instinct.pick(state)) or state
                    spent += 1
                totals[index] += judge.worth(state, seat)
            if spent > _BLIND_DECISIONS:
                break
        return totals


def _follow(world: State, choice: str, instinct: Instinct) -> State:
    """Make a choice, and then the first decisions that it brings with it, whoever makes them."""
    state, asker, questions = after(world, choice) or world, None, 0
    for _ in range(_DECISIONS):
        if not state.decision or _back_at(world, state):
            break
        # A question that is asked several times running, as for a price of three cards, is one.
        questions += state.frames[-1][0] is not asker
        if questions > _QUESTIONS:
            break
        asker = state.frames[-1][0]
        state = after(state, instinct.pick(state)) or state
    return state


def _back_at(start: State, state: State) -> bool:
    """Whether the question now is the one at the start, or comes from a routine that led to it."""
    depth = len(state.frames) - 1
    if depth >= len(start.frames) or read(state, "current_window"):
        return False
    (function, now), (first_function, then) = state.frames[depth], start.frames[depth]
    if function is not first_function or state.frames[:depth] != start.frames[:depth]:
        return False
    info = state.program.routines.get(function.__code__)
    if info is None or depth < len(start.frames) - 1:
        return True
    pause = slice(info.resume_index, info.resume_index + 1)
    return now[pause] == then[pause]
