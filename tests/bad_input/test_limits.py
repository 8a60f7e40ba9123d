"""Past a limit, a file is refused by name. Shapes that once took quadratic time must finish."""

import io
import json
import os
import zipfile
import zlib

import pytest

import talespin
from support import race
from support.workbooks import parts_of, workbook, zipped
from talespin import ScriptError, SetupError, limits, scenarios
from talespin.errors import Source
from talespin.kernel.types import TEXT, list_of
from talespin.loading import documents, files, sheets, tables
from talespin.loading.sheets import cells
from talespin.saves import Save

SHEET = "xl/worksheets/sheet1.xml"


def parse(text):
    return documents.parse(Source("f.yaml", text))


def multiplied(first, each):
    return "\n".join(
        [f"a0: &a0 {first}", *(f"a{n + 1}: &a{n + 1} {each % (f'*a{n},' * 10)}" for n in range(12))]
    )


YAML = {
    "brackets": ("[" * 100_000, "limit of 100 levels"),
    "dashes": ("- " * 200 + "x", "limit of 100 levels"),
    "aliases": (multiplied("[x]", "[%s]"), "limit of 1,000,000 values"),
    "merges": (multiplied("{x: 1}", "{<<: [%s]}"), "limit of 1,000,000 values"),
    "aliased text": (f"- &a {'x' * 2**15}\n- [{'*a,' * 1025}]", "limit of 32 MB of text"),
    "merging itself": ("a: &a {<<: *a}", r"`\*a` is inside `&a`"),
    "an old name for itself": ("a: &a 1\nb: &a [*a]", r"2:8: .*`\*a` is inside `&a`"),
    "tag directives": ("# x\n%TAG !a! b\n---\na: 1", "2:1: .*tags mean nothing"),
    "an escaped null": ('a: "~\\0"', r"1:4: .*U\+0000"),
    "half a pair": ("a: \ud800", r"1:4: .*U\+D800"),
}


@pytest.mark.parametrize("case", YAML)
def test_yaml_that_is_refused(case):
    text, message = YAML[case]
    with pytest.raises(ScriptError, match=message):
        parse(text)


def test_a_long_file_may_repeat_more(monkeypatch):
    monkeypatch.setattr(limits, "ALIASED_VALUES", 10)
    assert len(parse("- &a [x, y]\n" + "- *a\n" * 50).value) == 51


def test_an_alias_has_its_own_key_and_a_quoted_merge_key_is_text():
    entries = parse("a: &x 1\nb: *x\n'<<': 2").value
    assert {key: item.key_position.line for key, item in entries.items()} == dict(
        zip(["a", "b", "<<"], [1, 2, 3], strict=True)
    )


def test_a_line_of_quotes_that_never_close_is_read_once():
    assert parse("[" + "“a, " * 20_000 + "\n“b, c”]").value[-1].value == "b, c"


def test_a_list_cell_of_blank_lines_is_read_once():
    assert cells.value("a" + "\n" * 200_000 + ', "b, c"', list_of(TEXT), None) == ["a", "b, c"]


def test_accents_stack_only_so_high(write):
    most = "a" + "\u0316" * limits.STACKED_ACCENTS
    ruled = "\u2550" * 500
    assert files.read_source(write("a.tale", f"{ruled}\n{most}")).text.endswith(most)
    with pytest.raises(ScriptError, match=r"2:102: .*limit of 100 accents"):
        files.read_source(write("a.tale", f"\u00e9\n{most}\u0301"))


