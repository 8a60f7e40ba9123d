import pytest

from talespin import ScriptError, limits
from talespin.errors import Source
from talespin.loading import documents

TEXT = """\
name: "Café: Louie's"
scenarios:
  - seats: [human, 'a, b']
    given:
      hand: [no, 010]  # it's “as typed”
    note: he said “go”, “now”
"""
DATA = {
    "name": "Café: Louie's",
    "scenarios": [
        {
            "seats": ["human", "a, b"],
            "given": {"hand": ["no", "010"]},
            "note": "he said “go”, “now”",
        }
    ],
}
OPEN, CLOSE = "\u2018", "\u2019"


def data(item):
    if isinstance(item.value, dict):
        return {key: data(each) for key, each in item.value.items()}
    return item.value if isinstance(item.value, str) else [data(each) for each in item.value]


def parse(text):
    return documents.parse(Source("f.yaml", text))


def fault(action):
    with pytest.raises(ScriptError) as raised:
        action()
    return str(raised.value)


SAVED_AS = {
    "plain": TEXT.encode(),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "no final newline": TEXT.rstrip().encode(),
    "decomposed accents": TEXT.replace("é", "e\u0301").encode(),
    "no-break spaces": TEXT.replace(" ", "\u00a0").encode(),
    "tabs": TEXT.replace("\n  -", "\n\t-").replace("\n    ", "\n\t\t").encode(),
    "one tab": TEXT.replace("\n  -", "\n\t-").encode(),
    "a tab on a blank line": TEXT.replace("scenarios", "\t\nscenarios").encode(),
    "curly": TEXT.replace('"C', "“C")
    .replace('s"', "s”")
    .replace("'a, b'", f"{OPEN}a, b{CLOSE}")
    .encode(),
    "code fence": f"```yaml\n{TEXT}```\n".encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "f.yaml").write_bytes(SAVED_AS[form])
    assert data(documents.read(tmp_path / "f.yaml")) == DATA


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“a b”: {“c”: “d, e”}", {"a b": {"c": "d, e"}}),
        (f"- {OPEN}Louie{CLOSE}s{CLOSE}", [f"Louie{CLOSE}s"]),
        ("a: '“kept”'", {"a": "“kept”"}),
        ('a: "x: “kept”, y"', {"a": "x: “kept”, y"}),
        ("a: “Big” Al", {"a": "“Big” Al"}),
        ("a: „Größe“", {"a": "Größe"}),
        ('a: "no\\_break"', {"a": "no\u00a0break"}),
        (
            "a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}",
            {"a": {"b": "1", "c": "2"}, "d": {"b": "1", "c": "3"}},
        ),
        ("a: {<<: [{b: 1}, {b: 2, c: 3}]}", {"a": {"b": "1", "c": "3"}}),
        ("# nothing", ""),
    ],
)
def test_what_text_means(text, expected):
    assert data(parse(text)) == expected


def test_lines_keep_their_numbers_inside_a_fence():
    assert parse("\n```\na: 1\nb: “2”\n```").value["b"].position.line == 4


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a:\n  b:\n\tc: 1", 3, "depends on how wide a tab is"),
        ("a:\n\tb: [1\nc: 2", 3, "line 2 is indented with a tab"),
        ("a: 1\nb: [1, 2\nc: 3", 3, "from line 2"),
        ("a: 1\nb: 2\na: 3", 3, "`a` is given twice; the first is on line 1"),
        ("a: 1\n---\nb: 2", 3, "one document"),
        ("a: *b", 1, "no anchor `&b`"),
        ("a: &a [*a]", 1, "`*a` is inside `&a`"),
        ("[a]: 1", 1, "a key must be a single value, not a list"),
        ("a: !Boom", 1, "in quotes"),
        ("é: é\nb: \x1b[0m", 2, "invisible character U+001B"),
        ("a: {<<: 3}", 1, "must be a mapping"),
        ("[" * 500, 1, f"limit of {limits.NESTING} levels"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, message):
    found = fault(lambda: parse(text))
    assert found.startswith(f"f.yaml:{line}:")
    assert message in found


def test_aliases_cannot_nest_without_limit():
    deep = "[" * 90 + "{}" + "]" * 90
    lines = ["a0: &a0 x"] + [f"a{n + 1}: &a{n + 1} {deep.format(f'*a{n}')}" for n in range(20)]
    assert f"limit of {limits.NESTING} levels" in fault(lambda: parse("\n".join(lines)))


@pytest.mark.parametrize(
    ("text", "reader", "expected"),
    [
        ("010", "number", 10),
        ("-3", "number", -3),
        ("Yes", "flag", True),
        ("off", "flag", False),
        ("", "items", []),
        ("", "mapping", {}),
    ],
)
def test_a_schema_reads_scalars(text, reader, expected):
    assert getattr(parse(text), reader)("it") == expected


@pytest.mark.parametrize(
    ("text", "reader", "message"),
    [
        ("1.5", "number", "it must be a whole number, not `1.5`"),
        ("9" * 5000, "number", "it must be a whole number"),
        ("maybe", "flag", "it must be true or false"),
        ("{a: 1}", "text", "not a mapping"),
        ("{a: 1}", "items", "it must be a list"),
        ("[a]", "mapping", "it must be a mapping"),
        ("goal=7", "mapping", "a colon and then a space"),
    ],
)
def test_a_schema_refuses_the_wrong_shape(text, reader, message):
    assert message in fault(lambda: getattr(parse(text), reader)("it"))


def test_an_unknown_key_gets_the_nearest_or_them_all():
    assert "did you mean `seats`" in fault(lambda: parse("seets: 1").mapping("it", ["seats", "x"]))
    assert "it can have: seats, x" in fault(lambda: parse("q: 1").mapping("it", ["x", "seats"]))


def test_mappings_merge_and_the_rest_is_replaced():
    merged = parse("{a: {b: 1, c: [1]}, d: 1}").merged_with(parse("{a: {c: [2]}, e: 2}"))
    assert data(merged) == {"a": {"b": "1", "c": ["2"]}, "d": "1", "e": "2"}
