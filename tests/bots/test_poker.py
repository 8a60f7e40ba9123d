"""What a bot takes from random play, over every deal and every reply, so with no luck in it."""

import itertools
from fractions import Fraction

import pytest

import talespin
from talespin.bots import Situation, make_bot
from talespin.kernel.chance import Outcomes

# The most that any strategy takes in Kuhn: 1/2 a chip in the first seat, and 5/12 in the second.
BEST_IN_KUHN = Fraction(11, 24)


def average(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def chips_a_hand(game, strategy):
    """`strategy` gives equally likely choices, and is asked once for each thing a seat can know."""
    known = {}

    def value(state, seat):
        if state.over:
            return state.scores[seat]
        choices = state.decision.choices
        if state.decision.seat == seat:
            key = seat, *state.log(seat)
            choices = known[key] = known.get(key) or strategy(state)
        values = {}
        for choice in dict.fromkeys(choices):
            later = state.clone()
            later.choose(choice)
            values[choice] = value(later, seat)
        return average(values[choice] for choice in choices)

    deals = itertools.permutations(game.program.face_names[1:], 3)
    starts = [game.start(0, outcomes=Outcomes(shuffles=[deal])) for deal in deals]
    return average(value(start, seat) for start in starts for seat in game.players)


def bot(game, name, seed, tries):
    """A new bot for every answer, each with a generator of its own."""

    def strategy(state):
        bots = (make_bot(name, game, state.decision.seat, next(numbers)) for _ in range(tries))
        return [each.choose(Situation(state)) for each in bots]

    numbers = itertools.count(seed * 10**6)
    return strategy


@pytest.fixture(scope="module")
def kuhn():
    return talespin.load("kuhn")


def test_the_walk_gives_the_values_that_are_known(kuhn):
    def best_reply(state):
        has_jack = "Jack" in " ".join(state.log(state.decision.seat))
        return ["bet" if "bet" in state.decision.choices else "fold" if has_jack else "call"]

    assert chips_a_hand(kuhn, lambda state: state.decision.choices) == 0
    assert chips_a_hand(kuhn, best_reply) == BEST_IN_KUHN


@pytest.mark.parametrize("name", ["greedy", "ismcts"])
@pytest.mark.parametrize("seed", range(3))
def test_in_kuhn_it_takes_over_half_of_all_that_can_be_taken(kuhn, name, seed):
    assert BEST_IN_KUHN / 2 < chips_a_hand(kuhn, bot(kuhn, name, seed, tries=8)) <= BEST_IN_KUHN


def test_in_leduc_ismcts_takes_over_a_chip_a_hand():
    leduc = talespin.load("leduc")
    assert chips_a_hand(leduc, bot(leduc, "ismcts", seed=0, tries=1)) > 1
