"""Values that are settled at load: fields, defaults, bounds and options."""

from __future__ import annotations

import operator
import re
from typing import Any

from talespin import limits
from talespin.errors import SetupError, did_you_mean
from talespin.kernel import types
from talespin.kernel.types import FLAG, NUMBER, SEAT, TEXT, UNKNOWN, Type
from talespin.language.check import references
from talespin.language.check.report import Report
from talespin.language.check.symbols import Option, Symbols
from talespin.language.syntax import nodes
from talespin.language.syntax.syntax_errors import too_deep

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_FLAGS = {"true": True, "false": False}
_SPOKEN_FLAGS = {**_FLAGS, "yes": True, "no": False, "on": True, "off": False}
BASIC_TYPES = {t.name: t for t in (NUMBER, FLAG, TEXT, types.CARD, SEAT, types.ZONE)}


class Constants:
    def __init__(self, symbols: Symbols, report: Report) -> None:
        self.symbols, self.report = symbols, report

    def type(self, node: nodes.TypeName) -> Type:
        enums = self.symbols.enums
        found = types.enum(node.name) if node.name in enums else BASIC_TYPES.get(node.name)
        if found is None:
            name = nodes.Name(node.position, node.name)
            self.report.unknown(name, "type", [*BASIC_TYPES, *enums])
            return UNKNOWN
        if node.depth > 1:
            self.report.error(node.position, "a list cannot hold lists")
        return types.list_of(found) if node.depth else found

    def bounds(self, bounds: nodes.Bounds | None, kind: Type | None) -> tuple[int, int] | None:
        if bounds is None:
            return None
        low, high = (self.value(bound, NUMBER, "a bound") for bound in bounds)
        if kind not in (NUMBER, UNKNOWN, None):
            self.report.error(bounds[0].position, "only a number can have bounds")
            return None
        if low > high:
            self.report.error(bounds[0].position, f"no number is within {low}..{high}")
            return None
        return low, high

    def value(
        self, node: nodes.Expression, kind: Type, what: str, bounds: tuple[int, int] | None = None
    ) -> Any:
        """The constant, or after reporting why it is not one of this type, the type's default."""
        value, found = self.evaluate(node, kind)
        if UNKNOWN in (found, kind):
            return kind.default
        if found != kind and not (found == types.NONE and kind.admits_none):
            hint = "; put it in [brackets]" if kind.element == found else ""
            if found == TEXT and (kind.is_enum or kind in (NUMBER, FLAG)):
                hint = "; leave out the quotes"
            self.report.error(
                node.position, f"{what} must be {kind.spoken}, not {found.spoken}{hint}"
            )
            return kind.default
        if bounds and not bounds[0] <= value <= bounds[1]:
            message = f"{what} must be from {bounds[0]} to {bounds[1]}, not {value}"
            self.report.error(node.position, message)
            return bounds[0]
        return value

    def evaluate(self, node: nodes.Expression, expected: Type, depth: int = 0) -> tuple[Any, Type]:
        if depth > limits.NESTING:
            self.report.error(node.position, too_deep())
            return 0, UNKNOWN
        match node:
            case nodes.Number(_, number):
                return number, NUMBER
            case nodes.Text(_, text):
                return text, TEXT
            case nodes.Name():
                return self._named(node, expected.element or expected)
            case nodes.ListOf(_, items) if expected.element:
                return [self.value(item, expected.element, "an item") for item in items], expected
            case nodes.ListOf():
                return [], types.list_of(UNKNOWN)
            case nodes.Unary(position, "-", operand):
                zero = nodes.Number(position, 0)
                return self.evaluate(nodes.Binary(position, "-", zero, operand), NUMBER, depth)
            case nodes.Binary(_, sign, left, right) if sign in _ARITHMETIC:
                (a, first), (b, second) = (
                    self.evaluate(x, NUMBER, depth + 1) for x in (left, right)
                )
                if UNKNOWN in (first, second):
                    return 0, UNKNOWN
                if first == second == NUMBER:
                    return self._sized(node, _ARITHMETIC[sign](a, b))
        message = 'this must be a fixed value, such as 3, true or "text"; it is read at load'
        self.report.error(node.position, message)
        return 0, UNKNOWN

    def _sized(self, node: nodes.Expression, number: int) -> tuple[int, Type]:
        if abs(number) > limits.NUMBER:
            self.report.error(node.position, f"this number is past the limit of {limits.NUMBER:,}")
            return 0, UNKNOWN
        return number, NUMBER

    def _named(self, name: nodes.Name, expected: Type) -> tuple[Any, Type]:
        symbols, text = self.symbols, name.text
        if expected.is_enum and text in symbols.enums[expected.name]:
            return text, expected
        if text in _FLAGS:
            return _FLAGS[text], FLAG
        if text == "none":
            return 0, types.NONE
        if option := symbols.options.get(text):
            symbols.meanings[name] = option
            return option.value, option.type
        if text in symbols.seats:
            return symbols.seats[text], SEAT
        if expected.is_enum:
            unknown_member(name, expected, symbols, self.report)
        elif owner := enum_with(text, symbols):
            return text, owner
        elif expected in (TEXT, FLAG):
            references.offer_all(name, "name", _FLAGS if expected == FLAG else ())
            wanted = f'text goes in quotes: "{text}"' if expected == TEXT else "write true or false"
            self.report.error(name.position, f"`{text}` means nothing here; {wanted}")
        elif expected == NUMBER and not did_you_mean(text, symbols.options.names()):
            self.report.error(name.position, f"`{text}` means nothing here; write it in digits")
        else:
            self.report.unknown(name, "option", symbols.options.names())
        return 0, UNKNOWN


def enum_with(member: str, symbols: Symbols) -> Type | None:
    return next((types.enum(name) for name, all_ in symbols.enums.items() if member in all_), None)


def unknown_member(name: nodes.Name, kind: Type, symbols: Symbols, report: Report) -> None:
    members = symbols.enums[kind.name]
    references.offer_all(name, kind.name.lower(), members)
    if kind == types.KEYWORD and not did_you_mean(name.text, members):
        advice = f"to make one, write `keyword {name.text}` at the top of the file"
        report.error(name.position, f"there is no keyword `{name.text}`; {advice}")
    else:
        report.unknown(name, kind.name.lower(), members)


def setting(option: Option, given: object, symbols: Symbols) -> Any:
    """An option's value as the user gave it, which may be text from a file or a command line."""
    value = _converted(given, option.type, symbols)
    wanted = option.type.spoken
    if option.type.is_enum:
        wanted = f"one of {', '.join(symbols.enums[option.type.name])}"
    elif option.bounds:
        wanted = f"a number from {option.bounds[0]} to {option.bounds[1]}"
    if value is None or (option.bounds and not option.bounds[0] <= value <= option.bounds[1]):
        message = f"option `{option.name}` must be {wanted}, not `{given}`"
        raise SetupError(message, ("options", option.name))
    return value


def _converted(given: object, kind: Type, symbols: Symbols) -> Any:
    if kind.element:
        items = [i for i in given.split(",") if i.strip()] if isinstance(given, str) else given
        if not isinstance(items, list | tuple):
            return None
        converted = [_converted(item, kind.element, symbols) for item in items]
        return None if None in converted else converted
    text = str(given).strip()
    if kind == NUMBER:
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,15}", text) else None
    if kind == FLAG:
        return _SPOKEN_FLAGS.get(text.lower())
    return text if kind == TEXT or text in symbols.enums.get(kind.name, ()) else None
