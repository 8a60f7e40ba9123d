"""`talespin lsp`"""

from __future__ import annotations

import importlib.util
from typing import Annotated

import typer

from talespin.errors import SetupError
from talespin.loading import files


def command(
    ruleset: Annotated[
        str | None,
        typer.Option(
            "--ruleset",
            metavar="NAME|PATH",
            help="The game that card files are for.",
            show_default="standard",
        ),
    ] = None,
    # Some editors pass this to every server.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,
) -> None:
    """Serve an editor with live faults, completion, hover and go to definition."""
    if not (importlib.util.find_spec("pygls") and importlib.util.find_spec("pygls.lsp.server")):
        raise SetupError(
            "the language server needs pygls 2 or later; add it with `pip install 'pygls>=2'`, "
            "or `pipx inject talespin pygls`, or install talespin with its `lsp` extra"
        )
    if ruleset:
        files.locate(ruleset, "rulesets", "ruleset")
    from talespin.lsp.server import Server

    Server(ruleset).start_io()
