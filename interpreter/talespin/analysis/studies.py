"""A whole study, from loaded set-ups to its report."""

from __future__ import annotations

import dataclasses
import itertools
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from talespin.analysis import comparisons, playing, reports
from talespin.analysis.instrumentation import cards_with_abilities
from talespin.analysis.plans import Plan, PortableSetup
from talespin.analysis.reports import Report
from talespin.analysis.running import Run
from talespin.analysis.setups import LoadedSetup
from talespin.analysis.totals import Fault
from talespin.errors import SetupError, TalespinError
from talespin.loading import Game
from talespin.loading.tables import Table
from talespin.saves import Session

_SAVED_FAULTS = 20  # different ones, for each set-up
_SAVED_CHOICES = 1000  # of a game that never ends

Progress = Callable[[int], None]


def simulate(
    game: Game,
    *,
    games: int = 200,
    seats: Sequence[str] = (),
    seed: int | None = None,
    alternate: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Report:
    """What `talespin simulate --json` gives. `progress` is told how many games are done.

    The game is loaded again, so its Python plugins must have been given by name or path. An
    estimate is `{"value", "low", "high"}`, with shares from 0 to 1. An estimate or a bound is None
    where there is too little to go on. The report's keys are:

    name, ruleset, in_force, seats, seed, alternate
        What was played.
    games, wins, draws, errors
        Whole numbers. `wins` is by seat, and `games` includes the errors.
    decisions_without_search
        How often a bot could imagine no game, and chose at random.
    interrupted, failure
        Whether it stopped early, and why if that was not Ctrl-C.
    win_rates
        Estimates under `seat`, `bot` and `character`.
    draw_rate, first_player_advantage
        Estimates. The advantage is the first seat's win rate, less the average player's.
    scores, bot_scores, endings
        Estimates by seat, by bot, and by the reason given to `win` or `end_game`. There are scores
        only if the ruleset's `score` says more than who won.
    length
        In turns, counting every seat's: `mean`, `median`, `median_per_seat` and `games_by_turns`.
    counts
        For each tally: `total`, `per_game`, `among` and `share`.
    cards
        For each card, with all its copies together: `kind`, `totals`, `per_game`, `ability_used`,
        `win_rate_drawn`, `win_rate_not_drawn`, `edge` and `flags`.
    faults
        Each has `games`, `seed`, `choice`, `message` and `save`.
    comparisons, others
        See `compare`.
    """
    setups = [LoadedSetup(game.name, Table(seats=tuple(seats)), game)]
    return _complete(study(setups, games, seed, alternate, jobs, progress=progress, observed=True))


def compare(
    game: Game,
    against: Game,
    *,
    games: int = 200,
    seats: Sequence[str] = (),
    seed: int | None = None,
    alternate: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Report:
    """The report on `game`, whose `comparisons[0]` says how it differs from `against`.

    A comparison has `name`, `baseline`, `games`, `differences` and a `verdict`, which is
    `different`, `no real change` or `too few games to tell`. A difference has `measure`,
    `is_share`, `baseline`, `value`, `difference` and a `verdict`, with `higher` or `lower` in place
    of `different`. A seed on which either game faults is left out. `others` has the reports on the
    other set-ups.
    """
    table = Table(seats=tuple(seats))
    setups = [LoadedSetup("baseline", table, against), LoadedSetup("changed", table, game)]
    found = study(setups, games, seed, alternate, jobs, progress=progress, subject=1, observed=True)
    return _complete(found)


def _complete(report: Report) -> Report:
    if report["failure"]:
        raise SetupError(report["failure"])
    if report["interrupted"]:
        raise KeyboardInterrupt
    return report


def study(
    setups: Sequence[LoadedSetup],
    games: int,
    seed: int | None,
    alternate: bool,
    jobs: int,
    *,
    scheduler: str | None = None,
    progress: Progress | None = None,
    subject: int = 0,
    faults: Path | None = None,
    observed: bool = False,
) -> Report:
    """Report on set-up number `subject`, with the rest under `others`. Number 0 is the baseline.

    Observers hear the games only if they are `observed`.
    """
    if games < 1 or jobs < 1:
        raise SetupError("a study needs at least one game and one job")
    seed = secrets.randbelow(10**9) if seed is None else seed
    observed = observed and any(each.game.observers for each in setups)
    plan = Plan([PortableSetup.of(each) for each in setups], seed, alternate, observed)
    runners = playing.runners_for(plan)  # before any fork, so that workers inherit them
    run, failure = Run(plan, games, progress), None
    if observed:
        from talespin.analysis.observing import Observing  # it imports pluggy, which is slow

        observing = Observing([each.game for each in setups])
        run.on_batch = lambda batch: observing.add(batch.transcripts)
    try:
        run.play(jobs, scheduler)
    except KeyboardInterrupt:
        pass
    except SetupError as error:
        if not run.results.games:
            raise
        failure = str(error)
    if observed:
        observing.finish()
    found = []
    for loaded, runner, totals in zip(setups, runners, run.results.totals, strict=True):
        found.append(
            reports.report(loaded, totals, cards_with_abilities(runner.game.compiled.typed))
        )
        first = sorted(totals.faults.values(), key=lambda each: each.number)[:_SAVED_FAULTS]
        for entry, fault in zip(found[-1]["faults"], first, strict=False):
            entry["save"] = faults and _save(loaded, fault, faults)
    return {
        **found.pop(subject),
        "seed": seed,
        "alternate": alternate,
        "interrupted": run.results.games < games,
        "failure": failure,
        "comparisons": comparisons.compared([each.name for each in setups], run.results.pairs),
        "others": found,
    }


def _save(loaded: LoadedSetup, fault: Fault, folder: Path) -> str | None:
    """Save a faulty game up to its last good step. Returns the path, or None if it cannot."""
    table = dataclasses.replace(loaded.table, seats=fault.bots, seed=fault.seed, characters=())
    try:
        session = Session.start(table, loaded.game, observed=False)
        for choice in fault.choices[: _SAVED_CHOICES if fault.is_endless else None]:
            session.choose(choice)
        folder.mkdir(parents=True, exist_ok=True)
        names = (f"game-{fault.seed}{f'-{n}' * (n > 1)}.json" for n in itertools.count(1))
        path = next(folder / name for name in names if not (folder / name).exists())
        session.save_to(path)
    except (TalespinError, OSError):
        return None
    return str(path)