def test_a_folder_is_searched_only_so_far(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FOLDER_ENTRIES", 3)
    for name in ("a.tale", "sub/b.TALE", ".git/c.tale", ".git/d", ".git/e"):
        write(name, "")
    assert [path.name for path in files.scripts_in(tmp_path)] == ["a.tale", "b.TALE"]
    write("sub/more.txt", "")
    with pytest.raises(SetupError, match="limit of 3 files and folders"):
        files.scripts_in(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_file_cannot_name_a_pipe(write, tmp_path):
    os.mkfifo(tmp_path / "pipe.tale")
    with pytest.raises(ScriptError, match=r"t\.yaml:1:9: .*neither a file nor a folder"):
        tables.read(write("t.yaml", "cards: [pipe.tale]"))
    with pytest.raises(ScriptError, match=r"r\.tale:1:\d+: .*neither a file nor a folder"):
        talespin.load(write("r.tale", 'ruleset r extends "pipe.tale"'))


def test_a_scenario_is_given_only_so_many_cards(write, monkeypatch):
    write("race.tale", race.RULESET)
    monkeypatch.setattr(limits, "CARDS", 30)
    text = f"""
        ruleset: race.tale
        scenarios:
          - steps: [expect: {{over: false}}]
            given: {{deck: [{"Oats, " * 10}]}}
        """
    (result,) = scenarios.Runner().run_file(write("s.yaml", text))
    assert (result.faults[0].line, "limit of 30 cards" in result.faults[0].message) == (4, True)


def with_rows(xml, before=b""):
    parts = parts_of(workbook([["name", "kind"]]))
    sheet = parts[SHEET].replace(b"</sheetData>", xml.encode() + b"</sheetData>")
    return zipped({**parts, SHEET: before + sheet})


def sharing_one_text():
    parts = parts_of(workbook([["name", "kind"], *[["x"]] * 20]))
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/shared.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"</Types>", listed.encode()
    )
    parts["xl/shared.xml"] = f'<sst xmlns="{space}"><si><t>{"x" * 2**19}</t></si></sst>'
    parts[SHEET] = parts[SHEET].replace(b'"inlineStr"><is><t>x</t></is>', b'"s"><v>0</v>')
    return zipped(parts)


def packed(method, understated=False):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        archive.writestr("[Content_Types].xml", " " * 2**21 if understated else "")
        if understated:
            archive.infolist()[0].file_size, archive.infolist()[0].CRC = 1, zlib.crc32(b" ")
    return content.getvalue()


SHEETS = {
    "rows": (lambda: b"name,kind\n\n,\n" + b"a,b\n" * 40, "33:1: .*limit of 30 rows"),
    "columns": (lambda: b"name,kind\na" + b"," * 20_000, "2:1: .*limit of 16,384 columns"),
    "a workbook's rows": (lambda: workbook([["name", "kind"]] * 31), "limit of 30 rows"),
    "unclosed cells": (lambda: with_rows("<c>" * 50_001), "limit of 50,000 cells"),
    "a far row": (lambda: with_rows('<row r="999999999"/>'), "limit of 50,000 cells"),
    "far columns": (
        lambda: with_rows('<row><c r="XFD2"/></row>' * 4),
        "limit of 50,000 cells",
    ),
    "one text in every cell": (sharing_one_text, "limit of 1 MB"),
    "entities": (lambda: with_rows("", b'<!DOCTYPE w [<!ENTITY a "b">]>'), "EntitiesForbidden"),
    "bzip2": (lambda: packed(zipfile.ZIP_BZIP2), "compressed in a way that"),
    "a false size": (lambda: packed(zipfile.ZIP_DEFLATED, True), "not a workbook that can be"),
}


@pytest.mark.parametrize("case", SHEETS)
def test_a_sheet_that_is_refused(case, tmp_path, monkeypatch):
    for name, limit in {"SHEET_ROWS": 30, "SHEET_CELLS": 50_000, "UNPACKED_BYTES": 2**20}.items():
        monkeypatch.setattr(limits, name, limit)
    content, message = SHEETS[case]
    (tmp_path / "sheet").write_bytes(content())
    with pytest.raises(ScriptError, match=message):
        sheets.SheetFile(tmp_path / "sheet").script([])


def test_a_long_table_of_something_else_is_left_alone(write, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 3)
    assert not sheets.SheetFile(write("results.csv", "game,winner\n" + "1,p1\n" * 9)).rank()


def test_a_save_holds_only_so_many_lists(write, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_LISTS", 9)
    with pytest.raises(SetupError, match="limit of 9 lists"):
        Save(write("game.json", json.dumps({"format": "talespin save", "x": [[]] * 9})))


@pytest.mark.long
def test_a_scenario_file_of_20_mb_loads(write):
    write("race.tale", race.RULESET)
    one = """
  - name: a sprint
    given: {rolls: [4], p1: {hand: [Oats, Oats, Wind], distance: 3}}
    steps:
      - p1: sprint
      - expect: {asks: p1, p1: {distance: 7}}"""
    count = 20 * 2**20 // len(one) + 1
    found = scenarios.read_file(write("s.yaml", "ruleset: race.tale\nscenarios:" + one * count))
    assert (len(found), found[-1].position.line) == (count, 5 * count - 2)
    assert scenarios.Runner().run(found[-1]).passed
