"""`talespin test`"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from talespin import scenarios
from talespin.cli import options
from talespin.errors import printable

_LOG_LINES = 30


def command(
    paths: Annotated[list[Path], typer.Argument(help="Scenario files, or folders of them.")],
    trust: options.Trust = False,
) -> None:
    """Run scenarios, and explain each failure."""
    runner, passed, failed = scenarios.Runner(trust), 0, 0
    for path in paths:
        for file in scenarios.find_files(path):
            for result in runner.run_file(file):
                passed, failed = passed + result.passed, failed + (not result.passed)
                if not result.passed:
                    _explain(result)
    if not passed + failed:
        print("No scenarios were found.")
    print(f"{passed} passed, {failed} failed")
    raise typer.Exit(0 if passed and not failed else 1)


def _explain(result: scenarios.Result) -> None:
    where = f" ({result.position})" if result.position else ""
    print(printable(f"FAILED {result.name}{where}"))
    for fault in result.faults:
        print(fault)
    if result.log:
        earlier = ["..."] if len(result.log) > _LOG_LINES else []
        lines = ["  the log so far:", *earlier, *result.log[-_LOG_LINES:]]
        print(printable("\n    ".join(lines)))
    print()
