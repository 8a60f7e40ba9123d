"""`talespin rules`"""

from __future__ import annotations

from typing import Unpack

import click

from talespin.cli import options
from talespin.errors import printable


@click.command(short_help="Show a ruleset's options, and all that a script can use.")
@options.repeatable(
    "--about",
    "about",
    "WORD",
    "Only a section such as options, a name or a card with its script, or a word to find.",
)
@options.shared(without=["seats", "seed"])
def command(about: tuple[str, ...], **flags: Unpack[options.Flags]) -> None:
    """Show a ruleset's options, and all that a script or plugin can use or hook."""
    from talespin.cli import reference_page

    chosen = options.table_from(**flags)
    game = chosen.load()
    lines = reference_page.about(game, about) if about else reference_page.whole(game, chosen)
    print(printable("\n".join(lines).rstrip()))
