"""What the checker learns about names, kept for an editor even when the script has faults."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field

from talespin.language.check.game import TypedGame
from talespin.language.check.symbols import Candidate, Symbols
from talespin.language.syntax import nodes


@dataclass
class Recording:
    game: TypedGame | None = None
    # For each unknown word: what would have been accepted in its place.
    candidates: dict[str, list[Candidate]] = field(default_factory=dict)

    @property
    def symbols(self) -> Symbols | None:
        return self.game.symbols if self.game else None


_recording: ContextVar[Recording | None] = ContextVar("recording", default=None)


@contextlib.contextmanager
def recorded() -> Iterator[Recording]:
    """Record any game that is loaded within this block."""
    recording = Recording()
    reset = _recording.set(recording)
    try:
        yield recording
    finally:
        _recording.reset(reset)


def begin(game: TypedGame) -> None:
    if recording := _recording.get():
        recording.game = game


def offer(unknown: nodes.Name, candidates: Iterable[Candidate]) -> None:
    if recording := _recording.get():
        recording.candidates.setdefault(unknown.text, []).extend(candidates)


def offer_all(unknown: nodes.Name, category: str, names: Iterable[str]) -> None:
    offer(unknown, (Candidate(name, category) for name in names))
