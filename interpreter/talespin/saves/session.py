"""A game being played, which can be saved, resumed and stepped back."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from talespin.errors import SetupError, TalespinError
from talespin.kernel import api, selections
from talespin.kernel.chance import SEEDS
from talespin.kernel.narration import listing
from talespin.kernel.state import State
from talespin.loading import Game
from talespin.loading.characters import in_set_up
from talespin.loading.files import PathLike, shipped_script_prefixes
from talespin.loading.tables import HUMAN, Table
from talespin.saves import opening_hand, plugin_check, steps, undoing
from talespin.saves.layout import Opening
from talespin.saves.reading import Save
from talespin.saves.steps import Step
from talespin.saves.storage import SaveFile
from talespin.saves.undoing import Undone
from talespin.saves.writing import Writer

if TYPE_CHECKING:
    from talespin.saves.locks import SaveLock
    from talespin.saves.observing import Observing


class Session:
    """Make one with `start` or `resume`. It is for one thread at a time.

    `state` is replaced at each step and never changed, so a choice that fails leaves all as it was.

    It takes no lock on its file. If something else changes the file, that change stays, and
    `take_notices` says that the game is not being saved.
    """

    state: State
    lock: SaveLock | None = None  # if set, `save_to` keeps other programs from the file

    def __init__(self, game: Game, opening: Opening, observed: bool = True) -> None:
        self.game = game
        self.steps: list[Step] = []  # from step 0, the start
        self._opening = opening
        self._awaited = opening.start_with  # until it has been dealt
        self._notices: list[str] = []
        self._given_once: set[str] = set()
        self._origin: SaveFile | None = None
        self._saving: tuple[SaveFile, Writer] | None = None
        self._save_failed = False
        self._observed = observed
        self._observing: Observing | None = None
        if game.observers:
            from talespin.saves import observing  # it imports pluggy, which is slow

            self._observing = observing.Observing(game, self.seed, self.seats, opening.heard)

    @classmethod
    def start(
        cls,
        table: Table,
        game: Game | None = None,
        start_with: Sequence[str] = (),
        *,
        observed: bool = True,
    ) -> Session:
        """A new game. `game` is `table.load()`, if the caller already has it.

        The cards of `start_with` are dealt to the first human seat, or else to the first seat.
        One that an option can name, such as an opponent's card, becomes that option.
        Unless the game is `observed`, observers hear nothing of it until `observe` is called.
        """
        game, table, start_with = opening_hand.with_cards_chosen(
            game or table.load(), table, start_with
        )
        seed = secrets.randbelow(SEEDS) if table.seed is None else table.seed
        seated = table.seated(game)
        setup = dataclasses.replace(table.setup, players=game.symbols.players)
        table = dataclasses.replace(table, setup=setup, seats=tuple(seated.values()), seed=seed)
        seat = next((name for name, who in seated.items() if who == HUMAN), game.players[0])
        wanted = opening_hand.named(game, [(seat, card) for card in start_with])
        if wanted:
            opening_hand.check(game, table, seed, wanted)
        session = cls(game, Opening(table, game.parts, game.edition, wanted), observed)
        session._advance(None, "")
        return session

    @classmethod
    def resume(
        cls, path: PathLike, plugins: Sequence[PathLike] = (), seats: Sequence[str] = ()
    ) -> Session:
        """A saved game, with other `seats` if they are given. It writes nothing until `save_to`.

        Give your own Python `plugins` again. It raises `Diverged` if the game no longer goes as it
        did.
        """
        return cls.of_save(Save(path, plugins), seats)

    @classmethod
    def of_save(cls, save: Save, seats: Sequence[str] = ()) -> Session:
        table = save.opening.table
        seated = dataclasses.replace(table, seats=tuple(seats) or table.seats).seated(save.game)
        table = dataclasses.replace(table, seats=tuple(seated.values()))
        session = cls(save.game, dataclasses.replace(save.opening, table=table))
        session.steps = save.steps
        session._origin = SaveFile(save.path, save.content)
        for state in save.states():
            session._arrive(state)
        session._notices.clear()
        if save.changed_plugins:
            session._notices.append(f"{save.plugin_notice()}, but every step still goes as it did.")
        if changed := save.changed_scripts():
            own = [x for x in changed if not x.startswith(shipped_script_prefixes())]
            named = listing([Path(x).name for x in own] + ["the shipped rules"] * (own != changed))
            session._notices.append(
                f"This game goes on with its own copy of {named}, since changed."
            )
        if settled := table.narrow(session.state):
            session._advance(session.state, settled)
        return session

    @property
    def table(self) -> Table:
        return self._opening.table

    @property
    def seed(self) -> int:
        return self.table.seed or 0

    @property
    def seats(self) -> dict[str, str]:
        """Who plays each deciding seat: `human`, or a bot's name."""
        return self.table.seated(self.game)

    @property
    def path(self) -> Path | None:
        """Where the game is being saved."""
        return self._saving[0].path if self._saving else None

    @property
    def saved(self) -> bool:
        """Whether the file at `path` holds every step so far."""
        return self._saving is not None and not self._save_failed

    def rename(self, names: Sequence[tuple[str, str]]) -> None:
        """Give these seats' players other names. A blank name takes one away."""
        merged = {**dict(self.table.names), **{seat: name.strip() for seat, name in names}}
        table = dataclasses.replace(self.table, names=tuple(x for x in merged.items() if x[1]))
        table.seated(self.game)
        self._opening = dataclasses.replace(self._opening, table=table)
        if self.path:
            self.save_to(self.path, now=False)
            self._save()

    def observe(self) -> None:
        """Have the observers hear of the game so far, and from now on."""
        self._observed = True
        if self._observing:
            self._notices += self._observing.tell()

    def take_notices(self) -> list[str]:
        """Sentences for the players since the last call, such as that a write failed."""
        notices, self._notices = self._notices, []
        return notices

    def notify_once(self, notice: str) -> None:
        if notice not in self._given_once:
            self._given_once.add(notice)
            self._notices.append(notice)

    def save_to(self, path: PathLike, *, now: bool = True) -> None:
        """Write `now`, and after every change. It refuses to replace any file but this game's."""
        file = SaveFile(Path(path))
        for known in (self._origin, self._saving and self._saving[0]):
            if known and known.real == file.real:
                file = known
        writer = Writer(self._opening, Path(os.path.abspath(path)).parent)  # noqa: PTH100
        with self.lock.moving_to(file.path) if self.lock else contextlib.nullcontext():
            if now:
                file.write(self._content(writer))
        self._saving, self._save_failed = (file, writer), False

    def choose(self, choice: str) -> None:
        """Answer the decision, and then any that the table's `characters` settle."""
        self._advance(self.state, steps.offered_as(self.state, choice))

    def states(self) -> Iterator[State]:
        """The state after each step, played again from the start. It may raise `Diverged`."""

        def explain(number: int, error: TalespinError) -> str:
            cause = "A plugin may depend on something outside the game, such as `random`."
            return f"step {number} cannot be played again: {error}. {cause}"

        for state in steps.replay(self.game, self.seed, self.steps, explain):
            shown = state.clone()  # a step stands even if `characters` would now rule it out
            self.table.narrow(shown)
            yield shown

    def undo(self, seat: str) -> Undone | None:
        """Go back to the seat's last decision that had more than one choice, if there was one.

        The picks of one selection are taken back together.
        """
        self.game.program.seat_named(seat)
        since: list[State] = []  # from that decision on
        answer: list[State] = []  # from the start of the latest answer on
        before, kept = None, 0
        for number, (step, state) in enumerate(zip(self.steps, self.states(), strict=True)):
            if before and not selections.is_unfinished(before):
                answer = [before]
            if step.seat == seat and before and before.decision and before.decision.choices[1:]:
                since, kept = answer[:], number + 1 - len(answer)
            since.append(state)
            answer.append(state)
            before = state
        if not kept:
            return None
        watching = [seat, *(name for name, who in self.seats.items() if who == HUMAN)]
        undone = Undone(tuple(self.steps[kept:]), undoing.revealed(since, watching))
        if self._observing:
            self._observing.take_back(self.steps, kept, self.state.over)
        del self.steps[kept:]
        self.state, wanted = since[0], self._opening.start_with
        if in_set_up(self.state) and not opening_hand.is_dealt(self.state, wanted):
            self._awaited = wanted
        self._save()
        return undone

    def _advance(self, state: State | None, choice: str | None) -> None:
        taken, before = [], state
        while choice is not None:
            seat = state.decision.seat if state and state.decision else ""
            take = functools.partial(steps.take, self.game, self.seed, state, choice)
            dealing = self._awaited and not (state and opening_hand.is_dealt(state, self._awaited))
            state = opening_hand.stacked(take, self._awaited) if dealing else take()
            checks = api.fingerprint(state), plugin_check.checksum(self.game, state)
            taken.append((Step(seat, str(choice), state.outcomes, *checks), state))
            choice = self.table.narrow(state)
        for step, reached in taken:
            self.steps.append(step)
            self._arrive(reached)
            if self._observing:
                self._observing.add(self.steps, before, reached)
            before = reached
        self._save()
        if self._observed:
            self.observe()

    def _arrive(self, state: State) -> None:
        self.state = state
        if self._awaited and opening_hand.is_dealt(state, self._awaited):
            self._notices += opening_hand.notices(state, self._awaited)
            self._awaited = ()

    def _content(self, writer: Writer) -> bytes:
        return writer.content(self.steps, self._observing.heard if self._observing else ())

    def _save(self) -> None:
        """A full disk must not end the game, which is then the only copy."""
        if self._saving is None:
            return
        file, writer = self._saving
        try:
            file.write(self._content(writer))
        except SetupError as error:
            if not self._save_failed:
                self._notices.append(f"Not saved: {error}. Each further choice tries again.")
            self._save_failed = True
        else:
            if self._save_failed:
                self._notices.append(f"The game is being saved to `{file.path}` again.")
            self._save_failed = False
