"""Choosing several things from Python, and what `why`, card text and the checker say of it."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

import talespin
from support import playing
from support.playing import hand
from talespin import explain, text


def test_a_view_has_the_amount_and_the_picks_and_a_clone_keeps_its_own(position):
    state = position("Full Throttle, S6, S7, S8", "", "play Full Throttle")
    assert [x["amount"] for x in state.view("p1")["decision"]["choices"]] == [[1, 3]] * 3
    state.choose("discard S7")
    clone = state.clone()
    clone.choose("discard S6")
    chosen = state.view("p1")["decision"]["chosen"]
    assert chosen == [{"subject": "S7", "card": "S7", "place": "p1.hand.2"}]
    assert list(state.decision.choices) == ["discard S6", "discard S8", "done"]
    assert list(clone.decision.choices) == ["discard S8", "done"]


def test_another_seat_sees_nothing_of_the_picks(position):
    state = position("Full Throttle, S6, S7, S8", "", "play Full Throttle")
    before = state.view("p2")
    for pick in ("discard S7", "discard S6"):
        state.choose(pick)
        assert state.view("p2") == before


def test_copies_in_a_hand_offer_a_selection_once_and_in_secret(position):
    state = position("", "Sleeve, Sleeve, S6", "done")
    assert list(state.decision.choices) == ["burn Sleeve", "burn S6", "pass"]
    state.choose("burn S6")
    assert state.view("p1")["waiting_for"] is None


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("discard S6, S7", "it takes 3"),
        ("discard S6, done", "`done` is not on offer"),
        ("discard S6, S6, S7", "`S6` is not on offer"),
        ("discard S6, S7, S8, S9", "the answer is complete after `discard S8`"),
        (",", "`` is not on offer"),
    ],
)
def test_a_faulty_whole_answer_changes_nothing(position, answer, fault):
    state = position("Overtime, S6, S7, S8, S9", "", "play Overtime")
    before = state.view("p1")
    with pytest.raises(talespin.IllegalChoice, match=fault):
        state.choose(answer)
    assert state.view("p1") == before


def test_a_blind_pick_of_several_is_left_to_chance(position):
    taken = Counter()
    for seed in range(30):
        state = position("Pickpocket", "S6, S7, S8", "play Pickpocket", seed=seed)
        state.choose("take p2.hand.1")
        assert list(state.decision.choices) == ["take p2.hand.2", "take p2.hand.3"]
        state.choose("take p2.hand.2")
        taken[" ".join(hand(state, "p1"))] += 1
    assert set(taken) == {"S6 S7", "S6 S8", "S7 S8"}


def test_the_names_on_offer_do_not_depend_on_where_cards_are(position):
    one, other = (position("Customs Hunch", x, "play Customs Hunch") for x in ("Box", "Gunner"))
    assert one.view("p1") == other.view("p1")


def test_an_automatic_seat_takes_the_first_things(write):
    script = """
    ruleset tiny:
      players 1..1
    seat robot: automatic
    variable total: Number
    phase play:
      ask robot:
        take up to 2 numbers in 4..6: set total = sum(numbers)
      end_game []
    """
    state = talespin.load(write("tiny.tale", script)).start(0)
    assert state.view("p1")["variables"]["total"] == 9


def test_too_many_sets_are_a_fault_at_the_arm(write):
    script = """
    ruleset tiny:
      players 1..1
    phase play:
      ask who:
        take any number of numbers in 1..30 if sum(numbers) == 7: end_game []
    """
    with pytest.raises(talespin.ScriptError, match=r"tiny.tale:5.*limit of 20,000 sets"):
        talespin.load(write("tiny.tale", script)).start(0)


def test_why(game, position):
    state = position("Overtime, S6, S7", "")
    said = [reason.text for _, reason in explain.why(game, state, "Overtime").outline()]
    assert "It takes 3 cards in your hand, and finds only 2." in said
    for card, reason in (("Toll", "No choice among"), ("Errands", "There are no")):
        assert reason in str(explain.why(game, position(f"{card}, S4, S5", ""), card))
    state = position("Overtime, S6, S7, S8", "", "play Overtime", "discard S6")
    assert explain.why(game, state, "S6").text == "You have already chosen S6."


TEXTS = yaml.safe_load(Path(__file__).with_name("wording.yaml").read_text("utf-8"))


@pytest.mark.parametrize("name", TEXTS)
def test_card_text(game, name):
    assert text.card_text(game, name).split("\n") == TEXTS[name]


def said_of(write, ask, arm):
    card = f'card "Odd" is Action:\n  maneuver = 1\n  play:\n    {ask}:\n      {arm}: draw 1\n'
    try:
        return " ".join(map(str, talespin.load(cards=[write("odd.tale", card)]).warnings))
    except talespin.ScriptError as error:
        return str(error)


EACH = "ask each seat in players"


@pytest.mark.parametrize(
    ("ask", "arm", "message"),
    [
        ("ask you", "take 2 cards from you.hand", "expected `in`, but found `from`"),
        ("ask you", "take any number of cards from you.hand", "but found `from`"),
        ("ask you", "take 1 or more cards in you.hand", "write `at least 1`"),
        ("ask you", "take any cards in you.hand", "write `any number of`"),
        ("ask you", "take 3..1 cards in you.hand", "put the smaller number first"),
        ("ask you", "take this cards in you.hand", "must be a number"),
        ("ask you", "take 2 cards in you.hand where cards.maneuver > 1", "write `it`"),
        ("ask you", "take 0..count(p2.hand where it is Cargo) cards in you.hand", "p2.hand"),
        ("ask you", "take 2 cards in p2.hand if sum(cards.maneuver) > 9", "gives that secret away"),
        ("ask you, choose 2", "go", "no arm can be taken twice"),
        (f"{EACH}, choose 1", "go", "`choose` is for one seat"),
        ("ask you, by vote", "go", "only several seats can vote or bid"),
        (f"{EACH}, you break ties", "go", "needs a way to win"),
        (f"{EACH}, by vote, highest wins", "go", "cannot be both"),
        (f"{EACH}, highest wins", "go", "compares the answers to one arm"),
        (f"{EACH}, highest wins", "show card in seat.hand", "`highest NAME wins`"),
        (f"{EACH}, by vote", "vote 2 rivals in players", "for one thing, not several"),
    ],
)
def test_the_checker_says_what_to_write(write, ask, arm, message):
    assert message in said_of(write, ask, arm)


def test_naming_a_card_among_unseen_ones_is_a_leak(write):
    card = 'card "Odd" is Action:\n  maneuver = 1\n  play: name_card among deck\n'
    (warning, *_) = talespin.load(cards=[write("odd.tale", card)]).warnings
    assert (warning.code, warning.line) == ("offer-leak", 3)


def test_the_new_words_are_still_names(write):
    script = """
    enum Deal: trade, give, arrange
    variable deal: Deal
    card "Odd" is Action:
      maneuver = 1
      play:
        set deal = trade
        ask you:
          take all in opponents: draw 1 for all
          lift up in opponents: draw 1 for up
          pick any in opponents if any != you: set deal = arrange
    """
    assert not talespin.load(cards=["storm", write("odd.tale", script)]).warnings


def test_a_scripts_own_trade_is_left_alone(write):
    script = """
    action trade(amount: Number): draw amount
    card "Odd" is Action:
      maneuver = 1
      play: trade 2
    """
    game = talespin.load(cards=[write("odd.tale", script)])
    assert not game.warnings
    assert "changing_hands" not in game.start(0).view("p1")["zones"]


@pytest.mark.parametrize("choice", ["pass", "rest"])
def test_a_list_that_the_cost_did_not_choose_is_empty(write, choice):
    script = """
    card "Either" is Action:
      maneuver = 6
      cost:
        ask you, optionally:
          spend at least 1 cards in you.hand: nothing
          rest: nothing
      play:
        let spent = count(cards)
        for card in cards: move card to discards
        say "Spent {spent}."
    """
    game = talespin.load(cards=[write("either.tale", script)])
    table = "{phase: play, p1: {hand: [Either, Louie]}, p2: {hand: []}}"
    assert "Spent 0." in playing.position(game, table, "play Either", choice).log()
