"""A resampled world has its cards where they could really be, and may have them anywhere such."""

import itertools
import random
from collections import Counter

import pytest

import talespin
from support import twins
from support.small_games import GAMES, assert_roughly, load
from support.sweeps import sweep
from talespin.kernel.resampling import dealing
from talespin.kernel.resampling.pools import Network, Pool

# For each game in games/worlds, how many layouts p1 must think possible in the case it is about.
LAYOUTS = {
    "two-decks": 12,
    "own-decks": 4,
    "hand-from-two-decks": 8,
    "passed-each-way": 4,
    "put-back-and-shuffled": 18,
    "put-on-the-bottom": 12,
    "searched-deck": 2,
    "reshuffled-discards": 10,
    "lost-in-a-hand": 12,
    "found-again": 2,
    "mixed-in": 12,
    "ruled-out": 10,
}


def true_layouts(watched, target, shuffles=(), choices=(), weight=1.0):
    """The layout of every true game that p1 cannot tell from the target, with its likelihood."""
    state = watched.start(0, outcomes=talespin.Outcomes(shuffles=shuffles), record=True)
    for choice in choices:
        state.choose(choice)
    if unscripted := state.outcomes.shuffles[len(shuffles) :]:
        branches = [((*shuffles, x), choices) for x in itertools.permutations(unscripted[0])]
    elif state.view("p1") != target.observed[len(choices)]:
        branches = []
    elif len(choices) == len(target.choices):
        return Counter({str(twins.layout(state)): weight})
    else:
        own = state.decision.seat == "p1"
        offered = [target.choices[len(choices) + 1, 0]] if own else state.decision.choices
        branches = [(shuffles, (*choices, choice)) for choice in offered]
    found = (true_layouts(watched, target, *each, weight / len(branches)) for each in branches)
    return sum(found, Counter())


def test_every_game_is_in_the_table():
    assert {path.stem for path in (GAMES / "worlds").iterdir()} == set(LAYOUTS)


@pytest.mark.parametrize("name", LAYOUTS)
def test_worlds_are_just_the_true_games_that_look_the_same(name):
    game, watched = load(f"worlds/{name}")
    for seed in range(20):
        target = twins.record(watched, "p1", random.Random(seed), 20)
        if len(possible := true_layouts(watched, target)) == LAYOUTS[name]:
            break
    assert len(possible) == LAYOUTS[name]
    for log in (True, False):
        state = target.state(game, log)
        for start in (state, state.resample("p1", 999)):
            worlds = (start.resample("p1", seed) for seed in range(25 * len(possible)))
            assert_roughly(Counter(str(twins.layout(each)) for each in worlds), possible, 3)


@pytest.mark.parametrize("ruleset", ["standard", "solitaire", "hearts", "duel", "leduc"])
def test_a_game_whose_only_secrets_are_cards_is_never_replayed(ruleset, monkeypatch, long):
    monkeypatch.delattr("talespin.kernel.resampling.checkpoints.segments_to_replay")
    game = talespin.load(ruleset)
    for seed in range(8 if long else 2):
        state, rng = game.start(seed, log=False), random.Random(seed)
        while decision := state.decision:
            assert state.resample(decision.seat, seed).decision.choices == decision.choices
            state.choose(rng.choice(decision.choices))


def test_no_storm_card_keeps_a_lasting_secret():
    """One would make each world a replay of the whole game."""
    assert not talespin.load(cards=["storm"]).program.secrets.lasting


def hearts_decisions(seed):
    """Each decision in the tricks of a random deal, with the suits that each seat has lacked."""
    state, rng = talespin.load("hearts").start(seed), random.Random(seed)
    voids = set()
    while decision := state.decision:
        choice = rng.choice(decision.choices)
        if choice.label == "play":
            yield state, voids
            trick = twins.layout(state).get("trick")
            if trick and suit(trick[0]) != suit(choice):
                voids.add((decision.seat, suit(trick[0])))
        state.choose(choice)


def suit(card):
    return card.split()[-1]


@pytest.mark.parametrize("seed", sweep(range(60), [0, 1]))
def test_a_hearts_seat_never_holds_a_suit_that_it_has_lacked(seed):
    varied = 0
    for state, voids in hearts_decisions(seed):
        layouts = [twins.layout(state.resample(state.decision.seat, n)) for n in range(4)]
        for layout, (seat, lacked) in itertools.product(layouts, voids):
            assert lacked not in map(suit, layout.get(f"{seat}.hand", []))
        varied += bool(voids) and layouts[0] != layouts[1]
    assert varied >= 10


def test_a_card_that_can_only_be_one_of_many_is_dealt(monkeypatch):
    """It came from a large deck, by way of a hand, and every other face was then ruled out."""
    monkeypatch.setattr(dealing, "_ATTEMPTS", 40)
    network, others = Network(viewer=2), [*range(1, 100)]
    network.pools = {
        1: Pool([*others, 100], {}, [], frozenset()),
        2: Pool([1], {1: 1}, [], frozenset()),
        3: Pool([], {2: 1}, [], frozenset(others)),
    }
    network.pool_of = dict(enumerate([*[1] * 99, 2, 3]))
    for seed in range(5):
        kept = dealing.Dealer(network).deal(talespin.load("kuhn").start(seed)).kept
        assert (sorted(kept[1]), kept[2], kept[3]) == (others, [1], [100])
