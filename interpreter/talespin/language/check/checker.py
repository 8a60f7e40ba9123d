"""Runs the checker's steps over a game's layers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from talespin import gc_pause
from talespin.errors import Diagnostic
from talespin.language.check import references, typed
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.bodies import definitions, expressions, statements
from talespin.language.check.declarations import cards, option_settings, symbol_table
from talespin.language.check.declarations.constants import Constants, EvaluatorFor
from talespin.language.check.declarations.layers import merge
from talespin.language.check.game import TypedGame
from talespin.language.check.lints import (
    amounts,
    card_text,
    conditions,
    game_over,
    misleading,
    overlaps,
    unused,
)
from talespin.language.check.presentation import boards, faces
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker


def declare(
    game: TypedGame,
    report: Report,
    most_players: int,
    options: Mapping[str, object],
    evaluator_for: EvaluatorFor,
) -> Checker:
    """The first half: fill in the game's symbols, with their fixed values."""
    symbols = game.symbols
    merged = merge(symbols.layers, report)
    references.begin(game)
    symbol_table.declare(merged, symbols, report, most_players)
    symbols.meters = [each.versions[-1] for each in merged.of("meter")]
    symbols.boards, symbols.tips = merged.boards, [x.versions[-1] for x in merged.of("tip")]
    every_card = cards.declare(merged, symbols, report)
    checker = Checker(game, report, expressions.check, statements.check_block)
    constants = Constants(checker, merged, options, evaluator_for)
    checker.settle = constants.option
    constants.settle_all()
    cards.fill_in(every_card, constants)
    for option in symbols.options:
        option_settings.compare(constants, option, merged.named["option"][option.name][0])
    return checker


def check_bodies(checker: Checker) -> None:
    """The second half: build the typed tree, and read it for what only the whole shows."""
    definitions.check_all(checker)
    boards.check_all(checker)
    faces.check_own(checker)
    _check_targets(checker)
    for lint in (conditions, game_over, misleading, overlaps, unused, amounts, card_text):
        lint.warn(checker.game, checker.report)
    if checker.faulty:
        from talespin.language.check.suggestions import suggest

        suggest.add(checker)


@gc_pause.paused()
def all_warnings(
    game: TypedGame, warnings: Iterable[Diagnostic], trusted: tuple[str, ...] = ()
) -> list[Diagnostic]:
    """The warnings of a game that has no errors, with those about leaks and dead rules.

    The scripts whose paths start with one of `trusted` are taken to have none by themselves.
    """
    report = Report(warnings)
    scripts = (script for layer in game.symbols.layers[1:] for script in layer.scripts)
    if others := [each for each in scripts if not each.source.path.startswith(trusted)]:
        # These are slow to import, and often not needed.
        from talespin.language.check.lints import dead_rules, leaks

        leaks.warn(game, report, others)
        dead_rules.warn(Flow(game), report, others)
    return report.diagnostics


def _check_targets(checker: Checker) -> None:
    """A label must be offered somewhere, and an `offer` needs an `ask` to join."""
    game, report = checker.game, checker.report
    for label in checker.labels:
        if label.text not in game.symbols.labels:
            report.unknown(label, "choice", game.symbols.labels)
    asking = {ask.takes_offers for ask in game.every(typed.Ask)}
    for rule in game.every(typed.Rule):
        if rule.timing == "offer in" and rule.symbol not in asking:
            message = f"{getattr(rule.symbol, 'title', '')} has no `ask` for this to join"
            report.error("misplaced", rule.syntax.target.position, message)
