"""`talespin simulate`"""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from talespin.cli import FAULT, INTERRUPTED, options
from talespin.errors import SetupError
from talespin.loading import tables
from talespin.loading.setup import Setup
from talespin.loading.tables import HUMAN, Table

if TYPE_CHECKING:
    from talespin.analysis.plans import Entrant

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats", metavar="BOT,BOT", help="The bot in each seat, or all.", show_default="greedy"
    ),
]
Games = Annotated[
    int, typer.Option("--games", metavar="N", min=1, help="How many games, for each set-up.")
]
Alternate = Annotated[
    bool, typer.Option("--alternate", help="Move the bots on one seat after each game.")
]
Against = Annotated[
    Path | None,
    typer.Option("--against", metavar="TABLE", help="Compare with this table, on the same seeds."),
]
Sweep = Annotated[
    str | None,
    typer.Option("--sweep", metavar="OPTION=A,B,C", help="Compare the values of an option."),
]
AllCards = Annotated[bool, typer.Option("--all-cards", help="List every card in the summary.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of the summary.")]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write every figure as CSV.")
]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write one page with charts.")
]
Faults = Annotated[
    Path, typer.Option("--faults", metavar="FOLDER", help="Where games that fault are saved.")
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", min=1, max=1024, help="Processes to use.", show_default="all cores"
    ),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")
]


def command(
    ruleset: options.Ruleset = None,
    games: Games = 200,
    players: options.Players = None,
    seats: Seats = None,
    alternate: Alternate = False,
    seed: options.Seed = None,
    base: options.Base = None,
    cards: options.Cards = None,
    plugins: options.Plugins = None,
    settings: options.Options = None,
    table: options.TableFile = None,
    trust: options.Trust = False,
    against: Against = None,
    sweep: Sweep = None,
    all_cards: AllCards = False,
    as_json: Json = False,
    csv: Csv = None,
    html: Html = None,
    faults: Faults = Path("talespin-faults"),
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Play many games between bots, and report on the balance of seats, characters and cards."""
    from rich.console import Console

    from talespin.analysis import outline, page, running, sheet, studies, summary

    if HUMAN in options.seats_from(seats):
        raise typer.BadParameter("only bots can play here", param_hint="--seats")
    if against and sweep:
        raise typer.BadParameter("use this or --against, not both", param_hint="--sweep")
    if jobs and scheduler:
        raise typer.BadParameter("a cluster has its own workers", param_hint="--jobs")
    for path, suffixes, flag in ((csv, (".csv",), "--csv"), (html, (".html", ".htm"), "--html")):
        _check_output(path, suffixes, flag)
    wanted = options.table_from(
        ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
    )
    entrants = _swept(wanted, sweep) if sweep is not None else [_entrant(wanted)]
    if against:
        mine = dataclasses.replace(entrants[0], name="yours")
        entrants = [_baseline(against, trust, mine), mine]
    for warning in dict.fromkeys(str(w) for each in entrants for w in each.game.warnings):
        print(warning, file=sys.stderr)

    with _progress_bar(games) as progress:
        report = studies.study(
            entrants,
            games,
            wanted.seed,
            alternate,
            jobs or running.cores(),
            scheduler=scheduler,
            progress=progress,
            subject=1 if against else 0,
            faults=faults,
        )
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        console = Console(highlight=False, width=None if sys.stdout.isatty() else 110)
        summary.show(report, console, all_cards)
    if csv:
        _write(csv, sheet.as_csv(report), "utf-8-sig")  # Excel needs the mark
    if html:
        _write(html, page.as_html(report), "utf-8")
    if report["failure"]:
        raise SetupError(report["failure"])
    if report["interrupted"]:
        raise typer.Exit(INTERRUPTED)
    if all(each["errors"] == each["games"] for each in outline.setups(report)):
        raise typer.Exit(FAULT)


def _entrant(table: Table, name: str | None = None) -> Entrant:
    from talespin.analysis.plans import Entrant

    game = table.load()
    return Entrant(name or game.name, table, game)


def _swept(table: Table, sweep: str) -> list[Entrant]:
    name, _, listed = (part.strip() for part in sweep.partition("="))
    values = list(dict.fromkeys(value.strip() for value in listed.split(",")))
    if not name or len(values) < 2 or not all(values):
        message = f"write an option and two or more values, as in OPTION=1,2,3, not {sweep!r}"
        raise typer.BadParameter(message, param_hint="--sweep")
    changes = [Table(Setup(options=((name, value),))) for value in values]
    return [
        _entrant(table.overridden(change, None), f"{name}={value}")
        for change, value in zip(changes, values, strict=True)
    ]


def _baseline(path: Path, trust: bool, mine: Entrant) -> Entrant:
    """What the table leaves unsaid about who plays is as in the other set-up."""
    table = tables.read(path, trust)
    if table.setup.players is None and len(table.seats) < 2:
        players = len(mine.game.players)
        if players in table.setup.load().ruleset.players:
            setup = dataclasses.replace(table.setup, players=players)
            table = dataclasses.replace(table, setup=setup)
    baseline = _entrant(table, path.name)
    if baseline.game.players == mine.game.players:
        if not table.seats or HUMAN in table.seats:
            table = dataclasses.replace(table, seats=mine.bots)
    elif not table.seats:
        table = dataclasses.replace(table, seats=mine.bots[:1])
    return dataclasses.replace(baseline, table=table)


def _check_output(path: Path | None, suffixes: tuple[str, ...], flag: str) -> None:
    """Before the games are played. A sheet of cards is also a CSV, and must not be replaced."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise typer.BadParameter(f"name a file that ends in {suffixes[0]}", param_hint=flag)
    try:
        existed = path.exists()
        with path.open("a+b") as file:
            file.seek(0)
            start = file.read(200)
        if not existed:
            path.unlink()
    except OSError as error:
        raise SetupError(f"cannot write `{path}`: {error.strerror}") from None
    if start and b"setup,section,item," not in start and b"talespin simulate" not in start:
        raise SetupError(f"`{path}` is not an earlier report, so it is left alone; name another")


def _write(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_bytes(text.encode(encoding, errors="replace"))
    except OSError as error:
        raise SetupError(f"cannot write `{path}`: {error.strerror}") from None


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    # With no thread of its own to refresh it, since worker processes are forked.
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("games"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.update(task, completed=done, refresh=True)
