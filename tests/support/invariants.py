"""The generic game test: what must hold after every step of every game of every ruleset."""

import hashlib
import itertools
import operator
import random
from dataclasses import dataclass

from support.twins import layout
from talespin import NoConsistentWorld, State
from talespin.kernel.views import _look

MOST_STEPS = 100_000
_CHANGED_IN_PLACE = ("faces", "where", "known", "faceup", "variables", "frames")
_LISTS = operator.attrgetter(*_CHANGED_IN_PLACE)
_COMPARED_IN_PART = ("zones", "logs", "history", "mixes", "decision")
_SHARED = operator.attrgetter(
    *{*State.__slots__} - {*_CHANGED_IN_PLACE, *_COMPARED_IN_PART, "steps_left", "meter"}
)


@dataclass
class Checked:
    steps: int
    digest: str  # of every choice offered and the result, to compare between processes
    varied: bool  # whether resampling ever changed a hidden card
    has_worlds: bool  # whether resampling always found a world


def check_game(game, seed, log=True, may_find_no_world=False, every=1):
    """Play one seeded random game, asserting the invariants after each step.

    Clones and resampling cost the most, and are checked at one step in `every`. If it
    `may_find_no_world`, resampling is checked only until that happens.
    """
    chooser = random.Random(seed)
    state = game.start(seed, log=log)
    opening, made = state.clone(), []
    at_first = _snapshot(opening)
    story = hashlib.sha256()
    could_vary, varied, has_worlds = 0, False, True
    while not state.over:
        assert len(made) < MOST_STEPS, "the game does not end"
        decision = state.decision
        assert decision.choices, "a decision has no legal choice"
        assert decision.seat in game.players
        _check_cards(state, opening)
        choice = chooser.choice(decision.choices)
        made.append(choice)
        story.update("|".join([decision.seat, *decision.choices]).encode())
        if (seed + len(made)) % every:
            state.choose(choice)
            continue

        try:
            sample = has_worlds and _checked_resample(state, seed + len(made) - 1)
        except NoConsistentWorld:
            if not may_find_no_world:
                raise
            has_worlds = False
        if has_worlds and not varied:
            could_vary += _hides_different_cards(state)
            varied = layout(sample) != layout(state)

        earlier = state.clone()
        before = _snapshot(earlier)
        state.choose(choice)
        assert _facts(earlier) == before, "an earlier clone changed"
        earlier.choose(str(choice))
        assert _facts(earlier) == _facts(state), "a clone played on differently"
    _check_cards(state, opening)
    assert state.decision is None
    assert set(state.winners) <= set(state.scores) == set(game.seats)
    assert varied or could_vary < 20, "resampling never changed a hidden card"

    assert _facts(opening) == at_first, "the first clone changed"
    if log:
        # Anything deep inside the first clone that the game changed in place shows up here.
        for choice in made:
            opening.choose(choice)
        assert _facts(opening) == _facts(state), "the first clone played on differently"
    story.update(repr([state.view(seat) for seat in game.seats]).encode())
    return Checked(len(made), story.hexdigest(), varied, has_worlds)


def _check_cards(state, opening):
    placed = list(itertools.chain.from_iterable(state.zones))
    # A waiting trigger may make a stand-in for a card that has gone. That is never in a zone.
    waits = "trigger_waits" in state.program.values
    cards = range(len(state.program.faces), len(state.faces))
    expected = [
        card for card in cards if state.where[card] or not waits or card < len(opening.faces)
    ]
    assert sorted(placed) == expected, "a card was lost or duplicated"
    slots = itertools.chain.from_iterable(
        map(itertools.repeat, itertools.count(), map(len, state.zones))
    )
    assert list(map(state.where.__getitem__, placed)) == list(slots)


def _checked_resample(state, seed):
    seat = state.decision.seat
    sample = state.resample(seat, seed)
    viewer = state.program.seat_named(seat)
    # A view is drawn from the blanked state alone, so in bulk it is enough that those are equal.
    if state.logs or _facts(_look(sample, viewer)[0]) != _facts(_look(state, viewer)[0]):
        assert sample.view(seat) == state.view(seat), "resampling changed the view"
        assert sorted(sample.faces) == sorted(state.faces), "resampling changed the set of cards"
    assert sample.decision.choices == state.decision.choices
    return sample


def _hides_different_cards(state):
    mask = 1 << state.program.seat_named(state.decision.seat)
    seen = zip(state.faces, state.known, strict=True)
    return len({face for face, known in seen if not known & mask}) > 1


def _facts(state):
    """All that a state holds, to compare. Of its logs and records, the last entries stand in."""
    decision = state.decision
    asked = decision and (decision.seat, decision.answers, decision.prompt)
    last_lines = state.logs and [log and log[1] for log in state.logs]
    mix, step = state.mixes, state.history[1]
    records = (mix and (mix.cause, mix.cards)), (isinstance(step, str) and step)
    return _LISTS(state), state.zones, _SHARED(state), last_lines, asked, records


def _snapshot(state):
    lists, zones, *rest = _facts(state)
    return tuple(map(list.copy, lists)), list(map(list.copy, zones)), *rest
