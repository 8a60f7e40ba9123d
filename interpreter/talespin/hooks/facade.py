"""The game as a hook sees it: read-only, and under the names that scripts use.

These objects are made afresh for each call and hold only a number, so what they read is always
the present table. `Converter` turns the kernel's values into them and back.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, overload

from talespin import limits
from talespin.errors import SetupError, did_you_mean
from talespin.hooks import card_mentions
from talespin.hooks.python_names import script_name
from talespin.hooks.steps import Step
from talespin.hooks.verbs import VERBS, Verbs
from talespin.kernel import api, narration
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, TEXT, ZONE, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

# Reads one name, given the card, seat or zone that it is read on.
Reader = Callable[["Converter", int], Any]
# Every name that can follow a dot, by the type before the dot. The table's are under None.
Vocabulary = Mapping[Type | None, Mapping[str, Reader]]

READ_ONLY = (
    "a hook cannot change the game like this; in an `async def` hook, await "
    "`table.do.ACTION(...)`, `table.set(...)` or `table.remember(...)`"
)


class UsageError(Exception):
    """A plugin used this interface wrongly. The caller adds the file and line."""


class UnknownName(UsageError, AttributeError):
    """Also an `AttributeError`, so that `hasattr` can ask what a ruleset has."""


class NotAwaited(BaseException):
    """A verb was called and never awaited. The hook's own handlers let this pass."""

    def __init__(self, step: Step) -> None:
        self.step = step


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise UsageError(READ_ONLY)


class FixedList(list[Any]):
    """A read-only list, since a change to it would be silently lost. `+` gives a plain list."""

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = _refuse

    def __iadd__(self, more: Any) -> Any:  # type: ignore[misc]
        return [*self, *more]


class FixedDict(dict[Any, Any]):
    update = setdefault = pop = popitem = clear = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse


class Converter:
    """Converts values between the kernel's form and a plugin's, for one call of a hook.

    `you` is the seat to use where a call leaves out `who`.
    """

    mentioned: list[int] | None = None  # hidden cards that were made text, if they are followed
    unawaited: list[Step] | None = None  # None unless the hook can await
    only_observes = False
    words: Sequence[str] = ()  # text that was offered beside cards or seats, and so can be compared
    data: tuple[str, FixedDict] | None = None  # a plugin's name, and what its hook was given

    def __init__(
        self, state: State, vocabulary: Vocabulary, you: int, subjects: Sequence[int] = ()
    ) -> None:
        self.state, self.vocabulary, self.you = state, vocabulary, you
        self.subjects = subjects  # cards that read as they were before leaving play

    def request(self, step: Step) -> None:
        """Note a step that the hook must await before it does anything else."""
        self.check_awaited()
        assert self.unawaited is not None
        self.unawaited.append(step)

    def check_awaited(self, awaited: Step | None = None) -> None:
        if self.unawaited and (step := self.unawaited.pop()) is not awaited:
            raise NotAwaited(step)

    def to_plugin(self, value: Any, kind: Type) -> Any:
        if kind.element:
            items = api.listed(self.state, value) if kind.element == NUMBER else value
            return FixedList([self.to_plugin(item, kind.element) for item in items])
        if facade := _FACADES.get(kind.name):
            return facade(self, value) if value else None
        return bool(value) if kind == FLAG else value if kind == NUMBER else value or None

    def to_kernel(self, value: Any, kind: Type, what: str) -> Any:
        """Check and convert a plugin's value. It may give a name, or one item for a list."""
        if kind.element:
            if isinstance(value, Card | Seat):
                value = [value]
            return [
                self.to_kernel(item, kind.element, f"each of {what}")
                for item in listed(value, what)
            ]
        if isinstance(value, GameObject) and value._type == kind:
            return self.handle(value)
        if value is None and kind.admits_none:
            return 0
        if (kind, type(value)) == (FLAG, bool):
            return value
        if (kind, type(value)) == (NUMBER, int):
            if abs(value) > limits.NUMBER:
                raise UsageError(f"{what} is past the limit of {limits.NUMBER:,}")
            return value
        if isinstance(value, str) and kind not in (NUMBER, FLAG):
            return self._named(card_mentions.plain(str(value)), kind, what)
        raise UsageError(f"{what} must be {kind.spoken}, not {shown(value)}")

    def _named(self, name: str, kind: Type, what: str) -> Any:
        program = self.state.program
        try:
            return api.internal(self.state, name, kind)
        except SetupError:
            known = {CARD: program.face_named, SEAT: program.seat_names, ZONE: program.zone_named}
            hint = did_you_mean(name, known.get(kind) or program.enums[kind.name])
            raise UsageError(
                f"{what} must be {kind.spoken}, and `{name}` is not one{hint}"
            ) from None

    def handle(self, thing: GameObject) -> int:
        if thing._converter.state is not self.state:
            raise UsageError(
                f"this {type(thing).__name__.lower()} was kept from another game or a copy of "
                "this one; keep things with `table.remember`, not in global variables"
            )
        return thing._number

    def type_of(self, value: Any, what: str) -> Type:
        if isinstance(value, GameObject):
            return value._type
        if found := {bool: FLAG, int: NUMBER, str: TEXT}.get(type(value)):
            return found
        raise UsageError(f"{what} must be cards, seats, zones, numbers or text, not {shown(value)}")


