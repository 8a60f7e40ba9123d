"""What the names in a script stand for, at one place in its text."""

from __future__ import annotations

import dataclasses
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from talespin.kernel.types import CARD, NUMBER, SEAT, Type
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.text import english
from talespin.text.phrases import Phrasebook
from talespin.text.terms import THIS, YOU, Term, noun_for

# The parts of a node that hold a word without reading a name.
_NOT_READ = {"position", "name", "function", "verb", "preposition", "label", "kind", "variable"}
_NOT_READ |= {"windows", "qualifier", "traits"}


_LEAST_COST = 50  # of one wording, in characters


class TooLong(Exception):
    pass


@dataclass
class Effort:
    """The characters left to write. A wording may repeat a part, which nesting then doubles."""

    left: float = math.inf

    def spend(self, text: str) -> None:
        self.left -= max(len(text), _LEAST_COST)
        if self.left < 0:
            raise TooLong


@dataclass
class Context:
    symbols: sym.Symbols
    phrases: Phrasebook
    layer: int
    effort: Effort = field(default_factory=Effort)
    names: dict[str, Term] = field(default_factory=lambda: {"you": YOU, "this": THIS})
    nouns: dict[str, str] = field(default_factory=dict)  # of the names that are `that NOUN`
    # The names that a later ability reads, and what they were called once they had a meaning.
    kept: dict[str, Term | None] = field(default_factory=dict)

    def child(self, /, **names: Term) -> Context:
        nouns = {name: noun for name, noun in self.nouns.items() if name not in names}
        return replace(self, names=self.names | names, nouns=nouns)

    def bind(self, name: str, term: Term) -> Term:
        self.nouns.pop(name, None)
        return self._call(name, term)

    def _call(self, name: str, term: Term) -> Term:
        self.names[name] = term
        if name in self.kept:
            self.kept[name] = term
        return term

    def refer(self, name: str, kind: Type, noun: str = "") -> Term:
        """Call something just mentioned `that card` or, among several, `the second card`."""
        noun = noun or noun_for(kind.element or kind)
        several = kind.element is not None
        self.bind(name, Term(f"{'those' if several else 'that'} {noun}", kind, several))
        self.nouns[name] = noun
        alike = [each for each, other in self.nouns.items() if other == noun]
        for number, each in enumerate(alike if len(alike) > 1 else (), 1):
            text = f"the {english.ordinal(number)} {noun}"
            self._call(each, replace(self.names[each], text=text))
        return self.names[name]

    def letter(self, name: str) -> Term:
        """Call a number X, Y or Z."""
        used = {term.text for term in self.names.values()}
        free = (each for each in ("X", "Y", "Z", "N") if each not in used)
        return self.bind(name, Term(next(free, name.upper()), NUMBER, counts=True))

    def declared(self, name: str, owner: Type | None = None) -> sym.Symbol | None:
        """What this layer sees under a bare name, or after a dot on an owner of this type."""
        symbols = self.symbols
        tables: list[sym.Namespace[Any]] = [symbols.variables, symbols.zones, symbols.values]
        tables.insert(0, symbols.fields if owner else symbols.options)
        found = [s for table in tables if (s := table.get(name, self.layer)) and _fits(s, owner)]
        return max(found, key=lambda each: (each.layer <= self.layer, each.layer), default=None)


def _fits(symbol: sym.Symbol, owner: Type | None) -> bool:
    if isinstance(symbol, sym.Value):
        return owner is None or [each.type for each in symbol.parameters[:1]] == [owner]
    if isinstance(symbol, sym.Variable | sym.Zone):
        return symbol.spec.per == {CARD: "card", SEAT: "seat", None: "game"}.get(owner)
    return owner in (None, CARD)


def is_narration(node: object) -> bool:
    return isinstance(node, nodes.Call) and node.verb.text == "say"


def mentions(*parts: object) -> Counter[str]:
    """How often each name is read in these parts of a tree, leaving out narration."""
    found: Counter[str] = Counter()
    waiting = list(parts)
    while waiting:
        part = waiting.pop()
        if isinstance(part, nodes.Name):
            found[part.text] += 1
        elif isinstance(part, Sequence) and not isinstance(part, str):
            waiting += part
        elif dataclasses.is_dataclass(part) and not is_narration(part):
            waiting += [value for name, value in vars(part).items() if name not in _NOT_READ]
    return found


def conjuncts(node: nodes.Expression | None, operator: str = "and") -> list[nodes.Expression]:
    if isinstance(node, nodes.Binary) and node.operator == operator:
        return [*conjuncts(node.left, operator), *conjuncts(node.right, operator)]
    return [node] if node else []


def is_named(node: object, *names: str) -> bool:
    return isinstance(node, nodes.Name) and node.text in names
