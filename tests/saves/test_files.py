import json
import os
import shutil
from pathlib import Path

import pytest

from support.race import play
from talespin import ScriptError, SetupError, limits
from talespin.kernel import chance
from talespin.saves import Diverged, Session, layout

FIXTURES = Path(__file__).parent / "fixtures"


def saved(session, steps=12, path="game.json"):
    session.save_to(path)
    return play(session, steps)


def test_a_resumed_game_goes_on_as_the_original_does(race):
    original = saved(race(options=(("goal", "40"),)))
    resumed = Session.resume("game.json")
    assert resumed.take_notices() == []
    assert resumed.seats == {"p1": "human", "p2": "random"}
    assert resumed.state.view("p2") == original.state.view("p2")
    assert play(resumed).state.log() == play(original).state.log()


def test_the_file_follows_every_choice_and_undo(race):
    session = saved(race(), 0)
    for change in [lambda: play(session, 1)] * 7 + [lambda: session.undo("p1")] * 2:
        change()
        assert layout.parse(Path("game.json").read_bytes(), Path("game.json"))[1] == session.steps
    session.choose("walk")
    assert Session.resume("game.json").steps == session.steps
    assert sorted(path.name for path in Path().iterdir()) == ["game.json", "race.tale"]


def test_a_save_does_not_depend_on_the_generator(race, monkeypatch):
    original = saved(race(), 1000)
    monkeypatch.setattr(chance, "_INCREMENT", 12345)
    assert play(race()).state.log() != original.state.log()
    assert Session.resume("game.json").state.log() == original.state.log()


def test_a_save_holds_no_kernel_script_and_no_absolute_path(race, tmp_path):
    saved(race())
    text = Path("game.json").read_text(encoding="utf-8")
    assert [layer["role"] for layer in json.loads(text)["layers"]] == ["ruleset"]
    assert str(tmp_path) not in text
    assert '"choice": "pick Hare"' in text


def test_a_save_opens_after_its_scripts_are_edited_or_deleted(race, write):
    write("extra.tale", 'card "Skates" is Boost: speed = 4, copies = 9')
    write("rule.tale", "modify stride: value + 1")
    original = saved(race(cards=("extra.tale",), plugins=("rule.tale",), copies=(("Oats", 3),)))
    write("extra.tale", "this no longer even parses")
    Path("race.tale").unlink()
    resumed = Session.resume("game.json")
    assert "race.tale and extra.tale" in resumed.take_notices()[0]
    assert play(resumed).state.log() == play(original).state.log()


def test_a_sheet_that_was_passed_over_in_a_folder_is_not_said_to_have_changed(race, write):
    write("set/extra.csv", "name,kind,speed\nSkates,Boost,4\n")
    write("set/results.csv", "game,winner\n1,p1\n")
    write("set/ideas.csv", "card,type,speed\nSled,Boost,3\n")
    saved(race(cards=("./set",)))
    assert Session.resume("game.json").take_notices() == []
    write("set/extra.csv", "name,kind,speed\nSkates,Boost,5\n")
    assert "copy of extra.csv, since" in Session.resume("game.json").take_notices()[0]


def test_a_save_opens_after_its_spreadsheet_is_deleted(race, write):
    sheet = write("extra.csv", "name,kind,speed,copies\nSkates,Boost,4,9\n")
    original = saved(race(cards=("extra.csv",)))
    assert "Skates" in original.steps[2].chance.shuffles[0]
    assert Session.resume("game.json").take_notices() == []
    sheet.unlink()
    assert Session.resume("game.json").state.log() == original.state.log()


def test_a_fault_in_a_carried_script_says_that_it_is_a_copy(race, write):
    write("trap.tale", 'before advance: fail "a pothole"')
    saved(race(plugins=("trap.tale",)), 2)
    with pytest.raises(ScriptError, match=r"trap.tale:1:.*a pothole \(in the save's copy\)"):
        Session.resume("game.json").choose("walk")


