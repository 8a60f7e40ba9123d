"""The rules of cards in play and of lasting effects, and how an event reaches them.

A ruleset's own rules are linked into each action at load. These come and go, so the state keeps
them in a table by hook, rebuilt when one arrives or leaves; generated code looks there first.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from talespin.kernel import card_variables, gained_abilities, links
from talespin.kernel.faults import spend
from talespin.kernel.program import Rule

if TYPE_CHECKING:
    from talespin.kernel.state import State

# Gathering uses these two values, so their own listeners must not depend on it.
PRIORITY_HOOK = "modify priority"
SWITCH_HOOK = "modify switched_on"

_DEPARTED = "departed"  # the `ends` of a listener that runs for the action that removed its card


@dataclass(slots=True, unsafe_hash=True)  # never changed, but `frozen` is slow to construct
class Listener:
    """A rule in force for a card and a seat. Only an effect has `captured` values and `ends`."""

    rule: Rule
    this: int
    you: int
    captured: tuple[Any, ...] = ()  # the effect's serial number, then the names it uses
    ends: object = None


@dataclass(frozen=True, slots=True)
class WhileInPlay:
    """The `ends` of an effect that lasts, or waits, until this card leaves play."""

    card: int


@dataclass(frozen=True, slots=True)
class _Noted:
    """The `ends` of an effect that is noted before an action."""

    subjects: set[int]  # the action's cards that it names
    may_end: bool  # it lasts until one of them leaves play


def refresh(state: State) -> None:
    """Rebuild the table of listeners from the face-up cards in play and the effects."""
    table: dict[str, list[Listener]] = {}
    program, faces, faceup = state.program, state.faces, state.faceup
    zones, face_rules, held = program.zones, program.face_rules, state.card_variables
    for slot in program.zones_in_play:
        for card in state.zones[slot]:
            if faceup[card] and (rules := face_rules[faces[card]]):
                you = card_variables.controller(state, card) if card in held else zones[slot].owner
                made = program.last_listeners.get(card)
                if made is None or made[0].you != you or made[0].rule is not rules[0]:
                    made = program.last_listeners[card] = _listeners_on(card, rules, you)
                for listener in made:
                    table.setdefault(listener.rule.hook, []).append(listener)
    for effect in state.effects:
        table.setdefault(effect.rule.hook, []).append(effect)
    state.listeners = table
    state.switching = program.always_switching or SWITCH_HOOK in table
    if state.switching and program.has_plain_switches and not program.abilities:
        first, *others = table[SWITCH_HOOK]
        if first.rule.subjects and all(each.rule is first.rule for each in others):
            state.switching = first.rule.subjects
    if program.abilities and (program.always_gaining or gained_abilities.HOOK in table):
        state.switching = True  # so that every event goes through `gather`
        for hook in program.card_hooks:
            table.setdefault(hook, [])


def in_force(state: State, hook: str) -> Sequence[Listener]:
    """A hook's listeners, with the rules that cards have gained and less those they have lost."""
    found, program = state.listeners.get(hook, ()), state.program
    if not (program.abilities and gained_abilities.may_differ(state)):
        return found
    if hook == gained_abilities.HOOK or hook not in program.card_hooks:
        return found
    cards = [x for slot in program.zones_in_play for x in state.zones[slot] if state.faceup[x]]
    spend(state, len(cards))
    of_cards = [
        Listener(rule, card, card_variables.controller(state, card))
        for card in cards
        for face in gained_abilities.faces(state, card, gained_abilities.RULES)
        for rule in program.face_rules[face]
        if rule.hook == hook
    ]
    return [*of_cards, *(each for each in found if each.captured)]


def _listeners_on(card: int, rules: Sequence[Rule], you: int) -> list[Listener]:
    return [Listener(rule, card, you) for rule in rules]


def give_control(state: State, card: int, seat: int) -> None:
    card_variables.write(state, card, card_variables.CONTROLLER, seat)
    if state.program.zones[state.where[card]].in_play:
        refresh(state)


def is_off(state: State, card: int) -> bool:
    switching = state.switching
    may_be = switching is True or (switching and switching[state.faces[card]])
    return bool(may_be) and not state.program.switched_on(state, card)


def gather(state: State, hook: str) -> Sequence[Listener]:
    """Cards by their seats' priority and then by place, followed by effects, oldest first."""
    found = state.listeners.get(hook, ())
    if (switching := state.switching) is True:
        found = found if hook == SWITCH_HOOK else _switched_on(state, in_force(state, hook))
    elif switching and hook != SWITCH_HOOK:
        for each in found:
            if not each.captured and switching[state.faces[each.this]]:
                found = _switched_on(state, found)
                break
    if len(found) > 1:
        spend(state, len(found))
        seat = found[0].you
        for each in found:
            if each.you != seat and not each.captured and hook not in (PRIORITY_HOOK, SWITCH_HOOK):
                return _in_priority_order(state, found)
    return found


