"""The examples on the pages for designers work, and do what their comments say."""

import re

from support import ROOT
from support.manual import follow

TUTORIAL = """
given:
  phase: play
  deck: [Wildcat, Louie]
  p1: {character: Baloo, position: 12, hand: []}
  p2: {position: 12, hand: []}
scenarios:
  - name: a seat may attack twice, and no more
    ruleset: express.tale
    steps:
      - p1: attack p2
      - p2: concede
      - p1: attack p2
      - p2: concede
      - expect: {choices: [done]}
  - name: a dogfight costs a card, and a wreck draws two
    plugins: [toll.tale, salvage.py]
    given: {p1: {hand: [Buzz]}, p2: {hold: [Bowling Balls]}}
    steps:
      - p1: attack p2
      - p1: discard Buzz
      - p2: concede
      - p1: wreck Bowling Balls
      - expect: {p1: {hand: [Wildcat, Louie]}}
"""

VARIANTS = """
given:
  phase: play
  p1: {character: Baloo, position: 12, hand: []}
scenarios:
  - name: a gale blows every player on
    plugins: [gale.tale]
    given: {rolls: [1], p2: {position: 6, hand: []}}
    steps:
      - p1: done
      - expect: {p1: {position: 1}, p2: {position: 7}}
  - name: nobody attacks in the first round
    plugins: [assorted.tale]
    given: {p2: {position: 12}}
    steps:
      - expect: {choices: [done]}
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
  - name: the duet has a second draw, and no fast planes
    ruleset: duet.tale
    given: {phase: restock, deck: [Wildcat, Louie], p2: {hand: [Buzz, Buzz, Buzz, Buzz, Buzz]}}
    steps:
      - expect: {p1: {hand: [Wildcat], range: 2}}
  - name: an adjustment adds to the variant's goal
    ruleset: long-haul
    plugins: [longer.tale]
    steps:
      - expect: {p1: {cargo_needed: 8}}
"""


def test_the_tutorial(run, write):
    follow("tutorial.md", run, write)
    assert run("check", "Stowaway.tale", "--ruleset", "solitaire").out.endswith("No faults.\n")
    assert run("test", write("page.yaml", TUTORIAL), "--trust").out == "2 passed, 0 failed\n"


def test_the_page_on_writing_cards(run, write, tmp_path):
    follow("writing-cards.md", run, write)
    write("frisk.tale", (tmp_path / "frisk.tale").read_text().replace("you:", "you, optionally:"))
    assert run("check", "frisk.tale", "mine.csv").out.endswith("No faults.\n")


def test_the_page_on_scenarios(run, write):
    assert "--coverage" in follow("scenarios.md", run, write)


def test_the_house_rules_and_variants_do_what_they_say(run, write):
    text = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    for script, name in re.findall(r"^```tale\n(# (\S+)\n.*?)^```", text, re.M | re.S):
        write(name, script)
    assert run("test", write("page.yaml", VARIANTS)).out == "5 passed, 0 failed\n"
