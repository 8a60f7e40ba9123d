"""The attributes that a plugin can read on the table, a seat, a card and a zone."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from talespin.errors import did_you_mean
from talespin.hooks.facade import Converter, Reader, UsageError, Vocabulary
from talespin.hooks.python_names import python_name, script_name
from talespin.kernel import api
from talespin.kernel.program import Entry, VariableSpec
from talespin.kernel.state import State
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, SEAT, SEATS, TEXT, UNKNOWN, ZONE, Type
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import rules

T = TypeVar("T")

KIND = Type("kind of card")  # what `is_a` takes
CHOICE = dict(rules.CHOICE)  # what a `forbid_` hook's event has


class Attribute(NamedTuple):
    """A name that can follow a dot. One with `parameters` is a method, and `type` its result."""

    read: Reader
    type: Type
    symbol: sym.Declared | None = None  # unless it is built in
    parameters: Sequence[sym.Parameter] | None = None


# By the type before the dot. The table's are under None.
Attributes = dict[Type | None, dict[str, Attribute]]


def event_of(target: sym.Action | sym.Value, with_result: bool = False) -> dict[str, Type]:
    """What the `event` has, in a hook about this."""
    event = {each.name: each.type for each in target.parameters}
    if isinstance(target, sym.Action):
        event.setdefault("cause", CARD)
        if with_result and target.result:
            event["result"] = target.result
    return event


def _typed(kind: Type, read: Callable[[State, int], Any]) -> Attribute:
    return Attribute(lambda to, number: to.to_plugin(read(to.state, number), kind), kind)


def _of_card(kind: Type, read: Callable[[api.Card], Any]) -> Attribute:
    return Attribute(lambda to, card: to.to_plugin(read(api.Card(to.state, card)), kind), kind)


def _variable(spec: VariableSpec) -> Attribute:
    def read(converter: Converter, of: int) -> Any:
        value = api.variable(converter.state, spec, of, last_known=of in converter.subjects)
        return converter.to_plugin(value, spec.type)

    return Attribute(read, spec.type)


def _constant(value: Any, kind: Type) -> Attribute:
    return Attribute(lambda converter, _: converter.to_plugin(value, kind), kind)


def build(symbols: sym.Symbols, layer: int) -> Vocabulary:
    return {
        owner: {name: each.read for name, each in found.items()}
        for owner, found in attributes(symbols, layer).items()
    }


def attributes(symbols: sym.Symbols, layer: int) -> Attributes:
    """Each name means what it would in a script of the plugin's layer."""
    by_owner = _built_in(symbols)
    tables = (symbols.values, symbols.options, symbols.zones, symbols.variables, symbols.fields)
    for name in dict.fromkeys(name for table in tables for name in table.names()):
        for owner, found in by_owner.items():
            symbol = symbols.declared(name, layer, owner, is_built_in=name in found)
            if symbol and (attribute := _declared(symbol, owner)):
                found[name] = attribute._replace(symbol=symbol)
                found.setdefault(python_name(name), found[name])
    return by_owner


def _built_in(symbols: sym.Symbols) -> Attributes:
    return {
        None: {
            **{name: _constant(seat, SEAT) for name, seat in symbols.seats.items()},
            "every_seat": _typed(SEATS, lambda state, _: state.program.seats),
            "printed_cards": _constant(range(1, len(symbols.cards) + 1), CARDS),
            "player_count": _constant(symbols.players, NUMBER),
            "winners": _typed(SEATS, lambda state, _: map(state.program.seat_named, state.winners)),
        },
        SEAT: {
            "name": _typed(TEXT, lambda state, seat: state.program.seat_names[seat]),
            "number": _typed(NUMBER, lambda state, seat: seat),
            "automatic": _typed(FLAG, lambda state, seat: seat in state.program.automatic),
        },
        CARD: {
            "name": _of_card(TEXT, lambda card: card.face.name),
            "kind": _of_card(TEXT, lambda card: card.face.kind),
            "zone": _of_card(ZONE, lambda card: card.zone),
            "place": _of_card(NUMBER, lambda card: card.place),
            "faceup": _of_card(FLAG, lambda card: card.faceup),
            "controller": _variable(api.CONTROLLER),
            "owner": _variable(api.OWNER),
            "printed": _typed(CARD, api.printed),
            "is_a": Attribute(
                lambda converter, card: functools.partial(_is_a, symbols, converter, card),
                FLAG,
                parameters=[sym.Parameter("kind", KIND)],
            ),
        },
        ZONE: {
            "name": _typed(TEXT, lambda state, zone: state.program.zones[zone].name),
            "owner": _typed(SEAT, lambda state, zone: state.program.zones[zone].owner),
        },
    }


