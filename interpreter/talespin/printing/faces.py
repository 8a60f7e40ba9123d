"""What is printed on each card, as plain data. `card.js` and the PDF draw it and decide nothing."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from talespin import text
from talespin.errors import TalespinError
from talespin.kernel.types import NUMBER
from talespin.loading import Game
from talespin.printing import art
from talespin.text.english import words

_NEVER_LISTED = ("name", "kind", *text.KERNEL_FIELDS)
_DRAWN_AS_ICONS = ("side", "keywords", "maneuver", "damage", "draws", "lucky", "number")
_SIDES = {"blue": (art.BLUE, art.CIRCLE, "rays"), "red": (art.RED, art.DIAMOND, "stripes")}
_PLAIN_COLOURS = (art.NAVY, art.TEAL, art.RUST, art.PLUM, art.OLIVE)
_HOURS = 12  # on a clock face
_MOST_ICONS = 2  # of one sort; more are written as a number
_MOST_STATS = 4  # any more join the rules text
_LABEL = re.compile(r'[^:."]{1,24}:(?= )')


class Icon(TypedDict):
    path: str
    label: str  # beside it
    meaning: str  # for those who cannot see it


class Edge(TypedDict):
    number: int
    label: str
    icons: list[Icon]
    both: bool  # repeated upside down at the foot


class Face(TypedDict):
    name: str
    kind: str  # with its keywords
    colour: str
    tints: list[str]  # the two of the pattern
    pattern: str  # "rays", "stripes" or "plain"
    emblem: str
    image: bool
    side: Icon | None
    edge: Edge | None
    stats: list[tuple[str, str]]  # a label and a value
    lines: list[tuple[str, str]]  # the part in bold, and the rest
    flavour: str


def faces(game: Game) -> dict[str, Face]:
    """Every card's face, by name."""
    return {card["name"]: face for card, face in _designed(game, text.describe_cards(game))}


def _designed(game: Game, cards: list[dict[str, Any]]) -> Iterable[tuple[dict[str, Any], Face]]:
    kinds = game.symbols.kinds.names()
    has_design = {"Maneuver", *art.KINDS} <= set(kinds)
    names = _maneuver_names(game) if has_design else {}
    for card in cards:
        face = _generic_face(game, card, _DRAWN_AS_ICONS if has_design else ())
        face["colour"] = _PLAIN_COLOURS[kinds.index(card["kind"]) % len(_PLAIN_COLOURS)]
        if has_design:
            _decorate(face, card, game.symbols.kinds[card["kind"]].lineage, names)
        elif isinstance(card.get("suit"), str) and card["suit"] in art.SUITS:
            face["emblem"], face["colour"] = art.SUITS[card["suit"]]
        face["tints"] = [art.tint(face["colour"], 0.12), art.tint(face["colour"], 0.26)]
        yield card, face


def _maneuver_names(game: Game) -> dict[int, str]:
    """Each maneuver's name by its number. Empty if the game has none, or fails to start."""
    names = {}
    if "maneuver_name" in game.program.values:
        with contextlib.suppress(TalespinError):
            state = game.start(0, log=False)
            for number in range(1, 14):
                names[number] = str(state.value("maneuver_name", number) or "")
    return names


def _generic_face(game: Game, card: Mapping[str, Any], drawn_apart: Iterable[str]) -> Face:
    stats, tags, notes = [], [], []
    given = game.symbols.cards[card["name"]].given
    for name, value in card.items():
        if name in _NEVER_LISTED or name in drawn_apart:
            continue
        label = words(name)
        if drawn_apart and name in ("version_of", "min_players"):
            if value and name == "min_players":
                tags.append(f"{value}+ players")
        elif game.symbols.fields[name].type == NUMBER:
            if value or name in given:
                stats.append((label, str(value)))
        elif value is True:
            tags.append(label)
        elif value:
            written = ", ".join(map(str, value)) if isinstance(value, list) else value
            notes.append(f"{label.capitalize()}: {written}")
    notes += [f"{label.capitalize()}: {value}" for label, value in stats[_MOST_STATS:]]
    kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", card["kind"])
    keywords = card.get("keywords") or () if drawn_apart else ()
    return Face(
        name=card["name"],
        kind=" · ".join([kind, *map(words, keywords), *tags]),
        colour=art.NAVY,
        tints=[],
        pattern="plain",
        emblem=art.COMPASS,
        image=bool(card["image"]),
        side=None,
        edge=None,
        stats=stats[:_MOST_STATS],
        lines=[_line(line) for line in [*card["text"].split("\n"), *notes] if line.strip()],
        flavour=card["flavour"] or "",
    )


def _line(line: str) -> tuple[str, str]:
    end = label.end() if (label := _LABEL.match(line)) else 0
    return line[:end], line[end:]


def _decorate(
    face: Face, card: Mapping[str, Any], lineage: set[str], names: Mapping[int, str]
) -> None:
    face["pattern"] = "rays"
    for kind in art.KINDS:
        if kind in lineage:
            face["emblem"], face["colour"] = art.KINDS[kind]
    if side := card.get("side"):
        face["colour"], path, face["pattern"] = _SIDES.get(side, (art.NAVY, art.COMPASS, "plain"))
        face["side"] = Icon(path=path, label=side, meaning=f"{side} side")
    if "Passenger" in lineage:
        face["stats"] = [
            (label, f"{int(value):+}" if label in ("range", "pilot", "shipping") else value)
            for label, value in face["stats"]
        ]
    if number := card.get("maneuver"):
        icons = [
            *_icons(art.LUCKY, int(card.get("lucky", 0)), "Lucky Shot"),
            *_icons(art.DAMAGE, card.get("damage", 0), "Damage"),
            *_icons(art.DRAW, card.get("draws", 0), "Draw"),
        ]
        label = "Lucky Shot" if card.get("lucky") else names.get(number, "Maneuver")
        face["edge"] = Edge(number=number, label=label, icons=icons, both=True)
    elif number := card.get("number"):
        label = "o'clock" if number <= _HOURS else "on the ring"
        face["edge"] = Edge(number=number, label=label, icons=[], both=False)


def _icons(path: str, count: int, meaning: str) -> list[Icon]:
    if count > _MOST_ICONS:
        return [Icon(path=path, label=str(count), meaning=meaning)]
    return [Icon(path=path, label="", meaning=meaning)] * count
