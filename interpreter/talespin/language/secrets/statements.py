"""Follows secrets through the statements of one routine."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from talespin.kernel.program import Line
from talespin.kernel.types import CARD, CARDS
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.secrets.announcements import is_kernel
from talespin.language.secrets.context import Context, plugin_of
from talespin.language.secrets.expressions import ExpressionReader, face_up_if
from talespin.language.secrets.labels import (
    ASKED_AT_ONCE,
    CLEAN,
    IN_A_TRIGGER,
    NAMED,
    PARTS,
    STORED,
    CardIn,
    Held,
    Label,
    Part,
    Taint,
    joined,
)

_WHEREABOUTS = (builtins.IN, builtins.NOT_IN, *map(builtins.MEMBERS[CARD].get, ("zone", "faceup")))


class Alternative(NamedTuple):
    """One branch, and how to follow its block if not in the usual way."""

    block: typed.Block
    follow: Callable[[typed.Block], object] | None = None
    arm: str = ""  # the label of the choice that leads to it
    origin: sym.Zone | None = None  # of the card that it openly uses
    opening: object = None  # stands for the line with which it opens; only such ways look alike


class RoutineReader(ExpressionReader):
    def __init__(self, context: Context, line: Line) -> None:
        super().__init__(context, line)
        self.branches: list[Label] = []  # that decided, unannounced, that this point is reached
        self.leaving: set[Label] = set()  # what was secret at each jump out of the current block
        self.result, self.stores, self.asks = CLEAN, False, set[Line]()
        self.earlier: Sequence[typed.Body] = ()  # the versions of an action that `proceed` runs
        self.loops, self.fires = 0, False
        self.stored: list[tuple[Iterable[Label], tuple[object, ...]]] = []  # since the last pause

    def block(self, statements: typed.Block) -> None:
        for statement in statements:
            self.line = statement.position[:2]
            self._statement(statement)
        self.flush_stores()

    def whole(self, statements: typed.Block) -> None:
        """Follow a block at whose end its `return`, `break` or `continue` arrives."""
        outer, self.leaving = self.leaving, set()
        self.block(statements)
        self.secret |= self.leaving
        self.leaving = outer

    def _statement(self, node: typed.Statement) -> None:
        match node:
            case typed.ActionCall() | typed.VerbCall():
                self._value(node)
            case typed.Let():
                self.let(node)
            case typed.Set():
                self._set(node)
            case typed.If():
                self._if(node)
            case typed.For():
                self._for(node)
            case typed.Repeat(_, times, body):
                rounds = self.read(times)
                self._loop(node, body, lambda: rounds)
            case typed.While(_, test, body):
                self._loop(node, body, lambda: self.read(test))
            case typed.Ask():
                for _ in range(2 if node.modes else 1):  # a later arm sees what an earlier one did
                    self.line = node.position[:2]
                    self._ask(node)
            case typed.May(_, _, body, otherwise):
                self.pause(asks=True)
                self.one_of(
                    node,
                    [Alternative(body, arm="yes"), Alternative(otherwise, arm="no")],
                    CLEAN,
                    is_choice=True,
                )
            case typed.Limited(_, _, body):
                self.store(CLEAN)
                self.one_of(node, [Alternative(body), Alternative(())], CLEAN)
            case typed.Lasting(_, moment, rules, you):
                about = [getattr(moment, part, None) for part in ("seat", "card")]
                self.store(joined(map(self.read, [you, *about])))
                for local in (each for rule in rules for each in rule.captured):
                    self.hand_on(local)
            case _:
                assert_never(node)

    # ---- Where secrets go

    def pause(self, asks: bool = False) -> None:
        """Any call may pause, since a rule may ask something in the middle of it."""
        self.asks.update([self.line] * asks)
        self.flush_stores()
        self.sink(self.branches, Held(self.line))
        for label in (each for taint in self.locals.values() for each in taint.value):
            if held := self.origins([label]):
                label.pauses.append((self.line, held))

    def fire(self) -> None:
        """A trigger that is left waiting shows that this point was reached."""
        self.fires = True
        self.sink(self.branches, Held(self.line), IN_A_TRIGGER)

    def store(self, taint: Taint, *holders: object) -> None:
        self.stores = True
        self.stored.append(([*taint.value, *self.branches], holders))

    def flush_stores(self) -> None:
        """What was stored is a secret unless it has been announced by now."""
        for labels, holders in self.stored:
            self.sink(labels, STORED, *holders)
        self.stored.clear()

    def hand_on(self, local: sym.Local) -> None:
        """Note that an effect captures a local. Its face counts too, as that outlasts a move."""
        taint = self._local(local)
        self.stored.append((taint.value | taint.face, (local,)))
        self.sink(taint.face, CardIn(local))

    def let(self, node: typed.Let) -> None:
        value, local = node.value, node.symbol
        taint = self.read(value) if isinstance(value, typed.Expression) else self._value(value)
        self.bind(local, taint)
        is_alias = not isinstance(value, typed.Expression) or isinstance(value, typed.Name)
        if is_alias and len(taint.value) == 1 and local not in self.context.assigned:
            self.locals[local] = self.locals[local]._replace(value=taint.value)

    def _set(self, node: typed.Set) -> None:
        if node.result:
            self.let(node.result)
        target, taint = typed.written(node.target), self.read(node.value)
        if isinstance(target, typed.Name):
            self.bind(target.symbol, taint._replace(value=taint.value | {*self.branches}))
        elif isinstance(target, typed.Call):
            variable, owner = target.symbol, joined(map(self.read, target.arguments))
            self.sink(taint.face, CardIn(variable))
            if isinstance(variable, sym.Variable) and variable.is_secret:
                self.store(joined([taint, owner]), variable)
            elif self._shows(node, variable):
                self.name(node.value, taint)
            else:
                self.passing[variable] = joined([taint, self.passing.get(variable, CLEAN)])

    def _shows(self, node: typed.Set, variable: object) -> bool:
        """Whether a public variable keeps the value: not clamped, and not soon overwritten."""
        if isinstance(variable, sym.Variable) and (bounds := variable.spec.bounds):
            match node.result and node.result.value:
                case typed.ActionCall(_, action, [typed.Constant(_, _, sides), *_]):
                    if not (is_kernel(action, "roll") and bounds[0] <= 1 and sides <= bounds[1]):
                        return False
                case _:
                    return False
        return node not in self.context.overwritten

    # ---- Branches

    def one_of(
        self, key: object, ways: Sequence[Alternative], cause: Taint, is_choice: bool = False
    ) -> None:
        """Follow each way. Which of those that look alike was taken is itself a secret."""
        announcements, alike = self.context.announcements, set[int]()
        if is_choice or self.origins(cause.value):
            for opening in {way.opening for way in ways}:
                group = [n for n, way in enumerate(ways) if way.opening == opening]
                blocks, origins = [ways[n].block for n in group], [ways[n].origin for n in group]
                alike |= {group[n] for n in announcements.look_alike(blocks, origins)}
        label = self.label(key, "draw" if is_choice else None, cause.value) if alike else None
        if is_choice:
            self.context.choices.update((self.line, way.arm) for way in ways)
        if label:
            label.arms.update(ways[number].arm for number in alike)
        self.note_combination([*cause.value, *self.branches, *filter(None, [label])])
        self.flush_stores()
        before, after, outer = self.secret, set[Label](), self.branches
        still_open: list[Label] = []
        for number, (block, follow, *_) in enumerate(ways):
            self.secret, self.branches = {*before}, [*outer]
            own = [label] if label and number in alike else []
            self.branches += own
            (follow or self.block)(block)
            after |= self.secret
            if own and not announcements.interrupts(block):  # or what follows may look like it
                self.branches.remove(*own)
            still_open += self.branches
        self.secret, self.branches = after, [*dict.fromkeys([*outer, *still_open])]

    def _if(self, node: typed.If) -> None:
        def then(body: typed.Block) -> None:
            for card in face_up_if(node.condition):
                self.announce(card, "face")
            self.block(body)
            shown.update(label for label in tested if label not in self.secret)

        tested, shown = self._placed_by(node), set[Label]()
        self.one_of(
            node,
            [Alternative(node.body, then), Alternative(node.otherwise)],
            self.read(node.condition),
        )
        self.secret -= shown

    def _placed_by(self, node: typed.If) -> frozenset[Label]:
        """A script that moves a card unless it is already somewhere is taken to know that place."""
        moves = [
            x for x in node.body if isinstance(x, typed.ActionCall) and is_kernel(x.symbol, "move")
        ]
        if node.otherwise or len(moves) < len(node.body):
            return frozenset()
        calls = (x for x in trees.walk([node.condition]) if isinstance(x, typed.Call))
        cards = [self.local_of(x.arguments[0]) for x in calls if x.symbol in _WHEREABOUTS]
        value, face = joined(self.locals[x] for x in cards if x and x in self.locals)
        return value | face

    def _for(self, node: typed.For) -> None:
        """A loop that announces each item of a selection announces the selection."""
        items, untold = self.read(node.source), set[Part]()

        def end_round() -> None:
            item = self.locals[node.symbol]
            untold.update(x for x in PARTS if not self.secret.isdisjoint(item.part(x)))

        self._loop(node, node.body, lambda: self.bind(node.symbol, items), end_round)
        is_selection = self.local_of(node.source) in self.context.selections
        if is_selection and not self.context.announcements.interrupts(node.body):
            for part in set(PARTS) - untold:
                self.announce(node.source, part)

    def _loop(
        self,
        node: typed.Node,
        body: typed.Block,
        begin_round: Callable[[], Taint],
        end_round: Callable[[], None] = lambda: None,
    ) -> None:
        """Follow the body twice, so that it sees what an earlier round left.

        A deeply nested loop is followed once, since the loops outside it repeat it anyway.
        """

        def follow(_: typed.Block) -> None:
            self.whole(body)
            end_round()

        self.loops += 1
        for _ in range(2 if self.loops < 3 else 1):
            self.line = node.position[:2]
            # What a round says does not tell how many are still to come.
            self.one_of(node, [Alternative((), follow), Alternative(())], begin_round())
        self.loops -= 1

    def _ask(self, node: typed.Ask) -> None:
        line, seat = self.line, self.read(node.seat)
        if node.each:
            self.bind(node.each, seat)
            if node.contest and node.contest.supporters:  # every vote is announced
                self.bind(node.contest.supporters, CLEAN)
        elif not node.is_secret:
            self.announce(node.seat, "value")
        arms = [*node.arms, *self._offered(node, seat)]
        causes = [self._available(arm) for arm in arms]
        self.line, cause = line, joined(causes)
        self.pause(asks=True)
        if node.modes:  # its frame keeps the arms that have been taken
            self.sink([self.label((node, "taken"), "draw", cause.value)], Held(line))
            self.secret.remove(self.labels[node, "taken"])
        if node.each:  # its answers are in its frame, where `resample` finds them
            answers = self.label((node, "answers"), "draw", cause.value)
            answers.arms.update(["pass"], (arm.label for arm in arms))
            self.sink([answers], ASKED_AT_ONCE)
            self.secret.remove(answers)

        def take(arm: typed.Arm, items: Taint, body: typed.Block) -> None:
            self.line = line
            if arm.chosen:
                self.bind(arm.chosen, items)
                drawn = self.label(arm, "draw", items.value)
                drawn.arms, drawn.is_card = {arm.label}, arm.chosen.type in (CARD, CARDS)
                drawn.pauses.clear()  # they were those of an earlier round's choice
                self.locals[arm.chosen] = self.locals[arm.chosen]._replace(value=frozenset([drawn]))
                if node.contest:  # every answer is announced
                    self.name(typed.Name(None, arm.chosen.type, arm.chosen), items)
            (self.block if arm in node.arms else self.whole)(body)

        origin, openings = self.context.announcements.origin, self.context.announcers
        ways = [
            Alternative(x.body, functools.partial(take, x, y), x.label, origin(x), openings.get(x))
            for x, y in zip(arms, causes, strict=True)
        ]
        # Unless it is a pass or a secret, every seat sees whether there was a question at all.
        is_unseen = node.is_optional or node.is_secret or node.modes
        rest = Alternative(node.otherwise, arm="pass")
        if is_unseen:
            self.one_of(node, [*ways, rest], cause, is_choice=True)
        else:
            asked = Alternative((), lambda _: self.one_of(node, ways, cause, is_choice=True))
            self.one_of(node, [asked, rest], CLEAN)

    def _offered(self, node: typed.Ask, seat: Taint) -> Iterator[typed.Arm]:
        if action := node.takes_offers:
            event = map(self._local, self.context.game.actions[action].parameters.values())
            given = [seat, CLEAN, *event]
            for rule in self.context.rules("offer in", action):
                self.locals.update(zip(rule.event, given, strict=True))
                yield from rule.arms
                if plugin := plugin_of(rule):
                    drawn = self.label((node, rule), "draw")
                    drawn.arms.add("")  # its labels are not known, so none of them is announced
                    drawn.sinks.update([STORED] * self.context.may_store(plugin))

    def _available(self, arm: typed.Arm) -> Taint:
        self.line = arm.position[:2]
        items = self.read(arm.source)
        if arm.item:
            self.bind(arm.item, items)
        if arm.amount and arm.amount.candidate:
            self.bind(arm.amount.candidate, items)
        bounds = [arm.amount.least, arm.amount.most, arm.amount.test] if arm.amount else []
        return joined([items, *map(self.read, [arm.condition, *bounds])])

    # ---- Calls

    def _value(self, node: typed.ActionCall | typed.VerbCall) -> Taint:
        return self._action(node) if isinstance(node, typed.ActionCall) else self._verb(node)

    def _action(self, node: typed.ActionCall) -> Taint:
        action, arguments = node.symbol, node.arguments
        if is_kernel(action, "reveal") or (
            is_kernel(action, "move", "flip") and self.context.turns_face_up(node)
        ):
            self.announce(arguments[0], "face")
        summary = self.context.summary(action)
        taints = [*map(self.read, arguments)]
        result = self.apply(node, summary, taints)
        for index, (argument, taint) in enumerate(zip(arguments, taints, strict=True)):
            if (index, "face") not in summary.unannounced:
                self.announce(argument, "face")
            if (index, "value") not in summary.unannounced:
                is_named = NAMED in summary.sinks.get((index, "value"), ())
                self.name(argument, taint if is_named else CLEAN)
        if summary.stores:
            self.store(CLEAN)
        if summary.fires:
            self.fire()
        self.pause(bool(summary.asks))
        if self.context.may_mix(node):  # a card that it had in view may now be anywhere
            for local in [each for each in self.locals if each.type in (CARD, CARDS)]:
                if is_kernel(action, "move") and local is self.local_of(arguments[0]):
                    continue
                lost = self.label((node, local), "face")
                lost.is_lost = True
                self.locals[local] = joined([self.locals[local], Taint(face=frozenset([lost]))])
        return result

    def _verb(self, node: typed.VerbCall) -> Taint:
        given = [each for each in node.arguments if not isinstance(each, typed.Message)]
        taint = joined(map(self.read, given))
        match node.verb:
            case "say":
                self._say(node.arguments[0], is_to_all=not given)
            case "random":
                drawn = self.label(node, "draw", taint.value)
                drawn.is_card = node.type is CARD
                return taint._replace(value=frozenset([drawn]))
            case "kernel":
                return self._kernel(node, given[1:], taint)
            case "run":
                self._run(given, taint)
            case "proceed" if self.earlier:
                versions, self.earlier = self.earlier, self.earlier[:-1]
                self.whole(versions[-1].statements)
                self.earlier = versions
                return self.result
            case "proceed":
                self.pause()
                return self._result_of_replaced(node)
            case "return" | "break" | "continue" | "fail":
                if node.verb == "return" and given:
                    self.give(taint)
                self.flush_stores()
                self.leaving |= self.secret
                self.secret = set()
        return CLEAN

    def _result_of_replaced(self, node: typed.VerbCall) -> Taint:
        rule = self.context.reading[-1]
        if not (isinstance(rule, typed.Rule) and isinstance(rule.symbol, sym.Action)):
            return CLEAN
        pairs = zip(rule.event[1:], rule.symbol.parameters, strict=False)
        given = [self.locals[local] for local, each in pairs if not each.derived]
        return self.apply(node, self.context.summary(rule.symbol)._replace(sinks={}), given)

    def give(self, taint: Taint) -> None:
        """Add to the routine's result."""
        value, face = self.origins([*taint.value, *self.branches]), self.origins(taint.face)
        self.result = joined([self.result, Taint(frozenset(value), frozenset(face))])

    def _say(self, message: typed.Node, is_to_all: bool) -> None:
        for gap in trees.children(message):
            assert isinstance(gap, typed.Gap)
            value, taint = gap.value, self.read(gap.value)
            if getattr(value, "symbol", None) is builtins.MEMBERS[CARD]["name"] and is_to_all:
                assert isinstance(value, typed.Call)
                self.announce(value.arguments[0], "face")
            elif is_to_all:
                self.name(value, taint)

    def _kernel(
        self, node: typed.VerbCall, given: Sequence[typed.Expression], taint: Taint
    ) -> Taint:
        name = getattr(node.arguments[0], "symbol", "")
        if name == "run_trigger":
            self.pause(asks=True)
        if name == "roll":
            return Taint(frozenset([self.label(node, "draw", taint.value)]))
        if name != "show" or not self.origins(taint.face):
            for each in given[:2]:  # not a move's place, which may be past the end
                self.announce(each, "value")
        return taint if name == "create" else CLEAN

    def _run(self, given: Sequence[typed.Expression], taint: Taint) -> None:
        ability = getattr(given[0], "symbol", None)
        stores = bool(self.origins([*taint.value, *taint.face, *self.branches]))
        self.sink(taint.value | taint.face, Held(self.line))
        if stores and self.context.ability_stores(ability):
            self.store(Taint(taint.value | taint.face))
        self.pause(asks=True)
