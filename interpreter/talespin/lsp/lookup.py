"""What the word under the cursor means, and where it is defined.

The checker's own record of each name is used where there is one. Elsewhere, as on a line with a
syntax fault, the word before it says which kind of name to look for.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple, cast

from talespin import text
from talespin.errors import Position
from talespin.language.check import symbols as sym
from talespin.language.check.symbols import Candidate
from talespin.language.syntax import nodes
from talespin.language.syntax.keywords import DESCRIBED, masked, unquoted
from talespin.lsp import descriptions
from talespin.lsp.descriptions import Meaning
from talespin.lsp.workspace import LONGEST_LINE, Document, Workspace

_WORD_OR_TEXT = re.compile(r'"(?:[^"\\]|\\.)*"|[“„][^”"]*[”"]|#.*|\w+')
_CATEGORY_AFTER = {"is": "kind", "when": "window", "modify": "value", "during": "window"}


class Found(NamedTuple):
    meaning: Meaning
    columns: range


def find(workspace: Workspace, document: Document, line: int, column: int) -> Found | None:
    workspace.analysis(document)
    symbols, written = document.symbols, document.line(line)
    if len(written) > LONGEST_LINE:
        return None
    token = _token_at(_WORD_OR_TEXT.finditer(written), column)
    if symbols is None or token is None or token[0][0] == "#":
        return None
    meaning: Meaning | None
    if token[0][0] in '"“„':
        meaning = symbols.cards.get(" ".join(unquoted(token[0][1:-1]).split()))
        if not meaning and (token := _token_at(re.finditer(r"\w+", written), column)):
            meaning = _recorded(symbols, document, line, token)  # in a {gap}
    else:
        meaning = _recorded(symbols, document, line, token) or _guessed(symbols, written, token)
    return Found(meaning, range(token.start() + 1, token.end() + 1)) if meaning and token else None


def hover(workspace: Workspace, document: Document, found: Found) -> str:
    """As Markdown."""
    meaning, game = found.meaning, document.game
    words = descriptions.describe(meaning).markdown
    if isinstance(meaning, sym.Card) and game and meaning.name in game.symbols.cards:
        rules = text.card_text(game, meaning.name) or "No rules text."
        words += "\n\n" + descriptions.as_markdown(rules).replace("\n", "  \n")
        if not workspace.analysis(document).is_sound:
            words += "\n\n*As it read when the file last had no errors.*"
    return words


def definition(symbols: sym.Symbols, meaning: Meaning) -> Position | None:
    if not isinstance(meaning, Candidate):
        return meaning.position
    words: list[nodes.Name] = []
    for script in (script for layer in symbols.layers for script in layer.scripts):
        for each in script.declarations:
            words += each.names if isinstance(each, nodes.Keywords) else ()
            words += each.members if isinstance(each, nodes.Enum) else ()
    places = (word.position for word in words if word.text == meaning.name)
    return next(places, None) if meaning.category == "member of an enum" else None


def _token_at(tokens: Iterable[re.Match[str]], column: int) -> re.Match[str] | None:
    return next((each for each in tokens if each.start() < column <= each.end() + 1), None)


def _recorded(
    symbols: sym.Symbols, document: Document, line: int, token: re.Match[str]
) -> Meaning | None:
    """A gap in text has one position for its whole path, so a name may lie to the right of it."""
    path = re.search(r"[\w.]*$", token.string[: token.start()])
    starts = (token.start() + 1, (path.start() if path else 0) + 1)
    for start in starts:
        for node, meaning in symbols.meanings.items():
            at = node.position
            is_here = (at.line, at.column) == (line, start) and document.holds(at)
            if is_here and getattr(node, "text", None) == token[0]:
                return meaning
    return None


def _guessed(symbols: sym.Symbols, written: str, token: re.Match[str]) -> Meaning | None:
    word, before = token[0], masked(written[: token.start()])
    if word in DESCRIBED and re.search(r"(^|:|^amend)$", before.strip()):
        return Candidate(word, "word")
    tables = descriptions.namespaces(symbols)
    previous = before.rpartition(" ")[2]
    likeliest = _CATEGORY_AFTER.get(previous, previous)
    if re.match(r"\s*=(?!=)", written[token.end() :]) and previous not in (*tables, "set"):
        likeliest = "field"
    for category in (likeliest, *tables):
        if category in tables and (symbol := tables[category].get(word)):
            return cast("sym.Symbol", symbol)
    if kind := symbols.enum_with(word):
        return Candidate(word, "member of an enum", kind)
    return Candidate(word, "word") if word in DESCRIBED else None
