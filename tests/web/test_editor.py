"""The editor's routes, and the reference that is shown beside it."""

import subprocess
import sys

import pytest

import talespin
from talespin.loading import files
from talespin.web.compiling import with_script
from talespin.web.workbench import editor_reference

SCRIPT = 'card "\U0001f6e9" is Action:\n  maneuver = 1\n  play: draw you.  # x\n  cost: discard 1'


@pytest.fixture
def ask(site):
    def asked(route, status=200, **data):
        response = site.post(f"workbench/{route}", **{"script": SCRIPT} | data)
        assert response.status_code == status, response.text
        return response.json()

    return asked


def test_a_script_with_faults_has_colours_completion_and_help(ask):
    tokens = ask("editor/colours")["tokens"]
    assert tokens[:2] == [[1, 1, 5, "keyword"], [1, 6, 9, "string"]]
    assert [3, 20, 23, "comment"] in tokens
    offered = {each["name"] for each in ask("editor/complete", line=3, column=18)["items"]}
    assert "hand" in offered and "draw" not in offered
    assert ask("editor/hover", line=4, column=10)["help"]["usage"].startswith("discard AMOUNT")
    assert ask("editor/hover", line=3, column=22) == {"help": None}


def test_a_place_outside_the_script_is_refused(ask):
    for line, column in ((0, 1), (5, 1), (1, 0), ("1", 1)):
        ask("editor/complete", 400, line=line, column=column)
    assert ask("editor/hover", line=1, column=10**30) == {"help": None}


def test_the_editor_needs_no_extra():
    code = "import sys, talespin.web.workbench.editor_routes; assert 'pygls' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_reference_has_the_recipes_and_the_lines_to_write(ask):
    lists = ask("editor/reference")
    recipes = {each["title"]: each for each in lists["cookbook"]}
    assert recipes['"Search the deck"'] == {
        "group": "The deck, the discards and hands",
        "title": '"Search the deck"',
        "about": "`search` shows the card taken and shuffles the deck.",
        "scripts": [
            'card "Help Wanted" is Action:\n  maneuver = 8\n  play: search deck where it is Pilot\n'
        ],
        "keywords": "deck search",
    }
    words = {each["title"]: each["scripts"] for each in lists["vocabulary"]}
    assert words["Draw, or have a rival draw"] == ["draw 2", "draw 1 for rival"]
    assert words["You pack a card"] == ["after pack if who == you:"]


def test_another_game_has_its_own_words_and_no_recipes(ask):
    lists = ask("editor/reference", ruleset="duel")
    words = {script for each in lists["vocabulary"] for script in each["scripts"]}
    assert "hurt" in words and "ship" not in words and lists["cookbook"] == []


@pytest.mark.parametrize("ruleset", files.shipped("rulesets"))
def test_every_shipped_card_is_a_starting_point(ruleset):
    game = talespin.load(ruleset)
    cards = editor_reference.entries(game)["cards"]
    assert {each["title"] for each in cards} == set(game.symbols.cards)
    grown = with_script(game, "\n".join({each["scripts"][0]: None for each in cards}))
    assert set(grown.symbols.cards) - set(game.symbols.cards) == {
        f"My {name}" for name in game.symbols.cards
    }
