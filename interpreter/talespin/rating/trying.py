"""Sets up a game in which a person can try some cards at once, whatever their kinds."""

from __future__ import annotations

import dataclasses
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from talespin.errors import SetupError
from talespin.kernel.chance import SEEDS
from talespin.loading import Game, characters, loader
from talespin.loading.tables import Table
from talespin.rating import script
from talespin.rating.declarations import Declarations
from talespin.rating.playouts import Playouts
from talespin.saves import opening_hand


class NoPlace(SetupError):
    """The ruleset has no place for a kind of card."""


class TryOut(NamedTuple):
    """The first three are the arguments of `Session.start`."""

    table: Table
    game: Game
    start_with: list[str]
    notes: list[str]  # how each card comes into the game


def set_up(table: Table, game: Game, names: Sequence[str]) -> TryOut:
    """The first seat gets the cards. One that set-up cannot bring is dealt as in a rating."""
    seat = game.players[0]
    if table.seed is None:  # what is found possible here must hold for the real deal
        table = dataclasses.replace(table, seed=secrets.randbelow(SEEDS))
    names = list(dict.fromkeys(x for _, x in opening_hand.named(game, [(seat, x) for x in names])))
    declared = Declarations(game)
    playouts = Playouts(declared.value("rating_choice", default="play"))
    kinds = {name: game.symbols.cards[name].kind.name for name in names}
    playouts.watch(game)
    number = game.program.seat_named(seat)
    picked = [name for name in names if number in playouts.seats_given(kinds[name])]
    game, table, rest = opening_hand.with_cards_chosen(game, table, names)
    notes = {name: "is in the game from the start" for name in names if name not in rest}
    if picked := [name for name in picked if name in rest]:
        table = dataclasses.replace(table, characters=tuple((seat, name) for name in picked))
        characters.check(game, table.characters)
        notes |= dict.fromkeys(picked, "is yours from the start")
    start_with, dealt = list[str](), []
    for name in (each for each in rest if each not in picked):
        zone = playouts.usual_zone(kinds[name])
        if not (zone and playouts.has_seen(kinds[name])):
            raise NoPlace(
                f"`{name}` cannot be tried in {game.name}, where no {kinds[name]} card is dealt or "
                "laid out; choose another ruleset, or try a card that brings it into play"
            )
        if zone.visibility == "owner" and _can_start_with(game, table, [*start_with, name]):
            start_with.append(name)
            notes[name] = "is dealt to you at the start"
        else:
            dealt.append(name)
            notes[name] = "joins the game as the first turn begins"
    if dealt:
        lines = script.dealing_at_once({x: kinds[x] for x in dealt}, seat, playouts, declared.deal)
        game = loader.with_part(game, script.part("(trial)", lines))
    return TryOut(table, game, start_with, [f"{name} {notes[name]}." for name in names])


def _can_start_with(game: Game, table: Table, names: Sequence[str]) -> bool:
    try:
        opening_hand.check(
            game, table, table.seed or 0, [(game.players[0], name) for name in names]
        )
    except SetupError:
        return False
    return True
