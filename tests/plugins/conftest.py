import textwrap

import pytest

import talespin

# A game small enough to load in a moment. A turn is one question.
RULES = """
ruleset tiny:
  players 2..3
enum Mood: calm, wild
option goal = 3 within 1..9
option mood = calm
field power: Number
kind Thing: abstract, fields [power]
kind Token is Thing: stays in play
zone deck: ordered, hidden
zone pile: ordered, public
zone hand of each seat: seen by owner
zone badge of each seat: single, public, in play
variable points of each seat: Number within 0..20
variable notes: [Text]
counter wear
window lull
window storm
value worth(card: Card, who: Seat) within 0..50: card.power
value favourite -> Card: first(pile)
card "Ant" is Token: power = 1, copies = 3
card "Bee" is Token: power = 2, copies = 3
card "Cat" is Token: power = 3, copies = 3
amend action set_up:
  for card in box: quietly move card to deck
  shuffle deck
  for seat in seats: draw 2 for seat
action draw(amount: Number, for who: Seat) -> [Card]:
  let drawn = []
  repeat amount:
    set drawn += [first(deck)]
    quietly move first(deck) to who.hand
  return drawn
action gain(amount: Number) -> Number:
  set who.points += amount
  return amount
action halve(by who: Seat): set who.points = 10 / who.points
action act:
  ask who "Your move.":
    lay card in who.hand:
      move card to pile
      let gained = gain worth(card)
      say "{who} gained {gained}."
    rest: nothing
phase main:
  act
  window storm
  window lull
  if turn_number >= 6: end_game []
"""

PRELUDE = "import talespin; from talespin import hookimpl; from talespin.hooks import *\n"


@pytest.fixture
def tiny(write, tmp_path, monkeypatch):
    """Load the tiny game with a plugin `rule.py`, whose own text starts on line 2."""
    monkeypatch.chdir(tmp_path)
    write("tiny.tale", RULES)

    def load(code, *later, **arguments):
        write("rule.py", PRELUDE + textwrap.dedent(code).lstrip("\n"))
        return talespin.load("tiny.tale", plugins=["rule.py", *later], **arguments)

    return load


@pytest.fixture
def stacked():
    """Start so that p1 holds Ant and Cat, p2 holds two Bees, and a Cat is next."""
    order = ("Ant", "Cat", "Bee", "Bee", "Cat")
    return lambda game, **more: game.start(1, outcomes=talespin.Outcomes(shuffles=[order]), **more)
