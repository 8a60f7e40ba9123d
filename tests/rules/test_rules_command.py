"""`talespin rules`"""

import textwrap

import pytest

import talespin
from support import TEST_CARDS
from talespin.cli import reference

TINY = """
# A game of [b]nothing[/b].
ruleset tiny:
  players 1..2

enum Pace: slow, fast
# How quickly it goes.
option pace = slow
option banned = ["a", "b"]
option loud = false

# Have a sleep.
action rest(hours: Number, for who: Seat):
  say "{who} rests."

action toil: nothing

# Work follows rest.
rule no_peace:
  after rest: toil

phase only:
  ask who:
    nap: rest 1
"""


@pytest.fixture
def tiny(write):
    write("tiny.tale", TINY)
    return "tiny.tale"


def test_the_whole_reference_fits_80_columns(run):
    ran = run("rules", "solitaire", "--base", TEST_CARDS.as_posix(), "--option", "cargo_goal=7")
    lines = ran.out.splitlines()
    assert ran.status == 0
    assert max(len(line) for line in lines if " " in line.strip()) <= 80
    for line in [
        "Players: 1. Seats: p1, khan.",
        "  cargo_goal = 7 within 1..30  (usually 5)",
        "      One of: last_card, failed_draw",
        "  Pilot is Maneuver, DeckCard, Character",
        "  maneuver: Number within 1..13",
        "  roll 1..6",
        "  SEAT.hand  (seen by owner)",
        "  attacker: Seat  (during dogfight)",
        "  maneuver_due  (during dogfight)",
        "  draw AMOUNT [for WHO] -> [Card]",
        "      Hooks see: amount: Number, who: Seat",
        "  strength(card: Card, who: Seat) -> Number within 1..13",
        "  blue_only  (forbid play)",
        "      In solitaire: The deck is never reshuffled.",
        "  count(xs)",
        "  CARD.zone: Zone",
    ]:
        assert line in lines
    assert "kernel PRIMITIVE" not in ran.out


def test_every_name_that_the_rulesets_declare_is_documented():
    sections = reference.sections(talespin.load("co-op", base=TEST_CARDS).symbols)
    undocumented = [
        entry.name
        for section in sections
        for entry in section.entries
        if entry.places
        and "rulesets" in entry.places[0].source.path
        and not entry.places[0].source.line(entry.places[0].line - 1).startswith("#")
    ]
    assert undocumented == []


def test_one_section(run, tiny):
    assert run("rules", tiny, "--about", "Options").out.splitlines() == [
        "OPTIONS  Change one with --option NAME=VALUE.",
        "  pace = slow",
        "      How quickly it goes.",
        "      One of: slow, fast",
        "  banned = [a, b]",
        "  loud = false",
    ]


def test_one_name_comes_with_its_script_and_all_that_changes_it(run, tiny, write):
    write("lazy.tale", "# Twice as long.\namend action rest:\n  proceed\n  proceed\n")
    assert run("rules", tiny, "--plugin", "lazy.tale", "--about", "rest").out.splitlines() == [
        "ACTIONS",
        "  rest HOURS [for WHO]",
        "      Have a sleep.",
        "      In lazy: Twice as long.",
        "      Hooks see: hours: Number, who: Seat",
        "",
        "    # tiny.tale:12",
        "    action rest(hours: Number, for who: Seat):",
        '      say "{who} rests."',
        "",
        "    # lazy.tale:2",
        "    amend action rest:",
        "      proceed",
        "      proceed",
        "",
        "    # tiny.tale:19",
        "    after rest: toil",
    ]


def test_a_shipped_script_goes_by_its_short_path(run, tiny):
    assert "    # kernel/core.tale:" in run("rules", tiny, "--about", "move").out


def test_another_word_finds_the_entries_that_mention_it(run, tiny):
    out = run("rules", tiny, "--about", "sleep").out
    assert "rest HOURS" in out
    assert "toil" not in out


def test_a_choice_is_shown_with_the_scripts_that_offer_it(run, write):
    write("loot.tale", "offer in suffer_damage:\n  force: draw 1\n")
    out = run("rules", "--about", "force", "--plugin", "loot.tale").out
    assert out.startswith("CHOICES\n  force\n")
    assert "    action suffer_damage:" in out
    assert "    # loot.tale:1\n    offer in suffer_damage:\n" in out
    assert "take_bounty" not in out


def test_a_removed_action_offers_no_choice(run, write):
    write("none.tale", "remove action take_bounty\n")
    assert "take_bounty" not in run("rules", "--about", "bounty", "--plugin", "none.tale").out


def test_what_a_variant_removes_is_not_offered(run, tiny, write):
    write("idle.tale", 'ruleset idle extends "tiny.tale"\nremove rule no_peace\nremove action toil')
    write("table.yaml", "ruleset: idle.tale")
    out = run("rules", "--table", "table.yaml").out
    assert "no_peace" not in out
    assert "toil [by WHO]  (removed)" in out


def test_a_doc_comment_is_shown_as_written(run, tiny):
    assert run("rules", tiny).out.startswith("tiny: A game of [b]nothing[/b].\nPlayers: 1 to 2.")


@pytest.mark.parametrize(
    ("word", "hint"), [("no_paece", "did you mean `no_peace`?"), ("qqq", "the sections are")]
)
def test_an_unknown_word_gets_a_hint(run, tiny, word, hint):
    ran = run("rules", tiny, "--about", word)
    assert (ran.status, ran.out) == (1, "")
    assert hint in ran.err


def test_a_card_is_shown_with_its_script_and_its_amendments(run, write):
    mine = write("mine.tale", 'amend card "King":\n  rank = 1')
    out = run("rules", "kuhn", "--cards", mine.name, "--about", "king").out
    assert 'card "King" is PlayingCard: rank = 13' in out
    assert '# mine.tale:1\n    amend card "King":\n      rank = 1' in out
    assert "# rulesets/kuhn/ruleset.tale:" in out


def test_a_script_is_shown_past_a_comment_or_a_bracket_at_the_margin(run, write):
    script = 'amend card "King":\n# rank = 2\n  rank = count([\n    1,\n])\n  copies = 1\n'
    write("mine.tale", f"{script}\n# The next one.\nvariable spare: Number")
    out = run("rules", "kuhn", "--cards", "mine.tale", "--about", "king").out
    assert out.endswith(textwrap.indent(script, "    "))
