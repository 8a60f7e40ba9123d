import json

import pytest

# Each seat draws as many cards as it rolls, and the higher roll wins unless a seat drew the Ace.
# So every other card goes with winning, and none causes it.
RULESET = """
ruleset toss:
  players 2..3

option head_start = 0 within 0..9
option unused = 0

zone deck: ordered, hidden
zone hand of each seat: seen by owner
zone face of each seat: single, public, in play
variable points of each seat: Number
kind Plain
kind Face: stays in play

rule counting:
  modify is_character: card is Face

amend action set_up:
  for seat in seats:
    ask seat "Who?":
      pick card in box where it is Face: move card to seat.face
  for card in box where it is Plain: move card to deck
  shuffle deck
  set p1.points = head_start

phase play:
  let amount = roll 6
  set who.points += amount
  for card in first(deck, amount):
    move card to who.hand
    tally "drawn" of card
    if card.name == "Ace": set who.points += 9
  ask who "Well?":
    stay: tally "turns taken"
    spare:
      tally "turns taken"
      tally "spared" among "turns taken"
  if turn_number == player_count: settle

action settle:
  let most = max(seats.points)
  let leaders = seats where it.points == most
  if count(leaders) > 1: end_game [] because "a tie"
  win first(leaders) because "most points"

card "Red" is Face: copies = 1
card "Green" is Face: copies = 1
card "Blue" is Face: copies = 1
card "Ace" is Plain: copies = 1
""" + "".join(f'card "Blank {number}" is Plain: copies = 1\n' for number in range(19))


@pytest.fixture
def toss(write):
    return write("toss.tale", RULESET)


@pytest.fixture
def simulate(run, toss):
    def report(*arguments, games=60, seats="random", jobs=1):
        flags = ["--games", games, "--seats", seats, "--seed", 1, "--json"]
        ran = run("simulate", "toss.tale", *flags, *(["--jobs", jobs] if jobs else []), *arguments)
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return report


@pytest.fixture
def faulty_plugin(write):
    return write(
        "shaky.py",
        """
        import talespin

        @talespin.hookimpl
        def after_roll(table, event):
            if event.result == 6 and table.turn_number == 2:
                raise ValueError("a six")
        """,
    )
