"""What the boards of the rulesets other than TaleSpin show, checked against play and the log."""

import functools
import json
import random
import re

import pytest

import talespin
from support.boards import parts
from support.playing import choose, position
from talespin.presentation import advice, prose, scene
from talespin.presentation.reader import Reader
from talespin.presentation.seat_view import SeatView
from talespin.terminal.board import Board
from talespin.web import scene as web_scene

load = functools.cache(talespin.load)


def names(part):
    return [card.get("name") for card in part["cards"]]


def plays(part):
    return [(card["by"], card.get("name")) for card in part["cards"]]


def random_play(game, seed):
    state, chooser = game.start(seed), random.Random(seed)
    yield state
    while state.decision:
        state.choose(chooser.choice(state.decision.choices))
        yield state


def main_phase(game, written, *choices):
    return position(game, f"phase: main\nturn_number: 3\n{written}", *choices)


@pytest.mark.parametrize(
    "ruleset", ["hearts", "kuhn", "leduc", "duel", "market", "gin-rummy", "goofspiel", "liars-dice"]
)
def test_a_seat_can_work_out_its_whole_board_and_find_each_choice(ruleset):
    game = load(ruleset)
    for step, state in enumerate(random_play(game, 1)):
        if step > 20 and step % 7 and state.decision:
            continue
        seat = state.decision.seat if state.decision else "p1"
        seat_view, found = SeatView(state, seat), parts(game, state, seat).values()
        words = [[x["label"], x["tags"], x["help"]] for x in found]
        words += [x["text"] for x in found if x["style"] == "plain" and x["type"] == "figure"]
        words += advice.tips(reader := Reader(game, seat_view))
        words += [advice.words_for(reader, choice) for choice in seat_view.choices]
        assert not re.search(r"[?{]", json.dumps(words))
        places = {card.get("place") for part in found for card in scene.every_card(part)}
        chosen = {x["place"] for x in seat_view.choices if x.get("card")}
        assert {place for place in chosen if ".deck." not in place} <= places


TRUMPS = """
ruleset trumps extends hearts
amend phase trick:
  lead
  let suit = first(trick).suit
  for seat in all_but_first(clockwise(who)): follow suit by seat
  let highest = best(trick, if it.suit == spades then 20 + it.rank else it.rank)
  take_trick by clockwise(who)[highest.place]
  if count(who.hand) == 0: end_deal
"""


@pytest.mark.parametrize("has_trumps", [False, True])
def test_hearts_shows_this_trick_and_the_last_as_the_log_tells_them(write, has_trumps):
    game, last_tricks = load(write("trumps.tale", TRUMPS) if has_trumps else "hearts"), set()
    for state in random_play(game, 1):
        log = "\n".join(state.log("p2"))
        cards = re.findall(r"(p\d) (?:leads|plays) the (.*)\.", log)
        takers = re.findall(r"(p\d) takes the trick", log)
        found, done = parts(game, state, "p2"), 4 * len(takers)
        if cards and not state.over:
            assert plays(found["trick"]) == cards[done:]
            assert found["p3.tricks"]["value"] == takers.count("p3")
            assert scene.board(game, SeatView(state, "p2"))["acting"] == [state.decision.seat]
        if takers and not state.over:
            assert plays(found["last_trick"]) == cards[done - 4 : done]
            assert found["last_trick"]["label"] == f"Last trick, taken by Seat {takers[-1][1]}"
            assert prose.heading(game, SeatView(state, "p2")) == f"Turn {len(takers) + 1}"
            last_tricks.add(done)
        else:
            assert "last_trick" not in found
    assert len(last_tricks) == 12
    assert plays(found["final_trick"]) == cards[48:]
    assert found["final_trick"]["label"] == f"Last trick, taken by Seat {takers[-1][1]}"


def test_poker_shows_the_pot_and_the_rivals_card_only_at_a_showdown():
    kuhn, leduc = load("kuhn"), load("leduc")
    found = parts(kuhn, choose(kuhn.start(1), "check", "bet"))
    assert [found[x]["value"] for x in ("pot", "p1.stake", "p2.stake")] == [3, 1, 2]
    assert names(parts(kuhn, choose(kuhn.start(1), "bet", "fold"))["p2.hand"]) == [None]
    assert names(parts(kuhn, choose(kuhn.start(1), "bet", "call"))["p2.hand"]) != [None]

    found = parts(leduc, choose(leduc.start(1), "raise", "call", "raise"))
    assert [found[x]["value"] for x in ("pot", "p1.stake", "p2.stake")] == [10, 7, 3]
    assert (found["raises"]["meter"]["figure"], found["board"]["count"]) == ("1 of 2", 1)


def test_the_stack_shows_casters_targets_and_what_is_answered():
    game = load("duel")
    table = """
p1: {hand: [Spark, Hush, Hush], mana: 6}
p2: {hand: [Second Helping], mana: 6, field: [Bramble Hound, Bramble Hound]}
"""
    casts = ["cast Spark", "target p2.field.2", "pass", "cast Second Helping", "target p2.field.1"]
    state = main_phase(game, table, *casts, "cast Hush", "target Second Helping")
    found = parts(game, state)
    assert plays(found["stack"]) == [("p1", "Hush"), ("p2", "Second Helping"), ("p1", "Spark")]
    assert [[f"{x['label']} {x['text']}" for x in c["links"]] for c in found["stack"]["cards"]] == [
        ["aimed at Seat 2's Second Helping"],
        ["aimed at Seat 2's Bramble Hound 1", "in answer to Seat 1's Spark"],
        ["aimed at Seat 2's Bramble Hound 2"],
    ]
    assert [card["mark"] for card in found["p2.army"]["cards"]] == [1, 2]
    assert "pending" not in found


