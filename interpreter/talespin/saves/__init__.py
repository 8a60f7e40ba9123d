"""Games in progress that can be saved, resumed, stepped back and replayed."""

from talespin.saves.reading import Save
from talespin.saves.session import Session
from talespin.saves.steps import Diverged, Step
from talespin.saves.undoing import Undone

__all__ = ["Diverged", "Save", "Session", "Step", "Undone"]
