"""Warns when two house rules, or two files of a folder, replace the same thing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from talespin.errors import Position
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check.declarations import cards
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.syntax import nodes

# The word by which an amendment uses what came before it. An option uses its own name.
_BUILDS_ON = {"value": "value", "action": "proceed", "phase": "proceed"}
_BUILDS_ON |= dict.fromkeys(("option", "rule", "check", "meter"), "")


class _Replacement(NamedTuple):
    what: str
    layer: int
    position: Position
    is_rule: bool  # an `instead of`, which comes before any amended body


def warn(game: TypedGame, report: Report) -> None:
    layers = game.symbols.layers
    for layer in (each for each in layers if len(each.scripts) > 1):
        _amendments(layer, report)
    if sum(layer.role == "plugin" for layer in layers) < 2:
        return
    latest: dict[str, _Replacement] = {}
    for new in sorted(_replacements(game), key=lambda each: (each.is_rule, each.layer)):
        old, latest[new.what] = latest.get(new.what), new
        if old and old.layer != new.layer:
            first, second = (layers[each.layer].name for each in (old, new))
            why = "it is given later" if old.is_rule == new.is_rule else "it is an `instead of`"
            message = (
                f"the house rules `{first}` and `{second}` both replace `{new.what}`; "
                f"where both apply, `{second}` wins, since {why}"
            )
            report.warning("overlap", old.position, message)


def _replacements(game: TypedGame) -> Iterator[_Replacement]:
    house_rules = {n for n, layer in enumerate(game.symbols.layers) if layer.role == "plugin"}
    for symbol, action in game.actions.items():
        for body in action.versions[1:]:
            verbs = {getattr(each, "verb", "") for each in trees.walk(body.statements)}
            if body.layer in house_rules and "proceed" not in verbs:
                yield _Replacement(symbol.key, body.layer, body.position, False)
    for rule in game.rules:
        if rule.timing == "instead of" and rule.layer in house_rules:
            assert isinstance(rule.symbol, sym.Action)
            hook = getattr(rule.position.source, "hook", "")  # a plugin's names its window there
            window = rule.window or (rule.symbol.key == "window" and hook.partition("window_")[2])
            what = f"window {window}" if window else rule.symbol.key
            yield _Replacement(what, rule.layer, rule.position, True)


def _amendments(layer: sym.Layer, report: Report) -> None:
    """The files of a folder load in order of name, so a forgotten copy of one may win."""
    latest: dict[tuple[str, Hashable], Position] = {}
    for script in layer.scripts:
        for declaration in script.declarations:
            for what, slot, position in _replaced(declaration):
                old, latest[what, slot] = latest.get((what, slot)), position
                if old and old.source is not position.source:
                    message = (
                        f"{what} is changed both here and at {old}; "
                        "this one wins, only because its file is read later"
                    )
                    report.warning("overlap", position, message)


def _replaced(declaration: nodes.Declaration) -> Iterator[tuple[str, Hashable, Position]]:
    """What it replaces without building on it: in words, any numbers that it is for, and where."""
    node = nodes.without_amend(declaration)
    if not isinstance(node, nodes.Definition) or (
        node is declaration and node.category != "option"
    ):
        return
    name = node.name.text
    if isinstance(node, nodes.Card):
        for field in node.assignments:
            yield f"`{field.name.text}` of `{name}`", None, field.name.position
        for line in node.lines:
            if isinstance(line, nodes.Ability):
                for selector in cards.selectors(line):
                    yield f"`{line.name.text}` of `{name}`", selector, line.position
            elif isinstance(line, nodes.Rule | nodes.Requirement):
                yield f"a rule of `{name}`", cards.head_of(line), line.position
    elif node.category in _BUILDS_ON and getattr(node, "body", True):
        words = {
            x.text for x in trees.walk([node]) if isinstance(x, nodes.Name) and x is not node.name
        }
        if (_BUILDS_ON[node.category] or name) not in words:
            yield f"the {node.category} `{name}`", None, node.position
