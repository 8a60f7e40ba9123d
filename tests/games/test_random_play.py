"""Random games of the four other rulesets, from the start and from resampled states."""

import functools
import random
from collections import Counter

import pytest

import talespin
from support.playing import play_out

load = functools.cache(talespin.load)


def cards_by_seat(state, seat):
    """The names of the cards that each seat has in hand, as one seat sees them."""
    seats = state.view(seat)["seats"]
    return {name: [card["name"] for card in seats[name]["zones"]["hand"]] for name in seats}


@pytest.mark.parametrize(
    ("ruleset", "players", "games"),
    [("kuhn", 2, 20), ("leduc", 2, 20), ("hearts", 4, 4), ("duel", 2, 3), ("duel", 3, 2)],
)
def test_a_resampled_state_looks_the_same_and_plays_to_the_end(ruleset, players, games, long):
    game, chance, redealt = load(ruleset, players), random.Random(0), 0
    for seed in range(games if long else games // 2):
        state = game.start(seed)
        while not state.over:
            seat = state.decision.seat
            other = "p2" if seat == "p1" else "p1"
            sample = state.resample(seat, chance.getrandbits(32))
            assert sample.view(seat) == state.view(seat)
            redealt += cards_by_seat(sample, other)[other] != cards_by_seat(state, other)[other]
            if chance.random() < 0.2:
                assert set(play_out(sample, chance).scores) == set(game.seats)
            state.choose(chance.choice(state.decision.choices))
    assert redealt


def test_in_hearts_a_seat_knows_the_cards_it_passed_and_no_others():
    state = load("hearts", 4).start(1, outcomes=talespin.Outcomes(picks=["left"]))
    passed = cards_by_seat(state, "p1")["p1"][-3:]
    for card in passed:
        state.choose(f"pass {card}")
    for _ in range(9):
        state.choose(state.decision.choices[0])
    while state.decision.seat != "p1":
        state.choose(next(c for c in state.decision.choices if c.subject not in passed))
    known = {seat: [*filter(None, names)] for seat, names in cards_by_seat(state, "p1").items()}
    assert (known["p2"], known["p3"], known["p4"]) == (passed, [], [])
    for seed in range(5):
        assert set(cards_by_seat(state.resample("p1", seed), "p2")["p2"]) >= set(passed)


@pytest.mark.parametrize("players", [2, 3])
def test_every_duel_ends_by_the_time_the_decks_run_out(players, long):
    game, chance, results = load("duel", players), random.Random(0), Counter()
    deck = len(game.start(0).view("p1")["seats"]["p1"]["zones"]["deck"])
    for seed in range(100 if long else 30):
        view = play_out(game.start(seed, log=False), chance).view("p1")
        standing = [name for name, seat in view["seats"].items() if seat["variables"]["life"] > 0]
        assert view["winners"] == standing
        assert view["turn_number"] <= players * (deck + 1) + 1
        results.update(view["winners"])
    assert set(results) == set(game.seats)
