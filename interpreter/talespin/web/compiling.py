"""Compiles scripts that arrive as text. The server's threads compile one at a time."""

from __future__ import annotations

import threading
from pathlib import Path

from talespin.errors import Source
from talespin.loading import Game, loader
from talespin.loading.game import Part

SCRIPT_NAME = "workbench.tale"
COMPILING = threading.RLock()  # the parser is shared


def with_script(game: Game, script: str) -> Game:
    return with_source(game, Source(SCRIPT_NAME, script))


def with_source(game: Game, source: Source) -> Game:
    """The game with one more layer of cards."""
    part = Part(Path(source.path).stem, "cards", (source,))
    with COMPILING:
        return loader.with_part(game, part)
