"""Finds the faults in a game's `phrase` declarations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from talespin.errors import Diagnostic, did_you_mean
from talespin.kernel.types import CARD, NUMBER, SEAT, UNKNOWN, Type
from talespin.language.check import symbols as sym
from talespin.language.check.bodies.rules import CHOICE
from talespin.language.check.builtins import MEMBERS
from talespin.language.check.report import Report
from talespin.language.syntax import nodes
from talespin.text import expressions
from talespin.text.phrase_sorts import sorts
from talespin.text.phrases import GAP, gap_name

Gaps = Mapping[str, Type]

_GAP_FORMS = "{name}, {name's}, {a list}, {number|one|many} or, to open a list's phrase, {one|many}"
_MEMBERS = [name for members in MEMBERS.values() for name in members]


def faults(symbols: sym.Symbols, phrases: Iterable[sym.Layered[nodes.Phrase]]) -> list[Diagnostic]:
    report = Report()
    for phrase in phrases:
        gaps = _subject(symbols, phrase.node, phrase.layer, report)
        for text in phrase.node.texts if gaps is not None else ():
            for offset, message in _gap_faults(text.value, gaps or {}):
                report.error("unknown-name", text.position_at(offset), message)
    return report.diagnostics


def _subject(symbols: sym.Symbols, phrase: nodes.Phrase, layer: int, report: Report) -> Gaps | None:
    """The gaps that a phrase may have, or None if it is about nothing."""
    tables, (sort, *words) = sorts(symbols), phrase.subject
    if sort.text not in tables or not words:
        message = f"`phrase {sort.text}` words nothing{_advice(symbols, sort)}"
        report.error("unknown-name", sort.position, message)
        return None
    (category, namespaces), name = tables[sort.text], words[0]
    symbol = next((found for table in namespaces if (found := table.get(name.text, layer))), None)
    known = [each for table in namespaces for each in table.names()]
    if sort.text in ("help", "score"):
        known = [name.text]
    elif sort.text in ("choice", "refusal"):
        known = list(symbols.labels)
    elif sort.text == "word":
        known = [*symbols.seats, *(each for members in symbols.enums.values() for each in members)]
        known += [each.name for each in symbols.variables if expressions.is_counter(each)]
    elif sort.text in ("is", "set"):
        known += _MEMBERS
    if name.text not in known:
        # An overlay may remove a phase, or the only place that offers a choice.
        is_earlier = any(each.role != "cards" for each in symbols.layers[layer + 1 :])
        if not (is_earlier and sort.text in ("phase", "choice", "refusal")):
            report.unknown(name, category, known)
        return None
    if words[1:] and sort.text == "help":
        _check_help_part(symbols, words[1:], layer, report)
    elif words[1:] and sort.text in ("why", "refusal"):
        read = (symbols.values, symbols.variables, symbols.zones, symbols.fields, symbols.kinds)
        known = [*_MEMBERS, *(each for table in (*read, symbols.options) for each in table.names())]
        _check_words(words[1:], [("name", known)], report)
    elif words[1:]:
        _check_call_form(symbols, symbol if sort.text == "action" else None, words[1:], report)
    if sort.text == "score":
        return dict.fromkeys(score_gaps(symbols, layer), NUMBER)
    return _gaps(symbols, sort.text, symbol)


def score_gaps(symbols: sym.Symbols, layer: int) -> dict[str, sym.Symbol]:
    """What `phrase score` can show: a number of the table's or of a seat's, or a zone's count."""
    found: dict[str, sym.Symbol] = {}
    for table in (symbols.zones, symbols.options, symbols.variables, symbols.values):
        for name in table.names():
            if symbol := table.get(name, layer):
                takes = [*expressions.parameters_of(symbol).values()]
                is_number = table is symbols.zones or expressions.type_of(symbol) == NUMBER
                if is_number and takes in ([], [SEAT]):
                    found[name] = symbol
    return found


def _check_help_part(
    symbols: sym.Symbols, words: list[nodes.Name], layer: int, report: Report
) -> None:
    """After the topic comes a value or an action, or else an option and one of its values."""
    if not words[1:]:
        rules = [*symbols.values.names(), *symbols.actions.names()]
        return _check_words(words, [("value or action", rules)], report)
    option = symbols.options.get(words[0].text, layer)
    values = list(symbols.enums.get(option.type.name, ("true", "false"))) if option else []
    wanted = [("option", list(symbols.options.names())), ("value of that option", values)]
    return _check_words(words, wanted, report)


