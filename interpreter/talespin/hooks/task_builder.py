"""Checks the steps that a hook returns or awaits, and turns each into a task."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.errors import did_you_mean
from talespin.hooks import bodies, card_mentions, plugin_data, questions, steps, vocabulary
from talespin.hooks.error_reports import Site, StepOrigin
from talespin.hooks.facade import (
    Card,
    Converter,
    Event,
    Seat,
    Signature,
    UsageError,
    check_label,
    listed,
    shown,
)
from talespin.hooks.python_names import script_name
from talespin.hooks.steps import Do, Located, Proceed, Step
from talespin.kernel import api, narration, tasks
from talespin.kernel.state import State
from talespin.kernel.tasks import Offer, Question, Task, Then
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, Type, list_of
from talespin.language.check import symbols as sym
from talespin.loading import features

if TYPE_CHECKING:
    from talespin.hooks.host import Host

_ASK_EACH = "write `Ask.each(Ask(seat, ...) for seat in seats)`"
_ROLLS = (narration.Slot(SEAT), " rolls a ", narration.Slot(NUMBER), ".")


class HookContext(NamedTuple):
    """The event that a hook was called for. An `answer_...` hook is given it again."""

    host: Host
    you: int
    signature: Signature
    arguments: tuple[Any, ...]
    replaced: sym.Action | None = None  # an action or a phase
    subjects: tuple[int, ...] = ()  # cards that read as they last were, if the event took them out
    asked: int = 0  # the seat whose choice led to this `answer_...` hook

    @property
    def cause(self) -> int:
        return int(self.arguments[self.signature["cause"][0]])

    def builder(self, converter: Converter, site: Site) -> TaskBuilder:
        return TaskBuilder(converter, site, self)


@dataclass(frozen=True)
class _NarratedRoll:
    """Tells what a die shows, and then goes on."""

    origin: StepOrigin
    who: int
    then: Then

    def __call__(self, state: State, face: int) -> Sequence[Task]:
        say = Task(self.origin, narration.say, (_ROLLS, [self.who, face], None))
        return [say, *tasks.follow(state, self.then, face)]


class TaskBuilder:
    """Turns what one call of a hook returned into tasks."""

    def __init__(self, converter: Converter, site: Site, context: HookContext) -> None:
        self.converter, self.site, self.context, self.host = converter, site, context, context.host

    def returned_steps(self, returned: Any) -> Sequence[Any]:
        return self._several(returned, steps.Step, 'steps, such as [Do("shuffle", zone)], or None')

    def returned_offers(self, returned: Any) -> Sequence[Any]:
        return self._several(returned, steps.Offer, 'offers, such as [Offer("rest")], or None')

    def tasks(self, returned: Any) -> tuple[Task, ...]:
        given = self.returned_steps(returned)
        narrates = any(isinstance(step, steps.Say) for step in given)
        return tuple(self.task(step, narrates) for step in given)

    def task(self, step: Step, narrates: bool = False) -> Task:
        """`narrates` is whether it is in a list that has a `Say`."""
        made: Task = self._checked(self._task, step, narrates)
        return made

    def offer(self, offer: Located, again: bodies.OfferLookup | None = None) -> Offer:
        made: Offer = self._checked(self._offer, offer, again)
        return made

    def awaited(self, step: Step, perform: Callable[[Task], Any]) -> Any:
        """Have a step carried out, and give what came of it as a plugin's value."""
        if isinstance(step, steps.Choose):
            return questions.answer(
                step, self, self._checked(questions.prepare, step, self), perform
            )
        task, kind = self.task(step), None
        if isinstance(step, steps.Do | steps.Proceed):
            kind = self._action(step).result
        elif isinstance(step, steps.Pick) and task.arguments[0]:
            kind = task.arguments[1]
        outcome = perform(task)
        return kind and self.converter.to_plugin(outcome, kind)

    def _several(self, returned: Any, kind: type[steps.Located], wanted: str) -> Sequence[Any]:
        if inspect.isgenerator(returned):
            raise self.site.error(f"return a list of {wanted}; a hook cannot pause at a `yield`")
        if inspect.iscoroutine(returned):
            returned.close()
            raise self.site.error("make this hook an `async def`, and `await` what it returns now")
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
            case steps.Do() | steps.Proceed():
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
                template = self.template(step.parts, converter.unawaited is not None)
                return task(narration.say, *template, audience)
            case steps.Pick():
                items, kind = self.items(step.items, "what is picked from")
                return task(tasks.pick, items, kind, then=self._then(step.then, kind))
            case steps.Ask():
                question = self._question(step)
                return task(tasks.ask, question, offers=question.offers)
            case steps.AskEach():
                origin, asked = StepOrigin(self.site, step.written), self._questions(step)
                return task(tasks.ask_each, origin, asked, then=tasks.resulting_tasks)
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
        prompt = self.prompt(step.prompt)
        lone_list = len(step.offers) == 1 and isinstance(step.offers[0], list)
        builder = TaskBuilder(converter, self.site, self.context._replace(asked=seat))
        given = builder.returned_offers(step.offers[0] if lone_list else step.offers)
        offers = tuple(map(builder.offer, given))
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

    def _action(self, step: Do | Proceed) -> sym.Action:
        if isinstance(step, steps.Proceed):
            if self.context.replaced is None:
                raise UsageError("`proceed` belongs in an `instead_of_...` hook")
            return self.context.replaced
        actions, name = self.host.symbols.actions, step.action
        action = actions.get(script_name(str(name), actions), self.host.layer)
        if action is None:
            hint = did_you_mean(str(name), actions.names())
            if features.has_action(name):
                hint = f" in this game; to bring it in, write out `table.do.{name}` in the plugin"
            raise UsageError(f"there is no action `{name}`{hint}")
        return action

    def _do(self, step: Do | Proceed, narrates: bool) -> Task:
        converter, context, action = self.converter, self.context, self._action(step)
        given: Sequence[Any] = ()
        is_narrated = tasks.is_narrated(converter.state) and not narrates
        if isinstance(step, steps.Proceed):
            event = Event(converter, context.signature, context.arguments)
            same = {each.name: getattr(event, each.name) for each in action.given}
            named = same | step.changed
        else:
            given, named = step.arguments, dict(step.named)
            if "narrated" in [each.name for each in action.given[len(given) :]]:
                named.setdefault("narrated", is_narrated)
        is_roll = (action.name, action.layer) == ("roll", 0)
        if is_roll:  # scripts tell of their own rolls, so the action itself does not
            wanted = named.pop("narrated", is_narrated and action is not context.replaced)
            is_roll = converter.to_kernel(wanted, FLAG, "`narrated`")
        program = converter.state.program
        entry = (program.phase_entries if action.is_phase else program.actions)[action.key]
        arguments = vocabulary.bind(converter, action.name, action.given, entry, given, named)
        is_result = action is context.replaced and action.result is not None
        doers = [x for x, each in zip(arguments, action.given, strict=True) if each.is_doer]
        origin = StepOrigin(self.site, step.written, who_is_none=0 in doers)
        then = self._then(getattr(step, "then", None), action.result)
        if is_roll:
            then = _NarratedRoll(origin, doers[0], then)
        return Task(origin, entry.function, (context.cause, *arguments), then, is_result=is_result)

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

    def prompt(self, text: Any) -> tuple[narration.Template, list[Any]]:
        self.converter.to_kernel(text, TEXT, "the prompt")
        return self.template([text or ""], names_mentions=True)

    def template(
        self, parts: Sequence[Any], names_mentions: bool
    ) -> tuple[narration.Template, list[Any]]:
        """With `names_mentions`, a hidden card in an f-string is named to those who know it."""
        template: list[str | narration.Slot] = []
        values: list[Any] = []
        for part in parts:
            if isinstance(part, str):
                text = str(part) if names_mentions else card_mentions.plain(str(part))
                for each in card_mentions.split(text, self.converter.mentioned or ()):
                    template.append(each if isinstance(each, str) else narration.Slot(CARD))
                    values += [] if isinstance(each, str) else [each]
                continue
            if isinstance(part, list | tuple):
                value, kind = self.items(part, "a list to say")
                kind = list_of(kind)
            else:
                kind = CARD if part is None else self.converter.type_of(part, "what is said")
                value = self.converter.to_kernel(part, kind, "what is said")
            template.append(narration.Slot(kind))
            values.append(value)
        return template, values

    def items(self, given: Any, what: str) -> tuple[list[Any], Type]:
        items = listed(given, what)
        kind = self.converter.type_of(items[0], what) if items else CARD
        return self.converter.to_kernel(items, list_of(kind), what), kind

    def _offer(self, offer: steps.Offer, again: bodies.OfferLookup | None) -> Offer:
        check_label(offer.label)
        if offer.items is None:
            return Offer(offer.label, None, None, self._then(offer.then, None, again))
        items, kind = self.items(offer.items, f"what `{offer.label}` offers")
        return Offer(offer.label, items, kind, self._then(offer.then, kind, again))

    def _then(self, then: Any, kind: Type | None, again: bodies.OfferLookup | None = None) -> Then:
        if callable(then):
            if getattr(then, "__name__", None) not in self.host.answers:
                return bodies.Body.of(self, then, kind, again)
            then = then.__name__
        if not isinstance(then, str):
            return self.tasks(then)
        known = self.host.answers
        if then not in known:
            hint = did_you_mean(then, known)
            hint = f"; did you mean `answer_{then}`?" if f"answer_{then}" in known else hint
            raise UsageError(f"`then` names an `answer_...` hook, and there is no `{then}`{hint}")
        return bodies.AnswerHook(then, self.context, kind)
