"""The `.tale` language, from text to a `Program` that the kernel runs. It knows no game.

Each folder is a stage, and `compiler` runs them in this order:

  syntax    text to a syntax tree
  check     layers of syntax trees to a typed tree, with every diagnostic
  lower     the typed tree to IR, whose nodes and primitives are in `ir`
  passes    IR to IR
  pygen     IR to Python functions

`secrets` and `reachability` analyse the typed tree on demand: where a script may keep a secret,
and what can ever happen.

`reachability` and `secrets` analyse the typed tree, and run only when a tool or a bot needs them.
"""
