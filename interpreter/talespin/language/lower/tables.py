"""The tables of fixed facts that a game's IR looks things up in, each built when first needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from talespin.kernel.program import ZoneSpec
from talespin.language.check.declarations import cards
from talespin.language.check.game import TypedGame
from talespin.language.syntax import nodes


class Tables(dict[str, Any]):
    """A table about cards is indexed by face, and one about seats or zones by their numbers.

    Entry 0 is for `none`. Before the fields are filled in, `read_field` gives each on demand.
    """

    def __init__(
        self, game: TypedGame, read_field: Callable[[int, str], Any] | None = None
    ) -> None:
        symbols = self.symbols = game.symbols
        self.read_field, self.cards = read_field, list(symbols.cards.values())
        names = ["none", *(name for name, seat in symbols.seats.items() if seat)]
        seats = list(range(1, len(names)))
        zones = [(ZoneSpec("nowhere", 0, "game", "hidden"), 0)]
        for spec in (zone.spec for zone in symbols.zones):
            zones += [(spec, seat) for seat in ([0, *seats] if spec.per == "seat" else [0])]
        self.update(
            {
                "largest sum": game.edition.largest_sum,
                "player count": symbols.players,
                "seats": seats,
                "rotations": [seats, *(seats[n:] + seats[:n] for n in range(len(seats)))],
                "seat names": names,
                "automatic seats": [seat in symbols.automatic_seats for seat in (0, *seats)],
                "faces": [card.face for card in self.cards],
                "card names": ["none", *symbols.cards],
                "card kinds": ["none", *(card.kind.name for card in self.cards)],
                "largest variables": {
                    each.spec.slot: max(map(abs, (*each.spec.bounds, each.spec.default)))
                    for each in symbols.variables
                    if each.spec.bounds and each.spec.per != "card"
                },
                "zone owners": [seat for _, seat in zones],
                "hidden zones": [spec.visibility == "hidden" for spec, _ in zones],
                "public zones": [spec.visibility == "public" for spec, _ in zones],
                "zones in play": [spec.in_play for spec, _ in zones],
                "zones in transit": [spec.in_transit for spec, _ in zones],
            }
        )

    def __missing__(self, key: str) -> Any:
        """`field NAME`, `kind NAME`, `selectors ABILITY`, or `index TABLE`: faces by value."""
        category, _, name = key.partition(" ")
        found: Any
        if category == "kind":
            found = [False, *(name in card.kind.lineage for card in self.cards)]
        elif category == "index":
            found = {}
            for face in self["faces"]:
                found.setdefault(self[name][face], []).append(face)
        elif category == "selectors":
            found = [frozenset(), *(_selectors(card.lines, name) for card in self.cards)]
        elif self.read_field:
            found = _OnDemand(self.read_field, name)
        else:
            found = [self.symbols.fields[name].default, *(card.fields[name] for card in self.cards)]
        self[key] = found
        return found


def _selectors(lines: list[Any], ability: str) -> frozenset[int | str]:
    own = (
        x.node for x in lines if isinstance(x.node, nodes.Ability) and x.node.name.text == ability
    )
    return frozenset(selector for node in own for selector in cards.selectors(node))


class _OnDemand:
    def __init__(self, read_field: Callable[[int, str], Any], name: str) -> None:
        self.read_field, self.name = read_field, name

    def __getitem__(self, face: int) -> Any:
        return self.read_field(face, self.name)
