"""`talespin lsp`"""

from __future__ import annotations

import importlib.util

import click

from talespin.errors import SetupError


@click.command(short_help="Serve an editor with live faults, completion and more.")
@click.option(
    "--ruleset",
    metavar="NAME|PATH",
    help="The game that card files are for. The default is standard.",
)
# Some editors pass this to every server.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command(ruleset: str | None) -> None:
    """Serve an editor with live faults, completion, hover and go to definition.

    It speaks the Language Server Protocol over standard input and output. A file that has errors
    alone, and fewer together with the scripts or the ruleset beside it, is checked with those.
    """
    from talespin.loading import files

    if not (importlib.util.find_spec("pygls") and importlib.util.find_spec("pygls.lsp.server")):
        raise SetupError(
            "the language server needs pygls 2 or later; add it with `pip install 'pygls>=2'`, "
            "or `pipx inject talespin pygls`, or install talespin with its `lsp` extra"
        )
    if ruleset:
        files.locate(ruleset, "rulesets", "ruleset")
    from talespin.lsp.server import Server

    Server(ruleset).start_io()
