"""Which lines of a script can run: the first line of each statement, formula and choice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from talespin.language.syntax import nodes

# These open an action to describe it, and have no code at their own line.
_DESCRIPTIONS = ("during", "skip")


def executable_lines(script: nodes.Script) -> set[int]:
    return {node.position.line for each in script.declarations for node in _running(each)}


def _running(node: object) -> Iterator[nodes.Node]:
    match node:
        case nodes.Amendment():
            yield from _running(node.definition)
        case nodes.Card():
            requirements = [line for line in node.lines if isinstance(line, nodes.Requirement)]
            yield from requirements[:1]  # they are tested as one
            yield from _all(node.lines)
        case nodes.Value():
            yield from _running(node.formula)
        case nodes.Formula():
            yield from (*node.lets, node.result)
        case nodes.Rule(timing="forbid"):
            yield node
        case nodes.Rule():
            yield from _all([*node.body, node.formula, *node.arms])
        case nodes.Call(verb=nodes.Name(text="needs"), first=condition) if condition:
            yield condition
        case nodes.Call(verb=nodes.Name(text=verb)) if verb in _DESCRIPTIONS:
            pass
        case _:
            if isinstance(node, nodes.Statement | nodes.Arm):
                yield node
            for part in ("body", "arms", "otherwise", "rules"):
                yield from _all(getattr(node, part, ()))


def _all(parts: Sequence[object]) -> Iterator[nodes.Node]:
    for part in parts:
        yield from _running(part)
