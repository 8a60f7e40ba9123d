"""Words a built-in function, name, member or operator.

Most are worded by the `phrase` in their row of `check/builtins.py`. The code here is for those
whose wording depends on their arguments.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, Type
from talespin.language.check import builtins, typed
from talespin.language.check.builtins import FUNCTIONS, ON_NUMBERS, Builtin
from talespin.language.check.typed import is_read_of, operands
from talespin.language.syntax import nodes
from talespin.text import accumulators, conditions, english, expressions, filters, rules
from talespin.text.context import Context, Doubt
from talespin.text.english import spaced, words
from talespin.text.patterns import owner_of, reads, subject_of
from talespin.text.phrases import Template, from_templates
from talespin.text.terms import (
    ITEM,
    ITEMS_OWN,
    Claim,
    Group,
    Term,
    group_of,
    singular,
    with_pronouns,
)

Wording = Callable[[Context, Builtin, typed.Call], Term]

_WORDINGS: dict[Builtin, Wording] = {}
_ARITHMETIC = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "%": "the remainder of {} divided by {}",
}


def _wording_of(*rows: Builtin | str) -> Callable[[Wording], Wording]:
    def register(wording: Wording) -> Wording:
        _WORDINGS.update({FUNCTIONS[x] if isinstance(x, str) else x: wording for x in rows})
        return wording

    return register


def built_in(context: Context, row: Builtin, call: typed.Call) -> Term:
    return _WORDINGS.get(row, _by_phrase)(context, row, call)


def _by_phrase(context: Context, row: Builtin, call: typed.Call) -> Term:
    terms, kinds = {}, [each.kind for each in row.form_for(len(call.arguments)).parameters]
    for place, (node, kind) in enumerate(zip_longest(call.arguments, kinds)):
        term = selector(context, node) if kind == "selector" else expressions.term(context, node)
        if isinstance(node, typed.PerItem):
            term = Term(_of_one(term, node.item.type))
        elif node.type.element:
            term = group_of(term).term
        terms["you" if kind == "you" else str(place)] = term
    given = [gap for gap in terms if gap != "you"]
    templates = [*map(Template, row.phrases or [_plain_phrase(row, call, given)])]
    found = from_templates(templates, terms, given, call.type)
    if call.type.element and not found.group and given and terms["0"].type == call.type:
        items = group_of(terms["0"])
        return Group(items.one, items.many, items.element, f"among {found.text}").term
    return replace(found, compound=call.type == NUMBER and row is FUNCTIONS.get(row.name))


def _plain_phrase(row: Builtin, call: typed.Call, given: Sequence[str]) -> str:
    """For a row that has no phrase."""
    name, gaps = words(row.name), english.series([f"{{{gap}}}" for gap in given], "and")
    if owner_of(call):
        return f"{{0}} is {name}" if call.type == FLAG else f"{{0's}} {name}"
    if call.type == FLAG:
        return f'"{name}" is true'
    return spaced("the", name, gaps and f"of {gaps}")


def selector(context: Context, node: typed.Expression) -> Term:
    """The number or window that picks among an ability's clauses."""
    term = expressions.term(context, node)
    return Term(english.indefinite(term.text)) if term.text.isdigit() else term


def counted(group: Group) -> Term:
    what = group.term.text.removeprefix("the ")
    return Term(f"the number of {what}", NUMBER, group=group, per=("1", group.each))


def _terms(context: Context, call: typed.Call) -> list[Term]:
    return [expressions.term(context, each) for each in call.arguments]


def _of_one(measure: Term, item: Type) -> str:
    return singular(with_pronouns(measure.text, item == SEAT))


def _operand(value: Term) -> str:
    return f"({value.text})" if value.compound else value.text


# Operators


@_wording_of(*(ON_NUMBERS[sign] for sign in _ARITHMETIC))
def _arithmetic(context: Context, row: Builtin, call: typed.Call) -> Term:
    (left, right), is_sum = _terms(context, call), row.name in "+-"
    text = _ARITHMETIC[row.name].format(
        left.text if is_sum and left.is_sum else _operand(left), _operand(right)
    )
    factor, counted = (left, right) if left.counts else (right, left)
    # Only a plain count is scaled. The bound in `(at most 3 in all)` would have to grow too.
    is_scaled = row.name == "*" and factor.counts and not counted.compound
    per = (factor.text, counted.per[1]) if is_scaled and counted.per else None
    return Term(text, per=per, compound=True, is_sum=is_sum)


@_wording_of(builtins.NEGATE)
def _negative(context: Context, row: Builtin, call: typed.Call) -> Term:
    if isinstance(number := call.arguments[0], typed.Constant):
        return Term(str(-number.data), counts=True)
    return Term(f"minus {_operand(expressions.term(context, number))}", compound=True)


