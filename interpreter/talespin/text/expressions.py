"""Words an expression as a noun phrase."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeGuard, assert_never

from talespin import limits
from talespin.kernel.types import CARD, FLAG, NONE, NUMBER, SEAT, TEXT, UNKNOWN, ZONE, Type
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.text import built_ins, conditions, english, filters
from talespin.text.context import Context
from talespin.text.english import words
from talespin.text.patterns import owner_of
from talespin.text.phrases import Template, from_templates
from talespin.text.terms import Claim, Group, Term, group_of


def term(context: Context, node: typed.Expression) -> Term:
    """A zone that serves as its cards is worded as the zone, and a list of one as its item."""
    match node:
        case typed.Default(value=inner):
            return term(context, inner)
        case typed.Call(symbol=builtins.CARDS_OF | builtins.LIST_OF, arguments=[inner]):
            return term(context, inner)
        case typed.PerItem():
            return term(filters.about_item(context, node.item), node.body)
        case typed.Constant():
            found = _constant(context, node)
        case typed.Name():
            found = context.terms[node.symbol]
        case typed.Call():
            found = _call(context, node)
        case typed.Word(symbol=sym.Ability() as ability):
            noun = context.phrases.ability(ability)
            found = Term(noun, group=Group(noun, english.with_s(noun), UNKNOWN))
        case typed.Word():
            found = Term(str(node.symbol))
        case typed.ListOf():
            items = [term(context, item) for item in node.items]
            text = english.series([item.text for item in items], "and") or "nothing"
            found = Term(text, plural=len(items) > 1 or any(item.plural for item in items))
        case typed.Conditional():
            first, test = term(context, node.then), conditions.claim(context, node.condition)
            text = f"{first.text} (if {test.yes}; otherwise {term(context, node.otherwise).text})"
            found = Term(text, plural=first.plural)
        case _:
            assert_never(node)
    context.budget.spend(found.text)
    return replace(found, type=node.type)


def _constant(context: Context, node: typed.Constant) -> Term:
    if node.type == NUMBER:
        return Term(str(node.data), counts=True)
    if node.type == FLAG:
        word = "true" if node.data else "false"
        return Term(word, claim=Claim(f"{word} is true", f"{word} is false"))
    if node.type in (TEXT, CARD):
        text = " ".join(node.syntax.value.split())
        return Term(text if node.syntax.value in context.symbols.cards else f'"{text}"')
    if node.type == SEAT:
        return seat(context, node.syntax.text)  # one that is not playing has no number
    if node.type.is_enum:
        return Term(context.phrases.word("word", node.data) or words(node.data))
    return Term("none" if node.type == NONE else "nothing")


def seat(context: Context, name: str) -> Term:
    plain = f"player {name[1:]}" if name[1:].isdigit() else english.capital(words(name))
    return Term(context.phrases.word("word", name) or plain, SEAT)


def _call(context: Context, node: typed.Call) -> Term:
    match symbol := node.symbol:
        case builtins.Builtin() if symbol not in conditions.OPERATORS:
            return built_ins.built_in(context, symbol, node)
        case builtins.Builtin() | sym.Kind():
            return conditions.claim(context, node).term
        case typed.Formula():
            return Term("its usual value")
        case sym.Variable() if symbol in context.terms:
            return context.terms[symbol]
        case sym.Option() | sym.Field() | sym.Variable() | sym.Zone() | sym.Value():
            terms, given = arguments(context, parameters_of(symbol), node)
            if is_counter(symbol) and not context.phrases.get("variable", symbol):
                return built_ins.counted(counters(context, symbol, terms["card"]))
            needed = [name for name in given if not (name == "who" and terms[name].is_you)]
            return symbol_term(context, symbol, terms, needed)
    assert_never(symbol)


def arguments(
    context: Context, names: Iterable[str], call: typed.Call | typed.ActionCall
) -> tuple[dict[str, Term], list[str]]:
    """The term for each parameter, and the names of those that the caller wrote."""
    pairs = list(zip(names, call.arguments, strict=True))
    given = [name for name, node in pairs if not isinstance(node, typed.Default)]
    return {name: term(context, node) for name, node in pairs}, given


def owner_gap(context: Context, node: typed.Expression) -> dict[str, Term]:
    """What comes before the dot, if anything, by the name of its gap in a phrase."""
    owner = owner_of(node)
    return {"card" if owner.type == CARD else "who": term(context, owner)} if owner else {}


def is_counter(symbol: object) -> TypeGuard[sym.Variable]:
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


def type_of(symbol: sym.Symbol | sym.Local) -> Type:
    if isinstance(symbol, sym.Value):
        return symbol.result or UNKNOWN
    if isinstance(symbol, sym.Variable):
        return symbol.spec.type
    return symbol.type if isinstance(symbol, sym.Field | sym.Option | sym.Local) else ZONE


def templates_for(context: Context, symbol: sym.Symbol) -> list[Template]:
    """The symbol's phrases or, with none, its name, as in `{who's} gold`."""
    if found := context.phrases.get(type(symbol).__name__.lower(), symbol):
        return found
    name, first = words(symbol.name), next(iter(parameters_of(symbol).items()), None)
    owner = first[0] if first and first[1] in (CARD, SEAT) else None
    if type_of(symbol) != FLAG:
        is_turns = isinstance(symbol, sym.Variable) and symbol.spec.reset == "turn"
        name += " this turn" if is_turns and "turn" not in name.split() else ""
        return [Template(f"{{{owner}'s}} {name}" if owner else f"the {name}")]
    if not owner:
        return [Template(f'"{name}" is true')]
    verb = name.partition(" ")[0]
    has_verb = verb in ("is", "has", *english.MODALS)
    quality = f'marked "{name}"' if isinstance(symbol, sym.Variable) else name
    return [Template(f"{{{owner}}} {name}" if has_verb else f"{{{owner}}} is {quality}")]


def symbol_term(
    context: Context, symbol: sym.Symbol, terms: Mapping[str, Term], needed: Sequence[str]
) -> Term:
    """An option, field, variable, zone or value, with these terms for its parameters."""
    templates, kind = templates_for(context, symbol), type_of(symbol)
    if not isinstance(symbol, sym.Zone):
        found = from_templates(templates, terms, needed, kind)
        return _with_holder(context, symbol, found.group, terms).term if found.group else found
    zone = from_templates(templates[:1], terms, needed, kind)
    places = (each.group(terms, CARD) for each in templates[1:])
    group = next(places, None) if all(map(templates[0].says, needed)) else None
    group = replace(group or group_of(zone), zone=zone.text)
    if len(facing := context.phrases.get("facing", symbol)) == 2:
        group = replace(group, facing=tuple(each.text for each in facing))
    return replace(zone, group=_with_holder(context, symbol, group, terms))


def _with_holder(
    context: Context, symbol: sym.Symbol, group: Group, terms: Mapping[str, Term]
) -> Group:
    having = context.phrases.get("having", symbol)
    if not having or list(terms) != ["who"]:
        return group
    return replace(group, holder=terms["who"], held=having[0].group(terms, group.element))


def kind_nouns(context: Context, kind: sym.Kind) -> tuple[str, str]:
    texts = [each.text for each in context.phrases.get("kind", kind)] or [words(kind.name)]
    return texts[0], texts[1] if len(texts) > 1 else english.with_s(texts[0])
