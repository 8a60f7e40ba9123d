"""Warns of a game hook that should be an observer, and of an observer that is not marked."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Iterator

from talespin.errors import Diagnostic
from talespin.hooks import specs
from talespin.hooks.error_reports import Site
from talespin.hooks.plugin import Hook, Plugin

_WRITERS = ("write_text", "write_bytes", "writerow", "writerows")


def found_in(plugin: Plugin) -> Iterator[Diagnostic]:
    for name in specs.OBSERVING:  # not an error, since it may be a helper that has this name
        function = inspect.getattr_static(plugin.holder, name, None)
        if inspect.isfunction(function) and not hasattr(function, specs.MARK):
            message = "this is named like an observer but is not one; put @hookimpl above it"
            yield Site.of(plugin.name, function).position.warning(message, "plugin")
    for hook in plugin.hooks:
        if hook.spec in specs.IN_PLAY and (line := _line_that_writes(hook)):
            observer = "on_game_end" if hook.target in ("end_game", "win") else "on_step"
            message = (
                "this also runs in every game that a bot imagines or a save replays; "
                f"write files in an observer, such as `{observer}`"
            )
            yield hook.site.diagnostic(line, 1, message, "warning")


def _line_that_writes(hook: Hook) -> int | None:
    try:
        lines, first = inspect.getsourcelines(hook.function)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, SyntaxError):
        return None
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call))
    return min((first + call.lineno - 1 for call in calls if _writes(call)), default=None)


def _writes(call: ast.Call) -> bool:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
    given = [*call.args, *(each.value for each in call.keywords)]
    modes = {str(each.value).rstrip("bt+") for each in given if isinstance(each, ast.Constant)}
    return name in _WRITERS or (name == "open" and not modes.isdisjoint("awx"))
