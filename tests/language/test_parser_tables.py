"""The grammar has no conflict that lark would settle silently, and no cache can mislead it."""

import logging
import pickle

import lark
import pytest

from talespin.errors import Source
from talespin.language.syntax import parse_cache, parser
from talespin.loading import files

SHIPPED = str(files.shipped_folder("rulesets") / "imagined.tale")
TEXT = "option goal = 12345\n"
DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "a byte changed": lambda content: content.replace(b"goal", b"gaol"),
    "another pickle": lambda content: pickle.dumps([]),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parse_cache, "file_for", lambda name: tmp_path / "only.cache")
    return tmp_path / "only.cache"


def test_the_grammar_has_no_conflicts(caplog):
    with caplog.at_level(logging.DEBUG, lark.logger.name):
        parser.build_parser(debug=True)
    assert "conflict" not in caplog.text.lower()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_tree_is_not_used(cache, damage):
    parse_cache.store(parser.parse(Source(SHIPPED, TEXT)))
    assert parse_cache.fetch(SHIPPED, TEXT).declarations[0].name.text == "goal"
    cache.write_bytes(DAMAGE[damage](cache.read_bytes()))
    assert parse_cache.fetch(SHIPPED, TEXT) is None


def test_a_tree_of_other_text_or_another_version_is_not_used(cache, monkeypatch):
    parse_cache.store(parser.parse(Source(SHIPPED, TEXT)))
    assert parse_cache.fetch(SHIPPED, TEXT.replace("5", "6")) is None
    monkeypatch.setattr(parse_cache, "_tree_version", lambda: b"later")
    assert parse_cache.fetch(SHIPPED, TEXT) is None


@pytest.mark.parametrize("damage", DAMAGE)
def test_lark_is_never_handed_damaged_tables(cache, damage):
    def build():
        with parse_cache.grammar_file() as file:
            was_kept = file.exists()
            assert lark.Lark('start: "goal"', parser="lalr", cache=str(file)).parse("goal")
        return was_kept

    assert [build(), build()] == [False, True]
    cache.write_bytes(DAMAGE[damage](cache.read_bytes()))
    assert [build(), build()] == [False, True]
