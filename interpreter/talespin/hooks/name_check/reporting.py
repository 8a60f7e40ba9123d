"""Reports, at load, the wrong names in a plugin's hooks.

A plugin may serve several games, and guard the names that only some of them have. So a name on a
line that may not run is let pass if it could be another game's.

So is a name behind `hasattr` or `except AttributeError`. Even an error fails only `check`: `play`,
`serve` and `simulate` warn of it and go on.
"""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import functools
import inspect
import types
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from talespin.errors import Diagnostic
from talespin.hooks import load_hooks, specs, vocabulary
from talespin.hooks.error_reports import Site
from talespin.hooks.name_check.expressions import Finding
from talespin.hooks.name_check.game_names import GameNames, Missing
from talespin.hooks.name_check.inference import Inference
from talespin.hooks.name_check.inferred import Event, Function, Known, Special, of_type
from talespin.hooks.plugin import Hook
from talespin.kernel.types import SEAT, UNKNOWN, Type
from talespin.language.check.symbols import Symbols
from talespin.language.syntax import parser
from talespin.loading import features, files, words

if TYPE_CHECKING:
    from talespin.hooks.host import Host


def faults(host: Host) -> list[Diagnostic]:
    """An error is sure to stop the game, or is a plain misspelling in an `async` hook."""
    plugin = host.plugin
    inference = Inference(GameNames(host.symbols, host.layer), plugin.trees)
    hooks: dict[ast.AST, Hook | None] = {}  # by finding: the hook that first came to it
    with contextlib.suppress(RecursionError):  # code that is nested so deeply goes unread
        for hook in _read_each(host, inference):
            hooks |= {node: hook for node in inference.findings if node not in hooks}
    guards, found = _Guards(plugin.trees.values(), host.symbols), []
    for node, finding in inference.findings.items():
        if finding.is_certain or not (node in inference.sound or guards.excuse(finding)):
            hook, error = hooks.get(node), finding.error
            is_plain = not guards.exist and (not isinstance(error, Missing) or error.has_near_name)
            is_error = finding.is_certain or bool(hook and hook.is_async and is_plain)
            found.append(_diagnostic(hook.site if hook else plugin.site, node, finding, is_error))
    found += _never_imported(host)
    return sorted(found, key=lambda each: (each.path, each.line, each.column))


def _read_each(host: Host, inference: Inference) -> Iterator[Hook | None]:
    """Read the hooks, and then the functions that none of them calls. Yields after each."""
    plugin = host.plugin
    in_play = [
        each for each in plugin.hooks if each.spec in specs.IN_PLAY and each.spec != "answer"
    ]
    events = {hook.site: _event(hook, host.symbols, host.layer) for hook in in_play}
    is_partly_left_out = None in events.values()
    any_event = _merged(each for each in events.values() if each)
    for hook in plugin.hooks:
        event = any_event if hook.spec == "answer" else events.get(hook.site, {})
        if event is None or (hook.spec == "answer" and is_partly_left_out):
            continue
        if isinstance(function := inference.of_object(inspect.unwrap(hook.function)), Function):
            if inspect.ismethod(hook.function) and not function.bound:
                function = dataclasses.replace(function, bound=(None,))
            inference.event = Event(tuple(event.items()))
            given: dict[str, Known] = {"table": Special.TABLE, "event": inference.event}
            given |= {"seat": SEAT, "value": _modified(hook, host)}
            is_certain = hook.spec != "answer" and not hasattr(hook.function, "__wrapped__")
            inference.call(function, [], {x: given.get(x) for x in hook.takes}, is_certain)
            yield hook
    inference.event = None
    kinds = (types.FunctionType, types.MethodType)
    for _, each in load_hooks.items(plugin, "add_functions", kinds, "functions"):
        if isinstance(function := inference.of_object(each), Function):
            inference.call(function, [], {"table": Special.TABLE})
    for each in [] if is_partly_left_out else [*getattr(plugin.holder, "__dict__", {}).values()]:
        function = inference.of_object(each)
        if isinstance(function, Function) and function.node not in inference.visited:
            inference.call(function, [], {})
    yield None


