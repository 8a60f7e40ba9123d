"""The one way to visit a node's children, in the syntax tree, the typed tree and the IR alike.

A node is a dataclass. Its children are the nodes in its fields, alone or in a list or tuple.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, TypeVar

N = TypeVar("N", bound="Node")


class Node:
    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    not_children: ClassVar[tuple[str, ...]] = ()  # fields that only refer to something elsewhere


class _ChildFields(dict[type[Node], list[str]]):
    def __missing__(self, kind: type[Node]) -> list[str]:
        names = (each.name for each in dataclasses.fields(kind))
        return self.setdefault(kind, [name for name in names if name not in kind.not_children])


_CHILD_FIELDS = _ChildFields()


def children(node: Node) -> list[Node]:
    """In the order of the node's fields."""
    found: list[Node] = []
    for name in _CHILD_FIELDS[type(node)]:
        held = getattr(node, name)
        if isinstance(held, Node):
            found.append(held)
        elif type(held) is list or type(held) is tuple:
            for item in held:
                if isinstance(item, Node):
                    found.append(item)
    return found


def walk(
    roots: Iterable[Node | None], enter: Callable[[Any], object] | None = None
) -> Iterator[Node]:
    """Each root and all below it, parents first. `enter` says whether to look inside a node."""
    waiting = [root for root in roots if root][::-1]
    while waiting:
        node = waiting.pop()
        yield node
        if enter is None or enter(node):
            waiting += children(node)[::-1]


def each_changed(items: Iterable[Any], change: Callable[[Any], Any]) -> list[Any]:
    """Apply `change` to each node of a list. It may give a list of nodes to put in its place."""
    changed: list[Any] = []
    for item in items:
        new = change(item) if isinstance(item, Node) else item
        changed += new if type(new) is list else [new]
    return changed


def with_children(node: N, change: Callable[[Any], Any]) -> N:
    """A copy with `change` applied to each child."""
    changed: dict[str, Any] = {}
    for name in _CHILD_FIELDS[type(node)]:
        held = getattr(node, name)
        if isinstance(held, Node):
            changed[name] = change(held)
        elif type(held) is list or type(held) is tuple:
            changed[name] = each_changed(held, change)
    return dataclasses.replace(node, **changed)
