"""A loaded game: immutable, and shared by every state that it starts."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from talespin.errors import Diagnostic, Source
from talespin.kernel import api, chance
from talespin.kernel.program import Program
from talespin.kernel.state import State
from talespin.language.check import checker
from talespin.language.check.declarations.headers import Ruleset
from talespin.language.check.symbols import Symbols
from talespin.language.compiler import Compiled
from talespin.language.editions import CURRENT, Edition
from talespin.loading import faces, files, ruleset_parts

if TYPE_CHECKING:
    from talespin.hooks.host import Host
    from talespin.hooks.observers import Observers


@dataclass(frozen=True)
class HouseRule:
    """A plugin in force. One in Python has the `digest` of its code."""

    name: str
    doc: str
    digest: str | None = None


@dataclass(frozen=True)
class Part:
    """One layer as plain data. Its sources are always scripts, even for a Python plugin."""

    name: str
    role: Literal["ruleset", "plugin", "cards"]
    sources: tuple[Source, ...]
    python: str | None = None  # what was given to `--plugin`, if the layer has hooks
    digest: str | None = None
    only_observes: bool = False  # so the game goes the same way without it


class Game:
    """The public interface is `name`, `seats`, `players`, `options`, `house_rules`, `warnings`
    and `start`."""

    def __init__(
        self,
        ruleset: Ruleset,
        compiled: Compiled,
        parts: Sequence[Part] = (),
        house_rules: Sequence[HouseRule] = (),
        edition: Edition = CURRENT,
    ) -> None:
        self.ruleset = ruleset
        self.compiled = compiled
        self.parts = tuple(parts)  # `rebuild` needs these and the edition
        self.edition = edition
        self.house_rules = tuple(house_rules)
        self.program: Program = compiled.program
        self.symbols: Symbols = compiled.typed.symbols
        self.bots: dict[str, Any] = {}  # the bot makers that its plugins add, by name
        self.observers: Observers | None = None
        self.hosts: Sequence[Host] = ()  # one for each Python plugin

    def __repr__(self) -> str:
        return f"<Game {self.name}: {', '.join(self.seats)}>"

    @functools.cached_property
    def warnings(self) -> Sequence[Diagnostic]:
        """The search for leaks waits until here, so that a load that reads none does not pay."""
        found = self.script_warnings(files.shipped_script_prefixes())
        return found + [replace(each, severity="warning") for each in self.plugin_faults]

    def script_warnings(self, trusted: tuple[str, ...]) -> list[Diagnostic]:
        """A script whose path starts with one of `trusted` is taken to have no leaks."""
        found = [*self.compiled.warnings, *ruleset_parts.unknown_rulesets(self.symbols.layers)]
        found += self.looks.warnings if faces.are_amended(self.symbols) else []
        return checker.all_warnings(self.compiled.typed, found, trusted)

    @functools.cached_property
    def looks(self) -> faces.Looks:
        """What the scripts say about each card's face."""
        return faces.work_out(self.compiled)

    @functools.cached_property
    def plugin_faults(self) -> list[Diagnostic]:
        """Wrong names in hooks. Even an error lets the game load, as its hook may never run."""
        if not self.hosts:
            return []
        from talespin.hooks import name_check

        return [each for host in self.hosts for each in name_check.faults(host)]

    @property
    def name(self) -> str:
        return self.ruleset.name

    @property
    def seats(self) -> list[str]:
        """Every seat, in turn order."""
        return list(self.program.seat_names[1:])

    @property
    def players(self) -> list[str]:
        """The seats that make decisions."""
        program = self.program
        return [program.seat_names[seat] for seat in program.seats if seat not in program.automatic]

    @property
    def options(self) -> dict[str, Any]:
        """A copy, since games that were loaded from the same files share their values."""
        return {option.name: copy.deepcopy(option.value) for option in self.symbols.options}

    @property
    def given_options(self) -> dict[str, Any]:
        """Those that the user has set to something other than their default."""
        return {x.name: x.value for x in self.symbols.options if x.value != x.default}

    def start(
        self,
        seed: int | None = None,
        *,
        log: bool = True,
        outcomes: chance.Outcomes | None = None,
        record: bool = False,
    ) -> State:
        """A new game, run to its first decision.

        `outcomes` scripts the first rolls, picks and shuffles, and the seed takes over after
        them. With `record`, `state.outcomes` gives every outcome so far in the same form.
        `log=False` drops narration and prompts, for bulk play.
        """
        state = State(self.program, chance.seed_or_fresh(seed), log)
        api.start(state, api.WHOLE_GAME, outcomes, record)
        return state
