"""Kuhn and Leduc poker, by walking every deal and every line of play.

Views must group the histories exactly as OpenSpiel's information states do. A view that leaked a
card would split a group, and one that forgot a move would merge two.
"""

import functools
import itertools
import json
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

import pyspiel
import pytest

import talespin


@dataclass(eq=False)
class Poker:
    name: str
    cards: tuple  # in the order of OpenSpiel's chance outcomes
    dealt: int
    actions: dict  # OpenSpiel's action for each choice


KUHN = Poker("kuhn", ("Jack", "Queen", "King"), 2, {"check": 0, "fold": 0, "bet": 1, "call": 1})
LEDUC = Poker(
    "leduc",
    tuple(f"{r} of {s}" for r in ("Jack", "Queen", "King") for s in ("Hearts", "Spades")),
    3,
    {"fold": 0, "check": 1, "call": 1, "raise": 2},
)
each_game = pytest.mark.parametrize("poker", [KUHN, LEDUC], ids=lambda poker: poker.name)


@dataclass
class Tree:
    """What a walk found. A history is OpenSpiel's: the cards turned so far, and the choices."""

    choices: dict = field(default_factory=dict)  # by history: the seat asked, and its actions
    endings: dict = field(default_factory=dict)  # by history: the scores and the winners
    views: dict = field(default_factory=lambda: defaultdict(set))  # by seat and view: histories
    last_views: dict = field(default_factory=lambda: defaultdict(set))  # likewise, once over
    expected: Fraction = Fraction(0)  # p1's score under uniform play


def view_of(state, seat):
    return json.dumps(state.view(seat), sort_keys=True)


@functools.cache
def walked(poker):
    game, tree = talespin.load(poker.name), Tree()

    def walk(state, history, undealt, chance):
        if undealt and state.value("raise_size") == 4:
            history, undealt = history + undealt, ()
        if state.over:
            tree.endings[history] = ([state.scores["p1"], state.scores["p2"]], state.winners)
            tree.expected += chance * state.scores["p1"]
            for seat in game.seats:
                tree.last_views[seat, view_of(state, seat)].add(history)
            return
        seat, choices = state.decision.seat, state.decision.choices
        tree.choices[history] = (game.seats.index(seat), [poker.actions[c] for c in choices])
        tree.views[seat, view_of(state, seat)].add(history)
        for choice in choices:
            child = state.clone()
            child.choose(choice)
            walk(child, (*history, poker.actions[choice]), undealt, chance / len(choices))

    deals = list(itertools.permutations(range(len(poker.cards)), poker.dealt))
    for seed, deal in enumerate(deals):
        outcomes = talespin.Outcomes(shuffles=[[poker.cards[card] for card in deal]])
        walk(game.start(seed, outcomes=outcomes), deal[:2], deal[2:], Fraction(1, len(deals)))
    return tree


@functools.cache
def reference(poker):
    """Every state of OpenSpiel's game, by history."""
    states, waiting = {}, [pyspiel.load_game(f"{poker.name}_poker").new_initial_state()]
    while waiting:
        state = waiting.pop()
        states[tuple(state.history())] = state
        waiting += map(state.child, state.legal_actions())
    return states


@pytest.mark.parametrize(
    ("poker", "histories", "information_states", "expected"),
    [(KUHN, 30, 6, Fraction(1, 8)), (LEDUC, 5520, 468, Fraction(-5, 64))],
    ids=["kuhn", "leduc"],
)
def test_the_tree_has_the_known_figures(poker, histories, information_states, expected):
    tree = walked(poker)
    seats = [seat for seat, _ in tree.views]
    assert len(tree.endings) == histories
    assert (seats.count("p1"), seats.count("p2")) == (information_states, information_states)
    assert tree.expected == expected


@each_game
def test_every_decision_is_open_spiels(poker):
    assert walked(poker).choices == {
        history: (state.current_player(), state.legal_actions())
        for history, state in reference(poker).items()
        if state.is_player_node()
    }


@each_game
def test_every_ending_pays_what_open_spiel_pays_and_whoever_gains_wins(poker):
    assert walked(poker).endings == {
        history: (state.returns(), [f"p{n}" for n, won in enumerate(state.returns(), 1) if won > 0])
        for history, state in reference(poker).items()
        if state.is_terminal()
    }


@each_game
def test_views_group_histories_exactly_as_open_spiels_information_states_do(poker):
    groups = defaultdict(set)
    for history, state in reference(poker).items():
        if state.is_player_node():
            groups[state.current_player(), state.information_state_string()].add(history)
    ours = set(map(frozenset, walked(poker).views.values()))
    assert ours == set(map(frozenset, groups.values()))


@each_game
def test_a_showdown_shows_the_other_card_and_a_fold_does_not(poker):
    for (_, view), histories in walked(poker).last_views.items():
        folded = "folded" in json.loads(view)["ending"]
        assert (len(histories) > 1) == folded, view
