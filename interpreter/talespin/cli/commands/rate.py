"""`talespin rate`"""

from __future__ import annotations

import json
import math
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import click

from talespin.cli import FAULT, INTERRUPTED, options, reporting, streams
from talespin.errors import SetupError

_SECONDS = 60
_DETAILS = """\
The time is shared equally among the cards whose verdict is not yet settled. No verdict changes the
exit status, not even `faulty`.
"""


@click.command(short_help="Say whether cards are too strong, too weak or fair.", epilog=_DETAILS)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="N",
    help=f"The most time to take, for all the cards. The default is {_SECONDS}.",
)
@click.option(
    "--trials",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most trials for each card. With no --seconds, a --seed then repeats exactly.",
)
@options.repeatable("--card", "names", "NAME", "Rate just this card.")
@click.option(
    "--seats", metavar="BOT,BOT", help="The bot in each seat, or all. The default is greedy."
)
@options.shared(without=["seats"])
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the summary.")
@click.option("--html", type=options.PATH, metavar="FILE", help="Write one page with a chart.")
@reporting.worker_flags
def command(
    seconds: float | None,
    trials: int | None,
    names: Sequence[str],
    as_json: bool,
    html: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **flags: Unpack[options.Flags],
) -> None:
    """Rate your cards, or with none the whole set, by how much each changes a seat's win rate."""
    start, seconds = time.monotonic(), seconds or (math.inf if trials else _SECONDS)
    from rich.console import Console

    from talespin.analysis import setups, workers
    from talespin.rating import Rating, reports
    from talespin.rating.studies import Study

    if math.isnan(seconds):
        raise click.BadParameter("that is not a number", param_hint="--seconds")
    for name in names:
        if name.lower().endswith((".tale", ".csv", ".tsv", ".xlsx")):
            raise click.BadParameter(f"for a file, write --cards {name}", param_hint="--card")
    reporting.check_players(flags["seats"], jobs, scheduler)
    out = streams.for_data() if as_json else sys.stdout
    table = options.table_from(**flags)
    loaded = setups.load(table)
    reporting.check_output(html, reporting.HTML_SUFFIXES, "--html")
    for warning in loaded.game.warnings:
        print(warning, file=sys.stderr)

    study, interrupted, failure = Study(loaded, names, table.seed, trials), False, None
    try:
        with reporting.progress_bar(1) as bar:

            def progress(ratings: list[Rating]) -> None:
                shares = [x["settled"] or x["trials"] / (trials or math.inf) for x in ratings]
                done = max((time.monotonic() - start) / seconds, sum(shares) / len(shares))
                bar(done, reports.progress_note(ratings))

            study.run(start + seconds, jobs or workers.cores(), scheduler, progress)
    except KeyboardInterrupt:
        interrupted = True
    except SetupError as error:
        if not any(each["trials"] for each in study.ratings()):
            raise
        failure = error

    ratings, cut_short = study.ratings(), interrupted or failure is not None
    with reporting.written_first({html: reports.as_html(study, cut_short)} if html else {}):
        if as_json:
            note = {"interrupted": True} if cut_short else {}
            print(json.dumps([{**each, **note} for each in ratings], indent=2), file=out)
        else:
            console = Console(highlight=False, width=None if out.isatty() else 100)
            reports.show(study, console, cut_short)
    if failure:
        raise failure
    if interrupted:
        sys.exit(INTERRUPTED)
    if all(
        each["fault"] and each["verdict"] == "unsure" and not each["trials"] for each in ratings
    ):
        sys.exit(FAULT)
