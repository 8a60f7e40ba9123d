"""Imports a plugin and finds its hooks with pluggy, refusing any that would silently never run.

Each plugin has a manager of its own. Hooks are not called through it: they are linked into the
game one by one, which puts them in one order with the scripts' rules.
"""

from __future__ import annotations

import ast
import functools
import hashlib
import importlib
import inspect
import linecache
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from talespin.errors import Position, ScriptError, did_you_mean
from talespin.hooks import additions, specs, steps
from talespin.hooks.blame import Site, summary

_MARK = f"{specs.PROJECT}_impl"
_ORDERING = ("tryfirst", "trylast", "wrapper", "hookwrapper")


@dataclass(frozen=True)
class Hook:
    site: Site
    name: str  # such as `after_draw`
    spec: str  # such as `after`
    function: Callable[..., Any]
    takes: tuple[str, ...]
    optional: bool  # it is left out of a game that lacks its target

    @property
    def target(self) -> str:
        return self.name.removeprefix(f"{self.spec}_")


def spec_of(name: str) -> str | None:
    if name in specs.AT_LOAD:
        return name
    return next((spec for spec in specs.IN_PLAY if name.startswith(f"{spec}_")), None)


class _Manager(pluggy.PluginManager):
    """Files a hook such as `after_draw` under the spec `after`."""

    def __init__(self) -> None:
        super().__init__(specs.PROJECT)
        self.add_hookspecs(specs.InPlay)
        self.add_hookspecs(specs.AtLoad)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        options = super().parse_hookimpl_opts(plugin, name)
        if options is None:
            return None
        full = options.get("specname") or name
        return {**options, "specname": spec_of(full), "attribute": name, "full name": full}


def _hook(plugin: str, spec: str, found: Any) -> Hook:
    site = Site.of(plugin, found.function, found.opts["attribute"])
    name, takes = found.opts["full name"], tuple(found.argnames)
    return Hook(site, name, spec, found.function, takes, found.optionalhook)


class Plugin:
    """A module or an object, with its hooks in the order written."""

    def __init__(self, name: str, holder: object) -> None:
        module = holder if isinstance(holder, ModuleType) else inspect.getmodule(holder)
        file = getattr(module, "__file__", None)
        self.name, self.site = name, Site(name, None, file or f"<{name}>", 1)
        self.folder = Path(file).parent if file else Path()
        self.digest = _digest(Path(file) if file else None)
        holder = self.site.call(holder) if inspect.isclass(holder) else holder
        self.holder, self.doc = holder, summary(holder.__doc__)

        manager = _Manager()
        faults = [fault for error in self._faults(manager, holder) for fault in error.diagnostics]
        if faults:
            raise ScriptError(*sorted(faults, key=lambda fault: fault.line))
        manager.register(holder, name)
        manager.check_pending()
        found = [
            _hook(name, spec, each)
            for spec in (*specs.IN_PLAY, *specs.AT_LOAD)
            for each in getattr(manager.hook, spec).get_hookimpls()
        ]
        self.hooks = sorted(found, key=lambda hook: (hook.site.path, hook.site.first_line))
        if not self.hooks:
            raise self.site.error("it has no hooks; mark each one with @talespin.hookimpl")

    def is_same_as(self, other: Plugin) -> bool:
        """Two objects of one class may be set up differently. Two runs of one file are not."""
        both_modules = isinstance(self.holder, ModuleType) and isinstance(other.holder, ModuleType)
        return self.holder is other.holder or (both_modules and self.digest == other.digest)

    def named(self, spec: str) -> list[Hook]:
        return [hook for hook in self.hooks if hook.spec == spec]

    def scripts(self) -> list[tuple[Position, Path]]:
        return additions.scripts(self)

    def rulesets(self) -> dict[str, tuple[Position, Path]]:
        return additions.rulesets(self)

    def labels(self) -> Iterator[str]:
        """Those that its offers spell out, so that other rules can forbid them."""
        for part in ast.walk(self._tree):
            match part:
                case ast.Call(
                    ast.Name("Offer") | ast.Attribute(_, "Offer"), [ast.Constant(str(label)), *_]
                ):
                    yield label

    @functools.cached_property
    def _tree(self) -> ast.Module:
        try:
            return ast.parse("".join(linecache.getlines(self.site.path)))
        except SyntaxError:  # edited since it was imported
            return ast.Module([], [])

    def _faults(self, manager: _Manager, holder: object) -> Iterator[ScriptError]:
        for name in dir(holder):
            found = inspect.getattr_static(holder, name, None)
            if not inspect.isfunction(getattr(found, "__func__", found)):
                if inspect.getattr_static(found, _MARK, None):
                    site = Site(self.name, name, self.site.path, self._line_of(name))
                    yield site.error("a hook must be a plain function, not a cached one or a class")
                continue
            function = getattr(holder, name)
            if options := getattr(function, _MARK, None):
                if message := _misdeclared(manager, name, function, options):
                    yield Site.of(self.name, function, name).error(message)
            elif spec_of(name) and (site := Site.of(self.name, function)).path == self.site.path:
                yield site.error(
                    "this is named like a hook but will never run; put @talespin.hookimpl above "
                    "it or, if it is a helper, start its name with _"
                )
        yield from self._slips(holder)

    def _line_of(self, name: str) -> int:
        found = (part for part in ast.walk(self._tree) if getattr(part, "name", None) == name)
        return getattr(next(found, None), "lineno", 1)

    def _slips(self, holder: object) -> Iterator[ScriptError]:
        """What only the text shows: a hook that hides another, and a step that is dropped."""
        body = self._tree.body
        if not isinstance(holder, ModuleType):
            classes = [each for each in body if isinstance(each, ast.ClassDef)]
            body = [
                line for each in classes if each.name == type(holder).__name__ for line in each.body
            ]
        names = {kind.__name__ for kind in (*steps.Step.__subclasses__(), steps.Offer)}
        seen: dict[str, int] = {}
        for function in body:
            if not (isinstance(function, ast.FunctionDef) and spec_of(function.name)):
                continue
            site = Site(self.name, function.name, self.site.path, function.lineno)
            if (earlier := seen.setdefault(function.name, function.lineno)) != function.lineno:
                yield site.error(
                    f"this hides the hook of the same name on line {earlier}; give it another "
                    f'name, under @talespin.hookimpl(specname="{function.name}")'
                )
            for part in ast.walk(function):
                match part:
                    case ast.Expr(ast.Call(ast.Name(step))) if step in names:
                        message = f"this {step} does nothing unless the hook returns it"
                        yield ScriptError(site.diagnostic(part.lineno, 1, message, "error"))


