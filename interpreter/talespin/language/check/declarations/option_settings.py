"""Works out an option's default from the lines that set it and those that adjust it.

A line adjusts an option if it reads it, as `option goal = goal + 1` does. The last line that simply
sets it holds. Later adjustments then apply to that, and so do those of every house rule, so that it
does not matter in which order house rules are given.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from talespin.kernel.types import UNKNOWN, Type
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check.declarations.layers import Merged
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker
from talespin.language.check.symbols import Layered
from talespin.language.syntax import nodes

_Line = Layered[nodes.Option]
_Bounds = tuple[int, int] | None


class Constants(Protocol):
    """What this needs of the class in `constants`, which imports this module."""

    checker: Checker
    report: Report
    symbols: sym.Symbols

    @property
    def settings(self) -> Mapping[str, object]: ...

    def bounds(self, written: Layered[Any] | None, kind: Type | None) -> _Bounds: ...

    def value(
        self, written: Layered[Any], kind: Type, what: str, bounds: _Bounds, option: sym.Option
    ) -> Any: ...


def settle(constants: Constants, option: sym.Option, merged: Merged, kind: Type) -> None:
    """Fill in the option's `bounds`, `default` and `settings`."""
    symbols, lines = constants.symbols, [each for each in merged.versions if each.node.default]
    option.bounds = constants.bounds(merged.latest_layered("bounds"), kind)
    option.type, applied = kind, _applied(symbols, lines)
    option.default = _result(constants, option, applied, kind, option.bounds)
    option.settings = [
        sym.Setting(x.node.position, x.layer, _adjusts(symbols, x, lines), x in applied)
        for x in lines
    ]


def compare(constants: Constants, option: sym.Option, merged: Merged) -> None:
    """Once every option is settled, fill in `usual`, and warn of house rules that disagree."""
    symbols, lines = constants.symbols, [each for each in merged.versions if each.node.default]
    option.usual = option.default
    if option.type == UNKNOWN or not any(_is_house_rule(symbols, each) for each in lines[1:]):
        return
    own = [lines[0], *(each for each in lines[1:] if not _is_house_rule(symbols, each))]
    option.usual = _hypothetical(constants, option, _applied(symbols, own))
    holding = _applied(symbols, lines)[0]
    if option.name in constants.settings:
        return
    value, later = _hypothetical(constants, option, [holding]), symbols.layers[holding.layer].name
    for line in lines[1 : lines.index(holding)]:
        is_competing = _is_house_rule(symbols, line) and line.layer != holding.layer
        if not is_competing or _adjusts(symbols, line, lines):
            continue
        if _hypothetical(constants, option, [line]) != value:
            message = (
                f"`{symbols.layers[line.layer].name}` and `{later}` both set `{option.name}`; "
                f"`{later}` holds, since it comes later"
            )
            constants.report.warning("overlap", line.node.position, message)


def _is_house_rule(symbols: sym.Symbols, line: _Line) -> bool:
    return symbols.layers[line.layer].role == "plugin"


def _adjusts(symbols: sym.Symbols, line: _Line, lines: list[_Line]) -> bool:
    name = line.node.name.text
    if line.node.adjust:
        return True
    if line is lines[0] or symbols.enum_with(name) or name in symbols.seats:
        return False
    parts = [*trees.walk([line.node.default])]
    members = {each.name for each in parts if isinstance(each, nodes.Member)}
    return any(isinstance(x, nodes.Name) and x.text == name and x not in members for x in parts)


def _applied(symbols: sym.Symbols, lines: list[_Line]) -> list[_Line]:
    """The line that sets the option, and then those that adjust it."""
    adjusting = [each for each in lines if _adjusts(symbols, each, lines)]
    last = max(place for place, each in enumerate(lines) if each not in adjusting)
    kept = (x for x in adjusting if x not in lines[:last] or _is_house_rule(symbols, x))
    return [lines[last], *kept]


def _result(
    constants: Constants,
    option: sym.Option,
    lines: list[_Line],
    kind: Type,
    bounds: _Bounds = None,
) -> Any:
    """Only the final value must be within the bounds."""
    value, errors = None, constants.report.errors
    for line in lines:
        written = line.node.adjust(value) if line.node.adjust else line.node.default
        if line is not lines[0]:
            constants.checker.adjusted[option] = value
        within = bounds if line is lines[-1] else None
        what = f"`{option.name}`" + ", once adjusted," * (line is not lines[0])
        value = constants.value(Layered(written, line.layer), kind, what, within, option)
        constants.checker.adjusted.pop(option, None)
        if constants.report.errors > errors:
            break
    return value


def _hypothetical(constants: Constants, option: sym.Option, lines: list[_Line]) -> Any:
    """What lines that the game does not use would give. Their faults are not reported."""
    with constants.report.trial():
        return _result(constants, option, lines, option.type)
