"""Lowers `ask`, `may`, and the arms that `offer` adds to an ask."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talespin.errors import Position
from talespin.kernel import decisions, zones
from talespin.kernel.types import CARD, NUMBER, SEAT, UNKNOWN, ZONE, Type
from talespin.language import expressions, ir, nodes, statements, templates, traits
from talespin.language import symbols as sym
from talespin.language.provenance import is_from_one_zone
from talespin.language.scope import Feasibility, Scope, Typed
from talespin.language.unit import Unit

_DECLINED = -1
_LONGEST_CHAIN = 12
_DEEPEST_CHAIN = 8  # levels of nesting


class Choices(NamedTuple):
    """What one arm offers. After `gather`, `available` is its items, or whether it is on offer."""

    arm: nodes.Arm
    gather: list[ir.Stmt]
    available: ir.Local
    element: Type | None
    searched: bool
    spelling: decisions.Arm
    source: ir.Expr  # what `gather` starts from

    def add_to(self, answers: ir.Expr, how: ir.Expr, seat: ir.Expr) -> list[ir.Stmt]:
        position, arm = self.arm.position, self.spelling
        if self.element is None:
            add = ir.call(
                decisions.offer, answers, ir.Const(arm.bare), ir.bundle(how, ir.NONE, ir.NONE)
            )
        elif self.element == CARD:
            add = ir.call(decisions.offer_cards, answers, ir.Const(arm), how, self.available, seat)
        else:
            kind = ir.Const(self.element)
            add = ir.call(decisions.offer_items, answers, ir.Const(arm), how, self.available, kind)
        return self._if_available(seat, [ir.Do(position, add)])

    def ask_alone(
        self,
        at: Position,
        seat: ir.Expr,
        question: Sequence[ir.Expr],
        then: Sequence[ir.Stmt],
        otherwise: Sequence[ir.Stmt],
    ) -> list[ir.Stmt]:
        """Ask for one of this arm's cards, where there is no other choice."""
        is_the_zone = isinstance(self.source, ir.Op) and self.source.template == "s.zones[_0]"
        cards = ir.op("_0[:]", self.available) if is_the_zone else self.available  # to be kept
        arguments = [seat, ir.Const(self.spelling), cards, *question]
        ask = ir.Invoke(at, decisions.ask_for_card, arguments)
        return self._if_available(seat, [ask, *then], otherwise)

    def _if_available(
        self, seat: ir.Expr, steps: list[ir.Stmt], otherwise: Sequence[ir.Stmt] = ()
    ) -> list[ir.Stmt]:
        position = self.arm.position
        if self.searched:
            show = ir.call(zones.show, self.available, ir.Items([seat]))
            steps = [ir.Do(position, show), *steps]
        return [*self.gather, ir.If(position, self.available, steps, otherwise)]


def choices(scope: Scope, arm: nodes.Arm, seat: ir.Expr) -> Choices:
    unit, position = scope.unit, arm.position
    unit.symbols.labels.add(arm.label.text)
    available, element = unit.local(), None
    if arm.variable is None or arm.source is None:
        code = expressions.condition(scope, arm.condition) if arm.condition else ir.TRUE
    else:
        items = expressions.walk(scope, arm.source, "what an arm chooses from", arm.variable.text)
        code, element = expressions.peek(items.source), items.element
        if arm.condition:
            mark = len(scope.context.reads)
            keep = expressions.condition(items.scope, arm.condition)
            per_item = any(read.code is items.item for read in scope.context.reads[mark:])
            code = items.each(items.item, keep) if per_item else ir.op("_0 and _1", keep, code)
    gap = ir.Gap()
    unit.late.append(lambda: gap.body.extend(_drop_forbidden(unit, arm, available, element, seat)))
    searched = element == CARD and _picks_by_face(scope, arm)
    gather = [ir.Assign(position, available, code), gap]
    spelling = unit.spellings.setdefault(arm.label.text, decisions.Arm(arm.label.text))
    return Choices(arm, gather, available, element, searched, spelling, code)


