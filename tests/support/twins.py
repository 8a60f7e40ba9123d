"""Builds twins: true games that one seat cannot tell apart. It never uses `resample`.

A game is recorded as its chance outcomes and its choices. A twin is that record with something
changed, which gives the seat the same observations when it is played again.
"""

import random
from dataclasses import dataclass, replace

import talespin
from talespin.kernel import api

# Every seat sees each move and shuffle, even a quiet one. These rules put them in the log.
WATCHER = """
value watched_place(card: Card): if ORDERED then card.place else 0
before move:
  let spot = watched_place(card)
  say "A card leaves {origin} from {spot}."
after move:
  let spot = watched_place(card)
  say "{card} reaches {destination} at {spot}."
after flip: say "{card} is turned."
after look: say "{cards} are seen."
after shuffle: say "{zone} is shuffled."
"""


def load_watched(game, folder, ruleset, cards=(), **setup):
    """The same game again, with a log that tells of every move and shuffle."""
    zones = [zone.name for zone in game.program.zones if zone.exists and zone.ordered]
    path = folder / "watcher.tale"
    path.write_text(WATCHER.replace("ORDERED", " or ".join(f"card.zone == {z}" for z in zones)))
    return talespin.load(ruleset, cards=[*cards, path], **setup)


@dataclass(frozen=True)
class Record:
    """A true game, up to a decision of one seat."""

    seed: int
    outcomes: talespin.Outcomes
    # By how many observations came before, and how many secret decisions since the last.
    choices: dict[tuple[int, int], str]
    observed: list  # the seat's view at each decision that it knows of

    @property
    def own_choices(self):
        return {
            (seen, secret): choice
            for (seen, secret), choice in self.choices.items()
            if not secret and self.observed[seen - 1]["decision"]
        }

    def looks_like(self, other):
        return (self.observed, self.own_choices) == (other.observed, other.own_choices)

    def state(self, game, log=True):
        state = game.start(self.seed, log=log, outcomes=self.outcomes)
        for choice in self.choices.values():
            state.choose(choice)
        return state


def record(watched, seat, rng, length):
    """A random game, cut at the last of the seat's decisions among the first `length`."""
    seed, observed, choices, secret, last = rng.getrandbits(32), [], {}, 0, None
    state = watched.start(seed, record=True)
    while state.decision and len(choices) < length:
        view = state.view(seat)
        secret = 0 if view["waiting_for"] else secret + 1
        observed += [] if secret else [view]
        if state.decision.seat == seat:
            last = Record(seed, state.outcomes, {**choices}, observed[:])
        choices[len(observed), secret] = choice = rng.choice(state.decision.choices)
        state.choose(choice)
    return last


def _replay(watched, seat, plan, rng):
    """The game that follows a changed record, or None if the seat would notice the change."""
    seed, seen, choices, secret = rng.getrandbits(32), 0, {}, 0
    state = watched.start(seed, outcomes=plan.outcomes, record=True)
    while decision := state.decision:
        view = state.view(seat)
        secret = 0 if view["waiting_for"] else secret + 1
        if not secret:
            if view != plan.observed[seen]:
                return None
            if (seen := seen + 1) == len(plan.observed):
                return Record(seed, state.outcomes, choices, plan.observed)
        choice = plan.choices.get((seen, secret), "pass")
        if choice not in decision.choices:
            choice = rng.choice(decision.choices)
        choices[seen, secret] = choice
        state.choose(choice)
    return None


def _changed(game, rng):
    """The record with one roll, pick, shuffle or choice of another seat changed."""
    others = sorted(game.choices.keys() - game.own_choices.keys())
    parts = {**vars(game.outcomes), "choices": others}
    if not (kinds := [kind for kind in parts if parts[kind]]):
        return game
    kind = "shuffles" if "shuffles" in kinds and rng.random() < 0.4 else rng.choice(kinds)
    items = list(parts[kind])
    index = rng.randrange(len(items))
    if kind == "choices":
        return replace(game, choices={**game.choices, items[index]: None})
    if kind == "rolls":
        items[index] = rng.randint(1, max(*items, 3))
    elif kind == "picks":  # another recorded pick, or else the seed decides from here on
        items[index:] = rng.choice([[], [rng.choice(items), *items[index + 1 :]]])
    elif order := list(items[index]):
        # One of the two is often near the top, where the cards that were dealt are.
        a, b = rng.randrange(len(order[: rng.choice([16, None])])), rng.randrange(len(order))
        swap = {order[a]: order[b], order[b]: order[a]}
        order[a], order[b] = order[b], order[a]
        later = items[index + 1 :]
        renamed = [[swap.get(name, name) for name in each] for each in later]
        items[index:] = [order, *rng.choice([later, renamed, []])]
    return replace(game, outcomes=replace(game.outcomes, **{kind: items}))


def twin_of(watched, seat, game, rng, attempts):
    """A twin that has every one of some random changes that the seat does not notice."""
    for _ in range(attempts):
        try:
            game = _replay(watched, seat, _changed(game, rng), rng) or game
        except talespin.ScriptError as error:
            if "the scripted" not in str(error):
                raise
    return game


def layout(state):
    """Each zone's cards by name. An unordered zone's are sorted."""
    return _by_zone(state, lambda card: api.Card(state, card).face.name)


def _by_zone(state, describe):
    return {
        zone.name: (list if zone.ordered else sorted)(map(describe, cards))
        for slot, zone in enumerate(state.program.zones)
        if (cards := api.cards_in(state, slot))
    }


def position(state, seat=None):
    """All that a state holds, secrets included, in the scripts' terms.

    A world keeps who else knows the cards that `seat` knows, so for those it is left out.
    """
    program = state.program
    specs = [*program.variables.values(), api.CONTROLLER, api.OWNER]

    def held(per, holder):
        return {
            spec.name: api.export(state, value, spec.type)
            for spec in specs
            if spec.per == per and (value := api.variable(state, spec, holder)) != spec.default
        }

    def describe(handle):
        card = api.Card(state, handle)
        knowing = [program.seat_names[each] for each in program.seats if card.is_known_to(each)]
        knowing = [seat] if seat in knowing else knowing
        return f"{card.face.name} up={card.faceup} known={knowing} {held('card', handle)}"

    return {
        "zones": _by_zone(state, describe),
        "variables": [held("game", 0), *(held("seat", seat) for seat in program.seats)],
        "decision": state.decision and (state.decision.seat, list(state.decision.choices)),
        "result": (state.winners, state.ending),
    }


def future(state, seat, length):
    """A position, the decisions of some random play from it, and where that leads.

    This shows what no variable holds: locals, effects, allowances and plugins' data.
    """
    state, rng, found = state.clone(), random.Random(0), [position(state, seat)]
    while state.decision and len(found) <= length:
        found.append((state.decision.seat, list(state.decision.choices)))
        state.choose(rng.choice(state.decision.choices))
    return [*found, position(state, seat), state.log(seat)]
