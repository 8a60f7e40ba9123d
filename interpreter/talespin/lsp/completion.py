"""What may be written at the cursor.

A placeholder word is put there, and the checker is asked what it would have accepted in
its place. So the offers follow the real scopes and types, and need no second model of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from talespin.errors import Source
from talespin.language.check import builtins
from talespin.language.check import symbols as sym
from talespin.language.check.symbols import Candidate, Local
from talespin.language.syntax import parser
from talespin.language.syntax.keywords import DECLARATIONS, RULES, STATEMENTS, masked, quoted
from talespin.lsp import descriptions
from talespin.lsp.descriptions import Description, Meaning
from talespin.lsp.workspace import LONGEST_LINE, Document, Workspace

_PROBE = "zq_probe_qz"
_ENDINGS = ("", ":", ": nothing", " 1", " = 1", " then 0 else 0")
_WANTS_A_CARD = re.compile(r'(?:amend card |named\(|name [=!]= |_of = )"([^"]*)$')


class Item(NamedTuple):
    name: str
    category: str
    description: Description
    start: int  # the column from which it replaces what has been typed


def complete(workspace: Workspace, document: Document, line: int, column: int) -> list[Item]:
    written = document.line(line)
    if len(written) > LONGEST_LINE:
        return []
    typed, rest = written[: column - 1], written[column - 1 :]
    if begun := _WANTS_A_CARD.search(typed):
        workspace.analysis(document)
        cards = document.symbols.cards.values() if document.symbols else ()
        return [
            Item(quoted(c.name), "card", descriptions.describe(c), begun.start(1) + 1)
            for c in cards
        ]
    before = re.sub(r"[^\W\d]\w*$", "", typed)
    if masked(f"{before}x").count('"') % 2 or not masked(f"{before}x").endswith("x"):
        return []  # in text, or in a comment
    symbols = None
    if before.strip() in ("", "amend") and not before[:1].isspace():
        candidates = [Candidate(word, "word") for word in DECLARATIONS]
    else:
        text = _with_probe(document.lines, line - 1, before, re.sub(r"^\w+", "", rest))
        recording = workspace.probe(document, text)
        symbols = recording.symbols
        candidates = list(_with_keywords(recording.candidates.get(_PROBE, []), before))
    items: dict[str, Item] = {}
    for each in candidates:
        meaning, category = _meaning(symbols, each), each.category.removesuffix(" of this kind")
        item = Item(each.name, category, descriptions.describe(meaning), len(before) + 1)
        items.setdefault(each.name, item)
    return list(items.values())


def _with_probe(lines: list[str], index: int, before: str, after: str) -> str:
    """The file, with this line finished in the first way that parses."""
    opened: list[str] = []
    for sign in re.findall(r"[][()]", masked(before)):
        opened = [*opened, sign] if sign in "([" else opened[:-1]
    closed = before + _PROBE + "".join(reversed(opened)).translate(str.maketrans("([", ")]"))
    tops = [n for n, line in enumerate(lines) if line[:1].isalpha()]
    start = max((n for n in tops if n <= index), default=0)
    stop = min((n for n in tops if n > index), default=len(lines))
    for attempt in (before + _PROBE + after, *(closed + ending for ending in _ENDINGS)):
        declaration = [*lines[start:index], attempt, *lines[index + 1 : stop]]
        _, faults = parser.parse_leniently(Source("", "\n".join(declaration)))
        if all(fault.line != index - start + 1 for fault in faults):
            break
    return "\n".join([*lines[:index], attempt, *lines[index + 1 :]])


def _with_keywords(candidates: list[Candidate], before: str) -> Iterator[Candidate]:
    """Add the keywords that fit the same place, and drop what the card's kind does not allow."""
    categories = {each.category for each in candidates}
    if "field of this kind" in categories:
        candidates = [each for each in candidates if each.category.endswith("of this kind")]
    yield from (each for each in candidates if each[:2] != ("kernel", "verb"))
    if "ability of this kind" in categories:
        yield from (Candidate(word, "word") for word in (*RULES, "requires"))
    elif Candidate("nothing", "verb") in candidates:
        yield from (Candidate(word, "word") for word in STATEMENTS)
    elif "local" in categories:
        if re.search(r"\bask +$", before):
            yield Candidate("each", "word")
        yield from (Candidate(name, "function") for name in builtins.FUNCTIONS)
    elif "action" in categories and re.search(r"\b(before|after|of) $", before):
        yield from (Candidate(word, "word") for word in ("phase", "window"))


def _meaning(symbols: sym.Symbols | None, candidate: Candidate) -> Meaning:
    name, category, kind = candidate
    if symbols is None:
        return candidate
    if category == "local" and kind:
        return Local(name, kind, None)
    if category == "member" and kind:
        return next((each for each in symbols.members(kind) if each.name == name), candidate)
    table = descriptions.namespaces(symbols).get(category.removesuffix(" of this kind"))
    return (table and table.get(name)) or candidate
