"""Folds the conditions of a `where` into the noun that they describe."""

from __future__ import annotations

import re
from collections.abc import Sequence

from talespin.kernel.types import CARD, SEAT
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.typed import is_read_of, operands
from talespin.text import conditions, expressions
from talespin.text.context import Context, Doubt
from talespin.text.patterns import Referent, arguments_of
from talespin.text.terms import ITEM, ITEMS_OWN, Group, Term, group_of, noun_for, relative, singular

_IS = f"{ITEM} \x03is\x04are\x05 "
_SAME = re.compile(rf"{ITEMS_OWN} ([\w ]+) is (?:equal to|the same as) (?:([\w ]+)'s|your) \1")
_FACINGS = ("face up", "not face up")
_PREPOSITIONS = ("in ", "on ", "at ", "within ", "named ", "other than ")


def items(context: Context, node: typed.Expression) -> Group:
    return group_of(expressions.term(context, node))


def about_item(context: Context, item: Referent) -> Context:
    """A context in which `item` is the `ITEM` mark. An outer filter's item becomes `that card`."""
    outer = {
        each: Term(f"that {noun_for(expressions.type_of(each))}")
        for each, term in context.terms.items()
        if term.text == ITEM
    }
    return context.child({**outer, item: Term(ITEM)})


def narrowed(
    context: Context, group: Group, item: Referent, tests: Sequence[typed.Expression]
) -> Group:
    inner = about_item(context, item)
    for test in tests:
        kinds = operands(test, builtins.OR)
        nouns = [
            expressions.kind_nouns(context, each.symbol)
            for each in kinds
            if isinstance(each, typed.Call)
            and isinstance(each.symbol, sym.Kind)
            and is_read_of(each.arguments[0], item)
        ]
        # With no place to say it, a noun that is more than `card` says what the kind does not.
        can_rename = group.one == noun_for(CARD) or bool(group.place and group.element == CARD)
        if len(nouns) == len(kinds) and can_rename and not (group.parts or group.has_kind):
            group = group.renamed(*map(" or ".join, zip(*nouns, strict=True)))
        else:
            group = _with_claim(inner, group, item, test)
    return group


def _with_claim(context: Context, group: Group, item: Referent, test: typed.Expression) -> Group:
    others = [x for x in arguments_of(test, builtins.NOT_EQUAL) if not is_read_of(x, item)]
    if len(others) == 1:
        other = expressions.term(context, others[0])
        if other.is_you or (other.text == "this card" and not group.parts):
            return group.narrowed(adjective="other")
        if other.text != "none" and not re.search("[\x01\x02]", other.text):
            return group.narrowed(test=f"other than {other.text}")
    claim = conditions.claim(context, test)
    if keyword := re.fullmatch(f"{ITEM} \x03has\x04have\x05 the keyword ([\\w-]+)", claim.yes):
        return group.narrowed(adjective=keyword[1])
    if same := _SAME.fullmatch(claim.yes):
        return group.narrowed(test=f"with the same {same[1]} as {same[2] or 'you'}")
    if claim.yes.startswith(_IS) and not claim.joint and not re.search("[\x01\x02]", claim.yes[1:]):
        quality = claim.yes.removeprefix(_IS)
        if quality in _FACINGS:
            return group.narrowed(adjective=group.facing[_FACINGS.index(quality)])
        if " " not in quality and quality != "you" and group.element in (CARD, SEAT):
            return group.narrowed(adjective=quality)
        if quality.startswith(_PREPOSITIONS):
            return group.narrowed(test=quality)
    clause = relative(claim.yes, group.element == SEAT)
    if clause.startswith("such that") and claim.joint:
        reason = 'it has to say "such that" of several conditions'
        context.doubts.append(Doubt(singular(clause), reason, test.position))
    return group.narrowed(test=clause)
