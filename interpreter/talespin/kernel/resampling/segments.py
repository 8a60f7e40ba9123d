"""The true game in segments, each from one decision that a seat observed to the next."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from talespin.kernel import history
from talespin.kernel.fingerprint import contents
from talespin.kernel.resampling import holders, observations
from talespin.kernel.resampling.transcript import PlayedStep, WatchedVariables

if TYPE_CHECKING:
    from talespin.kernel.state import State


class Segment(NamedTuple):
    before: PlayedStep
    steps: Sequence[PlayedStep]
    is_recent: bool  # some routine has held a secret ever since it ended

    def observation(self, seat: int) -> observations.Observation:
        return self._observed(seat)[0]

    def variables_used(self, seat: int) -> set[int]:
        """The slots that its steps, or the seat's view at its end, read or wrote."""
        return self._observed(seat)[1]

    def _observed(self, seat: int) -> tuple[observations.Observation, set[int]]:
        last = self.steps[-1]
        if seat not in last.cache:
            state, used = (
                last.state.clone(),
                {n for each in self.steps for n in each.variables_used},
            )
            state.variables = WatchedVariables(state.variables, used)
            last.cache[seat] = observations.observe(state, seat, self.before.state), used
        found: tuple[observations.Observation, set[int]] = last.cache[seat]
        return found


def split(steps: Sequence[PlayedStep], seat: int) -> list[Segment]:
    """The segments that follow the first of these steps."""
    ends = [n for n, x in enumerate(steps) if not n or observations.is_observed(x.state, seat)]
    found, is_recent = [], True
    for first, last in reversed([*itertools.pairwise(ends)]):
        is_recent = is_recent and holders.is_paused_on_a_secret(steps[last].state)
        found.append(Segment(steps[first], steps[first + 1 : last + 1], is_recent))
    return found[::-1]


def unaffected(state: State, segments: Sequence[Segment], seat: int) -> Sequence[Segment]:
    """The first few that are sure to go from this state just as they did in the true game.

    That is so while the two differ only in variables that nothing uses, and nothing is drawn.
    """
    true = segments[0].before.state
    if contents(state) != contents(true):
        return ()
    different = _different_variables(state, true)

    def is_unaffected(segment: Segment) -> bool:
        hidden = [step.is_hidden for step in segment.steps]
        hidden += [each.is_hidden for step in segment.steps for each in step.outcomes]
        if callable(segment.steps[0].action) or any(
            each.given(segment.is_recent) for each in hidden
        ):
            return False
        return not different or different.isdisjoint(segment.variables_used(seat))

    return [*itertools.takewhile(is_unaffected, segments)]


def after(state: State, skipped: Sequence[Segment]) -> State:
    """The state that some `unaffected` segments lead to, without playing them."""
    end = skipped[-1].steps[-1].state.clone()
    end.random, end.history = state.random, state.history
    for slot in _different_variables(state, skipped[0].before.state):
        end.variables[slot] = state.variables[slot]
    for step in (each for segment in skipped for each in segment.steps):
        history.add(end, step.action, tuple(each.value for each in step.outcomes))
    return end


def _different_variables(one: State, other: State) -> set[int]:
    pairs = zip(one.variables, other.variables, strict=True)
    return {slot for slot, (ours, theirs) in enumerate(pairs) if ours != theirs}
