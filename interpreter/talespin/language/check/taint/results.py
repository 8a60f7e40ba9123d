"""What the taint analysis finds out about a whole game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from talespin.kernel.types import SEAT
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.symbols import Local
from talespin.language.check.taint.domain import Facts, Secret, Taint, same
from talespin.language.check.taint.expressions import Expressions

# What a secret decides. An "ask" decides whether an ability or a `may` is possible.
Use = Literal["shown", "arm", "offer", "ask", "needs", "requirement", "prompt", "condition"]


Behaviour = Literal["asks", "shows", "shuffles", "stores a secret", "uses a hidden zone"]
_KERNEL_BEHAVIOURS: dict[str, set[Behaviour]] = {
    "look": {"shows"},
    "reveal": {"shows"},
    "shuffle": {"shuffles"},
}


class Leak(NamedTuple):
    use: Use
    secret: Secret
    value: sym.Value | None = None  # that is shown


class Analysis:
    """What is found in the whole game. `leaks` may name variables that prove to hold no secret."""

    def __init__(self, flow: Flow) -> None:
        self.game, self.flow, self.expressions = flow.game, flow, Expressions(flow)
        self.leaks: list[Leak] = []
        self.reached_line = self.game.symbols.actions["move"].position
        self.stored: dict[tuple[object, bool], list[Secret]] = defaultdict(list)  # by source
        # For each parameter of an action, one unseen card of each sort that callers pass.
        self.passed: dict[Local, dict[object, Secret]] = defaultdict(dict)
        self.facts_after: dict[sym.Action, Facts] = {}  # that hold in any branch of an action
        self.results: dict[sym.Action, Taint] = {}
        self._behaviours: dict[sym.Action, set[Behaviour]] = {}

    def aliases(self, names: Iterable[Local], ability: sym.Ability | None = None) -> Facts:
        """For each seat that every caller takes from one variable, the fact that it is that one."""
        facts: Facts = frozenset()
        for local in (each for each in names if each.type is SEAT):
            if variable := self.flow.variable_behind(ability or local):
                facts |= same(self.expressions.term(local), self.expressions.term(variable))
        return facts

    def behaviour(self, action: sym.Action) -> set[Behaviour]:
        """What an action may do, itself or in the actions that it calls."""
        if action not in self._behaviours:
            found = self._behaviours[action] = set()
            for node in trees.walk(self.game.actions[action].versions):
                match node:
                    case typed.Ask() | typed.May():
                        found.add("asks")
                    case typed.Call(symbol=sym.Zone(spec=zone)) if zone.visibility == "hidden":
                        found.add("uses a hidden zone")
                    case typed.Set() if _is_secret_variable(node.target):
                        found.add("stores a secret")
                    case typed.Gap() if _is_secret_variable(node.value):
                        found.add("shows")
                    case typed.ActionCall(symbol=called):
                        found |= _KERNEL_BEHAVIOURS.get(called.key) or self.behaviour(called)
        return self._behaviours[action]


def _is_secret_variable(node: typed.Expression) -> bool:
    variable = getattr(node, "symbol", None)
    return isinstance(variable, sym.Variable) and variable.is_secret
