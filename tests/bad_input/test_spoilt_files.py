"""However a table, a scenario, a sheet or a save is spoilt, it works or its fault is placed."""

import functools
import json
import re
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import strategies as st

import talespin
from support import race
from support.spoilt_files import fuzzed, spoilt_bytes, spoilt_data
from support.workbooks import delimited, parts_of, workbook, zipped
from talespin import ScriptError, TalespinError, scenarios, text
from talespin.checking import documents, games
from talespin.loading import sheets, tables
from talespin.loading.setup import Setup
from talespin.saves import Save, Session
from talespin.saves.scenario import scenario
from talespin.saves.story import story

EXTRAS = """
enum Mood: calm, cross
counter wear
field mood: Mood
field tags: [Keyword]
field lucky: Flag
ability use
kind Gear: fields [speed, mood, tags, lucky], abilities [use], stays in play
option laps = [1, 2]
variable favourite: Card
variable wanted: [Card]
variable weather: Mood
value lead(who: Seat): who.distance * 2
"""
TABLE = """\
ruleset: race.tale
players: 2
seats: [human, random]
characters: {p1: [Hare], p2: wily fox}
cards:
  - more.tale
copies: {Oats: 9, rocket: 2}
plugins: [mud.tale]
options:
  goal: 12
  muddy: yes
  laps: [3, 4]
seed: 7
"""
SCENARIOS = """\
ruleset: race.tale
seed: 3
given: &start
  phase: running
  rolls: [4]
scenarios:
  - name: "a sprint, and a find"
    given:
      <<: *start
      turn: p1
      picks: [Wind]
      deck: [Oats, Wind]
      used: [(Oats), {card: Rocket, wear: 2, owner: p1}]
      favourite: Oats
      wanted: [Wind]
      weather: cross
      p1: {runner: Hare, hand: [Oats], distance: 3}
    steps:
      - p1: sprint
      - expect: {asks: p1, choices: [breathe], p1: {distance: 7, lead: 14}, log: [runs 4]}
      - p1: breathe
      - p1: forage
      - expect:
          used: [(Oats), {card: Rocket, wear: 2}]
          seen_by: {p1: {deck: [unseen], log: [runs]}}
          scores: {p1: 0}
          over: false
          winners: []
          not_offers: [walk]
          favourite: Oats
  - name: the deal
    given: {phase: set_up, shuffles: [[Rocket, Wind]]}
    steps:
      - p1: pick Hare
      - expect: {p1: {hand: [Rocket, Wind]}, turn: p1, phase: running}
"""
ROWS = [
    ["name", "kind", "copies", "speed", "mood", "tags", "lucky", "text", "script", "declarations"],
    ["Zoë's Cap", "Gear", "2", "-1", "cross", "hat, red", "yes", "Smart.", "use:\n  advance 1", ""],
    ["Carrot", "Boost", "", "4", "", "", "", "", "", "action trot: advance 2"],
]


