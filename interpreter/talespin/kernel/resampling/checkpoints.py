"""Finds how far back a game must be played again, so that all of its secrets are drawn anew."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from talespin.errors import NoConsistentWorld
from talespin.kernel import redaction
from talespin.kernel.resampling import holders, observations, transcript
from talespin.kernel.resampling.segments import Segment, split
from talespin.kernel.resampling.transcript import PlayedStep

if TYPE_CHECKING:
    from talespin.kernel.state import State


def may_hold_a_secret(state: State, seat: int) -> bool:
    """Other than a card's face. This is all that a game with no such secret pays for."""
    secrets = state.program.secrets
    return bool(secrets.lasting or secrets.storing_plugins or state.data) or _holds_one(state, seat)


def _holds_one(state: State, seat: int) -> bool:
    return holders.is_paused_on_a_secret(state) or holders.refers_to_unseen_card(state, seat)


def segments_to_replay(state: State, seat: int) -> tuple[Sequence[Segment], bool]:
    """Those since the checkpoint, if any hid something, and whether cards must be drawn too."""
    steps, secrets = transcript.steps_to(state), state.program.secrets
    arranged = steps[0].action.position
    if arranged and secrets.lasting and redaction.hides_a_variable(arranged, seat):
        raise NoConsistentWorld("this position was arranged with a secret already in it")

    by_script = (
        0 if secrets.replays_from_start else _first([x.hidden_by_script for x in steps], seat)
    )
    by_plugin = len(steps)
    for name in {*secrets.storing_plugins, *state.data}:
        by_plugin = _first([x.hidden_by_plugin.get(name, 0) for x in steps[:by_plugin]], seat)
    start = _checkpoint(steps, min(by_script, by_plugin), seat, with_cards=False)
    segments = split(steps[start:], seat)
    draws = [*_hidden_draws(segments, seat)]
    if (
        (secrets.lasts_with_faces and by_script < len(steps))
        or by_plugin < len(steps)
        or any(draws)
        or _holds_a_face(segments)
        or holders.refers_to_unseen_card(state, seat)
    ):
        return split(steps[_checkpoint(steps, start + 1, seat, with_cards=True) :], seat), True
    return segments if draws else (), False


def _first(masks: Sequence[int], seat: int) -> int:
    return next((number for number, mask in enumerate(masks) if mask >> seat & 1), len(masks))


def _checkpoint(steps: Sequence[PlayedStep], end: int, seat: int, with_cards: bool) -> int:
    """The last step before `end` that the seat observed, and that left only faces secret."""
    for number in reversed(range(1, end)):
        state = steps[number].state
        is_clear = observations.is_observed(state, seat) and not _holds_one(state, seat)
        if is_clear and not (with_cards and _asks_one_who_knows_more(state, seat)):
            return number
    return 0


def _asks_one_who_knows_more(state: State, seat: int) -> bool:
    """Such a decision's choices were worked out from faces that a redeal would change."""
    decider = state.program.seat_named(state.decision.seat) if state.decision else seat
    return any(known >> decider & ~(known >> seat) & 1 for known in state.known)


def _hidden_draws(segments: Sequence[Segment], seat: int) -> Iterator[bool]:
    """For each choice or outcome that was hidden from the seat, whether it is of an unseen card."""
    for _, steps, is_recent in segments:
        for step in steps:
            yield from (each.is_card for each in step.outcomes if each.is_hidden.given(is_recent))
            assert step.earlier
            state = step.earlier.state
            decision, name = state.decision, state.program.seat_names[seat]
            if (
                step.is_hidden.given(is_recent)
                and decision
                and decision.choices[1:]
                and decision.seat != name
            ):
                answers = map(
                    decision.answers.__getitem__, transcript.hidden_choices(state, is_recent)
                )
                unseen = [
                    x for _, x, is_card in answers if is_card and not state.known[x] >> seat & 1
                ]
                yield not all(state.program.zones[state.where[card]].ordered for card in unseen)


def _holds_a_face(segments: Sequence[Segment]) -> bool:
    """Whether a secret that a paused routine holds may depend on an unseen face."""
    for segment in (each for each in segments if each.is_recent):
        state = segment.steps[-1].state
        lines = {*holders.paused_lines(state)}
        with_faces = state.program.secrets.held_with_faces
        if holders.plugins_among(lines) or lines & with_faces:
            return True
        if with_faces and holders.has_secret_trigger(state):
            return True
    return False
