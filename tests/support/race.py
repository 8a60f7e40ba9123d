"""A game that loads in a moment, and has every kind of chance and a decision in set-up."""

RULESET = """
ruleset race:
  players 1..4

option goal = 30 within 1..1000
option muddy = false

field speed: Number
kind Runner: expects [speed]
kind Boost: expects [speed]

card "Hare" is Runner: speed = 2
card "Tortoise" is Runner: speed = 0
card "Wily Fox" is Runner: speed = 1
card "Émeu" is Runner: speed = 1
card "Oats" is Boost: speed = 1, copies = 12
card "Wind" is Boost: speed = 2, copies = 6
card "Rocket" is Boost: speed = 5
card "Lettuce" is Boost: speed = 3
card "Jet" is Boost: speed = 9, copies = 0

zone deck: ordered, hidden
zone used: public
zone runner of each seat: single, public
zone hand of each seat: seen by owner
variable distance of each seat: Number

check enough_boosts:
  if count(box where it is Boost) < 8: fail "a race needs 8 Boosts"

# Lettuce stays in the box when the Tortoise runs.
amend action set_up:
  for seat in seats:
    ask seat "Who will you be?":
      pick card in box where it is Runner: move card to seat.runner
  for card in box where it is Boost:
    if card.name != "Lettuce" or "Tortoise" not in seats.runner.name: quietly move card to deck
  shuffle deck
  for seat in seats:
    repeat 2: move first(deck) to seat.hand

value stride(steps: Number): steps

action advance(steps: Number):
  set who.distance += stride(steps)
  say "{who} runs {steps}."
  if who.distance >= goal: win who

phase running:
  ask who "Your move?":
    sprint:
      let face = roll 6
      advance face
    boost card in who.hand:
      move card to used
      advance card.speed
    forage if count(deck) > 0:
      let found = random deck
      move found to who.hand
    walk: advance 1
  ask who "Catch your breath.":
    breathe: nothing
"""


def play(session, count=10_000):
    """Take choices in a fixed rotation, which reaches each kind of them."""
    for _ in range(count):
        if session.state.over:
            break
        choices = session.state.decision.choices
        session.choose(choices[len(session.steps) // 3 % len(choices)])
    return session
