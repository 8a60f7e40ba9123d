"""Finds the rules that can be in force, and applies `modify` and `forbid` rules."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from talespin.kernel import gained_abilities
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, ZONE, Type
from talespin.language.check import builtins as b
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame
from talespin.language.reachability.domain import (
    EITHER,
    EMPTY,
    FALSE,
    NONE,
    TOP,
    TRUE,
    Env,
    Value,
    as_cards,
    capped,
    is_known,
    join,
    join_all,
    numbers,
    one,
)
from talespin.language.reachability.expressions import Cases, Evaluator, narrowed

Line = typed.Rule | typed.Ability
Scope = tuple[Value, ...]  # the values of `Evaluator.scoped`

THIS = "this"  # in an `Env`, the card behind what is running
LENT = "lent"  # a cell: the cards whose abilities others can gain
RESULT = "result"  # in a summary


class Rules(Evaluator):
    def __init__(self, game: TypedGame, scoped: Sequence[sym.Variable]) -> None:
        super().__init__(game, scoped)
        self.face_of = {
            line: card.face for card in self.cards.values() for line in game.cards[card.name]
        }
        self.gains = self.symbols.of_feature(self.symbols.values, gained_abilities.VALUE)
        self.works_at = functools.cache(self._works_at)
        self._owners = {each: x for x, versions in game.values.items() for each in versions}

    def scope(self, env: Env) -> Scope:
        """What each scoped variable holds here."""
        return tuple([self._variable(each, (), env) for each in self.scoped])

    def begin(self, scope: Scope, names: Iterable[tuple[Hashable, Value]] = ()) -> Env:
        found: Env = dict(zip(self.scoped, scope, strict=True))
        found.update(names)
        return found

    def each_call(self, kinds: Sequence[Type], given: Sequence[Value]) -> Iterator[Scope]:
        """Arguments, once for each seat and zone that they can be."""
        choices: list[Iterable[Value]] = []
        for kind, value in zip(kinds, given, strict=True):
            if kind in (SEAT, ZONE):
                choices.append([*map(one, value)])
            elif CARD in (kind, kind.element):
                choices.append([as_cards(value)] if value or kind.element else [])
            else:
                is_numbers = NUMBER in (kind, kind.element) and ... not in value
                choices.append([numbers(value) if is_numbers else value])
        return itertools.product(*choices)

    # Which rules are in force

    def _works_at(self, rule: typed.Rule) -> int:
        layout, zones = self.layout, rule.in_zones
        places = layout.in_play
        if zones:
            slots = [slot for slot, (zone, _) in layout.zones.items() if zone in zones.zones]
            places = layout.in_zones(slots, [False, True] if zones.is_up is None else [zones.is_up])
        return places & layout.anywhere(1 << self.face_of[rule])

    def holders(self, rule: typed.Rule) -> Iterator[Env]:
        """The names that a card's rule or a lasting effect can have, apart from its event's."""
        layout = self.layout
        if rule not in self.face_of:
            for seat in self.read((rule, "seats")):
                names: Env = {
                    x: self.at_any_time(self.read((rule, seat, x))) for x in rule.captured
                }
                this = self.anywhere(self.read((rule, seat, THIS)))
                yield {**names, rule.this: this, THIS: this, rule.you: one(seat)}
            return
        cards = self.placed(self.works_at(rule))
        seats = {*map(self.owner, self.slots(cards)), *self.controllers(cards)}
        if cards and rule.in_zones and (0 in seats or rule.timing == "after"):
            seats = {*layout.seats, *[0] * (rule.timing == "after")} - {0}
        if rule.timing in ("before", "instead of", "after"):
            cards = self.anywhere(cards)
        if self.lent() >> self.face_of[rule] & 1:
            cards, seats = layout.any_card, {0, *layout.seats}
        for seat in seats:
            self.mark("in force", rule, seat)
            yield {rule.this: cards, THIS: cards, rule.you: one(seat)}

    def lent(self) -> int:
        """The faces whose abilities other cards can gain."""
        return self.layout.faces(as_cards(self.read(LENT))) if self.gains else 0

    def listeners(self, hook: str, standing: bool) -> Sequence[typed.Rule]:
        return [each for each in self.game.hooks.get(hook, ()) if each.is_standing == standing]

    def on_event(
        self, rule: typed.Rule, event: Sequence[Value], who: Value, scope: Scope
    ) -> list[Env]:
        """The environments in which a rule tests its condition for this event."""
        told = self.begin(scope, zip(rule.event, event, strict=True))
        if rule.is_standing:
            return [{**told, rule.you: who}]
        for seat in who:
            self.mark("heard", rule, seat)
        return [{**told, **each} for each in self.holders(rule)]

    def applying(self, line: Line, envs: list[Env]) -> tuple[list[Env], list[Env]]:
        """Split by a condition, noting how many of the parts that `and` joins can hold."""
        failed: list[Env] = []
        for number, test in enumerate(typed.operands(line.condition)):
            if envs:
                self.mark("tested", line, number)
            envs, no = self.split(test, envs)
            failed += no
        if envs:
            self.mark("applies", line)
        return envs, capped(failed)

    # Values

    def call_cases(self, node: typed.Call, env: Env) -> Cases | None:
        symbol = node.symbol
        if symbol is b.FUNCTIONS["allowed"]:
            label, *item, you = node.arguments
            return self._allowed(getattr(label, "symbol", ""), item, self.value(you, env), env)
        if not isinstance(symbol, sym.Value | typed.Formula):
            return None
        value = symbol if isinstance(symbol, sym.Value) else self._owners[symbol]
        given, scope = [self.value(each, env) for each in node.arguments], self.scope(env)
        subject, found = _subject(value), dict[Hashable, Value]()
        for arguments in self.each_call([each.type for each in value.parameters], given):
            for key, part in self.work_out(symbol, arguments, scope).items():
                found[key] = join(found.get(key, EMPTY), part)
        if subject is None:
            return [(each, env) for each in found.values()]
        card = node.arguments[subject]
        return [(result, narrowed(env, card, cards)) for result, cards in found.items()]

    def work_out(
        self, symbol: sym.Value | typed.Formula, arguments: Scope, scope: Scope
    ) -> dict[Hashable, Value]:
        """Summarise a value. For a test of a card, that is the cards that give each result."""
        value = symbol if isinstance(symbol, sym.Value) else self._owners[symbol]

        def body() -> None:
            if isinstance(symbol, sym.Value):
                cases = self._modified(symbol, arguments, scope)
            else:
                cases = self._formula(value, symbol, arguments, scope)
            subject = _subject(value)
            for result, given in cases:
                if subject is None:
                    self.give(RESULT, result)
                for each in () if subject is None else result:
                    self.give(one(each), given[subject or 0])

        return self.call((symbol, arguments, scope), body)

    def _formula(
        self, value: sym.Value, formula: typed.Formula, arguments: Scope, scope: Scope
    ) -> list[tuple[Value, Scope]]:
        env = self.begin(scope, zip(formula.parameters, arguments, strict=True))
        return self._results(value, formula, [env], formula.parameters)

    def _results(
        self, value: sym.Value, formula: typed.Formula, envs: list[Env], names: Sequence[sym.Local]
    ) -> list[tuple[Value, Scope]]:
        """Each result, with the value's arguments as they are then known."""
        cases = [(self.top(value.result or NUMBER), env) for env in envs]  # if Python gives it
        if formula.result:
            for let in formula.lets:
                assert isinstance(let.value, typed.Expression)
                envs = self.bound(let.symbol, let.value, envs)
            cases = [case for env in envs for case in self.cases(formula.result, env)]
        return [*dict.fromkeys((x, tuple([env[name] for name in names])) for x, env in cases)]

    def bound(self, name: sym.Local, node: typed.Expression, envs: list[Env]) -> list[Env]:
        if name.type is FLAG or isinstance(node, typed.Conditional):
            return capped([{**e, name: v} for env in envs for v, e in self.cases(node, env)])
        return [{**env, name: self.value(node, env)} for env in envs]

    def _modified(
        self, value: sym.Value, arguments: Scope, scope: Scope
    ) -> list[tuple[Value, Scope]]:
        hook, names = f"modify {value.key}", [each.name for each in value.parameters]
        active = self._variable(self.symbols.variables["active"], (), {})
        who = dict(zip(names, arguments, strict=True)).get("who", active)
        who = who if "who" not in names or _kind_of(value, "who") is SEAT else active
        in_order = [] if value.is_in_stages else [*self.listeners(hook, standing=True)]
        any_order = [each for each in self.game.modifiers(value) if each not in in_order]
        self.mark("read", value)

        def apply(rule: typed.Rule, so_far: Value, given: Scope) -> tuple[list[Any], list[Any]]:
            assert rule.formula
            yes, no = self.applying(rule, self.on_event(rule, [so_far, *given], who, scope))
            changed = self._results(value, rule.formula, yes, rule.event[1:])
            if any(self._can_change(rule, each) for each in yes):
                self.mark("acts", rule)
            return changed, [(x[rule.event[0]], tuple([x[n] for n in rule.event[1:]])) for x in no]

        # What comes before a rule that ignores the value so far makes no difference.
        cases, anything = None, self.top(value.result or NUMBER)
        for number, rule in reversed([*enumerate(in_order)]):
            if rule.formula and rule.formula.result and rule.event[0] not in self.locals_read(rule):
                changed, unchanged = apply(rule, anything, arguments)
                if not unchanged:
                    self.mark("overridden", value, rule)
                    cases, in_order = changed, in_order[number + 1 :]
                    break
        if value is self.gains and len(arguments[1]) > 1:  # what cards have besides their own
            cases = [(EMPTY, arguments)]
        if cases is None:
            cases = self._formula(value, self.game.values[value][-1], arguments, scope)
        for rule in in_order:
            cases = [*dict.fromkeys(x for case in cases for way in apply(rule, *case) for x in way)]
        for case in cases:  # which grows, since each of these rules may apply again
            for result, given in (x for rule in any_order for x in apply(rule, *case)[0]):
                is_number = NUMBER in (value.result, value.result and value.result.element)
                new = TOP if is_number else result, given
                cases += [new] * (new not in cases)
        if not value.bounds:
            return cases
        low, high = value.bounds
        return [
            (TOP if ... in x else numbers(min(max(n, low), high) for n in x), given)
            for x, given in cases
        ]

    def _can_change(self, rule: typed.Rule, env: Env) -> bool:
        assert rule.formula
        result, so_far = rule.formula.result, rule.event[0]
        if result is None or rule.formula.lets or so_far.type.element:
            return True
        match result:
            case typed.Call(symbol=sign, arguments=[typed.Name(symbol=name), step]) if (
                name is so_far and sign in (b.ON_NUMBERS["+"], b.ON_NUMBERS["-"])
            ):
                return bool(self.value(step, env) != NONE)
        return not (is_known(env[so_far]) and self.value(result, env) == env[so_far])

    # Choices

    def _allowed(self, label: str, item: Sequence[typed.Expression], who: Value, env: Env) -> Cases:
        kind, items = (item[0].type, self.value(item[0], env)) if item else (None, TRUE)
        kept, refused = self.permitted(label, who, kind, items, env)
        if kind is CARD:
            sides = ((TRUE, kept), (FALSE, refused))
            return [(x, narrowed(env, item[0], as_cards(some))) for x, some in sides if some]
        return [(EITHER if kept and refused else one(bool(kept)), env)]

    def permitted(
        self, label: str, who: Value, kind: Type | None, items: Value, env: Env
    ) -> tuple[Value, Value]:
        """The items that the `forbid` rules may leave, and those that they may take away."""
        hook, refused = f"forbid {label}", EMPTY
        place = (CARD, SEAT, NUMBER).index(kind) + 1 if kind in (CARD, SEAT, NUMBER) else 0
        for rule in sorted(self.game.hooks.get(hook, ()), key=lambda each: not each.is_standing):
            if not items:
                break
            event = [who, *(items if place == n else NONE for n in (1, 2, 3))]
            yes, no = self.applying(rule, self.on_event(rule, event, who, self.scope(env)))
            if yes:
                self.mark("acts", rule)
                refused = join_all(
                    [refused, *(x[rule.event[place]] if place else items for x in yes)]
                )
            if rule.is_standing and not rule.syntax.native:
                left = join_all(x[rule.event[place]] if place else items for x in no)
                if kind is CARD:
                    self.mark("forbidden", label, rule, as_cards(items) & ~as_cards(left))
                items = left
        return items, refused


def _subject(value: sym.Value) -> int | None:
    """The place of the card that a value is a test of, if it is."""
    kinds = [each.type for each in value.parameters]
    return kinds.index(CARD) if CARD in kinds and value.result in (FLAG, ZONE) else None


def _kind_of(value: sym.Value, name: str) -> Type:
    return next(each.type for each in value.parameters if each.name == name)
