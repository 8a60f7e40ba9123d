"""Which lines of a script can run: the first line of each statement, formula and choice.

`forbid`, `needs` and `requires` count too. Holding a card or being offered it covers nothing of
its effect. Scripts have no branch coverage.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin.language import trees
from talespin.language.syntax import nodes

# These open an action to describe it, and have no code at their own line.
_DESCRIPTIONS = ("during", "skip")


def executable_lines(script: nodes.Script) -> set[int]:
    return {part.position.line for node in trees.walk([script]) for part in _executable(node)}


def _executable(node: trees.Node) -> Sequence[nodes.Node]:
    """The node itself or a part of it, if that has code at its own line."""
    match node:
        case nodes.Card():  # its requirements are tested as one
            return [line for line in node.lines if isinstance(line, nodes.Requirement)][:1]
        case nodes.Formula():
            return [node.result]
        case nodes.Rule(timing="forbid") | nodes.Arm():
            return [node]
        case nodes.Call(verb=nodes.Name(text="needs"), first=condition) if condition:
            return [condition]
        case nodes.Call(verb=nodes.Name(text=verb)) if verb in _DESCRIPTIONS:
            return []
    return [node] if isinstance(node, nodes.Statement) else []
