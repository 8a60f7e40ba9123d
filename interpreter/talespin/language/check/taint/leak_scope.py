"""Decides when the search for leaks can leave out the shipped scripts, which have none alone.

That is so if the user has only added cards, and those hand nothing to a shipped rule that could
make it leak. When in doubt, the whole game is searched.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from talespin.kernel.types import FLAG, NUMBER, SEAT, TEXT
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.analysis.value_flow import Flow
from talespin.language.ir.nodes import Effect
from talespin.language.syntax import nodes

_PLAIN = (NUMBER, FLAG, SEAT, TEXT)  # types that lead to no card's face


def separable_lines(
    flow: Flow, scripts: Sequence[nodes.Script]
) -> list[typed.Ability | typed.Rule] | None:
    """The lines of the cards that these scripts write, or None if they may affect any other."""
    written = (nodes.without_amend(x) for script in scripts for x in script.declarations)
    if any(x.header for x in scripts) or not all(isinstance(x, nodes.Card) for x in written):
        return None
    sources = {script.source for script in scripts}
    cards = (x for x in flow.game.cards.values() if any(y.position.source in sources for y in x))
    lines = [line for card in cards for line in card]
    own = set(trees.walk(lines))
    if any(_affects_others(flow, node, own) for node in own):
        return None
    return None if any(down.cause in own for down in flow.face_down.values()) else lines


def _affects_others(flow: Flow, node: trees.Node, own: Container[object]) -> bool:
    game = flow.game
    match node:
        case typed.Rule(timing="modify" | "forbid"):
            calls = (x for x in trees.walk([node]) if isinstance(x, typed.Call))
            changes_more_than_a_number = node.formula and node.event[0].type is not NUMBER
            return bool(node.captured or node.in_zones or changes_more_than_a_number) or any(
                game.own_effects(call) & (Effect.FACE | Effect.SECRET) for call in calls
            )
        case typed.Rule():  # which cards an event can bring is known only from all of its callers
            return any(x in node.event and x.type not in _PLAIN for x in typed.locals_read([node]))
        case typed.Set(target=typed.Call() as variable):
            return variable.type not in _PLAIN
        case typed.ActionCall(symbol=action) if (
            not game.symbols.is_core(action) or game.actions[action].versions[1:]
        ):
            seats = (x for x in game.actions[action].parameters.values() if x.type is SEAT)
            given = (x.value if isinstance(x, typed.Default) else x for x in node.arguments)
            return any(x.type not in _PLAIN and getattr(x, "data", True) for x in given) or any(
                flow.variable_behind(x) is not flow.variable_behind(x, own) for x in seats
            )
        case typed.ActionCall(symbol=sym.Action(key="flip")) | typed.VerbCall(verb="run"):
            return True
    return isinstance(node, typed.Call) and node.symbol is builtins.FUNCTIONS["can"]
