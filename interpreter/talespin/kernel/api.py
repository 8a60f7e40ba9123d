"""How code outside the kernel reads a state, plays a step on it, or arranges a position.

Cards, seats and zones are given and returned as the integers that scripts use at run time.
`call` runs a compiled function and reports its faults as a `ScriptError`. `export` turns a script
value into plain data with things by name, and `internal` turns it back.
"""

from __future__ import annotations

import functools
from collections.abc import Collection, Sequence
from typing import Any

from talespin.kernel import (
    card_variables,
    chance,
    gained_abilities,
    history,
    links,
    listeners,
    mixing,
    redaction,
    selections,
    transforms,
    zone_rules,
    zones,
)
from talespin.kernel.builtins import listed
from talespin.kernel.chance import Outcomes
from talespin.kernel.conversion import export, internal
from talespin.kernel.decisions import Choice
from talespin.kernel.effects import lasting_effects
from talespin.kernel.faults import guarded as call
from talespin.kernel.fingerprint import fingerprint
from talespin.kernel.listeners import Listener
from talespin.kernel.narration import log_lines
from talespin.kernel.observer import Observer
from talespin.kernel.program import CardFace, VariableSpec
from talespin.kernel.redaction import Hidden
from talespin.kernel.state import State
from talespin.kernel.types import CARD, NUMBER, SEAT, Type

__all__ = [
    "CONTROLLER", "OWNER", "PRINTED", "WHOLE_GAME", "Card", "Hidden", "Listener", "add_card",
    "all_cards", "call", "cards_in", "choose_exactly", "clear_zone", "export", "fingerprint",
    "internal", "is_forbidden", "lasting_effects", "listed", "listening", "log_lines", "narrow",
    "offered_card", "seen_by", "set_variable", "start", "step", "variable", "without_card",
]  # fmt: skip

# Every card has these two, which are read and set like its declared variables.
CONTROLLER = VariableSpec(card_variables.CONTROLLER, 0, "card", SEAT, 0)
OWNER = VariableSpec("owner", 0, "card", SEAT, 0)
# And what is printed on it, if it shows another face.
PRINTED = VariableSpec("printed", 0, "card", CARD, 0)

WHOLE_GAME = ("set_up", "take_turns")  # the actions for `start`


# Reading


def variable(state: State, which: str | VariableSpec, of: int = 0, last_known: bool = False) -> Any:
    """A variable of the game, or `of` a seat or a card.

    With `last_known`, a card that has just left play reads as it did before it left.
    """
    spec = state.program.variables[which] if isinstance(which, str) else which
    if spec.per != "card":
        return state.variables[spec.slot + of]
    if spec is OWNER:
        return state.owners.get(of, 0)
    if spec is PRINTED:
        return state.printed.get(of, 0)
    if spec is CONTROLLER:
        controller = card_variables.last_controller if last_known else card_variables.controller
        return controller(state, of)
    read = card_variables.read_last if last_known else card_variables.read
    return read(state, of, spec.name, spec.default)


def cards_in(state: State, zone: int) -> Sequence[int]:
    """A zone's cards, top first. Copy the result to keep it past the next change."""
    return state.zones[zone]


def all_cards(state: State, named: str | None = None) -> Sequence[int]:
    """Every card, or those of one name, oldest first. A printed face counts, and is in no zone."""
    if named is None:
        return range(len(state.faces))
    wanted = state.program.face_named[named]
    return [card for card, face in enumerate(state.faces) if face == wanted]


class Card:
    """One card of a state. Each property reads the state as it is now."""

    __slots__ = ("_card", "_state")

    def __init__(self, state: State, card: int) -> None:
        self._state, self._card = state, card

    @property
    def face(self) -> CardFace:
        return self._state.program.faces[self._state.faces[self._card]]

    @property
    def zone(self) -> int:
        return self._state.where[self._card]

    @property
    def place(self) -> int:
        """Its position in its zone, counted from 1."""
        return zones.place(self._state, self._card)

    @property
    def faceup(self) -> bool:
        return self._state.faceup[self._card]

    def is_known_to(self, seat: int) -> bool:
        return bool(self._state.known[self._card] >> seat & 1)


def listening(state: State, hook: str) -> list[Listener]:
    """The rules of cards and lasting effects that are in force for a hook, in their order."""
    return [*listeners.gather(state, hook), *zone_rules.gather(state, hook)]


def listening_in_stage(state: State, hook: str, stage: int) -> list[Listener]:
    """As `listening`, for one stage of a value that is `in stages`."""
    groups = listeners.gather(state, hook), zone_rules.gather(state, hook)
    return [each for group in groups for each in listeners.in_stage(state, stage, group)]


def linked_cards(state: State, card: int) -> list[int]:
    """The cards that are attached to a card, or set aside with it."""
    return [each for key in state.program.links for each in links.linked_to(state, card, key)]


def offered_card(state: State, choice: str) -> int:
    """The card that one of the decision's choices takes, or 0 if it takes none."""
    assert state.decision
    _, item, is_card = state.decision.answers[choice]
    return int(item) if is_card else 0


def ability_sources(state: State, card: int, ability: str) -> list[str]:
    """The names of the cards whose clauses of this ability a card has. Usually that is its own."""
    return [state.program.face_names[x] for x in call(state, gained_abilities.faces, card, ability)]


def printed(state: State, card: int) -> int:
    """The card as printed, whatever face it shows."""
    return transforms.printed(state, card)


def is_forbidden(state: State, label: str, seat: int, item: Any, kind: Type | None) -> bool:
    """Whether a `forbid` rule denies the seat the choice with this label and subject."""
    rule = state.program.forbids.get(label)
    subjects = (item if kind == each else 0 for each in (CARD, SEAT, NUMBER))
    return bool(rule and rule(state, seat, *subjects))


