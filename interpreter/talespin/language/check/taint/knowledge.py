"""What each seat knows at a statement, such as the cards that it has just looked at.

It also notes what each variable is given, since one that only holds public facts is no secret.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.symbols import Local
from talespin.language.check.taint.domain import (
    EVERYONE,
    Facts,
    Names,
    Secrets,
    Taint,
    Term,
    only_secrets,
    shown,
)
from talespin.language.check.taint.results import Analysis, Leak, Use


class Knowledge:
    """The names and the facts at one point in an action, ability or rule."""

    def __init__(self, analysis: Analysis, facts: Facts) -> None:
        self.analysis, self.game, self.expressions = analysis, analysis.game, analysis.expressions
        self.term = self.expressions.term
        self.names: Names = {}
        self.facts = facts  # those that hold here
        self.any_branch: Facts = facts  # those that have held in any branch so far
        self.by_place: Facts = frozenset()  # about cards that are named by a place in a hidden zone
        self.conditions: list[Taint] = []  # that decide whether this statement is reached
        self.stores: list[tuple[sym.Variable, Taint]] = []  # since the last decision

    def of(self, node: typed.Expression | None) -> Taint:
        return self.expressions.of(node, self.names)

    @property
    def control(self) -> Taint:
        """The secrets that decide whether this statement is reached."""
        return only_secrets(tuple(x for each in self.conditions for x in each.secrets))

    def record_leaks(self, use: Use, node: typed.Node, secrets: Secrets, seat: Taint) -> None:
        """Record those of the secrets that the seat does not know."""
        taint = self.expressions.blaming(node, only_secrets(secrets)).given(self.facts)
        unseen = (each for each in taint.reads if each.seen_by.isdisjoint((EVERYONE, seat.term)))
        self.analysis.leaks += [Leak(use, each) for each in unseen]

    def learn(self, facts: Facts) -> None:
        self.facts |= facts
        self.any_branch |= facts

    def record_stores(self) -> None:
        """Record what variables were given, less what has been made public since."""
        for variable, value in self.stores:
            value = value.given(self.any_branch)
            is_public = variable.spec.visibility == "public"
            unseen = [x for x in value.secrets + value.faces if EVERYONE not in x.seen_by]
            if is_public:  # only its cards' faces can be secret, and whoever saw them may ask
                unseen = [x for x in value.faces if x in unseen]
                unseen = [x for x in unseen if variable.spec.per == "seat" or not x.seen_by]
            self.analysis.stored[variable, is_public] += unseen
        self.stores.clear()

    def capture(self, names: Iterable[Local]) -> None:
        """Hand these locals to a body that runs later."""
        for local in names:
            kept = self.expressions.local(local, self.names).given(self.facts)
            self.expressions.captured[local] = kept

    @contextlib.contextmanager
    def under(self, condition: Taint, facts: Facts, ends: list[Facts]) -> Iterator[None]:
        """Go through one branch, and add the facts that hold at its end to `ends`."""
        before = self.facts
        self.facts |= facts
        self.conditions.append(condition)
        yield
        self.conditions.pop()
        ends.append(self.facts)
        self.facts = before

    def announce(self, seat: Term = EVERYONE) -> None:
        """Something visible happens, which tells how the tests on the way here came out."""
        for condition in self.conditions:
            self.facts |= shown(condition.term, seat)

    def show(self, value: Taint, seat: Term) -> None:
        """Show a seat a value and what it includes: each seat's copy, or a list's first items."""
        term, parts = self.term, self.expressions.parts
        symbol, *given = parts[value.term]
        terms = [value.term]
        if isinstance(symbol, sym.Zone | sym.Variable) and given and given[0] != seat:
            if parts[given[0]][0] == "item":
                terms.append(term(symbol, "all"))
        elif symbol is builtins.FUNCTIONS["first"] and len(given) == 2:
            terms.append(term(symbol, given[0]))
            kind, *count = parts[given[1]]
            for n in range(1, min(count[0], 20) + 1) if kind == "constant" else ():
                terms += [term(x, given[0], term("constant", n)) for x in (symbol, builtins.INDEX)]
        facts = frozenset().union(*(shown(each, seat) for each in terms))
        self.learn(facts)
        if is_in_hidden_zone(value):
            self.by_place |= facts

    def forget_places(self, is_shuffled: bool) -> None:
        """Forget which card `first(deck)` and the like are. One held in a name stays known."""
        if not self.by_place:
            return
        self.names = {local: value.given(self.facts) for local, value in self.names.items()}
        parts = self.expressions.parts
        whole = {x for x in self.by_place if isinstance(parts[x.term][0], sym.Zone)}
        self.facts -= self.by_place if is_shuffled else self.by_place - whole


def is_in_hidden_zone(value: Taint) -> bool:
    return any(x.holder and x.holder.spec.visibility == "hidden" for x in value.faces)
