"""Words how many things an arm takes, as in `up to 3 cards in your hand`."""

from __future__ import annotations

from dataclasses import replace

from talespin.language.check import typed
from talespin.text import expressions, statements
from talespin.text.context import Context
from talespin.text.patterns import is_read_of, reads
from talespin.text.terms import Group


def quantified(context: Context, group: Group, amount: typed.Amount) -> Group:
    if amount.is_all:
        return replace(group, quantity="all")
    least, most = (x and expressions.term(context, x) for x in (amount.least, amount.most))
    least = None if least and least.text == "0" and not amount.is_exact else least
    opening = (
        "" if amount.is_exact else "up to " if not least else "at least " if not most else None
    )
    if opening is not None and (bound := least or most):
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
