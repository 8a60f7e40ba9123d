"""Arranges a scene for a scrolling terminal, in sections that are redrawn when they change."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from rich.text import Text

from talespin import text
from talespin.loading import Game
from talespin.presentation import abilities, advice, meters, prose, scene
from talespin.presentation.reader import Reader
from talespin.presentation.seat_view import Data, SeatView
from talespin.terminal.cards import Cards, badges, bracketed
from talespin.terminal.choices import Choices
from talespin.terminal.parts import Parts
from talespin.terminal.screen import Row, joined

_EVER = "ever"  # in place of a turn's number, for a section that is not drawn afresh each turn


class Section(NamedTuple):
    """A part of the board. It is redrawn only on request, or when `contents` has something new."""

    name: str
    rows: Sequence[Row]
    contents: frozenset[Hashable]
    turn: Hashable = None  # within which only its first row and those that changed are redrawn

    @classmethod
    def whole(cls, name: str, rows: Sequence[Row], turn: int) -> Section:
        """A section that is drawn each turn, and again after any change."""
        return cls(name, rows, frozenset([(turn, *map(str, rows))]))

    @classmethod
    def by_row(cls, name: str, rows: Sequence[Row], turn: Hashable, summary: str) -> Section:
        """A section that redraws only its changed rows. `summary` stands for the first row."""
        return cls(name, rows, frozenset([_EVER, turn, summary, *map(str, rows[1:])]), turn)

    def only_on_request(self) -> Section:
        return self._replace(contents=frozenset())

    def changed_rows(self, drawn: frozenset[Hashable]) -> Sequence[Row]:
        if self.contents <= drawn:
            return []
        if self.turn not in drawn:
            return self.rows
        return [self.rows[0], *(row for row in self.rows[1:] if str(row) not in drawn)]


class Board:
    def __init__(self, game: Game) -> None:
        self.game, self.symbols, self.cards = game, game.symbols, Cards(game)
        self.name, self.text, self.one_line = self.cards.name, self.cards.text, self.cards.one_line
        self._scene = functools.lru_cache(maxsize=1)(functools.partial(scene.board, game))
        self._reader = functools.lru_cache(maxsize=1)(functools.partial(Reader, game))

    def how_to_play(self) -> list[str]:
        """What a newcomer needs to be told, a paragraph each."""
        found = text.how_to_play(self.game)
        settings = (
            x for part in self.game.compiled.typed.board.every_part() for x in part.settings
        )
        has_tiles = found and any(each.word == "tiles" for each in settings)
        return found + ["The board shows face-down cards in [brackets]."] * bool(has_tiles)

    def heading(self, seat_view: SeatView) -> str:
        return prose.heading(self.game, seat_view)

    # ---- The table

    def sections(self, seat_view: SeatView, everything: bool) -> list[Section]:
        drawn, parts = self._scene(seat_view), Parts(self.cards, seat_view)
        turn, table, (me, *others) = seat_view.view["turn_number"], drawn["parts"], drawn["seats"]
        fronts = [part for part in table if part.get("front")]
        stacks, circles = _styled(table, "stack"), _styled(table, "circle")
        hub = _styled(table, "pile", "dice") if circles else []
        rest = [part for part in table if part not in (*fronts, *stacks, *circles, *hub)]
        hands = _styled(me["parts"], "hand")
        is_own_turn = drawn["turn"] == seat_view.seat
        once_a_turn = frozenset([turn] if is_own_turn else [])

        is_explained = everything or turn <= len(drawn["seats"])
        rows = [row for part in circles for row in parts.circle(part, is_explained)]
        counts = joined((parts.brief(part, only_count=True) or "" for part in hub), "  ")
        above = [Section("circles", rows + [Row(counts)] * bool(turn and counts), once_a_turn)]
        above += [self._seat(parts, x, turn if is_own_turn else _EVER) for x in (*others, me)]
        above.append(Section("abilities", self._abilities(me), once_a_turn))
        if fronts or (circles and not turn):
            above = [each.only_on_request() for each in above]

        effects = joined(each["text"] for each in drawn["effects"])
        middle = [*parts.rows(rest), *[Row(effects, "In effect: ")] * bool(effects)]
        hand = self._hand(parts, hands, turn)
        front = [row for part in fronts for row in (Row(), *parts.panel(part))]
        if fronts:
            front += self._others_hands(others)
            front += [] if everything else [row for x in hands for row in parts.short_hand(x)]
        return [
            *above,
            Section.whole("table", middle, turn),
            hand.only_on_request() if fronts else hand,
            Section.whole("front", front, turn),
            Section.whole("stack", [row for part in stacks for row in parts.stack(part)], turn),
        ]

    def _hand(self, parts: Parts, hands: Sequence[Data], turn: int) -> Section:
        """It is drawn each turn, and again when it gains a card."""
        held = Counter((x["name"], card.get("name")) for x in hands for card in scene.every_card(x))
        copies = [(card, n) for card, count in held.items() for n in range(count)]
        rows = [row for part in hands if part["cards"] or turn for row in parts.hand(part)]
        return Section("hand", rows, frozenset([turn, *copies]))

    def _seat(self, parts: Parts, seat: Data, turn: Hashable) -> Section:
        cards = [card for part in _styled(seat["parts"], "heading") for card in part["cards"]]
        own = [card for card in cards if card and "name" in card]
        title, label = seat["title"], parts.seat_view.label(seat["name"])
        notes = ["you"] * seat["you"] + [label.removeprefix(title).strip()[1:-1]]
        notes += ["out"] * seat["out"]
        for card in own:
            notes += [card["name"]] * (card["name"] != title) + self.cards.sides(card["name"])
            notes += [*badges(card), *self.cards.notes(card, parts.title)]
        colour = self.cards.name(own[0]["name"]).style if own else ""
        head = Text.assemble((title, colour), bracketed([*filter(None, notes)]), style="bold")

        rest = [part for part in seat["parts"] if part["style"] not in ("heading", "hand")]
        briefs = [(part, parts.brief(part)) for part in rest]
        rows = [Row(joined([head, *(brief or "" for _, brief in briefs)], "  "))]
        rows += parts.rows([part for part, brief in briefs if brief is None], "  ")
        if seat["automatic"]:  # its card is the only place that says how it plays
            rows += [row for card in own for row in self._text_of(card["name"])]
        figures = [brief for part, brief in briefs if part["type"] == "figure"]
        return Section.by_row(seat["name"], rows, turn, str([head.plain, *figures]))

    def _abilities(self, seat: Data) -> list[Row]:
        """The text of the seat's cards in play that are drawn without it."""
        parts = _styled(seat["parts"], "heading", "list", "tiles")
        names = dict.fromkeys(
            card["name"]
            for part in parts
            if (zone := self.cards.zone(part["address"])) and zone.in_play
            for card in scene.every_card(part)
            if card.get("faceup")
        )
        return [row for name in names for row in self._text_of(name)]

    def _text_of(self, card: str) -> list[Row]:
        text = abilities.working_text(self.game, card)
        return [Row(Text(f"{card}: {text}", "dim"), "  ")] if text else []

    def _others_hands(self, seats: Sequence[Data]) -> list[Row]:
        counts = [
            f"{seat['title']} has {part['count']} in {part['label'].lower()}"
            for seat in seats
            for part in seat["parts"]
            if (zone := self.cards.zone(part.get("address"))) and zone.visibility == "owner"
        ]
        return [Row(Text(", ".join(counts), "dim"))] if counts else []

    def meters(self, seat_view: SeatView) -> list[Row]:
        shown = [
            Text.assemble(f"{each.label}: ", (each.figure, "bold"))
            for each in meters.readings(self.game, seat_view)
        ]
        return [Row(joined(shown, "   "))] if shown else []

    def tips(self, seat_view: SeatView) -> list[str]:
        return advice.tips(self._reader(seat_view))

    # ---- Cards and choices

    def listing(self, cards: Sequence[Data]) -> Text:
        """The names of a view's cards."""
        return self.cards.listing([{"name": card["name"]} for card in cards], str)

    def card(self, seat_view: SeatView | None, card: str) -> list[Row]:
        return self.cards.in_full(card)

    def choice(self, seat_view: SeatView, choice: Data, drawn: Collection[str]) -> tuple[str, str]:
        """What to say beside a choice, and below it. `drawn` are the sections just above."""
        return self._choices(seat_view).remarks(choice, is_hand_above="hand" in drawn)

    def aliases(self, seat_view: SeatView, choice: Data) -> list[str]:
        return self._choices(seat_view).aliases(choice)

    def _choices(self, seat_view: SeatView) -> Choices:
        return Choices(self.cards, self._reader(seat_view), self._scene(seat_view))


def _styled(parts: Sequence[Data], *styles: str) -> list[Data]:
    return [part for part in parts if part["style"] in styles]
