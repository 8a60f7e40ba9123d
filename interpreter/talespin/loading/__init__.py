"""Finds and reads a game's files, and compiles them into a `Game`."""

from talespin.loading.game import Game
from talespin.loading.loader import load

__all__ = ["Game", "load"]
