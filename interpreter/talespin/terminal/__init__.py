"""The terminal game. It draws only what one seat's view and the printed cards say."""

from talespin.terminal.game_loop import GameLoop
from talespin.terminal.screen import Screen

__all__ = ["GameLoop", "Screen"]
