"""Summarises each routine, over and over until nothing changes, and gathers the lines it found."""

from __future__ import annotations

import itertools
import typing
from collections.abc import Iterable, Sequence

from talespin import gc_pause
from talespin.kernel.program import Line, Secrets, Sites
from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import zone_rules
from talespin.language.check.game import TypedGame
from talespin.language.secrets.context import Context, Routine, TooInvolved, plugin_of, plugin_words
from talespin.language.secrets.labels import (
    ASKED_AT_ONCE,
    CLEAN,
    COMBINED_WITH_A_FACE,
    IN_A_TRIGGER,
    PARTS,
    STORED,
    Held,
    Label,
    Sink,
    Summary,
    Taint,
    joined,
)
from talespin.language.secrets.statements import Alternative, RoutineReader

_DEEPEST = 12  # routines that are read within one another; a deeper one waits for the next pass


def find(game: TypedGame) -> Secrets:
    """If the scripts are too involved to follow, anything in them may be a secret."""
    try:
        with gc_pause.paused():
            return _find(game)
    except (TooInvolved, RecursionError):
        kinds = typing.get_args(typed.Statement)
        lines = frozenset(x.position[:2] for kind in kinds for x in game.every(kind))
        sites = Sites(lines, frozenset())
        return Secrets(
            (sites, sites), {}, lines, True, lines, True, True, True, frozenset(plugin_words(game))
        )


def _find(game: TypedGame) -> Secrets:
    analysis = Analysis(game)
    rules = [each for each in game.every(typed.Rule) if each.timing not in ("modify", "forbid")]
    routines: list[Routine] = [*game.actions, *game.every(typed.Ability), *rules]
    while True:
        before = {**analysis.summaries}, {*analysis.reached}
        analysis.visited.clear()
        for routine in [*routines, *before[0]]:
            analysis.summary(routine)
        if before == (analysis.summaries, analysis.reached):
            return analysis.secrets()


