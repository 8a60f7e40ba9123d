import datetime
import io
import sys
import unicodedata
import zipfile

import pytest

import talespin
from support import workbooks
from support.workbooks import workbook
from talespin import limits
from talespin.loading import files

SCRIPT = """\
keyword stowaway
card "Zoë's Pick" is Tool:
  side = deep_red, keywords = [mechanic, stowaway], weight = -2, max_load = 3, sharp = true
  flavour = "Sharp; and, well, heavy"
  roll 5..6:
    if you.gold > 0:
      earn 2
  use: earn 1
card "Boulder" is BigRock:
  copies = 2
"""
HEADINGS = ["name", "kind", "copies", "side", "keywords", "weight", "max_load", "sharp", "flavour"]
ROWS = [
    [*HEADINGS, "script"],
    [
        *["Zoë's Pick", "Tool", "", "deep_red", "mechanic, stowaway", "-2", "3", "true"],
        "Sharp; and, well, heavy",
        "roll 5..6:\n  if you.gold > 0:\n    earn 2\nuse: earn 1",
    ],
    ["Boulder", "BigRock", "2", "", "", "", "", "", "", ""],
]


def delimited(rows=ROWS, **dialect):
    return workbooks.delimited(rows, **{"lineterminator": "\n", **dialect})


def changed(row=1, **cells):
    rows = [list(each) for each in ROWS]
    for heading, cell in cells.items():
        rows[row][ROWS[0].index(heading)] = cell
    return rows


