"""Information-set Monte Carlo tree search.

Each iteration simulates one game, in a world dealt to fit what the seat has seen. The tree is keyed
by choices alone, so its statistics are shared by all worlds. At the root, sequential halving tries
every surviving choice in the same worlds, which removes most of the variance from comparing them.
Below it, each seat picks by UCB among the choices that the world makes available, with the rollout
policy's values as priors. Beyond the tree it plays by the rollout policy alone.

An iteration is evaluated as the phase ends, and again as each of the next two turns begins. The
first says little of what a choice leads to and the last is mostly luck; their mean beats either.

Each round at the root tries all of its choices, so a search can overrun its budget by one iteration
for each choice. It takes hundreds of iterations to overrule a prior.
"""

from __future__ import annotations

import functools
import math
import random
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from time import monotonic

from talespin.bots.evaluation import Evaluator
from talespin.bots.interface import Situation
from talespin.bots.lookahead import after, best_of, resumed
from talespin.bots.rollout_policy import RolloutPolicy
from talespin.bots.search_bot import SearchBot
from talespin.errors import SetupError
from talespin.kernel import api, search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

_DEFAULT_ITERATIONS = 30
_EXPLORATION = 0.7  # in standard deviations of the results so far
_PRIOR_VISITS = 16  # the visits that a prior counts as
_FAULTS = 3  # in one simulated turn, after which it is taken to be stuck
_TURNS = 2  # that an iteration sees begin, with an evaluation
_ROLLOUT_LENGTH = 40  # the most decisions before a simulated game is evaluated
_RANDOM_ROLLOUT_LENGTH = 200  # the same, for a ruleset with no evaluation
_SHORTLIST = 8  # choices at the root, or more if the budget allows ten iterations for each
_ITERATIONS_A_SECOND = 300  # roughly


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

    @property
    def width(self) -> int:
        """How many choices at the root this budget is enough to compare."""
        return max(_SHORTLIST, int(self.iterations or self.seconds * _ITERATIONS_A_SECOND) // 10)


@dataclass(slots=True)
class _Node:
    """The statistics of one seat's choice. `total` sums that seat's results."""

    visits: int = 0
    available: int = 0
    total: float = 0
    children: dict[tuple[str, Choice], _Node] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return self.total / self.visits


_Path = list[tuple[str, _Node]]


class IsmctsBot(SearchBot):
    def __init__(self, generator: random.Random, setting: str | None) -> None:
        super().__init__(generator)
        self.budget = Budget.parse(setting)
        self._policy: RolloutPolicy | None = None

    def best_choice(self, situation: Situation, world: State, evaluator: Evaluator) -> str:
        self._policy = self._policy or RolloutPolicy(evaluator, self.generator)
        worlds = functools.partial(self.another_world, situation)
        tree = _Search(situation, worlds, evaluator, self._policy, self.generator, self.budget)
        return tree.best(world)


@dataclass
class _Search:
    situation: Situation
    another_world: Callable[[], State]
    evaluator: Evaluator
    policy: RolloutPolicy
    generator: random.Random
    budget: Budget
    iterations: int = 0
    sum: float = 0  # of the results, for their spread
    squares: float = 0

    def __post_init__(self) -> None:
        self.started = monotonic()

    def spent(self) -> float:
        """The share of the budget that has gone."""
        if self.budget.iterations:
            return self.iterations / self.budget.iterations
        return (monotonic() - self.started) / self.budget.seconds

    def best(self, world: State) -> Choice:
        choices = self.policy.rank_choices(world)
        if self.evaluator.has_evaluation:
            del choices[self.budget.width :]
        candidates = self.generator.sample(choices, len(choices))
        roots = {choice: _Node() for choice in candidates}
        rounds = math.ceil(math.log2(len(candidates)))
        for number in range(1, rounds + 1):
            while not self.iterations or self.spent() < number / rounds:
                world = self.another_world()
                for choice in candidates:
                    self.iterate(world, choice, roots[choice])
            candidates.sort(key=lambda choice: roots[choice].mean, reverse=True)
            del candidates[math.ceil(len(candidates) / 2) :]
        return candidates[0]

    def iterate(self, world: State, choice: Choice, root: _Node) -> None:
        path = [(self.situation.seat, root)]
        checkpoints = self.play_out(world, choice, path)
        value, numbers = self.evaluator.value, self.evaluator.numbers
        results = {
            seat: fmean([value(state, numbers[seat]) for state in checkpoints])
            for seat in dict(path)
        }
        for seat, node in path:
            node.visits += 1
            node.total += results[seat]
        self.iterations += 1
        self.sum += results[self.situation.seat]
        self.squares += results[self.situation.seat] ** 2

    def play_out(self, world: State, choice: Choice, path: _Path) -> list[State]:
        """Simulate a game from this choice, and return the states at which to evaluate it."""
        if not self.evaluator.has_evaluation:
            return [self.play_on(after(world, choice) or world, path, turn=None)]
        start = world.clone()
        rest = search.stop_after_phase(start)
        checkpoints = [self.play_on(after(start, choice) or start, path, _turn(start))]
        state = resumed(checkpoints[0], rest)
        for _ in range(_TURNS):
            state = self.play_on(state, path, _turn(checkpoints[-1]))
            checkpoints.append(state)
        return checkpoints

    def play_on(self, state: State, path: _Path, turn: object) -> State:
        """Play to the end of `turn`, if given: down the tree, adding a node, then by policy."""
        faults = 0
        for _ in range(_RANDOM_ROLLOUT_LENGTH if turn is None else _ROLLOUT_LENGTH):
            decision, node = state.decision, path[-1][1]
            if not decision or faults == _FAULTS or (turn is not None and _turn(state) != turn):
                break
            if not node.visits or len(decision.choices) == 1:
                choice = self.policy.pick(state)
            else:
                choice = self.select(state, node)
                path.append((decision.seat, node.children[decision.seat, choice]))
            if later := after(state, choice):
                state = later
            else:
                faults += 1
        return state

    def select(self, state: State, node: _Node) -> Choice:
        assert state.decision
        seat, choices, options = state.decision.seat, state.decision.choices, {}
        for choice in choices:
            child = options[choice] = node.children.setdefault((seat, choice), _Node())
            child.available += 1
        if self.evaluator.has_evaluation:
            priors, prior_visits = _priors(options, self.policy.values(state)), _PRIOR_VISITS
        elif untried := [choice for choice, child in options.items() if not child.visits]:
            return self.generator.choice(untried)
        else:
            priors, prior_visits = dict.fromkeys(choices, 0.0), 0
        variance = self.squares / self.iterations - (self.sum / self.iterations) ** 2
        exploration, bounds = _EXPLORATION * math.sqrt(max(variance, 0)), {}
        for choice, prior in priors.items():
            child = options[choice]
            visits = child.visits + prior_visits
            uncertainty = math.sqrt(math.log(child.available) / visits)
            bounds[choice] = (
                child.total + prior_visits * prior
            ) / visits + exploration * uncertainty
        return best_of(choices, bounds)


def _priors(options: Mapping[Choice, _Node], values: Mapping[Choice, float]) -> dict[Choice, float]:
    """The rollout policy's values, shifted to the level of these choices' actual results."""
    known = {choice: child for choice, child in options.items() if choice in values}
    excess = sum(child.total - child.visits * values[choice] for choice, child in known.items())
    shift = excess / max(sum(child.visits for child in known.values()), 1)
    return {choice: values[choice] + shift for choice in known}


def _turn(state: State) -> object:
    """Among several players, an extra turn counts as part of the one that earned it.

    Otherwise the choice that earns it would be judged with another seat about to move.
    """
    program = state.program
    is_alone = len(program.seats) - len(program.automatic) == 1
    return api.variable(state, "turn_number" if is_alone else "active")
