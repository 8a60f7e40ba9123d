"""Checks a list that is gone through, and gives its item a name."""

from __future__ import annotations

from typing import NamedTuple

from talespin.kernel.types import UNKNOWN
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check.game import applied
from talespin.language.check.scope import Scope
from talespin.language.check.symbols import Local
from talespin.language.syntax import nodes


class Iteration(NamedTuple):
    source: typed.Expression
    item: Local
    scope: Scope  # in which the item has its names

    def per_item(self, body: typed.Expression) -> typed.PerItem:
        return typed.PerItem(body.syntax, body.type, self.item, body)


def iterate(
    scope: Scope,
    node: nodes.Expression,
    what: str,
    alias: str | None = None,
    body: nodes.Expression | None = None,
) -> Iteration:
    """The item is `it` and `alias`, or else `x` where the list is written `x in xs`.

    `body` is what is worked out for each item. After `x in xs where ...` it may call the item `x`
    too, and then `it` keeps any meaning that it had outside.
    """
    names = ["it", alias] if alias else ["it"]
    if isinstance(node, nodes.Where):
        source = filtered(scope, node, alias)
        name = None if scope.checker.game.edition.item_name_ends_with_filter else _item_name(node)
        if name and body and reads(body, name) and not _keeps_meaning(scope, body, name):
            names = [name, *names[1:]] if scope.lookup("it") else [name, *names]
    else:
        if isinstance(node, nodes.Binary) and (name := _item_name(node)):
            names, node = [name], node.right
        source = scope.listed(node, what)
    inner, item = scope.child(), Local(names[0], source.type.element or UNKNOWN)
    inner.names = dict.fromkeys(names, item)
    return Iteration(source, item, inner)


def _item_name(node: nodes.Expression) -> str | None:
    while isinstance(node, nodes.Where):
        node = node.source
    match node:
        case nodes.Binary(_, "in", nodes.Name(_, name)):
            return name
    return None


def _keeps_meaning(scope: Scope, body: nodes.Expression, name: str) -> bool:
    """Whether `name` keeps its outer meaning, because the body also says `it`. It warns if so."""
    if not (
        reads(body, "it") and (scope.lookup(name) or scope.symbols.declared(name, scope.layer))
    ):
        return False
    message = (
        f"this says both `it` and `{name}`, so `it` is the list's item and `{name}` is the other "
        f"`{name}`; give the item a name of its own"
    )
    scope.report.warning("misleading", body.position, message)
    return True


def reads(node: trees.Node, name: str) -> bool:
    """Whether the word stands alone, and not as a member, a function or an inner list's item."""
    parts = trees.children(node)
    match node:
        case nodes.Name():
            return node.text == name
        case nodes.Member() | nodes.IsKind():
            parts = [node.subject]
        case nodes.Where(_, items) | nodes.Apply(_, _, [items, *_]) if _item_name(items) == name:
            if isinstance(node, nodes.Where) or node.function.text in builtins.FUNCTIONS:
                return reads(items.right if isinstance(items, nodes.Binary) else items, name)
        case nodes.Apply():
            parts = [*node.arguments]
    return any(reads(part, name) for part in parts)


def filtered(scope: Scope, node: nodes.Where, alias: str | None = None) -> typed.Expression:
    """`alias` also names the item, where a `for` or an arm is about to give it that name."""
    scope.checker.descend(node.position)
    items = iterate(scope, node.source, "what comes before `where`", alias, node.condition)
    keep = items.scope.condition(node.condition)
    scope.checker.depth -= 1
    return applied(node, builtins.WHERE, items.source, items.per_item(keep))
