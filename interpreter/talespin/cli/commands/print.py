"""`talespin print`"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

import click
from click.core import ParameterSource

from talespin.cli import options
from talespin.errors import SetupError, printable

# The formats that a flag applies to, where that is not all of them.
_APPLIES_TO = {
    "output": ("pdf",),
    "paper": ("pdf",),
    "bleed": ("pdf", "png"),
    "dpi": ("png",),
    "address": ("tts",),
}
_DETAILS = """\
--only compares the game with the same one without --cards, --plugin and a table's `copies`. With
none of those, it compares your --base with the ruleset's own set.

--bleed takes a length such as 0.125in, up to 10mm, and fewer cards then fit a page. --dpi is from
72 to 1200, and 300 gives 750 by 1050 pixels. --png and --tts replace only the files of an earlier
print, and --backs adds back.png.
"""


def _millimetres(context: click.Context, parameter: click.Parameter, value: str | None) -> float:
    if not (length := re.fullmatch(r"([0-9]*\.?[0-9]+) ?(mm|in)?", value or "0")):
        raise click.BadParameter(f"{value!r} is not a length, such as 3mm or 0.125in")
    return float(length[1]) * (25.4 if length[2] == "in" else 1)


@click.command(short_help="Write a game's cards as a PDF, or as pictures.", epilog=_DETAILS)
@click.option(
    "--output",
    "-o",
    type=options.PATH,
    default="cards.pdf",
    metavar="FILE",
    help="The PDF to write.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "card"], case_sensitive=False),
    default="a4",
    help="The size of the pages; `card` is one card to a page.",
)
@click.option("--backs", is_flag=True, help="Follow each page with its backs, for duplex.")
@click.option(
    "--bleed",
    is_flag=False,
    flag_value="3mm",
    callback=_millimetres,
    metavar="[LENGTH]",
    help="Colour past the cut, for a print shop: 3mm unless given.",
)
@click.option("--png", type=options.PATH, metavar="FOLDER", help="Write a picture of each card.")
@click.option("--dpi", type=int, default=300, metavar="N", help="The resolution for --png.")
@click.option("--tts", type=options.PATH, metavar="FOLDER", help="Write a Tabletop Simulator deck.")
@click.option("--address", metavar="URL", help="Where you will host the pictures of --tts.")
@click.option("--only", is_flag=True, help="Only what --cards and --plugin add or change.")
@options.repeatable("--name", "names", "CARD", "Only this card.")
@click.option("--tokens", type=int, metavar="N", help="So many of each token.")
@options.repeatable("--font", "fonts", "FILE", "A .ttf for missing characters.")
@options.shared()
def command(
    output: Path,
    paper: str,
    backs: bool,
    bleed: float,
    png: Path | None,
    dpi: int,
    tts: Path | None,
    address: str | None,
    only: bool,
    names: tuple[str, ...],
    tokens: int | None,
    fonts: tuple[str, ...],
    **flags: Unpack[options.Flags],
) -> None:
    """Write a game's cards as a PDF to print and cut out, or as pictures."""
    from talespin.loading import outputs
    from talespin.printing import export, pictures, tabletop

    folder, form = png or tts, _format(png, tts)
    if output.suffix.lower() != ".pdf":
        raise click.BadParameter(f"{str(output)!r} must end in .pdf", param_hint="--output")
    if tts and not address:
        address = tabletop.local_address(tts)
    chosen = options.table_from(**flags)
    game = chosen.load()
    wanted = export.Options(
        format=form,
        only=only,
        names=names,
        tokens=tokens,
        paper=paper,
        backs=backs,
        bleed=bleed,
        dpi=dpi,
        fonts=[*map(Path, fonts)],
        address=address or "",
        title=game.name,
    )
    made = export.export(game, chosen.setup, wanted)
    for warning in (*game.warnings, *made.warnings):
        print(warning, file=sys.stderr)
    files = {folder / name if folder else output: data for name, data in made.files.items()}
    if folder:
        _prepare(folder, files, pictures.paths(game))
    outputs.write_all(files)
    print(printable(f"Wrote {folder or output}: {made.summary}. {made.advice}".rstrip()))


def _format(png: Path | None, tts: Path | None) -> str:
    if png and tts:
        raise click.UsageError("give --png or --tts, not both")
    form = "png" if png else "tts" if tts else "pdf"
    for flag, formats in _APPLIES_TO.items():
        source = click.get_current_context().get_parameter_source(flag)
        if source is ParameterSource.COMMANDLINE and form not in formats:
            uses = " or ".join("a PDF" if each == "pdf" else f"--{each}" for each in formats)
            raise click.UsageError(f"--{flag} is only for {uses}")
    return form


def _prepare(folder: Path, paths: Iterable[Path], images: Iterable[Path]) -> None:
    """Make the folder. Cards name their files, so only what an earlier print wrote is replaced."""
    from talespin.loading import outputs
    from talespin.printing.images import SIGNATURE

    used = {os.path.realpath(each) for each in images if "\0" not in str(each)}
    for path in paths:
        if os.path.realpath(path) in used:
            raise SetupError(f"cannot write `{path}`: it is a card's image; choose another folder")
        if (found := outputs.existing(path)) and SIGNATURE.encode() not in found:
            why = "it is not from an earlier print; choose another folder"
            raise SetupError(f"cannot write `{path}`: {why}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"cannot make the folder `{folder}`: {error.strerror}") from None
