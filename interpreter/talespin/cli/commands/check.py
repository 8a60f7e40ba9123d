"""`talespin check`"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from talespin import checking
from talespin.cli import options
from talespin.errors import printable

_JSON_FIELDS = ("path", "line", "column", "severity", "message", "notes")


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            help="Cards, spreadsheets, rulesets, plugins, scenarios, tables, or folders of them.",
        ),
    ] = None,
    ruleset: Annotated[
        str | None,
        typer.Option(
            "--ruleset",
            metavar="NAME|PATH",
            help="The game that the cards and plugins are for.",
            show_default="standard",
        ),
    ] = None,
    players: options.Players = None,
    base: options.Base = None,
    cards: options.Cards = None,
    plugins: options.Plugins = None,
    settings: options.Options = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    table: options.TableFile = None,
    trust: options.Trust = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the faults as a JSON list.")
    ] = False,
) -> None:
    """Report every fault in some files, and whatever in them can never take effect."""
    if not (paths or ruleset or base or cards or plugins or table):
        raise typer.BadParameter("name a file or a folder, as in `talespin check .`")
    paths = [*(paths or ()), *filter(None, [table])]
    flags = options.table_from(
        ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
    )
    outcome = checking.check_paths(paths, flags.setup, bool(ruleset or table), trust)
    if as_json:
        faults = [{key: getattr(each, key) for key in _JSON_FIELDS} for each in outcome.diagnostics]
        print(json.dumps(faults, indent=2))
    else:
        _report(outcome)
    raise typer.Exit(1 if outcome.count("error") else 0)


def _report(outcome: checking.Outcome) -> None:
    for diagnostic in outcome.diagnostics:
        print(diagnostic)
    for path, role in outcome.checked:
        print(printable(f"Checked {path} as {role}."))
    for path, why in outcome.skipped:
        print(printable(f"Skipped {path}: {why}."))
    counts = {severity: outcome.count(severity) for severity in ("error", "warning")}
    totals = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
    print(f"Found {' and '.join(totals)}." if totals else "No faults.")
