"""The options that the subcommands share, and the table that they add up to."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from talespin.errors import SetupError
from talespin.loading import tables
from talespin.loading.setup import Setup
from talespin.loading.tables import Table

Ruleset = Annotated[
    str | None,
    typer.Argument(help="A shipped ruleset, or the path of your own.", show_default="standard"),
]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Base = Annotated[
    str | None,
    typer.Option("--base", metavar="PATH", help="A whole card set, in place of the shipped one."),
]
Cards = Annotated[
    list[str] | None, typer.Option("--cards", metavar="PATH", help="More cards. Repeatable.")
]
Plugins = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="NAME|PATH", help="A house rule. Repeatable, in order."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Change an option. Repeatable."),
]
Seats = Annotated[
    str | None,
    typer.Option("--seats", metavar="human,BOT", help="Who plays each seat from p1, or all."),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Fix the shuffles and dice.")]
TableFile = Annotated[
    Path | None,
    typer.Option("--table", metavar="FILE", help="A whole set-up as YAML. Flags override it."),
]
Trust = Annotated[
    bool, typer.Option("--trust", help="Let YAML files run the Python plugins that they name.")
]


def table_from(
    ruleset: str | None = None,
    players: int | None = None,
    base: str | None = None,
    cards: list[str] | None = None,
    plugins: list[str] | None = None,
    options: list[str] | None = None,
    seats: str | None = None,
    seed: int | None = None,
    table: Path | None = None,
    trust: bool = False,
) -> Table:
    """What the flags add up to, over the table file if there is one. Nothing is compiled yet."""
    settings = {}
    for option in options or ():
        name, equals, value = option.partition("=")
        if not (equals and name.strip()):
            raise typer.BadParameter(f"write NAME=VALUE, not {option!r}", param_hint="--option")
        settings[name.strip()] = value
    setup = Setup(
        ruleset or "standard",
        players,
        base,
        tuple(cards or ()),
        tuple(plugins or ()),
        tuple(settings.items()),
    )
    flags = Table(setup, seats_from(seats), seed)
    return flags if table is None else tables.read(table, trust).overridden(flags, ruleset)


def seats_from(seats: str | None) -> tuple[str, ...]:
    try:
        return () if seats is None else tables.split_seats(seats)
    except SetupError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