def _check_words(
    words: list[nodes.Name], wanted: list[tuple[str, list[str]]], report: Report
) -> None:
    for word, (category, known) in zip(words, wanted, strict=False):
        if word.text not in known:
            report.unknown(word, category, known)
            return
    for word in words[len(wanted) :][:1]:
        report.error("syntax", word.position, f"expected `:` before `{word.text}`")


def _advice(symbols: sym.Symbols, word: nodes.Name) -> str:
    """For a phrase that lacks its sort or its name."""
    tables = sorts(symbols)
    for sort, (category, namespaces) in tables.items():
        if sort == category and any(word.text in each for each in namespaces):
            return f"; write `phrase {sort} {word.text}`"
    return did_you_mean(word.text, tables) or (
        "; write what sort of thing it words and then its name, as in `phrase action NAME`"
    )


def _check_call_form(
    symbols: sym.Symbols, action: sym.Action | None, words: list[nodes.Name], report: Report
) -> None:
    """The `to stack` of `phrase action move to stack`."""
    *prepositions, name = words
    preposition = prepositions[0].text if prepositions else None
    if action is None or len(prepositions) > 1:
        report.error("syntax", name.position, f"expected `:` before `{name.text}`")
    elif preposition not in [each.preposition for each in action.given]:
        message = f"`{action.name}` does not take `{words[0].text}`: it is `{action.usage}`"
        report.error("syntax", words[0].position, message)
    else:
        tables = (symbols.zones, symbols.values, symbols.variables, symbols.options)
        known = ["you", "this", *symbols.seats, *(each for t in tables for each in t.names())]
        known += [member for members in symbols.enums.values() for member in members]
        if name.text not in known:
            report.unknown(name, "name", known)


def _gaps(symbols: sym.Symbols, sort: str, symbol: Any) -> Gaps:
    if sort == "action" or (sort == "why" and isinstance(symbol, sym.Action)):
        return {each.name: each.type for each in symbol.given}
    if sort == "event":
        found = {"cause": CARD, **{each.name: each.type for each in symbol.parameters}}
        return found | ({"result": symbol.result} if symbol.result else {})
    if sort == "refusal":
        return {"who": SEAT, "card": CARD}
    if sort == "help":
        return {each.name: each.type for each in symbols.options}
    if sort == "window":
        return {each.name: each.spec.type for each in symbols.variables if each.spec.per == "game"}
    if sort in ("value", "variable", "zone", "field", "having", "empty", "why"):
        return expressions.parameters_of(symbol)
    if sort in ("modify", "is", "set", "increase", "reduce"):
        extra = {"modify": "change", "is": "it"}.get(sort, "value")
        owners = expressions.parameters_of(symbol) if symbol else {"card": UNKNOWN, "who": UNKNOWN}
        return {**owners, extra: UNKNOWN}
    return {"ability": {"numbers": UNKNOWN, "when": UNKNOWN}, "choice": CHOICE}.get(sort, {})


def _gap_faults(text: str, gaps: Gaps) -> Iterator[tuple[int, str]]:
    if stray := re.search("[{}]", GAP.sub(lambda gap: " " * len(gap[0]), text)):
        yield stray.start(), f"this `{stray[0]}` has no partner; a gap is {_GAP_FORMS}"
    for gap in GAP.finditer(text):
        first, *nouns = gap[1].split("|")
        name = gap_name(first)
        is_misplaced_noun = len(nouns) == 1 and (gap.start() or gaps.get(name) == NUMBER)
        if len(nouns) > 2 or is_misplaced_noun:
            yield gap.start(), f"a gap is {_GAP_FORMS}"
        elif len(nouns) != 1 and name not in gaps:
            hint = did_you_mean(name, gaps) or f"; it can have {', '.join(gaps) or 'none'}"
            yield gap.start(), f"this phrase has no gap `{name}`{hint}"
        elif len(nouns) == 2 and gaps[name] not in (NUMBER, UNKNOWN):
            found = gaps[name].spoken
            yield gap.start(), f"what comes before `|` must be a number, and `{name}` is {found}"
