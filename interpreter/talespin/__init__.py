"""A rules engine for card games, whose cards and rules are scripts.

game = talespin.load("standard", players=2)
state = game.start(seed=7)
while not state.over:
    state.choose(state.decision.choices[0])
"""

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
    "load",
]
