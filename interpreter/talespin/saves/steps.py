"""One choice and the chance that followed it: how it is taken, and how it is taken again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from talespin.errors import IllegalChoice, TalespinError
from talespin.kernel import api, decisions, selections
from talespin.kernel.chance import Outcomes
from talespin.kernel.state import State
from talespin.loading import Game
from talespin.saves import plugin_check


@dataclass(frozen=True)
class Step:
    """Step 0 is the start of the game, which has no seat and no choice."""

    seat: str = ""
    choice: str = ""
    chance: Outcomes = Outcomes()  # noqa: RUF009 (it is frozen)
    check: str = ""  # the `fingerprint` of the position that it led to
    plugin_check: str = field(default="", compare=False)  # see the module of that name


class Diverged(TalespinError):
    """A save's game no longer goes as it did. Every step before `step` still does."""

    def __init__(self, message: str, step: int) -> None:
        super().__init__(message)
        self.step = step


class OtherPosition(TalespinError):
    """A step can still be taken, but the position after it does not match its `check`."""


def take(
    game: Game, seed: int, before: State | None, choice: str, chance: Outcomes | None = None
) -> State:
    """The next state, whose `outcomes` are this step's alone. `before` is left as it is."""
    if before is None:
        return game.start(seed, outcomes=chance, record=True)
    return api.step(before, choice, chance)


def offered_as(state: State, text: str) -> str:
    """A choice, or a whole answer of several, in the spelling that its decision offers."""
    if state.decision is None:
        raise IllegalChoice("the game is over")
    if picks := selections.picks_in(state, text):
        return ", ".join(picks)
    return str(decisions.identify(state, state.decision, text))


def replay(
    game: Game, seed: int, taken: Iterable[Step], explain: Callable[[int, TalespinError], str]
) -> Iterator[State]:
    """The state after each step. `explain` words the `Diverged` for a step that now fails."""
    state = None
    for number, step in enumerate(taken):
        try:
            state = retake(game, seed, state, step)
        except TalespinError as error:
            raise Diverged(explain(number, error), number) from None
        yield state


def retake(game: Game, seed: int, before: State | None, step: Step) -> State:
    """Raises a `TalespinError` that says how the game now differs."""
    if before is not None:
        if before.decision is None:
            raise IllegalChoice("the game is already over")
        if before.decision.seat != step.seat:
            raise IllegalChoice(f"it is now {before.decision.seat} that must choose")
    state = take(game, seed, before, step.choice, step.chance)
    happened = state.outcomes
    for kind in ("rolls", "picks", "shuffles"):
        then, now = getattr(step.chance, kind), getattr(happened, kind)
        if len(then) != len(now):
            raise IllegalChoice(f"the number of {kind} was {len(then)}, and is now {len(now)}")
    if happened != step.chance:
        raise IllegalChoice("other cards are now shuffled")
    if step.check and step.check != api.fingerprint(state):
        raise OtherPosition("it now leads to another position")
    if step.check and step.plugin_check and step.plugin_check != plugin_check.checksum(game, state):
        raise OtherPosition("a plugin now gives other data, options, values or choices")
    return state
