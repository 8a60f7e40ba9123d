"""Running one card's ability as another's, which is `run ABILITY of CARD as COPIER`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from talespin.kernel import effects
from talespin.kernel.abilities import Selector, Table, clauses_of
from talespin.kernel.listeners import is_off
from talespin.kernel.program import Clause

if TYPE_CHECKING:
    from talespin.kernel.state import State


def clauses(
    state: State, table: Table, card: int, you: int, selector: Selector, copier: int, only_one: bool
) -> Sequence[Clause]:
    """A card's clauses, less any that the copier is running already.

    With `only_one`, it is the first that applies and can be done in full, or else that applies.
    """
    if not copier or is_off(state, copier):
        return ()
    found = clauses_of(state, table, card, selector)
    found = [each for each in found if (each, copier) not in state.replacing]
    if not only_one:
        return found
    found = [x for x in found if x.applies is None or x.applies(state, copier, you)]
    possible = [x for x in found if x.possible is None or x.possible(state, copier, you)]
    return (possible or found)[:1]


def missing_leader(state: State, clause: Clause, copier: int) -> Sequence[Any] | None:
    """The ability that must run first, since the clause reads names that it has yet to choose."""
    return None if effects.carried(state, copier, clause.face, ()) else clause.leader


def begin(state: State, clause: Clause, copier: int) -> tuple[object, ...]:
    """Note that the copier is running this clause, and return what was running before."""
    outer = state.replacing
    state.replacing = (*outer, (clause, copier))
    return outer


def end(state: State, clause: Clause, copier: int, outer: tuple[object, ...]) -> None:
    """The names that the clause read are used up, so that a later copy chooses its own."""
    state.replacing = outer
    if clause.leader:
        effects.drop_carried(state, copier, clause.face)
