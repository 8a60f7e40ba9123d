"""Follows a whole game's actions, with their rules, and the abilities that they run."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from talespin.kernel.types import CARD, NUMBER, SEAT, ZONE
from talespin.language import trees
from talespin.language.check import builtins as b
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import feasibility
from talespin.language.check.declarations import cards as card_lines
from talespin.language.check.game import TypedGame
from talespin.language.reachability.domain import (
    EMPTY,
    FALSE,
    NO_CARD,
    NONE,
    TRUE,
    Env,
    Value,
    as_cards,
    capped,
    join,
    join_all,
    merged,
    one,
    without_tests,
)
from talespin.language.reachability.expressions import PLACES, Cases, narrowed
from talespin.language.reachability.rules import LENT, RESULT, THIS, Line, Rules, Scope

Summary = dict[Hashable, Value]
Running = frozenset[typed.Rule]  # the standing `instead of` rules that are under way

# In a summary, which has no `RESULT` if the call never comes back.
MOVED = "moved"  # the cards that it can move, as they lay before
_ENDED = "ended"  # the scoped variables that it can reset

_KERNELS_VALUES = ("switched_on", "priority", "title", "score")
_ABOUT_ABILITIES = [b.FUNCTIONS[x] for x in ("has", "can", "meets_requirements")]


@dataclass
class Frame:
    """One run through an action's, a rule's or an ability's statements."""

    owner: sym.Action | Line
    running: Running
    proceed: Callable[[Env], tuple[Value, list[Env]]] | None = None
    event: Sequence[sym.Local] = ()  # for the offers to an action's `ask`
    result: Value = EMPTY
    exits: dict[str, list[Env]] = field(default_factory=dict)  # by `return`, `break`, `continue`


