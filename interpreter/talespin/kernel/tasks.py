"""Runs the steps that a plugin's hook returns or awaits, once `hooks` has made them tasks.

A task is immutable, and holds only the kernel's own values. So when one pauses for a decision, the
tasks that are left go into a frame that any clone can resume.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from talespin.kernel import api, chance, decisions, faults, narration, simultaneous
from talespin.kernel.fingerprint import contents
from talespin.kernel.observer import Observer
from talespin.kernel.program import Frame, Paused, later
from talespin.kernel.simultaneous import NO_ARM, Held
from talespin.kernel.state import State
from talespin.kernel.types import CARD, Type

_STEPS_FOR_A_TASK = 10

# The tasks that follow a result or a choice, or a function of the state and it that gives them.
Then = tuple["Task", ...] | Callable[[State, Any], Sequence["Task"]]


class Origin(Protocol):
    """The place in a plugin where a task was written."""

    @property
    def plugin(self) -> str: ...

    def report(self, state: State, error: faults.Fault | RecursionError) -> None:
        """Raise an error that names this place, or return to let `error` pass on."""


class Offer(NamedTuple):
    """One choice or, with `items` of the type `kind`, one choice for each."""

    label: str
    items: list[Any] | None
    kind: Type | None
    then: Then
    subject: str | None = None  # of the one choice, if it has more words than its label


class Question(NamedTuple):
    seat: int
    prompt: tuple[narration.Template, Sequence[Any]]  # and the values for its gaps
    offers: tuple[Offer, ...]
    secret: bool
    cause: int


class Task(NamedTuple):
    """A call of `function(state, *arguments)`, which leaves its outcome in `state.result`."""

    origin: Origin
    function: Callable[..., Paused]
    arguments: tuple[Any, ...]
    then: Then = ()
    offers: tuple[Offer, ...] = ()  # of a question, whose outcome is an answer
    is_result: bool = False  # whether its outcome is that of the replaced action


class Snapshot:
    """A state as it was, for a paused hook to read again. Two are equal if they read the same."""

    __slots__ = ("_state",)

    def __init__(self, state: State) -> None:
        self._state = state.clone()

    def to_read(self) -> State:
        """A copy, since computing a value uses the state's own counters."""
        return self._state.clone()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self._contents() == other._contents()

    def _contents(self) -> tuple[object, ...]:
        return self._state.variables, self._state.owners, contents(self._state)


def run(state: State, todo: Sequence[Task], result: Any = 0, done: Task | None = None) -> Paused:
    """Carry out tasks in order. `done` is the one that had paused, when this is resumed."""
    waiting = list(reversed(todo))
    while True:
        if done:
            result = state.result if done.is_result else result
            waiting += reversed(_tasks_after(state, done))
        if not waiting:
            state.result = result
            return None
        done = waiting.pop()
        try:
            faults.spend(state, _STEPS_FOR_A_TASK)
            paused: Paused = done.function(state, *done.arguments)
        except (faults.Fault, RecursionError) as error:
            done.origin.report(state, error)
            raise
        if paused is not None:
            paused.append(later(run, tuple(reversed(waiting)), result, done))
            return paused


def resume(state: State, done: Task) -> Paused:
    """Go on with a hook that had paused. `resampling` reads its plugin from `done`."""
    return done.function(state, *done.arguments)


def in_frame(frame: Frame) -> list[Task]:
    """The task that a frame is paused in, if it is a plugin's."""
    is_ours = getattr(frame[1], "__module__", None) == __name__
    return [each for each in frame[2] if isinstance(each, Task)] if is_ours else []


def _tasks_after(state: State, done: Task) -> Sequence[Task]:
    if not done.offers:
        return follow(state, done.then, state.result)
    number, item, _ = state.answer
    assert isinstance(number, int)
    return () if number == NO_ARM else follow(state, done.offers[number].then, item)


def follow(state: State, then: Then, outcome: Any) -> Sequence[Task]:
    """The tasks that come after this result or choice."""
    return then(state, outcome) if callable(then) else then


