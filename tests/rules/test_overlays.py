"""Variants that users write, and the sets of cards that the rulesets accept or refuse."""

import pytest

import talespin
from support import TEST_CARDS
from support.playing import random_game


def load(ruleset, **more):
    return talespin.load(ruleset, base=TEST_CARDS, **more)


def test_variants_stack_with_amend_remove_and_proceed(run, write):
    write(
        "variants/generous.tale",
        """
        ruleset generous extends long-haul
        option chain_length = 1
        remove action take_bounty
        amend phase draw:
          proceed
          draw 1
        amend value shipping: value + 1
        """,
    )
    write(
        "lavish.tale",
        """
        ruleset lavish extends "variants/generous.tale"
        remove rule full_chain
        remove phase roll
        amend phase draw:
          proceed
          draw 2
        amend value shipping: value * 10
        amend card "Moth": maneuver = 1
        phase rest after play:
          ask who:
            nap: nothing
        """,
    )
    write("plus.tale", "modify shipping: value + 3")
    write(
        "s.yaml",
        f"""
        ruleset: lavish.tale
        base: {TEST_CARDS.as_posix()}
        plugins: [plus.tale]
        given:
          deck: [M1, M1, M1, M1, M1, M1, M1, M1, M2]
          p1: {{character: Moth, position: 6, hand: [], chain: [Lookout]}}
          p2: {{character: Moth, position: 6, hand: [M1]}}
        scenarios:
          - name: each amendment wraps the one below, and a plugin comes last
            steps:
              - expect: {{deck: [M2], p1: {{shipping: 23}}}}
          - name: what is removed stays removed
            given: {{phase: play, p1: {{hand: [Clerk], hold: [Crate, Crate, Crate, Crate, Crate]}}}}
            steps:
              - p1: play Clerk
              - p1: attack p2
              - p2: defend
              - p2: block M1
              - expect: {{choices: [done], p1: {{chain: [Lookout, Clerk]}}}}
              - p1: done
              - p1: nap
              - expect: {{turn: p2, over: false}}
        """,
    )
    ran = run("test", "s.yaml")
    assert ran.out == "2 passed, 0 failed\n"


def test_solitaire_survives_a_deck_that_is_no_clock(write):
    endless = write(
        "endless.tale", "ruleset endless extends solitaire\nremove action deck_runs_out"
    )
    state = random_game(load(endless, options={"cargo_goal": 30, "turn_limit": 60}), seed=1)
    assert state.view("p1")["zones"]["deck"] == []
    assert not [line for line in state.log() if "turns nothing" in line]


@pytest.mark.parametrize("name", ["long-haul", "solitaire-easy", "solitaire-hard", "co-op"])
def test_a_shipped_variant_plays_to_a_win_with_the_shipped_cards(name):
    game = talespin.load(name)
    assert not game.warnings
    assert random_game(game, seed=1).winners


@pytest.mark.parametrize(
    ("ruleset", "players", "cards", "message"),
    [
        ("standard", 2, 'amend card "Port 3": copies = 0', "no Location has the number 3"),
        ("standard", 4, 'amend card "Wren": copies = 0', "the set has 3 for 4 seats"),
        ("standard", 2, 'amend card "Clerk": version_of = "Balloo"', "no Player `Balloo`"),
        ("solitaire", 1, 'amend card "Shere Khan": copies = 0', "needs a Solitaire card"),
        ("solitaire", 1, 'amend card "Baloo": copies = 0', "needs the Player Baloo"),
        (
            "co-op",
            2,
            'amend card "Wren": side = red\namend card "Moth": side = red',
            "needs a blue Player",
        ),
    ],
)
def test_a_set_that_cannot_be_played_is_refused(write, ruleset, players, cards, message):
    with pytest.raises(talespin.ScriptError, match=message):
        load(ruleset, players=players, cards=[write("mine.tale", cards)])


def test_solitaire_starts_at_its_landmarks_wherever_they_are(write):
    moved = """
        amend card "Higher for Hire": number = 3
        amend card "Port 3": number = 12
        amend card "Khan Industries": number = 8
        amend card "Port 8": number = 6
        card "Usurper" is Location: number = 8
        """
    state = load("solitaire", cards=[write("mine.tale", moved)]).start(seed=1)
    assert state.value("location", "p1") == "Higher for Hire"
    assert state.value("cover_place", 1) == "Usurper"


def test_solitaire_without_its_landmarks_starts_at_12_and_covers_from_6(write):
    text = TEST_CARDS.read_text(encoding="utf-8")
    text = text.replace("Higher for Hire", "Port 12").replace("Khan Industries", "Port 6")
    state = talespin.load("solitaire", base=write("mine.tale", text)).start(seed=1)
    assert state.value("location", "p1") == "Port 12"
    assert state.value("cover_place", 1) == "Port 6"


def test_a_set_with_no_deck_at_all_is_drawn(write):
    text = TEST_CARDS.read_text(encoding="utf-8").partition('card "Crate"')[0]
    game = talespin.load("standard", base=write("mine.tale", text), options={"turn_limit": 9})
    assert random_game(game, seed=1).winners == []
