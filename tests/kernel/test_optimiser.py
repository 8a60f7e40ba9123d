"""The optimiser may change how fast a game runs, and nothing else."""

import random

import pytest

from support.playing import load_with_optimiser


def story(game, seed, log):
    state, chooser, told = game.start(seed, log=log), random.Random(seed), []
    while not state.over:
        told.append((state.decision.seat, state.decision.choices, state.known[:], state.where[:]))
        state.choose(chooser.choice(state.decision.choices))
    return told, [state.view(seat) for seat in game.seats]


@pytest.mark.parametrize(
    ("ruleset", "players"), [("standard", 3), ("solitaire", 1), ("hearts", 4), ("duel", 3)]
)
def test_optimised_and_plain_code_play_the_same_games(ruleset, players, long):
    plain, optimised = (load_with_optimiser(on, ruleset, players) for on in (False, True))
    for seed in range(6) if long else (1, 2):
        assert story(optimised, seed, log=seed < 2) == story(plain, seed, log=seed < 2)
