"""Text from a stranger's table, scenario, sheet or save is shown as it is, and never obeyed."""

import csv
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import talespin
from support import race
from support.workbooks import delimited, workbook
from talespin import scenarios
from talespin.language.syntax import keywords
from talespin.loading import sheets
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Save, Session
from talespin.saves.scenario import scenario

NAME = """=[red]{who}[/] "it's" <b>\\ #: %s *a"""
ODD = NAME + "\x1b[2J\x9b"  # no card's text may hold these
SHOWN = ODD.replace("\x1b", "\ufffd").replace("\x9b", "\ufffd")
PIECES = st.sampled_from([*"\"'\\{}[]<>=+-@#:,;|&*!%“”\u2019 é", "{who}", "a", "1"])


QUOTED = json.dumps(ODD)
FAULTY = {
    "a table's key": ("t.yaml", f"{QUOTED}: 1", "check"),
    "a table's option": ("t.yaml", f"ruleset: race.tale\noptions: {{goal: {QUOTED}}}", "check"),
    "a scenario": ("s.yaml", f"scenarios: [{{name: {QUOTED}, seed: {QUOTED}}}]", "test"),
    "a cell": (
        "c.csv",
        delimited([["name", "kind"], ["A", ODD]]).encode(),
        "check --ruleset race.tale",
    ),
    "a save": ("g.json", None, "replay"),
}


@pytest.mark.parametrize("case", FAULTY)
def test_a_fault_quotes_it(case, run, write, tmp_path):
    write("race.tale", race.RULESET)
    name, content, command = FAULTY[case]
    if content is None:
        Session.start(Table(Setup("race.tale", options=(("goal", "77"),)))).save_to(name)
        content = (tmp_path / name).read_text("utf-8").replace('"77"', QUOTED)
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    ran = run(*command.split(), name)
    assert ran.status == 1
    assert SHOWN in ran.out + ran.err
    assert "\x1b" not in ran.out + ran.err


def test_a_workbooks_cell_is_not_a_template(write, tmp_path):
    text = NAME[1:]
    rows = [["name", "kind", "speed", "flavour"], [text, "Boost", 1, text]]
    (tmp_path / "c.xlsx").write_bytes(workbook(rows))
    game = talespin.load(write("race.tale", race.RULESET), cards=[tmp_path / "c.xlsx"])
    assert game.symbols.cards[text].fields["flavour"] == text


@settings(max_examples=5, deadline=None, derandomize=True, database=None)
@given(st.lists(PIECES, min_size=1, max_size=8).map("".join).filter(str.strip))
@example(NAME)
def test_a_name_survives_a_sheet_a_table_a_save_and_a_scenario(tmp_path_factory, typed):
    folder, name = tmp_path_factory.mktemp("odd"), " ".join(typed.split())
    ruleset, script, sheet = folder / "race.tale", folder / "odd.tale", folder / "odd.csv"
    ruleset.write_text(race.RULESET, encoding="utf-8")
    script.write_text(f'card "{keywords.quoted(name)}" is Runner: speed = 1', encoding="utf-8")
    written = sheets.to_csv(talespin.load(ruleset, cards=[script]).symbols, [name])
    sheet.write_text(written, encoding="utf-8")
    assert list(csv.reader(io.StringIO(written)))[1][0][0] not in "=+-@"

    setup = Setup(str(ruleset), cards=(str(sheet),), copies=((name, 1),))
    Session.start(Table(setup, seed=1, characters=(("p1", name),))).save_to(folder / "g.json")
    save = Save(folder / "g.json")
    assert save.steps[1].choice == f"pick {name}"
    (folder / "s.yaml").write_text(scenario(save, 1), encoding="utf-8")
    assert [each.faults for each in scenarios.Runner().run_file(folder / "s.yaml")] == [()]
