"""Gin rummy in lockstep with OpenSpiel's, on the same deals.

Each whole meld is one move. Random play rarely knocks, so the moves come from a policy that
collects melds, with one in ten at random. Some deals have hands from a few neighbouring ranks.
"""

import functools
import random
from collections import Counter

import pyspiel
import pytest
from pyspiel import gin_rummy

import talespin
from support.playing import play_out

# In the order of OpenSpiel's actions.
CARDS = [
    f"{rank} of {suit}"
    for suit in ["Spades", "Clubs", "Diamonds", "Hearts"]
    for rank in ["Ace", *range(2, 11), "Jack", "Queen", "King"]
]
TAKE, DRAW = gin_rummy.DRAW_UPCARD_ACTION, gin_rummy.DRAW_STOCK_ACTION
PASS, KNOCK, MELD = gin_rummy.PASS_ACTION, gin_rummy.KNOCK_ACTION, gin_rummy.MELD_ACTION_BASE
Phase = gin_rummy.Phase
UTILS = gin_rummy.GinRummyUtils(13, 4, 10)
LABELS = {"take": TAKE, "draw": DRAW, "knock": KNOCK, "pass": PASS, "finish": PASS}

RULES = {
    *("knock", "gin", "undercut", "equal deadwood", "pass at the wall", "put back"),
    *("both pass the first upcard", "knock at the wall", "layoff", "meld of five"),
}


@functools.cache
def load(**options):
    return talespin.load("gin-rummy", options=options), pyspiel.load_game("gin_rummy", options)


def whole_melds(state, picked=()):
    """Each meld that can be laid, as its cards in rising order and the choices that lay it."""
    for choice in state.decision.choices:
        if choice == "done":
            yield picked, [choice]
        elif choice.label == "meld" and (card := CARDS.index(choice.subject)) > max([-1, *picked]):
            after = state.clone()
            after.choose(choice)
            if after.view(state.decision.seat)["decision"].get("chosen"):
                for cards, rest in whole_melds(after, (*picked, card)):
                    yield cards, [choice, *rest]
            else:
                yield (*picked, card), [choice]


def moves(state):
    """Every legal move, as a pair of OpenSpiel's action and the choices that make it."""
    for choice in state.decision.choices:
        if choice.label in LABELS:
            yield LABELS[choice.label], [choice]
        elif choice.label != "meld":
            yield CARDS.index(choice.subject), [choice]
    for cards, choices in whole_melds(state):
        yield MELD + UTILS.meld_to_int(list(cards)), choices


def collector(chance, patience=0.0, care=0.9):
    """A policy that lowers its deadwood and knocks. A patient one often plays on instead."""

    def pick(state):
        legal, hand = state.legal_actions(), state.hands()[state.current_player()]
        phase = state.current_phase()
        if KNOCK in legal and (phase == Phase.WALL or chance.random() >= patience):
            return KNOCK
        legal = [action for action in legal if action != KNOCK]
        if chance.random() >= care:
            return chance.choice(legal)
        if TAKE in legal:
            melded = UTILS.best_meld_group([*hand, state.upcard()])
            return TAKE if any(state.upcard() in meld for meld in melded) else legal[-1]
        if len(hand) == 11:
            return min(legal, key=lambda card: UTILS.min_deadwood([*set(hand) - {card}]))
        return chance.choice([action for action in legal if action != PASS] or legal)

    return pick


def misses_a_knock(state):
    """Whether OpenSpiel offers no knock, although it has a legal discard for one.

    It melds all eleven cards before it drops one, which is not always best.
    """
    hand = state.hands()[state.current_player()]
    if state.current_phase() == Phase.WALL:
        hand = [*hand, state.upcard()]
    elif state.current_phase() != Phase.DISCARD:
        return False
    can_knock = UTILS.legal_discards(hand, state.knock_card())
    return bool(can_knock) and KNOCK not in state.legal_actions()


def ending(state, phase):
    if not any(state.knocked()):
        return {Phase.WALL: "pass at the wall", Phase.DRAW: "fifty upcards"}.get(phase, "put back")
    knocker = state.knocked().index(True)
    gain = state.returns()[knocker]
    if state.deadwood()[knocker] == 0:
        return "gin"
    return "knock" if gain > 0 else "undercut" if gain < 0 else "equal deadwood"