def _event(hook: Hook, symbols: Symbols, layer: int) -> dict[str, Type] | None:
    """What its event has, or None for an optional hook that is left out of this game."""
    if hook.spec == "forbid":
        return vocabulary.CHOICE if hook.target in symbols.labels else None
    if hook.spec == "modify":
        value = symbols.values.get(hook.target, layer)
        return vocabulary.event_of(value) if value else None
    qualifier, _, name = hook.target.partition("_")
    if qualifier == "window" and name:
        action = symbols.actions.get("window", layer) if name in symbols.windows else None
    elif qualifier == "phase" and name:
        action = symbols.phases.get(name, layer)
    else:
        action = symbols.actions.get(hook.target, layer)
    return vocabulary.event_of(action, with_result=hook.spec == "after") if action else None


def _modified(hook: Hook, host: Host) -> Known:
    value = host.symbols.values.get(hook.target, host.layer) if hook.spec == "modify" else None
    return of_type(value.result) if value else None


def _merged(events: Iterable[dict[str, Type]]) -> dict[str, Type]:
    """An `answer_...` hook may be given the event of any other hook."""
    merged: dict[str, Type] = {}
    for name, kind in (pair for event in events for pair in event.items()):
        merged[name] = kind if merged.get(name, kind) == kind else UNKNOWN
    return merged


class _Guards:
    """How a plugin asks which names the game has."""

    def __init__(self, trees: Iterable[ast.Module], symbols: Symbols) -> None:
        self.symbols, self.exist = symbols, False
        self.asked: set[object] = set()
        for node in (each for tree in trees for each in ast.walk(tree)):
            match node:
                case ast.Call(ast.Name("hasattr"), [_, name]) | ast.Call(
                    ast.Name("getattr"), [_, name, _]
                ):
                    self.exist = True
                    self.asked.add(getattr(name, "value", None))
                case ast.Compare(name, [ast.In() | ast.NotIn()], [ast.Call(ast.Name("dir"))]):
                    self.exist = True
                    self.asked.add(getattr(name, "value", None))
                case ast.Name("dir" | "AttributeError"):
                    self.exist = True

    def excuse(self, finding: Finding) -> bool:
        error = finding.error
        if not isinstance(error, Missing):
            return False
        if error.name in self.asked or (self.exist and not error.has_near_name):
            return True
        own = words.usable(script for layer in self.symbols.layers for script in layer.scripts)
        return error.name in _shipped_names() - own


@functools.cache
def _shipped_names() -> set[str]:
    roots = (path for each in ("rulesets", "cards") for path in files.shipped(each).values())
    paths = (path for root in roots for path in files.scripts_in(root))
    return words.usable([*features.scripts(), *(parser.parse(files.read_source(x)) for x in paths)])


def _diagnostic(site: Site, node: ast.AST, finding: Finding, is_error: bool) -> Diagnostic:
    """An attribute is reported at its name."""
    assert isinstance(node, ast.expr)
    line, offset = node.lineno, node.col_offset
    if isinstance(node, ast.Attribute):
        line, offset = node.end_lineno or line, (node.end_col_offset or 0) - len(node.attr.encode())
    (found,) = site.error(str(finding.error), (finding.path, line)).diagnostics
    column = len(found.excerpt.encode()[:offset].decode(errors="ignore")) + 1
    return dataclasses.replace(found, column=column, severity="error" if is_error else "warning")


def _never_imported(host: Host) -> Iterator[Diagnostic]:
    """The hooks in a package's modules that its `__init__.py` does not have."""
    plugin = host.plugin
    if not hasattr(plugin.holder, "__path__"):
        return
    known = {(hook.site.path, hook.site.first_line) for hook in plugin.hooks}
    for path, tree in plugin.trees.items():
        for node in tree.body if path.startswith(str(plugin.folder)) else ():
            marks = [ast.unparse(each) for each in getattr(node, "decorator_list", ())]
            if any("hookimpl" in each for each in marks) and (path, node.lineno) not in known:
                message = (
                    "this hook never runs; import it in `__init__.py`, under a name of its own"
                )
                (found,) = plugin.site.error(message, (path, node.lineno)).diagnostics
                yield dataclasses.replace(found, severity="warning")
