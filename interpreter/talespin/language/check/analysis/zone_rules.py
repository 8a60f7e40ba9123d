"""Answers questions about the rules under a `while in ZONE:`."""

from __future__ import annotations

from collections.abc import Container

from talespin.kernel.types import CARD, CARDS
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.check.game import TypedGame
from talespin.language.check.symbols import Local
from talespin.language.check.typed import is_read_of


def is_shared(zone: sym.Zone) -> bool:
    """Whether a card there has no seat, unless a script gives it a `controller`."""
    return zone.spec.per == "game" and not (zone.spec.in_play or zone.spec.in_transit)


def gives_control(game: TypedGame, zone: sym.Zone) -> bool:
    """Whether a body that moves a card to this zone also sets a `controller`.

    If it works out some destination, the ones that it names are taken to be for cards that fail.
    """
    flow, controller = Flow(game), builtins.MEMBERS[CARD]["controller"]
    for body in (*game.every(typed.Body), *game.every(typed.Ability), *game.every(typed.Rule)):
        parts = [*trees.walk([body])]
        targets = (getattr(x.target, "symbol", None) for x in parts if isinstance(x, typed.Set))
        moves = [x for x in parts if isinstance(x, typed.ActionCall) and x.symbol.key == "move"]
        moves = [x for x in moves if isinstance(x.arguments[1], typed.Name)] or moves
        if controller in targets and any(_moves_to(flow, each, zone) for each in moves):
            return True
    return False


def _moves_to(flow: Flow, node: object, zone: object) -> bool:
    if not (isinstance(node, typed.ActionCall) and node.symbol.key == "move"):
        return False
    return any(getattr(each, "symbol", None) is zone for each in flow.origins(node.arguments[1]))


def unseen_zones(rule: typed.Rule, face_down: Container[object]) -> list[sym.Zone]:
    """The zones in which a rule works unseen. `face_down` are the public ones that hide cards."""
    zones = rule.in_zones.zones if rule.in_zones and not rule.in_zones.is_up else ()
    return [each for each in zones if each.spec.visibility != "public" or each in face_down]


def who(rule: typed.Rule) -> Local | None:
    """The event's seat, which is `you` to a card that has none."""
    return next((each for each in rule.event if each.name == "who"), None)


def equated(test: typed.Expression, one: Local | None, other: Local | None) -> bool:
    """Whether it is `one == other`, either way round."""
    match test:
        case typed.Call(_, _, builtins.EQUAL, [a, b]):
            return (is_read_of(a, one) and is_read_of(b, other)) or (
                is_read_of(b, one) and is_read_of(a, other)
            )
    return False


def subject(rule: typed.Rule) -> Local | None:
    """The part of the event that must be the rule's own card, or hold it, for it to apply."""
    for test in typed.operands(rule.condition):
        for local in rule.event:
            if local.type is CARD and local.name != "cause" and equated(test, local, rule.this):
                return local
            match test:
                case typed.Call(_, _, builtins.IN, [card, cards]) if local.type is CARDS:
                    if is_read_of(card, rule.this) and is_read_of(cards, local):
                        return local
    return None


def lays_face_down(statement: object, this: Local) -> bool:
    """Whether it is `move this to ... facing down`."""
    match statement:
        case typed.ActionCall(
            _, sym.Action(key="move"), [card, _, _, typed.Constant() as side, *_]
        ):
            return is_read_of(card, this) and side.data == "down"
    return False


def laid_in(game: TypedGame, destination: typed.Expression) -> set[str]:
    """The cards that lay themselves face down in a zone, if no other card is ever moved there."""
    zone, flow = getattr(destination, "symbol", None), Flow(game)
    laying = {
        node: name
        for name, lines in game.cards.items()
        for line in lines
        if isinstance(line, typed.Rule) and line.in_zones
        for node in trees.walk([line])
        if lays_face_down(node, line.this)
    }
    moves = [call for call in game.every(typed.ActionCall) if _moves_to(flow, call, zone)]
    is_only_way = isinstance(zone, sym.Zone) and all(each in laying for each in moves)
    return {laying[each] for each in moves} if is_only_way else set()


def sets_a_secret(statement: object) -> bool:
    """Whether all that it does is to change a variable that is not public."""
    match statement:
        case typed.Set(_, None, typed.Call(symbol=sym.Variable() as variable)):
            return variable.is_secret
    return False
