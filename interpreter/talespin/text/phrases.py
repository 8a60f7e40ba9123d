"""A game's `phrase` declarations: finding the right wording, and filling its gaps."""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources

from talespin.errors import Source
from talespin.kernel.links import built_in
from talespin.kernel.types import FLAG, Type
from talespin.language.check.builtins import MEMBERS, NAMES
from talespin.language.check.symbols import Ability, Layered, Symbols
from talespin.language.syntax import nodes, parser
from talespin.text import english
from talespin.text.phrase_sorts import sorts
from talespin.text.terms import Claim, Group, Term, group_of

GAP = re.compile(r"\{([^{}]*)\}")
_OWNED = r"( [^{}]*?)(?= (?:is|are|has|have|gets?|in|into|to|of|from|on|for|at|as)\b|,| \{|$)"
_PIECE = re.compile(r"\{(\w+)['\u2019]s\}" + _OWNED + "|" + GAP.pattern)
_SUBJECT = re.compile(r"(.*?)\{(\w+)\} ([^\W\d]+)\b ?(.*)", re.DOTALL)
_OPENERS = re.compile(r"(?:.*\b(?:when|while|after|before|as|if) )?")


@dataclass(frozen=True)
class Template:
    """One wording. `implied` are the arguments that it says without a gap."""

    text: str
    implied: frozenset[str] = frozenset()

    @functools.cached_property
    def gaps(self) -> list[str]:
        """The names that it has gaps for, in order. `{one|many}` is a noun, and names nothing."""
        found = [gap.split("|") for gap in GAP.findall(self.text)]
        return [gap_name(parts[0]) for parts in found if len(parts) != 2]

    def says(self, name: str) -> bool:
        return name in self.gaps or name in self.implied

    def fill(self, terms: Mapping[str, Term]) -> str:
        return _filled(self.text, terms)

    def subject(self, terms: Mapping[str, Term]) -> tuple[str, Term, str, str] | None:
        """Where the wording is a clause: its opening words, subject, plain verb and the rest."""
        found = _SUBJECT.fullmatch(self.text)
        if not (found and _OPENERS.fullmatch(found[1]) and found[2] in terms):
            return None
        verb = english.plain_form(found[3])
        if verb is None:
            return None
        return _filled(found[1], terms), terms[found[2]], verb, _filled(found[4], terms)

    def claim(self, terms: Mapping[str, Term]) -> Claim:
        if parts := self.subject(terms):
            opening, subject, verb, rest = parts
            claim = subject.does(verb, rest)
            return Claim(opening + claim.yes, opening + claim.no)
        if any(terms[name].is_long for name in self.gaps if name in terms):
            text = self.fill(terms)
            return Claim(text, f"it is not true that {text}")
        return Claim.of(self.fill(terms))

    def group(self, terms: Mapping[str, Term], element: Type) -> Group | None:
        """Where the wording starts with `{one|many}`, the things that it describes."""
        noun = re.match(r"\{([^{}|]*)\|([^{}|]*)\}", self.text)
        place = noun and _filled(self.text[noun.end() :], terms).strip()
        return noun and Group(noun[1], noun[2], element, place or "")


Entry = tuple[int, list[Template]]  # a phrase's layer and its texts


def gap_name(gap: str) -> str:
    return re.sub("^a |['\u2019]s$", "", gap.strip())


def _filled(text: str, terms: Mapping[str, Term]) -> str:
    def piece(found: re.Match[str]) -> str:
        if found[1]:
            owner = terms.get(found[1])
            return owner.owning(found[2].strip()) if owner else found[0]
        name, *nouns = found[3].split("|")
        if len(nouns) == 1:
            return nouns[0]
        term = terms.get(gap_name(name))
        if term is None:
            return found[0]  # `check` reports it
        if name.startswith("a "):
            group = group_of(term)
            is_said = group.place.startswith("in ") and group.place[3:] in text
            return replace(group, place="").a if is_said else group.a
        if len(nouns) == 2:
            return term.amount_of(*nouns)
        return term.possessive if name.endswith(("'s", "\u2019s")) else term.text

    return _PIECE.sub(piece, text)