def seen_by(state: State, seat: int) -> State:
    """A copy to compute on, where reading what the seat does not know raises `Hidden`."""
    return redaction.blinded(state, seat)


def untraceable(blind: State, seat: int) -> State:
    """A copy of a state from `seen_by`, in which no variable tells where an unseen card went."""
    return redaction.untraceable(blind, seat)


def face_up_arrivals(state: State) -> dict[int, list[int]]:
    """The cards of each unordered public zone that lies all face up, in the order they came."""
    program, is_up = state.program, state.faceup.__getitem__
    public = (slot for slot in program.unordered_zones if program.zones[slot].public)
    return {slot: [*state.zones[slot]] for slot in public if all(map(is_up, state.zones[slot]))}


def with_orders(state: State, orders: dict[int, list[int]]) -> State:
    """A copy to compute on, with the cards of these zones in the order given."""
    other = state.shallow_copy()
    other.zones = [orders.get(slot, cards) for slot, cards in enumerate(state.zones)]
    return other


def modifiers(state: State) -> list[Listener]:
    """Every `modify` rule of a card or a lasting effect that is there to be asked."""
    placed = {rule.hook for rules in state.program.zone_rules.values() for rule in rules}
    hooks = (hook for hook in sorted({*state.listeners, *placed}) if hook.startswith("modify "))
    return [
        x
        for hook in hooks
        for x in (*state.listeners.get(hook, ()), *zone_rules.gather(state, hook))
    ]


def without_rules(state: State, dropped: Collection[Listener]) -> State:
    """A copy to compute on, in which these rules of cards and lasting effects do not apply."""
    other = state.shallow_copy()
    table = {
        hook: [x for x in found if x not in dropped] for hook, found in state.listeners.items()
    }
    other.listeners = {hook: found for hook, found in table.items() if found}
    # A rule that works in some zone is looked up at each event, by where its card lies.
    other.where = state.where.copy()
    for each in dropped:
        if each.rule.zones:
            other.where[each.this] = 0
    return other


def without_card(state: State, card: int) -> State:
    """A copy to compute on, with a card out of its zone as it is when its ability is tested."""
    other, zone = state.clone(), state.where[card]
    if card in other.zones[zone] and not state.program.zones[zone].in_play:
        other.zones[zone].remove(card)
    return other


# Playing


def start(
    state: State,
    actions: Sequence[str],
    outcomes: Outcomes | None = None,
    record: bool = False,
    observer: Observer | None = None,
) -> None:
    """Run these actions of `core.tale` in order, with an empty log, up to the first decision.

    The state is a new one, or an arranged position. The other arguments are as for `Game.start`.
    """
    state.logs, position = (None,) * len(state.logs), None
    if state.history:
        mixing.forget_the_past(state)
        position = state.clone()
    begin = functools.partial(history.begin, actions)
    state.history = [
        [None, history.Start(state.random, position), None, None],
        begin,
        outcomes,
        None,
    ]
    state.scripted, state.record, state.observer = outcomes, () if record else None, observer
    begin(state)
    state.observer = None


def step(
    before: State,
    choice: str,
    outcomes: Outcomes | None = None,
    observer: Observer | None = None,
    record: bool = True,
) -> State:
    """A copy with the choice made, under scripted `outcomes`. It records this step's alone."""
    state = before.clone()
    state.scripted, state.record, state.observer = outcomes, () if record else None, observer
    state.choose(choice)
    state.observer = None
    return state


def choose_exactly(state: State, choice: Choice) -> None:
    """`choose`, but a blind pick takes the very card named, unless its outcome is scripted."""
    assert state.decision
    _, card, viewer = answer = state.decision.answers[choice]
    selection = selections.of_choice(state.decision, choice)
    cards = [card] if viewer else []
    if selection and selection.kind is CARD:
        cards, viewer = [*selection.chosen, *cards], 1 << selection.seat
    if all(state.known[each] & viewer for each in cards) or chance.scripts_a_blind_pick(state):
        state.choose(choice)
        return
    state.history = [None, choice, None, None]
    if selection:
        selections.pick(state, choice, exactly=True)
    else:
        state.answer = answer
        state.run()


def narrow(state: State, choices: Sequence[Choice]) -> None:
    """Leave the decision with only these of its choices."""
    assert state.decision
    state.decision = state.decision.narrowed(choices)


# Arranging. No rule is triggered by these.


def set_variable(state: State, which: str | VariableSpec, value: Any, of: int = 0) -> None:
    """Store a value, clamped to the variable's bounds. Nothing is stored for `none`."""
    spec = state.program.variables[which] if isinstance(which, str) else which
    if spec.bounds:
        value = min(max(value, spec.bounds[0]), spec.bounds[1])
    if spec is OWNER:
        owners = {**state.owners, of: value}
        state.owners = {card: seat for card, seat in owners.items() if card and seat}
    elif spec is PRINTED:
        present = state.faces[of]
        state.faces = [value or x if card == of else x for card, x in enumerate(state.faces)]
        transforms.transform(state, of, present)
    elif spec is CONTROLLER:
        listeners.give_control(state, of, value)
    elif spec.per == "card":
        card_variables.write(state, of, spec.name, value)
    elif of or spec.per == "game":
        state.variables[spec.slot + of] = value


def clear_zone(state: State, zone: int) -> None:
    """Take a zone's cards out of the game. Call `start` before playing on."""
    for card in state.zones[zone]:
        state.where[card] = 0
    state.zones[zone] = []


def add_card(state: State, name: str, zone: int, faceup: bool) -> int:
    """Put a new card at the end of a zone. Call `start` before playing on."""
    return zones.add_card(state, state.program.face_named[name], zone, faceup)
