"""What an `async` hook can await on its table. Each verb only makes a step."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from talespin.hooks import steps

if TYPE_CHECKING:
    from talespin.hooks.facade import Card, Converter, Seat

T = TypeVar("T")
S = TypeVar("S", bound="Seat")


def _request(converter: Converter, step: steps.Step) -> steps.Step:
    """Give a step the line that called its verb, and note that it has yet to be awaited."""
    caller = sys._getframe(2)
    step.written = caller.f_code.co_filename, caller.f_lineno
    converter.request(step)
    return step


class Actions:
    """The game's actions, as in `await table.do.draw(2, who=seat)`. Each gives its result."""

    __slots__ = ("_converter",)

    def __init__(self, converter: Converter) -> None:
        self._converter = converter

    def __getattr__(self, name: str) -> Callable[..., Awaitable[Any]]:
        if name.startswith("__"):
            raise AttributeError(name)

        def do(*arguments: Any, **named: Any) -> Awaitable[Any]:
            step = steps.Do(name, *arguments)
            step.named = named
            return _request(self._converter, step)

        return do


class Verbs:
    """The methods of `Table`, which looks them up last so that a script's own name wins."""

    __slots__ = ()
    _converter: Converter

    @property
    def do(self) -> Any:
        """The game's actions, as in `await table.do.draw(2, who=seat)`.

        Arguments go in order or by name, and `who` defaults to the event's. `narrated=False` keeps
        a `move` or a `roll` out of the log. A `single` zone reads as its card, so give a move that
        zone's name, such as `"p1.character"`.
        """
        return Actions(self._converter)

    def ask(
        self,
        who: Seat,
        prompt: str,
        choices: Iterable[T],
        *,
        label: str = "choose",
        optional: bool = False,
        secretly: bool = False,
    ) -> Awaitable[T]:
        """The choice that a seat makes. It is None if there are none, or on an optional `pass`.

        Text is offered as it is, and a card, a seat, a zone or a number after the `label`, as in
        `choose p2`. `secretly` hides that the seat was asked.
        """
        question = steps.Choose(who, prompt, choices, label, optional, secretly)
        return _request(self._converter, question)

    def ask_each(
        self,
        seats: Iterable[S],
        prompt: str,
        choices: Iterable[T] | Callable[[S], Iterable[T]],
        *,
        label: str = "choose",
        optional: bool = False,
        secretly: bool = False,
    ) -> Awaitable[dict[S, T]]:
        """Each seat's choice, all made unseen. `choices` may be a function of the seat."""
        questions = steps.ChooseEach(seats, prompt, choices, label, optional, secretly)
        return _request(self._converter, questions)

    def say(self, *parts: object, to: Seat | None = None) -> Awaitable[None]:
        """Add a line to every log, or to one seat's. A card is named only to those who know it."""
        return _request(self._converter, steps.Say(*parts, to=to))

    def set(self, variable: str, value: Any, *, of: Seat | Card | None = None) -> Awaitable[None]:
        """Set a variable of the game, or `of` a seat or a card, within its bounds."""
        return _request(self._converter, steps.Set(variable, value, of=of))

    def remember(self, key: Any, value: Any) -> Awaitable[None]:
        """Keep something in the plugin's `data`, for later hooks.

        It can be a number, text, a seat, a card, or a list or dict of those.
        """
        return _request(self._converter, steps.Remember(key, value))

    def pick(self, items: Iterable[T]) -> Awaitable[T]:
        """One item, by the game's own chance. It is None if there are none."""
        return _request(self._converter, steps.Pick(items))

    def proceed(self, **changed: Any) -> Awaitable[Any]:
        """In `instead_of_...`, do the action after all, perhaps with some parameters changed."""
        return _request(self._converter, steps.Proceed(changed))


VERBS = [name for name in vars(Verbs) if not name.startswith("_")]
