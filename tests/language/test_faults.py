"""What stops a game, and what does not. Each test runs on optimised and on plain code."""

import pytest

import talespin

GROWTH = {
    "set": "repeat 99: set x += x",
    "let": "repeat 99:\n  let twice = x + x\n  set x = twice",
    "subtraction": "repeat 99:\n  let twice = 0 - x - x\n  set x = twice",
    "local": "let n = 1\nrepeat 99:\n  let twice = n + n\n  set n = twice",
    "sum": "repeat 99:\n  let twice = sum([x, x])\n  set x = twice",
    "sum of items": "repeat 99:\n  let twice = sum(1..2, x)\n  set x = twice",
    "value": "repeat 99: set x = twice(x)",
    "modifier": "repeat 99: set x = boosted(x)",
    "argument": "repeat 99: store x + x",
    "list": "let xs = [1]\nrepeat 99: set xs = each(xs, it + it)",
    "counter": "let card = first(deck)\nrepeat 99:\n  let more = card.fuel + card.fuel + 1\n"
    "  set card.fuel = more",
    "only compared": "set x = 999999999999999\nif x + x > 0: nothing",
}
HELPERS = """
value twice(n: Number): n + n
value boosted(n: Number): n
modify boosted: value + n
action store(n: Number): set x = n
"""


def fault(game):
    with pytest.raises(talespin.ScriptError) as raised:
        game.start(1, log=True)
    return raised.value.diagnostics[0]


@pytest.mark.parametrize("route", GROWTH)
def test_a_number_past_the_limit_is_an_error_at_the_line_that_adds(small_game, route):
    error = fault(small_game(HELPERS, GROWTH[route]))
    assert "number is past the limit" in error.message
    assert any(sign in error.excerpt for sign in (" + ", "+=", " - ", "sum("))


@pytest.mark.parametrize(
    "lines",
    [
        "if 10 / zero > 1 and bonus: nothing",
        "if 10 / zero > 1 or not bonus: nothing",
        "let unused = 10 / zero",
        "set x = 0 * (10 / zero)",
        "set x = ignore(10 / zero)",
        "if 10 / zero > 1: nothing",
        "set x = count([10 / zero])",
        "set x = if 10 / zero > 1 then 2 else 2",
    ],
)
def test_a_fault_stops_the_game_though_its_answer_is_not_needed(small_game, lines):
    game = small_game("option bonus = false\nvalue ignore(n: Number): 2", lines)
    assert "zero" in fault(game).message


@pytest.mark.parametrize(
    ("body", "is_possible"),
    [
        ("if zero == 0: return\n    let share = 10 / zero\n    pay share", True),
        ("if zero == 0: return\n    pay 10 / zero", True),
        ("set zero = 10\n    pay 10 / zero", True),
        ("if zero == 0: return\n    ask you:\n      n n in 1..(4 / zero): nothing", True),
        ("if x == 1: return\n    pay sum(1..200000)", True),
        ("if x == 1: return\n    pay endless(1)", True),
        ("if zero == 0: return\n    pay 10 / zero\n    pay 5", False),
        ("let cost = 2 * x\n    pay cost", False),
        ("let paid = pay 2", False),
        ("set zero = pay 2", False),
    ],
)
def test_asking_what_is_possible_never_stops_the_game(small_game, body, is_possible):
    declared = (
        f'value endless(n: Number) -> Number: endless(n + 1)\namend card "A":\n  use:\n    {body}'
    )
    lines = "ask p1:\n  cast c in first(deck, 1) where can(use, it): run use of c\n  wait: nothing"
    state = small_game(declared, lines).start(1)
    assert len(state.decision.choices) == 1 + is_possible
    state.choose(state.decision.choices[0])
    assert [str(choice) for choice in state.decision.choices] == ["done"]


def test_may_is_offered_though_its_test_would_fail(small_game):
    state = small_game("", "may:\n  if zero == 0: return\n  pay 10 / zero").start(1)
    assert [str(choice) for choice in state.decision.choices] == ["yes", "no"]


def test_a_fault_that_the_test_passed_over_stops_the_play(small_game):
    state = small_game("", "may: pay 10 / zero").start(1)
    with pytest.raises(talespin.ScriptError, match="zero"):
        state.choose("yes")


@pytest.mark.parametrize(
    ("declared", "target"),
    [
        ("variable gold of each seat: Number", "first(deck).controller.gold"),
        ("variable gold of each seat: Number", "p4.gold"),
        ("variable gold of each card: Number", "first(bin).gold"),
        ("", "first(bin).fuel"),
    ],
)
def test_a_write_to_none_is_dropped(small_game, declared, target):
    state = small_game(declared, f"set {target} += 5\nset x = {target}").start(1)
    assert state.view("p1")["variables"]["x"] == 0
