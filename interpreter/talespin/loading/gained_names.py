"""Lets a user's own name win over one that a shipped script has gained since the first release.

Where a user's script has such a name, the shipped scripts' own is renamed throughout, to
`built_in_NAME`. Nothing later then meets a clash, and the user's keeps its name everywhere.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from talespin.kernel import gained_abilities
from talespin.kernel.links import RENAMED
from talespin.language import trees
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes
from talespin.loading import files, released, released_cards, words
from talespin.loading.words import Use, Word

# The kernel finds these by name. No released ruleset brings them in, so they are only hidden.
_NEVER_RENAMED = (gained_abilities.VALUE, gained_abilities.ENUM)
_IN_EXPRESSIONS = ("value", "option", "variable", "zone", "field", "window")
_GAP = re.compile(r"\{[^{}]*\}")


def is_shipped(layer: Layer) -> bool:
    prefixes = files.shipped_script_prefixes()
    paths = [script.source.path for script in layer.scripts]
    return layer.role == "kernel" or (bool(paths) and all(x.startswith(prefixes) for x in paths))


def resolve_clashes(layers: Sequence[Layer]) -> list[Layer]:
    """The layers, with clashing shipped names renamed and clashing built-ins hidden."""
    users = [script for layer in layers if not is_shipped(layer) for script in layer.scripts]
    own = set(words.defined(users))
    names = {name for _, name in own}
    clashes = [each for each in _gained(layers) if each.name.text in names]
    undefined = set(words.undefined(users, own)) if clashes else set()
    taken = {each.name.text: each for each in clashes if _is_taken(each, users, own, undefined)}
    hidden = frozenset(names - released.BUILT_IN)
    layers = released_cards.adapted(layers, [x for x in layers if is_shipped(x)], own)
    return [
        replace(layer, scripts=[_renamed(each, taken) for each in layer.scripts], is_shipped=True)
        if is_shipped(layer)
        else replace(layer, hidden_built_ins=hidden)
        for layer in layers
    ]


def _gained(layers: Iterable[Layer]) -> Iterator[nodes.Definition]:
    known = released.WORDS
    shipped = [layer for layer in layers if layer.name in known and is_shipped(layer)]
    first = {name for layer in shipped for name in known[layer.name]}.union(_NEVER_RENAMED)
    for script in (script for layer in shipped for script in layer.scripts):
        for each in script.declarations:
            if isinstance(each, nodes.Card | nodes.Meter | nodes.Tip) or not isinstance(
                each, nodes.Definition
            ):
                continue
            if each.name.text not in first:
                yield each


def _is_taken(
    gained: nodes.Definition, users: Sequence[nodes.Script], own: set[Word], undefined: set[Use]
) -> bool:
    """Whether a user's script that has this name means its own wherever it writes it."""
    category, name = gained.category, gained.name.text
    if isinstance(gained, nodes.Option) and (category, name) in own:
        return not _only_sets_default(gained, users)
    if (category, name) in own:
        return True
    is_ambiguous = any((each, name) in own for each in words.IN_EXPRESSIONS)
    means_shipped = any(use.name == name and category in use.categories for use in undefined)
    has_result = isinstance(gained, nodes.Action) and gained.result is not None
    return (has_result or category in _IN_EXPRESSIONS) and is_ambiguous and not means_shipped


def _only_sets_default(gained: nodes.Option, users: Sequence[nodes.Script]) -> bool:
    """Whether the option is declared again with the same type, by scripts that never read it."""
    name = gained.name.text
    declared = (x for each in users for x in each.declarations if isinstance(x, nodes.Option))
    again = [each for each in declared if each.name.text == name]
    if any(_rough_type(x) != _rough_type(gained) or _is_from_python(x) for x in again):
        return False
    named = (x for x in trees.walk(users) if isinstance(x, nodes.Name) and x.text == name)
    return all(any(x is each.name for each in again) for x in named)


def _is_from_python(option: nodes.Option) -> bool:
    """A plugin reads its own option where no script shows it."""
    return not option.position.source.path.endswith(files.SCRIPT_SUFFIX)


def _rough_type(option: nodes.Option) -> object:
    """The type of an option, as far as its default shows it."""
    if isinstance(option.default, nodes.Member) and option.default.name.text == "name":
        return nodes.Text
    is_flag = isinstance(option.default, nodes.Name) and option.default.text in ("true", "false")
    return is_flag or type(option.default)


def _is_member(definition: nodes.Definition) -> bool:
    """Such a name is read only after a dot, so a parameter of that name can keep it."""
    return isinstance(definition, nodes.Field) or getattr(definition, "each", None) is not None


def _renamed(script: nodes.Script, taken: Mapping[str, nodes.Definition]) -> nodes.Script:
    if not any(name in script.source.text for name in taken):
        return script
    bare = {name for name, each in taken.items() if not _is_member(each)}

    def new(name: nodes.Name) -> nodes.Name:
        return replace(name, text=RENAMED + name.text) if name.text in taken else name

    def in_gap(word: re.Match[str]) -> str:
        is_taken = word[2] in (taken if word[1] else bare)
        return word[1] + RENAMED + word[2] if is_taken else word[0]

    def visit(old: Any) -> Any:
        node = trees.with_children(old, visit)
        match old:
            case nodes.Name() if old.text in bare:
                return new(old)
            case nodes.Text():
                node.value = _GAP.sub(lambda gap: re.sub(r"(\.?)(\w+)", in_gap, gap[0]), old.value)
            case nodes.Trait(words=[first, *others]):
                lists = ([*map(new, x)] if isinstance(x, Sequence) else visit(x) for x in others)
                node.words = [first, *lists]
            case nodes.Amount() if old.least is old.most:
                node.most = node.least  # which is how an exact amount is known
            case nodes.Arm():
                node.label = old.label
            case nodes.Rule(timing="forbid"):
                node.target = old.target
            case nodes.Call(verb=nodes.Name(text="kernel"), first=nodes.Apply(function=primitive)):
                node.first.function = primitive
            case nodes.Member() | nodes.Assignment() | nodes.Definition():
                node.name = new(old.name)
            case nodes.Setting():
                node.name = old.name
            case nodes.BoardPart():
                node.name = old.name if old.word == "choice" else new(old.name)
            case nodes.InZones():
                node.names = [*map(new, old.names)]
            case nodes.Phrase(subject=[sort, name, *form]):
                node.subject = [sort, name if sort.text == "choice" else new(name), *form]
        return node

    renamed: nodes.Script = visit(script)
    return renamed
