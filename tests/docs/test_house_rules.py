"""The manual's script house rules do what their comments say."""

import re

from support import ROOT

SCENARIOS = """
given:
  phase: play
  p1: {character: Baloo, position: 12, hand: []}
scenarios:
  - name: a storm blows every player on
    plugins: [storm.tale]
    given: {rolls: [1], p2: {position: 6, hand: []}}
    steps:
      - p1: done
      - expect: {p1: {position: 1}, p2: {position: 7}}
  - name: nobody attacks in the first round
    plugins: [assorted.tale]
    given: {p2: {position: 12}}
    steps:
      - expect: {choices: [done], p1: {range: 4}}
  - name: a wreck earns its victim a card
    plugins: [assorted.tale]
    given:
      turn_number: 2
      deck: [Buzz, Wildcat]
      p2: {position: 12, hand: [], hold: [Bowling Balls]}
    steps:
      - p1: attack p2
      - p2: concede
      - expect: {offers: [loot]}
      - p1: wreck Bowling Balls
      - expect: {p2: {hand: [Buzz]}}
  - name: Actions can be played, and Khan starts late
    ruleset: solitaire
    plugins: [shore-leave.tale]
    given: {phase: draw, deck: [Claws for Alarm, Buzz, Wildcat], p1: {hold: [(Buzz), (Buzz)]}}
    steps:
      - expect: {khan: {hold: []}, offers: [play Claws for Alarm]}
"""


def test_the_house_rules_do_what_they_say(run, write):
    for page in ("house-rules.md", "solitaire.md"):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        for script, name in re.findall(r"^```tale\n(# (\S+)\n.*?)^```", text, re.M | re.S):
            write(name, script)
    assert run("test", write("pages.yaml", SCENARIOS)).out == "4 passed, 0 failed\n"
