"""What the analysis of one routine needs to know of the whole game."""

from __future__ import annotations

import abc
import re
from collections.abc import Sequence

from talespin.kernel.program import Line
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis import zone_rules
from talespin.language.check.game import TypedGame
from talespin.language.secrets.announcements import Announcements, is_kernel, zone_named
from talespin.language.secrets.labels import Sink, Summary

Routine = sym.Action | sym.Value | typed.Formula | typed.Rule | typed.Ability


_LAID = object()
_MOST_WORK = 2_000_000  # labels that are looked at; the standard game needs about 35,000
# In a plugin's source: the steps that store a value, and each word that may be an action.
_PLUGIN_WORDS = re.compile(r"""\b(?:Remember|Set)\b|(?<=["'])\w+(?=["'])|(?<=\.do\.)\w+""")
# The verbs that store a value, and a `do` that does not name its action.
_MAY_STORE = re.compile(r"\.(?:remember|set)\b|\.do\b(?!\.\w)")


class TooInvolved(Exception):
    """The analysis would take too long."""


class Context(abc.ABC):
    def __init__(self, game: TypedGame) -> None:
        self.game, self.announcements = game, Announcements(game)
        self.kernel = game.symbols.actions["move"].position.source
        self.work = 0
        self.summaries: dict[Routine, Summary] = {}
        self.reached: set[Sink] = set()  # the variables and captured locals that may hold a secret
        self.choices: set[tuple[Line, str]] = set()  # each label that an `ask` or a `may` offers
        self.reading: list[Routine] = []  # the routines under way, outermost first
        targets = (typed.written(each.target) for each in game.every(typed.Set))
        self.assigned = {each.symbol for each in targets if isinstance(each, typed.Name)}
        self.selections = {arm.chosen for arm in game.every(typed.Arm) if arm.amount}
        self.overwritten = _overwritten(game)
        self.plugin_words = plugin_words(game)
        self.announcers = _announcers(game)
        self.open_zones = self._open_zones()

    def spend(self, work: int) -> None:
        self.work += work + 1
        if self.work > _MOST_WORK:
            raise TooInvolved

    @abc.abstractmethod
    def summary(self, routine: Routine) -> Summary: ...

    @abc.abstractmethod
    def is_reached(self, sink: Sink) -> bool: ...

    def may_store(self, plugin: str) -> bool:
        """Python cannot be followed, so this goes by the steps and actions that a plugin names."""
        storing = [x for x in self.game.actions if self.summaries.get(x, Summary()).stores]
        return not self.plugin_words[plugin].isdisjoint(
            ["Remember", "Set", *map(_word_for, storing)]
        )

    def _open_zones(self) -> set[sym.Zone]:
        """The zones whose cards are always face up."""
        zones = {each for each in self.game.symbols.zones if each.spec.visibility == "public"}
        for call in self.game.every(typed.ActionCall):
            if is_kernel(call.symbol, "move", "flip") and self._facing(call) not in (0, "up"):
                zone = zone_named(call.arguments[1]) if call.symbol.name == "move" else None
                if zone or self.game.symbols.layer_at(call.position):  # `take_back` only restores
                    zones = zones - {zone} if zone else set()
        return set() if any("down" in each for each in self.plugin_words.values()) else zones

    @staticmethod
    def _facing(call: typed.ActionCall) -> object:
        """The `side` of a `move` or a `flip`: 0 for `none`, and None if only play can tell."""
        side = call.arguments[[each.name for each in call.symbol.given].index("side")]
        side = side.value if isinstance(side, typed.Default) else side
        if isinstance(side, typed.Call) and side.symbol is builtins.NAMES["none"]:
            return 0
        return side.data if isinstance(side, typed.Constant) else None

    def turns_face_up(self, call: typed.ActionCall) -> bool:
        """Whether this `move` or `flip` is sure to leave its card face up."""
        zone, facing = zone_named(call.arguments[1]), self._facing(call)
        return facing == "up" or bool(facing == 0 and zone and zone.spec.visibility == "public")

    def may_mix(self, call: typed.ActionCall) -> bool:
        """Whether a seat may lose track of cards, by a shuffle or a hidden move out of a hand."""
        if is_kernel(call.symbol, "move"):
            source = getattr(call.arguments[0], "arguments", [call.arguments[0]])
            zone = zone_named(source[0]) if source else None
            return not (self.turns_face_up(call) or (zone and zone.spec.ordered))
        return self.game.symbols.actions["shuffle"] in self.announcements.possible([call])

    def rules(self, timing: str, action: sym.Action) -> Sequence[typed.Rule]:
        return self.game.hooks.get(f"{timing} {action.key}", ())

    def ability_stores(self, symbol: object) -> bool:
        return any(
            self.summary(x).stores for x in self.game.every(typed.Ability) if x.symbol is symbol
        )


def plugin_of(rule: typed.Rule) -> str:
    """The name of the plugin whose hook this is, or nothing for a script's rule."""
    return (
        getattr(rule.position.source, "plugin", "") if getattr(rule.syntax, "native", None) else ""
    )


def plugin_words(game: TypedGame) -> dict[str, set[str]]:
    """By plugin. One whose source cannot all be read is taken to store things and hide cards."""
    found: dict[str, set[str]] = {}
    for rule in filter(plugin_of, game.every(typed.Rule)):
        text = getattr(rule.position.source, "plugin_text", "")
        words = found.setdefault(plugin_of(rule), set())
        words.update(_PLUGIN_WORDS.findall(text), ["Remember"] * bool(_MAY_STORE.search(text)))
        words.update([each.removesuffix("_") for each in words])  # as in `table.do.raise_`
        if rule.timing == "instead of" and isinstance(action := rule.symbol, sym.Action):
            words.update([_word_for(action)] * (".proceed" in text))
        if not text:
            words.update(["Remember", "down"])
    return found


def _word_for(action: sym.Action) -> str:
    """A plugin cannot name a phase, though it may name an action that is called the same."""
    return action.key if action.is_phase else action.name


def _announcers(game: TypedGame) -> dict[typed.Arm, object]:
    """For each arm under `while in ZONE:` that names its card or lays it down, what tells of it."""
    found: dict[typed.Arm, object] = {}
    for name, lines in game.cards.items():
        for rule in (each for each in lines if isinstance(each, typed.Rule) and each.in_zones):
            for arm in rule.arms:
                if any(zone_rules.lays_face_down(each, rule.this) for each in arm.body):
                    found[arm] = _LAID
                elif any(isinstance(each, typed.ActionCall) for each in arm.body):
                    found[arm] = name
    return found


def _overwritten(game: TypedGame) -> set[typed.Set]:
    """Each `set` that is followed in its block by another of the same variable."""
    found: set[typed.Set] = set()
    kinds = (
        typed.Body,
        typed.Ability,
        typed.Rule,
        typed.Arm,
        typed.If,
        typed.For,
        typed.Repeat,
        typed.While,
    )
    for node in (each for kind in kinds for each in game.every(kind)):
        latest: dict[object, typed.Set] = {}
        for statement in trees.children(node):
            if isinstance(statement, typed.Ask | typed.May):
                latest.clear()
            elif isinstance(statement, typed.Set) and isinstance(statement.target, typed.Call):
                seats = (
                    getattr(x, "symbol", getattr(x, "data", x)) for x in statement.target.arguments
                )
                if earlier := latest.get(key := (statement.target.symbol, *seats)):
                    found.add(earlier)
                latest[key] = statement
    return found
