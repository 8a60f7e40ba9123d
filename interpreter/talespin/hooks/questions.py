"""Turns `table.ask` and `table.ask_each` into the kernel's questions, and reads their answers."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.hooks import card_mentions, steps
from talespin.hooks.error_reports import StepOrigin
from talespin.hooks.facade import Converter, UsageError, check_label, listed, shown
from talespin.kernel import narration, tasks
from talespin.kernel.state import State
from talespin.kernel.tasks import Offer, Question, Task
from talespin.kernel.types import SEAT

if TYPE_CHECKING:
    from talespin.hooks.task_builder import TaskBuilder


@dataclass(frozen=True)
class _Chosen:
    """The `then` of an offer, which makes the offer's number and the item the outcome."""

    origin: StepOrigin
    number: int

    def __call__(self, state: State, item: Any) -> Sequence[Task]:
        return [Task(self.origin, tasks.set_result, (_Answer(self.number, item),), is_result=True)]


class _Asked(NamedTuple):
    question: Question
    words: dict[int, str]  # by an offer's number, the text that the hook gave for it

    def answer(self, converter: Converter, outcome: Any) -> Any:
        if not (self.question.offers and isinstance(outcome, _Answer)):
            return None
        kind = self.question.offers[outcome.number].kind
        return converter.to_plugin(outcome.item, kind) if kind else self.words.get(outcome.number)


class _Answer(NamedTuple):
    number: int
    item: Any


def prepare(step: steps.Choose, builder: TaskBuilder) -> list[_Asked]:
    check_label(step.label)
    if not isinstance(step, steps.ChooseEach):
        if isinstance(step.who, list | tuple):
            raise UsageError("who is asked must be a seat; to ask several, use `table.ask_each`")
        return [_ask(step, builder, step.who, step.choices)]
    shared = None if callable(step.choices) else listed(step.choices, "the choices")
    asked = [
        _ask(step, builder, seat, step.choices(seat) if shared is None else shared)
        for seat in listed(step.who, "who is asked")
    ]
    if len({each.question.seat for each in asked}) < len(asked):
        raise UsageError("`ask_each` can ask a seat only once")
    return asked


def _ask(step: steps.Choose, builder: TaskBuilder, who: Any, choices: Any) -> _Asked:
    converter, origin = builder.converter, StepOrigin(builder.site, step.written)
    seat, offers, words = converter.to_kernel(who, SEAT, "who is asked"), list[Offer](), {}
    for _, run in itertools.groupby(listed(choices, "the choices"), type):
        if isinstance((given := list(run))[0], str):
            for text in given:
                words[len(offers)] = text
                label, _, subject = _worded(builder, text, seat).partition(" ")
                offers.append(Offer(label, None, None, _Chosen(origin, len(offers)), subject))
        else:
            items, kind = builder.items(given, "the choices")
            offers.append(Offer(step.label, items, kind, _Chosen(origin, len(offers))))
    if len(words) < len(offers):
        converter.words = [*converter.words, *words.values()]
    if step.optional and offers:
        offers.append(Offer("pass", None, None, ()))
    prompt, cause = builder.prompt(step.prompt), builder.context.cause
    return _Asked(Question(seat, prompt, tuple(offers), bool(step.secretly), cause), words)


def _worded(builder: TaskBuilder, text: str, seat: int) -> str:
    """A choice's text, naming each card in it that the seat knows."""
    if card_mentions.plain(text) != text:
        text = narration.word(builder.converter.state, *builder.prompt(text), seat)
    if not (text := " ".join(text.split())) or not text.isprintable():
        raise UsageError(f"a choice must be text that can be read and typed, not {shown(text)}")
    return text


def answer(
    step: steps.Choose, builder: TaskBuilder, asked: list[_Asked], perform: Callable[[Task], Any]
) -> Any:
    """Put the questions, and give the answer or, for several seats, a dict of them."""
    converter, origin = builder.converter, StepOrigin(builder.site, step.written)
    if not isinstance(step, steps.ChooseEach):
        question = asked[0].question
        outcome = perform(Task(origin, tasks.ask, (question,), offers=question.offers))
        return asked[0].answer(converter, outcome)
    releases = perform(Task(origin, tasks.ask_each, (origin, tuple(x.question for x in asked))))
    return {
        converter.to_plugin(each.question.seat, SEAT): each.answer(converter, perform(release))
        for each, release in zip(asked, releases, strict=True)
    }
