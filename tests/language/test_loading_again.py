"""A game that is loaded again is not compiled again, unless anything about it has changed."""

import pytest

import talespin

CARD = 'card "Kite" is Action:\n  maneuver = {}\n  play: draw 1\n'


def test_the_same_files_give_the_same_program_in_a_game_of_its_own():
    first, second = talespin.load("kuhn"), talespin.load("kuhn")
    first.bots["mine"] = object
    assert first.program is second.program
    assert second.bots == talespin.load("kuhn").bots == {}


def test_an_edited_file_is_read_again(write):
    for maneuver in (3, 4, 3):
        game = talespin.load(cards=[write("kite.tale", CARD.format(maneuver))])
        assert game.start(0).value("strength", "Kite", "p1") == maneuver


def test_other_options_and_players_give_another_game():
    games = [talespin.load(players=n, options={"cargo_goal": n}) for n in (2, 3)]
    assert [(len(x.seats), x.options["cargo_goal"]) for x in games] == [(2, 2), (3, 3)]


def test_an_option_that_only_equals_a_good_one_is_still_refused():
    talespin.load(options={"cargo_goal": 1})
    with pytest.raises(talespin.SetupError, match="cargo_goal"):
        talespin.load(options={"cargo_goal": True})


def test_changing_a_games_options_does_not_reach_the_next_load(write):
    rule = write("liked.tale", 'option liked = ["a"]')
    talespin.load("kuhn", plugins=[rule]).options["liked"].append("b")
    assert talespin.load("kuhn", plugins=[rule]).options["liked"] == ["a"]
