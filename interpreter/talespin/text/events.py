"""Works a rule's condition into the event that it is about.

`after move if card is Unit and who == you` reads as `after you move a Unit`. What has no gap to
go in is left over, for the caller to say after `if`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, Type
from talespin.language.syntax import nodes
from talespin.text import conditions, expressions, filters, statements
from talespin.text.context import Context, conjuncts, is_named, mentions
from talespin.text.english import words
from talespin.text.phrases import Template, best
from talespin.text.terms import Claim, Group, Term


@dataclass
class Event:
    template: Template
    terms: dict[str, Term]  # for its gaps
    context: Context  # in which its parameters are things already mentioned
    left_over: list[nodes.Expression]
    narrowed: list[str]  # the parameters that the condition speaks of

    @property
    def condition(self) -> Claim | None:
        return conditions.every(self.context, self.left_over) if self.left_over else None


def introduce(
    context: Context,
    parameters: Mapping[str, Type],
    templates: Sequence[Template],
    condition: nodes.Expression | None,
    later: object,
    in_general: bool = False,
    is_over: bool = False,
) -> Event:
    """`later` is the rest of the rule. `in_general` says `cards` for `a card` where it can.

    Once an event `is_over`, where a card lies says nothing of where it was, so that is left over.
    """
    tests: dict[str, list[nodes.Expression]] = {}
    for test in conjuncts(condition):
        read = [name for name in mentions(test) if name in parameters]
        if is_over and _places(test, [name for name in read if parameters[name] == CARD]):
            continue
        if len(read) != 1:
            continue
        name = read[0]
        is_one_of = _one_of(test, name) and mentions(later, condition)[name] == 1
        if parameters[name] in (CARD, SEAT) or _pinned(test, name) or is_one_of:
            tests.setdefault(name, []).append(test)
    wanted = [*tests, *(name for name in mentions(later, condition) if name in parameters)]
    template = best(templates, list(dict.fromkeys(wanted)))
    tests = {name: own for name, own in tests.items() if name in template.gaps}
    for name, own in tests.items():
        if pin := next((test for test in own if _pinned(test, name)), None):
            tests[name] = [pin]
    used = [test for own in tests.values() for test in own]
    left_over = [test for test in conjuncts(condition) if test not in used]
    read_later, inner, terms = mentions(later, left_over), context.child(), {}
    for name, kind in parameters.items():
        inner.names[name] = _unmentioned(name, kind)
    for name in dict.fromkeys(each for each in template.gaps if each in parameters):
        kind, own = parameters[name], tests.get(name, [])
        if own and (value := _pinned(own[0], name)):
            terms[name] = inner.names[name] = expressions.term(context, value, kind)
        elif kind.element and own and (member := _one_of(own[0], name)):
            terms[name] = expressions.term(context, member, kind.element)
        elif kind == NUMBER:
            terms[name] = Term("a number", kind, vague=name not in read_later)
            inner.names[name] = Term("that number", kind)
            if sum(parameters[each] == NUMBER for each in template.gaps if each in parameters) > 1:
                inner.names[name] = _unmentioned(name, kind)
        elif kind.element:
            terms[name] = Term(Group.of(kind.element).many, kind, plural=True)
            inner.refer(name, kind, terms[name].text)
        else:
            group = _group(context, name, kind, own)
            several = in_general and name not in read_later and not group.place.startswith("among")
            one = group.each if in_general and group.place.startswith("among") else group.a
            terms[name] = Term(group.noun(True) if several else one, kind, several)
            if name in read_later:
                inner.refer(name, kind, statements.short_noun(group))
    return Event(template, terms, inner, left_over, list(tests))


def _places(test: nodes.Expression, cards: Sequence[str]) -> bool:
    is_membership = isinstance(test, nodes.Binary) and test.operator in ("in", "not in")
    return is_membership and is_named(getattr(test, "left", None), *cards)


def _unmentioned(name: str, kind: Type) -> Term:
    if name == "cause":
        return Term("the card that caused it", kind)
    if name == "who":
        return Term("the player concerned", kind)
    term = Term(f"the {words(name)}", kind, plural=kind.element is not None)
    return term.does("be", "yes").term if kind == FLAG else term


def _pinned(test: nodes.Expression, name: str) -> nodes.Expression | None:
    """What the test says that the name is."""
    if isinstance(test, nodes.Binary) and test.operator == "==":
        for one, other in ((test.left, test.right), (test.right, test.left)):
            if is_named(one, name) and name not in mentions(other) and not is_named(other, "none"):
                return other
    return None


def _one_of(test: nodes.Expression, name: str) -> nodes.Expression | None:
    """What the test says that a list holds."""
    if isinstance(test, nodes.Binary) and test.operator == "in" and is_named(test.right, name):
        return test.left
    return None


def _group(context: Context, name: str, kind: Type, tests: Sequence[nodes.Expression]) -> Group:
    group = Group.of(kind)
    for test in tests:
        match test:
            case nodes.Binary(_, "in", left, among) if is_named(left, name):
                if name not in mentions(among):
                    group = filters.items(context, among)
                    tests = [each for each in tests if each is not test]
                    break
    return filters.narrowed(context, group, [name], tests)
