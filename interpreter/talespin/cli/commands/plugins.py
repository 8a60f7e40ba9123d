"""`talespin plugins`"""

from __future__ import annotations

from talespin.errors import printable
from talespin.loading import plugins


def command() -> None:
    """List the house rules that --plugin can name: the shipped ones, then the installed ones."""
    lines = plugins.catalogue()
    width = max(map(len, lines))
    for name, about in lines.items():
        print(printable(f"{name:{width}}  {about}"))
