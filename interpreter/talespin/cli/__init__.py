"""The `talespin` command. Each module in `commands` is one subcommand, named `command` in it."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import typer

from talespin.cli import commands
from talespin.errors import ScriptError, TalespinError, printable

FAULT = 1
INTERRUPTED = 130


def _root() -> None:
    """Play, script and test card games. To begin: talespin play solitaire"""


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """Only the subcommand that is asked for is imported, which keeps start-up short."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [each for each in names if each in arguments[:1]] or names:
        command = importlib.import_module(f"{commands.__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits 0 when all is well, 1 for a fault in the input, and 2 for a wrong call."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(
                errors="replace"
            )  # a card's name may not fit the terminal's encoding
    try:
        build_app(arguments)(arguments, prog_name="talespin")
    except TalespinError as error:
        prefix = "" if isinstance(error, ScriptError) else "talespin: error: "
        print(prefix + printable(str(error)), file=sys.stderr)
        sys.exit(FAULT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone. Without this, Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAULT)
