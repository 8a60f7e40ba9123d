"""Works out fixed values: options, the fields of cards, defaults and bounds.

A fixed value is any expression that reads nothing that changes in play, and no `value`, since rules
can modify those. Each is worked out when another first needs it, so their order does not matter.
"""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any

from talespin.errors import Position, SetupError, did_you_mean
from talespin.kernel import faults
from talespin.kernel.links import RENAMED
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, TEXT, UNKNOWN, ZONE, Type, list_of
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.declarations import option_choices, option_settings
from talespin.language.check.declarations.layers import Definitions, Merged
from talespin.language.check.game import TypedGame, direct
from talespin.language.check.scope import Checker, Scope, invalid
from talespin.language.check.symbols import Layered
from talespin.language.ir.nodes import Effect
from talespin.language.syntax import nodes
from talespin.language.syntax.unparser import quote

# Runs an expression as a game would. The function gives a card's field, by the card's face.
Evaluator = Callable[[typed.Expression], Any]
EvaluatorFor = Callable[[TypedGame, Callable[[int, str], Any]], Evaluator]

_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


class _Faulty(Exception):
    """A fixed value depends on one whose fault has been reported."""


class Constants:
    def __init__(
        self,
        checker: Checker,
        definitions: Definitions,
        settings: Mapping[str, object],
        evaluator_for: EvaluatorFor,
    ) -> None:
        self.checker, self.definitions = checker, definitions
        self.symbols, self.report = checker.game.symbols, checker.report
        self.settings = {_option_for(name, self.symbols): each for name, each in settings.items()}
        self.evaluate = evaluator_for(checker.game, self.printed)
        self.cards = list(self.symbols.cards.values())
        self.places = {option: place for place, option in enumerate(self.symbols.options)}
        self.skipped = 0  # values that were not worked out, since they depend on a faulty one
        self.started: set[object] = set()
        self.sound: dict[object, bool] = {}  # for each that is finished: whether it had no fault

    def settle_all(self) -> None:
        symbols = self.symbols
        for option in symbols.options:
            self.option(option)
        for name in self.settings:
            if name not in symbols.options and not self.report.errors:
                known = symbols.options.names()
                hint = did_you_mean(str(name), known) or f"; the options are: {', '.join(known)}"
                raise SetupError(f"there is no option `{name}`{hint}", ("options", name))
        for field in symbols.fields:
            self.field(field)
        for variable, merged in zip(
            symbols.variables, self.definitions.of("variable"), strict=True
        ):
            default, bounds = self.default_and_bounds(merged, variable.spec.type)
            variable.spec = dataclasses.replace(variable.spec, default=default, bounds=bounds)
        for value in symbols.values:
            value.bounds = self.bounds(value.written_bounds, value.result)

    def once(self, key: object, name: str, at: Position, work: Callable[[], None]) -> bool:
        """Do the work unless it has been done, and say whether it went without a fault."""
        if key not in self.started:
            self.started.add(key)
            errors = self.report.errors
            work()
            self.sound[key] = self.report.errors == errors
        elif key not in self.sound:
            message = f"this fixed value depends on itself, by way of `{name}`"
            self.report.error("not-fixed", at, message)
        return self.sound.get(key, False)

    def option(self, option: sym.Option) -> None:
        merged, name = self.definitions.named["option"][option.name][0], option.name

        def work() -> None:
            first = merged.first.default
            if isinstance(first, nodes.ListOf):  # its first item gives the type
                first = dataclasses.replace(first, items=first.items[:1])
            kind = self.checked(Layered(first, merged.layer), UNKNOWN, name, option).type
            kind = list_of(TEXT) if kind == list_of(UNKNOWN) else kind
            if (kind.element or kind) in (CARD, ZONE):
                advice = 'it can hold a name, as in `= "NAME" within printed_cards where ...`'
                message = f"an option cannot hold a card or a zone; {advice}"
                self.report.error("type", option.position, message)
            option_settings.settle(self, option, merged, kind)
            option.type, option.value = kind, option.default
            if (listed := merged.latest_layered("choices")) and kind != UNKNOWN:
                self.choices(option, listed, merged.latest("default").position)
            if name in self.settings and kind != UNKNOWN:
                option.value = _setting(option, self.settings[name], self.symbols)

        self.once(option, name, merged.latest("default").position, work)

    def choices(self, option: sym.Option, listed: Layered[nodes.Expression], at: Position) -> None:
        """Work out the list that an option is `within`, and check the default written `at`."""
        errors, skipped, what = self.report.errors, self.skipped, "what follows `within`"
        if option.type.element:
            self.report.error("type", listed.node.position, "a list option cannot have `within`")
            return
        is_text = option.type == TEXT
        option.names_cards = is_text and self.checked(listed, UNKNOWN, what, option).type == CARDS
        found = self.value(listed, CARDS if option.names_cards else list_of(option.type), what)
        if self.report.errors > errors or self.skipped > skipped:
            return
        if option.names_cards:
            found = [self.cards[card - 1].name for card in found if card]
        option.choices = tuple(dict.fromkeys(found))
        is_unset = option.names_cards and option.default == "none"  # the name of no card
        if option.default not in option.choices and not is_unset:
            self.report.error("range", at, option_choices.refusal(option, option.default))

    def field(self, field: sym.Field) -> bool:
        def work() -> None:
            merged = self.definitions.named["field"][field.name][0]
            field.default, field.bounds = self.default_and_bounds(merged, field.type)

        return self.once(field, field.name, field.position, work)

    def card_field(self, card: sym.Card, name: str) -> bool:
        """Fill in one of a card's fields, and say whether that went without a fault."""
        field = self.symbols.fields[name]
        is_sound = self.field(field)
        if name not in card.assignments:
            card.fields[name] = field.default
            return is_sound

        def work() -> None:
            for each in card.assignments[name]:
                errors, value = self.report.errors, Layered(each.node.value, each.layer)
                card.fields[name] = self.value(value, field.type, f"`{name}`", field.bounds)
                if self.report.errors == errors:
                    self.symbols.meanings[each.node.name] = field

        return self.once((card, name), name, card.given[name], work)

    def printed(self, face: int, name: str) -> Any:
        """A field of a card, or its default for face 0, for a fixed value that reads it."""
        field = self.symbols.fields[name]
        if not (self.card_field(self.cards[face - 1], name) if face else self.field(field)):
            raise _Faulty
        return self.cards[face - 1].fields[name] if face else field.default

    def default_and_bounds(self, merged: Merged, kind: Type) -> tuple[Any, tuple[int, int] | None]:
        bounds = self.bounds(merged.latest_layered("bounds"), kind)
        written, what = merged.latest_layered("default"), f"`{merged.first.name.text}`"
        return self.value(written, kind, what, bounds) if written else kind.default, bounds

    def bounds(self, written: Layered[Any] | None, kind: Type | None) -> tuple[int, int] | None:
        if written is None:
            return None
        errors, skipped = self.report.errors, self.skipped
        low, high = (self.value(Layered(x, written.layer), NUMBER, "a bound") for x in written.node)
        at = written.node[0].position
        if self.report.errors > errors or self.skipped > skipped:
            return None
        if kind not in (NUMBER, UNKNOWN, None):
            self.report.error("type", at, "only a number can have bounds")
        elif low > high:
            self.report.error("range", at, f"no number is within {low}..{high}")
        else:
            return low, high
        return None

    def value(
        self,
        written: Layered[nodes.Expression],
        kind: Type,
        what: str,
        bounds: tuple[int, int] | None = None,
        option: sym.Option | None = None,
    ) -> Any:
        """The fixed value or, after reporting why it is not one of this type, a default."""
        errors, at = self.report.errors, written.node.position
        checked = self.checked(written, kind, what, option)
        if self.report.errors > errors or UNKNOWN in (kind, checked.type):
            return kind.default
        try:
            value = self.literal_or_evaluated(checked)
        except _Faulty:
            self.skipped += 1
            return kind.default
        except faults.FAULTS as fault:
            message, code = faults.describe(fault)
            self.report.error(code, at, message)
            return kind.default
        if bounds and not bounds[0] <= value <= bounds[1]:
            message = f"{what} must be from {bounds[0]} to {bounds[1]}, not {value}"
            self.report.error("range", at, message)
            return bounds[0]
        return value

    def literal_or_evaluated(self, value: typed.Expression) -> Any:
        if isinstance(value, typed.ListOf):
            return [*map(self.literal_or_evaluated, value.items)]
        return value.data if isinstance(value, typed.Constant) else self.evaluate(value)

    def checked(
        self, written: Layered[nodes.Expression], kind: Type, what: str, option: sym.Option | None
    ) -> typed.Expression:
        if kind is NUMBER and type(written.node) is nodes.Number:  # most fields of most cards
            return typed.Constant(written.node, NUMBER, written.node.value)
        scope = self.checker.scope(written.layer, what)
        scope.context.fixed = kind
        if option:
            scope.context.is_later = lambda other: self.places[other] >= self.places[option]
        with self.checker.recovering(written.node.position):
            value = scope.check(written.node, kind)
            return scope.fit(_fixed(scope, value), kind, what)
        return invalid(written.node)