def write_game(folder):
    (folder / "race.tale").write_text(race.RULESET + EXTRAS, encoding="utf-8")
    (folder / "more.tale").write_text('card "Bran" is Boost: speed = 1')
    (folder / "mud.tale").write_text("modify stride if muddy: value - 1")
    (folder / "table.yaml").write_text(TABLE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spoilt")
    write_game(folder)
    return folder


def put(path, content):
    path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    return path


def assert_placed(faults):
    assert any(fault.severity == "error" for fault in faults)
    for fault in faults:
        assert re.match(r"[^:]+:[1-9]\d*:[1-9]\d*: (error|warning): \S", str(fault)), str(fault)
        assert not re.search("[\0-\x08\x1b]", str(fault))


def spoilt_yaml(sound):
    dump = functools.partial(yaml.safe_dump, sort_keys=False)
    return spoilt_bytes(sound.encode()) | spoilt_data(yaml.safe_load(sound)).map(dump)


def open_table(folder, content):
    table = tables.read(put(folder / "spoilt.yaml", content))
    return race.play(Session.start(table), 3)


@fuzzed(spoilt_yaml(TABLE), quick=20, long=1000)
def test_a_table(folder, content):
    try:
        assert open_table(folder, content).steps
    except ScriptError as error:
        assert_placed(error.diagnostics)


RUNNER = scenarios.Runner()
load_once = functools.lru_cache(games.load)


@fuzzed(spoilt_yaml(SCENARIOS), quick=60, long=3000)
def test_scenarios(folder, content):
    path = put(folder / "spoilt.yaml", content)
    for result in RUNNER.run_file(path):
        if not result.passed:
            assert_placed(result.faults)
    if faults := documents.check(path, False, load_once)[1]:
        assert_placed(faults)


def as_workbook(rows):
    rows = ([row] if isinstance(row, str) else row for row in rows)
    return workbook([[re.sub("[\0-\x08\x1b\ud800]", "", cell) for cell in row] for row in rows])


@functools.cache
def parts_of_a_workbook():
    return parts_of(workbook(ROWS))


@st.composite
def spoilt_workbook(draw):
    """In its archive, in its XML, or in what that XML says."""
    parts, how = parts_of_a_workbook(), draw(st.sampled_from(["values", "xml", "archive"]))
    if how == "archive":
        return draw(spoilt_bytes(zipped(parts)))
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 4 + list(parts)))
    if how == "xml":
        return zipped({**parts, name: draw(spoilt_bytes(parts[name]))})
    pieces = re.split(r'((?<==")[^"]*|(?<=>)[^<>\n]+)', parts[name].decode())
    odd = ["", "0", "-1", "99999", "1e999", "b", "d", "e", "n", "s", "str", "A0", "XFD9", "_x0000_"]
    pieces[draw(st.sampled_from(range(1, len(pieces), 2)))] = draw(st.sampled_from(odd))
    return zipped({**parts, name: "".join(pieces)})


def check_sheet(folder, name, content):
    try:
        game = talespin.load(folder / "race.tale", cards=[put(folder / name, content)])
    except ScriptError as error:
        assert_placed(error.diagnostics)
    else:
        assert text.describe_cards(game)
        assert sheets.to_csv(game.symbols, game.symbols.cards).startswith("name,kind")


SPOILT_ROWS = spoilt_data(ROWS, strays=("", "2,5", "n/a", "[a, b", "amend card", "  x\n y"))


@fuzzed(spoilt_bytes(delimited(ROWS).encode()) | SPOILT_ROWS.map(delimited), quick=20, long=1000)
def test_a_csv_file(folder, content):
    check_sheet(folder, "spoilt.csv", content)


@fuzzed(spoilt_workbook() | SPOILT_ROWS.map(as_workbook), quick=15, long=800)
def test_a_workbook(folder, content):
    check_sheet(folder, "spoilt.xlsx", content)


@functools.cache
def sound_save():
    with tempfile.TemporaryDirectory() as name:
        write_game(folder := Path(name))
        session = Session.start(tables.read(folder / "table.yaml"), start_with=["Rocket"])
        race.play(session, 7).save_to(folder / "game.json")
        return session.path.read_bytes()


@st.composite
def spoilt_save(draw):
    content = sound_save()
    head = content.index(b'"layers"')
    as_data = spoilt_data(json.loads(content)).map(json.dumps)
    return draw(as_data | spoilt_bytes(content) | spoilt_bytes(content, within=head))


def open_save(folder, content):
    save = Save(put(folder / "spoilt.json", content))
    assert list(story(save))
    assert "scenarios:" in scenario(save, len(save.steps) - 1)
    session = Session.of_save(save)
    session.undo("p1")
    race.play(session, 2).save_to(save.path)
    return session


@fuzzed(spoilt_save(), quick=20, long=1000)
def test_a_save(folder, content):
    try:
        session = open_save(folder, content)
    except ScriptError as error:
        assert "in the save's copy" in str(error)
    except TalespinError as error:
        assert "spoilt.json" in str(error)
        assert (folder / "spoilt.json").read_bytes() == put(folder / "was", content).read_bytes()
    else:
        assert Save(session.path).steps == session.steps


def test_the_files_are_sound_before_they_are_spoilt(folder):
    assert open_table(folder, TABLE).game.options["goal"] == 12
    results = RUNNER.run_file(put(folder / "sound.yaml", SCENARIOS))
    assert [result.faults for result in results] == [(), ()]
    for name, content in (("a.csv", delimited(ROWS)), ("a.xlsx", zipped(parts_of_a_workbook()))):
        game = Setup(str(folder / "race.tale"), cards=(str(put(folder / name, content)),)).load()
        assert game.symbols.cards["Carrot"].fields["speed"] == 4
    assert len(open_save(folder, sound_save()).steps) > 7
