"""Checks the steps that a hook returned, and turns each into a task."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.errors import did_you_mean
from talespin.hooks import plugin_data, steps, vocabulary
from talespin.hooks.error_reports import Site, StepOrigin
from talespin.hooks.facade import Card, Converter, Seat, Signature, UsageError, listed, shown
from talespin.kernel import api, narration, tasks
from talespin.kernel.state import State
from talespin.kernel.tasks import Offer, Question, Task, Then
from talespin.kernel.types import CARD, SEAT, TEXT, Type, list_of
from talespin.language.check import symbols as sym
from talespin.loading import features

if TYPE_CHECKING:
    from talespin.hooks.host import Host

_ASK_EACH = "write `Ask.each(Ask(seat, ...) for seat in seats)`"


class HookContext(NamedTuple):
    """The event that a hook was called for. An `answer_...` hook is given it again."""

    host: Host
    you: int
    signature: Signature
    arguments: tuple[Any, ...]
    replaced: sym.Action | None = None
    subjects: tuple[int, ...] = ()  # cards that read as they last were, if the event took them out
    asked: int = 0  # the seat whose choice led to this `answer_...` hook

    @property
    def cause(self) -> int:
        return int(self.arguments[self.signature["cause"][0]])


@dataclass(frozen=True)
class _AnswerHook:
    """Calls an `answer_...` hook with a result or a choice, and plans the steps that it returns."""

    name: str
    context: HookContext
    kind: Type | None

    def __call__(self, state: State, outcome: Any) -> Sequence[Task]:
        host = self.context.host
        hook = host.answers[self.name]
        converter, returned = host.call(state, hook, self.context, outcome, self.kind)
        return TaskBuilder(converter, hook.site, self.context).tasks(returned)


class TaskBuilder:
    """Turns what one call of a hook returned into tasks."""

    def __init__(self, converter: Converter, site: Site, context: HookContext) -> None:
        self.converter, self.site, self.context, self.host = converter, site, context, context.host

    def tasks(self, returned: Any) -> tuple[Task, ...]:
        given = self._several(returned, steps.Step, 'steps, such as [Do("shuffle", zone)], or None')
        narrates = any(isinstance(step, steps.Say) for step in given)
        return tuple(self._checked(self._task, step, narrates) for step in given)

    def offers(self, returned: Any) -> tuple[Offer, ...]:
        given = self._several(returned, steps.Offer, 'offers, such as [Offer("rest")], or None')
        return tuple(self._checked(self._offer, each) for each in given)

    def _several(self, returned: Any, kind: type[steps.Located], wanted: str) -> Sequence[Any]:
        if inspect.isgenerator(returned):
            raise self.site.error(f"return a list of {wanted}; a hook cannot pause at a `yield`")
        given = [] if returned is None else returned
        given = given if isinstance(given, list | tuple) else [given]
        for each in given:
            if not isinstance(each, kind):
                message = f"expected {wanted}, but got {shown(each)}"
                raise self.site.error(
                    message, each.written if isinstance(each, steps.Located) else None
                )
        return given

    def _checked(self, plan: Callable[..., Any], step: steps.Located, *more: Any) -> Any:
        try:
            return self.site.call(self._at_its_line, plan, step, more)
        except RecursionError:
            raise self.site.error(
                "this never ends: it is nested too deeply", step.written
            ) from None

    def _at_its_line(
        self, plan: Callable[..., Any], step: steps.Located, more: Sequence[Any]
    ) -> Any:
        try:
            return plan(step, *more)
        except UsageError as error:
            raise self.site.error(str(error), step.written) from None

    def _task(self, step: steps.Step, narrates: bool) -> Task:
        converter = self.converter

        def task(function: Callable[..., Any], *arguments: Any, **more: Any) -> Task:
            return Task(StepOrigin(self.site, step.written), function, arguments, **more)

        match step:
            case steps.Do():
                return self._do(step, narrates)
            case steps.Set():
                return task(api.set_variable, *self._assignment(step))
            case steps.Remember():
                key, value = (
                    plugin_data.freeze_key(converter, step.key),
                    plugin_data.freeze(converter, step.value),
                )
                return task(tasks.remember, self.site.plugin, key, value)
            case steps.Say():
                audience = None if step.to is None else converter.to_kernel(step.to, SEAT, "`to`")
                return task(narration.say, *self._template(step.parts), audience)
            case steps.Pick():
                items, kind = self._items(step.items, "what is picked from")
                return task(tasks.pick, items, kind, then=self._then(step.then, kind))
            case steps.Ask():
                question = self._question(step)
                return task(tasks.ask, question, offers=question.offers)
            case steps.AskEach():
                origin, questions = StepOrigin(self.site, step.written), self._questions(step)
                return task(tasks.ask_each, origin, questions, then=tasks.resulting_tasks)
        replaced = self.context.replaced
        if not (isinstance(step, steps.Result) and replaced and replaced.result):
            raise UsageError(
                "Result belongs in an `instead_of_...` hook, for an action that gives one"
            )
        value = converter.to_kernel(step.value, replaced.result, f"the result of `{replaced.name}`")
        return task(tasks.set_result, value, is_result=True)

    def _question(self, step: steps.Ask) -> Question:
        converter = self.converter
        if isinstance(step.seat, list | tuple):
            raise UsageError(f"who is asked must be a seat; to ask several at once, {_ASK_EACH}")
        seat = converter.to_kernel(step.seat, SEAT, "who is asked")
        prompt = converter.to_kernel(step.prompt, TEXT, "the prompt") or ""
        lone_list = len(step.offers) == 1 and isinstance(step.offers[0], list)
        builder = TaskBuilder(converter, self.site, self.context._replace(asked=seat))
        offers = builder.offers(step.offers[0] if lone_list else step.offers)
        return Question(seat, prompt, offers, bool(step.secretly), self.context.cause)

    def _questions(self, step: steps.AskEach) -> tuple[Question, ...]:
        asks = listed(step.asks, "what `Ask.each` is given")
        if not all(isinstance(each, steps.Ask) for each in asks):
            raise UsageError(f"each seat needs an `Ask` of its own: {_ASK_EACH}")
        questions: list[Question] = [self._checked(self._question, each) for each in asks]
        if len({each.seat for each in questions}) < len(questions):
            raise UsageError("`Ask.each` can ask a seat only once")
        secret = any(each.secret for each in questions)
        return tuple(each._replace(secret=secret) for each in questions)

    def _do(self, step: steps.Do, narrates: bool) -> Task:
        converter, actions = self.converter, self.host.symbols.actions
        action = actions.get(step.action, self.host.layer)
        if action is None:
            hint = did_you_mean(str(step.action), actions.names())
            if features.has_action(step.action):
                written = f'Do("{step.action}", ...)'
                hint = f" in this game; to bring it in, write out `{written}` in the plugin"
            raise UsageError(f"there is no action `{step.action}`{hint}")
        named: Mapping[str, Any] = step.named
        if "narrated" in [each.name for each in action.given[len(step.arguments) :]]:
            named = {"narrated": tasks.is_narrated(converter.state) and not narrates, **named}
        entry = converter.state.program.actions[action.key]
        arguments = vocabulary.bind(
            converter, action.name, action.given, entry, step.arguments, named
        )
        is_result = action is self.context.replaced and action.result is not None
        doers = [x for x, each in zip(arguments, action.given, strict=True) if each.is_doer]
        then = self._then(step.then, action.result)
        origin = StepOrigin(self.site, step.written, who_is_none=0 in doers)
        return Task(
            origin, entry.function, (self.context.cause, *arguments), then, is_result=is_result
        )

    def _assignment(self, step: steps.Set) -> tuple[Any, ...]:
        """The variable, its new value, and the seat or card that holds it."""
        converter, name, variables = self.converter, step.variable, self.host.symbols.variables
        per = {Seat: "seat", Card: "card", type(None): "game"}.get(type(step.of))
        if per is None:
            raise UsageError(f"`of` must be a seat or a card, not {shown(step.of)}")
        owner = 0 if step.of is None else converter.handle(step.of)
        if (name, per) == (api.CONTROLLER.name, "card"):
            return api.CONTROLLER, converter.to_kernel(step.value, SEAT, f"`{name}`"), owner
        variable = variables.get(name, self.host.layer)
        if variable is None:
            hint = did_you_mean(str(name), variables.names())
            raise UsageError(
                f"there is no variable `{name}`{hint or '; Remember keeps your own data'}"
            )
        spec = variable.spec
        if spec.per != per:
            advice = "leave out `of`" if spec.per == "game" else f"say which with `of={spec.per}`"
            raise UsageError(
                f"`{name}` belongs to {'the' if spec.per == 'game' else 'a'} {spec.per}; {advice}"
            )
        return spec, converter.to_kernel(step.value, spec.type, f"`{name}`"), owner

    def _template(self, parts: Sequence[Any]) -> tuple[narration.Template, list[Any]]:
        template: list[str | narration.Slot] = []
        values = []
        for part in parts:
            if isinstance(part, str):
                template.append(str(part))
                continue
            if isinstance(part, list | tuple):
                value, kind = self._items(part, "a list to say")
                kind = list_of(kind)
            else:
                kind = CARD if part is None else self.converter.type_of(part, "what is said")
                value = self.converter.to_kernel(part, kind, "what is said")
            template.append(narration.Slot(kind))
            values.append(value)
        return template, values

    def _items(self, given: Any, what: str) -> tuple[list[Any], Type]:
        items = listed(given, what)
        kind = self.converter.type_of(items[0], what) if items else CARD
        return self.converter.to_kernel(items, list_of(kind), what), kind

    def _offer(self, offer: steps.Offer) -> Offer:
        if not (isinstance(offer.label, str) and offer.label.isidentifier()):
            raise UsageError(f'a label is one word, such as "take_back", not {shown(offer.label)}')
        if offer.items is None:
            return Offer(offer.label, None, None, self._then(offer.then, None))
        items, kind = self._items(offer.items, f"what `{offer.label}` offers")
        return Offer(offer.label, items, kind, self._then(offer.then, kind))

    def _then(self, then: Any, kind: Type | None) -> Then:
        if callable(then):
            then = getattr(then, "__name__", then)
        if not isinstance(then, str):
            return self.tasks(then)
        known = self.host.answers
        if then not in known:
            hint = did_you_mean(then, known)
            hint = f"; did you mean `answer_{then}`?" if f"answer_{then}" in known else hint
            raise UsageError(f"`then` names an `answer_...` hook, and there is no `{then}`{hint}")
        return _AnswerHook(then, self.context, kind)
