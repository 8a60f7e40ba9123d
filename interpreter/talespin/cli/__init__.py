"""The `talespin` command. Each module in `commands` is one subcommand, named `command` in it.

`--help` imports every one of them, so each imports the engine only when it runs.
"""

from __future__ import annotations

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence

import click

from talespin import inputs
from talespin.cli import commands, streams
from talespin.errors import ScriptError, TalespinError, printable

FAULT = 1
INTERRUPTED = 130


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # After a misspelt name, all are added, so that click can suggest the nearest.
        names = self.list_commands(ctx)
        if cmd_name not in names and cmd_name in _rulesets():
            ctx.fail(f"`{cmd_name}` is a ruleset; to play it: talespin play {cmd_name}")
        for name in [cmd_name] if cmd_name in names else names:
            command = importlib.import_module(f"{commands.__name__}.{name}").command
            self.add_command(command, name)
        return super().get_command(ctx, cmd_name)


def _rulesets() -> list[str]:
    from talespin.loading import files

    return list(files.shipped("rulesets"))


def _with_advice(error: click.ClickException) -> click.ClickException:
    """Improve the error for a ruleset, or one of its options, that is given as a flag."""
    if isinstance(error, click.NoSuchOption) and (ctx := error.ctx):
        word = error.option_name.lstrip("-")
        arguments = [each.name for each in ctx.command.params if isinstance(each, click.Argument)]
        if "ruleset" in arguments and word in ("ruleset", *_rulesets()):
            example = f"{ctx.command_path} {'solitaire' if word == 'ruleset' else word}"
            return click.UsageError(f"a ruleset needs no flag, as in: {example}", ctx)
        if "options" in (each.name for each in ctx.command.params):
            advice = f"If it is an option of the ruleset, write --option {word}=VALUE."
            return click.UsageError(f"{error.format_message()} {advice}", ctx)
    return error


@click.group(
    cls=_Subcommands,
    context_settings={"max_content_width": 100, "show_default": True},
    epilog="The exit status is 0 when all is well, 1 for a fault in the input or a failed "
    "scenario, 2 for a wrong call, and 130 after Ctrl-C.",
)
@click.version_option(package_name="talespin", message="talespin %(version)s")
@click.pass_context
def group(context: click.Context) -> None:
    """Play, script and test card games. To begin: talespin play solitaire"""
    context.with_resource(inputs.recording())


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, show any error, and exit with its status."""
    is_whole_program = arguments is None
    try:
        with streams.guarded():
            status = group.main(arguments, "talespin", standalone_mode=False, obj=is_whole_program)
        sys.exit(status or 0)
    except click.ClickException as error:
        _with_advice(error).show(shown := io.StringIO())
        print(printable(shown.getvalue()), end="", file=sys.stderr)
        sys.exit(error.exit_code)
    except TalespinError as error:
        prefix = "" if isinstance(error, ScriptError) else "talespin: error: "
        print(prefix + printable(str(error)), file=sys.stderr)
        sys.exit(FAULT)
    except click.Abort:
        sys.exit(INTERRUPTED)
