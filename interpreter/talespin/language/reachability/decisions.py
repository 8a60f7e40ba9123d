"""Follows an `ask`: what each arm can offer, and what follows from each choice."""

from __future__ import annotations

from talespin.kernel.types import CARD, ZONE
from talespin.language.check import typed
from talespin.language.reachability.actions import Frame
from talespin.language.reachability.domain import (
    EMPTY,
    NONE,
    TRUE,
    Env,
    Value,
    as_cards,
    as_one,
    join_all,
    merged,
    one,
    without_tests,
)
from talespin.language.reachability.statements import Statements


class Interpreter(Statements):
    """The whole analysis. Give `play` to `solve`."""

    def _choices(self, node: typed.Ask, env: Env) -> list[tuple[typed.Arm, Env]]:
        """Each arm that can be chosen, with what is known then."""
        seats = self.value(node.seat, env)
        each = [{**env, node.each: one(x)} for x in seats] if node.each else [env]
        return [
            (arm, start)
            for env in each
            for arm in node.arms
            for start in self._offered(arm, env[node.each] if node.each else seats, env)
        ]

    def _offered(self, arm: typed.Arm, who: Value, env: Env, card: int = 0) -> list[Env]:
        """`card` is what an arm with no list is offered with."""
        who, kind = who - NONE, arm.item.type if arm.item else CARD if card else None
        if not who:
            return []
        items = self.value(arm.source, env) if arm.source else card or TRUE
        start = {**env, arm.item: items} if arm.item else env
        self.mark("asks", arm, frozenset(without_tests(env).items()), who)
        envs = self.split(arm.condition, [start] if items else [])[0]
        if arm.item:
            items = join_all(each[arm.item] for each in envs)
        items = self.permitted(arm.label, who, kind, items if envs else EMPTY, env)[0]
        if amount := arm.amount:
            bounds = [self.value(x, env) for x in (amount.least, amount.most) if x]
            if amount.test and amount.candidate:
                self.value(amount.test, {**env, amount.candidate: items})
            least = bounds[0] if amount.least else NONE
            if not items and not amount.is_all and (... in least or any(n <= 0 for n in least)):
                return [{**env, arm.chosen: items}]
        if not items:
            return []
        if arm.item and kind is CARD:
            self.mark("offered", arm, as_cards(items))
            self.mark("acts", None)  # since a search shows them
        start = merged(envs)
        if arm.chosen:
            start = self._handing_on(arm.chosen, [{**start, arm.chosen: items}])[0]
        return [start]

    def _ask(self, node: typed.Ask, env: Env, body: Frame) -> list[Env]:
        seats = self.value(node.seat, env)
        if node.prompt:
            self._argument(node.prompt, env)
        if node.is_optional or node.modes:
            self.permitted("pass", seats, None, TRUE, env)
        for arm in node.arms:
            env = self._after_search(arm, seats, env, body)

        def one_answer(envs: list[Env]) -> list[Env]:
            ends = []
            for arm, start in self._choices(node, merged(envs)):
                if node.contest and node.contest.score:
                    self.value(node.contest.score, start)
                ends += self.block(arm.body, [start], body)
            ends += self._offers(node, seats, merged(envs), body)
            return as_one(ends + self.block(node.otherwise, envs, body))

        if node.each or node.modes:
            return self._loop(one_answer, env, lambda x: ([x], [x]), body)
        return one_answer([env])

    def _offers(self, node: typed.Ask, seats: Value, env: Env, body: Frame) -> list[Env]:
        ends, action = [], node.takes_offers
        for rule in self.game.hooks.get(f"offer in {action.key}", ()) if action else ():
            assert action
            for seat in map(one, seats - NONE):
                event = [seat, *self._event_in(action, body.event, env)[0]]
                heard = self.on_event(rule, event, seat, self.scope(env))
                for told in self.applying(rule, heard)[0]:
                    for arm in rule.arms:
                        card = told[rule.this] if rule.in_zones and not arm.source else 0
                        after = self._after_search(arm, seat, env, body)
                        for start in self._offered(arm, seat, told, card):
                            self.mark("offers", rule)
                            ends.append(
                                self._after(self.run(rule, arm.body, start, body.running), after)
                            )
        return ends

    def _after_search(self, arm: typed.Arm, who: Value, env: Env, body: Frame) -> Env:
        """An arm that may be a search of a hidden zone may shuffle it."""
        if not (arm.source and arm.item and arm.item.type is CARD):
            return env
        mentioned = self.mentions(arm.source)
        slots = frozenset(
            slot
            for slot, (zone, _) in self.layout.zones.items()
            if zone.spec.visibility == "hidden" and (zone in mentioned or ZONE in mentioned)
        )
        shuffle = self.symbols.actions["shuffle"]
        return (
            merged([env, *self.act(shuffle, [slots, who], env, body.running)[1]]) if slots else env
        )