class Analysis(Context):
    def __init__(self, game: TypedGame) -> None:
        super().__init__(game)
        self.labels: dict[Routine, list[tuple[Label, bool]]] = {}  # and whether each is announced
        self.visited: set[Routine] = set()  # in this pass
        # What each routine's last reading made use of. It is read again only if that has changed.
        self._summaries_used: dict[Routine, dict[Routine, Summary]] = {}
        self._unreached: dict[Routine, set[Sink]] = {}
        self._always_stale: set[Routine] = set()

    def summary(self, routine: Routine) -> Summary:
        earlier = self.summaries.setdefault(routine, Summary())
        if routine not in self.visited and len(self.reading) < _DEEPEST:
            self.visited.add(routine)
            self.reading.append(routine)
            if self._is_stale(routine):
                self._summaries_used[routine], self._unreached[routine] = {}, set()
                self.summaries[routine] = _widened(earlier, self._read(routine))
            self.reading.pop()
        if self.reading:
            self._summaries_used[self.reading[-1]].setdefault(routine, self.summaries[routine])
        return self.summaries[routine]

    def is_reached(self, sink: Sink) -> bool:
        if sink not in self.reached:
            self._unreached[self.reading[-1]].add(sink)
        return sink in self.reached

    def may_store(self, plugin: str) -> bool:
        self._always_stale.update(self.reading[-1:])  # the answer depends on every action
        return super().may_store(plugin)

    def _is_stale(self, routine: Routine) -> bool:
        if routine not in self._summaries_used or routine in self._always_stale:
            return True
        used = [*self._summaries_used[routine].items()]
        has_changed = any(self.summary(each) != summary for each, summary in used)
        return has_changed or not self.reached.isdisjoint(self._unreached[routine])

    def _read(self, routine: Routine) -> Summary:
        flow = RoutineReader(self, routine.position[:2])
        match routine:
            case sym.Action():
                self._action(flow, self.game.actions[routine])
            case sym.Value():
                self._value(flow, routine)
            case typed.Formula():
                _bind_parameters(flow, routine.parameters)
                _formula(flow, routine)
            case typed.Rule():
                self._rule(flow, routine)
            case typed.Ability():
                ways = [Alternative(routine.body, flow.whole), Alternative(())]
                flow.one_of(routine, ways, _test(flow, routine.condition))
                for local in routine.hands_on:
                    flow.hand_on(local)
        flow.flush_stores()
        labels, result = [*flow.labels.values()], flow.result
        own = [each for each in labels if isinstance(each.origin, str)]
        self.labels[routine] = [(x, x not in flow.secret or x in result.value) for x in own]
        self.reached.update(*(each.sinks for each in own))
        given = {each.origin: each for each in labels if isinstance(each.origin, tuple)}
        return Summary(
            {origin: frozenset(each.sinks) for origin, each in given.items() if each.sinks},
            frozenset(origin for origin, each in given.items() if each in flow.secret),
            frozenset(each.origin for each in result.value if each.origin),
            frozenset(each.origin for each in result.face if each.origin),
            frozenset(sink for each in result.value if each in own for sink in each.sinks),
            flow.stores,
            frozenset(flow.asks),
            flow.fires,
        )

    def _action(self, flow: RoutineReader, action: typed.Action) -> None:
        symbol = action.symbol
        _bind_parameters(flow, [action.parameters[each.name] for each in symbol.given])
        for each in action.derived:
            flow.let(each)
        *flow.earlier, last = action.versions

        def hear(timing: str) -> None:
            for rule in self.rules(timing, symbol):
                event = [CLEAN, *(flow.locals[x] for x in action.parameters.values()), flow.result]
                if self.game.symbols.layer_at(rule.position) == 0:
                    # A feature's rule acts only on a card that is openly linked or discarded.
                    event = [CLEAN] * len(event)
                if self.game.may_wait(rule):  # the event is kept until the trigger resolves
                    flow.sink(joined(event).value, Held(flow.line), IN_A_TRIGGER)
                summary = self.summary(rule)
                if summary.fires or self.game.may_wait(rule):
                    flow.fire()
                result = flow.apply(rule, summary, event)
                if timing == "instead of":
                    flow.give(result)
                if summary.stores and symbol.layer:  # every seat sees the kernel's own actions
                    flow.store(CLEAN)
                for flow.line in summary.asks:
                    flow.pause(asks=True)
                    flow.sink(flow.result.value, Held(flow.line))

        def act(statements: typed.Block) -> None:
            hear("instead of")
            hear("before")
            flow.whole(statements)
            hear("after")

        def skip(_: typed.Block) -> None:
            if not action.skip or self.game.symbols.is_core(symbol):  # which skip only `none`
                flow.secret = set()

        flow.one_of(
            action,
            [Alternative(last.statements, act), Alternative((), skip)],
            _test(flow, action.skip),
        )

    def _value(self, flow: RoutineReader, value: sym.Value) -> None:
        last = self.game.values[value][-1]
        given = _bind_parameters(flow, last.parameters)
        _formula(flow, last)
        for rule in self.game.modifiers(value):
            flow.give(flow.apply(rule, self.summary(rule), [flow.result, *given]))

    def _rule(self, flow: RoutineReader, rule: typed.Rule) -> None:
        event = _bind_parameters(flow, rule.event)
        if plugin := plugin_of(rule):
            told = joined(event)
            if rule.formula:
                flow.give(Taint(told.value | told.face | {flow.label(rule, "face")}))
                return
            flow.give(Taint(frozenset([flow.label(rule, "draw")])))  # if it replaces the action
            if self.may_store(plugin):
                flow.store(told)
            return
        applies = _test(flow, rule.condition)
        if rule.in_zones:
            applies = joined([applies, self._being_in_force(flow, rule)])
        if rule.formula:
            flow.give(applies)
            _formula(flow, rule.formula)
            return

        def act(body: typed.Block) -> None:
            if rule.once:
                flow.store(CLEAN)
            if self.game.may_wait(rule):  # so is the fact that it fired
                flow.fire()
            flow.whole(body)

        flow.one_of(rule, [Alternative(rule.body, act), Alternative(())], applies)

    def _being_in_force(self, flow: RoutineReader, rule: typed.Rule) -> Taint:
        """What a rule does without showing its unseen card depends on that card's face."""
        is_silent = rule.formula or any(map(zone_rules.sets_a_secret, trees.walk(rule.body)))
        closed = {*self.game.symbols.zones} - self.open_zones
        if not (is_silent and zone_rules.unseen_zones(rule, closed)):
            return CLEAN
        if rule.formula and (subject := zone_rules.subject(rule)):
            return Taint(flow.locals[subject].face)
        label = flow.label((rule, "in force"), "face")
        label.has_own_line = False
        return Taint(frozenset([label]))

    def _sites(self, draws: Sequence[Label]) -> Sites:
        arms = {(line, arm) for each in draws for line in each.lines for arm in each.arms}
        announced = self.choices - arms
        # An `ask` of the kernel's may be inlined, and then waits at the line of some caller.
        calls = (x for x in self.game.every(typed.ActionCall) if x.symbol.layer == 0)
        callers = {call.position[:2] for call in calls} - {line for line, _ in self.choices}
        inlined = [arm for line, arm in announced if line[0] is self.kernel]
        announced.update(itertools.product(callers, inlined))
        return Sites(_lines(x.lines for x in draws if not x.arms), frozenset(announced))

    def secrets(self) -> Secrets:
        found = [pair for labels in self.labels.values() for pair in labels]
        kept = [label for label, _ in found if label.held_at or STORED in label.sinks]
        with_faces = [x for x in kept if x.is_face or COMBINED_WITH_A_FACE in x.sinks]
        stored = [x for x in kept if STORED in x.sinks and x.origin != "variable"]
        # A number that is neither stored nor announced may still be what hides another secret.
        draws = [(x, is_told or x.is_card) for x, is_told in found if x.origin == "draw"]
        always = [x for x, is_told in draws if STORED in x.sinks or not is_told]
        while_held = [x for x, _ in draws if x.held_at or ASKED_AT_ONCE in x.sinks]
        return Secrets(
            hidden=(self._sites(always), self._sites(always + while_held)),
            held=_by_first(pair for x in kept if x.origin != "variable" for pair in x.held_at),
            held_with_faces=frozenset(line for x in with_faces for line, _ in x.held_at)
            | _lines(x.lines for x, _ in found if x.is_face and ASKED_AT_ONCE in x.sinks),
            held_by_triggers=any(IN_A_TRIGGER in x.sinks for x in kept),
            lasting=_lines(x.lines for x in stored),
            lasts_with_faces=any(x in with_faces for x in stored)
            or any(x.origin == "variable" and COMBINED_WITH_A_FACE in x.sinks for x, _ in found),
            replays_from_start=not all(x.has_own_line for x in stored),
            has_plugins=bool(self.plugin_words),
            storing_plugins=frozenset(filter(self.may_store, self.plugin_words)),
        )


