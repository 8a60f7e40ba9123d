"""The one way to visit a node's children, in the syntax tree, the typed tree and the IR alike.

A node's children are the nodes in its fields, alone or in a list or tuple.
"""

from __future__ import annotations

import dataclasses
import reprlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, TypeVar, dataclass_transform

N = TypeVar("N", bound="Node")


@dataclass_transform(eq_default=False, field_specifiers=(dataclasses.field,))
class Record:
    """Each subclass is a dataclass whose objects are equal only to themselves."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        # Generating a docstring and a `__repr__` for each class would slow every start by a tenth.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclasses.dataclass(eq=False, repr=False)(cls)

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(reprlib.repr, vars(self).values()))})"


class Node(Record):
    not_children: ClassVar[tuple[str, ...]] = ()  # fields that only refer to something elsewhere
    _child_fields: ClassVar[list[str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        names = (each.name for each in dataclasses.fields(cls))
        cls._child_fields = [name for name in names if name not in cls.not_children]


def children(node: Node) -> list[Node]:
    """In the order of the node's fields."""
    found: list[Node] = []
    for name in node._child_fields:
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
    waiting = [*filter(None, roots)][::-1]
    while waiting:
        node = waiting.pop()
        yield node
        if node._child_fields and (enter is None or enter(node)):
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
    for name in node._child_fields:
        held = getattr(node, name)
        if isinstance(held, Node):
            changed[name] = change(held)
        elif type(held) is list or type(held) is tuple:
            changed[name] = each_changed(held, change)
    copy = object.__new__(type(node))
    vars(copy).update(vars(node), **changed)
    return copy
