"""One plugin in one game: declares its hooks as rules, and calls them when those rules run.

The compiler checks and links a hook just as it does a script's rule. So hooks and rules share one
order, and an action that no hook names is compiled as if there were no plugin.
"""

from __future__ import annotations

import dataclasses
import functools
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from talespin.errors import SetupError, did_you_mean
from talespin.hooks import additions, functions, memory, plans, vocabulary
from talespin.hooks.facade import Event, Lens, Misuse, Shape, Table, Vocabulary, shown
from talespin.hooks.plans import Occasion, Planner, Task
from talespin.hooks.plugin import Hook, Plugin
from talespin.kernel import faults
from talespin.kernel.program import Parameter, Paused, Program
from talespin.kernel.state import State
from talespin.kernel.types import CARD, Type
from talespin.language import nodes
from talespin.language.overlays import Layer
from talespin.language.symbols import Symbols

_TIMINGS: dict[str, nodes.Timing] = {
    "before": "before",
    "instead_of": "instead of",
    "after": "after",
    "modify": "modify",
    "forbid": "forbid",
    "offer_in": "offer in",
}
_STEPS_FOR_A_CALL = 5

Linked = tuple[Callable[..., Any], Callable[..., Any] | None]


class Host:
    def __init__(self, plugin: Plugin, layer: int) -> None:
        self.plugin, self.layer = plugin, layer
        self.answers = {hook.name: hook for hook in plugin.named("answer")}
        self.symbols: Symbols

    def script(self, layers: Sequence[Layer]) -> nodes.Script:
        """The plugin's hooks as declarations, for a game with these scripts."""
        plugin = self.plugin
        declared = list(additions.options(plugin, layers))
        kinds = (types.FunctionType, types.MethodType)
        for _, function in additions.items(plugin, "add_functions", kinds, "functions"):
            declared.append(functions.declare(self, function))
        rules = [_Link(self, hook) for hook in plugin.hooks if hook.spec in _TIMINGS]
        if any(link.hook.optional or link.category == "window" for link in rules):
            present = set(_names(layers))
            rules = [link for link in rules if link.fits(present)]
        return nodes.Script(plugin.site, [*declared, *(link.rule() for link in rules)])

    def attach(self, symbols: Symbols) -> None:
        """Called as soon as the game's names are known, since a script's check may reach a hook."""
        self.symbols = symbols
        symbols.labels.update(self.plugin.labels())

    @functools.cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary.build(self.symbols, self.layer)

    def check(self, program: Program) -> None:
        for hook in self.plugin.named("check_game"):
            state = State(program, seed=0, log=False)
            occasion = Occasion(self, self.active(state), {}, ())
            reason = faults.guarded(state, self.call, hook, occasion)[1]
            if isinstance(reason, str):
                raise SetupError(f"{self.plugin.name}: {reason}")
            if reason is not None:
                raise hook.site.error(f"return what is wrong as text, or None, not {shown(reason)}")

    def bots(self) -> dict[str, Callable[..., Any]]:
        return additions.bots(self.plugin)

    def active(self, state: State) -> int:
        return int(state.variables[state.program.variables["active"].slot])

    def lens(self, state: State, you: int) -> Lens:
        return Lens(state, self.vocabulary, you)

    def call(
        self, state: State, hook: Hook, occasion: Occasion, extra: Any = 0, kind: Type | None = None
    ) -> tuple[Lens, Any]:
        """`extra`, of type `kind`, is the hook's `value` or its `answer`."""
        state.fuel -= _STEPS_FOR_A_CALL
        lens, given = Lens(state, self.vocabulary, occasion.you, occasion.subjects), []
        for name in hook.takes:
            if name == "table":
                argument: Any = Table(lens)
            elif name == "event":
                argument = Event(lens, occasion.shape, occasion.arguments)
            elif name == "data":
                argument = memory.read(lens, self.plugin.name)
            else:
                argument = kind and lens.outward(extra, kind)
            given.append(argument)
        return lens, hook.site.call(hook.function, *given)

    def answer(
        self, state: State, name: str, occasion: Occasion, outcome: Any, kind: Type | None
    ) -> Sequence[Task]:
        hook = self.answers[name]
        lens, returned = self.call(state, hook, occasion, outcome, kind)
        return Planner(lens, hook.site, occasion).tasks(returned)


