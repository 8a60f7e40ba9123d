"""The operations on numbers, text and lists that can fail or grow without bound.

Lists are usually short, and on those a plain loop beats a comprehension or a built-in.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from talespin import limits
from talespin.kernel.faults import STEPS_BETWEEN_CHECKS, Fault, check_limits, spend, too_large

if TYPE_CHECKING:
    from talespin.kernel.state import State

T = TypeVar("T")

_score = operator.itemgetter(0)
_SHORT_TEXT = 400  # characters that count as one step, which bounds the memory of a loop
SHORT = 20  # items that can be copied in about the time of one step


def limited(state: State, number: int, limit: int) -> int:
    if abs(number) > limit:
        raise Fault(too_large(), code="limit")
    return number


def divisor(state: State, number: int) -> int:
    if number == 0:
        raise Fault("this divides by zero")
    return number


def numbers(state: State, first: int, last: int) -> list[int] | range:
    """A run that is too long to be a list stays a `range`, which only `in` can use."""
    if last - first >= limits.LIST_LENGTH:
        return range(first, last + 1)
    _charge_list(state, last - first + 1)
    return list(range(first, last + 1))


def listed(state: State, items: list[int] | range) -> list[int]:
    """Refuse a run of numbers that is too long to be a list."""
    if isinstance(items, range):
        raise _too_long()
    return items


def join_lists(state: State, left: list[T], right: list[T]) -> list[T]:
    joined = left + right
    if len(joined) > SHORT:
        _charge_list(state, len(joined))
    return joined


def flatten(state: State, lists: list[list[T]]) -> list[T]:
    joined: list[T] = []
    for items in lists:
        joined += items
        if len(joined) > limits.LIST_LENGTH:
            break
    if len(joined) > SHORT:
        _charge_list(state, len(joined))
    return joined


def without(state: State, items: list[T], removed: list[T]) -> list[T]:
    if len(items) + len(removed) > SHORT:
        spend(state, (len(items) + len(removed)) // SHORT)
        return [*itertools.filterfalse(set(removed).__contains__, items)]
    kept = []
    for each in items:
        if each not in removed:
            kept.append(each)
    return kept


def join_text(state: State, parts: list[str]) -> str:
    text = "".join(filter(None, parts))
    charge_text(state, len(text))
    return text


def charge_text(state: State, length: int) -> None:
    """Charge steps for making text of this length, or fault if it is past the limit."""
    if length > limits.TEXT_LENGTH:
        raise Fault(f"this text is past the limit of {limits.TEXT_LENGTH:,} characters")
    if length > _SHORT_TEXT:
        spend(state, length // _SHORT_TEXT)


def item(state: State, items: list[T], place: int, default: T) -> T:
    """The item at a place counted from 1, or the type's default past either end."""
    return items[place - 1] if 0 < place <= len(items) else default


def metered(state: State, items: Sequence[T]) -> Iterable[T]:
    """Charge a step for each item of a list that is about to be gone through."""
    state.steps_left = left = state.steps_left - len(items)
    return timed(state, items) if left < 0 else items


def timed(state: State, items: Sequence[T]) -> Iterator[T]:
    """Go through a list whose steps are already charged, checking the limits every so often."""
    for start in range(0, len(items), STEPS_BETWEEN_CHECKS):
        check_limits(state)
        yield from items[start : start + STEPS_BETWEEN_CHECKS]


def charged(state: State, items: list[T]) -> list[T]:
    """Charge for one of many lists that are about to be joined."""
    if len(items) > SHORT:
        _charge_list(state, len(items))
    return items


def best(state: State, scored: list[tuple[int, T]], default: T) -> T:
    """The first item with the highest score."""
    return max(scored, key=_score)[1] if scored else default


def all_best(scored: list[tuple[int, T]]) -> list[T]:
    highest = max((score for score, _ in scored), default=0)
    return [item for score, item in scored if score == highest]


def ascending(scored: list[tuple[int, T]]) -> list[T]:
    return [item for _, item in sorted(scored, key=_score)]


def distinct(state: State, items: list[T]) -> list[T]:
    return list(dict.fromkeys(items))


def _charge_list(state: State, length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise _too_long()
    spend(state, max(length, 0) // SHORT)


def _too_long() -> Fault:
    return Fault(f"this list is past the limit of {limits.LIST_LENGTH:,} items", code="limit")
