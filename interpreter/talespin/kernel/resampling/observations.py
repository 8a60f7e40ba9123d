"""What one seat observes of a game: its view and its new log lines, at each decision it can see."""

from __future__ import annotations

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from talespin.kernel import narration, selections, views

if TYPE_CHECKING:
    from talespin.kernel.state import State

Observation = dict[str, Any]


def is_observed(state: State, seat: int) -> bool:
    """A seat observes nothing while another is being asked in secret, or is between two picks."""
    decision = state.decision
    if not decision or decision.seat == state.program.seat_names[seat]:
        return True
    return not (decision.secret or selections.is_unfinished(state))


def observe(state: State, seat: int, since: State) -> Observation:
    return {**views.view(state, seat), "log": new_lines(state, seat, since)}


def new_lines(state: State, seat: int, since: State) -> list[str]:
    return [*narration.log_lines(state, seat, since)][::-1]


def in_any_order(observation: Observation, names: Sequence[str]) -> Observation:
    """Without the order of the choices, or of the cards in the log, which may be a hand's."""
    name, text, decision = (
        _any_of(tuple(names)),
        "\n".join(observation["log"]),
        observation["decision"],
    )
    return {
        **observation,
        "log": (name.sub("", text), sorted(name.findall(text))),
        "decision": decision and {**decision, "choices": sorted(map(repr, decision["choices"]))},
    }


@functools.lru_cache(maxsize=8)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    """A name that ends a sentence by itself has no full stop after it, so that is left out."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)\.?")


def known_cards(state: State, seat: int) -> Counter[tuple[int, int]]:
    """The zone and the face of each card that the seat knows."""
    cards = zip(state.where, state.faces, state.known, strict=True)
    return Counter((zone, face) for zone, face, known in cards if known >> seat & 1)


def differences(wanted: Any, found: Any) -> Iterator[str]:
    """The words of an observation that another lacks, and an empty one for any other miss."""
    if wanted == found:
        return
    if isinstance(wanted, dict) and isinstance(found, dict):
        for key in {**wanted, **found}:
            yield from differences(wanted.get(key), found.get(key))
    elif isinstance(wanted, list) and isinstance(found, list) and not _is_flat(wanted + found):
        for pair in itertools.zip_longest(wanted, found):
            yield from differences(*pair)
    else:
        ours, theirs = (re.findall(r"\w+", str(each)) for each in (wanted, found))
        yield from (Counter(ours) - Counter(theirs)).elements()
        yield from ("" for a, b in itertools.zip_longest(ours, theirs) if a != b)
        yield ""


def _is_flat(items: list[Any]) -> bool:
    return all(isinstance(each, int) for each in items)