def test_a_folder_moves_with_its_save(race, tmp_path, monkeypatch):
    Path("club/saves").mkdir(parents=True)
    saved(race(), path="club/saves/game.json")
    monkeypatch.chdir("club")
    resumed = Session.resume("saves/game.json")
    assert resumed.table.setup.ruleset == os.path.join("..", "race.tale")  # noqa: PTH118
    assert resumed.take_notices() == []


def test_other_seats_can_take_over(race):
    saved(race())
    assert Session.resume("game.json", seats=["human"]).seats == {"p1": "human", "p2": "human"}
    with pytest.raises(SetupError, match="2 players, but 3 seats"):
        Session.resume("game.json", seats=["human"] * 3)


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_still_opens(tmp_path, version):
    path = shutil.copy(FIXTURES / f"version-{version}.json", tmp_path)
    session = Session.resume(path)
    assert (len(session.steps), session.seed, session.game.options["goal"]) == (15, 7, 25)
    assert session.seats == {"p1": "human", "p2": "random"}
    assert session.state.value("stride", 1) == 2
    distances = [
        seat["variables"]["distance"] for seat in session.state.view("p1")["seats"].values()
    ]
    assert distances == [13, 8]
    assert play(session).state.over


def test_every_version_has_a_fixture():
    versions = [json.loads(path.read_bytes())["version"] for path in FIXTURES.glob("version-*")]
    assert sorted(versions) == list(range(1, layout.VERSION + 1))


# ---- Other files are safe


@pytest.mark.parametrize("name", ["race.tale", "other.json"])
def test_an_existing_file_is_never_replaced(race, name):
    saved(race(), path="other.json")
    before = Path(name).read_bytes()
    with pytest.raises(SetupError, match="is not a save" if name == "race.tale" else "--resume"):
        race().save_to(name)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("path", "message"),
    [(".", "it is a folder"), ("no/game.json", "no folder `no`"), ("race.tale/x", "cannot save")],
)
def test_a_path_that_cannot_be_written_is_refused(race, path, message):
    with pytest.raises(SetupError, match=message):
        race().save_to(path)


def test_a_read_only_save_is_not_replaced(race):
    saved(race())
    Path("game.json").chmod(0o444)
    with pytest.raises(SetupError, match="read-only"):
        Session.resume("game.json").save_to("game.json")


def test_a_save_too_large_to_read_is_not_written(race, monkeypatch):
    session = race()
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(SetupError, match="past the limit"):
        session.save_to("game.json")


def test_links_and_permissions_are_kept_and_an_empty_file_is_used(race):
    Path("real.json").touch(0o600)
    Path("game.json").symlink_to("real.json")
    session = saved(race())
    assert Path("game.json").is_symlink()
    assert Path("real.json").stat().st_mode & 0o777 == 0o600
    assert Session.resume("real.json").steps == session.steps


def test_two_games_do_not_overwrite_each_other(race):
    first = saved(race())
    second = Session.resume("game.json")
    saved(second, 3)
    play(first, 1)
    assert "something else has changed it" in first.take_notices()[0]
    assert Session.resume("game.json").steps == second.steps


def test_a_full_disk_loses_neither_the_game_nor_the_last_save(race, monkeypatch):
    session = saved(race())
    before = Path("game.json").read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        (notice,) = play(session, 3).take_notices()
    assert "No space left" in notice
    assert not session.saved
    assert Path("game.json").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["game.json", "race.tale"]
    assert "again" in play(session, 1).take_notices()[0]
    assert session.saved
    assert Session.resume(session.path).steps == session.steps


def test_the_draft_of_a_killed_game_is_cleared_away(race, write):
    draft, other = write(".game.json.0123abcd.saving", "{"), write(".game.json.notes", "mine")
    saved(race(), 0)
    assert (draft.exists(), other.exists()) == (False, True)


