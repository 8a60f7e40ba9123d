"""What release 0.1.0 stored opens whole, and its scripts still play as they did.

`record.py` made the archive with that release. Each `NAME.json` in it is a save, and
`NAME.expected` has what the release showed. The saves carry their scripts, so editing a shipped
card or ruleset changes nothing here. A failure means that a released game now goes differently.
"""

import json
import random
import shutil
import tarfile
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from support import traces
from support.serving import Seat, lobby_in
from talespin import Outcomes
from talespin.language import editions
from talespin.presentation import scene
from talespin.presentation.seat_view import SeatView
from talespin.saves import Session
from talespin.web import app

with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz")) as archive:
    FILES = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
SAVES = [
    name.removesuffix(".json")
    for name in FILES
    if name.endswith(".json") and not name.startswith("server/")
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    for name, content in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(path):
    """A shipped plugin's hash changes whenever its file does."""
    data = json.loads(path.read_bytes())
    return data | {"layers": [layer | {"sha256": None} for layer in data["layers"]]}


@pytest.mark.parametrize("name", SAVES)
def test_a_released_game(folder, name, long):
    """One test for each save, since compiling its game takes most of the time."""
    path, expected = folder / f"{name}.json", json.loads(FILES[f"{name}.expected"])
    session = Session.resume(path, [folder / each for each in expected["plugins"]])
    keys = set(expected["keys"])

    assert session.game.edition == editions.FIRST
    assert "ruleset.tale" not in " ".join(session.take_notices())
    assert traces.only(keys, traces.position(session.game, session.state)) == expected["position"]
    for recorded in expected["games"][: None if long else 1]:
        check_trace(session.game, keys, **recorded)
    check_borrowed_board(session.game, session.state)
    check_playing_on(session, path)


def test_a_released_duel_shows_what_a_spell_is_aimed_at(folder):
    game, chooser = Session.resume(folder / "duel-2.json").game, random.Random(2)
    state = game.start(4)
    while state.log("p1")[-1] != "Trapdoor is aimed at p2's Powder Imp.":
        state.choose(chooser.choice(state.decision.choices))
    drawn = scene.every_part(scene.board(game, SeatView(state, "p1")))
    spell = next(each for each in drawn if each["name"] == "stack")["cards"][0]
    assert [x["text"] for x in spell["links"]] == ["Seat 2's Powder Imp", "Seat 2's Wilt"]


def check_borrowed_board(game, state):
    drawn = scene.board(game, SeatView(state, "p1"))
    parts = {(each["seat"], each["name"]): each for each in scene.every_part(drawn)}
    if "cargo_goal" in game.options:
        assert parts[None, "ring"]["style"] == "circle"
        assert all("badges" in card for card in parts[None, "ring"]["cards"])
        assert parts["p1", "hold"]["meter"] and (None, "attacker") not in parts
    if "khan" in game.seats:
        assert ("khan", "covers") in parts
    for zone, part in (("passing", "tricks"), ("graveyard", "army")):
        if f"p1.{zone}" in game.program.zone_named and state.view("p1")["turn_number"]:
            assert ("p1", part) in parts


def check_trace(game, keys, seed, outcomes, digests):
    state = game.start(seed, outcomes=Outcomes(**outcomes))
    records = traces.random_play(game, state, seed)
    for step, (record, digest) in enumerate(zip(records, digests, strict=True)):
        assert traces.digest(keys, record) == digest, f"seed {seed}, step {step}: {record}"


def check_playing_on(session, path):
    before, was_over = contents(path), session.state.over
    session.save_to(path)
    for _ in range(5):
        if decision := session.state.decision:
            session.choose(decision.choices[0])
    after, count = contents(path), len(before["steps"])
    assert after["version"] == 1
    assert after | {"steps": after["steps"][:count]} == before
    assert len(after["steps"]) == len(session.steps)
    assert was_over or len(session.steps) > count


def test_each_old_reading_has_a_save():
    inputs = Path(__file__).parent / "inputs"
    scripts = {f"first_edition/{path.stem}" for path in inputs.glob("first_edition/*-*.tale")}
    assert scripts and scripts <= set(SAVES)


@pytest.fixture
def server_folder(folder, tmp_path):
    return shutil.copytree(folder / "server", tmp_path / "server")


def test_a_server_folder_keeps_its_links_and_games(server_folder):
    expected, lobby = json.loads(FILES["server.expected"]), lobby_in(server_folder)
    (save,) = server_folder.glob("*.json")
    count = len(contents(save)["steps"])
    with TestClient(app.build(lobby), base_url="http://127.0.0.1:8737") as client:
        assert client.get(f"{expected['home']}menu").status_code == 200
        seats = [Seat(client, link) for link in expected["seats"]]
        for seat, shown in zip(seats, expected["seats"].values(), strict=True):
            seat.listen()
            assert {"log": seat.log, "choices": [each["text"] for each in seat.choices]} == shown
        (deciding,) = [seat for seat in seats if seat.choices]
        deciding.choose(deciding.preferred())
        lobby.close()
    assert contents(save)["version"] == 1
    assert len(contents(save)["steps"]) > count


def test_a_server_compiles_the_same_scripts_once_for_each_edition(tmp_path):
    old = json.loads(FILES["kuhn.json"])
    (tmp_path / "old.json").write_text(json.dumps(old))
    (tmp_path / "new.json").write_text(json.dumps(old | {"version": 2, "edition": 2}))
    lobby = lobby_in(tmp_path)
    games = {}
    for name in ("old", "new"):
        key = json.loads((tmp_path / f"{name}.links").read_bytes())["keys"]["p1"]
        games[name] = lobby.seat(key)[0].game
    lobby.close()
    assert (games["old"].edition.number, games["new"].edition.number) == (1, 2)
