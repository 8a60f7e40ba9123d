import itertools
import textwrap

import pytest

import talespin
from talespin.language import compiler

SMALL_GAME = """
ruleset small:
  players 2..4
field size: Number
ability use
kind Unit: fields [size], abilities [use], stays in play
counter fuel
zone deck: ordered, hidden
zone bin: ordered, public
zone hand of each seat: seen by owner
zone field of each seat: public, in play
variable x: Number = 1
variable zero: Number
variable shuffles: Number
card "A" is Unit: size = 1
card "B" is Unit: size = 2
card "C" is Unit: size = 3
amend action set_up:
  for card in box: move card to deck
after shuffle: set shuffles += 1
action pay(amount: Number) -> Number:
  needs x >= amount
  set x -= amount
  return amount
action attempt: nothing
phase main:
  attempt
  ask who:
    done: nothing
"""


@pytest.fixture(params=["optimised", "plain"])
def small_game(request, write, monkeypatch):
    """Load a small game with more declarations, and with lines that run as each turn begins."""
    monkeypatch.setattr(compiler, "lines_are_watched", lambda: request.param == "plain")
    write("small.tale", SMALL_GAME)
    numbers = itertools.count()

    def load(declarations="", lines="nothing", players=2, **settings):
        body = textwrap.indent(textwrap.dedent(lines).strip("\n"), "  ")
        head = 'ruleset mine extends "small.tale"\n'
        text = f"{head}{textwrap.dedent(declarations)}\namend action attempt:\n{body}\n"
        return talespin.load(write(f"mine{next(numbers)}.tale", text), players, **settings)

    return load
