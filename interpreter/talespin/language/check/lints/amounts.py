"""Warns of a negative number given to an action that counts with it, as in `draw -1`."""

from __future__ import annotations

from talespin.language import trees
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote


def warn(game: TypedGame, report: Report) -> None:
    for call in (each for each in game.every(typed.ActionCall) if each.symbol in game.actions):
        for parameter, argument in zip(call.symbol.given, call.arguments, strict=True):
            match argument.syntax:
                case nodes.Unary(_, "-", nodes.Number(_, size)) if size:
                    action, name = game.actions[call.symbol], call.symbol.name
                    if _is_count(game, action, action.parameters[parameter.name], set()):
                        message = (
                            f"`{name}` cannot count below 0, so `{quote(argument.syntax)}` does "
                            f"not make it do the opposite; write `{size}`, or use another verb"
                        )
                        report.warning("no-effect", argument.position, message)


def _is_count(game: TypedGame, action: typed.Action, number: Local, seen: set[Local]) -> bool:
    """Whether the action skips small numbers, or only repeats or chooses by this one."""
    if action.skip and _skips_small(action.skip.syntax, number.name):
        return True
    seen.add(number)
    held = {number}
    for node in trees.walk(action.versions):
        if isinstance(node, typed.Let) and not held.isdisjoint(typed.locals_read([node.value])):
            held.add(node.symbol)
        elif isinstance(node, typed.ActionCall):
            for parameter, argument in zip(node.symbol.given, node.arguments, strict=True):
                if not held.isdisjoint(typed.locals_read([argument])):
                    inner = game.actions.get(node.symbol)
                    local = inner and inner.parameters[parameter.name]
                    if not (isinstance(argument, typed.Name) and inner and local):
                        return False
                    if local not in seen and not _is_count(game, inner, local, seen):
                        return False
        elif not held.isdisjoint(typed.locals_read([_any_use(node)])):
            return False
    return number in typed.locals_read(action.versions)


def _any_use(node: object) -> typed.Node | None:
    """The part of a statement in which a negative number may well have a meaning."""
    if isinstance(node, typed.If | typed.While):
        return node.condition
    if isinstance(node, typed.VerbCall):
        return None if node.verb == "say" else node
    return node if isinstance(node, typed.Set | typed.Lasting) else None


def _skips_small(test: nodes.Expression, name: str) -> bool:
    match test:
        case nodes.Binary(_, "or", left, right):
            return _skips_small(left, name) or _skips_small(right, name)
        case nodes.Binary(_, "<" | "<=", nodes.Name(_, text), nodes.Number()):
            return text == name
    return False
