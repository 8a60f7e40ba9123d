"""Loads one game, and collects every fault and warning that it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from talespin.checking.contents import find
from talespin.checking.plans import Plan
from talespin.errors import Diagnostic, ScriptError, SetupError
from talespin.language import trees
from talespin.language.check import references, typed
from talespin.language.check.symbols import Layered
from talespin.loading import Game, files, other_rulesets
from talespin.loading.setup import Setup

_PARTS_OF_A_SIMPLE_CARD = 12


@dataclass(frozen=True)
class Loaded:
    game: Game | None
    diagnostics: Sequence[Diagnostic]
    recording: references.Recording

    @property
    def errors(self) -> int:
        return sum(each.severity == "error" for each in self.diagnostics)


def load(setup: Setup, checked: Path | None = None) -> Loaded:
    """Load a game. If the file `checked` cannot be read, that is a diagnostic.

    A wrong flag raises `SetupError`.
    """
    try:
        with references.recorded() as recording:
            game = setup.load()
    except ScriptError as error:
        faults = list(error.diagnostics)
        if setup.base and recording.game:
            from talespin.checking.whole_set import faults as faults_of_set

            faults += faults_of_set(recording.game, faults)
        return Loaded(None, faults, recording)
    except SetupError as error:
        if checked is None or checked not in _paths_at_fault(error, setup):
            raise
        return Loaded(None, [files.diagnostic(files.start_of(checked), error)], recording)
    is_asked = checked and str(checked.resolve()).startswith(files.shipped_script_prefixes())
    trusted = () if is_asked or checked is None else files.shipped_script_prefixes()
    found = [*game.script_warnings(trusted), *game.plugin_faults, *other_rulesets.faults(game)]
    return Loaded(game, found + _faults_in_text(game, bool(is_asked)), recording)


def _paths_at_fault(error: SetupError, setup: Setup) -> list[Path | None]:
    """The part of the set-up that could not be loaded: as it was given, and where it was found."""
    match error.about:
        case ("ruleset",):
            return [Path(setup.ruleset), find(setup.ruleset, "rulesets")]
        case ("base" | "cards" | "plugins" as argument, name):
            return [Path(name), find(name, "plugins" if argument == "plugins" else "cards")]
    return []


def _faults_in_text(game: Game, is_asked: bool) -> list[Diagnostic]:
    """Check the phrases and the cards' text. Most are skipped, to save a slow import."""
    shipped = files.shipped_script_prefixes()

    def includes_own(lines: Iterable[Layered[Any]]) -> bool:
        return any(is_asked or not x.node.position.source.path.startswith(shipped) for x in lines)

    own = (card.name for card in game.symbols.cards.values() if includes_own(card.lines))
    cards = [name for name in own if not _is_simple(game, name)]
    if not (cards or includes_own(game.symbols.phrases)):
        return []
    from talespin import text

    return text.check_phrases(game) or text.check_text(game, cards)


def _is_simple(game: Game, card: str) -> bool:
    """Whether a card only makes a few calls of the ruleset's actions, which always read well."""
    lines, layers = game.compiled.typed.cards[card], game.symbols.layers
    parts = list(trees.walk(lines, lambda node: not isinstance(node, typed.Default)))
    return len(parts) <= _PARTS_OF_A_SIMPLE_CARD and all(
        isinstance(node, typed.Ability | typed.Rule | typed.Constant | typed.Name | typed.Default)
        or (isinstance(node, typed.ActionCall) and layers[node.symbol.layer].role != "cards")
        for node in parts
    )


def load_best(plan: Plan, load: Callable[[Setup, Path], Loaded] = load) -> tuple[Plan, Loaded]:
    """Load the plan, or whichever of its fallbacks has fewer errors."""
    best = load(plan.setup, plan.paths[0])
    for other in plan.fallbacks:
        if best.errors and (loaded := load(other.setup, plan.paths[0])).errors < best.errors:
            plan, best = other, loaded
    return plan, best
