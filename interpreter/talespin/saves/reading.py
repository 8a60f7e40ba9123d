"""Opens a save: rebuilds its game from the scripts that it carries, and plays its steps again."""

from __future__ import annotations

import dataclasses
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from talespin.errors import SetupError, TalespinError
from talespin.kernel.narration import listing
from talespin.kernel.state import State
from talespin.language.syntax.nodes import Script
from talespin.loading import Game, files, loader
from talespin.loading.files import PathLike
from talespin.loading.plugins import has_changed
from talespin.loading.setup import COPIES_LAYER
from talespin.saves import layout, plugin_check, steps


class Save:
    """A save file and its game. `plugins` are those that the user passed."""

    def __init__(
        self,
        path: PathLike,
        plugins: Sequence[PathLike] = (),
        rebuild: Callable[..., Game] = loader.rebuild,
    ) -> None:
        """Whoever opens many saves can give a `rebuild` that remembers the games it has made."""
        self.path = Path(path)
        self.content = files.read_bytes(self.path)
        then, self.steps = layout.parse(self.content, self.path)
        setup = then.table.setup
        try:
            options = dict(setup.options)
            self.game = rebuild(then.parts, setup.players, options, plugins, then.edition)
            then.table.seated(self.game)
            for seat, _ in then.start_with:
                self.game.program.seat_named(seat)
        except SetupError as error:
            raise SetupError(f"cannot open `{self.path}`: {error}") from None
        self.seed = then.table.seed or 0

        now = {part.name: part for part in self.game.parts if part.python}
        pairs = [(part, now[part.name]) for part in then.parts if part.python]
        self.changed_plugins = [
            old.name for old, new in pairs if has_changed(new.python, old.digest, new.digest)
        ]
        if self.changed_plugins:  # new code may keep other data, and the players are told of it
            self.steps = [dataclasses.replace(each, plugin_check="") for each in self.steps]
        moved = {old.python: new.python or "" for old, new in pairs}
        setup = dataclasses.replace(setup, plugins=tuple(moved.get(x, x) for x in setup.plugins))
        self.opening = dataclasses.replace(
            then, table=dataclasses.replace(then.table, setup=setup), parts=self.game.parts
        )

    def states(self) -> Iterator[State]:
        """The state after each step, from step 0. It stops with `Diverged` if one fails."""
        return steps.replay(self.game, self.seed, self.steps, self._divergence)

    def _divergence(self, number: int, error: TalespinError) -> str:
        step = self.steps[number]
        what = f"{step.seat}: {step.choice}" if number else "the start"
        cause = "It may have been edited, or a plugin may depend on something that has changed."
        if own := [f"`{name}`" for name in plugin_check.own_plugins(self.game)]:
            cause = (
                f"It may have been edited, or {' or '.join(own)} may depend on something outside "
                "the game that has changed, such as a file, the clock or `random`."
            )
        if self.changed_plugins:
            cause = f"{self.plugin_notice()}; put back the version that it was played with."
        elif isinstance(error, steps.OtherPosition):
            cause += (
                " To accept the new position, delete `check` from this step and each later one."
            )
        return f"`{self.path}` diverges at step {number} ({what}): {error}\n{cause}"

    def plugin_notice(self) -> str:
        names = listing([f"`{name}`" for name in self.changed_plugins])
        subject = f"plugins {names} have" if self.changed_plugins[1:] else f"plugin {names} has"
        return f"The {subject} changed since this game was saved"

    def changed_scripts(self) -> list[str]:
        """The files that no longer say what the save's copies do."""
        scripts = [script for layer in self.game.symbols.layers[1:] for script in layer.scripts]
        texts: dict[tuple[str, bool], str | None] = {}
        changed = []
        for index, source in enumerate(script.source for script in scripts):
            if isinstance(source, layout.SavedSource) and source.path != COPIES_LAYER:
                path = os.path.realpath(source.path)  # a save could name one large file many times
                # The save does not say whether a sheet was found in a folder, and that matters.
                for in_folder in (False, True):
                    if (path, in_folder) not in texts:
                        earlier = itertools.islice(scripts, index)
                        texts[path, in_folder] = _text_now(source.path, earlier, in_folder)
                    if texts[path, in_folder] == source.text:
                        break
                else:
                    changed.append(source.path)
        return changed


def _text_now(path: str, earlier: Iterable[Script], in_folder: bool) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return None
    try:
        return files.read_script(Path(path), earlier, in_folder).text
    except TalespinError:
        return None
