"""Runs a plugin's code, from its own files or from an installed package.

A plugin's files run anew at each load, and leave no `__pycache__` in the user's folder. They are
imported under a package of their own, which stands for that folder, so that two plugins can each
have a `helpers.py`. For that, `import helpers` in those files is redirected to the package.

The standard library and installed packages win over a neighbour of the same name, but `from .
import statistics` always means the neighbour. A package's `__init__.py` must define its hooks or
import them. A save counts a change to any of these files as a change to the plugin.
"""

from __future__ import annotations
import __future__

import builtins
import hashlib
import importlib.util
import linecache
import sys
import threading
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from talespin.hooks.error_reports import PRIVATE_PACKAGE, Site
from talespin.hooks.plugin import Plugin
from talespin.loading import files, plugin_files
from talespin.loading.plugin_files import PluginFiles

_importers: dict[str, _Importer] = {}  # by package
_loading = threading.RLock()


def from_files(name: str, main: Path) -> Plugin:
    found = PluginFiles(main)
    with _loading:
        importer = _Importer(found)
        module = Site(name, None, str(found.main), 1).call(importer.run_main)
        return Plugin(name, module, found)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        importer = _importers.get(name.partition(".")[0])
        if not (importer and path):
            return None
        stem = Path(path[0], name.rpartition(".")[2])
        read = [x for x in plugin_files.candidates(stem) if x in importer.files.texts]
        file = read[0] if read else plugin_files.module_at(stem)
        return importer.spec(name, file) if file else None


class _Importer:
    """The loader of one plugin's modules. It runs the text that was read at load."""

    def __init__(self, found: PluginFiles) -> None:
        self.files = found
        key = ascii((found.main, found.main.resolve(), found.texts))
        self.package = PRIVATE_PACKAGE + hashlib.sha256(key.encode()).hexdigest()[:12]
        self.redirected = {
            name: self.name_of(path)
            for name, path in found.local.items()
            if path == found.top or not _is_imported(name, path)
        }

    def name_of(self, path: Path) -> str:
        parts = path.relative_to(self.files.root).parts
        return ".".join([self.package, *(each.replace(".", "_") for each in parts)])

    def run_main(self) -> ModuleType:
        for name in [x for x in [*sys.modules] if x.partition(".")[0] == self.package]:
            del sys.modules[name]
        _importers[self.package] = self
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        top = self.files.top if self.files.is_package else self.files.top.with_suffix("")
        self.run(self.spec(self.package, self.files.root))
        return self.run(self.spec(self.name_of(top), self.files.main))

    def run(self, spec: ModuleSpec) -> ModuleType:
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        self.exec_module(module)
        return module

    def spec(self, name: str, path: Path) -> ModuleSpec:
        is_folder = path.is_dir()
        spec = ModuleSpec(name, self, origin=None if is_folder else str(path))  # type: ignore[arg-type]
        spec.has_location = not is_folder
        if is_folder or path.name == plugin_files.INIT:
            spec.submodule_search_locations = [str(path if is_folder else path.parent)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if not (path := getattr(module, "__file__", None)):
            return
        text = self.files.texts.get(Path(path)) or files.read_source(Path(path)).text
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        if self.redirected:
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self.redirect}
        # Before Python 3.14, an annotation that exists only for type checkers would fail at `def`.
        flags = __future__.annotations.compiler_flag if "TYPE_CHECKING" in text else 0
        exec(compile(text, path, "exec", flags, dont_inherit=True), vars(module))

    def redirect(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        first, dot, rest = name.partition(".")
        if level or first not in self.redirected:
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(self.redirected[first] + dot + rest, globals, locals, fromlist)
        return module if fromlist else sys.modules[self.redirected[first]]


def _is_imported(name: str, stem: Path) -> bool:
    """Whether the program around us has imported this very module, and so means to share it."""
    theirs, ours = getattr(sys.modules.get(name), "__file__", None), plugin_files.module_at(stem)
    return bool(theirs and ours and Path(theirs).resolve() == ours.resolve())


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
