"""Folds the conditions of a `where` into the noun that they describe."""

from __future__ import annotations

import re
from collections.abc import Sequence

from talespin.kernel.types import CARD, SEAT
from talespin.language.syntax import nodes
from talespin.text import conditions, expressions
from talespin.text.context import Context, conjuncts, is_named
from talespin.text.terms import ITEM, ITEMS_OWN, Group, Term, group_of, noun_for, relative

_IS = f"{ITEM} \x03is\x04are\x05 "
_SAME = re.compile(rf"{ITEMS_OWN} ([\w ]+) is (?:equal to|the same as) ([\w ]+)'s \1")
_FACINGS = ("face up", "not face up")
_PREPOSITIONS = ("in ", "on ", "at ", "within ", "named ", "other than ")


def aliases(node: nodes.Expression, also: str = "") -> list[str]:
    """The names of a list's item: `it`, or `x` where the list is written `x in xs`."""
    if isinstance(node, nodes.Binary) and node.operator == "in":
        return [node.left.text] if isinstance(node.left, nodes.Name) else []
    return ["it", also] if also else ["it"]


def items(context: Context, node: nodes.Expression, alias: str = "") -> Group:
    if isinstance(node, nodes.Binary) and node.operator == "in":
        node = node.right
    if not isinstance(node, nodes.Where):
        return group_of(expressions.term(context, node))
    group = items(context, node.source, alias)
    return narrowed(context, group, aliases(node.source, alias), conjuncts(node.condition))


def about_item(context: Context, group: Group, names: Sequence[str]) -> Context:
    """There is one mark, so an outer filter's item becomes `that card`."""
    inner = context.child()
    for name, outer in context.names.items():
        if outer.text == ITEM:
            inner.names[name] = Term(f"that {noun_for(outer.type)}", outer.type)
    return inner.child(**dict.fromkeys(names, expressions.item(group.element)))


def narrowed(
    context: Context, group: Group, names: Sequence[str], tests: Sequence[nodes.Expression]
) -> Group:
    inner = about_item(context, group, names)
    for test in tests:
        kinds = conjuncts(test, "or")
        nouns = [
            expressions.kind_nouns(context, each.kind.text)
            for each in kinds
            if isinstance(each, nodes.IsKind)
            and is_named(each.subject, *names)
            and not each.negated
        ]
        # With no place to say it, a noun that is more than `card` says what the kind does not.
        is_spare = group.one == noun_for(CARD) or bool(group.place and group.element == CARD)
        if len(nouns) == len(kinds) and is_spare and not (group.parts or group.has_kind):
            group = group.called(*map(" or ".join, zip(*nouns, strict=True)))
        else:
            group = _with_claim(inner, group, names, test)
    return group


def _with_claim(
    context: Context, group: Group, names: Sequence[str], test: nodes.Expression
) -> Group:
    match test:
        case nodes.Binary(_, "!=", left, right) if is_named(left, *names) != is_named(
            right, *names
        ):
            other = expressions.term(
                context, right if is_named(left, *names) else left, group.element
            )
            if other.is_you:
                return group.narrowed(adjective="other")
            if other.text == "this card" and not group.parts:
                return group.narrowed(adjective="other")
            if other.text != "none" and not re.search("[\x01\x02]", other.text):
                return group.narrowed(test=f"other than {other.text}")
    claim = conditions.claim(context, test)
    if keyword := re.fullmatch(f"{ITEM} \x03has\x04have\x05 the keyword ([\\w-]+)", claim.yes):
        return group.narrowed(adjective=keyword[1])
    if same := _SAME.fullmatch(claim.yes):
        return group.narrowed(test=f"with the same {same[1]} as {same[2]}")
    if claim.yes.startswith(_IS) and not claim.joint and not re.search("[\x01\x02]", claim.yes[1:]):
        quality = claim.yes.removeprefix(_IS)
        if quality in _FACINGS:
            return group.narrowed(adjective=group.facing[_FACINGS.index(quality)])
        if " " not in quality and quality != "you" and group.element in (CARD, SEAT):
            return group.narrowed(adjective=quality)
        if quality.startswith(_PREPOSITIONS):
            return group.narrowed(test=quality)
    return group.narrowed(test=relative(claim.yes, group.element == SEAT))
