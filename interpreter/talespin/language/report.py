"""Collects every fault of one compilation, so that an author sees them all in one run."""

from __future__ import annotations

from collections.abc import Iterable

from talespin import limits
from talespin.errors import Diagnostic, Position, ScriptError, did_you_mean
from talespin.language.nodes import Name


class Report:
    def __init__(self, earlier: Iterable[Diagnostic] = ()) -> None:
        self._found = dict.fromkeys(earlier)
        self.errors = sum(each.severity == "error" for each in self._found)

    def error(self, position: Position, message: str) -> None:
        self._found[position.error(message)] = None
        self.errors += 1
        if self.errors >= limits.REPORTED_FAULTS:
            stop = f"stopping at the limit of {limits.REPORTED_FAULTS} faults"
            raise ScriptError(*self.diagnostics, position.error(stop))

    def warning(self, position: Position, message: str) -> None:
        self._found[position.warning(message)] = None

    def unknown(self, name: Name, category: str, known: Iterable[str]) -> None:
        """Suggest the nearest name or, where there are few, list them all."""
        names = sorted(known)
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
