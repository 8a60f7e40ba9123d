"""The intermediate representation (IR): typed, structured, and made of primitives.

`nodes` has the nodes and `primitives` the table of operations. `printer` shows a routine and
`verifier` checks one. The IR holds only plain data, so it is tied to no back end.
"""
