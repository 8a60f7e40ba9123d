"""The Python interface, and what it promises about secrets."""

import copy
import json
import pickle
import random

import pytest

import talespin
from support import TEST_CARDS
from support.playing import position

QUIET = "character: Moth, position: 12, chain: [], hold: []"


@pytest.fixture(scope="module")
def game():
    return talespin.load("standard", players=2, base=TEST_CARDS)


def played(game, seed, steps, **settings):
    state, chooser = game.start(seed, **settings), random.Random(seed)
    for _ in range(steps):
        if not state.over:
            state.choose(chooser.choice(state.decision.choices))
    return state


def test_a_game_ends_with_winners_and_scores(game):
    state = played(game, 7, 10_000)
    (winner,) = state.winners
    assert state.over and state.decision is None
    assert state.scores == {seat: int(seat == winner) for seat in ("p1", "p2")}
    with pytest.raises(talespin.IllegalChoice, match="over"):
        state.choose("done")


def test_views_are_json_and_the_callers_own(game):
    state = played(game, 3, 30)
    view = state.view("p1")
    assert json.loads(json.dumps(view)) == view
    before = copy.deepcopy(view)
    view["zones"]["deck"][0]["name"] = "changed"
    view["log"].clear()
    assert state.view("p1") == before


@pytest.mark.parametrize("wrong", ["play Nothing", "", "pick", 3, None, ["pick Baloo"]])
def test_an_illegal_choice_changes_nothing(game, wrong):
    state = game.start(1)
    before = [state.view(seat) for seat in game.seats]
    with pytest.raises(talespin.IllegalChoice, match="pick Baloo"):
        state.choose(wrong)
    assert [state.view(seat) for seat in game.seats] == before
    state.choose("pick  Baloo")


def test_a_choice_keeps_its_text_and_parts(game):
    state = game.start(1)
    choice = state.decision.choices[0]
    state.choose(choice)
    assert (str(choice), choice.label, choice.subject) == ("pick Baloo", "pick", "Baloo")
    assert pickle.loads(pickle.dumps(choice)).subject == "Baloo"


def test_no_log_changes_nothing_but_the_log(game):
    loud, quiet = (played(game, 5, 60, log=log).view("p1") for log in (True, False))
    assert loud["log"] and not quiet["log"]
    assert loud["zones"] == quiet["zones"] and loud["seats"] == quiet["seats"]


def test_recorded_outcomes_replay_a_game_under_another_seed(game):
    state = played(game, 9, 10_000, record=True)
    again, chooser = game.start(1234, outcomes=state.outcomes), random.Random(9)
    while not again.over:
        again.choose(chooser.choice(again.decision.choices))
    assert again.log() == state.log()


def test_games_that_differ_only_in_a_packed_card_look_the_same(game):
    table = f"""
    turn: p2
    phase: roll
    rolls: [1]
    p1: {{{QUIET}, hand: []}}
    p2: {{character: Wren, position: 12, chain: [], hold: [], hand: [Crate, M4, Gyro]}}
    """
    real, bluff = (position(game, table, "fly Port 1", f"pack {card}") for card in ("Crate", "M4"))
    assert real.view("p1") == bluff.view("p1")
    assert real.view("p2") != bluff.view("p2")
    assert real.resample("p1", 4).view("p2") == bluff.resample("p1", 4).view("p2")


def test_a_public_bounty_does_not_show_which_card_was_packed(game):
    table = f"""
    phase: play
    rolls: [1, 1]
    deck: [M1, M1, M1, M1, M1, M1, M1, M1, M1, M1, M1, M1]
    p1: {{{QUIET}, hand: []}}
    p2: {{character: Wren, position: 12, chain: [], hold: [], hand: [M9, Crate]}}
    """
    opening = ["attack p2", "defend", "block M9", "bounty M9", "done", "done", "fly Port 1"]
    known = position(game, table, *opening)
    assert {"name": "M9", "faceup": False} in known.view("p1")["seats"]["p2"]["zones"]["hand"]
    one, other = (position(game, table, *opening, f"pack {card}") for card in ("M9", "Crate"))
    assert one.view("p1") == other.view("p1")


def test_passing_in_a_window_is_invisible(game):
    def table(held):
        seats = f"p1: {{{QUIET}, hand: [Tailwind]}}, p2: {{{QUIET}, hand: [{held}]}}"
        return f"{{phase: play, deck: [M1], {seats}}}"

    asked = position(game, table("Veto"), "play Tailwind")
    assert (asked.view("p1")["waiting_for"], asked.view("p2")["waiting_for"]) == (None, "p2")
    asked.choose("pass")
    assert asked.view("p1") == position(game, table("M5"), "play Tailwind").view("p1")


def test_an_unseen_card_cannot_be_chosen_or_probed_by_name(game):
    table = f"""
    phase: play
    p1: {{{QUIET}, hand: [Inspection]}}
    p2: {{hand: [], hold: [(M1), (Crate)]}}
    """
    state = position(game, table, "play Inspection")
    assert list(state.decision.choices) == ["open p2.hold.1", "open p2.hold.2"]
    with pytest.raises(talespin.IllegalChoice):
        state.choose("open Crate")


def test_resampling_draws_future_chance_anew_and_drops_other_logs(game):
    state = played(game, 2, 20)
    seat = state.decision.seat
    other = next(name for name in game.seats if name != seat)
    samples = [state.resample(seat, seed) for seed in range(3)]
    assert len({sample.random for sample in samples} | {state.random}) == 4
    assert samples[0].log(other) == samples[0].log() == []
    with pytest.raises(talespin.SetupError, match="another seat's"):
        state.resample(other, 1)


def test_deepcopy_is_a_clone(game):
    state = played(game, 2, 20)
    twin = copy.deepcopy(state)
    assert twin.program is state.program and twin.view("p1") == state.view("p1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda state: state.view("p3"), "there is no seat `p3`"),
        (lambda state: state.value("shiping", "p1"), "did you mean `shipping`"),
        (lambda state: state.value("shipping"), "takes who"),
        (lambda state: state.value("strength", "Nothing", "p1"), "not a card"),
    ],
)
def test_wrong_arguments_are_explained(game, call, message):
    with pytest.raises(talespin.SetupError, match=message):
        call(game.start(0))


def test_errors_survive_pickling(write):
    with pytest.raises(talespin.ScriptError) as raised:
        talespin.load(cards=[write("bad.tale", "card 3")])
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_name_that_ends_a_sentence_gets_no_second_stop(write):
    loud = write("loud.tale", 'card "Hey!" is Player: maneuver = 1')
    state = talespin.load(base=TEST_CARDS, cards=[loud]).start(0)
    state.choose("pick Hey!")
    assert state.log()[0] == "p1 flies as Hey!"
