"""Runs the passes: layers of parsed scripts in, a `Program` out."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from talespin import gc_pause
from talespin.errors import Diagnostic, Position, ScriptError
from talespin.kernel import faults, listeners
from talespin.kernel.program import CardFace, Entry, Parameter, Program
from talespin.kernel.state import State
from talespin.language import ir, linker, routines, tracing
from talespin.language.check import cards
from talespin.language.check.declarations import Declarer
from talespin.language.check.layers import Layer, merge
from talespin.language.check.report import Report
from talespin.language.check.symbols import Symbols
from talespin.language.codegen import Generator
from talespin.language.editions import CURRENT, Edition
from talespin.language.optimiser import Optimiser
from talespin.language.unit import Unit


@dataclass(frozen=True)
class Compiled:
    program: Program
    symbols: Symbols
    warnings: Sequence[Diagnostic]
    # For tools that lower more code later, such as one condition of a card. It must not pause.
    unit: Unit
    generate: Callable[[ir.Routine], Callable[..., Any]]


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

    `declared` is told of the symbols before any body is lowered or run.
    """
    report, symbols = Report(earlier_faults), Symbols(layers, players)
    definitions = merge(layers, report)
    declarer = Declarer(definitions, symbols, report)
    declarer.declare(most_players, options)
    cards.declare(definitions, declarer.constants)
    if declared:
        declared(symbols)
    unit = Unit(symbols, report)
    checks = routines.lower_all(unit)
    for finish in unit.late:
        finish()
    report.raise_if_faulty()

    tracing.instrument(unit)
    linker.link(unit)
    generator = Generator(unit.routines)
    for holder, attribute, target in unit.fixups:
        setattr(
            holder,
            attribute,
            generator.function(target) if isinstance(target, ir.Routine) else target,
        )
    program = _program(unit, generator)
    if not lines_are_watched():
        generator.optimise = Optimiser(generator.graph, program).optimise
    for check in checks:
        _run_check(
            program, generator.function(check), _home_of_cards(layers) or check.position, report
        )
    report.raise_if_faulty()
    return Compiled(program, symbols, report.diagnostics, unit, generator.function)


def lines_are_watched() -> bool:
    """Whether a coverage tool or a debugger is running, which inlining would hide lines from."""
    monitoring = getattr(sys, "monitoring", None)
    return bool(sys.gettrace() or (monitoring and monitoring.get_tool(monitoring.COVERAGE_ID)))


def _program(unit: Unit, generator: Generator) -> Program:
    symbols, function = unit.symbols, generator.function

    def entry(symbol: Any, parameters: Sequence[Any], shown: bool = False) -> Entry:
        typed = tuple(Parameter(each.name, each.type) for each in parameters)
        return Entry(function(unit.callee(symbol).entry), typed, symbol.result, shown)

    blank = CardFace("none", "none", {field.name: field.default for field in symbols.fields})
    faces = [
        CardFace(name, card.kind.name, card.fields, card.position, tuple(unit.card_rules[name]))
        for name, card in symbols.cards.items()
    ]
    values = {each.key: entry(each, each.parameters, each.shown) for each in symbols.values}
    return Program(
        seat_names=("none", *(name for name, seat in symbols.seats.items() if seat)),
        automatic=frozenset(symbols.automatic_seats),
        faces=(blank, *faces),
        zone_specs={zone.name: zone.spec for zone in symbols.zones},
        variables={variable.name: variable.spec for variable in symbols.variables},
        enums={name: tuple(members) for name, members in symbols.enums.items()},
        phases=tuple(symbols.phases.names()),
        actions={each.key: entry(each, each.given) for each in symbols.actions},
        values=values,
        forbids={label: function(routine) for label, routine in unit.forbidders.items()},
        routines=generator.infos,
        pauses=generator.pauses,
        kernel=symbols.layers[0].scripts[0].source,
        always_switching=bool(unit.hooks[listeners.SWITCH_HOOK].standing)
        or len(symbols.values["switched_on"].versions) > 1,
    )


def _home_of_cards(layers: Sequence[Layer]) -> Position | None:
    """Where to report a fault of the whole set: the top of the last file of cards."""
    scripts = [script for layer in layers if layer.role == "cards" for script in layer.scripts]
    return Position(scripts[-1].source, 1, 1) if scripts else None


def _run_check(program: Program, check: Callable[..., Any], home: Position, report: Report) -> None:
    """A check runs on a table with every card still in the box."""
    state = State(program, seed=0, log=False)
    try:
        check(state)
    except faults.Failure as fault:
        report.error(program.faces[state.faces[fault.card]].position or home, str(fault))
    except faults.FAULTS as fault:
        raise ScriptError(*report.diagnostics, faults.explain(state, fault)) from None
    except faults.GameOver:
        report.error(program.routines[check.__code__].position, "a check cannot end the game")
