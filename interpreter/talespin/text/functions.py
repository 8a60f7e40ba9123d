"""Words a call to a value or to a built-in function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from talespin.kernel.types import CARD, NUMBER, SEAT, UNKNOWN, list_of
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.syntax import nodes
from talespin.text import conditions, english, expressions, filters, rules
from talespin.text.context import Context, conjuncts
from talespin.text.english import spaced, words
from talespin.text.terms import (
    ITEM,
    ITEMS_OWN,
    YOU,
    Claim,
    Group,
    Term,
    group_of,
    singular,
    with_pronouns,
)

Arguments = Sequence[nodes.Expression]
Wording = Callable[[Context, str, Arguments], Term]

WORDINGS: dict[str, Wording] = {}


def _words(*names: str) -> Callable[[Wording], Wording]:
    def register(wording: Wording) -> Wording:
        WORDINGS.update(dict.fromkeys(names, wording))
        return wording

    return register


def applied(context: Context, node: nodes.Apply) -> Term:
    name = node.function.text
    value = context.symbols.values.get(name, context.layer)
    if value and (value.layer <= context.layer or name not in FUNCTIONS):
        pairs = zip(node.arguments, value.parameters, strict=False)
        return expressions.declared(
            context, value, [expressions.term(context, a, p.type) for a, p in pairs]
        )
    if name in WORDINGS:
        return WORDINGS[name](context, name, node.arguments)
    given = english.series([expressions.term(context, each).text for each in node.arguments], "and")
    return Term(f"the {words(name)} of {given}")


def counted(group: Group) -> Term:
    text = group.term.text
    what = text[4:] if text.startswith("the ") else text
    return Term(f"the number of {what}", NUMBER, group=group, per=("1", group.each))


def _measure(context: Context, group: Group, arguments: Arguments) -> Term:
    inner = filters.about_item(context, group, filters.aliases(arguments[0]))
    return expressions.term(inner, arguments[1])


def _of_one(measure: Term, group: Group) -> str:
    return singular(with_pronouns(measure.text, group.element == SEAT))


@_words("count")
def _count(context: Context, name: str, arguments: Arguments) -> Term:
    return counted(filters.items(context, arguments[0]))


@_words("each")
def _each(context: Context, name: str, arguments: Arguments) -> Term:
    group = filters.items(context, arguments[0])
    measure = _measure(context, group, arguments)
    text = f"(for {group.each}, {_of_one(measure, group)})"
    if measure.text.startswith(f"{ITEMS_OWN} ") and measure.text.count(" ") == 1:
        text = f"the {measure.text[2:]} of {group.each}"
    if measure.type.element:
        return group_of(Term(text, measure.type)).term
    return Term(text, list_of(measure.type))


@_words("sum", "min", "max")
def _aggregate(context: Context, name: str, arguments: Arguments) -> Term:
    if name != "sum" and len(arguments) > 1:
        first, *rest = (expressions.term(context, each) for each in arguments)
        if len(rest) == 1 and rest[0].counts and not first.counts:
            bound = f"(at {'most' if name == 'min' else 'least'} {rest[0].text})"
            per = first.per and (first.per[0], f"{first.per[1]} {bound[:-1]} in all)")
            return Term(f"{first.text} {bound}", NUMBER, per=per, compound=True)
        texts = [f"({each.text})" if each.compound else each.text for each in (first, *rest)]
        word = {"min": ("lower", "lowest"), "max": ("higher", "highest")}[name][len(rest) > 1]
        return Term(f"the {word} of {english.series(texts, 'and')}", NUMBER, compound=True)
    word = {"sum": "total", "min": "lowest", "max": "highest"}[name]
    numbers = (
        _each(context, name, arguments)
        if arguments[1:]
        else expressions.term(context, arguments[0])
    )
    if (
        isinstance(arguments[0], nodes.Member)
        and numbers.text.startswith("the ")
        and numbers.is_long
    ):
        return Term(f"the {word} {numbers.text[4:]}", NUMBER)
    return Term(f"the {word} of {numbers.text}", NUMBER)


@_words("abs")
def _abs(context: Context, name: str, arguments: Arguments) -> Term:
    match arguments[0]:
        case nodes.Binary(_, "-", left, right):
            first, second = (expressions.term(context, each).text for each in (left, right))
            return Term(f"the difference between {first} and {second}", NUMBER, compound=True)
    text = expressions.term(context, arguments[0]).text
    return Term(f"{text} (ignoring any minus sign)", NUMBER, compound=True)


@_words("any", "all")
def _quantified(context: Context, name: str, arguments: Arguments) -> Term:
    group, names = filters.items(context, arguments[0]), filters.aliases(arguments[0])
    if name == "any":
        tests = conjuncts(arguments[1] if arguments[1:] else None)
        found = filters.narrowed(context, group, names, tests)
        if group.filters or group.place or len(found.filters) != 1:
            return conditions.exist(found, ">=", 1).term
        if not found.filters[0].startswith("who ") or found.adjectives != group.adjectives:
            return conditions.exist(found, ">=", 1).term
        noun, does = group.noun(False), singular(found.filters[0].removeprefix("who"))
        return Claim(english.indefinite(noun) + does, f"no {noun}{does}").term
    test = conditions.claim(filters.about_item(context, group, names), arguments[1])

    def about(subject: str, clause: str) -> str:
        opens = clause.startswith(f"{ITEM} ")
        text = subject + clause[1:] if opens else f"for {subject}, {clause}"
        return singular(with_pronouns(text, group.element == SEAT))

    noun = group.noun(False)
    return Claim(about(f"every {noun}", test.yes), about(f"some {noun}", test.no)).term


@_words("first", "last")
def _end(context: Context, name: str, arguments: Arguments) -> Term:
    group = filters.items(context, arguments[0])
    listed = arguments[0]
    zone = listed.name if isinstance(listed, nodes.Member) else listed
    end = None
    if group.zone and isinstance(zone, nodes.Name):
        end = context.phrases.word(name, zone.text)
    if end:
        group = replace(
            group, place=f"of {group.zone}" if end in ("top", "bottom") else group.place
        )
    if not arguments[1:]:
        return Term(f"the {end or name} {group.noun(False)}", group.element)
    amount = expressions.term(context, arguments[1])
    if amount.counts:
        text = f"the {end or name} {amount.text} {group.noun(amount.text != '1')}"
    else:
        text = f"the {end or name} {group.noun(True)} (as many as {amount.text})"
    return Term(text, list_of(group.element), plural=True)


@_words("all_but_first", "reversed", "distinct")
def _rearranged(context: Context, name: str, arguments: Arguments) -> Term:
    group = filters.items(context, arguments[0])
    if name == "distinct":
        if isinstance(arguments[0], nodes.Member) and group.element not in (CARD, SEAT):
            noun = words(arguments[0].name.text)
            owners = filters.items(context, arguments[0].subject)
            group = Group(noun, english.with_s(noun), group.element, f"among {owners.term.text}")
        return group.narrowed(adjective="different").term
    note = "(last to first)" if name == "reversed" else "(all but the first)"
    return Group(group.one, group.many, group.element, f"among {group.term.text} {note}").term


@_words("best", "worst", "sorted")
def _ranked(context: Context, name: str, arguments: Arguments) -> Term:
    group = filters.items(context, arguments[0])
    measure = _measure(context, group, arguments)
    score = _of_one(measure, group)
    if name == "sorted":
        order = f"among {group.term.text} (each by {score}, lowest first)"
        return Group(group.one, group.many, group.element, order).term
    most = name == "best"
    held = measure.group.held if measure.group else None
    if held and measure.group and measure.group.holder == expressions.item(group.element):
        quality = f"with the {'most' if most else 'fewest'} {held.noun(True)}"
    elif measure.text.startswith(f"{ITEMS_OWN} ") and not measure.compound:
        quality = f"with the {'highest' if most else 'lowest'} {score.partition(' ')[2]}"
    else:
        quality = f"for which {score} is {'highest' if most else 'lowest'}"
    return Term(f"the {group.noun(False)} {quality} (the first, if tied)", group.element)


@_words("clockwise")
def _clockwise(context: Context, name: str, arguments: Arguments) -> Term:
    return Group.of(
        SEAT, f"(in turn order from {expressions.term(context, arguments[0]).text})"
    ).term


@_words("named")
def _named(context: Context, name: str, arguments: Arguments) -> Term:
    return Term(expressions.term(context, arguments[0]).text, CARD)


def ability_noun(context: Context, ability: nodes.Expression) -> str:
    name = ability.text if isinstance(ability, nodes.Name) else ""
    return context.phrases.word("run", name) or f"{words(name)} ability"


def selected(context: Context, selector: nodes.Expression | None) -> str:
    """The number or window that picks among an ability's clauses."""
    text = expressions.term(context, selector).text if selector else ""
    return text and f"for {english.indefinite(text) if text.isdigit() else text}"


@_words("has", "can")
def _ability(context: Context, name: str, arguments: Arguments) -> Term:
    noun, card = ability_noun(context, arguments[0]), expressions.term(context, arguments[1])
    which = selected(context, arguments[2] if arguments[2:] else None)
    if name == "has":
        return card.does("have", spaced(english.indefinite(noun), which)).term
    return card.does(
        "have", spaced(english.indefinite(noun), which, "that you can use in full")
    ).term


@_words("meets_requirements")
def _meets_requirements(context: Context, name: str, arguments: Arguments) -> Term:
    return YOU.does(
        "meet", f"the requirements of {expressions.term(context, arguments[0]).text}"
    ).term


@_words("allowed")
def _allowed(context: Context, name: str, arguments: Arguments) -> Term:
    label = arguments[0].text if isinstance(arguments[0], nodes.Name) else ""
    item = expressions.term(context, arguments[1]) if arguments[1:] else Term("", UNKNOWN)
    return YOU.does("be", f"allowed to {rules.choice(context, label, item)}").term
