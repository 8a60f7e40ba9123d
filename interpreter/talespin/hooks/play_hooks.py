"""Each hook that runs in play, as the rule that a script would have written in its place.

A rule's functions are called with `(state, this, you, captured, *event)`. A new kind of hook is a
spec in `specs.InPlay`, a subclass of `Link`, and a line in `LINKS`.
"""

from __future__ import annotations

import abc
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from talespin.errors import did_you_mean
from talespin.hooks import bodies, dispatch, sequential, steps, wrappers
from talespin.hooks.facade import Signature, UsageError, shown
from talespin.hooks.plugin import Hook
from talespin.hooks.sequential import Call
from talespin.hooks.task_builder import HookContext, TaskBuilder
from talespin.kernel import tasks
from talespin.kernel.program import Parameter, Paused
from talespin.kernel.state import State
from talespin.kernel.tasks import Task
from talespin.kernel.types import CARD, Type
from talespin.language import trees
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes

if TYPE_CHECKING:
    from talespin.hooks.host import Host

# A rule's body, and the test of whether it applies.
Functions = tuple[Callable[..., Any], Callable[..., Any] | None]


class Link(abc.ABC):
    """Adapts one hook to the functions of a rule, and to the function that pluggy calls."""

    timing: ClassVar[nodes.Timing]
    about: ClassVar[str] = "action"  # what the rest of the hook's name names
    leading: ClassVar[int] = 0  # how many of the rule's parameters come before the event's
    takes_first_result: ClassVar[bool] = False  # pluggy's `firstresult`

    def __init__(self, host: Host, hook: Hook) -> None:
        self.host, self.hook = host, hook
        self.category, self.name = self.about, hook.target
        qualifier, _, rest = hook.target.partition("_")
        if self.about == "action" and qualifier in ("phase", "window") and rest:
            self.category, self.name = qualifier, rest
        self.signature: Signature = {}
        self.result: Type | None = None
        # `dispatch` sets these. A rule has no caller if a wrapper's rule calls its hook.
        self.caller: Callable[..., Any] | None = None
        self.place: tuple[int, int] | None = None
        self.wrapped: Sequence[Link] = ()

    @abc.abstractmethod
    def functions(self) -> Functions:
        """Called once `signature` and `result` are known."""

    @abc.abstractmethod
    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> Any:
        """Check what the hook returned, and give pluggy its result."""

    def fits(self, present: set[tuple[str, str]]) -> bool:
        """Whether to link this hook. The compiler reports a missing target, except a window."""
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
        return nodes.Rule(at, self.timing, target, native=nodes.Native(self.link, self.place))

    def link(self, event: Sequence[Parameter], result: Type | None) -> Functions:
        own = event[self.leading :]
        self.signature = {name: (place, kind) for place, (name, kind) in enumerate(own)}
        self.result = result
        return self.functions()

    def is_about(self, event: Sequence[Any]) -> bool:
        return self.category != "window" or bool(event[self.signature["name"][0]] == self.name)

    def context(self, call: Call) -> HookContext:
        return HookContext(self.host, call.you, self.signature, call.event)

    def invoke(self, call: Call) -> tuple[TaskBuilder, Any]:
        context = self.context(call)
        converter, returned = self.host.call(
            call.state, self.hook, context, call.value, self.result, call.converter(context)
        )
        return TaskBuilder(converter, self.hook.site, context), returned

    def implement(self, call: Call) -> Any:
        return self.accept(call, *self.invoke(call))

    def wrap(self, call: Call) -> Generator[None, Any, Any]:
        builder, generator = self.invoke(call)
        acting = self.host.plugin.name if self.about == "action" else None
        given, returned = yield from wrappers.plain(call, builder, generator, acting)
        if "hookwrapper" in self.hook.options:  # it changes the result in the object that it got
            if given is None or given.exception:
                return None
            returned = given.get_result()
        elif returned is None and given and not self.takes_first_result:
            message = "return what `yield` gave, as in `return (yield)`, or `[]` to drop it"
            raise self.hook.site.error(message)
        is_list = self.about == "action" and isinstance(returned, list | tuple)
        self.accept(call, builder, [*sequential.flattened(returned)] if is_list else returned)
        return returned

    def fallback(self, call: Call) -> Any:
        """The result for a wrapper, where no hook has given one."""
        return None


