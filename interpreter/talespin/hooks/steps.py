"""What a hook returns or awaits in order to make something happen. Each step is only data.

A plain `before_`, `after_` or `instead_of_` hook returns one step or a list of them, which run
after it has ended. A `move` or a `roll` is narrated unless its list has a `Say`. In such a hook, a
card in an f-string is "a card" unless every seat knows it, so give cards to `Say` as parts.

A `then` is more steps, the name of an `answer_...` hook or, for an `Offer`, an async function. That
function may be nested in the hook. It may take `table`, `event`, `data` and, under any other name,
the item chosen.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from talespin.hooks.facade import Card, Seat

# A file's path and a line in it.
Line = tuple[str, int]


class Located:
    """Records the line that created it, since its errors are found after the hook returns."""

    def __init__(self) -> None:
        caller = sys._getframe(2)
        self.written: Line = caller.f_code.co_filename, caller.f_lineno

    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)"


class Step(Located):
    """The base of `Do`, `Set`, `Remember`, `Say`, `Pick`, `Ask` and `Result`."""

    def __await__(self) -> Generator[Step, Any, Any]:
        return (yield self)


Steps = Step | Sequence[Step]
# What follows a choice or a result: an async function, an `answer_...` hook's name, or more steps.
Then = Callable[..., Any] | str | Steps | None


class Do(Step):
    """Call an action: `Do("draw", 2, who=seat)`. Its result goes to `then`."""

    def __init__(self, action: str, /, *arguments: Any, then: Then = None, **named: Any) -> None:
        super().__init__()
        self.action, self.arguments, self.named, self.then = action, arguments, named, then


class Set(Step):
    """Set a variable of the game, or `of` a seat or a card."""

    def __init__(self, variable: str, value: Any, *, of: Seat | Card | None = None) -> None:
        super().__init__()
        self.variable, self.value, self.of = variable, value, of


class Remember(Step):
    """Keep something in the plugin's `data`, which is part of the game's state."""

    def __init__(self, key: Any, value: Any) -> None:
        super().__init__()
        self.key, self.value = key, value


class Say(Step):
    """Add a line to the log. A card given as a part is named only to the seats that know it."""

    def __init__(self, *parts: Any, to: Seat | None = None) -> None:
        super().__init__()
        self.parts, self.to = parts, to


class Pick(Step):
    """Pick one item by the game's own chance. It goes to `then`, as None if there are none."""

    def __init__(self, items: Iterable[Any], *, then: Then = None) -> None:
        super().__init__()
        self.items, self.then = items, then


class Offer(Located):
    """A choice, or with `items` one choice for each. The item chosen goes to `then`."""

    def __init__(
        self, label: str, items: Iterable[Any] | None = None, *, then: Then = None
    ) -> None:
        super().__init__()
        self.label, self.items, self.then = label, items, then


class AskEach(Step):
    """`Ask.each(asks)`: the seats all choose unseen, and then their `then`s run in order.

    If any of them is secret, all are.
    """

    def __init__(self, asks: Iterable[Ask]) -> None:
        super().__init__()
        self.asks = asks


class Ask(Step):
    """Have a seat choose among offers. With no choice to make, it is not asked."""

    each = AskEach

    def __init__(self, seat: Seat, prompt: str, *offers: Offer, secretly: bool = False) -> None:
        super().__init__()
        self.seat, self.prompt, self.offers, self.secretly = seat, prompt, offers, secretly


class Choose(Step):
    """`table.ask`."""

    def __init__(
        self, who: Any, prompt: str, choices: Any, label: str, optional: bool, secretly: bool
    ) -> None:
        super().__init__()
        self.who, self.prompt, self.choices = who, prompt, choices
        self.label, self.optional, self.secretly = label, optional, secretly


class ChooseEach(Choose):
    """`table.ask_each`, whose `who` is several seats."""


class Proceed(Step):
    """`table.proceed`."""

    def __init__(self, changed: dict[str, Any]) -> None:
        super().__init__()
        self.changed = changed


class Result(Step):
    """In `instead_of_...`, what the replaced action gives its caller."""

    def __init__(self, value: Any) -> None:
        super().__init__()
        self.value = value
