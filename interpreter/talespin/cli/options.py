"""The flags that the subcommands share, and the table that they describe."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, TypeVar, Unpack

import click

from talespin.errors import SetupError

if TYPE_CHECKING:
    from talespin.loading.tables import Table

Function = TypeVar("Function", bound=Callable[..., None])

PATH = click.Path(readable=False, path_type=Path)  # whoever opens it says what is wrong with it


class Flags(TypedDict, total=False):
    """What `shared` passes to a command, and `table_from` takes."""

    ruleset: str | None
    players: int | None
    base: str | None
    cards: Sequence[str]
    plugins: Sequence[str]
    options: Sequence[str]
    seats: str | None
    seed: int | None
    table: Path | None
    trust: bool


def repeatable(flag: str, name: str, metavar: str, purpose: str) -> Callable[[Function], Function]:
    return click.option(flag, name, multiple=True, metavar=metavar, help=f"{purpose} Repeatable.")


def shared(without: Collection[str] = ()) -> Callable[[Function], Function]:
    """Give a command the flags that set up a game."""
    option = click.option
    flags: dict[str, Callable[[Function], Function]] = {
        "ruleset": click.argument("ruleset", required=False),
        "players": option("--players", type=int, metavar="N", help="How many play."),
        "seats": option(
            "--seats", metavar="human,BOT", help="Who plays each seat from p1, or all."
        ),
        "seed": option("--seed", type=int, metavar="N", help="Fix the shuffles and dice."),
        "base": option("--base", metavar="PATH", help="A whole card set, in place of the usual."),
        "cards": repeatable("--cards", "cards", "NAME|PATH", "More cards, such as storm."),
        "plugins": repeatable("--plugin", "plugins", "NAME|PATH", "A house rule."),
        "options": repeatable("--option", "options", "NAME=VALUE", "Change an option."),
        "table": option(
            "--table", type=PATH, metavar="FILE", help="A whole set-up as YAML. Flags override it."
        ),
        "trust": option(
            "--trust", is_flag=True, help="Let YAML files run the Python plugins that they name."
        ),
    }

    def add(command: Function) -> Function:
        for name, flag in reversed(flags.items()):
            command = command if name in without else flag(command)
        if "ruleset" not in without:
            command.__doc__ = (
                f"{inspect.getdoc(command)}\n\n"
                "RULESET is a shipped ruleset, or the path of your own. The default is standard."
            )
        return command

    return add


def table_from(**flags: Unpack[Flags]) -> Table:
    """The table that the flags describe, on top of any table file. Nothing is compiled yet."""
    from talespin.loading import tables
    from talespin.loading.setup import Setup

    ruleset, file, settings = flags.get("ruleset"), flags.get("table"), {}
    for option in flags.get("options", ()):
        name, equals, value = option.partition("=")
        if not (equals and name.strip()):
            raise click.BadParameter(f"write NAME=VALUE, not {option!r}", param_hint="--option")
        settings[name.strip()] = value
    setup = Setup(
        ruleset or "standard",
        flags.get("players"),
        flags.get("base"),
        tuple(flags.get("cards", ())),
        tuple(flags.get("plugins", ())),
        tuple(settings.items()),
    )
    given = tables.Table(setup, seats_from(flags.get("seats")), flags.get("seed"))
    trust = flags.get("trust", False)
    return tables.read(file, trust).overridden(given, ruleset) if file else given


def seats_from(seats: str | None) -> tuple[str, ...]:
    from talespin.loading import tables

    try:
        return () if seats is None else tables.split_seats(seats)
    except SetupError as error:
        raise click.BadParameter(str(error), param_hint="--seats") from None