def _is_a(symbols: sym.Symbols, converter: Converter, card: int, kind: str) -> bool:
    if kind not in symbols.kinds:
        raise UsageError(
            f"there is no kind `{kind}`{did_you_mean(str(kind), symbols.kinds.names())}"
        )
    own = symbols.kinds.get(api.Card(converter.state, card).face.kind)
    return own is not None and kind in own.lineage


def _declared(symbol: sym.Declared, owner: Type | None) -> Attribute | None:
    if isinstance(symbol, sym.Option):
        return _constant(symbol.value, symbol.type)
    if isinstance(symbol, sym.Field):
        return _of_card(symbol.type, lambda card: card.face.fields[symbol.name])
    if isinstance(symbol, sym.Value):
        parameters = None if owner else symbol.parameters or None
        return Attribute(_value_reader(symbol, owner), symbol.result or UNKNOWN, None, parameters)
    if symbol.spec.per != "game" and owner is None:
        return None
    if isinstance(symbol, sym.Variable):
        return _variable(symbol.spec)
    slot = symbol.spec.slot
    if symbol.spec.single:
        return _typed(CARD, lambda state, seat: (api.cards_in(state, slot + seat) or [0])[0])
    return _typed(ZONE, lambda _, seat: slot + seat)


def _value_reader(value: sym.Value, owner: Type | None) -> Reader:
    """A value is a method of the table, and an attribute of its first parameter's type."""

    def compute(converter: Converter, /, *given: Any, **named: Any) -> Any:
        entry = converter.state.program.values[value.key]
        arguments = bind(converter, value.name, value.parameters, entry, given, named)
        return converter.to_plugin(
            entry.function(converter.state, *arguments), value.result or NUMBER
        )

    if owner:
        return lambda converter, number: compute(converter, converter.to_plugin(number, owner))
    if value.parameters:
        return lambda converter, _: functools.partial(compute, converter)
    return lambda converter, _: compute(converter)


def bind(
    converter: Converter,
    name: str,
    parameters: Sequence[sym.Parameter],
    entry: Entry,
    given: Sequence[Any],
    named: Mapping[str, Any],
) -> list[Any]:
    """The kernel's arguments for an action or a value, from those of a Python call."""
    written = by_parameter(name, parameters, given, named)

    def argument(each: sym.Parameter) -> Any:
        if each.name in written:
            return converter.to_kernel(
                written[each.name], each.type, f"the {each.name} of `{name}`"
            )
        if default := entry.defaults.get(each.name):
            return default(converter.state, converter.you)
        if each.is_doer:
            return converter.you
        raise UsageError(f"`{name}` needs its `{each.name}`")

    return [*map(argument, parameters)]


def by_parameter(
    name: str, parameters: Sequence[sym.Parameter], given: Sequence[T], named: Mapping[str, T]
) -> dict[str, T]:
    """Match a Python call's arguments to the parameters of an action or a value."""
    names = [parameter.name for parameter in parameters]
    if len(given) > len(names):
        raise UsageError(f"too many arguments: `{name}` takes {', '.join(names)}")
    written = dict(zip(names, given, strict=False))
    for spelt, value in named.items():
        key = script_name(spelt, names)
        if key not in names:
            meant = [each.name for each in parameters if each.preposition == key.rstrip("_")]
            hint = f"; write `{meant[0]}=`" if meant else did_you_mean(key, names)
            takes = f"; it takes {', '.join(names)}"
            raise UsageError(f"`{name}` has no `{spelt}`{hint or takes}")
        if key in written:
            raise UsageError(f"the {key} of `{name}` is given twice")
        written[key] = value
    return written
