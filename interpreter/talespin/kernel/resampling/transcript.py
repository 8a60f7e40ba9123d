"""Plays the true game again with its log on, noting each choice and each outcome of chance.

Each step is noted once, and is then shared by every state that came after it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from talespin.errors import NoConsistentWorld, TalespinError
from talespin.kernel import decisions, history, selections
from talespin.kernel.chance import ChanceSource
from talespin.kernel.decisions import Choice
from talespin.kernel.history import EARLIER, SCRIPTED, STEP, History
from talespin.kernel.mixing import Mix
from talespin.kernel.observer import Observer
from talespin.kernel.program import EVERYONE
from talespin.kernel.resampling import holders
from talespin.kernel.types import CARD, Type

if TYPE_CHECKING:
    from talespin.kernel.state import State


class Secrecy(NamedTuple):
    """Whether the other seats may not know of a choice or an outcome."""

    always: bool = False
    while_held: bool = False  # until the routine that holds it goes on and announces it

    def given(self, is_recent: bool) -> bool:
        return self.while_held if is_recent else self.always


_SHOWN = Secrecy()


@dataclass
class Outcome:
    """A roll, a pick or a shuffle."""

    kind: str
    value: Any  # a number, an item, or the cards in their new order
    is_card: bool
    mix: Mix | None  # the last before it
    is_hidden: Secrecy


@dataclass
class PlayedStep:
    earlier: PlayedStep | None
    action: Any  # as in a history
    state: State  # after it
    outcomes: list[Outcome] = field(default_factory=list)
    is_hidden: Secrecy = _SHOWN  # the choice, from the other seats
    # Masks of the seats from which it hid something that a script, or each plugin, may have stored.
    hidden_by_script: int = 0
    hidden_by_plugin: dict[str, int] = field(default_factory=dict)
    variables_used: set[int] = field(default_factory=set)  # by slot
    cache: dict[Any, Any] = field(default_factory=dict)


def steps_to(state: State) -> list[PlayedStep]:
    """From the start of the game, which is step 0, to the step that reached this state."""
    node, waiting = state.history, list[History]()
    while node and PlayedStep not in history.cache(node):
        waiting.append(node)
        node = node[EARLIER]
    step: PlayedStep | None = history.cache(node)[PlayedStep] if node else None
    if not (step or (waiting and isinstance(waiting[-1][STEP], history.Start))):
        raise NoConsistentWorld("it is not known how this position was reached")
    for node in reversed(waiting):
        step = history.cache(node)[PlayedStep] = _take(step, node) if step else _start(state, node)
    found = []
    while step:
        found.append(step)
        step = step.earlier
    return found[::-1]


def _start(model: State, node: History) -> PlayedStep:
    start: history.Start = node[STEP]
    state = start.position.clone() if start.position else type(model)(model.program, 0, log=True)
    state.random, state.history = start.random, [None, start, None, None]
    state.logs = (None,) * len(state.program.seat_names)
    for _ in range(2):  # which makes it record every mix from here on
        state.mixes = Mix(state, "arrival", (), {}, EVERYONE)
    return PlayedStep(None, start, state)


def _take(earlier: PlayedStep, node: History) -> PlayedStep:
    state, action = earlier.state.clone(), node[STEP]
    step, secrets = PlayedStep(earlier, action, state), state.program.secrets
    scripted = node[SCRIPTED]
    state.scripted, state.record = _Repeat(scripted) if type(scripted) is tuple else scripted, None
    state.variables = WatchedVariables(state.variables, step.variables_used)
    state.observer = recorder = _Recorder(step, state)
    if secrets.lasts_with_faces or secrets.has_plugins:
        state.faces = _WatchedFaces(state.faces, recorder)
    try:
        if isinstance(action, str):
            assert state.decision
            decision = state.decision
            choice = decisions.identify(state, decision, action)
            step.is_hidden = Secrecy(
                choice in hidden_choices(state, False),
                choice in hidden_choices(state, True),
            )
            if step.is_hidden.always and decision.choices[1:]:
                others = ~(1 << state.program.seat_named(decision.seat))
                recorder.note({*holders.paused_lines(state)}, others)
            state.choose(action)
        else:
            history.add(state, action, state.scripted)
            action(state)
    except (TalespinError, StopIteration, ValueError) as error:  # as if a plugin used `random`
        raise NoConsistentWorld(f"the game could not be played again: {error}") from None
    finally:
        recorder.is_on = False
    assert state.history
    state.observer, state.scripted, state.history[SCRIPTED] = None, None, scripted
    state.faces, state.variables = [*state.faces], [*state.variables]
    _follow_arrivals(earlier.state, state)
    return step


def _follow_arrivals(before: State, after: State) -> None:
    """Until the next decision a script can follow a card into a hand, as to reveal what was drawn.

    So a card that was shown, or moved on, within the step is taken out of those mixes.
    """
    mix, mixed_later = after.mixes, set[int]()
    while mix and mix is not before.mixes:
        if mix.cause == "arrival" and mix.cards:
            mix.known = {c: mix.known[c] if c in mixed_later else after.known[c] for c in mix.cards}
            mix.cards = [c for c in mix.cards if c in mixed_later or after.where[c] == mix.zone]
        else:
            mixed_later.update(mix.cards)
        mix = mix.earlier


def hidden_choices(state: State, is_recent: bool) -> Sequence[Choice]:
    """Those of the decision's choices that the other seats may not learn of."""
    assert state.decision
    choices, sites = state.decision.choices, state.program.secrets.hidden[is_recent]
    lines = [*holders.paused_lines(state)]
    if holders.plugins_among(lines) or not sites.within.isdisjoint(lines):
        return choices
    if selections.is_unfinished(state):  # then `done` is as hidden as the picks are
        return () if (lines[-1], choices[0].label) in sites.announced else choices
    return [each for each in choices if (lines[-1], each.label) not in sites.announced]