def _bind_parameters(flow: RoutineReader, parameters: Sequence[sym.Local]) -> list[Taint]:
    for index, local in enumerate(parameters):
        value, face = (frozenset([flow.label((index, x), (index, x))]) for x in PARTS)
        flow.locals[local] = Taint(
            value, face if CARD in (local.type, local.type.element) else frozenset()
        )
    return [flow.locals[local] for local in parameters]


def _test(flow: RoutineReader, condition: typed.Expression | None) -> Taint:
    """A condition in a head, which may have no line of its own at run time."""
    flow.has_own_line = False
    taint = flow.read(condition)
    flow.has_own_line = True
    return taint


def _formula(flow: RoutineReader, formula: typed.Formula) -> None:
    if formula.result is None:  # it is a plugin's, which may read anything
        given = joined(flow.locals[each] for each in formula.parameters)
        flow.give(Taint(given.value | {flow.label(formula, "face")}, given.face))
    flow.block(formula.lets)
    flow.give(flow.read(formula.result))


def _widened(old: Summary, new: Summary) -> Summary:
    """A summary only ever grows, so the passes must end."""
    nothing = frozenset[Sink]()
    return Summary(
        {
            key: old.sinks.get(key, nothing) | new.sinks.get(key, nothing)
            for key in {**old.sinks, **new.sinks}
        },
        old.unannounced | new.unannounced,
        old.value | new.value,
        old.face | new.face,
        old.result_sinks | new.result_sinks,
        old.stores or new.stores,
        old.asks | new.asks,
        old.fires or new.fires,
    )


def _by_first(pairs: Iterable[tuple[Line, Line]]) -> dict[Line, set[Line]]:
    found: dict[Line, set[Line]] = {}
    for first, second in pairs:
        found.setdefault(first, set()).add(second)
    return found


def _lines(sets: Iterable[set[Line]]) -> frozenset[Line]:
    return frozenset(itertools.chain.from_iterable(sets))
