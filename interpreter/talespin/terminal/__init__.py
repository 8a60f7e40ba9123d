"""The terminal game. It draws only what one seat's view and the printed cards say."""

from talespin.terminal.screen import Screen
from talespin.terminal.sitting import Sitting

__all__ = ["Screen", "Sitting"]
