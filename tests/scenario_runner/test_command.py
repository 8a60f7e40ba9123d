"""`talespin test`: faulty files, what it prints, and its flags."""

from pathlib import Path

import pytest

PASSING = "ruleset: toy.tale\nscenarios:\n  - steps: [p1: mix]\n"


@pytest.fixture(autouse=True)
def toy(write):
    write("toy.tale", Path(__file__).with_name("toy.tale").read_text(encoding="utf-8"))


def scenario(write, *steps, settings=""):
    write("s.yaml", f"ruleset: toy.tale\n{settings}\nscenarios:\n  - steps: [{', '.join(steps)}]")
    return "s.yaml"


def test_a_failure_shows_the_file_line_values_and_log(run, write):
    write("s.yaml", f"{PASSING}  - name: wrong\n    steps:\n      - expect: {{asks: p2}}\n")
    ran = run("test", "s.yaml")
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "FAILED wrong (s.yaml:4)",
        "s.yaml:6:24: error: `asks` is not as expected",
        "        - expect: {asks: p2}",
        "                         ^",
        "  expected: p2",
        "  actual:   p1",
        "  the log so far:",
        "    p1 begins.",
        "",
        "1 passed, 1 failed",
    ]


def test_a_long_log_is_cut_to_its_end(run, write):
    ran = run("test", scenario(write, *["p1: mix", "p2: mix"] * 20, "p2: mix"))
    assert "  the log so far:\n    ...\n" in ran.out
    assert ran.out.count("begins.") == 30


def test_folders_are_searched_and_paths_are_relative_to_each_file(run, write):
    write("suite/a.yaml", PASSING.replace("toy", "../toy"))
    write("suite/deep/b.yml", PASSING.replace("toy", "../../toy"))
    write("suite/notes.txt", "not a scenario")
    ran = run("test", "suite")
    assert (ran.status, ran.out) == (0, "2 passed, 0 failed\n")


def test_running_nothing_is_a_failure(run, write):
    write("suite/a.txt", "scenarios: []")
    ran = run("test", "suite")
    assert (ran.status, ran.out) == (1, "No scenarios were found.\n0 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("text", "where", "message"),
    [
        ("", "1:1", "needs a list of `scenarios`"),
        ("- one\n- two", "1:1", "must be a mapping"),
        ("scenarios: [\n  - a", "2:3", "not valid YAML"),
        ("players: 2\nscenarois: []", "2:1", "did you mean `scenarios`?"),
        ("seed: 1\nseed: 2\nscenarios: []", "2:1", "given twice"),
        ("scenarios: {name: x}", "1:12", "must be a list"),
        ("scenarios:\n  - name: idle", "2:5", "has no `steps`"),
        ("scenarios:\n  - step: []", "2:5", "did you mean `steps`?"),
        ("seed: soon\nscenarios:\n  - steps: [p1: mix]", "1:7", "must be a whole number"),
        (PASSING.replace("toy.tale", "standrad"), "1:10", "did you mean `standard`?"),
        (f"{PASSING}cards: [lost.tale]", "4:9", "there is no file `lost.tale`"),
        (f"{PASSING}players: 9", "4:10", "2 to 3 players"),
        (f"{PASSING}options: {{gaol: 1}}", "4:11", "did you mean `goal`?"),
        (f"{PASSING}plugins: [mine.py]", "4:11", "--trust"),
    ],
)
def test_a_faulty_file_fails_at_its_line_and_the_rest_still_run(run, write, text, where, message):
    write("bad.yaml", text)
    write("good.yaml", PASSING)
    ran = run("test", "bad.yaml", "good.yaml")
    (fault,) = [line for line in ran.out.splitlines() if ": error: " in line]
    assert fault.startswith(f"bad.yaml:{where}: ")
    assert message in fault
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "1 passed, 1 failed")


def test_a_missing_file_fails(run, write):
    write("good.yaml", PASSING)
    ran = run("test", "goood.yaml")
    assert ran.status == 1
    assert "did you mean `good.yaml`?" in ran.out


def test_a_script_that_will_not_load_is_explained_once(run, write):
    write("mine.tale", 'card "Dog" is Tokne')
    write("s.yaml", f"{PASSING}  - steps: [p1: mix]\ncards: [mine.tale]")
    ran = run("test", "s.yaml")
    assert ran.out.count("did you mean `Token`?") == 1
    assert "FAILED scenario 2 (s.yaml:4), as above: mine.tale:1" in ran.out
    assert ran.out.endswith("0 passed, 2 failed\n")


def test_a_name_cannot_command_the_terminal(run, write):
    write("s.yaml", 'ruleset: toy.tale\nscenarios:\n  - {name: "\\e[2J[b]x", steps: [p2: mix]}')
    out = run("test", "s.yaml").out
    assert "\x1b" not in out
    assert "[2J[b]x" in out


def test_cards_and_plugins_add_to_a_scenarios_own(run, write):
    write("dog.tale", 'card "Dog" is Token')
    write("eel.tale", 'card "Eel" is Token')
    write("one.tale", "modify doubled: value + 1")
    write("ten.tale", "modify doubled: value * 10")
    own = "cards: [dog.tale]\nplugins: [one.tale]"
    file = scenario(write, "expect: {pile_size: 7, p1: {doubled: 10}}", settings=own)
    assert run("test", file).status == 1
    assert run("test", file, "--cards", "eel.tale", "--plugin", "ten.tale").status == 0


def test_options_and_players_replace_a_scenarios_own(run, write):
    own = "options: {goal: 9}\nplayers: 2"
    file = scenario(write, "p1: throw", "expect: {winner: p1, p3: {points: 0}}", settings=own)
    assert run("test", file, "--option", "goal=1", "--players", "3").status == 0
    assert "there is no option `gaol`" in run("test", file, "--option", "gaol=1").out
    assert run("test", file, "--option", "goal").status == 2


def test_seed_replaces_a_scenarios_own(run, write):
    def pile(own, *flags):
        return run("test", scenario(write, "expect: {pile: []}", settings=own), *flags).out

    assert pile("seed: 1", "--seed", "3") == pile("seed: 3") != pile("seed: 1")


def test_each_file_with_the_same_faulty_setting_is_told_of_its_own_line(run, write):
    text = "ruleset: kuhn\noptions: {nope: 1}\nscenarios:\n  - steps: [expect: {over: false}]"
    out = run("test", str(write("a.yaml", text)), str(write("b.yaml", f"# b\n{text}"))).out
    assert "a.yaml:2:11: error: there is no option `nope`" in out
    assert "b.yaml:3:11: error: there is no option `nope`" in out
