"""Warns of the user's cards that cannot be played in a variant, or can never act there."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from talespin import limits
from talespin.checking.plans import Plan
from talespin.errors import Diagnostic, Position
from talespin.loading import Game, files


def warnings(game: Game, plan: Plan, earlier: Sequence[Diagnostic]) -> list[Diagnostic]:
    """A warning for each finding, unless its line has one of this kind among the `earlier`."""
    if sum(layer.role == "ruleset" for layer in game.symbols.layers) < 2:
        return []
    named = [Path(each).stem for each in plan.setup.cards]
    shipped = files.shipped_script_prefixes()

    def is_own(at: Position) -> bool:
        layer = game.symbols.layers[game.symbols.layer_at(at)]
        return not at.source.path.startswith(shipped) or (
            layer.role == "cards" and layer.name in named
        )

    own = {
        card.name: at
        for card in game.symbols.cards.values()
        for at in [*(x.node.position for x in card.lines), *card.given.values(), card.position]
        if is_own(at)
    }
    if not own:
        return []
    from talespin.explain import useless_cards  # which is slow to import

    warned = {
        (each.path, each.line) for each in earlier if each.code in ("no-effect", "never-true")
    }
    found = []
    for finding in useless_cards.findings(game, own):
        at = finding.position if finding.subject else own[finding.card]
        warning = at.warning(finding.by_name, "no-effect")
        if is_own(at) and not (finding.subject and (warning.path, warning.line) in warned):
            found.append(warning)
    if reason := useless_cards.why_incomplete(game):
        message = f"not every card that is useless in {game.name} can be found, since {reason}"
        found.insert(0, next(iter(own.values())).warning(message, "limit"))
    return found[: limits.REPORTED_FAULTS]
