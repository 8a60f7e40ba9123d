"""`talespin cards`"""

from __future__ import annotations

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from talespin import text
from talespin.cli import options
from talespin.errors import ScriptError, SetupError, did_you_mean, printable
from talespin.loading import sheets
from talespin.loading.game import Game
from talespin.loading.sheets import cells

Card = dict[str, Any]

_NOT_STATS = ("name", "kind", "copies", "text", "flavour", "image")
_WIDEST = 100


def command(
    ruleset: options.Ruleset = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="Only cards of this kind. Repeatable."),
    ] = None,
    search: Annotated[
        str | None,
        typer.Option(
            "--search", metavar="TEXT", help="Only cards with this in their name or text."
        ),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option("--where", metavar="FIELD=VALUE", help="Only cards with it. Repeatable."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write them as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write a sheet that --base reads.")] = False,
    players: options.Players = None,
    base: options.Base = None,
    cards: options.Cards = None,
    plugins: options.Plugins = None,
    settings: options.Options = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    table: options.TableFile = None,
    trust: options.Trust = False,
) -> None:
    """List a game's cards, with their rules text."""
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both")
    game = options.table_from(
        ruleset, players, base, cards, plugins, settings, seats, seed, table, trust
    ).load()
    if faults := text.check_phrases(game):
        raise ScriptError(*faults)
    for warning in game.warnings:
        print(warning, file=sys.stderr)
    found = _of_kinds(game, text.describe_cards(game), kinds or ())
    for test in where or ():
        found = _where(game, found, test)
    wanted = (search or "").casefold()
    found = [card for card in found if wanted in f"{card['name']}\n{card['text']}".casefold()]
    if as_json:
        print(json.dumps(found, indent=2))
    elif as_csv:
        # A file's encoding must not depend on the terminal's.
        sheet = sheets.to_csv(game.symbols, (card["name"] for card in found))
        sys.stdout.buffer.write(sheet.encode())
        sys.stdout.buffer.flush()
    else:
        print(printable("\n".join(_listing(game, found))))


def _known(word: str, names: Sequence[str], what: str) -> str:
    try:
        name = cells.matching(word, names)
    except cells.Unclear as unclear:
        raise SetupError(str(unclear)) from None
    if name is None:
        hint = did_you_mean(word, names) or f"; choose from {', '.join(names)}"
        raise SetupError(f"there is no {what} `{word}`{hint}")
    return name


def _of_kinds(game: Game, found: list[Card], kinds: Sequence[str]) -> list[Card]:
    known = game.symbols.kinds
    wanted = {_known(kind, known.names(), "kind") for kind in kinds}
    return [card for card in found if not wanted or wanted & known[card["kind"]].lineage]


def _where(game: Game, found: list[Card], test: str) -> list[Card]:
    """A value is written as in a sheet. A list must hold each item that is given."""
    word, equals, written = test.partition("=")
    if not equals:
        raise typer.BadParameter(f"write FIELD=VALUE, not {test!r}", param_hint="--where")
    name = _known(word, ["name", *game.symbols.fields.names()], "field")
    if name == "name":
        return [card for card in found if card["name"].casefold() == written.strip().casefold()]
    kind = game.symbols.fields[name].type
    try:
        value = cells.value(written.strip(), kind, game.symbols)
    except cells.Unclear as unclear:
        raise SetupError(f"--where {name}: {unclear}") from None
    found = [card for card in found if name in card]
    if kind.element:
        return [card for card in found if set(value) <= set(card[name])]
    return [card for card in found if (card[name] or 0) == value]


def _listing(game: Game, found: Sequence[Card]) -> Iterator[str]:
    width = max(40, min(shutil.get_terminal_size().columns, _WIDEST))
    order = game.symbols.kinds.names()
    for card in sorted(found, key=lambda card: order.index(card["kind"])):
        copies = "" if card["copies"] == 1 else f", {card['copies']} copies"
        yield f"{card['name']} ({card['kind']}{copies})"
        given = game.symbols.cards[card["name"]].given
        stats = [_stat(name, card[name]) for name in given if name not in _NOT_STATS]
        flavour = card["flavour"] and f"~ {card['flavour']}"
        for line in filter(
            None, [", ".join(filter(None, stats)), *card["text"].split("\n"), flavour]
        ):
            yield from textwrap.wrap(line, width, initial_indent="  ", subsequent_indent="    ")
        yield ""
    total = sum(card["copies"] for card in found)
    yield f"{len(found)} card{'s' * (len(found) != 1)}, {total} counting copies"


def _stat(name: str, value: Any) -> str:
    label = name.replace("_", " ")
    if isinstance(value, bool) or value is None:
        return label if value else ""
    return (
        f"{label} [{', '.join(map(str, value))}]" if isinstance(value, list) else f"{label} {value}"
    )
