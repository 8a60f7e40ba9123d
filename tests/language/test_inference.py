import pytest

import talespin
from support import ROOT

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"


def test_a_name_that_starts_empty_has_its_type_before_the_line_that_fills_it(write):
    ruleset = write(
        "tally.tale",
        """
        ruleset tally: players 1
        field rank: Number
        kind Plain: fields [rank]
        card "Two" is Plain: rank = 2, copies = 2
        card "Nine" is Plain: rank = 9
        card "Five" is Plain: rank = 5
        counter marks
        counter marks
        phase tally:
          let seen = []
          let highest = none
          for card in box:
            if highest == none or card.rank > highest.rank: set highest = card
            if not any(seen, it.rank == card.rank): set seen += [card]
          say "{highest} of {seen}"
          win who
        """,
    )
    assert talespin.load(ruleset).start(seed=1).log()[0] == "Nine of Two, Nine and Five"


def test_what_comes_of_an_empty_list_serves_as_any_type(write):
    amounts = ["count([].size)", "sum([none].size)", "count(first([]))", "first([]) + 1"]
    amounts += ["count([2] + [][1])", "count(if true then [] else first([]))"]
    script = "amend action set_up:\n" + "".join(f"  mark {amount}\n" for amount in amounts)
    state = talespin.load(TOY, cards=[write("empty.tale", script)]).start(0)
    assert state.view("p1")["variables"]["trail"] == [0, 0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("value v: first([])", "say what `v` gives"),
        ("value v: [first([]), [1]]", "cannot hold lists"),
        ("action a: set first([]) = 1", "cannot be set"),
    ],
)
def test_an_empty_list_cannot_hide_a_type(write, script, words):
    with pytest.raises(talespin.ScriptError, match=words):
        talespin.load(TOY, cards=[write("empty.tale", script)])
