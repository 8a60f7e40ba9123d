"""Matches a name as a person typed it to the name that a game has."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection

from talespin.errors import SetupError, did_you_mean


def folded(name: str) -> str:
    """A name without the differences that typing makes: case, spacing and curly apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


class NameIndex:
    """Looks names up regardless of case, spacing and curly apostrophes."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._by_folded: dict[str, str | None] = {}
        for name in names:
            key = folded(name)
            self._by_folded[key] = None if key in self._by_folded else name

    def find_name(self, typed: str) -> str | None:
        """The one name that was typed, if there is one."""
        return typed if typed in self._names else self._by_folded.get(folded(typed))

    def card(self, typed: str, about: tuple[str, ...] = ()) -> str:
        """The same for the name of a card, with a `SetupError` if there is none."""
        if (name := self.find_name(typed)) is None:
            raise SetupError(f"there is no card `{typed}`{did_you_mean(typed, self._names)}", about)
        return name


def find_name(typed: str, names: Collection[str]) -> str | None:
    return NameIndex(names).find_name(typed)
