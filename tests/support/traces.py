"""What a game shows its seats, in a form that can be compared between releases.

It uses only the public interface, so that an earlier release can run it.
"""

import json
import random
import zlib

STEPS = 100
VIEW_EVERY = 20


def position(game, state):
    """Every seat's view, which holds its log and choices, and the log that names every card."""
    return {"views": [state.view(seat) for seat in game.seats], "log": state.log()}


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def only(keys, data):
    """A later release may add keys to a view, so only those that were recorded are compared."""
    if isinstance(data, dict):
        return {key: only(keys, value) for key, value in data.items() if key in keys}
    return [only(keys, each) for each in data] if isinstance(data, list) else data


def random_play(game, state, seed):
    """Play on at random, and give a record of each decision and then of the result."""
    chooser = random.Random(seed)
    for step in range(STEPS):
        if not (decision := state.decision):
            break
        view = None if step % VIEW_EVERY else {**state.view(decision.seat), "log": None}
        yield [decision.seat, decision.prompt, list(decision.choices), view]
        state.choose(chooser.choice(decision.choices))
    yield [position(game, state), state.winners, state.scores, state.ending]


def digest(keys, record):
    return format(zlib.crc32(json.dumps(only(keys, record), sort_keys=True).encode()), "08x")
