"""What a house rule written in Python imports.

A hook reads the game through `Table`, `Seat`, `Card` and `Zone`. To change it, a hook awaits the
table's methods (`verbs`), or returns steps (`steps`). `specs` describes each hook.
"""

from talespin.hooks.facade import Card, Event, Seat, Table, Zone
from talespin.hooks.observations import GameInfo, GameResult, StepInfo
from talespin.hooks.specs import Data, Option, hookimpl
from talespin.hooks.steps import Ask, Do, Offer, Pick, Remember, Result, Say, Set, Step, Steps

__all__ = [
    "Ask",
    "Card",
    "Data",
    "Do",
    "Event",
    "GameInfo",
    "GameResult",
    "Offer",
    "Option",
    "Pick",
    "Remember",
    "Result",
    "Say",
    "Seat",
    "Set",
    "Step",
    "StepInfo",
    "Steps",
    "Table",
    "Zone",
    "hookimpl",
]
