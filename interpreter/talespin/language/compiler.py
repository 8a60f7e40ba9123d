"""Runs the stages: layers of parsed scripts in, a `Program` out."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from talespin import gc_pause
from talespin.errors import Diagnostic, Position, ScriptError
from talespin.kernel import api, faults
from talespin.kernel.observer import Observer
from talespin.kernel.program import Program, Rule
from talespin.kernel.state import State
from talespin.language.check import checker, typed
from talespin.language.check.bodies import values
from talespin.language.check.declarations.constants import Evaluator
from talespin.language.check.game import TypedGame
from talespin.language.check.report import Report
from talespin.language.check.symbols import Layer, Local, Symbols
from talespin.language.editions import CURRENT, Edition
from talespin.language.ir import nodes as ir
from talespin.language.lower import definitions, expressions
from talespin.language.lower.builder import Builder, Unit
from talespin.language.lower.tables import Tables
from talespin.language.passes import instrumentation, linking
from talespin.language.pipeline import Pipeline
from talespin.language.pygen import functions, program
from talespin.language.syntax import parse_cache

_observer: ContextVar[Observer | None] = ContextVar("observer", default=None)


@contextmanager
def observed_by(observer: Observer) -> Iterator[None]:
    """Games that are loaded within this report to an observer, for as long as they live."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def is_observed() -> bool:
    return _observer.get() is not None


class Code:
    """A lowered game's functions, to which more can be added."""

    def __init__(self, unit: Unit, optimise: bool) -> None:
        self.unit, self.pipeline = unit, Pipeline(unit.module, unit.game.edition, optimise)
        self.generator = functions.Generator(
            unit.module, unit.externs, self.pipeline.finished, optimise
        )
        self.function_of = functools.lru_cache(maxsize=2**12)(self._function_of)

    def _function_of(self, value: typed.Expression) -> tuple[Callable[..., Any], list[Local]]:
        """A function that works out one expression, given a state and then the locals listed."""
        at, names = value.position, [*typed.locals_read([value])]
        body = [ir.Return(at, expressions.lower(Builder(self.unit), value))]
        routine = ir.Routine("an expression", at, [*map(self.unit.local, names)], value.type, body)
        return self.generator.function(routine), names

    def routines_by_name(self) -> dict[str, list[ir.Routine]]:
        """What runs for each action, phase, value and card."""
        module, symbols = self.unit.module, self.unit.symbols
        named: dict[str, list[ir.Routine | None]] = {name: [] for name in symbols.cards}
        for table, callees in (
            (symbols.actions, module.actions),
            (symbols.phases, module.actions),
            (symbols.values, module.values),
        ):
            for symbol in table:
                callee = callees[symbol.key]
                is_called = callee.body in self.pipeline.graph.callees(callee.entry)
                named.setdefault(symbol.name, []).extend(
                    [callee.entry, callee.body if is_called else None, callee.needs]
                )
        names = module.tables["card names"]
        for clause in module.clauses:
            named[names[clause.face]] += [clause.applies, clause.possible, clause.run]
        for face, rules in module.card_rules.items():
            named[names[face]] += [
                each for rule in rules for each in (rule.test, rule.run, *rule.arms)
            ]
        return {name: [*dict.fromkeys(filter(None, found))] for name, found in named.items()}

    def standing(self, hook: str) -> list[Rule]:
        return [self.generator.static("rule", each) for each in self.unit.module.standing(hook)]


class Compiled(NamedTuple):
    program: Program
    typed: TypedGame
    code: Code
    warnings: Sequence[Diagnostic]


@gc_pause.paused()
def compile_layers(
    layers: Sequence[Layer],
    players: int,
    most_players: int,
    options: Mapping[str, object],
    earlier_faults: Sequence[Diagnostic] = (),
    declared: Callable[[Symbols], None] | None = None,
    edition: Edition = CURRENT,
) -> Compiled:
    """Raises a `ScriptError` with every fault found, the earlier ones included.

    `declared` is told of the symbols before any body is checked or run.
    """
    report, game = Report(earlier_faults), TypedGame(Symbols(layers, players), edition)
    checking = checker.declare(game, report, most_players, options, _evaluator)
    if declared:
        declared(game.symbols)
    checker.check_bodies(checking)
    report.raise_if_faulty()

    observer = _observer.get()
    unit = functions.with_room_to_recurse(lambda: _linked(game, is_observed=bool(observer)))
    # A save of the first edition may depend on a fault that only the optimiser leaves out.
    code = Code(unit, optimise=edition.drops_unneeded_faults or not lines_are_watched())
    runnable = program.assemble(game, code.generator, observer)
    cards, warned = _last_cards(layers), list[tuple[Position, str]]()
    for check in unit.module.checks:
        warned += _run_check(
            runnable, code.generator.function(check), check.position, cards, report
        )
    report.raise_if_faulty()  # before the checks' warnings, which may only follow from a fault
    for at, message in warned:
        report.warning("check", at, message)
    return Compiled(runnable, game, code, report.diagnostics)


def declarations(layers: Sequence[Layer], with_results: bool = False) -> Symbols:
    """Only the symbols of some layers. Their faults are left for `compile_layers` to report.

    `with_results` also infers the types of the values that do not state them.
    """
    game = TypedGame(Symbols(layers, 1), CURRENT)
    checking = checker.declare(game, Report(), 1, {}, _evaluator)
    for value in game.symbols.values if with_results else ():
        values.result_type(checking, value)
    return game.symbols


def lines_are_watched() -> bool:
    """Whether a coverage tool or a debugger is running, which inlining would hide lines from."""
    monitoring = getattr(sys, "monitoring", None)
    return bool(sys.gettrace() or (monitoring and monitoring.get_tool(monitoring.COVERAGE_ID)))


def _linked(game: TypedGame, is_observed: bool) -> Unit:
    unit = definitions.lower(game)
    if is_observed:
        instrumentation.instrument(unit.module)
    linking.link(unit.module)
    return unit


def _evaluator(game: TypedGame, read_field: Callable[[int, str], Any]) -> Evaluator:
    """Fixed values go through the same stages as any other, and share one budget of steps."""
    code = Code(Unit(game, Tables(game, read_field)), optimise=False)
    state = functions.bare_state(len(game.symbols.cards) + 1)

    def evaluate(value: typed.Expression) -> Any:
        faults.restart_clock(state)
        return code.function_of(value)[0](state)

    return evaluate


def _last_cards(layers: Sequence[Layer]) -> Position | None:
    """Where to report a fault of the whole set: the top of the last file of cards."""
    scripts = [script for layer in layers if layer.role == "cards" for script in layer.scripts]
    return Position(scripts[-1].source, 1, 1) if scripts else None


def _run_check(
    game: Program, check: Callable[..., Any], at: Position, cards: Position | None, report: Report
) -> list[tuple[Position, str]]:
    """Run a check on a table with every card still in the box, and return what it warns of."""
    state = State(game, seed=0, log=False)
    warned: list[tuple[str, int]] = []
    faults.warnings.set(warned)
    try:
        check(state)
    except faults.Failure as fault:
        report.error("check", api.Card(state, fault.card).face.position or cards or at, str(fault))
    except faults.FAULTS as fault:
        raise ScriptError(*report.diagnostics, faults.explain(state, fault)) from None
    except faults.GameOver:
        report.error("misplaced", at, "a check cannot end the game")
    placed = [(api.Card(state, card).face.position, message) for message, card in warned]
    return [
        (written or cards or at, message)
        for written, message in placed
        if not (written and written.source.path.startswith(parse_cache.shipped_folders()))
    ]
