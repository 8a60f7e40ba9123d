"""Two true games that a seat cannot tell apart give that seat the same of everything."""

import random
from collections import Counter

import pytest

import talespin
from support import secret_generator, twins
from support.small_games import GAMES, TABLE
from support.sweeps import sweep
from talespin.explain import why
from talespin.language.check.declarations import headers
from talespin.loading import files, plugins
from talespin.presentation.hints import hint

RULESETS = list(files.shipped("rulesets"))
HOUSE_RULES = list(plugins.shipped())
VARIANTS = ["co-op", "long-haul", "solitaire-easy", "solitaire-hard"]
SLOW = ["standard", "solitaire", *VARIANTS]
PLAYED_ON = 12  # decisions, in each world


def given_to(seat, game, state, seed):
    """All that the deciding seat can get from a state."""
    view, choices = state.view(seat), list(state.decision.choices)
    try:
        world = state.resample(seat, seed)
    except talespin.NoConsistentWorld:
        world = None
    else:
        assert (world.view(seat), list(world.decision.choices)) == (view, choices)
    own = [card["name"] for zone in view["seats"][seat]["zones"].values() for card in zone]
    names = game.program.face_names[1:]
    asked = [*filter(None, own[:4]), *random.Random(seed).sample(names, min(len(names), 3))]
    return {
        "view": view,
        "choices": choices,
        "log": state.log(seat),
        "why": [why(game, state, name) for name in asked],
        "world": world and twins.future(world, seat, PLAYED_ON),
        "hint": hint(game, state, seed),
    }


def check_twins(folder, ruleset, pairs, length, attempts, long=False, **setup):
    """Compare this many pairs of twins that differ, or as many as turn up. Return some counts.

    If it is `long`, each pair is compared with a log and without. Otherwise those take turns.
    """
    game = talespin.load(ruleset, **setup)
    watched = twins.load_watched(game, folder, ruleset, **setup)
    counts = Counter()
    for seed in range(12 * pairs):
        rng = random.Random(seed)
        seat = rng.choice(game.players)
        cut = round(length ** rng.uniform(0.5, 1))  # mostly early, since a short game soon ends
        if not (first := twins.record(watched, seat, rng, cut)):
            continue
        second = twins.twin_of(watched, seat, first, rng, attempts)
        assert second.looks_like(first)
        for log in (True, False) if long else [counts["pairs"] % 2 == 0]:
            states = [each.state(game, log) for each in (first, second)]
            one, other = (given_to(seat, game, state, seed) for state in states)
            for key in one:
                assert one[key] == other[key], f"{seat}'s {key} differs: {seed=}, {log=}"
        differ = twins.position(states[0]) != twins.position(states[1])
        counts.update(pairs=1, differ=differ, worlds=bool(one["world"]))
        if counts["differ"] == pairs:
            break
    return counts


def check_shipped(folder, ruleset, pairs=1, length=30, attempts=6, **setup):
    counts = check_twins(folder, ruleset, pairs, length, attempts, **setup)
    assert counts["differ"] == pairs
    assert counts["worlds"] == counts["pairs"]


@pytest.mark.parametrize("ruleset", sweep(RULESETS, [x for x in RULESETS if x not in VARIANTS]))
def test_shipped_rulesets(tmp_path, ruleset, long):
    check_shipped(tmp_path, ruleset, 1 if ruleset in SLOW else 4 if long else 2, long=long)


def test_all_house_rules_together(tmp_path, long):
    setup = {"players": 3, "plugins": HOUSE_RULES}
    check_shipped(tmp_path, "standard", length=30 if long else 12, long=long, **setup)


def test_what_other_seats_know_is_a_secret_too(tmp_path):
    cards = [GAMES / "passed-on.tale"]
    check_shipped(tmp_path, TABLE, 10, attempts=30, long=True, players=3, cards=cards)


@pytest.mark.long
@pytest.mark.parametrize("house_rule", [None, *HOUSE_RULES])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_house_rule_in_long_games(tmp_path, ruleset, house_rule):
    chosen = [house_rule] if house_rule else []
    try:
        game = talespin.load(ruleset, plugins=chosen)
    except talespin.ScriptError:
        assert ruleset != "standard"
        pytest.skip("this house rule does not fit this ruleset")
    for players in headers.read(game.symbols.layers).players:
        check_shipped(tmp_path, ruleset, 5, 200, 12, long=True, players=players, plugins=chosen)


@pytest.mark.parametrize("batch", sweep(range(200), [2]))
def test_generated_games(tmp_path, batch, long):
    counts = Counter()
    for seed in range(5 * batch, 5 * batch + 5):
        path = tmp_path / f"generated-{seed}.tale"
        path.write_text(secret_generator.generate(random.Random(seed)))
        print(path)
        counts += check_twins(tmp_path, path, 2, 16, 12, long, players=2 + seed % 2)
    assert counts["differ"] >= 5
    assert counts["worlds"] >= counts["pairs"] / 2
