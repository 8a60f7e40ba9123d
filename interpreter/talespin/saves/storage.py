"""Writes a save so that no other game's file is lost."""

from __future__ import annotations

import os
from pathlib import Path

from talespin import limits
from talespin.errors import SetupError
from talespin.loading import outputs
from talespin.saves import layout


class SaveFile:
    """A file that is only ever replaced while it holds what this game last read or wrote."""

    def __init__(self, path: Path, content: bytes = b"") -> None:
        self.path = path
        self.real = Path(os.path.realpath(path))  # the program may change its working folder
        self.content = content
        self._has_removed_drafts = False

    def write(self, content: bytes) -> None:
        if len(content) > limits.FILE_BYTES:
            raise self._refusal(f"it would be past the limit of {limits.FILE_BYTES // 2**20} MB")
        self._check_unchanged()
        if not self._has_removed_drafts:
            self._has_removed_drafts = True
            outputs.remove_drafts(self.real)
        try:
            outputs.write(self.real, content, is_edit=bool(self.content))
        except outputs.CannotWrite as error:
            is_lost = not os.path.lexists(self.path.parent)
            why = f"there is no folder `{self.path.parent}`" if is_lost else error.why
            raise self._refusal(why) from None
        self.content = content

    def _refusal(self, why: str) -> SetupError:
        return SetupError(f"cannot save to `{self.path}`: {why}")

    def _check_unchanged(self) -> None:
        found = outputs.existing(self.real)
        if found and found != self.content:
            if self.content:
                raise self._refusal("something else has changed it, perhaps another game")
            if layout.looks_like_a_save(found):
                raise self._refusal(
                    "it holds another game; go on with that by --resume, "
                    "or else delete it or choose another name"
                )
            raise self._refusal("it already exists, and is not a save; choose another name")