class _Before(Link):
    timing: ClassVar[nodes.Timing] = "before"

    def functions(self) -> Functions:
        if self.caller and (self.hook.is_async or self.hook.is_wrapper):
            return self.start, self.may_act
        return self.run, self.applies

    def context(self, call: Call) -> HookContext:
        replaced, subjects, event = None, tuple[int, ...](), call.event
        if self.timing == "after":  # these cards may have left play
            subjects = tuple(event[at] for at, kind in self.signature.values() if kind == CARD)
        elif self.timing == "instead of":
            symbols, name = self.host.symbols, "window" if self.category == "window" else self.name
            known = symbols.phases if self.category == "phase" else symbols.actions
            replaced = known.get(name, self.host.layer)
        return HookContext(self.host, call.you, self.signature, event, replaced, subjects)

    def listens(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        return bool(self.caller) and self.is_about(event) and not tasks.is_replacing(state, self)

    def may_act(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        """A trace tells only of the hooks that do something, so for that they are tried first."""
        if not self.listens(state, this, you, captured, *event):
            return False
        is_tried = self.timing != "instead of" and tasks.is_watched(state)
        return not is_tried or sequential.acts(state, self.body, you, event)

    def applies(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        """Call a plain hook, and keep its tasks for `run` so that it is called only once."""
        if not (self.caller and self.listens(state, this, you, captured, *event)):
            return False
        result = self.caller(call=(call := Call(state, you, event)))
        if applies := result is not None if self.takes_first_result else bool(result):
            tasks.hold(state, call.tasks(result))
        return applies

    def run(self, state: State, this: int, you: int, captured: Any, *event: Any) -> Paused:
        return tasks.run_held(state, self.result.default if self.result else 0)

    def start(self, state: State, this: int, you: int, captured: Any, *event: Any) -> Paused:
        default = self.result.default if self.result else 0
        return sequential.run(
            state, sequential.Start(self.hook.site, self.body, you, event, default)
        )

    def body(self, call: Call) -> Sequence[Task]:
        assert self.caller
        return call.tasks(self.caller(call=call))

    def implement(self, call: Call) -> Any:
        if not self.hook.is_async:
            return super().implement(call)
        call.carry_out()
        bodies.run(call, *self.invoke(call))
        return None

    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> Any:
        if returned is not None:
            call.adopt(builder, builder.returned_steps(returned))
        return returned

    def wrap(self, call: Call) -> Generator[None, Any, Any]:
        if not self.hook.is_async:
            return (yield from super().wrap(call))
        builder, generator = self.invoke(call)
        yield from wrappers.awaiting(
            call, builder, generator, lambda x: self.finish(call, builder, x)
        )
        return []

    def finish(self, call: Call, builder: TaskBuilder, result: Any) -> Any:
        """Carry out what the hooks inside an `async` wrapper returned."""
        call.carry_out(result or [])
        return result


class _After(_Before):
    timing = "after"


class _InsteadOf(_Before):
    """Under a wrapper one rule calls several hooks, so each is marked as it replaces the action."""

    timing, takes_first_result = "instead of", True

    def body(self, call: Call) -> Sequence[Task]:
        assert self.caller
        if (result := self.caller(call=call)) is None:
            context = self.context(call)
            builder = TaskBuilder(call.converter(context), self.hook.site, context)
            result = self._proceed(call, builder)
        return call.tasks(result)

    def implement(self, call: Call) -> Any:
        if self.hook.is_async:
            tasks.mark_replacing(call.state, [self])
        result = super().implement(call)
        return [] if self.hook.is_async else result

    def wrap(self, call: Call) -> Generator[None, Any, Any]:
        call.is_wrapped = True
        return (yield from super().wrap(call))

    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> Any:
        if returned is not None and call.is_wrapped:
            tasks.mark_replacing(call.state, [self])
        return super().accept(call, builder, returned)

    def finish(self, call: Call, builder: TaskBuilder, result: Any) -> Any:
        """The action or what replaces it happens at the `yield`, which gives its result."""
        call.carry_out(self._proceed(call, builder) if result is None else result)
        replaced = builder.context.replaced
        kind = replaced and replaced.result
        return kind and builder.converter.to_plugin(call.value, kind)

    def _proceed(self, call: Call, builder: TaskBuilder) -> steps.Step:
        """The action itself, when none of the hooks inside a wrapper has replaced it."""
        tasks.mark_replacing(call.state, self.wrapped)
        step = steps.Proceed({})
        step.written = self.hook.site.path, self.hook.site.first_line
        call.adopt(builder, [step])
        return step


class _Modify(Link):
    """Each hook changes the call's value and gives no result, so pluggy goes on to the next."""

    timing, about, leading, takes_first_result = "modify", "value", 1, True

    def functions(self) -> Functions:
        return self.modify, None

    def modify(
        self, state: State, this: int, you: int, captured: Any, value: Any, *event: Any
    ) -> Any:
        call = Call(state, you, event)
        call.value = value
        if self.caller:
            self.caller(call=call)
        return call.value

    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> None:
        assert self.result
        try:
            call.value = builder.converter.to_kernel(returned, self.result, "what it returns")
        except UsageError as error:
            same = "what `yield` gave" if self.hook.is_wrapper else "`value`"
            advice = f"; to change nothing, return {same}" if returned is None else ""
            raise self.hook.site.error(f"{error}{advice}") from None

    def fallback(self, call: Call) -> Any:
        assert self.result
        return call.converter(self.context(call)).to_plugin(call.value, self.result)


class _Forbid(Link):
    timing, about, takes_first_result = "forbid", "choice", True

    def functions(self) -> Functions:
        return self.forbid, None

    def forbid(self, state: State, this: int, you: int, captured: Any, *event: Any) -> bool:
        return bool(self.caller and self.caller(call=Call(state, you, event)))

    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> bool | None:
        if not isinstance(returned, bool) and (returned is not None or self.hook.is_wrapper):
            message = f"what it returns must be True or False, not {shown(returned)}"
            raise self.hook.site.error(message)
        return returned or None

    def fallback(self, call: Call) -> bool:
        return False


class _OfferIn(Link):
    timing, leading = "offer in", 2

    def functions(self) -> Functions:
        return self.offer, None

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
        if not (self.caller and self.is_about(event)):
            return
        place = self.signature["who"][0]
        call = Call(state, asked, (*event[:place], asked, *event[place + 1 :]))
        for key, (given, builder) in self.offers(call).items():
            offer = builder.offer(given, bodies.OfferLookup(self.offers, key))
            owner = next((x for x in self.wrapped if x.hook.site is builder.site), self)
            assert isinstance(owner, _OfferIn)
            tasks.add_choices(state, answers, asked, offer, (owner.take, (offer.then,)))

    def offers(self, call: Call) -> dict[object, tuple[steps.Offer, TaskBuilder]]:
        """Each under a key that finds it again: its line, and how many came from there before."""
        assert self.caller
        found: dict[object, tuple[steps.Offer, TaskBuilder]] = {}
        earlier = Counter[object]()
        for offer, builder in call.with_builders(self.caller(call=call)):
            source = offer.written, str(offer.label)
            found[source, earlier[source]] = offer, builder
            earlier[source] += 1
        return found

    def accept(self, call: Call, builder: TaskBuilder, returned: Any) -> Any:
        call.adopt(builder, builder.returned_offers(returned))
        return returned

    def take(self, state: State, then: tasks.Then, item: Any) -> Paused:
        """A method, so that the kernel can tell two hooks' choices of the same name apart."""
        return tasks.run(state, tasks.follow(state, then, item))


LINKS: dict[str, type[Link]] = {
    "before": _Before,
    "instead_of": _InsteadOf,
    "after": _After,
    "modify": _Modify,
    "forbid": _Forbid,
    "offer_in": _OfferIn,
}


def links(host: Host) -> list[Link]:
    """One for each of a plugin's hooks. An `answer` hook has none: only a step calls it."""
    return [LINKS[hook.spec](host, hook) for hook in host.plugin.hooks if hook.spec in LINKS]


def rules(hosts: Sequence[Host], layers: Sequence[Layer]) -> list[nodes.Script]:
    """Each plugin's hooks, for a game with these scripts."""
    found = [link for host in hosts for link in links(host)]
    if any(link.hook.optional or link.category == "window" for link in found):
        present = set(_names(layers))
        found = [link for link in found if link.fits(present)]
    dispatch.connect(found)
    return [
        nodes.Script(host.plugin.site, [link.rule() for link in found if link.host is host])
        for host in hosts
    ]


def _names(layers: Sequence[Layer]) -> Iterator[tuple[str, str]]:
    """Every definition's category and name, and every label, before any of it is compiled."""
    scripts = [script for layer in layers for script in layer.scripts]
    for part in trees.walk(scripts, lambda node: not isinstance(node, nodes.Expression)):
        if isinstance(part, nodes.Definition):
            yield part.category, part.name.text
        elif isinstance(part, nodes.Arm):
            yield "choice", part.label.text
        elif isinstance(part, nodes.Ask | nodes.May):
            yield from (("choice", label) for label in ("pass", "yes", "no"))
