"""Liar's dice beside OpenSpiel's: every line of play in small games, and random ones in large."""

import functools
import itertools
import json
import random
from collections import Counter, defaultdict

import pyspiel
import pytest

import talespin
from support.sweeps import long_cases

NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


@functools.cache
def games(dice, sides):
    return (
        talespin.load("liars-dice", options={"dice": dice, "sides": sides}),
        pyspiel.load_game("liars_dice", {"numdice": dice, "dice_sides": sides}),
    )


def start(dice, sides, rolls):
    """Both engines' states, once p1 and then p2 have rolled these faces."""
    game, reference = games(dice, sides)
    theirs = reference.new_initial_state()
    for face in rolls:
        theirs.apply_action(face - 1)
    return game.start(0, outcomes=talespin.Outcomes(rolls=list(rolls))), theirs


def spelt(action):
    """Our choice for the action that OpenSpiel writes as `2-5` or `Liar`."""
    if action == "Liar":
        return "liar"
    quantity, face = (NUMBERS[int(part) - 1] for part in action.split("-"))
    plural = "" if quantity == "one" else "es" if face == "six" else "s"
    return f"bid {quantity} {face}{plural}"


def agreed_moves(ours, theirs):
    """Each choice with its action, after checking that the engines agree at this point."""
    assert ours.over == theirs.is_terminal()
    if ours.over:
        assert [ours.scores["p1"], ours.scores["p2"]] == theirs.returns()
        assert ours.winners == [f"p{theirs.returns().index(1) + 1}"]
        return []
    actions = theirs.legal_actions()
    assert ours.decision.seat == f"p{theirs.current_player() + 1}"
    assert list(ours.decision.choices) == [spelt(theirs.action_to_string(a)) for a in actions]
    return list(zip(ours.decision.choices, actions, strict=True))


class Knowledge:
    """Pairs each seat's view with OpenSpiel's information state, wherever play goes on."""

    def __init__(self):
        self.theirs, self.ours = defaultdict(set), defaultdict(set)

    def note(self, ours, theirs):
        for player, seat in enumerate(("p1", "p2")):
            view = seat, json.dumps(ours.view(seat), sort_keys=True)
            known = seat, theirs.information_state_string(player)
            self.theirs[view].add(known)
            self.ours[known].add(view)

    def assert_one_to_one(self):
        assert {len(found) for found in self.ours.values()} == {1}, "a view gives too much away"
        assert {len(found) for found in self.theirs.values()} == {1}, "a view forgets something"


@pytest.mark.parametrize(
    ("dice", "sides"),
    [(1, 2), (1, 3), (2, 2), *long_cases((1, 4), (1, 6))],
)
def test_every_line_of_play_is_open_spiels(dice, sides):
    knowledge, endings = Knowledge(), 0
    every_roll = itertools.product(range(1, sides + 1), repeat=2 * dice)
    waiting = [start(dice, sides, rolls) for rolls in every_roll]
    while waiting:
        ours, theirs = waiting.pop()
        endings += ours.over
        if not ours.over:
            knowledge.note(ours, theirs)
        for choice, action in agreed_moves(ours, theirs):
            child = ours.clone()
            child.choose(choice)
            waiting.append((child, theirs.child(action)))
    knowledge.assert_one_to_one()
    # A game is its rolls and a set of bids, which cannot be empty.
    assert endings == sides ** (2 * dice) * (2 ** (2 * dice * sides) - 1)


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (5, 6), *long_cases((2, 6), (6, 12))])
def test_random_games_are_open_spiels(dice, sides):
    chance, knowledge, results = random.Random(0), Knowledge(), Counter()
    for _ in range(25):
        rolls = [chance.randint(1, sides) for _ in range(2 * dice)]
        # The same bids again, with p1's dice in another order and new dice for p2.
        others = chance.sample(rolls[:dice], dice) + [chance.randint(1, sides) for _ in range(dice)]
        seed = chance.random()
        for faces in (rolls, others):
            ours, theirs = start(dice, sides, faces)
            line = random.Random(seed)
            while moves := agreed_moves(ours, theirs):
                knowledge.note(ours, theirs)
                # Small raises and early challenges, so that many bids are true.
                choice, action = line.choice([*moves[:sides], moves[-1]])
                ours.choose(choice)
                theirs.apply_action(action)
            results[ours.view("p1")["ending"]] += 1
    knowledge.assert_one_to_one()
    assert len(results) == 2, "both true bids and lies must be challenged"


def test_the_defaults_are_open_spiels():
    theirs = pyspiel.load_game("liars_dice").get_parameters()
    state = talespin.load("liars-dice").start(0)
    assert len(state.view("p1")["seats"]["p1"]["variables"]["cup"]) == theirs["numdice"]
    assert len(state.decision.choices) == 2 * theirs["numdice"] * theirs["dice_sides"]


def test_a_challenge_shows_both_cups_and_counts_the_wild_face():
    state, _ = start(2, 6, [6, 2, 5, 3])
    state.choose("bid two fives")
    assert "6" not in str(state.view("p2")["seats"]["p1"])
    state.choose("liar")
    assert state.view("p2")["log"][-4:] == [
        "p1 shows 2 and 6.",
        "p2 shows 3 and 5.",
        "The bid was two fives, and 2 dice count towards it.",
        "p1 wins: the bid was true.",
    ]
