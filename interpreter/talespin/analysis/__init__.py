"""Plays many games between bots, and reports on the game's balance."""

from talespin.analysis.studies import compare, simulate

__all__ = ["compare", "simulate"]