class Actions(Rules):
    def __init__(self, game: TypedGame, scoped: Sequence[sym.Variable]) -> None:
        super().__init__(game, scoped)
        self.clauses: dict[sym.Ability | None, list[typed.Ability]] = {}
        for line in game.every(typed.Ability):
            self.clauses.setdefault(line.symbol, []).append(line)
        self._handed_on = {x for line in game.every(typed.Ability) for x in line.hands_on}
        commits = (x for x in game.every(typed.VerbCall) if x.verb == "commit")
        self._committed = {getattr(x.arguments[0], "symbol", None) for x in commits}
        self._steps = functools.cache(
            lambda node: feasibility.steps(node.body, game.edition, getattr(node, "receives", ()))
        )
        self.mentions = functools.cache(self._mentions)

    def block(self, block: typed.Block, envs: list[Env], body: Frame) -> list[Env]:
        raise NotImplementedError

    def _choices(self, node: typed.Ask, env: Env) -> list[tuple[typed.Arm, Env]]:
        raise NotImplementedError

    def play(self) -> None:
        """Follow a whole game, and the values that the kernel works out for itself."""
        layout, symbols = self.layout, self.symbols
        copies = sum(1 << face for face, card in self.cards.items() if card.fields["copies"])
        box = layout.at(copies, symbols.zones["box"].spec.slot, is_up=True)
        self.write(PLACES, box | layout.in_zone(0) | NO_CARD)
        start = [self.constant(each.spec.default, SEAT) for each in self.scoped]
        env, first = self.begin(tuple(start)), one(1)
        for name in ("set_up", "take_turns"):
            self.act(symbols.actions[name], [first], env, frozenset())
        values = [symbols.values[x] for x in _KERNELS_VALUES]
        values += [x for x in symbols.values if x.is_last_known or x is self.gains]
        for value in values:
            kinds = [each.type for each in value.parameters]
            given = [self.placed(layout.any_card) if x is CARD else self.top(x) for x in kinds]
            for arguments in self.each_call(kinds, given):
                found = self.work_out(value, arguments, self.scope({}))
                if value is self.gains:
                    self.write(LENT, found.get(RESULT))

    # Calls

    def _argument(self, node: typed.Expression | typed.Message, env: Env) -> Value:
        if isinstance(node, typed.Message):
            gaps = (each for each in node.parts if isinstance(each, typed.Gap))
            return [self.value(gap.value, env) for gap in gaps]
        return self.value(node, env)

    def _after(self, summary: Summary, env: Env) -> Env:
        """What is still known once a call has been made."""
        moved, ended = summary.get(MOVED, 0), summary.get(_ENDED) or EMPTY
        self.give(MOVED, moved)
        self.give(_ENDED, ended)
        env = without_tests(env)
        for key, value in env.items() if moved else ():
            if type(value) is int and value & moved:
                env[key] = value | self.anywhere(value & moved)
        for variable in ended:
            env[variable] = join(env[variable], self.constant(variable.spec.default, SEAT))
        return env

    def _after_any(self, summaries: Sequence[Summary], env: Env) -> tuple[Value, list[Env]]:
        """The result of one of these calls, and what is known after it, if it comes back."""
        for summary in summaries:
            env = self._after(summary, env)
        results = [each[RESULT] for each in summaries if RESULT in each]
        return self.at_any_time(join_all(results)), [env] * bool(results)

    def act(
        self, action: sym.Action, given: Sequence[Value], env: Env, running: Running
    ) -> tuple[Value, list[Env]]:
        """Call an action. Gives its result, and the cases in which it returns."""
        scope = self.scope(env)
        summaries = []
        for arguments in self.each_call([each.type for each in action.given], given):
            key = action, arguments, scope, running
            summaries.append(self.call(key, functools.partial(self._do, *key)))
        return self._after_any(summaries, env)

    def _entering(self, action: sym.Action, given: Sequence[Value], scope: Scope) -> list[Env]:
        checked = self.game.actions[action]
        names = [checked.parameters[each.name] for each in action.given]
        envs = [self.begin(scope, zip(names, given, strict=True))]
        for let in checked.derived:
            assert isinstance(let.value, typed.Expression)
            envs = self.bound(let.symbol, let.value, envs)
        return envs

    def _do(self, action: sym.Action, given: Scope, scope: Scope, running: Running) -> None:
        checked, default = self.game.actions[action], self.constant(0, action.result or NUMBER)
        names = [checked.cause, *checked.parameters.values()]
        envs = self._entering(action, given, scope)
        skipped, envs = self.split(checked.skip, envs) if checked.skip else ([], envs)
        if skipped:
            self.give(RESULT, default)
        if not envs:
            self.mark("skipped", action)
            return
        self.mark("done", action, given)
        envs = self._replacements(action, names, envs, running)
        envs = self._triggers(f"before {action.key}", action, names, envs, running)
        if action.key == "turn":
            envs = [self._delayed(action, env, running) for env in envs]
        result, envs = self._version(action, len(checked.versions) - 1, envs, running)
        if envs:
            self.mark("finished", action)
            ended = {**merged(envs), RESULT: result}
            told = [*names, RESULT] if action.result else names
            for env in self._triggers(f"after {action.key}", action, told, [ended], running):
                self._end(action, env[RESULT], env, running)

    def _end(self, action: sym.Action, result: Value, env: Env, running: Running) -> None:
        self._delayed(action, env, running)
        self.give(_ENDED, frozenset(x for x in self.scoped if x.spec.reset == action.key))
        self.give(RESULT, result)

    def _version(
        self, action: sym.Action, number: int, envs: list[Env], running: Running
    ) -> tuple[Value, list[Env]]:
        checked = self.game.actions[action]
        body = Frame(action, running, event=[checked.cause, *checked.parameters.values()])
        body.proceed = lambda env: self._version(action, number - 1, [env], running)
        if envs:
            self.mark("version", checked.versions[number])
        return self._whole_body(checked.versions[number].statements, envs, body, action)

    def _whole_body(
        self, block: typed.Block, envs: list[Env], body: Frame, action: object
    ) -> tuple[Value, list[Env]]:
        ends = self.block(block, envs, body)
        kind = getattr(action, "result", None) or NUMBER
        result = join(body.result, self.constant(0, kind)) if ends else body.result
        return result, capped(ends + body.exits.get("return", []))

    def _event_in(
        self, action: sym.Action, names: Sequence[Any], env: Env
    ) -> tuple[list[Value], Value]:
        """The event's values, and the seat that does it. Its cause may be any card."""
        who = env[self.game.actions[action].parameters["who"]]
        return [env[x] if x in env else self.top(CARD) for x in names], who

    def _split_by_rule(
        self, rule: typed.Rule, action: sym.Action, names: Sequence[Any], env: Env
    ) -> tuple[list[Env], list[Env]]:
        """The cases in which a rule applies to the event, and those in which it may not."""
        event, who = self._event_in(action, names, env)
        if rule.window:
            name = env[self.game.actions[action].parameters["name"]]
            if rule.window not in name and ... not in name:
                return [], self.on_event(
                    rule, event, who, self.scope(env)
                ) if rule.is_standing else []
        envs = self.on_event(rule, event, who, self.scope(env))
        yes, no = self.applying(rule, envs)
        return yes, envs if rule.once or rule.window else no

    def _triggers(
        self, hook: str, action: sym.Action, names: Sequence[Any], envs: list[Env], running: Running
    ) -> list[Env]:
        rules = self.game.hooks.get(hook, ())
        if not (rules and envs):
            return envs
        env, is_stable = merged(envs), False
        while not is_stable:  # since they may run in any order
            heard = (x for rule in rules for x in self._each_run(rule, action, names, env, running))
            summaries, before = [*heard], without_tests(env)
            if not summaries:
                return envs
            for summary in summaries:
                env = self._after(summary, env)
            is_stable = env == before
        return [env]

    def _each_run(
        self, rule: typed.Rule, action: sym.Action, names: Sequence[Any], env: Env, running: Running
    ) -> list[Summary]:
        yes, _ = self._split_by_rule(rule, action, names, env)
        return [self.run(rule, rule.body, each, running) for each in yes]

    def _replacements(
        self, action: sym.Action, names: Sequence[sym.Local], envs: list[Env], running: Running
    ) -> list[Env]:
        """Returns the cases in which the action may go ahead. Only a standing rule is certain."""
        hook = f"instead of {action.key}"
        standing = sorted(self.listeners(hook, standing=True), key=lambda each: -each.layer)
        for rule in [*self.listeners(hook, standing=False), *standing]:
            if rule in running or rule.syntax.native or not envs:
                continue
            env = merged(envs)
            yes, no = self._split_by_rule(rule, action, names, env)
            inner = running | {rule} if rule.is_standing else running
            result, ends = self._after_any([self.run(rule, rule.body, x, inner) for x in yes], env)
            for end in ends:
                self._end(action, result, end, running)
            if rule.is_standing and yes:
                pairs = [*zip(names, rule.event, strict=True)][1:]
                envs = [{**env, **{name: x[own] for name, own in pairs}} for x in no]
                cards = [merged(yes)[own] for _, own in pairs if own.type is CARD]
                self.mark("replaced", rule, as_cards(join_all(cards)))
        return envs

    def _delayed(self, action: sym.Action, env: Env, running: Running) -> Env:
        """Run the effects that wait for an edge of this action."""
        who = env[self.game.actions[action].parameters["who"]]
        for rule in self.game.hooks.get("delayed", ()):
            moments = self.read((rule, "moments"))
            if action in moments or (action.key == "turn" and not who.isdisjoint(moments)):
                for names in self.holders(rule):
                    start = self.begin(self.scope(env), names.items())
                    env = self._after(self.run(rule, rule.body, start, running), env)
        return env

    def run(self, line: Line, block: typed.Block, env: Env, running: Running) -> Summary:
        """Summarise the statements of a rule, an ability, or an arm that a rule offers."""
        env = without_tests(env)

        def whole() -> None:
            body, action = Frame(line, running), line.symbol
            self.mark("runs", line)
            if isinstance(line, typed.Rule) and line.timing == "instead of":
                assert isinstance(action, sym.Action)
                own = [
                    x
                    for x, p in zip(line.event[1:], action.parameters, strict=True)
                    if not p.derived
                ]
                body.proceed = lambda at: self.act(action, [at[x] for x in own], at, running)
                if not line.is_standing:
                    self.mark("acts", line)
            result, ends = self._whole_body(block, [env], body, action)
            if ends:
                self.give(RESULT, result)

        return self.call((line, id(block), frozenset(env.items()), running), whole)

    # Abilities

    def _clauses(
        self, ability: Any, cards: Value, selectors: Value | None
    ) -> Iterator[tuple[typed.Ability, int]]:
        """Each clause that these cards can have, with the cards that can have it."""
        cards = as_cards(cards)
        faces, lent = self.layout.faces(cards), self.lent()
        for line in self.clauses.get(ability, ()):
            face = self.face_of[line]
            if not ((faces | lent) >> face & 1 and cards):
                continue
            own = card_lines.selectors(line.syntax) if ability else [0]
            if selectors is None or ... in selectors or not selectors.isdisjoint(own):
                yield line, cards if lent >> face & 1 else cards & self.layout.anywhere(1 << face)
            else:
                self.mark("passed over", line)

    def _starts(self, line: typed.Ability, this: int, you: Value, env: Env) -> list[Env]:
        received = {
            x: self.at_any_time(join(self.read(x), self.constant(0, x.type))) for x in line.receives
        }
        names = [(line.this, this), (THIS, this), *received.items()]
        return [self.begin(self.scope(env), [*names, (line.you, one(seat))]) for seat in you]

    def _run_ability(self, node: typed.VerbCall, env: Env, body: Frame) -> list[Env]:
        ability: Any = getattr(node.arguments[0], "symbol", None)
        _, cards, you, selectors, *copier = (self._argument(x, env) for x in node.arguments)
        if node.verb == "commit":  # which settles on a clause, and then `run` does not test it
            self.write((ability, "committed"), selectors)
            self._usable(ability, cards, you, selectors, env)
            return [env]
        selectors = join(selectors, self.read((ability, "committed")))
        clauses = [*self._clauses(ability, cards, selectors)]
        if copier and ability.follows:
            clauses += self._clauses(self.symbols.abilities.get(ability.follows), cards, None)
        summaries = []
        for line, own in clauses:
            starts = self._starts(line, as_cards(copier[0]) if copier else own, you, env)
            yes, _ = self.applying(line, starts)
            is_untested = ability in self._committed or (copier and ability.timed)
            summaries += [
                self.run(line, line.body, x, body.running) for x in (starts if is_untested else yes)
            ]
        for summary in summaries:
            env = self._after(summary, env)
        return [env]

    def _usable(self, ability: Any, cards: Value, you: Value, selectors: Value, env: Env) -> int:
        """The cards with a clause that could be done in full."""
        found = 0
        for line, own in self._clauses(ability, cards, selectors):
            for start in self._starts(line, own, you, env):
                key = "possible", line, frozenset(start.items())
                if self.call(key, functools.partial(self._try_ability, line, start)):
                    found |= own
        return found

    def _try_ability(self, line: typed.Ability, start: Env) -> None:
        envs, _ = self.applying(line, [start])
        if self._possible(line, envs):
            self.give(RESULT, TRUE)
        elif envs:
            self.mark("impossible", line)

    def _possible(self, node: typed.Ability | typed.May, envs: list[Env]) -> bool:
        for step in self._steps(node):
            if isinstance(step, typed.Let):
                assert isinstance(step.value, typed.Expression)
                envs = self.bound(step.symbol, step.value, envs)
            elif isinstance(step, typed.Ask):
                envs = [env for env in envs if self._choices(step, env) or step.each]
            else:
                envs = [env for env in envs if self._has_its_needs(step, env)]
        return bool(envs)

    def _has_its_needs(self, node: typed.ActionCall, env: Env) -> bool:
        action, given = node.symbol, [self.value(each, env) for each in node.arguments]
        calls = self.each_call([each.type for each in action.given], given)
        envs = [x for each in calls for x in self._entering(action, each, self.scope(env))]
        has = bool(self.split(self.game.actions[action].needs, envs)[0])
        if not has:
            self.mark("lacks", action)
        return has

    def call_cases(self, node: typed.Call, env: Env) -> Cases | None:
        if node.symbol not in _ABOUT_ABILITIES:
            return super().call_cases(node, env)
        given = [self.value(each, env) for each in node.arguments]
        ability, card = getattr(node.arguments[0], "symbol", None), node.arguments[1]
        if node.symbol is b.FUNCTIONS["meets_requirements"]:
            card, cards = node.arguments[0], as_cards(given[0])
            with_any = sum({own for _, own in self._clauses(None, cards, None)})
            yes = cards & ~with_any | self._usable(None, cards, given[1], NONE, env)
            yes, no = (cards, cards) if self.lent() else (yes, with_any)
        elif node.symbol is b.FUNCTIONS["has"]:
            clauses = self._clauses(ability, given[1], given[2] if given[2:] else None)
            yes, no = as_cards(join_all(own for _, own in clauses)), as_cards(given[1])
            no &= -1 if given[2:] or self.gains else ~yes
        else:
            selectors = given[2] if given[3:] else NONE
            yes, no = self._usable(ability, given[1], given[-1], selectors, env), as_cards(given[1])
        return [(x, narrowed(env, card, some)) for x, some in ((TRUE, yes), (FALSE, no)) if some]

    def _mentions(self, node: typed.Node) -> set[object]:
        """The symbols that it uses, even through values. `ZONE` stands for a zone with no name."""
        found: set[object] = set()
        waiting: list[typed.Node] = [node]
        for part in (x for root in waiting for x in trees.walk([root])):
            symbol = getattr(part, "symbol", None)
            if getattr(part, "type", None) is ZONE and not isinstance(symbol, sym.Zone):
                found.add(ZONE)
            if symbol not in found:
                found.add(symbol)
                if isinstance(symbol, sym.Value):
                    waiting += [*self.game.values[symbol], *self.game.modifiers(symbol)]
                elif isinstance(part, typed.Name) and part.definition:
                    waiting.append(part.definition)
        return found
