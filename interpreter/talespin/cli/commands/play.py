"""`talespin play`"""

from __future__ import annotations

import contextlib
import dataclasses
from pathlib import Path
from typing import Unpack

import click

from talespin.cli import options


@click.command(short_help="Play a game in the terminal.")
@options.shared()
@click.option("--names", metavar="Ann,Bob", help="What each seat's player is called, from p1.")
@click.option("--save", type=options.PATH, metavar="FILE", help="Save after every choice.")
@click.option(
    "--resume", type=options.PATH, metavar="FILE", help="Go on with a saved game, and keep saving."
)
@options.repeatable("--start-with", "start_with", "CARD", "Deal it to you, or seat it.")
@click.option(
    "--trace", is_flag=True, help="Show each rule or ability that runs or changes a value."
)
def command(
    names: str | None,
    save: Path | None,
    resume: Path | None,
    start_with: tuple[str, ...],
    trace: bool,
    **flags: Unpack[options.Flags],
) -> None:
    """Play a game in the terminal. You are p1, and the computer plays the other seats.

    With no human seat, the game plays itself and names every card. Set NO_COLOR for no colour.
    Input and output may be pipes.

    A save has its own set-up, so --resume takes only --seats, --names, --plugin, --trace and
    --save. With --save it goes on in the new file, and leaves the old one as it is.

    --start-with stacks the opening shuffle for the first human seat, so the card must be one that
    is shuffled. A card that an option can name becomes that option instead.

    --trace leaves out cards that you cannot see, and shows each result of a `modify` or a `forbid`
    once a turn.
    """
    import logging

    from talespin.bots.registry import DEFAULT_OPPONENT
    from talespin.kernel.tracing import Tracer
    from talespin.language import compiler
    from talespin.loading.tables import HUMAN, Table, names_by_seat
    from talespin.saves import Session
    from talespin.saves.locks import SaveLock
    from talespin.terminal import GameLoop, Screen

    named = names_by_seat((names or "").split(","))
    with compiler.observed_by(Tracer()) if trace else contextlib.nullcontext():
        if resume:
            _refuse_a_set_up(flags, start_with)
            session = Session.resume(resume, flags["plugins"], options.seats_from(flags["seats"]))
            session.rename(named)
        else:
            wanted = options.table_from(**flags).overridden(Table(names=named), None)
            game = wanted.load()
            seated = wanted.seated(game, default=(HUMAN, DEFAULT_OPPONENT))
            wanted = dataclasses.replace(wanted, seats=tuple(seated.values()))
            session = Session.start(wanted, game, start_with, observed=False)
    loop = GameLoop(session, Screen())
    session.lock = click.get_current_context().with_resource(SaveLock())
    if path := save or resume:
        session.save_to(path)
    # The screen shows an observer's failure as a notice, so it need not be logged as well.
    logging.getLogger("talespin.hooks.observers").addHandler(logging.NullHandler())
    session.observe()
    loop.play(resume is not None, start_with)


def _refuse_a_set_up(flags: options.Flags, start_with: tuple[str, ...]) -> None:
    fixed = {
        "a ruleset": flags["ruleset"],
        "--players": flags["players"],
        "--seed": flags["seed"],
        "--base": flags["base"],
        "--cards": flags["cards"],
        "--option": flags["options"],
        "--table": flags["table"],
        "--start-with": start_with,
    }
    if given := [name for name, value in fixed.items() if value not in (None, ())]:
        message = f"a save has its own set-up, so leave out {' and '.join(given)}"
        raise click.BadParameter(message, param_hint="--resume")
