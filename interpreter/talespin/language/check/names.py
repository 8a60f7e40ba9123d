"""What a bare word means, and what follows a dot.

A word is, in order: a local name; the script's own option, variable, zone or value; one of the
built-in names below; a seat; a member of an enum. Built-in names come late so that a new one
cannot change the meaning of a script.
"""

from __future__ import annotations

from collections.abc import Iterator

from talespin.errors import did_you_mean
from talespin.kernel import builtins, card_variables, zones
from talespin.kernel.types import (
    CARD,
    CARDS,
    FLAG,
    NONE,
    NUMBER,
    SEAT,
    SEATS,
    TEXT,
    UNKNOWN,
    ZONE,
    Type,
    enum,
    list_of,
)
from talespin.language import ir
from talespin.language.check import constants, expressions, references, values
from talespin.language.check import symbols as sym
from talespin.language.check.references import Candidate, Local
from talespin.language.check.scope import FAULTY, Scope, Typed
from talespin.language.syntax import nodes

BUILT_IN_NAMES = {
    "true": "Yes.",
    "false": "No.",
    "none": "No card, seat, zone or text.",
    "every_seat": "Every seat from p1, even one that is out of the game.",
    "printed_cards": "One of each card as printed, even one with no copies. They are in no zone.",
    "player_count": "How many players the game began with.",
    "winners": "The seats that have won.",
}
# For each type: the member's name, then its type, its code and what it means.
BUILT_IN_MEMBERS: dict[Type, dict[str, tuple[Type, str | ir.Target, str]]] = {
    CARD: {
        "name": (TEXT, "s.program.faces[s.faces[_0]].name", "The card's name."),
        "kind": (TEXT, "s.program.faces[s.faces[_0]].kind", "The name of its kind."),
        "zone": (ZONE, "s.where[_0]", "The zone it is in."),
        "place": (NUMBER, zones.place, "Where it lies in its zone, from 1."),
        "faceup": (FLAG, "s.faceup[_0]", "Whether every seat can see it."),
        "controller": (SEAT, card_variables.controller, "The seat that holds it or played it."),
        "owner": (SEAT, "s.owners.get(_0, 0)", "The seat it was created for."),
    },
    SEAT: {
        "name": (TEXT, "s.program.seat_names[_0]", "The seat's name, such as p1."),
        "number": (NUMBER, "_0", "Its place round the table, from 1."),
        "automatic": (FLAG, "_0 in s.program.automatic", "Whether it plays without being asked."),
    },
    ZONE: {"owner": (SEAT, "s.program.zones[_0].owner", "The seat whose zone it is.")},
}
_ALIASES = {"me": "you", "I": "you", "self": "this", "yes": "true", "no": "false", "null": "none"}
_ALIASES |= {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five"), 1)}


def declared(scope: Scope, name: str) -> sym.Symbol | None:
    """The option, variable, zone or value that this layer sees under a name."""
    symbols, layer = scope.symbols, scope.layer
    tables = (symbols.variables, symbols.zones, symbols.options, symbols.values)
    found = [
        symbol
        for table in tables
        if (symbol := table.get(name, layer))
        and not (isinstance(symbol, sym.Variable) and symbol.spec.per == "card")
    ]
    return max(found, key=lambda each: (each.layer <= layer, each.layer), default=None)


def bare(scope: Scope, node: nodes.Name, expected: Type | None) -> Typed:
    name, symbols = node.text, scope.symbols
    wanted = (expected.element or expected) if expected else UNKNOWN
    binding = scope.lookup(name)
    if symbols.reads_as_member(name, wanted, binding.type if binding else None):
        return _enum_member(scope, node, wanted)
    if binding:
        scope.context.reads.append(binding)
        symbols.meanings[node] = Local(name, binding.type, binding.position)
        return Typed(binding.code, binding.type)
    symbol = declared(scope, name)
    built_in = _built_in(name, symbols)
    if symbol and (symbol.layer <= scope.layer or not built_in):
        symbols.meanings[node] = symbol
        return _global(scope, node, symbol, expected)
    if built_in:
        symbols.meanings[node] = Candidate(name, "name")
        return built_in
    if kind := constants.enum_with(name, symbols):
        return _enum_member(scope, node, kind)
    if wanted.is_enum:
        constants.unknown_member(node, wanted, symbols, scope.unit.report)
        return FAULTY
    references.offer(node, _in_reach(scope))
    return scope.error(node.position, _unknown(scope, name, expected))


def _enum_member(scope: Scope, node: nodes.Name, kind: Type) -> Typed:
    scope.symbols.meanings[node] = Candidate(node.text, "member of an enum", kind)
    return Typed(ir.Const(node.text), kind)


def _in_reach(scope: Scope) -> Iterator[Candidate]:
    """Every word that could stand alone here."""
    symbols = scope.symbols
    for name, binding in scope.visible().items():
        if name.isidentifier():
            yield Candidate(name, "local", binding.type)
    for table in (symbols.options, symbols.variables, symbols.zones, symbols.values):
        for symbol in table:
            if not isinstance(symbol, sym.Variable | sym.Zone) or symbol.spec.per == "game":
                yield Candidate(symbol.name, type(symbol).__name__.lower())
    yield from (Candidate(name, "name") for name in (*BUILT_IN_NAMES, *symbols.seats))
    for kind, words in symbols.enums.items():
        yield from (Candidate(word, "member of an enum", enum(kind)) for word in words)


def _built_in(name: str, symbols: sym.Symbols) -> Typed | None:
    if name in symbols.seats:
        return Typed(ir.Const(symbols.seats[name]), SEAT)
    if name not in BUILT_IN_NAMES:
        return None
    return {
        "true": Typed(ir.TRUE, FLAG),
        "false": Typed(ir.FALSE, FLAG),
        "none": Typed(ir.NONE, NONE),
        "every_seat": Typed(ir.Const(sorted(filter(None, symbols.seats.values()))), SEATS),
        "printed_cards": Typed(ir.Const(list(range(1, len(symbols.cards) + 1))), CARDS),
        "player_count": Typed(ir.Const(symbols.players), NUMBER),
        "winners": Typed(ir.op("[*s.winning]"), SEATS),
    }[name]


def _unknown(scope: Scope, name: str, expected: Type | None) -> str:
    symbols = scope.symbols
    if name == "it":
        return "`it` names the item only after `where`, or in a function such as `best(xs, ...)`"
    if name == "this":
        return "`this` is the card that an ability is on, and this is not on a card"
    if name in symbols.kinds:
        return f"`{name}` is a kind; test for it with `... is {name}`"
    if name == "value":
        return "`value` is the answer so far only in a `modify` or an `amend value`"
    if name in symbols.fields or name in symbols.variables:
        return f"`{name}` belongs to a card; say which, as in `this.{name}`"
    if name in symbols.cards:
        return f'a card\'s name goes in quotes, as in `card.name == "{name}"`'
    if name in symbols.actions:
        return f"`{name}` is an action; keep its result first, with `let result = {name} ...`"
    if name in _ALIASES:
        return f"there is no name `{name}` here; write `{_ALIASES[name]}`"
    own = [each.name for each in (*symbols.zones, *symbols.variables) if each.spec.per == "seat"]
    hint = did_you_mean(name, [*(each.name for each in _in_reach(scope)), *own])
    if expected in (ZONE, CARDS):
        hint = did_you_mean(name, symbols.zones.names()) or hint
    if expected == SEAT and hint in ("", "; did you mean `opponents`?"):
        hint = f"; give a seat this name first, with `for {name} in opponents:` or an `ask`"
    here = ", ".join(sorted(each for each in scope.visible() if each.isidentifier()))
    return f"there is no name `{name}` here{hint or f'; there are: {here}'}"


def _global(scope: Scope, node: nodes.Name, symbol: sym.Symbol, expected: Type | None) -> Typed:
    if isinstance(symbol, sym.Option):
        return Typed(ir.Const(symbol.value), symbol.type)
    if isinstance(symbol, sym.Value):
        return values.call(scope, node, symbol, [])
    assert isinstance(symbol, sym.Variable | sym.Zone)
    if symbol.spec.per == "seat":
        message = f"each seat has its own `{node.text}`; say whose, as in `you.{node.text}`"
        return scope.error(node.position, message)
    return _stored(scope, node, symbol, ir.Const(symbol.spec.slot), expected)


def _stored(
    scope: Scope,
    node: nodes.Name,
    symbol: sym.Variable | sym.Zone,
    slot: ir.Expr,
    expected: Type | None,
) -> Typed:
    if isinstance(symbol, sym.Variable):
        check_occasion(scope, node, symbol.during)
        if scope.context.after:
            scope.unit.uses.read_after.append((scope.context.after, symbol, node.position))
        return Typed(ir.op("s.variables[_0]", slot), symbol.spec.type)
    if symbol.spec.single and expected != ZONE:
        return Typed(ir.op("(s.zones[_0] or (0,))[0]", slot), CARD)
    return Typed(slot, ZONE)


def check_occasion(scope: Scope, node: nodes.Name, during: str | None) -> None:
    possible = scope.context.during
    if during and possible is not None and not possible & {during, sym.ANY_TIME}:
        windows = [each.name for each in scope.symbols.windows if during in each.during]
        ability, advice = scope.context.ability, ""
        if windows and ability and ability.timed:
            advice = f"; write `{ability.name} when` and one of {', '.join(windows)}"
        message = f"`{node.text}` belongs to `{during}`, which cannot be under way here{advice}"
        scope.error(node.position, message)


def member(scope: Scope, node: nodes.Member, expected: Type | None) -> Typed:
    subject = expressions.lower(scope, node.subject)
    if subject.type == UNKNOWN:
        return FAULTY
    if subject.type.element == UNKNOWN:
        return Typed(ir.Items([]), subject.type)
    if node.name.text not in BUILT_IN_MEMBERS[ZONE]:
        subject = expressions.as_list(subject)
    if element := subject.type.element:
        item = scope.unit.local()
        code, kind = expressions.as_list(_member_of(scope, node, Typed(item, element), None))
        mapped = expressions.Walk(scope, item, element, subject.code).each(expressions.peek(code))
        if kind.element:
            return Typed(ir.call(builtins.flatten, mapped), kind)
        return FAULTY if kind == UNKNOWN else Typed(mapped, list_of(kind))
    return _member_of(scope, node, subject, expected)


def _member_of(scope: Scope, node: nodes.Member, subject: Typed, expected: Type | None) -> Typed:
    name, symbols = node.name.text, scope.symbols
    binding = scope.lookup(node.subject.text) if isinstance(node.subject, nodes.Name) else None
    as_it_was = bool(binding and binding.may_have_left)
    symbol = member_symbol(scope, subject.type, name)
    built_in = BUILT_IN_MEMBERS.get(subject.type, {}).get(name)
    if built_in and not (symbol and symbol.layer <= scope.layer):
        kind, how, _ = built_in
        symbols.meanings[node.name] = Candidate(name, "member", subject.type)
        if (subject.type, name) == (CARD, "owner") and symbols.layers[
            scope.layer
        ].role != "ruleset":
            scope.unit.uses.owners.append(node.name.position)
        if how is card_variables.controller and as_it_was:
            how = card_variables.last_controller
        code = ir.op(how, subject.code) if isinstance(how, str) else ir.call(how, subject.code)
        return Typed(code, kind)
    if symbol:
        symbols.meanings[node.name] = symbol
    if isinstance(symbol, sym.Field):
        table = scope.unit.by_face(symbol, symbol.default, lambda card: card.fields[name])
        return Typed(ir.op("_0[s.faces[_1]]", table, subject.code), symbol.type)
    if isinstance(symbol, sym.Value):
        return values.call(scope, node.name, symbol, [subject.code])
    if isinstance(symbol, sym.Variable) and subject.type == CARD:
        read = card_variables.read_last if as_it_was else card_variables.read
        code = ir.call(read, subject.code, ir.Const(name), ir.Const(symbol.spec.default))
        return Typed(code, symbol.spec.type)
    if isinstance(symbol, sym.Variable | sym.Zone):
        slot = ir.op("_0 + _1", ir.Const(symbol.spec.slot), subject.code)
        return _stored(scope, node.name, symbol, slot, expected)
    known = [
        *BUILT_IN_MEMBERS.get(subject.type, ()),
        *(s.name for s in members(symbols, subject.type)),
    ]
    references.offer(node.name, (Candidate(each, "member", subject.type) for each in known))
    other = {CARD: SEAT, SEAT: CARD}.get(subject.type)
    elsewhere = f"; {other.spoken} does" if other and member_symbol(scope, other, name) else ""
    hint = elsewhere or did_you_mean(name, known)
    if name in ("count", "size", "length") and not elsewhere:
        hint = "; to count cards, write `count(...)` round them"
    return scope.error(node.name.position, f"{subject.type.spoken} has no `{name}`{hint}")


def member_symbol(scope: Scope, owner: Type, name: str) -> sym.Symbol | None:
    symbols, layer = scope.symbols, scope.layer
    tables = (symbols.fields, symbols.variables, symbols.zones, symbols.values)
    found = [s for table in tables if (s := table.get(name, layer)) and _belongs_to(s, owner)]
    return max(found, key=lambda each: (each.layer <= layer, each.layer), default=None)


def members(symbols: sym.Symbols, owner: Type) -> Iterator[sym.Symbol]:
    """The declared things that can follow a dot on a value of this type."""
    for table in (symbols.fields, symbols.variables, symbols.zones, symbols.values):
        yield from (symbol for symbol in table if _belongs_to(symbol, owner))


def _belongs_to(symbol: sym.Symbol, owner: Type) -> bool:
    if isinstance(symbol, sym.Value):
        return bool(symbol.parameters) and symbol.parameters[0].type == owner
    if isinstance(symbol, sym.Variable | sym.Zone):
        return symbol.spec.per == {CARD: "card", SEAT: "seat"}.get(owner)
    return owner == CARD
