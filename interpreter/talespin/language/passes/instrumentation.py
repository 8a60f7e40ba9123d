"""Makes rules, abilities and tallies report to an observer. A game without one pays nothing."""

from __future__ import annotations

import dataclasses

from talespin.kernel.types import UNKNOWN
from talespin.language import trees
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives as p


def instrument(module: ir.Module) -> None:
    """Run this before linking."""
    for rule in module.rules:
        source, timing = ir.Static("rule", rule, ir.RULE), rule.hook.partition(" ")[0]
        if timing in ("modify", "forbid"):
            _report_answers(module, rule, source, timing)
        else:
            for routine in rule.arms if timing == "offer" else [rule.run]:
                _report_start(module, routine, source)
    for clause in module.clauses:
        if clause.run is not clause.applies:
            _report_start(module, clause.run, ir.Static("clause", clause, ir.CLAUSE))

    tally, tallying = module.actions["tally"].body, module.values["tallying"].original
    tally.body = [ir.Do(tally.position, p.OBSERVE_TALLY(*tally.parameters[1:])), *tally.body]
    assert tallying
    tallying.body = [ir.Return(tallying.position, p.IS_TALLYING())]


def _give_body(module: ir.Module, routine: ir.Routine) -> None:
    """Make a plugin's routine an ordinary one, which calls the plugin's function."""
    if routine.extern is not None:
        call = ir.Call(module.add(dataclasses.replace(routine)), routine.parameters)
        statement = ir.Do if routine.result is ir.PAUSED else ir.Return
        routine.extern, routine.body = None, [statement(routine.position, call)]


def _report_start(module: ir.Module, routine: ir.Routine, source: ir.Static) -> None:
    _give_body(module, routine)
    at, (this, you, *_) = routine.position, routine.parameters
    report = p.OBSERVE_RUN(source, ir.Const(at, UNKNOWN), this, you)
    routine.body = [ir.Do(at, report), *routine.body]


def _report_answers(module: ir.Module, rule: ir.Rule, source: ir.Static, timing: str) -> None:
    """Report a `modify` that changes the value, and a `forbid` that holds."""
    _give_body(module, rule.run)
    this, _, _, *event = rule.run.parameters
    answer = ir.Local("answer", rule.run.result)
    matters = p.NOT_EQUAL(answer, event[0]) if timing == "modify" else answer

    def reporting(node: trees.Node) -> trees.Node | list[ir.Stmt]:
        if isinstance(node, ir.Return) and node.value:
            at, report = node.position, p.OBSERVE_ANSWER(source, this, answer, p.TUPLE_OF(*event))
            noted = ir.If(at, matters, [ir.Do(at, report)])
            return [ir.Assign(at, answer, node.value), noted, ir.Return(at, answer)]
        return trees.with_children(node, reporting) if isinstance(node, ir.If) else node

    rule.run.body = trees.each_changed(rule.run.body, reporting)
