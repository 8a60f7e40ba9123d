"""`talespin plugins`"""

from __future__ import annotations

import click

from talespin.errors import printable


@click.command(short_help="List the house rules that --plugin can name.")
def command() -> None:
    """List the house rules that --plugin can name: the shipped ones, then the installed ones."""
    from talespin.loading import plugins

    lines = plugins.catalogue()
    width = max(map(len, lines))
    for name, about in lines.items():
        print(printable(f"{name:{width}}  {about}"))
