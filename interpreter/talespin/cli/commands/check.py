"""`talespin check`"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from talespin.cli import FAULT, options, streams
from talespin.errors import printable

if TYPE_CHECKING:
    from talespin.checking import Outcome

_JSON_FIELDS = ("path", "line", "column", "severity", "code", "message", "notes")


@click.command(short_help="Report every fault in some files.")
@click.argument("paths", type=options.PATH, nargs=-1, metavar="PATH...")
@click.option(
    "--ruleset",
    metavar="NAME|PATH",
    help="The game that the cards and plugins are for. The default is standard.",
)
@options.shared(without=["ruleset"])
@click.option("--json", "as_json", is_flag=True, help="Print the faults as a JSON list.")
def command(paths: tuple[Path, ...], as_json: bool, **flags: Unpack[options.Flags]) -> None:
    """Report every fault in some files, and whatever in them can never take effect.

    Each PATH is a file of cards, a spreadsheet, a ruleset, a house rule, a scenario file, a table,
    or a folder of them. No game is played. Warnings alone leave the exit status at 0.

    The cards and house rules of one folder load together. Cards are added to the usual set, unless
    they look like a whole set of their own: in standard, three quarters as many Players and
    Locations, or half if they reuse a shipped name. To decide for yourself, give --cards, --base or
    --plugin in place of PATH. Without --ruleset, cards that fail against standard are also tried
    against each ruleset among the files.

    Checking a Python plugin runs it, so one that is only found in a folder needs --trust.

    With --json, each fault has a path, line, column, severity, code, message and notes. A program
    should test the code, since a message may be reworded.
    """
    from talespin import checking

    table = flags["table"]
    names_a_game = bool(flags["ruleset"] or table)
    if not (paths or names_a_game or flags["base"] or flags["cards"] or flags["plugins"]):
        raise click.UsageError("name a file or a folder, as in `talespin check .`")
    out = streams.for_data() if as_json else sys.stdout
    setup = options.table_from(**flags).setup
    checked = [*paths, table] if table else list(paths)
    outcome = checking.check_paths(checked, setup, names_a_game, flags["trust"])
    if as_json:
        faults = [{key: getattr(each, key) for key in _JSON_FIELDS} for each in outcome.diagnostics]
        print(json.dumps(faults, indent=2), file=out)
    else:
        _report(outcome)
    if outcome.count("error"):
        sys.exit(FAULT)


def _report(outcome: Outcome) -> None:
    for diagnostic in outcome.diagnostics:
        print(diagnostic)
    for path, role in outcome.checked:
        print(printable(f"Checked {path} as {role}."))
    for path, why in outcome.skipped:
        print(printable(f"Skipped {path}: {why}."))
    counts = {severity: outcome.count(severity) for severity in ("error", "warning")}
    totals = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
    print(f"Found {' and '.join(totals)}." if totals else "No faults.")
