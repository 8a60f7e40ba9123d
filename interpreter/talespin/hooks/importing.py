"""Runs a plugin's code, from a file or from an installed package."""

from __future__ import annotations

import hashlib
import linecache
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from talespin.hooks.error_reports import Site
from talespin.hooks.plugin import Plugin


def from_file(name: str, path: Path, text: str) -> Plugin:
    """Run a plugin file anew at each load, leaving no `__pycache__` in the user's folder."""
    key = hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]
    module = ModuleType(f"talespin_plugin_{key}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and annotations look it up there
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    site = Site(name, None, str(path), 1)
    site.call(lambda: exec(compile(text, str(path), "exec", dont_inherit=True), vars(module)))
    return Plugin(name, module)


def from_package(name: str, module: str, load: Callable[[], object]) -> Plugin:
    """`load` imports the module, and gives it or an object in it."""
    try:
        holder = load()
    except (Exception, SystemExit) as error:
        raise Site(name, None, _file_at_fault(error, module), 1).raised(error) from error
    return Plugin(name, holder)


def _file_at_fault(error: BaseException, module: str) -> str:
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_globals.get("__name__") == module:
            return entry.tb_frame.f_code.co_filename
        entry = entry.tb_next
    return getattr(error, "filename", None) or module
