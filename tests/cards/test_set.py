"""The shipped set fills the box, shows off the language, and has a scenario for every ability."""

import re
from collections import Counter

import pytest
import yaml

import talespin
from support import ROOT
from support.playing import random_game

SOURCE = "\n".join(path.read_text("utf-8") for path in (ROOT / "cards" / "talespin").glob("*.tale"))
SCRIPT = re.sub(r'"[^"\n]*"|#.*', "", SOURCE)
PLAYERS = ["Baloo", "Don Karnage", "Kit Cloudkicker", "Molly Cunningham"]
DECK_KINDS = ("Passenger", "Pilot", "Action", "Artifact", "Cargo")
RULEBOOK_CARDS = [
    "Auto-Aviator",
    "At the Current Rate of Exchange",
    "Claws for Alarm",
    "Cursed Idol",
    "Grease and Spoon Her!",
    "Louie",
    "Double Check",
    "Higher for Hire",
    "Khan Industries",
]
FORMS = [
    *("before ", "after ", "instead of ", "modify ", "offer in ", "forbid ", "requires ", "cost:"),
    *("until end of turn:", "until end of dogfight:", "until your next turn:", "at end of turn:"),
    *("ask rival", "may", "once a turn", "counter ", "= random ", "= draw ", "action ", "value "),
    *("look at ", "reveal ", "search ", "to deck at ", "run ", "modify switched_on "),
    *("extra_turn", "skip_turn", "steal ", "reroll", "relocate ", "dodge", "substitute "),
    *("cancel ", "dogfight rival", "modify dogfights_allowed ", "set die ", "set defender "),
]


@pytest.fixture(scope="module")
def game():
    return talespin.load("standard", players=4)


@pytest.fixture(scope="module")
def cards(game):
    return dict(game.symbols.cards)


def of_kind(cards, *kinds):
    return [card for card in cards.values() if card.kind.name in kinds]


def copies(cards):
    return sum(card.fields["copies"] for card in cards)


def test_the_set_loads_without_a_warning(game):
    assert not game.warnings


def test_the_box_counts(cards):
    assert [card.name for card in of_kind(cards, "Player")] == PLAYERS
    assert [card.name for card in of_kind(cards, "Solitaire")] == ["Shere Khan"]
    assert [card.fields["number"] for card in of_kind(cards, "Location")] == list(range(1, 13))
    assert copies(of_kind(cards, *DECK_KINDS)) == 110
    assert copies(cards.values()) == 4 + 12 + 1 + 110
    assert len(of_kind(cards, *DECK_KINDS)) >= 65


def test_each_player_has_one_passenger_version(cards):
    versions = [card for card in cards.values() if card.fields["version_of"]]
    assert [(card.name, card.fields["version_of"]) for card in versions] == [
        (f"{name} (Passenger)", name) for name in PLAYERS
    ]
    assert copies(versions) == 4


def test_one_extra_cargo_joins_at_three_players_and_one_at_four(cards):
    extras = [card for card in cards.values() if card.fields["min_players"]]
    assert [(card.kind.name, card.fields["min_players"]) for card in extras] == [
        ("Cargo", 3),
        ("Cargo", 4),
    ]
    assert copies(extras) == 2


def test_the_cards_that_the_rulebook_names_are_there(cards):
    assert set(RULEBOOK_CARDS) <= set(cards)


def test_every_maneuver_is_named_and_in_the_deck(game, cards):
    state = game.start(seed=1)
    names = {number: state.value("maneuver_name", number) for number in range(1, 14)}
    assert len(set(filter(None, names.values()))) == 13
    assert [names[n] for n in (3, 8, 9, 10)] == ["Swoop", "Strafe", "Loop-de-Loop", "Serpentine"]
    assert "Cloud Cover" in names.values()
    assert {card.fields["maneuver"] for card in of_kind(cards, *DECK_KINDS)} == set(names)
    assert 2 <= copies(card for card in cards.values() if card.fields["lucky"]) <= 5


def test_both_sides_have_pilots_with_rewards_and_passengers(cards):
    for kind in ("Pilot", "Passenger"):
        sides = {card.fields["side"] for card in of_kind(cards, kind) if card.lines}
        assert sides == {"blue", "red"}


def test_only_the_easiest_locations_lack_a_bonus(cards):
    places = of_kind(cards, "Location")
    without = [card.fields["receiving"] for card in places if not card.lines]
    assert max(without) < min(card.fields["receiving"] for card in places if card.lines)


def test_every_card_has_its_own_flavour(cards):
    lines = Counter(card.fields["flavour"] for card in cards.values())
    assert all(lines)
    assert max(lines.values()) == 1


def test_every_window_has_an_action(game):
    assert set(re.findall(r"play when (\w+)", SCRIPT)) == {
        window.name for window in game.symbols.windows
    }


@pytest.mark.parametrize("form", FORMS)
def test_some_card_uses_the_form(form):
    assert re.search(rf"(?<!\w){re.escape(form)}", SCRIPT)


def test_every_card_with_an_ability_has_a_scenario_of_its_own(cards):
    """A scenario's name starts with the card that it is about, and it expects something."""
    longest_first = sorted(cards, key=len, reverse=True)
    tested = {
        next((name for name in longest_first if scenario["name"].startswith(f"{name} ")), None)
        for path in (ROOT / "tests" / "scenarios" / "cards").glob("*.yaml")
        for scenario in yaml.safe_load(path.read_text("utf-8"))["scenarios"]
        if any("expect" in step for step in scenario["steps"])
    }
    assert {name for name, card in cards.items() if card.lines} - tested == set()


def test_random_games_end_with_a_winner(game):
    for seed in range(20):
        assert len(random_game(game, seed, log=False).winners) == 1
