"""Loops, lists and flags read as a person would say them, or else the card is warned of."""

import re

import pytest

import talespin
from talespin import text

CARDS = """
variable backwards: Flag
variable disguise of each card: Card
variable uphill: Flag
variable naps of each seat: Number, reset each turn
phrase variable uphill: "the road is uphill"
action tax(rival: Seat): discard 1 by rival

card "Vote" is Action:
  maneuver = 1
  play:
    let votes = []
    for voter in players:
      ask voter:
        vote suspect in players: set votes += [suspect]
    ask you:
      accuse loser in p in players where count(votes where it == p) >= 2: open 1 of loser
#> Each player chooses a player. Open 1 packed cargo in the hold of a player who is among the
#> players chosen this way at least 2 times.

card "Most Votes" is Action:
  maneuver = 1
  play:
    let votes = []
    for voter in players:
      ask voter:
        vote suspect in players: set votes += [suspect]
    for seat in all_best(p in players, count(votes where it == p)): draw 1 for seat
#> Each player chooses a player. Each player chosen this way most often (including ties) draws 1
#> card.

card "Neighbourly" is Action:
  maneuver = 1
  play:
    ask you:
      open card in each(opponents where it.position == you.position, packed(it)): unpack card
#> Open a packed cargo in the hold of any opponent with the same Location number as you.

card "Latest" is Action:
  maneuver = 1
  play: reveal [first(discards), last(discards where it is Pilot)]
#> Reveal the oldest card in the discard pile and the newest Pilot in the discard pile.

card "Stranger" is Action:
  maneuver = 1
  play: reveal discards where it.name != this.name
#> Reveal the cards in the discard pile that do not have the same name as this card.

card "Busy" is Passenger:
  side = blue, maneuver = 1
  forbid play if who in opponents and count(who.played_this_turn) >= 2
#> Opponents who have 2 or more cards played this turn cannot play cards.

card "Capped" is Passenger:
  side = blue, maneuver = 1
  modify pilot if who == you: value + min(3, count(you.hold))
#> You get +1 PILOT for each cargo in your hold (at most 3 in all).

card "Rested" is Action:
  maneuver = 1
  play: draw you.naps
#> Draw as many cards as your naps this turn.

card "Deep" is Action:
  maneuver = 1
  play: reveal deck[count(you.hand) + 1]
#! it works out a place in a list

card "Nosy" is Passenger:
  side = blue, maneuver = 1
  after draw if who in opponents and not (current_phase == draw and active == who): draw 1
#! "such that" of several conditions

card "Fussy" is Action:
  maneuver = 1
  play:
    let kept = []
    ask you:
      keep card in discards:
        if card is Cargo: set kept += [card]
    reveal kept
#> Choose a card in the discard pile. If that card is a Cargo card, note that card. Reveal the
#> noted cards.

card "Collect" is Action:
  maneuver = 1
  play:
    let taken = []
    for rival in opponents:
      let card = random rival.hand
      set taken += [card]
    reveal taken
#> For each opponent, pick a card in that opponent's hand at random. Reveal the cards picked this
#> way.

card "Victim" is Action:
  maneuver = 1
  play:
    let target = none
    ask you:
      aim rival in opponents: set target = rival
    discard 1 by target
#> Choose an opponent. The chosen player discards 1 card.

card "Count" is Action:
  maneuver = 1
  play:
    let total = 0
    for rival in opponents where count(it.hand) > 2: set total += 2
    draw total
#> Start a tally at 0. For each opponent who has 3 or more cards in hand, add 2 to the tally. Draw
#> as many cards as the tally.

card "Anyone" is Action:
  maneuver = 1
  play:
    let anyone = false
    for rival in opponents where count(it.hand) > 5:
      discard 1 by rival
      set anyone = true
    if not anyone: draw 2
#> Each opponent who has 6 or more cards in hand discards 1 card. If that never happened, draw 2
#> cards.

card "Before" is Action:
  maneuver = 1
  play:
    let behind = count(you.hand) < 2
    draw 1
    if behind: fly 2
#> Check whether you have at most 1 card in hand. Draw 1 card. If that was so, fly up to 2 spaces.

card "Chatter" is Passenger:
  maneuver = 1
  after pack: say "Ha!"
  roll 1:
    for seat in players: say "{seat} is here."
    if count(you.hand) > 3: say "Plenty."
    else: draw 1
#> Roll 1: If you have at most 3 cards in hand, draw 1 card.

card "Switchback" is Action:
  maneuver = 1
  play: set uphill = not uphill
#> Reverse whether the road is uphill.

card "Own Words" is Action:
  maneuver = 1, text = "Go backwards."
  play: set backwards = true
#> Go backwards.

card "Toggle" is Action:
  maneuver = 1
  play: set backwards = not backwards
#! add `phrase variable backwards: "..."`

card "Mimic" is Passenger:
  maneuver = 1
  roll 1: set this.disguise = first(you.chain)
#! add `phrase variable disguise: "..."`

card "Taxman" is Action:
  maneuver = 1
  play: tax first(opponents)
#! add `phrase action tax: "..."`

card "Town Crier" is Passenger:
  side = blue, maneuver = 1
  while in hand: after pack: say "Hear ye."
#! only writes to the log

card "Roll Call" is Action:
  maneuver = 1
  play:
    for seat in players: say "{seat} is here."
#! only writes to the log

card "Half Marked" is Action:
  maneuver = 1
  play:
    let lucky = false
    for rival in opponents:
      discard 1 by rival
      if count(rival.hand) == 0: set lucky = true
    if lucky: draw 1
#! keep track of `lucky`

card "Running Best" is Action:
  maneuver = 1
  play:
    let highest = 0
    repeat 3:
      let face = roll 6
      if face > highest: set highest = face
    fly highest
#! keep track of `highest`

card "Gossip" is Action:
  maneuver = 1
  play:
    for seat in players:
      ask seat:
        blame other in players:
          draw 1 for seat
          discard 1 by other
#! "the second player"

card "Breathless" is Passenger:
  maneuver = 1
  after pack:
    discard 1 by first(opponents where count(it.hand) > 2 and count(it.hold) > 1)
    discard 2 by last(opponents where count(it.hand) > 3 and count(it.chain) > 1)
    draw count(discards where it is Cargo and it.maneuver > 3) + count(you.hold)
#! one sentence runs to
"""
PARTS = {part.split('"')[1]: part for part in re.split(r'(?m)^(?=card ")', CARDS)[1:]}


