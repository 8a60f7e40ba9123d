"""Words an expression as a noun phrase."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from talespin import limits
from talespin.kernel.types import (
    CARD,
    FLAG,
    NONE,
    NUMBER,
    SEAT,
    TEXT,
    UNKNOWN,
    ZONE,
    Type,
    enum,
    list_of,
)
from talespin.language.check import symbols as sym
from talespin.language.check.builtins import MEMBERS
from talespin.language.syntax import nodes
from talespin.text import conditions, english, filters, functions
from talespin.text.context import Context
from talespin.text.english import spaced, words
from talespin.text.phrases import Template, best
from talespin.text.terms import ITEM, YOU, Claim, Group, Term, group_of

_OPERATIONS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "%": "the remainder of {} divided by {}",
}
_BUILT_IN = {
    "true": Term("true", FLAG, claim=Claim("true is true", "true is false")),
    "false": Term("false", FLAG, claim=Claim("false is true", "false is false")),
    "none": Term("none", NONE),
    "every_seat": Group.of(SEAT, "(in the game or out of it)").term,
    "printed_cards": Group.of(CARD, "in the card set").term,
    "player_count": Term("the number of players", NUMBER),
    "winners": Group("winner", "winners", SEAT).term,
}


def number(value: int) -> Term:
    return Term(str(value), NUMBER, counts=True)


def term(context: Context, node: nodes.Expression, expected: Type = UNKNOWN) -> Term:
    found = _term(context, node, expected)
    context.effort.spend(found.text)
    return found


def _term(context: Context, node: nodes.Expression, expected: Type) -> Term:
    match node:
        case nodes.Number(_, value):
            return number(value)
        case nodes.Text(_, text):
            return Term(
                " ".join(text.split()) if text in context.symbols.cards else _quoted(text), TEXT
            )
        case nodes.Name(_, name):
            return named(context, name, expected)
        case nodes.Member(_, subject, name):
            return member(context, term(context, subject), name.text)
        case nodes.Apply():
            return functions.applied(context, node)
        case nodes.Where():
            return filters.items(context, node).term
        case nodes.ListOf(_, items):
            return _listed([term(context, item, expected.element or UNKNOWN) for item in items])
        case nodes.Index(_, subject, place):
            return _indexed(group_of(term(context, subject)), term(context, place))
        case nodes.Conditional(_, condition, then, otherwise):
            first, test = term(context, then, expected), conditions.claim(context, condition)
            second = term(context, otherwise, first.type)
            kind = second.type if first.type == NONE else first.type
            return Term(
                f"{first.text} (if {test.yes}; otherwise {second.text})", kind, first.plural
            )
        case nodes.Unary(_, "-", nodes.Number(_, value)):
            return number(-value)
        case nodes.Unary(_, "-", operand):
            return Term(f"minus {_operand(term(context, operand))}", NUMBER, compound=True)
        case nodes.Binary(_, sign, left, right) if sign == ".." or sign in _OPERATIONS:
            first = term(context, left, expected)
            return _operation(sign, first, term(context, right, first.type))
    return conditions.claim(context, node).term


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def _listed(items: Sequence[Term]) -> Term:
    element = next((item.type for item in items if item.type != NONE), UNKNOWN)
    text = english.series([item.text for item in items], "and") or "nothing"
    return Term(text, list_of(element), len(items) > 1 or any(item.plural for item in items))


def _indexed(group: Group, place: Term) -> Term:
    if place.text.isdigit():
        return Term(f"the {english.ordinal(int(place.text))} {group.noun(False)}", group.element)
    return Term(f"the {group.noun(False)} whose place is {place.text}", group.element)


def _operand(value: Term) -> str:
    return f"({value.text})" if value.compound else value.text


def _operation(sign: str, left: Term, right: Term) -> Term:
    if sign == "..":
        return Group.of(NUMBER, f"from {_operand(left)} to {_operand(right)}").term
    if left.type.element or left.type == ZONE:
        group = group_of(left)
        if sign == "-":
            return group.narrowed(test=f"other than {right.text}").term
        sides = (group, group_of(right))
        parts = tuple(part for side in sides for part in side.parts or [side])
        return replace(Group.of(group.element), parts=parts).term
    if left.type == TEXT:
        return Term(f"{left.text} followed by {right.text}", TEXT)
    is_sum = sign in "+-"
    text = _OPERATIONS[sign].format(
        left.text if is_sum and left.is_sum else _operand(left), _operand(right)
    )
    factor, counted = (left, right) if left.counts else (right, left)
    scaled = sign == "*" and factor.counts and counted.per and counted.per[0] == "1"
    per = (factor.text, counted.per[1]) if scaled and counted.per else None
    return Term(text, NUMBER, per=per, compound=True, is_sum=is_sum)


def enum_member(context: Context, name: str, kind: Type) -> Term:
    return Term(context.phrases.word("word", name) or words(name), kind)


def named(context: Context, name: str, expected: Type = UNKNOWN) -> Term:
    symbols, local = context.symbols, context.names.get(name)
    wanted = expected.element or expected
    if (
        wanted.is_enum
        and name in symbols.enums[wanted.name]
        and not (local and local.type == wanted)
    ):
        return enum_member(context, name, wanted)
    if local:
        return local
    symbol, is_built_in = context.declared(name), name in _BUILT_IN or name in symbols.seats
    if symbol and (symbol.layer <= context.layer or not is_built_in):
        return declared(context, symbol, [], expected)
    if name in symbols.seats:
        plain = f"player {name[1:]}" if name[1:].isdigit() else english.capital(words(name))
        return Term(context.phrases.word("word", name) or plain, SEAT)
    owner = next(
        (enum(each) for each, members in symbols.enums.items() if name in members), UNKNOWN
    )
    return _BUILT_IN.get(name) or enum_member(context, name, owner)


def member(context: Context, subject: Term, name: str) -> Term:
    if subject.type.element or (subject.type == ZONE and name not in MEMBERS[ZONE]):
        return _member_of_each(context, group_of(subject), name)
    symbol = context.declared(name, subject.type)
    built_in = MEMBERS.get(subject.type, {}).get(name)
    if symbol and (symbol.layer <= context.layer or not built_in):
        return declared(context, symbol, [subject])
    kind = built_in.result_for(subject.type) if built_in else UNKNOWN
    if kind == FLAG:
        return subject.does("be", {"faceup": "face up"}.get(name, words(name))).term
    return Term(subject.owning(words(name)), kind)


def _member_of_each(context: Context, owners: Group, name: str) -> Term:
    found = member(context, Term(f"any {owners.noun(False)}", owners.element), name)
    if found.type.element or found.type == ZONE:
        return replace(group_of(found), zone="", holder=None, held=None).term
    whole = owners.term.text if found.type == NUMBER else owners.each
    found = member(context, Term(whole, owners.element, found.type == NUMBER), name)
    return Term(found.text, list_of(found.type), found.type == NUMBER)


def is_counter(symbol: sym.Symbol | None) -> bool:
    return (
        isinstance(symbol, sym.Variable)
        and symbol.spec.per == "card"
        and symbol.spec.bounds == (0, limits.NUMBER)
    )


def counters(context: Context, symbol: sym.Symbol, card: Term) -> Group:
    stem = re.sub(r"(?<=[^aeious])s$", "", words(symbol.name))
    noun = context.phrases.word("word", symbol.name) or f"{stem} counter"
    held = Group(noun, english.with_s(noun), UNKNOWN)
    return replace(held, place=f"on {card.text}", holder=card, held=held)


def parameters_of(symbol: sym.Symbol) -> dict[str, Type]:
    """The gaps that a phrase for a value, variable, zone, field or option may have."""
    if isinstance(symbol, sym.Value):
        return {each.name: each.type for each in symbol.parameters}
    per = symbol.spec.per if isinstance(symbol, sym.Variable | sym.Zone) else ""
    if isinstance(symbol, sym.Field) or per == "card":
        return {"card": CARD}
    return {"who": SEAT} if per == "seat" else {}


def type_of(symbol: sym.Symbol) -> Type:
    if isinstance(symbol, sym.Value):
        return symbol.result or UNKNOWN
    if isinstance(symbol, sym.Variable):
        return symbol.spec.type
    return symbol.type if isinstance(symbol, sym.Field | sym.Option) else ZONE


def wordings(context: Context, symbol: sym.Symbol) -> list[Template]:
    """Its phrases or, without any, its name about its first parameter."""
    category, name = type(symbol).__name__.lower(), words(symbol.name)
    if found := context.phrases.get(category, symbol.name, of=symbol):
        return found
    first = next(iter(parameters_of(symbol).items()), None)
    owner = first[0] if first and first[1] in (CARD, SEAT) else None
    if type_of(symbol) != FLAG:
        return [Template(f"{{{owner}'s}} {name}" if owner else f"the {name}")]
    if not owner:
        return [Template(f'"{name}" is true')]
    verb = name.partition(" ")[0]
    has_verb = verb in ("is", "has", *english.MODALS)
    quality = f'marked "{name}"' if isinstance(symbol, sym.Variable) else name
    return [Template(f"{{{owner}}} {name}" if has_verb else f"{{{owner}}} is {quality}")]


def defaults(context: Context, parameters: Sequence[sym.Parameter], layer: int) -> dict[str, Term]:
    home = Context(context.symbols, context.phrases, layer, context.effort)
    return {
        each.name: term(home, each.default, each.type) if each.default else YOU
        for each in parameters
        if not each.derived and (each.default or each.is_doer)
    }


def declared(
    context: Context, symbol: sym.Symbol, arguments: Sequence[Term], expected: Type = UNKNOWN
) -> Term:
    """An option, field, variable, zone or value, of these arguments."""
    given = dict(zip(parameters_of(symbol), arguments, strict=False))
    if is_counter(symbol) and not context.phrases.get("variable", symbol.name):
        return functions.counted(counters(context, symbol, given["card"]))
    terms = given
    if isinstance(symbol, sym.Value):
        terms = defaults(context, symbol.parameters[len(given) :], symbol.layer) | given
    needed = [name for name, each in given.items() if not (name == "who" and each.is_you)]
    return worded(context, symbol, terms, needed)


def worded(
    context: Context, symbol: sym.Symbol, terms: Mapping[str, Term], needed: Sequence[str]
) -> Term:
    """Each `needed` argument is said, whether or not the phrase has a gap for it."""
    templates, kind = wordings(context, symbol), type_of(symbol)
    if isinstance(symbol, sym.Zone):
        templates = templates[:1]
    template = best(templates, needed)
    unsaid = [terms[name].text for name in needed if not template.says(name)]
    extra = f"for {english.series(unsaid, 'and')}" if unsaid else ""
    if kind == FLAG:
        return template.claim(terms).extended(extra).term
    text = spaced(template.fill(terms), extra)
    if isinstance(symbol, sym.Zone):
        if symbol.spec.single:
            return Term(text, CARD)
        places = (each.group(terms, CARD) for each in wordings(context, symbol)[1:])
        group = (None if extra else next(places, None)) or Group.of(CARD, f"in {text}")
        if len(facing := context.phrases.get("facing", symbol.name)) == 2:
            group = replace(group, facing=tuple(each.text for each in facing))
        return Term(
            text, ZONE, group=_with_holder(context, symbol, replace(group, zone=text), terms)
        )
    if kind.element and (items := template.group(terms, kind.element)):
        items = replace(items, place=spaced(items.place, extra))
        return _with_holder(context, symbol, items, terms).term
    return Term(text, kind, plural=kind.element is not None)


def _with_holder(
    context: Context, symbol: sym.Symbol, group: Group, terms: Mapping[str, Term]
) -> Group:
    having = context.phrases.get("having", symbol.name, of=symbol)
    if not having or list(terms) != ["who"]:
        return group
    return replace(group, holder=terms["who"], held=having[0].group(terms, group.element))


def kind_nouns(context: Context, name: str) -> tuple[str, str]:
    texts = [each.text for each in context.phrases.get("kind", name)] or [words(name)]
    return texts[0], texts[1] if len(texts) > 1 else english.with_s(texts[0])


def item(element: Type) -> Term:
    return Term(ITEM, element)
