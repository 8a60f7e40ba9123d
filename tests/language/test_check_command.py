import json
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import get_args

import pytest

from talespin import limits
from talespin.errors import Code
from talespin.language.syntax import parser, recovery
from talespin.loading import files

WHOLE_SET = (Path(__file__).parents[1] / "conformance" / "cards.tale").read_text(encoding="utf-8")
CARD = 'card "Kite" is Action:\n  maneuver = 3\n  play: draw 1\n'
PLUGIN = """
import pathlib
import talespin

pathlib.Path("ran").touch()

@talespin.hookimpl
def talespin_no_such_hook():
    pass
"""


def test_a_fault_shows_its_place_its_line_and_a_caret(run, write):
    write("kite.tale", CARD.replace("draw", "drw"))
    ran = run("check", "kite.tale")
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "kite.tale:3:9: error: there is no action `drw`; did you mean `draw`?",
        "    play: drw 1",
        "          ^",
        "Checked kite.tale as more cards for standard.",
        "Found 1 error.",
    ]


def test_json_is_a_list_of_faults_and_a_warning_is_no_failure(run, write):
    write("kite.tale", CARD.replace("play", "cost"))
    ran = run("check", "kite.tale", "--json")
    (fault,) = json.loads(ran.out)
    assert (ran.status, "no `play`" in fault.pop("message")) == (0, True)
    assert fault.pop("code") in get_args(Code)
    assert fault == {
        "path": "kite.tale",
        "line": 3,
        "column": 3,
        "severity": "warning",
        "notes": [],
    }


def test_a_checkout_is_not_mistaken_for_additions_to_what_is_installed(run, tmp_path):
    shutil.copytree(files.shipped("cards")["talespin"], tmp_path / "cards/talespin")
    shutil.copytree(files.shipped("rulesets")["standard"], tmp_path / "rulesets/standard")
    one_file = next(Path("cards/talespin").glob("*.tale"))
    for paths in (["cards/", "rulesets/"], [one_file, "rulesets/standard/turn.tale"]):
        assert run("check", *paths).out.splitlines() == [
            "Checked rulesets/standard as a ruleset.",
            "Checked cards/talespin as a whole card set for standard.",
            "No faults.",
        ]


def test_a_whole_set_may_reuse_shipped_names_but_one_card_may_not(run, write):
    write("whole/set.tale", WHOLE_SET)
    write("mine.tale", 'card "Baloo" is Player: maneuver = 1')
    ran = run("check", "whole", "mine.tale")
    assert "Checked whole/set.tale as a whole card set" in ran.out
    assert "mine.tale:1:6: error: card `Baloo` is already defined" in ran.out
    assert ran.out.endswith("Found 1 error.\n")


def test_one_file_of_a_split_set_is_checked_with_the_others(run, write):
    players, rest = WHOLE_SET.split('card "Shere Khan"')
    write("set/players.tale", players)
    write("set/rest.tale", 'card "Shere Khan"' + rest)
    assert (
        "Checked set as a whole card set for standard.\nNo" in run("check", "set/players.tale").out
    )


def test_two_whole_sets_in_a_folder_are_checked_apart(run, write):
    write("old.tale", WHOLE_SET)
    write("new.tale", WHOLE_SET.replace("number = 5,", "number = 4,"))
    ran = run("check", ".")
    assert "new.tale:1:1: error: the ring has a gap: no Location has the number 5" in ran.out
    assert ran.out.endswith("Found 1 error.\n")


def test_a_fault_that_could_cause_a_gap_is_not_also_reported_as_one(run, write):
    write("set.tale", WHOLE_SET.replace("number = 5,", "numbr = 5,"))
    assert "gap" not in run("check", "set.tale").out


@pytest.mark.parametrize(
    ("test", "reported"),
    [("card.size == 0", False), ("is_blank(card)", False), ("card.copies == 1", True)],
)
def test_a_check_is_skipped_if_it_reads_a_faulty_field_by_any_route(run, write, test, reported):
    rules = f"""
        ruleset mine
        field size: Number
        kind Token: fields [size]
        value is_blank(card: Card): card.size == 0
        phase only: nothing
        check sizes:
          for card in printed_cards:
            if {test}: fail "a token is wrong"
    """
    write("rules.tale", textwrap.dedent(rules))
    write("set.tale", 'card "Ant" is Token: size = "big"')
    out = run("check", "--ruleset", "rules.tale", "--base", "set.tale").out
    assert "set.tale:1:29: error" in out
    assert ("a token is wrong" in out) == reported


def test_a_flag_says_what_a_file_is(run, write):
    write("kite.tale", CARD)
    for paths in ([], ["kite.tale"]):
        assert "the ring has a gap" in run("check", *paths, "--base", "kite.tale").out


