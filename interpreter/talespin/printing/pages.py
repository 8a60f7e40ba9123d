"""Draws cards into a PDF, and warns of what did not fit."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from talespin.errors import Diagnostic, ScriptError
from talespin.loading import Game
from talespin.loading.setup import Setup
from talespin.printing import palette, typesetting
from talespin.printing.drawing import Painter
from talespin.printing.faces import Face, back, faces
from talespin.printing.layout import Layout
from talespin.printing.pen import HEIGHT, WIDTH
from talespin.printing.pictures import picture

_MOST_NAMED = 8


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[Diagnostic]


def print_cards(
    game: Game,
    setup: Setup,
    copies: Mapping[str, int],
    paper: str = "a4",
    backs: bool = False,
    fonts: Sequence[Path] = (),
    *,
    bleed: float = 0,
    marks: Mapping[str, str] | None = None,
    pictures_in: Path | None = None,
) -> Printed:
    """A PDF with so many `copies` of each card, from a game that `setup` loaded.

    `bleed` is in millimetres, and `marks` has a label for each card that is not an ordinary one.
    """
    designs, written = faces(game), io.BytesIO()
    pictures = _pictures(
        game, setup, [name for name in copies if designs[name]["image"]], pictures_in
    )
    typesetter = typesetting.Typesetter(fonts)
    canvas = Canvas(written, invariant=True, pageCompression=True)
    layout = Layout(canvas, paper, bleed)
    canvas.setTitle(f"Cards for {game.name}")
    canvas.setCreator("talespin")
    canvas.setViewerPreference("PrintScaling", "None")
    painter, forms, warnings = Painter(canvas, typesetter), [], list[Diagnostic]()
    # Each card is drawn once, as a form, however many copies there are.
    for index, (name, count) in enumerate(copies.items()):
        canvas.beginForm(f"card{index}", 0, 0, WIDTH, HEIGHT)
        typesetter.missing.clear()
        cut = painter.front(designs[name], pictures.get(name), (marks or {}).get(name, ""))
        canvas.endForm()
        warnings += _warnings(game, designs[name], cut, list(typesetter.missing))
        forms += [f"card{index}"] * count
    if backs:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
        _draw_back(canvas, game)
    for start in range(0, len(forms), layout.capacity):
        on_page = forms[start : start + layout.capacity]
        layout.fronts(on_page, palette.PAPER)
        if backs:
            layout.backs(["back"] * len(on_page), back(game)["colour"])
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return Printed(written.getvalue(), pages, warnings)


def print_back(game: Game, bleed: float) -> bytes:
    """A PDF of the back alone, on a page of its own size."""
    written = io.BytesIO()
    canvas = Canvas(written, invariant=True)
    layout = Layout(canvas, "card", bleed)
    _draw_back(canvas, game)
    layout.backs(["back"], back(game)["colour"])
    canvas.save()
    return written.getvalue()


def _draw_back(canvas: Canvas, game: Game) -> None:
    canvas.beginForm("back", 0, 0, WIDTH, HEIGHT)
    Painter(canvas, typesetting.Typesetter()).back(back(game))
    canvas.endForm()


def _pictures(
    game: Game, setup: Setup, names: Sequence[str], within: Path | None
) -> dict[str, bytes]:
    found, faults = {}, list[Diagnostic]()
    for name in names:
        try:
            found[name] = picture(game, name, setup, within)
        except ScriptError as error:
            faults += error.diagnostics
    if faults:
        raise ScriptError(*faults)
    return found


def _warnings(
    game: Game, face: Face, cut: Sequence[str], missing: Sequence[str]
) -> Iterator[Diagnostic]:
    card = game.symbols.cards[face["name"]]
    name = face["name"] if len(face["name"]) <= 60 else face["name"][:59] + "…"
    for part in cut:
        outcome = {
            "flavour": "is left out",
            "text": "is cut short; give it a shorter `text`",
        }.get(part, "is cut short")
        position = card.given.get(part, card.position)
        yield position.warning(f"`{name}` has no room for its {part}, which {outcome}")
    if missing:
        named = [
            f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip()
            for each in missing[:_MOST_NAMED]
        ]
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        yield card.position.warning(
            f"the font lacks {', '.join(named)}{more}, so `{name}` has `{typesetting.REPLACEMENT}` "
            "instead; `talespin print --font FILE` can add a font for that"
        )
    words = [face["name"], face["flavour"], *("".join(line) for line in face["lines"])]
    if any(map(typesetting.needs_shaping, words)):
        yield card.position.warning(
            f"`{name}` will not read properly: its letters are printed one by one, from the left"
        )
