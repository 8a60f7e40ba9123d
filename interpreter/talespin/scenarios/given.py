"""Starts a game in the position that `given` describes. No rule or ability fires on the way."""

from __future__ import annotations

from talespin import limits
from talespin.errors import did_you_mean
from talespin.kernel import listeners, marks, zones
from talespin.kernel.chance import Outcomes
from talespin.kernel.program import Per
from talespin.kernel.state import State
from talespin.loading import Game
from talespin.loading.documents import Item
from talespin.scenarios import notation

SET_UP = "set_up"  # as a phase: the scenario's own steps make the set-up decisions
_CHANCE = ("rolls", "picks", "shuffles")


def start(game: Game, given: Item, seed: int) -> State:
    program = game.program
    entries = given.mapping(
        "`given`", ["turn", "phase", *_CHANCE, *game.seats, *notation.stored_names(program, "game")]
    )
    phase = entries["phase"].text("`phase`") if "phase" in entries else None
    if phase == SET_UP:
        given.mapping("a `given` that starts at set-up", ["phase", *_CHANCE])
        return game.start(seed, outcomes=_outcomes(entries))
    if phase is not None and phase not in program.phases:
        phases = [SET_UP, *program.phases]
        hint = did_you_mean(phase, phases) or f"; the phases are {', '.join(phases)}"
        raise entries["phase"].fault(f"there is no phase `{phase}`{hint}")

    state = _set_up(game, given, seed)
    places: list[tuple[dict[str, Item], Per, int]] = [(entries, "game", 0)]
    for seat, name in enumerate(game.seats, 1):
        if name in entries:
            places.append(
                (
                    entries[name].mapping(f"`{name}`", notation.stored_names(program, "seat")),
                    "seat",
                    seat,
                )
            )
    for written, per, seat in places:
        for name, item in written.items():
            if (zone := program.zone_specs.get(name)) and zone.per == per:
                _fill(state, zone.slot + seat, item)
    for written, per, seat in places:
        for name, item in written.items():
            if (variable := program.variables.get(name)) and variable.per == per:
                state.variables[variable.slot + seat] = notation.stored(state, item, variable)
    listeners.refresh(state)

    if "turn" in entries:
        active = program.variables["active"]
        state.variables[active.slot] = notation.stored(state, entries["turn"], active)
    state.variables[program.variables["phases_skipped"].slot] = (
        program.phases.index(phase) if phase else 0
    )
    state.scripted = _outcomes(entries)
    state.logs = (None,) * len(state.logs)
    if not state.over:
        state.frames.append(game.frame("take_turns"))
        state.run()
    return state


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
    for each in written:
        card = notation.card(program, each)
        handle = zones.add_card(
            state, program.face_named[card.name], slot, zone.public and not card.facedown
        )
        owner = zone.owner if zone.owner in state.owners.values() else 0
        for name, value in card.marks.items():
            stored = notation.stored(state, value, notation.mark(program, name))
            if name == notation.OWNER:
                owner = stored
            else:
                marks.write(state, handle, name, stored)
        if owner:
            state.owners = {**state.owners, handle: owner}


def _outcomes(entries: dict[str, Item]) -> Outcomes:
    rolls, picks, shuffles = (
        entries[key].items(f"`{key}`") if key in entries else [] for key in _CHANCE
    )
    return Outcomes(
        tuple(item.number("a roll") for item in rolls),
        tuple(item.text("a pick") for item in picks),
        tuple(tuple(each.text("a card") for each in item.items("a shuffle")) for item in shuffles),
    )
