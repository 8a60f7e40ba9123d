"""Writes a save so that the file is at every moment a whole one, and no other file is lost."""

from __future__ import annotations

import contextlib
import os
import re
import stat
from pathlib import Path

from talespin import limits
from talespin.errors import SetupError
from talespin.loading import files
from talespin.saves import layout


class SaveFile:
    """A file that is only ever replaced while it holds what this game last read or wrote."""

    def __init__(self, path: Path, content: bytes = b"") -> None:
        self.path = path
        self.real = Path(os.path.realpath(path))  # so that a link stays a link
        self.content = content
        self._swept = False

    def write(self, content: bytes) -> None:
        if len(content) > limits.FILE_BYTES:
            raise self._refusal(f"it would be past the limit of {limits.FILE_BYTES // 2**20} MB")
        try:
            self._replace(content, self._permissions())
        except (OSError, ValueError) as error:
            if isinstance(error, FileNotFoundError) and not self.real.parent.is_dir():
                raise self._refusal(f"there is no folder `{self.path.parent}`") from None
            raise self._refusal(getattr(error, "strerror", None) or str(error)) from None
        self.content = content

    def _refusal(self, why: str) -> SetupError:
        return SetupError(f"cannot save to `{self.path}`: {why}")

    def _permissions(self) -> int | None:
        """Those of the file that is there, which must be ours to replace."""
        try:
            mode = self.real.stat().st_mode
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(mode):
            raise self._refusal("it is a folder" if stat.S_ISDIR(mode) else "it is not a file")
        found = files.read_bytes(self.real)
        if found and found != self.content:
            if self.content:
                raise self._refusal("something else has changed it, perhaps another game")
            if layout.looks_like_a_save(found):
                raise self._refusal(
                    "it holds another game; go on with that by --resume, "
                    "or else delete it or choose another name"
                )
            raise self._refusal("it already exists, and is not a save; choose another name")
        if not mode & stat.S_IWUSR:
            raise self._refusal("it is read-only")
        return stat.S_IMODE(mode)

    def _replace(self, content: bytes, permissions: int | None) -> None:
        stem = f".{self.real.name[:40]}."
        if not self._swept:
            self._sweep(stem)
        draft = self.real.with_name(f"{stem}{os.urandom(4).hex()}.saving")
        try:
            with draft.open("xb") as file:
                if permissions is not None:
                    draft.chmod(permissions)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.real)
        except BaseException:
            with contextlib.suppress(OSError):
                draft.unlink()
            raise

    def _sweep(self, stem: str) -> None:
        """Remove the draft that a game killed in mid-write left behind."""
        self._swept = True
        with contextlib.suppress(OSError):
            for path in self.real.parent.iterdir():
                if re.fullmatch(re.escape(stem) + r"[0-9a-f]{8}\.saving", path.name):
                    path.unlink()
