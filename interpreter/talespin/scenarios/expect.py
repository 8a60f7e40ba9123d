"""Checks an `expect` step. It looks only at what it names."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from talespin.errors import Diagnostic, SetupError
from talespin.kernel import api, decisions
from talespin.kernel.program import Per
from talespin.kernel.state import State
from talespin.kernel.types import FLAG, NUMBER, PHASE, SEAT, SEATS, Type
from talespin.loading import Game
from talespin.loading.customisations import format_value as _shown
from talespin.loading.items import Item
from talespin.scenarios import choice_names, notation, plugin_data

_KEYS = ("asks", "turn", "phase", "over", "winner", "winners", "scores", "seen_by", "log")
_CHOICE_KEYS = ("choices", "offers", "not_offers")
_SHADOWABLE_KEYS = ("prompt", "data")  # a script's own name comes before one of these
_ALL_SEEING = 0  # in place of a seat, as the viewer


def differences(game: Game, state: State, expect: Item) -> list[Diagnostic]:
    """Each way in which the state is not as expected. A faulty `expect` raises instead."""
    own = _table_keys(state)
    entries = expect.mapping("`expect`", {*_KEYS, *_CHOICE_KEYS, *_SHADOWABLE_KEYS, *own})
    if not entries:
        raise expect.fault("this `expect` checks nothing")
    found: list[Diagnostic] = []
    for key, item in entries.items():
        if key in _CHOICE_KEYS:
            found += _choices(game, state, key, item)
        elif key in _KEYS:
            found += _progress(state, key, item)
        elif key in own:
            found += _table(state, {key: item}, _ALL_SEEING)
        elif key == "prompt":
            found += _prompt(state, item)
        else:
            found += [_mismatch(*each) for each in plugin_data.compare(game, state, item)]
    return found


def _mismatch(item: Item, what: str, expected: object, actual: object) -> Diagnostic:
    fault = item.position.error(f"{what} is not as expected")
    notes = (f"expected: {_shown(expected)}", f"actual:   {_shown(actual)}")
    return dataclasses.replace(fault, notes=notes)


def _compare(state: State, item: Item, what: str, kind: Type, actual: Any) -> Iterator[Diagnostic]:
    expected = notation.plain(state, item, kind, what)
    if expected != actual:
        yield _mismatch(item, what, expected, actual)


def _progress(state: State, key: str, item: Item) -> Iterator[Diagnostic]:
    what, seats = f"`{key}`", state.program.seat_names[1:]
    if key == "asks":
        yield from _compare(state, item, what, SEAT, state.decision and state.decision.seat)
    elif key in ("turn", "phase"):
        spec = state.program.variables["active" if key == "turn" else "current_phase"]
        actual = api.export(state, api.variable(state, spec), spec.type)
        yield from _compare(state, item, what, SEAT if key == "turn" else PHASE, actual)
    elif key == "over":
        yield from _compare(state, item, what, FLAG, state.over)
    elif key == "winner":
        yield from _compare(state, item, what, SEAT, " and ".join(state.winners) or None)
    elif key == "winners":
        expected = notation.plain(state, item, SEATS, what)
        if set(expected) != set(state.winners):
            yield _mismatch(item, what, expected, state.winners)
    elif key == "scores":
        for seat, score in item.filled(what).mapping(what, seats).items():
            yield from _compare(state, score, f"{seat}'s score", NUMBER, state.scores[seat])
    elif key == "log":
        yield from _log(state, _ALL_SEEING, item)
    else:
        for seat, seen in item.filled(what).mapping(what, seats).items():
            sees, keys = f"what {seat} sees", ["log", *_table_keys(state, zones_only=True)]
            entries = dict(seen.filled(sees).mapping(sees, keys))
            if "log" in entries:
                yield from _log(state, state.program.seat_named(seat), entries.pop("log"))
            yield from _table(state, entries, state.program.seat_named(seat))


def _log(state: State, viewer: int, item: Item) -> Iterator[Diagnostic]:
    """It searches from the newest line, so a long scenario does not reread its whole log."""
    for wanted in item.filled("`log`").items("`log`"):
        text = wanted.filled("this line").text("a line")
        if not any(text in line for line in api.log_lines(state, viewer)):
            yield _mismatch(wanted, "the log", f"a line with: {wanted.value}", "no such line")


def _prompt(state: State, item: Item) -> Iterator[Diagnostic]:
    wanted, asked = item.text("`prompt`"), state.decision.prompt if state.decision else None
    if asked is None or wanted not in asked or (asked and not wanted):
        expected = f"a question with: {wanted}" if wanted else ""
        yield _mismatch(item, "the prompt", expected, "nobody is asked" if asked is None else asked)


def _choices(game: Game, state: State, key: str, item: Item) -> Iterator[Diagnostic]:
    decision = state.decision
    offered = list(decision.choices) if decision else []
    items = (item if key == "choices" else item.filled(f"`{key}`")).items(f"`{key}`")
    written = [each.text("a choice") for each in items]
    distinct = dict.fromkeys(written)
    fits = [
        decisions.matching(state, decision, text, all_seeing=True) if decision else []
        for text in distinct
    ]
    if key == "not_offers":
        if not (any(fits) or any(choice.label in distinct for choice in offered)):
            for each in items:
                choice_names.check(game, each, tuple(offered))
        else:
            yield _mismatch(item, "the list of choices", f"none of {_shown(written)}", offered)
    elif not all(fits) or (key == "choices" and set(offered) != {c for fit in fits for c in fit}):
        expected = written if key == "choices" else f"at least {_shown(written)}"
        yield _mismatch(item, "the list of choices", expected, offered)


def _names(state: State, per: Per, zones_only: bool) -> list[str]:
    program = state.program
    if zones_only:
        return [spec.name for spec in program.zone_specs.values() if spec.per == per]
    takes = [SEAT] if per == "seat" else []
    values = [name for name, v in program.values.items() if [p.type for p in v.parameters] == takes]
    return [*notation.stored_names(program, per), *values]


def _table_keys(state: State, zones_only: bool = False) -> list[str]:
    return [*state.program.seat_names[1:], *_names(state, "game", zones_only)]


def _table(state: State, entries: Mapping[str, Item], viewer: int) -> Iterator[Diagnostic]:
    for key, item in entries.items():
        if key in state.program.seat_names[1:]:
            names = _names(state, "seat", viewer != _ALL_SEEING)
            for name, part in item.filled(f"`{key}`").mapping(f"`{key}`", names).items():
                yield from _holding(state, name, part, state.program.seat_named(key), viewer)
        else:
            yield from _holding(state, key, item, 0, viewer)


def _holding(state: State, name: str, item: Item, seat: int, viewer: int) -> Iterator[Diagnostic]:
    program, per = state.program, "seat" if seat else "game"
    owner = [program.seat_names[seat]] if seat else []
    what = f"`{'.'.join([*owner, name])}`"
    if (zone := program.zone_specs.get(name)) and zone.per == per:
        yield from _zone(state, zone.slot + seat, item, what, viewer)
    elif (variable := program.variables.get(name)) and variable.per == per:
        actual = api.export(state, api.variable(state, variable, seat), variable.type)
        yield from _compare(state, item, what, variable.type, actual)
    else:
        try:
            yield from _compare(
                state, item, what, program.values[name].result or NUMBER, state.value(name, *owner)
            )
        except SetupError as error:
            raise item.fault(str(error)) from None


def _zone(state: State, slot: int, item: Item, what: str, viewer: int) -> Iterator[Diagnostic]:
    program, zone = state.program, state.program.zones[slot]
    items = [item] if isinstance(item.value, dict) else item.items(what)
    written = [notation.card(program, each, may_be_unseen=viewer != _ALL_SEEING) for each in items]
    counters = {
        name: notation.card_variable(program, name) for card in written for name in card.variables
    }

    def spelt(name: str, facedown: bool, held: Mapping[str, Any]) -> str:
        """A counter named on one card is checked on all, at its default where not given."""
        defaults = {
            key: api.export(state, spec.default, spec.type) for key, spec in counters.items()
        }
        notes = "".join(
            f" {key}={_shown(held[key])}"
            for key in counters
            if held.get(key, defaults[key]) != defaults[key]
        )
        return (f"({name})" if facedown and zone.public else name) + notes

    expected = [
        spelt(
            card.name,
            card.facedown,
            {
                k: notation.plain(state, v, counters[k].type, f"`{k}`")
                for k, v in card.variables.items()
            },
        )
        for card in written
    ]
    actual = []
    for handle in api.cards_in(state, slot):
        card = api.Card(state, handle)
        seen = viewer == _ALL_SEEING or card.is_known_to(viewer)
        held = {
            key: api.export(state, api.variable(state, spec, handle), spec.type)
            for key, spec in counters.items()
        }
        actual.append(spelt(card.face.name if seen else notation.UNSEEN, not card.faceup, held))
    if (expected != actual) if zone.ordered else (sorted(expected) != sorted(actual)):
        yield _mismatch(item, what, expected, actual)
