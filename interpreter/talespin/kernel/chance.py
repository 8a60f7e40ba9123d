"""The one source of chance, which can be recorded and scripted.

The generator is a 64-bit linear congruential one, because its whole state is a single integer.
It advances even when an outcome is scripted, so a replayed game goes on as the original would.
"""

from __future__ import annotations

import abc
import functools
import hashlib
import itertools
import os
import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from talespin.errors import SetupError
from talespin.kernel import listeners, mixing, narration, zones
from talespin.kernel.faults import Fault, spend
from talespin.kernel.program import EVERYONE
from talespin.kernel.types import CARD, Type

if TYPE_CHECKING:
    from talespin.kernel.decisions import Answer
    from talespin.kernel.state import State

_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
_MASK = 2**64 - 1
_THIRTY_BITS = (2**30 - 1).to_bytes(4, "little")  # the widest numbers that CPython sorts quickly

SEEDS = 10**15  # of fresh games: too many for a seat to search, and exact in any JSON reader
_BLIND = "blind "  # begins the outcome of a blind pick, as in `blind p2.hand.3`

# Outcomes newest first, as (earlier, kind, outcome); `()` is an empty record.
Record = tuple[Any, ...]


@dataclass(frozen=True)
class Outcomes:
    """Chance outcomes by kind, in order, in terms that do not depend on the generator.

    A pick is spelt as in a choice. A shuffle names cards from the top, and may stop early.
    """

    rolls: Sequence[int] = ()
    picks: Sequence[str] = ()
    shuffles: Sequence[Sequence[str]] = ()


class ChanceSource(abc.ABC):
    """Decides each outcome as it arises, in place of `Outcomes`."""

    @abc.abstractmethod
    def roll(self, state: State, sides: int) -> int: ...

    @abc.abstractmethod
    def pick(self, state: State, items: list[Any], kind: Type) -> int:
        """The index of an item."""

    @abc.abstractmethod
    def shuffle(self, state: State, cards: list[int]) -> list[int]:
        """The new order of cards that the generator has already shuffled."""


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8))
    if not isinstance(seed, int):
        raise SetupError(f"a seed is a whole number, not {seed!r}")
    return seed


def generator(seed: int) -> int:
    """The generator's first state: a hash, so that neighbouring seeds give unrelated games."""
    return int.from_bytes(hashlib.blake2b(hex(seed).encode(), digest_size=8).digest())


def random_below(state: State, limit: int) -> int:
    state.random = random = (state.random * _MULTIPLIER + _INCREMENT) & _MASK
    return random * limit >> 64


def shuffle_list(state: State, items: list[int]) -> None:
    """Shuffle by sorting on random keys, which unlike a loop of swaps runs at the speed of C."""
    random_below(state, 1)
    count = len(items)
    noise = int.from_bytes(hashlib.shake_128(state.random.to_bytes(8)).digest(4 * count), "little")
    noise = noise >> 2 & int.from_bytes(_THIRTY_BITS * count, "little")
    keys = struct.unpack(f"<{count}I", noise.to_bytes(4 * count, "little"))
    items.sort(key=functools.partial(next, iter(keys)))


def roll(state: State, sides: int) -> int:
    if sides < 1:
        raise Fault(f"a die cannot have {sides} sides")
    face = random_below(state, sides) + 1
    if isinstance(scripted := state.scripted, Outcomes):
        face = _take(state, scripted, "rolls") if scripted.rolls else face
        if not 1 <= face <= sides:
            message = f"the scripted roll is {face}, but this die has {sides} sides"
            raise Fault(message, code="scripted-roll")
    elif scripted:
        face = scripted.roll(state, sides)
    if state.record is not None:
        state.record = (state.record, "rolls", face)
    if state.observer:
        state.observer.drew(state, "rolls", face, None)
    return face


def pick(state: State, items: list[Any], kind: Type) -> Any:
    return _pick(state, items, kind, None) if items else kind.default


def pick_blindly(state: State, answer: Answer) -> Answer:
    """An unordered zone has no places, so choosing one of its unseen cards takes any of them."""
    how, card, viewer = answer
    assert state.decision
    answers = state.decision.answers.values()
    offered = (other for other_how, other, is_card in answers if is_card and other_how == how)
    return how, pick_among(state, card, offered, viewer), viewer


def pick_among(state: State, card: int, offered: Iterable[int], viewer: int) -> int:
    """The card that a seat gets when it chooses this unseen one from those on offer."""
    slot, program = state.where[card], state.program
    if program.zones[slot].ordered or program.blind_picks_by_place:
        return card
    alike = [
        other
        for other in offered
        if state.where[other] == slot
        and not state.known[other] & viewer
        and _public_variables(state, other) == _public_variables(state, card)
    ]
    places = zones.addresses(state, alike, viewer)
    return int(_pick(state, alike, CARD, [_BLIND + places[each] for each in alike]))


