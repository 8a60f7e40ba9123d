"""What the start page may choose from. A request picks among these by name, and names no file."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from talespin import bots, limits
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.errors import SetupError, did_you_mean
from talespin.language.syntax import nodes, parser
from talespin.loading import Game, characters, files, plugins
from talespin.loading.setup import Setup
from talespin.loading.tables import HUMAN, Table, names_by_seat
from talespin.web.compiling import COMPILING
from talespin.web.http import field

_KEPT_GAMES = 16
_T = TypeVar("_T")


class Catalogue:
    """The shipped rulesets and house rules, and those in the `table` that the host began with."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._games: dict[Setup, tuple[Game, list[float]]] = {}
        self.game = table.load()
        shipped = files.shipped("rulesets")
        self.rulesets = {**{name: name for name in shipped}, self.game.name: table.setup.ruleset}
        self._headers = {name: _header(path) for name, path in shipped.items()}
        self._about = {
            name: nodes.doc_comment(header.position) if header else ""
            for name, header in self._headers.items()
        }
        self._about[self.game.name] = self.game.ruleset.doc
        self._own_rules = {plugins.name_of(given): given for given in table.setup.plugins}
        self._rules = {**{name: name for name in plugins.shipped()}, **self._own_rules}
        docs = {plugins.name_of(rule.name): rule.doc for rule in self.game.house_rules}
        self._rule_docs = {**plugins.catalogue(), **docs}

    def load(self, ruleset: str, players: int | None = None) -> Game:
        """Load a ruleset with the host's cards, house rules and options, where they apply."""
        return self._compiled(self.setup(ruleset, players))

    def variants(self, ruleset: str) -> list[str]:
        """The shipped rulesets that extend this one directly."""
        return [
            name for name, x in self._headers.items() if x and x.base and x.base.value == ruleset
        ]

    def setup(self, ruleset: str, players: int | None = None) -> Setup:
        own, plain = self.table.setup, Setup(_named(ruleset, self.rulesets, "ruleset"), players)
        if plain.ruleset == own.ruleset:
            return dataclasses.replace(own, players=players)
        if self._compiled(plain).parts[0].name != self.game.parts[0].name:
            return plain
        return self._drop_unknown_options(
            dataclasses.replace(own, ruleset=plain.ruleset, players=players)
        )

    def _drop_unknown_options(self, setup: Setup) -> Setup:
        """Drop the options that belonged to another ruleset, or to a house rule now off."""
        if not setup.options:
            return setup
        known = self._compiled(dataclasses.replace(setup, options=())).options
        return dataclasses.replace(setup, options=tuple(o for o in setup.options if o[0] in known))

    def plugins_for(self, played: Collection[str]) -> list[str]:
        """The host's own plugins that a saved game was played with."""
        return [given for name, given in self._own_rules.items() if name in played]

    def menu(self) -> dict[str, Any]:
        untouched = self.table == Table()
        return {
            "rulesets": [{"name": name, "about": about} for name, about in self._about.items()],
            "ruleset": "solitaire" if untouched else self.game.name,
            "players": None if untouched else len(self.game.players),
            "seats": list(self.table.seats),
            "names": [dict(self.table.names).get(seat, "") for seat in self.game.players],
            "characters": dict(self.table.characters),
            "seed": self.table.seed,
            "opponent": DEFAULT_OPPONENT,
        }

    def preview(self, form: dict[str, Any], cards: Sequence[str] = ()) -> dict[str, Any]:
        """What is left to choose, once the ruleset, the players and the house rules are known."""
        setup = self._requested_setup(form, field(form, "players", int, 0) or None, cards)
        game = self._compiled(setup)
        # The shipped house rules are written for the default ruleset and those that extend it.
        rules = self._rules if game.parts[0].name == Setup().ruleset else self._own_rules
        return {
            "players": game.players,
            "counts": list(game.ruleset.players),
            "bots": self._bots(game),
            "characters": _characters(self._with_chosen_cards(setup, form)),
            "rules": [
                {
                    "name": name,
                    "about": self._rule_docs.get(name, "").partition("\n")[0],
                    "on": given in setup.plugins,
                }
                for name, given in rules.items()
            ],
            "options": [
                {
                    "name": option.name,
                    "about": nodes.doc_comment(option.position),
                    "value": option.value,
                    "bounds": option.bounds,
                    "among": [
                        *map(str, option.choices or game.program.enums.get(option.type.name, ()))
                    ],
                    "names_cards": option.names_cards,
                }
                for option in game.symbols.options
            ],
        }

    def _with_chosen_cards(self, setup: Setup, form: dict[str, Any]) -> Game:
        """The game with those of the form's options that name a card which is on offer."""
        given, options = field(form, "options", dict, {}), dict(setup.options)
        for option in self._compiled(setup).symbols.options:
            if option.names_cards and given.get(option.name) in (option.choices or ()):
                options[option.name] = given[option.name]
        return self._compiled(dataclasses.replace(setup, options=tuple(options.items())))

    def requested_table(
        self, form: dict[str, Any], cards: Sequence[str] = ()
    ) -> tuple[Table, Game]:
        """The table that the start page asks for, with the scripts of `cards` added."""
        seats = tuple(field(form, "seats", list))
        if HUMAN not in seats:
            raise SetupError("at least one seat must be a person's")
        setup = self._requested_setup(form, len(seats), cards)
        options = {**dict(setup.options), **field(form, "options", dict, {})}
        setup = dataclasses.replace(setup, options=tuple(options.items()))
        game = self._compiled(setup)
        for seat in seats:
            _named(seat, dict.fromkeys([HUMAN, *self._bots(game)]), "bot")
        chosen = tuple(field(form, "characters", dict, {}).items())
        characters.check(game, chosen)
        seed = None if form.get("seed") is None else field(form, "seed", int)
        if seed and abs(seed) > limits.NUMBER:
            raise SetupError(f"the seed is past the limit of {limits.NUMBER:,}")
        names = names_by_seat(field(form, "names", list, []))
        return Table(setup, seats, seed, chosen, names=names), game

    def _requested_setup(
        self, form: dict[str, Any], players: int | None, cards: Sequence[str]
    ) -> Setup:
        setup = self.setup(field(form, "ruleset", str), players)
        setup = dataclasses.replace(setup, cards=(*setup.cards, *cards))
        if form.get("rules") is None:
            return setup
        named = field(form, "rules", list)
        given = tuple(dict.fromkeys(_named(name, self._rules, "house rule") for name in named))
        return self._drop_unknown_options(dataclasses.replace(setup, plugins=given))

    def _bots(self, game: Game) -> list[str]:
        own = [name for name in self.table.seats if name != HUMAN]
        return list(dict.fromkeys([*bots.bot_names(game), *own]))

    def _compiled(self, setup: Setup) -> Game:
        """The loaded game, cached until one of its files changes."""
        with COMPILING:
            game, times = self._games.pop(setup, (None, None))
            if game is None or times != _modified_times(game):
                game = setup.load()
            self._games[setup] = game, _modified_times(game)
            if len(self._games) > _KEPT_GAMES:
                del self._games[next(iter(self._games))]
            return game


