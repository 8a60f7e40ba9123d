"""The written pages on the language show every word of the grammar."""

import re

from support import ROOT

PAGES = ("language.md", "language-rulesets.md", "presentation.md")


def test_every_word_of_the_grammar_is_shown_as_code():
    grammar = (ROOT / "grammar" / "tale.lark").read_text(encoding="utf-8")
    pages = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in PAGES)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", pages, re.S))
    words = set(re.findall(r'"([a-z]+)"', grammar))
    assert "repeat" in words
    assert words - set(re.findall(r"\w+", code)) == set()
