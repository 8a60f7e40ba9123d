"""One game on the server: it takes people's choices, runs the bots, and shows each seat its own.

Being asked in a window is a secret. So while one seat is asked, the others are sent nothing, and
once it has passed they are sent just what they would have been had it not been asked.

In a simultaneous decision every seat is shown its question at once, and may answer in any order.

A choice is saved before it is acknowledged. One made on a position that has since changed is
refused. A question with one answer is answered for a person only if they play alone, since
otherwise being asked would show that they had a real choice. All the games' bots share one
processor core.
"""

from __future__ import annotations

import functools
import logging
import threading
from collections.abc import Callable, Sequence

from talespin import bots, explain
from talespin.bots.loop_guard import LoopGuard
from talespin.errors import IllegalChoice, ScriptError, SetupError, TalespinError
from talespin.kernel import selections, simultaneous
from talespin.kernel.state import State
from talespin.loading.setup import Setup
from talespin.loading.tables import HUMAN
from talespin.presentation import hints
from talespin.presentation.names import SeatNames
from talespin.presentation.seat_view import Data, SeatView
from talespin.presentation.snapshots import snapshots
from talespin.saves import Session, Step
from talespin.saves.steps import offered_as
from talespin.web import scene
from talespin.web.feed import Feed
from talespin.web.http import RequestError
from talespin.web.questions import EarlyAnswers, Question, Questions, describe_picks

_MOST_SNAPSHOTS = 60  # shown one by one between two decisions
_STALE = "The game has moved on, so that was not taken."
_FAULT_WITHOUT_DETAILS = "A card or a rule has failed. The host's start page says which."


