"""`talespin cards`"""

from __future__ import annotations

import json
import sys
from typing import Unpack

import click

from talespin.cli import options, streams
from talespin.errors import ScriptError, printable


@click.command(short_help="List a game's cards, with their rules text.")
@options.repeatable("--kind", "kinds", "KIND", "Only cards of this kind or family.")
@click.option("--search", metavar="TEXT", help="Only cards with this in their name or text.")
@options.repeatable("--where", "where", "FIELD=VALUE", "Only cards whose field is or holds it.")
@click.option("--only", is_flag=True, help="Only what --cards and --plugin add or change.")
@click.option("--json", "as_json", is_flag=True, help="Write them as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Write a sheet that --base reads.")
@options.shared()
def command(
    kinds: tuple[str, ...],
    search: str | None,
    where: tuple[str, ...],
    only: bool,
    as_json: bool,
    as_csv: bool,
    **flags: Unpack[options.Flags],
) -> None:
    """List a game's cards, with their rules text and what of it can never act in this game.

    The JSON is a list of objects, each with `name`, `kind`, `copies`, `text` and the fields of the
    card's kind. A text or enum field with no value is null.
    """
    from talespin import text
    from talespin.cli import card_list
    from talespin.explain import useless_cards
    from talespin.loading import sheets
    from talespin.printing import selection

    if as_json and as_csv:
        raise click.BadParameter("give --json or --csv, not both")
    out = streams.for_data() if as_json or as_csv else sys.stdout
    table = options.table_from(**flags)
    game = table.load()
    if faults := text.check_phrases(game):
        raise ScriptError(*faults)
    for warning in game.warnings:
        print(warning, file=sys.stderr)
    found = card_list.of_kinds(game, text.describe_cards(game), kinds)
    if only:
        added = selection.added(game, table.setup)
        found = [card for card in found if card["name"] in added]
    for test in where:
        found = card_list.where(game, found, test)
    wanted = (search or "").casefold()
    found = [card for card in found if wanted in f"{card['name']}\n{card['text']}".casefold()]
    for warning in text.check_text(game, (card["name"] for card in found)):
        print(warning, file=sys.stderr)
    if not as_csv and useless_cards.applies_to(game):
        by_name = {card["name"]: card for card in found}
        for finding in useless_cards.findings(game, by_name):
            by_name[finding.card].setdefault(card_list.USELESS, []).append(finding.about_it)
        if reason := useless_cards.why_incomplete(game):
            print(f"Not every useless card can be marked, since {reason}.", file=sys.stderr)
    if as_json:
        print(json.dumps(found, indent=2), file=out)
    elif as_csv:
        sheet = sheets.to_csv(game.symbols, (card["name"] for card in found))
        out.buffer.write("\r\n".join(map(printable, sheet.split("\r\n"))).encode())
    else:
        print(printable("\n".join(card_list.lines(game, found))))