def test_cards_and_house_rules_are_checked_against_the_ruleset_given(run, write):
    write("lift.tale", "after cover: uncover")
    assert "no action `cover`" in run("check", "lift.tale").out
    ran = run("check", "lift.tale", "--ruleset", "solitaire")
    assert ran.out == "Checked lift.tale as a house rule for solitaire.\nNo faults.\n"


def test_a_working_folder_is_checked_as_its_files_are_meant(run, write):
    write("mine.tale", "ruleset mine extends standard\nkind Gadget: fields [maneuver]")
    write("widget.tale", 'card "Widget" is Gadget: maneuver = 1')
    write("ci.yaml", "jobs: [")
    write("notes.py", "raise SystemExit")
    write("table.yaml", "ruleset: mine.tale\nseats: [human, random]")
    assert run("check", ".").out.splitlines() == [
        "Checked mine.tale as a ruleset.",
        "Checked widget.tale as more cards for mine.",
        "Checked table.yaml as a table.",
        "Skipped ci.yaml: it is neither scenarios nor a table.",
        "No faults.",
    ]


def test_a_spreadsheet_is_checked_by_row(run, write):
    write("more.csv", "name,kind,maneuver,script\nKite,Action,14,play: drw 1\n")
    ran = run("check", "more.csv")
    assert "more.csv:2:3: error: " in ran.out
    assert "more.csv:2:4: error: " in ran.out
    assert ran.out.endswith("as more cards for standard.\nFound 2 errors.\n")


def test_a_faulty_phrase_is_reported(run, write):
    write("kite.tale", CARD + 'phrase action drw: "draw"')
    assert "kite.tale:4:" in run("check", "kite.tale").out


def test_python_in_a_folder_runs_only_with_trust(run, write):
    write("rules/odd.py", PLUGIN)
    assert "Skipped rules/odd.py" in run("check", "rules").out
    assert not Path("ran").exists()
    for arguments in (["rules", "--trust"], ["rules/odd.py"]):
        ran = run("check", *arguments)
        assert (ran.status, "odd.py:" in ran.out, Path("ran").exists()) == (1, True, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("seats: [human, randm]", "a.yaml:1:16: error: there is no bot `randm`"),
        ("ruleset: [", "not valid YAML"),
        ("scenarios: [{name: a}]", "has no `steps`"),
        ("scenarios: [{given: {dekc: []}, steps: [p1: done]}]", "did you mean `deck`?"),
    ],
)
def test_yaml_is_checked_without_being_played(run, write, text, words):
    write("a.yaml", text)
    ran = run("check", "a.yaml")
    assert (ran.status, words in ran.out) == (1, True)


def test_what_cannot_be_read_is_a_fault_among_the_others(run, write, tmp_path):
    write("kite.tale", CARD)
    write("binary/noise.tale", "\0")
    (tmp_path / "empty").mkdir()
    ran = run("check", "kiet.tale", "empty", "binary", "kite.tale")
    assert "did you mean `kite.tale`?" in ran.out
    assert "there are no scripts" in ran.out
    assert "not a text file" in ran.out
    assert ran.out.endswith("Found 3 errors.\n")


def test_a_wrong_flag_is_not_blamed_on_the_file(run, write):
    write("kite.tale", CARD)
    assert run("check").status == 2
    ran = run("check", "kite.tale", "--ruleset", "solitare")
    assert (ran.out, "did you mean `solitaire`?" in ran.err) == ("", True)


@pytest.mark.parametrize("line", ["zone a$\n", "after nope: nothing\n"])
def test_a_file_of_faults_says_where_it_stops(run, write, monkeypatch, line):
    monkeypatch.setattr(limits, "REPORTED_FAULTS", 5)
    write("many.tale", line * 9)
    assert "stopping at the limit of 5 faults" in run("check", "many.tale").out


def test_a_card_too_faulty_to_read_through_says_so(run, write, monkeypatch):
    monkeypatch.setattr(recovery, "_PARSE_BUDGET", 300)
    write("worn.tale", CARD + "  play: $\n" * 20)
    assert "there may be more faults below" in run("check", "worn.tale").out


@pytest.mark.parametrize(
    "body",
    [
        "draw " + "-" * 500 + "1",
        "draw 1" + " + 1" * 5000,
        "".join(f"\n{' ' * depth}if this.lucky:" for depth in range(3, 120)) + " ship",
        "repeat 2: " * 16 + "ship",
    ],
    ids=["signs", "sum", "blocks", "loops"],
)
def test_deep_nesting_names_its_limit(run, write, body):
    write("deep.tale", CARD.replace("draw 1", body))
    assert "past the limit of" in run("check", "deep.tale").out


def test_checking_imports_nothing_that_it_does_not_need(write):
    program = (
        "import atexit, sys; from talespin import cli;"
        "atexit.register(lambda: print(*sys.modules)); cli.main()"
    )
    command = [sys.executable, "-c", program, "check", write("kite.tale", CARD)]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"rich", "pygls", "talespin.text", "talespin.terminal", "yaml"}.isdisjoint(imported)


