"""What a subcommand that is still written for typer needs."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import click
import typer


def adapted(function: Callable[..., None]) -> click.Command:
    settings = {"ignore_unknown_options": True, "help_option_names": []}

    @click.command(help=function.__doc__, context_settings=settings)
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        app.command()(function)
        app(list(arguments), prog_name="talespin simulate")

    return command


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
