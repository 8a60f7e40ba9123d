import pytest

import talespin
from support import ROOT
from talespin.loading import documents
from talespin.scenarios import given

CARDS = [ROOT / "tests/scenarios" / each for each in ("cards/fillers.tale", "rules/choices.tale")]


@pytest.fixture(scope="session")
def game():
    return talespin.load(cards=["storm", *CARDS])


@pytest.fixture
def position(game, write):
    """A state in p1's play phase with these two hands, after some choices."""

    def start(first, second, *choices, seed=0):
        text = f"""
        phase: play
        deck: [S1, S2, S3, S4, S5]
        p1: {{character: Idler, hand: [{first}], chain: [], hold: []}}
        p2: {{character: Idler, hand: [{second}], chain: [], hold: []}}
        """
        state = given.start(game, documents.read(write("given.yaml", text)), seed)
        for choice in choices:
            state.choose(choice)
        return state

    return start
