"""The cookbook's recipes do what their titles say."""

from pathlib import Path

import yaml

import talespin
from talespin.presentation import examples

SCENARIOS = Path(__file__).with_name("cookbook.yaml")
TITLES = [each.title for chapter in examples.recipes("standard") for each in chapter.examples]


def test_each_recipe_has_a_scenario_of_its_title():
    names = [each["name"] for each in yaml.safe_load(SCENARIOS.read_text("utf-8"))["scenarios"]]
    assert names == TITLES


def test_the_recipes_do_what_they_say(run):
    ran = run("test", SCENARIOS)
    assert (ran.status, ran.out) == (0, f"{len(TITLES)} passed, 0 failed\n"), ran.err


def test_a_game_has_them_only_on_request_and_then_beside_the_expansion():
    assert "Night Shift" not in talespin.load().symbols.cards
    assert "Night Shift" in talespin.load(cards=["storm", "cookbook"]).symbols.cards
