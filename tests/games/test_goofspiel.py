"""Goofspiel against OpenSpiel's: every line of play of small games, and random full ones."""

import functools
import itertools
import json
import random
import re
from collections import defaultdict

import pyspiel
import pytest

import talespin

BIDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen"
RANK = {name: rank for rank, name in enumerate(BIDS.split(), 1)}


@functools.cache
def games(players, cards, order, secret):
    options = {"cards": cards, "prize_order": order, "secret_bids": secret}
    theirs = {"players": players, "num_cards": cards, "points_order": order, "imp_info": secret}
    return talespin.load("goofspiel", players, options=options), pyspiel.load_game(
        "goofspiel", theirs
    )


def start(ours, theirs, prizes):
    """Both games, with the prizes in this order if chance decides it."""
    is_random = theirs.get_parameters()["points_order"] == "random"
    names = [f"{rank} Point{'s' * (rank > 1)}" for rank in prizes]
    state = ours.start(0, outcomes=talespin.Outcomes(shuffles=[names] * is_random))
    return state, turned_up(theirs.new_initial_state(), prizes)


def turned_up(reference, prizes):
    if reference.is_chance_node():
        left = reference.legal_actions()
        reference.apply_action(next(rank - 1 for rank in prizes if rank - 1 in left))
    return reference


def information_state(view, secret):
    """OpenSpiel's text for what a seat knows, written from that seat's view alone."""
    log, seats, me = "\n".join(view["log"]), list(view["seats"]), view["seat"]

    def line(title, numbers):
        return f"{title}: {''.join(f'{number} ' for number in numbers)}"

    def ranks(seat, zone):
        return [RANK[card["name"]] for card in view["seats"][seat]["zones"][zone]]

    takers = re.findall(r"(\w+) takes", log)
    hands = [line(f"P{seats.index(s)} hand", ranks(s, "hand")) for s in ([me] if secret else seats)]
    prizes = [line("Point card sequence", re.findall(r"turns up (\d+)", log))]
    results = [
        line("Win sequence", [-3 if each == "nobody" else seats.index(each) for each in takers]),
        line("Points", [held["values"]["points"] for held in view["seats"].values()]),
    ]
    if not secret:
        return [*prizes, *hands, *results]
    bids = line(f"P{seats.index(me)} action sequence", [rank - 1 for rank in ranks(me, "bids")])
    return [*hands, bids, *prizes, *results, "Terminal?: 0"]


def bid(state, reference, actions, prizes, seen):
    """One round of both games. What each seat is offered and knows must be the same in both."""
    state, secret = state.clone(), reference.get_game().get_parameters()["imp_info"]
    for player, action in enumerate(actions):
        seat, choices = state.decision.seat, state.decision.choices
        by_action = {RANK[choice.subject] - 1: choice for choice in choices}
        view, known = state.view(seat), reference.information_state_string(player)
        assert seat == f"p{player + 1}"
        assert sorted(by_action) == reference.legal_actions(player)
        assert information_state(view, secret) == known.splitlines()
        # With open bids OpenSpiel's text forgets their order, which a seat's log keeps.
        seen.add((json.dumps(view), (player, known if secret else tuple(reference.history()))))
        state.choose(by_action[action])
    reference = reference.clone()
    reference.apply_actions(list(actions))
    assert state.over == reference.is_terminal()
    if state.over:
        returns = reference.returns()
        winners = [f"p{number}" for number, won in enumerate(returns, 1) if won > 0]
        scale = len(winners) * (len(returns) - len(winners))  # 1 for two seats
        assert state.winners == winners
        assert list(state.scores.values()) == pytest.approx([each * scale for each in returns])
    return state, turned_up(reference, prizes)


def legal(reference):
    return [reference.legal_actions(player) for player in range(reference.num_players())]


@pytest.mark.parametrize("secret", [False, True], ids=["open", "secret"])
@pytest.mark.parametrize(
    ("players", "cards", "order", "endings"),
    [
        (2, 3, "random", 216),
        (2, 3, "ascending", 36),
        (3, 3, "descending", 216),
        (4, 2, "random", 32),
        pytest.param(2, 4, "random", 13_824, marks=pytest.mark.long),
    ],
)
def test_every_line_of_play_is_open_spiels(players, cards, order, endings, secret):
    def walk(state, reference, prizes):
        if state.over:
            return 1
        rounds = itertools.product(*legal(reference))
        return sum(walk(*bid(state, reference, each, prizes, seen), prizes) for each in rounds)

    both, seen = games(players, cards, order, secret), set()
    orders = itertools.permutations(range(1, cards + 1)) if order == "random" else [()]
    assert sum(walk(*start(*both, prizes), prizes) for prizes in orders) == endings
    # Views and information states pair off one to one.
    pairs = defaultdict(set)
    for view, known in seen:
        pairs[view].add(known)
        pairs[known].add(view)
    assert {len(others) for others in pairs.values()} == {1}


@pytest.mark.parametrize(
    "both",
    [
        lambda: (talespin.load("goofspiel"), pyspiel.load_game("goofspiel")),
        lambda: games(2, 13, "random", True),
        lambda: games(4, 13, "random", False),
    ],
    ids=["defaults", "secret", "four"],
)
def test_random_games_are_open_spiels(both):
    ours, theirs = both()
    for seed in range(20):
        chooser = random.Random(seed)
        prizes = chooser.sample(range(1, 14), 13)
        state, reference = start(ours, theirs, prizes)
        while not state.over:
            actions = [*map(chooser.choice, legal(reference))]
            state, reference = bid(state, reference, actions, prizes, set())
