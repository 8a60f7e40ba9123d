"""Nothing in a folder that may have been meant is passed over without a word."""

import os
from pathlib import Path, PureWindowsPath

import pytest

import talespin
from talespin.loading import folders

CARD = 'card "Mine" is Cargo: maneuver = 4'


@pytest.mark.parametrize("command", [["check", "set"], ["cards", "--cards", "set", "--only"]])
def test_what_is_passed_over_is_named(run, write, tmp_path, monkeypatch, command):
    write("set/mine.tale", CARD)
    for name in ("a.ods", "b.XLS", "c.tale.txt", "notes.ods", "#old.xls", "todo.txt", "shut/x.md"):
        write(f"set/{name}", "x")
    write("set/typo.csv", "nmae,kind\nBox,Cargo")
    write("set/list.csv", "Card,Type\nMine,Cargo")
    write("set/more.csv", "Card,Type,Maneuver\nBag,Cargo,3")
    (tmp_path / "set/link").symlink_to(write("away/x.tale", "").parent)
    (tmp_path / "set/gone.tale").symlink_to("nowhere")
    scandir = os.scandir

    def refusing(path):
        if Path(path).name == "shut":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    ran = run(*command)
    lines = [x for x in (ran.out + ran.err).splitlines() if "warning:" in x]
    assert ran.status == 0
    assert sorted(Path(x.partition(":")[0]).name for x in lines) == [
        *("a.ods", "b.XLS", "c.tale.txt", "gone.tale", "link", "list.csv", "shut", "typo.csv")
    ]
    assert "Bag" in ran.out or command[0] == "check"


@pytest.mark.parametrize("key", ["scenarois", "Scenarios", "tests"])
def test_yaml_with_a_misspelt_top_key_is_checked(run, write, key):
    write("set/mine.tale", CARD)
    write("set/mine.yaml", f"{key}:\n  - steps:\n      - expect: {{over: false}}")
    write("set/ci.yml", "jobs: {}")
    ran = run("check", "set")
    assert ran.status == 1
    assert f"cannot have `{key}`" in ran.out
    assert "ci.yml: it is neither scenarios nor a table" in ran.out


@pytest.mark.parametrize(
    ("new", "old", "warned"),
    [
        ('amend card "Louie": maneuver = 2', 'amend card "Louie": maneuver = 3', True),
        ('amend card "Louie": maneuver = 2', 'amend card "Louie": copies = 3', False),
        ('amend card "Louie":\n  roll 5..6: draw 1', 'amend card "Louie":\n  roll 6: draw 2', True),
        ('amend card "Louie":\n  roll 5: draw 1', 'amend card "Louie":\n  roll 6: draw 2', False),
        ("amend option cargo_goal = 4", "amend option cargo_goal = 6", True),
        ("amend value shipping: 4", "amend value shipping: 5", True),
        ("amend value shipping: 4", "amend value shipping: value + 1", False),
        ("amend action draw: proceed", "amend action draw: proceed", False),
        ('amend action draw: say "A."', 'amend action draw: say "B."', True),
    ],
)
def test_two_files_of_a_folder_that_change_one_thing(write, new, old, warned):
    write("set/tweak.tale", new)
    backup = write("set/tweak_old.tale", old)
    game = talespin.load(cards=[backup.parent])
    found = [(x.path, "tweak.tale:" in x.message) for x in game.warnings if x.code == "overlap"]
    assert found == [(str(backup), True)] * warned


def test_files_load_in_one_order_on_every_platform():
    paths = [PureWindowsPath(each) for each in ("a.tale", "B.tale", "a/z.tale")]
    assert [each.name for each in folders.in_order(paths)] == ["B.tale", "z.tale", "a.tale"]


def test_a_folder_s_other_files_raise_no_false_alarm(run, write):
    write("set/mine.ods", "x")
    write("set/mine.csv", "name,kind,maneuver\nBag,Cargo,3")
    write("set/lint.yaml", "rules: {}\nstats: 1")
    ran = run("check", "set")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "No faults.")


def test_a_sheet_with_only_headings_is_named(write):
    (warning,) = talespin.load("kuhn", cards=[write("a.csv", "Mine\nname,kind\n,\n")]).warnings
    assert str(warning).startswith(f"{warning.path}:2:1: warning: this file is passed over: it has")
