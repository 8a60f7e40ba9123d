"""Cards in words, from their faces and from what a scene says of them."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence

from rich.text import Text

from talespin import text as rules_text
from talespin.kernel.program import ZoneSpec
from talespin.language.check import typed
from talespin.loading import Game
from talespin.presentation.seat_view import Data
from talespin.printing import faces
from talespin.terminal.screen import Row, joined
from talespin.text.english import counted

_COLOURS = ("bright_red", "bright_green", "bright_blue")  # by the strongest channel


class Cards:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.text = functools.cache(functools.partial(rules_text.card_text, game))
        # Where no card has an ability, as with a plain pack, a card's name says it all.
        self.names_suffice = not any(card.lines for card in game.symbols.cards.values())

    @functools.cached_property
    def faces(self) -> dict[str, faces.Face]:
        return faces.faces(self.game)

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        """The board's labels by their lower case, so that a card's stat is spelt as it is there."""
        parts = self.game.compiled.typed.board.every_part()
        labels = [x for part in parts for x in (part.label, *(y.argument for y in part.settings))]
        texts = (x for each in labels if isinstance(each, typed.Message) for x in each.parts)
        return {each.lower(): each for each in texts if isinstance(each, str) and each.isupper()}

    def zone(self, address: str | None) -> ZoneSpec | None:
        slot = self.game.program.zone_named.get(address or "")
        return self.game.program.zones[slot].spec if slot else None

    def name(self, card: str) -> Text:
        """In the colour of its face, where that goes with a badge and so tells a side."""
        face = self.faces[card]
        channels = list(bytes.fromhex(face["colour"][1:]))
        return Text(card, _COLOURS[channels.index(max(channels))] if self.sides(card) else "")

    def one_line(self, card: str) -> str:
        return " ".join(self.text(card).splitlines())

    def sides(self, card: str) -> list[str]:
        return faces.badge_words(self.faces[card])

    def kind(self, card: str) -> str:
        return " ".join([*self.sides(card), self.faces[card]["kind"].replace(" · ", ", ")])

    def stats(self, card: Data) -> list[str]:
        """What is printed, less what a badge gives as it is now."""
        live = {badge["label"].lower() for badge in card.get("badges", ())}
        face = self.faces[card["name"]]
        return faces.icon_words(face) + [
            f"{value} {label}" if value[:1] in "+-" else f"{label} {value}"
            for printed, value in face["stats"]
            if (label := self._spellings.get(printed, printed)).lower() not in live
        ]

    def edge(self, card: str) -> str:
        return faces.edge_words(self.faces[card])

    def icons(self, card: str) -> list[str]:
        """The edge's icons, without its number and label."""
        face = self.faces[card]
        edge = face["edge"]
        return faces.edge_words({**face, "edge": edge and {**edge, "label": ""}}).split(", ")[1:]

    def facts(self, card: Data) -> list[str]:
        return [self.kind(card["name"]), *self.stats(card), *badges(card)]

    def in_zone(self, card: Data, title: Callable[[str], str]) -> Text:
        """Its name, and in brackets how it lies. `title` names a seat."""
        return self.named(card) + bracketed(self.notes(card, title))

    def named(self, card: Data) -> Text:
        if not card.get("name"):
            return Text("an unseen card", "dim")
        return self.name(card["name"]) + (f" {card['mark']}" if "mark" in card else "")

    def notes(self, card: Data, title: Callable[[str], str]) -> list[str]:
        attached = [self.in_zone(each, title).plain for each in card.get("attached", ())]
        return [
            *card.get("notes", ()),
            *([card["closed"].lower()] if "closed" in card else []),
            *([f"by {title(card['by'])}"] if "by" in card else []),
            *(f"@{title(seat)}" for seat in card.get("tokens", ())),
            *(f"{link['label']} {link['text']}" for link in card.get("links", ())),
            *([f"with {' and '.join(attached)}"] if attached else []),
        ]

    def listing(self, cards: Sequence[Data | None], title: Callable[[str], str]) -> Text:
        """Cards in order, with each run of equal ones counted."""

        def written(card: Data | None) -> Text:
            if card is None:
                return Text("(no card)", "dim")
            return self.named(card) + bracketed([*badges(card), *self.notes(card, title)])

        runs = ((text, len(list(same))) for text, same in itertools.groupby(cards, written))
        return joined(
            Text(counted(count, "unseen card"), "dim")
            if text.plain == "an unseen card"
            else text + (f" x{count}" if count > 1 else "")
            for text, count in runs
        )

    def in_full(self, card: str) -> list[Row]:
        """Everything that is printed on a card, and what its icons mean."""
        face = self.faces[card]
        name = Text.assemble(self.name(card), style="bold")
        rows = [Row(Text.assemble(name, ": ", joined(self.facts({"name": card}))))]
        lines = [self.edge(card), *("".join(line) for line in face["lines"])]
        rows += [Row(line, "  ") for line in lines if line]
        rows += [Row(Text(f"{x['label']}: {x['meaning']}", "dim"), "  ") for x in face["legend"]]
        return rows + [Row(Text(face["flavour"], "italic"), "  ")] * bool(face["flavour"])


def bracketed(notes: Sequence[str]) -> str:
    return f" ({', '.join(notes)})" if notes else ""


def figure(number: Data) -> str:
    """A badge's or a figure's text, with what has changed it: `7 (5, +2 from Gyro)`."""
    changes = [f"{each['text']} from {each['by']}" for each in number.get("changes", ())]
    return str(number["text"]) + bracketed([str(number["base"]), *changes] if changes else [])


def badges(card: Data) -> list[str]:
    return [f"{each['label']} {figure(each)}".strip() for each in card.get("badges", ())]
