"""Deals a seat the cards that it asked for, by stacking the shuffle that they are dealt from.

No rule is bent and no card added: the game is one that luck could have dealt, so a save, an undo
and a scenario need nothing but the shuffle. A hand is any zone that only its own seat sees.
A card that a rule turns away from the hand as it is dealt may start face up on the table instead.
"""

from __future__ import annotations

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from talespin import limits
from talespin.errors import SetupError
from talespin.kernel import api
from talespin.kernel.chance import Outcomes
from talespin.kernel.state import State
from talespin.loading import Game, loader
from talespin.loading.names import NameIndex, find_name
from talespin.loading.tables import Table
from talespin.saves import steps

Wanted = Sequence[tuple[str, str]]  # a seat, and a card's name

_DRY_RUNS = 8


def named(game: Game, wanted: Wanted) -> tuple[tuple[str, str], ...]:
    """With each card spelt as the game spells it."""
    index, found = NameIndex(game.program.face_named), []
    for seat, text in wanted:
        game.program.seat_named(seat)
        found.append((seat, index.card(text)))
    return tuple(found)


def with_cards_chosen(
    game: Game, table: Table, names: Sequence[str]
) -> tuple[Game, Table, list[str]]:
    """Set each option that can name one of these cards. The names left over are for the deal."""
    given, chosen, rest = dict(table.setup.options), dict[str, str](), []
    for text in names:
        name = find_name(text, game.program.face_named)
        able = (x for x in game.symbols.options if x.names_cards and name in (x.choices or ()))
        option = next(able, None)
        if not (option and name):
            rest.append(text)
            continue
        set_to = chosen.get(option.name, option.value if option.name in given else name)
        if set_to != name:
            raise SetupError(f"the option `{option.name}` cannot be both `{set_to}` and `{name}`")
        chosen[option.name] = name
    if any(game.options[option] != name for option, name in chosen.items()):
        game = loader.with_options(game, given | chosen)
        table = replace(table, setup=replace(table.setup, options=tuple((given | chosen).items())))
    return game, table, rest


def held(state: State, wanted: Wanted) -> Counter[tuple[str, str]]:
    """The cards in the hands of the seats that want one."""
    program, seats = state.program, {seat for seat, _ in wanted}
    return Counter(
        (program.seat_names[zone.owner], api.Card(state, card).face.name)
        for slot, zone in enumerate(program.zones)
        if zone.spec.visibility == "owner" and program.seat_names[zone.owner] in seats
        for card in api.cards_in(state, slot)
    )


def is_dealt(state: State, wanted: Wanted) -> bool:
    return {seat for seat, _ in held(state, wanted)} == {seat for seat, _ in wanted}


def missing(state: State, wanted: Wanted) -> list[tuple[str, str]]:
    """The wanted cards that are not in their hands."""
    return list((Counter(wanted) - held(state, wanted)).elements())


def _on_the_table(state: State, wanted: Wanted) -> list[tuple[str, str, str | None]]:
    """Each missing card, with the zone in which a copy of it lies face up, if there is one."""
    program, lacking = state.program, missing(state, wanted)
    lying = {
        name: [
            program.zones[card.zone].name
            for card in (api.Card(state, each) for each in api.all_cards(state, name))
            if card.faceup and program.zones[card.zone].name != "box"
        ]
        for _, name in lacking
    }
    return [(seat, name, lying[name].pop() if lying[name] else None) for seat, name in lacking]


def diverted(state: State, wanted: Wanted) -> set[str]:
    """The wanted cards that lie face up on the table, and not in their hands."""
    return {name for _, name, zone in _on_the_table(state, wanted) if zone}


def _undealt(state: State, wanted: Wanted) -> list[tuple[str, str]]:
    return [(seat, name) for seat, name, zone in _on_the_table(state, wanted) if zone is None]


def _shortfall(state: State, wanted: Wanted) -> tuple[int, int]:
    return len(missing(state, wanted)), len(_undealt(state, wanted))


def notices(state: State, wanted: Wanted) -> list[str]:
    """What became of each wanted card that the deal did not bring to its hand."""
    return [
        f"{card} starts in {zone}, and not in {seat}'s hand."
        if zone
        else f"{seat} does not start with {card}: the choices made in set-up kept it out."
        for seat, card, zone in _on_the_table(state, wanted)
    ]


def stacked(take: Callable[[Outcomes | None], State], wanted: Wanted) -> State:
    """Take a step, swapping cards in its shuffles for as long as that brings in a wanted one."""
    state = take(None)
    while state.outcomes.shuffles:
        dealt = _after_the_deal(state, wanted)
        lacking = missing(dealt, wanted)
        for chance in _swaps(state.outcomes, lacking, held(dealt, wanted)):
            tried = take(chance)
            if _shortfall(_after_the_deal(tried, wanted), wanted) < _shortfall(dealt, wanted):
                state = tried
                break
        else:
            break
    return state


def _after_the_deal(state: State, wanted: Wanted) -> State:
    """A decision may come between the shuffle and the deal, so look ahead on a copy."""
    state = state.clone()
    for _ in range(limits.SET_UP_DECISIONS):
        if state.decision is None or is_dealt(state, wanted):
            break
        state.choose(state.decision.choices[0])
    return state


def _swaps(
    chance: Outcomes, lacking: Wanted, hands: Counter[tuple[str, str]]
) -> Iterator[Outcomes]:
    """Each puts a lacking card, taken from as deep as can be, where one in that hand came from."""
    for seat, name in dict.fromkeys(lacking):
        for index, order in enumerate(chance.shuffles):
            sources = [place for place, card in enumerate(order) if card == name]
            targets = [n for n, card in enumerate(order) if hands[seat, card] and card != name]
            for target, source in ((t, s) for t in targets for s in sources[:-3:-1]):
                swapped = list(order)
                swapped[source], swapped[target] = order[target], name
                # What follows the shuffle may change, so only what leads up to it is scripted.
                yield Outcomes(shuffles=(*chance.shuffles[:index], tuple(swapped)))


def check(game: Game, table: Table, seed: int, wanted: Wanted) -> None:
    """Try the deal after various set-up choices, and refuse a card that none can deliver."""
    chooser = random.Random(0)
    for _ in range(_DRY_RUNS):
        state, shuffled = _dry_run(game, table, seed, wanted, chooser)
        unshuffled = [each for each in missing(state, wanted) if each[1] not in shuffled]
        if not (failed := unshuffled or _undealt(state, wanted)):
            return
    seat, name = failed[0]
    copies = game.program.faces[game.program.face_named[name]].fields["copies"]
    if copies < sum(each == name for _, each in wanted):
        why = f"the set has {copies} {'copy' if copies == 1 else 'copies'} of it"
    elif name not in shuffled:
        why = f"it is not among the cards that {game.name} shuffles for these players"
    else:
        why = f"the deal of {game.name} has no place for it in that hand"
    raise SetupError(f"{seat} cannot start with `{name}`: {why}")


def _dry_run(
    game: Game, table: Table, seed: int, wanted: Wanted, chooser: random.Random
) -> tuple[State, set[str]]:
    shuffled: set[str] = set()
    state, choice = None, ""
    for _ in range(limits.SET_UP_DECISIONS):
        state = stacked(functools.partial(steps.take, game, seed, state, choice), wanted)
        shuffled.update(*state.outcomes.shuffles)
        table.narrow(state)
        if state.decision is None or is_dealt(state, wanted):
            break
        choice = chooser.choice(state.decision.choices)
    assert state
    return state, shuffled
