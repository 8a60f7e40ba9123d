"""Starts a game in the position that `given` describes. No rule or ability fires on the way."""

from __future__ import annotations

import weakref

from talespin import limits
from talespin.errors import did_you_mean
from talespin.kernel import card_variables, faults, listeners, zones
from talespin.kernel.program import Per
from talespin.kernel.state import State
from talespin.loading import Game
from talespin.loading.items import Item
from talespin.scenarios import luck, notation

SET_UP = "set_up"  # as a phase: the scenario's own steps make the set-up decisions

# Each game as its last seed set it up, since most of a file's scenarios share both.
_dealt = weakref.WeakKeyDictionary[Game, tuple[int, State]]()


def start(game: Game, given: Item, seed: int) -> State:
    program = game.program
    entries = given.mapping(
        "`given`",
        ["turn", "phase", *luck.KEYS, *game.seats, *notation.stored_names(program, "game")],
    )
    phase = entries["phase"].text("`phase`") if "phase" in entries else None
    if phase == SET_UP:
        given.mapping("a `given` that starts at set-up", ["phase", *luck.KEYS])
        return _begin(State(program, seed, log=True), given, game, "take_turns", SET_UP)
    if phase is not None and phase not in program.phases:
        phases = [SET_UP, *program.phases]
        hint = did_you_mean(phase, phases) or f"; the phases are {', '.join(phases)}"
        raise entries["phase"].fault(f"there is no phase `{phase}`{hint}")

    if game not in _dealt or _dealt[game][0] != seed:
        _dealt[game] = seed, _set_up(game, given, seed)
    state = _dealt[game][1].clone()
    _arrange(state, entries)
    if "turn" in entries:
        active = program.variables["active"]
        state.variables[active.slot] = notation.stored(state, entries["turn"], active)
    skipped = program.phases.index(phase) if phase else 0
    state.variables[program.variables["phases_skipped"].slot] = skipped
    state.logs = (None,) * len(state.logs)
    return _begin(state, given, game, "take_turns")


def _begin(state: State, given: Item, game: Game, *actions: str) -> State:
    """Run to the first decision. The last of the actions comes first."""
    luck.script(state, given)
    if not state.over:
        state.frames += map(game.frame, actions)
        with luck.blame(state, given):
            state.run()
    return state


def _arrange(state: State, entries: dict[str, Item]) -> None:
    """Zones come first, since a variable may name one of their cards."""
    program = state.program
    places: list[tuple[dict[str, Item], Per, int]] = [(entries, "game", 0)]
    for seat, name in enumerate(program.seat_names[1:], 1):
        if name in entries:
            keys = notation.stored_names(program, "seat")
            places.append((entries[name].mapping(f"`{name}`", keys), "seat", seat))
    for written, per, seat in places:
        for name, item in written.items():
            if (zone := program.zone_specs.get(name)) and zone.per == per:
                _fill(state, zone.slot + seat, item)
    for written, per, seat in places:
        for name, item in written.items():
            if (variable := program.variables.get(name)) and variable.per == per:
                state.variables[variable.slot + seat] = notation.stored(state, item, variable)
    listeners.refresh(state)


def _set_up(game: Game, given: Item, seed: int) -> State:
    state = State(game.program, seed, log=True)
    state.frames.append(game.frame("set_up"))
    state.run()
    for _ in range(limits.SET_UP_DECISIONS):
        if state.decision is None:
            return state
        state.choose(state.decision.choices[0])
    raise given.fault(
        f"set-up was not over after the limit of {limits.SET_UP_DECISIONS:,} first choices"
    )


def _fill(state: State, slot: int, item: Item) -> None:
    program, zone = state.program, state.program.zones[slot]
    for displaced in state.zones[slot]:
        state.where[displaced] = 0
    state.zones[slot] = []
    written = [item] if isinstance(item.value, dict) else item.items(f"`{zone.name}`")
    if len(written) > limits.GIVEN_CARDS:
        raise item.fault(f"a zone is given at most the limit of {limits.GIVEN_CARDS:,} cards")
    owners = {}
    own = zone.owner if zone.owner in state.owners.values() else 0
    for each in written:
        card = notation.card(program, each)
        face, faceup = program.face_named[card.name], zone.public and not card.facedown
        try:
            handle = zones.add_card(state, face, slot, faceup)
        except faults.Fault as fault:
            raise each.fault(str(fault)) from None
        owners[handle] = own
        for name, value in card.marks.items():
            stored = notation.stored(state, value, notation.mark(program, name))
            if name == notation.OWNER:
                owners[handle] = stored
            else:
                card_variables.write(state, handle, name, stored)
    state.owners = {**state.owners, **{card: seat for card, seat in owners.items() if seat}}