def shown(value: Any) -> str:
    text = card_mentions.plain(repr(value))
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"


def check_label(label: Any) -> None:
    if not (isinstance(label, str) and label.isidentifier()):
        raise UsageError(f'a label is one word, such as "take_back", not {shown(label)}')


def listed(value: Any, what: str) -> list[Any]:
    if isinstance(value, set | frozenset):
        raise UsageError(f"{what} is a set, whose order can differ from run to run; use a list")
    if isinstance(value, str | bytes | Mapping) or not hasattr(type(value), "__iter__"):
        raise UsageError(f"{what} must be a list, not {shown(value)}")
    return list(value)


def no_attribute(
    name: str,
    of: Type | None,
    names: Mapping[Type | None, Collection[str]],
    actions: Container[str],
) -> tuple[str, str]:
    """The message for an attribute that the table or an object lacks, and a hint to follow it."""
    spoken = {kind: kind.spoken if kind else "the table" for kind in names}
    owner = next((spoken[kind] for kind in names if name in names[kind]), None)
    hint = f"; {owner} does" if owner else did_you_mean(name, [*names[of], *(() if of else VERBS)])
    if not owner and name in actions:
        hint = f"; that is an action, so write `await table.do.{name}(...)`"
    return f"{spoken[of]} has no `{name}`", hint


def no_parameter(name: str, event: Collection[str]) -> tuple[str, str]:
    """Likewise for an event."""
    hint = did_you_mean(name, event) or f"; it has {', '.join(event) or 'nothing'}"
    return f"this event has no `{name}`", hint


class _Facade:
    __slots__ = ("_converter", "_number")
    _type: ClassVar[Type | None] = None
    _converter: Converter
    _number: int

    def __init__(self, converter: Converter, number: int = 0) -> None:
        object.__setattr__(self, "_converter", converter)
        object.__setattr__(self, "_number", number)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        vocabulary = self._converter.vocabulary
        if reader := vocabulary[self._type].get(name):
            return reader(self._converter, self._number)
        if name in VERBS and self._type is None:
            if self._converter.only_observes:
                raise UnknownName(f"an observer cannot change the game, so it cannot use `{name}`")
            if self._converter.unawaited is None:
                raise UnknownName(
                    f"`table.{name}` must be awaited, so it belongs in an `async def` hook that "
                    "runs before, after or instead of an action, or in the `then` of an offer"
                )
            return vars(Verbs)[name].__get__(self)
        actions = self._converter.state.program.actions
        raise UnknownName("".join(no_attribute(name, self._type, vocabulary, actions)))

    __setattr__ = __delattr__ = _refuse

    def __dir__(self) -> list[str]:
        return sorted(self._converter.vocabulary[self._type])


