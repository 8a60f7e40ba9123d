"""Lends a shipped ruleset's board to a copy of it that has none.

The scripts in a save of the first release have no board, and nor has a copy that a user made of
them, under whatever name. A ruleset counts as a copy if it defines three quarters of the names that
the original did. A small variant has too few for that, so it counts if it has a shipped variant's
name. A line that uses a name that the copy lacks is left out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes, parser
from talespin.loading import files, released, words

_SHARED = 0.75  # of the original's names


def lent_to(layers: Sequence[Layer]) -> list[Layer]:
    return [_with_board(layer) for layer in layers]


def _with_board(layer: Layer) -> Layer:
    own = [each for script in layer.scripts for each in script.declarations]
    has_board = any(isinstance(each, nodes.Board) for each in own)
    has_faces = layer.is_shipped or any(isinstance(each, nodes.Face) for each in own)
    if (has_board and has_faces) or not (original := original_of(layer)):
        return layer
    defined = set(words.defined(layer.scripts))

    def is_lent(each: nodes.Declaration) -> bool:
        if has_board:  # which may use the shapes that come with borrowed faces
            return isinstance(each, nodes.Shape)
        if isinstance(each, nodes.Tip | nodes.Meter):
            return (each.category, each.name.text) not in defined
        if isinstance(each, nodes.Amendment):
            return isinstance(each.definition, nodes.Tip | nodes.Meter)
        return isinstance(each, nodes.Board | nodes.Shape)

    scripts = [parser.parse(files.read_source(path)) for path in files.scripts_in(original)]
    declared = [each for script in scripts for each in script.declarations]
    kinds = (each for each in declared if not has_board and isinstance(each, nodes.AbilityKind))
    targets = frozenset(label for kind in kinds for label in _target_labels(kind))
    return replace(layer, borrowed=[*filter(is_lent, declared)], borrowed_targets=targets)


def _target_labels(ability: nodes.AbilityKind) -> Iterator[str]:
    for trait in ability.traits:
        match trait.words:
            case [nodes.Name(text="targets"), [*labels]]:
                yield from (each.text for each in labels)


def original_of(layer: Layer) -> Path | None:
    """The shipped ruleset that a layer is a copy of, if it is one."""
    if not (header := next((each.header for each in layer.scripts if each.header), None)):
        return None
    shipped, names = files.shipped("rulesets"), {name for _, name in words.defined(layer.scripts)}
    for ruleset, its in sorted(released.WORDS.items(), key=lambda each: -len(each[1])):
        if ruleset in shipped and len(names & its) >= _SHARED * len(its):
            return shipped[ruleset]
    return shipped.get(header.name.text) if header.base else None
