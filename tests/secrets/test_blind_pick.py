"""A place in an unordered zone is equally likely to hold any of the cards that are unseen."""

from collections import Counter

import pytest

import talespin
from support import twins
from support.small_games import GAMES, TABLE, assert_roughly, load
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session

DEAL = talespin.Outcomes(shuffles=[["A", "B", "C", "D"]])


def before_the_pick(seed, first_choice, outcomes=DEAL):
    state = load("blind-pick")[0].start(seed, outcomes=outcomes, record=True)
    state.choose(first_choice)
    return state


def picked(state, choice):
    state.choose(choice)
    return twins.layout(state)["p1.hand"][0]


@pytest.mark.parametrize(("first_choice", "unseen"), [("pass", "ABC"), ("bury B", "ACE")])
def test_each_place_gives_each_unseen_card(first_choice, unseen):
    places = [x for x in before_the_pick(0, first_choice).decision.choices if "p2.hand" in x]
    assert len(places) == len(unseen)
    for place in places:
        found = Counter(picked(before_the_pick(n, first_choice), place) for n in range(150))
        assert_roughly(found, Counter(unseen), 1.5)


def test_a_known_card_is_picked_by_name():
    assert {picked(before_the_pick(seed, "pass"), "grab E") for seed in range(20)} == {"E"}


def test_a_clone_and_a_replay_under_another_seed_pick_the_same_card():
    for seed in range(20):
        state = before_the_pick(seed, "bury B")
        clone, place = state.clone(), state.decision.choices[0]
        card = picked(state, place)
        assert picked(clone, place) == card
        assert picked(before_the_pick(seed + 100, "bury B", state.outcomes), place) == card


def test_a_blind_pick_leaves_a_scripted_pick_for_random():
    state = before_the_pick(0, "pass", talespin.Outcomes(picks=["heads"], shuffles=DEAL.shuffles))
    assert picked(state, state.decision.choices[-1]) in "ABC"
    assert state.outcomes.picks[0].startswith("blind p2.hand.")


def test_a_save_and_the_scenario_made_from_it_pick_the_same_card(run, tmp_path):
    setup = Setup(str(TABLE), cards=(str(GAMES / "blind-pick.tale"),))
    for seed in range(4):
        session, path = Session.start(Table(setup, seed=seed)), tmp_path / f"{seed}.json"
        session.choose("pass")
        session.choose(session.state.decision.choices[-1])
        session.save_to(path)
        layout = twins.layout(session.state)
        assert twins.layout(Session.resume(path).state) == layout
        scenario = run("replay", path, "--scenario", 2).out
        expectation = f"      - expect: {{p1: {{hand: {layout['p1.hand']}}}}}\n"
        (tmp_path / "bug.yaml").write_text(scenario + expectation)
        assert "1 passed, 0 failed" in run("test", "bug.yaml").out
