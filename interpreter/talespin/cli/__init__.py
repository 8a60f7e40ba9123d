"""The `talespin` command. Each module in `commands` is one subcommand, named `command` in it.

`--help` imports every one of them, so each imports the engine only when it runs.
"""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Sequence

import click

from talespin.cli import commands
from talespin.errors import ScriptError, TalespinError, printable

FAULT = 1
INTERRUPTED = 130


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # After a slip, all are added, so that click can suggest the nearest.
        names = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:
            command = importlib.import_module(f"{commands.__name__}.{name}").command
            if not isinstance(command, click.Command):
                from talespin.cli.typer_options import adapted

                command = adapted(command)
            self.add_command(command, name)
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Subcommands, context_settings={"max_content_width": 100})
def _talespin() -> None:
    """Play, script and test card games. To begin: talespin play solitaire"""


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits 0 when all is well, 1 for a fault in the input, and 2 for a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a card's name may not fit the terminal's encoding
            stream.reconfigure(errors="replace")
    try:
        sys.exit(_talespin.main(arguments, "talespin", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.message = printable(error.message)
        error.show()
        sys.exit(error.exit_code)
    except TalespinError as error:
        prefix = "" if isinstance(error, ScriptError) else "talespin: error: "
        print(prefix + printable(str(error)), file=sys.stderr)
        sys.exit(FAULT)
    except click.Abort:
        sys.exit(INTERRUPTED)
