"""Words a condition as a clause, along with its opposite."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from talespin.kernel.types import CARD, FLAG, KEYWORD, NONE, NUMBER, SEAT, ZONE
from talespin.language.syntax import nodes
from talespin.text import english, expressions, filters, functions
from talespin.text.context import Context, conjuncts, is_named
from talespin.text.phrases import best
from talespin.text.terms import ITEM, ITEMS_OWN, YOU, Claim, Group, Term, group_of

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
_AGAINST_COUNT = {
    "==": "exactly as many {} as",
    "!=": "a different number of {} from",
    "<": "fewer {} than",
    ">": "more {} than",
    "<=": "no more {} than",
    ">=": "at least as many {} as",
}


def claim(context: Context, node: nodes.Expression) -> Claim:
    match node:
        case nodes.Unary(_, "not", operand):
            return claim(context, operand).negated()
        case nodes.Binary(_, "and" | "or" as joint):
            return joined([claim(context, each) for each in conjuncts(node, joint)], joint)
        case nodes.IsKind(_, subject, kind, negated):
            noun = english.indefinite(expressions.kind_nouns(context, kind.text)[0])
            return expressions.term(context, subject).does("be", noun).negated(negated)
        case nodes.Binary(_, "in" | "not in" as sign, left, right):
            return _membership(context, left, right).negated(sign == "not in")
        case nodes.Binary(_, sign, left, right) if sign in _OPPOSITES:
            return _comparison(context, sign, left, right)
        case nodes.Conditional(position, test, then, otherwise):
            cases = [(test, then), (nodes.Unary(position, "not", test), otherwise)]
            return joined([every(context, case) for case in cases], "or")
    flag = expressions.term(context, node, FLAG)
    return flag.claim or flag.does("be", "true")


def every(context: Context, tests: Sequence[nodes.Expression]) -> Claim:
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


def _membership(context: Context, left: nodes.Expression, right: nodes.Expression) -> Claim:
    match right:
        case nodes.Binary(_, "..", low, high):
            first, last = (expressions.term(context, each).text for each in (low, high))
            return expressions.term(context, left).does("be", f"from {first} to {last}")
        case nodes.ListOf(_, [_, *_] as listed):
            subject = expressions.term(context, left)
            options = [expressions.term(context, each, subject.type).text for each in listed]
            return subject.does("be", english.series(options, "or"))
        case nodes.Member(_, owner, name) if isinstance(left, nodes.Name):
            field = context.symbols.fields.get(name.text)
            if field and field.type.element == KEYWORD:
                card = expressions.term(context, owner)
                if card.type == CARD:
                    word = expressions.term(context, left, KEYWORD).text
                    return card.does("have", f"the keyword {word}")
    if isinstance(right, nodes.Apply) and (idiom := _among(context, left, right)):
        return idiom
    among = expressions.term(context, right)
    group = group_of(among)
    subject = expressions.term(context, left, group.element)
    if among.type == ZONE:
        return subject.does("be", group.place or f"in {among.text}")
    still = "still " if subject.text == f"that {group.one}" and group.a.endswith(group.one) else ""
    return subject.does("be", still + group.a)


def _among(context: Context, item: nodes.Expression, listed: nodes.Apply) -> Claim | None:
    """For a value that gives a list, `phrase is NAME` words being one of its items."""
    value = context.symbols.values.get(listed.function.text, context.layer)
    templates = context.phrases.get("is", listed.function.text, of=value)
    if not (value and value.result and templates):
        return None
    pairs = zip(value.parameters, listed.arguments, strict=False)
    given = {each.name: expressions.term(context, node, each.type) for each, node in pairs}
    given["it"] = expressions.term(context, item)
    template = best(templates, given)
    terms = expressions.defaults(context, value.parameters, value.layer) | given
    return template.claim(terms) if all(map(template.says, given)) else None


def _count(context: Context, node: nodes.Expression) -> Group | None:
    """What a number counts, if it is a count."""
    match node:
        case nodes.Apply(_, nodes.Name(_, "count"), [listed]) if not context.declared("count"):
            return filters.items(context, listed)
        case nodes.Member(_, nodes.Name() as subject, name):
            card, symbol = expressions.term(context, subject), context.declared(name.text, CARD)
            if symbol and expressions.is_counter(symbol) and card.type == CARD:
                return expressions.counters(context, symbol, card)
    return None


def exist(group: Group, sign: str, amount: int) -> Claim:
    """That the number of these things compares so with the amount."""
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
    context: Context, sign: str, left: nodes.Expression, right: nodes.Expression
) -> Claim:
    is_item = isinstance(right, nodes.Name) and context.names.get(right.text, YOU).text == ITEM
    if isinstance(left, nodes.Number) or is_named(left, "none") or is_item:
        sign, left, right = _MIRRORED.get(sign, sign), right, left
    ours, theirs = _count(context, left), _count(context, right)
    if ours and isinstance(right, nodes.Number):
        return exist(ours, sign, right.value)
    if ours and theirs and ours.holder and theirs.holder and ours.held and theirs.held == ours.held:
        noun, other = ours.held.noun(True), theirs.holder.text
        yes, no = (
            ours.holder.does("have", f"{_AGAINST_COUNT[each].format(noun)} {other}").yes
            for each in (sign, _OPPOSITES[sign])
        )
        return Claim(yes, no)
    if sign in ("==", "!=") and (
        idiom := _idiom(context, left, right) or _idiom(context, right, left)
    ):
        return idiom.negated(sign == "!=")
    first = functions.counted(ours) if ours else expressions.term(context, left)
    second = functions.counted(theirs) if theirs else expressions.term(context, right, first.type)
    if sign in ("==", "!="):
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


def _idiom(context: Context, left: nodes.Expression, right: nodes.Expression) -> Claim | None:
    """`phrase is NAME` words a comparison with that name, as in `it is your turn`."""
    name = left.name if isinstance(left, nodes.Member) else left
    if not isinstance(name, nodes.Name) or is_named(right, "none"):
        return None
    templates = context.phrases.get("is", name.text)
    if not templates or (name is left and name.text in context.names):
        return None
    terms = {}
    if isinstance(left, nodes.Member):
        owner = expressions.term(context, left.subject)
        terms = {"card" if owner.type == CARD else "who": owner}
        whole = expressions.member(context, owner, name.text)
    else:
        whole = expressions.term(context, left)
    terms["it"] = expressions.term(context, right, whole.type)
    if set(templates[0].gaps) != set(terms) or whole.type.element:
        return _equality(whole, terms["it"])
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
