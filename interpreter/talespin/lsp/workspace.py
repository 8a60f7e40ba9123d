"""The files that an editor has open, checked as they stand there rather than on disk."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from talespin.checking import games
from talespin.checking.plans import Plan, Planner
from talespin.errors import Diagnostic, Position, TalespinError
from talespin.language.check.references import Recording
from talespin.language.check.symbols import Symbols
from talespin.loading import Game, files
from talespin.loading.setup import Setup

LONGEST_LINE = 5_000  # on which a word is looked up or completed
_MOST_FROM_OTHER_FILES = 5


@functools.lru_cache(maxsize=1024)
def _resolved(path: str) -> Path:
    return Path(path).resolve()


@functools.lru_cache(maxsize=4)
def _split(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def normalised(line: str) -> str:
    """The line as the checker reads it, with each letter and its accents composed (NFC)."""
    is_short = len(line) <= LONGEST_LINE
    return unicodedata.normalize("NFC", line.lstrip("\ufeff")) if is_short else line


@dataclass
class Analysis:
    plan: Plan | None
    diagnostics: list[Diagnostic]
    is_valid: bool = False


@dataclass
class Document:
    """An open file. `symbols` and `game` are kept from the last text that produced them."""

    path: Path
    text: str
    symbols: Symbols | None = None
    game: Game | None = None
    analysis: Analysis | None = None
    planner: Planner | None = None  # kept so that unchanged files nearby are not parsed again

    @property
    def lines(self) -> list[str]:
        """The normalised lines, which the checker's columns refer to."""
        return [normalised(line) for line in _split(self.text)]

    def line(self, number: int) -> str:
        return normalised(self.typed_line(number))

    def typed_line(self, number: int) -> str:
        lines = _split(self.text)
        return lines[number - 1] if 1 <= number <= len(lines) else ""

    def holds(self, position: Position) -> bool:
        return _resolved(position.source.path) == _resolved(str(self.path))


class Workspace:
    def __init__(self, ruleset: str | None = None) -> None:
        self.flags, self.pinned = Setup(ruleset or Setup().ruleset), ruleset is not None
        self.documents: dict[str, Document] = {}
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def edit(self, key: str, path: Path | None, text: str) -> Document:
        """`key` is the editor's name for a file, which has no `path` until it is first saved."""
        is_saved = path is not None and os.path.isfile(path)  # noqa: PTH113 (never raises)
        document = self.documents.get(key)
        if document is None:
            document = self.documents[key] = Document(
                path if path and is_saved else self._empty_file(), ""
            )
        elif path and is_saved:
            document.path = path
        document.text = text
        self.invalidate()
        return document

    def close(self, key: str) -> None:
        self.documents.pop(key, None)
        self.invalidate()

    def invalidate(self) -> None:
        """Drop every analysis, since any file may depend on any other."""
        for document in self.documents.values():
            document.analysis = None

    def analysis(self, document: Document) -> Analysis:
        if document.analysis is None:
            with self._unsaved(document, document.text):
                document.analysis = self._analyse(document)
        return document.analysis

    def probe(self, document: Document, text: str) -> Recording:
        """What the checker would learn if the file held this text."""
        plan = self.analysis(document).plan
        with self._unsaved(document, text):
            return games.load(plan.setup, plan.paths[0]).recording if plan else Recording()

    def _analyse(self, document: Document) -> Analysis:
        start = files.start_of(document.path)
        try:
            planner = Planner(self.flags, self.pinned)
            plan, loaded = games.load_best(planner.plan_in_its_folder(document.path))
        except TalespinError as error:
            return Analysis(None, [files.diagnostic(start, error)])
        document.planner = planner
        document.symbols = loaded.recording.symbols or document.symbols
        document.game = loaded.game or document.game
        own, elsewhere = [], []
        # A card's wording is settled last, so it is not warned of while the card is being typed.
        for each in (x for x in loaded.diagnostics if x.code != "card-text"):
            if _resolved(each.path) == _resolved(str(document.path)):
                own.append(each)
            elif each.severity == "error":
                message = f"in {Path(each.path).name}, line {each.line}: {each.message}"
                elsewhere.append(start.error(message, each.code))
        return Analysis(plan, own + elsewhere[:_MOST_FROM_OTHER_FILES], loaded.game is not None)

    @contextlib.contextmanager
    def _unsaved(self, document: Document, text: str) -> Iterator[None]:
        texts = {each.path.resolve(): each.text for each in self.documents.values()}
        reset = files.unsaved.set(texts | {document.path.resolve(): text})
        try:
            yield
        finally:
            files.unsaved.reset(reset)

    def _empty_file(self) -> Path:
        """An empty file, alone in its folder, for the loader to find."""
        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="talespin-")
        path = Path(tempfile.mkdtemp(dir=self._scratch.name)) / "untitled.tale"
        path.touch()
        return path
