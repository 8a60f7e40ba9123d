"""`talespin new`"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from talespin.cli.scaffolding import Scaffold

_KINDS = "Action, Passenger, Pilot, Artifact, Cargo, Player, Location or Solitaire."


@click.group(short_help="Start a card, a ruleset or a plugin, with a test.")
def command() -> None:
    """Start a card, a ruleset or a plugin, with a scenario that tests it."""


@command.command()
@click.argument("name")
@click.option("--kind", default="Action", metavar="KIND", help=_KINDS)
def card(name: str, kind: str) -> None:
    """Write NAME.tale, a card to make your own."""
    from talespin.cli import scaffolding

    _write(scaffolding.card(name, kind))


@command.command()
@click.argument("name")
def ruleset(name: str) -> None:
    """Write NAME.tale, a variant of the standard game."""
    from talespin.cli import scaffolding

    _write(scaffolding.ruleset(name))


@command.command()
@click.argument("name")
@click.option("--package", is_flag=True, help="Write a folder that pip can install.")
def plugin(name: str, package: bool) -> None:
    """Write NAME.py, a house rule in Python."""
    from talespin.cli import scaffolding

    _write(scaffolding.plugin(name, package))


def _write(scaffold: Scaffold) -> None:
    scaffold.write()
    for path in scaffold.files:
        print(f"Wrote {path}")
    for purpose, line in scaffold.next_steps.items():
        print(f"To {purpose} it:\n  {line}")
