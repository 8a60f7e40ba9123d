"""The functions that go on from a choice or a result: an `answer_...` hook, or an offer's body."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.hooks import sequential, signatures, steps
from talespin.hooks.error_reports import Site, StepOrigin
from talespin.hooks.facade import UsageError
from talespin.hooks.sequential import Call
from talespin.kernel import narration
from talespin.kernel.state import State
from talespin.kernel.tasks import Task
from talespin.kernel.types import Type

if TYPE_CHECKING:
    from talespin.hooks.task_builder import HookContext, TaskBuilder

_FILLED_IN = ("table", "event", "data")
_WITHDRAWN = ("The offer that was chosen is no longer open.",)


def run(call: Call, builder: TaskBuilder, coroutine: Any) -> None:
    """Run an async function to its end. In `instead_of_...` it returns the action's result."""
    returned, replaced = call.drive(builder, coroutine), builder.context.replaced
    for each in sequential.flattened(returned):
        if inspect.iscoroutine(each) or isinstance(each, steps.Step):
            sequential.stop(each)
            message = "an async function must `await` each step or function, not return it"
            raise builder.site.error(message, getattr(each, "written", None))
    if returned is not None and replaced and replaced.result:
        try:
            call.value = builder.converter.to_kernel(returned, replaced.result, "what it returns")
        except UsageError as error:
            raise builder.site.error(str(error)) from None


@dataclass(frozen=True)
class _BoundCall:
    """A function and what it is given. Unlike a partial, it is equal to another like it."""

    function: AnswerHook | Body
    outcome: Any

    def __call__(self, call: Call) -> Sequence[Task]:
        return self.function.run(self.outcome, call)

    def task(self, site: Site) -> Task:
        context = self.function.context
        start = sequential.Start(site, self, context.you, context.arguments)
        return Task(StepOrigin(site, (site.path, site.first_line)), sequential.run, (start,))


@dataclass(frozen=True)
class AnswerHook:
    """Calls an `answer_...` hook with a result or a choice, and plans the steps that it returns."""

    name: str
    context: HookContext
    kind: Type | None

    def __call__(self, state: State, outcome: Any) -> Sequence[Task]:
        hook = self.context.host.answers[self.name]
        if hook.is_async:
            return [_BoundCall(self, outcome).task(hook.site)]
        return self.run(outcome, Call(state, self.context.you, self.context.arguments))

    def run(self, outcome: Any, call: Call) -> Sequence[Task]:
        context = self.context
        hook, converter = context.host.answers[self.name], call.converter(context)
        _, returned = context.host.call(call.state, hook, context, outcome, self.kind, converter)
        builder = context.builder(converter, hook.site)
        if not hook.is_async:
            return builder.tasks(returned)
        run(call, builder, returned)
        return ()


class OfferLookup(NamedTuple):
    """How to make an offer anew: call its hook, and look it up."""

    offers: Callable[[Call], Mapping[object, tuple[steps.Offer, TaskBuilder]]]
    key: object


@dataclass(frozen=True)
class Body:
    """Calls the function that is the `then` of an offer.

    A nested function has its hook's variables, which belong to one state. So it is not kept, and
    the hook is called again for a new one, in the state in which the offer is taken.
    """

    site: Site
    context: HookContext
    kind: Type | None
    function: Callable[..., Any] | None
    again: OfferLookup | None = field(compare=False)

    @classmethod
    def of(
        cls,
        builder: TaskBuilder,
        then: Callable[..., Any],
        kind: Type | None,
        again: OfferLookup | None,
    ) -> Body:
        function = inspect.unwrap(getattr(then, "__func__", then))
        is_fixed = inspect.isfunction(function) and "<" not in function.__qualname__
        if not (is_fixed or again):
            raise UsageError(
                "here `then` cannot be a nested function; make the hook an `async def`, and use "
                "what `await table.ask(...)` or the action gives"
            )
        return cls(builder.site, builder.context, kind, then if is_fixed else None, again)

    def __call__(self, state: State, item: Any) -> Sequence[Task]:
        return [_BoundCall(self, item).task(self.site)]

    def run(self, item: Any, call: Call) -> Sequence[Task]:
        site, context = self.site, self.context
        function: Any = self.function
        if function:
            builder = context.builder(call.converter(context), site)
        elif self.again and (found := self.again.offers(call).get(self.again.key)):
            function, builder = found[0].then, found[1]
        else:  # another seat's answer to the same `ask each` has changed things
            origin = StepOrigin(site, (site.path, site.first_line))
            return [Task(origin, narration.say, (_WITHDRAWN, (), context.you))]

        async def body() -> Any:
            returned = function(**self._arguments(builder, function, item))
            return await returned if inspect.isawaitable(returned) else returned

        run(call, builder, body())
        return ()

    def _arguments(self, builder: TaskBuilder, function: Any, item: Any) -> dict[str, Any]:
        parameters = signatures.signature(function).parameters.values()
        names = [each.name for each in parameters if each.default is each.empty]
        others = [name for name in names if name not in _FILLED_IN]
        if len(others) > bool(self.kind):
            takes = ", and one more for the item chosen" if self.kind else ""
            name = getattr(function, "__name__", "then")
            advice = f"it may take table, event and data{takes}"
            raise UsageError(f"nothing gives `{name}` its `{others[-1]}`; {advice}")
        host, converter = self.context.host, builder.converter
        return {
            name: host.argument(
                "answer" if name in others else name, converter, self.context, item, self.kind
            )
            for name in names
        }
