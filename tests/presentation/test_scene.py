"""The scene that a ruleset's board gives one seat."""

import json
import random

import pytest

import talespin
from support import TEST_CARDS
from support.boards import parts
from support.playing import position
from talespin.loading import files
from talespin.presentation import advice, scene
from talespin.presentation.reader import Reader
from talespin.presentation.seat_view import SeatView

SMALL = """
ruleset small:
  players 2..3
field rank: Number
kind Plain: expects [rank]
card "Low" is Plain: rank = 1, copies = 3
card "High" is Plain: rank = 9, copies = 3
zone deck: ordered, hidden
zone hand of each seat: seen by owner
zone pool: ordered, public
variable cup of each seat: [Number], seen by owner
variable marked: Card
variable round: Number
amend action set_up:
  for card in box: move card to deck
  set marked = first(deck)
  shuffle deck
  for seat in seats:
    move first(deck) to seat.hand
    let rolled = roll 6
    set seat.cup = [rolled]
phase bet:
  ask who:
    put card in who.hand: move card to pool
    stop: end_game []
"""


def tips(game, state):
    return " ".join(advice.tips(Reader(game, SeatView(state, state.decision.seat))))


def test_a_ruleset_with_no_board_is_drawn_from_its_zones(write):
    game = talespin.load(write("small.tale", SMALL), players=3)
    state = game.start(1)
    state.choose(state.decision.choices[0])
    drawn = scene.board(game, SeatView(state, "p2"))
    assert [seat["name"] for seat in drawn["seats"]] == ["p2", "p3", "p1"]
    assert drawn["acting"] == ["p2"]
    styles = {name: x["style"] for name, x in parts(game, state, "p2").items()}
    assert styles == {
        "marked": "plain",
        "round": "plain",
        "deck": "pile",
        "pool": "row",
        "p2.cup": "plain",
        "p2.hand": "hand",
        "p3.hand": "pile",
    }


def test_no_expression_can_show_a_secret(write):
    """Games that differ only in what p1 cannot know give p1 the same scene."""
    board = """
board:
  show cup: dice
  show hand: row, badge card.rank, note card.name, dimmed "high" if card.rank > 5
  show best = best(deck, it.rank)
  show total "{deck.rank}" = sum(deck.rank)
  show warning = 1 if p2.hand.rank == [9]
  show where_marked = marked.zone
  show marked_place = marked.place
  show dealt = marked in p2.hand
  show marked
tip put if any(p2.cup, it > 3): "They rolled high."
"""
    game, seen = talespin.load(write("small.tale", SMALL + board)), {}
    for seed in range(40):
        state = game.start(seed)
        own = json.dumps(state.view("p1"))
        drawn = json.dumps([parts(game, state), tips(game, state)])
        assert seen.setdefault(own, drawn) == drawn
    assert len(seen) < 20
    last = parts(game, state)
    assert (last["total"]["text"], last["p2.cup"]["value"]) == ("?", [None])
    assert last["best"]["text"] == "?"
    assert last["p1.hand"]["cards"][0]["badges"]


def test_text_has_gaps_and_a_shown_value_is_as_the_view_gives_it(write):
    more = """
variable pace: Number = 3, hidden
value speed, shown: pace * 2
board:
  show stage = "{round} of 5"
  show speed
"""
    game = talespin.load(write("small.tale", SMALL + more))
    found = parts(game, game.start(1))
    assert (found["stage"]["text"], found["speed"]["value"]) == ("0 of 5", 6)


def test_a_board_changes_no_game(write):
    plain = talespin.load(write("a/small.tale", SMALL))
    board = "board:\n  show broken = 1 / round\n  show pool: circle"
    drawn = talespin.load(write("b/small.tale", SMALL + board))
    first, second = plain.start(5), drawn.start(5)
    assert parts(drawn, second)["broken"]["text"] == "?"
    assert first.view("p1") == second.view("p1")


def test_a_variant_adds_replaces_amends_and_removes(write):
    variant = """
        ruleset mine extends standard
        zone sky: ordered, public
        zone wrecks of each seat: public
        board:
          show deck "Stock": pile
          amend ring: note "far" if place == 6
          amend dogfight:
            show leader
          hide die
          show sky: row, slots 2
        remove tip icons
        amend tip done: "Roll, {you}."
        card "Port 13" is Location: number = 13, receiving = 1
    """
    game = talespin.load(write("mine.tale", variant), base=TEST_CARDS)
    state = position(game, "phase: play\np1: {hand: [Scout], wrecks: [M1]}")
    found = parts(game, state)
    assert [x for x in found if "." not in x] == ["ring", "deck", "discards", "sky"]
    assert (found["deck"]["label"], found["sky"]["slots"]) == ("Stock", 2)
    assert "far" in found["ring"]["cards"][5]["notes"]
    assert found["ring"]["cards"][12]["name"] == "Port 13"
    assert found["p1.wrecks"]["count"] == 1
    assert tips(game, state) == "Roll, Baloo."


