"""Keeps the parser's tables and the shipped scripts' trees on disk: parsing is most of a load.

Both are pickles, so they live beside Python's own compiled files and deserve the same trust.
lark's default place, the temporary folder, is one that anyone can write to.

A damaged pickle may load, and be wrong. So each file ends in a seal: a digest of its content and
of all that it was made from. A file whose seal does not match is made again.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib.util
import os
import pickle
import sys
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from talespin.language.syntax import nodes

_PACKAGES = ("talespin", "talespin.rulesets", "talespin.cards")


_SEAL_BYTES = 32


def file_for(name: str) -> Path | None:
    """None where the installation is read-only."""
    folder = Path(importlib.util.cache_from_source(__file__)).parent
    with contextlib.suppress(OSError):
        folder.mkdir(exist_ok=True)
    writable = os.access(folder, os.W_OK)
    return folder / f"{name}.{sys.implementation.cache_tag}.cache" if writable else None


@contextlib.contextmanager
def grammar_file() -> Iterator[Path | None]:
    """The file for lark to read or write within this block.

    lark's own test of staleness leaves out `edit_terminals`, and it reads no further than its data.
    """
    file, origin = file_for("grammar"), _versions([Path(__file__).with_name("parser.py")])
    if file is None or _unsealed(file, origin):
        yield file
        return
    try:
        file.unlink(missing_ok=True)
    except OSError:
        file = None
    yield file
    if file:
        with contextlib.suppress(OSError):
            _write_sealed(file, file.read_bytes(), origin)


def fetch(path: str, text: str) -> nodes.Script | None:
    if (file := _file_of(path)) and (content := _unsealed(file, _origin(text))):
        script: nodes.Script = pickle.loads(content)
        return script
    return None


def store(script: nodes.Script) -> None:
    if file := _file_of(script.source.path):
        with contextlib.suppress(OSError, RecursionError):
            _write_sealed(file, pickle.dumps(script), _origin(script.source.text))


def _unsealed(file: Path, origin: bytes) -> bytes | None:
    try:
        sealed = file.read_bytes()
    except OSError:
        return None
    content = sealed[:-_SEAL_BYTES]
    return content if sealed[-_SEAL_BYTES:] == _seal(content, origin) else None


def _write_sealed(file: Path, content: bytes, origin: bytes) -> None:
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(content + _seal(content, origin))
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _seal(content: bytes, origin: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(origin).digest() + content).digest()


def _file_of(path: str) -> Path | None:
    if not path.startswith(_shipped_folders()):
        return None
    return file_for(hashlib.sha256(path.encode(errors="replace")).hexdigest()[:16])


@functools.cache
def _shipped_folders() -> tuple[str, ...]:
    return tuple(f"{resources.files(package)}{os.sep}" for package in _PACKAGES)


def _origin(text: str) -> bytes:
    return _tree_version() + text.encode(errors="surrogatepass")


@functools.cache
def _tree_version() -> bytes:
    here = Path(__file__).parent
    return _versions(
        [*sorted(here.glob("*.py")), *(here.parents[1] / x for x in ("errors.py", "limits.py"))]
    )


def _versions(files: list[Path]) -> bytes:
    """Of these files and the grammar."""
    grammar = Path(str(resources.files("talespin.grammar"))) / "tale.lark"
    stats = [file.stat() for file in (*files, grammar)]
    return repr([*((x.st_mtime_ns, x.st_size) for x in stats)]).encode()
