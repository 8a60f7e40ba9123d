"""A rule under `while` gives nothing away until it acts, and a world has its own faces' rules."""

import random

import pytest

import talespin
from support import twins
from support.small_games import GAMES, TABLE, load
from talespin.explain import why

REST = ["A", "B", "C", "D", "E", "Shield", "Shield", "Grudge", "Snare", "Pit"]


def dealt(p1, p2):
    game, _ = load("unseen-rules")
    return game, game.start(0, log=True, outcomes=talespin.Outcomes(shuffles=[[*p1, *p2]]))


def given_to_p1(game, state):
    worlds = [twins.future(state.resample("p1", seed), "p1", 8) for seed in range(6)]
    return state.view("p1"), state.log("p1"), [why(game, state, name) for name in REST], worlds


def strike_and_decline(p2):
    """What p1 is given at each of its decisions, and what p2 was asked in secret."""
    game, state = dealt("ABC", p2)
    seen, asked = [], 0
    for choice in ["strike p2", "aim", "strike p1", "aim", "strike p2"]:
        state.choose(choice)
        while state.decision.secret:
            assert state.view("p1")["waiting_for"] is None
            state.choose("no")
            asked += 1
        seen.append(given_to_p1(game, state) if state.decision.seat == "p1" else state.view("p1"))
    return seen, asked


@pytest.mark.parametrize(
    ("hand", "questions"), [(["Shield", "Shield", "D"], 4), (["Grudge", "Shield", "D"], 3)]
)
def test_a_rule_that_is_declined_leaves_no_trace(hand, questions):
    assert strike_and_decline(hand) == (strike_and_decline(["D", "E", "Pit"])[0], questions)


def test_a_card_is_shown_when_it_acts():
    _, state = dealt("ABC", ["Grudge", "D", "E"])
    for choice in ["strike p2", "aim", "yes"]:
        assert "Grudge" not in str(state.view("p1")["seats"])
        state.choose(choice)
    hand = state.view("p1")["seats"]["p2"]["zones"]["hand"]
    assert [card["name"] for card in hand] == ["Grudge", None, None]
    assert state.log("p1")[-1] == "Grudge takes effect."


@pytest.mark.parametrize("hand", [["Grudge", "D", "E"], ["D", "E", "Pit"]])
def test_a_world_drawn_in_the_middle_of_an_action_has_the_rules_of_its_faces(hand):
    _, state = dealt("ABC", hand)
    state.choose("strike p2")
    found = set()
    for seed in range(30):
        world = state.resample("p1", seed)
        holds_it = "Grudge" in twins.layout(world)["p2.hand"]
        world.choose("aim")
        assert world.decision.secret == holds_it
        found.add(holds_it)
    assert found == {True, False}


def test_a_trap_could_be_any_card_that_lays_itself():
    game, seen = load("unseen-rules")[0], []
    for trap in ("Snare", "Pit"):
        _, state = dealt("ABC", [trap, "D", "E"])
        for choice in ["strike p2", "aim", f"lay {trap}"]:
            state.choose(choice)
        seen.append(given_to_p1(game, state))
        laid = {twins.layout(state.resample("p1", seed))["p2.traps"][0] for seed in range(20)}
        assert laid == {"Snare", "Pit"}
    assert seen[0] == seen[1]


def test_random_twins_get_the_same_worlds(tmp_path):
    script = [GAMES / "unseen-rules.tale"]
    game = talespin.load(TABLE, cards=script, players=2)
    watched, differing = twins.load_watched(game, tmp_path, TABLE, script, players=2), 0
    for seed in range(12):
        rng = random.Random(seed)
        first = twins.record(watched, "p1", rng, 10)
        states = [x.state(game) for x in (first, twins.twin_of(watched, "p1", first, rng, 10))]
        assert given_to_p1(game, states[0]) == given_to_p1(game, states[1]), seed
        differing += twins.position(states[0]) != twins.position(states[1])
    assert differing >= 6


def test_a_secret_that_an_unseen_rule_keeps_is_drawn_with_its_face(write):
    script = """
        variable saved of each seat: Number, seen by owner
        card "Hoard" is Plain:
          while in hand: after wait: set you.saved += 1
        amend action set_up:
          stock deck with 6
          repeat 3: draw for p2
        phase play:
          wait
          guess
    """
    game = talespin.load(TABLE, cards=[write("hoard.tale", script)])
    state = game.start(0, log=True, outcomes=talespin.Outcomes(shuffles=[["Hoard"]]))
    state.choose("wait")
    assert "Hoard" not in str(state.view("p1")["seats"])
    worlds = [twins.position(state.resample("p1", seed)) for seed in range(20)]
    found = {("Hoard" in str(x["zones"]["p2.hand"]), "saved" in x["variables"][2]) for x in worlds}
    assert found == {(True, True), (False, False)}


def test_offers_from_other_zones_leave_the_standard_game_with_no_secret_but_faces(write):
    script = """
card "Grave Digger" is Passenger:
  side = red, maneuver = 2
  offer in phase play if who == you:
    exhume card in discards where playable(it): play_card card
"""
    game = talespin.load(cards=[write("digger.tale", script)])
    assert not game.program.secrets.lasting
