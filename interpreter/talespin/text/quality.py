"""Warns of cards whose generated text a person could not play from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from talespin.errors import Diagnostic, Position
from talespin.kernel.types import CARD, FLAG, SEAT
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.text import cards
from talespin.text.context import Context
from talespin.text.patterns import is_narration, walk_written

Lines = Sequence[typed.Ability | typed.Rule]

_LONGEST_SENTENCE = 60  # words
_OWN_TEXT = 'give the card its own `text = "..."`'
_OR_AN_ACTION = f"{_OWN_TEXT}, or move these steps into an action that has a `phrase`"


def warning(context: Context, card: sym.Card, lines: Lines) -> Diagnostic | None:
    """One warning for the card, about the first thing that its text cannot say well."""
    for at, problem in _problems(context, card, lines):
        message = f"the generated text of `{card.name}` would be hard to play from: {problem}"
        return at.warning(message, "card-text")
    return None


def _problems(context: Context, card: sym.Card, lines: Lines) -> Iterator[tuple[Position, str]]:
    context = replace(context, doubts=[])
    text = cards.generated(context, card, lines)
    if text == cards.TOO_INTRICATE:
        yield card.position, f"it is too long to write out; {_OR_AN_ACTION}"
    for node in walk_written(*lines):
        if isinstance(node, typed.Ability | typed.Rule) and _only_narrates(node, text):
            yield node.position, f"this only writes to the log, which text leaves out; {_OWN_TEXT}"
        elif isinstance(node, typed.Call | typed.ActionCall) and (
            problem := _lacking_phrase(context, node.symbol)
        ):
            yield node.position, f"{problem}, or {_OWN_TEXT}"
    for doubt in context.doubts:
        if doubt.wording in text:
            yield doubt.position or card.position, f"{doubt.reason}; {_OR_AN_ACTION}"
    longest = max(len(each.split()) for each in re.split(r"\. |\n", text))
    if longest > _LONGEST_SENTENCE:
        yield card.position, f"one sentence runs to {longest} words; {_OR_AN_ACTION}"


def _only_narrates(node: typed.Ability | typed.Rule, text: str) -> bool:
    """Whether all that it does is to write to the log, and the text shows that gap."""
    shows = isinstance(node, typed.Ability) or "do nothing" in text
    return shows and bool(node.body) and all(map(is_narration, node.body))


def _lacking_phrase(context: Context, symbol: object) -> str | None:
    """Advice, if this is an action or a variable whose name alone would mean too little."""
    if isinstance(symbol, sym.Action):
        sorts = ["action", "reminder"]
        # The players know a ruleset's own actions from its rules.
        is_unclear = context.symbols.layers[symbol.layer].role == "cards"
    elif isinstance(symbol, sym.Variable):
        sorts, kind = ["variable", "set", "is", "increase", "reduce"], symbol.spec.type
        is_own = context.symbols.layers[symbol.layer].role == "cards"
        is_switch = kind == FLAG and symbol.spec.per == "game"
        is_unclear = is_switch or (is_own and bool(kind in (CARD, SEAT) or kind.element))
    else:
        return None
    if not is_unclear or any(context.phrases.get(sort, symbol) for sort in sorts):
        return None
    name = symbol.name
    return f'nothing says what `{name}` means; add `phrase {sorts[0]} {name}: "..."`'
