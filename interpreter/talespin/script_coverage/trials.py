"""Tells the routines that try a card's lines from those that carry them out.

Whether a card could be played is worked out by code with the same line numbers as its effect.
Counting that would cover a card merely for being in a hand.
"""

from __future__ import annotations

from collections.abc import Iterator
from types import FrameType
from typing import Any

from talespin.kernel.program import Clause, Rule

_KEY = "__trials__"


def is_trial(frame: FrameType) -> bool:
    """What is found is kept among a game's generated globals, so that it goes when they do."""
    names, code = frame.f_globals, frame.f_code
    searched, trials = names.setdefault(_KEY, (0, set()))
    if searched < len(names):  # they grow, as each routine is written at its first call
        held = list(names.values())[searched:]
        if not searched:
            held.append(frame.f_locals[code.co_varnames[0]].program.face_rules)
        trials.update(filter(None, _trials(held)))
        names[_KEY] = len(names), trials
    return names.get(code.co_name) in trials


def _trials(held: Any) -> Iterator[Any]:
    if isinstance(held, Clause):
        # One with nothing to run is a card's `requires`, whose test is all there is to it.
        yield from (held.applies, held.possible) if hasattr(held, "run") else ()
    elif isinstance(held, Rule):
        yield getattr(held, "test", None)
    elif isinstance(held, list | tuple | dict):
        for each in held.values() if isinstance(held, dict) else held:
            yield from _trials(each)