def _public_variables(state: State, card: int) -> list[Any]:
    """By these a seat can tell a card from other face-down ones."""
    held, specs = state.card_variables.get(card, {}), state.program.variables.values()
    return [
        held.get(x.name, x.default) for x in specs if (x.per, x.visibility) == ("card", "public")
    ]


def scripts_a_blind_pick(state: State) -> bool:
    """Whether the next scripted pick is a blind one. A blind pick leaves any other for `random`."""
    if not (isinstance(state.scripted, Outcomes) and state.scripted.picks):
        return False
    outcomes, start = _remaining(state.scripted.picks)
    return str(outcomes[start]).startswith(_BLIND)


def _pick(state: State, items: list[Any], kind: Type, blind: list[str] | None) -> Any:
    index = random_below(state, len(items))
    if not isinstance(scripted := state.scripted, Outcomes):
        index = scripted.pick(state, items, kind) if scripted else index
    elif scripts_a_blind_pick(state) if blind else scripted.picks:
        wanted = _take(state, scripted, "picks")
        names = blind or [narration.spell(state, item, kind) for item in items]
        for spelt in (blind or spell_picks(state, items, kind), names):
            if wanted in spelt:
                index = index if spelt[index] == wanted else spelt.index(wanted)
                break
        else:
            message = f"the scripted pick is `{wanted}`, but this picks from {', '.join(names)}"
            raise Fault(message, code="scripted-pick")
    if state.record is not None:
        state.record = (state.record, "picks", (blind or spell_picks(state, items, kind))[index])
    if state.observer:
        state.observer.drew(state, "picks", items[index], kind)
    return items[index]


def spell_picks(state: State, items: list[Any], kind: Type) -> list[str]:
    """Each item by name, or by place where two cards share a name."""
    names = [narration.spell(state, item, kind) for item in items]
    if kind != CARD:
        return names
    copies, address = Counter(names), zones.addresses(state, items, EVERYONE)
    return [
        address[card] if copies[name] > 1 else name for card, name in zip(items, names, strict=True)
    ]


def shuffle(state: State, slot: int) -> None:
    cards, zone = state.zones[slot], state.program.zones[slot]
    spend(state, len(cards) // 10)
    face_down = [*itertools.filterfalse(state.faceup.__getitem__, cards)]
    mixing.record(state, "shuffle", face_down, zone.viewers)
    shuffle_list(state, cards)
    if not isinstance(scripted := state.scripted, Outcomes):
        cards[:] = scripted.shuffle(state, cards) if scripted else cards
    elif scripted.shuffles:
        cards[:] = _with_top_cards(state, cards, _take(state, scripted, "shuffles"), zone.name)
    if state.record is not None:
        order = tuple(narration.spell(state, card, CARD) for card in cards)
        state.record = (state.record, "shuffles", order)
    known, viewers = state.known, zone.viewers
    for card in face_down:
        known[card] = viewers
    if state.observer:
        state.observer.drew(state, "shuffles", cards[:], None)
    if zone.in_play:
        listeners.refresh(state)


def _with_top_cards(
    state: State, cards: list[int], top: Sequence[str], zone_name: str
) -> list[int]:
    by_name: dict[str, list[int]] = {}
    for card in reversed(cards):
        by_name.setdefault(narration.spell(state, card, CARD), []).append(card)
    placed = []
    for name in top:
        if not by_name.get(name):
            message = f"the scripted shuffle has a `{name}` that is not in `{zone_name}`"
            raise Fault(message, code="scripted-shuffle")
        placed.append(by_name[name].pop())
    taken = set(placed)
    return placed + [card for card in cards if card not in taken]


class _Remaining(NamedTuple):
    """The scripted outcomes from some point on, without the cost of copying them at every draw."""

    outcomes: Sequence[Any]
    start: int


def _remaining(waiting: Sequence[Any]) -> _Remaining:
    return waiting if isinstance(waiting, _Remaining) else _Remaining(waiting, 0)


def _take(state: State, scripted: Outcomes, kind: str) -> Any:
    outcomes, start = _remaining(getattr(scripted, kind))
    rest: Any = _Remaining(outcomes, start + 1) if start + 1 < len(outcomes) else ()
    state.scripted = replace(scripted, **{kind: rest})
    return outcomes[start]


def unused(state: State, kind: str) -> int:
    """How many of the scripted `rolls`, `picks` or `shuffles` have not come up."""
    if not isinstance(state.scripted, Outcomes):
        return 0
    outcomes, start = _remaining(getattr(state.scripted, kind))
    return len(outcomes) - start


def recorded(state: State) -> Outcomes:
    found: dict[str, list[Any]] = {"rolls": [], "picks": [], "shuffles": []}
    record = state.record
    while record:
        record, kind, outcome = record
        found[kind].append(outcome)
    return Outcomes(**{kind: tuple(reversed(outcomes)) for kind, outcomes in found.items()})
