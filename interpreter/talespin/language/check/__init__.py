"""Layers of syntax trees to a typed tree, with every diagnostic found on the way.

`checker` runs the steps. `layers` merges amendments, `declarations` gives each definition a
symbol, `constants` works out fixed values, and `definitions` checks each body. The result is a
`game.TypedGame`, made of the nodes in `typed`. The `lint_` modules then read it for warnings.
`lint_leaks` does so with the analysis in the `taint` modules, when the warnings are first read.
`leak_scope` says when that can leave out the shipped scripts.
"""
