"""Checks a user's files without being told what they are. `check` and `lsp` both use it.

contents   what each file declares: a ruleset, cards, or neither
plans      the game in which each file is meant to be loaded
games      loads one such game, and collects its faults
running    does so for every file that is named
documents  checks YAML files
useless    warns of cards that can do nothing in a variant
whole_set  runs a ruleset's checks on a card set that has other faults
"""

from talespin.checking.running import Outcome, check_paths

__all__ = ["Outcome", "check_paths"]
