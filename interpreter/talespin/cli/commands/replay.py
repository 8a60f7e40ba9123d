"""`talespin replay`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from talespin.cli import options, streams
from talespin.errors import printable

if TYPE_CHECKING:
    from talespin.kernel.state import State
    from talespin.saves import Save


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--seat", metavar="SEAT", help="Tell only what this seat saw.")
@click.option(
    "--scenario",
    "steps",
    type=click.IntRange(min=0),
    metavar="N",
    help="Print the first N steps as a scenario.",
)
@options.repeatable("--plugin", "plugins", "NAME|PATH", "A Python plugin that the game used.")
def command(file: Path, seat: str | None, steps: int | None, plugins: tuple[str, ...]) -> None:
    """Tell a saved game again, or turn it into a test.

    FILE is a game saved by `play --save` or by `serve`. Every card is named, and every step is
    numbered.

    To turn a bug into a test, find the step N that went wrong, and run `talespin replay FILE
    --scenario N > bug.yaml`. Change its last `expect` to what should have happened, and mend the
    card until `talespin test bug.yaml` passes. The scenario uses your files as they are now, and
    not the save's copies. Its paths are relative to the current folder.
    """
    from talespin.saves import Save

    if seat is not None and steps is not None:
        raise click.BadParameter("a scenario holds every seat's cards", param_hint="--seat")
    out = sys.stdout if steps is None else streams.for_data()
    save = Save(file, plugins)
    if steps is None:
        _print_story(save, seat)
    else:
        _print_scenario(save, steps, out)


def _print_story(save: Save, seat: str | None) -> None:
    from talespin.loading.customisations import list_changes
    from talespin.presentation import results
    from talespin.saves.story import story

    game, table = save.game, save.opening.table
    if seat is not None:
        game.program.seat_named(seat)
    # Steps, scenarios and `--seat` go by p1 and p2, so the story does, beside any names given.
    called = {each: each for each in game.seats} | {x: f"{x} ({name})" for x, name in table.names}
    seats = ", ".join(f"{called[name]} {who}" for name, who in table.seated(game).items())
    for line in (f"{game.name}: {seats}", *list_changes(game, table), ""):
        print(printable(line))

    def result(state: State) -> list[str]:
        titles = {x: state.value("title", x) or x for x in game.seats}
        return [
            f"{called[x]}{f', {titles[x]}' * (titles[x] != x)}: {said}"
            for x, said in results.figures(game, state).items()
        ]

    for line in story(save, seat, result):
        print(printable(line))
    if save.changed_plugins:
        _note(f"{save.plugin_notice()}, but every step still goes as it did.")


def _print_scenario(save: Save, steps: int, out: TextIO) -> None:
    from talespin.saves.layout import is_file
    from talespin.saves.scenario import scenario, suits_current_edition

    print(scenario(save, steps), end="", file=out, flush=True)
    for path in save.changed_scripts():
        _note(f"`{path}` has changed since the game, and the scenario uses the file as it is now.")
    if not suits_current_edition(save, steps):
        _note(
            f"This game has edition {save.game.edition.number} of the language. A scenario gets "
            "the current edition, in which these steps go differently."
        )
    if any(is_file(part.python) for part in save.opening.parts if part.python):
        _note("The scenario names a Python plugin, so run it with `talespin test --trust`.")


def _note(text: str) -> None:
    print(printable(text), file=sys.stderr)