def _picks_by_face(scope: Scope, arm: nodes.Arm) -> bool:
    """An arm that filters on what is printed must show the chooser the cards that it offers.

    One that also looks at `faceup` is taken to know what it is doing.
    """
    tests, source = [arm.condition] if arm.condition else [], arm.source
    while isinstance(source, nodes.Where):
        tests, source = [*tests, source.condition], source.source
    assert arm.variable
    read = {name for test in tests for name in _members_read(test, ("it", arm.variable.text))}
    return "faceup" not in read and any(
        name in ("name", "kind") or name in scope.symbols.fields for name in read
    )


def _members_read(node: nodes.Expression, of: Sequence[str]) -> Iterator[str]:
    match node:
        case nodes.Member(_, nodes.Name(_, subject), name) if subject in of:
            yield name.text
        case nodes.IsKind(_, nodes.Name(_, subject)) if subject in of:
            yield "kind"
        case nodes.Unary(_, _, operand):
            yield from _members_read(operand, of)
        case nodes.Binary(_, _, left, right):
            yield from _members_read(left, of)
            yield from _members_read(right, of)


def forbidden(unit: Unit, label: nodes.Name, seat: ir.Expr, item: Typed) -> ir.Expr:
    objects = [item.code if item.type == kind else ir.NONE for kind in (CARD, SEAT, NUMBER)]
    return ir.call(unit.forbidder(label.text, label.position), seat, *objects)


def check_label_later(unit: Unit, label: nodes.Name) -> None:
    def check() -> None:
        if label.text not in unit.symbols.labels:
            unit.report.unknown(label, "choice", unit.symbols.labels)

    unit.late.append(check)


def _drop_forbidden(
    unit: Unit, arm: nodes.Arm, available: ir.Local, element: Type | None, seat: ir.Expr
) -> list[ir.Stmt]:
    key = f"forbid {arm.label.text}"
    if not (hook := unit.hooks.get(key)):
        return []
    item = unit.local()
    kept: ir.Expr = ir.negation(forbidden(unit, arm.label, seat, Typed(item, element or UNKNOWN)))
    if element:
        kept = ir.Each(item, available, item, kept)
    applies = available if hook.standing else ir.both(available, ir.listened_to(key))
    return [ir.If(arm.position, applies, [ir.Assign(arm.position, available, kept)])]


def _offers(
    unit: Unit, action: sym.Action, at: Position, answers: ir.Expr, seat: ir.Expr
) -> list[ir.Stmt]:
    key, callee = f"offer in {action.key}", unit.callee(action)
    hook = unit.hooks[key]
    event = [answers, seat, callee.cause, *callee.locals.values()]
    calls = [ir.call(rule.run, ir.NONE, seat, ir.EMPTY, *event) for _, rule in hook.standing]
    steps: list[ir.Stmt] = [ir.Do(at, call) for call in calls]
    if hook.dynamic:
        steps.append(ir.each_listener(at, key, unit.local(), event, functools.partial(ir.Do, at)))
    return steps