class Table(_Facade):
    """The game's options, variables, zones, values and seats: `table.deck`, `table.p1`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<Table>"


class GameObject(_Facade):
    __slots__ = ()
    _type: ClassVar[Type]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in self._converter.words:
            raise UsageError(f"{self._type.spoken} is never equal to text; compare its `.name`")
        return type(other) is type(self) and other._number == self._number

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        name = narration.spell(self._converter.state, self._number, self._type)
        return f"<{type(self).__name__} {name}>"

    def __str__(self) -> str:
        return narration.describe(self._converter.state, self._number, self._type, 0)

    def __format__(self, specification: str) -> str:
        return format(card_mentions.plain(str(self)), specification) if specification else str(self)


class Seat(GameObject):
    """A seat's zones, variables and values. As text, it is what the log calls the seat."""

    __slots__ = ()
    _type = SEAT


class Card(GameObject):
    """A card's fields, counters and values. As text, it is named only if every seat knows it.

    In an `async` hook's prompts, choices and log, it is named to each reader who knows it.
    """

    __slots__ = ()
    _type = CARD

    def __str__(self) -> str:
        state, mentioned = self._converter.state, self._converter.mentioned
        if all(map(api.Card(state, self._number).is_known_to, state.program.seats)):
            return super().__str__()
        if mentioned is None:
            return card_mentions.UNNAMED
        return card_mentions.mention(self._number, mentioned)

    def __repr__(self) -> str:
        converter, text = self._converter, super().__repr__()
        if converter.unawaited is None or converter.mentioned is None:
            return text
        return card_mentions.mention(self._number, converter.mentioned, text)

    def is_a(self, kind: str) -> bool:
        """Whether the card is of this kind, or of one in this family."""
        return bool(self._converter.vocabulary[CARD]["is_a"](self._converter, self._number)(kind))


class Zone(GameObject, Sequence[Card]):
    """The cards in a zone, top first. It is also a place to move a card to."""

    __slots__ = ()
    _type = ZONE

    def __len__(self) -> int:
        return len(api.cards_in(self._converter.state, self._number))

    def __iter__(self) -> Iterator[Card]:
        cards = api.cards_in(self._converter.state, self._number)
        return iter([Card(self._converter, card) for card in cards])

    def __reversed__(self) -> Iterator[Card]:
        return reversed(list(self))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> list[Card]: ...
    def __getitem__(self, index: int | slice) -> Card | list[Card]:
        return list(self)[index]

    def __add__(self, more: Sequence[Card]) -> list[Card]:
        return [*self, *more]

    def __radd__(self, more: Sequence[Card]) -> list[Card]:
        return [*more, *self]

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = _refuse


_FACADES: dict[str, type[GameObject]] = {CARD.name: Card, SEAT.name: Seat, ZONE.name: Zone}

# The parameters of an action or a value: each one's place among the arguments, and its type.
Signature = Mapping[str, tuple[int, Type]]


class Event:
    """The parameters of the action or value that the hook is about: `event.who`, `event.card`."""

    __slots__ = ("_arguments", "_converter", "_signature")
    _arguments: Sequence[Any]
    _converter: Converter
    _signature: Signature

    def __init__(
        self, converter: Converter, signature: Signature, arguments: Sequence[Any]
    ) -> None:
        object.__setattr__(self, "_converter", converter)
        object.__setattr__(self, "_signature", signature)
        object.__setattr__(self, "_arguments", arguments)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = self._signature.get(name) or self._signature.get(script_name(name, self._signature))
        if not found:
            raise UnknownName("".join(no_parameter(name, self._signature)))
        place, kind = found
        return self._converter.to_plugin(self._arguments[place], kind)

    __setattr__ = __delattr__ = _refuse

    def __dir__(self) -> list[str]:
        return list(self._signature)

    def __repr__(self) -> str:
        return f"<Event {', '.join(f'{name}={getattr(self, name)!r}' for name in self._signature)}>"
