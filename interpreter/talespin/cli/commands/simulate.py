"""`talespin simulate`"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Unpack

import click

from talespin.cli import FAULT, INTERRUPTED, options, reporting, streams
from talespin.errors import SetupError

_DETAILS = """\
One seed gives one report however the work is split, unless a bot has a budget in seconds. Flags do
not apply to the table of --against, but it takes your players and bots unless it gives its own.

A game that faults or never ends counts only as an error. The first game with each fault is saved,
for up to 20 faults. The exit status is 1 if every game faults or a worker fails. After Ctrl-C, the
finished games are reported, and they lean a little towards the short ones.
"""


@click.command(short_help="Play many games between bots, and report on balance.", epilog=_DETAILS)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=200,
    metavar="N",
    help="How many games, for each set-up.",
)
@click.option(
    "--seats", metavar="BOT,BOT", help="The bot in each seat, or all. The default is greedy."
)
@click.option("--alternate", is_flag=True, help="Move the bots on one seat after each game.")
@options.shared(without=["seats"])
@click.option(
    "--against",
    type=options.PATH,
    metavar="TABLE",
    help="Compare with this table, on the same seeds.",
)
@click.option("--sweep", metavar="OPTION=A,B,C", help="Compare each later value with the first.")
@click.option("--all-cards", is_flag=True, help="List every card in the summary.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the summary.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Write CSV, one figure a row.")
@click.option("--html", type=options.PATH, metavar="FILE", help="Write one page with charts.")
@click.option(
    "--faults",
    type=options.PATH,
    default="talespin-faults",
    metavar="FOLDER",
    help="Where games that fault are saved.",
)
@reporting.worker_flags
def command(
    games: int,
    alternate: bool,
    against: Path | None,
    sweep: str | None,
    all_cards: bool,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
    faults: Path,
    jobs: int | None,
    scheduler: str | None,
    **flags: Unpack[options.Flags],
) -> None:
    """Play many games between bots, and report on the balance of seats, characters and cards."""
    from rich.console import Console

    from talespin.analysis import (
        csv_report,
        html_report,
        report_tables,
        setups,
        studies,
        terminal_report,
        workers,
    )

    reporting.check_players(flags["seats"], jobs, scheduler)
    if against and sweep:
        raise click.BadParameter("use this or --against, not both", param_hint="--sweep")
    out = streams.for_data() if as_json else sys.stdout
    wanted = options.table_from(**flags)
    if sweep is not None:
        compared = setups.swept(wanted, *_option_and_values(sweep))
    elif against:
        compared = setups.against(against, flags["trust"], setups.load(wanted))
    else:
        compared = [setups.load(wanted)]
    reporting.check_output(csv, (".csv",), "--csv")
    reporting.check_output(html, reporting.HTML_SUFFIXES, "--html")
    for warning in dict.fromkeys(str(w) for each in compared for w in each.game.warnings):
        print(warning, file=sys.stderr)

    with reporting.progress_bar(games) as progress:
        report = studies.study(
            compared,
            games,
            wanted.seed,
            alternate,
            jobs or workers.cores(),
            scheduler=scheduler,
            progress=lambda done: progress(done, f"{done}/{games} games"),
            subject=1 if against else 0,
            faults=faults,
            observed=True,
        )
    formats = ((csv, csv_report.as_csv), (html, html_report.as_html))
    with reporting.written_first({path: text_of(report) for path, text_of in formats if path}):
        if as_json:
            print(json.dumps(report, indent=2), file=out)
        else:
            console = Console(highlight=False, width=None if out.isatty() else 110)
            terminal_report.show(report, console, all_cards)
    if report["failure"]:
        raise SetupError(report["failure"])
    if report["interrupted"]:
        sys.exit(INTERRUPTED)
    if all(each["errors"] == each["games"] for each in report_tables.setups(report)):
        sys.exit(FAULT)


def _option_and_values(sweep: str) -> tuple[str, list[str]]:
    name, _, listed = (part.strip() for part in sweep.partition("="))
    values = [value.strip() for value in listed.split(",")]
    if not name or len(set(values)) < 2 or not all(values):
        message = f"write an option and two or more values, as in OPTION=1,2,3, not {sweep!r}"
        raise click.BadParameter(message, param_hint="--sweep")
    return name, values
