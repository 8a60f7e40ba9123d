"""When each modifier applies, for a value that is declared `in stages`."""

from __future__ import annotations

from talespin.kernel.program import Stage
from talespin.language.check import builtins, typed
from talespin.language.check.symbols import Local

_PLUS, _MINUS = builtins.ON_NUMBERS["+"], builtins.ON_NUMBERS["-"]


def stage(rule: typed.Rule) -> Stage:
    """A modifier's stage, by what its formula does with `value`. A plugin's comes last."""
    formula, usual = rule.formula, rule.event[0]
    if not (formula and formula.result) or usual in typed.locals_read(
        [rule.condition, *formula.lets]
    ):
        return Stage.OTHER
    stages = _stages(formula.result, usual)
    return max(stages, default=Stage.ADDS)


def _stages(node: typed.Expression, usual: Local) -> set[Stage]:
    """The stage of each branch, leaving out those that give `value` unchanged."""

    def reads(part: typed.Expression) -> bool:
        return usual in typed.locals_read([part])

    match node:
        case _ if not reads(node):
            return {Stage.SETS}
        case typed.Name():
            return set()
        case typed.Conditional(_, _, test, then, otherwise) if not reads(test):
            return _stages(then, usual) | _stages(otherwise, usual)
        case typed.Call(_, _, sign, [left, right]) if sign in (_PLUS, _MINUS):
            if sign is _PLUS and reads(right):
                left, right = right, left
            if not reads(right) and _stages(left, usual) <= {Stage.ADDS}:
                return {Stage.ADDS}
    return {Stage.OTHER}
