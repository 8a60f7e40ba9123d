"""What can be looked up beside the editor: the vocabulary, the cookbook and the game's cards.

A game has the examples of the shipped ruleset that it is built on, if that has any.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from talespin import text
from talespin.language.check import builtins
from talespin.language.check import symbols as sym
from talespin.language.syntax import keywords, nodes
from talespin.loading import Game, files
from talespin.lsp import descriptions
from talespin.presentation import examples


class Entry(NamedTuple):
    group: str
    title: str
    about: str
    scripts: Sequence[str]  # each can be inserted
    keywords: str = ""  # more words by which to find it


def entries(game: Game) -> dict[str, list[dict[str, Any]]]:
    ruleset = game.parts[0].name
    lists = {
        "vocabulary": [*_examples(examples.lines(ruleset)), *_names(game.symbols)],
        "cookbook": [*_examples(examples.recipes(ruleset))],
        "cards": [*_cards(game)],
    }
    return {name: [each._asdict() for each in found] for name, found in lists.items()}


def _examples(groups: Iterable[examples.Group]) -> Iterator[Entry]:
    for group in groups:
        for each in group.examples:
            yield Entry(group.name, each.title, each.about, each.scripts, " ".join(each.keywords))


def _names(symbols: sym.Symbols) -> Iterator[Entry]:
    """Every name that the game's scripts define, and then those of the language."""
    meanings: list[tuple[str, descriptions.Meaning]] = [
        (category, each)
        for category, table in descriptions.namespaces(symbols).items()
        for each in sorted(table, key=lambda each: each.name)
    ]
    meanings += [("function", sym.Candidate(name, "function")) for name in builtins.FUNCTIONS]
    meanings += [("statement", sym.Candidate(name, "word")) for name in keywords.STATEMENTS]
    for category, meaning in meanings:
        usage, doc = descriptions.describe(meaning)
        yield Entry(f"Every {category}", f"`{usage}`", doc, [meaning.name])


def _cards(game: Game) -> Iterator[Entry]:
    """Each card as its script has it, under a name that is free, and with its other face."""
    cards = game.symbols.cards
    scripts = {name: script for name, card in cards.items() if (script := _definition(card))}
    pairs = [(cards[name].fields.get("back_of") or "", name) for name in scripts]
    for name in sorted(scripts, key=lambda name: (cards[name].kind.name, name)):
        faces = next((x for x in pairs if name in x and x[0] in scripts), (name,))
        script = "\n\n".join(scripts[each] for each in faces)
        for old in faces:
            names = (f"My {old} {n}".removesuffix(" 1") for n in itertools.count(1))
            new = next(each for each in names if each not in cards)
            script = script.replace(_literal(old), _literal(new))
        yield Entry(cards[name].kind.name, name, text.card_text(game, name), [f"{script}\n"])


def _literal(name: str) -> str:
    return f'"{keywords.quoted(name)}"'


def _definition(card: sym.Card) -> str | None:
    """None for a card that a sheet or a plugin defines."""
    if not card.position.source.path.lower().endswith(files.SCRIPT_SUFFIX):
        return None
    script = nodes.source_text(card.position)
    return script if _literal(card.name) in script.partition("\n")[0] else None
