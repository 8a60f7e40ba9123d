import pytest

import talespin
from support import ROOT, playing

CARDS = [ROOT / "tests/scenarios" / each for each in ("cards/fillers.tale", "rules/choices.tale")]


@pytest.fixture(scope="session")
def game():
    return talespin.load(cards=["storm", *CARDS])


@pytest.fixture
def position(game):
    """A state in p1's play phase with these two hands, after some choices."""

    def start(first, second, *choices, seed=0):
        text = f"""
        phase: play
        deck: [S1, S2, S3, S4, S5]
        p1: {{character: Idler, hand: [{first}], chain: [], hold: []}}
        p2: {{character: Idler, hand: [{second}], chain: [], hold: []}}
        """
        return playing.position(game, text, *choices, seed=seed)

    return start
