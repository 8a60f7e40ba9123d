"""Makes a routine faster without changing what it does, by inlining and folding.

Inlined code takes the line of its caller, so only code that no traceback needs is inlined: small
values and rule conditions that cannot fail, and the kernel's own small actions. Their arguments
are often constants, which then settle most of the rules that listen to them.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence

from talespin.errors import Position
from talespin.kernel import builtins
from talespin.kernel.program import Program
from talespin.language import folding, ir, moves
from talespin.language.call_graph import CallGraph, parts
from talespin.language.comprehensions import hoist

_LARGEST_VALUE = 60  # parts of the intermediate form
_LARGEST_ACTION = 160
_LARGEST_ROUTINE = 5_000  # inlining can make one ten times as large
_DEEPEST = 6
_MAY_FAIL = (builtins.sized, builtins.divisor, builtins.numbers, builtins.join_text)

Names = dict[str, ir.Expr]


class Optimiser:
    def __init__(self, graph: CallGraph, program: Program) -> None:
        self.graph, self.program = graph, program
        self.temporaries: set[ir.Local] = set()
        self._formulas: dict[ir.Routine, ir.Expr | None] = {}

    def optimise(self, routine: ir.Routine) -> list[ir.Stmt]:
        if any(itertools.islice(parts(routine.body), _LARGEST_ROUTINE, None)):
            return [*routine.body]
        return hoist(_Rewrite(self, {}, None, (routine,)).block(routine.body), self.local)

    def local(self) -> ir.Local:
        local = ir.Local(f"t{len(self.temporaries)}")
        self.temporaries.add(local)
        return local

    def formula(self, routine: ir.Routine, within: tuple[ir.Routine, ...]) -> ir.Expr | None:
        """What a routine gives, as one small expression of its parameters, if it can be that."""
        if routine not in self._formulas:
            if routine in within or len(within) > _DEEPEST:
                return None
            found = None
            # An endless loop's traceback must name every rule in it.
            if routine not in self.graph.charges and routine not in self.graph.recursive:
                found = _Rewrite(self, {}, None, (*within, routine)).as_expression(routine.body)
            self._formulas[routine] = found if found and _is_harmless(found) else None
        return self._formulas[routine]


class _Rewrite:
    """Copies code, putting `names` in place of locals. With `site`, it is being inlined there."""

    def __init__(
        self,
        optimiser: Optimiser,
        names: Names,
        site: Position | None,
        within: tuple[ir.Routine, ...],
    ) -> None:
        self.optimiser, self.names, self.site, self.within = optimiser, names, site, within
        self.silent: set[str] = set()  # hooks that nothing is listening to

    def expression(self, part: ir.Expr) -> ir.Expr:
        match part:
            case ir.Local(name):
                return self.names.get(name, part)
            case ir.Op(template, operands):
                if _hook_tested(part) in self.silent:
                    return ir.FALSE
                return folding.fold(template, self.expressions(operands), self.optimiser.program)
            case ir.Items(items, kind):
                return ir.Items(self.expressions(items), kind)
            case ir.Call(target, arguments):
                return self.call(target, self.expressions(arguments))
            case ir.Each():
                return self.each(part)
        return part

    def expressions(self, found: Sequence[ir.Expr]) -> list[ir.Expr]:
        return [self.expression(part) for part in found]

    def each(self, part: ir.Each) -> ir.Expr:
        source = self.expression(part.source)
        earlier = folding.filter_in(source)
        variable = earlier.variable if earlier else self.optimiser.local()
        inner = _Rewrite(
            self.optimiser, {**self.names, part.variable.name: variable}, self.site, self.within
        )
        keep = inner.expression(part.keep) if part.keep else None
        if earlier:
            source, keep = earlier.source, ir.both(earlier.keep, keep) if keep else earlier.keep
        return folding.walk(variable, source, inner.expression(part.element), keep)

    def call(self, target: ir.Target, arguments: Sequence[ir.Expr]) -> ir.Expr:
        if isinstance(target, ir.Routine) and (
            formula := self.optimiser.formula(target, self.within)
        ):
            names = {
                each.name: value for each, value in zip(target.parameters, arguments, strict=True)
            }
            uses = _uses(formula)
            if all(uses[name] <= 1 or folding.is_cheap(value) for name, value in names.items()):
                return _Rewrite(self.optimiser, names, None, (*self.within, target)).expression(
                    formula
                )
        return folding.call(target, arguments, self.optimiser.program)

    def as_expression(self, block: Sequence[ir.Stmt]) -> ir.Expr | None:
        """Assignments and returning branches, as the one expression that they come to."""
        block = _without_gaps(block)
        if len(block) > _DEEPEST:
            return None
        match block:
            case [ir.Return(_, ir.Expr() as value), *_]:
                return self.expression(value)
            case [ir.Assign(_, ir.Local(name), value), *rest]:
                value = self.expression(value)
                uses = sum(_uses(each)[name] for each in rest)
                if uses <= 1 or folding.is_cheap(value):
                    return _Rewrite(
                        self.optimiser, {**self.names, name: value}, None, self.within
                    ).as_expression(rest)
            case [ir.If(_, test, [*_, ir.Return()] as body, ()), *rest]:
                then, otherwise = self.as_expression(body), self.as_expression(rest)
                if then and otherwise:
                    operands = (self.expression(test), then, otherwise)
                    return folding.fold("_1 if _0 else _2", operands, self.optimiser.program)
        return None

    def target(self, target: ir.Expr) -> ir.Expr:
        if isinstance(target, ir.Local) and self.site:
            return self.names.setdefault(target.name, self.optimiser.local())
        return self.expression(target)

    def block(self, block: Sequence[ir.Stmt]) -> list[ir.Stmt]:
        rewritten: list[ir.Stmt] = []
        for statement in _without_gaps(block):
            if not (rewritten and isinstance(rewritten[-1], ir.Return | ir.Jump)):
                rewritten += self.statement(statement)
        return rewritten

    def statement(self, statement: ir.Stmt) -> list[ir.Stmt]:
        at = self.site or statement.position
        match statement:
            case ir.Assign(_, target, value):
                value = self.expression(value)
                return [ir.Assign(at, self.target(target), value)]
            case ir.Do(_, value):
                return [ir.Do(at, self.expression(value))]
            case ir.Return(_, result):
                return [ir.Return(at, result and self.expression(result))]
            case ir.If(_, test, body, otherwise):
                test = self.expression(test)
                if isinstance(test, ir.Const):
                    return self.block(body if test.value else otherwise)
                return [ir.If(at, test, self.block(body), self.block(otherwise))]
            case ir.While(_, test, body):
                return [ir.While(at, self.expression(test), self.block(body))]
            case ir.ForEach(_, variable, source, body, metered):
                source, item = self.expression(source), self.target(variable)
                assert isinstance(item, ir.Local)
                loop = ir.ForEach(at, item, source, self.block(body), metered)
                return [moves.in_bulk(loop, self.optimiser.temporaries)]
            case ir.Invoke(_, target, arguments):
                return self.invoke(ir.Invoke(at, target, self.expressions(arguments)))
        assert isinstance(statement, ir.Jump)
        return [ir.Jump(at, statement.onward)]

    def invoke(self, call: ir.Invoke) -> list[ir.Stmt]:
        callee = call.target
        if not isinstance(callee, ir.Routine) or len(self.within) > _DEEPEST:
            return [call]
        if callee.position.source is self.optimiser.program.kernel and callee not in self.within:
            inlined = self.inline(call, callee)
            if inlined is not None:
                return inlined
        return self.guarded(call, callee)

    def guarded(self, call: ir.Invoke, callee: ir.Routine) -> list[ir.Stmt]:
        """A rule that is all under one condition need not be called unless that holds."""
        match _without_gaps(callee.body):
            case [ir.If(_, test, _, ())] if _is_harmless(test) and all(
                map(folding.is_cheap, call.arguments)
            ):
                names = {
                    each.name: value
                    for each, value in zip(callee.parameters, call.arguments, strict=True)
                }
                test = _Rewrite(self.optimiser, names, None, (*self.within, callee)).expression(
                    test
                )
                if isinstance(test, ir.Const):
                    return [call] if test.value else []
                return [ir.If(call.position, test, [call])]
        return [call]

    def inline(self, call: ir.Invoke, callee: ir.Routine) -> list[ir.Stmt] | None:
        """The callee's body, for as long as no card is waiting to replace it."""
        at, inside = call.position, list(parts(callee.body))
        if len(inside) > 2 * _LARGEST_ACTION or any(
            isinstance(p, ir.While | ir.ForEach) for p in inside
        ):
            return None
        names: Names = {}
        opening: list[ir.Stmt] = []
        for parameter, value in zip(callee.parameters, call.arguments, strict=True):
            simple = isinstance(value, ir.Const | ir.Local)
            names[parameter.name] = value if simple else self.optimiser.local()
            if not simple:
                opening.append(ir.Assign(at, names[parameter.name], value))
        general = ir.Invoke(at, callee, list(names.values()))
        rewrite = _Rewrite(self.optimiser, names, at, (*self.within, callee))
        rewrite.silent = {
            hook for p in inside if (hook := _hook_tested(p)) and hook.startswith("instead of")
        }
        body = _without_returns(rewrite.block(callee.body))
        if body is None or sum(1 for _ in parts(body)) > _LARGEST_ACTION:
            return None
        body = moves.unguarded(body)
        if cost := self.optimiser.graph.charges.get(callee):
            body = _paying_for_calls(body, cost)
        for hook in sorted(rewrite.silent):
            body = [ir.If(at, ir.listened_to(hook), [general], body)]
        return opening + body


