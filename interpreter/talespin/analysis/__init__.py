"""The balance lab: plays many games between bots, and says what the results show."""

from talespin.analysis.studies import compare, simulate

__all__ = ["compare", "simulate"]
