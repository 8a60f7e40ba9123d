"""Plays a stretch of a game again, as one seat might believe that it went.

Whatever the scripts announce is repeated from the transcript. Each hidden choice and hidden outcome
of chance is a free draw, which takes its value from a tape and never from the true game.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from talespin.errors import ScriptError
from talespin.kernel import chance, decisions, history, narration
from talespin.kernel.mixing import Mix
from talespin.kernel.observer import Observer
from talespin.kernel.resampling import holders, observations, transcript
from talespin.kernel.resampling.faces import face_of
from talespin.kernel.resampling.segments import Segment, after, unaffected
from talespin.kernel.resampling.transcript import Outcome, PlayedStep
from talespin.kernel.types import Type

if TYPE_CHECKING:
    from talespin.kernel.state import State

Key = tuple[int, str, int]  # a free draw's segment, its kind, and its number among those
Tape = dict[Key, int]  # each free draw's place among its options
Faces = dict[Mix | None, list[int]]  # after each event of the true game

_MOST_EXTRA_QUESTIONS = 200  # that other seats may be asked in secret, within one segment
_FAULT = 10**6  # counts as this many differences


@dataclass
class Attempt:
    """One try. It ends with the first segment that the seat would have seen differently."""

    starts: list[State | None]  # of each segment that it played, and then its end if all fit
    faces: Faces | None  # None if the cards are the true ones
    tape: Tape
    options: dict[Key, Sequence[object]] = field(default_factory=dict)  # of the draws it made
    missed: list[str] = field(default_factory=list)
    observed: object = None  # in place of what it missed
    last: State | None = None  # in which it observed that
    played: int = 0  # segments
    by_plugins: set[Key] = field(default_factory=set)  # the draws that a plugin has made

    @property
    def score(self) -> tuple[int, int, int]:
        """How far it got, and then how few words it lacked, and how few were out of place."""
        lacked = _FAULT if self.missed and not self.observed else sum(map(bool, self.missed))
        return len(self.starts), -lacked, -len(self.missed)

    @property
    def end(self) -> State:
        assert self.starts[-1]
        return self.starts[-1]

    def from_segment(self, number: int, changes: Tape) -> Attempt:
        options = {key: each for key, each in self.options.items() if key[0] < number}
        starts, tape = self.starts[: number + 1], self.tape | changes
        return Attempt(starts, self.faces, tape, options, by_plugins=self.by_plugins)


def play(
    attempt: Attempt, segments: Sequence[Segment], seat: int, chooser: random.Random
) -> Attempt:
    """Play on from the attempt's last start."""
    while (number := len(attempt.starts) - 1) < len(segments):
        start = attempt.end
        if not attempt.faces and (skipped := unaffected(start, segments[number:], seat)):
            attempt.starts += [*[None] * (len(skipped) - 1), after(start, skipped)]
            attempt.played += len(skipped)
            continue
        wanted, attempt.played = segments[number].observation(seat), attempt.played + 1
        try:
            state = _SegmentPlayer(attempt, number, segments[number], seat, chooser).play(start)
            observed = observations.observe(state, seat, start)
        except ScriptError:
            attempt.missed = [""]
            break
        if observed != wanted and not (
            attempt.faces and _differs_in_order(state, observed, wanted)
        ):
            attempt.last = state
            attempt.missed, attempt.observed = (
                [*observations.differences(wanted, observed)],
                observed,
            )
            break
        attempt.starts.append(state)
    return attempt


def _differs_in_order(state: State, *both: observations.Observation) -> bool:
    one, other = (observations.in_any_order(each, state.program.face_names) for each in both)
    return one == other


