"""What a clone carries over, what a view holds back, and what each decision renews."""

import textwrap

import pytest

import talespin
from support import ROOT
from talespin import limits

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
CARDS = f"""
    variable plan of each seat: Number, seen by owner
    variable charge of each card: Number, seen by owner

    value deck_at(place: Number): deck[place]

    amend action set_up:
      for card in box where it is Spell: move card to p1.hand
      for card in box where it is Unit and it.size == 0: move card to p1.field
      for card in box: move card to deck
      shuffle deck
      set first(p1.field).fuel = 3

    card "Mourner" is Unit:
      after destroy if this in cards:
        may: mark this.fuel
    card "Once" is Unit:
      after pay, once a turn: mark 7
    card "Haggler" is Unit:
      instead of gain:
        may: gain amount + 1
    card "Small" is Unit: size = 1
    card "Middling" is Unit: size = 2
    card "Large" is Unit: size = 3

    card "Earn" is Spell:
      use: gain 1
    card "Spend" is Spell:
      copies = 2
      use: pay 0
    card "Sweep" is Spell:
      use: destroy you.field
    card "Scheme" is Spell:
      use:
        set you.plan = 41
        set first(you.field).charge = 42
    card "Toil" is Spell:
      copies = 8
      use:
        let total = 0
        for n in 1..10:
          repeat {limits.STEPS // 50}: set total += n
        mark total
    card "Sink" is Spell:
      use:
        let n = -2
        repeat 99: set n = n * 2
        mark n
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "cards.tale"
    path.write_text(textwrap.dedent(CARDS))
    return talespin.load(TOY, cards=[path])


def after(game, *choices):
    """Each choice is made on a clone of the state before it."""
    state = game.start(0)
    for choice in choices:
        state = state.clone()
        state.choose(choice)
    return state


def trail(state):
    return state.view("p1")["variables"]["trail"]


def test_a_clone_has_spent_what_can_be_done_once_a_turn(game):
    assert trail(after(game, "cast Spend", "cast Spend")) == [7]


def test_a_clone_taken_inside_a_replacement_does_not_apply_it_again(game):
    state = after(game, "cast Earn", "yes")
    assert "done" in state.decision.choices
    assert state.view("p1")["seats"]["p1"]["variables"]["coins"] == 2


def test_a_clone_reads_a_departed_card_as_it_last_was(game):
    assert trail(after(game, "cast Sweep", "yes")) == [3]


def test_what_is_seen_by_its_owner_is_in_no_other_view(game):
    state = after(game, "cast Scheme")
    mine, theirs = (state.view(seat)["seats"]["p1"] for seat in ("p1", "p2"))
    assert mine["variables"]["plan"] == 41
    assert mine["zones"]["field"][0]["counters"] == {"charge": 42, "fuel": 3}
    assert "plan" not in theirs["variables"]
    assert theirs["zones"]["field"][0]["counters"] == {"fuel": 3}


def test_a_resample_owes_nothing_to_the_true_order(game):
    def deck(state):
        return [state.value("deck_at", place) for place in (1, 2, 3)]

    orders = [["Small", "Middling", "Large"], ["Large", "Small", "Middling"]]
    states = [game.start(0, outcomes=talespin.Outcomes(shuffles=[each])) for each in orders]
    assert [deck(state) for state in states] == orders
    one, other = ([deck(state.resample("p1", seed)) for seed in range(6)] for state in states)
    assert one == other


def test_the_limit_on_steps_starts_afresh_at_each_decision(game):
    state = game.start(0, log=False)
    for _ in range(8):
        state.choose("cast Toil")
    assert len(trail(state)) == 8


def test_numbers_are_limited_below_zero_too(game):
    with pytest.raises(talespin.ScriptError, match="number is past the limit"):
        after(game, "cast Sink")
