"""Plays trials. A trial is a few games from one position, with the same luck, that differ only in
which seat has the card and which a blank. Each depends on its number alone, wherever it is played.

Positions are taken at random from games between the bots. The card arrives as the seat's next turn
begins, and every other player gets a blank in the same way. Between rivals, a draw or a shared win
is split, so the results with blanks alone add up to 1 and need no game. `kernel/common_luck.py`
keeps the luck the same.

Every game is played to its end, since the bots' evaluation misjudges cards that pay late. Nor is
the evaluation used as a control variate: it follows the result too loosely to repay its time.

A card that the bots pass over is also played by force, to find its faults. Those games do not
count.
"""

from __future__ import annotations

import random
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from talespin.analysis import playing
from talespin.analysis.plans import PortableSetup, game_seed
from talespin.errors import ScriptError, SetupError
from talespin.kernel import api
from talespin.kernel.state import State
from talespin.rating.games import Context, OutOfTime, Players, TrialGame, TurnStart, Use
from talespin.rating.plans import Plan, Subject

POSITIONS = 8  # taken from each source game
_SOURCES_KEPT = 256
_FORCED_TRIALS = 16  # in the first so many, a card that the bots pass over is played all the same


@dataclass(frozen=True)
class Fault:
    message: str
    is_the_cards: bool
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Trial:
    number: int
    gain: float = 0  # the holder's result with the card, less that without, averaged over seats
    baseline: float = 0  # the result without
    largest_gain: float = 1  # that a trial of this design could show
    games: int = 0
    uses: Sequence[Use] = ()
    unsearched: int = 0  # decisions that a bot made without looking ahead
    fault: Fault | None = None


class Batch(NamedTuple):
    subject: int
    numbers: range
    seconds: float  # after which the rest of it is given up


class Played(NamedTuple):
    subject: int
    trials: list[Trial]
    seconds: float