def _misdeclared(
    manager: _Manager, attribute: str, function: Callable[..., Any], options: dict[str, Any]
) -> str | None:
    name = options.get("specname") or attribute
    spec = spec_of(name)
    if spec is None:
        words = name.split("_")
        rests = ["_".join(words[count:]) or "NAME" for count in (1, 2)[: max(1, len(words) - 1)]]
        nearest = [f"{each}_{rest}" for each in specs.IN_PLAY for rest in rests]
        kinds = ", ".join([*(f"{each}_..." for each in specs.IN_PLAY), *specs.AT_LOAD])
        hint = did_you_mean(name, [*nearest, *specs.AT_LOAD]) or f"; the hooks are {kinds}"
        return f"there is no hook `{name}`{hint}"
    if used := [option for option in _ORDERING if options.get(option)]:
        return f"`{used[0]}` has no place here: hooks run in the order that plugins are given"
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        return "a hook cannot pause, so it cannot be `async` or `yield`; return a list of steps"
    allowed = getattr(manager.hook, spec).spec.argnames
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in allowed:
            takes = f"; it may take {', '.join(allowed)}" if allowed else "; it takes none"
            hint = did_you_mean(parameter.name, allowed) or takes
            return f"this hook has no argument `{parameter.name}`{hint}"
        is_plain = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        if parameter.default is not parameter.empty or not is_plain:
            return f"write `{parameter.name}` as a plain argument, with no default and no star"
    return None


def _digest(file: Path | None) -> str:
    """Of a module's text or a whole package's, whatever its line ends."""
    files = [file] if file and file.is_file() else []
    if file and file.name == "__init__.py":
        files = sorted(file.parent.rglob("*.py"))
    texts = [each.read_bytes().replace(b"\r\n", b"\n") for each in files]
    return hashlib.sha256(b"\0".join(texts)).hexdigest()


def from_file(name: str, path: Path, text: str) -> Plugin:
    """Run afresh at each load, and with no `__pycache__` left in the user's folder."""
    key = hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]
    module = ModuleType(f"talespin_plugin_{key}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and annotations look it up there
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    site = Site(name, None, str(path), 1)
    site.call(lambda: exec(compile(text, str(path), "exec", dont_inherit=True), vars(module)))
    return Plugin(name, module)


def from_reference(name: str, reference: str) -> Plugin:
    """From `package.module` or `package.module:object`, as an entry point gives it."""
    module, _, attribute = (part.strip() for part in reference.partition(":"))
    try:
        holder = importlib.import_module(module)
        for part in filter(None, attribute.split(".")):
            holder = getattr(holder, part)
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
