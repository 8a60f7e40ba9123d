"""Lists the choices that rules withhold at a decision, and the values that they change."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from talespin.errors import NoConsistentWorld, Position
from talespin.explain import refusals
from talespin.explain.conditions import Change, Explainer
from talespin.explain.evaluation import Known, Unknowable
from talespin.explain.reasons import Reason
from talespin.explain.wording import sentence
from talespin.kernel import api
from talespin.kernel.state import State
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, UNKNOWN, Type
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.builtins import FUNCTIONS
from talespin.loading.customisations import format_value, option_history
from talespin.loading.game import Game
from talespin.text import english
from talespin.text.english import words

_WORLDS = 8
_MOST_LISTED = 12  # under one rule
_MOST_TRIED = 400  # sets of arguments for one value
_NUMBERS = range(1, 13)  # tried for a parameter that is a number
_BARE = Known(0, UNKNOWN)  # in place of the subject of a choice that has none
_UNSURE = Reason("There may be more, which turns on what you cannot see.", certain=False)


def why(game: Game, state: State, name: str) -> Reason:
    """Why the deciding seat cannot choose this card, and how house rules change its values."""
    answer = refusals.why(game, state, name)
    if not (values := [x for x in _values(_own_rules(game)) if CARD in _types(x)]):
        return answer
    found = _observable(game, state, lambda survey: survey.changes_to_card(values, name))
    told = {reason.position for _, reason in answer.outline() if reason.names_a_rule}
    found = [each for each in found if each.position not in told]
    return dataclasses.replace(answer, because=[*answer.because, *found])


def house_rules(game: Game, state: State) -> Reason:
    """What house rules do at this decision, as far as the deciding seat can tell."""
    if not game.house_rules:
        return Reason("This game has no house rules.")
    if found := _observable(game, state, _Survey.house_rules):
        return Reason("What house rules are doing now:", None, found)
    return Reason("No house rule is withholding a choice or changing a value now.")


def topics(game: Game) -> list[str]:
    """The labels, values and options that `about` can explain."""
    tree = game.compiled.typed
    values = [x.name for x in game.symbols.values if x.shown or tree.modifiers(x)]
    return [*dict.fromkeys([*_labels(tree.every(typed.Rule)), *values, *game.options])]


def about(game: Game, state: State, name: str) -> Reason:
    """The rules of any kind that withhold choices with this label, or change this value."""
    if option := game.symbols.options.get(name):
        notes = option_history(game, option)
        text = f"The option {name} is {format_value(option.value)}"
        return Reason(f"{text}{f' ({notes})' if notes else ''}. {option.doc}".strip())
    if found := _observable(game, state, lambda survey: survey.about(name)):
        return found[0] if len(found) == 1 else Reason(f"About {words(name)}:", None, found)
    if name in game.symbols.labels:
        if state.decision and all(choice.label != name for choice in state.decision.choices):
            return refusals.why_no_choice(game, state, name)
        return Reason(f'No rule that you can see is forbidding "{words(name)}" now.')
    return Reason(f"No rule that you can see is changing {words(name)} now.")


def _own_rules(game: Game) -> list[typed.Rule]:
    layers = game.symbols.layers
    return [x for x in game.compiled.typed.every(typed.Rule) if layers[x.layer].role == "plugin"]


def _labels(rules: Sequence[typed.Rule]) -> list[str]:
    return [*dict.fromkeys(str(rule.symbol) for rule in rules if rule.timing == "forbid")]


def _values(rules: Sequence[typed.Rule]) -> list[sym.Value]:
    return [*dict.fromkeys(x.symbol for x in rules if isinstance(x.symbol, sym.Value))]


def _types(value: sym.Value) -> list[Type]:
    return [each.type for each in value.parameters]


def _is_python(rule: typed.Rule) -> bool:
    return bool(getattr(rule.syntax, "native", None))


def _observable(
    game: Game, state: State, find: Callable[[_Survey], Iterator[Reason]]
) -> list[Reason]:
    """The reasons that hold in every game drawn from the seat's view.

    Only a Python plugin needs this, since its data may be a secret.
    """
    assert state.decision
    if not any(_is_python(x) and x.timing in ("modify", "forbid") for x in _own_rules(game)):
        return [*find(_Survey(game, state))]
    try:
        worlds = [state.resample(state.decision.seat, seed) for seed in range(_WORLDS)]
    except NoConsistentWorld:
        return [_UNSURE]
    first, *others = lists = [[*find(_Survey(game, world))] for world in worlds]
    agreed = [reason for reason in first if all(reason in each for each in others)]
    return agreed + [_UNSURE] * any(len(each) > len(agreed) for each in lists)


def _first_few(reasons: Sequence[Reason]) -> list[Reason]:
    distinct = [*{each.text: each for each in reasons}.values()]
    more = len(distinct) - _MOST_LISTED
    return distinct[:_MOST_LISTED] + [Reason(f"And {more} more.")] * (more > 0)


class _Survey:
    """Tries the rules on all that the deciding seat can see."""

    def __init__(self, game: Game, state: State) -> None:
        assert state.decision
        self.game, self.state = game, state
        self.seat = game.program.seat_named(state.decision.seat)
        self.explainer = Explainer(game, api.seen_by(state, self.seat), self.seat)
        self.cards = self._cards_in_sight()

    def house_rules(self) -> Iterator[Reason]:
        rules = _own_rules(self.game)
        for label in _labels(rules):
            yield from self._withheld(label, self._considered(label), {x.position for x in rules})
        for value in _values(rules):
            yield from self._by_rule(value, self._cards_for(value))

    def changes_to_card(self, values: Sequence[sym.Value], name: str) -> Iterator[Reason]:
        cards = [x for x in self.cards if api.Card(self.state, x).face.name == name]
        for value in values:
            yield from self._by_rule(value, self._having(value, cards)[:1])

    def about(self, name: str) -> Iterator[Reason]:
        tree = self.game.compiled.typed
        if f"forbid {name}" in tree.hooks:
            arms = [arm for arm in tree.every(typed.Arm) if arm.label == name]
            types = {arm.item.type if arm.item else UNKNOWN for arm in arms}
            elsewhere = [each for each in self._anything() if each.type in types or not arms]
            yield from self._withheld(name, [*self._considered(name)] or elsewhere, None)
        for value in (each for each in self.game.symbols.values if each.name == name):
            yield from _first_few([*self._by_subject(value)])

    def _cards_in_sight(self) -> dict[int, int]:
        """Each card that the seat knows, with the seat that holds it or 0. Its own come first."""
        blind, found = self.explainer.state, {}
        zones = sorted(enumerate(blind.program.zones), key=lambda x: x[1].owner != self.seat)
        for slot, zone in (each for each in zones if each[1].name != "box"):
            for card in api.cards_in(blind, slot):
                if api.Card(blind, card).is_known_to(self.seat):
                    found[card] = zone.owner or self.seat * (zone.in_play or zone.spec.in_transit)
        return found

    def _cards_for(self, value: sym.Value) -> list[int]:
        """The cards that seats hold and that have this value, or else those in shared zones."""
        cards = self._having(value, [*self.cards])
        return [card for card in cards if self.cards[card]] or cards

    def _having(self, value: sym.Value, cards: list[int]) -> list[int]:
        """The cards that have a field which the value reads, or all of them if it reads none."""
        parts = trees.walk(self.game.compiled.typed.values[value])
        symbols = [each.symbol for each in parts if isinstance(each, typed.Call)]
        read = {each.name for each in symbols if isinstance(each, sym.Field)}
        return [x for x in cards if not read or read & {*self.explainer.face(x).kind.fields}]

    # Choices

    def _withheld(
        self, label: str, items: Iterable[Known], by: Container[Position] | None
    ) -> Iterator[Reason]:
        """The choices that each `forbid` keeps out, if it is at one of these positions."""
        found: dict[Position | None, tuple[Reason, dict[str, str]]] = {}
        for item in items:
            for reason in self.explainer.forbidding(label, self.seat, item, among=by):
                choice = label if item is _BARE else f"{label} {self._as_chosen(item)}"
                order = self.explainer.wording.choice(label, item)
                found.setdefault(reason.position, (reason, {}))[1][choice] = order
        for reason, choices in found.values():
            more = len(choices) - _MOST_LISTED
            orders = [*choices.values()][:_MOST_LISTED] + [f"{more} more"] * (more > 0)
            text = sentence(f"you cannot {choices.get(label) or english.series(orders, 'or')}")
            if len(choices) > 1:  # its facts are those of the first choice alone
                reason = dataclasses.replace(reason, because=[])
            yield Reason(text, None, [reason], choices=[*choices]) if reason.certain else reason

    def _as_chosen(self, item: Known) -> str:
        is_seat = item.type == SEAT
        return self.game.program.seat_names[item.value] if is_seat else self.explainer.spell(*item)

    def _considered(self, label: str) -> Iterator[Known]:
        """What the question would offer under a label, if nothing forbade it."""
        tree, explainer = self.game.compiled.typed, self.explainer
        asks, arms, at = refusals.question(self.game, self.state)
        for arm in (each for each in arms if each.label == label):
            like = [x for x in self._anything() if arm.item and x.type == arm.item.type]
            try:
                found = explainer.candidates(arm.source, at) if arm.source else [(_BARE, [])]
            except (api.Hidden, Unknowable):  # it reads a name that only the paused script has
                found = [(each, []) for each in like]
            if arm.source and self._tests_allowed(arm.source, label):
                yield from like
            for item, tests in found:
                inner = {**at, arm.item: item.value} if arm.item else at
                tests += [(arm.condition, inner)] if arm.condition else []
                if all(explainer.truth(*test) is not False for test in tests):
                    yield item
        joined = [each.takes_offers for each in asks]
        is_pythons = not asks or any(
            _is_python(x) and x.timing == "offer in" and x.symbol in joined for x in tree.rules
        )
        if is_pythons and all(arm.label != label for arm in tree.every(typed.Arm)):
            yield from self._anything()

    def _tests_allowed(self, source: typed.Expression, label: str) -> bool:
        """Whether a list, or a value that it uses, itself leaves out what is forbidden."""
        parts = [*trees.walk([source])]
        values = [x.symbol for x in parts if isinstance(x, typed.Call)]
        formulas = self.game.compiled.typed.values
        parts += trees.walk(y for x in values if isinstance(x, sym.Value) for y in formulas[x])
        calls = (x for x in parts if isinstance(x, typed.Call) and x.symbol is FUNCTIONS["allowed"])
        return any(call.arguments[0].syntax.text == label for call in calls)

    def _anything(self) -> list[Known]:
        own = [Known(card, CARD) for card, seat in self.cards.items() if seat == self.seat]
        return [_BARE, *own, *(Known(x, SEAT) for x in self.game.program.seats if x != self.seat)]

    # Values

    def _by_rule(self, value: sym.Value, cards: Sequence[int]) -> Iterator[Reason]:
        """Each house rule that changes the value, with what it changes."""
        rules = [x for x in _own_rules(self.game) if x.symbol is value]
        lines: dict[typed.Rule, list[Reason]] = {rule: [] for rule in rules}
        owners, tried, unknown = {}, 0, 0
        for arguments in self._arguments(value, cards):
            tried += 1
            try:
                changes = self.explainer.changes(value, arguments)
            except (api.Hidden, Unknowable):
                unknown += 1
                continue
            for change in (each for each in changes if each.rule in lines):
                text = self._changed(value, arguments, change)
                lines[change.rule].append(Reason(text))
                owners[change.rule] = change.owner
        for rule, changed in lines.items():
            name = self.game.symbols.layers[rule.layer].name
            doc, what = self.explainer.doc_of(rule), self._called(value)
            if changed:
                text = f"{english.capital(owners[rule])} changes {what}. {doc}"
                yield Reason(text.strip(), rule.position, _first_few(changed))
            elif unknown or not (tried or CARD in _types(value)):
                text = f"The house rule {name} may change {what} in ways that you cannot see."
                yield Reason(f"{text} {doc}".strip(), rule.position, certain=False)

    def _by_subject(self, value: sym.Value) -> Iterator[Reason]:
        """The value for each seat, and for each card whose value some rule changes."""
        explainer, function = self.explainer, self.game.program.values[value.key].function
        for arguments in self._arguments(value, self._cards_for(value)):
            with suppress(api.Hidden, Unknowable):
                because = []
                for change in explainer.changes(value, arguments):
                    text = sentence(f"{change.owner} takes it {self._difference(value, change)}")
                    text = english.spaced(text, explainer.doc_of(change.rule))
                    because.append(Reason(text, change.rule.position))
                if because or set(_types(value)) <= {SEAT}:
                    now = explainer.call(function, *arguments)
                    yield Reason(self._stated(value, arguments, now), None, because)

    def _arguments(self, value: sym.Value, cards: Sequence[int]) -> Iterator[Sequence[Any]]:
        """The arguments worth trying. A card goes with its own seat, or else the deciding one."""
        program, types = self.game.program, _types(value)
        ranges: dict[Type, Sequence[Any]] = {
            CARD: cards,
            SEAT: program.seats,
            NUMBER: _NUMBERS,
            FLAG: (False, True),
        }
        every = itertools.product(*(ranges.get(x, [*program.enums.get(x.name, ())]) for x in types))
        for arguments in itertools.islice(every, _MOST_TRIED):
            first = dict(zip(types[::-1], arguments[::-1], strict=True))
            if not {CARD, SEAT} <= {*first} or first[SEAT] == (
                self.cards[first[CARD]] or self.seat
            ):
                yield arguments

    def _called(self, value: sym.Value) -> str:
        return f'the rule "{words(value.name)}"' if value.result == FLAG else words(value.name)

    def _stated(self, value: sym.Value, arguments: Sequence[Any], now: Any) -> str:
        term = self.explainer.wording.value(value, arguments)
        if term.claim:
            return sentence(term.claim.negated(not now).yes)
        return sentence(term.does("be", self.explainer.spell(now, value.result or NUMBER)).yes)

    def _changed(self, value: sym.Value, arguments: Sequence[Any], change: Change) -> str:
        if value.result == FLAG:
            return self._stated(value, arguments, change.new)
        term = self.explainer.wording.value(value, arguments)
        return sentence(term.does("go", self._difference(value, change)).yes)

    def _difference(self, value: sym.Value, change: Change) -> str:
        kind, bounds = value.result or NUMBER, value.bounds
        old, new = (self.explainer.spell(each, kind) for each in (change.old, change.new))
        if kind == FLAG:
            old, new = ("yes" if each else "no" for each in (change.old, change.new))
        if bounds and not bounds[0] <= change.new <= bounds[1]:
            new += f", though it stays between {bounds[0]} and {bounds[1]}"
        return f"from {old} to {new}"
