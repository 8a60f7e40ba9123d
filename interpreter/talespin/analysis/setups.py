"""The set-ups that a study compares, loaded from their tables."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.loading import Game, tables
from talespin.loading.setup import Setup
from talespin.loading.tables import HUMAN, Table


@dataclass(frozen=True)
class LoadedSetup:
    """One set-up in a study, with its compiled game."""

    name: str
    table: Table
    game: Game

    @property
    def bots(self) -> tuple[str, ...]:
        """The bot in each seat. The default bot plays any seat that the table gives a human."""
        seated = self.table.seated(self.game, default=(DEFAULT_OPPONENT,)).values()
        return tuple(DEFAULT_OPPONENT if each == HUMAN else each for each in seated)


def load(table: Table, name: str | None = None) -> LoadedSetup:
    game = table.load()
    return LoadedSetup(name or game.name, table, game)


def swept(table: Table, option: str, values: Sequence[str]) -> list[LoadedSetup]:
    changes = {value: Table(Setup(options=((option, value),))) for value in values}
    return [
        load(table.overridden(change, None), f"{option}={value}")
        for value, change in changes.items()
    ]


def against(path: Path, trust: bool, mine: LoadedSetup) -> list[LoadedSetup]:
    """The table file's set-up, then `mine`, which supplies any players or seats it omits."""
    table = tables.read(path, trust)
    if table.setup.players is None and len(table.seats) < 2:
        players = mine.game.symbols.players
        if players in table.setup.load().ruleset.players:
            setup = dataclasses.replace(table.setup, players=players)
            table = dataclasses.replace(table, setup=setup)
    baseline = load(table, path.name)
    if baseline.game.players == mine.game.players:
        if not table.seats or HUMAN in table.seats:
            table = dataclasses.replace(table, seats=mine.bots)
    elif not table.seats:
        table = dataclasses.replace(table, seats=mine.bots[:1])
    return [dataclasses.replace(baseline, table=table), dataclasses.replace(mine, name="yours")]
