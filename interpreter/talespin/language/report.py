"""Collects every fault of one compilation, so that an author sees them all in one run."""

from __future__ import annotations

import re
from collections.abc import Iterable

from talespin import limits
from talespin.errors import Diagnostic, Position, ScriptError, did_you_mean
from talespin.language import references
from talespin.language.nodes import Name, Script

_ABOUT_A_NAME = re.compile(r"(?:there is no|has no|cannot have|takes no)[^`]*`([^`]*)`")


class Report:
    def __init__(self, earlier: Iterable[Diagnostic] = ()) -> None:
        self._found = dict.fromkeys(earlier)
        self.errors = sum(each.severity == "error" for each in self._found)
        self._guessed: set[tuple[str, int]] = set()
        self._lost: set[str] = set()
        self._doubtful = False

    def excuse(self, script: Script) -> None:
        """Keep quiet about whatever may only follow from this script's syntax faults."""
        self._guessed.update((script.source.path, line) for line in script.guessed_lines)
        self._lost |= script.lost_names
        self._doubtful |= bool(script.guessed_lines or script.lost_names)

    def excuse_name(self, name: str) -> None:
        """Its definition has been faulted, so its uses need not be."""
        self._lost.add(name)

    def error(self, position: Position, message: str) -> None:
        self.errors += 1
        about = _ABOUT_A_NAME.search(message)
        if (position.source.path, position.line) in self._guessed:
            return
        if about and about[1] in self._lost:
            return
        self._found[position.error(message)] = None
        if len(self._found) >= limits.REPORTED_FAULTS and self.errors >= limits.REPORTED_FAULTS:
            stop = f"stopping at the limit of {limits.REPORTED_FAULTS} faults"
            raise ScriptError(*self.diagnostics, position.error(stop))

    def warning(self, position: Position, message: str) -> None:
        if not self._doubtful:
            self._found[position.warning(message)] = None

    def unknown(self, name: Name, category: str, known: Iterable[str]) -> None:
        """Suggest the nearest name or, where there are few, list them all."""
        names = sorted(known)
        references.offer_all(name, category, names)
        hint = did_you_mean(name.text, names)
        if not hint and 0 < len(names) <= 10:
            hint = f"; choose from {', '.join(names)}"
        self.error(name.position, f"there is no {category} `{name.text}`{hint}")

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda each: (each.path, each.line, each.column))

    def raise_if_faulty(self) -> None:
        if self.errors:
            raise ScriptError(*self.diagnostics)
