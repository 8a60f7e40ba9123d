"""Puts what a name means into words: how it is written, and what it is for."""

from __future__ import annotations

from typing import Any, NamedTuple

from talespin.language import functions, names, verbs
from talespin.language import symbols as sym
from talespin.language.references import Candidate, Local

Meaning = sym.Symbol | Local | Candidate

KEYWORDS = {
    "card": ('card "NAME" is KIND:', "A card: its fields, then its abilities and rules."),
    "amend": ("amend DEFINITION", "Change a card, or anything else that is already defined."),
    "remove": ("remove rule NAME", "Take out an action, phase, rule or check, or a card's line."),
    "keyword": ("keyword NAME, ...", "Declare words that cards can carry and look for."),
    "counter": ("counter NAME", "Declare a number kept on each card, until it changes zone."),
    "ruleset": ("ruleset NAME extends BASE", "Make this file a game, or a variant of one."),
    "option": (
        "option NAME = VALUE",
        "A setting that players can change, or a new default for one.",
    ),
    "action": ("action NAME(PARAMETERS):", "Something that happens. Its name becomes a verb."),
    "value": ("value NAME(PARAMETERS): FORMULA", "Something computed, which rules can `modify`."),
    "phase": ("phase NAME:", "A part of every turn."),
    "rule": ("rule NAME:", "Rules under a name, by which a variant can amend or remove them."),
    "check": ("check NAME:", "A test of the whole card set, run at load."),
    "zone": ("zone NAME [of each seat]: TRAITS", "A place where cards can be."),
    "variable": ("variable NAME [of each seat]: TYPE", "Something stored, which `set` changes."),
    "field": ("field NAME: TYPE", "Something that can be printed on a card."),
    "enum": ("enum NAME: WORD, ...", "A type whose values are these words."),
    "kind": ("kind NAME: TRAITS", "A kind of card, with the fields and abilities it may have."),
    "ability": ("ability NAME: TRAITS", "A heading under which cards say what they do."),
    "window": ("window NAME", "A moment at which seats may respond."),
    "seat": ("seat NAME: automatic", "A seat beyond the players' own."),
    "phrase": ('phrase action NAME: "TEXT"', "How generated rules text words something."),
    "before": ("before ACTION [if CONDITION]:", "Do something just ahead of an action."),
    "after": ("after ACTION [if CONDITION]:", "Do something once an action is done."),
    "instead": (
        "instead of ACTION [if CONDITION]:",
        "Replace an action. `proceed` does it anyway.",
    ),
    "modify": ("modify VALUE [if CONDITION]: FORMULA", "Change a value; `value` is it so far."),
    "forbid": ("forbid LABEL [if CONDITION]", "Take a choice away."),
    "offer": ("offer in ACTION [if CONDITION]:", "Add choices to an action's first `ask`."),
    "requires": ("requires CONDITION", "What must hold for the card to be played."),
    "let": ("let NAME = VALUE", "Give a name to a value, or to the result of an action."),
    "set": ("set VARIABLE = VALUE", "Change a variable, a counter, or a name made by `let`."),
    "if": ("if CONDITION:", "Do something only if the condition holds."),
    "else": ("else:", "What happens if the `if`, `ask` or `may` above comes to nothing."),
    "for": ("for NAME in LIST:", "Do something for each item, in order."),
    "repeat": ("repeat NUMBER:", "Do something several times."),
    "while": ("while CONDITION:", "Do something for as long as the condition holds."),
    "may": ("may:", "Let `you` say yes or no, if it could be done in full."),
    "ask": ("ask SEAT:", "Have a seat pick one of the choices below: `LABEL [x in LIST]: ...`."),
    "once": ("once a turn:", "Do something only the first time in each turn, or other span."),
    "until": ("until end of turn:", "Put the rules below in force for a time."),
    "at": ("at end of turn:", "Do something later."),
    "quietly": ("quietly CALL", "Do something without its automatic line in the log."),
    "where": ("LIST where CONDITION", "The items `it` for which the condition holds."),
}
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
        return f"```tale\n{self.usage}\n```\n{self.doc}".strip()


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
    name, category, kind = candidate
    tables: dict[str, Any] = {"function": functions.FUNCTIONS, "verb": verbs.VERBS}
    if category in tables:
        return Description(tables[category][name].usage, tables[category][name].doc)
    if category == "word":
        return Description(*KEYWORDS[name])
    if category == "member" and kind:
        result, _, doc = names.BUILT_IN_MEMBERS[kind][name]
        return Description(f"{kind}.{name}: {result}", doc)
    if category == "name":
        return Description(name, names.BUILT_IN_NAMES.get(name, "A seat."))
    return Description(f"{name}: {kind}" if kind else f"{category} {name}")


def namespaces(symbols: sym.Symbols) -> dict[str, sym.Namespace[Any]]:
    """By the word that declares each, in the order in which a bare word is guessed at."""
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