def test_files_named_one_by_one_are_reported_by_name(run, write):
    write("kite.tale", CARD)
    write("storm.tale", "after fly: draw 1\n")
    assert run("check", "kite.tale", "storm.tale").out.splitlines()[:2] == [
        "Checked kite.tale as more cards for standard.",
        "Checked storm.tale as more cards for standard.",
    ]
    assert "a whole game, with storm.tale" in run("check", "--plugin", "storm.tale").out


def test_a_sheet_of_the_whole_set_is_checked_as_one(run, write):
    write("all.csv", run("cards", "--csv").out)
    assert "as a whole card set for standard.\nNo faults." in run("check", "all.csv").out


def test_a_second_mistake_on_a_line_keeps_its_column(run, write):
    write("tug.tale", 'card "Tug" is Passenger:\n  roll 5-6: draw 2 cards\n')
    assert "tug.tale:2:13: error: leave out `cards`" in run("check", "tug.tale").out


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.tale", CARD.replace("play:", "play"), "syntax"),
        ("a.tale", CARD.replace("1", "(1"), "syntax"),
        ("a.tale", CARD.replace("1", "1" + " + 1" * 200), "limit"),
        ("a.tale", "#" * (limits.SCRIPT_LENGTH + 1), "limit"),
        ("a.tale", "#" * (limits.FILE_BYTES + 1), "limit"),
        ("a.csv", "name,kind\na" + "," * limits.SHEET_COLUMNS, "limit"),
        ("a.yaml", "ruleset: [", "syntax"),
        ("a.yaml", "[" * 5_000, "limit"),
    ],
    ids=["colon", "bracket", "nesting", "script", "file", "columns", "yaml", "yaml nesting"],
)
def test_json_gives_each_faults_code(run, write, name, text, code):
    faults = json.loads(run("check", "--json", write(name, text)).out)
    assert [fault["code"] for fault in faults] == [code]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("ruleset mine extends standard $", "a ruleset"),
        ("ruleset mine extends standard:\n  players ((2", "a ruleset"),
        ("card $", "more cards"),
        ('amend card "Baloo" $', "more cards"),
        ("after fly if card $", "a house rule"),
        (WHOLE_SET.replace(" is Location:", " is Location $"), "a whole card set"),
        ("zone a$\n" * limits.REPORTED_FAULTS + WHOLE_SET, "a whole card set"),
    ],
    ids=["header", "traits", "card", "amendment", "rule", "set", "set after the last fault shown"],
)
def test_syntax_faults_do_not_hide_what_a_file_is(run, write, text, role):
    write("a.tale", text)
    assert f"Checked a.tale as {role}" in run("check", "a.tale").out


@pytest.mark.parametrize(
    "header",
    [
        'ruleset mine = 4:\n  cards "set.tale"',
        'ruleset mine:\n  players ((2\n  cards "set.tale"',
        'ruleset mine:\n  players 2..3, cards "set.tale" $',
        'ruleset mine: players $, cards "set.tale"',
    ],
)
def test_a_fault_in_a_rulesets_header_does_not_hide_its_card_set(run, write, header):
    write("rules.tale", f"{header}\nkind Token\nphase only: nothing")
    write("set.tale", 'card "Ant" is Token')
    out = run("check", ".").out
    assert "Checked set.tale as a whole card set for rules." in out
    assert "set.tale:1" not in out


@pytest.mark.parametrize(("count", "padding"), [(1, 300_000), (150, 0)], ids=["large", "many"])
def test_each_file_is_parsed_once(run, write, monkeypatch, count, padding):
    parsed, parse = [], parser.parse_with_actions

    def counting(source, actions):
        parsed.append(source.path)
        return parse(source, actions)

    monkeypatch.setattr(parser, "parse_with_actions", counting)
    for n in range(count):
        write(f"once/{n}.tale", CARD.replace("Kite", f"Kite {count} {n}") + "#" * padding)
    assert run("check", "once").status == 0
    assert len([path for path in parsed if path.startswith("once")]) == count


def test_a_wrong_flag_is_not_blamed_on_a_ruleset_that_its_message_names(run, write):
    write("mine/ruleset.tale", "ruleset mine extends standard")
    ran = run("check", "mine", "--players", "30")
    assert (ran.out, "mine is for" in ran.err) == ("", True)


def test_a_fault_in_a_file_that_two_games_reach_by_different_paths_is_shown_once(run, write):
    write("my base/ruleset.tale", "ruleset base extends standard\nvalue a: 1\nvalue a: 2")
    write("variant/ruleset.tale", 'ruleset variant extends "../my base"')
    ran = run("check", "my base", "variant")
    assert (ran.out.count("is already defined"), "Found 1 error " in ran.out) == (1, True)
