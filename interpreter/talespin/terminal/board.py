"""The plain board, which shows any ruleset zone by zone."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from talespin import text as rules_text
from talespin.loading import Game
from talespin.terminal.screen import Row, joined
from talespin.terminal.sight import Data, Sight

_NOT_STATS = ("copies", "text", "flavour", "image")
_LONGEST_ZONE = 14  # more cards than this are counted, until `show` asks for them


class Section(NamedTuple):
    """A part of the board. It is drawn unasked only if `news` has something not drawn before."""

    name: str
    rows: Sequence[Row]
    news: frozenset[Hashable]

    @classmethod
    def of(cls, name: str, rows: Sequence[Row], *occasion: Hashable) -> Section:
        """One that is drawn whenever it or the occasion has changed."""
        return cls(name, rows, frozenset([(*occasion, *map(str, rows))]))


class Board:
    def __init__(self, game: Game) -> None:
        self.game, self.symbols = game, game.symbols
        self.text = functools.cache(functools.partial(rules_text.card_text, game))

    def primer(self) -> list[str]:
        """What a newcomer needs to be told, a paragraph each."""
        return []

    def heading(self, sight: Sight) -> str:
        view = sight.view
        if not view["turn_number"]:
            return "Setting up"
        whose = "your turn" if view["turn"] == sight.seat else f"{sight.title(view['turn'])}'s turn"
        return f"Turn {view['turn_number']}, {whose}"

    def sections(self, sight: Sight) -> list[Section]:
        turn = sight.view["turn_number"]
        found = [Section.of("table", [*self.holdings(sight.view), *self.effects(sight)], turn)]
        for seat in sorted(sight.view["seats"], key=lambda seat: seat == sight.seat):
            held = sight.view["seats"][seat]
            title = Text(sight.label(seat) + ", you" * (seat == sight.seat), "bold")
            head = Row(joined([title, joined(self.figures(held))], ": "))
            found.append(Section.of(seat, [head, *self.zones(held, indent="  ")], turn))
        return found

    def holdings(self, held: Data, skip: Collection[str] = (), indent: str = "") -> list[Row]:
        figures = joined(self.figures(held, skip))
        return [*self.zones(held, skip, indent), *([Row(figures, indent)] if figures else [])]

    def zones(self, held: Data, skip: Collection[str] = (), indent: str = "") -> list[Row]:
        return [
            Row(self.listing(cards, _LONGEST_ZONE), f"{indent}{spoken(name)}: ")
            for name, cards in held["zones"].items()
            if cards and name != "box" and name not in skip
        ]

    def figures(self, held: Data, skip: Collection[str] = ()) -> Iterator[str]:
        """The variables and values that have something to say."""
        for name, value in (*held["variables"].items(), *held["values"].items()):
            variable = self.symbols.variables.get(name)
            is_kernels = variable is not None and variable.layer == 0
            if name not in skip and (value or (type(value) is int and not is_kernels)):
                yield spoken(name) if value is True else f"{spoken(name)} {written(value)}"

    def effects(self, sight: Sight) -> list[Row]:
        named = [
            (each["card"] or "a rule")
            + (f" for {sight.title(each['seat'])}" if each["seat"] else "")
            for each in sight.view["effects"]
        ]
        return [Row(joined(dict.fromkeys(named)), "In effect: ")] if named else []

    def listing(self, cards: Sequence[Data], most: int | None = None) -> Text:
        """Cards in order, with each run of equal ones counted."""
        runs = [(card, len(list(same))) for card, same in itertools.groupby(cards)]
        if most and len(runs) > most:
            return Text(counted(len(cards), "card"))
        return joined(
            self.card_in_zone(card) + (f" x{count}" if count > 1 else "")
            if card["name"]
            else Text(counted(count, "unseen card"), "dim")
            for card, count in runs
        )

    def card_in_zone(self, card: Data) -> Text:
        notes = [
            spoken(name) if value is True else f"{spoken(name)} {written(value)}"
            for name, value in card.get("counters", {}).items()
        ]
        notes += [f"{card['controller']}'s"] if card.get("controller") else []
        return self.name(card["name"]) + (f" ({', '.join(notes)})" if notes else "")

    def name(self, card: str) -> Text:
        return Text(card)

    def stats(self, card: str) -> str:
        printed = self.symbols.cards[card]
        fields = [(name, printed.fields[name]) for name in printed.given if name not in _NOT_STATS]
        shown = [
            spoken(name) if value is True else f"{spoken(name)} {written(value)}"
            for name, value in fields
        ]
        return ", ".join([printed.kind.name, *shown])

    def card(self, sight: Sight | None, card: str) -> list[Row]:
        """Everything that is printed on a card."""
        flavour = self.symbols.cards[card].fields["flavour"]
        rows = [Row(Text.assemble((card, "bold"), ": ", self.stats(card)))]
        rows += [Row(line, "  ") for line in self.text(card).splitlines()]
        return rows + ([Row(Text(flavour, "italic"), "  ")] if flavour else [])

    def choice(self, sight: Sight, choice: Data, drawn: Collection[str]) -> tuple[str, str]:
        """What to say beside a choice, and below it. `drawn` are the sections just above."""
        card, subject = choice.get("card"), choice["subject"]
        if subject in sight.view["seats"] and "place" not in choice:
            return sight.title(subject) * (sight.title(subject) != subject), ""
        if not card:
            return "", ""
        text = " ".join(self.text(card).splitlines())
        beside = [card] * (subject != card) + [self.stats(card)] * bool(text)
        return ": ".join(beside), text

    def aliases(self, sight: Sight, choice: Data) -> list[str]:
        """The other ways to name a choice's subject."""
        subject = choice["subject"]
        titles = [sight.title(subject)] if subject in sight.view["seats"] else []
        return [each for each in (choice.get("card"), choice.get("place"), *titles) if each]

    def result(self, sight: Sight, scores: dict[str, int]) -> list[Row]:
        """How things stood at the end."""
        winners = sight.view["winners"]
        if all(score == (seat in winners) for seat, score in scores.items()):
            return []
        return [Row(joined(f"{sight.title(seat)} {n}" for seat, n in scores.items()), "Scores: ")]


def spoken(name: str) -> str:
    return name.replace("_", " ")


def written(value: Any) -> str:
    if isinstance(value, list):
        return " and ".join(map(written, value)) or "none"
    return (
        "unseen" if value is None else spoken(str(value).lower() if value is False else str(value))
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
