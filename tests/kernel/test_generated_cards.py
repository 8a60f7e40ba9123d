"""Any well-typed card compiles, keeps the invariants, and plays the same when optimised."""

import random
import re

import pytest

import talespin
from support import TEST_CARDS
from support.card_generator import CardWriter
from support.invariants import check_game
from support.playing import load_with_optimiser
from support.sweeps import sweep
from talespin import limits


@pytest.fixture(autouse=True, scope="module")
def small_budget():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "REPLAYED_DECISIONS", 20)
        patch.setattr(limits, "REPLAYS", 1)
        yield


def outcome(path, plain, seed):
    game = load_with_optimiser(not plain, base=TEST_CARDS, cards=[path], options={"turn_limit": 12})
    try:
        # These cards often branch on unseen cards, so few worlds may fit what a seat has seen.
        games = (check_game(game, seed + n, n == 0, may_find_no_world=True) for n in range(3))
        return [each.digest for each in games]
    except talespin.ScriptError as error:
        # Random rules may feed one another, or reach for a `defender` when there is none.
        assert re.search("limit|never ends|`none", error.diagnostics[0].message)
        return "stopped by the script's own fault"


def check(folder, seed):
    path = folder / f"made-{seed}.tale"
    path.write_text(CardWriter(random.Random(seed)).script(cards=12))
    assert outcome(path, False, seed) == outcome(path, True, seed)


@pytest.mark.parametrize("seed", sweep(range(150), [2]))
def test_generated_cards(tmp_path, seed):
    check(tmp_path, seed)
