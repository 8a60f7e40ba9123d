"""Words a condition as a clause, along with its opposite."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from talespin.kernel.types import CARD, KEYWORD, NONE, NUMBER, SEAT, ZONE
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.typed import is_read_of, operands
from talespin.language.syntax import nodes
from talespin.text import accumulators, built_ins, english, expressions, filters
from talespin.text.context import Context
from talespin.text.patterns import arguments_of, is_constant, owner_of, subject_of
from talespin.text.phrases import best
from talespin.text.terms import ITEM, ITEMS_OWN, Claim, Group, Term, group_of

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_RELATIONS = {
    "==": "{}",
    "!=": "not {}",
    "<": "less than {}",
    ">": "greater than {}",
    "<=": "at most {}",
    ">=": "at least {}",
}
_HOW_OFTEN = {
    "==": "exactly",
    "!=": "other than",
    "<": "fewer than",
    ">": "more than",
    "<=": "at most",
    ">=": "at least",
}
_AGAINST_COUNT = {
    "==": "exactly as many {} as",
    "!=": "a different number of {} from",
    "<": "fewer {} than",
    ">": "more {} than",
    "<=": "no more {} than",
    ">=": "at least as many {} as",
}
_COMPARISONS = [builtins.EQUAL, builtins.NOT_EQUAL, *(builtins.ON_NUMBERS[x] for x in _MIRRORED)]
OPERATORS = {builtins.NOT, builtins.AND, builtins.OR, builtins.IN, builtins.NOT_IN, *_COMPARISONS}


def claim(context: Context, node: typed.Expression) -> Claim:
    match node:
        case typed.PerItem():
            return claim(filters.about_item(context, node.item), node.body)
        case typed.Call(symbol=builtins.NOT, arguments=[operand]):
            return claim(context, operand).negated()
        case typed.Call(symbol=builtins.AND | builtins.OR as joint):
            return joined([claim(context, each) for each in operands(node, joint)], joint.name)
        case typed.Call(symbol=sym.Kind() as kind, arguments=[card]):
            noun = english.indefinite(expressions.kind_nouns(context, kind)[0])
            return expressions.term(context, card).does("be", noun)
        case typed.Call(symbol=builtins.IN | builtins.NOT_IN, arguments=[item, items]):
            return _membership(context, item, items).negated(node.symbol is builtins.NOT_IN)
        case typed.Call(symbol=builtins.Builtin() as sign) if sign in _COMPARISONS:
            return _comparison(context, sign.name, *node.arguments)
        case typed.Conditional():
            test = claim(context, node.condition)
            context.budget.spend(test.yes + test.no)
            cases = [(test, node.then), (test.negated(), node.otherwise)]
            return joined([joined([a, claim(context, b)], "and") for a, b in cases], "or")
    flag = expressions.term(context, node)
    return flag.claim or flag.does("be", "true")


def every(context: Context, tests: Sequence[typed.Expression]) -> Claim:
    return joined([claim(context, test) for test in tests], "and")


def joined(parts: Sequence[Claim], joint: str) -> Claim:
    if len(parts) == 1:
        return parts[0]
    opposite = "or" if joint == "and" else "and"
    return Claim(_chain(parts, joint), _chain([part.negated() for part in parts], opposite), joint)


def _chain(parts: Sequence[Claim], joint: str) -> str:
    texts = [f"({part.yes})" if part.joint not in ("", joint) else part.yes for part in parts]
    shares = [False, *(a[:2] == b[:2] == f"{ITEM} " for a, b in itertools.pairwise(texts))]
    texts = [text[2:] if is_same else text for text, is_same in zip(texts, shares, strict=True)]
    return f" {joint} ".join(texts)


def _membership(context: Context, item: typed.Expression, items: typed.Expression) -> Claim:
    subject = expressions.term(context, item)
    if any(is_read_of(items, each) for each in context.accumulators):
        return subject.does("be", f"among {expressions.term(context, items).text}")
    match typed.written(items):
        case typed.Call(symbol=builtins.RANGE, arguments=ends):
            first, last = (expressions.term(context, each).text for each in ends)
            return subject.does("be", f"from {first} to {last}")
        case typed.ListOf(items=[_, *_] as listed):
            options = [expressions.term(context, each).text for each in listed]
            return subject.does("be", english.series(options, "or"))
        case typed.Call(symbol=sym.Field(), arguments=[card]) if items.type.element == KEYWORD:
            if isinstance(item.syntax, nodes.Name):
                return expressions.term(context, card).does("have", f"the keyword {subject.text}")
        case typed.Call(syntax=nodes.Apply(), symbol=sym.Value() as value) as call:
            if templates := context.phrases.get("is", value):
                terms, given = expressions.arguments(
                    context, expressions.parameters_of(value), call
                )
                template = best(templates, [*given, "it"])
                if all(map(template.says, [*given, "it"])):
                    return template.claim(terms | {"it": subject})
    among = expressions.term(context, items)
    group = group_of(among)
    if among.type == ZONE:
        return subject.does("be", group.place or f"in {among.text}")
    still = "still " if subject.text == f"that {group.one}" and group.a.endswith(group.one) else ""
    return subject.does("be", still + group.a)


def _count(context: Context, node: typed.Expression) -> Group | None:
    """What a number counts, if it is a count."""
    if listed := arguments_of(node, builtins.FUNCTIONS["count"]):
        return filters.items(context, listed[0])
    card, symbol = owner_of(node), subject_of(node)
    is_short = card and card.type == CARD and isinstance(card.syntax, nodes.Name)
    if card and is_short and expressions.is_counter(symbol):
        return expressions.counters(context, symbol, expressions.term(context, card))
    return None


def exist(group: Group, sign: str, amount: int) -> Claim:
    """Compare the size of a group with a number, as in `you have 2 or more cards`."""
    return Claim(_exist(group, sign, amount), _exist(group, _OPPOSITES[sign], amount))


def _exist(group: Group, sign: str, amount: int) -> str:
    if sign in ("<", ">"):
        sign, amount = f"{sign}=", amount + (1 if sign == ">" else -1)
    shown = group.held if group.holder and group.held else group
    is_one = amount == 1
    if (sign, amount) in ((">=", 1), ("!=", 0)):
        quantity, is_one = shown.a, True
    elif amount == 0 and sign in ("<=", "=="):
        quantity = f"no {shown.noun(True)}"
    elif sign == ">=":
        quantity = f"{amount} or more {shown.noun(True)}"
    else:
        bound = {"<=": "at most", "==": "exactly", "!=": "more or fewer than"}[sign]
        quantity = f"{bound} {amount} {shown.noun(not is_one)}"
    if group.holder and group.held:
        return group.holder.does("have", quantity).yes
    return f"there {'is' if is_one else 'are'} {quantity}"


def _comparison(
    context: Context, sign: str, left: typed.Expression, right: typed.Expression
) -> Claim:
    is_item = isinstance(right, typed.Name) and context.terms[right.symbol].text == ITEM
    if is_constant(left, NUMBER) or is_constant(left, NONE) or is_item:
        sign, left, right = _MIRRORED.get(sign, sign), right, left
    counted = arguments_of(left, builtins.FUNCTIONS["count"])
    repeats = counted and accumulators.times_listed(context, counted[0])
    if repeats and isinstance(right, typed.Constant):
        (item, listed), times = repeats, english.counted(right.data, "time")
        yes, no = (
            item.does("be", f"among {listed.text} {_HOW_OFTEN[each]} {times}").yes
            for each in (sign, _OPPOSITES[sign])
        )
        return Claim(yes, no)
    ours, theirs = _count(context, left), _count(context, right)
    if ours and isinstance(right, typed.Constant):
        return exist(ours, sign, right.data)
    if ours and theirs and ours.holder and theirs.holder and ours.held and theirs.held == ours.held:
        noun, other = ours.held.noun(True), theirs.holder.text
        yes, no = (
            ours.holder.does("have", f"{_AGAINST_COUNT[each].format(noun)} {other}").yes
            for each in (sign, _OPPOSITES[sign])
        )
        return Claim(yes, no)
    is_equality = sign in ("==", "!=")
    if is_equality and (
        phrased := _by_is_phrase(context, left, right) or _by_is_phrase(context, right, left)
    ):
        return phrased.negated(sign == "!=")
    first = built_ins.counted(ours) if ours else expressions.term(context, left)
    second = built_ins.counted(theirs) if theirs else expressions.term(context, right)
    if is_equality:
        return _equality(first, second).negated(sign == "!=")
    if ITEMS_OWN in second.text and ITEMS_OWN not in first.text:
        sign, first, second = _MIRRORED[sign], second, first
    yes, no = (
        replace(first, plural=False).does("be", _relation(each, second)).yes
        for each in (sign, _OPPOSITES[sign])
    )
    return Claim(yes, no)


def _relation(sign: str, amount: Term) -> str:
    if amount.counts and sign in ("<=", ">="):
        return f"{amount.text} or {'less' if sign == '<=' else 'more'}"
    return _RELATIONS[sign].format(amount.text)


def _by_is_phrase(
    context: Context, left: typed.Expression, right: typed.Expression
) -> Claim | None:
    """`phrase is NAME` words a comparison with that name, as in `it is your turn`."""
    subject = subject_of(left)
    templates = context.phrases.get("is", subject)
    if not templates or subject in context.terms or is_constant(right, NONE):
        return None
    whole = expressions.term(context, left)
    terms = expressions.owner_gap(context, left) | {"it": expressions.term(context, right)}
    if set(templates[0].gaps) != set(terms) or whole.type.element:
        return _equality(whole, terms["it"])
    if terms["it"].text == "that name" and "card" in terms:
        return terms["card"].does("have", "that name")
    other = owner_of(right)
    is_alike = subject_of(right) is subject and "card" in terms
    if other and is_alike and isinstance(subject, sym.Field | sym.Variable | builtins.Builtin):
        likeness = f"the same {english.words(subject.name)} as"
        return terms["card"].does("have", f"{likeness} {expressions.term(context, other).text}")
    return templates[0].claim(terms)


def _equality(first: Term, second: Term) -> Claim:
    if second.type == NONE:
        if first.text.startswith("that "):
            noun = first.text.removeprefix("that ")
            return Claim(f"there is no such {noun}", f"there is such {english.indefinite(noun)}")
        if first.text.startswith("the ") and not first.is_long:
            noun = first.text.removeprefix("the ")
            return Claim(f"there is no {noun}", f"there is {english.indefinite(noun)}")
        return first.does("exist").negated()
    if first.claim and second.text in ("true", "false"):
        return first.claim.negated(second.text == "false")
    if second.is_you and first.text[0] not in (ITEM, ITEMS_OWN):
        first, second = second, first
    same = first.type not in (CARD, SEAT) and not (second.counts or " " not in second.text)
    if same and not second.type.is_enum and not second.text.startswith('"'):
        return first.does(
            "be", f"{'equal to' if first.type == NUMBER else 'the same as'} {second.text}"
        )
    return first.does("be", second.text)
