"""The options that the subcommands share, and the table that they add up to."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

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
    typer.Option("--seats", metavar="human,BOT", help="Who plays each seat, from p1."),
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
    settings = []
    for option in options or ():
        name, equals, value = option.partition("=")
        if not equals:
            raise typer.BadParameter(f"write NAME=VALUE, not {option!r}", param_hint="--option")
        settings.append((name.strip(), value))
    who = tuple(seat.strip() for seat in seats.split(",")) if seats else ()
    setup = Setup(
        ruleset or "standard",
        players or len(who) or None,
        base,
        tuple(cards or ()),
        tuple(plugins or ()),
        tuple(settings),
    )
    return Table(setup, who, seed)
