"""A rules engine for card games, whose cards and rules are scripts.

game = talespin.load("standard", players=2)
state = game.start(seed=7)
while decision := state.decision:
    state.choose(decision.choices[0])

The public interface is the names in `__all__`, `__version__`, and those of `hooks`, `bots`, `text`,
`analysis` and `saves` that the manual's page on Python lists. Everything else is private.
"""

import importlib
from typing import TYPE_CHECKING

__all__ = [
    "Choice",
    "Decision",
    "Diagnostic",
    "Game",
    "IllegalChoice",
    "NoConsistentWorld",
    "Outcomes",
    "ScriptError",
    "SetupError",
    "State",
    "TalespinError",
    "hookimpl",
    "load",
]

if TYPE_CHECKING:
    from talespin.errors import (
        Diagnostic,
        IllegalChoice,
        NoConsistentWorld,
        ScriptError,
        SetupError,
        TalespinError,
    )
    from talespin.hooks import hookimpl
    from talespin.kernel.chance import Outcomes
    from talespin.kernel.decisions import Choice, Decision
    from talespin.kernel.state import State
    from talespin.loading import Game, load

    __version__: str
else:
    # Imported on first use: only a program with a plugin pays for pluggy, and a coverage tool can
    # load its plugin from this package before anything that it should measure.
    _MODULES = {
        "Choice": "kernel.decisions",
        "Decision": "kernel.decisions",
        "Game": "loading",
        "Outcomes": "kernel.chance",
        "State": "kernel.state",
        "hookimpl": "hooks",
        "load": "loading",
    }

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("talespin")
        if name not in __all__:
            raise AttributeError(f"module 'talespin' has no attribute {name!r}")
        return getattr(importlib.import_module(f"talespin.{_MODULES.get(name, 'errors')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "__version__"})