def in_stage(state: State, stage: int, modifiers: Sequence[Listener]) -> list[Listener]:
    """The modifiers of one stage, oldest first, whether they are cards' or effects'."""

    def age(each: Listener) -> tuple[int, ...]:
        if each.captured:
            return (each.captured[0],)
        # A card out of play has no timestamp, nor has one that a scenario placed.
        return card_variables.timestamp(state, each.this), state.where[each.this], each.you

    found = [each for each in modifiers if each.rule.stage == stage]
    return sorted(found, key=age) if len(found) > 1 else found


def _switched_on(state: State, found: Sequence[Listener]) -> list[Listener]:
    on = []
    for each in found:
        if each.captured or not is_off(state, each.this):
            on.append(each)
    return on


def _in_priority_order(state: State, found: Sequence[Listener]) -> list[Listener]:
    order = [0, *state.program.priority(state), *state.program.seats]
    return sorted(found, key=lambda each: len(order) if each.captured else order.index(each.you))


def involved(state: State, hook: str, subjects: list[int]) -> list[Listener]:
    """The listeners on an action's cards and their attachments, noted before it can remove them."""
    if state.program.links:
        attached = (links.linked_to(state, each, links.ATTACHMENTS) for each in subjects)
        subjects = subjects + [card for cards in attached for card in cards]
    return [each for each in gather(state, hook) if not each.captured and each.this in subjects]


def involved_effects(state: State, hook: str, subjects: list[int]) -> list[Listener]:
    """The effects that name a card that an action is about, noted before it can move the card."""
    noted = []
    for each in state.listeners.get(hook, ()):
        if each.captured:
            named = [each.this, *(each.captured[slot] for slot in each.rule.card_slots)]
            flat = {card for held in named for card in (held if type(held) is list else [held])}
            may_end = type(each.ends) is WhileInPlay and each.ends.card in subjects
            if (about := flat.intersection(subjects)) or may_end:
                noted.append(replace(each, ends=_Noted(about, may_end)))
    return noted


def _with_subjects(effect: Listener, noted: Listener | None) -> Listener:
    """An effect as it is now, but still naming the cards that were noted in its `ends`."""
    if noted is None or not isinstance(noted.ends, _Noted):
        return effect
    subjects = noted.ends.subjects

    def kept(old: Any, new: Any) -> Any:
        if type(old) is list:
            return [*map(kept, old, new)]
        return old if old in subjects else new

    this, captured = kept(noted.this, effect.this), list(effect.captured)
    for slot in effect.rule.card_slots:
        captured[slot] = kept(noted.captured[slot], captured[slot])
    if (this, *captured) == (effect.this, *effect.captured):
        return effect
    return Listener(effect.rule, this, effect.you, tuple(captured), _DEPARTED)


def triggered(state: State, hook: str, involved: Sequence[Listener]) -> Sequence[Listener]:
    """The listeners, with each `involved` card's even if the action took it out of play."""
    found = gather(state, hook)
    if not involved:
        return found
    if noted := {each.captured[0]: each for each in involved if each.captured}:
        found = [
            _with_subjects(x, noted.pop(x.captured[0], None)) if x.captured else x for x in found
        ]
        ended = (x for x in noted.values() if isinstance(x.ends, _Noted) and x.ends.may_end)
        found += [replace(each, ends=_DEPARTED) for each in ended]
        involved = [each for each in involved if not each.captured]
    present = {each.this for each in found if not each.captured}
    departed = [replace(each, ends=_DEPARTED) for each in involved if each.this not in present]
    return _in_priority_order(state, [*found, *departed])


def current(state: State, listener: Listener) -> Listener | None:
    """The listener as it is now, or None. An earlier one may have removed or changed it."""
    if listener.ends == _DEPARTED:
        return listener
    if listener.captured:
        serial = listener.captured[0]
        return next((each for each in state.effects if each.captured[0] == serial), None)
    if listener not in in_force(state, listener.rule.hook):
        return None
    return None if is_off(state, listener.this) else listener


def _identity(listener: Listener) -> object:
    return listener.captured[0] if listener.captured else (listener.rule, listener.this)


def replacement(state: State, hook: str, event: tuple[Any, ...]) -> Listener | None:
    """The first `instead of` that applies and is not itself the cause of this event."""
    for each in gather(state, hook):
        test = each.rule.test
        if _identity(each) not in state.replacing and (
            test is None or test(state, each.this, each.you, each.captured, *event)
        ):
            return each
    return None


def begin_replacing(state: State, listener: Listener) -> tuple[object, ...]:
    """Note that this `instead of` is running, and return what was running before."""
    outer = state.replacing
    state.replacing = (*outer, _identity(listener))
    return outer
