"""Past each limit on scripts there is a refusal that names it, and below it work grows in line."""

import sys

import pytest

import talespin
from support import ROOT
from talespin import limits
from talespin.errors import Diagnostic, did_you_mean

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
USE = 'card "X" is Spell:\n  use:\n'
NESTED = f"nested past the limit of {limits.NESTING} levels"
NUMBER = f"past the limit of {limits.NUMBER:,}"


def times(count, piece):
    """`@` counts from 0, and `$` from 1."""
    return "".join(piece.replace("@", str(n)).replace("$", str(n + 1)) for n in range(count))


def stairs(count, head):
    return USE + "".join(f"{' ' * (n + 3)}{head}\n" for n in range(count)) + " " * 999 + "gain 1"


def load(write, script):
    return talespin.load(TOY, cards=[write("big.tale", script)])


def refusal(write, script):
    with pytest.raises(talespin.ScriptError) as raised:
        load(write, script)
    assert all(each.path.endswith("big.tale") for each in raised.value.diagnostics)
    return raised.value


# What follows a runaway is never read, so the stray `?` at its end is not reported.
PAST = {
    "blocks": (stairs(101, "if true:"), NESTED),
    "blocks on a line": (USE + "    " + "if true: " * 3_000 + "?", NESTED),
    "else if": (USE + "    if true: gain 1\n" + "    else if true: gain 1\n" * 102 + " ?", NESTED),
    "brackets": ("value v: " + "(" * 3_000 + "?", NESTED),
    "calls": ("value v: " + "abs(" * 101 + "1" + ")" * 101, NESTED),
    "not": ("value v: " + "not " * 3_000 + "?", NESTED),
    "sum": ("value v: 1" + " + 1" * 200 + "?", NESTED),
    "dots": ("value v: you" + ".hand" * 200 + "?", NESTED),
    "filters": ("value v: bin" + " where true" * 200 + "?", NESTED),
    "gap": (USE + '    say "{you' + ".hand" * 3_000 + '}"', NESTED),
    "constant": ("option o = " + "-" * 200 + "1", NESTED),
    "own default": ("value f(n: Number = f()) -> Number: n\nvalue g: f()", NESTED),
    "waiting values": (times(300, "value v@: v$\n") + "value v300: 1", "say what they give"),
    "loops": (stairs(16, "repeat 1:"), "limit of 15 nested loops"),
    "digits": ("option o = " + "9" * 5_000, NUMBER),
    "squared options": ("option o0 = 2\n" + times(9, "option o$ = o@ * o@\n"), NUMBER),
    "text": (f'option o = "{"a" * 100_001}"', "limit of 100,000 characters"),
    "file": ("#" * limits.SCRIPT_LENGTH + "\n", "limit of 4,194,304 characters"),
    "copies": ('card "X" is Spell: copies = 1001', f"from 0 to {limits.COPIES}"),
    "cards": (times(101, 'card "C@" is Spell: copies = 1000\n'), "limit of 100,000 cards"),
    "card lines": ('card "X" is Unit:\n' + "  forbid cast\n" * 501, "limit of 500 abilities"),
    "fields": (times(501, "field f@: Flag\n"), "limit of 500 `field` declarations"),
    "seats": (times(33, "seat s@\n"), "limit of 32 `seat` declarations"),
    "parameters": (f"value v({times(101, 'p@: Flag, ')}): 1", "limit of 100 parameters"),
    "highest number": ("ability a: numbered 1..1001", "within 1..1000"),
    "all numbers": (
        'ability a: numbered 1..1000\nkind K: abilities [a]\ncard "X" is K: a '
        + "1..1000, " * 1_000
        + "1: nothing",
        "limit of 1,000,000 numbers",
    ),
    "doubling defaults": (
        "value f0: 1\n"
        + times(40, "value f$(n: Number = f@ + f@) -> Number: n\n")
        + "value g: f40",
        "limit of 100,000 parts",
    ),
}


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(write, name):
    script, words = PAST[name]
    assert all(words in each.message for each in refusal(write, script).diagnostics)


