"""Plays scenarios step by step. Nothing is ever filled in for the author."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from talespin.errors import (
    Diagnostic,
    IllegalChoice,
    Position,
    ScriptError,
    SetupError,
    TalespinError,
    did_you_mean,
)
from talespin.kernel import api, decisions, selections, simultaneous
from talespin.kernel.state import State
from talespin.loading import Game, setup
from talespin.loading.items import Item
from talespin.scenarios import expect, given, reading, scripted_chance
from talespin.scenarios.reading import Scenario

_KEPT_GAMES = 32


@dataclass(frozen=True)
class Result:
    name: str
    position: Position | None  # None when the file itself could not be read
    faults: Sequence[Diagnostic] = ()
    log: Sequence[str] = ()  # up to the failure, with every card named
    warnings: Sequence[Diagnostic] = ()  # about the whole file, so only on its last scenario

    @property
    def passed(self) -> bool:
        return not self.faults


class Runner:
    """A scenario's Python plugins run only with `trust`. A `seed` replaces each scenario's own."""

    def __init__(self, trust: bool = False, seed: int | None = None) -> None:
        self.trust, self.seed = trust, seed
        self._loaded = functools.lru_cache(_KEPT_GAMES)(_game_or_error)

    def run_file(self, path: Path) -> Iterator[Result]:
        try:
            scenarios = reading.read_file(path)
        except TalespinError as error:
            whole_file = Diagnostic(str(path), 1, 1, str(error))
            yield Result(str(path), None, getattr(error, "diagnostics", [whole_file]))
            return
        usage = scripted_chance.Usage()
        for scenario in scenarios:
            result = self.run(scenario, usage)
            warnings = tuple(usage.warnings()) if scenario is scenarios[-1] else ()
            yield dataclasses.replace(result, warnings=warnings)

    def run(self, scenario: Scenario, usage: scripted_chance.Usage | None = None) -> Result:
        state = None
        try:
            settings = reading.settings_of(scenario)
            steps = settings["steps"].items("`steps`") if "steps" in settings else []
            if not steps:
                raise ScriptError(scenario.position.error("this scenario has no `steps`"))
            seed = settings["seed"].number("`seed`") if "seed" in settings else 0
            position = settings.get("given", Item(scenario.position, ""))
            game = self.game(setup.read(settings, self.trust))
            state = given.start(game, position, seed if self.seed is None else self.seed)
            with scripted_chance.locate_faults(state, position):
                for step in _in_asking_order(state, steps):
                    _take(game, state, step)
        except ScriptError as error:
            return Result(
                scenario.name, scenario.position, error.diagnostics, state.log() if state else ()
            )
        except SetupError as error:
            return Result(scenario.name, scenario.position, [scenario.position.error(str(error))])
        if usage:
            usage.note(state, position)
        return Result(scenario.name, scenario.position)

    def game(self, wanted: setup.Setup) -> Game:
        # Scenarios share a load, but each reports a faulty setting at its own line.
        loaded = self._loaded(dataclasses.replace(wanted, positions={}))
        if isinstance(loaded, Game):
            return loaded
        with wanted.blame():
            raise loaded.with_traceback(None)


def _game_or_error(wanted: setup.Setup) -> Game | ScriptError | SetupError:
    try:
        return wanted.load()
    except (ScriptError, SetupError) as error:
        return error


def _in_asking_order(state: State, steps: Sequence[Item]) -> Iterator[Item]:
    """The steps, with a seat's answer to an `ask each` kept back until that seat is asked."""
    early: dict[str, Item] = {}
    for step in steps:
        seat = _entry(state, step)[0]
        if seat in simultaneous.waiting(state)[1:] and seat not in early:
            early[seat] = step
            continue
        yield step
        while state.decision and state.decision.seat in early:
            yield early.pop(state.decision.seat)
    yield from early.values()  # an earlier seat has no step, so the first of these fails


def _entry(state: State, step: Item) -> tuple[str, Item]:
    entries = step.mapping("a step", ["expect", *state.program.seat_names[1:]])
    if len(entries) != 1:
        raise step.fault("a step is one `expect` or one seat's choice; start the next with `-`")
    return next(iter(entries.items()))


def _take(game: Game, state: State, step: Item) -> None:
    key, item = _entry(state, step)
    if key != "expect":
        _choose(state, key, item)
    elif found := expect.differences(game, state, item):
        raise ScriptError(*found)


def _choose(state: State, seat: str, item: Item) -> None:
    text, decision = item.text("a choice"), state.decision
    if decision is None:
        raise item.key_fault(f"{seat} cannot choose: the game is over")
    if decision.seat != seat:
        fault = item.key_fault(f"it is {decision.seat} that must choose now, not {seat}")
    elif fits := decisions.matching(state, decision, text, all_seeing=True):
        api.choose_exactly(state, fits[0])
        return
    else:
        message = f"{seat} cannot choose `{text}`{did_you_mean(text, decision.choices)}"
        try:
            picks = selections.picks_in(state, text, all_seeing=True)
        except IllegalChoice as error:
            picks, message = [], str(error)
        for pick in picks:
            api.choose_exactly(state, pick)
        if picks:
            return
        fault = item.fault(message)
    offered = (f"choices: [{', '.join(decision.choices)}]",)
    raise ScriptError(dataclasses.replace(fault.diagnostics[0], notes=offered))