@_wording_of(builtins.RANGE)
def _range(context: Context, row: Builtin, call: typed.Call) -> Term:
    low, high = map(_operand, _terms(context, call))
    return Group.of(NUMBER, f"from {low} to {high}").term


@_wording_of(builtins.JOIN, builtins.WITHOUT)
def _combined(context: Context, row: Builtin, call: typed.Call) -> Term:
    left, right = _terms(context, call)
    if row is builtins.WITHOUT:
        is_mentioned = left.text.startswith("those ") and right.text.startswith(("that ", "those "))
        if is_mentioned and not any(owner_of(each) for each in call.arguments):
            return Term("the rest", call.type, plural=True)
        return group_of(left).narrowed(test=f"other than {right.text}").term
    parts = tuple(part for side in map(group_of, (left, right)) for part in side.parts or [side])
    return replace(Group.of(call.type.element or UNKNOWN), parts=parts).term


@_wording_of(builtins.INDEX)
def _indexed(context: Context, row: Builtin, call: typed.Call) -> Term:
    items, place = _terms(context, call)
    noun = group_of(items).noun(False)
    if place.text.isdigit():
        return Term(f"the {english.ordinal(int(place.text))} {noun}")
    text = f"the {noun} whose place is {place.text}"
    if place.compound:
        context.doubts.append(Doubt(text, "it works out a place in a list", call.position))
    return Term(text)


@_wording_of(builtins.WHERE)
def _filtered(context: Context, row: Builtin, call: typed.Call) -> Term:
    items, tests = typed.unfiltered(call)
    group = filters.items(context, items)
    for test in tests:
        group = filters.narrowed(context, group, test.item, operands(test.body))
    return group.term


@_wording_of(builtins.MEMBER_OF_EACH)
def _member_of_each(context: Context, row: Builtin, call: typed.Call) -> Term:
    owners, member = filters.items(context, call.arguments[0]), call.arguments[1]
    assert isinstance(member, typed.PerItem)
    is_list, is_number = member.type.element, member.type == NUMBER
    whole = (
        f"any {owners.noun(False)}" if is_list else owners.term.text if is_number else owners.each
    )
    found = expressions.term(
        context.child({member.item: Term(whole, plural=is_number)}), member.body
    )
    if is_list:
        return replace(group_of(found), zone="", holder=None, held=None).term
    return Term(found.text, plural=is_number)


# Functions


@_wording_of("count")
def _count(context: Context, row: Builtin, call: typed.Call) -> Term:
    if repeats := accumulators.times_listed(context, call.arguments[0]):
        item, listed = repeats
        return Term(f"the number of times that {item.does('be', f'among {listed.text}').yes}")
    return counted(filters.items(context, call.arguments[0]))


@_wording_of("each")
def _each(context: Context, row: Builtin, call: typed.Call) -> Term:
    member = call.arguments[1]
    # A list that each item has, as in `each(opponents, allies(it))`, reads like `opponents.hand`.
    if isinstance(member, typed.PerItem) and member.type.element:
        listed = typed.written(typed.unfiltered(member.body)[0])
        owners = listed.arguments[:1] if isinstance(listed, typed.Call) else ()
        is_own = any(is_read_of(each, member.item) for each in owners)
        if is_own and reads(member.body)[member.item] == 1:
            return _member_of_each(context, row, call)
    items, measure = _terms(context, call)
    group = group_of(items)
    text = f"(for {group.each}, {_of_one(measure, group.element)})"
    if measure.text.startswith(f"{ITEMS_OWN} ") and measure.text.count(" ") == 1:
        text = f"the {measure.text[2:]} of {group.each}"
    return group_of(Term(text, measure.type)).term if measure.type.element else Term(text)


@_wording_of("sum", "min", "max")
def _aggregate(context: Context, row: Builtin, call: typed.Call) -> Term:
    name, has_more = row.name, len(call.arguments) > 1
    if name != "sum" and has_more:
        first, *rest = _terms(context, call)
        if len(rest) == 1 and first.counts and not rest[0].counts:
            first, rest = rest[0], [first]
        if len(rest) == 1 and rest[0].counts and not first.counts:
            bound = f"(at {'most' if name == 'min' else 'least'} {rest[0].text})"
            per = first.per and (first.per[0], f"{first.per[1]} {bound[:-1]} in all)")
            return Term(f"{first.text} {bound}", per=per, compound=True)
        texts = [_operand(each) for each in (first, *rest)]
        word = {"min": ("lower", "lowest"), "max": ("higher", "highest")}[name][len(rest) > 1]
        return Term(f"the {word} of {english.series(texts, 'and')}", compound=True)
    word = {"sum": "total", "min": "lowest", "max": "highest"}[name]
    numbers = _each(context, row, call) if has_more else _terms(context, call)[0]
    is_member = isinstance(call.syntax.arguments[0], nodes.Member)
    if is_member and numbers.text.startswith("the ") and numbers.is_long:
        return Term(f"the {word} {numbers.text[4:]}")
    return Term(f"the {word} of {numbers.text}")


