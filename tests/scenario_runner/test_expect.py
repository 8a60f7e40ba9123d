"""Every key of `expect`, holding and not holding."""

import pytest

GIVEN = (
    "{pile: [Ant, Bee], heap: [Ant, Bee], mood: cross, lit: true, favourite: Cat, wanted: [Ant],"
    " p1: {hand: [Bee, Ant], row: [{card: Cat, wear: 2}, (Ant)], points: 2},"
    " p2: {hand: [Cat], row: [(Bee)]}}"
)
CHOICES = "lay Ant, lay Bee, turn Ant, turn Bee, throw, grab, mix, truce, jam"

# What holds, what does not, and how the failure shows the actual value.
CASES = [
    ("asks: p1", "asks: p2", "p1"),
    ("turn: p1", "turn: p2", "p1"),
    ("phase: second", "phase: first", "second"),
    ("over: no", "over: true", "false"),
    ("winner: nobody", "winner: p1", "none"),
    ("winners: []", "winners: [p1]", "[]"),
    ("scores: {p1: 2, p2: 0}", "scores: {p1: 3}", "2"),
    ("log: [p1 begins]", "log: [p2 begins]", "no such line"),
    ("pile: [Ant, Bee]", "pile: [Bee, Ant]", "[Ant, Bee]"),
    ("heap: [Bee, Ant]", "heap: [Bee, Ant, Ant]", "[Ant, Bee]"),
    ("mood: cross", "mood: calm", "cross"),
    ("lit: true", "lit: false", "true"),
    ("favourite: Cat", "favourite: none", "Cat"),
    ("wanted: [Ant]", "wanted: []", "[Ant]"),
    ("pile_size: 2", "pile_size: 1", "2"),
    ("p1: {points: 2}", "p1: {points: 0}", "2"),
    ("p1: {doubled: 4}", "p1: {doubled: 2}", "4"),
    ("p1: {hand: [Ant, Bee]}", "p1: {hand: [Ant]}", "[Bee, Ant]"),
    ("p2: {hand: Cat}", "p2: {hand: []}", "[Cat]"),
    ("p1: {row: [Cat, (Ant)]}", "p1: {row: [Cat, Ant]}", "[Cat, (Ant)]"),
    (
        "p1: {row: [{card: Cat, wear: 2}, (Ant)]}",
        "p1: {row: [{card: Cat, wear: 1}, (Ant)]}",
        "[Cat wear=2, (Ant)]",
    ),
    ("seen_by: {p1: {p2: {hand: [unseen]}}}", "seen_by: {p1: {p2: {hand: [Cat]}}}", "[unseen]"),
    ("seen_by: {p2: {p2: {row: [(Bee)]}}}", "seen_by: {p2: {p2: {row: [(unseen)]}}}", "[(Bee)]"),
    ("seen_by: {p1: {pile: [unseen, unseen]}}", "seen_by: {p1: {pile: []}}", "[unseen, unseen]"),
    (f"choices: [{CHOICES}]", "choices: [throw]", "turn p2.row.1"),
    (f"choices: [{CHOICES}, turn p1.row.2]", f"choices: [{CHOICES}, lay Cat]", "lay Bee"),
    ("offers: [mix, turn p2.row.1]", "offers: [mix, lay Cat]", "mix"),
    ("not_offers: [lay Cat]", "not_offers: [lay Cat, mix]", "mix"),
]


@pytest.mark.parametrize(("holds", "fails", "actual"), CASES, ids=[case[0][:30] for case in CASES])
def test_key(play, holds, fails, actual):
    result = play(GIVEN, f"expect: {{{holds}}}", f"expect: {{{fails}}}")
    (fault,) = result.faults
    assert (fault.path.endswith("s.yaml"), fault.line) == (True, 6)
    assert fault.message.endswith("is not as expected")
    expected, shown = fault.notes
    assert expected.startswith("expected: ")
    assert actual in shown.removeprefix("actual:   ")


def test_every_difference_in_a_step_is_reported(play):
    result = play(GIVEN, "expect: {asks: p2, lit: true, p1: {points: 9, hand: []}}")
    assert [fault.message.split()[0] for fault in result.faults] == [
        "`asks`",
        "`p1.points`",
        "`p1.hand`",
    ]


def test_a_finished_game_asks_nobody_and_offers_nothing(play):
    ending = "expect: {over: true, winner: p1, winners: [p1], asks: nobody, choices: []}"
    assert play("{rolls: [3]}", "p1: throw", ending).passed
    assert not play("{rolls: [3]}", "p1: throw", "expect: {offers: [mix]}").passed


def test_a_shared_win_has_winners_in_any_order_but_no_one_winner(play):
    assert play("{}", "p1: truce", "expect: {winners: [p2, p1]}").passed
    assert not play("{}", "p1: truce", "expect: {winner: p1}").passed


def test_each_seat_has_its_own_log(play):
    told = "expect: {seen_by: {p1: {log: [lays Ant]}, p2: {log: [lays a card]}}}"
    result = play(GIVEN, "p1: lay Ant", told, "expect: {seen_by: {p2: {log: [lays Ant]}}}")
    assert [fault.line for fault in result.faults] == [7]


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ("{}", "checks nothing"),
        ("{choises: []}", "did you mean `choices`?"),
        ("{p1: {hnad: []}}", "did you mean `hand`?"),
        ("{p3: {hand: []}}", "cannot have `p3`"),
        ("{asks: p7}", "p7"),
        ("{over: perhaps}", "must be true or false"),
        ("{p1: {points: many}}", "must be a whole number"),
        ("{mood: happy}", "`happy` is not a Mood"),
        ("{pile: [Bea]}", "there is no card `Bea`"),
        ("{pile: [unseen]}", "there is no card `unseen`"),
        ("{choices: {lay: Ant}}", "must be a list"),
        ("{seen_by: {p1: {mood: calm}}}", "cannot have `mood`"),
        ("{p1: {row: [{wear: 1}]}}", "say which card"),
    ],
)
def test_a_faulty_expect_is_an_error_at_its_line(play, expect, message):
    (fault,) = play(GIVEN, f"expect: {expect}").faults
    assert message in fault.message
    assert fault.line == 5
