"""What a board needs to know of TaleSpin: whether a ruleset is one of its kind, and its values."""

from __future__ import annotations

from talespin.loading import Game
from talespin.presentation.seat_view import SeatView

STATS = ("range", "pilot", "shipping")
AS_MANEUVER = ("maneuver", "block", "bounty")
_ZONES = ("deck", "discards", "ring", "table", "character", "chain", "hold", "hand")
_FIELDS = (*STATS, "side", "maneuver", "damage", "draws", "lucky", "number", "receiving")
_FIGHT = ("attacker", "defender", "attacks", "blocks", "extra_damage")
_GLOSSES = {
    "done": "go on to the die roll",
    "defend": "draw your PILOT cards and block",
    "concede": "the attacker wins",
    "force": "the defender discards a card",
    "uncover": "reopen the Location covered last",
}


def fits(game: Game) -> bool:
    """Whether the ruleset has all that the ring's boards draw."""
    symbols = game.symbols
    return (
        all(name in symbols.zones for name in _ZONES)
        and all(name in symbols.fields for name in _FIELDS)
        and all(name in symbols.variables for name in ("position", *_FIGHT))
        and "cargo_goal" in symbols.options
    )


def placed(game: Game) -> set[str]:
    """The names that have a place on the board or need none. What overlays add is drawn plainly."""
    symbols = game.symbols
    layers = {0, *(symbols.zones[z].layer for z in ("ring", "covers") if z in symbols.zones)}
    names = {*_ZONES, *STATS, "covers", "stack", "first_covered"}
    names |= {each.name for each in symbols.variables if each.layer in layers}
    return names - {"turns_to_miss", "eliminated"}


def gloss(seat_view: SeatView, label: str) -> str:
    """A short explanation of a choice that has no subject."""
    if label == "done" and seat_view.mine["variables"].get("won_dogfight") is False:
        return f"{_GLOSSES[label]}, with no dogfight won"
    return _GLOSSES.get(label, "")


def covered(seat_view: SeatView) -> set[int]:
    """The numbers of the covered Locations."""
    if not seat_view.view["zones"].get("covers"):
        return set()
    return {number for number in range(1, 13) if seat_view.value("covered", number)}


def receiving(game: Game, seat_view: SeatView, place: str) -> int:
    printed = game.symbols.cards[place].fields["receiving"]
    return int(seat_view.value("receiving", place, seat_view.seat, otherwise=printed))


def strength(game: Game, seat_view: SeatView | None, card: str, seat: str, zone: str) -> int:
    printed = int(game.symbols.cards[card].fields["maneuver"])
    if seat_view is None:
        return printed
    return int(seat_view.value("strength", card, seat, otherwise=printed, place=zone))


def is_bluff(game: Game, card: str) -> bool:
    """Whether a card packed in a hold is lost when it is opened."""
    return {"Cargo", "Artifact"}.isdisjoint(game.symbols.cards[card].kind.lineage)