@_wording_of("abs")
def _abs(context: Context, row: Builtin, call: typed.Call) -> Term:
    if isinstance(number := call.arguments[0], typed.Call) and number.symbol is ON_NUMBERS["-"]:
        first, second = _terms(context, number)
        return Term(f"the difference between {first.text} and {second.text}", compound=True)
    return _by_phrase(context, row, call)


@_wording_of("any")
def _any(context: Context, row: Builtin, call: typed.Call) -> Term:
    found = group = filters.items(context, call.arguments[0])
    if isinstance(test := call.arguments[-1], typed.PerItem):
        found = filters.narrowed(context, group, test.item, operands(test.body))
    is_plain = not (group.filters or group.place) and found.adjectives == group.adjectives
    if not (is_plain and len(found.filters) == 1 and found.filters[0].startswith("who ")):
        return conditions.exist(found, ">=", 1).term
    noun, does = group.noun(False), singular(found.filters[0].removeprefix("who"))
    return Claim(english.indefinite(noun) + does, f"no {noun}{does}").term


@_wording_of("all")
def _all(context: Context, row: Builtin, call: typed.Call) -> Term:
    group = filters.items(context, call.arguments[0])
    test, noun = conditions.claim(context, call.arguments[1]), group.noun(False)

    def about(subject: str, clause: str) -> str:
        opens = clause.startswith(f"{ITEM} ")
        text = subject + clause[1:] if opens else f"for {subject}, {clause}"
        return singular(with_pronouns(text, group.element == SEAT))

    return Claim(about(f"every {noun}", test.yes), about(f"some {noun}", test.no)).term


@_wording_of("first", "last")
def _end(context: Context, row: Builtin, call: typed.Call) -> Term:
    items, *amount = _terms(context, call)
    group = group_of(items)
    end = context.phrases.word(row.name, subject_of(typed.unfiltered(call.arguments[0])[0]))
    if not group.zone and end not in ("oldest", "newest"):  # only these are true of part of a zone
        end = None
    if end in ("top", "bottom"):
        group = replace(group, place=f"of {group.zone}")
    opening = f"the {end or row.name}"
    if not amount:
        return Term(f"{opening} {group.noun(False)}")
    if amount[0].counts:
        return Term(f"{opening} {amount[0].text} {group.noun(amount[0].text != '1')}", plural=True)
    return Term(f"{opening} {group.noun(True)} (as many as {amount[0].text})", plural=True)


@_wording_of("distinct")
def _distinct(context: Context, row: Builtin, call: typed.Call) -> Term:
    listed = call.arguments[0]
    group, owners = filters.items(context, listed), owner_of(listed)
    if owners and group.element not in (CARD, SEAT):
        noun, among = words(listed.syntax.name.text), filters.items(context, owners).term.text
        group = Group(noun, english.with_s(noun), group.element, f"among {among}")
    return group.narrowed(adjective="different").term


@_wording_of("best", "worst", "all_best", "all_worst")
def _ranked(context: Context, row: Builtin, call: typed.Call) -> Term:
    items, measure = _terms(context, call)
    group, most, counts = group_of(items), row.name.endswith("best"), measure.group
    score = _of_one(measure, group.element)
    if counts and counts.held and counts.holder and counts.holder.text == ITEM:
        quality = f"with the {'most' if most else 'fewest'} {counts.held.noun(True)}"
    elif times := re.fullmatch(r"the number of times that (?:it is|they are) (among .*)", score):
        how = re.sub(r"^among the \w+ (?=\w+ this way$)", "", times[1])
        quality = f"{how} {'most' if most else 'least'} often"
    elif measure.text.startswith(f"{ITEMS_OWN} ") and not measure.compound:
        quality = f"with the {'highest' if most else 'lowest'} {score.partition(' ')[2]}"
    else:
        quality = f"for which {score} is {'highest' if most else 'lowest'}"
    if call.type.element:
        return group.narrowed(test=f"{quality} (including ties)").term
    return Term(f"the {group.noun(False)} {quality} (the first, if tied)")


@_wording_of("allowed")
def _allowed(context: Context, row: Builtin, call: typed.Call) -> Term:
    label, *item, you = _terms(context, call)
    choice = rules.choice(context, label.text, item[0] if item else Term(""))
    return you.does("be", f"allowed to {choice}").term
