"""However a script spends time or memory in play, a limit stops it and names its lines."""

import itertools
import sys
import time

import pytest

import talespin
from support import ROOT
from talespin import limits

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
DEAL = "amend action set_up:\n  for card in box: move card to p1.hand\n"
LONG_TEXT = ['let t = "aaaaaa"', "repeat 14: set t += t"]
HUGE_NUMBER = ["let n = 999999999999999", "repeat 9999: set n += 999999999999999"]
TEXT = f"text is past the limit of {limits.TEXT_LENGTH:,}"
STEPS = f"limit of {limits.STEPS:,} steps"
NUMBER = f"number is past the limit of {limits.NUMBER:,}"


def cast(write, lines, top=""):
    card = 'card "X" is Spell:\n  use:\n' + "".join(f"    {line}\n" for line in lines)
    state = talespin.load(TOY, cards=[write("x.tale", DEAL + top + card)]).start(0)
    state.choose("cast X")
    return state


def fault_of(write, lines, top=""):
    with pytest.raises(talespin.ScriptError) as raised:
        cast(write, lines, top)
    (fault,) = raised.value.diagnostics
    assert fault.path.endswith("x.tale")
    return str(fault)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([*LONG_TEXT, 'say "{t}{t}"'], TEXT),
        ([*LONG_TEXT, "let ts = [t, t]", 'say "{ts}"'], TEXT),
        ([*LONG_TEXT, 'while true: say "{t}"'], STEPS),
        ([*LONG_TEXT, 'mark count(each(1..9999, t + "x"))'], STEPS),
        (["let ns = 1..99999", "mark count(each(ns, reversed(ns)))"], STEPS),
        ([*HUGE_NUMBER, "repeat n: nothing"], NUMBER),
        ([*HUGE_NUMBER, "move this to bin at n"], NUMBER),
        (["let ns = [2, 2]", "repeat 99: set ns = each(ns, sum(ns))"], NUMBER),
        (["ask you:", "  a n in 1..9: nothing", "  b n in 1..99999: nothing"], "100,000 choices"),
    ],
)
def test_a_limit_names_the_card(write, lines, message):
    fault = fault_of(write, lines)
    assert message in fault
    assert 'in card "X", use' in fault


@pytest.mark.parametrize(
    "line",
    [
        "while 0 not in ns: nothing",
        "for n in ns: let found = n in ns",
        "for n in ns: if n not in ns: may: nothing",
        "let found = ns where it in ns",
        "let found = ns where ns == ns",
    ],
)
def test_slow_steps_meet_the_clock(write, monkeypatch, line):
    monkeypatch.setattr(time, "thread_time", itertools.count(0, 0.25).__next__)
    assert f"limit of {limits.SECONDS} seconds" in fault_of(write, ["let ns = 1..5000", line])


def test_turns_with_no_decision_name_the_phases(write, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 5_000)
    assert "in phase main" in fault_of(write, ["nothing"], "amend phase main: nothing\n")


def test_an_endless_check_names_its_line(write):
    assert "x.tale:4" in fault_of(write, ["nothing"], "check spin:\n  while true: nothing\n")


def test_a_small_rule_that_reads_itself_is_named(write):
    assert "rule modify title" in fault_of(write, ["nothing"], "modify title: title(who)\n")


def test_deep_asks_with_many_arms_play(write):
    arms = ["ask you:", *(f" a{n}: nothing" for n in range(11)), " on:"]
    lines = ["  " * depth + line for depth in range(30) for line in arms]
    state = cast(write, [*lines, "  " * 30 + "gain 7"])
    for _ in range(30):
        state.choose("on")
    assert state.view("p1")["seats"]["p1"]["variables"]["coins"] == 7


def test_a_body_with_many_names_keeps_them_over_a_pause(write):
    names = [f"n{n}" for n in range(60)]
    lines = [f"let {name} = roll 1" for name in names]
    state = cast(write, [*lines, "may: nothing", f"gain {'+'.join(names)} - 55"])
    for each in (state.clone(), state):
        each.choose("yes")
        assert each.view("p1")["seats"]["p1"]["variables"]["coins"] == 5


def test_modifiers_that_read_each_other_are_both_named(write):
    top = "value luck: 1\nmodify luck: value + power\nmodify power: value + luck\n"
    fault = fault_of(write, ["gain luck"], top)
    assert "rule modify luck" in fault
    assert "rule modify power" in fault


def test_endless_recursion_is_reported_alike_from_any_depth(write):
    top = "value luck: 1\nmodify luck: value + power\nmodify power: value + luck\n"

    def fault_at(depth):
        return fault_at(depth - 1) if depth else fault_of(write, ["gain luck"], top)

    assert len({fault_at(depth) for depth in range(6)}) == 1


def _chain_of_rules():
    calls = ["shuffle bin", "skip_turn", 'tally "a"', "roll 1", "flip first(box)"]
    pairs = itertools.pairwise(calls)
    return "".join(f"after {one.split()[0]}:\n" + f"  {other}\n" * 29 for one, other in pairs)


def _chain_of_cards():
    twice = 'can(use, named("C{0}")) and can(use, named("C{0}"))'
    cards = (f'card "C{n}" is Spell:\n  use if {twice.format(n + 1)}: nothing\n' for n in range(17))
    return "".join(cards) + 'card "C17" is Spell:\n  use: nothing\n'


SWITCHED_ON_BY_OTHERS = """
card "C" is Spell:
  copies = 17
  use: nothing
value earlier(card: Card): p1.hand[card.place - 1]
modify switched_on if card.place > 1: can(use, card.earlier) and can(use, card.earlier)
"""


@pytest.mark.parametrize(
    ("line", "top"),
    [
        ("shuffle bin", _chain_of_rules()),
        ("nothing", _chain_of_cards()),
        ("nothing", SWITCHED_ON_BY_OTHERS),
    ],
    ids=["rules", "can", "switched_on"],
)
def test_calls_that_multiply_by_way_of_the_kernel_are_charged(write, monkeypatch, line, top):
    monkeypatch.setattr(limits, "STEPS", 1_000)
    assert "limit of 1,000 steps" in fault_of(write, [line], top)


@pytest.mark.parametrize("items", ["[1, 2, 3]", "few"])
def test_searching_a_list_that_is_written_out_is_not_charged(write, monkeypatch, items):
    monkeypatch.setattr(limits, "STEPS", 1_000)
    state = cast(write, [f"gain count(1..5000 where it in {items})"], "value few: [1, 2, 3]\n")
    assert state.view("p1")["seats"]["p1"]["variables"]["coins"] == 3


def test_a_fault_in_a_value_is_named_however_deep_the_lists_around_it(write):
    total = "sum([1], " * 20 + "share(it - 1)" + ")" * 20
    fault = fault_of(write, [f"mark {total}"], "value share(n: Number): 6 / n\n")
    assert "in value share" in fault


def test_an_ordinary_game_leaves_the_limit_on_depth_alone(write, monkeypatch):
    """Every thread shares it."""
    monkeypatch.delattr(sys, "setrecursionlimit")
    assert cast(write, ["mark 1"]).view("p1")["variables"]["trail"] == [1]
