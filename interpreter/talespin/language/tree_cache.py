"""Keeps the parser's tables and the shipped scripts' trees on disk: parsing is most of a load.

Both are pickles, so they live beside Python's own compiled files and deserve the same trust.
lark's default place, the temporary folder, is one that anyone can write to.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib.util
import os
import pickle
import sys
from importlib import resources
from pathlib import Path

from talespin.language import nodes

_PACKAGES = ("talespin", "talespin.rulesets", "talespin.cards")


def file_for(name: str) -> Path | None:
    """None where the installation is read-only."""
    folder = Path(importlib.util.cache_from_source(__file__)).parent
    with contextlib.suppress(OSError):
        folder.mkdir(exist_ok=True)
    writable = os.access(folder, os.W_OK)
    return folder / f"{name}.{sys.implementation.cache_tag}.cache" if writable else None


def fetch(path: str, text: str) -> nodes.Script | None:
    if file := _file_of(path):
        # A file cut short or written by other code can fail in any way, and is then just stale.
        with contextlib.suppress(Exception), file.open("rb") as kept:
            if kept.read(32) == _digest(text):
                script: nodes.Script = pickle.load(kept)
                return script
    return None


def store(script: nodes.Script) -> None:
    if file := _file_of(script.source.path):
        draft = file.with_suffix(f".{os.getpid()}")
        with contextlib.suppress(OSError, RecursionError):
            draft.write_bytes(_digest(script.source.text) + pickle.dumps(script))
            draft.replace(file)


def _file_of(path: str) -> Path | None:
    if not path.startswith(_shipped_folders()):
        return None
    return file_for(hashlib.sha256(path.encode(errors="replace")).hexdigest()[:16])


@functools.cache
def _shipped_folders() -> tuple[str, ...]:
    return tuple(f"{resources.files(package)}{os.sep}" for package in _PACKAGES)


def _digest(text: str) -> bytes:
    return hashlib.sha256(_parser_version() + text.encode(errors="replace")).digest()


@functools.cache
def _parser_version() -> bytes:
    here, grammar = Path(__file__).parent, Path(str(resources.files("talespin.grammar")))
    files = [*sorted(here.glob("*.py")), here.parent / "errors.py", grammar / "tale.lark"]
    return repr([file.stat().st_mtime_ns for file in files]).encode()
