"""`talespin test`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Unpack

import click

from talespin.cli import FAULT, options


@click.command()
@click.argument("paths", type=options.PATH, nargs=-1, required=True, metavar="PATH...")
@options.shared(without=["ruleset", "seats", "table"])
@click.option("--coverage", is_flag=True, help="Show the script lines that no scenario ran.")
def command(paths: tuple[Path, ...], coverage: bool, **flags: Unpack[options.Flags]) -> None:
    """Run scenarios, and explain each failure.

    Each PATH is a scenario file, or a folder of them. --cards and --plugin add to each scenario's
    own, and the other flags replace what it says. The exit status is 0 only if some scenario ran
    and all passed.
    """
    from talespin.cli import testing

    if not testing.run(paths, options.table_from(**flags), flags["trust"], coverage):
        sys.exit(FAULT)
