"""Rules text, generated from a card's script and the phrases that its game declares.

Nothing here knows a game. Every form of statement and expression has a wording of its own, and a
phrase only improves on it: whatever a phrase has no gap for is said anyway.

`cards` and `rules` word a card's lines. `statements` words each statement, with `calls` and
`choices`. `expressions` words each expression, with `conditions`, `filters` and `built_ins`.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import Any

from talespin import limits
from talespin.errors import Diagnostic, Position, SetupError, did_you_mean
from talespin.kernel.types import FLAG, NUMBER, SEAT, Type
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.loading import other_rulesets, ruleset_parts
from talespin.loading.customisations import format_value
from talespin.loading.game import Game
from talespin.text import borrowing, cards, english, expressions, phrase_checks, quality, reminders
from talespin.text import help as help_text
from talespin.text.context import Context
from talespin.text.phrases import Phrasebook
from talespin.text.terms import Term

__all__ = ["card_text", "describe_cards"]

# Every card has these. Its other fields are its stats.
KERNEL_FIELDS = ("copies", "text", "flavour", "image")


@functools.lru_cache(maxsize=4)
def _phrasebook(symbols: sym.Symbols) -> Phrasebook:
    return Phrasebook(symbols, borrowing.phrases(symbols))


def context_of(game: Game) -> Context:
    return Context(game.symbols, _phrasebook(game.symbols), game.compiled.typed)


def card_text(game: Game, name: str) -> str:
    """A card's rules text, one ability a line: its `text` field, or else its script in English."""
    symbols = game.symbols
    if name not in symbols.cards:
        raise SetupError(f"there is no card `{name}`{did_you_mean(name, symbols.cards)}")
    card = symbols.cards[name]
    if isinstance(card.fields["text"], str):
        return card.fields["text"]
    context, script = context_of(game), game.compiled.typed.cards[name]
    lines = [cards.generated(context, card, script), *reminders.lines(context, card, script)]
    return "\n".join(filter(None, [*lines, *_for_other_rulesets(game, card)]))


def line_texts(game: Game, name: str) -> dict[Position, str]:
    """The generated text of each of a card's abilities and rules, by where it is written."""
    lines = cards.by_line(
        context_of(game), game.symbols.cards[name], game.compiled.typed.cards[name]
    )
    return {line.position: text for line, text in lines}


def _for_other_rulesets(game: Game, card: sym.Card) -> list[str]:
    """The text of a card's `only in` parts that this game drops, worded as in their own."""
    layers, found = game.symbols.layers, dict[str, None]()
    written = (
        nodes.without_amend(each)
        for script in (x.as_written for layer in layers for x in layer.scripts if x.as_written)
        for each in script.declarations
    )
    versions = (x for x in written if isinstance(x, nodes.Card) and x.name.text == card.name)
    rulesets = ruleset_parts.in_force(layers)
    for line in (each for version in versions for each in trees.children(version)):
        for part in ruleset_parts.parts_under([line]):
            if part.is_only and not ruleset_parts.holds(part, rulesets):
                found[_in_its_ruleset(game, card, line, part)] = None
    return [*found]


def _in_its_ruleset(game: Game, card: sym.Card, line: Any, part: nodes.RulesetPart) -> str:
    loaded = (
        other_rulesets.loaded_in(game, each) for each in other_rulesets.rulesets_for(game, part)
    )
    other = next((x for x in loaded if isinstance(x, Game) and card.name in x.symbols.cards), None)
    if other and isinstance(line, nodes.Assignment) and line.name.text not in KERNEL_FIELDS:
        value = format_value(other.symbols.cards[card.name].fields[line.name.text])
        return cards.labelled([part], english.capital(f"{english.words(line.name.text)} {value}."))
    if not (other and isinstance(line, nodes.CardLine)):
        return ""

    def worded(game: Game) -> str:
        texts = line_texts(game, card.name).items()
        return next((text for at, text in texts if at.error("") == line.position.error("")), "")

    there = worded(other)
    if not there or part in line.parts:
        return there
    return cards.labelled([part], there).replace(")", ", instead)" if worded(game) else ")", 1)


def describe_cards(game: Game) -> list[dict[str, Any]]:
    """Each card's name, kind, copies and text, and the fields that its kind has, as plain data."""
    return [_described(game, card) for card in game.symbols.cards.values()]


def _described(game: Game, card: sym.Card) -> dict[str, Any]:
    described = {"name": card.name, "kind": card.kind.name, "copies": card.fields["copies"]}
    described["text"] = card_text(game, card.name)
    for field in game.symbols.fields:
        if field.name in card.kind.fields and field.name not in described:
            value = card.fields[field.name]
            is_none = value == 0 and field.type not in (NUMBER, FLAG)
            described[field.name] = (
                None if is_none else list(value) if field.type.element else value
            )
    return described


def window_text(game: Game, name: str) -> str:
    """When a window is open, as cards say it: `after the die is rolled`."""
    return cards.while_open(context_of(game), game.symbols.windows[name])


def how_to_play(game: Game) -> list[str]:
    """What a newcomer needs to be told, a paragraph each."""
    context = context_of(game)
    terms = {each.name: _option(context, each.type, each.value) for each in game.symbols.options}
    return help_text.paragraphs(game, context, terms)


def _option(context: Context, kind: Type, value: Any) -> Term:
    if kind.element:
        items = [_option(context, kind.element, each).text for each in value]
        return Term(english.series(items, "and") or "none")
    if kind.admits_none and value == 0:
        return Term("none")
    if kind == SEAT:
        return expressions.seat(context, {n: x for x, n in context.symbols.seats.items()}[value])
    return Term(format_value(value), counts=kind == NUMBER)


def check_phrases(game: Game) -> list[Diagnostic]:
    """The faults in a game's `phrase` declarations."""
    return phrase_checks.faults(game.symbols, game.symbols.phrases)


def check_text(game: Game, names: Iterable[str]) -> list[Diagnostic]:
    """A warning for each of these cards whose generated text would be hard to play from."""
    wanted, scripts = (game.symbols.cards[name] for name in names), game.compiled.typed.cards
    found = (
        quality.warning(context_of(game), card, scripts[card.name])
        for card in wanted
        if card.lines and not isinstance(card.fields["text"], str)
    )
    return list(itertools.islice(filter(None, found), limits.REPORTED_FAULTS))
