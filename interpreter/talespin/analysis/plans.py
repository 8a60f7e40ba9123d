"""What is to be played, as plain data that can be sent to another process or machine."""

from __future__ import annotations

import hashlib
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from talespin.analysis.setups import LoadedSetup
from talespin.bots import make_bot
from talespin.errors import SetupError
from talespin.kernel.chance import SEEDS
from talespin.kernel.observer import Observer
from talespin.language import compiler
from talespin.language.editions import Edition
from talespin.loading import Game, loader
from talespin.loading.game import Part
from talespin.loading.plugin_files import INIT, PluginFiles
from talespin.loading.plugins import is_python


@dataclass(frozen=True)
class PortableSetup:
    """One set-up with the text of all its files, so that a worker needs none of them."""

    parts: tuple[Part, ...]
    players: int
    options: tuple[tuple[str, object], ...]
    python_files: tuple[tuple[str, _PythonFiles], ...]  # by the path given
    bots: tuple[str, ...]
    characters: tuple[tuple[str, str], ...]
    edition: Edition

    @classmethod
    def of(cls, loaded: LoadedSetup) -> PortableSetup:
        game = loaded.game
        with loaded.table.blame():
            for seat, bot in zip(game.players, loaded.bots, strict=True):
                make_bot(bot, game, seat, 0)
        # Observers are called where the study began, so a worker has no need of them.
        parts = tuple(replace(x, python=None) if x.only_observes else x for x in game.parts)
        paths = [each.python for each in parts if each.python and is_python(each.python)]
        return cls(
            parts,
            game.symbols.players,
            tuple(game.given_options.items()),
            tuple((path, found) for path in paths if (found := _python_files(path))),
            loaded.bots,
            loaded.table.characters,
            game.edition,
        )

    def build(self, cleanup: ExitStack) -> Game:
        """Compile the game. A plugin that is missing or differs here is copied, until `cleanup`."""
        plugins = [part.python for part in self.parts if part.python]
        for path, sent in self.python_files:
            if _python_files(path) != sent:
                root = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="talespin-")))
                for name, text in sent.texts:
                    (root / name).parent.mkdir(parents=True, exist_ok=True)
                    (root / name).write_text(text, encoding="utf-8")
                plugins[plugins.index(path)] = str(root / sent.name)
        with compiler.observed_by(Observer()):
            return loader.rebuild(
                self.parts, self.players, dict(self.options), plugins, self.edition
            )


class _PythonFiles(NamedTuple):
    """A plugin and its helpers, by their paths from the folder that holds it."""

    name: str  # of its file or its package
    texts: tuple[tuple[str, str], ...]


def _python_files(given: str) -> _PythonFiles | None:
    path = Path(given)
    try:
        found = PluginFiles(path / INIT if path.is_dir() else path)
    except SetupError:
        return None
    texts = ((each.relative_to(found.root).as_posix(), text) for each, text in found.texts.items())
    top = found.top if path.is_dir() else found.main
    return _PythonFiles(top.relative_to(found.root).as_posix(), tuple(texts))


@dataclass(frozen=True)
class Plan:
    """Game number n has the same seed in every set-up. Each is compared with the first."""

    setups: Sequence[PortableSetup]
    seed: int
    alternate: bool
    observed: bool = False  # whether to send back each game's choices
    token: str = field(default_factory=secrets.token_hex)  # by which workers cache it


def game_seed(seed: int, number: int) -> int:
    """The seed of one game. It is hashed, so that neighbouring study seeds share no games."""
    digest = hashlib.blake2b(f"{seed:x} {number}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % SEEDS
