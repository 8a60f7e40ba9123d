"""Puts what a name means into words: how it is written, and what it is for."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from talespin.errors import printable
from talespin.language.check import builtins
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import verbs
from talespin.language.check.symbols import Candidate, Local
from talespin.language.syntax import keywords

Meaning = sym.Symbol | Local | Candidate

_MARKUP = re.compile(r"((?<!`)`[^`\n]+`(?!`))|[\\`*<\[~]|\b_|_\b")
_GIVEN_NAMES = {
    "you": "The seat that this card works for or, in an action, the seat doing it.",
    "this": "The card that this is written on or, in an action, the card behind it.",
    "who": "The seat doing the thing.",
    "it": "Each item in turn.",
    "value": "The value so far.",
    "result": "What the action gave.",
    "cause": "The card whose ability is behind this, or none.",
}


class Description(NamedTuple):
    usage: str
    doc: str = ""

    @property
    def markdown(self) -> str:
        return f"```tale\n{printable(self.usage)}\n```\n{as_markdown(self.doc)}".strip()


def as_markdown(text: str) -> str:
    """A script's words stay words: no link, image or HTML comes of them. `Code` is kept."""
    return _MARKUP.sub(lambda found: found[1] or "\\" + found[0], printable(text))


def describe(meaning: Meaning) -> Description:
    if isinstance(meaning, Local):
        doc = "" if meaning.position else _GIVEN_NAMES.get(meaning.name, "")
        return Description(f"{meaning.name}: {meaning.type}", doc)
    if isinstance(meaning, Candidate):
        return _built_in(meaning)
    docs = [meaning.doc, _facts(meaning)]
    return Description(_usage(meaning), "\n\n".join(filter(None, docs)))


def _usage(symbol: sym.Symbol) -> str:
    match symbol:
        case sym.Action(is_phase=False) | sym.Value():
            return symbol.usage + (f" -> {symbol.result}" if symbol.result else "")
        case sym.Card():
            return f'card "{symbol.name}" is {symbol.kind.name}'
    return symbol.position.source.line(symbol.position.line).strip().removesuffix(":")


def _facts(symbol: sym.Symbol) -> str:
    match symbol:
        case sym.Action():
            seen = (f"`{each.name}`" for each in symbol.parameters if each.name != "narrated")
            return f"Rules on it see {', '.join(seen)} and `cause`."
        case sym.Kind():
            listed = {"Fields": symbol.fields, "Abilities": symbol.abilities}
            return " ".join(f"{k}: {', '.join(sorted(v))}." for k, v in listed.items() if v)
    return ""


def _built_in(candidate: Candidate) -> Description:
    """The category of an enum's member is the enum's name, which may be `word` or `verb`."""
    name, category, kind = candidate
    tables: dict[str, Any] = {"function": builtins.FUNCTIONS, "verb": verbs.VERBS}
    if name in tables.get(category, ()):
        return Description(tables[category][name].usage, tables[category][name].doc)
    if category == "word" and name in keywords.DESCRIBED:
        return Description(*keywords.DESCRIBED[name])
    if category == "member" and kind:
        member = builtins.MEMBERS[kind][name]
        return Description(f"{kind}.{name}: {member.result_for(kind)}", member.doc)
    if category == "name":
        return Description(name, builtins.NAMES[name].doc if name in builtins.NAMES else "A seat.")
    return Description(f"{name}: {kind}" if kind else f"{category} {name}")


def namespaces(symbols: sym.Symbols) -> dict[str, sym.Namespace[Any]]:
    """The tables of symbols, by the word that declares each, the commonest first."""
    return {
        "action": symbols.actions,
        "value": symbols.values,
        "zone": symbols.zones,
        "variable": symbols.variables,
        "option": symbols.options,
        "field": symbols.fields,
        "kind": symbols.kinds,
        "window": symbols.windows,
        "ability": symbols.abilities,
        "phase": symbols.phases,
    }
