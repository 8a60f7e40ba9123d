"""A rules engine for card games, whose cards and rules are scripts.

game = talespin.load("standard", players=2)
state = game.start(seed=7)
while not state.over:
    state.choose(state.decision.choices[0])
"""

from typing import TYPE_CHECKING

from talespin.errors import Diagnostic, IllegalChoice, ScriptError, SetupError, TalespinError
from talespin.kernel.chance import Outcomes
from talespin.kernel.decisions import Choice, Decision
from talespin.kernel.state import State
from talespin.loading import Game, load

__all__ = [
    "Choice",
    "Decision",
    "Diagnostic",
    "Game",
    "IllegalChoice",
    "Outcomes",
    "ScriptError",
    "SetupError",
    "State",
    "TalespinError",
    "hookimpl",
    "load",
]

if TYPE_CHECKING:
    from talespin.hooks import hookimpl
else:

    def __getattr__(name: str) -> object:
        """Only a program that has a plugin pays for importing pluggy."""
        if name != "hookimpl":
            raise AttributeError(f"module 'talespin' has no attribute {name!r}")
        from talespin.hooks import hookimpl

        return hookimpl