def comments(mark):
    found = {name: " ".join(re.findall(f"(?m)^{mark} (.*)", part)) for name, part in PARTS.items()}
    return [(name, comment) for name, comment in found.items() if comment]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    script = tmp_path_factory.mktemp("cards") / "mine.tale"
    script.write_text(CARDS)
    return talespin.load(cards=[script])


@pytest.mark.parametrize(("name", "expected"), comments("#>"))
def test_it_reads_well_and_is_not_warned_of(game, name, expected):
    assert (text.card_text(game, name), text.check_text(game, [name])) == (expected, [])


@pytest.mark.parametrize(("name", "expected"), comments("#!"))
def test_a_warning_names_the_card_and_asks_for_help(game, name, expected):
    (warning,) = text.check_text(game, [name])
    assert (warning.severity, warning.code) == ("warning", "card-text")
    assert all(each in warning.message for each in (f"`{name}`", expected, "`text = "))


@pytest.mark.parametrize(
    "command",
    [
        ["check", "mine.tale"],
        ["cards", "--cards", "mine.tale"],
        ["print", "--cards", "mine.tale", "--only", "-o", "mine.pdf"],
    ],
)
def test_each_command_warns(run, write, command):
    write("mine.tale", PARTS["Roll Call"])
    ran = run(*command)
    assert ran.status == 0
    assert (ran.out + ran.err).count("mine.tale:3:3: warning: the generated text of `Roll") == 1


@pytest.mark.parametrize(
    ("ruleset", "cards"), [("standard", ["storm"]), ("duel", []), ("market", [])]
)
def test_no_shipped_card_is_warned_of(ruleset, cards):
    game = talespin.load(ruleset, cards=cards)
    assert text.check_text(game, game.symbols.cards) == []
