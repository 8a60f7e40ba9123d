"""What the word under the cursor means, and where it is defined.

The checker's own record of each name is used where there is one. For a name in a declaration's
head, its place in the syntax tree says which table it is in. Only in a file with syntax faults is
a word looked for in every table.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from talespin import text
from talespin.errors import Position
from talespin.kernel.types import KEYWORD, enum
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check.symbols import Candidate
from talespin.language.syntax import nodes
from talespin.language.syntax.keywords import DESCRIBED, unquoted
from talespin.lsp import descriptions
from talespin.lsp.descriptions import Meaning
from talespin.lsp.workspace import LONGEST_LINE, Document, Workspace

_WORD_OR_TEXT = re.compile(r'"(?:[^"\\]|\\.)*"|[“„][^”"]*[”"]|#.*|\w+')
_AFTER_ASK = re.compile(r"\bask\s+$")
_MEMBER = "member of an enum"
_IN_TRAIT = {"fields": ["field"], "abilities": ["ability"]}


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
        place = symbols, document, line, token
        meaning = _recorded(*place) or _unrecorded(*place)
    return Found(meaning, range(token.start() + 1, token.end() + 1)) if meaning and token else None


def rules_text(document: Document, found: Found) -> str:
    """If the word names a card, its text as of the last time that the file had no errors."""
    meaning, game = found.meaning, document.game
    if isinstance(meaning, sym.Card) and game and meaning.name in game.symbols.cards:
        return text.card_text(game, meaning.name) or "No rules text."
    return ""


def hover(workspace: Workspace, document: Document, found: Found) -> str:
    """The help for a word, as Markdown."""
    words = descriptions.describe(found.meaning).markdown
    if rules := rules_text(document, found):
        words += "\n\n" + descriptions.as_markdown(rules).replace("\n", "  \n")
        if not workspace.analysis(document).is_valid:
            words += "\n\n*As it read when the file last had no errors.*"
    return words


def definition(symbols: sym.Symbols, meaning: Meaning) -> Position | None:
    if not isinstance(meaning, Candidate):
        return meaning.position
    words: list[nodes.Name] = []
    for script in (script for layer in symbols.layers for script in layer.scripts):
        for each in script.declarations:
            if isinstance(each, nodes.Keywords) and meaning.type is KEYWORD:
                words += each.names
            if isinstance(each, nodes.Enum) and meaning.type is enum(each.name.text):
                words += each.members
    places = (word.position for word in words if word.text == meaning.name)
    return next(places, None) if meaning.category == _MEMBER else None


def _token_at(tokens: Iterable[re.Match[str]], column: int) -> re.Match[str] | None:
    return next((each for each in tokens if each.start() < column <= each.end() + 1), None)


def _recorded(
    symbols: sym.Symbols, document: Document, line: int, token: re.Match[str]
) -> Meaning | None:
    """The checker's record of this word. In a gap, all of `a.b.c` has the position of `a`."""
    path = re.search(r"[\w.]*$", token.string[: token.start()])
    starts = (token.start() + 1, (path.start() if path else 0) + 1)
    for start in starts:
        for node, meaning in symbols.meanings.items():
            at = node.position
            is_here = (at.line, at.column) == (line, start) and document.holds(at)
            if is_here and getattr(node, "text", None) == token[0]:
                return meaning
    return None


def _unrecorded(
    symbols: sym.Symbols, document: Document, line: int, token: re.Match[str]
) -> Meaning | None:
    """The meaning of a word that the checker has no record of, such as one in a head."""
    word, tables = token[0], descriptions.namespaces(symbols)
    scripts = (script for layer in symbols.layers for script in layer.scripts)
    script = next((x for x in scripts if document.holds(Position(x.source, 1, 1))), None)
    categories: Sequence[str] | None = None
    for name, its_categories in (x for node in trees.walk([script]) for x in _names_in(node)):
        if (name.text, *name.position[1:]) == (word, line, token.start() + 1):
            categories = its_categories
    if categories is None:
        if word in DESCRIBED and (
            word != "each" or _AFTER_ASK.search(token.string[: token.start()])
        ):
            return Candidate(word, "word")
        is_parsed = script and not script.faults and script.source.line(line) == token.string
        categories = [] if is_parsed else [*tables, _MEMBER]
    for category in categories:
        if category == _MEMBER and (kind := symbols.enum_with(word)):
            return Candidate(word, _MEMBER, kind)
        if category in tables and (symbol := tables[category].get(word)):
            return cast("sym.Symbol", symbol)
    return None


def _names_in(node: trees.Node) -> Iterator[tuple[nodes.Name, Sequence[str]]]:
    """Each name that is directly in this node, with the categories that it could be of there."""
    names = [each for each in trees.children(node) if isinstance(each, nodes.Name)]
    categories = []
    match node:
        case nodes.Enum() | nodes.Keywords():
            categories = [_MEMBER]
        case nodes.Definition():
            yield names.pop(0), [node.category]
            categories = ["kind"] if isinstance(node, nodes.Card | nodes.Kind) else []
        case nodes.Ability():
            yield names.pop(0), ["ability"]
            categories = ["window"]
        case nodes.Assignment():
            categories = ["field"]
        case nodes.Target(qualifier=None) | nodes.Call(verb=nodes.Name(text="during")):
            categories = ["action"]
        case nodes.Target() | nodes.Phrase() | nodes.Removal():
            categories = [names.pop(0).text]  # as in `phase draw`
        case nodes.Trait(words=[nodes.Name(text=first), *rest]):
            names = names[1:] + [x for each in rest if isinstance(each, Sequence) for x in each]
            categories = _IN_TRAIT.get(first, ["action", "window", "phase", "ability"])
    yield from ((name, categories) for name in names)