def test_the_stack_says_when_a_target_has_gone():
    game = load("duel")
    table = "p1: {hand: [Spark, Shoo, Hush], mana: 6}\np2: {hand: [], field: [Bramble Hound]}"
    casts = ["cast Spark", "target Bramble Hound", "cast Shoo", "target Bramble Hound", "pass"]
    (spark,) = parts(game, main_phase(game, table, *casts))["stack"]["cards"]
    assert (spark["notes"], "links" in spark) == (["its target has gone"], False)


def test_the_released_keys_of_a_scene_keep_the_figures_that_a_board_draws():
    game = load("kuhn")
    drawn = web_scene.scene(game, SeatView(game.start(1), "p1"))
    assert [seat["figures"] for seat in drawn["seats"]] == [["stake 1"], ["stake 1"]]
    assert not drawn["zones"]["deck"]["placed"]


def test_the_terminal_gives_prices_and_a_metered_figure_once():
    def drawn(ruleset, table):
        game = load(ruleset)
        sections = Board(game).sections(SeatView(main_phase(game, table), "p1"), everything=True)
        return str([row for section in sections for row in section.rows])

    assert "Crown: Money, 5 Price." in drawn("market", "market: [Crown]")
    assert "mana 2/3  " in drawn("duel", "p1: {mana: 2, mana_income: 3}")


def test_a_stolen_creature_is_with_its_controller_and_attacks_for_it():
    game = load("duel")
    table = """
p1: {hand: [Lend Me That, Shoo], mana: 6}
p2: {hand: [], field: [Walking Barn, Wall of Geese]}
"""
    state = main_phase(game, table, "cast Lend Me That", "target Walking Barn", "pass")
    found = parts(game, state)
    assert names(found["p2.army"]) == ["Wall of Geese"]
    assert [(x["name"], x["notes"]) for x in found["p1.army"]["cards"]] == [
        ("Walking Barn", ["taken from Seat 2"])
    ]
    state.choose("attack Walking Barn")
    state.choose("block Wall of Geese")
    found = parts(game, state)
    assert [names(found[x]) for x in ("attacker", "blocker", "p1.army", "p2.army")] == [
        ["Walking Barn"],
        ["Wall of Geese"],
        [],
        [],
    ]


def test_a_duel_for_three_names_the_defender():
    game = talespin.load("duel", players=3)
    table = "p1: {hand: [], field: [Walking Barn]}\np3: {hand: [], field: [Wall of Geese]}"
    state = main_phase(game, table, "attack Walking Barn", "against p3")
    assert parts(game, state, "p2")["attacker"]["tags"] == ["against Seat 3"]


def test_the_market_shows_the_price_that_the_seat_would_pay():
    game = load("market")
    table = 'market: [Cottage, Crown]\np1: {coins: 3, yard: ["Surveyor\'s Office"]}'
    cottage, crown = parts(game, main_phase(game, table))["market"]["cards"]
    assert cottage["badges"][0]["changes"] == [{"by": "Surveyor's Office", "text": "-1"}]
    assert (cottage["badges"][0]["text"], "dimmed" in cottage) == ("3", False)
    assert crown["dimmed"]


@pytest.mark.parametrize(("are_secret", "seen"), [(False, "Five"), (True, None)])
def test_goofspiel_shows_the_last_bids_unless_they_are_secret(are_secret, seen):
    game = talespin.load("goofspiel", players=2, options={"secret_bids": are_secret})
    assert "last_bids" not in parts(game, choose(game.start(1), "bid Two"), "p2")
    state = choose(game.start(1), "bid Two", "bid Five")
    assert plays(parts(game, state)["last_bids"]) == [("p1", "Two"), ("p2", seen)]


def test_liars_dice_shows_the_bid_and_lifts_the_cups():
    game = load("liars-dice")
    state = choose(game.start(1), "bid two fives")
    found = parts(game, state)
    assert (found["bid"]["label"], found["bid"]["value"]) == ("Bid: two fives", [5, 5])
    assert found["p2.cup"]["value"] == [None]
    state.choose("liar")
    cup = state.view("p2")["seats"]["p2"]["variables"]["cup"]
    assert parts(game, state)["p2.lifted"]["value"] == cup


def test_gin_rummy_holds_melds_first_and_counts_only_your_deadwood():
    game = load("gin-rummy")
    hand = ["King of Clubs", "3 of Hearts", "2 of Spades", "5 of Hearts", "4 of Hearts"]
    table = f"phase: discard\nopening: finished\np1: {{hand: {json.dumps(hand)}}}"
    found = parts(game, position(game, table))
    assert names(found["p1.hand"]) == [hand[at] for at in (1, 4, 3, 2, 0)]
    assert (found["p1.deadwood"]["value"], "p2.deadwood" in found) == (12, False)
