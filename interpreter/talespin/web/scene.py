"""All that a seat's page draws, worked out from that seat's `SeatView` alone."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from talespin import text
from talespin.kernel.state import State
from talespin.loading import Game
from talespin.loading.customisations import list_changes, list_overlaps
from talespin.presentation import advice, meters, prose, results
from talespin.presentation.reader import Reader
from talespin.presentation.scene import board
from talespin.presentation.seat_view import Data, SeatView
from talespin.printing.faces import back, faces, legend
from talespin.text.english import words
from talespin.web import released_scene


def about(game: Game) -> Data:
    """What never changes during a game, and is the same for every seat."""
    return {
        "name": game.name,
        "about": game.ruleset.doc,
        "board": released_scene.board_name(game),
        "cards": faces(game),
        "back": back(game),
        "legend": legend(game),
        "primer": text.how_to_play(game),
        "has_house_rules": bool(game.house_rules),
        "in_force": [*list_changes(game), *list_overlaps(game)],
    }


def scene(game: Game, seat_view: SeatView) -> Data:
    """The page draws `board`. The zones and figures beside it are for other programs."""
    view, placed = seat_view.view, released_scene.placed(game)
    drawn = {
        **{key: view[key] for key in ("seat", "turn", "turn_number", "phase", "waiting_for")},
        "heading": prose.heading(game, seat_view),
        "lines": len(view["log"]),
        "turn_lines": seat_view.turn_lines,
        **_holdings(game, view, "", placed),
        "seats": [
            {
                "name": seat,
                "title": seat_view.title(seat),
                **_holdings(game, held, f"{seat}.", placed),
            }
            for seat, held in view["seats"].items()
        ],
        "meters": [{**x._asdict(), "figure": x.figure} for x in meters.readings(game, seat_view)],
        "effects": prose.effects(seat_view),
        "board": board(game, seat_view),
        "decision": _decision(game, seat_view) if view["decision"] else None,
    }
    released_scene.add(game, seat_view, drawn)
    return drawn


def ending(game: Game, seat_view: SeatView, state: State) -> Data:
    winners, scores = seat_view.view["winners"], state.scores
    reason = seat_view.shown(state.ending or "")
    return {
        "result": "won" if seat_view.seat in winners else "lost" if winners else "drawn",
        "why": prose.outcome([seat_view.title(seat) for seat in winners], reason),
        "winners": winners,
        "scores": scores if prose.scores_matter(scores, winners) else {},
        "figures": results.figures(game, state),
    }


def _holdings(game: Game, held: Data, prefix: str, placed: Collection[str]) -> Data:
    zones = {}
    for name, cards in held["zones"].items():
        if name != "box":
            spec = game.program.zone_specs[name]
            listed = spec.in_play or spec.visibility != "hidden" or any(c["name"] for c in cards)
            zones[name] = {
                "address": prefix + name,
                "count": len(cards),
                "cards": [_card(game, card) for card in cards] if listed else [],
                "placed": name in placed,
                "private": spec.visibility == "owner",
                "spread": spec.in_play or spec.in_transit,
            }
    figures = prose.figures(game, held, placed).items()
    return {"zones": zones, "figures": [prose.figure(*each, game) for each in figures]}


def _card(game: Game, card: Data) -> dict[str, Any]:
    facts = {**card.get("values", {}), **card.get("counters", {})}
    notes = [prose.figure(name, value, game) for name, value in facts.items() if value is not False]
    notes += prose.relations(card, game)
    drawn = {"name": card["name"], "faceup": card["faceup"], "controller": card.get("controller")}
    return {key: value for key, value in {**drawn, "notes": notes}.items() if value}


def _decision(game: Game, seat_view: SeatView) -> Data:
    reminder, chosen = prose.reminder(seat_view), seat_view.view["decision"].get("chosen")
    reader = Reader(game, seat_view)
    tips = advice.tips(reader)
    return {
        "tips": tips,
        "tip": " ".join(tips),
        "question": prose.question(game, seat_view),
        "cause": seat_view.view["decision"]["cause"],
        **({"reminder": reminder} if reminder else {}),
        **({"chosen": chosen} if chosen else {}),
        "choices": [_choice(reader, choice) for choice in seat_view.choices],
    }


def _choice(reader: Reader, choice: Data) -> Data:
    game, seat_view = reader.game, reader.seat_view
    own_verb, note = advice.words_for(reader, choice)
    label, subject = choice["label"], prose.subject(seat_view, choice)
    verb = words(label).capitalize()
    if "place" not in choice and choice["subject"] in seat_view.view["seats"]:
        choice = {**choice, "seat": choice["subject"]}
    elif not subject and (card := prose.offering_card(game, seat_view, label)):
        note = f"{card}: {' '.join(text.card_text(game, card).splitlines())}"
    caption = f"{verb} {subject}" if subject else own_verb or verb
    return {**choice, "verb": own_verb or verb, "caption": caption, "note": note}
