"""Headings, questions and results in words, for any ruleset."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from talespin.kernel.narration import listing
from talespin.loading import Game
from talespin.presentation.seat_view import Data, Sight
from talespin.text.english import words


def _written(value: Any, game: Game) -> str:
    """Only a member of an enum loses its underscores: a card's name or a text stays as it is."""
    if isinstance(value, list | tuple):
        return " and ".join(_written(each, game) for each in value) or "none"
    if value is None or isinstance(value, bool):
        return "unseen" if value is None else str(value).lower()
    is_member = any(value in members for members in game.symbols.enums.values())
    return words(value) if is_member and value not in game.symbols.cards else str(value)


def figure(name: str, value: Any, game: Game) -> str:
    return words(name) if value is True else f"{words(name)} {_written(value, game)}"


def figures(game: Game, held: Data, skip: Collection[str] = ()) -> Iterator[str]:
    """The variables and values, of a seat or the table, that have something to say."""
    for name, value in (*held["variables"].items(), *held["values"].items()):
        variable = game.symbols.variables.get(name)
        is_kernels = variable is not None and variable.layer == 0
        if name not in skip and (value or (type(value) is int and not is_kernels)):
            yield figure(name, value, game)


def effects(sight: Sight) -> list[str]:
    named = [
        (each["card"] or "a rule") + (f" for {sight.title(each['seat'])}" if each["seat"] else "")
        for each in sight.view["effects"]
    ]
    return list(dict.fromkeys(named))


def heading(sight: Sight) -> str:
    view = sight.view
    if not view["turn_number"]:
        return "Setting up"
    whose = "your turn" if view["turn"] == sight.seat else f"{sight.title(view['turn'])}'s turn"
    return f"Turn {view['turn_number']}, {whose}"


def is_may(sight: Sight) -> bool:
    return [choice["text"] for choice in sight.choices] == ["yes", "no"]


def question(game: Game, sight: Sight) -> str:
    prompt: str = sight.view["decision"]["prompt"]
    if (window := sight.window) and (doc := game.symbols.windows[window].doc):
        # The kernel's question can only name the window, and its script says what that means.
        prompt = prompt.replace(f"{words(window)}: respond", f"{doc} Respond")
    return prompt[:1].upper() + prompt[1:] or ("Use it?" if is_may(sight) else "Choose one.")


def offering_card(game: Game, sight: Sight, label: str) -> str | None:
    """A card in play that adds choices with this label."""
    for held in (sight.mine, sight.view, *sight.view["seats"].values()):
        zones = held["zones"].items()
        in_play = [cards for name, cards in zones if game.program.zone_specs[name].in_play]
        for name in (card["name"] for cards in in_play for card in cards if card["faceup"]):
            for line in game.symbols.cards[name].lines:
                if any(arm.label.text == label for arm in getattr(line.node, "arms", ())):
                    return str(name)
    return None


def outcome(winners: list[str], ending: str | None) -> str:
    """Who won, by the names given, and why."""
    said = "The game is drawn"
    if winners:
        said = listing(winners) + (" wins" if len(winners) == 1 else " win")
    return said + (f": {ending}." if ending else ".")


def scores_matter(scores: dict[str, int], winners: list[str]) -> bool:
    """They do not where they only repeat who won."""
    return any(score != (seat in winners) for seat, score in scores.items())
