"""Searches for a way out of a loop of questions, whichever seats must choose it."""

from __future__ import annotations

import random
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator

from talespin import limits
from talespin.bots.lookahead import after
from talespin.errors import ScriptError
from talespin.kernel import loops, search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State

Test = Callable[[State], bool]

_SHORT = 150
_FIRST_WALKS = (_SHORT, 5000, _SHORT, _SHORT, _SHORT)  # before the slower searches
_BREADTH = 4000  # steps of the breadth-first search
_STRETCHES = (10, 100, 2000)  # for which a long walk keeps to one way of choosing


class ExitSearch:
    """Its generator has a fixed seed, and it never changes the state that it is given."""

    def __init__(self, start: State, is_out: Test, seconds: float) -> None:
        self._start, self._is_out = search.unrecorded(start), is_out
        self._generator, self._seconds = random.Random(0), seconds
        self._started = time.thread_time()
        self._has_seen_all = False

    @property
    def is_out_of_time(self) -> bool:
        return self._share_of_time() > 1

    def _share_of_time(self) -> float:
        return (time.thread_time() - self._started) / self._seconds

    def has_exit(self) -> bool:
        """Walks find most exits, and the breadth-first search one that needs an exact sequence."""
        if any(self.walks_out(length, 0.25) for length in _FIRST_WALKS):
            return True
        if self.shortest_exit(0.4) is not None:
            return True
        return not self._has_seen_all and self.walks_out(limits.BOT_DECISIONS)

    def walks_out(self, length: int, time_share: float = 1) -> bool:
        """Choose at random. A script's fault is a way out, unless a limit has stopped the loop."""
        state = self._start.clone()
        for _, cached in zip(range(length), self._answer_caches(), strict=False):
            if not state.decision or self._share_of_time() > time_share:
                return False
            choices, site = state.decision.choices, search.site(state)
            choice = cached.get(site) if cached is not None else None
            if choice is None or choice not in choices:
                choice = self._generator.choice(choices)
                if cached is not None:
                    cached[site] = choice
            search.forget_steps(state)
            try:
                state.choose(choice)
            except ScriptError as error:
                return error.diagnostics[0].code != "limit"
            if self._is_out(state):
                return True
        return False

    def _answer_caches(self) -> Iterator[dict[Hashable, Choice] | None]:
        """For each step: None to choose afresh, or else the answers to give again, by question."""
        while True:
            yield from [None] * _SHORT
            yield from [{}] * self._generator.choice(_STRETCHES)

    def shortest_exit(
        self, time_share: float = 1, with_chance: bool = False
    ) -> list[Choice] | None:
        """`with_chance`, a position that recurs is searched again, as its luck may differ."""
        seen = {loops.position_key(self._start, with_chance): self._start}
        waiting: deque[tuple[State, list[Choice]]] = deque([(self._start, [])])
        steps, is_exact = 0, True
        while waiting:
            state, path = waiting.popleft()
            for choice in state.decision.choices if state.decision else ():
                if (steps := steps + 1) > _BREADTH or self._share_of_time() > time_share:
                    return None
                if (later := after(state, choice)) is None:
                    continue
                if self._is_out(later):
                    return [*path, choice]
                is_exact = is_exact and not search.used_chance(state, later)
                if seen.setdefault(loops.position_key(later, with_chance), later) is later:
                    waiting.append((later, [*path, choice]))
        self._has_seen_all = is_exact
        return None

    def can_stay(self, length: int) -> bool:
        """Whether always taking the first choice, or always the last, stays in for so long."""
        for index in (0, -1):
            state: State | None = self._start
            for _ in range(length):
                if not (state and state.decision) or self._is_out(state):
                    break
                state = after(state, state.decision.choices[index])
            else:
                return True
        return False

    def some_states(self, count: int) -> list[State]:
        """Those of a random walk, which shows the questions that make up the loop."""
        states = [self._start]
        while len(states) < count and (decision := states[-1].decision):
            later = after(states[-1], self._generator.choice(decision.choices))
            if not (later and later.decision):
                break
            states.append(later)
        return states
