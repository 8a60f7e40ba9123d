"""Caches the parser's tables and the shipped scripts' trees on disk, since parsing is slow.

Both are pickles, so they live beside Python's own compiled files and deserve the same trust.
lark's default place, the temporary folder, is one that anyone can write to.

A damaged pickle may load, and be wrong. So each file ends in a checksum of its content and of
the inputs that it was made from. A file whose checksum does not match is made again.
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


_CHECKSUM_BYTES = 32


def file_for(name: str) -> Path | None:
    """The cache file with this name, or None if the installation is read-only."""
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
    file, inputs = file_for("grammar"), _versions([Path(__file__).with_name("parser.py")])
    if file is None or _read_verified(file, inputs):
        yield file
        return
    try:
        file.unlink(missing_ok=True)
    except OSError:
        file = None
    yield file
    if file:
        with contextlib.suppress(OSError):
            _write_with_checksum(file, file.read_bytes(), inputs)


def fetch(path: str, text: str) -> nodes.Script | None:
    if (file := _file_of(path)) and (content := _read_verified(file, _tree_inputs(text))):
        script: nodes.Script = pickle.loads(content)
        return script
    return None


def store(script: nodes.Script) -> None:
    if file := _file_of(script.source.path):
        with contextlib.suppress(OSError, RecursionError):
            _write_with_checksum(file, pickle.dumps(script), _tree_inputs(script.source.text))


def _read_verified(file: Path, inputs: bytes) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    content = stored[:-_CHECKSUM_BYTES]
    return content if stored[-_CHECKSUM_BYTES:] == _checksum(content, inputs) else None


def _write_with_checksum(file: Path, content: bytes, inputs: bytes) -> None:
    temporary = file.with_suffix(f".{os.getpid()}")
    try:
        temporary.write_bytes(content + _checksum(content, inputs))
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


def _checksum(content: bytes, inputs: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(inputs).digest() + content).digest()


def _file_of(path: str) -> Path | None:
    if not path.startswith(shipped_folders()):
        return None
    return file_for(hashlib.sha256(path.encode(errors="replace")).hexdigest()[:16])


@functools.cache
def shipped_folders() -> tuple[str, ...]:
    return tuple(f"{resources.files(package)}{os.sep}" for package in _PACKAGES)


def _tree_inputs(text: str) -> bytes:
    return _tree_version() + text.encode(errors="surrogatepass")


@functools.cache
def _tree_version() -> bytes:
    here = Path(__file__).parent
    return _versions(
        [*sorted(here.glob("*.py")), *(here.parents[1] / x for x in ("errors.py", "limits.py"))]
    )


def _versions(files: list[Path]) -> bytes:
    """The modification time and size of each of these files, and of the grammar."""
    grammar = Path(str(resources.files("talespin.grammar"))) / "tale.lark"
    stats = [file.stat() for file in (*files, grammar)]
    return repr([*((x.st_mtime_ns, x.st_size) for x in stats)]).encode()
