"""A save keeps the edition that its game began in, and each replay checks every position."""

import json
import shutil
from pathlib import Path

import pytest

from support.race import play
from talespin.analysis.plans import PortableSetup
from talespin.analysis.setups import LoadedSetup
from talespin.language import editions
from talespin.loading import loader
from talespin.loading.tables import Table
from talespin.saves import Diverged, Session

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "version-1.json", tmp_path))


def header(path):
    data = json.loads(Path(path).read_bytes())
    return {key: data[key] for key in ("version", "edition") if key in data}


def test_a_new_game_records_the_current_edition(race):
    race().save_to("game.json")
    assert header("game.json") == {"version": 2, "edition": editions.CURRENT.number}
    assert Session.resume("game.json").game.edition == editions.CURRENT


def test_a_version_1_save_is_written_again_as_it_was(old):
    session = Session.resume(old)
    assert session.game.edition == editions.FIRST
    session.save_to(old)
    assert old.read_bytes() == (FIXTURES / "version-1.json").read_bytes()
    play(session, 3).undo("p1")
    assert header(old) == {"version": 1}


def test_version_1_ignores_an_edition_key_as_its_own_release_did(old):
    old.write_text(json.dumps(json.loads(old.read_bytes()) | {"edition": 9}))
    assert Session.resume(old).game.edition == editions.FIRST


def test_whatever_compiles_a_saved_game_again_keeps_its_edition(old, tmp_path):
    from talespin.web.compiling import with_script

    game = Session.resume(old).game
    assert with_script(game, 'card "Comet" is Boost: speed = 9').edition == editions.FIRST
    portable = PortableSetup.of(LoadedSetup("old", Table(seats=("random",)), game))
    assert portable.build(tmp_path).edition == editions.FIRST


def test_an_edited_script_is_caught_until_the_checks_are_deleted(old):
    data = json.loads(old.read_bytes())
    data["layers"][-1]["scripts"][0]["lines"].append("modify stride: value + 1")
    old.write_text(json.dumps(data))
    with pytest.raises(Diverged, match=r"step 3 \(p1: sprint\).*another position\n.*`check`"):
        Session.resume(old)
    for step in data["steps"][3:]:
        del step["check"]
    old.write_text(json.dumps(data))
    assert len(Session.resume(old).steps) == len(data["steps"])


def test_a_scenario_warns_only_if_the_current_edition_changes_its_steps(old, run, monkeypatch):
    rebuild = loader.rebuild

    def with_a_correction(parts, players, options, plugins):
        return rebuild([part for part in parts if part.role != "plugin"], players, options, plugins)

    assert "edition" not in run("replay", old, "--scenario", 3).err
    monkeypatch.setattr(loader, "rebuild", with_a_correction)
    assert "edition" not in run("replay", old, "--scenario", 2).err
    assert "This game has edition 1" in run("replay", old, "--scenario", 3).err
