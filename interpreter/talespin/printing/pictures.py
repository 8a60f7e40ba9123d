"""Reads an author's `image`, which must be a picture inside the folder of the card's own set."""

from __future__ import annotations

import io
import os
import warnings
from pathlib import Path, PureWindowsPath

from talespin.errors import Position, SetupError, Source
from talespin.language.syntax import nodes
from talespin.loading import Game, files
from talespin.loading.setup import Setup

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 1_500  # 600 dots an inch across a card


def picture(game: Game, name: str, setup: Setup) -> bytes:
    """A card's image as PNG or JPEG. The game must have been loaded from the disk, by `setup`."""
    card = game.symbols.cards[name]
    position = card.given.get("image") or _default_given(game)
    with files.reported_at(position, f"the image of `{name}`: "):
        path = _located(card.fields["image"], position.source, game, setup)
        return _decoded(files.read_bytes(path), path)


def _default_given(game: Game) -> Position:
    """Where a script amended the field, to give an image to every card without one."""
    amended = [
        each.definition
        for layer in game.symbols.layers
        for script in layer.scripts
        for each in script.declarations
        if isinstance(each, nodes.Amendment) and isinstance(each.definition, nodes.Field)
    ]
    return [each for each in amended if each.name.text == "image" and each.default][-1].position


def _located(written: str, source: Source, game: Game, setup: Setup) -> Path:
    if PureWindowsPath(written).anchor:
        raise SetupError("write its path relative to this file")
    if "\0" in written:
        raise SetupError("that is not a file's name")
    path = Path(source.path).parent / written.replace("\\", "/")
    folder, real = _set_folder(source, game, setup), Path(os.path.realpath(path))
    if not real.is_relative_to(os.path.realpath(folder)):
        raise SetupError(f"`{written}` leads outside the set's folder, `{folder}`; move it inside")
    if not os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        is_there = os.path.exists(real)  # noqa: PTH110
        raise SetupError(f"`{path}` is not a file" if is_there else files.missing(path))
    return path


def _set_folder(source: Source, game: Game, setup: Setup) -> Path:
    """The folder that was named to load this file, or else the one that its set's files share."""
    file = _absolute(source.path)
    named = [setup.base, *setup.cards, *setup.plugins, setup.ruleset]
    for folder in (_absolute(name) for name in named if name):
        if folder in file.parents:
            return folder
    for part in game.parts:
        if part.role == "cards" and source in part.sources:
            return Path(os.path.commonpath([_absolute(x.path).parent for x in part.sources]))
    return file.parent


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (drops `..`, and follows no link)


def _decoded(data: bytes, path: Path) -> bytes:
    """Re-encode the image upright, no larger than a printer needs, and without metadata."""
    from PIL import Image, ImageOps

    too_large = files.TooLarge(f"`{path}` is past the limit of {_MOST_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
            if opened.width * opened.height > _MOST_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # converting would clip 16 bits rather than scale them
                image = image.point(lambda value: value / 257)
            is_photo = opened.format in ("JPEG", "MPO")
            image = image.convert("RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        kinds = "PNG, JPEG, GIF, WebP or BMP"
        raise SetupError(f"`{path}` is damaged, or is not a {kinds} picture") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    written = io.BytesIO()
    image.save(written, "JPEG" if is_photo else "PNG", quality=92)
    return written.getvalue()
