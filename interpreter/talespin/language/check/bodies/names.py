"""Resolves a bare word, and the word after a dot.

A word is, in order: a local name; the script's own option, variable, zone or value; a built-in
name or a seat; a member of an enum. Built-in names come late so that a new one cannot change the
meaning of a script.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from talespin.errors import did_you_mean, hint_of, nearest_word
from talespin.kernel import types
from talespin.kernel.types import CARD, CARDS, FLAG, NUMBER, SEAT, TEXT, UNKNOWN, ZONE, Type
from talespin.language.check import builtins, conversions, references, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import values
from talespin.language.check.game import applied
from talespin.language.check.scope import Alias, Scope, invalid
from talespin.language.check.symbols import Candidate, Local
from talespin.language.ir import nodes as ir
from talespin.language.syntax import nodes

RANDOM_ALONE = "`random` needs a line of its own first, as in `let card = random rival.hand`"

_LITERALS = ("true", "false", "none")
_ALIASES = {"me": "you", "I": "you", "self": "this", "yes": "true", "no": "false", "null": "none"}
_ALIASES |= {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five"), 1)}


def bare(scope: Scope, node: nodes.Name, expected: Type | None) -> typed.Expression:
    name, symbols = node.text, scope.symbols
    wanted = (expected.element or expected) if expected else UNKNOWN
    local = scope.lookup(name)
    # Where an enum is wanted, its member wins over any name but a local of that same enum.
    if (
        wanted.is_enum
        and name in symbols.enums[wanted.name]
        and not (local and local.type == wanted)
    ):
        return _enum_member(scope, node, wanted)
    is_fixed = scope.context.fixed and (not local or isinstance(local, Alias))
    if is_fixed and (fixed := _fixed_word(scope, node, wanted)):
        return fixed
    if local:
        symbols.meanings[node] = local if local.name == name else replace(local, name=name)
        return scope.read(name, node)
    is_built_in = name in builtins.NAMES or name in symbols.seats
    if symbol := symbols.declared(name, scope.layer, is_built_in=is_built_in):
        return _declared(scope, node, node, symbol, [], expected)
    if is_built_in:
        return _built_in(node, symbols)
    if kind := symbols.enum_with(name):
        return _enum_member(scope, node, kind)
    if wanted.is_enum:
        _unknown_member(scope, node, wanted)
    elif scope.context.fixed:
        _unknown_in_fixed_value(scope, node, wanted if expected else scope.context.fixed)
    else:
        references.offer(node, _in_reach(scope))
        if message := _misused(symbols, name):
            scope.report.missing(node, message, _ALIASES.get(name))
        else:
            _unknown(scope, node, expected)
    return invalid(node)


def _fixed_word(scope: Scope, node: nodes.Name, wanted: Type) -> typed.Expression | None:
    """In a fixed value, an option, a seat or an enum's member wins over any other meaning."""
    name, symbols = node.text, scope.symbols
    option, kind = symbols.options.get(name), symbols.enum_with(name)
    if option and (kind or name in symbols.seats) and scope.context.is_later(option):
        option = None
    if name in _LITERALS or (name in symbols.seats and not option):
        return _built_in(node, symbols)
    if option:
        return _declared(scope, node, node, option, [], wanted)
    if wanted.is_enum:
        _unknown_member(scope, node, wanted)
    elif kind:
        return _enum_member(scope, node, kind)
    elif name == "this":
        advice = 'to read a card\'s field, write `named("...").FIELD`'
        scope.error("not-fixed", node, f"a fixed value cannot use `this`; {advice}")
    elif wanted == TEXT:
        _unknown_in_fixed_value(scope, node, wanted)
    else:
        return None
    return invalid(node)


def _enum_member(scope: Scope, node: nodes.Name, kind: Type) -> typed.Expression:
    scope.symbols.meanings[node] = Candidate(node.text, "member of an enum", kind)
    return typed.Constant(node, kind, node.text)


def _built_in(node: nodes.Name, symbols: sym.Symbols) -> typed.Expression:
    symbols.meanings[node] = Candidate(node.text, "name")
    if node.text in symbols.seats:
        return typed.Constant(node, SEAT, symbols.seats[node.text])
    builtin = builtins.NAMES[node.text]
    code = builtin.forms[0].definition()
    if isinstance(code, ir.Const):
        return typed.Constant(node, code.type, code.data)
    return applied(node, builtin)


def _declared(
    scope: Scope,
    node: nodes.Expression,
    name: nodes.Name,
    symbol: sym.Declared,
    owner: Sequence[typed.Expression],
    expected: Type | None,
) -> typed.Expression:
    scope.symbols.meanings[name] = symbol
    if isinstance(symbol, sym.Value):
        return values.call(scope, node, name, symbol, owner)
    if isinstance(symbol, sym.Option) and symbol in scope.checker.adjusted:
        return typed.Constant(node, symbol.type, scope.checker.adjusted[symbol])
    if isinstance(symbol, sym.Option):
        scope.checker.settle(symbol)
    if isinstance(symbol, sym.Option | sym.Field):
        return typed.Call(node, symbol.type, symbol, owner)
    if symbol.spec.per == "seat" and not owner:
        message = f"each seat has its own `{name.text}`; say whose, as in `you.{name.text}`"
        return scope.error("arguments", name, message)
    if isinstance(symbol, sym.Variable):
        check_during(scope, name, symbol.during if symbol.spec.per != "card" else None)
        return typed.Call(node, symbol.spec.type, symbol, owner)
    zone = typed.Call(node, ZONE, symbol, owner)
    if symbol.spec.single and expected != ZONE:
        return typed.Call(node, CARD, builtins.CARD_OF, [zone])
    return zone