def lower_ask(scope: Scope, node: nodes.Ask, test: Feasibility | None) -> list[ir.Stmt]:
    unit, context, position = scope.unit, scope.context, node.position
    manner = dict(traits.read(node.traits, ["secretly", "optionally"], "an ask", unit.report))
    action, context.takes_offers = context.takes_offers, None
    if not node.arms and action is None:
        scope.error(position, "this `ask` has no choices; end the line with `:` and list them")
    mark = len(context.reads)
    who = expressions.expect(scope, node.seat, SEAT, "who is asked")
    seat, answers, how = (
        who if isinstance(who, ir.Local) else unit.local(),
        unit.local(),
        unit.local(),
    )
    asked = [] if seat is who else [ir.Assign(position, seat, who)]
    arms = [choices(scope, arm, seat) for arm in node.arms]
    must_choose = arms and not node.otherwise and "optionally" not in manner
    if test and must_choose and test.foresees(context.reads[mark:]):
        any_choice = ir.op("any(_0)", ir.bundle(*(arm.available for arm in arms)))
        test.require(position, any_choice, [*asked, *(step for arm in arms for step in arm.gather)])

    declines = []
    if "optionally" in manner:
        decline = nodes.Arm(position, nodes.Name(position, "pass"), None, None, None, ())
        declines = choices(scope, decline, seat).add_to(answers, ir.Const(_DECLINED), seat)
    question = _question(scope, node, seat, secret="secretly" in manner)
    item: ir.Expr = ir.op("s.answer[1]")
    answered: list[ir.Stmt] = []
    if any(arm.searched for arm in arms):  # the shuffle may lead to other questions
        answered.append(ir.Assign(position, kept := unit.local(), item))
        item = kept
    for number, arm in enumerate(arms):
        found = ir.op("[_2] if _0 == _1 else []", how, ir.Const(number), item)
        answered += _shuffle_if_searched(scope, arm, seat, found)
    unit.descend(position)  # an arm is a level of its own
    bodies = [_arm_body(scope, arm, item, outermost=test is not None) for arm in arms]
    otherwise = statements.lower(scope, node.otherwise)
    unit.depth -= 1
    longest, asking = _LONGEST_CHAIN if unit.depth < _DEEPEST_CHAIN else 1, ir.Gap()
    if action:
        unit.asking.add(action)

    def link_offers() -> None:
        offered = _offers(unit, action, position, answers, seat) if action else []
        is_alone = [arm.element for arm in arms] == [CARD] and not (offered or declines)
        if is_alone and is_from_one_zone(unit, arms[0].source):
            chosen = [ir.Assign(position, how, ir.Const(0))] if arms[0].searched else []
            then = [*chosen, *answered, *bodies[0]]
            asking.body += arms[0].ask_alone(position, seat, question, then, otherwise)
            return
        asking.body.append(ir.Assign(position, answers, ir.op("{}")))
        for number, arm in enumerate(arms):
            asking.body += arm.add_to(answers, ir.Const(number), seat)
        decide = [*declines, *_decide(position, seat, answers, question, how), *answered]
        undecided = ir.Assign(position, how, ir.Const(_DECLINED))
        asking.body += [*offered, ir.If(position, answers, decide, [undecided])]
        run = [ir.Invoke(position, decisions.run_offered, [how, item])] if offered else []
        rest = [_when(position, how, _DECLINED, otherwise, run)] if otherwise or run else []
        asking.body += _dispatch(position, how, list(enumerate(bodies)), rest, longest)

    unit.late.append(link_offers)
    return [*asked, asking]


def _dispatch(
    at: Position,
    how: ir.Expr,
    bodies: list[tuple[int, list[ir.Stmt]]],
    rest: list[ir.Stmt],
    longest: int,
) -> list[ir.Stmt]:
    """A chain of tests nests one deeper for each arm, so a long one is cut into several."""
    if len(bodies) > longest:
        is_arm = ir.op("_0 in _1", how, ir.Const(list(range(len(bodies)))))
        return [ir.If(at, is_arm, [_when(at, how, *each, []) for each in bodies], rest)]
    for number, body in reversed(bodies):
        rest = [_when(at, how, number, body, rest)]
    return rest


def _shuffle_if_searched(
    scope: Scope, offered: Choices, seat: ir.Expr, found: ir.Expr
) -> list[ir.Stmt]:
    """Picking by face from the whole of a hidden zone is a search, after which it is shuffled.

    That comes before the arm's body, which may want to put the card on top.
    """
    source, position = offered.arm.source, offered.arm.position
    while isinstance(source, nodes.Where):
        source = source.source
    if not offered.searched or not isinstance(source, nodes.Name | nodes.Member):
        return []
    zone, kind = expressions.lower(scope, source, ZONE)
    if kind != ZONE:
        return []
    shuffle = scope.unit.callee(scope.symbols.actions["shuffle"]).entry
    hidden = ir.op("s.program.zones[_0].spec.visibility == 'hidden'", zone)
    steps = [
        ir.Invoke(position, shuffle, [scope.context.cause, zone, seat]),
        ir.Do(position, ir.call(zones.show, found, ir.Items([seat]))),
    ]
    return [ir.If(position, hidden, steps)]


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


def _arm_body(scope: Scope, offered: Choices, item: ir.Expr, outermost: bool) -> list[ir.Stmt]:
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
        arm = nodes.Arm(position, nodes.Name(position, label), None, None, None, ())
        offer += choices(scope, arm, scope.you).add_to(answers, ir.Const(number), scope.you)
    question = _question(scope, node, scope.you, secret=False)
    offer.append(ir.If(position, answers, _decide(position, scope.you, answers, question, how)))
    return [
        *test.steps,
        ir.Assign(position, how, ir.Const(_DECLINED)),
        ir.If(position, test.verdict, offer),
        _when(position, how, 0, body, statements.lower(scope, node.otherwise)),
    ]
