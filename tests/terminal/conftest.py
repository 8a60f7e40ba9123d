import functools
import io
from pathlib import Path

import pytest

import talespin
from support import TEST_CARDS, playing
from talespin.kernel.tracing import Tracer
from talespin.language import compiler
from talespin.loading.tables import Table
from talespin.saves import Session
from talespin.terminal import GameLoop, Screen

EXTRA = Path(__file__).with_name("extra.tale")


@functools.cache
def _load(ruleset="standard", traced=False, plugins=()):
    def load():
        return talespin.load(ruleset, base=TEST_CARDS, cards=[EXTRA], plugins=plugins)

    if not traced:
        return load()
    with compiler.observed_by(Tracer()):
        return load()


@pytest.fixture
def game():
    return _load


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def position():
    """A state in p1's play phase, from the `given` of a scenario, after some choices."""
    return lambda game, written, *made: playing.position(game, f"phase: play\n{written}", *made)


@pytest.fixture
def typing(monkeypatch):
    def type_lines(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))

    return type_lines


@pytest.fixture
def sit(typing, capsys, position):
    """Play these lines from a position, or else from the start, and give the whole screen."""

    def play(game, written, *lines, seats=("human", "random")):
        typing(*lines)
        session = Session.start(Table(seats=seats[: len(game.players)], seed=1), game)
        if written is not None:
            session.state = position(game, written)
        GameLoop(session, Screen()).play()
        return capsys.readouterr().out

    return play
