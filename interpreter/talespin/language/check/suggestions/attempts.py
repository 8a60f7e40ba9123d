"""Reads a line of plain English, such as `each opponent draws 2`, for what it may be asking.

It knows a little English and the names that the game's scripts define, and nothing else.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeVar

from talespin.kernel.types import NUMBER, SEAT
from talespin.language.check import symbols as sym
from talespin.language.check.scope import Scope

ONE_RIVAL, EACH_RIVAL, EACH_SEAT = "one rival", "each rival", "each seat"

_S = TypeVar("_S", bound=sym.Symbol)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NUMBERS = {x: n for n, x in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_RIVALS = _words("opponent rival enemy enemies other another target someone them they")
_SEATS = _words("player seat")
_EACH = _words("each every all both everyone everybody")
_LOSING = _words("lose - minus less reduce subtract lower")
_GAINING = _words("gain get + plus add increase raise")
TOWARDS = _words("to into onto on in")
_JOINERS = _words("and or then if unless when each every")
ARTICLES = _words("a an the your my their any")
BY_CHANCE = _words("random randomly")
_FILLERS = ARTICLES | BY_CHANCE | TOWARDS | _words("of from by for with at")
_FILLERS |= _words("card cards pile must you i me s this top bottom next may can")
_DENIALS = _words("cannot not no never t")  # the last is from "can't"
# Other words for the kernel's own actions.
_SYNONYMS = dict.fromkeys(("take", "put", "return", "place"), "move")
_SYNONYMS |= {"see": "look", "peek": "look", "show": "reveal", "miss": "skip", "lose": "skip"}


@dataclass
class Attempt:
    words: list[str]
    action: sym.Action | None = None
    figure: sym.Value | sym.Variable | None = None  # a seat's number, to be raised or lowered
    amount: int | None = None
    seat: str | None = None  # a name in the script, or one of the three constants
    seat_acts: bool = False  # rather than being acted on
    source: sym.Zone | None = None
    destination: sym.Zone | None = None
    seat_receives: bool = False  # the destination is that seat's
    end: str | None = None  # "top" or "bottom", of the destination
    kind: sym.Kind | None = None
    is_whole: bool = False  # every word has been accounted for
    is_compound: bool = False  # it has several steps, a condition or a count of things

    @property
    def is_optional(self) -> bool:
        return "may" in self.words or "can" in self.words

    @property
    def is_denial(self) -> bool:
        return not _DENIALS.isdisjoint(self.words)

    @property
    def is_from_top(self) -> bool:
        return self.words.count("top") > (self.end == "top")

    @property
    def counts_things(self) -> bool:
        return self.is_compound and not {"each", "every"}.isdisjoint(self.words)

    @property
    def is_change(self) -> bool:
        return any(_forms(word) & (_LOSING | _GAINING) for word in self.words)

    @property
    def is_loss(self) -> bool:
        return any(_forms(word) & _LOSING for word in self.words)


def _forms(word: str) -> set[str]:
    """The word, and what it may be the plural or the third person of."""
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    return forms | {_SYNONYMS[each] for each in forms if each in _SYNONYMS}


def read(text: str, scope: Scope, usual: Collection[sym.Action]) -> Attempt:
    """`usual` are the actions that cards do. Any other counts only as the sentence's verb."""
    symbols = scope.symbols
    attempt = Attempt(re.findall(r"\w+|[-+]", text.lower()))
    left = dict(enumerate(attempt.words))  # what is not yet accounted for, by place

    def take(wanted: Collection[str]) -> int | None:
        place = next((n for n, word in left.items() if not _forms(word).isdisjoint(wanted)), None)
        if place is not None:
            del left[place]
        return place

    def take_symbol(known: Iterable[_S]) -> tuple[_S | None, int]:
        for symbol in known:
            name = symbol.name.lower()
            if (place := take({name, name.removesuffix("s")})) is not None:
                return symbol, place
        return None, 0

    for place, word in [*left.items()]:
        if attempt.amount is None and (re.fullmatch("[0-9]{1,6}", word) or word in _NUMBERS):
            attempt.amount = _NUMBERS.get(word) or int(word)
            del left[place]
    attempt.seat, seat_at = _seat(scope, left)
    attempt.action, verb_at = _action(symbols, left, usual)
    if attempt.action is None:
        attempt.figure, verb_at = take_symbol(_figures(symbols))
        if attempt.figure:
            while take(_LOSING | _GAINING) is not None:
                pass
        else:
            attempt.action = _described(symbols, left, usual)
    attempt.seat_acts = seat_at < verb_at or attempt.words[seat_at - 1 : seat_at] == ["by"]
    for _ in range(2):
        zone, place = take_symbol(symbols.zones)
        # The nearest word such as `from` or `into` before a zone says which it is.
        link = max((n for n in range(place) if attempt.words[n] in TOWARDS | {"from"}), default=0)
        towards = TOWARDS if {"put", "place"} & {*attempt.words} else TOWARDS - {"in"}
        if zone and attempt.words[link] in towards and not attempt.destination:
            attempt.destination = zone
            attempt.seat_receives = bool(attempt.seat) and link < seat_at < place
            attempt.end = next(
                (x for x in attempt.words[link:place] if x in ("top", "bottom")), None
            )
        elif zone and not attempt.source:
            attempt.source = zone
        elif zone:
            left[place] = zone.name
    attempt.kind, _ = take_symbol(each for each in symbols.kinds if each.name != "Card")
    attempt.is_whole = _FILLERS.issuperset(left.values())
    attempt.is_compound = not _JOINERS.isdisjoint(left.values())
    return attempt


