"""Choosing several things at the terminal, in a served game, in a save, and by a bot."""

import io
import random
from collections import Counter

import pytest

import talespin
from talespin import bots
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session
from talespin.terminal import GameLoop, Screen
from talespin.web.room import Room

# Each seat keeps some of its cards, unseen. Odd cards score and even ones cost.
KEEP = """
ruleset keep:
  players 2..2
field worth: Number
kind Plain: fields [worth]
card "Ace" is Plain: worth = 1, copies = 2
card "Two" is Plain: worth = -2, copies = 2
card "Three" is Plain: worth = 3, copies = 2
card "Four" is Plain: worth = -4, copies = 2
zone hand of each seat: seen by owner
variable points of each seat: Number
amend action set_up:
  for seat in seats:
    for name in printed_cards: move first(box where it.name == name.name) to seat.hand
phase play:
  ask each seat in seats:
    keep 1..3 cards in seat.hand:
      say "{seat} scores."
      set seat.points += sum(cards.worth)
  if turn_number == 2: win best(seats, it.points)
"""
EVALUATED = KEEP + "value evaluation(who: Seat): 10 * (who.points - sum(opponents.points))\n"


@pytest.fixture
def session(write):
    def start(*seats):
        return Session.start(Table(Setup(str(write("keep.tale", KEEP))), seats=seats, seed=1))

    return start


def points(state):
    return [held["variables"]["points"] for held in state.view("p1")["seats"].values()]


def test_a_save_resumes_between_two_picks_and_undo_takes_them_back_together(session, tmp_path):
    first = session("human", "human")
    first.save_to(tmp_path / "game.save")
    for choice in ("keep Ace, Three", "keep Two"):
        first.choose(choice)
    resumed = Session.resume(tmp_path / "game.save")
    assert resumed.state.view("p2") == first.state.view("p2")
    resumed.choose("keep Four")
    resumed.choose("done")
    assert points(resumed.state) == [4, -6]
    assert len(resumed.undo("p2").steps) == 3
    assert "chosen" not in resumed.state.view("p2")["decision"]


@pytest.mark.parametrize(
    "lines",
    [["1 3"], ["1,3"], ["ace, thr"], ["keep ace, keep three, done"], ["1", "three", "done"]],
)
def test_the_terminal_takes_one_line_or_one_pick_at_a_time(session, monkeypatch, capsys, lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(["1 2 3 4", "1, 9", *lines, ""])))
    game = session("human", "random")
    GameLoop(game, Screen()).play()
    shown = " ".join(capsys.readouterr().out.split())
    assert "Choose 1 to 3." in shown
    assert "the answer is complete after `keep Three`" in shown
    assert "`9` is not a choice." in shown
    assert ("Chosen so far: Ace and Three." in shown) == (len(lines) > 1)
    assert points(game.state)[0] == 4


def test_a_served_seat_picks_out_of_turn_unseen_and_can_start_again(session):
    room = Room(session("human", "human"), lambda _: None)
    one, two = room.feeds.values()
    seen = one.id
    room.choose("p2", two.id, "keep Four")
    assert two.scene["decision"]["chosen"][0]["card"] == "Four"
    room.start_again("p2", two.id)
    room.choose("p2", two.id, "keep Ace")
    assert one.id == seen
    room.choose("p2", two.id, "done")
    assert one.scene["choosing"] == ["p1"]
    seen = two.id
    room.choose("p1", one.id, "keep Ace")
    assert two.id == seen
    room.choose("p1", one.id, "keep Three, Two")
    assert points(room.session.state) == [2, 1]
    assert [step.choice for step in room.session.steps[1:]] == [
        "keep Ace, keep Three, keep Two",
        "keep Ace, done",
    ]


def test_worlds_do_not_depend_on_what_or_how_many_another_seat_picked(write):
    game = talespin.load(write("keep.tale", KEEP))

    def imagined(answer):
        state, found = game.start(0), Counter()
        state.choose(answer)
        state.choose("keep Ace")
        for seed in range(30):
            world = state.resample("p2", seed)
            assert world.view("p2") == state.view("p2")
            world.choose("done")
            found[points(world)[0]] += 1
        return found

    found = imagined("keep Ace, done")
    assert found == imagined("keep Two, Three, Four")
    assert len(found) > 4


@pytest.mark.parametrize("name", ["greedy", "ismcts:60"])
def test_a_bot_picks_the_good_things_and_stops(write, name):
    alone = EVALUATED.replace("each seat in seats:", "each seat in [p1]:")
    game = talespin.load(write("keep.tale", alone))
    state, bot = game.start(0), bots.make_bot(name, game, "p1", 0)
    while not points(state)[0]:
        state.choose(bots.ask(bot, state, pytest.fail))
    assert points(state)[0] == 4


@pytest.mark.parametrize(
    "card",
    [
        "Sealed Auction",
        "Town Meeting",
        "Full Throttle",
        "Fair Trade",
        "Crystal Ball",
        "Levy",
        "Toll",
    ],
)
def test_every_decision_of_a_card_can_be_resampled(position, card):
    state = position(f"{card}, S4, S6", "S8, S9", f"play {card}")
    generator = random.Random(0)
    for seed in range(8):
        seat = state.decision.seat
        assert state.resample(seat, seed).view(seat) == state.view(seat)
        state.choose(generator.choice(state.decision.choices))


def test_the_terminal_lists_card_names_in_a_paragraph(game, position, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("trinket\n"))
    session = Session.start(Table(seats=("human", "random"), seed=1), game)
    session.state = position("Customs Hunch", "", "play Customs Hunch")
    GameLoop(session, Screen()).play()
    shown = " ".join(capsys.readouterr().out.split())
    assert "Box, Trinket, Blue Extra" in shown
    assert "Idler names Trinket." in shown