class TrialRunner:
    """Plays the trials of one set-up."""

    def __init__(self, plan: Plan, setup: PortableSetup) -> None:
        try:
            runner = playing.GameRunner(setup, plan.seed, alternate=False)
        except ScriptError as error:
            raise SetupError(
                f"this ruleset does not accept the blanks or their dealing: {error}\n"
                "It can declare `rating_blank` and `rating_deal`, as docs/rating.md describes."
            ) from None
        self.plan, self.game, self.context = plan, runner.game, Context(runner, plan.play_choice)
        self._sources: dict[int, list[TurnStart]] = {}

    def play(self, subject: Subject, number: int) -> Trial:
        game = None
        try:
            position = self._position(subject, number)
            sides = [
                x for x in subject.sides if subject.start != "table" or x[0] == position.active
            ]
            # Between rivals the results add up to 1, so the game of blanks alone need not be
            # played. Two games then give two differences, and a quarter of the variance.
            is_known = (
                self.plan.is_constant_sum
                and [seat for seat, _ in sides] == list(self.game.program.seats)
                and all(seat == side for seat, side in sides)
            )
            usual = (
                subject.others[number % len(subject.others)] if subject.others else subject.blank
            )
            blanks = dict.fromkeys((seat for seat, _ in sides), usual)
            total, baseline, uses, unsearched = 0.0, 1.0, list[Use](), 0
            is_early = subject.first_trial + number < _FORCED_TRIALS
            for seat, side in sides:
                for is_forced in (True, False) if is_early else (False,):
                    game = TrialGame(self.context, position, number, subject, seat, is_forced)
                    state = game.play({**blanks, seat: subject.name})
                    if not game.overruled:
                        break
                assert game
                total += self._result(state, side)
                uses += filter(None, [game.use])
                unsearched += len(game.players.warnings)
            if not is_known:
                game = TrialGame(self.context, position, number, subject)
                state = game.play(blanks)
                baseline = sum(self._result(state, side) for _, side in sides)
        except OutOfTime:
            raise
        except Exception as error:  # a plugin's bot can raise anything
            return Trial(number, fault=self._fault(error, subject, game))
        count = len(sides) or 1
        gain, largest = (total - baseline) / count, 1 - is_known / count
        games = len(sides) + (not is_known)
        return Trial(number, gain, baseline / count, largest, games, uses, unsearched)

    def _result(self, state: State, seat: int) -> float:
        """1 for a win. Between rivals, a draw or a shared win is split."""
        names = self.game.program.seat_names
        if not self.plan.is_constant_sum:
            return names[seat] in state.winners
        sharing = state.winners or names[1:]
        return (names[seat] in sharing) / len(sharing)

    def _position(self, subject: Subject, number: int) -> TurnStart:
        number += subject.first_trial
        if subject.start == "set-up":
            return TurnStart(game_seed(self.plan.seed, number))
        source, index = divmod(number, POSITIONS)
        if source not in self._sources:
            self._sources[source] = self._positions_in(game_seed(self.plan.seed, source))
            for old in list(self._sources)[:-_SOURCES_KEPT]:
                del self._sources[old]
        return self._sources[source][index]

    def _positions_in(self, seed: int) -> list[TurnStart]:
        """Play a game without the card, and take turns evenly from it, in a random order."""
        players = Players(self.context, seed, seed)
        choices, turns = list[str](), dict[int, TurnStart]()
        state = self.game.start(seed, log=False)
        while state.decision:
            turn = api.variable(state, "turn_number")
            if turn and turn not in turns:
                turns[turn] = TurnStart(seed, choices[:], turn, api.variable(state, "active"))
            choices.append(players.choose(state))
            state.choose(choices[-1])
        if not turns:
            raise SetupError("the game ended before anyone had a decision to make in a turn")
        chooser, program = random.Random(f"{seed} positions"), self.game.program
        played_seats = set(program.seats) - set(program.automatic)
        found = [x for x in turns.values() if x.active in played_seats] or [*turns.values()]
        if played_seats != {each.active for each in found}:
            found = [each._replace(deals_at_once=True) for each in found]
        offset = chooser.random()
        places = chooser.sample(range(POSITIONS), POSITIONS)
        return [found[int((place + offset) * len(found) / POSITIONS)] for place in places]

    def _fault(self, error: Exception, subject: Subject, game: TrialGame | None) -> Fault:
        """It is the card's if it arose in its lines, or in no card's once this one had acted."""
        message = self.context.runner.describe(error)[0]
        first = error.diagnostics[0] if isinstance(error, ScriptError) else None
        cards = (re.match(r'in card "(.*?)", ', note) for note in (first.notes if first else ()))
        innermost = next((each[1] for each in cards if each), None)
        has_acted = bool(game and (use := game.use) and (use.played or use.acted))
        is_the_cards = innermost == subject.name if innermost else has_acted
        return Fault(message, is_the_cards, *((first.path, first.line) if first else ()))


_lock = threading.Lock()  # a Dask worker has threads, and a game compiles itself as it runs
_runners: dict[tuple[str, bool], TrialRunner] = {}
_RUNNERS_KEPT = 4


def runner_for(plan: Plan, subject: Subject) -> TrialRunner:
    replaces = subject.start == "set-up"
    if (key := (plan.token, replaces)) not in _runners:
        setup = plan.replacing if replaces else plan.dealing
        assert setup
        _runners[key] = TrialRunner(plan, setup)
        for old in list(_runners)[:-_RUNNERS_KEPT]:
            del _runners[old]
    return _runners[key]


def play_batch(plan: Plan, batch: Batch, stop: threading.Event | None = None) -> Played:
    subject, trials = plan.subjects[batch.subject], []
    with _lock:
        start = time.monotonic()
        runner = runner_for(plan, subject)
        runner.context.deadline, runner.context.stop = start + batch.seconds, stop
        try:
            for number in batch.numbers:
                trials.append(runner.play(subject, number))
        except OutOfTime:
            pass
    return Played(batch.subject, trials, time.monotonic() - start)
