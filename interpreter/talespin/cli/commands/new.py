"""`talespin new`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from talespin.cli.starters import Starter

command = typer.Typer(
    help="Start a card, a ruleset or a plugin, with a scenario that tests it.", no_args_is_help=True
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="Its name, and that of its files.")]
_KINDS = "Action, Passenger, Pilot, Artifact, Cargo, Player, Location or Solitaire."


@command.command()
def card(
    name: Name, kind: Annotated[str, typer.Option("--kind", metavar="KIND", help=_KINDS)] = "Action"
) -> None:
    """Write NAME.tale, a card to make your own."""
    from talespin.cli import starters

    _write(starters.card(name, kind))


@command.command()
def ruleset(name: Name) -> None:
    """Write NAME.tale, a variant of the standard game."""
    from talespin.cli import starters

    _write(starters.ruleset(name))


@command.command()
def plugin(
    name: Name,
    package: Annotated[
        bool, typer.Option("--package", help="Write a folder that pip can install.")
    ] = False,
) -> None:
    """Write NAME.py, a house rule in Python."""
    from talespin.cli import starters

    _write(starters.plugin(name, package))


def _write(starter: Starter) -> None:
    starter.write()
    for path in starter.files:
        print(f"Wrote {path}")
    for purpose, line in starter.next_steps.items():
        print(f"To {purpose} it:\n  {line}")
