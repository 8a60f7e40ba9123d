"""Variants written for release 0.1.0, which amend what has since been rewritten."""

import pytest

import talespin


@pytest.fixture
def variant(write):
    def start(script, base="standard"):
        state = talespin.load(write("v.tale", f"ruleset v extends {base}\n{script}\n")).start(0)
        while not (state.over or state.view("p1")["turn_number"]):
            state.choose(state.decision.choices[0])
        return state

    return start


def test_a_token_can_be_off_the_ring(variant):
    state = variant(
        "amend variable position of each seat: Number within 0..12 = 0\n"
        "amend action place_token: nothing\n"
        "before turn: fly 6"
    )
    assert state.value("location", "p1") is None
    assert len(state.decision.choices) == 12


def test_narrower_bounds_hold_a_token_back(variant):
    state = variant(
        "amend variable position of each seat: Number within 1..6 = 6\nbefore turn: relocate 9"
    )
    assert state.view("p1")["seats"]["p1"]["variables"]["position"] == 6


@pytest.mark.parametrize("goal", [0, 200])
def test_the_goal_can_be_any_number(variant, goal):
    state = variant(f"option cargo_goal = {goal} within 0..300")
    assert state.value("cargo_needed", "p1") == goal


def test_distance_is_known_before_the_ring_is_laid(variant):
    state = variant("variable far: Number\nbefore set_up: set far = distance(1, 9)")
    assert state.view("p1")["variables"]["far"] == 4


def test_a_miss_keeps_its_parameters(variant):
    state = variant(
        'amend action miss(card: Card): say "Whiff."\nafter set_up: miss first(p1.hand)', "duel"
    )
    assert "Whiff." in state.log()
