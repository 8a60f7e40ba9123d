"""Follows statements. A block takes the cases in which it starts, and gives those that end it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import assert_never

from talespin.kernel.types import CARD, NUMBER
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.reachability import scoping
from talespin.language.reachability.actions import MOVED, Actions, Frame
from talespin.language.reachability.domain import (
    EMPTY,
    NO_CARD,
    NONE,
    TOP,
    TRUE,
    Env,
    Value,
    as_cards,
    as_one,
    bits,
    capped,
    join,
    join_all,
    merged,
    one,
    without_tests,
)
from talespin.language.reachability.expressions import BECOMES, CONTROLLERS, PLACES
from talespin.language.reachability.rules import THIS
from talespin.language.reachability.solver import Unfollowable


class Statements(Actions):
    def _ask(self, node: typed.Ask, env: Env, body: Frame) -> list[Env]:
        raise NotImplementedError

    def block(self, block: typed.Block, envs: list[Env], body: Frame) -> list[Env]:
        for statement in block:
            if not envs:
                break
            self.steps += 1
            envs = self._statement(statement, envs, body)
        return envs

    def _statement(self, node: typed.Statement, envs: list[Env], body: Frame) -> list[Env]:
        match node:
            case typed.ActionCall() | typed.VerbCall():
                for choice in (x for x in node.arguments if isinstance(x, typed.Conditional)):
                    envs = [each for env in envs for _, each in self.cases(choice, env)]
                return as_one([x for env in envs for x in self._call_statement(node, env, body)[1]])
            case typed.Let():
                if isinstance(node.value, typed.Expression):
                    envs = self.bound(node.symbol, node.value, envs)
                else:
                    called = [self._call_statement(node.value, env, body) for env in envs]
                    envs = as_one([{**x, node.symbol: v} for v, ends in called for x in ends])
                return self._handing_on(node.symbol, envs)
            case typed.Set():
                envs = self.block([node.result] if node.result else [], envs, body)
                return capped([x for env in envs for x in self._set(node, env)])
            case typed.If():
                yes, no = self.split(node.condition, envs)
                if not yes:
                    self.mark("untrue", body.owner, node.condition)
                return capped(
                    self.block(node.body, yes, body) + self.block(node.otherwise, no, body)
                )
            case typed.For():
                items = join_all(self.value(node.source, env) for env in envs)

                def each_item(env: Env) -> tuple[list[Env], list[Env]]:
                    return [{**env, node.symbol: env[node]}] * bool(items), [env]

                return self._loop(node.body, {**merged(envs), node: items}, each_item, body)
            case typed.Repeat():
                times = join_all(self.value(node.times, env) for env in envs)
                runs = ... in times or any(n > 0 for n in times)
                return self._loop(node.body, merged(envs), lambda x: ([x] * runs, [x]), body)
            case typed.While():
                test = functools.partial(self.split, node.condition)
                return self._loop(node.body, merged(envs), lambda env: test([env]), body)
            case typed.May():
                env = merged(envs)
                for label in ("yes", "no"):
                    self.permitted(label, self.value(node.you, env), None, TRUE, env)
                yes = self.block(node.body, envs if self._possible(node, envs) else [], body)
                return as_one(yes + self.block(node.otherwise, envs, body))
            case typed.Ask():
                return self._ask(node, merged(envs), body)
            case typed.Limited():
                return as_one(self.block(node.body, envs, body) + envs)
            case typed.Lasting():
                self._begin_effects(node, merged(envs))
                return [without_tests(env) for env in envs]
        assert_never(node)

    def _handing_on(self, name: sym.Local, envs: list[Env]) -> list[Env]:
        """Store a local that a later ability of the card reads."""
        for env in envs if name in self._handed_on else ():
            self.write(name, self.at_any_time(env[name]))
        return envs

    def _loop(
        self,
        block: typed.Block | Callable[[list[Env]], list[Env]],
        env: Env,
        begin_round: Callable[[Env], tuple[list[Env], list[Env]]],
        body: Frame,
    ) -> list[Env]:
        """`begin_round` gives the cases in which the block runs, and those in which it is over."""
        outer = {word: body.exits.pop(word, []) for word in ("break", "continue")}
        env, before = without_tests(env), None
        while env != before:
            starts, ends = begin_round(env)
            again = block(starts) if callable(block) else self.block(block, starts, body)
            before, env = env, merged([env, *again, *body.exits.pop("continue", [])])
        ends += body.exits.pop("break", [])
        body.exits |= outer
        return as_one(ends)

    def _set(self, node: typed.Set, env: Env) -> list[Env]:
        earlier = {each for each in self.current.marks if each[0] == "read"}
        target, value = node.target, self.value(node.value, env)
        # A variable that is read only to be added to has no effect on anything else.
        own = (("read", (getattr(target, "symbol", None), x)) for x in self.layout.seats)
        self.current.marks -= {*own} - earlier
        if NUMBER in (target.type, target.type.element):
            value = TOP
        env = without_tests(env)
        if isinstance(target, typed.Name):
            return self._handing_on(target.symbol, [{**env, target.symbol: value}])
        if not isinstance(target, typed.Call):
            return [env]
        owner = [self.value(each, env) for each in target.arguments]
        if not isinstance(variable := target.symbol, sym.Variable):
            faces = bits(self.layout.faces(self.anywhere(owner[0])))
            self.write(CONTROLLERS, frozenset((face, seat) for face in faces for seat in value))
            self.mark("acts", None)
            return [env]
        if variable in self.scoped and not scoping.keeps_to_its_scope(self.game, node):
            raise scoping.NotScoped(variable)
        for seat in owner[0] if variable.spec.per == "seat" else [0]:
            self.write((variable, seat), self.at_any_time(value))
            partners = self.partners(variable, env)
            for seats in itertools.product(*(env[each] for each in partners)):
                then = tuple(zip(partners, seats, strict=True))
                self.write((variable, "scopes"), one(then))
                self.write((variable, seat, then), self.at_any_time(value))
            if seat or variable.spec.per != "seat":
                self.mark("sets", (variable, seat))
        return [{**env, variable: one(x)} for x in value] if variable in self.scoped else [env]

    def _begin_effects(self, node: typed.Lasting, env: Env) -> None:
        moment, moments = node.moment, EMPTY
        if isinstance(moment, typed.Span):
            moments = one(moment.symbol)
        elif isinstance(moment, typed.NextTurn):
            moments = self.value(moment.seat, env)
        elif self.value(moment.card, env):
            moments = one(self.symbols.actions["move"])
        seats = self.value(node.you, env)
        for rule in node.rules:
            self.mark("begins", rule)
            self.write((rule, "moments"), moments)
            self.write((rule, "seats"), seats)
            for seat in seats:
                self.write((rule, seat, THIS), self.at_any_time(env.get(THIS, self.top(CARD))))
                for name in rule.captured:
                    self.write(
                        (rule, seat, name), self.at_any_time(env.get(name, self.top(name.type)))
                    )

    # Verbs

    def _call_statement(
        self, node: typed.ActionCall | typed.VerbCall, env: Env, body: Frame
    ) -> tuple[Value, list[Env]]:
        """A call's result, and the cases in which it comes back."""
        if isinstance(node, typed.VerbCall) and node.verb in ("run", "commit"):
            return NONE, self._run_ability(node, env, body)
        given = [self._argument(each, env) for each in node.arguments]
        if isinstance(node, typed.ActionCall) or node.verb == "proceed":
            if isinstance(node, typed.ActionCall):
                result, ends = self.act(node.symbol, given, env, body.running)
            else:
                assert body.proceed
                result, ends = body.proceed(env)
            about = body.owner if isinstance(body.owner, sym.Action) else body.owner.symbol
            if getattr(node, "symbol", about) is about:  # its result is then the body's too
                body.result = join(body.result, result)
            return result, ends
        if node.verb in typed.JUMPS:
            if node.verb == "return":
                about = body.owner if isinstance(body.owner, sym.Action) else body.owner.symbol
                default = self.constant(0, getattr(about, "result", None) or NUMBER)
                body.result = join(body.result, self.at_any_time(given[0] if given else default))
            body.exits.setdefault(node.verb, []).append(env)
            return NONE, []
        if node.verb == "random":
            if given[0]:
                self.mark("acts", None)  # since it changes what chance gives next
            return join(given[0], self.constant(0, node.type or NUMBER)), [env]
        if node.verb == "kernel":
            return self._kernel(getattr(node.arguments[0], "symbol", ""), given[1:], env, body)
        if node.verb in ("say", "fail"):
            self.mark("says", body.owner)
        return NONE, [env] * (node.verb != "fail")

    def _kernel(
        self, name: str, given: Sequence[Value], env: Env, body: Frame
    ) -> tuple[Value, list[Env]]:
        layout, symbols = self.layout, self.symbols
        if name == "phases":
            for phase in symbols.phases:
                self.write((symbols.variables["current_phase"], 0), one(phase.name))
                env = merged([env, *self.act(phase, given, env, body.running)[1]])
            return NONE, [env]
        if name in ("begin_turn", "roll", "hide_order"):
            return TOP, [env]
        if name in ("shuffle", "end_game", "rule_out", "show"):
            if name != "show" or as_cards(given[0]) & ~NO_CARD:
                self.mark("acts", None)
            return NONE, [without_tests(env)] * (name != "end_game")
        if name not in ("move", "flip", "create", "transform", "restore_face"):
            raise Unfollowable("its triggers wait on a stack")
        cards = self.placed(given[0]) & ~NO_CARD
        if name == "create":
            made = layout.at(layout.faces(cards), symbols.zones["box"].spec.slot, is_up=True)
            self.write(PLACES, made)
            self.mark("acts", None)
            return made, [without_tests(env)]
        cards &= ~layout.in_zone(0)
        if name in ("move", "flip"):
            self._move(cards, given[1] if name == "move" else None, given[-1])
        else:
            cards = self._change_face(cards, given[1] if given[1:] else None)
        if cards:
            self.mark("acts", None)
        return NONE, [self._after({MOVED: cards}, env)]

    def _move(self, cards: int, destinations: Value | None, sides: Value) -> None:
        layout = self.layout
        for slot in layout.zones.keys() & (layout.zones if destinations is None else destinations):
            there = layout.in_zone(slot)
            moved = cards & there if destinations is None else cards
            for side in sides:
                usual = (
                    destinations is not None and layout.zones[slot][0].spec.visibility == "public"
                )
                # With no facing given, a card that stays in its zone stays as it lies.
                faces = layout.faces(moved if side or destinations is None else moved & ~there)
                self.write(PLACES, layout.at(faces, slot, side == "up" if side else usual))

    def _change_face(self, cards: int, originals: Value | None) -> int:
        """With no originals, cards get their printed faces back. Returns those that can change."""
        layout, changed = self.layout, 0
        for face in bits(layout.faces(cards)):
            own = cards & layout.anywhere(1 << face)
            if originals is None:
                is_taken_on = any(x >> face & 1 for _, x in self.read(BECOMES))
                others = layout.faces(self.anywhere(own)) if is_taken_on else 0
            else:
                others = layout.faces(as_cards(originals)) & ~NO_CARD
                self.write(BECOMES, one((face, others)) if others else EMPTY)
            self.write(PLACES, (own >> face) * others)  # each of those faces, in the same places
            changed |= own if others else 0
        return changed