def is_hidden_outcome(state: State, is_recent: bool) -> bool:
    """Whether the roll or the pick that is being made may go unannounced."""
    if state.decision:  # it is a blind pick
        return bool(hidden_choices(state, is_recent))
    lines = holders.running_lines(state)
    return bool(holders.plugins_among(lines)) or not lines.isdisjoint(
        state.program.secrets.hidden[is_recent].within
    )


class _Repeat(ChanceSource):
    """Gives the same results again, down to which of two copies lies where."""

    def __init__(self, results: Sequence[Any]) -> None:
        self._results = iter(results)

    def roll(self, state: State, sides: int) -> int:
        return int(next(self._results))

    def pick(self, state: State, items: list[Any], kind: Type) -> int:
        return items.index(next(self._results))

    def shuffle(self, state: State, cards: list[int]) -> list[int]:
        return [*next(self._results)]


class _Recorder(Observer):
    def __init__(self, step: PlayedStep, state: State) -> None:
        self.step, self.state, self.is_on = step, state, True

    def drew(self, state: State, kind: str, value: Any, item: Type | None) -> None:
        hidden = _SHOWN
        if kind != "shuffles":
            hidden = Secrecy(is_hidden_outcome(state, False), is_hidden_outcome(state, True))
        self.step.outcomes.append(Outcome(kind, value, item is CARD, state.mixes, hidden))
        if hidden.always:
            self.note(holders.running_lines(state), EVERYONE)

    def note(self, lines: set[holders.Running], unaware: int) -> None:
        by_plugin = self.step.hidden_by_plugin
        for plugin in holders.plugins_among(lines):
            by_plugin[plugin] = by_plugin.get(plugin, 0) | unaware
        if not lines.isdisjoint(self.state.program.secrets.lasting):
            self.step.hidden_by_script |= unaware


class WatchedVariables(list[Any]):
    """Notes each slot that is read or written, in its copies too."""

    def __init__(self, values: Sequence[Any], used: set[Any]) -> None:
        super().__init__(values)
        self._used = used

    def __getitem__(self, slot: Any) -> Any:
        self._used.add(slot)
        return super().__getitem__(slot)

    def __setitem__(self, slot: Any, value: Any) -> None:
        self._used.add(slot)
        super().__setitem__(slot, value)

    def copy(self) -> WatchedVariables:
        return WatchedVariables(self, self._used)


class _WatchedFaces(list[int]):
    """Tells a recorder when a face is read that some seat does not know."""

    def __init__(self, faces: Sequence[int], recorder: _Recorder) -> None:
        super().__init__(faces)
        self._recorder = recorder

    def __getitem__(self, card: SupportsIndex | slice) -> Any:
        recorder = self._recorder
        if recorder.is_on and isinstance(card, int) and (unaware := ~recorder.state.known[card]):
            recorder.note(holders.running_lines(recorder.state), unaware)
        return super().__getitem__(card)

    def __add__(self, more: Any) -> Any:
        return _WatchedFaces([*self, *more], self._recorder)
