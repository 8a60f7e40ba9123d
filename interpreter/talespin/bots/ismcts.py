"""Information-set Monte Carlo tree search.

Each iteration plays one imagined game, in a world dealt to fit what the seat has seen. The tree is
keyed by choices alone, so its statistics are shared by all worlds. At the root, sequential halving
tries every surviving choice in the same worlds, which takes most of the luck out of comparing them.
Below it, each seat picks by UCB among the choices that the world makes available.
"""

from __future__ import annotations

import math
import random
import re
from dataclasses import dataclass, field
from time import monotonic

from talespin.bots.interface import Situation
from talespin.bots.judging import Judge
from talespin.bots.lookahead import Instinct, Patience, stop_with_the_phase
from talespin.errors import ScriptError, SetupError
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_DEFAULT_ITERATIONS = 300
_EXPLORATION = 0.7  # in standard deviations of the results so far
_INSTINCT_VISITS = 8  # a node follows instinct until it has this many visits for each choice
_ROLLOUT, _BLIND_ROLLOUT = 12, 200  # decisions in an iteration, with an evaluation and without


@dataclass(frozen=True)
class Budget:
    iterations: int = 0
    seconds: float = 0

    @classmethod
    def parse(cls, setting: str | None) -> Budget:
        if setting is None:
            return cls(iterations=_DEFAULT_ITERATIONS)
        if re.fullmatch(r"[0-9]{1,9}", setting) and int(setting):
            return cls(iterations=int(setting))
        timed = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9})(s|ms)", setting)
        if timed and float(timed[1]):
            return cls(seconds=float(timed[1]) / (1 if timed[2] == "s" else 1000))
        raise SetupError(
            f"`ismcts:{setting}` is not a budget: give a number of iterations above 0, "
            "as in `ismcts:500`, or a time, as in `ismcts:2s` or `ismcts:250ms`"
        )


@dataclass(slots=True)
class _Node:
    """One seat's choice. `total` is from that seat's side."""

    visits: int = 0
    available: int = 0
    total: float = 0
    children: dict[tuple[str, Choice], _Node] = field(default_factory=dict)


class IsmctsBot:
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        self.generator = generator
        self.budget = Budget.parse(setting)
        self._patience = Patience()

    def choose(self, situation: Situation) -> str:
        choices = situation.choices
        if len(choices) == 1:
            return choices[0]
        world = situation.resample(self.generator.getrandbits(64))
        if self._patience.exhausted(world):
            return self.generator.choice(choices)
        return _Search(situation, Judge(world.program), self.generator, self.budget).best()


class _Search:
    def __init__(
        self, situation: Situation, judge: Judge, generator: random.Random, budget: Budget
    ) -> None:
        self.situation = situation
        self.judge = judge
        self.generator = generator
        self.budget = budget
        self.instinct = Instinct(judge, generator)
        self.started = monotonic()
        self.iterations = 0
        self.sum = self.squares = 0.0  # of the results, for their spread

    def spent(self) -> float:
        """The share of the budget that has gone."""
        if self.budget.iterations:
            return self.iterations / self.budget.iterations
        return (monotonic() - self.started) / self.budget.seconds

    def best(self) -> Choice:
        alive = self.generator.sample(self.situation.choices, len(self.situation.choices))
        roots = {choice: _Node() for choice in alive}
        rounds = math.ceil(math.log2(len(alive)))
        for number in range(1, rounds + 1):
            while self.spent() < number / rounds:
                world = self.situation.resample(self.generator.getrandbits(64))
                if self.judge.has_evaluation:
                    stop_with_the_phase(world)
                for choice in alive:
                    self.iterate(world, choice, roots[choice])
            alive.sort(key=lambda choice: _mean(roots[choice]), reverse=True)
            del alive[math.ceil(len(alive) / 2) :]
        return alive[0]

    def iterate(self, world: State, choice: Choice, root: _Node) -> None:
        state, path = world.clone(), [(self.situation.seat, root)]
        try:
            state.choose(choice)
            self.play_on(state, path)
        except ScriptError:  # taken to change nothing, as in `lookahead.after`
            state = world
        worths = {seat: self.judge.worth(state, self.judge.numbers[seat]) for seat in dict(path)}
        for seat, node in path:
            node.visits += 1
            node.total += worths[seat]
        result = worths[self.situation.seat]
        self.iterations += 1
        self.sum += result
        self.squares += result * result

    def play_on(self, state: State, path: list[tuple[str, _Node]]) -> None:
        """Down the tree, adding one node to it, and then on by instinct."""
        node = path[0][1]
        for _ in range(_ROLLOUT if self.judge.has_evaluation else _BLIND_ROLLOUT):
            decision = state.decision
            if not decision:
                return
            if not node.visits or len(decision.choices) == 1:
                choice = self.instinct.pick(state)
            else:
                choice = self.select(state, node)
                node = node.children[decision.seat, choice]
                path.append((decision.seat, node))
            state.choose(choice)

    def select(self, state: State, node: _Node) -> Choice:
        assert state.decision
        seat, options = state.decision.seat, {}
        for choice in state.decision.choices:
            child = options[choice] = node.children.setdefault((seat, choice), _Node())
            child.available += 1
        if self.judge.has_evaluation and node.visits < _INSTINCT_VISITS * len(options):
            return self.instinct.pick(state)
        if untried := [choice for choice, child in options.items() if not child.visits]:
            return self.generator.choice(untried)
        variance = self.squares / self.iterations - (self.sum / self.iterations) ** 2
        reach = _EXPLORATION * math.sqrt(max(variance, 0))

        def bound(choice: Choice) -> float:
            child = options[choice]
            return _mean(child) + reach * math.sqrt(math.log(child.available) / child.visits)

        return max(options, key=bound)


def _mean(node: _Node) -> float:
    return node.total / node.visits if node.visits else -math.inf
