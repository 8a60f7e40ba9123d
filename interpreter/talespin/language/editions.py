"""The editions of the language: the few rules that an earlier release read differently.

A script loaded from its own file always gets the current edition. A save records its edition and
keeps it, so that its steps replay as they were played.
"""

from __future__ import annotations

from dataclasses import dataclass

from talespin import limits


@dataclass(frozen=True)
class Edition:
    number: int
    # Only a filter written in the arm itself, such as `it.size > 1`, makes the arm a search.
    searches_by_spelling: bool = False
    # An `after` rule reads a card as it last was only through the event's own name for it.
    last_known_by_spelling: bool = False
    # In `each(n in xs where ..., n)`, the last `n` is not the item.
    item_name_ends_with_filter: bool = False
    # The test of what is possible passes over the `needs` of an action whose result is `set`.
    trusts_set_results: bool = False
    # `set` on a variable of the seat `none` is kept.
    keeps_writes_to_none: bool = False
    # The optimiser may leave out an expression whose answer is not needed, even if it would fail.
    drops_unneeded_faults: bool = False
    # A blind pick from an unordered zone takes the card at the chosen place, in order of arrival.
    blind_picks_by_place: bool = False
    # How large a sum may grow. Some sums had no limit, so edition 1 allows any that can be printed.
    largest_sum: int = limits.NUMBER
    # A search that has nothing to offer does not shuffle.
    failed_search_keeps_order: bool = False
    # A card's `modify switched_on` applies even while that card is off.
    off_cards_switch: bool = False
    # Only their own variables tell two copies apart, and a view sorts copies by those.
    merges_copies_by_variables: bool = False
    # An effect has lost a card that it names before it hears `after` the action that moved it.
    effects_miss_departures: bool = False


FIRST = Edition(
    1,
    searches_by_spelling=True,
    last_known_by_spelling=True,
    item_name_ends_with_filter=True,
    trusts_set_results=True,
    keeps_writes_to_none=True,
    drops_unneeded_faults=True,
    blind_picks_by_place=True,
    largest_sum=10**4000,
    failed_search_keeps_order=True,
    off_cards_switch=True,
    merges_copies_by_variables=True,
    effects_miss_departures=True,
)
CURRENT = Edition(2)
BY_NUMBER = {each.number: each for each in (FIRST, CURRENT)}
