"""Answers a seat's questions about a game from its scripts, using only what that seat knows."""

from talespin.explain.reasons import Reason
from talespin.explain.refusals import why

__all__ = ["Reason", "why"]
