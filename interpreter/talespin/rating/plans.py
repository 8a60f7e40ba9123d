"""Decides which cards are rated, and how, as plain data that can be sent to a worker."""

from __future__ import annotations

import contextlib
import dataclasses
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low
from typing import Any, Literal

from talespin.analysis.plans import PortableSetup
from talespin.analysis.setups import LoadedSetup
from talespin.errors import ScriptError, SetupError
from talespin.kernel.types import NUMBER
from talespin.language.check import symbols as sym
from talespin.language.check.declarations import cards as checked
from talespin.language.syntax import nodes
from talespin.loading import Game, gained_names
from talespin.loading.names import NameIndex
from talespin.loading.setup import COPIES_LAYER
from talespin.rating import script
from talespin.rating.declarations import Declarations
from talespin.rating.playouts import Playouts

# How a card enters a game: dealt to a seat, laid out for all as a seat's turn begins, or in set-up.
Start = Literal["seat", "table", "set-up"]


@dataclass(frozen=True)
class Subject:
    """A card to rate."""

    name: str
    kind: str
    absence: str | None = None  # why it takes no part in this set-up
    start: Start = "seat"
    blank: str | None = None  # None if it is compared with the seat's usual character
    others: tuple[str, ...] = ()  # the characters to compare it with, if an option picks one
    sides: tuple[tuple[int, int], ...] = ()  # each seat that may hold it, and whose win counts
    has_abilities: bool = False
    is_of_playable_kind: bool = False
    blank_fields: tuple[str, ...] = ()
    first_trial: int = 0  # cards with the same one have the same positions and luck

    @property
    def is_plain(self) -> bool:
        return self.blank == self.name


@dataclass(frozen=True)
class Plan:
    subjects: Sequence[Subject]
    dealing: PortableSetup | None
    replacing: PortableSetup | None  # for the cards of set-up, whose rule slows every move
    left_out: Sequence[str]  # cards that are in no game but their own
    is_constant_sum: bool
    play_choice: str
    seed: int
    token: str = field(default_factory=secrets.token_hex)  # by which workers cache it


def plan(loaded: LoadedSetup, names: Sequence[str], seed: int) -> Plan:
    game, declared = loaded.game, Declarations(loaded.game)
    own = _cards_in(game, _added_sets(game) or _users_layers(game))
    if _added_sets(game) and not (own or names):
        raise SetupError("the files that were added hold no card to rate; name one with --card")
    cards = _named(game, names) if names else own or _separate(game, list(game.symbols.cards))
    if not cards:
        raise SetupError(f"{game.name} has no cards to rate")
    play_choice = declared.value("rating_choice", default="play")
    playouts = Playouts(play_choice)
    has_begun = playouts.watch(game)
    left_out = [name for name in cards if _is_added(game, name)]
    setup, background = _without(PortableSetup.of(loaded), left_out, len(game.symbols.cards))
    if not (background and playouts.watch(background, is_brief=has_begun)):
        setup, left_out = PortableSetup.of(loaded), []

    planner = _Planner(game, declared, playouts, has_begun, left_out)
    subjects = [planner.subject(game.symbols.cards[name]) for name in cards]
    if not (names or own):
        subjects = [each for each in subjects if not each.absence] or subjects
    present = [each for each in subjects if not each.absence]
    dealt = dict.fromkeys(each.kind for each in present if each.start != "set-up")

    def with_rules(lines: list[str]) -> PortableSetup:
        part = script.part("(rate)", [*planner.blanks.values(), *lines])
        return dataclasses.replace(setup, parts=(*setup.parts, part))

    replaces = any(each.start == "set-up" for each in present)
    return Plan(
        subjects,
        with_rules(script.dealing(dealt, playouts, declared.deal)) if dealt else None,
        with_rules(script.replacing_in_set_up()) if replaces else None,
        left_out,
        declared.has_opposed_seats(),
        play_choice,
        seed,
    )


def _named(game: Game, names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(map(NameIndex(game.symbols.cards).card, names)))


def _added_sets(game: Game) -> list[int]:
    """The layers of the card sets that were added to the ruleset's own."""
    layers = enumerate(game.symbols.layers)
    sets = [number for number, x in layers if x.role == "cards" and x.name != COPIES_LAYER]
    return sets[len(game.ruleset.cards) :]


def _users_layers(game: Game) -> list[int]:
    return [
        number
        for number, layer in enumerate(game.symbols.layers)
        if not (layer.name == COPIES_LAYER or gained_names.is_shipped(layer))
    ]


def _cards_in(game: Game, layers: Sequence[int]) -> list[str]:
    """The cards that these layers define or amend."""
    found = []
    for layer in layers:
        for each in (x for y in game.symbols.layers[layer].scripts for x in y.declarations):
            node = nodes.without_amend(each)
            if isinstance(node, nodes.Card):
                found.append(node.name.text)
    return _separate(game, list(dict.fromkeys(found)))