def _without_gaps(block: Sequence[ir.Stmt]) -> list[ir.Stmt]:
    return [
        each
        for statement in block
        for each in (
            _without_gaps(statement.body) if isinstance(statement, ir.Gap) else [statement]
        )
    ]


def _without_returns(block: Sequence[ir.Stmt]) -> list[ir.Stmt] | None:
    """The same steps with each early return made an `else`, if that needs no step twice."""
    for index, statement in enumerate(block):
        if isinstance(statement, ir.Return):
            return list(block[:index])
        if any(isinstance(part, ir.Return) for part in parts([statement])):
            if not (
                isinstance(statement, ir.If)
                and statement.body
                and isinstance(statement.body[-1], ir.Return)
            ):
                return None
            then = _without_returns(statement.body)
            rest = _without_returns([*statement.otherwise, *block[index + 1 :]])
            if then is None or rest is None:
                return None
            return [*block[:index], ir.If(statement.position, statement.condition, then, rest)]
    return list(block)


def _paying_for_calls(block: Sequence[ir.Stmt], cost: int) -> list[ir.Stmt]:
    """An inlined routine no longer pays on entry, so any cycle through it must pay here."""
    paid: list[ir.Stmt] = []
    for statement in block:
        if isinstance(statement, ir.If):
            branches = (
                _paying_for_calls(each, cost) for each in (statement.body, statement.otherwise)
            )
            statement = ir.If(statement.position, statement.condition, *branches)
        elif isinstance(statement, ir.Invoke):
            paid += ir.toll(statement.position, ir.Const(cost))
        paid.append(statement)
    return paid


def _hook_tested(part: ir.Stmt | ir.Expr) -> str | None:
    if isinstance(part, ir.Op) and part.template == ir.LISTENED_TO:
        hook = part.operands[0]
        return hook.value if isinstance(hook, ir.Const) else None
    return None


def _uses(root: ir.Stmt | ir.Expr) -> Counter[str]:
    """How often each local is evaluated, where any use inside a comprehension is many."""
    found = list(parts([root]))
    for each in [part for part in found if isinstance(part, ir.Each)]:
        found += parts([each.element, each.keep] if each.keep else [each.element])
    for op in [part for part in found if isinstance(part, ir.Op)]:
        found += [each for n, each in enumerate(op.operands) if op.template.count(f"_{n}") > 1]
    return Counter(part.name for part in found if isinstance(part, ir.Local))


def _is_harmless(value: ir.Expr) -> bool:
    found = list(itertools.islice(parts([value]), _LARGEST_VALUE + 1))
    failing = any(isinstance(part, ir.Call) and part.target in _MAY_FAIL for part in found)
    return len(found) <= _LARGEST_VALUE and not failing
