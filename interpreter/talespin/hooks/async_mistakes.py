"""Finds, in a plugin's source, the mistakes in `async` functions that play might not show."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Mapping

from talespin.errors import Diagnostic, ScriptError
from talespin.hooks import specs
from talespin.hooks.error_reports import Site
from talespin.hooks.verbs import VERBS

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_DEFS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# A call that is directly inside one of these is used as if it had been carried out.
_USES = (ast.Expr, ast.If, ast.While, ast.Compare, ast.BinOp, ast.UnaryOp, ast.FormattedValue)
_CHANGERS = ("add", "append", "clear", "extend", "insert", "pop", "remove", "update")
_SKIPS = (
    "when this does nothing, the action is skipped all the same; let it happen "
    "with `await table.proceed()`, or write `return None` if you mean to skip it"
)
_NO_ASYNCIO = (
    "a hook does not run under asyncio, so `{}` cannot be used; await one thing at a time, or "
    "ask several seats at once with `table.ask_each`"
)
_OUTLIVES = (
    "`{}` is shared by every game that a bot imagines, and this line runs again after each "
    "decision; use a local variable, or `table.remember`"
)


def found_in(plugin: str, trees: Mapping[str, ast.Module]) -> Iterator[ScriptError]:
    """`trees` has each of the plugin's files, by path."""
    paths = {x: path for path in trees for x in ast.walk(trees[path]) if isinstance(x, _Function)}
    plain = {each.name for each in paths if isinstance(each, ast.FunctionDef)}
    functions = [each for each in paths if _is_part_of_a_hook(each)]
    waiting = {each.name for each in functions} - plain
    imported = {path: _imported(tree) for path, tree in trees.items()}
    for function in functions:
        site = Site(plugin, function.name, paths[function], function.lineno)
        for line, message in _mistakes(function, waiting, imported[site.path]):
            yield site.error(message, (site.path, line))


def warnings(plugin: str, trees: Mapping[str, ast.Module]) -> Iterator[Diagnostic]:
    """What is probably a mistake, but may be meant."""
    for path, tree in trees.items():
        stores = (x for line in tree.body if not isinstance(line, _DEFS) for x in ast.walk(line))
        shared = {"self", *_assigned(stores)}
        for each in ast.walk(tree):
            if isinstance(each, ast.AsyncFunctionDef) and _is_part_of_a_hook(each):
                site = Site(plugin, each.name, path, each.lineno)
                if line := _line_that_skips(each):
                    yield site.diagnostic(line, 1, _SKIPS, "warning")
                for line, name in _changes_to(shared, each):
                    yield site.diagnostic(line, 1, _OUTLIVES.format(name), "warning")


def _assigned(parts: Iterable[ast.AST]) -> set[str]:
    return {x.id for x in parts if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}


def _changes_to(shared: set[str], function: _Function) -> Iterator[tuple[int, str]]:
    """Where it changes one of these variables of its module, or something inside one."""
    parts = [*_own_parts(function)]
    declared = {name for each in parts if isinstance(each, ast.Global) for name in each.names}
    local = {each.arg for each in function.args.args if each.arg != "self"} | _assigned(parts)
    for part in parts:
        match part:
            case ast.Name(name, ast.Store()) if name in declared:
                yield part.lineno, name
            case ast.Attribute(owner, _, ctx) | ast.Subscript(owner, _, ctx):
                name = re.split(r"\W", ast.unparse(owner))[0]
                changes = isinstance(ctx, ast.Store) or getattr(part, "attr", "") in _CHANGERS
                if changes and name in shared - local | declared:
                    yield part.lineno, name


def _line_that_skips(function: ast.AsyncFunctionDef) -> int | None:
    """The `if` by which an `instead_of_` hook that never proceeds can end with nothing done."""
    text = ast.unparse(function)
    heading = "".join([function.name, *map(ast.unparse, function.decorator_list)])
    if "instead_of_" not in heading or "wrapper" in heading or ".proceed" in text:
        return None
    for statement in function.body:
        awaits = any(isinstance(each, ast.Await) for each in ast.walk(statement))
        if isinstance(statement, ast.If) and not statement.orelse:
            leaves = ast.unparse(statement.body[0]) == "return"
            if (leaves and not awaits) or statement is function.body[-1]:
                return statement.lineno
        elif awaits:
            break
    return None


def _is_part_of_a_hook(function: _Function) -> bool:
    """A plugin may have other async functions, such as a bot's."""
    uses_table = any(getattr(each, "id", None) == "table" for each in ast.walk(function))
    is_async = isinstance(function, ast.AsyncFunctionDef)
    return specs.spec_of(function.name) in specs.IN_PLAY or (is_async and uses_table)


def _mistakes(
    function: _Function, waiting: set[str], imported: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    is_async = isinstance(function, ast.AsyncFunctionDef)
    parts = [*_own_parts(function)]
    awaited = {ast.unparse(each.value) for each in parts if isinstance(each, ast.Await)}
    for parent in parts:
        is_kept = isinstance(parent, ast.Assign) and ast.unparse(parent.targets[0]) not in awaited
        for call in (x for x in ast.iter_child_nodes(parent) if isinstance(x, ast.Call)):
            name = ast.unparse(call.func)
            is_verb = name.startswith("table.do.") or (
                is_async and isinstance(parent, ast.Expr) and name.removeprefix("table.") in VERBS
            )
            module = imported.get(name.partition(".")[0]) if is_async else None
            is_own = name.removeprefix("self.") in waiting
            if (is_own or (is_verb and "." in name)) and (is_kept or isinstance(parent, _USES)):
                advice = "" if is_async else ", in an `async def` hook"
                yield call.lineno, f"`{name}(...)` does nothing without `await` before it{advice}"
            elif module == "asyncio" and _has_a_verb(call):
                yield call.lineno, _NO_ASYNCIO.format(name)
            elif module == "random" and "Random" not in name:
                advice = "take chance from `table.pick` or `table.do.roll`"
                yield call.lineno, f"`{name}` would differ when the game is replayed; {advice}"


def _has_a_verb(node: ast.AST) -> bool:
    names = (ast.unparse(each) for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return any(name.removeprefix("table.") in VERBS for name in names)


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Every node in a function, but not those of the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _Function):
            yield child
            yield from _own_parts(child)


def _imported(tree: ast.Module) -> dict[str, str]:
    """The module behind each name that the file imports."""
    found: dict[str, str] = {}
    for part in ast.walk(tree):
        if isinstance(part, ast.Import):
            found |= {each.asname or each.name: each.name for each in part.names}
        elif isinstance(part, ast.ImportFrom) and part.module:
            found |= {each.asname or each.name: part.module for each in part.names}
    return found
