"""Why the decision under way does not offer a card."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from talespin.explain import abilities
from talespin.explain.conditions import Inquiry
from talespin.explain.evaluation import Known, Names, Unknowable
from talespin.explain.reasons import Reason
from talespin.kernel import faults, narration
from talespin.kernel.api import Hidden, seen_by
from talespin.kernel.state import State
from talespin.kernel.types import CARD, SEAT, ZONE
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.loading.game import Game


def why(game: Game, state: State, name: str) -> Reason:
    """Why the deciding seat cannot choose the card of this name, or else that it can."""
    decision, program = state.decision, state.program
    assert decision, "there is no decision to ask about"
    seat = program.seat_named(decision.seat)
    face = program.face_named[name]
    copies = [
        card
        for zone in state.zones
        for card in zone
        if state.known[card] >> seat & 1 and state.faces[card] == face
    ]
    copies.sort(key=lambda card: program.zones[state.where[card]].owner != seat)
    inquiry = Inquiry(game, seen_by(state, seat))
    timed = [line.node for line in game.symbols.cards[name].lines]
    moments = abilities.moments(game, [n for n in timed if isinstance(n, nodes.Ability)])

    answers = decision.answers.items()
    if offered := [choice for choice, (_, card, is_card) in answers if is_card and card in copies]:
        ways = " or ".join(f"`{choice}`" for choice in offered)
        named = {choice.label for choice in offered} & set(game.symbols.abilities.names())
        return Reason(f"{name} can be chosen now, as {ways}.", None, [] if named else moments)

    arms = list(_arms(game.symbols, state, Known(seat, SEAT)))
    cards = [Known(each, CARD) for each in copies]
    zones = {state.where[card] for card in copies}
    nearby = {
        c.label for c, (_, card, is_card) in answers if is_card and state.where[card] in zones
    }
    likely = [(arm, at) for arm, at in arms if arm.label.text in nearby]
    for explanation, among in ((_filtered_out, arms), (_left_out, likely)) if cards else ():
        found = [
            Reason(f"You cannot `{arm.label.text}` {name} now.", None, reasons)
            for arm, at in among
            if (reasons := explanation(inquiry, arm, at, cards))
        ]
        if found:
            return found[0] if len(found) == 1 else Reason(f"{name} is not on offer.", None, found)
    if not copies:
        return Reason(f"{name} is not among the cards that you can see.")
    place = narration.describe(inquiry.state, state.where[copies[0]], ZONE, seat)
    text = f"{name} is in {place}, and this decision takes no card from there."
    return Reason(text, None, moments)


def _filtered_out(inquiry: Inquiry, arm: nodes.Arm, at: Names, cards: list[Known]) -> list[Reason]:
    """Why an arm that looks at one of these copies of a card passes over it."""
    if arm.source:
        with suppress(Hidden, Unknowable):
            for _, reasons in inquiry.refusals(arm, at, at["you"], cards):
                return reasons
    return []


def _left_out(inquiry: Inquiry, arm: nodes.Arm, at: Names, cards: list[Known]) -> list[Reason]:
    """Why the value that an arm chooses from does not list the card."""
    source = arm.source
    while isinstance(source, nodes.Where):
        source = source.source
    return inquiry.absence(cards[0], source, at) if source else []


def _arms(symbols: sym.Symbols, state: State, seat: Known) -> Iterator[tuple[nodes.Arm, Names]]:
    """The arms of the `ask` under way, and those that are offered into it."""
    assert state.decision
    *_, (_, position) = ("", None), *faults.paused(state)
    bound = {"you": seat, "who": seat, "this": Known(state.decision.cause, CARD)}
    asks = list(_asks(symbols))
    found = [each for each in asks if each.node.position == position]
    if not found and state.decision.secret:
        # The kernel's actions may be inlined, which leaves the question of a window no frame.
        found = [each for each in asks if each.joined is symbols.actions["respond"]][-1:]
    for ask, layer, action in found:
        yield from ((arm, Names(layer, bound)) for arm in ask.arms)
        for rule in symbols.rules:
            name, is_phase = rule.node.target.name.text, bool(rule.node.target.qualifier)
            if action and (name, is_phase) == (action.name, action.is_phase):
                yield from ((arm, Names(rule.layer, bound)) for arm in rule.node.arms)


class _Ask(NamedTuple):
    node: nodes.Ask
    layer: int
    joined: sym.Action | None  # the action whose offers it takes, if it is that action's first


def _asks(symbols: sym.Symbols) -> Iterator[_Ask]:
    lines = [*symbols.rules, *(line for card in symbols.cards.values() for line in card.lines)]
    actions = [*symbols.actions, *symbols.phases]
    bodies = [(action, each) for action in actions for each in action.bodies]
    for action, body in (*bodies, *((None, line) for line in lines)):
        blocks = [body.node, *getattr(body.node, "arms", ())]
        written = nodes.walk([each for block in blocks for each in getattr(block, "body", ())])
        for number, ask in enumerate(each for each in written if isinstance(each, nodes.Ask)):
            yield _Ask(ask, body.layer, None if number else action)
