import json

import pytest

import talespin
from talespin.printing import art
from talespin.printing.faces import faces

CARDS = """
field fuel: Number
kind Gadget is Artifact: fields [fuel]
card "Hero" is Passenger: side = blue, maneuver = 9, range = 1, pilot = -1, keywords = [kid]
card "Villain" is Passenger: side = red, maneuver = 1, lucky = true, damage = 3, draws = 2
card "Pump" is Gadget: maneuver = 2, fuel = 0, min_players = 3
"""


@pytest.fixture(scope="module")
def designs(tmp_path_factory):
    path = tmp_path_factory.mktemp("faces") / "cards.tale"
    path.write_text(CARDS)
    return json.loads(json.dumps(faces(talespin.load(cards=[path]))))


def test_the_sides_differ_in_word_badge_and_pattern(designs):
    blue, red = designs["Hero"], designs["Villain"]
    assert (blue["side"]["label"], red["side"]["label"]) == ("blue", "red")
    assert blue["side"]["path"] != red["side"]["path"]
    assert blue["pattern"] != red["pattern"]


def test_a_passenger_shows_what_it_adds(designs):
    assert designs["Hero"]["stats"] == [["range", "+1"], ["pilot", "-1"]]
    assert designs["Hero"]["kind"] == "Passenger · kid"
    assert designs["Hero"]["edge"]["label"] == "Loop-de-Loop"


def test_many_icons_become_a_number(designs):
    icons = [(icon["meaning"], icon["label"]) for icon in designs["Villain"]["edge"]["icons"]]
    assert icons == [("Lucky Shot", ""), ("Damage", "3"), ("Draw", ""), ("Draw", "")]


def test_a_new_kind_looks_like_its_parent_and_shows_its_own_fields(designs):
    pump = designs["Pump"]
    assert pump["emblem"] == designs["Cargo Winch"]["emblem"]
    assert (pump["kind"], pump["stats"]) == ("Gadget · 3+ players", [["fuel", "0"]])


def test_another_game_gets_a_plain_face():
    queen = faces(talespin.load("hearts"))["Queen of Spades"]
    assert (queen["edge"], queen["pattern"]) == (None, "plain")
    assert queen["emblem"] == art.SUITS["spades"][0]
    assert queen["stats"] == [("rank", "12"), ("penalty", "13")]
    assert queen["lines"] == [("Suit:", " spades")]
