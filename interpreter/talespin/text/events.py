"""Words the event that a rule is about, with as much of the rule's condition as fits in it.

`after move if card is Unit and who == you` reads as `after you move a Unit`. What has no gap to
go in is left over, for the caller to say after `if`.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from talespin.kernel.types import CARD, FLAG, NONE, NUMBER, SEAT, Type
from talespin.language.check import builtins, typed
from talespin.language.check.typed import is_read_of, operands
from talespin.text import conditions, expressions, filters
from talespin.text.context import Context
from talespin.text.english import words
from talespin.text.patterns import Referent, arguments_of, is_constant, reads
from talespin.text.phrases import Template, best
from talespin.text.terms import Claim, Group, Term


@dataclass
class Event:
    template: Template
    terms: dict[str, Term]  # for its gaps
    context: Context  # in which its parameters are things already mentioned
    left_over: list[typed.Expression]
    narrowed: list[str]  # the parameters that the condition speaks of

    @property
    def condition(self) -> Claim | None:
        return conditions.every(self.context, self.left_over) if self.left_over else None

    @property
    def claim(self) -> Claim:
        return self.template.claim(self.terms)

    @property
    def text(self) -> str:
        return self.template.fill(self.terms)


def describe(
    context: Context,
    inputs: Iterable[Referent],
    templates: Sequence[Template],
    condition: typed.Expression | None,
    later: Counter[Referent],
    in_general: bool = False,
    is_over: bool = False,
) -> Event:
    """`inputs` are the event's parameters, and `later` is what the rest of the rule reads.

    `in_general` says `cards` for `a card` where it can. Once an event `is_over`, where a card lies
    says nothing of where it was, so that is left over.
    """
    parameters = {each: expressions.type_of(each) for each in inputs}
    tests: dict[Referent, list[typed.Expression]] = {}
    all_read = later + reads(condition)
    for test in operands(condition):
        read = [each for each in reads(test) if each in parameters]
        if len(read) != 1:
            continue
        one, kind = read[0], parameters[read[0]]
        sides = arguments_of(test, builtins.IN, builtins.NOT_IN)
        if is_over and kind == CARD and sides and is_read_of(sides[0], one):
            continue
        if kind in (CARD, SEAT) and not _fits_in_a_clause(test, one):
            continue
        is_one_of = _item_sought(test, one) and all_read[one] == 1
        if kind in (CARD, SEAT) or _equal_to(test, one) or is_one_of:
            tests.setdefault(one, []).append(test)
    template = best(templates, [each.name for each in parameters if each in all_read])
    by_gap = {each.name: each for each in parameters}
    said = [by_gap[gap] for gap in dict.fromkeys(template.gaps) if gap in by_gap]
    tests = {each: own for each, own in tests.items() if each in said}
    for each, own in tests.items():
        if equality := next((test for test in own if _equal_to(test, each)), None):
            tests[each] = [equality]
    used = [test for own in tests.values() for test in own]
    left_over = [test for test in operands(condition) if test not in used]
    read_later, inner, terms = later + reads(*left_over), context.child(), {}
    for each, kind in parameters.items():
        inner.bind(each, _unmentioned(each.name, kind))
    for each in said:
        gap, kind, own = each.name, parameters[each], tests.get(each, [])
        if own and (value := _equal_to(own[0], each)):
            terms[gap] = inner.bind(each, expressions.term(context, value))
        elif kind.element and own and (member := _item_sought(own[0], each)):
            terms[gap] = expressions.term(context, member)
        elif kind == NUMBER:
            terms[gap] = Term("a number", kind, vague=each not in read_later)
            if sum(parameters[other] == NUMBER for other in said) == 1:
                inner.bind(each, Term("that number", kind))
        elif kind.element:
            terms[gap] = Term(Group.of(kind.element).many, kind, plural=True)
            inner.refer(each, kind, terms[gap].text)
        else:
            group = _group(context, each, own)
            several = in_general and each not in read_later and not group.place.startswith("among")
            text = group.each if in_general and group.place.startswith("among") else group.a
            terms[gap] = Term(group.noun(True) if several else text, kind, several)
            if each in read_later:
                inner.refer(each, kind, group.short_noun)
    return Event(template, terms, inner, left_over, [each.name for each in tests])


def _fits_in_a_clause(test: typed.Expression, parameter: Referent) -> bool:
    """Whether it can follow `a card that`. An `or` whose sides have different forms cannot."""
    sides = operands(test, builtins.OR)
    are_equalities = {bool(_equal_to(each, parameter)) for each in sides}
    return len(are_equalities) == 1 and all(parameter in reads(each) for each in sides)


def _unmentioned(name: str, kind: Type) -> Term:
    special = {"cause": "the card that caused it", "who": "the player concerned"}
    term = Term(special.get(name, f"the {words(name)}"), kind, plural=kind.element is not None)
    return term.does("be", "yes").term if kind == FLAG else term


def _equal_to(test: typed.Expression, parameter: Referent) -> typed.Expression | None:
    """The `x` of a test `parameter == x`."""
    for one, other in itertools.permutations(arguments_of(test, builtins.EQUAL), 2):
        if is_read_of(one, parameter) and parameter not in reads(other):
            return None if is_constant(other, NONE) else other
    return None


def _item_sought(test: typed.Expression, parameter: Referent) -> typed.Expression | None:
    """The `x` of a test `x in parameter`."""
    sides = arguments_of(test, builtins.IN)
    return sides[0] if sides and is_read_of(sides[1], parameter) else None


def _group(context: Context, parameter: Referent, tests: Sequence[typed.Expression]) -> Group:
    for test in tests:
        sides = arguments_of(test, builtins.IN)
        if sides and is_read_of(sides[0], parameter) and parameter not in reads(sides[1]):
            rest = [each for each in tests if each is not test]
            return filters.narrowed(context, filters.items(context, sides[1]), parameter, rest)
    return filters.narrowed(context, Group.of(expressions.type_of(parameter)), parameter, tests)
