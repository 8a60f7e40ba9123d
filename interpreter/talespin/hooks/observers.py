"""Calls the hooks that observe a real game: `on_game_start`, `on_step` and `on_game_end`.

They are not linked into the game as rules, so no copy of a game can reach them. Whoever runs a
real game calls them, and each reads a copy of its state.
"""

from __future__ import annotations

import contextlib
import copy
import logging
import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from talespin.errors import ScriptError
from talespin.hooks import plugin_data, specs, steps
from talespin.hooks.facade import Converter, Seat, Table
from talespin.hooks.observations import GameInfo, GameResult, StepInfo
from talespin.kernel import api, tasks
from talespin.kernel.state import State

if TYPE_CHECKING:
    from talespin.hooks.host import Host
    from talespin.hooks.plugin import Hook
    from talespin.loading.game import Game

_one_at_a_time = threading.RLock()  # a server plays each game on a thread of its own


class RealGame(NamedTuple):
    """What `GameInfo` is made from."""

    game: Game
    seed: int
    seats: Mapping[str, str]
    simulated: bool = False


@dataclass
class _Call:
    """One event to report, and the errors that its observers raised."""

    real: RealGame
    state: State
    before: State | None = None  # the last step; without it, `log` is the whole log
    number: int = 0
    choice: str = ""
    failures: list[ScriptError] = field(default_factory=list)


class Observers:
    """A game's observers. Each method gives the errors that they raised, and raises none."""

    def __init__(self, hooks: Sequence[tuple[Host, Hook]]) -> None:
        self.read_the_log = any("log" in hook.takes for _, hook in hooks)
        self._manager = pluggy.PluginManager(specs.PROJECT)
        # pluggy calls the last to be registered first, but a new `trylast` after all the others.
        last = [x for x in hooks if x[1].is_wrapper or "trylast" in x[1].options]
        for host, hook in [*(each for each in reversed(hooks) if each not in last), *last]:
            self._manager.register(SimpleNamespace(**{hook.spec: _isolated(host, hook)}))

    def start(self, real: RealGame, state: State) -> list[ScriptError]:
        return self._call_all("on_game_start", _Call(real, state))

    def step(
        self, real: RealGame, number: int, before: State, choice: str, state: State
    ) -> list[ScriptError]:
        return self._call_all("on_step", _Call(real, state, before, number, choice))

    def end(self, real: RealGame, state: State) -> list[ScriptError]:
        return self._call_all("on_game_end", _Call(real, state))

    def _call_all(self, name: str, call: _Call) -> list[ScriptError]:
        if caller := getattr(self._manager.hook, name, None):
            with _one_at_a_time:
                caller(call=call)
        return call.failures


def of(hosts: Sequence[Host]) -> Observers | None:
    hooks = [(x, hook) for x in hosts for hook in x.plugin.hooks if hook.spec in specs.OBSERVING]
    return Observers(hooks) if hooks else None


class FailureLog:
    """Logs the first failure at each line of an observer, since one may fail at every step."""

    def __init__(self) -> None:
        self._lines: set[tuple[str, int]] = set()

    def add(self, errors: Sequence[ScriptError]) -> list[str]:
        """Returns the messages that are new."""
        messages = []
        for error in errors:
            if (line := (error.diagnostics[0].path, error.diagnostics[0].line)) not in self._lines:
                self._lines.add(line)
                messages.append(f"An observer failed, which does not affect the game.\n{error}")
                logging.getLogger(__name__).error("%s", messages[-1])
        return messages


def _isolated(host: Host, hook: Hook) -> Callable[..., Any]:
    """The hook as pluggy calls it: with its own plugin's arguments, and with its errors kept."""

    def attempt(call: _Call, state: State, function: Callable[[], Any]) -> Any:
        try:
            return api.call(state, tasks.call_plugin, 0, None, hook.site.call, function)
        except ScriptError as error:
            call.failures.append(error)
        return None

    def plain(call: _Call) -> None:
        state = call.state.clone()
        returned = attempt(call, state, lambda: _run(host, hook, call, state))
        items = returned if isinstance(returned, list | tuple) else [returned]
        if any(isinstance(each, steps.Step) for each in items):
            message = "an observer cannot change the game, so the steps that it returned are unused"
            call.failures.append(hook.site.error(message))

    def wrapper(call: _Call) -> Generator[None, Any, Any]:
        state = call.state.clone()
        running = attempt(call, state, lambda: _run(host, hook, call, state))
        attempt(call, state, lambda: _resume(running, None))
        outcome = yield
        attempt(call, state, lambda: _resume(running, outcome))
        return outcome

    marked: Callable[..., Any] = specs.hookimpl(
        wrapper if hook.is_wrapper else plain, **hook.options
    )
    return marked


def _resume(running: Generator[None, Any, Any] | None, value: Any) -> None:
    with contextlib.suppress(StopIteration):
        if running:
            running.send(value)


def _run(host: Host, hook: Hook, call: _Call, state: State) -> Any:
    converter = host.converter(state, api.variable(state, "active"))
    converter.only_observes = True
    return hook.function(*(_argument(name, host, converter, call) for name in hook.takes))


def _argument(name: str, host: Host, converter: Converter, call: _Call) -> Any:
    state, (game, seed, seated, simulated) = converter.state, call.real

    def seat(named: str) -> Seat:
        return Seat(converter, state.program.seat_named(named))

    match name:
        case "table":
            return Table(converter)
        case "data":
            return plugin_data.read(converter, host.plugin.name)
        case "log":
            return [*api.log_lines(state, since=call.before)][::-1]
        case "game":
            seats = {seat(each): who for each, who in seated.items()}
            rules = [each.name for each in game.house_rules]
            options = {x.name: x.value for x in game.symbols.options if x.value != x.usual}
            return GameInfo(game.name, seed, seats, rules, copy.deepcopy(options), simulated)
        case "step":
            assert call.before and call.before.decision
            return StepInfo(call.number, seat(call.before.decision.seat), call.choice)
    scores = {seat(each): score for each, score in state.scores.items()}
    return GameResult([*map(seat, state.winners)], scores, state.ending or "")
