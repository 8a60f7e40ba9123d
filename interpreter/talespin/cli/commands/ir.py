"""`talespin ir`"""

from __future__ import annotations

from typing import Unpack

import click

from talespin.cli import options
from talespin.errors import SetupError, did_you_mean, printable


@click.command(short_help="Print an action's IR, for people who work on the compiler.")
@click.argument("name")
@click.option("--after", metavar="PASS", default="linking", help="The last pass to run, or `all`.")
@options.shared(without=["seats", "seed"])
def command(name: str, after: str, **flags: Unpack[options.Flags]) -> None:
    """Print the intermediate representation (IR) of an action, phase, value or card."""
    from talespin.language import pipeline
    from talespin.language.ir import printer

    if after not in (*pipeline.STAGES, "all"):
        raise click.BadParameter(
            f"choose from {', '.join(pipeline.STAGES)}, all", param_hint="--after"
        )
    code = options.table_from(**flags).load().compiled.code
    named = code.routines_by_name()
    if name not in named:
        raise SetupError(
            f"there is no action, phase, value or card `{name}`{did_you_mean(name, named)}"
        )
    if not named[name]:
        print(printable(f"`{name}` has nothing that runs."))
    last = pipeline.STAGES[-1] if after == "all" else after
    for routine in named[name]:
        stages = [*code.pipeline.stages(routine)]
        shown = [x for x in stages if pipeline.STAGES.index(x[0]) <= pipeline.STAGES.index(last)]
        for stage, body in shown if after == "all" else shown[-1:]:
            print(printable(f"# after {stage}\n{printer.show(routine, body)}\n"))