@pytest.mark.parametrize("tail", ["1]", "1, 1, ?"])
def test_a_list_past_its_limit(write, monkeypatch, tail):
    load(write, "")
    monkeypatch.setattr(limits, "LIST_LENGTH", 50)
    assert "limit of 50 items" in str(refusal(write, "value v: [" + "1, " * 50 + tail))


@pytest.mark.parametrize(
    "script",
    [
        stairs(90, "if true:"),
        stairs(15, "repeat 1:"),
        USE
        + "    if false: gain 0\n"
        + "    else if turn_number < 0: gain 0\n" * 90
        + "    else: gain 1",
        USE + "    gain 1" + " + you.coins" * 90,
        USE + "    gain " + "abs(" * 90 + "1" + ")" * 90,
        stairs(15, "repeat 1:").removesuffix("1") + "sum([1], " * 45 + "1" + ")" * 45,
    ],
    ids=["blocks", "loops", "else if", "sum", "calls", "walks in loops"],
)
def test_just_within_a_limit_a_card_plays(write, script):
    deal = "\namend action set_up: move first(box) to p1.hand"
    state = load(write, script + deal).start(0)
    state.choose("cast X")
    assert state.view("p1")["seats"]["p1"]["variables"]["coins"] == 1


@pytest.mark.parametrize(
    "doubling",
    ["    let n = n + n\n" * 60, "    repeat 60: set ns = each(ns, it + it)", "    gain up(1)"],
    ids=["names", "items", "parameters"],
)
def test_a_number_that_doubles_by_adding_is_stopped(write, doubling):
    top = "value up(n: Number) -> Number: up(n - -n)\namend action set_up: cast first(box)\n"
    with pytest.raises(talespin.ScriptError, match=NUMBER):
        load(write, top + USE + "    let n = 1\n    let ns = [1]\n" + doubling).start(0)


@pytest.mark.parametrize(
    ("line", "stop"),
    [
        ("    gain nope@\n", "limit of 20 faults"),
        (f"    gain {'9' * 20}\n", "limit of 20 faults"),
        ('    if this.name == "No @": nothing\n', "limit of 20 warnings"),
    ],
)
def test_reports_stop_at_their_limit(write, monkeypatch, line, stop):
    monkeypatch.setattr(limits, "REPORTED_FAULTS", 20)
    try:
        found = load(write, USE + times(99, line)).warnings
    except talespin.ScriptError as error:
        found = error.diagnostics
    assert len(found) == 21
    assert sum(stop in each.message for each in found) == 1


def test_a_message_does_not_quote_the_whole_of_a_huge_name():
    shown = str(Diagnostic("a.tale", 1, 1, f"there is no name `{'a' * 9_999}` here"))
    assert len(shown) < 1_100
    assert shown.endswith("a` here")


def test_a_hint_is_found_among_thousands_of_names():
    names = [*(f"Card {n}" for n in range(5_000)), "Harbour Tug"]
    assert did_you_mean("harbour tugg", names) == "; did you mean `Harbour Tug`?"


def calls_to_load(write, script):
    """Calls stand in for time, since they are the same on every machine."""
    path, calls, earlier = write("big.tale", script), 0, sys.getprofile()

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        talespin.load(TOY, cards=[path])
    finally:
        sys.setprofile(earlier)
    return calls


GROWING = {
    "cards": lambda n: times(n, 'card "C@" is Spell: use: gain 1\n'),
    "untyped names": lambda n: (
        USE + times(n, "    let a@ = none\n") + times(n, "    set a@ = this\n")
    ),
    "never typed": lambda n: USE + times(n, "    let a@ = none\n"),
    "captured names": lambda n: USE + times(n, "    let a@ = 1\n    at end of turn: gain a@\n"),
    "unused actions": lambda n: times(n, "action a@: nothing\n"),
}


@pytest.mark.parametrize("shape", GROWING)
def test_work_grows_in_line_with_the_script(write, shape):
    load(write, GROWING[shape](1))
    small, middle, large = (calls_to_load(write, GROWING[shape](n)) for n in (5, 30, 55))
    assert large - middle < 1.05 * (middle - small)
