"""Loads a game's cards in other rulesets, to check and word their `only in` parts."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from talespin.errors import Diagnostic, ScriptError, TalespinError
from talespin.language import trees
from talespin.language.check.declarations import headers
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes, parser
from talespin.loading import files, loader, ruleset_parts
from talespin.loading.game import Game
from talespin.loading.reader import Reader, kernel


def rulesets_for(game: Game, part: nodes.RulesetPart) -> Iterator[Path]:
    """The rulesets to try a part in. For `except in`, that is the one that the others extend."""
    root = next(x.header for layer in game.symbols.layers for x in layer.scripts if x.header)
    names = part.rulesets if part.is_only else [root.name]
    rulesets = ruleset_parts.in_force(game.symbols.layers) if part.is_only else []
    return filter(None, (ruleset_parts.find(x) for x in names if x.text not in rulesets))


@functools.lru_cache(maxsize=8)
def loaded_in(game: Game, ruleset: Path) -> Game | Sequence[Diagnostic]:
    """The game's cards and scripted house rules in another ruleset, or the faults that stop it."""
    try:
        reader = Reader([])
        layers = reader.ruleset(ruleset)
        shipped, present = files.shipped_script_prefixes(), ruleset_parts.in_force(layers)
        for part in game.parts:
            own = [each for each in part.sources if Path(each.path).resolve() not in reader.seen]
            scripts = [parser.parse(each) for each in own]
            if part.role == "ruleset" and any(x.path.startswith(shipped) for x in own):
                continue
            if not any(x.header and x.header.name.text in present for x in scripts):
                layers.append(
                    Layer(part.name, "cards" if part.role == "cards" else "plugin", scripts)
                )
        layers.insert(0, kernel())
        return loader.build(layers, headers.read(layers).players[0], {}, reader.faults)
    except ScriptError as error:
        return error.diagnostics
    except TalespinError:
        return []


def faults(game: Game) -> list[Diagnostic]:
    """What is wrong inside the parts that this game drops."""
    found: dict[Diagnostic, None] = {}
    rulesets = ruleset_parts.in_force(game.symbols.layers)
    for part, lines in ruleset_parts.parts_of(game.symbols.layers).items():
        if part.is_only or not ruleset_parts.holds(part, rulesets):
            within = (x.position for x in trees.walk(lines) if isinstance(x, nodes.Node))
            places = {(x.path, x.line) for x in (at.error("") for at in within)}
            for ruleset in rulesets_for(game, part):
                other = loaded_in(game, ruleset)
                for each in other.warnings if isinstance(other, Game) else other:
                    if (each.path, each.line) in places:
                        note = f"That is in {ruleset.stem}, which this part is for."
                        found[replace(each, notes=(*each.notes, note))] = None
    return [*found]
