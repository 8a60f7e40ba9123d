"""What can never act in solitaire: the findings, and that real games bear them out."""

import io
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import talespin
from support.card_generator import CardWriter
from support.sweeps import long_cases
from talespin.explain import useless_cards
from talespin.loading import loader

CARDS = Path(__file__).with_name("written_for_standard.tale")
VULTURE = {"villain": "The Iron Vulture"}


def found_in(game):
    return useless_cards.findings(game, game.symbols.cards, thorough=False)


@pytest.mark.parametrize(("options", "useless"), [({}, ("Dead ", "Raid ")), (VULTURE, ("Dead ",))])
def test_just_the_useless_cards_are_named(options, useless):
    game = talespin.load("solitaire", cards=[CARDS], options=options)
    ours = {x for x, card in game.symbols.cards.items() if card.position.source.path == str(CARDS)}
    assert {each.card for each in found_in(game)} & ours == {
        x for x in ours if x.startswith(useless)
    }


def without(game, cards, findings):
    """The same game, less each line and field that is said to be useless."""
    gone = {line.position for each in findings for line in each.lines}
    gone |= {each.position for each in findings if each.subject and not each.lines}

    def stripped(node):
        if not hasattr(node, "assignments"):
            return node
        # An ability stays as an empty one, since other cards can ask whether it is there.
        lines = [
            replace(x, body=[], condition=None) if x.position in gone else x
            for x in node.lines
            if x.position not in gone or hasattr(x, "spans")
        ]
        fields = [x for x in node.assignments if x.name.position not in gone]
        return replace(node, lines=lines, assignments=fields)

    layers = [
        replace(
            layer,
            scripts=[
                replace(x, declarations=[*map(stripped, x.declarations)]) for x in layer.scripts
            ],
        )
        for layer in loader.gather(game.name, None, cards, ()).layers
    ]
    return loader.build(layers, None, {x: game.options[x] for x in ("villain", "hero")})


def filled(owner):
    """A feature that only a useless line calls for brings empty zones of its own."""
    return {name: cards for name, cards in owner["zones"].items() if cards}


def table(state):
    view = state.view("p1")
    seats = [(filled(held), held["variables"]["position"]) for held in view["seats"].values()]
    return (
        filled(view),
        seats,
        view["winners"],
        state.decision and list(map(str, state.decision.choices)),
    )


def bear_out(ruleset, cards, options, seeds):
    """Random games go the same way without what is called useless, and never offer its play."""
    game = talespin.load(ruleset, cards=cards, options=options)
    findings = found_in(game)
    other, unplayable = without(game, cards, findings), useless_cards.unplayable(game)
    for seed in seeds:
        chance = random.Random(seed)
        try:
            states = [each.start(seed, log=False) for each in (game, other)]
            for _ in range(300):
                assert table(states[0]) == table(states[1]), (seed, states[0].decision)
                if not states[0].decision:
                    break
                choices = [*map(str, states[0].decision.choices)]
                assert unplayable.isdisjoint(
                    x.removeprefix("play ") for x in choices if x[:5] == "play "
                )
                choice = chance.choice([x for x in choices if x != "done"] or choices)
                for state in states:
                    state.choose(choice)
        except talespin.ScriptError:  # a random card may well be at fault
            assert cards != [CARDS]
    return findings


@pytest.mark.parametrize("options", [{}, *long_cases(VULTURE)])
def test_real_games_bear_the_findings_out(options):
    assert bear_out("solitaire", [CARDS], options, range(2))


@pytest.mark.long
@pytest.mark.parametrize("ruleset", ["solitaire", "solitaire-easy", "co-op"])
@pytest.mark.parametrize("villain", ["Khan", "Vulture", "Marshal", "Klang"])
@pytest.mark.parametrize("cards", [[CARDS], ["storm"]])
def test_many_real_games_bear_the_findings_out(ruleset, villain, cards):
    assert bear_out(ruleset, cards, {"villain": villain}, range(25))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(40))
def test_real_games_bear_out_the_findings_on_random_cards(seed, write):
    script = CardWriter(random.Random(seed)).script(3)
    script = script.replace(" is Passenger:\n", " is Passenger:\n  side = blue\n")
    bear_out("solitaire", [write("random.tale", script)], VULTURE if seed % 2 else {}, range(10))