def _seat(scope: Scope, left: dict[int, str]) -> tuple[str | None, int]:
    """The seat that is spoken of, other than `you`, and where. Its words leave `left`."""
    for place, word in left.items():
        local, declared = scope.lookup(word), scope.symbols.declared(word, scope.layer)
        kind = local.type if local else None
        if isinstance(declared, sym.Variable) and not local:
            kind = declared.spec.type
        if word != "you" and (kind == SEAT or word in scope.symbols.seats):
            del left[place]
            return word, place
    found = {n: word for n, word in left.items() if _forms(word) & (_RIVALS | _SEATS | _EACH)}
    words = set(found.values())
    if not words - _EACH and words.isdisjoint(("everyone", "everybody")):
        return None, len(left)
    for place in found:
        del left[place]
    is_each = words & _EACH or any(word.endswith("s") for word in words)
    is_rival = any(_forms(word) & _RIVALS for word in words)
    return (EACH_RIVAL if is_rival else EACH_SEAT) if is_each else ONE_RIVAL, min(found)


def _action(
    symbols: sym.Symbols, left: dict[int, str], usual: Collection[sym.Action]
) -> tuple[sym.Action | None, int]:
    """The action whose name has the most of these words, and where. They leave `left`."""
    places = {form: n for n, word in reversed(left.items()) for form in _forms(word)}
    verb = next((n for n, word in left.items() if word not in _FILLERS), None)
    found = []
    for action in symbols.actions:
        parts = [action.name] if action.name in places else action.name.split("_")
        if all(part in places for part in parts):
            at = [places[part] for part in parts]
            if len(at) > 1 or at == [verb] or action in usual:
                found.append((at, action))
    if not found:
        return None, 0
    at, action = min(found, key=lambda each: (-len(each[0]), each[0]))
    light_verb = [verb] if verb is not None and left[verb] in ("take", "takes", "get") else []
    for place in {*at, *light_verb}:
        del left[place]
    return action, at[0]


def _described(
    symbols: sym.Symbols, left: dict[int, str], usual: Collection[sym.Action]
) -> sym.Action | None:
    """A guess: an action with the sentence's verb in its comment or as part of its name."""
    verb = _forms(next((word for word in left.values() if word not in _FILLERS), "_"))
    for action in usual:
        if any(_forms(word) & verb for word in re.findall(r"\w+", action.doc.lower())):
            return action
    return next((x for x in symbols.actions if not verb.isdisjoint(x.name.split("_"))), None)


def _figures(symbols: sym.Symbols) -> Iterable[sym.Value | sym.Variable]:
    for each in symbols.members(SEAT):
        if isinstance(each, sym.Value | sym.Variable):
            kind = each.result if isinstance(each, sym.Value) else each.spec.type
            yield from [each] * (kind == NUMBER)
