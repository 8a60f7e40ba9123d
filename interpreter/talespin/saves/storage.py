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
        if not self._swept:
            self._sweep()
        replace(self.real, content, permissions)

    def _sweep(self) -> None:
        """Remove the draft that a game killed in mid-write left behind."""
        self._swept = True
        with contextlib.suppress(OSError):
            for path in self.real.parent.iterdir():
                if re.fullmatch(re.escape(_stem(self.real)) + r"[0-9a-f]{8}\.saving", path.name):
                    path.unlink()


def replace(path: Path, content: bytes, permissions: int | None) -> None:
    """Whole or not at all, and on the disk by the time that this returns."""
    draft = path.with_name(f"{_stem(path)}{os.urandom(4).hex()}.saving")
    mode = 0o666 if permissions is None else permissions
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if permissions is not None:
                draft.chmod(permissions)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    # The new name outlives a power cut only once its folder is flushed, which Windows cannot do.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _stem(path: Path) -> str:
    """The end of a long name, which is where a server's games differ."""
    return f".{path.name[-40:]}."