def best(templates: Sequence[Template], given: Collection[str]) -> Template:
    """The first that says the most of what was given, and the least besides."""
    return min(
        templates,
        key=lambda template: (
            sum(not template.says(name) for name in given),
            sum(name not in given for name in set(template.gaps)),
        ),
    )


def from_templates(
    templates: Sequence[Template], terms: Mapping[str, Term], needed: Sequence[str], kind: Type
) -> Term:
    """A value of this type. Each `needed` argument is said, even one that has no gap."""
    template = best(templates, needed)
    unsaid = [terms[name].text for name in needed if not template.says(name)]
    extra = f"for {english.series(unsaid, 'and')}" if unsaid else ""
    if kind == FLAG:
        return template.claim(terms).extended(extra).term
    if kind.element and (items := template.group(terms, kind.element)):
        return replace(items, place=english.spaced(items.place, extra)).term
    return Term.of(english.spaced(template.fill(terms), extra), kind)


@functools.cache
def kernel_phrases() -> list[nodes.Phrase]:
    file = resources.files("talespin.text") / "phrases.tale"
    script = parser.parse(Source(str(file), file.read_text(encoding="utf-8")))
    return [each for each in script.declarations if isinstance(each, nodes.Phrase)]


def _meanings(symbols: Symbols, word: str, layer: int) -> list[object]:
    """What a layer sees under a word: alone, and after a dot on each type that has members."""
    return [
        symbols.declared(word, layer, owner, word in rows) or rows.get(word)
        for owner, rows in [(None, NAMES), *MEMBERS.items()]
    ]


class Phrasebook:
    """The latest phrase for each subject, which is what the phrase's own layer sees by its name.

    A key is a sort and a symbol, or a sort and a word where there is no symbol. A phrase for one
    form of a call also has the preposition and the argument.
    """

    def __init__(self, symbols: Symbols, phrases: Sequence[Layered[nodes.Phrase]]) -> None:
        self._entries: dict[tuple[object, ...], Entry] = {}
        # By topic, and then by the rule or the option and value that a part of it is about.
        self.help: dict[str, dict[tuple[str, ...], Entry]] = {}
        layered, tables = [(phrase, 0) for phrase in kernel_phrases()], sorts(symbols)
        for phrase, layer in [*layered, *((each.node, each.layer) for each in phrases)]:
            sort, *words = (word.text for word in phrase.subject)
            if sort not in tables or not words:
                continue  # `check` reports it
            name, *form = words
            entry = layer, [Template(text.value) for text in phrase.texts]
            if sort == "help":
                self.help[name] = {**(self.help.get(name, {}) if form else {}), (*form,): entry}
                continue
            for table in tables[sort][1] if layer == 0 else ():
                name = built_in(name, table)
            subjects: list[object] = [each.get(name, layer) for each in tables[sort][1]] or [name]
            is_ambiguous = len(subjects) > 1 and sort not in ("reminder", "why")
            if is_ambiguous or sort == "set":  # `set` can be about a built-in member
                subjects = _meanings(symbols, name, layer)
            keys: list[tuple[object, ...]] = [(sort, each) for each in subjects if each]
            if form and sort in ("why", "refusal"):
                keys = [(*key, form[0]) for key in keys]
            elif form:
                preposition = " ".join(form[:-1]) or None
                arguments = [form[-1], *_meanings(symbols, form[-1], layer)]
                keys = [(*key, preposition, each) for key in keys for each in arguments if each]
            self._entries |= dict.fromkeys(keys, entry)

    def get(self, *key: object) -> list[Template]:
        return self._entries[key][1] if key in self._entries else []

    def every(self, sort: str) -> list[Entry]:
        """The latest phrase of each name with its layer, in the order that the names first came."""
        return [entry for key, entry in self._entries.items() if key[0] == sort]

    def ability(self, ability: Ability) -> str:
        """What an ability is called, as a noun."""
        return self.word("run", ability) or f"{english.words(ability.name)} ability"

    def word(self, *key: object) -> str | None:
        templates = self.get(*key)
        return templates[0].text if templates else None
