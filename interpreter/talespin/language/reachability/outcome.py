"""The result of the analysis: which cards can be played, and which of their lines can act."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins as b
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.reachability import scoping, solver
from talespin.language.reachability.decisions import Interpreter
from talespin.language.reachability.domain import as_cards, join_all
from talespin.language.reachability.expressions import PLACES
from talespin.language.reachability.rules import Line
from talespin.language.reachability.solver import Call, Unfollowable

Marks = defaultdict[str, dict[tuple[Any, ...], None]]  # by their first word


def marks_of(calls: Iterable[Call]) -> Marks:
    found: Marks = defaultdict(dict)
    for call in calls:
        for word, *rest in call.marks:
            found[word][tuple(rest)] = None
    return found


def _followed(game: TypedGame, scoped: list[sym.Variable]) -> tuple[Interpreter, list[Call]]:
    interpreter = Interpreter(game, scoped)
    try:
        return interpreter, solver.reached([interpreter.solve(interpreter.play)])
    except scoping.NotScoped as error:
        return _followed(game, [each for each in scoped if each not in error.args])
    except RecursionError:
        raise Unfollowable("it is too deeply nested") from None


class Outcome:
    """The finished analysis of a game. Raises `Unfollowable` if the game cannot be analysed.

    A plugin's Python is taken to do nothing.
    """

    def __init__(self, game: TypedGame) -> None:
        if game.stacks_triggers:
            raise Unfollowable("its triggers wait on a stack")
        self.game = game
        self.interpreter, calls = _followed(game, scoping.candidates(game))
        self.layout = self.interpreter.layout
        self.marks = marks_of(calls)
        self.places: int = self.interpreter.cells[PLACES]
        self._runs: defaultdict[Line, list[Call]] = defaultdict(list)
        for call in calls:
            for mark in (each for each in call.marks if each[0] == "runs"):
                self._runs[mark[1]].append(call)
        self._live: dict[Line, bool] = {}
        self._only_says = functools.cache(self._does_nothing_but_say)

    def has(self, word: str, *rest: Any) -> bool:
        return rest in self.marks[word]

    def about(self, word: str, subject: object) -> list[tuple[Any, ...]]:
        """The remaining items of each mark that starts with this word and this subject."""
        return [each[1:] for each in self.marks[word] if each[0] == subject]

    def copies(self, card: sym.Card) -> int:
        return self.layout.anywhere(1 << card.face)

    def zones(self, cards: int) -> list[tuple[sym.Zone, int]]:
        """Each zone that they can be in, with its owner."""
        there = self.layout.zones.items()
        return [zone for slot, zone in there if self.places & cards & self.layout.in_zone(slot)]

    def takes_part(self, card: sym.Card) -> bool:
        box = self.game.symbols.zones["box"]
        return any(zone is not box for zone, _ in self.zones(self.copies(card)))

    # Lines

    def runs(self, line: Line) -> list[Call]:
        """Each run of its statements, and all the calls that those make."""
        return solver.reached(self._runs[line])

    def can_act(self, line: Line) -> bool:
        if line not in self._live:
            self._live[line] = True  # while an effect that begins itself is looked at
            self._live[line] = (
                self.has("acts", line)
                or self.has("offers", line)
                or bool(self._runs[line] and getattr(line, "hands_on", None))
                or any(self._is_effect(*x) for call in self.runs(line) for x in call.marks)
            )
        return self._live[line]

    def _is_effect(self, word: str, subject: Any, *_: Any) -> bool:
        if word == "acts":
            return subject is None or subject.timing == "instead of"
        if word == "sets":  # a seat's variable that the ruleset keeps for itself must be read
            variable = subject[0]
            is_private = variable.spec.per == "seat" and variable.layer == 0
            return not is_private or self.has("read", subject)
        if word == "says":
            return not isinstance(subject, sym.Action) or self._only_says(subject)
        return word == "begins" and self.can_act(subject)

    def _does_nothing_but_say(self, action: sym.Action) -> bool:
        """Whether its log lines are its effect. Those of any other action only report one."""
        parts = trees.walk([self.game.actions[action]])
        is_users = self.game.symbols.layers[action.layer].role in ("cards", "plugin")
        return is_users or not any(isinstance(x, typed.Set | typed.ActionCall) for x in parts)

    # Playing

    @functools.cached_property
    def playing_arms(self) -> list[typed.Arm]:
        """The choices by which cards are played, which are those that test a card's `requires`."""
        requires, mentions = b.FUNCTIONS["meets_requirements"], self.interpreter.mentions
        arms = {arm: None for arm, *_ in self.marks["asks"] if arm.item and arm.item.type is CARD}
        return [
            arm
            for arm in sorted(arms, key=lambda each: str(each.position))
            if any(requires in mentions(x) for x in (arm.source, arm.condition) if x)
        ]

    @functools.cached_property
    def played(self) -> int:
        """The cards that `playing_arms` offer, or that are given to the actions that they call."""
        found = [cards for arm in self.playing_arms for (cards,) in self.about("offered", arm)]
        for call in (x for arm in self.playing_arms for x in arm.body):
            if isinstance(call, typed.ActionCall) and call.arguments[0].type is CARD:
                found += [given[0] for (given,) in self.about("done", call.symbol)]
        return self.layout.anywhere(self.layout.faces(as_cards(join_all(found))))

    @functools.cached_property
    def playable(self) -> int:
        """The cards that pass the tests of `playing_arms`, or have `requires` or are timed."""
        interpreter, layout = self.interpreter, self.layout
        timed = (x for x in self.game.every(typed.Ability) if not x.symbol or x.symbol.timed)
        found = sum({1 << interpreter.face_of[line] for line in timed}) * bool(self.playing_arms)
        for _, passing, _, _ in self._trials():
            found |= layout.faces(passing)
        return layout.anywhere(found)

    def _trials(self) -> Iterator[tuple[typed.Arm, int, Any, Any]]:
        """Try each playing choice on every card, wherever it is."""
        interpreter = self.interpreter
        for arm in self.playing_arms:
            assert arm.source
            for names, who in self.about("asks", arm):
                cards, env = self.layout.any_card, dict(names)
                tests = [(x.item, x.body) for x in typed.unfiltered(arm.source)[1]]
                for item, test in [*tests, (arm.item, arm.condition)]:
                    passing = interpreter.split(test, [{**env, item: cards}])[0]
                    cards = as_cards(join_all(each[item] for each in passing))
                yield arm, cards, who, env

    @functools.cached_property
    def forbidden(self) -> dict[typed.Rule, int]:
        """The cards that each standing rule keeps from ever being played."""
        interpreter, found = self.interpreter, dict[typed.Rule, int]()
        for arm, _, who, env in [*self._trials()]:
            interpreter.current = trial = Call(lambda: None)
            interpreter.permitted(arm.label, who, CARD, self.layout.any_card, env)
            for _, rule, cards in marks_of([trial])["forbidden"]:
                found[rule] = found.get(rule, cards) & cards
        return found
