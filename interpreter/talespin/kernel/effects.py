"""Lasting and delayed effects, `once a ...` allowances, and the spans that end them.

A span is the running of an action or a phase, known by its name. `turn` is one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from talespin import limits
from talespin.kernel import card_variables, listeners
from talespin.kernel.faults import Fault
from talespin.kernel.listeners import Listener, WhileInPlay
from talespin.kernel.program import Rule, Zone

if TYPE_CHECKING:
    from talespin.kernel.state import State

DELAYED = "delayed"  # the hook of an effect that runs once, as it ends
CARRIED = "carried"  # the hook, and the end, of names that one ability leaves for the next
WAITING = "waiting"  # the hook, and the end, of a trigger on the trigger stack
LEFT_PLAY = "left play"  # the end of a delayed effect whose card has just left play
TURN = "turn"
GAME = "game"
# Paired with a seat: the start and the end of its next turn.
NEXT_TURN_STARTS = "next turn starts"
NEXT_TURN_ENDS = "next turn ends"


def begin(
    state: State, rule: Rule, this: int, you: int, values: tuple[Any, ...], ends: object
) -> None:
    if len(state.effects) >= limits.LASTING_EFFECTS:
        raise Fault(f"this makes more than the limit of {limits.LASTING_EFFECTS:,} lasting effects")
    state.serial += 1
    _set_effects(state, [*state.effects, Listener(rule, this, you, (state.serial, *values), ends)])


def _set_effects(state: State, remaining: Iterable[Listener]) -> None:
    kept = tuple(remaining)
    if kept != state.effects:
        state.effects, state.untracked = kept, False
        listeners.refresh(state)


def lasting_effects(state: State) -> list[tuple[int, int]]:
    """The card and the seat behind each lasting or delayed effect."""
    unlisted = (CARRIED, WAITING)
    return [(each.this, each.you) for each in state.effects if each.ends not in unlisted]


def carried(state: State, this: int, face: int, defaults: tuple[Any, ...]) -> tuple[Any, ...]:
    """The values that this card's earlier ability left for the one now starting.

    Both abilities are printed on `face`, which is not the card's own if it is copying them.
    """
    for effect in reversed(state.effects):
        if _carries(effect, this, face):
            return tuple(effect.captured[1:-1])
    return defaults


def drop_carried(state: State, this: int, face: int) -> None:
    _set_effects(state, (each for each in state.effects if not _carries(each, this, face)))


def _carries(effect: Listener, this: int, face: int) -> bool:
    return effect.ends == CARRIED and effect.this == this and effect.captured[-1] == face


def change_waiting(state: State, changed: Mapping[int, Listener | None]) -> None:
    """Replace or remove waiting triggers, by their serial numbers. No other listener changes."""
    kept = [new for old in state.effects if (new := changed.get(old.captured[0], old))]
    table = {**state.listeners, WAITING: [each for each in kept if each.ends == WAITING]}
    if not table[WAITING]:
        del table[WAITING]
    state.effects, state.listeners = tuple(kept), table


def while_in_play(state: State, card: int) -> WhileInPlay | None:
    """The end of an effect that lasts until a card leaves play, unless it is not there to leave."""
    zone = state.program.zones[state.where[card]]
    return WhileInPlay(card) if zone.in_play or zone.spec.in_transit else None


def forget(state: State, card: int, source: Zone, target: Zone) -> None:
    """Detach a card that is changing zone from the effects and allowances that refer to it."""
    for key in state.used:
        if key[2] == card:
            state.used -= {key}
    for effect in state.effects:
        if effect.this == card or effect.rule.card_slots or type(effect.ends) is WhileInPlay:
            left = (_after_move(state, each, card, source, target) for each in state.effects)
            _set_effects(state, filter(None, left))
            return


def _after_move(
    state: State, effect: Listener, card: int, source: Zone, target: Zone
) -> Listener | None:
    if effect.ends == WAITING:
        return effect
    if effect.ends == CARRIED and effect.this == card:
        return None
    if type(effect.ends) is WhileInPlay and effect.ends.card == card and not target.in_play:
        is_due = effect.rule.hook == DELAYED and source.in_play
        return replace(effect, ends=LEFT_PLAY) if is_due else None  # it still names the card
    return with_stand_in(effect, card, state.faces[card], source)


def with_stand_in(effect: Listener, card: int, stand_in: int, source: Zone) -> Listener:
    """Replace the card with its printed face, which equals no real card and cannot be moved."""
    this = stand_in if effect.this == card and not source.spec.in_transit else effect.this
    captured = list(effect.captured)
    for slot in effect.rule.card_slots:
        captured[slot] = replaced(captured[slot], card, stand_in)
    return Listener(effect.rule, this, effect.you, tuple(captured), effect.ends)


def replaced(held: Any, card: int, stand_in: int) -> Any:
    """A card or a list of cards, with the stand-in in place of this one."""
    if isinstance(held, list):
        return [stand_in if each == card else each for each in held]
    return stand_in if held == card else held


def begin_turn(state: State, seat: int) -> None:
    """Make effects that last for the seat's next turn end with this; drop eliminated seats'."""
    ending, out = (NEXT_TURN_ENDS, seat), state.program.variables["eliminated"].slot
    _set_effects(
        state,
        (
            replace(effect, ends=TURN) if effect.ends == ending else effect
            for effect in state.effects
            if not (isinstance(effect.ends, tuple) and state.variables[out + effect.ends[1]])
        ),
    )


def take_due(state: State, span: object, newest: int) -> Listener | None:
    """Remove and return the oldest effect delayed until this span ends, up to a serial number.

    Once none is left, drop the effects that lasted until then.
    """
    for due in state.listeners.get(DELAYED, ()):
        if due.ends == span and due.captured[0] <= newest:
            _set_effects(state, (effect for effect in state.effects if effect is not due))
            return due
    _set_effects(state, (e for e in state.effects if e.ends != span or e.captured[0] > newest))
    return None


def reset(state: State, span: str) -> None:
    """Renew the allowances and the variables that start afresh when this span ends."""
    if state.used:
        state.used = frozenset(key for key in state.used if key[0] != span)
    for slot, default in state.program.resets.get(span, ()):
        state.variables[slot] = default
    if state.card_variables and span in state.program.card_variable_resets:
        card_variables.clear(state, state.program.card_variable_resets[span])


def use_up(state: State, allowance: tuple[Any, ...]) -> None:
    state.used, state.untracked = state.used | {allowance}, False


def allowance(
    state: State, span: str, site: int, this: int, you: int, captured: tuple[Any, ...]
) -> tuple[Any, ...]:
    """The key that `once a ...` counts by: the effect if any, else the card and its seat."""
    return (span, site, 0, captured[0], 0) if captured else (span, site, this, 0, you)
