"""Checks YAML files: their shape, and the games that they name. No scenario is played."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from talespin.bots.registry import make_bot
from talespin.checking.games import Loaded
from talespin.errors import Diagnostic, ScriptError, SetupError, did_you_mean
from talespin.loading import documents, files, setup, tables
from talespin.scenarios import given, reading

Load = Callable[[setup.Setup], Loaded]


def check(file: Path, trust: bool, load: Load) -> tuple[str, list[Diagnostic]]:
    """Whether the file is a table or scenarios, in words, and its faults."""
    role = "YAML"
    try:
        document = documents.read(file)
        entries = document.mapping("this file")
        if entries.keys() & {"scenarios", "given", "steps"} or any(
            did_you_mean(key, ["scenarios"]) for key in entries
        ):
            role = "scenarios, which `talespin test` runs"
            return role, [
                f for each in reading.scenarios_in(document) for f in _faults(each, trust, load)
            ]
        role = "a table"
        return role, list(_check_table(tables.read(file, trust)))
    except ScriptError as error:
        return role, list(error.diagnostics)
    except SetupError as error:
        return role, [files.diagnostic(files.start_of(file), error)]


def _check_table(table: tables.Table) -> Sequence[Diagnostic]:
    """Load the table's game and bots. Returns the warnings, and raises any errors."""
    game = table.load()
    with table.blame():
        for seat, player in table.seated(game).items():
            if player != tables.HUMAN:
                make_bot(player, game, seat, seed=0)
    return game.warnings


def _faults(scenario: reading.Scenario, trust: bool, load: Load) -> Iterator[Diagnostic]:
    try:
        settings = reading.settings_of(scenario)
        if "steps" not in settings:
            yield scenario.position.error("this scenario has no `steps`")
        loaded = load(setup.read(settings, trust))
        yield from loaded.diagnostics
        if loaded.game and "given" in settings:
            seed = settings["seed"].number("`seed`") if "seed" in settings else 0
            given.start(loaded.game, settings["given"], seed)
    except ScriptError as error:
        yield from error.diagnostics
    except SetupError as error:
        yield files.diagnostic(scenario.position, error)
