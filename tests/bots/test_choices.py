"""Sensible play in fixed positions, with cards that the bots have never met."""

import pytest

import talespin
from support import ROOT
from support.playing import position
from talespin.bots import Situation, make_bot

NEW_CARDS = """
card "Windfall" is Action:
  maneuver = 2
  play: pack first(deck)

card "Own Goal" is Action:
  maneuver = 2
  play: wreck first(you.hold)

card "Two Doors" is Action:
  maneuver = 2
  play:
    ask you:
      left: wreck first(you.hold)
      right: wreck first(opponents.hold)

card "Backfire" is Action:
  maneuver = 2
  play: let face = roll 0

card "Money Tree" is Artifact:
  maneuver = 2
  modify pilot if who == you: value + this.charge
  offer in phase play if who == you:
    shake: set this.charge += 1

card "Ace" is Pilot:
  side = blue, maneuver = 13, damage = 2
"""
TABLE = """
phase: {phase}
rolls: [3]
p1: {{character: {character}, position: 2, chain: [], hand: [{hand}], hold: [{hold}]}}
p2: {{character: Idler, position: 8, chain: [], hand: [{their_hand}], hold: [{their_hold}]}}
"""

pytestmark = pytest.mark.parametrize("name", ["greedy", "ismcts"])


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    new = tmp_path_factory.mktemp("cards") / "new.tale"
    new.write_text(NEW_CARDS, encoding="utf-8")
    return talespin.load(cards=[ROOT / "tests" / "scenarios" / "cards" / "fillers.tale", new])


@pytest.fixture
def table(game):
    def lay(phase="play", character="Tourist", hand="", hold="", their_hand="", their_hold=""):
        text = TABLE.format(
            phase=phase,
            character=character,
            hand=hand,
            hold=hold,
            their_hand=their_hand,
            their_hold=their_hold,
        )
        return position(game, text, seed=1)

    return lay


def choices(name, game, state):
    """What the bot chooses under several seeds."""
    seat = state.decision.seat
    return {make_bot(name, game, seat, seed).choose(Situation(state)) for seed in range(4)}


def test_it_plays_a_new_card_that_helps(name, game, table):
    assert choices(name, game, table(hand="Own Goal, Windfall", hold="Box")) == {"play Windfall"}


def test_it_keeps_a_new_card_that_hurts(name, game, table):
    assert choices(name, game, table(hand="Own Goal", hold="Box")) == {"done"}


def test_it_sees_past_a_card_s_own_question(name, game, table):
    state = table(hand="Two Doors", hold="Box", their_hold="Box")
    assert choices(name, game, state) == {"play Two Doors"}
    state.choose("play Two Doors")
    assert choices(name, game, state) == {"right"}


def test_it_flies_to_where_it_can_pack(name, game, table):
    state = table(phase="roll", character="Baloo", hand="Box")
    can_pack = set()
    for choice in state.decision.choices:
        there = state.clone()
        there.choose(choice)
        if "pack Box" in there.decision.choices:
            can_pack.add(choice)
    assert choices(name, game, state) <= can_pack < set(state.decision.choices)


def test_it_attacks_a_full_hold_with_a_strong_pilot(name, game, table):
    assert choices(name, game, table(hand="Ace, S9, S9", their_hold="Box, Box")) == {"play Ace"}


def test_it_blocks_to_save_its_cargo_with_the_least_card_that_will_do(name, game, table):
    state = table(hand="Gunner", their_hand="S1, S7, Ace", their_hold="Box, Box")
    state.choose("play Gunner")
    state.choose("attack p2")
    assert choices(name, game, state) == {"defend"}
    state.choose("defend")
    assert choices(name, game, state) == {"block S7"}


def test_it_keeps_its_only_cargo_for_last(name, game, table):
    state = table(phase="roll", character="Hauler", hand="Box, S1", hold="Box, Box, Box")
    state.choose(next(iter(choices(name, game, state))))
    assert "Box" in [card["name"] for card in state.view("p1")["seats"]["p1"]["zones"]["hand"]]


def test_it_leaves_a_choice_that_gains_for_ever(name, game, table):
    state, bot = table(hold="Money Tree"), make_bot(name, game, "p1", 0)
    made = []
    while "done" not in made and len(made) < 60:
        made.append(bot.choose(Situation(state)))
        state.choose(made[-1])
    assert made[0] == "shake"
    assert made[-1] == "done"


def test_a_fault_that_it_only_imagines_neither_stops_the_game_nor_stays_hidden(name, game, table):
    state = table(hand="Backfire")
    made = {make_bot(name, game, "p1", seed).choose(Situation(state)) for seed in range(12)}
    assert made == {"play Backfire", "done"}