class _Link:
    """One hook, in the form of a rule's functions: `(state, this, you, captured, *event)`."""

    def __init__(self, host: Host, hook: Hook) -> None:
        self.host, self.hook, self.name = host, hook, hook.target
        self.category = {"modify": "value", "forbid": "choice"}.get(hook.spec, "action")
        qualifier, _, rest = hook.target.partition("_")
        if self.category == "action" and qualifier in ("phase", "window") and rest:
            self.category, self.name = qualifier, rest
        self.shape: Shape = {}
        self.subjects: list[int] = []  # where the event has cards that may have left play
        self.result: Type | None = None

    def fits(self, present: set[tuple[str, str]]) -> bool:
        """The compiler reports a missing target, except a window, which it never hears of."""
        if (self.category, self.name) in present:
            return True
        if self.category == "window" and not self.hook.optional:
            hint = did_you_mean(self.name, [name for kind, name in present if kind == "window"])
            raise self.hook.site.error(f"there is no window `{self.name}`{hint}")
        return not self.hook.optional

    def rule(self) -> nodes.Rule:
        at = self.hook.site.position
        qualifier = nodes.Name(at, "phase") if self.category == "phase" else None
        name = nodes.Name(at, "window" if self.category == "window" else self.name)
        target = nodes.Target(at, qualifier, name)
        return nodes.Rule(at, _TIMINGS[self.hook.spec], target, native=nodes.Native(self.link))

    def link(self, event: Sequence[Parameter], result: Type | None) -> Linked:
        skipped = {"modify": 1, "offer_in": 2}.get(self.hook.spec, 0)
        self.shape = {name: (place, kind) for place, (name, kind) in enumerate(event[skipped:])}
        self.result = result
        if self.hook.spec == "after":
            self.subjects = [place for place, kind in self.shape.values() if kind == CARD]
        if self.hook.spec == "instead_of":
            return self.replace, self.applies
        run = {"modify": self.modify, "forbid": self.forbid, "offer_in": self.offer}
        return run.get(self.hook.spec, self.trigger), None  # type: ignore[return-value]

    def call(self, state: State, occasion: Occasion) -> tuple[Planner, Any]:
        lens, returned = self.host.lens(state, occasion.you), None
        if self.category != "window" or occasion.arguments[self.shape["name"][0]] == self.name:
            lens, returned = self.host.call(state, self.hook, occasion)
        return Planner(lens, self.hook.site, occasion), returned

    def trigger(self, state: State, this: int, you: int, captured: Any, *event: Any) -> Paused:
        subjects = tuple(event[place] for place in self.subjects)
        occasion = Occasion(self.host, you, self.shape, event, None, subjects)
        planner, returned = self.call(state, occasion)
        return None if returned is None else plans.run(state, occasion, planner.tasks(returned), 0)

    def applies(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        """Leaves the tasks for `replace`, which runs next, so that the hook is called once."""
        actions = self.host.symbols.actions
        replaced = actions.get(self.name, self.host.layer) if self.category == "action" else None
        occasion = Occasion(self.host, you, self.shape, event, replaced)
        planner, returned = self.call(state, occasion)
        if returned is not None:
            state.result = occasion, planner.tasks(returned)
        return returned is not None

    def replace(self, state: State, this: int, you: int, captured: Any, *event: Any) -> Paused:
        (occasion, tasks), state.result = state.result, 0
        return plans.run(state, occasion, tasks, self.result.default if self.result else 0)

    def modify(
        self, state: State, this: int, you: int, captured: Any, value: Any, *event: Any
    ) -> Any:
        assert self.result
        occasion = Occasion(self.host, you, self.shape, event)
        lens, returned = self.host.call(state, self.hook, occasion, value, self.result)
        try:
            return lens.inward(returned, self.result, "what it returns")
        except Misuse as misuse:
            advice = "; to change nothing, return `value`" if returned is None else ""
            raise self.hook.site.error(f"{misuse}{advice}") from None

    def forbid(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        _, returned = self.host.call(state, self.hook, Occasion(self.host, you, self.shape, event))
        if returned is not None and not isinstance(returned, bool):
            message = f"what it returns must be True or False, not {shown(returned)}"
            raise self.hook.site.error(message)
        return bool(returned)

    def offer(
        self,
        state: State,
        this: int,
        you: int,
        captured: Any,
        answers: Any,
        asked: int,
        *event: Any,
    ) -> None:
        """As in a script's `offer`, `who` is the seat that is asked."""
        place = self.shape["who"][0]
        occasion = Occasion(
            self.host, asked, self.shape, (*event[:place], asked, *event[place + 1 :])
        )
        planner, returned = self.call(state, occasion)
        for arm in planner.arms(returned):
            plans.add_choices(state, answers, asked, arm, (self.take, (occasion, arm.then)))

    def take(self, state: State, occasion: Occasion, then: plans.Then, item: Any) -> Paused:
        """A method, so that the kernel can tell two hooks' choices of the same name apart."""
        return plans.take_offer(state, occasion, then, item)


def _names(layers: Sequence[Layer]) -> Iterator[tuple[str, str]]:
    """Every definition's category and name, and every label, before any of it is compiled."""
    waiting: list[Any] = [script.declarations for layer in layers for script in layer.scripts]
    while waiting:
        part = waiting.pop()
        if isinstance(part, nodes.Definition):
            yield part.category, part.name.text
        elif isinstance(part, nodes.Arm):
            yield "choice", part.label.text
        elif isinstance(part, nodes.Ask | nodes.May):
            yield from (("choice", label) for label in ("pass", "yes", "no"))
        if isinstance(part, list) or type(part) is tuple:
            waiting += part
        elif dataclasses.is_dataclass(part) and not isinstance(part, nodes.Expression):
            waiting += vars(part).values()
