"""`talespin play`"""

from __future__ import annotations

import contextlib
import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from talespin.cli import options


def command(
    ruleset: options.Ruleset = None,
    players: options.Players = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    base: options.Base = None,
    cards: options.Cards = None,
    plugins: options.Plugins = None,
    settings: options.Options = None,
    table: options.TableFile = None,
    trust: options.Trust = False,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save after every choice.")
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option("--resume", metavar="FILE", help="Go on with a saved game, and keep saving."),
    ] = None,
    start_with: Annotated[
        list[str] | None,
        typer.Option(
            "--start-with", metavar="CARD", help="Put it in your opening hand. Repeatable."
        ),
    ] = None,
    trace: Annotated[
        bool,
        typer.Option("--trace", help="Show each rule or ability that runs or changes a value."),
    ] = False,
) -> None:
    """Play a game in the terminal. You are p1, and the computer plays the other seats."""
    from talespin.bots.roster import DEFAULT_OPPONENT
    from talespin.language import tracing
    from talespin.loading.tables import HUMAN
    from talespin.saves import Session
    from talespin.terminal import Screen, Sitting

    with tracing.enabled() if trace else contextlib.nullcontext():
        if resume:
            fixed = {
                "a ruleset": ruleset,
                "--players": players,
                "--seed": seed,
                "--base": base,
                "--cards": cards or None,
                "--option": settings or None,
                "--table": table,
                "--start-with": start_with or None,
            }
            if given := [name for name, value in fixed.items() if value is not None]:
                message = f"a save has its own set-up, so leave out {' and '.join(given)}"
                raise typer.BadParameter(message, param_hint="--resume")
            session = Session.resume(resume, plugins or (), options.seats_from(seats))
        else:
            wanted = options.table_from(
                ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
            )
            game = wanted.load()
            seated = wanted.seated(game, default=(HUMAN, DEFAULT_OPPONENT))
            wanted = dataclasses.replace(wanted, seats=tuple(seated.values()))
            session = Session.start(wanted, game, start_with or ())
    sitting = Sitting(session, Screen())
    if path := save or resume:
        session.save_to(path)
    sitting.play(resumed=resume is not None)
