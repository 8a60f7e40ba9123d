"""What is printed on each card, as plain data. `card.js` and the PDF draw it and decide nothing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from talespin import text
from talespin.kernel.types import NUMBER
from talespin.language.check.presentation.shapes import BUILT_IN as SHAPES
from talespin.loading import Game
from talespin.loading.faces import Applied
from talespin.printing import palette
from talespin.text.english import words

_NEVER_LISTED = ("name", "kind", *text.KERNEL_FIELDS)
_SUITS = {
    "clubs": (SHAPES["club"], palette.INK),
    "diamonds": (SHAPES["diamond"], palette.RED),
    "hearts": (SHAPES["heart"], palette.RED),
    "spades": (SHAPES["spade"], palette.INK),
}
_MOST_ICONS = 2  # of one sort; more are written as a number
_MOST_STATS = 4  # any more join the rules text
_LABEL = re.compile(r'[^:."]{1,24}:(?= )')
# For each number of pips: how many go down each side, and the heights of those in the middle.
_PIPS: dict[int, tuple[int, tuple[int, ...]]] = {
    1: (0, (50,)), 2: (0, (12, 88)), 3: (0, (12, 50, 88)), 4: (2, ()), 5: (2, (50,)), 6: (3, ()),
    7: (3, (31,)), 8: (3, (31, 69)), 9: (4, (50,)), 10: (4, (25, 75)), 11: (4, (25, 50, 75)),
    12: (5, (22, 78)), 13: (5, (22, 50, 78)),
}  # fmt: skip


class Icon(TypedDict):
    path: str
    label: str  # beside it
    meaning: str  # for those who cannot see it. In a legend, it is the explanation.


class Edge(TypedDict):
    number: int
    label: str
    icons: list[Icon]
    both: bool  # repeated upside down at the foot


class Corner(TypedDict):
    """A playing card's index. The pips' places and size are in hundredths of their panel."""

    text: str
    path: str
    pips: list[tuple[int, int]]
    size: int


class Back(TypedDict):
    colour: str
    tints: list[str]  # the two of the pattern
    pattern: str  # "rays", "stripes" or "plain"
    emblem: str


class Face(Back):
    name: str
    kind: str  # with its tags
    image: bool
    badges: list[Icon]
    side: Icon | None  # the first badge, for programs that know of only one
    edge: Edge | None
    corner: Corner | None
    stats: list[tuple[str, str]]  # a label and a value
    lines: list[tuple[str, str]]  # the part in bold, and the rest
    flavour: str
    legend: list[Icon]  # those of its icons and badges that have a `meaning`


def faces(game: Game) -> dict[str, Face]:
    """Every card's face, by name."""
    return {card["name"]: _face(game, card) for card in text.describe_cards(game)}


def back(game: Game) -> Back:
    chosen = {each.name: each.parts[""] for each in game.looks.back}
    colour = chosen.get("colour", palette.NAVY)
    return Back(
        colour=colour,
        tints=[colour, palette.lighter(colour)],
        pattern=chosen.get("pattern", "rays"),
        emblem=chosen.get("emblem", SHAPES["compass"]),
    )


def legend(game: Game) -> list[Icon]:
    """Each icon and badge that is on some card and has a `meaning`."""
    return _legend(mark for each in game.looks.cards.values() for mark in _Settings(each).marks())


def edge_words(face: Face) -> str:
    """The edge as text: its number and label, and then its icons."""
    if not (edge := face["edge"]):
        return ""
    counts = _counts(edge["icons"])
    icons = [f"{n} {name}" for name, n in counts.items() if (n, name) != (1, edge["label"])]
    return ", ".join([f"{edge['number']} {edge['label']}".strip(), *icons])


def badge_words(face: Face) -> list[str]:
    """The words of its badges. An icon among them has a count, or nothing, as its label."""
    return [each["label"] for each in face["badges"] if each["label"] == each["meaning"]]


def icon_words(face: Face) -> list[str]:
    """The icons that are among the badges because the card has no edge, as in `2 Damage`."""
    icons = (each for each in face["badges"] if each["label"] != each["meaning"])
    return [f"{count} {name}" for name, count in _counts(icons).items()]


def summary(face: Face) -> str:
    """A face's badges, stats and edge, on one line."""
    stats = (f"{label} {value}" for label, value in face["stats"])
    parts = [*badge_words(face), *icon_words(face), *stats, edge_words(face)]
    return ", ".join(filter(None, parts))


def _counts(icons: Iterable[Icon]) -> Counter[str]:
    counts = Counter[str]()
    for icon in icons:
        counts[icon["meaning"]] += int(icon["label"] or 1)
    return counts


class _Settings:
    """A card's settings, less those that a later `hide` takes away."""

    def __init__(self, settings: Sequence[Applied]) -> None:
        self.kept: list[Applied] = []
        self.hidden: set[str] = set()
        for each in settings:
            if each.name == "hide":
                self.hidden.add(each.parts[""])
                self.kept = [x for x in self.kept if each.parts[""] not in x.shows]
            else:
                self.kept.append(each)
        self.last = {each.name: each for each in self.kept}
        self.fields = self.hidden | {name for each in self.kept for name in each.shows}

    def value(self, name: str, default: Any) -> Any:
        return self.last[name].parts[""] if name in self.last else default

    def labelled(self, name: str) -> dict[str, Applied]:
        return {_label(each): each for each in self.kept if each.name == name}

    def icons(self) -> dict[str, Applied]:
        return {k: x for k, x in self.labelled("icon").items() if x.parts.get("for", 1) > 0}

    def marks(self) -> list[Applied]:
        return [*self.icons().values(), *self.labelled("badge").values()]


