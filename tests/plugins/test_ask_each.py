"""A plugin's `Ask.each`."""

import pytest

import talespin
from talespin.kernel import simultaneous

LAY = """
@hookimpl
def instead_of_act(table):
    return [
        Ask.each(
            Ask(seat, f"{seat}?", Offer("lay", list(seat.hand), then="answer_lay"), Offer("rest"))
            for seat in reversed(table.seats)
        ),
        Say("Done."),
    ]

@hookimpl
def answer_lay(table, seat, answer):
    return [Do("move", answer, table.pile), Say(seat, " lays ", answer, ".")]
"""


def test_the_answers_are_held_and_then_run_in_order(tiny, stacked):
    state = stacked(tiny(LAY))
    assert (state.decision.prompt, simultaneous.waiting(state)) == ("p2?", ["p2", "p1"])
    rested = state.clone()
    rested.choose("rest")
    state.choose("lay Bee")
    assert state.view("p1") == rested.view("p1")
    for each in (state, rested):
        each.choose("lay Cat")
    assert state.log() == ["p2 lays Bee.", "p1 lays Cat.", "Done."]
    assert rested.log() == ["p1 lays Cat.", "Done."]


def test_a_seat_with_no_choice_is_skipped_and_a_card_is_taken_once(tiny, stacked):
    code = LAY.replace(
        'list(seat.hand), then="answer_lay"), Offer("rest")', "{}, then='answer_lay')"
    )
    state = stacked(
        tiny(code.replace("{}", "[] if seat == table.p3 else table.p1.hand"), players=3)
    )
    assert simultaneous.waiting(state) == ["p2", "p1"]
    state = stacked(tiny(code.replace("{}", "[table.deck[0]]")))
    for _ in range(2):
        state.choose("lay deck.1")
    assert state.log() == ["p2 lays Cat.", "The card that p1 chose is no longer there.", "Done."]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("Ask(table.seats, 'Go?', Offer('go'))", "to ask several at once, write `Ask.each("),
        ("Ask.each(table.seats)", "each seat needs an `Ask` of its own"),
        ("Ask.each(Ask(table.p1, 'Go?'))", "must be a list"),
        ("Ask.each([Ask(table.p1, 'Go?')] * 2)", "can ask a seat only once"),
        ("Ask.each(Ask(seat.nme, 'Go?') for seat in table.seats)", "nme"),
    ],
)
def test_a_slip_is_reported_at_its_line(tiny, step, message):
    with pytest.raises(talespin.ScriptError) as raised:
        tiny(f"@hookimpl\ndef before_act(table):\n    return {step}\n").start(1)
    assert "rule.py:4" in str(raised.value)
    assert message in str(raised.value)