CLEAN = delimited()
SHEETS = {
    "clean": CLEAN,
    "semicolons": delimited(delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "a sep line": "sep=;\n" + delimited(delimiter=";"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no final newline": CLEAN.rstrip(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": delimited(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "spoken headings": delimited(
        [[f" {h.replace('_', ' ').title()} " for h in ROWS[0]], *ROWS[1:]]
    ),
    "a title": delimited([["My cards, by name; v2"], [], *ROWS]),
    "empty rows": delimited([ROWS[0], [], ROWS[1], [""] * 10, [" "], ROWS[2]]),
    "remarks": delimited([ROWS[0], ["# Tools"], ROWS[1], ROWS[0], ROWS[2]]),
    "notes": delimited([[*ROWS[0], "My Notes", "#side"], [*ROWS[1], "a\nb", "?"], ROWS[2]]),
    "a margin": delimited([["", *ROWS[0]], ["0", *ROWS[1]], ["1", *ROWS[2]]]),
    "reversed columns": delimited([row[::-1] for row in ROWS]),
    "decimals": delimited(changed(weight="\u22122.0", max_load="3,00")),
    "exponents": delimited(changed(max_load="3.0E+00")),
    "numbers kept as text": delimited(changed(weight="'-2", max_load='="3"')),
    "TRUE": delimited(changed(sharp="TRUE")),
    "yes": delimited(changed(sharp="Yes")),
    "1.0": delimited(changed(sharp="1.0")),
    "spoken words": delimited(changed(kind="tool", side="Deep Red", keywords="Mechanic; Stowaway")),
    "a bracketed list": delimited(changed(keywords="[mechanic, stowaway]")),
    "fillers": delimited(changed(2, kind="big rock", weight="0", sharp="FALSE", side="-")),
    "n/a": delimited(changed(2, weight="n/a", side="N/A", keywords="None")),
    "tick boxes": delimited([*ROWS, [""] * 7 + ["FALSE"]]),
    "an indented script": delimited(
        changed(script="\troll 5..6:\n\t\tif you.gold > 0:\n\t\t\tearn 2\n\tuse: earn 1\n")
    ),
    "a workbook under the wrong name": workbook(cards=ROWS),
}
WORKBOOKS = {
    "typed cells": workbook(cards=changed(weight=-2.0, max_load=3, sharp=True)),
    "a sheet of notes": workbook(notes=[["Read me"]], cards=[["Title"], [], *ROWS]),
    "a sheet for each kind": workbook(tools=ROWS[:2], rocks=ROWS[::2], hidden=ROWS),
}
SCRIPTS = {
    "CRLF": SCRIPT.replace("\n", "\r\n"),
    "tabs": SCRIPT.replace("  ", "\t"),
    "three spaces": SCRIPT.replace("  ", "   "),
    "curly quotes": SCRIPT.replace(' "', " \u201c").replace('"', "\u201d"),
    "no final newline": SCRIPT.rstrip(),
    "a byte-order mark": SCRIPT.encode("utf-8-sig"),
    "UTF-16": SCRIPT.encode("utf-16"),
    "UTF-16 with no mark": SCRIPT.encode("utf-16-le"),
    "Windows-1252": SCRIPT.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", SCRIPT),
}
FORMS = {"cards.csv": SHEETS, "cards.XLSX": WORKBOOKS, "other.tale": SCRIPTS}


@pytest.mark.parametrize("name", FORMS)
def test_files_as_people_save_them_give_the_same_cards(cards, name):
    expected = cards(SCRIPT, "cards.tale")
    assert [card["name"] for card in expected] == ["Zoë's Pick", "Boulder"]
    for form, content in FORMS[name].items():
        assert cards(content, name) == expected, form


def test_a_sheets_text_is_a_script_for_the_same_cards(load, cards):
    source = load(CLEAN).symbols.layers[-1].scripts[0].source
    assert cards(source.text, "stored.tale") == cards(CLEAN)


FAULTY = """\
Title
name;kind;wieght;weight;max load;side;sharp;keywords;script
A;Tool;1;2,5;1.000;green;maybe;mechanik;"use: earn 1
roll 7: ern 2"
B;Tol;;=1+1
C;Tool;;10;;;;a&b;use:
D;BigRock;;3
D;Tool;;;;;;;;stray
Total
;Tool
"""


def test_every_fault_names_its_row_and_column_in_one_run(faults):
    expected = [
        (2, 3, "row 2, column C: there is no field `wieght`; did you mean `weight`?"),
        (3, 4, "row 3, column D (weight): `2,5` is not a whole number"),
        (3, 5, "`1.000` could be 1000 or about 1"),
        (3, 6, "there is no side `green`; choose from blue, deep_red"),
        (3, 7, "`maybe` is neither yes nor no"),
        (3, 8, "did you mean `mechanic`?"),
        (3, 9, "row 3, column I (script), line 2: `roll` takes 1 to 6"),
        (3, 9, "did you mean `earn`?"),
        (4, 2, "there is no kind `Tol`; did you mean `Tool`?"),
        (5, 4, "must be from -9 to 9"),
        (5, 8, "`a&b` cannot be a keyword"),
        (5, 9, "row 5, column I (script): "),
        (6, 4, "BigRock cards cannot have `weight`"),
        (7, 1, "cards.csv:6"),
        (7, 10, "this cell has no heading"),
        (8, 2, "this row has no kind"),
        (9, 1, "this row has no name"),
    ]
    found = faults(FAULTY)
    for row, column, message in expected:
        here = [each.message for each in found if (each.line, each.column) == (row, column)]
        assert any(message in each for each in here), (row, column, here)
    assert str(next(f for f in found if "`ern`" in f.message)).endswith(
        "\n  roll 7: ern 2\n          ^"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no row has the headings `name` and `kind`"),
        ("Name,Kinds\nA,Tool", "row 1 has a `name` heading but no `kind`; is that `Kinds`?"),
        ("name,kind,Side,side\n", "row 1, column D: there is already a `side` column"),
        ("#name,kind\n", "there is no `name` column"),
        ('name,kind,notes\nA,Tool,"open\nB,Tool,\n', 'row 2 opens a cell with "'),
        ('name,kind,notes\nA,Tool,"open\nB,Tool,"x"y\n', 'row 2 opens a cell with "'),
        (b"\xd0\xcf\x11\xe0", "save it as a plain .xlsx"),
        (b"PK\x03\x04broken", "not a workbook that can be read"),
        (workbook(notes=[["Read me"]]), "no row has the headings"),
        (workbook(a=changed(weight="=1+1")), "column F (weight): this formula has no saved result"),
        (workbook(a=changed(name="#REF!")), "row 2, column A (name): this cell shows the error"),
        (workbook(a=changed(script=datetime.date(2020, 1, 2))), "took this for a date"),
        (workbook(a=ROWS[:1], b=changed(weight=2.5)), "sheet `b`, row 2, column F (weight): `2.5`"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_says_why(faults, content, message):
    assert message in faults(content)[0].message


def test_a_column_that_is_no_field_is_ignored_with_a_warning(load):
    game = load("name,kind,Artist\nA,Tool,Me")
    assert list(game.symbols.cards) == ["A"]
    assert "row 1, column C: `Artist` is not a field" in game.warnings[0].message


@pytest.mark.parametrize(
    "cell", ['x" is Tool\ncard "Extra', "x\\", '", copies = 9, image = "', "x\u201d\nkeyword y"]
)
def test_text_stays_text(cards, cell):
    [card] = cards(delimited([["name", "kind", "flavour"], [cell, "Tool", cell]]))
    assert (card["name"], card["flavour"], card["copies"]) == (" ".join(cell.split()), cell, 1)


@pytest.mark.parametrize("script", ['use: earn 1\ncard "Extra" is Tool', "action earn: nothing"])
def test_a_script_cell_declares_nothing(faults, script):
    [fault] = faults(delimited([["name", "kind", "script"], ["A", "Tool", script]]))
    assert "this goes under `declarations`" in fault.message


def test_a_sheet_may_declare_its_own_fields_and_actions(cards):
    declarations = "field age: Number\namend kind Tool: fields [age]\naction dig: earn 1"
    rows = [
        ["name", "kind", "Age", "script", "declarations"],
        ["A", "Tool", "3.0", "use: dig"],
        ["", "", "", "", f"# Mine.\n{declarations}"],
    ]
    [card] = cards(delimited(rows))
    assert (card["age"], card["text"]) == (3, "Use: Dig.")


def test_a_folder_gives_its_sheets_of_cards_after_its_scripts(cards, write):
    write("set/z.tale", "field age: Number\namend kind Tool: fields [age]")
    write("set/a.tsv", "name\tkind\tage\nA\tTool\t3")
    write("set/results.csv", "seat,wins\np1,3")
    write("set/~$a.xlsx", "name,kind\nLock,Tool")
    assert [(card["name"], card["age"]) for card in cards(None, "set")] == [("A", 3)]


def test_a_folder_does_not_pass_over_a_broken_sheet(faults, write):
    write("set/a.csv", 'name,kind\n"A,Tool\nB,Tool\n')
    assert "row 2 opens a cell" in faults(None, "set")[0].message


def test_the_size_of_a_sheet_is_limited(faults, monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2**21)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    monkeypatch.setattr(limits, "SHEET_CELLS", 20)
    assert "past the limit of 1 MB" in faults(packed.getvalue(), "cards.xlsx")[0].message
    for content in (CLEAN, workbook(cards=ROWS)):
        assert "past the limit of 20 cells" in faults(content)[0].message


def test_other_workbooks_and_a_missing_extra_get_advice(load, monkeypatch, tmp_path):
    with pytest.raises(talespin.TalespinError, match=r"save it as \.xlsx or \.csv"):
        files.read_script(tmp_path / "cards.ods")
    content = workbook(cards=ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(talespin.TalespinError, match="pip install openpyxl defusedxml"):
        load(content, "cards.xlsx")


def test_check_takes_a_sheet(run, write):
    ran = run("check", write("mine.csv", "name,kind,maneuver\nMine,Cargo,14").name)
    assert ran.status == 1
    assert "mine.csv:2:3: error: row 2, column C (maneuver): " in ran.out + ran.err
