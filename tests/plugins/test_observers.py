"""Observers hear each real game once, and nothing else."""

import csv
import re

import pytest

import talespin
from talespin import analysis, bots, hookimpl
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session

LOGGER = """
def note(*words):
    with open("heard.txt", "a") as file:
        print(*words, file=file)

@hookimpl
def on_game_start(game):
    note("start", game.seed, *game.seats.values(), game.simulated)

@hookimpl
def on_step(step):
    note(step.number, step.seat.name, step.choice)

@hookimpl
def on_game_end(table, result):
    note("end", table.turn_number, result.winners, result.scores)
"""
TABLE = Table(Setup("tiny.tale", plugins=("rule.py",)), ("human", "random"), seed=1)
END = "end 6 [] {<Seat p1>: 0, <Seat p2>: 0}"


@pytest.fixture
def heard(tmp_path):
    def since_last_call():
        file = tmp_path / "heard.txt"
        lines = file.read_text().splitlines() if file.exists() else []
        file.unlink(missing_ok=True)
        return lines

    return since_last_call


def finish(session):
    while session.state.decision:
        session.choose("rest")


def test_a_session_is_heard_and_its_copies_are_not(tiny, heard):
    game = tiny(LOGGER)
    game.start(1).choose("rest")
    session = Session.start(TABLE, game)
    session.save_to("game.json")
    assert heard() == ["start 1 human random False"]
    session.choose("rest")
    bots.ask(bots.make_bot("ismcts:5", game, "p2", 1), session.state, print)
    assert heard() == ["1 p1 rest"]
    finish(Session.resume("game.json", ["rule.py"]))
    assert heard() == ["2 p2 rest", "3 p1 rest", "4 p2 rest", "5 p1 rest", "6 p2 rest", END]
    finish(session)
    session.save_to("over.json")
    heard()
    Session.resume("over.json", ["rule.py"])
    assert heard() == []


def test_what_is_redone_is_not_heard_again_even_after_a_resume(tiny, heard):
    session = Session.start(TABLE, tiny(LOGGER))
    session.save_to("game.json")
    finish(session)
    heard()
    session.undo("p1")
    for each in (Session.resume("game.json", ["rule.py"]), session):
        finish(each)
        assert heard() == []
    session.undo("p1")
    session.choose(other := session.state.decision.choices[0])
    finish(session)
    assert heard() == [f"5 p1 {other}", "6 p2 rest"]


def test_the_log_comes_in_parts_and_then_whole(tiny):
    class Reader:
        parts, whole = [], []

        @hookimpl
        def on_game_start(self, log):
            self.parts += log

        @hookimpl
        def on_step(self, log):
            self.parts += log

        @hookimpl
        def on_game_end(self, log):
            self.whole += log

    session = Session.start(TABLE, tiny(LOGGER, reader := Reader()))
    session.choose(session.state.decision.choices[0])
    finish(session)
    assert reader.parts == reader.whole == session.state.log()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", "rule.py:4:5: error: plugin `rule`, hook `on_step`: ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("table.p1.points = 3", "cannot change the game"),
        ("return Set('points', 3, of=table.p1)", "an observer cannot change the game"),
        ("table.do.gain(1)", "an observer cannot change the game"),
        ("on_step(table)", "never ends"),
    ],
)
def test_a_failure_is_told_once_and_loses_nothing(tiny, write, heard, caplog, body, message):
    write("logger.py", f"from talespin import hookimpl\n{LOGGER}")
    game = tiny(f"@hookimpl\ndef on_step(table):\n    {body}", "logger.py")
    session = Session.start(TABLE, game)
    finish(session)
    (notice,) = session.take_notices()
    assert message in notice
    assert caplog.messages == [notice]
    assert len(heard()) == 8
    assert session.state.view("p1")["seats"]["p1"]["variables"]["points"] == 0