class _SegmentPlayer(chance.ChanceSource, Observer):
    """Plays one segment."""

    def __init__(
        self, attempt: Attempt, number: int, segment: Segment, seat: int, chooser: random.Random
    ) -> None:
        self.attempt, self.number, self.segment = attempt, number, segment
        self.seat, self.chooser = seat, chooser
        self.results: list[Any] = []  # of chance, in the current step
        self.drawn: Counter[str] = Counter()
        outcomes = (each for step in segment.steps for each in step.outcomes)
        self.announced = [each for each in outcomes if not each.is_hidden.given(segment.is_recent)]

    def play(self, start: State) -> State:
        state, (first, *rest) = start.clone(), self.segment.steps
        state.observer, rest = self, [each for each in rest if not callable(each.action)]
        self._take(state, first.action if callable(first.action) else self._choice(state, first))
        for _ in range(len(rest) + _MOST_EXTRA_QUESTIONS):
            if observations.is_observed(state, self.seat):
                break
            question = self._question(state, start)
            step = next((x for x in rest if self._true_question(x) == question), None)
            rest = [each for each in rest if each is not step]
            self._take(state, self._choice(state, step))
        state.observer = None
        return state

    def _take(self, state: State, action: Any) -> None:
        state.scripted, self.results = self, []
        if isinstance(action, str):
            state.choose(action)
        elif action.func is history.begin or self.attempt.faces is None:
            history.add(state, action)
            action(state)
        else:  # an earlier redeal, which this one takes the place of
            state.scripted = None
            return
        assert state.history
        state.history[history.SCRIPTED], state.scripted = tuple(self.results), None

    def drew(self, state: State, kind: str, outcome: Any, item: Type | None) -> None:
        self.results.append(outcome)

    def _question(self, state: State, since: State) -> Hashable:
        """Tells one secret question in a segment from the others."""
        assert state.decision
        lines = len(observations.new_lines(state, self.seat, since))
        return state.decision.seat, state.frames[-1][0], state.decision.prompt, lines

    def _true_question(self, step: PlayedStep) -> Hashable:
        assert step.earlier
        return self._question(step.earlier.state, self.segment.before.state)

    def _choice(self, state: State, step: PlayedStep | None) -> str:
        """`step` is the one that answered this question in the true game, if it was asked there."""
        assert state.decision
        choices = state.decision.choices
        if step and state.decision.seat == state.program.seat_names[self.seat]:
            return str(step.action)
        hidden = transcript.hidden_choices(state, self.segment.is_recent)
        if step and not step.is_hidden.given(self.segment.is_recent):
            if (same := self._same_choice(state, step)) in choices:
                return same
        elif not hidden and "pass" in choices:
            return "pass"
        elif not hidden and state.decision.secret and "no" in choices:
            return "no"
        elif hidden:
            choices = hidden
        return choices[self._draw(state, "choices", choices)]

    def _same_choice(self, state: State, step: PlayedStep) -> str:
        assert step.earlier
        before, decision = step.earlier.state, state.decision
        assert before.decision
        assert decision
        choice = decisions.identify(before, before.decision, step.action)
        _, card, is_card = before.decision.answers[choice]
        if not is_card:
            return choice
        face, zone = self._face(card, before.mixes), before.where[card]
        fits = [
            (other != card, text != choice, text)
            for text, (_, other, is_card) in decision.answers.items()
            if is_card and text.label == choice.label
            and (face_of(state, other), state.where[other]) == (face, zone)
        ]  # fmt: skip
        if self.attempt.faces is not None:  # which copy it was is not known
            return choice if any(x[2] == choice for x in fits) or not fits else fits[0][2]
        return min(fits)[2] if fits else choice

    def _face(self, card: int, mix: Mix | None) -> int:
        """What stands in this attempt for a true card that is about to be moved or shown."""
        if (faces := self.attempt.faces) is None:
            return face_of(self.segment.steps[-1].state, card)
        found, later = mix, next(reversed(faces))
        while later is not mix and later:
            if card in later.cards:
                found = later if later.cause == "departure" and later.cards[0] == card else mix
            later = later.earlier
        return faces[found][card]

    def _draw(self, state: State, kind: str, options: Sequence[Any]) -> int:
        self.drawn[kind] += 1
        key, tape, count = (self.number, kind, self.drawn[kind]), self.attempt.tape, size(options)
        self.attempt.options[key] = options
        if state.program.secrets.has_plugins and holders.plugins_among(
            holders.running_lines(state)
        ):
            self.attempt.by_plugins.add(key)
        if tape.get(key, count) >= count:
            tape[key] = self.chooser.randrange(count)
        return tape[key]

    def _announced(self, state: State, kind: str) -> Outcome | None:
        if kind != "shuffles" and transcript.is_hidden_outcome(state, self.segment.is_recent):
            return None
        index = next((n for n, each in enumerate(self.announced) if each.kind == kind), None)
        return None if index is None else self.announced.pop(index)

    def roll(self, state: State, sides: int) -> int:
        outcome = self._announced(state, "rolls")
        if outcome and outcome.value <= sides:
            return int(outcome.value)
        return self._draw(state, "rolls", range(1, sides + 1)) + 1

    def pick(self, state: State, items: list[Any], kind: Type) -> int:
        outcome = self._announced(state, "picks")
        if outcome and outcome.is_card and self.attempt.faces is not None:
            face = self._face(outcome.value, outcome.mix)
            if fits := [n for n, card in enumerate(items) if face_of(state, card) == face]:
                return self.chooser.choice(fits)
        elif outcome and outcome.value in items:
            return items.index(outcome.value)
        return self._draw(state, "picks", [narration.spell(state, item, kind) for item in items])

    def shuffle(self, state: State, cards: list[int]) -> list[int]:
        outcome = self._announced(state, "shuffles")
        if outcome is None:
            return cards
        if self.attempt.faces is None:
            return [*outcome.value] if {*outcome.value} == {*cards} else cards
        faces, by_face = self.attempt.faces[outcome.mix], dict[int, list[int]]()
        for card in cards:
            by_face.setdefault(face_of(state, card), []).append(card)
        placed = [by_face[faces[x]].pop() for x in outcome.value if by_face.get(faces[x])]
        return placed + [card for left in by_face.values() for card in left]


def size(options: Sequence[object]) -> int:
    """`len` cannot count the sides of a very large die."""
    return options.stop - options.start if isinstance(options, range) else len(options)