def check_during(scope: Scope, node: nodes.Name, during: str | None) -> None:
    """Refuse a name that belongs to an action which cannot be under way here."""
    possible = scope.context.during
    if during and possible is not None and not possible & {during, sym.ANY_TIME}:
        windows = [each.name for each in scope.symbols.windows if during in each.during]
        ability, advice = scope.context.ability, ""
        if windows and ability and ability.timed:
            advice = f"; write `{ability.name} when` and one of {', '.join(windows)}"
        message = f"`{node.text}` belongs to `{during}`, which cannot be under way here{advice}"
        scope.error("misplaced", node, message)


def member(scope: Scope, node: nodes.Member, expected: Type | None) -> typed.Expression:
    subject = scope.check(node.subject)
    if subject.type == UNKNOWN:
        return invalid(node)
    if subject.type.element == UNKNOWN:
        return typed.ListOf(node, subject.type, [])
    if node.name.text not in builtins.MEMBERS[ZONE]:
        subject = conversions.as_list(subject)
    if not (element := subject.type.element):
        return _member_of(scope, node, subject, expected)
    item = Local("it", element)
    each = conversions.as_list(_member_of(scope, node, typed.Name(node, element, item), None))
    if each.type == UNKNOWN:
        return each
    per_item = typed.PerItem(node, each.type, item, each)
    return applied(node, builtins.MEMBER_OF_EACH, subject, per_item)


def _member_of(
    scope: Scope, node: nodes.Member, subject: typed.Expression, expected: Type | None
) -> typed.Expression:
    name, symbols, owner = node.name.text, scope.symbols, subject.type
    built_in = builtins.MEMBERS.get(owner, {})
    if symbol := symbols.declared(name, scope.layer, owner, name in built_in):
        return _declared(scope, node, node.name, symbol, [subject], expected)
    if name in built_in:
        symbols.meanings[node.name] = Candidate(name, "member", owner)
        return applied(node, built_in[name], subject)
    known = [*built_in, *(each.name for each in symbols.members(owner))]
    references.offer(node.name, (Candidate(each, "member", owner) for each in known))
    other = {CARD: SEAT, SEAT: CARD}.get(owner)
    hint = ""
    if other and symbols.declared(name, scope.layer, other):
        hint = f"; {other.spoken} does"
    elif name in ("count", "size", "length"):
        hint = "; to count cards, write `count(...)` round them"
    scope.report.misspelt(node.name, f"{owner.spoken} has no `{name}`", [] if hint else known, hint)
    return invalid(node)


def _in_reach(scope: Scope) -> Iterator[Candidate]:
    """Every word that could stand alone here."""
    symbols = scope.symbols
    for name, local in scope.visible().items():
        if name.isidentifier():
            yield Candidate(name, "local", local.type)
    for table in (symbols.options, symbols.variables, symbols.zones, symbols.values):
        for symbol in table:
            if not isinstance(symbol, sym.Variable | sym.Zone) or symbol.spec.per == "game":
                yield Candidate(symbol.name, type(symbol).__name__.lower())
    yield from (Candidate(name, "name") for name in (*builtins.NAMES, *symbols.seats))
    for kind, words in symbols.enums.items():
        yield from (Candidate(word, "member of an enum", types.enum(kind)) for word in words)


def _unknown_member(scope: Scope, name: nodes.Name, kind: Type) -> None:
    members = scope.symbols.enums[kind.name]
    references.offer_all(name, kind.name.lower(), members)
    if kind == types.KEYWORD and not did_you_mean(name.text, members):
        advice = f"to make one, write `keyword {name.text}` at the top of the file"
        scope.report.missing(name, f"there is no keyword `{name.text}`; {advice}")
    else:
        scope.report.unknown(name, kind.name.lower(), members)


def _unknown_in_fixed_value(scope: Scope, node: nodes.Name, wanted: Type) -> None:
    options, text = scope.symbols.options.names(), node.text
    advice = {TEXT: f'text goes in quotes: "{text}"', FLAG: "write true or false"}.get(wanted)
    if wanted == NUMBER and not did_you_mean(text, options):
        advice = "write it in digits"
    if advice:
        references.offer_all(node, "name", ("true", "false") if wanted == FLAG else ())
        scope.error("unknown-name", node, f"`{text}` means nothing here; {advice}")
    else:
        scope.report.unknown(node, "option", options)


def _misused(symbols: sym.Symbols, name: str) -> str | None:
    """The message for a word that means something, but not where it stands."""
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
    if name == "random":
        return RANDOM_ALONE
    if name in symbols.actions:
        return f"`{name}` is an action; keep its result first, with `let result = {name} ...`"
    if name in _ALIASES:
        return f"there is no name `{name}` here; write `{_ALIASES[name]}`"
    return None


def _unknown(scope: Scope, node: nodes.Name, expected: Type | None) -> None:
    symbols, name = scope.symbols, node.text
    own = [each.name for each in (*symbols.zones, *symbols.variables) if each.spec.per == "seat"]
    meant = nearest_word(name, [*(each.name for each in _in_reach(scope)), *own])
    if expected in (ZONE, CARDS):
        meant = nearest_word(name, symbols.zones.names()) or meant
    here = ", ".join(sorted(each for each in scope.visible() if each.isidentifier()))
    hint = hint_of(meant) or f"; there are: {here}"
    if expected == SEAT and meant in (None, "opponents"):
        hint = f"; give a seat this name first, with `for {name} in opponents:` or an `ask`"
        meant = None
    scope.report.missing(node, f"there is no name `{name}` here{hint}", meant)
