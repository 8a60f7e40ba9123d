"""`ask each` at a shared keyboard, with `why`, the trace, saves and undo."""

import functools

import pytest

import talespin
from support import ROOT, playing
from talespin import explain
from talespin.kernel.tracing import Tracer
from talespin.language import compiler
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session

KERNEL = ROOT / "tests" / "scenarios" / "kernel"
PLAY = ("play", "goofspiel", "--seats", "human,human", "--seed", 1)
PICKY = """
card "Big Ones" is Spell:
  use:
    ask each seat in [p1, p2]:
      show card in seat.hand where it.size > seat.coins: reveal card
"""


@pytest.fixture
def toy(write):
    """The traced toy game, and a function that starts it from a position."""
    cards = [KERNEL / "simultaneous.tale", write("picky.tale", PICKY)]
    with compiler.observed_by(Tracer()):
        game = talespin.load(KERNEL / "toy.tale", 3, cards=cards)
    return game, functools.partial(playing.position, game)


def said(game, state, card):
    return "\n".join(reason.text for _, reason in explain.why(game, state, card).outline())


def test_the_next_person_sees_the_same_whatever_the_first_chose(run, typing):
    def second_screen(bid):
        typing("", bid, "", "", "show", "log", "why five", "show p1.hand")
        first, second = run(*PLAY).out.split("pass the keyboard.")
        assert f"p1> {bid}" in first
        assert "Nobody sees your choice until all have chosen." in second
        assert "── Turn 1 ──" in second  # and not "p1's turn"
        return second

    assert second_screen("bid two") == second_screen("bid nine")


def test_no_view_or_trace_depends_on_a_held_answer(toy):
    _, start = toy
    seen = []
    for choice in ("aye", "nay", "bribe 5"):
        state = start("p1: {hand: [Poll], field: [Whip]}", "cast Poll", choice)
        seen.append([state.log(), *map(state.view, ("p1", "p2", "p3"))])
    assert seen[0] == seen[1] == seen[2]
    assert any("denies p2 `nay`" in line for line in seen[0][0])


def test_why_knows_the_seat_by_its_name(toy):
    game, start = toy
    hands = "p1: {hand: [Big Ones, Gold]}\np2: {hand: [Gold, Lead], coins: 2}"
    answer = said(game, start(hands, "cast Big Ones", "show Gold"), "Lead")
    assert "You cannot choose Lead now." in answer
    assert "Your coins: 2" in answer


def test_why_names_the_seat_that_has_no_choice(toy):
    game, start = toy
    answer = said(game, start("p1: {hand: [Tithe], field: [Gold]}"), "Tithe")
    assert "Every seat asked needs a choice, and p2 has none." in answer


def test_a_held_answer_is_saved_and_only_a_finished_ask_counts_as_revealed(tmp_path):
    options = (("prize_order", "ascending"), ("secret_bids", "true"))
    session = Session.start(Table(Setup("goofspiel", 3, options=options), ("human",) * 3, seed=1))
    session.save_to(tmp_path / "game.json")
    for choice in ("bid Nine", "bid Two"):
        session.choose(choice)
    assert session.undo("p2").revealed == ()
    session = Session.resume(tmp_path / "game.json")
    for choice in ("bid Four", "bid Five"):
        session.choose(choice)
    assert session.state.log()[1:4] == ["p1 bids Nine.", "p2 bids Four.", "p3 bids Five."]
    assert "the other seats' choices" in session.undo("p3").revealed
    assert session.undo("p1").revealed == ()
