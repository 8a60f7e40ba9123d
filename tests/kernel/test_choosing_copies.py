"""Copies are separate choices by what the seat can see, and by nothing else."""

import talespin

GAME = """
    ruleset pens:
      players 2
    field size: Number
    counter fuel
    kind Unit: fields [size], stays in play
    zone pen: public, in play
    card "Goat" is Unit: size = 2, copies = 2
    card "Hen" is Unit: size = 1
    value bulk(card: Card), shown: card.size
    amend action set_up:
      for card in box: move card to pen
    phase main:
      {opening}
      ask p2:
        weigh card in pen: say "Weighed {{card.fuel}}."
      ask p1:
        done: nothing
"""


def start(write, opening, rules="", seed=1):
    path = write("pens.tale", GAME.format(opening=opening) + "    " + rules)
    return talespin.load(path).start(seed)


def test_copies_with_different_shown_values_are_two_choices(write):
    state = start(write, "nothing", "modify bulk if card == first(pen): value + 3\n")
    assert state.decision.choices == ("weigh pen.1", "weigh pen.2", "weigh Hen")


def test_a_place_in_a_choice_is_that_place_in_the_view(write):
    state = start(write, "set pen[2].fuel = 4")
    goats = state.view("p2")["zones"]["pen"][:2]
    assert [each.get("counters") for each in goats] == [None, {"fuel": 4}]
    state.choose("weigh pen.2")
    assert state.log()[-1] == "Weighed 4."


def test_the_choices_do_not_tell_which_card_an_effect_names_in_secret(write):
    opening = "let doomed = random pen\n      at end of turn: move doomed to box"
    states = [start(write, opening, seed=seed) for seed in range(6)]
    assert len({state.decision.choices for state in states}) == 1
    for state in states:
        state.choose("weigh Hen")
        state.choose("done")
    assert len({str(state.view("p1")["zones"]["pen"]) for state in states}) == 2


def test_the_choices_do_not_tell_whether_a_hidden_variable_differs(write):
    rules = "variable cursed of each card: Flag, hidden\n"
    for opening in ("nothing", "set pen[1].cursed = true"):
        state = start(write, opening, rules)
        assert state.decision.choices == ("weigh pen.1", "weigh pen.2", "weigh Hen")


def test_nor_do_they_in_a_hand(write):
    rules = "variable cursed of each card: Flag, hidden\n    zone bag of each seat: seen by owner\n"
    opening = """for card in pen: move card to p2.bag
      set p2.bag[1].cursed = true
      ask p2:
        drop card in p2.bag: nothing"""
    assert start(write, opening, rules).decision.choices == ("drop Goat", "drop Hen")


def test_a_counter_that_is_back_at_0_tells_nothing_apart(write):
    state = start(write, "set pen[1].fuel = 0")
    assert state.decision.choices == ("weigh Goat", "weigh Hen")
