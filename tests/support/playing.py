"""Ways to bring a game to a position, and to read it there."""

import random
import textwrap

import pytest

import talespin
from talespin.errors import Source
from talespin.language import compiler
from talespin.loading import documents
from talespin.scenarios import given


def load_with_optimiser(is_on, *arguments, **setup):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "lines_are_watched", lambda: not is_on)
        return talespin.load(*arguments, **setup)


def choose(state, *choices):
    """A state or a session, after these choices."""
    for choice in choices:
        state.choose(choice)
    return state


def position(game, written, *choices, seed=0):
    """The state that the `given` of a scenario describes, after these choices."""
    parsed = documents.parse(Source("given.yaml", textwrap.dedent(written)))
    return choose(given.start(game, parsed, seed), *choices)


def play_out(state, chance):
    """The same state, after random play to the end."""
    while not state.over:
        state.choose(chance.choice(state.decision.choices))
    return state


def random_game(game, seed, **settings):
    return play_out(game.start(seed, **settings), random.Random(seed))


def hand(state, seat="p1"):
    return [card["name"] for card in state.view(seat)["seats"][seat]["zones"]["hand"]]