class Room:
    def __init__(
        self, session: Session, changed: Callable[[Room], None], early: EarlyAnswers | None = None
    ) -> None:
        """`changed` is called after each answer. The bots wait for `start_bots`."""
        self.session, self.game, self._changed = session, session.game, changed
        seats = session.seats
        self.feeds = {seat: Feed(self._named) for seat, who in seats.items() if who == HUMAN}
        self.trouble: list[str] = []  # for the host, since it may name files and unseen cards
        self._bots = {
            seat: bots.make_bot(who, self.game, seat, session.seed)
            for seat, who in seats.items()
            if who != HUMAN
        }
        self._names = SeatNames(self.game, session.table)
        self._one_human = len(self.feeds) == 1
        self._loops = LoopGuard(self.feeds, session.notify_once)  # used by the bots' thread alone
        self._withheld: dict[str, list[State]] = {seat: [] for seat in self.feeds}
        self._lock = threading.RLock()
        self._running = self._closed = self._halted = False
        self.questions = Questions(session, early or {})
        self._reset_feeds()

    @functools.cached_property
    def about(self) -> Data:
        has_poster = self.game.parts[0].name == Setup().ruleset  # the poster is that ruleset's
        return {**scene.about(self.game), "seats": self.session.seats, "has_poster": has_poster}

    # ---- What a seat may ask. `seen` is the id of the scene that its page had on show.

    def choose(self, seat: str, seen: str, choice: str) -> None:
        with self._lock:
            question = self._question(seat, seen)
            try:
                self._answer(question, choice)
            except IllegalChoice:
                raise RequestError(409, "That is not one of your choices.") from None
            except ScriptError as error:
                raise RequestError(422, self._fault(error)) from None
            self.start_bots()

    def start_again(self, seat: str, seen: str) -> None:
        """Drop the picks that the seat has made towards a choice of several things."""
        with self._lock:
            self._question(seat, seen).start_again()
            self._show_picks(seat)

    def unpick(self, seat: str, seen: str, number: int) -> None:
        """Drop one of those picks. The first is number 1."""
        with self._lock:
            question = self._question(seat, seen)
            if not 1 <= number <= len(question.picks):
                raise RequestError(409, "There is no such pick.")
            question.unpick(number - 1)
            self._show_picks(seat)

    def undo(self, seat: str, seen: str) -> None:
        if not self._one_human:
            raise RequestError(403, "A choice can be taken back only against bots.")
        with self._lock:
            if self._closed or not self.feeds[seat].is_current(seen):
                raise RequestError(409, _STALE)
            undone = self._early_undo_notice(seat) or self.session.undo(seat)
            if undone is None:
                raise RequestError(409, "You have made no choice that could be taken back.")
            self._halted, self.questions = False, Questions(self.session, {})
            self._reset_feeds([self._named(str(undone))])
            self._changed(self)
            self.start_bots()

    def rename(self, seat: str, name: str) -> None:
        """Give the seat's player a name. Every log is sent again, since its lines change."""
        with self._lock:
            if self._closed:
                raise RequestError(409, _STALE)
            try:
                self.session.rename([(seat, name)])
            except SetupError as error:
                raise RequestError(400, self._named(str(error))) from None
            self._names = SeatNames(self.game, self.session.table)
            for each, feed in self.feeds.items():
                drawn, log = self._present(each) or self._last_seen(each)
                fault = {"fault": feed.scene["fault"]} if "fault" in feed.scene else {}
                feed.publish([{**drawn, **fault}], log, afresh=True)
            self._changed(self)

    def _early_undo_notice(self, seat: str) -> str | None:
        """What to say if the seat's last free choice is an answer that the game has yet to take."""
        question = self.questions.get(seat)
        if question and question.picks:
            return f"Took back `{', '.join(choice for choice, _ in question.picks)}`."
        if not (question and question.answer and (decision := question.state.decision)):
            return None
        return f"Took back `{question.answer}`." if len(decision.choices) > 1 else None

    def hint(self, seat: str, seen: str) -> str:
        """A hint, seeded by the scene so that it does not depend on how often others passed."""
        with self._lock:
            state, seed = self._question(seat, seen).state, int(self.feeds[seat].key, 16)
        if (choice := hints.hint(self.game, state, seed)) is None:
            raise RequestError(422, hints.NO_HINT)
        return choice

    def why(self, seat: str, seen: str, card: str) -> list[tuple[int, str]]:
        with self._lock:
            state = self._question(seat, seen).state
        if card not in self.game.program.face_named or card not in self.game.symbols.cards:
            raise RequestError(400, "There is no such card.")
        outline = explain.why(self.game, state, card).outline()
        return list(dict.fromkeys((n, self._named(reason.text)) for n, reason in outline))

    def house_rules(self, seat: str, seen: str) -> list[tuple[int, str]]:
        with self._lock:
            state = self._question(seat, seen).state
        outline = explain.house_rules(self.game, state).outline()
        return [(n, self._named(reason.text)) for n, reason in outline]

    def _question(self, seat: str, seen: str) -> Question:
        feed, question = self.feeds[seat], self.questions.get(seat)
        if self._closed or not (question and feed.is_current(seen) and feed.scene["decision"]):
            raise RequestError(409, _STALE)
        return question

    # ---- Moving on

    def start_bots(self) -> None:
        """Run the bots on a thread of this game's own, so that no other game waits for them."""
        with self._lock:
            self._take_early_answers()
            if not self._running and self._next_automatic():
                self._running = True
                threading.Thread(target=self._run, name="talespin bots", daemon=True).start()

    def close(self) -> None:
        """Stop the game's bots and feeds. Nothing is saved after this."""
        with self._lock:
            self._closed = True
        for feed in self.feeds.values():
            feed.close()

    def _is_automatic(self, state: State) -> bool:
        """Whether the server answers: for a bot, or a lone human's forced choice.

        Among several humans, an instant answer would reveal that the choice was forced. The last
        of several picks is left to the player, who confirms the whole answer with it.
        """
        decision = state.decision
        if decision is None or self._closed or self._halted:
            return False
        is_forced = len(decision.choices) == 1 and not selections.is_unfinished(state)
        return decision.seat in self._bots or (self._one_human and is_forced)

    def _next_automatic(self) -> Question | None:
        return next((x for x in self.questions.unanswered if self._is_automatic(x.state)), None)

    def _run(self) -> None:
        self._loops.reset()  # a person has just chosen
        while True:
            with self._lock:
                if not (question := self._next_automatic()):
                    self._running = False
                    return
            try:
                seat, state = question.seat, question.state
                assert state.decision
                choices, notices = state.decision.choices, list[str]()
                choice: str | None = self._loops.check(state)
                if choices[1:] and not choice:
                    choice = bots.ask(self._bots[seat], state, notices.append)
                with self._lock:
                    if question is self.questions.get(seat) and not self._closed:
                        for notice in notices:
                            self.session.notify_once(notice)
                        self._answer(question, choices[0] if choice is None else choice)
            except Exception as error:  # or the players would wait for ever
                with self._lock:
                    if question is self.questions.get(question.seat):
                        self._halt(error)

    def _halt(self, error: Exception) -> None:
        if not isinstance(error, TalespinError):
            logging.getLogger(__name__).error("a bot failed", exc_info=error)
        self._halted, fault = True, self._fault(error)
        for feed in self.feeds.values():
            feed.publish([{**feed.scene, "fault": fault}])

    def _fault(self, error: Exception) -> str:
        self.trouble = [str(error)]
        return str(error) if self._one_human else _FAULT_WITHOUT_DETAILS

    def _answer(self, question: Question, pick: str) -> None:
        if (choice := question.pick(pick)) is None:
            self._show_picks(question.seat)
        elif question is self.questions.due:
            self._take(choice)
            self._take_early_answers()
        else:
            question.start_again()
            question.answer = offered_as(question.state, choice)
            self._show()
            self._changed(self)

    def _take_early_answers(self) -> None:
        """Take those whose turn has come. A seat whose answer fails is asked again."""
        while (due := self.questions.due) and due.answer is not None and not self._closed:
            try:
                self._take(due.answer)
            except (IllegalChoice, ScriptError) as error:
                due.state, due.answer = self.session.state, None
                self._show()
                if (feed := self.feeds.get(due.seat)) and isinstance(error, ScriptError):
                    feed.publish([{**feed.scene, "fault": self._fault(error)}])
                self._changed(self)

    def _take(self, choice: str) -> None:
        session, early = self.session, self.questions.early
        before, number = session.state, len(session.steps)
        session.choose(choice)
        self.questions.follow()
        step = session.steps[number]
        if step.seat not in early and (feed := self.feeds.get(step.seat)):
            feed.publish([_answered(feed.scene)])
        for feed in self.feeds.values():
            if feed.scene["waiting_for"] == step.seat and not self._one_human:
                feed.publish([_neutral(feed.scene)])
        try:
            self._show_step(before, step)
        except ScriptError as error:  # in a value that the table shows
            self._halt(error)
        self._changed(self)

    # ---- Showing

    def _show_step(self, before: State, step: Step) -> None:
        for seat, states in snapshots(before, step, self.feeds, _MOST_SNAPSHOTS).items():
            self._withheld[seat] = [*self._withheld[seat], *states][:_MOST_SNAPSHOTS]
        self._show()

    def _show(self) -> None:
        notices = self._notices()
        for seat, feed in self.feeds.items():
            if present := self._present(seat):
                scenes, self._withheld[seat] = self._withheld_scenes(seat), []
                feed.publish([*scenes, present[0]], present[1], notices)

    def _show_picks(self, seat: str) -> None:
        if (feed := self.feeds.get(seat)) and (present := self._present(seat)):
            feed.publish([present[0]], present[1])

    def _reset_feeds(self, notices: Sequence[str] = ()) -> None:
        notices = [*notices, *self._notices()]
        for seat, feed in self.feeds.items():
            drawn, log = self._present(seat) or self._last_seen(seat)
            self._withheld[seat] = []
            feed.publish([drawn], log, notices, True)

    def _present(self, seat: str) -> tuple[Data, list[str]] | None:
        """A seat's scene and log, unless the game is at a decision that is secret from it."""
        question = self.questions.get(seat)
        state = question.state if question else self.session.state
        if not _may_see(state, seat):
            return None
        drawn = self._scene(seat, state)
        _add_choosing(drawn, state, [each.seat for each in self.questions.unanswered])
        if drawn.get("choosing"):
            answer = self.questions.answer_of(seat)
            drawn["chosen"] = answer and self._named(answer)
        if question and drawn["decision"]:
            describe_picks(drawn["decision"], state)
            if question.picks:
                drawn["decision"]["can_start_again"] = True
        is_answered = question and question.answer is not None
        return _answered(drawn) if is_answered else drawn, state.log(seat)

    def _last_seen(self, seat: str) -> tuple[Data, list[str]]:
        """The scene and the log that a seat was left with."""
        states = self.session.states()
        seen, answered = next(states), False
        for step, state in zip(self.session.steps[1:], states, strict=True):
            answered |= step.seat == seat
            if _may_see(state, seat):
                seen, answered = state, False
        drawn = self._scene(seat, seen, answered)
        _add_choosing(drawn, seen, simultaneous.waiting(seen))
        if answered:
            drawn = _answered(drawn)
        return _neutral(drawn) if drawn["waiting_for"] else drawn, seen.log(seat)

    def _withheld_scenes(self, seat: str) -> list[Data]:
        scenes = []
        for state in self._withheld[seat]:
            try:
                scenes.append(self._scene(seat, state))
            except ScriptError:  # a shown value need not make sense halfway through an action
                continue
        return scenes

    def _scene(self, seat: str, state: State, answered: bool = False) -> Data:
        seat_view = SeatView(state, seat, self._names)
        drawn = scene.scene(self.game, seat_view)
        if self._one_human and drawn["decision"] and self._is_automatic(state):
            drawn["decision"] = drawn["waiting_for"] = None
            drawn["board"]["acting"] = []
        drawn["choices_made"] = sum(step.seat == seat for step in self.session.steps) - answered
        drawn["ending"] = scene.ending(self.game, seat_view, state) if state.over else None
        drawn["names"] = dict(self.session.table.names)
        drawn["unsaved"] = self.session.path is not None and not self.session.saved
        return drawn

    def _named(self, text: str) -> str:
        return self._names.shown(text)

    def _notices(self) -> list[str]:
        notices = self.session.take_notices()
        self.trouble = notices or self.trouble
        return notices if self._one_human else []


def _may_see(state: State, seat: str) -> bool:
    return not (state.decision and state.decision.secret and state.decision.seat != seat)


def _add_choosing(drawn: Data, state: State, seats: list[str]) -> None:
    """In a simultaneous decision, name the seats that have yet to choose, unless it is secret."""
    if state.decision and simultaneous.is_sealed(state):
        drawn.update(waiting_for=None, choosing=[] if state.decision.secret else seats)


def _neutral(drawn: Data) -> Data:
    """The scene with no word of who is to act. It stays on show while a seat is asked in secret."""
    heading = f"Turn {drawn['turn_number']}" if drawn["turn_number"] else drawn["heading"]
    board = {**drawn["board"], "acting": []}
    return {**drawn, "heading": heading, "waiting_for": None, "board": board}


def _answered(drawn: Data) -> Data:
    """The scene sent straight after a choice, whether or not another seat is then asked."""
    made = drawn["choices_made"] + 1
    answered = {**_neutral(drawn), "decision": None, "choices_made": made}
    if "choosing" in drawn:
        answered["choosing"] = [seat for seat in drawn["choosing"] if seat != drawn["seat"]]
    return answered