# ---- Damage


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "newer talespin, in version 3.*upgrade"),
        ('"edition": 2', '"edition": 3', "newer talespin, in edition 3.*upgrade"),
        ('"edition": 2', '"edition": 0', "no edition 0"),
        ('"edition": 2,', "", "`edition` is missing"),
        ('"version": 2', '"version": 0', "no version 0"),
        ('"version": 2', '"version": true', "`version` must be a whole number"),
        ('"seed": 1,', "", "`seed` is missing"),
        ('"seed": 1,', f'"seed": {"9" * 5000},', "a number too long"),
        ('"seed": 1,', '"seed": 1', r"line \d+ is not valid JSON"),
        ('"step": 3', '"step": 9', "in step 3, step 9 stands in its place"),
        ('"choice": "pick Hare"', '"choice": 4', "in step 1, `choice` must be text"),
        ('"choice": "pick Hare"', '"choice": "\\u0000"', "null character"),
        ('"shuffles": [[', '"shuffles": [[1, ', "a shuffled card must be text"),
        ('"steps": [', '"steps": [], "x": [', "no `steps`"),
        ('"role": "ruleset"', '"role": "kernel"', "cannot have the role `kernel`"),
        ('"role": "ruleset"', '"role": "cards"', "do not begin with a ruleset"),
        ('"ruleset race:"', '"# ruleset race:"', "has no `ruleset` line"),
        ('"players": 2', '"players": 9', "cannot open `game.json`.*not 9"),
        ("talespin save", "something else", "is not a talespin save"),
    ],
)
def test_a_damaged_or_newer_save_is_explained_and_left_alone(race, old, new, message):
    saved(race())
    path = Path("game.json")
    text = path.read_text(encoding="utf-8").replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=message):
        Session.resume(path)
    assert path.read_text(encoding="utf-8") == text


def test_a_save_cut_anywhere_is_refused(race):
    saved(race())
    content = Path("game.json").read_bytes()
    for size in range(len(content) - 1):
        expected = "cut short|UTF-8" if size > 30 else "is not a talespin save|cut short"
        with pytest.raises(SetupError, match=expected):
            layout.parse(content[:size], Path("game.json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(race, encoding):
    session = saved(race())
    path = Path("game.json")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert Session.resume(path).steps == session.steps


@pytest.mark.parametrize(
    ("change", "step", "message"),
    [
        ({"choice": "fly"}, 3, "p1 cannot choose `fly`"),
        ({"check": "00000000"}, 3, "another position\n.*delete `check` from this step"),
        ({"seat": "p2"}, 3, "now p1 that must choose"),
        ({"rolls": [1, 1]}, 4, "the number of rolls was 2, and is now 0"),
        ({"shuffles": [["Oats"]]}, 2, "other cards are now shuffled"),
        ({"shuffles": [["Jet"]]}, 2, "`Jet` that is not in `deck`"),
    ],
)
def test_an_edited_step_is_named(race, change, step, message):
    saved(race())
    data = json.loads(Path("game.json").read_bytes())
    data["steps"][step] |= change
    Path("game.json").write_text(json.dumps(data))
    with pytest.raises(Diverged, match=f"diverges at step {step} .*{message}") as raised:
        Session.resume("game.json")
    assert raised.value.step == step


def test_a_save_and_then_its_folder_are_flushed(race, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.fstat(file).st_ino))
    race().save_to("game.json")
    assert flushed == [(tmp_path / "game.json").stat().st_ino, tmp_path.stat().st_ino]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: f"```\n{text}```\n", "line 1 is not valid JSON"),
        (lambda text: text.replace('"role"', '"part"'), "in layer 1, `role` is missing"),
        (lambda text: text.replace('"start_with": {}', '"start_with": {"p9": ["Oats"]}'), "`p9`"),
    ],
)
def test_damage_is_placed(race, tmp_path, spoil, message):
    race().save_to(path := tmp_path / "game.json")
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    with pytest.raises(SetupError, match=message):
        Session.resume(path)


def test_steps_stand_when_the_characters_are_edited(race, tmp_path):
    session = race(characters=(("p1", "Hare"), ("p2", "Tortoise")))
    session.choose("walk")
    session.save_to(path := tmp_path / "game.json")
    path.write_text(path.read_text("utf-8").replace('"p1": ["Hare"]', '"p1": ["Émeu"]'), "utf-8")
    assert str(Session.resume(path).undo("p1")) == "Took back `walk`."
