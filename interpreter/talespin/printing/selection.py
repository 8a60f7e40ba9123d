"""Which cards to print, and how many of each."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence

from talespin.errors import SetupError, TalespinError, did_you_mean
from talespin.loading import Game
from talespin.loading.names import find_name
from talespin.loading.setup import Setup
from talespin.printing.extras import extras
from talespin.printing.faces import faces


def whole_set(game: Game, tokens: int | None = None) -> dict[str, int]:
    """The copies of every card, by kind as the scripts declare them, and then the extra cards."""
    kinds = game.symbols.kinds.names()
    cards = sorted(game.symbols.cards.values(), key=lambda card: kinds.index(card.kind.name))
    copies = {card.name: card.fields["copies"] for card in cards if card.fields["copies"]}
    more = extras(game, tokens)
    return copies | {card.name: more[card.name].copies for card in cards if card.name in more}


def named(game: Game, copies: Mapping[str, int], typed: Sequence[str]) -> dict[str, int]:
    wanted = set()
    for text in typed:
        name = find_name(text, game.symbols.cards)
        if name is None:
            raise SetupError(f"there is no card `{text}`{did_you_mean(text, game.symbols.cards)}")
        if name not in copies:
            if name in whole_set(game):
                raise SetupError(f"`{name}` is neither new nor changed")
            raise SetupError(f"`{name}` has no copies, and no script is seen to create it")
        wanted.add(name)
    return {name: count for name, count in copies.items() if name in wanted}


def added(
    game: Game, setup: Setup, tokens: int | None = None, original: Game | None = None
) -> dict[str, int]:
    """What someone who has printed the set lacks: new cards, changed ones, and extra copies."""
    original = original or _without_additions(setup)
    before, after, printed = faces(original), faces(game), whole_set(original, tokens)
    needed = {}
    for name, count in whole_set(game, tokens).items():
        is_same = before.get(name) == after[name] and _image(original, name) == _image(game, name)
        needed[name] = count - printed.get(name, 0) if is_same else count
    return {name: count for name, count in needed.items() if count > 0}


def _image(game: Game, name: str) -> object:
    return game.symbols.cards[name].fields["image"]


def _without_additions(setup: Setup) -> Game:
    has_additions = setup.cards or setup.plugins or setup.copies
    bare = Setup(setup.ruleset, base=setup.base if has_additions else None)
    try:
        original = bare.load()
    except TalespinError:  # the ruleset or the base set needs the plugins
        bare = dataclasses.replace(bare, plugins=setup.plugins)
        original = bare.load()
    options = tuple(each for each in setup.options if each[0] in original.options)
    players = setup.players if setup.players in original.ruleset.players else None
    if options or players:
        return dataclasses.replace(bare, options=options, players=players).load()
    return original
