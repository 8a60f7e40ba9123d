"""What a ruleset may declare about how its cards are rated. Each declaration is optional.

By default, a card goes to a hand if its kind is ever in one, and otherwise on top of the zone where
its kind starts. If set-up gives each seat one, it takes that one's place. Its blank keeps the enum
fields, and has the kind's median for each number that the kind `expects`.

action rating_deal(card: Card)
    How the seat `who` gets a new copy. With `-> Flag`, it can `return false` for the default.
value rating_blank(card: Card) -> [Text]
    The fields that its blank keeps.
value rating_on_table(card: Card) -> Flag
    Whether all seats share it, so that it is dealt once, for the seat whose turn begins.
value rating_side(card: Card, who: Seat) -> Seat
    Whose wins count when `who` gets it.
value rating_choice -> Text
    The label of the choice that plays a card, if that is not "play".

`rulesets/standard/rating.tale` is an example.
"""

from __future__ import annotations

from typing import Any

from talespin.errors import SetupError
from talespin.kernel import api
from talespin.kernel.state import State
from talespin.loading import Game

DEAL = "rating_deal"
_HEADS = {
    DEAL: "action rating_deal(card: Card)",
    "rating_blank": "value rating_blank(card: Card) -> [Text]",
    "rating_on_table": "value rating_on_table(card: Card) -> Flag",
    "rating_side": "value rating_side(card: Card, who: Seat) -> Seat",
    "rating_choice": "value rating_choice -> Text",
}


class Declarations:
    def __init__(self, game: Game) -> None:
        self._program = program = game.program
        self._state = State(program, 0, log=False)
        for name, head in _HEADS.items():
            if entry := program.values.get(name) if name != DEAL else None:
                wanted = [part.split()[0].strip(",)") for part in head.split(": ")[1:]]
                found = [str(each.type) for each in entry.parameters]
                if found != wanted or not head.endswith(f" {entry.result}"):
                    raise SetupError(f"`talespin rate` reads `{name}`, so declare it as `{head}`")
        self.deal = program.actions.get(DEAL)
        if self.deal and [
            str(each.type) for each in self.deal.parameters if each.name != "who"
        ] != ["Card"]:
            raise SetupError(f"`talespin rate` does `{DEAL}`, so declare it as `{_HEADS[DEAL]}`")

    def value(self, name: str, *arguments: int, default: Any) -> Any:
        entry = self._program.values.get(name)
        return api.call(self._state, entry.function, *arguments) if entry else default

    def has_opposed_seats(self) -> bool:
        """Whether every seat plays, and for itself, so that one's gain is the others' loss."""
        seats = self._program.seats
        pairs = [(seat, other) for seat in seats for other in seats if seat != other]
        has_allies = any(self.value("allied", *pair, default=False) for pair in pairs)
        return bool(pairs) and not (has_allies or self._program.automatic)