def test_changed_numbers_attachments_counters_tokens_and_effects(write):
    cards = """
        counter rust
        card "Toll Gate" is Location:
          number = 1, receiving = 2
          while in ring:
            modify receiving: value + 1
        card "Gull" is Passenger: maneuver = 1, token = true
        card "Winch" is Artifact:
          maneuver = 1
          modify shipping if who == you: value + 2
        card "Refit" is Action:
          maneuver = 1
          play:
            create named("Gull") into you.chain
            attach first(you.hand) to first(you.hold)
            set first(you.hold).rust = 3
            until end of turn:
              modify shipping if who == you: value * 2
    """
    game = talespin.load(base=TEST_CARDS, cards=[write("cards.tale", cards)])
    state = position(game, "phase: play\np1: {hand: [Refit, M5], hold: [Winch]}", "play Refit")
    found = parts(game, state)
    shipping, base = found["p1.shipping"], game.symbols.cards["Baloo"].fields["shipping"]
    assert (shipping["base"], shipping["value"]) == (base, (base + 2) * 2)
    assert shipping["changes"] == [
        {"by": "Winch", "text": "+2"},
        {"by": "Refit", "text": f"+{base + 2}"},
    ]
    assert found["ring"]["cards"][1]["badges"][0]["changes"] == [{"by": "Toll Gate", "text": "+1"}]
    winch = found["p1.hold"]["cards"][0]
    assert (winch["notes"], [x["name"] for x in winch["attached"]]) == (["rust 3"], ["M5"])
    assert "p1.attached" not in found
    assert found["p1.chain"]["cards"][0]["notes"] == ["token"]
    assert scene.board(game, SeatView(state, "p2"))["effects"][0]["text"] == "Refit for Baloo"


def test_a_number_names_the_house_rule_that_changed_it(write):
    rule = write("big_holds.tale", "modify shipping: value + 1")
    winch = 'card "Winch" is Artifact:\n  maneuver = 1\n  modify shipping if who == you: value * 2'
    game = talespin.load(base=TEST_CARDS, cards=[write("cards.tale", winch)], plugins=[rule])
    found = parts(game, position(game, "phase: play\np1: {hand: [Scout], hold: [Winch]}"))
    base = game.symbols.cards["Baloo"].fields["shipping"]
    assert (found["p1.shipping"]["base"], found["p1.shipping"]["value"]) == (base, (base + 1) * 2)
    assert [(x["by"], x["text"]) for x in found["p1.shipping"]["changes"]] == [
        ("The house rule big_holds", "+1"),
        ("Winch", f"+{base + 1}"),
    ]
    assert [x["text"] for x in found["p2.shipping"]["changes"]] == ["+1"]


@pytest.mark.parametrize("order", [["M13", "M1"], ["M1", "M13"]])
def test_the_top_of_an_unordered_pile_is_the_last_card_put_on_it(write, order):
    card = 'card "Dump" is Action:\n  maneuver = 1\n  play:\n'
    card += "".join(f'    move first(you.hold where it.name == "{x}") to discards\n' for x in order)
    card += '    ask you:\n      rest: say "Done."\n      wait: say "Done."'
    game = talespin.load(base=TEST_CARDS, cards=[write("cards.tale", card)])
    state = position(game, "phase: play\np1: {hand: [Dump], hold: [M1, M13]}", "play Dump")
    pile = parts(game, state)["discards"]
    assert pile["cards"][pile["top"]]["name"] == order[-1]


def test_nobody_is_marked_while_a_seat_is_asked_in_secret():
    game = talespin.load(base=TEST_CARDS)
    state = position(
        game, "phase: play\np1: {hand: [Tailwind]}\np2: {hand: [Veto]}", "play Tailwind"
    )
    acting = [scene.board(game, SeatView(state, seat))["acting"] for seat in ("p1", "p2")]
    assert acting == [[], ["p2"]]


@pytest.mark.parametrize(
    ("ruleset", "figures"),
    [
        ("solitaire", {"p1": "2 of 5", "khan": "1 of 5"}),
        ("solitaire-easy", {"p1": "2 of 5", "khan": "1 of 7"}),
        ("co-op", {"p1": "2", "p2": "0", "khan": "1 of 5"}),
    ],
)
def test_a_hold_counts_its_own_crates(ruleset, figures):
    game = talespin.load(ruleset, base=TEST_CARDS)
    found = parts(
        game, position(game, "phase: play\np1: {hold: [Crate, Crate]}\nkhan: {hold: [(M1)]}")
    )
    assert {
        x["seat"]: x["meter"]["figure"] for x in found.values() if x["name"] == "hold"
    } == figures


@pytest.mark.parametrize(("plugins", "least"), [((), 8), (("attacker-wins-ties",), 9)])
def test_the_tip_for_a_block_follows_the_rules_in_force(plugins, least):
    game = talespin.load(base=TEST_CARDS, plugins=plugins)
    table = (
        "phase: play\ndeck: [M2, M2, M2, M2, M2, M2]\np1: {hand: [Scout]}\np2: {hand: [M13, Lucky]}"
    )
    state = position(game, table, "play Scout", "attack p2", "defend")
    assert f"A block needs strength {least} or more." in tips(game, state)
    assert "A Lucky Shot attacks as a 1." in tips(game, state)


def test_a_renamed_copy_with_no_board_borrows_what_fits(write):
    for path in files.scripts_in(files.shipped("rulesets")["standard"]):
        if path.name != "board.tale":
            text = path.read_text(encoding="utf-8").replace("ruleset standard", "ruleset mine")
            folder = write(f"mine/{path.name}", text.replace("cargo_needed", "wanted")).parent
    game = talespin.load(folder)
    state, chooser = game.start(1), random.Random(1)
    while not state.view("p1")["turn_number"]:
        state.choose(chooser.choice(state.decision.choices))
    found = parts(game, state)
    assert (found["ring"]["style"], found["p1.hold"]["meter"]["figure"]) == ("circle", "0 of 5")
