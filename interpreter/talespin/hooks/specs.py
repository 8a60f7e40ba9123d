"""The hooks that a plugin may implement. A hook takes only those arguments that it wants.

A hook that runs in play is named for its spec and then its target, as a script would head the
rule: `after_draw`, `after_phase_draw`, `after_window_responding`, `modify_score`. An action that
no hook names costs nothing.

Hooks run in the order of their plugins. Within a plugin its scripts come first, and then its hooks
as they are written. `wrappers` describes those with `wrapper=True`.

A new hook is a spec here, and then a class in `play_hooks` or a function in `load_hooks`.
"""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import pluggy

from talespin.hooks.facade import Event, Seat, Table
from talespin.hooks.observations import GameInfo, GameResult, StepInfo
from talespin.hooks.steps import Offer, Steps

PROJECT = "talespin"

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)
MARK = f"{PROJECT}_impl"  # the attribute that `hookimpl` sets on a function
ORDERING = ("tryfirst", "trylast", "wrapper", "hookwrapper")  # the options of `hookimpl` for that

# What the plugin has remembered in this game.
Data = Mapping[Any, Any]
Setting = bool | int | str | Sequence[int] | Sequence[str]


@dataclass(frozen=True)
class Option:
    """Something that users can change with `--option`. Its type is that of its default.

    That is a whole number, a flag, text or a list. `within` gives a number's least and most.
    """

    name: str
    default: Setting
    doc: str = ""
    within: tuple[int, int] | None = None


class InPlay(Protocol):
    """Each of these is followed by the name of what it is about.

    One that returns steps may instead be `async`, and await them.

    None of them may have side effects or depend on anything but the game. An `async` hook is run
    again after each decision, and `modify` and `forbid` may be called at any time.
    """

    @hookspec
    def before(self, table: Table, event: Event, data: Data) -> Steps | None:
        """Steps to take as an action, a phase or a window starts."""

    @hookspec
    def instead_of(self, table: Table, event: Event, data: Data) -> Steps | None:
        """Steps to take in an action's place: `[]` to skip it, and None to let it happen.

        An `async` hook always replaces the action, and returns its result. It can await
        `table.proceed()` to do the action after all. A replacement never applies to what it does
        itself.
        """

    @hookspec
    def after(self, table: Table, event: Event, data: Data) -> Steps | None:
        """Steps to take once an action is done. `event.result` is what it gave."""

    @hookspec
    def modify(self, table: Table, event: Event, value: Any, data: Data) -> Any:
        """What a value is to be, given what it is so far."""

    @hookspec
    def forbid(self, table: Table, event: Event, data: Data) -> bool | None:
        """Whether to keep a choice from `event.who`. It is of a `card`, `seat` or `number`."""

    @hookspec
    def offer_in(self, table: Table, event: Event, data: Data) -> Offer | Sequence[Offer] | None:
        """Choices to add to an action's own question, which is put to `event.who`."""

    @hookspec
    def answer(
        self, table: Table, event: Event, answer: Any, seat: Seat, data: Data
    ) -> Steps | None:
        """Go on from a step that names this hook as its `then`, with what came of that step.

        `seat` is the seat that was last asked on the way here, or else `event.who`.
        """


class AtLoad(Protocol):
    """Paths are relative to the plugin's own file."""

    @hookspec
    def add_scripts(self) -> Sequence[str | os.PathLike[str]]:
        """Files or folders of rules and cards, which join the game at the plugin's place."""

    @hookspec
    def add_options(self) -> Sequence[Option]:
        """New options."""

    @hookspec
    def set_options(self) -> Mapping[str, Setting | Callable[[Any], Setting]]:
        """New defaults for options, or functions that adjust them. The user's own settings win."""

    @hookspec
    def add_functions(self) -> Sequence[Callable[..., Any]]:
        """Annotated functions for scripts to call as values. A first `table` is filled in.

        Scripts can also modify them. Each annotation is `int`, `bool`, `str`, `Card`, `Seat`,
        `Zone`, or a `list` of one of those.
        """

    @hookspec
    def add_bots(self) -> Mapping[str, Callable[..., Any]]:
        """Bot makers by name. Each is called with a generator and a setting, or None.

        The generator is a `random.Random` of the bot's own. The setting is the text after the colon
        in a name such as `eager:attack`. If the bot lets `NoConsistentWorld` pass, the players are
        told, and the seat takes its last choice.
        """

    @hookspec
    def add_rulesets(self) -> Mapping[str, str | os.PathLike[str]]:
        """The paths of rulesets, by the names under which they can be played."""

    @hookspec
    def check_game(self, table: Table) -> str | None:
        """Why the game cannot be played as it is set up, judged with every card in the box."""


class Observing(Protocol):
    """These hear only real games, so they may have side effects. They cannot change the game.

    They are plain functions, and run one at a time, after the step has been saved. They see every
    secret. If one raises an exception, the game and the other observers go on. The first failure at
    each line is shown as a notice, and goes to the logger `talespin.hooks.observers`.

    They hear `play`, `serve`, `simulate`, `compare` and a `Session`. They do not hear a bot's
    search, a hint, a scenario, `check`, `replay` or a bare `game.start()`. A resumed game is heard
    from its next step, and only a game's first ending is heard.

    `simulate` calls them in the process that you started, game by game in order, whatever `--jobs`
    is. It plays each game again to do so, and leaves out a game that fails.
    """

    @hookspec
    def on_game_start(self, table: Table, game: GameInfo, log: list[str], data: Data) -> None:
        """A new game has run to its first decision."""

    @hookspec
    def on_step(
        self, table: Table, step: StepInfo, game: GameInfo, log: list[str], data: Data
    ) -> None:
        """A seat has chosen, and the game has run to its next decision. `log` has the new lines.

        A forced choice counts too. A step that is taken back and then taken again is heard once,
        but another choice is a new step with the same number.
        """

    @hookspec
    def on_game_end(
        self, table: Table, result: GameResult, game: GameInfo, log: list[str], data: Data
    ) -> None:
        """The game is over. `log` is the whole of it."""


OBSERVING = [name for name in vars(Observing) if not name.startswith("_")]
IN_PLAY = [name for name in vars(InPlay) if not name.startswith("_")]
AT_LOAD = [name for name in vars(AtLoad) if not name.startswith("_")]


def spec_of(name: str) -> str | None:
    if name in AT_LOAD or name in OBSERVING:
        return name
    return next((spec for spec in IN_PLAY if name.startswith(f"{spec}_")), None)


def is_async(function: Callable[..., Any]) -> bool:
    """Whether it is an `async def`, perhaps under decorators."""
    tests = (inspect.iscoroutinefunction, inspect.isasyncgenfunction)
    return any(test(each) for test in tests for each in (function, inspect.unwrap(function)))


def arguments_of(spec: str) -> list[str]:
    function = next(getattr(x, spec) for x in (InPlay, AtLoad, Observing) if spec in vars(x))
    return list(inspect.signature(function).parameters)[1:]
