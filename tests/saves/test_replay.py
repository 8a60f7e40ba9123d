from pathlib import Path

import pytest

from support.race import play
from talespin import SetupError
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Diverged, Session

TAILWIND = '''
    """Long strides go further."""
    from pathlib import Path

    from talespin import hookimpl

    Path("imported").touch()

    @hookimpl
    def modify_stride(value):
        return value + {bonus} if value == 5 else value
'''


@pytest.fixture
def game(race):
    session = race(start_with=["Rocket"])
    session.save_to("game.json")
    for choice in ("pick Hare", "pick Émeu", "walk", "breathe", "forage", "breathe"):
        session.choose(choice)
    return session


def test_replay_tells_the_whole_game(game, run):
    play(game)
    ran = run("replay", "game.json")
    lines = ran.out.splitlines()
    assert (ran.status, lines[0]) == (0, "race: p1 human, p2 random")
    assert [line[4:] for line in lines if line.startswith("    ")] == game.state.log()
    assert lines[lines.index("3. p1: walk") + 1] == "    p1 runs 1."


def test_a_seat_is_told_only_what_it_saw_and_chose(game, run):
    out = run("replay", "game.json", "--seat", "p2").out
    lines = out.splitlines()
    assert [line[4:] for line in lines if line.startswith("    ")] == game.state.log("p2")
    assert [line for line in lines if line[:1] == ">"] == ["> pick Émeu", "> forage", "> breathe"]
    assert "Rocket" not in out
    assert lines[-1] == "The game is not over: p1 must choose."


def test_a_seat_is_not_told_that_another_is_being_asked_in_secret(race, write, run):
    write("whisper.tale", 'before advance:\n  ask who "Sure?", secretly:\n    sure: nothing')
    session = race(plugins=("whisper.tale",))
    session.save_to("game.json")
    for choice in ("pick Hare", "pick Émeu", "walk"):
        session.choose(choice)
    assert run("replay", "game.json", "--seat", "p2").out.endswith("The game is not over.\n")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["game.json", "--seat", "p3"], 1, "there is no seat `p3`"),
        (["game.json", "--scenario", "7"], 1, "has steps 0 to 6"),
        (["game.json", "--scenario", "-1"], 2, ""),
        (["game.json", "--scenario", "1", "--seat", "p1"], 2, ""),
        (["gaem.json"], 1, "did you mean `game.json`"),
        (["race.tale"], 1, "is not a talespin save"),
        (["."], 1, "cannot read"),
    ],
)
def test_a_wrong_request_prints_nothing_but_why(game, run, arguments, status, message):
    ran = run("replay", *arguments)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_a_save_cannot_write_to_the_terminal(game, run):
    path = Path("game.json")
    path.write_bytes(path.read_bytes().replace(b'"human"', b'"\\u001b[2J"'))
    assert "\x1b" not in run("replay", "game.json").out


@pytest.mark.parametrize("count", [0, 2, 11, None])
def test_a_scenario_from_any_step_passes(game, run, write, count):
    play(game)
    count = len(game.steps) - 1 if count is None else count
    text = run("replay", "game.json", "--scenario", count).out
    assert text.count("      - p") == count
    write("bug.yaml", text.replace("seed: 1", "seed: 99"))
    assert run("test", "bug.yaml").out == "1 passed, 0 failed\n"


def test_a_scenario_carries_the_table_and_awkward_names(race, write, run):
    names = ["no", "010", "a: b, #c", "“Big”", "Qui\u00a0vive", "[x]", "*"]
    write("sets/odd.tale", "\n".join(f'card "{name}" is Boost: speed = 1' for name in names))
    write("rule.tale", "modify stride: value + 1")
    session = race(
        seats=("human",) * 3,
        cards=("sets",),
        plugins=("rule.tale",),
        options=(("goal", "12"), ("muddy", "yes")),
        copies=(("“Big”", 2),),
    )
    Path("saves").mkdir()
    play(session, 4).save_to("saves/game.json")
    write("bug.yaml", run("replay", "saves/game.json", "--scenario", 4).out)
    assert run("test", "bug.yaml").out == "1 passed, 0 failed\n"
    write("rule.tale", "modify stride: value + 2")
    assert "`rule.tale` has changed" in run("replay", "saves/game.json", "--scenario", 4).err


def test_a_real_game_with_shipped_plugins_needs_no_flags(run, write):
    table = Table(Setup(plugins=("grudge", "mulligan")), seed=2)
    session = play(Session.start(table), 150)
    session.save_to("game.json")
    assert '"talespin:rulesets/standard/' in Path("game.json").read_text(encoding="utf-8")
    ran = run("replay", "game.json", "--scenario", len(session.steps) - 1)
    assert ran.err == ""
    write("bug.yaml", ran.out)
    assert run("test", "bug.yaml").out == "1 passed, 0 failed\n"


# ---- The user's own Python


@pytest.fixture
def windy(race, write):
    write("tailwind.py", TAILWIND.format(bonus=1))
    session = race(plugins=("tailwind.py",), start_with=["Rocket"])
    session.save_to("game.json")
    for choice in ("pick Hare", "pick Émeu", "walk", "breathe", "walk", "breathe", "boost Rocket"):
        session.choose(choice)
    Path("imported").unlink()
    return session


def test_a_save_names_the_plugin_and_does_not_run_it(windy, run):
    ran = run("replay", "game.json")
    assert ran.status == 1
    assert "--plugin tailwind.py" in ran.err
    assert not Path("imported").exists()


def test_a_plugin_that_is_passed_may_have_moved(windy, run, write):
    write("rules/tailwind.py", Path("tailwind.py").read_text())
    Path("tailwind.py").unlink()
    resumed = Session.resume("game.json", ["rules/tailwind.py"])
    assert (resumed.state.log(), resumed.take_notices()) == (windy.state.log(), [])
    ran = run("replay", "game.json", "--plugin", "rules/tailwind.py", "--scenario", 7)
    assert "--trust" in ran.err
    write("bug.yaml", ran.out)
    assert run("test", "bug.yaml", "--trust").status == 0


def test_a_plugin_cannot_join_in_mid_game(windy):
    with pytest.raises(SetupError, match="not played with the plugin `grudge`"):
        Session.resume("game.json", ["tailwind.py", "grudge"])


def test_a_harmless_change_to_a_plugin_is_only_mentioned(windy, write, run):
    write("tailwind.py", TAILWIND.format(bonus="2 - 1"))
    (notice,) = Session.resume("game.json", ["tailwind.py"]).take_notices()
    assert notice.startswith("The plugin `tailwind` has changed")
    assert run("replay", "game.json", "--plugin", "tailwind.py").err == f"{notice}\n"


def test_a_changed_plugin_is_caught_at_the_step_that_it_changes(windy, write, run):
    write("tailwind.py", TAILWIND.format(bonus=2))
    before = Path("game.json").read_bytes()
    with pytest.raises(Diverged, match=r"step 7 \(p1: boost Rocket\).*\n.*`tailwind` has changed"):
        Session.resume("game.json", ["tailwind.py"])
    ran = run("replay", "game.json", "--plugin", "tailwind.py")
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "6. p2: breathe")
    assert run("replay", "game.json", "--plugin", "tailwind.py", "--scenario", 6).status == 0
    assert Path("game.json").read_bytes() == before
