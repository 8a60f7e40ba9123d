"""Adds to the kernel's layer the optional scripts, in `kernel/features/`, that a game uses.

A feature has zones, fields or rules of its own, which would slow a game and show in its views. So
it joins only when a script uses one of its names, and that name is not the script's own.
"""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from talespin.kernel.links import RENAMED
from talespin.language import trees
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes, parser
from talespin.loading import files

Word = tuple[bool, str]  # whether it names an action, since those have names of their own


@functools.cache
def scripts() -> list[nodes.Script]:
    paths = sorted((files.shipped_folder("kernel") / "features").glob("*.tale"))
    return [parser.parse(files.read_source(path)) for path in paths]


def added_to(layers: Sequence[Layer]) -> list[Layer]:
    """The layers, with the features that they use in the first."""
    kernel, *others = layers
    wanted = set(_undefined(others))
    used = [each for each in scripts() if not wanted.isdisjoint(_defined(each))]
    taken = {name for layer in others for each in layer.scripts for name in _stored(each)}
    taken -= {name for _, name in wanted}
    used = [_renamed(each, taken & _stored(each)) for each in used]
    return [replace(kernel, scripts=[kernel.scripts[0], *used]), *others]


def fields() -> list[str]:
    declared = (node for script in scripts() for node in script.declarations)
    return [node.name.text for node in declared if isinstance(node, nodes.Field)]


def _undefined(layers: Sequence[Layer]) -> Iterator[Word]:
    """The words that scripts use and do not define. A ruleset may leave one to its cards."""
    defined = [{word for each in layer.scripts for word in _defined(each)} for layer in layers]
    for index, layer in enumerate(layers):
        own = set[Word]().union(*defined[: index + 1] if layer.role == "cards" else defined)
        for script in layer.scripts:
            if any(name in script.source.text for name in _names()):
                yield from (word for word in _used(script) if word not in own)


@functools.cache
def _names() -> frozenset[str]:
    return frozenset(name for script in scripts() for _, name in _defined(script))


@functools.cache
def _called_bare() -> frozenset[str]:
    """The actions with a result that need no argument, so that a call looks like any other name."""
    actions = (x for each in scripts() for x in each.declarations if isinstance(x, nodes.Action))
    return frozenset(
        action.name.text
        for action in actions
        if action.result and all(each.default for each in action.parameters or ())
    )


def definitions(script: nodes.Script) -> list[nodes.Definition]:
    """Those that a statement or an expression can name."""
    sorts = nodes.Action, nodes.Value, nodes.Variable, nodes.Zone, nodes.Field
    return [each for each in script.declarations if isinstance(each, sorts)]


def _defined(script: nodes.Script) -> list[Word]:
    return [(isinstance(each, nodes.Action), each.name.text) for each in definitions(script)]


def _stored(script: nodes.Script) -> set[str]:
    return {x.name.text for x in script.declarations if isinstance(x, nodes.Variable | nodes.Zone)}


def _renamed(node: Any, names: Collection[str]) -> Any:
    """A feature gives up the name of a zone or a variable to a script that has its own."""

    def new(name: nodes.Name) -> nodes.Name:
        return replace(name, text=RENAMED + name.text) if name.text in names else name

    if not names:
        return node
    node = trees.with_children(node, lambda each: _renamed(each, names))
    if isinstance(node, nodes.Member | nodes.Variable | nodes.Zone):
        node.name = new(node.name)
    elif isinstance(node, nodes.Phrase):
        node.subject = [*map(new, node.subject)]
    return node


def _used(script: nodes.Script) -> Iterator[Word]:
    for node in trees.walk([script]):
        match node:
            case nodes.Call(verb=name) | nodes.Amendment(definition=nodes.Action(name=name)):
                yield True, name.text
            case nodes.Let(value=nodes.Name() as name) | nodes.Set(value=nodes.Name() as name):
                if name.text in _called_bare():
                    yield True, name.text
            case nodes.Rule(target=nodes.Target(qualifier=None)) if node.timing != "forbid":
                yield node.timing != "modify", node.target.name.text
            case (
                nodes.Member(name=name)
                | nodes.Apply(function=name)
                | nodes.Assignment(name=name)
                | nodes.Amendment(definition=nodes.Value(name=name))
            ):
                yield False, name.text
