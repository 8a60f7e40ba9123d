"""Whole games of `market`. Its cards are tested in tests/scenarios/market."""

import random

import pytest

import talespin
from support.playing import play_out


def test_it_loads_with_no_warning():
    assert not talespin.load("market").warnings


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_game_ends_with_the_round_that_empties_the_supply(players, long):
    game, chance = talespin.load("market", players), random.Random(0)
    supply = len(game.start(0).view("p1")["zones"]["supply"])
    for seed in range(4 if long else 1):
        state = play_out(game.start(seed, log=False), chance)
        view, scores = state.view("p1"), state.scores
        assert view["zones"]["supply"] == []
        assert view["turn_number"] < supply + players
        assert view["turn_number"] % players == 0
        assert view["winners"] == [seat for seat in scores if scores[seat] == max(scores.values())]


def test_bots_need_not_replay_the_game_to_imagine_it():
    assert not talespin.load("market").program.secrets.lasting
