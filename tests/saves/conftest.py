import pytest

from support.race import RULESET
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session


@pytest.fixture
def race(write, monkeypatch, tmp_path):
    """Start a session of the race, whose script is in the current folder."""
    monkeypatch.chdir(tmp_path)
    write("race.tale", RULESET)

    def start(seed=1, seats=("human", "random"), characters=(), start_with=(), **setup):
        table = Table(Setup("race.tale", **setup), seats, seed, characters)
        return Session.start(table, start_with=start_with)

    return start
