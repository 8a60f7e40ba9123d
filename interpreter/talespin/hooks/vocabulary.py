"""The attributes that a plugin can read on the table, a seat, a card and a zone."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from talespin.errors import did_you_mean
from talespin.hooks.facade import Converter, Reader, UsageError, Vocabulary
from talespin.kernel import api
from talespin.kernel.program import VariableSpec
from talespin.kernel.state import State
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, SEAT, SEATS, TEXT, ZONE, Type
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes

_OWNERS: dict[str, Type | None] = {"game": None, "seat": SEAT, "card": CARD}
_WORDS = {"true": True, "false": False, "none": None}


def _typed(kind: Type, read: Callable[[State, int], Any]) -> Reader:
    return lambda converter, number: converter.to_plugin(read(converter.state, number), kind)


def _of_card(kind: Type, read: Callable[[api.Card], Any]) -> Reader:
    return lambda converter, card: converter.to_plugin(read(api.Card(converter.state, card)), kind)


def _variable(spec: VariableSpec) -> Reader:
    def read(converter: Converter, of: int) -> Any:
        value = api.variable(converter.state, spec, of, last_known=of in converter.subjects)
        return converter.to_plugin(value, spec.type)

    return read


def _constant(value: Any, kind: Type) -> Reader:
    return lambda converter, _: converter.to_plugin(value, kind)


def build(symbols: sym.Symbols, layer: int) -> Vocabulary:
    """As in a script, a declared name hides a built-in one, and a later layer's an earlier's."""
    vocabulary = _built_in(symbols)
    tables = (symbols.values, symbols.options, symbols.zones, symbols.variables, symbols.fields)
    declared: list[sym.Symbol] = [symbol for table in tables for symbol in table]
    for symbol in sorted(declared, key=lambda each: each.layer):
        for owner, reader in _readers(symbol):
            if symbol.layer <= layer or symbol.name not in vocabulary[owner]:
                vocabulary[owner][symbol.name] = reader
    return vocabulary


def _built_in(symbols: sym.Symbols) -> dict[Type | None, dict[str, Reader]]:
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
            "is_a": lambda converter, card: functools.partial(_is_a, symbols, converter, card),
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


def _readers(symbol: sym.Symbol) -> list[tuple[Type | None, Reader]]:
    name = symbol.name
    if isinstance(symbol, sym.Option):
        return [(None, _constant(symbol.value, symbol.type))]
    if isinstance(symbol, sym.Field):
        return [(CARD, _of_card(symbol.type, lambda card: card.face.fields[name]))]
    if isinstance(symbol, sym.Variable):
        return [(_OWNERS[symbol.spec.per], _variable(symbol.spec))]
    if isinstance(symbol, sym.Zone):
        slot, owner = symbol.spec.slot, _OWNERS[symbol.spec.per]
        if symbol.spec.single:
            return [(owner, _typed(CARD, lambda s, seat: (api.cards_in(s, slot + seat) or [0])[0]))]
        return [(owner, _typed(ZONE, lambda _, seat: slot + seat))]
    assert isinstance(symbol, sym.Value)
    return _value_readers(symbol)


def _value_readers(value: sym.Value) -> list[tuple[Type | None, Reader]]:
    """A value is a method of the table, and an attribute of its first parameter's type."""

    def compute(converter: Converter, /, *given: Any, **named: Any) -> Any:
        arguments = bind(converter, value.name, value.parameters, given, named)
        result = converter.state.program.values[value.key].function(converter.state, *arguments)
        return converter.to_plugin(result, value.result or NUMBER)

    if not value.parameters:
        return [(None, lambda converter, _: compute(converter))]
    first = value.parameters[0].type
    found: list[tuple[Type | None, Reader]] = [
        (None, lambda converter, _: functools.partial(compute, converter))
    ]
    if first in (CARD, SEAT, ZONE):
        found.append(
            (
                first,
                lambda converter, number: compute(converter, converter.to_plugin(number, first)),
            )
        )
    return found


def bind(
    converter: Converter,
    name: str,
    parameters: Sequence[sym.Parameter],
    given: Sequence[Any],
    named: Mapping[str, Any],
) -> list[Any]:
    """The kernel's arguments for an action or a value, from those of a Python call."""
    names = [parameter.name for parameter in parameters]
    if len(given) > len(names):
        raise UsageError(f"too many arguments: `{name}` takes {', '.join(names)}")
    written = dict(zip(names, given, strict=False))
    for key, value in named.items():
        if key not in names:
            meant = [each.name for each in parameters if each.preposition == key.rstrip("_")]
            hint = f"; write `{meant[0]}=`" if meant else did_you_mean(key, names)
            raise UsageError(f"`{name}` has no `{key}`{hint or '; it takes ' + ', '.join(names)}")
        if key in written:
            raise UsageError(f"the {key} of `{name}` is given twice")
        written[key] = value
    return [
        converter.to_kernel(
            written[each.name] if each.name in written else _default(converter, name, each),
            each.type,
            f"the {each.name} of `{name}`",
        )
        for each in parameters
    ]


def _default(converter: Converter, name: str, parameter: sym.Parameter) -> Any:
    """A parameter's default, if it is one word or a constant. Any other must be given."""
    kind, table = parameter.type, converter.vocabulary[None]
    match parameter.default:
        case None if parameter.is_doer:
            return converter.to_plugin(converter.you, SEAT)
        case nodes.Number(_, constant) | nodes.Text(_, constant):
            return constant
        case nodes.ListOf(_, []):
            return []
        case nodes.Name(_, "you"):
            return converter.to_plugin(converter.you, SEAT)
        case nodes.Name(_, word) if word in _WORDS:
            return _WORDS[word]
        case nodes.Name(_, word) if (
            kind.is_enum and word in converter.state.program.enums[kind.name]
        ):
            return word
        case nodes.Name(_, word) if word in table:
            found = table[word](converter, 0)
            return found() if callable(found) else found
    raise UsageError(f"`{name}` needs its `{parameter.name}`")