def test_simulate_tells_the_same_with_any_number_of_jobs(tiny, heard):
    game, plain = tiny(LOGGER), talespin.load("tiny.tale")
    study = {"games": 6, "seats": ["random"], "seed": 3}
    report = analysis.simulate(game, **study)
    alone = heard()
    assert [line.split()[0] for line in alone] == ["start", *"123456", "end"] * 6
    assert alone[0].endswith("random random True")
    analysis.simulate(game, jobs=2, **study)
    assert heard() == alone
    assert report["seats"] == analysis.simulate(plain, **study)["seats"]


def test_simulate_calls_the_very_object_that_was_loaded(tiny):
    class Counter:
        games = 0

        @hookimpl
        def on_game_end(self):
            self.games += 1

    analysis.simulate(tiny(LOGGER, counter := Counter()), games=3, seats=["random"])
    assert counter.games == 3


def test_only_play_is_heard_among_the_commands(tiny, heard, run, write):
    tiny(LOGGER)
    plugin = ("--plugin", "rule.py")
    play = ("play", "tiny.tale", "--seats", "greedy", "--save", "game.json", *plugin)
    assert run(*play).status == 0
    assert len(heard()) == 8
    write("s.yaml", run("replay", "game.json", "--scenario", "6", *plugin).out)
    assert run(*play).status  # the file is taken
    assert run("play", "--resume", "game.json", *plugin).status == 0
    assert run("check", "tiny.tale", *plugin).status == 0
    assert run("test", "s.yaml", "--trust").status == 0
    assert heard() == []


def test_an_observer_adds_no_rule_and_may_have_an_option(tiny):
    game = tiny(f"{LOGGER}\n@hookimpl\ndef add_options(): return [Option('chatty', True)]")
    plain = talespin.load("tiny.tale")
    assert len(game.symbols.rules) == len(plain.symbols.rules)
    assert game.warnings == plain.warnings


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("@hookimpl\ndef after_end_game(): pass", "name it `on_game_end`"),
        ("@hookimpl\ndef after_win(): pass", "name it `on_game_end`"),
        ("@hookimpl\ndef before_end_game():\n open('x', 'a')", "rule.py:4:2.*`on_game_end`"),
        ("@hookimpl\ndef after_gain(): pass\ndef on_step(): pass", "put @hookimpl above it"),
    ],
)
def test_warnings_point_to_observers(tiny, code, advice):
    assert re.search(advice, "\n".join(map(str, tiny(code).warnings)))


def test_the_log_tells_a_sweeps_games_apart(tiny, run, tmp_path, monkeypatch):
    monkeypatch.setenv("TALESPIN_RESULTS", "mine.csv")
    flags = ("--games", "1", "--jobs", "1", "--sweep", "goal=3,4", "--plugin", "results-log")
    run("simulate", "tiny.tale", *flags)
    rows = csv.DictReader((tmp_path / "mine.csv").read_text().splitlines())
    assert [row["options"] for row in rows] == ["", "goal=4"]


def test_the_results_log(run, write, tmp_path):
    simulate = ("simulate", "kuhn", "--games", "3", "--jobs", "1", "--seats", "random")
    run("play", "kuhn", "--seats", "random", "--seed", "7", "--plugin", "results-log")
    write("results.csv", (tmp_path / "results.csv").read_text().rstrip())  # as an editor may
    run(*simulate, "--plugin", "results-log")
    rows = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert len(rows) == 4
    assert (rows[0]["ruleset"], rows[0]["seed"]) == ("kuhn", "7")
    assert all(f"{row['winners']}: -" not in row["scores"] and row["winners"] for row in rows)

    other = write("results.csv", "my,own,figures\n")
    assert run(*simulate, "--plugin", "results-log").status == 0
    assert other.read_text() == "my,own,figures\n"


def test_pluggy_orders_them(tiny, capsys):
    code = ""
    for name, option in [("a", "trylast=True"), ("b", ""), ("c", ""), ("d", "tryfirst=True")]:
        code += f"@hookimpl(specname='on_game_start', {option})\ndef {name}(): print('{name}')\n"
    code += "@hookimpl(wrapper=True)\ndef on_game_start():\n print('(')\n yield\n print(')')"
    Session.start(TABLE, tiny(code))
    assert capsys.readouterr().out.split() == list("(dbca)")
