"""The table as one seat sees it, as plain data that the terminal and the browser both draw.

    scene   acting (the seats that must act), turn, parts, seats, effects
    seat    name, title, number, you, automatic, out, parts; in order of play from the viewer
    part    type, name, label, seat, style, help, tags, meter, and by type:
      cards   address, count, cards (see `scene_cards`), slots, shape, top (a pile's, as an index)
      figure  text, value, base, changes
      panel   parts, front

The ruleset's `board` says what the parts are. A zone, a public variable or a `shown` value that
it does not mention follows as a plain part, for as long as it holds anything.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from talespin.kernel import api
from talespin.kernel.links import RENAMED, built_in
from talespin.kernel.types import CARD, CARDS, ZONE
from talespin.language.check.presentation.board_settings import CARD_STYLES
from talespin.language.check.typed_board import Part, Setting
from talespin.loading import Game
from talespin.presentation import abilities, prose
from talespin.presentation.meters import Reading
from talespin.presentation.reader import UNKNOWN, Changes, Names, Reader
from talespin.presentation.scene_cards import CardDrawer
from talespin.presentation.seat_view import Data, SeatView
from talespin.text.english import capital, words

_MOST_LAID_OUT = 6  # of a zone that is not in play; more make a pile
_MOST_SLOTS = 40


def board(game: Game, seat_view: SeatView) -> Data:
    return _Builder(game, seat_view).scene()


def every_part(scene: Data) -> Iterator[Data]:
    """Those of the table, of its panels and of the seats."""
    for part in (*scene["parts"], *(each for seat in scene["seats"] for each in seat["parts"])):
        yield part
        yield from part.get("parts", ())


def every_card(part: Data) -> Iterator[Data]:
    """Those of a part, with the cards that are attached to them."""
    waiting = [card for card in part.get("cards", ()) if card]
    for card in waiting:
        yield card
        waiting += card.get("attached", ())


def label_of(name: str) -> str:
    return capital(words(name.removeprefix(RENAMED)))


class _Builder:
    def __init__(self, game: Game, seat_view: SeatView) -> None:
        self.game, self.seat_view, self.view = game, seat_view, seat_view.view
        self.program, self.board = game.program, game.compiled.typed.board
        self.reader = Reader(game, seat_view)
        self.drawer = CardDrawer(self.reader)
        self.order = self._in_order_of_play()

    def _in_order_of_play(self) -> list[int]:
        seats, viewer = list(self.program.seats), self.reader.viewer
        if api.variable(self.reader.state, built_in("turn_order_reversed", self.program.variables)):
            seats.reverse()
        at = seats.index(viewer)
        order = seats[at:] + seats[:at]
        return sorted(order, key=lambda seat: seat != viewer and seat in self.program.automatic)

    def scene(self) -> Data:
        view, waiting = self.view, self.view["waiting_for"]
        parts = {seat: self._declared(seat) for seat in (0, *self.order)}
        for seat, found in parts.items():
            found += [*self._other_figures(seat), *self._other_zones(seat, are_links=False)]
        for seat, found in parts.items():
            found += self._other_zones(seat, are_links=True)
        self.drawer.finish()
        is_named = waiting and (waiting == view["seat"] or not self.seat_view.is_sealed)
        return {
            "acting": [waiting] if is_named else [],
            "turn": view["turn"] if view["turn_number"] and not view["over"] else None,
            "parts": parts[0],
            "seats": [self._seat(seat, parts[seat]) for seat in self.order],
            "effects": [*{x["text"]: x for x in map(self._effect, view["effects"])}.values()],
        }

    def _seat(self, seat: int, parts: list[Data]) -> Data:
        name = self.program.seat_names[seat]
        return {
            "name": name,
            "title": self.seat_view.title(name),
            "number": seat,
            "you": seat == self.reader.viewer,
            "automatic": seat in self.program.automatic,
            "out": bool(api.variable(self.reader.state, "eliminated", seat)),
            "parts": parts,
        }

    def _effect(self, effect: Data) -> Data:
        whose = f" for {self.seat_view.title(effect['seat'])}" if effect["seat"] else ""
        return {"text": (effect["card"] or "A rule") + whose, **effect}

    # ---- What the board declares

    def _declared(self, seat: int) -> list[Data]:
        own = (part for part in self.board.parts if part.is_per_seat == bool(seat))
        return [drawn for part in own for drawn in self._part(part, seat)]

    def _part(self, part: Part, seat: int) -> Iterator[Data]:
        reader, names = self.reader, {"who": seat}
        if not reader.holds(part.condition, names):
            return
        label = reader.text(part.label, names) if part.label else label_of(part.name)
        drawn = self._common(part.name, label, seat, part.settings, names)
        if part.value is None:
            drawn |= self._panel(part, names)
        elif part.value.type in (ZONE, CARD, CARDS):
            value, kind = reader.value(part.value, names), part.value.type
            if value is None:
                drawn |= _figure(UNKNOWN, None, Changes())
            else:
                zone = value if kind is ZONE else 0
                cards = value if kind is CARDS else [value] if kind is CARD and value else []
                drawn |= self._cards(zone, cards, seat, part.settings, drawn["meter"])
        else:
            drawn |= self._figure(part, names)
        yield drawn

    def _common(
        self, name: str, label: str, seat: int, settings: Sequence[Setting], names: Names
    ) -> Data:
        reader, meter = self.reader, None
        if given := reader.last(settings, "meter", names):
            amount, limit = reader.value(given.value, names), reader.value(given.argument, names)
            meter = {"amount": amount, "limit": limit, "figure": Reading("", amount, limit).figure}
        return {
            "name": name,
            "label": label,
            "seat": self.program.seat_names[seat] if seat else None,
            "help": reader.last_text(settings, "help", names),
            "tags": [reader.text(x.value, names) for x in reader.every(settings, "tag", names)],
            "meter": meter,
        }

    def _panel(self, part: Part, names: Names) -> Data:
        viewer_last = [*self.order[1:], self.order[0]]
        return {
            "type": "panel",
            "style": "paired" if self.reader.last(part.settings, "paired", names) else "plain",
            "front": bool(self.reader.last(part.settings, "front", names)),
            "parts": [
                drawn
                for inner in part.contents
                for seat in (viewer_last if inner.is_per_seat else [0])
                for drawn in self._part(inner, seat)
            ],
        }

    def _figure(self, part: Part, names: Names) -> Data:
        reader, expression = self.reader, part.value
        assert expression
        value, kind = reader.value(part.text or expression, names), expression.type
        in_view = self._held(names["who"])["values"]
        if value is None and part.is_by_name and part.name in in_view:
            # The view gives a `shown` value even if it is worked out from a secret.
            value = reader.attempt(api.internal, in_view[part.name], kind)
        shown = None if value is None else reader.attempt(api.export, value, kind)
        changes = reader.changes_to(expression, names, value)
        drawn = _figure(reader.worded(value, kind), shown, changes)
        if reader.last(part.settings, "dice", names):
            drawn |= {"style": "dice", "value": shown if isinstance(shown, list) else [shown]}
        return drawn

    def _cards(
        self,
        zone: int,
        cards: Sequence[int],
        seat: int,
        settings: Sequence[Setting] = (),
        meter: Data | None = None,
    ) -> Data:
        """The cards of a zone or, with no zone, those given."""
        reader, names = self.reader, {"who": seat}
        cards = cards or (reader.cards_in(zone) if zone else [])
        is_seen = any(self.reader.card_name(card) for card in cards)
        styles = (
            x.word
            for x in settings[::-1]
            if x.word in CARD_STYLES and reader.holds(x.condition, names)
        )
        style = next(styles, None) or self._usual_style(zone, len(cards), is_seen)
        if style == "hand" and seat != reader.viewer:
            style = "list" if is_seen else "pile"
        drawn: list[Data | None] = []
        if is_seen or style != "pile":
            drawn = self.drawer.draw(cards, seat, settings, are_browsed=style == "pile")
        for card in filter(None, drawn) if style == "heading" else ():
            card["text"] = card["name"] and abilities.working_text(self.game, card["name"])
        slots = (
            reader.value(given.value, names)
            if (given := reader.last(settings, "slots", names))
            else None
        )
        if (
            slots is None
            and style == "tiles"
            and meter
            and None not in (meter["amount"], meter["limit"])
        ):
            slots = len(cards) + meter["limit"] - meter["amount"]
        shape = reader.last_text(settings, "shape", names)
        return {
            "type": "cards",
            "style": style,
            "address": self.program.zones[zone].name if zone else None,
            "count": sum(map(bool, cards)),
            "cards": drawn[::-1] if style == "stack" else drawn,
            "slots": max(0, min(slots or 0, _MOST_SLOTS)),
            "shape": self.game.looks.shapes.get(shape) if shape else None,
            "top": self._top(zone, cards) if style == "pile" and drawn else None,
        }

    def _top(self, zone: int, cards: Sequence[int]) -> int | None:
        """An unordered zone is listed sorted, so its newest card need not be the last."""
        if not zone or self.program.zones[zone].ordered:
            return len(cards) - 1
        arrivals = self.seat_view.arrivals.get(zone)
        return cards.index(arrivals[-1]) if arrivals else None

    def _usual_style(self, slot: int, count: int, is_seen: bool) -> str:
        if not slot:
            return "row"
        zone = self.program.zones[slot]
        if zone.spec.name == "stack":
            return "stack"
        if zone.spec.visibility == "owner" and zone.owner and not zone.in_play:
            return "hand"
        is_spread = zone.spec.in_play or zone.spec.in_transit or zone.spec.single
        is_short = is_seen and count <= _MOST_LAID_OUT and (zone.ordered or not zone.owner)
        return "row" if is_spread or (is_short and zone.public) else "pile"

    # ---- What it leaves unsaid

    def _other_zones(self, seat: int, are_links: bool) -> Iterator[Data]:
        """`are_links` asks for the zones of cards that go with others, less those drawn so."""
        placed = self.board.placed()
        for slot, zone in enumerate(self.program.zones):
            name = zone.spec.name
            if not zone.exists or zone.owner != seat or name == "box" or name in placed:
                continue
            if are_links != (self.game.symbols.zones[name].layer == 0 and name != "stack"):
                continue
            if cards := [x for x in self.reader.cards_in(slot) if x not in self.drawer.attached]:
                yield self._common(name, label_of(name), seat, (), {}) | self._cards(
                    slot, cards, seat
                )

    def _held(self, seat: int) -> Data:
        """What the view says of a seat or, for seat 0, of the table."""
        held: Data = self.view["seats"][self.program.seat_names[seat]] if seat else self.view
        return held

    def _other_figures(self, seat: int) -> Iterator[Data]:
        held, placed = self._held(seat), {*self.board.placed(), "eliminated", "pending"}
        for name, value in prose.figures(self.game, held, placed).items():
            changes = Changes()
            if name in held["values"]:
                changes = self.reader.changes_to_value(name, value, *([seat] if seat else []))
            text = "" if value is True else self.seat_view.shown(prose.written(value, self.game))
            yield self._common(name, label_of(name), seat, (), {}) | _figure(text, value, changes)


def _figure(text: str, value: Any, changes: Changes) -> Data:
    base, made = changes.base, list(changes.changes)
    return {
        "type": "figure",
        "style": "plain",
        "text": text,
        "value": value,
        "base": base,
        "changes": made,
    }
