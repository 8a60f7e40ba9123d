"""What a ruleset's first line and its traits say about the game as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from talespin import limits
from talespin.errors import SetupError
from talespin.language.check import traits
from talespin.language.check.report import Report
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes

_TRAITS = ("players N..M", "cards TEXT")


@dataclass(frozen=True)
class Ruleset:
    """A ruleset after its overlays, each of which may restate `players` or `cards`."""

    name: str
    doc: str
    players: range
    cards: tuple[nodes.Text, ...]  # its default card sets

    def seats_for(self, players: int | None) -> int:
        if players is None:
            return self.players[0]
        if type(players) is not int or players not in self.players:
            fewest, most = self.players[0], self.players[-1]
            allowed = (
                f"{fewest} to {most} players"
                if most > fewest
                else f"{most} player{'s' * (most > 1)}"
            )
            raise SetupError(f"{self.name} is for {allowed}, not {players}", ("players",))
        return players


def read(layers: Sequence[Layer]) -> Ruleset:
    """The name is that of the last ruleset; a plugin's header can still change the traits."""
    headers = [header for layer in layers for script in layer.scripts if (header := script.header)]
    last = [layer for layer in layers if layer.role == "ruleset"][-1]
    name = next(header for script in last.scripts if (header := script.header))
    report = Report()
    players, cards = range(2, 3), tuple[nodes.Text, ...]()
    for header in headers:
        found = traits.read(header.traits, _TRAITS, "a ruleset", report)
        cards = tuple(text for form, text in found if form == "cards TEXT") or cards
        if span := dict(found).get("players N..M"):
            players = range(span.first, span.last + 1)
            if not 1 <= span.first <= span.last <= limits.SEATS:
                report.error(
                    "range", span.position, f"players must run up, within 1..{limits.SEATS}"
                )
    report.raise_if_faulty()
    return Ruleset(name.name.text, nodes.doc_comment(name.position), players, cards)