def _is_added(game: Game, name: str) -> bool:
    """Whether a card comes from an added set, a house rule or the user's variant."""
    number = game.symbols.cards[name].layer
    is_variant = number > 1 and game.symbols.layers[number].role != "cards"
    return number in _added_sets(game) or (is_variant and number in _users_layers(game))


def _separate(game: Game, names: Sequence[str]) -> list[str]:
    """Without tokens and backs, which are rated as a part of the cards that bring them in."""
    symbols, parts = game.symbols, (checked.TOKEN, checked.BACK_OF)
    return [
        name
        for name in names
        if not any(checked.kernel_field(symbols, symbols.cards[name], each) for each in parts)
    ]


def _without(
    setup: PortableSetup, cards: Sequence[str], total: int
) -> tuple[PortableSetup, Game | None]:
    """The set-up without these cards, and its game, unless it cannot do without them."""
    if not cards or len(cards) > 0.75 * total:
        return setup, None
    part = script.part("(left out)", script.leaving_out(cards))
    smaller = dataclasses.replace(setup, parts=(*setup.parts, part))
    try:
        with contextlib.ExitStack() as copies:
            return smaller, smaller.build(copies)
    except ScriptError:
        return setup, None


class _Planner:
    def __init__(
        self,
        game: Game,
        declared: Declarations,
        playouts: Playouts,
        has_begun: bool,
        left_out: Sequence[str],
    ) -> None:
        self.game, self.declared, self.playouts = game, declared, playouts
        self.has_begun, self.left_out = has_begun, left_out
        self.blanks: dict[str, str] = {}  # the script of each, by name

    def subject(self, card: sym.Card) -> Subject:
        kind, program, declared = card.kind.name, self.game.program, self.declared
        seats, usual = self.playouts.seats_given(kind), self.playouts.usual_zone(kind)
        is_boxed = self.has_begun and self.playouts.stays_in_the_box(card.name, kind)
        if not seats and (is_boxed or not usual):
            return Subject(card.name, kind, "it never leaves the box in this set-up")
        start: Start = "set-up"
        if not seats:
            assert usual
            is_shared = declared.value("rating_on_table", card.face, default=usual.per == "game")
            start = "table" if is_shared else "seat"
        players = [seat for seat in program.seats if seat not in program.automatic]
        is_character = declared.value("is_character", card.face, default=False) is True
        has_peers = is_character and bool(seats) and set(seats) <= set(players)
        option = self._option_for(kind) if len(seats) == 1 else None
        if option and card.name not in (option.choices or ()):
            return Subject(card.name, kind, f"the option `{option.name}` does not allow it")
        others = option.choices or () if option and has_peers else ()
        sides = tuple(
            (seat, declared.value("rating_side", card.face, seat, default=seat) or seat)
            for seat in seats or players
        )
        is_playable = kind in self.playouts.playable_kinds or "play" in card.kind.abilities
        return Subject(
            card.name,
            kind,
            None,
            start,
            None if has_peers else self._blank(card),
            tuple(each for each in others if each != card.name and each not in self.left_out),
            sides,
            bool(card.lines),
            is_playable and any(seat == side for seat, side in sides),
            tuple(each.name for each in self._blank_fields(card)),
        )

    def _option_for(self, kind: str) -> sym.Option | None:
        """The option that picks a card of this kind by name."""
        symbols = self.game.symbols
        options = (each for each in symbols.options if each.names_cards and each.value)
        return next((x for x in options if symbols.cards[x.value].kind.name == kind), None)

    def _blank(self, card: sym.Card) -> str:
        """The name of the card's blank, which is the card itself if it has nothing more."""
        fields = self._blank_fields(card)
        own = (each for each in self.game.symbols.fields if each.layer > 0)
        is_same = all(card.fields[x.name] == fields.get(x, x.default) for x in own)
        if is_same and not card.lines and not self._may_have_rules_elsewhere(card):
            return card.name
        name = " ".join(["blank", card.kind.name, *(f"{x.name}={v}" for x, v in fields.items())])
        self.blanks[f"({name})"] = script.blank(f"({name})", card.kind.name, fields)
        return f"({name})"

    def _may_have_rules_elsewhere(self, card: sym.Card) -> bool:
        """Whether a plugin, or another line that names the card, may give it an effect."""
        parts, name = self.game.parts, script.text(card.name)
        mentions = sum(each.text.count(name) for part in parts for each in part.sources)
        return mentions > 1 or any(part.python for part in parts)

    def _blank_fields(self, card: sym.Card) -> dict[sym.Field, Any]:
        given = [each for each in self.game.symbols.fields if each.name in card.given]
        if (names := self.declared.value("rating_blank", card.face, default=None)) is not None:
            return {each: card.fields[each.name] for each in given if each.name in names}
        # A number that every such card has may be its whole strength, so a blank has a typical one.
        cards = self.game.symbols.cards.values()
        others = [x for x in cards if x.kind is card.kind and x.name not in self.left_out] or [card]
        return {
            each: median_low(other.fields[each.name] for other in others)
            if each.type == NUMBER
            else card.fields[each.name]
            for each in given
            if each.type.is_enum or each.name in card.kind.expected_fields
        }
