"""`talespin print`"""

from __future__ import annotations

import contextlib
import enum
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from talespin.cli import options
from talespin.errors import ScriptError, SetupError, printable


class Paper(enum.StrEnum):
    A4 = "a4"
    LETTER = "letter"


def command(
    ruleset: options.Ruleset = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF to write.")
    ] = Path("cards.pdf"),
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The size of the pages.")
    ] = Paper.A4,
    backs: Annotated[
        bool, typer.Option("--backs", help="Follow each page with its backs, for duplex.")
    ] = False,
    only: Annotated[
        bool, typer.Option("--only", help="Only what --cards and --plugin add or change.")
    ] = False,
    names: Annotated[
        list[str] | None, typer.Option("--name", metavar="CARD", help="Only this card. Repeatable.")
    ] = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="FILE", help="A .ttf for missing characters. Repeatable."),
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
) -> None:
    """Write a game's cards as a PDF to print and cut out."""
    from talespin import text
    from talespin.printing import pages, selection

    if output.suffix.lower() != ".pdf":
        raise typer.BadParameter(f"{str(output)!r} must end in .pdf", param_hint="--output")
    chosen = options.table_from(
        ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
    )
    game = chosen.load()
    if faults := text.check_phrases(game):
        raise ScriptError(*faults)
    copies = selection.added(game, chosen.setup) if only else selection.whole_set(game)
    if not copies:
        nothing_new = "no card is new or changed; add your own with --cards or --plugin"
        raise SetupError(nothing_new if only else "the game has no cards")
    if names:
        copies = selection.named(game, copies, names)
    printed = pages.print_cards(game, chosen.setup, copies, paper, backs, fonts or ())
    for warning in (*game.warnings, *printed.warnings):
        print(warning, file=sys.stderr)
    _write(output, printed.pdf)
    counts = f"{_count(sum(copies.values()), 'card')} on {_count(printed.pages, 'page')}"
    how = ", on both sides, flipping on the long edge" if backs else ""
    print(printable(f"Wrote {output}: {counts}. Print it at actual size{how}."))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _write(output: Path, pdf: bytes) -> None:
    """An earlier PDF stays whole until the new one is."""
    real = Path(os.path.realpath(output))
    draft = real.with_name(f".{os.urandom(4).hex()}.printing")
    try:
        draft.write_bytes(pdf)
        draft.replace(real)
    except OSError as error:
        is_lost = isinstance(error, FileNotFoundError)
        why = f"there is no folder `{output.parent}`" if is_lost else error.strerror
        raise SetupError(f"cannot write `{output}`: {why}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
