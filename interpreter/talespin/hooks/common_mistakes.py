"""Finds the hooks that would silently never run, or not as their author meant."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from talespin import hooks
from talespin.errors import ScriptError, did_you_mean
from talespin.hooks import signatures, specs, steps
from talespin.hooks.error_reports import Site
from talespin.hooks.specs import spec_of

_DEFS = (ast.FunctionDef, ast.AsyncFunctionDef)
_MAY_AWAIT = ("before", "instead_of", "after", "answer")


def is_function(holder: object, name: str) -> bool:
    """Whether the attribute is a function, found out without running a property."""
    found = inspect.getattr_static(holder, name, None)
    return inspect.isfunction(getattr(found, "__func__", found))


def found_in(holder: object, file: Site, tree: ast.Module) -> Iterator[ScriptError]:
    for name in dir(holder):
        if not is_function(holder, name):
            if inspect.getattr_static(inspect.getattr_static(holder, name, None), specs.MARK, None):
                site = Site(file.plugin, name, file.path, _line_of(name, tree))
                yield site.error("a hook must be a plain function, not a cached one or a class")
            continue
        function = getattr(holder, name)
        if options := getattr(function, specs.MARK, None):
            if message := _misdeclared(name, function, options):
                yield Site.of(file.plugin, function, name).error(message)
        elif name in specs.OBSERVING:
            continue  # `observer_warnings` warns of it
        elif spec_of(name) and (site := Site.of(file.plugin, function)).path == file.path:
            yield site.error(
                "this is named like a hook but will never run; put @talespin.hookimpl above "
                "it or, if it is a helper, start its name with _"
            )
    yield from _in_the_text(holder, file, tree)


def _line_of(name: str, tree: ast.Module) -> int:
    found = (part for part in ast.walk(tree) if getattr(part, "name", None) == name)
    return getattr(next(found, None), "lineno", 1)


def _in_the_text(holder: object, file: Site, tree: ast.Module) -> Iterator[ScriptError]:
    """Find, in the source, a hook that hides another and a step that is never returned."""
    body = tree.body
    if not isinstance(holder, ModuleType):
        classes = [each for each in body if isinstance(each, ast.ClassDef)]
        body = [
            line for each in classes if each.name == type(holder).__name__ for line in each.body
        ]
    names = {kind.__name__ for kind in (*steps.Step.__subclasses__(), steps.Offer)}
    names &= set(hooks.__all__)
    seen: dict[str, int] = {}
    for function in body:
        if not (isinstance(function, _DEFS) and spec_of(function.name)):
            continue
        site = Site(file.plugin, function.name, file.path, function.lineno)
        if (earlier := seen.setdefault(function.name, function.lineno)) != function.lineno:
            yield site.error(
                f"this hides the hook of the same name on line {earlier}; give it another "
                f'name, under @talespin.hookimpl(specname="{function.name}")'
            )
        for part in ast.walk(function):
            match part:
                case ast.Expr(ast.Call(ast.Name(step))) if step in names:
                    verb = "returns" if isinstance(function, ast.FunctionDef) else "awaits"
                    message = f"this {step} does nothing unless the hook {verb} it"
                    yield ScriptError(site.diagnostic(part.lineno, 1, message, "error"))


def _nearest_hook(name: str) -> str:
    """Suggest a hook's name. No game is loaded yet, so only its prefix can be corrected."""
    words = name.split("_")
    nearest = [*specs.AT_LOAD, *specs.OBSERVING]
    for count in (1, 2)[: max(1, len(words) - 1)]:
        start, rest = "_".join(words[:count]), "_".join(words[count:]) or "NAME"
        like = [x for x in specs.IN_PLAY if x.startswith(start[:3]) or did_you_mean(start, [x])]
        nearest += [f"{each}_{rest}" for each in like]
    kinds = ", ".join(
        [*(f"{each}_..." for each in specs.IN_PLAY), *specs.AT_LOAD, *specs.OBSERVING]
    )
    return did_you_mean(name, nearest) or f"; the hooks are {kinds}"


def _wrong_form(spec: str, function: Callable[..., Any], options: dict[str, Any]) -> str | None:
    """What is wrong with its being `async`, a generator or a wrapper, if anything."""
    used = [option for option in specs.ORDERING if options.get(option)]
    if spec in ("add_options", "add_functions"):  # whose order makes no difference
        used = [option for option in used if not option.startswith("try")]
    if used and spec in (*specs.AT_LOAD, "answer"):
        return f"`{used[0]}` has no place here, since each plugin's `{spec}` is called by itself"
    if specs.is_async(function) and spec in specs.OBSERVING:
        return "an observer cannot change the game, so it awaits nothing; write a plain `def`"
    if specs.is_async(function) and spec not in _MAY_AWAIT:
        advice = "; give its offers an async function as `then`" if spec == "offer_in" else ""
        return f"a `{spec}` hook only answers, so it cannot be `async`{advice}"
    tests = (inspect.isgeneratorfunction, inspect.isasyncgenfunction)
    is_wrapper = options.get("wrapper") or options.get("hookwrapper")
    if is_wrapper and not any(test(inspect.unwrap(function)) for test in tests):
        return "a wrapper needs a `yield`, which is where the other hooks run"
    if not is_wrapper and any(test(function) for test in tests):
        return (
            "only a hook under `@hookimpl(wrapper=True)` can `yield`; use `async def` and `await`"
        )
    if options.get("hookwrapper") and (options.get("wrapper") or specs.is_async(function)):
        return "write `wrapper=True` in place of `hookwrapper=True`"
    return None


def _misdeclared(
    attribute: str, function: Callable[..., Any], options: dict[str, Any]
) -> str | None:
    name = options.get("specname") or attribute
    spec = spec_of(name)
    if spec is None:
        return f"there is no hook `{name}`{_nearest_hook(name)}"
    if message := _wrong_form(spec, function, options):
        return message
    allowed = specs.arguments_of(spec)
    for parameter in signatures.signature(function).parameters.values():
        if parameter.name not in allowed:
            takes = f"; it may take {', '.join(allowed)}" if allowed else "; it takes none"
            if "event" in allowed:
                takes += f", and reads what happened as in `event.{parameter.name}`"
            hint = did_you_mean(parameter.name, allowed) or takes
            return f"this hook has no argument `{parameter.name}`{hint}"
        is_plain = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        if parameter.default is not parameter.empty or not is_plain:
            return f"write `{parameter.name}` as a plain argument, with no default and no star"
    return None
