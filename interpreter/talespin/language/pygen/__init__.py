"""IR to Python functions. Only this package knows Python's syntax and CPython's costs.

`operations` says how each primitive is carried out, and `writer` turns a routine into an `ast`.
`functions` compiles each routine when it is first called, and `program` hands them to the kernel.

Text from a script only ever becomes a constant in an `ast`, so a script cannot reach Python. Each
function carries its script's file and lines, which gives tracebacks and coverage of `.tale` files.
"""
