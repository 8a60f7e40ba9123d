"""Follows secrets through every body of a game, to the choices that they decide."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import assert_never

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis import card_sources, feasibility
from talespin.language.check.symbols import Local
from talespin.language.check.taint.domain import (
    EVERYONE,
    Facts,
    Names,
    Secret,
    Secrets,
    Taint,
    Term,
    holds_cards,
    joined,
    only_secrets,
    same,
    shown,
)
from talespin.language.check.taint.knowledge import Knowledge, is_in_hidden_zone
from talespin.language.check.taint.results import Analysis, Use

_DEEPEST_CALL = 4  # actions that are followed, one inside another


def run(analysis: Analysis) -> None:
    """Fill in the analysis from every body of its game."""
    _bodies(analysis)
    rules = [x for x in analysis.game.every(typed.Rule) if x.timing in ("modify", "forbid")]
    kept = [analysis.expressions.local(local, {}) for rule in rules for local in rule.captured]
    if any(secret.holder for each in kept for secret in each.secrets + each.faces):
        analysis.expressions.results.clear()  # those rules were read before they had their names
        _bodies(analysis)


def _bodies(analysis: Analysis) -> None:
    """Read every body, with the actions before the rules about them."""
    game = analysis.game
    for symbol, action in game.actions.items():
        if not game.symbols.is_core(symbol) or len(action.versions) > 1:
            body = Body(analysis, analysis.aliases(action.parameters.values()))
            analysis.results[symbol] = body.action(action, {})
            analysis.facts_after[symbol] = body.any_branch
            body.record_stores()
    run_lines(analysis, [*game.rules, *(line for card in game.cards.values() for line in card)])


def run_lines(analysis: Analysis, lines: Sequence[typed.Ability | typed.Rule]) -> None:
    """Fill in the analysis from these abilities and rules. A `cost` comes before its `play`."""
    game = analysis.game
    tests = [each for each in game.every(typed.Call) if each.symbol is builtins.FUNCTIONS["can"]]
    tested = {None, *(getattr(each.arguments[0], "symbol", None) for each in tests)}
    abilities = (each for each in lines if isinstance(each, typed.Ability))
    for ability in sorted(abilities, key=lambda each: bool(each.receives)):
        body = Body(analysis, analysis.aliases([ability.you], ability.symbol))
        body.ability(ability, ability.symbol in tested)
        body.record_stores()
    for rule in lines:
        if isinstance(rule, typed.Rule):
            Body(analysis, frozenset()).rule(rule)


class Body(Knowledge):
    """Goes through one action, ability or rule, and into the actions that it hands a secret."""

    def __init__(self, analysis: Analysis, facts: Facts) -> None:
        super().__init__(analysis, facts)
        self.calls: list[typed.Action] = []
        self.returned: list[Taint] = []

    # Definitions

    def action(self, action: typed.Action, arguments: Names) -> Taint:
        outer, self.returned = self.returned, []
        self.names |= arguments
        self.calls.append(action)
        self.block(action.derived)
        self.learn(self.of(action.skip).if_false)
        for version in reversed(action.versions):
            self.block(version.statements)
            inside = trees.walk(version.statements, lambda x: not isinstance(x, typed.Expression))
            is_first = version is action.versions[0]
            if is_first or not any(getattr(each, "verb", "") == "proceed" for each in inside):
                break
        self.calls.pop()
        returned, self.returned = self.returned, outer
        return joined(self.term(action, *(each.term for each in arguments.values())), returned)

    def ability(self, ability: typed.Ability, is_tested: bool) -> None:
        """One that `is_tested` decides whether its card can be played, before any of it runs."""
        self.names = self.expressions.in_rule(ability, {})
        you, test = self.expressions.local(ability.you, {}), self.of(ability.condition)
        self.learn(test.if_true)
        if is_tested:
            self.record_leaks("requirement", ability, test.reads, you)
            self.feasibility(ability.body, you, ability.receives)
        else:
            self.conditions.append(self.expressions.blaming(ability, test))
        self.block(ability.body)
        self.capture(ability.hands_on)

    def rule(self, rule: typed.Rule) -> None:
        if rule.timing in ("modify", "forbid"):  # these are read where they apply
            return
        if isinstance(rule.symbol, sym.Action):
            self._bind_event(rule, self.game.actions[rule.symbol])
        self.names = self.expressions.in_rule(rule, self.names)
        test = self.of(rule.condition)
        self.learn(test.if_true)
        if rule.timing == "offer in":
            asked = self.expressions.local(rule.event[0], self.names)
            self.record_leaks("offer", rule, test.reads, asked)
            self.arms(rule.arms, asked, "offer", can_decline=True)
        self.conditions.append(self.expressions.blaming(rule, test))
        self.block(rule.body)
        self.record_stores()

    def _bind_event(self, rule: typed.Rule, action: typed.Action) -> None:
        """A rule's cards are those that callers pass, as far as the action leaves them unseen."""
        analysis, symbol = self.analysis, action.symbol
        facts = frozenset() if rule.timing == "instead of" else analysis.facts_after.get(symbol)
        self.learn(analysis.aliases(action.parameters.values()))
        for local in rule.event:
            parameter = action.parameters.get(local.name, local)
            faces = tuple(analysis.passed[parameter].values())
            if local.name == "result" and symbol in analysis.results:
                faces = analysis.results[symbol].faces
            value = Taint(self.term(parameter), faces=faces).traced().given(facts or frozenset())
            self.names[local] = value.map_secrets(lambda secret: secret._replace(blamed=rule))
        who = Taint(self.term(action.parameters["who"]))
        for ask in self.game.every(typed.Ask) if rule.timing == "offer in" else ():
            if ask.takes_offers is action.symbol:
                who = self.names[rule.event[0]] = Taint(self.term(rule.event[0]))
                self.learn(same(who.term, self.expressions.of(ask.seat, {}).term))
        self.names |= {rule.you: who} if rule.is_standing else {}

    # Statements

    def block(self, block: typed.Block) -> None:
        depth = len(self.conditions)
        for statement in block:
            self.statement(statement)
        del self.conditions[depth:]

    def statement(self, node: typed.Statement) -> None:
        self.analysis.reached_line = node.position
        self.expressions.spend(1 + len(self.conditions) + (len(self.facts) + len(self.names)) // 20)
        match node:
            case typed.ActionCall() | typed.VerbCall():
                self.call(node, is_kept=False)
            case typed.Let(value=typed.ActionCall() | typed.VerbCall() as call):
                self.names[node.symbol] = self.call(call, is_kept=True)
            case typed.Let():
                assert isinstance(node.value, typed.Expression)
                self.names[node.symbol] = self.of(node.value)
            case typed.Set():
                self.block([node.result] if node.result else [])
                self.set(node.target, self.of(node.value))
            case typed.If():
                self.branch(node)
            case typed.For():
                items = self.of(node.source)
                item = self.names[node.symbol] = self.expressions.item(items, node.symbol)
                count = self.term(builtins.FUNCTIONS["count"], items.term)
                self.loop(node, Taint(count, items.secrets).traced())
                for fact in self.facts:
                    if fact[:2] == ("shown to", item.term) and holds_cards(node.source):
                        self.show(items, fact.seat)
            case typed.Repeat():
                self.loop(node, self.of(node.times))
            case typed.While():
                self.loop(node, self.of(node.condition))
            case typed.May():
                self.may(node)
            case typed.Ask():
                for _ in range(2 if node.modes else 1):  # a later arm sees what an earlier one did
                    self.ask(node)
            case typed.Limited():
                self.block(node.body)
            case typed.Lasting():
                for rule in node.rules:
                    self.capture(rule.captured)
                    self.expressions.captured[rule.you] = self.of(node.you)
                    aliases = frozenset(x for x in self.facts if x.kind == "same as")
                    Body(self.analysis, aliases).rule(rule)
            case _:
                assert_never(node)

    def branch(self, node: typed.If) -> None:
        test, ends = self.expressions.blaming(node, self.of(node.condition)), list[Facts]()
        for block, facts in ((node.body, test.if_true), (node.otherwise, test.if_false)):
            leaves = bool(block) and getattr(block[-1], "verb", "") in typed.JUMPS
            with self.under(test, facts, [] if leaves else ends):
                self.block(block)
            if leaves and len(block) == 1:  # so the test decides whether the rest is reached
                self.conditions.append(test)
        self.facts = frozenset.intersection(*ends) if ends else self.facts

    def loop(self, node: typed.For | typed.Repeat | typed.While, limit: Taint) -> None:
        """It is taken to run, and to run again if it has put a secret in a name."""
        before = dict(self.names)
        self.conditions.append(self.expressions.blaming(node, limit))
        self.block(node.body)
        if any(self.names[x].secrets and not before[x].secrets for x in before):
            self.block(node.body)
        self.conditions.pop()

    def set(self, target: typed.Expression, value: Taint) -> None:
        place = self.of(target)
        if isinstance(target, typed.Name):
            parts = [place, value, self.control]
            new = joined(self.term("set", place.term, value.term), parts).given(self.facts)
            self.names[target.symbol] = new.traced()
        elif isinstance(target, typed.Call) and isinstance(variable := target.symbol, sym.Variable):
            self.facts = frozenset(x for x in self.facts if x[:2] != ("shown to", place.term))
            if variable.spec.visibility != "public":
                self.any_branch -= shown(place.term)
                # Whose copy is set can be the secret, as when a random seat is given a role.
                parts = [value, self.control, only_secrets(place.reads)]
                self.stores.append((variable, joined(place.term, parts).traced()))
            elif not holds_cards(target):
                self.learn(shown(value.term))
            elif len(self.calls) < 2:
                self.stores.append((variable, value))

    # Calls

    def call(self, node: typed.ActionCall | typed.VerbCall, is_kept: bool) -> Taint:
        """Follow a call. `is_kept` says whether its result is used."""
        term = self.term(node)
        chance = Taint(term, (Secret(None, False, node, node),))
        if isinstance(node, typed.VerbCall):
            given = [self.of(x) for x in node.arguments if isinstance(x, typed.Expression)]
            if node.verb == "say":
                self.say(node.arguments[0], given[0].term if given else EVERYONE)
            elif node.verb == "return" and given:
                parts = [*given, self.control]
                self.returned.append(joined(term, parts).given(self.facts))
            elif node.verb == "random":
                items = given[0]
                return Taint(term, chance.reads + items.secrets, faces=items.faces).traced()
            return Taint(term)
        given = [self.expressions.blaming(node, self.of(each)) for each in node.arguments]
        if node.symbol.key == "roll":
            return chance.traced()
        if node.symbol.key != "look":
            self.announce()
        if (
            self.game.symbols.is_core(node.symbol)
            and len(self.game.actions[node.symbol].versions) == 1
        ):
            self.kernel_action(node, given)
            return Taint(term)
        return self.script_action(node, given, is_kept)._replace(term=term).traced()

    def kernel_action(self, node: typed.ActionCall, given: Sequence[Taint]) -> None:
        key = node.symbol.key
        if key in ("look", "reveal"):
            self.show(given[0], given[-1].term if key == "look" else EVERYONE)
        elif key == "push" or (key == "flip" and given[1].term == self.term("constant", "up")):
            self.show(given[0], EVERYONE)
        elif key == "move":
            card, zone, place, side = given[:4]
            is_default = isinstance(node.arguments[3], typed.Default)
            is_public = all(x.holder and x.holder.spec.visibility == "public" for x in zone.faces)
            if side.term == self.term("constant", "up") or (is_default and is_public):
                self.show(card, EVERYONE)
            elif not is_public:
                for seat in frozenset.intersection(*(each.seen_by for each in zone.faces)):
                    self.show(card, seat)
            is_seen = all(each.seen_by for each in card.given(self.facts).faces)
            is_placed = place.term != self.term("constant", 0)
            if is_seen and is_placed and is_in_hidden_zone(zone):
                return  # cards that were looked at are being put in order
        if key in ("move", "shuffle") and is_in_hidden_zone(given[0]):
            self.forget_places(is_shuffled=key == "shuffle")

    def script_action(self, node: typed.ActionCall, given: Sequence[Taint], is_kept: bool) -> Taint:
        action, does = self.game.actions[node.symbol], self.analysis.behaviour(node.symbol)
        names = [action.parameters[each.name] for each in node.symbol.given]
        arguments = dict(zip(names, given, strict=True))
        for local, value in arguments.items():
            for face in value.given(self.facts).faces:
                seats = {self.term(x) for x, seat in arguments.items() if seat.term in face.seen_by}
                if EVERYONE not in face.seen_by:
                    kept = face._replace(seen_by=frozenset(seats), through=frozenset())
                    self.analysis.passed[local].setdefault((kept.holder, kept.seen_by), kept)
        handed = joined(EVERYONE, [*given, self.control]).given(self.facts)
        holders = {x.holder for x in handed.secrets + handed.faces if EVERYONE not in x.seen_by}
        is_followed = (
            is_kept
            or "shows" in does
            or ("stores a secret" in does and holders)
            or ("asks" in does and holders - {None})
        )
        if is_followed and action not in self.calls and len(self.calls) < _DEEPEST_CALL:
            return self.action(action, arguments)
        if "uses a hidden zone" in does:
            self.forget_places(is_shuffled="shuffles" in does)
        return Taint(EVERYONE)

    def say(self, message: typed.Node, seat: Term) -> None:
        """A card in a gap is named only to the seats that know it, so that shows nothing."""
        for gap in trees.children(message):
            if isinstance(gap, typed.Gap) and not holds_cards(gap.value):
                self.show(self.of(gap.value), seat)
        self.announce(seat)

    # Decisions

    def feasibility(self, block: typed.Block, seat: Taint, unknown: Iterable[Local] = ()) -> None:
        """The test of whether a block is possible, whose answer the seat learns."""
        for step in feasibility.steps(block, self.game.edition, unknown):
            if isinstance(step, typed.Let):
                self.statement(step)
            elif isinstance(step, typed.ActionCall):
                action = self.game.actions[step.symbol]
                for parameter, argument in zip(step.symbol.given, step.arguments, strict=True):
                    value = self.expressions.blaming(step, self.of(argument))
                    self.names[action.parameters[parameter.name]] = value
                self.block(action.derived)
                assert action.needs
                self.record_leaks("needs", action.needs, self.of(action.needs).reads, seat)
            elif sum(map(_is_always_offered, step.arms)) < (step.modes or [1])[0]:
                asked = self.asked(step)
                for arm in step.arms:
                    self.record_leaks("ask", arm, self.offered(arm, asked).secrets, seat)

    def asked(self, node: typed.Ask) -> Taint:
        seat = self.of(node.seat)
        if node.each:
            seat = self.names[node.each] = self.expressions.item(seat, node.each)
        if node.contest and node.contest.supporters:  # every vote is announced
            self.names[node.contest.supporters] = Taint(self.term(node.contest))
        return seat

    def offered(self, arm: typed.Arm, seat: Taint) -> Taint:
        """An arm's items, or the test of a bare arm, after the `forbid` rules."""
        expressions = self.expressions
        if not arm.item:
            test, denied = self.of(arm.condition), expressions.forbidden(arm.label, seat)
            return test._replace(reads=test.reads + denied.given(test.if_true).reads)
        items = self.of(arm.source)
        if arm.condition:
            item = self.names[arm.item] = expressions.item(items)
            items = expressions.filtered(items, item, self.of(arm.condition))
        denied = expressions.forbidden(arm.label, seat, expressions.item(items), arm.item.type)
        if arm.amount and arm.amount.candidate:
            item = self.names[arm.amount.candidate] = expressions.item(items)
            items = expressions.filtered(items, item, self.of(arm.amount.test))
        bounds = [arm.amount.least, arm.amount.most] if arm.amount else []
        counted = tuple(secret for bound in bounds for secret in self.of(bound).reads)
        return items._replace(reads=items.reads + denied.reads + counted)

    def question(self, node: typed.Ask | typed.May, seat: Taint, searched: Secrets = ()) -> None:
        """What a seat learns from being asked at all, and from the prompt.

        A test of a zone that the question goes on to search tells no more than the search does.
        """
        self.record_stores()
        zones = [each.holder for each in searched]
        for condition in self.conditions:
            for secret in (each for each in condition.secrets if each.holder not in zones):
                self.record_leaks("condition", secret.blamed, (secret,), seat)
        for gap in trees.children(node.prompt) if node.prompt else ():
            assert isinstance(gap, typed.Gap)
            self.record_leaks("prompt", gap, self.of(gap.value).secrets, seat)
        for label in ("yes", "no") if isinstance(node, typed.May) else ("pass",) * node.is_optional:
            self.record_leaks("arm", node, self.expressions.forbidden(label, seat).reads, seat)
        self.announce(seat.term)

    def may(self, node: typed.May) -> None:
        you, ends = self.of(node.you), list[Facts]()
        self.feasibility(node.body, you)
        self.question(node, you)
        for block, other in ((node.body, node.otherwise), (node.otherwise, node.body)):
            with self.under(self.choice(node, block, [other]), frozenset(), ends):
                self.block(block)
                self.record_stores()
        self.facts = ends[0] & ends[1]

    def ask(self, node: typed.Ask) -> None:
        seat = self.asked(node)
        arms = node.arms if self.control.reads else ()
        searched = tuple(x for arm in arms for x in self.offered(arm, seat).picks)
        self.question(node, seat, searched)
        self.arms(node.arms, seat, "arm", node.is_optional, node.otherwise, node.contest)

    def arms(
        self,
        arms: Sequence[typed.Arm],
        seat: Taint,
        use: Use,
        can_decline: bool,
        otherwise: typed.Block = (),
        contest: typed.Contest | None = None,
    ) -> None:
        ends: list[Facts] = []
        for arm, offered in [(arm, self.offered(arm, seat)) for arm in arms]:
            is_search = offered.picks and any(
                x.is_searched for x in card_sources.sources(self.game, arm)
            )
            # An `ask` shows what its search finds as its effect. An `offer` shows it for free.
            is_effect = is_search and use == "arm"
            self.record_leaks(use, arm, offered.reads if is_effect else offered.secrets, seat)
            facts = offered.if_true
            if arm.chosen and arm.item:
                item = self.expressions.item(offered, arm.chosen, is_chosen=True)
                if arm.amount:
                    item = Taint(item.term, faces=offered.faces, seat=offered.seat)
                is_seen = arm.item.type is CARD or contest
                choice = () if is_seen else (Secret(None, False, arm, arm),)
                self.names[arm.chosen] = item._replace(reads=choice).traced()
                facts = shown(item.term, seat.term) if is_search else frozenset()
                if contest and contest.score:  # a bid is shown
                    self.show(self.names[arm.chosen], EVERYONE)
            others = [each.body for each in arms if each is not arm] + [otherwise] * can_decline
            others = [] if contest else others
            with self.under(self.choice(arm, arm.body, others), facts, ends):
                self.block(arm.body)
                self.record_stores()
        if can_decline or otherwise:
            with self.under(Taint(EVERYONE), frozenset(), ends):
                self.block(otherwise)
        self.facts = frozenset.intersection(*ends) if ends else self.facts

    def choice(self, node: typed.Node, block: typed.Block, others: Sequence[typed.Block]) -> Taint:
        """Choosing this block is a secret if the table cannot tell it from one of the others."""
        is_secret = _appearance(block) in map(_appearance, others)
        return Taint(self.term(node), (Secret(None, False, node, node),) * is_secret)


def _appearance(block: typed.Block) -> list[object]:
    """What other seats see of a block: its log lines, its actions and its public variables."""
    found: list[object] = []
    for node in block:
        if isinstance(node, typed.VerbCall) and node.verb == "say" and len(node.arguments) == 1:
            found.append(node.arguments[0].syntax.value)
        elif isinstance(node, typed.ActionCall):
            found.append(node.symbol)
        elif isinstance(node, typed.Set):
            spec = getattr(getattr(node.target, "symbol", None), "spec", None)
            found += [node] if spec and spec.visibility == "public" else []
    return found


def _is_always_offered(arm: typed.Arm) -> bool:
    """Whether it has no condition, and any list is of the seats or is written out."""
    source = arm.source
    if arm.amount:
        least = getattr(arm.amount.least, "data", arm.amount.least)
        is_full = not (arm.amount.is_all or arm.amount.test or least)
    elif isinstance(source, typed.Call) and source.symbol is builtins.RANGE:
        is_full = all(isinstance(each, typed.Constant) for each in source.arguments)
    elif isinstance(source, typed.Call):
        is_full = getattr(source.symbol, "key", "") in ("seats", "opponents")
    else:
        is_full = source is None or bool(getattr(source, "items", ()))
    return is_full and not arm.condition
