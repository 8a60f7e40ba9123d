"""A script that pauses anywhere goes on just as the same program written in Python does."""

import itertools
import random

import pytest

import talespin
from support import ROOT
from talespin.language.passes import continuations

TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"


def block(chooser, names, depth, in_loop):
    """Pairs of lines, in script and in Python."""
    lines = []
    for _ in range(chooser.randint(1, 3)):
        name, number = f"n{next(names)}", chooser.randint(1, 3)
        kind = chooser.choice(["for", "while", "may", "may", "if"] if depth < 4 else ["set"])
        lines.append((f"set total = (total * 3 + {number}) % 97", f"total = (total*3+{number})%97"))
        if kind == "set":
            continue
        inner = block(chooser, names, depth + 1, in_loop or kind in ("for", "while"))
        if kind == "for":
            lines.append((f"for {name} in 1..{number}:", f"for {name} in range(1, {number} + 1):"))
            inner.append((f"mark {name}", f"mark({name})"))
        elif kind == "while":
            lines.append((f"let {name} = 0", f"{name} = 0"))
            more = f"count(1..3 where it > {name}) > {3 - number}"
            lines.append((f"while {more}:", f"while {name} < {number}:"))
            inner.insert(0, (f"set {name} += 1", f"{name} += 1"))
        else:
            lines.append(("may:", "if may():") if kind == "may" else ("if total > 48:",) * 2)
            if chooser.random() < 0.5:
                ways_out = ["break", "continue"] * 4 * in_loop
                inner.append((chooser.choice([*ways_out, "return", "mark(0)"]),) * 2)
        lines += [("  " + script, "  " + python) for script, python in inner]
        lines.append(("mark total", "mark(total)"))
    return lines


def in_python(lines, seed):
    trail, chooser = [], random.Random(seed)
    names = {"mark": trail.append, "may": lambda: chooser.random() < 0.6}
    exec("def use():\n total = 0\n" + "".join(f" {line}\n" for _, line in lines), names)
    names["use"]()
    return trail


def in_script(game, card, seed):
    state, chooser = game.start(0), random.Random(seed)
    state.choose(f"cast X{card}")
    while "yes" in state.decision.choices:
        state, left_behind = state.clone(), state
        left_behind.choose("no")
        state.choose("yes" if chooser.random() < 0.6 else "no")
    return state.view("p1")["variables"]["trail"]


@pytest.mark.parametrize(("largest", "most_listed"), [(1_000, 40), (1, 40), (30, 0)])
def test_every_pause_resumes_where_it_was(write, monkeypatch, largest, most_listed, long):
    monkeypatch.setattr(continuations, "_LARGEST_CONTINUATION", largest)
    monkeypatch.setattr(continuations, "_MOST_LISTED", most_listed)
    chooser = random.Random(largest)
    bodies = [block(chooser, itertools.count(), 1, False) for _ in range(12 if long else 5)]
    script = "amend action set_up:\n  for card in box: move card to p1.hand\n"
    for card, lines in enumerate(bodies):
        script += f'card "X{card}" is Spell:\n  use:\n    let total = 0\n'
        script += "".join(f"    {line}\n" for line, _ in lines)
    game = talespin.load(TOY, cards=[write("x.tale", script)])
    for (card, lines), seed in itertools.product(enumerate(bodies), range(4)):
        assert in_script(game, card, seed) == in_python(lines, seed)
