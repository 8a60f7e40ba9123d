"""Records the files that a command reads, so that it never writes over one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_READ: ContextVar[set[Path]] = ContextVar("read")


@contextmanager
def recording() -> Iterator[None]:
    token = _READ.set(set())
    try:
        yield
    finally:
        _READ.reset(token)


def paths() -> set[Path]:
    """The files read so far, as a set to add to. Outside `recording` it is a throwaway one."""
    return _READ.get(set())
