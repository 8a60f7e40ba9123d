"""Lowers `ask` and `may`: gathering the arms' choices, pausing, and running the one chosen."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel import decisions
from talespin.kernel.types import CARD, SEAT
from talespin.language import arms, ir, templates
from talespin.language.check import expressions, statements, traits
from talespin.language.check.scope import Feasibility, Scope
from talespin.language.provenance import is_from_one_zone
from talespin.language.syntax import nodes

_DECLINED = -1
_LONGEST_CHAIN = 12
_DEEPEST_CHAIN = 8  # levels of nesting
_CHOSEN = ir.op("s.answer[1]")


def lower_ask(scope: Scope, node: nodes.Ask, test: Feasibility | None) -> list[ir.Stmt]:
    """The form that it takes depends on the `offer` rules, so it waits until all are known."""
    ask, gap = _Ask(scope, node, test), ir.Gap()
    scope.unit.late.append(lambda: gap.body.extend(ask.statements()))
    return [*ask.opening, gap]


class _Ask:
    def __init__(self, scope: Scope, node: nodes.Ask, test: Feasibility | None) -> None:
        unit, context, at = scope.unit, scope.context, node.position
        self.unit, self.at, self.answers, self.how = unit, at, unit.local(), unit.local()
        manner = dict(traits.read(node.traits, ["secretly", "optionally"], "an ask", unit.report))
        self.action, context.takes_offers = context.takes_offers, None
        if self.action:
            unit.asking.add(self.action)
        elif not node.arms:
            scope.error(at, "this `ask` has no choices; end the line with `:` and list them")

        mark = len(context.reads)
        who = expressions.expect(scope, node.seat, SEAT, "who is asked")
        seat = self.seat = who if isinstance(who, ir.Local) else unit.local()
        self.opening = [] if seat is who else [ir.Assign(at, seat, who)]
        self.arms = [arms.choices(scope, arm, seat) for arm in node.arms]
        must_choose = self.arms and not node.otherwise and "optionally" not in manner
        if test and must_choose and test.foresees(context.reads[mark:]):
            any_choice = ir.op("any(_0)", ir.bundle(*(arm.available for arm in self.arms)))
            gathering = [step for arm in self.arms for step in arm.gather]
            test.require(at, any_choice, [*self.opening, *gathering])
        self.decline = arms.bare(scope, at, "pass", seat) if "optionally" in manner else None
        self.question = _question(scope, node, seat, secret="secretly" in manner)

        self.item, self.searches = self.lower_searches(scope)
        unit.descend(at)  # an arm is a level of its own
        self.bodies = [_arm_body(scope, arm, self.item, test is not None) for arm in self.arms]
        self.otherwise = statements.lower(scope, node.otherwise)
        unit.depth -= 1
        self.longest_chain = _LONGEST_CHAIN if unit.depth < _DEEPEST_CHAIN else 1

    def lower_searches(self, scope: Scope) -> tuple[ir.Expr, list[ir.Stmt]]:
        """The object chosen, and the shuffles that follow. They may lead to other questions."""
        if not any(arm.searched for arm in self.arms):
            return _CHOSEN, []
        item = self.unit.local()
        steps: list[ir.Stmt] = [ir.Assign(self.at, item, _CHOSEN)]
        for number, arm in enumerate(self.arms):
            found = ir.op("[_2] if _0 == _1 else []", self.how, ir.Const(number), item)
            steps += arms.shuffle_if_searched(scope, arm, self.seat, found)
        return item, steps

    def statements(self) -> list[ir.Stmt]:
        at, seat, answers, how, offers = self.at, self.seat, self.answers, self.how, self.offers()
        is_alone = [arm.element for arm in self.arms] == [CARD] and not (offers or self.decline)
        if is_alone and is_from_one_zone(self.unit, self.arms[0].source):
            searches = self.searches and [ir.Assign(at, how, ir.Const(0)), *self.searches]
            then = [*searches, *self.bodies[0]]
            return self.arms[0].ask_alone(at, seat, self.question, then, self.otherwise)

        steps: list[ir.Stmt] = [ir.Assign(at, answers, ir.op("{}"))]
        for number, arm in enumerate(self.arms):
            steps += arm.add_to(answers, ir.Const(number), seat)
        decide = self.decline.add_to(answers, ir.Const(_DECLINED), seat) if self.decline else []
        decide += [*_decide(at, seat, answers, self.question, how), *self.searches]
        steps += [*offers, ir.If(at, answers, decide, [ir.Assign(at, how, ir.Const(_DECLINED))])]
        run = [ir.Invoke(at, decisions.run_offered, [how, self.item])] if offers else []
        rest = [_when(at, how, _DECLINED, self.otherwise, run)] if self.otherwise or run else []
        return steps + self.dispatch(rest)

    def offers(self) -> list[ir.Stmt]:
        if self.action is None:
            return []
        at, seat, key = self.at, self.seat, f"offer in {self.action.key}"
        hook, callee = self.unit.hooks[key], self.unit.callee(self.action)
        event = [self.answers, seat, callee.cause, *callee.locals.values()]
        do = functools.partial(ir.Do, at)
        steps: list[ir.Stmt] = [
            do(ir.call(rule.run, ir.NONE, seat, ir.EMPTY, *event)) for _, rule in hook.standing
        ]
        if hook.dynamic:
            steps.append(ir.each_listener(at, key, self.unit.local(), event, do))
        return steps

    def dispatch(self, rest: list[ir.Stmt]) -> list[ir.Stmt]:
        """A chain of tests nests one deeper for each arm, so a long one is cut into several."""
        at, how, bodies = self.at, self.how, list(enumerate(self.bodies))
        if len(bodies) > self.longest_chain:
            is_arm = ir.op("_0 in _1", how, ir.Const(list(range(len(bodies)))))
            return [ir.If(at, is_arm, [_when(at, how, *each, []) for each in bodies], rest)]
        for number, body in reversed(bodies):
            rest = [_when(at, how, number, body, rest)]
        return rest


def _when(
    at: Position, how: ir.Expr, number: int, then: Sequence[ir.Stmt], rest: Sequence[ir.Stmt]
) -> ir.Stmt:
    return ir.If(at, ir.op("_0 == _1", how, ir.Const(number)), then, rest)


def _question(
    scope: Scope, node: nodes.Ask | nodes.May, seat: ir.Expr, secret: bool
) -> list[ir.Expr]:
    """The prompt, whether it is secret, and the card that causes it."""
    prompt: ir.Expr = ir.Const("")
    if node.prompt:
        worded = templates.worded(scope, node.prompt, seat)
        prompt = ir.op("_1 if _0 else _2", ir.NARRATING, worded, prompt)
    return [prompt, ir.Const(secret), scope.context.cause]


def _decide(
    at: Position, seat: ir.Expr, answers: ir.Expr, question: Sequence[ir.Expr], how: ir.Local
) -> list[ir.Stmt]:
    ask = ir.Invoke(at, decisions.ask, [seat, answers, *question])
    return [ask, ir.Assign(at, how, ir.op("s.answer[0]"))]


def _arm_body(scope: Scope, offered: arms.Choices, item: ir.Expr, outermost: bool) -> list[ir.Stmt]:
    arm, inner, chosen = offered.arm, scope.child(), scope.context.chosen
    if arm.variable is None or offered.element is None:
        return statements.lower(inner, arm.body)
    name = arm.variable.text
    binding = inner.bind(arm.variable, offered.element)
    if chosen is not None and outermost:
        if name not in chosen or chosen[name].type != binding.type:
            chosen[name] = binding
        binding = inner.names[name] = chosen[name]
    return [ir.Assign(arm.position, binding.code, item), *statements.lower(inner, arm.body)]


def lower_may(scope: Scope, node: nodes.May) -> list[ir.Stmt]:
    unit, position = scope.unit, node.position
    test, chosen, scope.context.chosen = Feasibility(unit, position), scope.context.chosen, None
    body = statements.lower(scope, node.body, test)
    scope.context.chosen = chosen

    answers, how = unit.local(), unit.local()
    offer: list[ir.Stmt] = [ir.Assign(position, answers, ir.op("{}"))]
    for number, label in enumerate(("yes", "no")):
        arm = arms.bare(scope, position, label, scope.you)
        offer += arm.add_to(answers, ir.Const(number), scope.you)
    question = _question(scope, node, scope.you, secret=False)
    offer.append(ir.If(position, answers, _decide(position, scope.you, answers, question, how)))
    return [
        *test.steps,
        ir.Assign(position, how, ir.Const(_DECLINED)),
        ir.If(position, test.verdict, offer),
        _when(position, how, 0, body, statements.lower(scope, node.otherwise)),
    ]