def _label(setting: Applied) -> str:
    if "as" in setting.parts:
        return _written(setting.parts["as"])
    return words(setting.shows[0]) if setting.shows else ""


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_written, value)) if isinstance(value, list) else str(value)


def _face(game: Game, card: Mapping[str, Any]) -> Face:
    settings = _Settings(game.looks.cards[card["name"]])
    card = {**card, **dict.fromkeys(settings.hidden & {"text", "flavour", "image"}, "")}
    emblem, colour = _default_look(game, card)
    emblem, colour = settings.value("emblem", emblem), settings.value("colour", colour)
    stats, tags, notes = _figures(game, card, settings)
    edge, corner = _edge(settings), _corner(settings, emblem)
    badges = [
        Icon(path=each.parts[""], label=label, meaning=label)
        for label, each in settings.labelled("badge").items()
    ]
    badges += [] if edge else _icons(settings)
    most = 0 if corner else _MOST_STATS
    notes += [f"{label.capitalize()}: {value}" for label, value in stats[most:]]
    kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", card["kind"])
    face = Face(
        name=card["name"],
        kind=" · ".join([kind, *tags]),
        colour=colour,
        tints=[palette.tint(colour, 0.12), palette.tint(colour, 0.26)],
        pattern=settings.value("pattern", "plain"),
        emblem=emblem,
        image=bool(card["image"]),
        badges=badges,
        side=badges[0] if badges else None,
        edge=edge,
        corner=corner,
        stats=stats[:most],
        lines=[
            _line(line) for line in "\n".join([card["text"], *notes]).split("\n") if line.strip()
        ],
        flavour=card["flavour"] or "",
        legend=_legend(settings.marks()),
    )
    # A playing card has no bands, so what would be on them joins its text.
    if corner and (rest := ", ".join(filter(None, [*tags, summary(face)]))):
        face["lines"].append(("", rest))
    return face


def _default_look(game: Game, card: Mapping[str, Any]) -> tuple[str, str]:
    if isinstance(card.get("suit"), str) and card["suit"] in _SUITS:
        return _SUITS[card["suit"]]
    place = game.symbols.kinds.names().index(card["kind"])
    return SHAPES["compass"], palette.FOR_KINDS[place % len(palette.FOR_KINDS)]


def _figures(
    game: Game, card: Mapping[str, Any], settings: _Settings
) -> tuple[list[tuple[str, str]], list[str], list[str]]:
    """The stats, tags and notes: those declared, and then one for each field that has no other."""
    stats = {label: each.parts[""] for label, each in settings.labelled("stat").items()}
    tags = [word for each in settings.kept if each.name == "tag" for word in _tags(each)]
    notes = [_written(each.parts[""]) for each in settings.kept if each.name == "note"]
    given = game.symbols.cards[card["name"]].given
    for name, value in card.items():
        if name in _NEVER_LISTED or name in settings.fields:
            continue
        if game.symbols.fields[name].type == NUMBER:
            if value or name in given:
                stats.setdefault(words(name), value)
        elif value is True:
            tags.append(words(name))
        elif value:
            notes.append(f"{words(name).capitalize()}: {_written(value)}")
    written = [
        (
            label,
            f"{value:+}" if "signed" in settings.last and type(value) is int else _written(value),
        )
        for label, value in stats.items()
    ]
    return written, [*dict.fromkeys(filter(None, tags))], notes


def _tags(setting: Applied) -> list[str]:
    value = setting.parts[""]
    if isinstance(value, bool):
        return [_label(setting)] * value
    return [*map(_written, value)] if isinstance(value, list) else [_written(value)]


def _line(line: str) -> tuple[str, str]:
    end = label.end() if (label := _LABEL.match(line)) else 0
    return line[:end], line[end:]


def _edge(settings: _Settings) -> Edge | None:
    if not (edge := settings.last.get("edge")):
        return None
    icons, both = [*_icons(settings)], "mirrored" in settings.last
    return Edge(number=edge.parts[""], label=_label(edge), icons=icons, both=both)


def _icons(settings: _Settings) -> Iterator[Icon]:
    for name, icon in settings.icons().items():
        path, count = icon.parts[""], icon.parts.get("for", 1)
        for label in [str(count)] if count > _MOST_ICONS else [""] * count:
            yield Icon(path=path, label=label, meaning=name)


def _corner(settings: _Settings, emblem: str) -> Corner | None:
    if not (corner := settings.last.get("corner")):
        return None
    rows, middle = _PIPS.get(settings.value("pips", 0), (0, ()))
    pips = [(x, round(12 + 76 * row / (rows - 1))) for row in range(rows) for x in (20, 80)]
    pips += [(50, y) for y in middle]
    size = 72 if len(pips) == 1 else 28 if rows > 4 else 33
    path = settings.value("suit", emblem)
    return Corner(text=_written(corner.parts[""]), path=path, pips=pips, size=size)


def _legend(marks: Iterable[Applied]) -> list[Icon]:
    explained = {_label(each): each.parts for each in marks if "meaning" in each.parts}
    return [
        Icon(path=parts[""], label=label, meaning=_written(parts["meaning"]))
        for label, parts in explained.items()
    ]
