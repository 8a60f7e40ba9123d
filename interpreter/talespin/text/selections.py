"""Words how many things an arm takes, as in `up to 3 cards in your hand`."""

from __future__ import annotations

from dataclasses import replace

from talespin.language.check import builtins, typed
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.symbols import Local
from talespin.language.check.typed import is_read_of, operands
from talespin.text import conditions, english, expressions, statements
from talespin.text.context import Context
from talespin.text.patterns import arguments_of, reads
from talespin.text.terms import Group, Term

_BOUNDS = {"==": "exactly", ">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def quantified(context: Context, group: Group, amount: typed.Amount) -> Group:
    group = _counted(context, group, amount)
    if not (amount.test and amount.candidate):
        return group
    tests = [_about_the_set(context, amount.candidate, x) for x in operands(amount.test)]
    return group.narrowed(test=" and ".join(tests))


def _about_the_set(context: Context, items: Local, test: typed.Expression) -> str:
    """One condition on the whole set, worded to follow its noun."""

    def member(node: typed.Expression) -> str:
        """`price`, for `cards.price`."""
        match arguments_of(node, builtins.MEMBER_OF_EACH):
            case [owners, typed.PerItem(_, _, item, body)] if is_read_of(owners, items):
                text = expressions.term(context.child({item: Term("it", pronoun="its")}), body).text
                return text.removeprefix("its ") if text.startswith("its ") else ""
        return ""

    match test:
        case typed.Call(_, _, builtins.Builtin(name=sign), [left, right]) if sign in _BOUNDS:
            total, count = (arguments_of(left, FUNCTIONS[x]) for x in ("sum", "count"))
            different = arguments_of(count[0], FUNCTIONS["distinct"]) if count else ()
            bound = "" if items in reads(right) else expressions.term(context, right).text
            if bound and len(total) == 1 and (name := member(total[0])):
                return f"with a total {name} of {_BOUNDS[sign]} {bound}"
            if different and (name := member(different[0])):
                counted = arguments_of(right, FUNCTIONS["count"])
                if sign == "==" and bound == "1":
                    return f"with the same {name}"
                if sign == "==" and counted and is_read_of(counted[0], items):
                    return f"with no two of the same {name}"
                if bound:
                    return f"with {_BOUNDS[sign]} {bound} different {english.with_s(name)}"
    inner = context.child()
    inner.refer(items, items.type, Group.of(items.type.element or items.type).many)
    return f"such that {conditions.claim(inner, test).yes}"


def _counted(context: Context, group: Group, amount: typed.Amount) -> Group:
    if amount.is_all:
        return replace(group, quantity="all")
    least, most = (x and expressions.term(context, x) for x in (amount.least, amount.most))
    least = None if least and least.text == "0" and not amount.is_exact else least
    opening = (
        "" if amount.is_exact else "up to " if not least else "at least " if not most else None
    )
    if opening is not None and (bound := least or most):
        if bound.counts and opening == "at least ":
            return replace(group, quantity=f"{bound.text} or more")
        if bound.counts:
            return replace(group, quantity=opening + bound.text)
        if bound.per:
            return replace(
                group.narrowed(test=f"for {bound.per[1]}"), quantity=opening + bound.per[0]
            )
        group = group.narrowed(test=f"({opening or 'exactly '}{bound.text})")
    elif least and most:
        if least.counts and most.counts:
            return replace(group, quantity=f"{least.text} to {most.text}")
        group = group.narrowed(test=f"(at least {least.text}, and up to {most.text})")
    return replace(group, quantity="a number of" if least or most else "any number of")


def loop_over(arm: typed.Arm, statement: typed.Statement) -> typed.For | None:
    """The statement, if it does one thing to each chosen item and no more."""
    if isinstance(statement, typed.For) and arm.chosen and is_read_of(statement.source, arm.chosen):
        is_simple = statements.sole_use(statement.symbol, statement.body)
        return statement if is_simple and arm.chosen not in reads(*statement.body) else None
    return None
