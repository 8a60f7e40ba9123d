"""Keeps a game from going on for ever while no person is asked to choose.

When a question keeps coming in one turn, or a great many turns pass, it searches ahead for a way
out. If there is none, the game stops with an error at the question's line. If there is one that
the bots keep ignoring, they are made to take it. A person may stay in a loop for as long as they
like.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable

from talespin import limits
from talespin.bots.exits import ExitSearch
from talespin.errors import NoConsistentWorld, ScriptError
from talespin.kernel import api, loops, search
from talespin.kernel.decisions import Choice
from talespin.kernel.state import State
from talespin.loading import files

_REPEATS = 12  # of one question in one turn, before the first search for a way out
_TURNS, _TURNS_OF_WAITING = 2000, 200  # likewise: among bots alone, and with a person left waiting
_PATIENCE = 300  # repeats, before bots are led out of a loop
_ENDING_PATIENCE = 3000  # the same, where leaving the loop ends the game
_GROWTH = 4  # of each of those, after a search that changed nothing
_SHOWN = 40  # decisions of a loop, among which its line is chosen


class LoopGuard:
    """Call `check` at each decision that is answered without a person, and `reset` at any other."""

    def __init__(
        self, people: Collection[str] = (), notify: Callable[[str], object] = lambda _: None
    ) -> None:
        self._people, self._notify = people, notify
        self.reset()

    def reset(self) -> None:
        self._decisions = self._turns = 0
        self._next_turns = _TURNS_OF_WAITING if self._people else _TURNS
        self._begin_turn(None)

    def _begin_turn(self, turn: object) -> None:
        self._turn = turn
        self._repeats: Counter[Hashable] = Counter()
        self._next_check: dict[Hashable, int] = {}
        self._next_lead = _PATIENCE
        self._exit: list[Choice] = []

    def check(self, state: State) -> Choice | None:
        """Raise a `ScriptError` if the game cannot end or come back to a person.

        Where there is a way out that the bots have long ignored, the result is its next choice.
        """
        if self._decisions >= limits.BOT_DECISIONS:
            message = f"the game had not ended after {limits.BOT_DECISIONS:,} decisions"
            raise _error(ExitSearch(state, self._is_free, limits.LOOP_SECONDS), message)
        self._decisions += 1
        if (turn := api.variable(state, "turn_number")) != self._turn:
            self._begin_turn(turn)
            self._turns += 1
            if self._turns >= self._next_turns:
                self._check_turns(state)
        site = search.site(state)
        repeats = self._repeats[site] = self._repeats[site] + 1
        if repeats >= self._next_check.get(site, _REPEATS):
            self._check_questions(state)
            self._next_check[site] = _GROWTH * repeats
        return self._lead_out(state, repeats) if repeats >= self._next_lead or self._exit else None

    def _is_free(self, state: State) -> bool:
        """Whether the game is over, or a person has something to decide."""
        decision = state.decision
        return not decision or (decision.seat in self._people and len(decision.choices) > 1)

    def _is_past_turn(self, state: State) -> bool:
        return self._is_free(state) or api.variable(state, "turn_number") != self._turn

    def _check_questions(self, state: State) -> None:
        exits = ExitSearch(state, self._is_past_turn, limits.LOOP_SECONDS)
        if not exits.has_exit():
            raise _error(
                exits,
                "this never ends: the question is asked again and again, and no choice was found "
                "that leads out of the loop; is a `break` missing?",
            )

    def _check_turns(self, state: State) -> None:
        """A game may be long and slow, so running out of time proves nothing here."""
        exits = ExitSearch(state, self._is_free, 2 * limits.LOOP_SECONDS)
        if not exits.has_exit() and not exits.is_out_of_time:
            person = ", or that lets a person choose" if self._people else ""
            message = f"turn follows turn, and no choice was found that ends the game{person}"
            raise _error(exits, f"this never ends: {message}")
        self._next_turns *= _GROWTH

    def _lead_out(self, state: State, repeats: int) -> Choice | None:
        assert state.decision
        if not (self._exit and self._exit[0] in state.decision.choices):
            self._exit = self._find_exit(state, repeats) if repeats >= self._next_lead else []
        if self._exit:
            self._notify(
                "The computer kept going round a loop, so it was made to take the way out."
            )
            return self._exit.pop(0)
        if repeats >= self._next_lead:
            self._next_lead = 2 * repeats
        return None

    def _find_exit(self, state: State, repeats: int) -> list[Choice]:
        """It searches an imagined game, so that the choices give no secret away."""
        assert state.decision
        looping = {site for site, count in self._repeats.items() if count >= _REPEATS}

        def leaves(later: State) -> bool:
            return self._is_past_turn(later) and (not later.over or repeats >= _ENDING_PATIENCE)

        def is_out(later: State) -> bool:
            if self._is_past_turn(later) or search.site(later) in looping:
                return leaves(later)
            return ExitSearch(later, leaves, limits.LOOP_SECONDS).walks_out(_PATIENCE)

        try:
            world = search.sample_world(state, state.decision.seat, self._decisions)
        except NoConsistentWorld:
            return []
        exits = ExitSearch(world, is_out, limits.LOOP_SECONDS)
        path = exits.shortest_exit(0.5) or exits.shortest_exit(with_chance=True)
        return path if path and exits.can_stay(2 * len(path) + _REPEATS) else []


class EndlessGame(ScriptError):
    """A game that would never end."""


def _error(exits: ExitSearch, message: str) -> EndlessGame:
    shipped = files.shipped_script_prefixes()
    found = loops.error(exits.some_states(_SHOWN), message, lambda x: not x.startswith(shipped))
    return EndlessGame(*found.diagnostics)