def _fixed(scope: Scope, value: typed.Expression) -> typed.Expression:
    for node in trees.walk([value]):
        if isinstance(node, typed.Call) and (
            effects := direct(node) & (Effect.STATE | Effect.RULES)
        ):
            why = "can change in play" if Effect.STATE in effects else "can be modified by a rule"
            message = f"this must be a fixed value, but `{quote(node.syntax)}` {why}"
            return scope.error("not-fixed", node.syntax, message)
    return value


def _option_for(name: str, symbols: sym.Symbols) -> str:
    """A shipped option can still be set by its name after giving way to a script's other word."""
    is_renamed = name not in symbols.options and f"{RENAMED}{name}" in symbols.options
    return f"{RENAMED}{name}" if is_renamed else name


def _setting(option: sym.Option, given: object, symbols: sym.Symbols) -> Any:
    """An option's value as the user gave it, which may be text from a file or a command line."""
    value = _converted(given, option.type, symbols)
    if option.choices is not None:
        return option_choices.chosen(option, given if value is None else value)
    wanted = option.type.spoken
    if option.type.is_enum:
        wanted = f"one of {', '.join(symbols.enums[option.type.name])}"
    elif option.bounds:
        wanted = f"a number from {option.bounds[0]} to {option.bounds[1]}"
    if value is None or (option.bounds and not option.bounds[0] <= value <= option.bounds[1]):
        message = f"option `{option.name}` must be {wanted}, not `{given}`"
        raise SetupError(message, ("options", option.name))
    return value


def _items(text: str) -> list[str]:
    """The items between commas. One that has a comma itself is quoted, as in CSV."""
    found = re.findall(r'\s*"((?:[^",]|"")*,(?:[^"]|"")*)"\s*(?=,|$)|([^,]+)', text)
    return [quoted.replace('""', '"') or bare for quoted, bare in found if quoted or bare.strip()]


def _converted(given: object, kind: Type, symbols: sym.Symbols) -> Any:
    if kind.element:
        items = _items(given) if isinstance(given, str) else given
        if not isinstance(items, list | tuple):
            return None
        converted = [_converted(item, kind.element, symbols) for item in items]
        return None if None in converted else converted
    text = str(given).strip()
    if kind == NUMBER:
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,15}", text) else None
    if kind == FLAG:
        return _FLAGS.get(text.lower())
    return text if kind == TEXT or text in symbols.enums.get(kind.name, ()) else None