def hold(state: State, todo: Sequence[Task]) -> None:
    """Pass tasks from the test of a plugin's rule to its body, which runs next."""
    state.result = todo


def run_held(state: State, result: Any) -> Paused:
    todo, state.result = state.result, 0
    return run(state, todo, result)


def call_plugin(
    state: State, steps: int, acting: str | None, function: Callable[..., Any], *arguments: Any
) -> Any:
    """Charge a fixed number of steps. Python is trusted, so its time is not counted.

    `resampling` reads `acting` from this frame: the plugin's name, if this hook can return steps.
    """
    state.steps_left -= steps
    if not state.meter:
        return function(*arguments)
    with faults.off_the_clock(state):
        return function(*arguments)


def mark_replacing(state: State, marks: Sequence[object]) -> None:
    """Note that these are at work, until the `instead of` rule that is running ends."""
    state.replacing += tuple(each for each in marks if each not in state.replacing)


def is_replacing(state: State, mark: object) -> bool:
    return mark in state.replacing


def is_watched(state: State) -> bool:
    """Whether anything is told of each rule that runs, as a trace is."""
    observer = state.observer or state.program.observer
    return observer is not None and type(observer).ran is not Observer.ran


def is_narrated(state: State) -> bool:
    return bool(state.logs)


def remembered(state: State, plugin: str) -> Mapping[Any, Any]:
    data: Mapping[Any, Any] = state.data.get(plugin, {})
    return data


def add_choices(
    state: State, answers: decisions.Answers, seat: int, offer: Offer, how: decisions.How
) -> None:
    """Add an offer's choices, less the forbidden ones, to a decision that is being built."""
    label, kind, arm = offer.label, offer.kind, decisions.Label(offer.label)
    items = [0] if offer.items is None else offer.items
    items = [item for item in items if not api.is_forbidden(state, label, seat, item, kind)]
    if kind == CARD:
        decisions.offer_cards(state, answers, arm, how, items, seat)
    elif kind:
        decisions.offer_items(state, answers, arm, how, items, kind)
    elif items:
        decisions.offer(
            state, answers, arm[offer.subject] if offer.subject else arm.bare, (how, 0, 0)
        )


# A task's function is an action, `api.set_variable`, `narration.say` or one of these.


def ask(state: State, question: Question, answers: decisions.Answers | None = None) -> Paused:
    seat, prompt, offers, secret, cause = question
    answers = {} if answers is None else answers
    for number, offer in enumerate(offers):
        add_choices(state, answers, seat, offer, number)
    if not answers:
        state.answer = (NO_ARM, 0, 0)
        return None
    worded = narration.word(state, *prompt, seat) if state.logs and seat else ""
    return decisions.ask(state, seat, answers, worded, secret, cause)


def ask_each(
    state: State,
    origin: Origin,
    questions: Sequence[Question],
    held: tuple[Held, ...] = (),
    answers: decisions.Sealed | None = None,
) -> Paused:
    """Hold each seat's answer, and give as the result the tasks that carry them all out.

    `answers` are those of the question that had paused, when this is resumed.
    """
    for question in questions[len(held) :]:
        if answers is None:
            answers = decisions.Sealed()
            if (paused := ask(state, question, answers)) is not None:
                return [*paused, later(ask_each, origin, questions, held, answers)]
        held += (simultaneous.hold(state, question.seat, answers, *state.answer[:2]),)
        answers = None
    simultaneous.close(state, held)
    state.result = tuple(
        Task(origin, simultaneous.release, (answer,), offers=question.offers)
        for question, answer in zip(questions, held, strict=True)
    )
    return None


def resulting_tasks(state: State, result: Sequence[Task]) -> Sequence[Task]:
    """The `then` of `ask_each`."""
    return result


def result(state: State) -> Any:
    """The outcome of the task that has just finished."""
    return state.result


def set_result(state: State, value: Any) -> None:
    state.result = value


def pick(state: State, items: list[Any], kind: Type) -> None:
    state.result = chance.pick(state, items, kind)


def remember(state: State, plugin: str, key: Any, value: Any) -> None:
    state.data = {**state.data, plugin: {**remembered(state, plugin), key: value}}