def lockstep(games, deck, pick):
    """Play one deal in both engines, comparing every step. Returns the rules that it met."""
    game, reference = games
    outcomes = talespin.Outcomes(shuffles=[[CARDS[card] for card in deck]])
    ours, theirs = game.start(0, log=False, outcomes=outcomes), reference.new_initial_state()
    stock, met = iter(deck), set()
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            theirs.apply_action(next(stock))
            continue
        assert ours.decision.seat == game.seats[theirs.current_player()]
        offered, legal, phase = list(moves(ours)), theirs.legal_actions(), theirs.current_phase()
        missed = [KNOCK] * misses_a_knock(theirs)
        assert sorted(action for action, _ in offered) == legal + missed
        action = pick(theirs)
        seen = {
            "OpenSpiel misses a knock": missed,
            "both pass the first upcard": legal == [DRAW],
            "knock at the wall": phase == Phase.WALL and action == KNOCK,
            "layoff": phase == Phase.LAYOFF and action < len(CARDS),
            "meld of five": action >= MELD and len(UTILS.int_to_meld[action - MELD]) == 5,
        }
        met.update(rule for rule in seen if seen[rule])
        for choice in dict(offered)[action]:
            ours.choose(choice)
        theirs.apply_action(action)

    returns = dict(zip(game.seats, theirs.returns(), strict=True))
    assert ours.over
    assert ours.scores == returns
    assert ours.winners == [seat for seat in returns if returns[seat] > 0]
    return {*met, ending(theirs, phase)}


def random_games(games, count, narrow=False):
    """How many games met each rule. Narrow deals have the overlapping melds that fair ones lack."""
    met = Counter()
    for seed in range(count):
        chance = random.Random(seed)
        deck = chance.sample(range(52), 52)
        if narrow:
            rank = chance.randrange(13)
            deck.sort(key=lambda card: abs(card % 13 - rank))
            deck[:28] = chance.sample(deck[:28], 28)
        pick = collector(chance, patience=chance.choice([0, 0, 0.7, 1]))
        met.update(lockstep(games, deck, pick))
    return met


def stacked(p1, p2, upcard):
    """A deck that deals these cards, which are in OpenSpiel's notation."""
    top = UTILS.card_strings_to_card_ints(f"{p1} {p2} {upcard}".split())
    return [*top, *(card for card in range(52) if card not in top)]


def test_fair_and_narrow_deals():
    assert set(random_games(load(), 20) + random_games(load(), 20, narrow=True)) >= RULES


@pytest.mark.parametrize(
    "options", [{"oklahoma": True}, {"knock_card": 4, "gin_bonus": 7}], ids=str
)
def test_options(options):
    assert set(random_games(load(**options), 6, narrow=True)) >= {"knock"}


def test_a_run_takes_two_layoffs_at_an_end_and_not_a_third():
    deck = stacked("As 2s 3s Kc Kd Kh Qc Qd Qh Ah", "4s 5s 6s 2c 4d 6h 8c 9d Th Jc", "9c")
    melds = [UTILS.meld_to_int(sorted(deck[start : start + 3])) for start in (0, 3, 6)]
    actions = [TAKE, KNOCK, deck[20], *(MELD + meld for meld in melds), PASS, *deck[10:12]]
    script = iter([*actions, PASS, PASS])
    assert lockstep(load(), deck, lambda _: next(script)) == {"layoff", "knock"}


def test_a_knock_that_open_spiel_misses_is_offered():
    deck = stacked("2s 4s 5s 6s 3d 5d 6d 3h 4h 5h", "Ac 3c 5c 7c 9c Jc Kc 8h Th Qh", "6h")
    assert "OpenSpiel misses a knock" in lockstep(load(), deck, collector(random.Random(0), care=1))


def test_the_fiftieth_upcard_draws_the_deal():
    def hoard(state):
        hand = state.hands()[state.current_player()]
        return TAKE if TAKE in state.legal_actions() else hand[0]

    assert "fifty upcards" in lockstep(load(), random.Random(0).sample(range(52), 52), hoard)


def test_a_resampled_state_plays_to_the_end_from_any_point_of_a_knock():
    deck = stacked("As 2s 3s Kc Kd Kh Qc Qd Qh Ah", "4s 5s Ks 2c 2d 2h 8c 9d Th Jc", "9c")
    game, chance = load()[0], random.Random(0)
    state = game.start(0, outcomes=talespin.Outcomes(shuffles=[[CARDS[card] for card in deck]]))
    state.choose("take 9 of Clubs")
    state.choose("knock")
    while not state.over:
        seat = state.decision.seat
        world = state.resample(seat, chance.getrandbits(32))
        assert world.view(seat) == state.view(seat)
        play_out(world, chance)
        state.choose(state.decision.choices[0])


@pytest.mark.long
@pytest.mark.parametrize("narrow", [False, True], ids=["fair", "narrow"])
def test_five_hundred_deals(narrow):
    met = random_games(load(), 500, narrow)
    print(dict(met))
    assert set(met) >= RULES


@pytest.mark.long
def test_oklahoma_with_other_bonuses():
    met = random_games(load(oklahoma=True, gin_bonus=20, undercut_bonus=10), 200, narrow=True)
    assert set(met) >= {"knock", "gin", "undercut"}
