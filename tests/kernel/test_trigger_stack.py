"""Waiting triggers survive a clone and a resample, and give no secret away."""

import pytest

import talespin
from support import ROOT, invariants

WAGERS = """
    ruleset wagers:
      players 2
    kind Unit: stays in play
    zone table: public, in play
    variable total: Number
    amend value trigger_waits: true
    amend action set_up: move first(box) to table
    action wager(amount: Number): nothing
    action place_wager:
      let amount = roll 6
      {call}
    card "Bookie" is Unit:
      after wager: set total += amount
    phase main:
      place_wager
      ask p2:
        wait: nothing
      resolve_triggers
      ask p2:
        wait: nothing
"""


@pytest.mark.parametrize("seed", range(2))
def test_random_duels_with_every_option(seed):
    options = {"answer_triggers": True, "order_triggers": True}
    game = talespin.load("duel", 3, options=options)
    invariants.check_game(game, seed)


def test_a_random_duel_with_rescues(write):
    endless = write("endless.tale", 'amend card "Truce": copies = 0')
    game = talespin.load("duel", 3, cards=[ROOT / "tests/scenarios/timing/rescues.tale", endless])
    invariants.check_game(game, 0)


def test_duel_stores_no_secret_that_would_make_each_resample_a_replay():
    assert not talespin.load("duel").program.secrets.lasting


@pytest.mark.parametrize("call", ["wager amount", "if amount > 3: wager 1"])
def test_a_secret_in_a_waiting_trigger_is_drawn_anew(write, call):
    game = talespin.load(write("wagers.tale", WAGERS.format(call=call)))
    state = game.start(1, outcomes=talespin.Outcomes(rolls=[5]))
    assert state.view("p2")["effects"] == []
    totals = set()
    for seed in range(12):
        world = state.resample("p2", seed)
        world.choose("wait")
        totals.add(world.view("p2")["variables"]["total"])
    assert len(totals) > 1


def test_leaves_is_still_a_name(write):
    cards = """
        action rake(amount: Number, leaves play: Number): draw amount + play
        card "Gardener" is Action:
          maneuver = 1
          play:
            let play = 1
            rake 1 leaves play
    """
    assert not talespin.load(cards=[write("rake.tale", cards)]).warnings
