"""Reads an author's `image`, which must be a picture inside the folder of the card's own set."""

from __future__ import annotations

import io
import os
import warnings
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from talespin.errors import Position, SetupError, Source
from talespin.language.syntax import nodes
from talespin.loading import Game, files
from talespin.loading.setup import Setup

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 1_500  # 600 dots an inch across a card


def picture(game: Game, name: str, setup: Setup, within: Path | None = None) -> bytes:
    """A card's image as PNG or JPEG. The game must have been loaded from the disk, by `setup`.

    The file must be in the folder of the card's set. For a script in `within`, that is `within`.
    """
    position = _given(game, name)
    with files.reported_at(position, f"the image of `{name}`: "):
        is_within = within and _absolute(str(within)) in _absolute(position.source.path).parents
        folder = within if within and is_within else _set_folder(position.source, game, setup)
        path = _located(game.symbols.cards[name].fields["image"], position.source, folder)
        return decoded(files.read_bytes(path), path)


def paths(game: Game) -> list[Path]:
    """Where the game's cards say that their images are."""
    images = {name: card.fields["image"] for name, card in game.symbols.cards.items()}
    return [_path(x, _given(game, name).source) for name, x in images.items() if x]


def _given(game: Game, name: str) -> Position:
    return game.symbols.cards[name].given.get("image") or _default_given(game)


def _path(written: str, source: Source) -> Path:
    return Path(source.path).parent / written.replace("\\", "/")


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


def _located(written: str, source: Source, folder: Path) -> Path:
    if PureWindowsPath(written).anchor:
        raise SetupError("write its path relative to this file")
    if "\0" in written:
        raise SetupError("that is not a file's name")
    path = _path(written, source)
    real = Path(os.path.realpath(path))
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


def decoded(data: bytes, path: Path) -> bytes:
    """The image upright, in sRGB, no larger than a printer needs, and without metadata."""
    from PIL import ExifTags, Image, ImageOps

    too_large = files.TooLarge(f"`{path}` is past the limit of {_MOST_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
            if opened.width * opened.height > _MOST_PIXELS:
                raise too_large
            image: Picture = opened
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
            if image.mode.startswith("I"):  # converting would clip 16 bits rather than scale them
                image = image.point(lambda value: value / 257)
            is_photo = opened.format in ("JPEG", "MPO")
            image = _in_srgb(image, opened.info.get("icc_profile"), "RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        kinds = "PNG, JPEG, GIF, WebP or BMP"
        raise SetupError(f"`{path}` is damaged, or is not a {kinds} picture") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    # Pillow writes a picture's other tags anew as it turns it, and fails on one of a wrong type.
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    written = io.BytesIO()
    image.save(written, "JPEG" if is_photo else "PNG", quality=92)
    return written.getvalue()


def media_type(content: bytes) -> str:
    """That of a picture which `decoded` gave."""
    return "image/png" if content[1:4] == b"PNG" else "image/jpeg"


def _in_srgb(image: Picture, profile: bytes | None, mode: str) -> Picture:
    """A profile that is damaged, or is for another sort of picture, is ignored as browsers do."""
    from PIL import ImageCms

    plain = image.convert(mode)
    if not profile:
        return plain
    inks = {"CMYK": "CMYK", "1": "L", "L": "L", "LA": "L", "I": "L", "I;16": "L"}
    source, srgb = image.convert(inks.get(image.mode, "RGB")), ImageCms.createProfile("sRGB")
    try:
        managed = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return plain
    assert managed
    if mode == "RGBA":
        managed.putalpha(plain.getchannel("A"))
    return managed
