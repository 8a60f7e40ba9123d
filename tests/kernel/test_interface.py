"""The kernel's interface: what other code may use of a state."""

import pytest

import talespin
from talespin.kernel import api
from talespin.kernel.observer import Observer


@pytest.fixture
def state(tmp_path):
    script = tmp_path / "toy.tale"
    script.write_text("""
ruleset toy:
  players 2
zone hand of each seat: seen by owner
variable coins of each seat: Number within 0..5 = 1
variable plan of each seat: Number = 7, seen by owner
kind Thing
card "Key" is Thing
phase main:
  move first(box) to p2.hand
  shuffle p2.hand
  ask who "Go?":
    go:
      let face = roll 6
      say "Rolled {face}."
  ask who "Again?":
    go: nothing
""")
    return talespin.load(script).start(seed=1)


def test_a_stored_value_is_clamped_and_the_seat_none_stores_nothing(state):
    api.set_variable(state, "coins", 9, of=1)
    api.set_variable(state, "coins", 3, of=0)
    assert [api.variable(state, "coins", seat) for seat in (0, 1, 2)] == [1, 5, 1]


def test_reading_a_secret_raises_in_a_seats_copy_and_in_its_clones(state):
    (key,) = api.cards_in(state, state.program.zone_named["p2.hand"])
    assert api.Card(api.seen_by(state, 2), key).face.name == "Key"
    for seen in (api.seen_by(state, 1), api.seen_by(state, 1).clone()):
        assert api.variable(seen, "plan", 1) == 7
        with pytest.raises(api.Hidden):
            api.variable(seen, "plan", 2)
        with pytest.raises(api.Hidden):
            _ = api.Card(seen, key).face


def test_a_step_takes_given_outcomes_and_tells_its_observer(state):
    class Reader(Observer):
        def logged(self, now):
            told.append(next(api.log_lines(now)))

    told, before = [], api.fingerprint(state)
    after = api.step(state, "go", talespin.Outcomes(rolls=[4]), Reader())
    assert told == list(api.log_lines(after, since=state)) == ["Rolled 4."]
    assert after.outcomes.rolls == (4,)
    assert (api.fingerprint(state), state.decision.prompt) == (before, "Go?")
