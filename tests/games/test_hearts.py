"""Hearts in lockstep with OpenSpiel's, on the same deals.

The seat to decide and its legal moves must be equal at each step, and the scores at the end. Some
deals are lopsided, with hands of one or two suits, so that the rare rules are met too.
"""

import random
from collections import Counter

import pyspiel
import pytest

import talespin

# Both in the order of OpenSpiel's actions.
DIRECTIONS = ["no_pass", "left", "across", "right"]
CARDS = [
    f"{rank} of {suit}"
    for rank in [*range(2, 11), "Jack", "Queen", "King", "Ace"]
    for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]
]
CLUBS, DIAMONDS, HEARTS, SPADES = (list(range(suit, 52, 4)) for suit in range(4))
QUEEN = CARDS.index("Queen of Spades")
POINT_CARDS = {*HEARTS, QUEEN}

RULES = {
    *DIRECTIONS,
    "the moon is shot",
    "a win is shared",
    "unbroken hearts cannot lead",
    "only hearts are left to lead",
    "only the queen may lead",
    "the queen alone has broken hearts",
    "points are kept out of the first trick",
    "only points are left for the first trick",
}


@pytest.fixture(scope="module")
def games():
    return talespin.load("hearts"), pyspiel.load_game("hearts")


def rules_at_work(hand, legal, played):
    """The rarer rules that shape this play, judged from OpenSpiel's legal moves alone."""
    broken = POINT_CARDS.intersection(played)
    if played and len(played) % 4 == 0:
        if not broken and legal != hand:
            yield "only the queen may lead" if legal == {QUEEN} else "unbroken hearts cannot lead"
        if not broken and legal <= set(HEARTS):
            yield "only hearts are left to lead"
        if broken == {QUEEN} and legal.intersection(HEARTS) and legal.difference(HEARTS):
            yield "the queen alone has broken hearts"
    elif 0 < len(played) < 4 and hand.isdisjoint(CLUBS) and hand & POINT_CARDS:
        forced = legal <= POINT_CARDS
        yield (
            "only points are left for the first trick"
            if forced
            else "points are kept out of the first trick"
        )


def lockstep(games, direction, hands, pick):
    """Play one deal in both engines, comparing every step. Returns the rules that it met."""
    game, reference = games
    deck = [CARDS[card] for hand in hands for card in hand]
    outcomes = talespin.Outcomes(picks=[direction], shuffles=[deck])
    ours, theirs = game.start(0, log=False, outcomes=outcomes), reference.new_initial_state()
    theirs.apply_action(DIRECTIONS.index(direction))
    for round_of_cards in zip(*hands, strict=True):
        for card in round_of_cards:
            theirs.apply_action(card)

    met, hands, played = {direction}, [set(hand) for hand in hands], []
    passes = 0 if direction == "no_pass" else 12
    while not theirs.is_terminal():
        seat, legal = theirs.current_player(), theirs.legal_actions()
        label = "pass" if passes else "play"
        assert ours.decision.seat == game.seats[seat]
        assert sorted(ours.decision.choices) == sorted(f"{label} {CARDS[card]}" for card in legal)
        card = pick(legal)
        if passes:
            passes -= 1
            hands[(seat + DIRECTIONS.index(direction)) % 4].add(card)
        else:
            met.update(rules_at_work(hands[seat], set(legal), played))
            played.append(card)
        hands[seat].remove(card)
        ours.choose(f"{label} {CARDS[card]}")
        theirs.apply_action(card)

    returns = dict(zip(game.seats, theirs.returns(), strict=True))
    assert ours.over
    assert ours.scores == returns
    assert ours.winners == [seat for seat in returns if returns[seat] == max(returns.values())]
    if sorted(returns.values()) == [0, 0, 0, 26]:
        met.add("the moon is shot")
    if len(ours.winners) > 1:
        met.add("a win is shared")
    return met


def random_games(games, count, lopsided=False):
    """How many games met each rule. Lopsided deals have the voids that fair ones rarely do."""
    met = Counter()
    for seed in range(count):
        chance = random.Random(seed)
        deck = chance.sample(range(52), 52)
        if lopsided:
            suits, blur = chance.sample(range(4), 4), chance.uniform(1, 2.5)
            deck.sort(key=lambda card: suits[card % 4] + chance.uniform(0, blur))
        hands = [deck[start : start + 13] for start in range(0, 52, 13)]
        met.update(lockstep(games, DIRECTIONS[seed % 4], hands, chance.choice))
    return met


def test_fair_deals(games):
    assert set(random_games(games, 100)) >= {*DIRECTIONS, "unbroken hearts cannot lead"}


def test_lopsided_deals(games):
    assert set(random_games(games, 200, lopsided=True)) >= RULES - {"only the queen may lead"}


def test_the_queen_must_lead_from_a_hand_of_unbroken_hearts(games):
    ace_of_clubs = CLUBS[-1]
    spades = [card for card in SPADES if card != QUEEN]
    hands = [
        [*CLUBS[:-1], HEARTS[0]],
        [ace_of_clubs, QUEEN, *HEARTS[2:]],
        DIAMONDS,
        [*spades, HEARTS[1]],
    ]
    assert "only the queen may lead" in lockstep(games, "no_pass", hands, min)


@pytest.mark.long
@pytest.mark.parametrize("lopsided", [False, True], ids=["fair", "lopsided"])
def test_two_thousand_deals(games, lopsided):
    met = random_games(games, 2000, lopsided)
    print(dict(met))
    assert sum(met[direction] for direction in DIRECTIONS) == 2000
    assert met["the moon is shot"]
