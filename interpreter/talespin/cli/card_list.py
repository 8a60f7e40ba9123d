"""The cards that `talespin cards` picks out, and how it lists them."""

from __future__ import annotations

import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import click

from talespin.errors import SetupError, did_you_mean
from talespin.loading.game import Game
from talespin.loading.sheets import cells
from talespin.printing import faces
from talespin.text import KERNEL_FIELDS
from talespin.text.english import counted, words

Card = dict[str, Any]

USELESS = "useless here"  # a key of a card, which no field can have
_WIDEST = 100


def _known(word: str, names: Sequence[str], what: str) -> str:
    name = cells.matching(word, names)
    if name is None:
        hint = did_you_mean(word, names) or f"; choose from {', '.join(names)}"
        raise SetupError(f"there is no {what} `{word}`{hint}")
    return name


def of_kinds(game: Game, found: list[Card], kinds: Sequence[str]) -> list[Card]:
    known = game.symbols.kinds
    wanted = {_known(kind, known.names(), "kind") for kind in kinds}
    return [card for card in found if not wanted or wanted & known[card["kind"]].lineage]


def where(game: Game, found: list[Card], test: str) -> list[Card]:
    """Filter by FIELD=VALUE, written as in a sheet. A list must hold each item given."""
    word, equals, written = test.partition("=")
    if not equals:
        raise click.BadParameter(f"write FIELD=VALUE, not {test!r}", param_hint="--where")
    name = _known(word, ["name", *game.symbols.fields.names()], "field")
    if name == "name":
        return [card for card in found if card["name"].casefold() == written.strip().casefold()]
    kind = game.symbols.fields[name].type
    try:
        value = cells.value(written.strip(), kind, game.symbols)
    except cells.BadCell as error:
        raise SetupError(f"--where {name}: {error}") from None
    found = [card for card in found if name in card]
    if kind.element:
        return [card for card in found if set(value) <= set(card[name])]
    return [card for card in found if (card[name] or 0) == value]


def lines(game: Game, found: Sequence[Card]) -> Iterator[str]:
    width = max(40, min(shutil.get_terminal_size().columns, _WIDEST))
    order, designs = game.symbols.kinds.names(), faces.faces(game)
    labels = defaultdict(set)  # an edge is listed only if its label differs from card to card
    for name, face in designs.items():
        labels[game.symbols.cards[name].kind.name].add(
            face["edge"]["label"] if face["edge"] else ""
        )
    for card in sorted(found, key=lambda card: order.index(card["kind"])):
        copies = "" if card["copies"] == 1 else f", {card['copies']} copies"
        yield f"{card['name']} ({card['kind']}{copies})"
        edge = faces.edge_words(designs[card["name"]]) if len(labels[card["kind"]]) > 1 else ""
        flavour = card["flavour"] and f"~ {card['flavour']}"
        notes = [f"! {each}" for each in card.get(USELESS, ())]
        for line in filter(
            None,
            [
                stats(game, card),
                *card["text"].split("\n"),
                edge and f"[{edge}]",
                *notes,
                flavour,
            ],
        ):
            yield from textwrap.wrap(line, width, initial_indent="  ", subsequent_indent="    ")
        yield ""
    icons = {x["label"]: x["meaning"] for card in found for x in designs[card["name"]]["legend"]}
    for label, meaning in icons.items():
        yield from textwrap.wrap(f"{label}: {meaning}", width, subsequent_indent="  ")
    yield from [""] * bool(icons)
    total = sum(card["copies"] for card in found)
    yield f"{counted(len(found), 'card')}, {total} counting copies"


def stats(game: Game, card: Card) -> str:
    """The fields that a card's script gives, in its order."""
    given = (x for x in game.symbols.cards[card["name"]].given if x not in KERNEL_FIELDS)
    return ", ".join(filter(None, (_stat(name, card[name]) for name in given)))


def _stat(name: str, value: Any) -> str:
    label = words(name)
    if isinstance(value, bool) or value is None:
        return label if value else ""
    return (
        f"{label} [{', '.join(map(str, value))}]" if isinstance(value, list) else f"{label} {value}"
    )