def _named(name: str, known: Mapping[str, _T], what: str) -> _T:
    if name not in known:
        raise SetupError(f"there is no {what} `{name[:80]}` on offer{did_you_mean(name, known)}")
    return known[name]


def _header(ruleset: Path) -> nodes.Header | None:
    headers = (parser.parse(files.read_source(path)).header for path in files.scripts_in(ruleset))
    return next(filter(None, headers), None)


def _modified_times(game: Game) -> list[float]:
    paths = [source.path for part in game.parts for source in part.sources]
    paths += [path for host in game.hosts for path in host.plugin.paths]
    paths += {str(Path(path).parent): None for path in paths}  # a file may have been added
    return [os.path.getmtime(path) for path in paths if os.path.exists(path)]  # noqa: PTH110, PTH204


def _characters(game: Game) -> dict[str, list[str]]:
    """For each seat that picks a card from the box in set-up, the cards that can be picked."""
    state, pickers = game.start(seed=0, log=False), []
    names: dict[str, None] = {}
    for _ in range(limits.SET_UP_DECISIONS):
        if not (state.decision and characters.in_set_up(state)):
            break
        choices = state.view(state.decision.seat)["decision"]["choices"]
        if cards := [each["card"] for each in choices if each.get("place", "").startswith("box.")]:
            names |= dict.fromkeys(cards)
            pickers.append(state.decision.seat)
        state.choose(state.decision.choices[0])
    return {seat: list(names) for seat in pickers}
