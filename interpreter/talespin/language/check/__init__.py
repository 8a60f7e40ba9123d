"""Turns layers of syntax trees into a typed tree, and reports every fault and warning.

`checker` runs the steps: `declarations`, then `bodies` and `presentation`, then `lints`. The result
is a `game.TypedGame`, made of the nodes in `typed` and the symbols in `symbols`.
`analysis`, `card_places` and `taint` answer questions about it, mostly for the lints.
"""