def test_check_says_why_and_what_would_help(run, write):
    script = """
        card "Guard" is Passenger:
          side = blue, maneuver = 4
          after play_block if who == you: draw 1
        card "Thug" is Passenger:
          side = red, maneuver = 4
          after pack: discard 1
        card "Bore" is Solitaire:
          on_request = true
          before turn if who == you: khan_loads
    """
    path = write("mine.tale", script)
    ran = run("check", path, "--ruleset", "solitaire", "--json")
    guard, thug, bore = [(each["line"], each["message"]) for each in json.loads(ran.out)]
    assert guard[0] == 3
    assert "`play_block` never happens, since solitaire has its own `contest`" in guard[1]
    assert guard[1].endswith('It may with `--option villain="The Iron Vulture"`.')
    assert thug[1].startswith(
        "Thug cannot be played in solitaire: the rule `blue_only` forbids it."
    )
    assert thug[1].endswith("write `while in covers:`.")
    assert bore[1].endswith("only ever for Baloo, and `you` is Bore; leave out `who == you`.")
    assert ran.status == 0


def test_on_a_red_card_that_works_only_the_faulty_rule_is_named(write):
    script = """
        card "Smuggler" is Passenger:
          side = red, maneuver = 3
          after cover if card == this: discard 1
          after cover: draw 1
    """
    game = talespin.load("solitaire", cards=[write("smuggler.tale", script)])
    [finding] = useless_cards.findings(game, ["Smuggler"], thorough=False)
    assert finding.subject == "“After a card covers a Location, draw 1 card”"
    assert finding.verdict.endswith("write `while in covers:`.")


def test_a_house_rule_is_followed(run, write):
    write("leave.tale", "ruleset leave extends solitaire\nremove rule blue_only\n")
    game = talespin.load("leave.tale", cards=[CARDS])
    said = {each.card: each.verdict for each in found_in(game)}
    assert {"Dead Action", "Dead Window", "Dead Sideless", "Dead Heckler"}.isdisjoint(said)
    assert "`red_characters_cover` sends it elsewhere" in said["Dead Plain Red"]


def test_a_variant_for_several_numbers_of_players_is_not_judged_by_one(run, write):
    script = 'card "Crowd" is Passenger: side = blue, maneuver = 4, min_players = 3\n'
    assert "No faults" in run("check", write("crowd.tale", script), "--ruleset", "long-haul").out


def test_with_a_python_plugin_it_says_what_it_cannot_know(run):
    ran = run("check", CARDS, "--ruleset", "solitaire", "--plugin", "second-wind")
    assert "since a Python plugin can do anything" in ran.out
    assert "Dead Action cannot be played" in ran.out
    assert "can never act" not in ran.out


def test_the_card_list_marks_them_in_a_variant_only(run):
    listed = " ".join(run("cards", "solitaire", "--where", "name=Gibber").out.split())
    assert "! It cannot be played in solitaire: the rule `blue_only` forbids it." in listed
    assert "!" not in run("cards", "--where", "name=Gibber").out


def test_the_board_shows_the_villains_ability_and_only_the_heros_that_work(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    ran = run("play", "solitaire", "--seed", 1, "--option", "villain=Marshal")
    assert "The High Marshal: If the villain would load" in ran.out
    assert "Baloo: Roll 1-5" in ran.out
    assert "+3" not in ran.out.partition("Baloo: Roll 1-5")[2].partition("Your hand")[0]


def test_a_simulation_counts_covers_and_leaves_out_those_who_do_not_play(run):
    flags = "--games 6 --seed 1 --seats random --jobs 1 --json"
    ran = run("simulate", "solitaire", *flags.split())
    cards = json.loads(ran.out)["cards"]
    assert cards["Air Pirate"]["totals"]["drawn"] == cards["Air Pirate"]["totals"]["covered"] > 0
    assert cards["Gibber"]["flags"] == ["cannot be played"]
    assert {"Don Karnage", "Kit Cloudkicker", "The Iron Vulture"}.isdisjoint(cards)
