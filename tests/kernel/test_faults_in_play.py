"""A script that goes wrong in play ends in an error that names its cards and lines."""

import pytest

import talespin
from support import ROOT

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
PREAMBLE = """
amend action set_up:
  for card in box where it is Spell: move card to p1.hand
  for card in box where it is Unit: move card to p1.field
"""

# Each: the cards, what the message says, and what the traceback must name.
ENDLESS = "this never ends"
FAULTS = {
    "while": ('card "X" is Spell:\n  use:\n    while true: nothing', ENDLESS, ['card "X"']),
    "repeat": ('card "X" is Spell:\n  use:\n    repeat 999999999: gain 1', ENDLESS, ['card "X"']),
    "recursion": (
        'action again: again\ncard "X" is Spell:\n  use: again',
        ENDLESS,
        ["action again", 'card "X"'],
    ),
    "branching recursion": (
        "action fork(n: Number):\n  if n > 0:\n    fork n - 1\n    fork n - 1\n"
        'card "X" is Spell:\n  use: fork 60',
        ENDLESS,
        ["action fork", 'card "X"'],
    ),
    "branching values": (
        "value fib(n: Number) -> Number: if n < 2 then n else fib(n - 1) + fib(n - 2)\n"
        'card "X" is Spell:\n  use: mark fib(80)',
        ENDLESS,
        ["value fib"],
    ),
    "two triggers": (
        'card "A" is Unit:\n  after gain: mark 1\ncard "B" is Unit:\n  after mark: gain 1\n'
        'card "X" is Spell:\n  use: gain 1',
        ENDLESS,
        ['card "A", after gain', 'card "B", after mark'],
    ),
    "rule that moves": (
        'after move if destination == bin: move card to bin\ncard "X" is Spell:\n  use: nothing',
        ENDLESS,
        ["rule after move"],
    ),
    "nested lists": (
        'card "X" is Spell:\n  use: mark sum(1..9999, sum(1..9999, sum(1..9999)))',
        ENDLESS,
        ['card "X"'],
    ),
    "squaring": (
        'card "X" is Spell:\n  use:\n    let n = 2\n    repeat 99: set n = n * n',
        "number is past the limit",
        ['card "X"'],
    ),
    "doubling a list": (
        'card "X" is Spell:\n  use:\n    let xs = [1]\n    repeat 99: set xs += xs',
        "list is past the limit",
        ['card "X"'],
    ),
    "doubling text": (
        'card "X" is Spell:\n  use:\n    let t = "a"\n    repeat 99: set t += t',
        "text is past the limit",
        ['card "X"'],
    ),
    "effects": (
        'card "X" is Spell:\n  use:\n    repeat 5000:\n      at end of game: nothing',
        "lasting effects",
        ['card "X"'],
    ),
    "zero": ('card "X" is Spell:\n  use: mark 1 / you.coins', "divides by zero", ['card "X"']),
    "no seat": (
        'card "X" is Spell:\n  use:\n    ask p3:\n      go: nothing',
        "asks `none`",
        ['card "X"'],
    ),
    "no zone": ('card "X" is Spell:\n  use: move this to p3.hand', "no such zone", ['card "X"']),
    "no sides": ('card "X" is Spell:\n  use: roll 0', "cannot have 0 sides", ['card "X"']),
    "fail": ('card "X" is Spell:\n  use: fail "{this} gave up"', "X gave up", ['card "X"']),
}


@pytest.mark.parametrize("name", FAULTS)
def test_fault(write, name):
    script, message, named = FAULTS[name]
    path = write("faulty.tale", PREAMBLE + script)
    state = talespin.load(TOY, cards=[path]).start(0, log=False)
    with pytest.raises(talespin.ScriptError) as raised:
        state.choose("cast X")
    (fault,) = raised.value.diagnostics
    assert message in fault.message
    assert all(title in "\n".join(fault.notes) for title in named)
    assert fault.path in (str(path), str(TOY))
    with pytest.raises(talespin.IllegalChoice, match="has stopped"):
        state.choose("done")


def test_the_traceback_has_the_line_and_the_paused_callers(write):
    script = 'card "X" is Spell:\n  use:\n    may:\n      gain 0\n      mark 1 % you.coins'
    path = write("faulty.tale", PREAMBLE + script)
    state = talespin.load(TOY, cards=[path]).start(0)
    state.choose("cast X")
    with pytest.raises(talespin.ScriptError) as raised:
        state.choose("yes")
    (fault,) = raised.value.diagnostics
    assert (fault.line, fault.column, fault.excerpt) == (8, 7, "      mark 1 % you.coins")
    assert [note.rpartition(", ")[0] for note in fault.notes] == [
        'in card "X", use',
        "in action cast",
        "in phase main",
    ]


def test_recursion_through_decisions_is_limited(write):
    script = 'action dive:\n  may: dive\ncard "X" is Spell:\n  use: dive'
    state = talespin.load(TOY, cards=[write("deep.tale", PREAMBLE + script)]).start(0, log=False)
    state.choose("cast X")
    with pytest.raises(talespin.ScriptError, match="limit on depth"):
        for _ in range(5_000):
            state.choose("yes")
