"""The tables of the language reference say what the code's own tables say."""

import inspect
import re
from pathlib import Path

import pytest

import talespin
from talespin import limits
from talespin.language.check import builtins
from talespin.language.check.bodies import verbs
from talespin.language.syntax import keywords

DOCS = Path(__file__).parents[2] / "docs"
BUILT_INS = DOCS / "language-built-ins.md"


def rows_under(heading):
    section = BUILT_INS.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.split("\n") if line.startswith("| ")]
    return [tuple(row) for row in rows[1:]]


def tables(symbols):
    """By heading, the rows that the page must have."""

    def of_kernel(table, usage):
        return [(f"`{usage(each)}`", each.doc) for each in table if each.layer == 0]

    def with_result(symbol):
        return symbol.usage + (f" -> {symbol.result}" if symbol.result else "")

    def stored(symbol):
        owner = {"game": "", "seat": "SEAT.", "card": "CARD."}[symbol.spec.per]
        return f"{owner}{symbol.name}: {getattr(symbol.spec, 'type', 'Zone')}"

    def built_in(table):
        return [(f"`{each.usage}`", inspect.cleandoc(each.doc)) for each in table if each.doc]

    return {
        "Verbs": built_in(verbs.VERBS.values()),
        "Functions": built_in(builtins.FUNCTIONS.values()),
        "Names": built_in(builtins.NAMES.values()),
        "Members": [
            (f"`{owner.name.upper()}.{name}: {each.result_for(owner)}`", each.doc)
            for owner, members in builtins.MEMBERS.items()
            for name, each in members.items()
        ],
        "Actions": of_kernel(symbols.actions, with_result),
        "Values": of_kernel(symbols.values, with_result),
        "Zones and variables": of_kernel([*symbols.zones, *symbols.variables], stored),
    }


def test_each_table_of_built_ins_is_true():
    for heading, rows in tables(talespin.load("kuhn").symbols).items():
        assert rows_under(heading) == rows


def test_every_limit_is_listed_with_its_value():
    page = (DOCS / "limits.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+) \|", page, re.M))
    assert listed == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("word", [*keywords.DECLARATIONS, *keywords.STATEMENTS])
def test_every_word_that_starts_a_line_is_in_the_reference(word):
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("language*.md"))
    assert re.search(rf"`{word}\b", pages)
